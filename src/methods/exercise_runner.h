/* Running an exercise: the other side of exercise.h, which only exercise_runner.c includes. */
#ifndef EXERCISE_RUNNER_H
#define EXERCISE_RUNNER_H

#include "method.h"
#include "os.h"

typedef enum event_kind {
    EVENT_NARRATION,
    EVENT_CHECK,
    EVENT_REPORT,
    EVENT_CELL,
    EVENT_SWEEP
} event_kind;

/* The narration that takes the place of a report which the filters forbid. */
#define FILTERED_OUT "their layers keep them apart, so they are not a pair"

/* One call that an exercise made. */
typedef struct exercise_event {
    event_kind kind;
    const char *file; /* where a narration, check or report was called; NULL if it is not known */
    int line;
    uint32_t a, b;    /* the boxes; a narration has only `a`, which may be BP_NONE */
    bool is_hit;      /* of a check */
    const char *text; /* of a narration */
    bp_cell cell;
    bool along_y; /* the sweep line moves along y, and not x */
    float at;     /* the sweep line's coordinate */
} exercise_event;

typedef enum run_error {
    RUN_OK,
    RUN_BAD_INDEX,       /* or a box reported with itself: see `bad_call` */
    RUN_TOO_MUCH_MEMORY, /* more than any method needs for so many boxes: it splits for ever */
    RUN_OVERRUN,         /* it wrote outside the memory from lend: see `overrun` */
    RUN_FAULT,           /* a plug-in's process has ended: see `fault` */
    RUN_NOT_LOADED       /* see `load_error` */
} run_error;

/* Whether a plug-in's process is of no more use after this error. */
static inline bool is_fatal(run_error error) {
    return error != RUN_OK && error != RUN_BAD_INDEX;
}

/* A call of check or report with a bad index. */
typedef struct bad_call {
    event_kind kind; /* EVENT_CHECK or EVENT_REPORT */
    int line;        /* 0 if it is not known */
    int a, b;
    int box_count;
} bad_call;

/* Each byte of the guard after a loan. As a pointer or an index it is never valid, so a read past
 * the end fails in the same way on every run. */
enum { GUARD_BYTE = 0xA5 };

/* The call of lend whose guard was written to. */
typedef struct overrun {
    bool is_just_past; /* otherwise the write may have been meant for another loan */
    int line;          /* 0 if it is not known */
    size_t count;      /* that it asked for */
} overrun;

/* The memory that `lend` hands out. It is kept from run to run, and starts zeroed. */
typedef struct arena {
    struct arena_block *first, *current;
    size_t used; /* of the current block */
    size_t bytes;
    struct guard *guards; /* of the latest run's loans, if it had them guarded */
    size_t guard_count, guard_capacity;
} arena;

/* Finds the first guard that has changed. A signal handler may call it. */
bool find_overrun(const arena *self, overrun *found);

void arena_free(arena *self);

enum { EXERCISE_DEFAULT_DEPTH = 16 };

enum { READS_GRID = 1, READS_CAPACITY = 2, READS_MAX_DEPTH = 4, READS_AXIS = 8 };

typedef struct exercise_run {
    exercise_fn *find_pairs;
    const world *boxes;
    const bp_options *options;
    const bp_search *search; /* as for the library, except that a pair may be wrong or repeated */
    arena *memory;
    /* May be NULL. It gets the cells and, if `narrated`, every other event; false ends the run. */
    bool (*on_event)(void *user, const exercise_event *event);
    void *user;
    bool narrated;
    bool guards_loans; /* so that a write past the end of one gives RUN_OVERRUN */
    /* For a build that has the task's answer in it: a bit for each function of the skeleton. Where
     * it is set, the answer's function runs in place of the student's. For a plug-in, set its own.
     */
    uint32_t answered;

    /* If this is set, the plug-in runs in place of find_pairs, in a process of its own. */
    struct plugin *plugin;
    double max_seconds; /* of processor time; 0 for enough to use the budget */
    uint64_t max_steps; /* 0 for no limit; past it, the fault is FAULT_OUT_OF_TIME */
    bool reloads;       /* so that its static variables start again */
    bool hides_output;

    /* The results. */
    bp_counts counts;
    uint64_t steps; /* blocks of the plug-in's code that ran; 0 if its build does not count them */
    run_error error;
    bad_call bad_call;
    overrun overrun;
    short_string load_error;
    short_string error_text; /* JavaScript puts its own errors into words; otherwise it is empty */
    int error_line;
    fault fault;
    stack_trace trace;                /* of a fault, or of too much memory */
    double ms;                        /* that a plug-in took by its own clock */
    double cpu_ms;                    /* the same in processor time; on Windows this is coarse */
    const setting_info *setting_read; /* the first; NULL if none was */
    unsigned settings_read;           /* all of them, as READS_ bits */
} exercise_run;

/* BP_STOPPED if a callback or an error ended it. */
bp_status run_exercise(exercise_run *self);

#endif
