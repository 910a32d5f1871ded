/* The cases on which an exercise is marked: the classic traps, simplest first, and every scene. */
#ifndef TRAPS_H
#define TRAPS_H

#include "words.h"
#include "world.h"

size_t case_count(void);

/* Makes still boxes, and says what they are. False when memory runs out. */
bool case_make(size_t index, world *made, phrase *name);

#endif
