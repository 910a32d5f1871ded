#include "query.h"

#include "bits.h"

#include <math.h>
#include <stdlib.h>

typedef struct tracing {
    query_work *work;
    uint64_t *seen;
} tracing;

static void add_box(uint32_t *list, size_t *count, uint32_t index) {
    if (*count < MAX_MARKED) {
        list[*count] = index;
    }
    ++*count;
}

static bool note_cell(void *user, const bp_cell *cell) {
    query_work *work = ((tracing *)user)->work;
    if (work->cell_count < MAX_VISITED) {
        work->cells[work->cell_count] = *cell;
    }
    work->cell_count++;
    return true;
}

static bool note_check(void *user, uint32_t index) {
    const tracing *trace = user;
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
    bp_detector *detector = instance_detector(&shown->method_instance);
    work->cell_count = work->checked_count = work->found_count = 0;
    work->was_asked = detector != NULL;
    if (!detector) {
        return BP_OK;
    }
    tracing trace = {work, calloc(words_for_bits(boxes), sizeof(uint64_t))};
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

static void follow_pointer(query *self, const lab *state) {
    const camera *eye = &state->camera;
    double x = state->pointer.is_known ? state->pointer.x : eye->width * 0.6;
    double y = state->pointer.is_known ? state->pointer.y : eye->height * 0.4;
    self->at = camera_point(eye, x, y);
    if (self->start_set_at < state->stage.replaced_at) {
        self->start = camera_point(eye, eye->width * 0.3, eye->height * 0.7);
    }
    if (self->is_dragging) {
        x = (x + self->pressed_at[0]) / 2;
        y = (y + self->pressed_at[1]) / 2;
    }
    double half_width = self->size[0] > 0 ? self->size[0] / 2 : eye->height / 12.0;
    double half_height = self->size[1] > 0 ? self->size[1] / 2 : eye->height / 12.0;
    bp_point min = camera_point(eye, x - half_width, y - half_height);
    bp_point max = camera_point(eye, x + half_width, y + half_height);
    self->region = (bp_box){min.x, min.y, max.x, max.y};
    const float half = (float)(eye->height / 40.0 / camera_view(eye).scale);
    self->mover = (bp_box){self->start.x - half, self->start.y - half, self->start.x + half,
                           self->start.y + half};
}

static bp_status advance(void *tool, lab *state, unsigned steps) {
    (void)steps;
    query *self = tool;
    follow_pointer(self, state);
    bp_status status = BP_OK;
    for (size_t i = 0; status == BP_OK && i < state->pane_count; i++) {
        status = ask_pane(self, &state->panes[i], state->stage.boxes.count, &self->in[i]);
    }
    return status;
}

/* A press puts the start of a ray or a cast there, and a drag sizes the region. */
static bool take_pointer(void *tool, lab *state, const gesture *made) {
    query *self = tool;
    if (made->kind == GESTURE_PRESS) {
        self->pressed_at[0] = made->x;
        self->pressed_at[1] = made->y;
        self->start = camera_point(&state->camera, made->x, made->y);
        self->start_set_at = self->kind == QUERY_REGION ? 0 : state->stage.boxes.revision;
    } else if (made->kind == GESTURE_DRAG && self->kind == QUERY_REGION) {
        self->size[0] = fmax(fabs(made->x - self->pressed_at[0]), 1);
        self->size[1] = fmax(fabs(made->y - self->pressed_at[1]), 1);
    }
    if (made->kind == GESTURE_WHEEL || made->kind == GESTURE_PAN) {
        return false;
    }
    /* The region stays as it was dragged out until the pointer moves on. */
    self->is_dragging =
        self->kind == QUERY_REGION &&
        (made->kind == GESTURE_DRAG || (self->is_dragging && made->kind == GESTURE_RELEASE));
    return true;
}

static void next_kind(lab *state, int unused) {
    (void)unused;
    query *self = state->tools[TOOL_QUERY];
    if (++self->kind == QUERY_KINDS) {
        lab_close_layer(state, LAYER_MODE);
    }
}

static void open_query(void *tool, lab *state) {
    (void)state;
    query *self = tool;
    self->kind = QUERY_REGION;
    self->is_dragging = false;
}

static const key_row keys[] = {{"f", next_kind, 0, false, "F", "next query"}, {0}};

const tool_row query_tool = {.key = "f",
                             .label = "F",
                             .help = "find: four kinds of query",
                             .button = "find",
                             .layer = LAYER_MODE,
                             .size = sizeof(query),
                             .open = open_query,
                             .advance = advance,
                             .keys = keys,
                             .pointer = take_pointer};
