/* The state of the Find tool, and its input. */
#ifndef FIND_STATE_H
#define FIND_STATE_H

#include "app.h"
#include "find_query.h"

typedef struct find_state {
    query query;
    bp_point region_size; /* in the world's units; 0 until the user sizes it */
    point pressed_at;
    bool is_dragging;
    bool has_start;  /* the user has chosen query.start */
    bool has_end;    /* a view, a key or a tap has put query.end, so it is not at the pointer */
    bool awaits_end; /* a tap has put query.start, and the next one puts query.end */
    bool was_placed; /* the query has been placed at least once since the tool opened */
    query_work work[MAX_PANES];
    message description; /* the query and its answer, for a screen reader */
} find_state;

static inline bool has_two_ends(query_kind kind) {
    return kind == QUERY_RAY || kind == QUERY_CAST;
}

/* ---- find.c ---- */

/* Clamps each coordinate to the range of a float. */
bp_point to_finite_point(point position);
bp_point size_of_region(const find_state *find, const camera *eye);

/* Works out the parts of the query that the user has not fixed. */
void place_query(find_state *find, const app *self);

/* ---- find_input.c: the tool's on_pointer and on_boxes_key ---- */

bool aim_by_pointer(void *state, app *self, gesture made);
bool aim_by_key(void *state, app *self, boxes_key pressed);

#endif
