/* Queries in rebuild mode. A box may have moved by up to the world's margin since the batch was
 * built, so the query is widened by that margin before it goes to the batch. Each box that the
 * batch finds is then tested where it is now. */
#include "numbers.h"
#include "world_state.h"

static double current_margin(const bp_world *world) {
    return world->has_new_edits ? world->query_margin : 0;
}

/* Returns a box that holds every point within `margin` of `box`, however the arithmetic rounds. Its
 * edges can be infinite. */
static bp_box widen_outwards(bp_box box, double margin) {
    if (margin == 0) {
        return box;
    }
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        const double min = (double)bp_min_on(&box, axis);
        const double max = (double)bp_max_on(&box, axis);
        const double rounding = (BP_MAX(-min, max) + margin) * 0x1p-22 + (double)FLT_MIN;
        const double low = min - margin - rounding;
        const double high = max + margin + rounding;
        box = bp_slice(box, axis, low < (double)-FLT_MAX ? -INFINITY : (float)low,
                       high > (double)FLT_MAX ? INFINITY : (float)high);
    }
    return box;
}

/* Gives the index and the present box of an entry of the batch. False if that box has been removed,
 * or has escaped to the tree. */
static inline bool to_world_entry(const bp_world *world, const bp_entry *in_batch,
                                  bp_entry *entry) {
    const uint32_t *ids = world->batch_ids.data;
    *entry = (bp_entry){.box = in_batch->box, .id = ids[in_batch->id] & ~BP_IS_NEW};
    if (!world->has_new_edits) {
        return true;
    }
    const uint32_t slot = *bp_slot_entry(&world->slots, entry->id);
    if (slot == BP_NONE || BP_HAS_FLAG(&world->slots, escaped, slot)) {
        return false;
    }
    if (BP_HAS_FLAG(&world->slots, edited, slot)) {
        entry->box = BP_SLOT(&world->slots, boxes, slot);
    }
    return true;
}

/* Calls `visit` for each box that is in the query's mask and not in the tree. This is the fallback
 * when there is no batch, or when the widened query is not finite. */
static bool visit_every_slot(const bp_world *world, bp_query *query,
                             bool (*visit)(bp_query *, const bp_entry *)) {
    const bp_slots *slots = &world->slots;
    for (uint32_t word = 0; word < bp_count_words(slots); word++) {
        for (uint64_t bits = bp_unescaped_slots(slots, word); bits; bits &= bits - 1) {
            const uint32_t slot = bp_first_slot(word, bits);
            query->checks++;
            if ((bp_filter_in(slots, slot).layers & query->mask) == 0) {
                continue;
            }
            const bp_entry entry = {.box = BP_SLOT(slots, boxes, slot),
                                    .id = BP_SLOT(slots, indices, slot)};
            if (!visit(query, &entry)) {
                return false;
            }
        }
    }
    return true;
}

/* ---- Regions ---- */

typedef struct wider_query {
    bp_query query; /* first, so that visit_for_region can cast it to this struct */
    const bp_world *world;
    bp_query *original;
} wider_query;

static bool visit_for_region(bp_query *query, const bp_entry *in_batch) {
    const wider_query *self = (wider_query *)query;
    bp_entry entry;
    if (!to_world_entry(self->world, in_batch, &entry)) {
        return true;
    }
    return bp_deliver_if_colliding(self->original, &entry);
}

bool bp_query_batch(const bp_world *world, bp_query *query) {
    const bp_box region = widen_outwards(query->region, current_margin(world));
    if (!world->has_batch || !bp_box_is_finite(&region)) {
        return visit_every_slot(world, query, bp_deliver_if_colliding);
    }
    wider_query wider = {.query = {.region = region,
                                   .mask = query->mask,
                                   .filters = bp_filters_for(world->batch, query->mask),
                                   .visit = visit_for_region},
                         .world = world,
                         .original = query};
    const bool is_running = bp_run_region_query(world->batch, &wider.query);
    query->checks += wider.query.checks;
    query->node_tests += wider.query.node_tests;
    return is_running;
}

/* ---- Walks ---- */

typedef struct wider_walk {
    bp_walk walk; /* first, so that visit_for_walk can cast its query to this struct */
    const bp_world *world;
    bp_walk *original;
    double margin;
} wider_walk;

/* A ray or a cast starts from a wider box, and keeps its limit. A nearest-box query keeps its
 * point, and has a wider limit, which is a squared distance. */
static double wider_limit(const wider_walk *self) {
    const double limit = self->original->limit;
    if (self->original->moves || self->margin == 0 || limit == (double)INFINITY) {
        return limit;
    }
    /* 1.5 is more than the square root of 2, for a box that has moved on both axes. */
    const double radius = bp_sqrt(limit) + 1.5 * self->margin;
    return radius * radius * (1 + 1e-9);
}

static bool visit_for_walk(bp_query *query, const bp_entry *in_batch) {
    wider_walk *self = (wider_walk *)query;
    bp_walk *original = self->original;
    bp_entry entry;
    if (!to_world_entry(self->world, in_batch, &entry)) {
        return true;
    }
    const double old_limit = original->limit;
    if (!original->query.visit(&original->query, &entry)) {
        return false;
    }
    if (original->limit != old_limit) {
        self->walk.limit = wider_limit(self);
    }
    return true;
}

bool bp_walk_batch(const bp_world *world, bp_walk *walk) {
    const double margin = current_margin(world);
    const bp_box start = widen_outwards(walk->query.region, walk->moves ? margin : 0);
    if (!world->has_batch || !bp_box_is_finite(&start)) {
        return visit_every_slot(world, &walk->query, walk->query.visit);
    }
    wider_walk wider = {.walk = *walk, .world = world, .original = walk, .margin = margin};
    wider.walk.query.region = start;
    wider.walk.query.filters = bp_filters_for(world->batch, walk->query.mask);
    wider.walk.query.visit = visit_for_walk;
    wider.walk.limit = wider_limit(&wider);
    wider.walk.max_index = BP_ANY_INDEX; /* the batch does not know the world's indices */
    return bp_walk_groups(world->batch, &wider.walk);
}
