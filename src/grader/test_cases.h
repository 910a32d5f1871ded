/* The cases on which an exercise is marked: the classic mistakes, simplest first, and every scene.
 */
#ifndef TEST_CASES_H
#define TEST_CASES_H

#include "text.h"
#include "world.h"

size_t case_count(void);

short_string case_name(size_t index);

/* These fill `made` with boxes that do not move, and return false when memory runs out. A seed
 * other than 0 changes the boxes of the randomly generated cases, which are the large ones and the
 * scenes. */
bool case_make(size_t index, uint64_t seed, world *made);
bool make_still_scene(size_t scene, size_t boxes, world *made);

/* The cases are laid out for this setting. They run with it first, and then with the others. */
#define USUAL_SETTING ((bp_options){.grid_columns = 4, .grid_rows = 4})
size_t other_setting_count(void);
bp_options other_setting(size_t nth);

/* Whether case `index` is run with the nth other setting. A large case gets only one of those
 * settings, to keep marking quick. */
bool is_tried_with(size_t index, const world *boxes, size_t nth);

#endif
