/* What the lesson keeps while it is closed: its page, and the student's work on every page. */
#ifndef LESSON_MEMORY_H
#define LESSON_MEMORY_H

#include "lesson_progress.h"

enum { MAX_PAGES = 32 };

typedef struct page_work {
    bool is_kept;
    view shown;
    world boxes; /* the edited boxes; empty if the student has not edited them */
} page_work;

typedef struct lesson_memory {
    size_t page;
    uint32_t finished; /* a bit for each page whose task has been done */
    page_work work[MAX_PAGES];
} lesson_memory;

lesson_memory *memory_of_lesson(const app *self);
void free_lesson_memory(void *memory);

/* Describes the current page in `described`. Returns the page's boxes if they have been edited, or
 * else NULL. */
const world *describe_page(const void *state, const app *self, view *described);

/* Applies a view to a page that has just been opened. It takes over `boxes`, which may be NULL. */
void restore_page(lesson_state *lesson, app *self, const view *wanted, world *boxes);

/* These store, bring back and discard the student's work on the current page. */
void keep_work(const lesson_state *lesson, app *self);
void restore_work(lesson_state *lesson, app *self);
void forget_work(app *self);

#endif
