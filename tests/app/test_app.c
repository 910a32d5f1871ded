/* The demo's state, commands and tools, with no window. */
#include "bits.h"
#include "charts.h"
#include "colliding.h"
#include "driver.h"
#include "oracle.h"

TEST(the_default_scene_costs_what_the_docs_say) {
    static const uint64_t ranges[][3] = {
        {1, 499500, 499500}, {2, 34000, 36500}, {3, 4000, 6500}, {7, 30750, 31750}};
    app *state = open_app("uniform", 1000);
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        play(state, format("%d", (int)ranges[i][0]).text);
        assert_in_range(state->doc->panes[0].run.counts.checks, ranges[i][1], ranges[i][2]);
    }
    app_destroy(state);
}

TEST(exactly_the_colliding_boxes_are_marked) {
    app *state = open_app("giants", 500);
    for (size_t i = 0; exact_method_at(i); i++) {
        play(state, exact_method_at(i)->key);
        size_t marked = 0;
        for (size_t a = 0; a < 500; a++) {
            bool collides = false;
            for (size_t b = 0; b < 500; b++) {
                collides |= a != b && oracle_collide(state->doc->drawing.boxes.boxes[a],
                                                     state->doc->drawing.boxes.boxes[b], false);
            }
            assert_int_equal(has_bit(state->doc->panes[0].colliding, a), collides);
            marked += collides;
        }
        assert_int_equal(state->doc->panes[0].colliding_count, marked);
    }
    app_destroy(state);
}

TEST(the_inspectors_counts_add_up_to_the_frames) {
    app *state = open_app("giants", 100);
    play(state, "space");
    for (size_t i = 0; method_at(i); i++) {
        uint64_t checks = 0;
        uint64_t hits = 0;
        play(state, method_at(i)->key);
        for (uint32_t box = 0; box < 100; box++) {
            inspect(state, box);
            checks += number_after(state, "checked against ");
            hits += number_after(state, "and hits ");
        }
        /* The others check some pairs more than once, and the inspector counts boxes. */
        const bool checks_once = strstr("brute quadtree sweep bvh", method_at(i)->name);
        const bp_counts *counts = &state->doc->panes[0].run.counts;
        assert_in_range(checks, checks_once ? 2 * counts->checks : 1, 2 * counts->checks);
        assert_int_equal(hits, 2 * counts->pairs);
    }
    app_destroy(state);
}

TEST(a_clicked_box_has_fewer_checks_under_each_better_method) {
    app *state = open_app("uniform", 1000);
    const bp_box box = state->doc->drawing.boxes.boxes[77];
    drag_in_world(state, box.min_x + 5, box.min_y + 5, box.min_x + 5, box.min_y + 5);
    play(state, "1");
    assert_shown(state, "Box 77 It is checked against 999 of 999, ");
    play(state, "2");
    const uint64_t in_cell = number_after(state, "checked against ");
    assert_in_range(in_cell, 40, 300);
    play(state, "3");
    assert_in_range(number_after(state, "checked against "), 0, in_cell - 1);
    app_destroy(state);
}

TEST(verifying_passes_exact_methods_and_lists_the_shortcuts_misses) {
    app *state = open_app("uniform", 1000);
    play(state, "v");
    for (size_t i = 0; exact_method_at(i); i++) {
        play(state, exact_method_at(i)->key);
        assert_int_equal(number_after(state, "finds the same "),
                         state->doc->panes[0].run.counts.pairs);
    }
    play(state, "7");
    uint64_t missed = 0;
    uint64_t expected = 0;
    for (int frame = 0; frame < 200; frame++, advance(state, 5)) {
        const uint64_t pairs = state->doc->panes[0].run.counts.pairs;
        const uint64_t now =
            strstr(screen_text(state), "Wrong") ? number_after(state, "It misses ") : 0;
        assert_shown(state, format(" %d pairs.", (int)(pairs + now)).text);
        missed += now;
        expected += pairs + now;
    }
    /* Centres are 5 px apart on average, and there are three borders each way: 15/1280 + 15/720. */
    assert_in_range(missed * 1000 / expected, 27, 37);
    app_destroy(state);
}

TEST(a_hopeless_frame_is_cut_short_and_says_so) {
    app *state = open_app("pile", 300000);
    play(state, "1");
    assert_true(!(state->doc->panes[0].run.status == BP_OK) &&
                state->doc->panes[0].run.counts.checks <= FRAME_BUDGET);
    play(state, "v");
    assert_shown(state, "Gave up");
    assert_shown(state, "Not verified");
    app_destroy(state);
    state = open_app("uniform", 1000000);
    assert_false((state->doc->panes[0].run.status == BP_OK));
    play(state, "6");
    assert_true((state->doc->panes[0].run.status == BP_OK));
    app_destroy(state);
}

TEST(a_method_that_gives_up_changes_no_colour) {
    app *state = open_app("uniform", 50000);
    const pane *frame = &state->doc->panes[0];
    assert_true(frame->run.status != BP_OK && frame->colliding_count == 17774);
    play(state, "space");
    inspect(state, 7);
    play(state, "1");
    assert_true(frame->run.status != BP_OK && frame->colliding_count == 17774);
    play(state, "6");
    assert_true(frame->run.status == BP_OK && frame->colliding_count == 17774);
    app_destroy(state);
    state = open_app("pile", 20000);
    assert_true(!(state->doc->panes[0].run.status == BP_OK) &&
                state->doc->panes[0].colliding_count == 20000);
    app_destroy(state);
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

TEST(a_slow_race_still_runs_on_one_frame) {
    app *state = open_app("uniform", 6000);
    play(state, "tab");
    assert_shown(state, "Brute force Gave up: too much work Grid 4x4 Waiting");
    advance(state, 5);
    assert_shown(state, "All 5 that finish find the same pairs.");
    app_destroy(state);
}

static void finish_chart(app *state) {
    while (strstr(screen_text(state), "Measuring…")) {
        assert_not_shown(state, "loses from");
        advance(state, 1);
    }
}

TEST(the_chart_says_where_brute_loses_and_a_click_goes_to_that_count) {
    app *state = open_app("uniform", 100);
    play(state, "c");
    finish_chart(state);
    assert_in_range(number_after(state, "Brute force loses from "), 2, 5);
    play(state, "click@boxes-500");
    assert_int_equal(state->doc->drawing.boxes.count, 500);
    app_destroy(state);
}

TEST(zooming_keeps_the_point_under_the_pointer) {
    app *state = open_app("uniform", 1000);
    play(state, "wheel@400,200,7");
    const bp_point at = unproject(&state->doc->camera, (point){400, 200});
    assert_float_equal(camera_transform(&state->doc->camera).scale, pow(1.25, 7), 1e-5);
    assert_true(at.x == 400 && at.y == 200);
    play(state, "click@fit");
    const transform projection = camera_transform(&state->doc->camera);
    assert_true(projection.scale == 1 && projection.origin.x == 0 && projection.origin.y == 0);
    app_destroy(state);
}

TEST(escape_closes_before_it_quits) {
    app *state = open_app("uniform", 2);
    play(state, "down");
    assert_int_equal(state->doc->drawing.boxes.count, 2);
    play(state, "up");
    assert_int_equal(state->doc->drawing.boxes.count, 5);
    play(state, "h");
    play(state, "escape");
    assert_true(!tool_state(state, &help_tool) && !state->requests.quit);
    play(state, "escape");
    assert_true(state->requests.quit);
    app_destroy(state);
}

TEST(a_coarsened_grid_is_owned_up_to) {
    app *state = open_app("giants", 1000);
    assert_string_equal(describe_caveat(&state->doc->panes[0].instance).text, "");
    state->doc->panes[0].config.options.grid_columns =
        state->doc->panes[0].config.options.grid_rows = 2048;
    play(state, "2");
    assert_contains(describe_caveat(&state->doc->panes[0].instance).text, "to 512x512");
    app_destroy(state);
}

TEST(a_panel_never_opens_unseen_after_o) {
    app *state = open_app("uniform", 2);
    state->shows_overlay = false;
    play(state, "tab");
    assert_false(state->shows_overlay);
    play(state, "o");
    play(state, "o");
    play(state, "c");
    assert_true(state->shows_overlay);
    app_destroy(state);
}

TEST(times_are_held_still_long_enough_to_read) {
    frame_timer times = {0};
    while (!times.is_settled) {
        assert_true(times.shown.detect_ms == 0);
        frame_timer_add(&times, (frame_times){2, 5, 25});
    }
    for (int i = 0; i < 9; i++) {
        frame_timer_add(&times, (frame_times){4, 5, 25});
        assert_true(times.shown.detect_ms == 2);
    }
    frame_timer_add(&times, (frame_times){4, 5, 25});
    assert_true(times.shown.detect_ms > 3);
}

TEST(scripts_are_parsed_or_refused_whole) {
    script parsed;
    message error;
    assert_true(script_parse("1:Space,2:wheel@3,4,-5;2:drop@a,b.csv\n7:esc", &parsed, &error));
    assert_int_equal(parsed.count, 4);
    assert_true(parsed.actions[1].kind == ACTION_WHEEL && parsed.actions[1].numbers[2] == -5);
    assert_string_equal(parsed.actions[2].text, "a,b.csv");
    assert_string_equal(parsed.actions[3].text, "Esc");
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
    const tool *const order[] = {&help_tool, &race_tool, &find_tool, &inspector_tool,
                                 &verifier_tool};
    app *state = open_app("uniform", 100);
    inspect(state, 3);
    play(state, "c f v tab h");
    assert_null(tool_state(state, &scaling_chart_tool));
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        assert_non_null(tool_state(state, order[i]));
        play(state, "esc");
        assert_false(tool_state(state, order[i]) || state->requests.quit);
    }
    app_destroy(state);
}

TEST(tools_notice_when_their_work_is_stale) {
    app *state = open_app("uniform", 100);
    play(state, "tab right");
    assert_int_equal(number_after(state, "Grid 6x6 "), state->doc->panes[0].run.counts.checks);

    play(state, "c");
    finish_chart(state);
    play(state, "up");
    static const char *const changes[] = {"s", "right"};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        finish_chart(state);
        assert_shown(state, "loses from");
        play(state, changes[i]);
        assert_not_shown(state, "loses from");
    }

    play(state, "t 1");
    assert_int_equal(number_after(state, "step 1 of "),
                     200 + 200 * 199 / 2 + state->doc->panes[0].run.counts.pairs);
    advance(state, 200);
    assert_not_shown(state, "step 1 of ");
    play(state, "s");
    assert_shown(state, "step 1 of ");
    app_destroy(state);
}

TEST(the_inspector_follows_its_box_until_that_is_gone) {
    app *state = open_app("uniform", 100);
    inspect(state, 70);
    camera_zoom(&state->doc->camera, (point){0, 0}, 2);
    double offset = state->doc->camera.centre.x - state->doc->drawing.boxes.boxes[70].min_x;
    advance(state, 30);
    assert_true(fabs(state->doc->camera.centre.x - state->doc->drawing.boxes.boxes[70].min_x -
                     offset) < 1e-6);
    play(state, "r");
    assert_true(tool_state(state, &inspector_tool));
    play(state, "down");
    assert_false(tool_state(state, &inspector_tool));
    play(state, "0");
    inspect(state, 7);
    play(state, "s");
    assert_false(tool_state(state, &inspector_tool));
    app_destroy(state);
}

TEST(a_searching_tool_shrinks_the_frames_budget) {
    app *state = open_app("uniform", 10000);
    play(state, "1");
    assert_true((state->doc->panes[0].run.status == BP_OK));
    play(state, "v");
    assert_false((state->doc->panes[0].run.status == BP_OK));
    app_destroy(state);
}

TEST(only_some_keys_repeat_and_none_is_bound_twice) {
    app *state = open_app("uniform", 2);
    assert_false(press_key(state, "space", true) || state->doc->paused);
    assert_true(press_key(state, "N", true) && state->doc->paused);
    command a;
    command b;
    for (size_t i = 0; command_at(i, &a); i++) {
        for (size_t j = i + 1; a.key && command_at(j, &b); j++) {
            require(!b.key || strcmp(a.key, b.key) != 0, "%s is bound twice", a.key);
        }
    }
    app_destroy(state);
}

TEST(the_race_notices_a_method_that_is_wrong) {
    app *state = open_app("uniform", 1000);
    play(state, "tab click@race-bvh");
    assert_shown(state, "All 6 find the same pairs.");
    assert_string_equal(state->doc->panes[0].config.method->name, "bvh");
    method_info wrong = *method_named("centre-grid");
    wrong.inexact = false;
    method_append(&wrong);
    play(state, "tab tab");
    assert_shown(state, "Their pairs differ.");
    app_destroy(state);
    method_append(NULL);
}

TEST(a_notice_keeps_frames_coming_and_a_fault_yields_to_escape) {
    app *state = open_app("uniform", 2);
    play(state, "space");
    assert_true(app_is_idle(state));
    notify_of_error(state, "a fault");
    assert_false(app_is_idle(state));
    play(state, "escape");
    assert_true(app_is_idle(state) && !state->requests.quit);
    app_destroy(state);
}

TEST(a_paused_world_is_timed_until_its_figures_settle) {
    app *state = open_app("uniform", 2);
    state->shows_timings = state->doc->paused = true;
    play(state, "1");
    for (int frame = 0; frame < 1 + MAX_TIME_SAMPLES; frame++) {
        assert_false(app_is_idle(state));
        frame_timer_add(&state->doc->panes[0].times, (frame_times){frame ? 1 : 50, 2, 17});
    }
    assert_true(app_is_idle(state) && state->doc->panes[0].times.shown.detect_ms == 1);
    app_destroy(state);
}

TEST(an_axis_holds_still_while_its_values_jitter) {
    log_axis axis = {0};
    widen_axis(&axis, 990);
    const log_axis first = axis;
    widen_axis(&axis, 1010);
    widen_axis(&axis, 800);
    assert_true(axis.first == first.first && axis.last == first.last &&
                axis_share(&axis, 1010) < 1);
}

TEST(escape_leaves_full_screen_before_it_quits) {
    app *state = open_app("uniform", 2);
    play(state, "f11");
    play(state, "escape");
    assert_false(state->is_full_screen || state->requests.quit);
    app_destroy(state);
}

TEST(a_setting_reaches_the_sizes_between_the_doublings) {
    static const char *const sizes[] = {"6x6", "8x8", "12x12", "16x16", "24x24"};
    app *state = open_app("uniform", 1000);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        play(state, "right");
        assert_string_equal(describe_method(&state->doc->panes[0].config).text + strlen("grid "),
                            sizes[i]);
    }
    for (int i = 0; i < 12; i++) {
        play(state, "right");
    }
    assert_shown(state, "It has chosen 29 × 16.");
    app_destroy(state);
}

TEST(the_best_grid_size_is_the_bottom_of_a_curve_and_a_click_sets_it) {
    app *state = open_app("uniform", 1000);
    play(state, "space a");
    advance(state, 60);
    assert_true(app_is_idle(state));
    const uint64_t least = number_after(state, "Checks and node tests ");
    for (int value = 1; value <= 18; value++) {
        play(state, format("click@value-%d", value).text);
        const uint64_t checks = state->doc->panes[0].run.counts.checks;
        assert_in_range(checks, least, value == 1 ? 499500 : 499499);
        const short_string best =
            format("%s at %s", format_number(least).text,
                   grid_setting.value(&state->doc->panes[0].config.options).text);
        assert_int_equal(strstr(screen_text(state), best.text) != NULL, checks == least);
    }
    play(state, "5");
    assert_shown(state, "BVH has no setting");
    app_destroy(state);
}

TEST(thin_scenes_open_where_their_boxes_can_be_seen) {
    static const char *const scenes[] = {"column", "cross"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        app *state = open_app(scenes[i], 5000);
        bp_point min = unproject(&state->doc->camera, (point){0, 0});
        bp_point max = unproject(&state->doc->camera, (point){1280, 720});
        size_t seen = 0;
        for (size_t box = 0; box < 5000; box++) {
            seen += oracle_collide(state->doc->drawing.boxes.boxes[box],
                                   (bp_box){min.x, min.y, max.x, max.y}, false);
        }
        assert_true(fabs(camera_transform(&state->doc->camera).scale - 1) < 1e-9 && seen > 40);
        app_destroy(state);
    }
}

TEST(the_centre_grid_spends_no_frame_on_drawing_too_many_cells) {
    app *state = open_app("uniform", 100);
    play(state, "7");
    pane *shown = focused_pane(state);
    shown->config.options.grid_columns = 512;
    shown->config.options.grid_rows = 512;
    advance(state, 1);
    assert_int_equal(shown->instance.cells.count, 512 * 512);
    assert_not_shown(state, "too many cells");
    shown->config.options.grid_columns = 1024;
    shown->config.options.grid_rows = 1024;
    advance(state, 1);
    assert_int_equal(shown->instance.cells.count, 0);
    assert_true(shown->instance.cells.capacity < 1024 * 1024); /* the run was ended early */
    assert_shown(state, "It has too many cells to draw.");
    shown->config.options.grid_columns = 512;
    shown->config.options.grid_rows = 512;
    assert_true(show_scene(state->doc, (scene_options){scene_named("uniform"), 200001, 1, 0.5F}));
    advance(state, 1);
    assert_int_equal(shown->instance.cells.count, 0);
    app_destroy(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_centre_grid_spends_no_frame_on_drawing_too_many_cells),
        cmocka_unit_test(the_default_scene_costs_what_the_docs_say),
        cmocka_unit_test(exactly_the_colliding_boxes_are_marked),
        cmocka_unit_test(the_inspectors_counts_add_up_to_the_frames),
        cmocka_unit_test(a_clicked_box_has_fewer_checks_under_each_better_method),
        cmocka_unit_test(verifying_passes_exact_methods_and_lists_the_shortcuts_misses),
        cmocka_unit_test(a_hopeless_frame_is_cut_short_and_says_so),
        cmocka_unit_test(a_method_that_gives_up_changes_no_colour),
        cmocka_unit_test(the_search_for_colliding_boxes_agrees_with_a_plain_loop),
        cmocka_unit_test(a_slow_race_still_runs_on_one_frame),
        cmocka_unit_test(the_chart_says_where_brute_loses_and_a_click_goes_to_that_count),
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
        cmocka_unit_test(the_race_notices_a_method_that_is_wrong),
        cmocka_unit_test(a_notice_keeps_frames_coming_and_a_fault_yields_to_escape),
        cmocka_unit_test(a_paused_world_is_timed_until_its_figures_settle),
        cmocka_unit_test(an_axis_holds_still_while_its_values_jitter),
        cmocka_unit_test(escape_leaves_full_screen_before_it_quits),
        cmocka_unit_test(a_setting_reaches_the_sizes_between_the_doublings),
        cmocka_unit_test(the_best_grid_size_is_the_bottom_of_a_curve_and_a_click_sets_it),
        cmocka_unit_test(thin_scenes_open_where_their_boxes_can_be_seen),
    };
    register_tools();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
