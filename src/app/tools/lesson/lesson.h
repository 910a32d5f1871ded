/* The lesson's place, which it keeps while it is closed. Pages count from 0. */
#ifndef LESSON_H
#define LESSON_H

#include "app.h"

size_t lesson_page(const app *self);
void open_lesson(app *self, size_t page_index);

#endif
