/* Editing and finding. */
#include "editor.h"
#include "hands.h"
#include "oracle.h"
#include "query.h"

TEST(find_reports_what_a_plain_loop_finds_for_a_fraction_of_its_checks) {
    lab *state = open_lab("uniform", 1000);
    const query *asked = state->tools[TOOL_QUERY];
    const query_work *work = &asked->in[0];
    press(state, "f");
    make_gesture(state, &(gesture){GESTURE_HOVER, .x = 500, .y = 250});
    for (size_t i = 0; exact_method_at(i); i++) {
        press(state, exact_method_at(i)->key);
        assert_memory_equal(&asked->region, (&(bp_box){440, 190, 560, 310}), sizeof(bp_box));
        size_t inside = 0;
        for (size_t box = 0; box < 1000; box++) {
            inside += oracle_collide(state->stage.boxes.boxes[box], asked->region, false);
        }
        assert_int_equal(work->found_count, inside);
        assert_in_range(work->checked_count, i ? inside : 1000, i ? 200 : 1000);
        assert_true((work->cell_count > 0) == (i > 0));
    }
    press(state, "f");
    assert_true(work->found_count == 1 && work->hit.fraction < 1);
    press(state, "f");
    assert_int_equal(work->found_count, NEAREST_WANTED);
    const float ray_fraction = work->hit.fraction;
    press(state, "f");
    assert_true(work->found_count == 1 && work->hit.fraction < ray_fraction);
    assert_true(oracle_collide(work->stopped, state->stage.boxes.boxes[work->found[0]], false));
    press(state, "7");
    assert_false(work->was_asked);
    for (size_t kind = asked->kind; kind < QUERY_KINDS; kind++) {
        press(state, "f");
    }
    assert_false(lab_is_open(state, TOOL_QUERY));
    lab_destroy(state);
}

TEST(any_edits_can_be_undone_and_the_scene_moves_on_as_before) {
    for (uint64_t seed = 0; seed < 16; seed++) {
        rng random = {seed};
        lab *state = open_lab(scene_name(seed % scene_count()), 300);
        const world *boxes = &state->stage.boxes;
        world untouched;
        assert_true(world_copy(&untouched, boxes));
        press(state, "space");
        press(state, "e");
        for (int edits = 0; edits < 60; edits++) {
            view seen = camera_view(&state->camera);
            bp_box box =
                boxes->count ? boxes->boxes[random_below(&random, boxes->count)] : (bp_box){0};
            double x = (box.min_x + (double)random_below(&random, 12) - seen.origin_x) * seen.scale;
            double y = (box.min_y + (double)random_below(&random, 12) - seen.origin_y) * seen.scale;
            uint32_t roll = random_below(&random, 40);
            if (roll < 10) {
                make_gesture(state, &(gesture){GESTURE_RIGHT_CLICK, .x = x, .y = y});
            } else if (roll > 10 || edits == 0) {
                drag_by_hand(state, x, y, random_below(&random, 1400), random_below(&random, 800));
            } else {
                press(state, "x");
            }
        }
        assert_true(state->stage.undo.count > 20);
        while (state->stage.undo.count > 0) {
            press(state, "z");
        }
        press(state, "space");
        advance(state, 199);
        for (int step = 0; step < 200; step++) {
            world_step(&untouched, &(thread_pool){0});
        }
        assert_int_equal(boxes->count, 300);
        assert_memory_equal(boxes->boxes, untouched.boxes, 300 * sizeof(bp_box));
        world_free(&untouched);
        lab_destroy(state);
    }
}

TEST(a_box_that_is_put_down_leaves_its_crowd_and_keeps_its_speed) {
    lab *state = open_lab("pile", 5);
    const world *boxes = &state->stage.boxes;
    const editor *hand = state->tools[TOOL_EDITOR];
    press(state, "0");
    press(state, "e");
    make_gesture(state, &(gesture){GESTURE_PRESS, .x = boxes->boxes[0].min_x + 5,
                                   .y = boxes->boxes[0].min_y + 5});
    const uint32_t held = hand->box;
    make_gesture(state, &(gesture){GESTURE_DRAG, .x = 100, .y = 100});
    bp_box put = boxes->boxes[held];
    advance(state, 10);
    assert_memory_equal(&boxes->boxes[held], &put, sizeof put);
    make_gesture(state, &(gesture){GESTURE_RELEASE, .x = 100, .y = 100});
    advance(state, 1);
    assert_true(hand->before.how.vx != 0 &&
                boxes->boxes[held].min_x == put.min_x + hand->before.how.vx);
    lab_destroy(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(find_reports_what_a_plain_loop_finds_for_a_fraction_of_its_checks),
        cmocka_unit_test(any_edits_can_be_undone_and_the_scene_moves_on_as_before),
        cmocka_unit_test(a_box_that_is_put_down_leaves_its_crowd_and_keeps_its_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
