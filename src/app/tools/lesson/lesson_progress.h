/* How far the student has come with a page's task. It is the state of the lesson's tool. */
#ifndef LESSON_PROGRESS_H
#define LESSON_PROGRESS_H

#include "lesson_pages.h"

typedef struct lesson {
    const page *page;
    facts now, at_first;
    bool has_tried; /* the student has done something on this page */
    bool shows_hint;
} lesson;

/* Measures the page's facts again, and notes what the student has done in this frame. */
void update_progress(lesson *own, const app *self);

bool is_task_done(const lesson *own);

/* It may name facts; see fill_in_facts. */
const char *task_hint(const lesson *own);

#endif
