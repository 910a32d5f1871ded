/* How far the student has come with a page's task. It is the state of the lesson's tool. */
#ifndef LESSON_PROGRESS_H
#define LESSON_PROGRESS_H

#include "lesson_pages.h"

typedef struct lesson {
    const page *page;
    facts now, at_first;
    bool has_tried; /* the student has done something on this page */
    bool shows_hint;

    /* While the page's other method runs, its first one is timed here, to compare them fairly. */
    bench_result first_method;
    method_instance instance;
    world boxes;
} lesson;

void free_progress(lesson *own);

/* Measures the page's facts again, and notes what the student has done in this frame. */
bp_status update_progress(lesson *own, const app *self);

bool is_task_done(const lesson *own);

/* It may name facts; see fill_in_facts. */
const char *task_hint(const lesson *own);

#endif
