/* Moving, resizing, drawing and deleting boxes by hand. */
#include "box_location.h"
#include "output.h"
#include "paint.h"
#include "pick.h"
#include "screen.h"

#include <float.h>
#include <math.h>

typedef enum grip { GRIP_GROUND, GRIP_BODY, GRIP_CORNER } grip;

typedef struct editor {
    uint32_t box; /* held, or else under the pointer; BP_NONE if there is none */
    grip grip;    /* what the pointer has hold of, or would have */
    bool is_pressed, has_moved;
    bp_box before;     /* the held box as it was taken */
    bp_point taken_at; /* the pointer then */
    bp_point anchor;   /* the corner that stays while the opposite one is dragged */
    short_string hint;
} editor;

/* ---- Input ---- */

/* A corner's handle reaches a little outside the box, and never over its middle. */
static bool is_near_edge(double at, double min, double max, double reach) {
    double inside = fmin(reach, (max - min) / 4);
    return max > min && (at <= min + inside || at >= max - inside);
}

static void find_grip(editor *own, const app *self) {
    const document *doc = self->doc;
    const double reach = doc->camera.height / 120.0 / camera_transform(&doc->camera).scale;
    const bp_point at = unproject(&doc->camera, self->pointer.in_pane);
    own->box = self->pointer.is_known ? pick_box(&doc->boxes, at.x, at.y, reach) : BP_NONE;
    own->grip = GRIP_GROUND;
    own->taken_at = own->anchor = at;
    if (own->box != BP_NONE) {
        const bp_box box = own->before = doc->boxes.boxes[own->box];
        const bool is_at_corner = is_near_edge(at.x, box.min_x, box.max_x, 2 * reach) &&
                                  is_near_edge(at.y, box.min_y, box.max_y, 2 * reach);
        own->grip = is_at_corner ? GRIP_CORNER : GRIP_BODY;
        own->anchor = (bp_point){at.x - box.min_x < box.max_x - at.x ? box.max_x : box.min_x,
                                 at.y - box.min_y < box.max_y - at.y ? box.max_y : box.min_y};
    }
}

static bp_box dragged_box(const editor *own, bp_point to, bp_box walls) {
    const bp_box *old = &own->before;
    double dx = (double)to.x - own->taken_at.x;
    double dy = (double)to.y - own->taken_at.y;
    if (own->grip == GRIP_BODY) {
        dx = clamp(dx, (double)walls.min_x - old->min_x, (double)walls.max_x - old->max_x);
        dy = clamp(dy, (double)walls.min_y - old->min_y, (double)walls.max_y - old->max_y);
        return (bp_box){(float)(old->min_x + dx), (float)(old->min_y + dy),
                        (float)(old->max_x + dx), (float)(old->max_y + dy)};
    }
    const bp_point from = own->anchor;
    bp_point corner = from;
    if (own->grip == GRIP_CORNER) {
        corner = (bp_point){from.x == old->min_x ? old->max_x : old->min_x,
                            from.y == old->min_y ? old->max_y : old->min_y};
    }
    const float x = (float)clamp(corner.x + dx, walls.min_x, walls.max_x);
    const float y = (float)clamp(corner.y + dy, walls.min_y, walls.max_y);
    return (bp_box){fminf(from.x, x), fminf(from.y, y), fmaxf(from.x, x), fmaxf(from.y, y)};
}

/* A whole drag is one edit. The box keeps its speed, but leaves any crowd that it was kept in. */
static void drag(editor *own, app *self) {
    document *doc = self->doc;
    const bool is_new = own->box == BP_NONE;
    box_record box = is_new ? still_box((bp_box){0}) : get_box(&doc->boxes, own->box);
    /* A box that moves must be put down within the walls; a still one may go anywhere. */
    const bp_box walls = box.move.vx != 0 || box.move.vy != 0
                             ? doc->boxes.bounds
                             : (bp_box){-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX};
    box.box = dragged_box(own, unproject(&doc->camera, self->pointer.in_pane), walls);
    box.move = (motion){box.move.vx, box.move.vy, box.box.max_x - box.box.min_x,
                       box.box.max_y - box.box.min_y};
    box.enclosure = NO_ENCLOSURE;
    if (own->has_moved) {
        set_box(&doc->boxes, own->box, &box);
        doc->changes |= CHANGED_BY_HAND;
        return;
    }
    const size_t index = is_new ? doc->boxes.count : own->box;
    if (index < MAX_WORLD_BOXES &&
        check_memory(
            self, edit_document(doc, (edit){is_new ? EDIT_INSERT : EDIT_SET, index, .box = box}))) {
        doc->held = own->box = (uint32_t)index;
        own->has_moved = true;
    }
}

/* The document lets go of the box if anything else changes the boxes. */
static bool is_holding(const editor *own, const app *self) {
    return own->is_pressed && own->box == self->doc->held;
}

static void let_go(void *state, app *self) {
    ((editor *)state)->is_pressed = false;
    self->doc->held = BP_NONE;
}

static bool pointer(void *state, app *self, gesture made) {
    editor *own = state;
    if (made == GESTURE_PRESS || made == GESTURE_RIGHT_CLICK) {
        find_grip(own, self);
    }
    if (made == GESTURE_PRESS) {
        own->is_pressed = true;
        own->has_moved = false;
        self->doc->held = own->box;
    } else if (made == GESTURE_DRAG && is_holding(own, self)) {
        drag(own, self);
    } else if (made == GESTURE_RELEASE) {
        let_go(own, self);
    } else if (made == GESTURE_RIGHT_CLICK && own->box != BP_NONE) {
        check_memory(self, edit_document(self->doc, (edit){EDIT_REMOVE, .index = own->box}));
    }
    return made != GESTURE_CLICK;
}

COMMAND(clear_all) {
    world empty = {.bounds = self->doc->boxes.bounds};
    if (self->doc->boxes.count > 0) {
        share_source(&empty, &self->doc->boxes); /* for its origin */
        edit_document(self->doc, (edit){EDIT_REPLACE_ALL, .all = empty});
    }
}

COMMAND(undo) {
    if (!undo_or_redo(self->doc, -1)) {
        notify(self, "There is nothing to undo.", false);
    }
}

COMMAND(write_file) {
    message result;
    const bool is_saved = save_boxes(&self->doc->boxes, NULL, &result);
    log_message(result.text);
    notify(self, result.text, !is_saved);
}

static const command commands[] = {
    {"undo", "Z", "Undo", undo, .repeats = true},
    {"clear", "X", "Clear", .run = clear_all},
    {"write", "W", "Save a copy", .run = write_file},
    {0},
};

/* ---- Detect ---- */

static bp_status update(void *state, app *self, unsigned steps) {
    (void)steps;
    editor *own = state;
    const world *boxes = &self->doc->boxes;
    own->is_pressed = is_holding(own, self);
    if (!own->is_pressed) {
        find_grip(own, self);
    }
    own->hint.text[0] = '\0';
    if (own->box != BP_NONE) {
        const bp_box *box = &boxes->boxes[own->box];
        own->hint = format("%s: %.4g by %.4g at %s, %s", describe_box(boxes, own->box).text,
                           (double)box->max_x - box->min_x, (double)box->max_y - box->min_y,
                           file_coordinate(boxes, 0, box->min_x).text,
                           file_coordinate(boxes, 1, box->min_y).text);
    }
    return BP_OK;
}

/* ---- Widgets and paint ---- */

static void dock(const void *state, app *self, rect *room) {
    const editor *own = state;
    if (tool_in(self, SLOT_GUIDE).state) {
        return;
    }
    rect row = begin_toolbar(self, *room, &editor_tool);
    for (const command *each = commands; each->run; each++) {
        add_command_button(self, &row, each->name, BUTTON_PLAIN);
    }
    end_toolbar(
        self, room,
        own->hint.text[0]
            ? own->hint.text
            : "Drag a box, or its corner. Drag on empty ground to draw. Right-click deletes.");
}

static void paint_handles(const void *state, const viewport *port) {
    const editor *own = state;
    if (own->box == BP_NONE) {
        return;
    }
    const int thin = port->thin;
    const rect area = project_box(port, &port->boxes->boxes[own->box]);
    outline_rect(&port->canvas, grow(area, 2 * thin), 2 * thin, INK);
    for (int corner = 0; corner < 4; corner++) {
        const int out = min_int(area.w, area.h) < 24 * thin ? 2 * thin : 0;
        const rect handle = {corner % 2 ? area.x + area.w + out : area.x - out,
                             corner / 2 ? area.y + area.h + out : area.y - out, 0, 0};
        fill_rect(&port->canvas, grow(handle, (out ? 3 : 4) * thin), INK);
        fill_rect(&port->canvas, grow(handle, (out ? 2 : 3) * thin),
                  own->grip == GRIP_CORNER ? INK : PANEL);
    }
}

const tool editor_tool = {.name = "edit",
                          .key = "E",
                          .title = "Edit",
                          .hint = "Move, draw and delete boxes.",
                          .group = GROUP_BAR,
                          .slot = SLOT_MODE,
                          .state_size = sizeof(editor),
                          .commands = commands,
                          .close = let_go,
                          .pointer = pointer,
                          .dock = dock,
                          .update = update,
                          .paint_over_boxes = paint_handles};
