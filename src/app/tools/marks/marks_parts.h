/* What the files of the marks' tool call in each other. */
#ifndef MARKS_PARTS_H
#define MARKS_PARTS_H

#include "live_marks.h"

typedef struct marks_view {
    const diagnosis *why; /* of the case on show, or NULL */
    uint64_t *no_boxes;   /* a bit for each box, all 0, with which none is painted red */
} marks_view;

/* `shown` may be NULL. */
static inline bool passes_every_case(const submission *shown) {
    return shown && shown->is_marked && shown->marks.passed == shown->marks.count;
}

/* ---- marks_panels.c ---- */

void add_marks_panels(const void *state, app *self, rect *room);

/* These add rows to the open panel. add_verdict returns what is left of its row of buttons. */
void add_marks_heading(app *self, const char *title, const char *status);
void add_words(ui *gui, const char *headline, const char *detail);
void add_score(ui *gui, const marks *all);
rect add_verdict(app *self, const submission *shown);
void add_cause_of_no_marks(app *self, const submission *shown);

/* At the right of the row. */
void add_marks_close_button(app *self, rect *row);

/* This is a panel of its own. */
void add_cases(app *self, const submission *shown, rect area);

/* ---- marks_beside_editor.c ---- */

void add_marks_beside_editor(app *self, rect *room);

/* ---- marks_paint.c ---- */

void adjust_marks_viewport(const void *state, viewport *port);
void paint_case(const void *state, const viewport *port);

#endif
