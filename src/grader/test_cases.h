/* The cases on which an exercise is marked: the classic mistakes, simplest first, and every scene.
 */
#ifndef TEST_CASES_H
#define TEST_CASES_H

#include "text.h"
#include "world.h"

size_t case_count(void);

/* Makes still boxes, and says what they are. False when memory runs out. */
bool case_make(size_t index, world *made, short_string *name);

#endif
