/* The demo's state and commands, with no SDL and a clock that only ticks. */
#include "bits.h"
#include "commands.h"
#include "comparison.h"
#include "oracle.h"
#include "script.h"
#include "testing.h"

static double ticking_clock(void) {
    static double now;
    return ++now;
}

static void advance(lab *state, unsigned frames) {
    message error;
    for (; frames > 0; frames--) {
        require(lab_advance(state, 1, &error), "%s", error.text);
    }
}

static lab *open_lab(const char *scene, size_t boxes) {
    lab_setup setup = {
        .on = {.now_ms = ticking_clock},
        .chosen = {BP_METHOD_GRID, {.grid_columns = 4, .grid_rows = 4, .axis = BP_AXIS_X}},
        .recipe = {scene_named(scene), boxes, 1, 10},
        .width = 1280,
        .height = 720};
    lab *state = lab_create(&setup);
    message error;
    require(state && lab_show_scene(state, setup.recipe, &error), "no lab");
    advance(state, 1);
    return state;
}

static void press(lab *state, const char *name) {
    const key_binding *key = find_key(name);
    key->run(state, key->argument);
    advance(state, 1);
}

TEST(the_default_scene_costs_what_the_docs_say) {
    static const uint64_t ranges[][3] = {
        {1, 499500, 499500}, {2, 34000, 36500}, {3, 4000, 6500}, {7, 62500, 64500}};
    lab *state = open_lab("uniform", 1000);
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        press(state, say("%d", (int)ranges[i][0]).text);
        assert_in_range(state->frame.counts.checks, ranges[i][1], ranges[i][2]);
    }
    lab_destroy(state);
}

TEST(exactly_the_colliding_boxes_are_marked) {
    lab *state = open_lab("giants", 500);
    for (int method = 1; method <= LIBRARY_METHODS; method++) {
        press(state, say("%d", method).text);
        size_t marked = 0;
        for (size_t a = 0; a < 500; a++) {
            bool collides = false;
            for (size_t b = 0; b < 500; b++) {
                collides |=
                    a != b && oracle_collide(state->boxes.boxes[a], state->boxes.boxes[b], false);
            }
            assert_int_equal(has_bit(state->frame.colliding, a), collides);
            marked += collides;
        }
        assert_int_equal(state->frame.colliding_count, marked);
    }
    lab_destroy(state);
}

TEST(all_boxes_traces_sum_to_twice_the_checks) {
    lab *state = open_lab("giants", 300);
    for (int method = 1; method <= METHOD_CENTRE_GRID; method++) {
        press(state, say("%d", method).text);
        uint64_t checks = 0;
        uint64_t hits = 0;
        for (state->watched.box = 0; state->watched.box < 300; state->watched.box++) {
            assert_int_equal(inspect(&state->watched, &state->method, 300), BP_OK);
            checks += state->watched.checks;
            hits += state->watched.hits;
        }
        assert_int_equal(checks, 2 * state->frame.counts.checks);
        assert_int_equal(hits, 2 * state->frame.counts.pairs);
    }
    lab_destroy(state);
}

TEST(the_fan_collapses_from_brute_to_quadtree) {
    lab *state = open_lab("uniform", 1000);
    click_at(state, state->boxes.boxes[77].min_x + 5, state->boxes.boxes[77].min_y + 5);
    assert_int_equal(state->watched.box, 77);
    press(state, "1");
    assert_contains(describe_inspection(&state->watched, 1000).text,
                    "checked against 999 of 999, ");
    press(state, "2");
    size_t in_cell = state->watched.others;
    assert_in_range(in_cell, 40, 300);
    press(state, "3");
    assert_in_range(state->watched.others, 0, in_cell - 1);
    lab_destroy(state);
}

TEST(a_replay_freezes_the_frame_and_ends_on_its_colours) {
    lab *state = open_lab("uniform", 1000);
    bp_box before = state->boxes.boxes[0];
    press(state, "t");
    advance(state, 60);
    assert_int_equal(state->playback.played, 1 + 20);
    press(state, "n");
    advance(state, 10);
    assert_int_equal(state->playback.played, 1 + 20 + 1);
    press(state, "space");
    for (int i = 0; i < 20; i++) {
        press(state, "up");
    }
    assert_int_equal(state->playback.played, state->frame.counts.checks);
    assert_int_equal(state->playback.pairs, state->frame.counts.pairs);
    assert_memory_equal(state->playback.colliding, state->frame.colliding, 1000 / 8);
    assert_memory_equal(&state->boxes.boxes[0], &before, sizeof before);
    assert_true(lab_is_at_rest(state));
    lab_destroy(state);
}

TEST(verifying_passes_exact_methods_and_lists_the_shortcuts_misses) {
    lab *state = open_lab("uniform", 1000);
    press(state, "v");
    for (int method = 1; method <= LIBRARY_METHODS; method++) {
        press(state, say("%d", method).text);
        assert_true(state->audit.result == VERDICT_SAME && state->audit.reference_method != method);
    }
    press(state, "7");
    uint64_t missed = 0;
    uint64_t expected = 0;
    for (int frame = 0; frame < 200; frame++, advance(state, 5)) {
        assert_int_equal(state->audit.missed + state->frame.counts.pairs, state->audit.expected);
        assert_true(state->audit.extra == 0 && state->audit.shown == state->audit.missed);
        missed += state->audit.missed;
        expected += state->audit.expected;
    }
    /* Centres are 5 px apart on average, and there are three borders each way: 15/1280 + 15/720. */
    assert_in_range(missed * 1000 / expected, 27, 37);
    lab_destroy(state);
}

TEST(a_hopeless_frame_is_cut_short_and_says_so) {
    lab *state = open_lab("pile", 300000);
    press(state, "1");
    assert_true(!state->frame.complete && state->frame.counts.checks <= FRAME_BUDGET);
    press(state, "v");
    assert_int_equal(state->audit.result, VERDICT_UNKNOWN);
    lab_destroy(state);
    state = open_lab("uniform", 1000000);
    assert_false(state->frame.complete);
    press(state, "6");
    assert_true(state->frame.complete);
    lab_destroy(state);
}

TEST(a_slow_race_still_runs_on_one_frame) {
    lab *state = open_lab("uniform", 6000);
    press(state, "tab");
    assert_false(state->contest.judged);
    advance(state, 5);
    assert_true(state->contest.judged && state->contest.agree);
    assert_int_equal(state->contest.lanes[0].result.status, BP_OVER_BUDGET);
    lab_destroy(state);
}

TEST(the_chart_marks_where_brute_loses_for_good) {
    scaling chart = {.cost = {{1, 4, 4, 16, 64}, {2, 3, 5, 8, 16}}, .points = {5, 5}, .rung = 5};
    assert_int_equal(brute_loses_from(&chart), 3);
    chart.points[1] = 0;
    assert_int_equal(brute_loses_from(&chart), LADDER_RUNGS);
}

TEST(zooming_keeps_the_point_under_the_pointer) {
    lab *state = open_lab("uniform", 1000);
    camera_zoom(&state->eye, 300, 200, 7);
    view seen = camera_view(&state->eye);
    assert_float_equal(seen.scale, pow(1.25, 7), 1e-5);
    assert_float_equal((seen.origin_x + 300 / seen.scale), 300, 1e-4);
    assert_float_equal((seen.origin_y + 200 / seen.scale), 200, 1e-4);
    press(state, "0");
    seen = camera_view(&state->eye);
    assert_true(seen.scale == 1 && seen.origin_x == 0 && seen.origin_y == 0);
    lab_destroy(state);
}

TEST(escape_closes_before_it_quits) {
    lab *state = open_lab("uniform", 2);
    press(state, "down");
    assert_int_equal(state->boxes.count, 2);
    press(state, "up");
    assert_int_equal(state->boxes.count, 5);
    press(state, "h");
    press(state, "escape");
    assert_true(state->open == PANEL_NONE && !state->wants_quit);
    press(state, "escape");
    assert_true(state->wants_quit);
    lab_destroy(state);
}

TEST(a_coarsened_grid_is_owned_up_to) {
    lab *state = open_lab("giants", 1000);
    assert_string_equal(describe_coarsening(&state->method, &state->now.chosen, &state->boxes).text,
                        "");
    state->now.chosen.options.grid_columns = state->now.chosen.options.grid_rows = 2048;
    press(state, "2");
    assert_contains(describe_coarsening(&state->method, &state->now.chosen, &state->boxes).text,
                    "to 512x512");
    lab_destroy(state);
}

TEST(a_panel_never_opens_unseen_after_o) {
    lab *state = open_lab("uniform", 2);
    press(state, "tab");
    assert_false(state->now.overlay);
    press(state, "o");
    press(state, "o");
    press(state, "c");
    assert_true(state->now.overlay);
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

TEST(a_comparison_fails_if_the_pairs_differ) {
    world touching = {
        .bounds = {0, 0, 2, 1}, .count = 2, .boxes = (bp_box[]){{0, 0, 1, 1}, {1, 0, 2, 1}}};
    comparison runs = {.on = &(host){.now_ms = ticking_clock}, .start = &touching, .frames = 2};
    message error;
    assert_true(comparison_open(&runs, &error));
    assert_true(comparison_run(&runs, &(standing){.method = BP_METHOD_BRUTE}, &error));
    assert_true(comparison_run(&runs, &(standing){.method = BP_METHOD_BVH}, &error));
    assert_false(
        comparison_run(&runs, &(standing){.method = BP_METHOD_GRID, .options.strict = 1}, &error));
    assert_contains(error.text, "disagree on frame 1: grid finds 0 pairs");
    comparison_close(&runs);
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
        {"space", "FRAME:ACTION"},           {"1:z", "choose from 1, 2"},
        {"2:n 1:n", "at \"1:n\": frames"},   {"1:click@5", "click@X,Y"},
        {"1:click@5,6x", "click@X,Y"},       {"1:resize@0,9", "64 to 8192"},
        {"99999999999999999999:n", "FRAME"}, {"1:drop@", "drop@FILE"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(script_parse(bad[i][0], &parsed, &error));
        assert_contains(error.text, bad[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_scene_costs_what_the_docs_say),
        cmocka_unit_test(exactly_the_colliding_boxes_are_marked),
        cmocka_unit_test(all_boxes_traces_sum_to_twice_the_checks),
        cmocka_unit_test(the_fan_collapses_from_brute_to_quadtree),
        cmocka_unit_test(a_replay_freezes_the_frame_and_ends_on_its_colours),
        cmocka_unit_test(verifying_passes_exact_methods_and_lists_the_shortcuts_misses),
        cmocka_unit_test(a_hopeless_frame_is_cut_short_and_says_so),
        cmocka_unit_test(a_slow_race_still_runs_on_one_frame),
        cmocka_unit_test(the_chart_marks_where_brute_loses_for_good),
        cmocka_unit_test(zooming_keeps_the_point_under_the_pointer),
        cmocka_unit_test(escape_closes_before_it_quits),
        cmocka_unit_test(a_coarsened_grid_is_owned_up_to),
        cmocka_unit_test(a_panel_never_opens_unseen_after_o),
        cmocka_unit_test(times_are_held_still_long_enough_to_read),
        cmocka_unit_test(a_comparison_fails_if_the_pairs_differ),
        cmocka_unit_test(scripts_are_parsed_or_refused_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
