/* Aiming Find's query with a mouse, a finger or the keys. */
#include "boxes_focus.h"
#include "find_state.h"

#include <math.h>

/* ---- The pointer ---- */

static void put_start(find_state *find, const app *self, point pixel) {
    find->query.start = unproject(&self->doc->camera, pixel);
    find->has_start = true;
}

static void put_end(find_state *find, const app *self, point pixel) {
    find->query.end = unproject(&self->doc->camera, pixel);
    find->has_end = true;
}

/* A finger does not hover, so taps put the start and the end in turn. A drag puts both. */
static void aim_by_finger(find_state *find, const app *self, gesture made) {
    const point position = self->pointer.in_pane;
    if (made == GESTURE_DRAG) {
        put_start(find, self, find->pressed_at);
        put_end(find, self, position);
        find->awaits_end = false;
    } else if (made == GESTURE_CLICK && find->awaits_end) {
        put_end(find, self, position);
        find->awaits_end = false;
    } else if (made == GESTURE_CLICK) {
        put_start(find, self, position);
        find->awaits_end = true;
    }
}

/* The query's end follows the pointer. A press puts its start, and a drag sizes the region. */
static void aim_at_pointer(find_state *find, const app *self, gesture made) {
    const point position = self->pointer.in_pane;
    find->has_end = false;
    find->awaits_end = false;
    if (made == GESTURE_PRESS) {
        put_start(find, self, position);
        if (find->query.kind == QUERY_REGION) {
            find->has_start = false; /* a region does not use the start */
        }
    }
    /* After a release, the region stays as it was dragged out until the pointer moves on. */
    if (made == GESTURE_DRAG && find->query.kind == QUERY_REGION) {
        const double scale = camera_transform(&self->doc->camera).scale;
        const double pixels_wide = fmax(fabs(position.x - find->pressed_at.x), 1);
        const double pixels_high = fmax(fabs(position.y - find->pressed_at.y), 1);
        find->region_size = to_finite_point((point){pixels_wide / scale, pixels_high / scale});
        find->is_dragging = true;
    } else if (made != GESTURE_RELEASE) {
        find->is_dragging = false;
    }
}

bool aim_by_pointer(void *state, app *self, gesture made) {
    find_state *find = state;
    if (is_in_guide(self)) {
        if (made == GESTURE_PRESS || made == GESTURE_DRAG) {
            put_start(find, self, self->pointer.in_pane);
        }
        return false; /* leave the gesture unclaimed, so that the guide receives it too */
    }
    if (made == GESTURE_RIGHT_CLICK && self->ui.uses_touch) {
        return false; /* this is a long press, which should still count as a tap */
    }
    if (made == GESTURE_PRESS) {
        find->pressed_at = self->pointer.in_pane;
    }
    if (self->ui.uses_touch && has_two_ends(find->query.kind)) {
        aim_by_finger(find, self, made);
    } else {
        aim_at_pointer(find, self, made);
    }
    return true;
}

/* ---- The keys ---- */

/* Moves a point of the query, and the camera with it. */
static void move_point(bp_point *moved, app *self, point step) {
    *moved = to_finite_point((point){moved->x + step.x, moved->y + step.y});
    self->doc->chosen = BP_NONE; /* otherwise the camera would return to the chosen box */
    pan_to_point(&self->doc->camera, *moved);
}

static void resize_region(find_state *find, const app *self, point step) {
    const bp_point size = size_of_region(find, &self->doc->camera);
    const bp_point wanted = to_finite_point((point){size.x + step.x, size.y + step.y});
    if (wanted.x > 0 && wanted.y > 0) {
        find->region_size = wanted;
    }
}

bool aim_by_key(void *state, app *self, boxes_key pressed) {
    find_state *find = state;
    if (pressed.kind != BOXES_KEY_MOVE && pressed.kind != BOXES_KEY_RESIZE) {
        return false;
    }
    place_query(find, self); /* a key may come before the tool's first update */
    const bool has_shift = pressed.kind == BOXES_KEY_RESIZE;
    const bool moves_start = has_shift && has_two_ends(find->query.kind);
    if (is_in_guide(self) || moves_start) {
        find->has_start = true;
        move_point(&find->query.start, self, pressed.step);
    } else if (has_shift && find->query.kind == QUERY_REGION) {
        resize_region(find, self, pressed.step);
    } else {
        move_point(&find->query.end, self, pressed.step);
    }
    /* From now on the query stays in the world, wherever the camera goes. */
    if (!is_in_guide(self)) {
        find->has_end = true;
        if (has_two_ends(find->query.kind)) {
            find->has_start = true;
        }
    }
    return true;
}
