/* A world whose boxes keep moving, which brings about fat boxes, kept pairs and both modes. */
#include "world_model.h"

/* What a run has brought about, so that the tests can tell that they still test it. */
typedef struct tally {
    size_t steps_in_tree, steps_rebuilding, returns_to_tree, fat_boxes, escapes_from_batch;
} tally;

static bp_box shifted(bp_box box, double x, double y) {
    return (bp_box){bp_to_float(box.min_x + x), bp_to_float(box.min_y + y),
                    bp_to_float(box.max_x + x), bp_to_float(box.max_y + y)};
}

/* Each box keeps its own direction. `speed` is in lengths of its sides. */
static void move_box(model *self, uint32_t index, double speed) {
    const body *old = &self->now[index];
    rng own = {index};
    const double x = bp_length_on(&old->box, BP_X) * rng_between(&own, -speed, speed);
    const double y = bp_length_on(&old->box, BP_Y) * rng_between(&own, -speed, speed);
    set_box(self, index, shifted(old->box, x, y), old->filter);
}

static void count_boxes(const bp_world *world, tally *seen) {
    if (world->is_rebuilding) {
        seen->escapes_from_batch += world->leaves.item_count;
        return;
    }
    for (uint32_t slot = 0; slot < world->slots.count; slot++) {
        seen->fat_boxes += BP_HAS_FLAG(&world->slots, fat, slot);
    }
}

/* Saves the world with its pending edits, steps it, and restores it. */
static void step_and_roll_back(model *self) {
    bp_world *saved;
    assert_int_equal(bp_create_world(&OPTIONS(.strict = self->options.strict), &saved), BP_OK);
    assert_int_equal(bp_copy_world(saved, self->world), BP_OK);
    validate_world(saved);
    static body last[MOST];
    memcpy(last, self->last, sizeof last);
    check_step(self);
    if (!has_failed(self, bp_copy_world(self->world, saved))) {
        memcpy(self->last, last, sizeof last);
    }
    bp_destroy_world(saved);
}

/* The new box has the old one's index and place, so its contacts both end and begin. */
static void replace_box(model *self, uint32_t index) {
    const body old = self->now[index];
    if (old.life) {
        remove_box(self, index);
        set_box(self, index, old.box, old.filter);
    }
}

static void play_frame(model *self, size_t first, size_t awake, double speed, tally *seen) {
    rng *random = &self->random;
    for (size_t i = first; i < first + awake; i++) {
        const uint32_t index = (uint32_t)(i % self->count);
        if (self->now[index].life && random_below(random, 40) > 0) {
            move_box(self, index, speed);
        }
    }
    for (size_t edits = random_below(random, 3); edits > 0; edits--) {
        edit_at_random(self, 2);
    }
    if (random_below(random, 3) == 0) {
        replace_box(self, random_below(random, self->count));
    }
    if (random_below(random, 12) == 0) {
        step_and_roll_back(self);
    }
    validate_world(self->world);
    count_boxes(self->world, seen);
    if (random_below(random, 8) == 0) {
        check_queries(self);
    }
    const bool was_rebuilding = self->world->is_rebuilding;
    check_step(self);
    validate_world(self->world);
    if (random_below(random, 16) == 0) {
        check_queries(self);
    }
    seen->steps_rebuilding += self->world->is_rebuilding;
    seen->steps_in_tree += !self->world->is_rebuilding;
    seen->returns_to_tree += was_rebuilding && !self->world->is_rebuilding;
}

static void play_phases(model *self, tally *seen) {
    static const size_t percents[] = {2, 2, 10, 30, 100};
    static const double speeds[] = {0, 0.05, 0.05, 0.3, 3};
    rng *random = &self->random;
    for (uint32_t i = 0; i < self->count; i++) {
        set_box(self, i, self->places[i], open_filter);
    }
    for (size_t phase = 0; phase < 6; phase++) {
        const size_t awake = self->count * percents[random_below(random, COUNT_OF(percents))] / 100;
        const double speed = speeds[random_below(random, COUNT_OF(speeds))];
        const size_t first = random_below(random, self->count);
        for (size_t frame = 0; frame < 12; frame++) {
            play_frame(self, first + frame * awake / 20, awake, speed, seen);
        }
    }
}

static void assert_all_came_about(const tally *seen) {
    assert_true(seen->steps_in_tree > 200 && seen->steps_rebuilding > 200);
    assert_true(seen->returns_to_tree > 10);
    assert_true(seen->fat_boxes > 1000 && seen->escapes_from_batch > 200);
}

TEST(moving_boxes_give_the_events_and_answers_of_a_plain_array) {
    tally seen = {0};
    const char *wanted = getenv("WORLD_RUNS");
    const uint64_t runs = wanted ? strtoul(wanted, NULL, 10) : 60;
    for (uint64_t seed = 0; seed < runs; seed++) {
        model *self = open_model(seed, seed % 30 == 0 ? MOST / 2 : 1 + mix_bits(seed) % 250);
        self->uses_layers = seed % 3 == 0;
        play_phases(self, &seen);
        close_model(self);
    }
    assert_all_came_about(&seen);
}

TEST(a_failed_allocation_loses_nothing_in_either_mode) {
    tally seen = {0};
    size_t failures = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        model *self = open_model(seed, 150);
        self->uses_layers = seed % 3 == 0;
        self->memory.failing_call = self->memory.calls + 1;
        play_phases(self, &seen);
        failures += self->failures;
        close_model(self);
    }
    assert_true(failures > 200);
    assert_all_came_about(&seen);
}

static bp_world *world_of(const bp_box *boxes, uint32_t count) {
    bp_world *world;
    assert_int_equal(bp_create_world(NULL, &world), BP_OK);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(bp_set_box(world, i, boxes[i], NULL), BP_OK);
    }
    assert_int_equal(bp_step_world(world, &(bp_events){0}), BP_OK);
    return world;
}

static void move_first(bp_world *world, bp_box *boxes, uint32_t count, size_t frames) {
    for (size_t frame = 0; frame < frames; frame++) {
        for (uint32_t i = 0; i < count; i++) {
            boxes[i] = shifted(boxes[i], 0.125, 0.125);
            assert_int_equal(bp_set_box(world, i, boxes[i], NULL), BP_OK);
        }
        assert_int_equal(bp_step_world(world, &(bp_events){0}), BP_OK);
    }
}

TEST(a_world_rebuilds_only_while_many_boxes_move) {
    enum { BOXES = 5000 };
    bp_box *boxes = named_layout("touching tiles", BOXES);
    bp_world *world = world_of(boxes, BOXES);
    move_first(world, boxes, BOXES / 20, 30);
    assert_false(world->is_rebuilding);
    move_first(world, boxes, BOXES, 2);
    assert_true(world->is_rebuilding);
    move_first(world, boxes, BOXES / 100, 2);
    assert_true(world->is_rebuilding);
    move_first(world, boxes, BOXES / 100, 8);
    assert_false(world->is_rebuilding);
    validate_world(world);
    assert_in_range(count_pairs(bp_world_detector(world)).checks, 1, 60 * BOXES);
    bp_destroy_world(world);
    free(boxes);
}

TEST(a_higher_index_changes_no_other_contact_while_rebuilding) {
    enum { BOXES = 100 };
    bp_box *boxes = named_layout("touching tiles", BOXES);
    bp_world *world = world_of(boxes, BOXES);
    move_first(world, boxes, BOXES, 3);
    assert_true(world->is_rebuilding);
    assert_int_equal(bp_set_box(world, 5000, (bp_box){-900, -900, -899, -899}, NULL), BP_OK);
    bp_events events;
    assert_int_equal(bp_step_world(world, &events), BP_OK);
    assert_int_equal(events.began_count + events.ended_count, 0);
    bp_destroy_world(world);
    free(boxes);
}

TEST(a_moving_pile_keeps_few_pairs) {
    enum { BOXES = 600 };
    static bp_box boxes[BOXES];
    for (uint32_t awake = BOXES / 20; awake <= BOXES; awake *= 20) {
        for (size_t i = 0; i < BOXES; i++) {
            boxes[i] = (bp_box){0, 0, 50, 50};
        }
        bp_world *world = world_of(boxes, BOXES);
        move_first(world, boxes, awake, 5);
        assert_in_range(world->kept_pairs.buffer.capacity, 0, BOXES * 300);
        bp_destroy_world(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moving_boxes_give_the_events_and_answers_of_a_plain_array),
        cmocka_unit_test(a_failed_allocation_loses_nothing_in_either_mode),
        cmocka_unit_test(a_world_rebuilds_only_while_many_boxes_move),
        cmocka_unit_test(a_higher_index_changes_no_other_contact_while_rebuilding),
        cmocka_unit_test(a_moving_pile_keeps_few_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
