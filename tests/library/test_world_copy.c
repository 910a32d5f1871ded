/* bp_copy_world. A copy is checked as any world is: against a plain array of what it should hold.
 */
#include "world_model.h"

/* A model whose world can be copied to and from that of `other`. Its other options are its own. */
static model *open_model_like(const model *other, uint64_t seed) {
    model *self = open_model(seed, other->count);
    bp_destroy_world(self->world);
    self->options.strict = other->options.strict;
    assert_int_equal(bp_create_world(&self->options, &self->world), BP_OK);
    return self;
}

static void expect_boxes_of(model *to, const model *from) {
    memcpy(to->now, from->now, sizeof to->now);
    memcpy(to->last, from->last, sizeof to->last);
    to->lives = from->lives;
}

static void copy_model(model *to, const model *from) {
    assert_int_equal(bp_copy_world(to->world, from->world), BP_OK);
    expect_boxes_of(to, from);
}

static void clear_model(model *self) {
    assert_int_equal(bp_copy_world(self->world, NULL), BP_OK);
    memset(self->now, 0, sizeof self->now);
    memset(self->last, 0, sizeof self->last);
}

static void make_edits(model *self, size_t edits) {
    for (size_t i = 0; i < edits; i++) {
        edit_at_random(self, 2);
    }
}

/* Leaves edits of every kind pending. */
static void fill(model *self, size_t edits) {
    make_edits(self, edits);
    check_step(self);
    make_edits(self, edits / 4);
}

static void check_all(model *self) {
    validate_world(self->world);
    check_queries(self);
    check_step(self);
}

/* The worlds differ in method, kernel and allocator, and at times in size and in having layers. */
TEST(worlds_that_are_copied_over_each_other_stay_right) {
    enum { MODELS = 3, TURNS = 30 };
    for (uint64_t seed = 0; seed < 40; seed++) {
        model *models[MODELS] = {
            open_model(seed, seed % 20 == 0 ? MOST : 1 + mix_bits(seed) % 200)};
        for (size_t i = 1; i < MODELS; i++) {
            models[i] = open_model_like(models[0], seed + 100 * i);
        }
        models[0]->uses_layers = true;
        rng random = {seed};
        for (size_t turn = 0; turn < TURNS; turn++) {
            model *self = models[random_below(&random, MODELS)];
            const model *other = models[random_below(&random, MODELS)];
            if (random_below(&random, 8) == 0) {
                clear_model(self);
            } else if (self == other) {
                assert_int_equal(bp_copy_world(self->world, self->world), BP_OK);
            } else {
                copy_model(self, other);
            }
            if (random_below(&random, 2) == 0) {
                check_all(self);
            }
            make_edits(self, random_below(&random, 2 * self->count));
        }
        for (size_t i = 0; i < MODELS; i++) {
            check_all(models[i]);
            close_model(models[i]);
        }
    }
}

TEST(a_copy_outlives_its_source) {
    model *from = open_model(1, 300);
    model *to = open_model_like(from, 2);
    fill(from, 600);
    copy_model(to, from);
    close_model(from);
    check_all(to);
    play(to, true);
    close_model(to);
}

/* The old layers must not come back when the world grows again, and has filters again. */
TEST(a_smaller_world_without_layers_replaces_a_large_one_with_them) {
    model *to = open_model(3, MOST);
    model *from = open_model_like(to, 4);
    to->uses_layers = true;
    fill(to, 4 * MOST);
    fill(from, 20);
    copy_model(to, from);
    to->uses_layers = false;
    make_edits(to, 4 * MOST);
    set_box(to, 0, to->places[0], (bp_filter){1, 1});
    check_all(to);
    close_model(from);
    close_model(to);
}

TEST(indices_that_are_far_apart_are_copied_and_dropped) {
    const uint32_t kept[] = {5, 70000, BP_MAX_BOXES - 1};
    const uint32_t dropped[] = {6, 30000, 900000};
    const bp_box box = {0, 0, 1, 1};
    bp_world *from;
    bp_world *to;
    assert_int_equal(bp_create_world(NULL, &from), BP_OK);
    assert_int_equal(bp_create_world(NULL, &to), BP_OK);
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        assert_int_equal(bp_set_box(from, kept[i], box, NULL), BP_OK);
        assert_int_equal(bp_set_box(to, dropped[i], box, NULL), BP_OK);
    }
    assert_int_equal(bp_copy_world(to, from), BP_OK);
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        assert_true(bp_get_box(to, kept[i], NULL, NULL, NULL));
        assert_false(bp_get_box(to, dropped[i], NULL, NULL, NULL));
    }
    assert_in_range(bp_memory_used(bp_world_detector(to)), 1, 1000000);
    assert_int_equal(bp_copy_world(to, NULL), BP_OK);
    assert_false(bp_get_box(to, BP_MAX_BOXES - 1, NULL, NULL, NULL));
    bp_destroy_world(from);
    bp_destroy_world(to);
}

/* Makes the copy's allocation number `call` fail. False if the copy needs fewer. */
static bool survives_failure(const model *from, size_t edits_before, size_t call) {
    model *to = open_model_like(from, call);
    fill(to, edits_before);
    to->memory.failing_call = to->memory.calls + call;
    const bp_status status = bp_copy_world(to->world, from->world);
    to->memory.failing_call = 0;
    if (status != BP_OK) {
        assert_int_equal(status, BP_ERROR_MEMORY);
        check_all(to);
        copy_model(to, from);
    }
    expect_boxes_of(to, from);
    check_all(to);
    close_model(to);
    return status != BP_OK;
}

TEST(a_copy_that_runs_out_of_memory_changes_nothing) {
    model *from = open_model(6, MOST);
    from->uses_layers = true;
    fill(from, 3 * MOST);
    size_t failures = 0;
    for (size_t edits_before = 0; edits_before <= 100; edits_before += 100) {
        for (size_t call = 1; survives_failure(from, edits_before, call); call++) {
            failures++;
        }
    }
    assert_true(failures >= 10);
    close_model(from);
}

TEST(saving_and_restoring_allocate_nothing_once_there_is_room) {
    model *live = open_model(8, MOST);
    model *large = open_model_like(live, 9);
    model *small = open_model_like(live, 10);
    fill(large, 3 * MOST);
    fill(small, 10);
    copy_model(live, large);
    const size_t calls = live->memory.calls + large->memory.calls + small->memory.calls;
    copy_model(live, small);
    copy_model(small, live); /* the spare room of `live` is not copied */
    clear_model(live);
    copy_model(live, large);
    copy_model(large, live);
    assert_int_equal(live->memory.calls + large->memory.calls + small->memory.calls, calls);
    check_all(large);
    close_model(small);
    close_model(large);
    close_model(live);
}

static bp_world *two_touching_boxes(bp_options options) {
    bp_world *world;
    assert_int_equal(bp_create_world(&options, &world), BP_OK);
    assert_int_equal(bp_set_box(world, 0, (bp_box){0, 0, 1, 1}, NULL), BP_OK);
    assert_int_equal(bp_set_box(world, 1, (bp_box){1, 0, 2, 1}, NULL), BP_OK);
    return world;
}

TEST(a_copy_needs_a_target_with_the_same_rule_for_touching) {
    bp_world *touching = two_touching_boxes(OPTIONS(.strict = false));
    bp_world *strict = two_touching_boxes(OPTIONS(.strict = true));
    assert_int_equal(bp_remove_box(strict, 1), BP_OK);
    assert_int_equal(bp_copy_world(strict, touching), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_copy_world(touching, strict), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_copy_world(NULL, touching), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_copy_world(NULL, NULL), BP_ERROR_ARGUMENT);
    assert_true(bp_get_box(touching, 1, NULL, NULL, NULL));
    assert_false(bp_get_box(strict, 1, NULL, NULL, NULL));
    assert_int_equal(bp_copy_world(strict, NULL), BP_OK);
    bp_destroy_world(strict);
    bp_destroy_world(touching);
}

TEST(a_copy_keeps_its_own_limit_on_events) {
    bp_world *from = two_touching_boxes(OPTIONS(.max_pairs = 3));
    bp_world *to = two_touching_boxes(OPTIONS(.max_pairs = 2));
    bp_events events;
    assert_int_equal(bp_set_box(from, 2, (bp_box){0, 0, 2, 1}, NULL), BP_OK);
    assert_int_equal(bp_copy_world(to, from), BP_OK);
    assert_int_equal(bp_step_world(to, &events), BP_ERROR_TOO_MANY);
    assert_int_equal(bp_step_world(from, &events), BP_OK);
    bp_destroy_world(to);
    bp_destroy_world(from);
}

TEST(the_last_events_outlast_a_copy) {
    bp_world *world = two_touching_boxes(OPTIONS(.strict = false));
    bp_world *other = two_touching_boxes(OPTIONS(.strict = false));
    bp_events events;
    assert_int_equal(bp_step_world(world, &events), BP_OK);
    assert_int_equal(bp_set_box(other, 1, (bp_box){5, 5, 6, 6}, NULL), BP_OK);
    assert_int_equal(bp_set_box(other, 2, (bp_box){5, 5, 6, 6}, NULL), BP_OK);
    assert_int_equal(bp_step_world(other, &(bp_events){0}), BP_OK);
    assert_int_equal(bp_copy_world(world, other), BP_OK);
    assert_int_equal(bp_copy_world(world, NULL), BP_OK);
    assert_int_equal(events.began_count, 1);
    assert_memory_equal(events.began, (&(bp_contact){0, 1, 0, 1}), sizeof(bp_contact));
    bp_destroy_world(other);
    bp_destroy_world(world);
}

typedef struct copier {
    bp_world *to;
    const bp_world *from;
} copier;

static bool copy_at_box(void *user, uint32_t index) {
    (void)index;
    const copier *self = user;
    assert_int_equal(bp_copy_world(self->to, self->from), BP_OK);
    return true;
}

static bp_status search_and_copy(const bp_world *searched, copier copy) {
    const bp_box all = {-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX};
    return bp_query_region(bp_world_detector(searched), all, BP_ALL_LAYERS, copy_at_box, &copy);
}

TEST(a_copy_from_a_callback_ends_only_a_search_of_its_target) {
    model *searched = open_model(11, 200);
    model *other = open_model_like(searched, 12);
    bp_world *world = searched->world;
    fill(searched, 400);
    assert_int_equal(search_and_copy(world, (copier){world, world}), BP_OK);
    assert_int_equal(search_and_copy(world, (copier){other->world, world}), BP_OK);
    expect_boxes_of(other, searched);
    assert_int_equal(search_and_copy(world, (copier){world, NULL}), BP_ERROR_UPDATED);
    assert_int_equal(count_pairs(bp_world_detector(world)).pairs, 0);
    fill(other, 400);
    assert_int_equal(bp_set_box(world, 0, (bp_box){0, 0, 1, 1}, NULL), BP_OK);
    assert_int_equal(search_and_copy(world, (copier){world, other->world}), BP_ERROR_UPDATED);
    expect_boxes_of(searched, other);
    check_all(searched);
    close_model(other);
    close_model(searched);
}

static bool clear_at_pairs(void *world, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)pairs;
    (void)count;
    (void)worker;
    return bp_copy_world(world, NULL) == BP_ERROR_UPDATED;
}

/* It has several pages of nodes, which the models are too small for. */
TEST(a_large_copy_is_searched_on_threads_and_cannot_be_replaced_meanwhile) {
    enum { BOXES = 30000 };
    bp_box *boxes = named_layout("touching tiles", BOXES);
    bp_world *from;
    bp_world *to;
    assert_int_equal(bp_create_world(NULL, &from), BP_OK);
    assert_int_equal(bp_create_world(&OPTIONS(.threads = 3, .parallel_for = threads_for), &to),
                     BP_OK);
    for (uint32_t i = 0; i < BOXES; i++) {
        assert_int_equal(bp_set_box(from, i, boxes[i], NULL), BP_OK);
    }
    assert_int_equal(bp_copy_world(to, from), BP_OK);
    const bp_detector *seen = bp_world_detector(to);
    assert_int_equal(bp_find_pairs(seen, SEARCH(.on_pairs = clear_at_pairs, .user = to), NULL),
                     BP_ERROR_UPDATED);
    validate_world(to);
    assert_int_equal(count_pairs(seen).pairs, count_pairs(bp_world_detector(from)).pairs);
    bp_destroy_world(to);
    bp_destroy_world(from);
    free(boxes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worlds_that_are_copied_over_each_other_stay_right),
        cmocka_unit_test(a_copy_outlives_its_source),
        cmocka_unit_test(a_smaller_world_without_layers_replaces_a_large_one_with_them),
        cmocka_unit_test(indices_that_are_far_apart_are_copied_and_dropped),
        cmocka_unit_test(a_copy_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(saving_and_restoring_allocate_nothing_once_there_is_room),
        cmocka_unit_test(a_copy_needs_a_target_with_the_same_rule_for_touching),
        cmocka_unit_test(a_copy_keeps_its_own_limit_on_events),
        cmocka_unit_test(the_last_events_outlast_a_copy),
        cmocka_unit_test(a_copy_from_a_callback_ends_only_a_search_of_its_target),
        cmocka_unit_test(a_large_copy_is_searched_on_threads_and_cannot_be_replaced_meanwhile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
