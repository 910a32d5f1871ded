/* Running an exercise. This module implements the calls that exercise.h offers, such as check and
 * report. This header does not include exercise.h; only exercise_runner.c needs it. */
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

/* A narration is a sentence that explains a step in the replay. This one is shown in place of a
 * report when the two boxes' layer filters do not let them collide. */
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
    /* A box index is out of range, or a box was reported with itself: see `bad_call`. */
    RUN_BAD_INDEX,
    RUN_TOO_MUCH_MEMORY, /* it asked lend for far too much, as when a tree splits for ever */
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

/* An exercise gets its memory by calling lend. A loan is the memory from one such call, and the
 * loan's guard is the bytes just after it, which are filled with GUARD_BYTE. A pointer or an index
 * made of these bytes is never valid, so a read past the end of a loan fails in the same way on
 * every run. */
enum { GUARD_BYTE = 0xA5 };

/* The call of lend whose guard was written to. */
typedef struct overrun {
    /* True if the write was just past the loan's end. If it was further out, it may have been meant
     * for another loan. */
    bool is_just_past;
    int line;     /* 0 if it is not known */
    size_t count; /* the number of items that the call asked for */
} overrun;

/* The memory that `lend` hands out. It is kept from run to run, and starts zeroed. */
typedef struct arena {
    struct arena_block *first, *current;
    size_t used;          /* bytes handed out from the current block */
    size_t bytes;         /* the total size of all the blocks */
    struct guard *guards; /* one for each loan of the latest run, if that run set guards_loans */
    size_t guard_count, guard_capacity;
} arena;

/* Finds the first guard that has changed. A signal handler may call it. */
bool find_overrun(const arena *self, overrun *found);

void arena_free(arena *self);

enum { EXERCISE_DEFAULT_DEPTH = 16 };

/* The bits of exercise_run.settings_read. */
enum { READS_GRID = 1, READS_CAPACITY = 2, READS_MAX_DEPTH = 4, READS_AXIS = 8 };

typedef struct exercise_run {
    exercise_fn *find_pairs;
    const world *boxes;
    const bp_options *options;
    /* The budget and the callbacks, as for a search by the library. Unlike the library, an exercise
     * may report a wrong pair, or the same pair twice. */
    const bp_search *search;
    arena *memory;
    /* Called for each cell or sweep line that is drawn and, if `narrated` is set, for every other
     * event too. Returning false ends the run. May be NULL. */
    bool (*on_event)(void *user, const exercise_event *event);
    void *user;
    bool narrated;
    bool guards_loans; /* a write past the end of memory from lend gives RUN_OVERRUN */
    /* Used by the grader, in a build that holds both a student's code and the task's answer. It has
     * one bit for each function that the student has to write. If a bit is set, the answer's
     * version of that function runs in place of the student's. For a plug-in, set plugin.answered
     * instead. */
    uint32_t answered;

    /* If this is set, the plug-in runs in place of find_pairs, in a process of its own. */
    struct plugin *plugin;
    /* The limit on processor time. If 0, the plug-in's own limit applies, or else one that is long
     * enough to use up the budget. */
    double max_seconds;
    /* The limit on `steps`, below, or 0 for none. Exceeding it gives FAULT_OUT_OF_TIME. */
    uint64_t max_steps;
    bool reloads; /* load the plug-in afresh, which resets its static variables */
    bool hides_output;

    /* The results. */
    bp_counts counts;
    uint64_t steps; /* blocks of the plug-in's code that ran; 0 if its build does not count them */
    run_error error;
    bad_call bad_call;
    overrun overrun;
    short_string load_error;
    short_string error_text; /* the message of a JavaScript exercise's error; otherwise empty */
    int error_line;
    fault fault;
    stack_trace trace;                /* the stack at RUN_FAULT or RUN_TOO_MUCH_MEMORY */
    double ms;                        /* a plug-in's run time, measured in its own process */
    double cpu_ms;                    /* the same in processor time; on Windows this is coarse */
    const setting_info *setting_read; /* the first setting that it read, or NULL */
    unsigned settings_read;           /* every setting that it read, as READS_ bits */
} exercise_run;

/* Runs the exercise and fills in the results. Returns BP_STOPPED if a callback or an error ended
 * the run. */
bp_status run_exercise(exercise_run *self);

#endif
