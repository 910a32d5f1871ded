/* What a plug-in was seen to do in one run: its cells, and its calls about one pair of boxes. */
#ifndef OBSERVATION_H
#define OBSERVATION_H

#include "cell_tree.h"
#include "test_run.h"

enum { MAX_COUNTED_LINES = 2000 };

/* A call of check or report. Its line is 0 if that is not known. */
typedef struct call_record {
    int line;
    uint32_t a, b;
} call_record;

typedef struct observation {
    bp_pair pair;
    test_run run;
    cell_tree cells;
    bool has_swept;
    size_t checks, reports; /* of the pair */
    call_record check;      /* the last check of the pair */
    call_record first_reports[2];
    bool has_checked;         /* the plug-in called check before it first reported the pair */
    call_record latest_check; /* the last such check */
    /* How many checks each line of the student's file made, of any pair. */
    uint32_t checks_by_line[MAX_COUNTED_LINES];
} observation;

/* Runs the test, and records the cells that the plug-in draws and its calls about `pair`. Free
 * `cells` afterwards. */
void observe(observation *self, test_run run, bp_pair pair);

/* The sum of the counts that the cells were drawn with. */
uint64_t boxes_in_cells(const cell_tree *cells);

#endif
