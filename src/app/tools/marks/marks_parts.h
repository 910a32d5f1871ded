/* What the files of the marks' tool call in each other. */
#ifndef MARKS_PARTS_H
#define MARKS_PARTS_H

#include "live_marks.h"

typedef struct marks_view {
    const diagnosis *why; /* the diagnosis of the test case on show, or NULL */
    /* A bit for each box, all 0; used as viewport.colliding to paint no box red. */
    uint64_t *no_boxes;
} marks_view;

/* `shown` may be NULL. */
static inline bool passes_every_case(const submission *shown) {
    return shown && shown->is_marked && shown->marks.passed == shown->marks.count;
}

/* ---- marks_panels.c ---- */

void add_marks_panels(const void *state, app *self, rect *room);

/* These add rows to the open panel. */
void add_marks_heading(app *self, const char *title, const char *status);
void add_words(ui *gui, const char *headline, const char *detail);
void add_verdict(app *self, const submission *shown);
void add_cause_of_no_marks(app *self, const submission *shown);

/* Adds the buttons that act on the marks to a row of the open panel. */
void add_marks_actions(app *self, const submission *shown, rect *row);
void add_all_cases_button(app *self, rect *row);

/* The one panel of a small screen: the score, and then either the verdict or the test cases. */
void add_small_marks_panel(app *self, const submission *shown, rect area);

/* Adds the Close button at the right end of `row`. */
void add_marks_close_button(app *self, rect *row);

/* ---- marks_cases.c. All but add_cases add rows to the open panel ---- */

/* Adds the count of cases that pass, and a bar with a segment for each case. A click on a segment
 * shows its case. */
void add_score(app *self, const submission *shown);

/* The same for a score that has no cases to show. */
void add_earlier_score(ui *gui, const score *earlier);

void add_case_rows(app *self, const submission *shown);

/* Adds the list of test cases, as a panel of its own. */
void add_cases(app *self, const submission *shown, rect area);

/* ---- marks_beside_editor.c ---- */

void add_marks_beside_editor(app *self, rect *room);

/* Adds the button that goes back from the marks to the editor, at the left end of `row`. */
void add_editor_button(app *self, rect *row);

/* ---- marks_paint.c ---- */

void adjust_marks_viewport(const void *state, viewport *port);
void paint_case(const void *state, const viewport *port);

#endif
