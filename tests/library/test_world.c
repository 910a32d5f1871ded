/* A world against a plain array and loop, over seeded runs of edits, queries and steps. */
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

static bool meet(const model *self, const body *a, const body *b) {
    return a->life && b->life && a->filter.layers & b->filter.mask &&
           b->filter.layers & a->filter.mask &&
           oracle_collide(a->box, b->box, self->options.strict);
}

/* Makes one of the next few allocations fail, if this run has failures. */
static bool has_failed(model *self, bp_status status) {
    require(status == BP_OK || (status == BP_ERROR_MEMORY && self->memory.failing_call), "%s",
            bp_status_text(status));
    if (self->memory.failing_call && self->memory.calls >= self->memory.failing_call) {
        self->memory.failing_call = self->memory.calls + 1 + random_below(&self->random, 3);
    }
    self->failures += status != BP_OK;
    return status != BP_OK;
}

static void set_box(model *self, uint32_t index, bp_box box, bp_filter filter) {
    const bool is_open = memcmp(&filter, &open_filter, sizeof filter) == 0;
    if (!has_failed(self, bp_set_box(self->world, index, box, is_open ? NULL : &filter))) {
        const uint32_t life = self->now[index].life;
        self->now[index] = (body){box, filter, life ? life : ++self->lives};
    }
}

static void remove_box(model *self, uint32_t index) {
    assert_int_equal(bp_remove_box(self->world, index),
                     self->now[index].life ? BP_OK : BP_ERROR_ARGUMENT);
    self->now[index].life = 0;
}

static bp_box nudged(rng *random, bp_box box) {
    const double x = ((double)box.max_x - box.min_x) * rng_between(random, -0.3, 0.3);
    const double y = ((double)box.max_y - box.min_y) * rng_between(random, -0.3, 0.3);
    const double edges[] = {box.min_x + x, box.min_y + y, box.max_x + x, box.max_y + y};
    float moved[4];
    for (size_t i = 0; i < 4; i++) {
        moved[i] = (float)fmin(fmax(edges[i], -FLT_MAX), FLT_MAX);
    }
    return (bp_box){moved[0], moved[1], moved[2], moved[3]};
}

static void edit_at_random(model *self, uint32_t removals_in_ten) {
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

static bool is_unedited(const model *self, size_t index) {
    return memcmp(&self->now[index], &self->last[index], sizeof(body)) == 0;
}

static void check_step(model *self) {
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

static uint64_t index_in_world(const answers *given, uint32_t index) {
    return given->indices && index != BP_NONE ? given->indices[index] : index;
}

static bool add_box(void *user, uint32_t index) {
    answers *given = user;
    given->sum += mix_bits(index_in_world(given, index) + 1);
    return true;
}

static bool add_pairs(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    answers *given = user;
    for (size_t i = 0; i < count; i++) {
        given->sum +=
            mix_bits(index_in_world(given, pairs[i].a) << 32 | index_in_world(given, pairs[i].b));
    }
    return true;
}

static void add_result(answers *given, uint32_t index, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    given->sum = mix_bits(mix_bits(given->sum + index_in_world(given, index)) + bits);
}

static uint64_t ask(const model *self, const bp_detector *detector, const uint32_t *indices,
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

static bool add_load(void *total, const bp_cell *cell) {
    *(size_t *)total += cell->load;
    return true;
}

static uint64_t count_between(const bp_detector *first, const bp_detector *second) {
    bp_counts counts;
    assert_int_equal(bp_find_pairs_between(first, second, NULL, &counts), BP_OK);
    return counts.pairs;
}

/* The brute method knows nothing of the edits, so this shows that no answer depends on them. */
static void check_queries(model *self) {
    static bp_box boxes[MOST];
    static bp_filter filters[MOST];
    static uint32_t indices[MOST];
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

static model *open_model(uint64_t seed, size_t count) {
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

static void close_model(model *self) {
    bp_destroy_world(self->world);
    assert_int_equal(self->memory.bytes, 0);
    free(self);
}

/* The world fills, changes a little, empties and fills again. Layers may arrive part way. */
static void play(model *self, bool with_layers) {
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

TEST(events_and_answers_are_those_of_a_plain_array) {
    for (uint64_t seed = 0; seed < 160; seed++) {
        model *self = open_model(seed, seed % 16 < 2 ? MOST : 1 + mix_bits(seed) % 400);
        play(self, seed % 3 == 0);
        close_model(self);
    }
}

TEST(a_failed_allocation_loses_nothing) {
    size_t failures = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        model *self = open_model(seed, seed % 20 ? 300 : MOST);
        self->memory.failing_call = self->memory.calls + 1;
        play(self, seed % 3 == 0);
        failures += self->failures;
        close_model(self);
    }
    assert_true(failures > 200);
    for (size_t call = 1; call <= 2; call++) {
        alloc_stats stats = {.failing_call = call};
        bp_world *world;
        assert_int_equal(
            bp_create_world(&OPTIONS(.allocator = {counting_allocate, counting_release, &stats}),
                            &world),
            BP_ERROR_MEMORY);
        assert_true(!world && stats.bytes == 0);
    }
}

TEST(bad_input_changes_nothing) {
    model *self = open_model(2, 200);
    play(self, true);
    set_box(self, 7, (bp_box){0, 0, 9, 9}, open_filter);
    const bp_box bad[] = {{NAN, 0, 1, 1},      {0, 0, 1, NAN},       {0, -NAN, 1, 1}, {5, 1, 4, 2},
                          {0, 0, INFINITY, 1}, {-INFINITY, 0, 1, 1}, {1, 5, 2, 4}};
    for (uint32_t i = 0; i < 2 * COUNT_OF(bad); i++) {
        const uint32_t index = i % 2 ? 7 : 5000;
        assert_int_equal(bp_set_box(self->world, index, bad[i / 2], NULL), BP_ERROR_BOX);
        assert_int_equal(bp_bad_box(bp_world_detector(self->world)), index);
    }
    assert_string_equal(bp_update_error(bp_world_detector(self->world)), "box 7 has min_y > max_y");
    const bp_box box = {0, 0, 1, 1};
    assert_int_equal(bp_set_box(self->world, BP_MAX_BOXES, box, NULL), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_set_box(NULL, 0, box, NULL), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_remove_box(self->world, BP_NONE), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_remove_box(NULL, 0), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_step_world(self->world, NULL), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_step_world(NULL, &(bp_events){0}), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_create_world(NULL, NULL), BP_ERROR_ARGUMENT);
    assert_null(bp_world_detector(NULL));
    validate_world(self->world);
    check_queries(self);
    check_step(self);
    close_model(self);
}

TEST(the_highest_index_takes_little_memory) {
    bp_world *world;
    bp_events events;
    assert_int_equal(bp_create_world(NULL, &world), BP_OK);
    assert_int_equal(bp_set_box(world, BP_MAX_BOXES - 1, (bp_box){0, 0, 2, 2}, NULL), BP_OK);
    assert_int_equal(bp_set_box(world, 3, (bp_box){1, 1, 3, 3}, NULL), BP_OK);
    assert_int_equal(bp_step_world(world, &events), BP_OK);
    assert_true(events.began_count == 1 && events.began[0].b == BP_MAX_BOXES - 1);
    assert_in_range(bp_memory_used(bp_world_detector(world)), 1, 1000000);
    bp_destroy_world(world);
}

TEST(too_many_events_are_kept_for_the_next_step) {
    bp_world *world;
    bp_events events;
    assert_int_equal(bp_create_world(&OPTIONS(.max_pairs = 3), &world), BP_OK);
    for (uint32_t i = 0; i < 4; i++) {
        assert_int_equal(bp_set_box(world, i, (bp_box){0, 0, 1, 1}, NULL), BP_OK);
    }
    assert_int_equal(bp_step_world(world, &events), BP_ERROR_TOO_MANY);
    assert_int_equal(bp_remove_box(world, 0), BP_OK);
    assert_int_equal(bp_step_world(world, &events), BP_OK);
    assert_int_equal(events.began_count, 3);
    bp_destroy_world(world);
}

/* A crowd wanders off for ever while its members come and go, with or without steps. */
TEST(memory_and_work_stay_bounded_under_churn) {
    enum { CROWD = 3000, ROUNDS = 150 };
    for (int steps = 0; steps < 2; steps++) {
        bp_world *world;
        rng random = {5};
        size_t early_bytes = 0;
        assert_int_equal(bp_create_world(NULL, &world), BP_OK);
        const bp_detector *seen = bp_world_detector(world);
        for (size_t round = 0; round < ROUNDS; round++) {
            for (size_t edit = 0; edit < CROWD; edit++) {
                const uint32_t index = random_below(&random, CROWD);
                const float x = (float)(rng_between(&random, 0, 1000) + 200.0 * (double)round);
                const float y = (float)rng_between(&random, 0, 1000);
                if (edit % 4 == 0) {
                    bp_remove_box(world, index);
                } else {
                    assert_int_equal(bp_set_box(world, index, (bp_box){x, y, x + 9, y + 9}, NULL),
                                     BP_OK);
                }
            }
            assert_true(!steps || bp_step_world(world, &(bp_events){0}) == BP_OK);
            validate_world(world);
            if (round == 10) {
                early_bytes = bp_memory_used(seen);
            }
        }
        assert_in_range(bp_memory_used(seen), 1, early_bytes * 5 / 4);
        assert_in_range(count_pairs(seen).checks, 1, 60 * CROWD);
        bp_destroy_world(world);
    }
}

/* Enough boxes for several levels of nodes, which must all merge again as the boxes go. */
TEST(a_deep_tree_stays_valid_as_it_grows_and_shrinks) {
    enum { BOXES = 20000, EDITS_BETWEEN_CHECKS = 500 };
    bp_world *world;
    rng random = {9};
    assert_int_equal(bp_create_world(NULL, &world), BP_OK);
    for (uint32_t i = 0; i < BOXES; i++) {
        const float x = (float)rng_between(&random, 0, 5000);
        const float y = (float)rng_between(&random, 0, 5000);
        assert_int_equal(bp_set_box(world, i, (bp_box){x, y, x + 9, y + 9}, NULL), BP_OK);
        if (i % EDITS_BETWEEN_CHECKS == 0) {
            validate_world(world);
        }
    }
    assert_true(bp_node_at(&world->tree, world->tree.root)->level >= 2);
    for (uint32_t i = 0; i < BOXES; i++) {
        assert_int_equal(bp_remove_box(world, i), BP_OK);
        if (i % EDITS_BETWEEN_CHECKS == 0) {
            validate_world(world);
        }
    }
    validate_world(world);
    assert_int_equal(bp_node_at(&world->tree, world->tree.root)->level, 0);
    bp_destroy_world(world);
}

typedef struct editor {
    bp_world *world;
    bp_status status;
} editor;

static bool remove_found(void *user, uint32_t index) {
    editor *self = user;
    self->status = bp_remove_box(self->world, index);
    return true;
}

static bool remove_paired(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    const editor *self = user;
    (void)count;
    (void)worker;
    return bp_remove_box(self->world, pairs[0].a) == BP_ERROR_UPDATED;
}

TEST(an_edit_from_a_callback_ends_the_search) {
    enum { BOXES = 30000 };
    bp_box *boxes = named_layout("touching tiles", BOXES);
    editor user;
    assert_int_equal(
        bp_create_world(&OPTIONS(.threads = 3, .parallel_for = threads_for), &user.world), BP_OK);
    for (uint32_t i = 0; i < BOXES; i++) {
        assert_int_equal(bp_set_box(user.world, i, boxes[i], NULL), BP_OK);
    }
    const bp_detector *seen = bp_world_detector(user.world);
    bp_detector *plain = build(OPTIONS(.method = BP_METHOD_DEFAULT), boxes, BOXES);
    const uint64_t pairs = count_pairs(plain).pairs;
    /* On several threads the edit is refused. */
    assert_int_equal(bp_find_pairs(seen, SEARCH(.on_pairs = remove_paired, .user = &user), NULL),
                     BP_ERROR_UPDATED);
    assert_int_equal(count_pairs(seen).pairs, pairs);
    assert_int_equal(bp_query_region(seen, boxes[0], 1, remove_found, &user), BP_ERROR_UPDATED);
    assert_true(user.status == BP_OK && count_pairs(seen).pairs < pairs);
    bp_destroy(plain);
    bp_destroy_world(user.world);
    free(boxes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_and_answers_are_those_of_a_plain_array),
        cmocka_unit_test(a_failed_allocation_loses_nothing),
        cmocka_unit_test(bad_input_changes_nothing),
        cmocka_unit_test(the_highest_index_takes_little_memory),
        cmocka_unit_test(too_many_events_are_kept_for_the_next_step),
        cmocka_unit_test(memory_and_work_stay_bounded_under_churn),
        cmocka_unit_test(a_deep_tree_stays_valid_as_it_grows_and_shrinks),
        cmocka_unit_test(an_edit_from_a_callback_ends_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
