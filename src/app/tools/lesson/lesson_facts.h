/* The numbers that the lesson measures on a page, and puts into its sentences. */
#ifndef LESSON_FACTS_H
#define LESSON_FACTS_H

#include "app.h"

typedef enum fact {
    FACT_CHECKS,
    FACT_BOXES,
    FACT_BRUTE,     /* the checks that brute force would make */
    FACT_WASTED,    /* checks that found no pair */
    FACT_MISSED,    /* pairs that the method did not find */
    FACT_CELLS,     /* of a grid */
    FACT_NODES,     /* of a tree */
    FACT_DEPTH,     /* of the deepest cell */
    FACT_AT_CENTRE, /* boxes that cover the middle of the world */
    FACT_CHECKED,   /* boxes that the query checked */
    FACT_FOUND,     /* and those that it found */
    FACT_TIME,      /* of detection, in ns; 0 if times are not shown */
    FACT_IS_BANDS,  /* 1 or 0 */
    FACTS
} fact;

typedef struct facts {
    uint64_t of[FACTS];
} facts;

facts measure_facts(const app *self);

/* "1,000" and "boxes". */
short_string fact_number(const facts *all, fact which);
const char *fact_unit(const facts *all, fact which);

/* Replaces a name in braces, such as {checks}, with that fact as it is now: "21 checks". A name in
 * square brackets gives the fact as it was at first. */
message fill_in_facts(const char *text, const facts *now, const facts *at_first);

#endif
