/* A world beside a plain array of what it should hold, with seeded edits of both, and checks of
 * its events and answers. */
#ifndef WORLD_MODEL_H
#define WORLD_MODEL_H

#include "counting_allocator.h"
#include "fixtures.h"
#include "world_validator.h"

#include <float.h>

enum { MOST = 1500, NEAREST = 6, EDITS_PER_VALIDATION = 32 };

typedef struct body {
    bp_box box;
    bp_filter filter;
    uint32_t life; /* 0 if absent; a box that is added again has a new one */
} body;

/* A world, and what it should hold. */
typedef struct model {
    bp_world *world;
    bp_options options;
    size_t count;
    body now[MOST], last[MOST];
    bp_box places[MOST]; /* where boxes are sent */
    uint32_t lives;
    bool uses_layers;
    rng random;
    alloc_stats memory;
    size_t failures;
} model;

static const bp_filter open_filter = {BP_ALL_LAYERS, BP_ALL_LAYERS};

static inline bool meet(const model *self, const body *a, const body *b) {
    return a->life && b->life && a->filter.layers & b->filter.mask &&
           b->filter.layers & a->filter.mask &&
           oracle_collide(a->box, b->box, self->options.strict);
}

/* Makes one of the next few allocations fail, if this run has failures. */
static inline bool has_failed(model *self, bp_status status) {
    require(status == BP_OK || (status == BP_ERROR_MEMORY && self->memory.failing_call), "%s",
            bp_status_text(status));
    if (self->memory.failing_call && self->memory.calls >= self->memory.failing_call) {
        self->memory.failing_call = self->memory.calls + 1 + random_below(&self->random, 3);
    }
    self->failures += status != BP_OK;
    return status != BP_OK;
}

static inline void set_box(model *self, uint32_t index, bp_box box, bp_filter filter) {
    const bool is_open = memcmp(&filter, &open_filter, sizeof filter) == 0;
    if (!has_failed(self, bp_set_box(self->world, index, box, is_open ? NULL : &filter))) {
        const uint32_t life = self->now[index].life;
        self->now[index] = (body){box, filter, life ? life : ++self->lives};
    }
}

static inline void remove_box(model *self, uint32_t index) {
    assert_int_equal(bp_remove_box(self->world, index),
                     self->now[index].life ? BP_OK : BP_ERROR_ARGUMENT);
    self->now[index].life = 0;
}

static inline bp_box nudged(rng *random, bp_box box) {
    const double x = ((double)box.max_x - box.min_x) * rng_between(random, -0.3, 0.3);
    const double y = ((double)box.max_y - box.min_y) * rng_between(random, -0.3, 0.3);
    const double edges[] = {box.min_x + x, box.min_y + y, box.max_x + x, box.max_y + y};
    float moved[4];
    for (size_t i = 0; i < 4; i++) {
        moved[i] = (float)fmin(fmax(edges[i], -FLT_MAX), FLT_MAX);
    }
    return (bp_box){moved[0], moved[1], moved[2], moved[3]};
}

static inline void edit_at_random(model *self, uint32_t removals_in_ten) {
    rng *random = &self->random;
    const uint32_t index = random_below(random, self->count);
    const body old = self->now[index];
    bp_filter filter = old.life ? old.filter : open_filter;
    if (self->uses_layers && random_below(random, 4) == 0) {
        filter.layers = random_below(random, 8);
        filter.mask = random_below(random, 8);
    }
    if (random_below(random, 10) < removals_in_ten) {
        remove_box(self, index);
    } else if (old.life && random_below(random, 3) > 0) {
        set_box(self, index, random_below(random, 5) ? nudged(random, old.box) : old.box, filter);
    } else {
        set_box(self, index, self->places[random_below(random, self->count)], filter);
    }
}

static inline bool is_unedited(const model *self, size_t index) {
    return memcmp(&self->now[index], &self->last[index], sizeof(body)) == 0;
}

static inline void check_step(model *self) {
    bp_events events;
    if (has_failed(self, bp_step_world(self->world, &events))) {
        assert_true(events.began_count == 0 && events.ended_count == 0);
        return;
    }
    size_t began = 0;
    size_t ended = 0;
    for (uint32_t a = 0; a < self->count; a++) {
        const bool a_is_unedited = is_unedited(self, a);
        for (uint32_t b = a + 1; b < self->count; b++) {
            if (a_is_unedited && is_unedited(self, b)) {
                continue;
            }
            const bool before = meet(self, &self->last[a], &self->last[b]);
            const bool now = meet(self, &self->now[a], &self->now[b]);
            const bool goes_on = before && now && self->last[a].life == self->now[a].life &&
                                 self->last[b].life == self->now[b].life;
            if (now && !goes_on) {
                require(began < events.began_count, "%u and %u did not begin", a, b);
                assert_memory_equal(&events.began[began++], (&(bp_contact){a, b, a, b}),
                                    sizeof(bp_contact));
            }
            if (before && !goes_on) {
                require(ended < events.ended_count, "%u and %u did not end", a, b);
                assert_memory_equal(&events.ended[ended++], (&(bp_contact){a, b, BP_NONE, BP_NONE}),
                                    sizeof(bp_contact));
            }
        }
    }
    assert_true(began == events.began_count && ended == events.ended_count);
    memcpy(self->last, self->now, sizeof self->last);
}

/* A hash of one detector's answers. `indices` turns its indices into the world's. */
typedef struct answers {
    const uint32_t *indices;
    uint64_t sum;
} answers;

static inline uint64_t index_in_world(const answers *given, uint32_t index) {
    return given->indices && index != BP_NONE ? given->indices[index] : index;
}

static inline bool add_box(void *user, uint32_t index) {
    answers *given = user;
    given->sum += mix_bits(index_in_world(given, index) + 1);
    return true;
}

static inline bool add_pairs(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    answers *given = user;
    for (size_t i = 0; i < count; i++) {
        given->sum +=
            mix_bits(index_in_world(given, pairs[i].a) << 32 | index_in_world(given, pairs[i].b));
    }
    return true;
}

static inline void add_result(answers *given, uint32_t index, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    given->sum = mix_bits(mix_bits(given->sum + index_in_world(given, index)) + bits);
}

static inline uint64_t ask(const model *self, const bp_detector *detector, const uint32_t *indices,
                           rng random) {
    answers given = {indices, 0};
    require(self->count > 0, "a model with places");
    assert_int_equal(bp_find_pairs(detector, SEARCH(.on_pairs = add_pairs, .user = &given), NULL),
                     BP_OK);
    for (size_t query = 0; query < 8; query++) {
        const bp_box box = self->places[random_below(&random, self->count)];
        const bp_box far = self->places[random_below(&random, self->count)];
        const uint32_t mask = query % 2 ? BP_ALL_LAYERS : 1 + random_below(&random, 7);
        const bp_point from = {box.min_x, box.max_y};
        const bp_point move = {far.max_x / 4 - from.x / 4, far.min_y / 4 - from.y / 4};
        bp_ray_hit ray;
        bp_neighbour near[NEAREST];
        bp_cast_hit hits[NEAREST];
        size_t found;
        assert_int_equal(bp_query_region(detector, box, mask, add_box, &given), BP_OK);
        assert_int_equal(bp_cast_ray(detector, from, (bp_point){far.max_x, far.min_y}, mask, &ray),
                         BP_OK);
        add_result(&given, ray.index, ray.fraction + 2 * ray.normal.x + 8 * ray.normal.y);
        assert_int_equal(bp_find_nearest(detector, from, INFINITY, mask, near, NEAREST, &found),
                         BP_OK);
        for (size_t i = 0; i < found; i++) {
            add_result(&given, near[i].index, near[i].distance_squared);
        }
        bp_cast_box(detector, CAST(.box = box, .move = move, .mask = mask), hits, NEAREST, &found);
        for (size_t i = 0; i < found; i++) {
            add_result(&given, hits[i].index, hits[i].fraction);
        }
        bp_moved moved;
        bp_move_box(detector,
                    &(bp_mover){sizeof(bp_mover), from, {1, 2}, .move = move, .mask = mask}, &moved,
                    NULL, 0, NULL);
        add_result(&given, moved.ground, (double)moved.position.x + 3.0 * moved.position.y);
    }
    return given.sum;
}

static inline bool add_load(void *total, const bp_cell *cell) {
    *(size_t *)total += cell->load;
    return true;
}

static inline uint64_t count_between(const bp_detector *first, const bp_detector *second) {
    bp_counts counts;
    assert_int_equal(bp_find_pairs_between(first, second, NULL, &counts), BP_OK);
    return counts.pairs;
}

static inline float distance_gone(float before, float now) {
    return fminf(fmaxf(now - before, -FLT_MAX), FLT_MAX);
}

static inline void check_boxes(const model *self) {
    for (uint32_t i = 0; i < self->count; i++) {
        const body *now = &self->now[i];
        const body *last = &self->last[i];
        bp_box box;
        bp_filter filter;
        bp_point moved;
        assert_int_equal(bp_get_box(self->world, i, &box, &filter, &moved), now->life != 0);
        if (now->life == 0) {
            continue;
        }
        bp_point expected = {0, 0};
        if (last->life == now->life) {
            expected.x = distance_gone(last->box.min_x, now->box.min_x);
            expected.y = distance_gone(last->box.min_y, now->box.min_y);
        }
        assert_memory_equal(&box, &now->box, sizeof box);
        assert_memory_equal(&filter, &now->filter, sizeof filter);
        assert_memory_equal(&moved, &expected, sizeof moved);
    }
}

/* The brute method knows nothing of the edits, so this shows that no answer depends on them. */
static inline void check_queries(model *self) {
    static bp_box boxes[MOST];
    static bp_filter filters[MOST];
    static uint32_t indices[MOST];
    check_boxes(self);
    size_t count = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        boxes[count] = self->now[i].box;
        filters[count] = self->now[i].filter;
        indices[count] = i;
        count += self->now[i].life != 0;
    }
    bp_detector *plain =
        build_filtered(OPTIONS(.method = BP_METHOD_BRUTE, .strict = self->options.strict),
                       (oracle_set){boxes, filters, count});
    const bp_detector *seen = bp_world_detector(self->world);
    const rng random = {rng_bits(&self->random)};
    assert_int_equal(ask(self, seen, NULL, random), ask(self, plain, indices, random));

    const size_t others = 1 + random_below(&self->random, self->count);
    bp_detector *other =
        build(OPTIONS(.method = method_in_turn(random.state)), self->places, others);
    const uint64_t between = count_between(plain, other);
    assert_int_equal(count_between(seen, other), between);
    assert_int_equal(count_between(other, seen), between);
    assert_int_equal(count_between(seen, seen), count_between(plain, plain));

    size_t listed = 0;
    assert_int_equal(bp_list_cells(seen, add_load, &listed), BP_OK);
    assert_int_equal(listed, count);
    assert_int_equal(bp_memory_used(seen), self->memory.bytes);
    bp_destroy(other);
    bp_destroy(plain);
}

static inline model *open_model(uint64_t seed, size_t count) {
    model *self = allocate(1, sizeof *self);
    self->random = (rng){seed};
    self->count = count;
    self->options = random_options(&self->random, seed % 2 ? method_in_turn(seed / 2) : 0);
    self->options.allocator = (bp_allocator){counting_allocate, counting_release, &self->memory};
    self->options.kernel = (bp_kernel)(seed % 7);
    random_boxes(&self->random, self->places, count);
    if (bp_create_world(&self->options, &self->world) == BP_ERROR_UNSUPPORTED) {
        self->options.kernel = BP_KERNEL_BEST;
        assert_int_equal(bp_create_world(&self->options, &self->world), BP_OK);
    }
    return self;
}

static inline void close_model(model *self) {
    bp_destroy_world(self->world);
    assert_int_equal(self->memory.bytes, 0);
    free(self);
}

/* The world fills, changes a little, empties and fills again. Layers may arrive part way. */
static inline void play(model *self, bool with_layers) {
    static const uint32_t removals[] = {0, 0, 1, 1, 2, 1, 10, 10, 9, 0, 3, 1};
    const size_t layers_from = with_layers ? random_below(&self->random, 5) : COUNT_OF(removals);
    for (size_t round = 0; round < COUNT_OF(removals); round++) {
        self->uses_layers = round >= layers_from;
        const size_t most = round % 3 == 2 ? self->count / 40 : 3 * self->count;
        for (size_t edits = 1 + random_below(&self->random, most + 1); edits > 0; edits--) {
            edit_at_random(self, removals[round]);
            if (edits % EDITS_PER_VALIDATION == 1) {
                validate_world(self->world);
            }
        }
        if (random_below(&self->random, 2)) {
            check_queries(self);
        }
        if (random_below(&self->random, 5) > 0) {
            check_step(self);
            validate_world(self->world);
        }
    }
    check_queries(self);
}

#endif
