/* What the lesson's tool and its panel call in each other. */
#ifndef LESSON_PARTS_H
#define LESSON_PARTS_H

#include "lesson.h"
#include "lesson_memory.h"

/* ---- lesson.c ---- */

enum { PREVIOUS_PAGE = -1, SAME_PAGE = 0, NEXT_PAGE = 1 };

bool is_on_last_page(const app *self);

/* `direction` is one of the three values above; SAME_PAGE starts the page over. Turning past the
 * last page closes the lesson, which then opens at its first page next time. */
void turn_page(app *self, int direction);

void choose_slider_value(app *self, int index);

/* ---- lesson_panel.c ---- */

void add_lesson_panel(const void *state, app *self, rect *room);

/* ---- lesson_paint.c ---- */

void adjust_lesson_viewport(const void *state, viewport *port);
void paint_under_lesson_boxes(const void *state, const viewport *port);
void paint_over_lesson_boxes(const void *state, const viewport *port);

#endif
