#include "find_query.h"

#include "bits.h"

#include <math.h>

enum { NEAREST_WANTED = 5 };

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
    if (!has_bit(work->checked, index)) {
        set_bit(work->checked, index);
        work->checked_count++;
    }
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

static bp_status ask_ray(const query *self, const bp_detector *detector, query_work *work) {
    const bp_status status =
        bp_cast_ray(detector, self->start, self->end, BP_ALL_LAYERS, &work->hit);
    if (work->hit.index != BP_NONE) {
        note_found(work, work->hit.index);
    }
    return status;
}

static bp_status ask_cast(const query *self, const bp_detector *detector, query_work *work) {
    const bp_box from = self->mover;
    const bp_point move = {self->end.x - self->start.x, self->end.y - self->start.y};
    const bp_box to = {from.min_x + move.x, from.min_y + move.y, from.max_x + move.x,
                       from.max_y + move.y};
    const bp_cast cast = {.size = sizeof cast, .box = from, .move = move};
    bp_cast_hit hit = {.index = BP_NONE, .fraction = 1, .box = to}; /* the result of a miss */
    size_t count;
    const size_t max_hits = 1;
    const bp_status status = bp_cast_box(detector, &cast, &hit, max_hits, &count);
    if (count > 0) {
        note_found(work, hit.index);
    }
    /* Halving first keeps the sums from overflowing. */
    const bp_point centre = {hit.box.min_x / 2 + hit.box.max_x / 2,
                             hit.box.min_y / 2 + hit.box.max_y / 2};
    work->stopped = hit.box;
    work->hit = (bp_ray_hit){
        .index = hit.index, .fraction = hit.fraction, .normal = hit.normal, .point = centre};
    /* The library refuses a move that is longer than a float holds. That is shown as a miss. */
    if (status == BP_ERROR_ARGUMENT) {
        return BP_OK;
    }
    return status;
}

static bp_status ask_nearest(const query *self, const bp_detector *detector, query_work *work) {
    bp_neighbour nearest[NEAREST_WANTED];
    size_t count;
    const bp_status status = bp_find_nearest(detector, self->end, INFINITY, BP_ALL_LAYERS, nearest,
                                             NEAREST_WANTED, &count);
    for (size_t i = 0; i < count; i++) {
        note_found(work, nearest[i].index);
        work->radius = sqrt(nearest[i].distance_squared);
    }
    return status;
}

static bp_status ask(const query *self, const bp_detector *detector, query_work *work) {
    if (self->kind == QUERY_REGION) {
        return bp_query_region(detector, self->region, BP_ALL_LAYERS, note_found, work);
    }
    if (self->kind == QUERY_RAY) {
        return ask_ray(self, detector, work);
    }
    if (self->kind == QUERY_CAST) {
        return ask_cast(self, detector, work);
    }
    return ask_nearest(self, detector, work);
}

bp_status ask_pane(const query *self, const pane *shown, size_t box_count, query_work *work) {
    bp_detector *detector = shown->instance.detector;
    work->cell_count = 0;
    work->checked_count = 0;
    work->found_count = 0;
    work->was_asked = detector != NULL;
    if (!detector) {
        return BP_OK;
    }
    free(work->checked);
    work->checked = calloc(words_for_bits(box_count), sizeof(uint64_t));
    if (!work->checked) {
        return BP_ERROR_MEMORY;
    }
    const bp_query_trace trace = {
        .size = sizeof trace, .on_cell = note_cell, .on_check = note_check, .user = work};
    bp_trace_queries(detector, &trace);
    const bp_status status = ask(self, detector, work);
    bp_trace_queries(detector, NULL);
    return status;
}
