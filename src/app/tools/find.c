/* Find: a query that follows the pointer, and the work that each pane's method really did for it.
 */
#include "bits.h"
#include "paint.h"
#include "screen.h"
#include "tools.h"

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
    uint32_t checked[MAX_MARKED], found[MAX_MARKED];
    bp_ray_hit hit; /* a cast's too, with the point where the mover's centre stops */
    bp_box stopped; /* that mover */
    double radius;  /* of the farthest of the nearest */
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

typedef struct query_trace {
    query_work *work;
    uint64_t *seen;
} query_trace;

static void add_box(uint32_t *list, size_t *count, uint32_t index) {
    if (*count < MAX_MARKED) {
        list[*count] = index;
    }
    ++*count;
}

static bool note_cell(void *user, const bp_cell *cell) {
    query_work *work = ((query_trace *)user)->work;
    if (work->cell_count < MAX_VISITED) {
        work->cells[work->cell_count] = *cell;
    }
    work->cell_count++;
    return true;
}

static bool note_check(void *user, uint32_t index) {
    const query_trace *trace = user;
    if (!has_bit(trace->seen, index)) {
        set_bit(trace->seen, index);
        add_box(trace->work->checked, &trace->work->checked_count, index);
    }
    return true;
}

static bool note_found(void *user, uint32_t index) {
    query_work *work = user;
    add_box(work->found, &work->found_count, index);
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
    query_trace trace = {work, calloc(words_for_bits(boxes), sizeof(uint64_t))};
    if (!trace.seen) {
        return BP_ERROR_MEMORY;
    }
    bp_trace_queries(detector,
                     &(bp_query_trace){sizeof(bp_query_trace), note_cell, note_check, &trace});
    bp_status status = ask(self, detector, work);
    bp_trace_queries(detector, NULL);
    free(trace.seen);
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

static bp_status update(void *state, app *self, unsigned steps) {
    (void)steps;
    query *own = state;
    follow_pointer(own, self);
    bp_status status = BP_OK;
    for (size_t i = 0; status == BP_OK && i < self->doc->pane_count; i++) {
        status = ask_pane(own, &self->doc->panes[i], self->doc->boxes.count, &own->in[i]);
    }
    return status;
}

size_t boxes_found(const app *self) {
    const query *own = tool_state(self, &find_tool);
    return own ? own->in[0].found_count : 0;
}

/* ---- Input ---- */

/* A press puts the start of a ray or a cast there, and a drag sizes the region. */
static bool pointer(void *state, app *self, gesture made) {
    query *own = state;
    const point at = self->pointer.in_pane;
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
    const char *name, *title, *hint;
} kinds[QUERY_KINDS] = {
    {"region", "Region", "Which boxes touch this region? Drag to size it."},
    {"ray", "Ray", "Which box does this ray hit first? Click to move its start."},
    {"nearest", "Nearest", "Which five boxes are nearest to the pointer?"},
    {"cast", "Box cast", "Where does this sliding box stop? Click to move its start."}};

static void dock(const void *state, app *self, rect *room) {
    const query *own = state;
    rect row = begin_toolbar(self, *room, &find_tool);
    for (query_kind kind = 0; kind < QUERY_KINDS; kind++) {
        if (add_button(self, &row,
                       &(button){kinds[kind].name, kinds[kind].title,
                                 kind == own->kind + 1 ? "F" : NULL,
                                 .look = kind == own->kind ? BUTTON_SOLID : BUTTON_PLAIN})) {
            queue_command(self, choose_kind, (int)kind);
        }
    }
    end_toolbar(self, room, kinds[own->kind].hint);
}

static void card(const void *state, app *self, size_t index) {
    const query_work *work = &((const query *)state)->in[index];
    const theme *look = self->ui.theme;
    if (!work->was_asked) {
        add_note(self, NO_ICON, look->bad, "No queries",
                 "This method only finds pairs. Choose another.");
        return;
    }
    add_note(self, NO_ICON, look->good,
             format("Found %s", format_count(work->found_count, "box", "boxes").text).text,
             format("It visited %s, and checked %s of %s boxes.",
                    format_count(work->cell_count, "cell", "cells").text,
                    format_number(work->checked_count).text,
                    format_number(self->doc->boxes.count).text)
                 .text);
}

/* ---- Paint ---- */

static size_t at_most(size_t count, size_t most) {
    return count < most ? count : most;
}

/* A parent is entered before its children, and only the last of a line of them is filled. */
static void draw_visited(const void *state, const viewport *port) {
    const query_work *work = &((const query *)state)->in[port->index];
    const size_t count = at_most(work->cell_count, MAX_VISITED);
    int64_t pixels_left = 8 * (int64_t)port->canvas.width * port->canvas.height;
    for (size_t i = 0; i < count && pixels_left > 0; i++) {
        rect area = project_box(port, &work->cells[i].box);
        bool is_last = i + 1 == count || work->cells[i + 1].depth <= work->cells[i].depth;
        if (is_last &&
            (work->cells[i].load > 0 || port->pane->config.method->structure != STRUCTURE_BOUNDS)) {
            blend_rect(&port->canvas, area, VISITED, 0.7);
            pixels_left -= (int64_t)area.w * area.h;
        }
    }
    for (size_t i = 0; i < count; i++) {
        rect area = project_box(port, &work->cells[i].box);
        outline_rect(&port->canvas,
                     (rect){area.x, area.y, area.w + port->thin, area.h + port->thin}, port->thin,
                     ASKED);
    }
}

static void draw_ray(const query *self, const query_work *work, const viewport *port) {
    point start = project(&port->view, self->start.x, self->start.y);
    point stop = project(&port->view, work->hit.point.x, work->hit.point.y);
    draw_dashed_line(&port->canvas, stop, project(&port->view, self->at.x, self->at.y),
                     2 * port->thin, ASKED);
    draw_line(&port->canvas, start, stop, 3 * port->thin, ASKED, 1);
    draw_ring(&port->canvas, start, 2.5 * port->thin, 5 * port->thin, ASKED);
    point tip = {stop.x + 2.5 * port->unit * work->hit.normal.x,
                 stop.y + 2.5 * port->unit * work->hit.normal.y};
    draw_line(&port->canvas, stop, tip, 3 * port->thin, GOOD, 1);
}

/* The mover where it starts and where it stops, joined at the two corners that edge its path. */
static void draw_cast(const query *self, const query_work *work, const viewport *port) {
    const bp_box *ends[2] = {&self->mover, &work->stopped};
    const bool runs_down = (self->at.x > self->start.x) == (self->at.y > self->start.y);
    for (size_t i = 0; i < 2; i++) {
        point corners[2];
        for (size_t end = 0; end < 2; end++) {
            corners[end] = project(&port->view, i ? ends[end]->max_x : ends[end]->min_x,
                                   (i == 1) == runs_down ? ends[end]->min_y : ends[end]->max_y);
        }
        draw_line(&port->canvas, corners[0], corners[1], port->thin, ASKED, 1);
        outline_rect(&port->canvas, project_box(port, ends[i]), (2 + (int)i) * port->thin, ASKED);
    }
    draw_ray(self, work, port);
}

static void draw_query(const void *state, const viewport *port) {
    const query *self = state;
    const query_work *work = &self->in[port->index];
    if (!work->was_asked) {
        return;
    }
    for (size_t i = 0; i < at_most(work->checked_count, MAX_MARKED); i++) {
        rect area = project_box(port, &port->boxes->boxes[work->checked[i]]);
        outline_rect(&port->canvas, grow(area, 3 * port->thin), port->thin, INK);
    }
    for (size_t i = 0; i < at_most(work->found_count, MAX_MARKED); i++) {
        rect area = project_box(port, &port->boxes->boxes[work->found[i]]);
        outline_rect(&port->canvas, grow(area, 4 * port->thin), 3 * port->thin, GOOD);
    }
    if (self->kind == QUERY_REGION) {
        outline_rect(&port->canvas, project_box(port, &self->region), 3 * port->thin, ASKED);
    } else if (self->kind == QUERY_RAY) {
        draw_ray(self, work, port);
    } else if (self->kind == QUERY_CAST) {
        draw_cast(self, work, port);
    } else {
        point at = project(&port->view, self->at.x, self->at.y);
        draw_ring(&port->canvas, at, 2 * port->thin, 4 * port->thin, ASKED);
        draw_ring(&port->canvas, at, work->found_count ? work->radius * port->view.scale : 0,
                  2 * port->thin, ASKED);
    }
}

const tool find_tool = {.name = "find",
                        .key = "F",
                        .title = "Find",
                        .hint = "Ask about one place: a region, a ray, the nearest boxes.",
                        .group = GROUP_BAR,
                        .slot = SLOT_MODE,
                        .state_size = sizeof(query),
                        .commands = commands,
                        .pointer = pointer,
                        .dock = dock,
                        .card = card,
                        .update = update,
                        .paint_under_boxes = draw_visited,
                        .paint_over_boxes = draw_query};
