/* How far the student has come with a page's task. It is the state of the lesson's tool. */
#ifndef LESSON_PROGRESS_H
#define LESSON_PROGRESS_H

#include "lesson_pages.h"

typedef struct lesson_state {
    const page *page;
    facts now, at_first;
    bool has_tried;           /* the student has done something on this page */
    bool has_touched_picture; /* the latest attempt was on the boxes, and changed nothing */
    bool shows_hint;
    judgement judged;

    method_times times; /* on a page with two methods */

    /* On a page with a query. */
    bp_box region;
    bool was_checked[MAX_PAGE_BOXES];
} lesson_state;

void free_progress(lesson_state *lesson);

/* Measures the page's facts again, notes what the student has done in this frame, and judges it. */
bp_status update_progress(lesson_state *lesson, const app *self);

/* The task, in the words of the device in use. */
const char *task_text(const lesson_state *lesson, const ui *gui);

#endif
