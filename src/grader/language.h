/* What differs between the languages that students write in. A build marks one of them: C on the
 * desktop, and JavaScript in WebAssembly. */
#ifndef LANGUAGE_H
#define LANGUAGE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct language {
    /* Its words, for messages. */
    const char *draw_cell, *draw_sweep;
    const char *first_argument; /* that every call has, with its comma */
    const char *world, *grid_columns, *grid_rows, *max_depth, *min_x, *along_y;
    const char *lasting_variable; /* one that outlives a call */
    const char *is_refused;       /* of a file that cannot be compiled */
    const char *too_deep;         /* the headline for calls that fill the stack */
    const char *causes_of_chance; /* a sentence on why two runs may differ */
    const char *other_slow_work;  /* a question */

    /* The steps that a case may take: some in any case, and more for each box and each pair. */
    uint64_t base_steps, steps_per_box, steps_per_pair;
    bool caps_output; /* so what it prints can be shown for any run */
} language;

extern const language student_language;

#endif
