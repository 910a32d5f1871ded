/* The demo's state and commands, with no SDL and a clock that only ticks. */
#include "bits.h"
#include "chart.h"
#include "colliding.h"
#include "hands.h"
#include "inspector.h"
#include "oracle.h"
#include "race.h"
#include "replay.h"
#include "script.h"
#include "tuning.h"

TEST(the_default_scene_costs_what_the_docs_say) {
    static const uint64_t ranges[][3] = {
        {1, 499500, 499500}, {2, 34000, 36500}, {3, 4000, 6500}, {7, 62500, 64500}};
    lab *state = open_lab("uniform", 1000);
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        press(state, format("%d", (int)ranges[i][0]).text);
        assert_in_range(state->panes[0].frame.counts.checks, ranges[i][1], ranges[i][2]);
    }
    lab_destroy(state);
}

TEST(exactly_the_colliding_boxes_are_marked) {
    lab *state = open_lab("giants", 500);
    for (size_t i = 0; exact_method_at(i); i++) {
        press(state, exact_method_at(i)->key);
        size_t marked = 0;
        for (size_t a = 0; a < 500; a++) {
            bool collides = false;
            for (size_t b = 0; b < 500; b++) {
                collides |= a != b && oracle_collide(state->stage.boxes.boxes[a],
                                                     state->stage.boxes.boxes[b], false);
            }
            assert_int_equal(has_bit(state->panes[0].frame.colliding, a), collides);
            marked += collides;
        }
        assert_int_equal(state->panes[0].frame.colliding_count, marked);
    }
    lab_destroy(state);
}

TEST(all_boxes_traces_sum_to_twice_the_checks) {
    lab *state = open_lab("giants", 300);
    for (size_t i = 0; method_at(i); i++) {
        press(state, method_at(i)->key);
        uint64_t checks = 0;
        uint64_t hits = 0;
        for (uint32_t box = 0; box < 300; box++) {
            static inspection found;
            assert_int_equal(
                inspect(&found, box, &state->panes[0].method_instance, &state->stage.boxes), BP_OK);
            checks += found.checks;
            hits += found.hits;
        }
        assert_int_equal(checks, 2 * state->panes[0].frame.counts.checks);
        assert_int_equal(hits, 2 * state->panes[0].frame.counts.pairs);
    }
    lab_destroy(state);
}

TEST(the_fan_collapses_from_brute_to_quadtree) {
    lab *state = open_lab("uniform", 1000);
    const inspector *watched = state->tools[TOOL_INSPECTOR];
    click_on(state, 77);
    assert_int_equal(watched->box, 77);
    press(state, "1");
    assert_contains(describe_inspection(&watched->in[0], 1000).text,
                    "checked against 999 of 999, ");
    press(state, "2");
    size_t in_cell = watched->in[0].others;
    assert_in_range(in_cell, 40, 300);
    press(state, "3");
    assert_in_range(watched->in[0].others, 0, in_cell - 1);
    lab_destroy(state);
}

TEST(verifying_passes_exact_methods_and_lists_the_shortcuts_misses) {
    lab *state = open_lab("uniform", 1000);
    const verdict *judged = &state->panes[0].verdict;
    press(state, "v");
    for (size_t i = 0; exact_method_at(i); i++) {
        press(state, exact_method_at(i)->key);
        assert_true(judged->result == FINDING_SAME);
    }
    press(state, "7");
    uint64_t missed = 0;
    uint64_t expected = 0;
    for (int frame = 0; frame < 200; frame++, advance(state, 5)) {
        assert_int_equal(judged->missed + state->panes[0].frame.counts.pairs, judged->expected);
        assert_true(judged->extra == 0 && judged->shown == judged->missed);
        missed += judged->missed;
        expected += judged->expected;
    }
    /* Centres are 5 px apart on average, and there are three borders each way: 15/1280 + 15/720. */
    assert_in_range(missed * 1000 / expected, 27, 37);
    lab_destroy(state);
}

TEST(a_hopeless_frame_is_cut_short_and_says_so) {
    lab *state = open_lab("pile", 300000);
    press(state, "1");
    assert_true(!state->panes[0].frame.complete &&
                state->panes[0].frame.counts.checks <= FRAME_BUDGET);
    press(state, "v");
    assert_int_equal(state->panes[0].verdict.result, FINDING_UNKNOWN);
    lab_destroy(state);
    state = open_lab("uniform", 1000000);
    assert_false(state->panes[0].frame.complete);
    press(state, "6");
    assert_true(state->panes[0].frame.complete);
    lab_destroy(state);
}

TEST(a_method_that_gives_up_changes_no_colour) {
    lab *state = open_lab("uniform", 50000);
    const detection *frame = &state->panes[0].frame;
    assert_true(!frame->complete && frame->colliding_count == 17774);
    press(state, "space");
    click_on(state, 7);
    press(state, "1");
    assert_true(!frame->complete && frame->colliding_count == 17774);
    press(state, "6");
    assert_true(frame->complete && frame->colliding_count == 17774);
    lab_destroy(state);
    state = open_lab("pile", 20000);
    assert_true(!state->panes[0].frame.complete && state->panes[0].frame.colliding_count == 20000);
    lab_destroy(state);
}

TEST(the_search_for_colliding_boxes_agrees_with_a_plain_loop) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        rng random = {seed};
        bp_box boxes[200];
        bp_filter filters[200];
        uint64_t found[4] = {0};
        const world all = {.count = random_below(&random, 200),
                           .boxes = boxes,
                           .filters = seed % 3 ? filters : NULL};
        random_boxes(&random, boxes, all.count);
        for (size_t i = 0; i < all.count; i++) {
            filters[i] =
                (bp_filter){1U << random_below(&random, 6), 1U << random_below(&random, 6)};
        }
        assert_true(mark_colliding(&all, seed % 2, found));
        for (size_t a = 0; a < all.count; a++) {
            bool collides = false;
            for (size_t b = 0; b < all.count; b++) {
                collides |= a != b && oracle_collide(boxes[a], boxes[b], seed % 2) &&
                            filters_allow(&all, a, b);
            }
            assert_int_equal(has_bit(found, a), collides);
        }
    }
}

TEST(undo_forgets_the_oldest_boxes_past_its_cap) {
    static history edits;
    const size_t count = MAX_UNDO_BYTES / sizeof(bp_box) / 3;
    for (size_t i = 0; i < 5; i++) {
        remember_edit(&edits, &(edit){EDIT_REPLACED_ALL, i, .all.count = count});
    }
    assert_true(edits.count == 3 && edits.edits[0].index == 2);
    remember_edit(&edits, &(edit){EDIT_REPLACED_ALL, .all.count = 4 * count});
    assert_int_equal(edits.count, 1);
}

TEST(a_slow_race_still_runs_on_one_frame) {
    lab *state = open_lab("uniform", 6000);
    const race *contest = state->tools[TOOL_RACE];
    press(state, "tab");
    assert_false(contest->judged);
    advance(state, (unsigned)exact_method_count() - 1);
    assert_true(contest->judged && contest->agree);
    assert_int_equal(contest->lanes[0].result.status, BP_OVER_BUDGET);
    lab_destroy(state);
}

TEST(the_chart_marks_where_brute_loses_for_good) {
    chart drawn = {.curves = {{.cost = {1, 4, 4, 16, 64}, .points = 5},
                              {.cost = {2, 3, 5, 8, 16}, .points = 5}},
                   .curve_count = 2,
                   .rung = 5};
    assert_int_equal(loses_from(&drawn, &drawn.curves[0]), 3);
    drawn.curves[1].points = 0;
    assert_int_equal(loses_from(&drawn, &drawn.curves[0]), ROUND_NUMBERS);
}

TEST(zooming_keeps_the_point_under_the_pointer) {
    lab *state = open_lab("uniform", 1000);
    camera_zoom(&state->camera, 300, 200, 7);
    view seen = camera_view(&state->camera);
    assert_float_equal(seen.scale, pow(1.25, 7), 1e-5);
    assert_float_equal((seen.origin_x + 300 / seen.scale), 300, 1e-4);
    assert_float_equal((seen.origin_y + 200 / seen.scale), 200, 1e-4);
    press(state, "0");
    seen = camera_view(&state->camera);
    assert_true(seen.scale == 1 && seen.origin_x == 0 && seen.origin_y == 0);
    lab_destroy(state);
}

TEST(escape_closes_before_it_quits) {
    lab *state = open_lab("uniform", 2);
    press(state, "down");
    assert_int_equal(state->stage.boxes.count, 2);
    press(state, "up");
    assert_int_equal(state->stage.boxes.count, 5);
    press(state, "h");
    press(state, "escape");
    assert_true(!lab_is_open(state, TOOL_HELP) && !state->wants.quit);
    press(state, "escape");
    assert_true(state->wants.quit);
    lab_destroy(state);
}

TEST(a_coarsened_grid_is_owned_up_to) {
    lab *state = open_lab("giants", 1000);
    assert_string_equal(describe_caveat(&state->panes[0].method_instance).text, "");
    state->panes[0].config.options.grid_columns = state->panes[0].config.options.grid_rows = 2048;
    press(state, "2");
    assert_contains(describe_caveat(&state->panes[0].method_instance).text, "to 512x512");
    lab_destroy(state);
}

TEST(a_panel_never_opens_unseen_after_o) {
    lab *state = open_lab("uniform", 2);
    press(state, "tab");
    assert_false(state->shows.overlay);
    press(state, "o");
    press(state, "o");
    press(state, "c");
    assert_true(state->shows.overlay);
    lab_destroy(state);
}

TEST(times_are_held_still_long_enough_to_read) {
    meter times = {0};
    for (int i = 0; i < 10; i++) {
        meter_add(&times, (frame_times){i % 2 ? 1 : 3, 5, 25});
    }
    meter_add(&times, (frame_times){100, 100, 100});
    assert_true(times.shown.detect_ms == 2 && times.history[METER_HISTORY - 1] == 100);
}

TEST(scripts_are_parsed_or_refused_whole) {
    script parsed;
    message error;
    assert_true(script_parse("1:Space,2:wheel@3,4,-5;2:drop@a,b.csv\n7:esc", &parsed, &error));
    assert_int_equal(parsed.count, 4);
    assert_true(parsed.actions[1].kind == ACTION_WHEEL && parsed.actions[1].numbers[2] == -5);
    assert_string_equal(parsed.actions[2].text, "a,b.csv");
    assert_string_equal(parsed.actions[3].text, "escape");
    script_free(&parsed);
    static const char *const bad[][2] = {
        {"space", "FRAME:ACTION"},           {"1:j", "choose from 1, 2"},
        {"2:n 1:n", "at \"1:n\": frames"},   {"1:click@5", "click@X,Y"},
        {"1:click@5,6x", "click@X,Y"},       {"1:resize@0,9", "64 to 8192"},
        {"99999999999999999999:n", "FRAME"}, {"1:drop@", "drop@FILE"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(script_parse(bad[i][0], &parsed, &error));
        assert_contains(error.text, bad[i][1]);
    }
}

TEST(escape_closes_the_tools_from_the_top_down) {
    static const tool_id order[] = {TOOL_RACE, TOOL_REPLAY, TOOL_INSPECTOR, TOOL_VERIFIER};
    lab *state = open_lab("uniform", 100);
    click_on(state, 3);
    press(state, "c");
    press(state, "t");
    press(state, "v");
    press(state, "tab");
    assert_false(lab_is_open(state, TOOL_CHART));
    assert_int_equal(lab_running_tool(state, LAYER_BOX), NO_TOOL);
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        assert_true(lab_is_open(state, order[i]));
        press(state, "escape");
        assert_false(lab_is_open(state, order[i]) || state->wants.quit);
    }
    lab_destroy(state);
}

TEST(tools_notice_when_their_work_is_stale) {
    lab *state = open_lab("uniform", 100);
    const race *contest = state->tools[TOOL_RACE];
    const chart *drawn = state->tools[TOOL_CHART];
    const replay *playback = state->tools[TOOL_REPLAY];
    press(state, "tab");
    press(state, "right");
    assert_int_equal(contest->lanes[1].result.counts.checks, state->panes[0].frame.counts.checks);

    press(state, "c");
    advance(state, 20);
    press(state, "up");
    assert_true(drawn->curves[0].points > 1);
    static const char *const changes[] = {"s", "right"};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        advance(state, 20);
        press(state, changes[i]);
        assert_int_equal(drawn->curves[0].points, 0);
    }

    press(state, "t");
    press(state, "1");
    assert_int_equal(playback->played.steps,
                     200 + 200 * 199 / 2 + state->panes[0].frame.counts.pairs);
    advance(state, 200);
    press(state, "s");
    assert_int_equal(playback->played.now.steps, 1);
    lab_destroy(state);
}

TEST(the_inspector_follows_its_box_until_that_is_gone) {
    lab *state = open_lab("uniform", 100);
    click_on(state, 70);
    camera_zoom(&state->camera, 0, 0, 3);
    double offset = state->camera.centre_x - state->stage.boxes.boxes[70].min_x;
    advance(state, 30);
    assert_true(fabs(state->camera.centre_x - state->stage.boxes.boxes[70].min_x - offset) < 1e-6);
    press(state, "r");
    assert_true(lab_is_open(state, TOOL_INSPECTOR));
    press(state, "down");
    assert_false(lab_is_open(state, TOOL_INSPECTOR));
    press(state, "0");
    click_on(state, 7);
    press(state, "s");
    assert_false(lab_is_open(state, TOOL_INSPECTOR));
    lab_destroy(state);
}

TEST(a_searching_tool_shrinks_the_frames_budget) {
    lab *state = open_lab("uniform", 10000);
    press(state, "1");
    assert_true(state->panes[0].frame.complete);
    press(state, "v");
    assert_false(state->panes[0].frame.complete);
    lab_destroy(state);
}

TEST(only_some_keys_repeat_and_none_is_bound_twice) {
    lab *state = open_lab("uniform", 2);
    assert_false(press_key(state, "space", true) || state->paused);
    assert_true(press_key(state, "N", true) && state->paused);
    key_row a;
    key_row b;
    for (size_t i = 0; key_at(i, &a); i++) {
        for (size_t j = i + 1; a.name && key_at(j, &b); j++) {
            require(!b.name || strcmp(a.name, b.name) != 0, "%s is bound twice", a.name);
        }
    }
    lab_destroy(state);
}

TEST(the_race_notices_a_lane_that_is_wrong) {
    lab *state = open_lab("uniform", 1000);
    race *contest = state->tools[TOOL_RACE];
    press(state, "tab");
    assert_true(contest->judged && contest->agree);
    contest->lanes[2].config.method = method_named("centre-grid");
    advance(state, 1);
    assert_true(contest->judged && !contest->agree);
    lab_destroy(state);
}

TEST(a_notice_keeps_frames_coming_and_a_fault_yields_to_escape) {
    lab *state = open_lab("uniform", 2);
    press(state, "space");
    assert_true(lab_is_at_rest(state));
    lab_notify(state, "a fault", true);
    assert_false(lab_is_at_rest(state));
    press(state, "escape");
    assert_true(lab_is_at_rest(state) && !state->wants.quit);
    lab_destroy(state);
}

TEST(a_paused_world_is_timed_until_its_figures_settle) {
    lab *state = open_lab("uniform", 2);
    state->shows.timings = state->paused = true;
    press(state, "1");
    for (int frame = 0; frame < 15; frame++) {
        assert_false(lab_is_at_rest(state));
        meter_add(&state->panes[0].times, (frame_times){frame ? 1 : 50, 2, 17});
    }
    assert_true(lab_is_at_rest(state) && state->panes[0].times.shown.detect_ms == 1);
    lab_destroy(state);
}

TEST(the_races_axes_hold_still) {
    lab *state = open_lab("uniform", 1000);
    const race *contest = state->tools[TOOL_RACE];
    press(state, "tab");
    decades first = contest->axes.checks;
    advance(state, 200);
    assert_memory_equal(&contest->axes.checks, &first, sizeof first);
    lab_destroy(state);
}

TEST(escape_leaves_full_screen_before_it_quits) {
    lab *state = open_lab("uniform", 2);
    press(state, "f11");
    press(state, "escape");
    assert_false(state->shows.full_screen || state->wants.quit);
    lab_destroy(state);
}

TEST(a_setting_reaches_the_sizes_between_the_doublings) {
    static const char *const sizes[] = {"6x6", "8x8", "12x12", "16x16", "24x24"};
    lab *state = open_lab("uniform", 1000);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        press(state, "right");
        assert_string_equal(
            describe_instance(&state->panes[0].method_instance).text + strlen("grid "), sizes[i]);
    }
    for (int i = 0; i < 12; i++) {
        press(state, "right");
    }
    assert_string_equal(describe_instance(&state->panes[0].method_instance).text,
                        "grid auto 29x16");
    lab_destroy(state);
}

TEST(the_best_grid_size_is_the_bottom_of_a_curve) {
    lab *state = open_lab("uniform", 1000);
    const tuning *tuned = state->tools[TOOL_TUNING];
    press(state, "space");
    press(state, "a");
    advance(state, 80);
    assert_true(tuning_is_done(tuned) && lab_is_at_rest(state));
    assert_int_equal(tuned->values[0].result.counts.checks, 499500);
    assert_int_equal(tuned->values[3].result.counts.checks, state->panes[0].frame.counts.checks);
    assert_true(tests_of(&tuned->values[12]) < tests_of(&tuned->values[6]) &&
                tests_of(&tuned->values[12]) < tests_of(&tuned->values[16]));
    press(state, "4");
    assert_int_equal(tuned->count, 3);
    press(state, "5");
    assert_int_equal(tuned->count, 0);
    lab_destroy(state);
}

TEST(thin_scenes_open_where_their_boxes_can_be_seen) {
    static const char *const scenes[] = {"column", "cross"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        lab *state = open_lab(scenes[i], 5000);
        bp_point min = camera_point(&state->camera, 0, 0);
        bp_point max = camera_point(&state->camera, 1280, 720);
        size_t seen = 0;
        for (size_t box = 0; box < 5000; box++) {
            seen += oracle_collide(state->stage.boxes.boxes[box],
                                   (bp_box){min.x, min.y, max.x, max.y}, false);
        }
        assert_true(fabs(camera_view(&state->camera).scale - 1) < 1e-9 && seen > 40);
        lab_destroy(state);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_scene_costs_what_the_docs_say),
        cmocka_unit_test(exactly_the_colliding_boxes_are_marked),
        cmocka_unit_test(all_boxes_traces_sum_to_twice_the_checks),
        cmocka_unit_test(the_fan_collapses_from_brute_to_quadtree),
        cmocka_unit_test(verifying_passes_exact_methods_and_lists_the_shortcuts_misses),
        cmocka_unit_test(a_hopeless_frame_is_cut_short_and_says_so),
        cmocka_unit_test(a_method_that_gives_up_changes_no_colour),
        cmocka_unit_test(the_search_for_colliding_boxes_agrees_with_a_plain_loop),
        cmocka_unit_test(undo_forgets_the_oldest_boxes_past_its_cap),
        cmocka_unit_test(a_slow_race_still_runs_on_one_frame),
        cmocka_unit_test(the_chart_marks_where_brute_loses_for_good),
        cmocka_unit_test(zooming_keeps_the_point_under_the_pointer),
        cmocka_unit_test(escape_closes_before_it_quits),
        cmocka_unit_test(a_coarsened_grid_is_owned_up_to),
        cmocka_unit_test(a_panel_never_opens_unseen_after_o),
        cmocka_unit_test(times_are_held_still_long_enough_to_read),
        cmocka_unit_test(scripts_are_parsed_or_refused_whole),
        cmocka_unit_test(escape_closes_the_tools_from_the_top_down),
        cmocka_unit_test(tools_notice_when_their_work_is_stale),
        cmocka_unit_test(the_inspector_follows_its_box_until_that_is_gone),
        cmocka_unit_test(a_searching_tool_shrinks_the_frames_budget),
        cmocka_unit_test(only_some_keys_repeat_and_none_is_bound_twice),
        cmocka_unit_test(the_race_notices_a_lane_that_is_wrong),
        cmocka_unit_test(a_notice_keeps_frames_coming_and_a_fault_yields_to_escape),
        cmocka_unit_test(a_paused_world_is_timed_until_its_figures_settle),
        cmocka_unit_test(the_races_axes_hold_still),
        cmocka_unit_test(escape_leaves_full_screen_before_it_quits),
        cmocka_unit_test(a_setting_reaches_the_sizes_between_the_doublings),
        cmocka_unit_test(the_best_grid_size_is_the_bottom_of_a_curve),
        cmocka_unit_test(thin_scenes_open_where_their_boxes_can_be_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
