/* Marking a plug-in. A mark is one result, a pass or a fail. There is one for each test case, one
 * for all the cases with other settings and, if the plug-in answers a task, one for each of the
 * task's goals. The marks depend on the plug-in and the seed alone. */
#ifndef MARKS_H
#define MARKS_H

#include "diagnosis.h"
#include "outline.h"
#include "task.h"

enum { MAX_MARKS = 48 };

typedef enum mark_state {
    /* Not judged yet. The marks for the other settings and for the goals wait until every earlier
     * mark has passed. */
    MARK_WAITING,
    MARK_PASSED,
    MARK_FAILED
} mark_state;

/* Set the first three fields; the rest starts zeroed. */
typedef struct marks {
    plugin *plugin;
    const task *task; /* may be NULL */
    /* 0 gives the usual cases. Any other seed changes the boxes of the randomly generated cases. */
    uint64_t seed;

    size_t count, passed;
    mark_state of[MAX_MARKS]; /* the cases, the other settings, and then the goals */
    /* If the mark for the other settings has failed: the case and the setting that failed it. */
    size_t failed_case, failed_setting;
    /* Whether each mark's run was ended by a lowered limit. The limits on steps and time are
     * lowered once an earlier case has seemed endless. */
    bool was_cut_short[MAX_MARKS];
    mistake first_mistake;
    bool is_exact;                    /* every case has passed, with every setting */
    const setting_info *setting_read; /* NULL if the plug-in reads no setting */
    uint64_t goal_checks;
    /* How many times as much work the plug-in does with ten times the boxes. It is infinite if that
     * run failed. */
    double growth;
    bool counts_steps; /* otherwise its work is measured as processor time */
    bool is_too_slow;  /* the run with ten times the boxes was ended by its limit */

    /* The functions of cause.h use these two fields. Both may be left zeroed, and may be set after
     * the marking. */
    outline outline;
    bool has_answer; /* the plug-in can run the answer's functions in place of its own */
} marks;

/* Judges the marks in order, and fills in the results. False if the plug-in cannot be marked at
 * all, as when it does not load. */
bool mark_plugin(marks *self, bool stops_at_failure, message *error);

/* The number of marks for a task, which may be NULL. */
size_t mark_count(const task *goal);

/* Judges one mark by itself, even a goal that is still waiting. */
bool passes_mark(const marks *self, size_t index);

/* Runs one small case, only for what it prints. */
void print_small_case(const marks *self);

short_string mark_name(const marks *self, size_t index);

/* A sentence on how a task's goal was met. */
short_string describe_cost(const marks *self);

/* The index of the first mark that failed, or `count` if none did. */
size_t first_failure(const marks *self);

/* Diagnoses a mark that failed. For a mark that passed or is waiting, it gives the boxes, the cells
 * and a short summary of the run. False when memory runs out. */
bool explain_mark(const marks *self, size_t index, diagnosis *found);

#endif
