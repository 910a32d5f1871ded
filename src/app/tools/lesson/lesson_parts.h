/* What the lesson's tool and its panel call in each other. */
#ifndef LESSON_PARTS_H
#define LESSON_PARTS_H

#include "lesson.h"
#include "lesson_memory.h"

/* ---- lesson.c ---- */

enum { PREVIOUS_PAGE = -1, SAME_PAGE = 0, NEXT_PAGE = 1 };

bool is_on_last_page(const app *self);

/* Past the last page the lesson closes, and begins at the first next time. */
void turn_page(app *self, int direction);

void choose_slider_value(app *self, int index);

/* ---- lesson_panel.c ---- */

void add_lesson_panel(const void *state, app *self, rect *room);

#endif
