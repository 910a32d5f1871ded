#include "editor.h"

#include "box_file.h"
#include "output.h"
#include "pick.h"

#include <float.h>
#include <math.h>

static bp_point pointer_in_world(const lab *state) {
    return camera_point(&state->camera, state->pointer.x, state->pointer.y);
}

/* A corner's handle reaches a little outside the box, and never over its middle. */
static bool is_near_edge(double at, double min, double max, double reach) {
    double inside = fmin(reach, (max - min) / 4);
    return max > min && (at <= min + inside || at >= max - inside);
}

static void feel_for_box(editor *self, const lab *state) {
    const world *boxes = &state->stage.boxes;
    const double reach = state->camera.height / 120.0 / camera_view(&state->camera).scale;
    bp_point at = pointer_in_world(state);
    self->box = state->pointer.is_known ? pick_box(boxes, at.x, at.y, reach) : BP_NONE;
    self->grip = GRIP_GROUND;
    self->anchor = at;
    if (self->box == BP_NONE) {
        return;
    }
    const bp_box *box = &boxes->boxes[self->box];
    bool at_corner = is_near_edge(at.x, box->min_x, box->max_x, 2 * reach) &&
                     is_near_edge(at.y, box->min_y, box->max_y, 2 * reach);
    self->grip = at_corner ? GRIP_CORNER : GRIP_BODY;
    self->anchor = (bp_point){at.x - box->min_x < box->max_x - at.x ? box->max_x : box->min_x,
                              at.y - box->min_y < box->max_y - at.y ? box->max_y : box->min_y};
}

static bool prepare(lab *state) {
    bool prepared = prepare_to_edit(&state->stage.boxes);
    if (!prepared) {
        lab_notify(state, "out of memory for editing", true);
    }
    return prepared;
}

static void take_hold(editor *self, lab *state) {
    world *boxes = &state->stage.boxes;
    feel_for_box(self, state);
    self->is_pressed = prepare(state) && (self->box != BP_NONE || boxes->count < MAX_WORLD_BOXES);
    self->has_moved = false;
    self->taken_at = pointer_in_world(state);
    self->taken_from = state->stage.replaced_at;
    if (self->is_pressed && self->box != BP_NONE) {
        self->before = get_box(boxes, self->box);
        box_record held = self->before;
        held.how.vx = held.how.vy = 0;
        set_box(boxes, self->box, &held);
    }
}

/* A box that moves must be put down within the walls; a still one may go anywhere. */
static bp_box walls_for(const editor *self, const world *boxes) {
    bool moves =
        self->grip != GRIP_GROUND && (self->before.how.vx != 0 || self->before.how.vy != 0);
    return moves ? boxes->bounds : (bp_box){-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX};
}

static double clamp(double value, double low, double high) {
    return fmax(low, fmin(value, high));
}

static bp_box dragged_box(const editor *self, bp_point to, bp_box walls) {
    const bp_box *old = &self->before.box;
    double dx = (double)to.x - self->taken_at.x;
    double dy = (double)to.y - self->taken_at.y;
    if (self->grip == GRIP_BODY) {
        dx = clamp(dx, (double)walls.min_x - old->min_x, (double)walls.max_x - old->max_x);
        dy = clamp(dy, (double)walls.min_y - old->min_y, (double)walls.max_y - old->max_y);
        return (bp_box){(float)(old->min_x + dx), (float)(old->min_y + dy),
                        (float)(old->max_x + dx), (float)(old->max_y + dy)};
    }
    bp_point from = self->anchor;
    bp_point corner = from;
    if (self->grip == GRIP_CORNER) {
        corner = (bp_point){from.x == old->min_x ? old->max_x : old->min_x,
                            from.y == old->min_y ? old->max_y : old->min_y};
    }
    float x = (float)clamp(corner.x + dx, walls.min_x, walls.max_x);
    float y = (float)clamp(corner.y + dy, walls.min_y, walls.max_y);
    return (bp_box){fminf(from.x, x), fminf(from.y, y), fmaxf(from.x, x), fmaxf(from.y, y)};
}

static void drag(editor *self, lab *state) {
    stage *shown = &state->stage;
    world *boxes = &shown->boxes;
    box_record now = still_box(dragged_box(self, pointer_in_world(state), walls_for(self, boxes)));
    if (!self->has_moved && self->grip == GRIP_GROUND) {
        self->box = (uint32_t)boxes->count;
        self->before = now;
        insert_box(boxes, self->box, &now);
    }
    if (!self->has_moved) {
        stage_note_edit(shown, &(edit){self->grip == GRIP_GROUND ? EDIT_ADDED : EDIT_CHANGED,
                                       self->box, .before = self->before});
    }
    self->has_moved = true;
    now.filter = self->before.filter;
    now.source_row = self->before.source_row;
    set_box(boxes, self->box, &now);
    shown->edited_at = boxes->revision;
}

/* Whether the box that was taken is still there to hold. */
static bool is_holding(const editor *self, const lab *state) {
    return self->is_pressed && self->taken_from == state->stage.replaced_at;
}

/* The box moves on as it did before. */
static void let_go(void *tool, lab *state) {
    editor *self = tool;
    if (is_holding(self, state) && self->box != BP_NONE) {
        box_record now = get_box(&state->stage.boxes, self->box);
        now.how.vx = self->before.how.vx;
        now.how.vy = self->before.how.vy;
        set_box(&state->stage.boxes, self->box, &now);
    }
    self->is_pressed = false;
}

static void delete_box(editor *self, lab *state) {
    feel_for_box(self, state);
    if (self->box != BP_NONE && prepare(state)) {
        edit made = {EDIT_REMOVED, self->box, .before = get_box(&state->stage.boxes, self->box)};
        remove_box(&state->stage.boxes, self->box);
        stage_note_edit(&state->stage, &made);
    }
}

static bool take_pointer(void *tool, lab *state, const gesture *made) {
    editor *self = tool;
    switch (made->kind) {
    case GESTURE_DRAG:
        if (is_holding(self, state)) {
            drag(self, state);
        }
        return true;
    case GESTURE_PRESS:
        let_go(self, state);
        take_hold(self, state);
        return true;
    case GESTURE_RELEASE:
        let_go(self, state);
        return true;
    case GESTURE_RIGHT_CLICK:
        let_go(self, state);
        delete_box(self, state);
        return true;
    default:
        return false;
    }
}

static bp_status advance(void *tool, lab *state, unsigned steps) {
    (void)steps;
    editor *self = tool;
    self->is_pressed = is_holding(self, state);
    if (!self->is_pressed) {
        feel_for_box(self, state);
    }
    return BP_OK;
}

static void clear_all(lab *state, int unused) {
    (void)unused;
    let_go(state->tools[TOOL_EDITOR], state);
    if (state->stage.boxes.count > 0) {
        stage_clear(&state->stage);
    }
}

static void undo(lab *state, int unused) {
    (void)unused;
    let_go(state->tools[TOOL_EDITOR], state);
    if (stage_undo(&state->stage)) {
        lab_aim_camera(state);
    } else {
        lab_notify(state, "there is nothing to undo", false);
    }
}

static void write_file(lab *state, int unused) {
    (void)unused;
    let_go(state->tools[TOOL_EDITOR], state);
    message result;
    const bool saved = save_boxes(&state->stage.boxes, NULL, &result);
    log_message(result.text);
    lab_notify(state, result.text, !saved);
}

static const key_row keys[] = {
    {"x", clear_all, 0, false, "X", "clear"},
    {"z", undo, 0, true, "Z", "undo"},
    {"w", write_file, 0, false, "W", "write a box file"},
    {0},
};

const tool_row editor_tool = {.key = "e",
                              .label = "E",
                              .help = "edit: move, draw, delete",
                              .button = "edit",
                              .layer = LAYER_MODE,
                              .size = sizeof(editor),
                              .advance = advance,
                              .keys = keys,
                              .pointer = take_pointer,
                              .close = let_go};
