#include "language.h"

/* The words and limits for C. For the limits, a step is one run of a block of code that has no
 * branch. Brute force takes under a tenth of the steps allowed. */
const language student_language = {
    .draw_cell = "draw_cell",
    .draw_sweep = "draw_sweep",
    .first_argument = "ex, ",
    .world = "ex->world",
    .grid_columns = "grid_columns(ex)",
    .grid_rows = "grid_rows(ex)",
    .max_depth = "max_depth(ex)",
    .min_x = "min_x",
    .along_y = "along_y",
    .lasting_variable = "static or global variable",
    .is_refused = "does not compile",
    .too_deep = "It runs out of stack.",
    .causes_of_chance = "The usual causes are a read past the end of an array, and a variable or "
                        "memory from malloc that was never set.",
    .other_slow_work = "Or a slow sort?",
    .base_steps = 20000000,
    .steps_per_box = 100000};
