/* What marking (marks.c and growth.c) shares with explaining a mark (explain_mark.c). */
#ifndef MARK_PARTS_H
#define MARK_PARTS_H

#include "marks.h"

/* A mark is one result, which is a pass or a fail. The kinds come in this order. The last three are
 * the goals of a task, so without a task they are left out. */
typedef enum mark_kind {
    MARK_OF_CASE,     /* one for each test case */
    MARK_OF_SETTINGS, /* all the cases again, with other settings */
    MARK_OF_CHECKS,   /* the method makes few checks */
    MARK_OF_GROWTH,   /* its work grows slowly with the number of boxes */
    MARK_OF_METHOD    /* it is the method that the task asks for */
} mark_kind;

mark_kind kind_of_mark(const marks *self, size_t index);

/* Sets up the run that judges a mark, and makes its boxes. False when memory runs out. */
bool prepare_test(const marks *self, size_t index, test_run *run, world *boxes);

/* With ten times the boxes, the work must grow by less than this factor. Brute force takes a
 * hundred times as long, a sweep about 20 times, and a tree about 15. */
enum { MAX_GROWTH = 50 };

/* Repeats `run`, which must have just passed, with ten times as many boxes. True if the work grows
 * by less than MAX_GROWTH times. Sets `growth`, `counts_steps` and `is_too_slow`. */
bool grows_slowly(marks *self, test_run *run);

#endif
