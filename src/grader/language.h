/* What differs between the languages that students write in. A build marks one of them: C on the
 * desktop, and JavaScript in WebAssembly. */
#ifndef LANGUAGE_H
#define LANGUAGE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct language {
    /* The language's names for things, which go into messages. */
    const char *draw_cell, *draw_sweep;
    const char *first_argument; /* of every call, with its comma: "ex, " in C */
    const char *world, *grid_columns, *grid_rows, *max_depth, *min_x, *along_y;
    const char *lasting_variable; /* a variable that outlives a call */
    const char *is_refused;       /* said of a file that cannot be compiled */
    const char *too_deep;         /* the headline for calls that fill the stack */
    const char *causes_of_chance; /* a sentence on why two runs may differ */
    const char *other_slow_work;  /* a question about what else may make a method slow */

    /* The steps that a run may take before it counts as endless: a fixed number, and more for each
     * box and each pair. A step is a small unit of executed code; see c_language.c and
     * js_language.c. */
    uint64_t base_steps, steps_per_box, steps_per_pair;
    bool caps_output; /* printing is limited, so even an endless run's output can be shown */
} language;

extern const language student_language;

#endif
