/* Moving, resizing, drawing and deleting boxes by hand, with the method shown at work on them. */
#include "box_drag.h"
#include "box_location.h"
#include "commands.h"
#include "figure.h"
#include "method_trace.h"
#include "panels.h"
#include "tool_list.h"

/* The pointer may miss a box by this share of the pane's height. */
static const double pointer_reach = 1.0 / 120;

/* In thin lines. A small box gets small handles that stand off it, so that they do not hide it. */
enum {
    SMALL_BOX = 24,
    SMALL_BOX_CLEARANCE = 3,
    HANDLE_HALF_SIZE = 4,
    SMALL_HANDLE_HALF_SIZE = 2,
    HANDLE_RADIUS = 2
};

typedef struct editor {
    grip grip; /* what the pointer has hold of, or would have if it were pressed */
    bool is_pressed, has_moved;
    bool is_deleting; /* so a press deletes a box */
    short_string hint;
    method_trace trace;
} editor;

/* ---- Input ---- */

static grip grip_at_pointer(const app *self) {
    const camera *eye = &self->doc->camera;
    const bp_point at = unproject(eye, self->pointer.in_pane);
    if (!self->pointer.is_known) {
        return grip_on_ground(at);
    }
    const double reach = eye->height * pointer_reach / camera_transform(eye).scale;
    return grip_at(&self->doc->drawing.boxes, at, reach);
}

static bool is_within(bp_box box, bp_box walls) {
    return box.max_x > walls.min_x && box.min_x < walls.max_x && box.max_y > walls.min_y &&
           box.min_y < walls.max_y;
}

/* A whole drag is one edit: its first move makes the edit, and later moves change it. */
static void drag(editor *own, app *self) {
    document *doc = self->doc;
    const bp_box walls = walls_for(&doc->drawing, &own->grip);
    const bp_point to = unproject(&doc->camera, self->pointer.in_pane);
    const box_record box = dragged_box(&own->grip, to, walls);
    if (own->has_moved) {
        move_held_box(doc, box);
        return;
    }
    const bool is_new = own->grip.kind == GRIP_GROUND;
    const size_t index = is_new ? doc->drawing.boxes.count : own->grip.box;
    if (is_new && (!is_within(box.box, walls) || index == MAX_WORLD_BOXES)) {
        return;
    }
    if (!edit_document(doc, is_new ? EDIT_INSERT : EDIT_SET, index, box)) {
        notify_out_of_memory(self);
        return;
    }
    own->grip.box = (uint32_t)index;
    own->has_moved = true;
    doc->held = own->grip.box;
}

/* The document lets go of the box if anything else changes the boxes. */
static bool is_holding(const editor *own, const app *self) {
    return own->is_pressed && own->grip.box == self->doc->held;
}

static void take_hold(editor *own, app *self) {
    own->grip = grip_at_pointer(self);
    own->is_pressed = true;
    own->has_moved = false;
    self->doc->held = own->grip.box;
}

static void let_go(editor *own, app *self) {
    own->is_pressed = false;
    release_held_box(self->doc);
}

static void delete_box_at_pointer(editor *own, app *self) {
    own->grip = grip_at_pointer(self);
    if (own->grip.box == BP_NONE) {
        return;
    }
    if (!edit_document(self->doc, EDIT_REMOVE, own->grip.box, own->grip.before)) {
        notify_out_of_memory(self);
    }
}

static bool on_pointer(void *state, app *self, gesture made) {
    editor *own = state;
    if (made == GESTURE_CLICK) {
        return own->is_deleting; /* any other click is left for the inspector */
    }
    if (made == GESTURE_RIGHT_CLICK || (made == GESTURE_PRESS && own->is_deleting)) {
        delete_box_at_pointer(own, self);
    } else if (made == GESTURE_PRESS) {
        take_hold(own, self);
    } else if (made == GESTURE_DRAG && is_holding(own, self)) {
        drag(own, self);
    } else if (made == GESTURE_RELEASE) {
        let_go(own, self);
    }
    return true;
}

COMMAND(clear_all) {
    if (self->doc->drawing.boxes.count == 0) {
        return;
    }
    if (!clear_drawing(self->doc)) {
        notify_not_replaced(self);
    }
}

COMMAND(toggle_deleting) {
    editor *own = tool_state(self, &editor_tool);
    own->is_deleting = !own->is_deleting;
}

IS_ON(is_deleting) {
    const editor *own = tool_state(self, &editor_tool);
    return own->is_deleting;
}

static const command commands[] = {
    {.name = "delete", .title = "Delete", .run = toggle_deleting, .is_on = is_deleting},
    {.name = "clear", .key = "X", .title = "Clear", .run = clear_all},
    {.key = "Z", .run = undo_or_redo_step, .argument = -1, .repeats = true, .scope = SCOPE_DRAWING},
    {0},
};

static void close_editor(void *state, app *self) {
    editor *own = state;
    let_go(own, self);
    method_trace_free(&own->trace);
}

/* ---- Detect ---- */

static short_string format_length(double length) {
    if (length >= 10 && length < 1e9) {
        return format("%.0f", length);
    }
    return format("%.2g", length);
}

static short_string hint_for_box(const world *boxes, uint32_t index) {
    const bp_box *box = &boxes->boxes[index];
    const short_string width = format_length((double)box->max_x - box->min_x);
    const short_string height = format_length((double)box->max_y - box->min_y);
    short_string place = {""};
    if (source_row(boxes, index) != BP_NONE) {
        place = format(" at %s, %s", file_coordinate(boxes, 0, box->min_x).text,
                       file_coordinate(boxes, 1, box->min_y).text);
    }
    return format("%s: %s by %s%s. Right-click deletes.", describe_box(boxes, index).text,
                  width.text, height.text, place.text);
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    editor *own = state;
    if (!is_holding(own, self)) {
        own->is_pressed = false;
        own->grip = grip_at_pointer(self);
    }
    trace_method(&own->trace, self);
    own->hint = (short_string){""};
    if (own->grip.box != BP_NONE) {
        own->hint = hint_for_box(&self->doc->drawing.boxes, own->grip.box);
    }
    return BP_OK;
}

/* ---- Widgets ---- */

static const char *toolbar_hint(const editor *own, const app *self) {
    if (own->is_deleting) {
        return "Click a box to delete it. Click Delete again to draw.";
    }
    if (own->hint.text[0]) {
        return own->hint.text;
    }
    if (self->doc->drawing.boxes.count > FEW_BOXES) {
        return "Drag a box, or draw one. With 50 or fewer, every check is shown.";
    }
    return "Drag a box or its corner. Drag elsewhere to draw. Right-click deletes.";
}

static void add_panels(const void *state, app *self, rect *room) {
    static const char *const buttons[] = {"undo", "redo", "delete", "clear", "save"};
    const editor *own = state;
    if (!is_in_guide(self) && self->is_figure) {
        add_figure_text(self, room, 1, "Drag a box, or drag elsewhere to draw one.");
    } else if (!is_in_guide(self)) {
        rect row = begin_toolbar(self, *room, &editor_tool);
        for (size_t i = 0; i < COUNT_OF(buttons); i++) {
            add_command_button(self, &row, buttons[i], BUTTON_PLAIN);
        }
        end_toolbar(self, room, toolbar_hint(own, self));
    }
    add_traced_tree(&own->trace, self, room, own->grip.box);
}

/* ---- Paint ---- */

static void adjust_viewport(const void *state, viewport *port) {
    (void)state;
    port->shows_numbers = port->boxes->count <= FEW_BOXES;
}

static void paint_under_boxes(const void *state, const viewport *port) {
    const editor *own = state;
    paint_cell_and_misses(&own->trace, port, own->grip.box);
}

static void paint_only_hits(const void *state, const viewport *port) {
    const editor *own = state;
    paint_hits(&own->trace, port, own->grip.box);
}

static void paint_handle(const viewport *port, int x, int y, int half_size, colour fill) {
    const rect handle = grow((rect){x, y, 0, 0}, half_size * port->line_width);
    const int radius = HANDLE_RADIUS * port->line_width;
    draw_rounded(&port->canvas, handle, radius, 0, fill);
    draw_rounded(&port->canvas, handle, radius, port->line_width, port->theme->accent);
}

static void paint_handles(const grip *held, const viewport *port) {
    rect frame = project_box(port, &port->boxes->boxes[held->box]);
    int half_size = HANDLE_HALF_SIZE;
    if (min_int(frame.w, frame.h) < SMALL_BOX * port->line_width) {
        frame = grow(frame, SMALL_BOX_CLEARANCE * port->line_width);
        half_size = SMALL_HANDLE_HALF_SIZE;
    }
    const colour fill = held->kind == GRIP_CORNER ? port->theme->accent : port->ground;
    outline_cell_area(port, frame, 1, port->theme->accent);
    paint_handle(port, frame.x, frame.y, half_size, fill);
    paint_handle(port, frame.x + frame.w, frame.y, half_size, fill);
    paint_handle(port, frame.x, frame.y + frame.h, half_size, fill);
    paint_handle(port, frame.x + frame.w, frame.y + frame.h, half_size, fill);
}

static void paint_hits_and_handles(const void *state, const viewport *port) {
    const editor *own = state;
    paint_hits(&own->trace, port, own->grip.box);
    if (own->grip.box != BP_NONE) {
        paint_handles(&own->grip, port);
    }
}

const tool editor_tool = {.name = "edit",
                          .key = "E",
                          .title = "Edit",
                          .tooltip = "Move, draw and delete boxes.",
                          .section = SECTION_BAR,
                          .slot = SLOT_MODE,
                          .state_size = sizeof(editor),
                          .holds_group = true,
                          .draws_checks = true,
                          .commands = commands,
                          .close = close_editor,
                          .on_pointer = on_pointer,
                          .add_panels = add_panels,
                          .update = update,
                          .adjust_viewport = adjust_viewport,
                          .paint_under_boxes = paint_under_boxes,
                          .paint_over_boxes = paint_hits_and_handles};

/* The editor's lines and tree, on boxes that cannot be changed. */
const tool check_lines_tool = {.name = "check-lines",
                               .slot = SLOT_MODE,
                               .state_size = sizeof(editor),
                               .close = close_editor,
                               .add_panels = add_panels,
                               .update = update,
                               .paint_under_boxes = paint_under_boxes,
                               .paint_over_boxes = paint_only_hits};
