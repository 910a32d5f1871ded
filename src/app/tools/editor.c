/* Moving, resizing, drawing and deleting boxes by hand. With few boxes it also shows the method at
 * work: every check is a line, and a tree is drawn as a diagram. */
#include "box_location.h"
#include "commands.h"
#include "decimal.h"
#include "panels.h"
#include "pick.h"
#include "tool_list.h"
#include "tree_diagram.h"

#include <float.h>
#include <math.h>

typedef enum grip { GRIP_GROUND, GRIP_BODY, GRIP_CORNER } grip;

enum { MAX_LINES = 4096 };

typedef struct check_lines {
    check_line each[MAX_LINES];
    size_t count;
    uint16_t repeats[FEW_BOXES][FEW_BOXES];
} check_lines;

typedef struct editor {
    uint32_t box; /* held, or else under the pointer; BP_NONE if there is none */
    grip grip;    /* what the pointer has hold of, or would have */
    bool is_pressed, has_moved;
    bool is_deleting;  /* so a press deletes a box */
    box_record before; /* the held box as it was taken */
    bp_point taken_at; /* the pointer then */
    bp_point anchor;   /* the corner that stays while the opposite one is dragged */
    short_string hint;

    check_lines checks[MAX_PANES];
    cell_tree tree; /* the focused pane's */
    uint32_t node_of[FEW_BOXES];
    size_t boxes_in_tree;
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
    own->box = self->pointer.is_known ? pick_box(&doc->drawing.boxes, at.x, at.y, reach) : BP_NONE;
    own->grip = GRIP_GROUND;
    own->taken_at = own->anchor = at;
    if (own->box != BP_NONE) {
        own->before = get_box(&doc->drawing.boxes, own->box);
        const bp_box box = own->before.box;
        const bool is_at_corner = is_near_edge(at.x, box.min_x, box.max_x, 2 * reach) &&
                                  is_near_edge(at.y, box.min_y, box.max_y, 2 * reach);
        own->grip = is_at_corner ? GRIP_CORNER : GRIP_BODY;
        own->anchor = (bp_point){at.x - box.min_x < box.max_x - at.x ? box.max_x : box.min_x,
                                 at.y - box.min_y < box.max_y - at.y ? box.max_y : box.min_y};
    }
}

/* A box on one axis. */
typedef struct span {
    float min, max, size;
} span;

/* It stops at the walls. One that began beyond a wall goes no farther that way. */
static span moved_span(span old, double distance, float low, float high) {
    const double least = fmin((double)low - old.min, 0);
    const double most = fmax((double)high - old.max, 0);
    distance = clamp(distance, least, most);
    if (distance == 0) {
        return old;
    }
    if (!isfinite(old.size)) {
        return (span){(float)(old.min + distance), (float)(old.max + distance), old.size};
    }
    if (distance == most) {
        return (span){high - old.size, high, old.size};
    }
    const float min = (float)(old.min + distance);
    return (span){min, min + old.size, old.size};
}

/* The size is the difference of the edges as they are saved, so that it has no needless digits. */
static span span_between(float a, float b) {
    const float min = fminf(a, b);
    const float max = fmaxf(a, b);
    return (span){min, max, (float)(float_to_decimal(max, 0) - float_to_decimal(min, 0))};
}

static span resized_span(span old, float fixed, double distance, float low, float high) {
    const float edge = fixed == old.min ? old.max : old.min;
    const float moved = (float)clamp(edge + distance, fminf(low, edge), fmaxf(high, edge));
    return moved == edge ? old : span_between(fixed, moved);
}

static span dragged_span(grip held, span old, float fixed, double distance, float low, float high) {
    if (held == GRIP_BODY) {
        return moved_span(old, distance, low, high);
    }
    if (held == GRIP_CORNER) {
        return resized_span(old, fixed, distance, low, high);
    }
    return span_between((float)clamp(fixed, low, high), (float)clamp(fixed + distance, low, high));
}

/* The box keeps its name, filter and speed, but leaves any crowd that it was kept in. */
static box_record dragged_box(const editor *own, box_record old, bp_point to, bp_box walls) {
    const span x =
        dragged_span(own->grip, (span){old.box.min_x, old.box.max_x, old.move.width}, own->anchor.x,
                     (double)to.x - own->taken_at.x, walls.min_x, walls.max_x);
    const span y =
        dragged_span(own->grip, (span){old.box.min_y, old.box.max_y, old.move.height},
                     own->anchor.y, (double)to.y - own->taken_at.y, walls.min_y, walls.max_y);
    box_record dragged = old;
    dragged.box = (bp_box){x.min, y.min, x.max, y.max};
    dragged.move.width = x.size;
    dragged.move.height = y.size;
    dragged.enclosure = NO_ENCLOSURE;
    return dragged;
}

/* A box that moves by itself bounces off the walls, so it stays within them in any case. */
static bp_box walls_for(const drawing *edited, const box_record *box) {
    if (has_fixed_walls(edited) || box->move.vx != 0 || box->move.vy != 0) {
        return edited->boxes.bounds;
    }
    return (bp_box){-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX};
}

static bool is_within(bp_box box, bp_box walls) {
    return box.max_x > walls.min_x && box.min_x < walls.max_x && box.max_y > walls.min_y &&
           box.min_y < walls.max_y;
}

/* A whole drag is one edit. */
static void drag(editor *own, app *self) {
    document *doc = self->doc;
    const bool is_new = own->grip == GRIP_GROUND;
    const box_record old = is_new ? still_box((bp_box){0}) : own->before;
    const bp_box walls = walls_for(&doc->drawing, &old);
    const bp_point to = unproject(&doc->camera, self->pointer.in_pane);
    const box_record box = dragged_box(own, old, to, walls);
    if (own->has_moved) {
        move_held_box(doc, box);
        return;
    }
    const size_t index = is_new ? doc->drawing.boxes.count : own->box;
    if (is_new && (!is_within(box.box, walls) || index == MAX_WORLD_BOXES)) {
        return;
    }
    const bool is_applied = edit_document(doc, is_new ? EDIT_INSERT : EDIT_SET, index, box);
    if (!is_applied) {
        notify_out_of_memory(self);
    } else {
        own->box = (uint32_t)index;
        own->has_moved = true;
        doc->held = own->box;
    }
}

/* The document lets go of the box if anything else changes the boxes. */
static bool is_holding(const editor *own, const app *self) {
    return own->is_pressed && own->box == self->doc->held;
}

static void let_go(void *state, app *self) {
    editor *own = state;
    own->is_pressed = false;
    release_held_box(self->doc);
}

static bool on_pointer(void *state, app *self, gesture made) {
    editor *own = state;
    made = own->is_deleting && made == GESTURE_PRESS ? GESTURE_RIGHT_CLICK : made;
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
        if (!edit_document(self->doc, EDIT_REMOVE, own->box, own->before)) {
            notify_out_of_memory(self);
        }
    }
    return made != GESTURE_CLICK || own->is_deleting;
}

COMMAND(clear_all) {
    if (self->doc->drawing.boxes.count > 0 && !clear_drawing(self->doc)) {
        notify_not_replaced(self);
    }
}

COMMAND(toggle_deleting) {
    editor *own = tool_state(self, &editor_tool);
    own->is_deleting = !own->is_deleting;
}

IS_ON(is_deleting) {
    return ((const editor *)tool_state(self, &editor_tool))->is_deleting;
}

static const command commands[] = {
    {"delete", NULL, "Delete", toggle_deleting, .is_on = is_deleting},
    {"clear", "X", "Clear", .run = clear_all},
    {NULL, "Z", .run = undo_or_redo_step, .argument = -1, .repeats = true, .scope = SCOPE_DRAWING},
    {0}};

static void close_editor(void *state, app *self) {
    let_go(state, self);
    cell_tree_free(&((editor *)state)->tree);
}

/* ---- Detect ---- */

/* A pair that is checked again gets another line beside the first. */
static bool note_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    check_lines *lines = user;
    const uint32_t low = a < b ? a : b;
    const uint32_t high = a < b ? b : a;
    const int earlier = lines->repeats[low][high]++;
    const int place = earlier % 2 ? (earlier + 1) / 2 : -earlier / 2;
    lines->each[lines->count++] = (check_line){low, high, outcome != BP_OUTCOME_MISS, 6.0 * place};
    return lines->count < MAX_LINES;
}

static bool shows_tree(const app *self) {
    return self->doc->drawing.boxes.count <= FEW_BOXES &&
           focused_pane(self)->config.method->is_tree;
}

static void trace_method(editor *own, const app *self) {
    document *doc = self->doc;
    for (size_t i = 0; i < doc->pane_count; i++) {
        own->checks[i].count = 0;
        memset(own->checks[i].repeats, 0, sizeof own->checks[i].repeats);
        if (doc->drawing.boxes.count <= FEW_BOXES) {
            instance_search(&doc->panes[i].instance,
                            &(bp_search){.size = sizeof(bp_search),
                                         .on_check = note_check,
                                         .user = &own->checks[i],
                                         .budget = SHARED_BUDGET},
                            &(bp_counts){0});
        }
    }
    own->boxes_in_tree = shows_tree(self) ? doc->drawing.boxes.count : 0;
    if (shows_tree(self)) {
        locate_boxes(&focused_pane(self)->instance, &doc->drawing.boxes, &own->tree, own->node_of);
    }
}

static uint32_t current_node(const editor *own) {
    return own->box < own->boxes_in_tree ? own->node_of[own->box] : BP_NONE;
}

static short_string format_length(double length) {
    return length >= 10 && length < 1e9 ? format("%.0f", length) : format("%.2g", length);
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    editor *own = state;
    const world *boxes = &self->doc->drawing.boxes;
    own->is_pressed = is_holding(own, self);
    if (!own->is_pressed) {
        find_grip(own, self);
    }
    trace_method(own, self);
    own->hint.text[0] = '\0';
    if (own->box != BP_NONE) {
        const bp_box *box = &boxes->boxes[own->box];
        const short_string place = format(" at %s, %s", file_coordinate(boxes, 0, box->min_x).text,
                                          file_coordinate(boxes, 1, box->min_y).text);
        own->hint =
            format("%s: %s by %s%s. Right-click deletes.", describe_box(boxes, own->box).text,
                   format_length((double)box->max_x - box->min_x).text,
                   format_length((double)box->max_y - box->min_y).text,
                   source_row(boxes, own->box) != BP_NONE ? place.text : "");
    }
    return BP_OK;
}

/* ---- Widgets and paint ---- */

static void add_panels(const void *state, app *self, rect *room) {
    static const char *const buttons[] = {"undo", "redo", "delete", "clear", "save"};
    const editor *own = state;
    if (!tool_in(self, SLOT_GUIDE).state) {
        rect row = begin_toolbar(self, *room, &editor_tool);
        for (size_t i = 0; i < COUNT_OF(buttons); i++) {
            add_command_button(self, &row, buttons[i], BUTTON_PLAIN);
        }
        end_toolbar(self, room,
                    own->is_deleting    ? "Click a box to delete it. Click Delete again to draw."
                    : own->hint.text[0] ? own->hint.text
                    : self->doc->drawing.boxes.count > FEW_BOXES
                        ? "Drag a box, or draw one. With 50 or fewer, every check is shown."
                        : "Drag a box or its corner. Drag elsewhere to draw. Right-click deletes.");
    }
    if (shows_tree(self) && shown_panes(self) == 1) {
        add_tree_diagram(
            &self->ui, cut_bottom(room, room->h * 3 / 10),
            &(tree_diagram){&own->tree, current_node(own), own->node_of, own->boxes_in_tree});
        cut_bottom(room, gutter(self));
    }
}

static void adjust_viewport(const void *state, viewport *port) {
    (void)state;
    port->shows_numbers = port->boxes->count <= FEW_BOXES;
}

/* The checks of the box under the pointer stand out. */
static void paint_checks(const editor *own, const viewport *port, bool of_hits) {
    const check_lines *lines = &own->checks[port->index];
    for (const check_line *each = lines->each; each < lines->each + lines->count; each++) {
        const bool is_current = each->a == own->box || each->b == own->box;
        check_line line = *each;
        line.offset *= port->line_width;
        if (line.is_hit == of_hits) {
            paint_check(port, line,
                        is_current ? port->theme->accent
                        : of_hits  ? port->theme->text
                                   : port->theme->dim,
                        is_current || of_hits ? 1 : fmin(0.7, 8 / sqrt((double)lines->count)));
        }
    }
}

static void paint_misses(const void *state, const viewport *port) {
    const editor *own = state;
    if (current_node(own) != BP_NONE && port->index == port->doc->focus) {
        light_area(port, &own->tree.cells[current_node(own)].cell.box);
    }
    paint_checks(own, port, false);
}

static void paint_hits(const void *state, const viewport *port) {
    paint_checks(state, port, true);
}

static void paint_hits_and_handles(const void *state, const viewport *port) {
    const editor *own = state;
    paint_hits(own, port);
    if (own->box == BP_NONE) {
        return;
    }
    const rect area = project_box(port, &port->boxes->boxes[own->box]);
    const int out = min_int(area.w, area.h) < 24 * port->line_width ? 3 * port->line_width : 0;
    outline_cell_area(port, grow(area, out), 1, port->theme->accent);
    for (int corner = 0; corner < 4; corner++) {
        const rect handle = grow((rect){corner % 2 ? area.x + area.w + out : area.x - out,
                                        corner / 2 ? area.y + area.h + out : area.y - out, 0, 0},
                                 (out ? 2 : 4) * port->line_width);
        draw_rounded(&port->canvas, handle, 2 * port->line_width, 0,
                     own->grip == GRIP_CORNER ? port->theme->accent : port->ground);
        draw_rounded(&port->canvas, handle, 2 * port->line_width, port->line_width,
                     port->theme->accent);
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
                          .paint_under_boxes = paint_misses,
                          .paint_over_boxes = paint_hits_and_handles};

/* The editor's lines and tree, on boxes that cannot be changed. */
const tool check_lines_tool = {.name = "check-lines",
                               .slot = SLOT_MODE,
                               .state_size = sizeof(editor),
                               .close = close_editor,
                               .add_panels = add_panels,
                               .update = update,
                               .paint_under_boxes = paint_misses,
                               .paint_over_boxes = paint_hits};
