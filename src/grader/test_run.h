/* One try of an exercise on one set of boxes, in a process of its own, and what it got wrong. */
#ifndef TEST_RUN_H
#define TEST_RUN_H

#include "method.h"

typedef enum mistake {
    MISTAKE_NONE,
    MISTAKE_MISSED,
    MISTAKE_TWICE,
    MISTAKE_NOT_COLLIDING,
    MISTAKE_BAD_INDEX,
    /* From here on, it would stop the demo too. */
    MISTAKE_CRASH,
    MISTAKE_EXIT,
    MISTAKE_ENDLESS_LOOP,
    MISTAKE_ENDLESS_SPLIT,
    MISTAKE_UNTRIED /* not the exercise's: the system had no process or memory to spare */
} mistake;

const char *mistake_name(mistake kind);

typedef struct test_run {
    exercise_fn *find_pairs;
    const bp_options *options;
    const world *boxes; /* a few thousand at most; any filters are ignored */
    bool is_brief;      /* it gets so little time that a slow answer may seem endless */
    bool shows_output;  /* what it prints goes to standard error, and not nowhere */

    /* The results. */
    mistake kind;
    short_string detail;
    bp_pair pair; /* that was missed or wrongly reported; otherwise 0, 0 */
    bp_counts counts;
    const setting_info *setting_read;
} test_run;

mistake run_test(test_run *self);

#endif
