/* The lesson's current page and finished pages, which it remembers while it is closed. Pages count
 * from 0. */
#ifndef LESSON_H
#define LESSON_H

#include "app.h"

size_t lesson_page(const app *self);
void open_lesson(app *self, size_t page_index);

/* Whether the student's work on this page has been stored, so that opening the page restores it. */
bool has_kept_work(const app *self, size_t page_index);

/* A bit for each page whose task has been done. */
uint32_t finished_pages(const app *self);
void add_finished_pages(app *self, uint32_t pages);

#endif
