/* A world against a plain array and loop, over seeded runs of edits, queries and steps. */
#include "world_model.h"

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
    assert_int_equal(bp_step_world(NULL, &(bp_events){0}), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_create_world(NULL, NULL), BP_ERROR_ARGUMENT);
    assert_null(bp_world_detector(NULL));
    validate_world(self->world);
    check_queries(self);
    check_step(self);
    close_model(self);
}

static bool has_moved(const bp_world *world, float x, float y) {
    bp_point moved;
    assert_true(bp_get_box(world, 7, NULL, NULL, &moved));
    return moved.x == x && moved.y == y;
}

TEST(a_box_has_moved_as_far_as_its_min_corner_since_the_last_step) {
    bp_world *world;
    bp_events events;
    assert_int_equal(bp_create_world(NULL, &world), BP_OK);
    bp_set_box(world, 7, (bp_box){0, 0, 4, 4}, NULL);
    bp_set_box(world, 7, (bp_box){10, 20, 14, 24}, NULL);
    assert_true(has_moved(world, 0, 0)); /* it is new */
    bp_step_world(world, &events);
    bp_set_box(world, 7, (bp_box){10, 20, 50, 50}, NULL);
    assert_true(has_moved(world, 0, 0)); /* it has only grown */
    bp_set_box(world, 7, (bp_box){900, 20, 904, 24}, NULL);
    bp_set_box(world, 7, (bp_box){13, 18, 17, 22}, &(bp_filter){1, 2});
    assert_true(has_moved(world, 3, -2));
    bp_step_world(world, &events);
    assert_true(has_moved(world, 0, 0));
    bp_remove_box(world, 7);
    bp_set_box(world, 7, (bp_box){-FLT_MAX, FLT_MAX, 0, FLT_MAX}, NULL);
    assert_true(has_moved(world, 0, 0)); /* it is another box */
    bp_step_world(world, &events);
    bp_set_box(world, 7, (bp_box){FLT_MAX, -FLT_MAX, FLT_MAX, 0}, NULL);
    assert_true(has_moved(world, FLT_MAX, -FLT_MAX));
    bp_destroy_world(world);
}

TEST(a_step_whose_events_are_not_wanted_is_still_a_step) {
    bp_world *world;
    assert_int_equal(bp_create_world(NULL, &world), BP_OK);
    bp_set_box(world, 0, (bp_box){0, 0, 4, 4}, NULL);
    bp_set_box(world, 7, (bp_box){2, 2, 6, 6}, NULL);
    assert_int_equal(bp_step_world(world, NULL), BP_OK);
    bp_set_box(world, 7, (bp_box){12, 2, 16, 6}, NULL);
    assert_true(has_moved(world, 10, 0));
    bp_events events;
    assert_int_equal(bp_step_world(world, &events), BP_OK);
    assert_int_equal(events.began_count, 0);
    assert_int_equal(events.ended_count, 1);
    bp_destroy_world(world);
}

TEST(reading_a_missing_box_writes_nothing) {
    bp_world *world;
    assert_int_equal(bp_create_world(NULL, &world), BP_OK);
    bp_set_box(world, 7, (bp_box){0, 0, 4, 4}, NULL);
    bp_step_world(world, &(bp_events){0});
    assert_true(bp_get_box(world, 7, NULL, NULL, NULL));
    bp_remove_box(world, 7);
    const uint32_t missing[] = {7, 8, 5000, BP_MAX_BOXES, BP_NONE};
    bp_box box = {1, 2, 3, 4};
    bp_filter filter = {5, 6};
    bp_point moved = {7, 8};
    for (size_t i = 0; i < COUNT_OF(missing); i++) {
        assert_false(bp_get_box(world, missing[i], &box, &filter, &moved));
    }
    assert_false(bp_get_box(NULL, 0, &box, &filter, &moved));
    assert_true(box.min_x == 1 && filter.layers == 5 && moved.x == 7);
    bp_destroy_world(world);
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

static uint32_t root_level(const bp_world *world) {
    return bp_node_at(&world->leaves.tree, world->leaves.tree.root)->level;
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
    assert_true(root_level(world) >= 2);
    for (uint32_t i = 0; i < BOXES; i++) {
        assert_int_equal(bp_remove_box(world, i), BP_OK);
        if (i % EDITS_BETWEEN_CHECKS == 0) {
            validate_world(world);
        }
    }
    validate_world(world);
    assert_int_equal(root_level(world), 0);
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
        cmocka_unit_test(a_box_has_moved_as_far_as_its_min_corner_since_the_last_step),
        cmocka_unit_test(a_step_whose_events_are_not_wanted_is_still_a_step),
        cmocka_unit_test(reading_a_missing_box_writes_nothing),
        cmocka_unit_test(the_highest_index_takes_little_memory),
        cmocka_unit_test(too_many_events_are_kept_for_the_next_step),
        cmocka_unit_test(memory_and_work_stay_bounded_under_churn),
        cmocka_unit_test(a_deep_tree_stays_valid_as_it_grows_and_shrinks),
        cmocka_unit_test(an_edit_from_a_callback_ends_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
