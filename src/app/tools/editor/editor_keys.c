/* Each key is carried out as a short drag, so it obeys the same walls as the pointer. The drag
 * starts at 0, 0, so the point where it ends is also the distance moved. */
#include "editor_keys.h"

#include "box_drag.h"

#include <math.h>
#include <string.h>

enum { NEW_BOX_STEPS = 4 }; /* the side of a new box, in steps of an arrow key */

/* Several arrow keys in a row are one edit, so one Undo takes them all back. The first makes the
 * edit and holds the box, and the later ones change that edit. */
static void drag_chosen_box(app *self, grip_kind kind, point step) {
    document *doc = self->doc;
    const box_record before = get_box(&doc->drawing.boxes, doc->chosen);
    const grip held = {.kind = kind,
                       .box = doc->chosen,
                       .before = before,
                       .anchor = {before.box.min_x, before.box.min_y}};
    const bp_point to = {(float)step.x, (float)step.y};
    const box_record after = dragged_box(&held, to, walls_for(&doc->drawing, &held));
    if (memcmp(&after.box, &before.box, sizeof(bp_box)) == 0) {
        return;
    }
    if (doc->held == held.box) {
        move_held_box(doc, after);
        return;
    }
    if (!edit_document(doc, EDIT_SET, held.box, after)) {
        notify_out_of_memory(self);
        return;
    }
    doc->held = held.box;
}

/* The bottom right corner moves, but never as far as the top left one. */
static void resize_chosen_box(app *self, point step) {
    const bp_box box = self->doc->drawing.boxes.boxes[self->doc->chosen];
    const bool leaves_no_width = step.x < 0 && box.max_x + step.x <= box.min_x;
    const bool leaves_no_height = step.y < 0 && box.max_y + step.y <= box.min_y;
    if (!leaves_no_width && !leaves_no_height) {
        drag_chosen_box(self, GRIP_CORNER, step);
    }
}

/* On one axis, where a new box starts: at a multiple of `step_length` that centres it near
 * `middle`, and within the walls. */
static float start_of_new_box(double middle, double step_length, float low_wall, float high_wall) {
    const double side = NEW_BOX_STEPS * step_length;
    const double start = round((middle - side / 2) / step_length) * step_length;
    return (float)clamp(start, low_wall, fmax(high_wall - side, low_wall));
}

static void add_box_in_middle(app *self, double step_length) {
    document *doc = self->doc;
    const size_t index = doc->drawing.boxes.count;
    if (index == MAX_WORLD_BOXES) {
        return;
    }
    grip held = grip_on_ground((bp_point){0, 0});
    const bp_box walls = walls_for(&doc->drawing, &held);
    held.anchor.x = start_of_new_box(doc->camera.centre.x, step_length, walls.min_x, walls.max_x);
    held.anchor.y = start_of_new_box(doc->camera.centre.y, step_length, walls.min_y, walls.max_y);
    const float side = (float)(NEW_BOX_STEPS * step_length);
    const box_record added = dragged_box(&held, (bp_point){side, side}, walls);
    if (!edit_document(doc, EDIT_INSERT, index, added)) {
        notify_out_of_memory(self);
        return;
    }
    doc->chosen = (uint32_t)index;
    /* Letting go of a box moves the walls out around it, if they are not fixed. */
    doc->held = doc->chosen;
    release_held_box(doc);
}

void delete_box(app *self, uint32_t index) {
    document *doc = self->doc;
    const box_record removed = get_box(&doc->drawing.boxes, index);
    if (!edit_document(doc, EDIT_REMOVE, index, removed)) {
        notify_out_of_memory(self);
    }
}

bool edit_by_key(void *state, app *self, boxes_key pressed) {
    (void)state;
    if (pressed.kind == BOXES_KEY_ADD) {
        add_box_in_middle(self, pressed.step_length);
        return true;
    }
    if (self->doc->chosen == BP_NONE) {
        return false;
    }
    switch (pressed.kind) {
    case BOXES_KEY_MOVE:
        drag_chosen_box(self, GRIP_BODY, pressed.step);
        return true;
    case BOXES_KEY_RESIZE:
        resize_chosen_box(self, pressed.step);
        return true;
    case BOXES_KEY_DELETE:
        delete_box(self, self->doc->chosen);
        return true;
    default:
        return false;
    }
}

const char *list_editing_keys(const void *state, const app *self) {
    (void)state;
    if (self->doc->chosen == BP_NONE) {
        return "N and B choose the next box and the one before. A adds a box. Arrows pan.";
    }
    return "Arrows move it, and resize it with Shift. Delete removes it. N and B choose another. "
           "Esc lets go.";
}
