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

/* ---- marks_paint.c ---- */

void adjust_marks_viewport(const void *state, viewport *port);
void paint_case(const void *state, const viewport *port);

#endif
