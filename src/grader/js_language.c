#include "language.h"

/* The words and limits for JavaScript. For the limits, each turn of a loop and each call counts as
 * one step, and making an object counts as a few. Brute force takes one to four steps for each
 * pair. */
const language student_language = {
    .draw_cell = "drawCell",
    .draw_sweep = "drawSweep",
    .first_argument = "",
    .world = "world",
    .grid_columns = "gridColumns()",
    .grid_rows = "gridRows()",
    .max_depth = "maxDepth()",
    .min_x = "minX",
    .along_y = "alongY",
    .lasting_variable = "global variable",
    .is_refused = "has an error",
    .too_deep = "Its calls go too deep.",
    .causes_of_chance = "The cause is not known, so have it marked again.",
    .other_slow_work = "Or a slow sort, or a slice, indexOf or includes for each box?",
    .base_steps = 1000000,
    .steps_per_box = 4000,
    .steps_per_pair = 4,
    .caps_output = true};
