/* Marking a plug-in: every case and, if it answers a task, the task's goals. The marks depend on
 * the plug-in and the seed alone. */
#ifndef MARKS_H
#define MARKS_H

#include "diagnosis.h"
#include "outline.h"
#include "task.h"

enum { MAX_MARKS = 48 };

typedef enum mark_state {
    MARK_WAITING, /* a mark after the cases is not judged until all before it pass */
    MARK_PASSED,
    MARK_FAILED
} mark_state;

/* Set the first three fields; the rest starts zeroed. */
typedef struct marks {
    plugin *plugin;
    const task *task; /* may be NULL */
    uint64_t seed;    /* 0 for the usual cases; any other gives the generated ones other boxes */

    size_t count, passed;
    mark_state of[MAX_MARKS];           /* the cases, the other settings, and then the goals */
    size_t failed_case, failed_setting; /* if the mark for the other settings has failed */
    bool was_cut_short[MAX_MARKS];      /* by the lower limits that follow an endless case */
    mistake first_mistake;
    bool is_exact;                    /* every case has passed, with every setting */
    const setting_info *setting_read; /* NULL if it reads none */
    uint64_t goal_checks;
    double growth;     /* of its work, when the boxes grow tenfold; infinite if that run failed */
    bool counts_steps; /* otherwise its work is measured as processor time */
    bool is_too_slow;  /* that run was ended by its limit */

    /* For cause.h. Both may be left zeroed, and may be set after the marking. */
    outline outline;
    bool has_answer; /* the plug-in can run the answer's functions in place of its own */
} marks;

/* False if it cannot be marked, as when the plug-in does not load. */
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

/* `count` if there is none. */
size_t first_failure(const marks *self);

/* Diagnoses a mark that failed. For any other it gives just the boxes and the cells. False when
 * memory runs out. */
bool explain_mark(const marks *self, size_t index, diagnosis *found);

#endif
