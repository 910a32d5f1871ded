/* Chipmunk2D's three spatial indexes. Their candidates get the exact test that a user would add. */
#include "chipmunk.h"

#include <chipmunk/chipmunk.h>
#include <stdlib.h>

/* Chipmunk's callbacks get only the object, so each knows its own box. */
typedef struct object {
    const bp_box *box;
    const motion *how;
    uint32_t index;
} object;

typedef struct peer_state {
    cpSpatialIndex *index;
    object *objects;
} peer_state;

static cpBB bounds_of(void *item) {
    const bp_box *box = ((const object *)item)->box;
    return cpBBNew(box->min_x, box->min_y, box->max_x, box->max_y);
}

/* cpSweep1D compares strictly along x, and would drop pairs that only touch. */
static cpBB padded_bounds_of(void *item) {
    cpBB bounds = bounds_of(item);
    bounds.r += 1e-6;
    return bounds;
}

/* Per second, as Chipmunk expects. */
static cpVect velocity_of(void *item) {
    const motion *how = ((const object *)item)->how;
    return cpv(how->vx * STEPS_PER_SECOND, how->vy * STEPS_PER_SECOND);
}

static bool touch(const bp_box *a, const bp_box *b) {
    return (a->min_x <= b->max_x) & (b->min_x <= a->max_x) & (a->min_y <= b->max_y) &
           (b->min_y <= a->max_y);
}

static void open_index(contender *self, cpSpatialIndex *index) {
    peer_state *state = malloc(sizeof *state);
    object *objects = malloc(self->boxes.count * sizeof *objects);
    if (!state || !objects) {
        abort();
    }
    for (uint32_t i = 0; i < self->boxes.count; i++) {
        objects[i] = (object){&self->boxes.boxes[i], &self->boxes.motions[i], i};
        cpSpatialIndexInsert(index, &objects[i], i);
    }
    *state = (peer_state){index, objects};
    self->state = state;
}

static void open_hash(contender *self) {
    double sides = 0;
    for (size_t i = 0; i < self->boxes.count; i++) {
        sides += (double)(self->boxes.motions[i].width + self->boxes.motions[i].height);
    }
    double cell = self->setting * sides / 2 / (double)self->boxes.count;
    open_index(self, cpSpaceHashNew(cell, 2 * (int)self->boxes.count, bounds_of, NULL));
}

static void open_tree(contender *self) {
    cpSpatialIndex *tree = cpBBTreeNew(bounds_of, NULL);
    cpBBTreeSetVelocityFunc(tree, velocity_of);
    open_index(self, tree);
}

static void open_sweep(contender *self) {
    open_index(self, cpSweep1DNew(padded_bounds_of, NULL));
}

static cpCollisionID on_candidate(void *first, void *second, cpCollisionID id, void *user) {
    const object *a = first;
    const object *b = second;
    if (touch(a->box, b->box)) {
        deliver(user, a->index, b->index);
    }
    return id;
}

static pair_hash detect(contender *self) {
    delivery pairs = {.held = 0};
    cpSpatialIndexReindexQuery(((peer_state *)self->state)->index, on_candidate, &pairs);
    return finish_delivery(&pairs);
}

static void close_index(contender *self) {
    peer_state *state = self->state;
    cpSpatialIndexFree(state->index);
    free(state->objects);
    free(state);
}

contender chipmunk_hash(double cell_in_mean_sides) {
    return (contender){"cpSpaceHash", open_hash, detect, close_index,
                       .setting = cell_in_mean_sides};
}

contender chipmunk_tree(void) {
    return (contender){"cpBBTree", open_tree, detect, close_index, .setting = 0};
}

contender chipmunk_sweep(void) {
    return (contender){"cpSweep1D", open_sweep, detect, close_index, .setting = 0};
}

static cpCollisionID on_region_candidate(void *region, void *item, cpCollisionID id, void *user) {
    const object *candidate = item;
    if (touch(region, candidate->box)) {
        *(uint64_t *)user += candidate->index + 1;
    }
    return id;
}

uint64_t chipmunk_region(const contender *peer, bp_box region) {
    uint64_t sum = 0;
    cpSpatialIndexQuery(((peer_state *)peer->state)->index, &region,
                        cpBBNew(region.min_x, region.min_y, region.max_x, region.max_y),
                        on_region_candidate, &sum);
    return sum;
}

typedef struct ray {
    cpVect from, to;
    cpFloat fraction;
    uint32_t index;
} ray;

static cpFloat on_ray_candidate(void *user, void *item, void *unused) {
    (void)unused;
    ray *cast = user;
    uint32_t index = ((const object *)item)->index;
    cpFloat fraction = cpBBSegmentQuery(bounds_of(item), cast->from, cast->to);
    if (fraction < cast->fraction || (fraction == cast->fraction && index < cast->index)) {
        cast->fraction = fraction;
        cast->index = index;
    }
    /* Just past the best hit, or Chipmunk would skip boxes that tie with it. */
    return cast->fraction + 1e-12;
}

uint32_t chipmunk_ray(const contender *peer, bp_point from, bp_point to) {
    ray cast = {cpv(from.x, from.y), cpv(to.x, to.y), 1, BP_NONE};
    cpSpatialIndexSegmentQuery(((peer_state *)peer->state)->index, &cast, cast.from, cast.to, 1,
                               on_ray_candidate, NULL);
    return cast.index;
}
