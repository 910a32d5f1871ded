/* What passes through the pipes between the program and the process that runs a plug-in. */
#ifndef PLUGIN_PROTOCOL_H
#define PLUGIN_PROTOCOL_H

#include "exercise_runner.h"

/* When a run has a limit on steps (blocks of code executed), its limit on processor time is
 * multiplied by this factor. The time limit is then only a fallback, for time that the step counter
 * misses: in other code, such as printf, or in an empty loop, which gcc does not count. */
enum { BACKSTOP_FACTOR = 5 };

/* Counts the blocks of code that a plug-in executes. Only the grader's checked build of a plug-in
 * has one: see grader/linked/step_counter.c. */
typedef struct step_counter {
    uint64_t steps, limit;
    void (*on_limit)(void); /* is called at each step past the limit */
} step_counter;

/* Asks the child for one run. In the pipe it is followed by `count` boxes, and then by their
 * filters if has_filters is set. */
typedef struct plugin_request {
    bp_options options;
    bp_box bounds;
    size_t count;
    uint64_t budget, max_steps;
    double max_seconds;
    uint32_t answered;
    bool has_filters, wants_pairs, wants_checks, wants_cells, narrated, reloads, hides_output;
    bool guards_loans;
} plugin_request;

/* The child replies with a series of records. Each is a record_header and then `size` bytes, whose
 * contents depend on the kind. */
typedef enum record_kind {
    RECORD_PAIRS, /* bp_pair[] */
    RECORD_CHECK, /* traced_check */
    RECORD_EVENT, /* exercise_event, and then its text */
    RECORD_FILE,  /* the name of the source file, for the events that follow */
    RECORD_END    /* plugin_result */
} record_kind;

typedef struct record_header {
    uint32_t kind, size;
} record_header;

enum { MAX_RECORD_BYTES = 4096, PLUGIN_BUFFER_BYTES = 1 << 18 };

typedef struct traced_check {
    uint32_t a, b, outcome;
} traced_check;

typedef struct plugin_result {
    bp_status status;
    bp_counts counts;
    run_error error;
    bad_call bad_call;
    overrun overrun;
    short_string load_error;
    fault fault;
    stack_trace trace;
    double ms, cpu_ms;
    size_t setting_read; /* the first setting that the run read, as an index into plugin_settings */
    unsigned settings_read; /* every setting that it read, as READS_ bits */
    uint64_t steps;
    size_t peak_bytes;
} plugin_result;

/* A pointer means nothing in another process, so a setting is sent as its index here. */
static const setting_info *const plugin_settings[] = {NULL, &grid_setting, &capacity_setting,
                                                      &axis_setting};

#endif
