/* Find: a query that follows the pointer, and the work that each pane's method really did for it.
 */
#include "find.h"
#include "bits.h"
#include "card.h"
#include "panels.h"
#include "tool_list.h"

#include <math.h>

/* More than this are counted, and not drawn. */
enum { MAX_VISITED = 4096, MAX_MARKED = 20000, NEAREST_WANTED = 5 };

typedef enum query_kind {
    QUERY_REGION,
    QUERY_RAY,
    QUERY_NEAREST,
    QUERY_CAST,
    QUERY_KINDS
} query_kind;

typedef struct query_work {
    bool was_asked;                                /* only the library's methods have queries */
    size_t cell_count, checked_count, found_count; /* of distinct boxes */
    bp_cell cells[MAX_VISITED];
    uint32_t found[MAX_MARKED];
    uint64_t *checked; /* a bit for each box */
    bp_ray_hit hit;    /* a cast's too, with the point where the mover's centre stops */
    bp_box stopped;    /* that mover */
    double radius;     /* of the farthest of the nearest */
} query_work;

typedef struct query {
    query_kind kind;
    point size; /* of the region, in pixels; 0 until it is dragged out */
    point pressed_at;
    bool is_dragging;
    bool has_start;     /* the user has chosen it */
    bp_point start, at; /* of a ray or a cast, and the pointer */
    bp_box region, mover;
    query_work in[MAX_PANES];
} query;

/* ---- Detect ---- */

static bool note_cell(void *user, const bp_cell *cell) {
    query_work *work = user;
    if (work->cell_count < MAX_VISITED) {
        work->cells[work->cell_count] = *cell;
    }
    work->cell_count++;
    return true;
}

static bool note_check(void *user, uint32_t index) {
    query_work *work = user;
    work->checked_count += !has_bit(work->checked, index);
    set_bit(work->checked, index);
    return true;
}

static bool note_found(void *user, uint32_t index) {
    query_work *work = user;
    if (work->found_count < MAX_MARKED) {
        work->found[work->found_count] = index;
    }
    work->found_count++;
    return true;
}

static bp_status ask_cast(const query *self, const bp_detector *detector, query_work *work) {
    const bp_box from = self->mover;
    const bp_point move = {self->at.x - self->start.x, self->at.y - self->start.y};
    bp_cast_hit hit = {.index = BP_NONE,
                       .fraction = 1,
                       .box = {from.min_x + move.x, from.min_y + move.y, from.max_x + move.x,
                               from.max_y + move.y}};
    size_t count;
    bp_status status = bp_cast_box(
        detector, &(bp_cast){.size = sizeof(bp_cast), .box = from, .move = move}, &hit, 1, &count);
    if (count > 0) {
        note_found(work, hit.index);
    }
    work->stopped = hit.box;
    work->hit = (bp_ray_hit){
        .index = hit.index,
        .fraction = hit.fraction,
        .normal = hit.normal,
        .point = {hit.box.min_x / 2 + hit.box.max_x / 2, hit.box.min_y / 2 + hit.box.max_y / 2}};
    /* The two ends can be further apart than a float holds. */
    return status == BP_ERROR_ARGUMENT ? BP_OK : status;
}

static bp_status ask(const query *self, const bp_detector *detector, query_work *work) {
    if (self->kind == QUERY_REGION) {
        return bp_query_region(detector, self->region, BP_ALL_LAYERS, note_found, work);
    }
    if (self->kind == QUERY_RAY) {
        bp_status status = bp_cast_ray(detector, self->start, self->at, BP_ALL_LAYERS, &work->hit);
        if (work->hit.index != BP_NONE) {
            note_found(work, work->hit.index);
        }
        return status;
    }
    if (self->kind == QUERY_CAST) {
        return ask_cast(self, detector, work);
    }
    bp_neighbour near[NEAREST_WANTED];
    size_t count;
    bp_status status =
        bp_find_nearest(detector, self->at, INFINITY, BP_ALL_LAYERS, near, NEAREST_WANTED, &count);
    for (size_t i = 0; i < count; i++) {
        note_found(work, near[i].index);
        work->radius = sqrt(near[i].distance_squared);
    }
    return status;
}

static bp_status ask_pane(const query *self, const pane *shown, size_t boxes, query_work *work) {
    bp_detector *detector = shown->instance.detector;
    work->cell_count = work->checked_count = work->found_count = 0;
    work->was_asked = detector != NULL;
    if (!detector) {
        return BP_OK;
    }
    free(work->checked);
    work->checked = calloc(words_for_bits(boxes), sizeof(uint64_t));
    if (!work->checked) {
        return BP_ERROR_MEMORY;
    }
    bp_trace_queries(detector,
                     &(bp_query_trace){sizeof(bp_query_trace), note_cell, note_check, work});
    bp_status status = ask(self, detector, work);
    bp_trace_queries(detector, NULL);
    return status;
}

static void follow_pointer(query *own, const app *self) {
    const camera *eye = &self->doc->camera;
    point at = self->pointer.is_known ? self->pointer.in_pane
                                      : (point){eye->width * 0.6, eye->height * 0.4};
    own->at = unproject(eye, at);
    own->has_start &= !(self->doc->changes & CHANGED_ALL_BOXES);
    if (!own->has_start) {
        own->start = unproject(eye, (point){eye->width * 0.3, eye->height * 0.7});
    }
    if (own->is_dragging) {
        at = (point){(at.x + own->pressed_at.x) / 2, (at.y + own->pressed_at.y) / 2};
    }
    const point size = own->size.x > 0 ? own->size : (point){eye->height / 6.0, eye->height / 6.0};
    const bp_point min = unproject(eye, (point){at.x - size.x / 2, at.y - size.y / 2});
    const bp_point max = unproject(eye, (point){at.x + size.x / 2, at.y + size.y / 2});
    own->region = (bp_box){min.x, min.y, max.x, max.y};
    const float half = (float)(eye->height / 40.0 / camera_transform(eye).scale);
    own->mover = (bp_box){own->start.x - half, own->start.y - half, own->start.x + half,
                          own->start.y + half};
}

/* In a guide the region stays where it is put, so that the pointer can go to the panel. Its size is
 * a share of the world's, so that it finds the same boxes in any window. */
static void stay_at_start(query *own, bp_box world_area) {
    const bp_point at =
        own->has_start ? own->start : (bp_point){world_area.max_x * 0.3F, world_area.max_y * 0.7F};
    const float half = world_area.max_y / 12;
    own->region = (bp_box){at.x - half, at.y - half, at.x + half, at.y + half};
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    query *own = state;
    if (tool_in(self, SLOT_GUIDE).state) {
        stay_at_start(own, self->doc->drawing.boxes.bounds);
    } else {
        follow_pointer(own, self);
    }
    bp_status status = BP_OK;
    for (size_t i = 0; status == BP_OK && i < self->doc->pane_count; i++) {
        status = ask_pane(own, &self->doc->panes[i], self->doc->drawing.boxes.count, &own->in[i]);
    }
    return status;
}

static void close_query(void *state, app *self) {
    (void)self;
    for (size_t i = 0; i < MAX_PANES; i++) {
        free(((query *)state)->in[i].checked);
    }
}

size_t boxes_checked(const app *self) {
    const query *own = tool_state(self, &find_tool);
    return own ? own->in[0].checked_count : 0;
}

size_t boxes_found(const app *self) {
    const query *own = tool_state(self, &find_tool);
    return own ? own->in[0].found_count : 0;
}

/* ---- Input ---- */

/* A press puts the start of a ray or a cast there, and a drag sizes the region. */
static bool on_pointer(void *state, app *self, gesture made) {
    query *own = state;
    const point at = self->pointer.in_pane;
    if (tool_in(self, SLOT_GUIDE).state) {
        if (made == GESTURE_PRESS || made == GESTURE_DRAG) {
            own->start = unproject(&self->doc->camera, at);
            own->has_start = true;
        }
        return false; /* the guide is told too */
    }
    if (made == GESTURE_PRESS) {
        own->pressed_at = at;
        own->start = unproject(&self->doc->camera, at);
        own->has_start = own->kind != QUERY_REGION;
    } else if (made == GESTURE_DRAG && own->kind == QUERY_REGION) {
        own->size = (point){fmax(fabs(at.x - own->pressed_at.x), 1),
                            fmax(fabs(at.y - own->pressed_at.y), 1)};
    }
    /* The region stays as it was dragged out until the pointer moves on. */
    own->is_dragging = own->kind == QUERY_REGION &&
                       (made == GESTURE_DRAG || (own->is_dragging && made == GESTURE_RELEASE));
    return true;
}

/* Past the last kind, the tool closes. */
static void choose_kind(app *self, int kind) {
    query *own = tool_state(self, &find_tool);
    own->kind = (query_kind)kind;
    own->is_dragging = false;
    if (kind == QUERY_KINDS) {
        close_slot(self, SLOT_MODE);
    }
}

COMMAND(next_kind) {
    choose_kind(self, (int)((const query *)tool_state(self, &find_tool))->kind + 1);
}

static const command commands[] = {{NULL, "F", .run = next_kind}, {0}};

/* ---- Widgets ---- */

static const struct {
    const char *name, *title, *tooltip;
} kinds[QUERY_KINDS] = {
    {"region", "Region", "Which boxes touch this region? Drag to size it."},
    {"ray", "Ray", "Which box does this ray hit first? Click to move its start."},
    {"nearest", "Nearest", "Which five boxes are nearest to the pointer?"},
    {"cast", "Box cast", "Where does this sliding box stop? Click to move its start."}};

static void add_panels(const void *state, app *self, rect *room) {
    const query *own = state;
    if (tool_in(self, SLOT_GUIDE).state) {
        return;
    }
    rect row = begin_toolbar(self, *room, &find_tool);
    for (query_kind kind = 0; kind < QUERY_KINDS; kind++) {
        if (add_button(self, &row,
                       &(button){kinds[kind].name, kinds[kind].title,
                                 .look = kind == own->kind ? BUTTON_SOLID : BUTTON_PLAIN})) {
            queue_command(self, choose_kind, (int)kind);
        }
    }
    end_toolbar(self, room,
                format("%s F %s.", kinds[own->kind].tooltip,
                       own->kind + 1 < QUERY_KINDS ? "goes to the next query" : "closes Find")
                    .text);
}

static void add_card_rows(const void *state, app *self, size_t index) {
    const query_work *work = &((const query *)state)->in[index];
    const theme *look = self->ui.theme;
    if (!work->was_asked) {
        add_note(self, NO_ICON, look->bad, "No queries",
                 "This method only finds pairs. Choose another.");
        return;
    }
    add_note(self, NO_ICON, look->good,
             format("Found %s", format_count(work->found_count, "box", "boxes").text).text,
             format("It visited %s, and checked %s of %s boxes. The rest are dimmed.",
                    format_count(work->cell_count, "cell", "cells").text,
                    format_number(work->checked_count).text,
                    format_number(self->doc->drawing.boxes.count).text)
                 .text);
}

/* ---- Paint ---- */

static void dim_the_rest(const void *state, viewport *port) {
    const query_work *work = &((const query *)state)->in[port->index];
    port->lit = work->was_asked ? work->checked : NULL;
}

/* A parent is entered before its children, and only the last of a line of them is filled. */
static void paint_visited(const void *state, const viewport *port) {
    const query_work *work = &((const query *)state)->in[port->index];
    const size_t count = work->cell_count < MAX_VISITED ? work->cell_count : MAX_VISITED;
    const bool has_tiles = port->pane->config.method->structure != STRUCTURE_BOUNDS;
    int64_t pixels_left = 8 * (int64_t)port->canvas.width * port->canvas.height;
    for (size_t i = 0; i < count && pixels_left > 0; i++) {
        const rect area = project_box(port, &work->cells[i].box);
        const bool is_last = i + 1 == count || work->cells[i + 1].depth <= work->cells[i].depth;
        if (is_last && (work->cells[i].load > 0 || has_tiles)) {
            blend_rect(&port->canvas, area, port->theme->accent, 0.1);
            outline_cell_area(port, area, 1, mix(port->ground, port->theme->accent, 130));
            pixels_left -= (int64_t)area.w * area.h;
        }
    }
}

static void paint_dot(const viewport *port, point at) {
    draw_triangle(&port->canvas, (point[]){at, at, at}, 4 * port->line_width, port->theme->accent);
}

/* It is solid as far as its hit, where a short line shows the normal. */
static void paint_ray(const query *own, const query_work *work, const viewport *port) {
    const point start = project(&port->view, own->start.x, own->start.y);
    const point stop = project(&port->view, work->hit.point.x, work->hit.point.y);
    const double length = 24 * port->screen.scale;
    draw_dashed_line(&port->canvas, stop, project(&port->view, own->at.x, own->at.y),
                     port->line_width, port->theme->accent);
    draw_line(&port->canvas, start, stop, 2.5 * port->line_width, port->theme->accent, 1);
    draw_line(&port->canvas, stop,
              (point){stop.x + length * work->hit.normal.x, stop.y + length * work->hit.normal.y},
              2.5 * port->line_width, port->theme->good, 1);
    paint_dot(port, start);
}

static void paint_query(const void *state, const viewport *port) {
    const query *own = state;
    const query_work *work = &own->in[port->index];
    const colour accent = port->theme->accent;
    const point at = project(&port->view, own->at.x, own->at.y);
    if (!work->was_asked) {
        return;
    }
    for (size_t i = 0; i < work->found_count && i < MAX_MARKED; i++) {
        outline_box(port, work->found[i], port->theme->good);
    }
    if (own->kind == QUERY_REGION) {
        outline_cell_area(port, project_box(port, &own->region), 2, accent);
    } else if (own->kind == QUERY_NEAREST) {
        paint_dot(port, at);
        draw_ring(&port->canvas, at, work->found_count ? work->radius * port->view.scale : 0,
                  2 * port->line_width, accent);
    } else {
        paint_ray(own, work, port);
    }
    if (own->kind == QUERY_CAST) {
        outline_cell_area(port, project_box(port, &own->mover), 1, accent);
        outline_cell_area(port, project_box(port, &work->stopped), 2, accent);
    }
}

const tool find_tool = {.name = "find",
                        .key = "F",
                        .title = "Find",
                        .tooltip = "Ask about one place: a region, a ray, the nearest boxes.",
                        .section = SECTION_BAR,
                        .slot = SLOT_MODE,
                        .state_size = sizeof(query),
                        .commands = commands,
                        .on_pointer = on_pointer,
                        .add_panels = add_panels,
                        .add_card_rows = add_card_rows,
                        .update = update,
                        .close = close_query,
                        .adjust_viewport = dim_the_rest,
                        .paint_under_boxes = paint_visited,
                        .paint_over_boxes = paint_query};
