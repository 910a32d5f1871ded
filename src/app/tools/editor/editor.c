/* Moving, resizing, drawing and deleting boxes by hand, with the method shown at work on them. */
#include "box_descriptions.h"
#include "box_drag.h"
#include "box_location.h"
#include "commands.h"
#include "device.h"
#include "editor_keys.h"
#include "figure.h"
#include "method_trace.h"
#include "panels.h"
#include "tool_list.h"

/* The pointer may miss a box by this share of the pane's height. */
static const double pointer_reach = 1.0 / 120;

/* Sizes for the corner handles, as multiples of port->line_width. A small box gets smaller handles,
 * set a little away from it, so that they do not hide it. */
enum {
    SMALL_BOX = 24,
    SMALL_BOX_CLEARANCE = 3,
    HANDLE_HALF_SIZE = 4,
    SMALL_HANDLE_HALF_SIZE = 2,
    FINGER_HANDLE_HALF_SIZE = 7,
    HANDLE_RADIUS = 2
};

typedef struct editor_state {
    grip grip; /* what the pointer has hold of, or would have if it were pressed */
    bool is_pressed, has_moved;
    bool is_deleting;        /* the Delete button is on, so a press deletes a box */
    bool is_about_to_delete; /* a finger has made a long press on the box, and has not lifted yet */
    short_string hint;
    method_trace trace;
} editor_state;

/* ---- Input ---- */

/* `chosen` is the box whose handles a finger may take, or BP_NONE. */
static grip grip_at_pointer(const app *self, uint32_t chosen) {
    const camera *eye = &self->doc->camera;
    const world *boxes = &self->doc->drawing.boxes;
    const bp_point pointer = unproject(eye, self->pointer.in_pane);
    const double scale = camera_transform(eye).scale;
    if (!self->pointer.is_known) {
        return grip_on_ground(pointer);
    }
    if (self->ui.uses_touch) {
        const double finger = FINGER_SIZE * self->density / scale;
        return grip_under_finger(boxes, pointer, finger, chosen);
    }
    return grip_at(boxes, pointer, eye->height * pointer_reach / scale);
}

static bool reaches_inside(bp_box box, bp_box walls) {
    return box.max_x > walls.min_x && box.min_x < walls.max_x && box.max_y > walls.min_y &&
           box.min_y < walls.max_y;
}

/* A whole drag is one edit: its first move makes the edit, and later moves change it. */
static void drag(editor_state *editor, app *self) {
    document *doc = self->doc;
    const bp_box walls = walls_for(&doc->drawing, &editor->grip);
    const bp_point to = unproject(&doc->camera, self->pointer.in_pane);
    const box_record box = dragged_box(&editor->grip, to, walls);
    if (editor->has_moved) {
        move_held_box(doc, box);
        return;
    }
    const bool is_new = editor->grip.kind == GRIP_GROUND;
    const size_t index = is_new ? doc->drawing.boxes.count : editor->grip.box;
    const bool can_add = reaches_inside(box.box, walls) && index != MAX_WORLD_BOXES;
    if (is_new && !can_add) {
        return;
    }
    if (!edit_document(doc, is_new ? EDIT_INSERT : EDIT_SET, index, box)) {
        notify_out_of_memory(self);
        return;
    }
    editor->grip.box = (uint32_t)index;
    editor->has_moved = true;
    doc->held = editor->grip.box;
    doc->chosen = editor->grip.box;
}

/* The document lets go of the box if anything else changes the boxes. */
static bool is_holding(const editor_state *editor, const app *self) {
    return editor->is_pressed && editor->grip.box == self->doc->held;
}

static void take_hold(editor_state *editor, app *self) {
    release_held_box(self->doc); /* the keys may have been moving one */
    editor->grip = grip_at_pointer(self, self->doc->chosen);
    editor->is_pressed = true;
    editor->has_moved = false;
    self->doc->held = editor->grip.box;
    self->doc->chosen = editor->grip.box;
}

static void let_go(editor_state *editor, app *self) {
    editor->is_pressed = false;
    release_held_box(self->doc);
}

static void delete_gripped_box(const editor_state *editor, app *self) {
    if (editor->grip.box == BP_NONE) {
        return;
    }
    if (!edit_document(self->doc, EDIT_REMOVE, editor->grip.box, editor->grip.before)) {
        notify_out_of_memory(self);
    }
}

static void delete_box_at_pointer(editor_state *editor, app *self) {
    editor->grip = grip_at_pointer(self, BP_NONE);
    delete_gripped_box(editor, self);
}

/* A long press deletes the box that it has held, and not another that has drifted under it. */
static void delete_by_long_press(editor_state *editor, app *self) {
    if (editor->is_about_to_delete && editor->grip.box == self->doc->chosen) {
        delete_gripped_box(editor, self);
    }
}

static bool on_pointer(void *state, app *self, gesture made) {
    editor_state *editor = state;
    if (made == GESTURE_CLICK) {
        /* Any other click is left for the inspector. */
        return editor->is_deleting;
    }
    const bool is_deleting_press = made == GESTURE_PRESS && editor->is_deleting;
    if (made == GESTURE_RIGHT_CLICK && self->ui.uses_touch) {
        delete_by_long_press(editor, self);
    } else if (made == GESTURE_RIGHT_CLICK || is_deleting_press) {
        delete_box_at_pointer(editor, self);
    } else if (made == GESTURE_PRESS) {
        take_hold(editor, self);
    } else if (made == GESTURE_DRAG && is_holding(editor, self)) {
        drag(editor, self);
    } else if (made == GESTURE_RELEASE) {
        let_go(editor, self);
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
    editor_state *editor = tool_state(self, &editor_tool);
    editor->is_deleting = !editor->is_deleting;
}

/* Deletes the box that was last pressed if it still shows its handles, or else the inspected box.
 */
COMMAND(delete_marked_box) {
    const editor_state *editor = tool_state(self, &editor_tool);
    const document *doc = self->doc;
    const bool has_handles = doc->chosen != BP_NONE && doc->chosen == editor->grip.box &&
                             device_in_use(&self->ui) != DEVICE_KEYS;
    const uint32_t box = has_handles ? doc->chosen : doc->selected;
    if (box != BP_NONE) {
        delete_box(self, box);
    }
}

IS_ON(is_deleting) {
    const editor_state *editor = tool_state(self, &editor_tool);
    return editor->is_deleting;
}

static const command commands[] = {
    {.name = "delete", .title = "Delete", .run = toggle_deleting, .is_on = is_deleting},
    {.name = "clear", .key = "X", .title = "Clear", .run = clear_all},
    {.key = "Delete", .run = delete_marked_box, .scope = SCOPE_DRAWING},
    {.key = "Z", .run = undo_or_redo_step, .argument = -1, .repeats = true, .scope = SCOPE_DRAWING},
    {0},
};

static void close_editor(void *state, app *self) {
    editor_state *editor = state;
    let_go(editor, self);
    method_trace_free(&editor->trace);
}

/* ---- Detect ---- */

static short_string hint_for_box(const app *self, uint32_t index) {
    const world *boxes = &self->doc->drawing.boxes;
    const bp_box box = boxes->boxes[index];
    short_string place = {""};
    if (source_row(boxes, index) != BP_NONE) {
        place = format(" at %s", describe_point(boxes, (bp_point){box.min_x, box.min_y}).text);
    }
    const device_text advice = {.mouse = " Right-click deletes.",
                                .finger = " Drag a handle to resize. Hold to delete.",
                                .keys = ""};
    return format("%s: %s%s.%s", describe_box(boxes, index).text, describe_size(box).text,
                  place.text, text_for_device(&self->ui, advice));
}

/* The grip while nothing is pressed. With a mouse it is on the box under the pointer. With a finger
 * or the keys it is on the chosen box. */
static grip resting_grip(const app *self) {
    const document *doc = self->doc;
    if (device_in_use(&self->ui) == DEVICE_MOUSE) {
        return grip_at_pointer(self, BP_NONE);
    }
    const bp_point no_pointer = {0, 0}; /* any point will do, since this grip is never dragged */
    if (doc->chosen == BP_NONE) {
        return grip_on_ground(no_pointer);
    }
    return grip_on_box(&doc->drawing.boxes, doc->chosen, no_pointer);
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    editor_state *editor = state;
    if (!is_holding(editor, self)) {
        editor->is_pressed = false;
        editor->grip = resting_grip(self);
    }
    editor->is_about_to_delete =
        editor->is_pressed && editor->grip.box != BP_NONE && is_long_press(self);
    trace_method(&editor->trace, self);
    editor->hint = (short_string){""};
    if (editor->grip.box != BP_NONE) {
        editor->hint = hint_for_box(self, editor->grip.box);
    }
    return BP_OK;
}

/* ---- Widgets ---- */

static const device_text deleting_hint = {
    .mouse = "Click a box to delete it. Click Delete again to draw.",
    .finger = "Tap a box to delete it. Tap Delete again to draw.",
    .keys = "Tab to the boxes, choose one with N, and press the Delete key."};

static const device_text many_boxes_hint = {
    .mouse = "Drag a box, or draw one. With 50 or fewer, every check is shown.",
    .keys = "Tab to the boxes to edit them. With 50 or fewer, every check is shown."};

static const device_text few_boxes_hint = {
    .mouse = "Drag a box or its corner. Drag elsewhere to draw. Right-click deletes.",
    .finger = "Drag a box, or drag elsewhere to draw. Hold a box to delete it.",
    .keys = "Tab to the boxes to move, resize, add and delete them."};

static const device_text figure_hint = {.mouse = "Drag a box, or drag elsewhere to draw one.",
                                        .keys = "Tab to the boxes to move or add one."};

static const char *toolbar_hint(const editor_state *editor, const app *self) {
    if (editor->is_about_to_delete) {
        return "Lift your finger to delete this box, or drag to keep it.";
    }
    if (editor->is_deleting) {
        return text_for_device(&self->ui, deleting_hint);
    }
    if (editor->hint.text[0]) {
        return editor->hint.text;
    }
    const bool has_many = self->doc->drawing.boxes.count > FEW_BOXES;
    return text_for_device(&self->ui, has_many ? many_boxes_hint : few_boxes_hint);
}

static void add_toolbar(const editor_state *editor, app *self, rect *room) {
    static const char *const buttons[] = {"undo", "redo", "delete", "clear", "save"};
    if (self->is_figure) {
        const int lines = 1;
        add_figure_text(self, room, lines, text_for_device(&self->ui, figure_hint));
        return;
    }
    rect row = begin_toolbar(self, *room, &editor_tool);
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        add_command_button(self, &row, buttons[i], BUTTON_PLAIN);
    }
    end_toolbar(self, room, toolbar_hint(editor, self));
}

static void add_panels(const void *state, app *self, rect *room) {
    const editor_state *editor = state;
    if (!is_in_guide(self)) {
        add_toolbar(editor, self, room);
    }
    add_traced_tree(&editor->trace, self, room, editor->grip.box);
}

/* ---- Paint ---- */

static void adjust_viewport(const void *state, viewport *port) {
    (void)state;
    port->shows_numbers = port->boxes->count <= FEW_BOXES;
}

static void paint_under_boxes(const void *state, const viewport *port) {
    const editor_state *editor = state;
    paint_cell_and_misses(&editor->trace, port, editor->grip.box);
}

static void paint_only_hits(const void *state, const viewport *port) {
    const editor_state *editor = state;
    paint_hits(&editor->trace, port, editor->grip.box);
}

static void paint_handle(const viewport *port, int x, int y, int half_size, colour fill) {
    const rect handle = grow((rect){x, y, 0, 0}, half_size * port->line_width);
    const int radius = HANDLE_RADIUS * port->line_width;
    const int filled = 0; /* a line width of 0 fills the shape */
    draw_rounded(&port->canvas, handle, radius, filled, fill);
    draw_rounded(&port->canvas, handle, radius, port->line_width, port->theme->accent);
}

static void paint_frame_with_handles(const grip *held, const viewport *port, rect frame,
                                     int half_size) {
    const colour fill = held->kind == GRIP_CORNER ? port->theme->accent : port->ground;
    outline_cell_area(port, frame, /*width=*/1, port->theme->accent);
    paint_handle(port, frame.x, frame.y, half_size, fill);
    paint_handle(port, frame.x + frame.w, frame.y, half_size, fill);
    paint_handle(port, frame.x, frame.y + frame.h, half_size, fill);
    paint_handle(port, frame.x + frame.w, frame.y + frame.h, half_size, fill);
}

static void paint_mouse_handles(const grip *held, const viewport *port) {
    rect frame = project_box(port, &port->boxes->boxes[held->box]);
    int half_size = HANDLE_HALF_SIZE;
    if (min_int(frame.w, frame.h) < SMALL_BOX * port->line_width) {
        frame = grow(frame, SMALL_BOX_CLEARANCE * port->line_width);
        half_size = SMALL_HANDLE_HALF_SIZE;
    }
    paint_frame_with_handles(held, port, frame, half_size);
}

static void paint_finger_handles(const grip *held, const viewport *port) {
    const double finger = FINGER_SIZE * port->screen.density / port->projection.scale;
    const bp_box frame = frame_for_finger(port->boxes->boxes[held->box], finger);
    paint_frame_with_handles(held, port, project_box(port, &frame), FINGER_HANDLE_HALF_SIZE);
}

/* The ring is wider than the finger, so that it can be seen. */
static void paint_deletion_warning(const grip *held, const viewport *port) {
    const point centre = project_centre(port, &port->boxes->boxes[held->box]);
    paint_ring(port, centre, FINGER_SIZE, port->theme->bad);
    const point above = {centre.x, centre.y - FINGER_SIZE * port->screen.scale};
    paint_tag(port, above, port->theme->bad, "Lift to delete");
}

static void paint_hits_and_handles(const void *state, const viewport *port) {
    const editor_state *editor = state;
    paint_hits(&editor->trace, port, editor->grip.box);
    if (editor->grip.box == BP_NONE) {
        return;
    }
    if (editor->is_about_to_delete) {
        paint_deletion_warning(&editor->grip, port);
    } else if (device_in_use(port->ui) == DEVICE_FINGER) {
        paint_finger_handles(&editor->grip, port);
    } else if (device_in_use(port->ui) == DEVICE_MOUSE) {
        paint_mouse_handles(&editor->grip, port);
    }
}

const tool editor_tool = {.name = "edit",
                          .key = "E",
                          .title = "Edit",
                          .tooltip = "Move, draw and delete boxes.",
                          .section = SECTION_BAR,
                          .slot = SLOT_MODE,
                          .state_size = sizeof(editor_state),
                          .holds_group = true,
                          .draws_checks = true,
                          .commands = commands,
                          .close = close_editor,
                          .on_pointer = on_pointer,
                          .on_boxes_key = edit_by_key,
                          .list_boxes_keys = list_editing_keys,
                          .add_panels = add_panels,
                          .update = update,
                          .adjust_viewport = adjust_viewport,
                          .paint_under_boxes = paint_under_boxes,
                          .paint_over_boxes = paint_hits_and_handles};

/* A read-only form of the editor: it shows the checks and the tree, but cannot change the boxes. */
const tool check_lines_tool = {.name = "check-lines",
                               .slot = SLOT_MODE,
                               .state_size = sizeof(editor_state),
                               .close = close_editor,
                               .add_panels = add_panels,
                               .update = update,
                               .paint_under_boxes = paint_under_boxes,
                               .paint_over_boxes = paint_only_hits};
