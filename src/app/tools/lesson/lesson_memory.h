/* What the lesson keeps while it is closed: its page, and the student's work on every page. */
#ifndef LESSON_MEMORY_H
#define LESSON_MEMORY_H

#include "lesson_progress.h"

enum { MAX_PAGES = 32 };

typedef struct page_work {
    bool is_kept;
    view shown;
    world boxes; /* if the view has a drawing */
} page_work;

typedef struct lesson_memory {
    size_t page;
    uint32_t finished; /* a bit for each page whose task has been done */
    page_work work[MAX_PAGES];
} lesson_memory;

lesson_memory *memory_of_lesson(const app *self);
void free_lesson_memory(void *memory);

/* The page on show as a view. Returns its boxes if they have been edited, or else NULL. */
const world *describe_page(const void *state, const app *self, view *described);

/* Does to a page that has just been opened what a view describes. It takes over any `boxes`. */
void restore_page(lesson *own, app *self, const view *wanted, world *boxes);

/* These keep the work on the page on show, do it again, and forget it. */
void keep_work(const lesson *own, app *self);
void restore_work(lesson *own, app *self);
void forget_work(app *self);

#endif
