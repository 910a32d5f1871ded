/* The numbers that the lesson measures on a page, and puts into its sentences. */
#ifndef LESSON_FACTS_H
#define LESSON_FACTS_H

#include "app.h"

typedef enum fact {
    FACT_CHECKS,
    FACT_BOXES,
    FACT_BRUTE,   /* the checks that brute force would make */
    FACT_WASTED,  /* checks that found no pair */
    FACT_MISSED,  /* pairs that the method did not find */
    FACT_CELLS,   /* of a grid */
    FACT_NODES,   /* of a tree */
    FACT_DEPTH,   /* of the deepest cell */
    FACT_CHECKED, /* boxes that the query checked */
    FACT_FOUND,   /* boxes that the query found */
    FACT_TIME,    /* its value is in facts.ms, not in facts.of */
    FACTS
} fact;

typedef struct facts {
    uint64_t of[FACTS];
    double ms; /* the time that detection takes; 0 until it has been measured */
    bool is_measuring;
} facts;

/* Measures all but the time. */
facts measure_facts(const app *self);

/* A fact's number, such as "1,000", and its unit, such as "boxes". */
short_string fact_number(const facts *all, fact which);
const char *fact_unit(const facts *all, fact which);
short_string fact_text(const facts *all, fact which); /* such as "1,000 boxes" */

/* Replaces a name in braces, such as {checks}, with that fact from `now`: "21 checks". A name in
 * square brackets, such as [checks], is taken from `at_first`, the facts before the student
 * acted. {detail} is replaced with `detail`. */
message fill_in_facts(const char *text, const facts *now, const facts *at_first,
                      const char *detail);

#endif
