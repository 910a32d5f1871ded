/* The figures of the card, the inspector, the race and the charts. The clock here is a fake, under
 * which every search takes the same time. */
#include "bits.h"
#include "driver.h"
#include "oracle.h"
#include "scratch_files.h"

#define WARM_TEXT "250 µs"
static const double warm_ms = 0.25;
static const double cold_ms = 4;

static struct {
    double now_ms;
    double search_ms; /* passes at each reading */
} fake;

double now_ms(void) {
    fake.now_ms += fake.search_ms;
    return fake.now_ms;
}

double clock_tick_ms(void) {
    return 0;
}

static app *open_timed_app(size_t boxes) {
    fake.search_ms = warm_ms;
    app *state = open_app("uniform", boxes);
    state->shows_timings = true;
    return state;
}

static void run_frames(app *state, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        note_frame_times(state, fake.search_ms, 20);
        advance(state, 1);
    }
}

static void run_until_shown(app *state, const char *text) {
    for (int frame = 0; frame < 1000 && !strstr(screen_text(state), text); frame++) {
        run_frames(state, 1);
    }
    assert_shown(state, text);
}

static void run_until_gone(app *state, const char *text) {
    for (int frame = 0; frame < 1000 && strstr(screen_text(state), text); frame++) {
        run_frames(state, 1);
    }
    assert_not_shown(state, text);
}

/* ---- When a time has settled ---- */

static size_t runs_to_settle(double first_ms, double later_ms, double factor) {
    time_samples times = {0};
    add_time_sample(&times, first_ms);
    while (!times.is_settled && times.runs < 1000) {
        add_time_sample(&times, later_ms);
        later_ms *= factor;
    }
    return times.runs;
}

TEST(slow_runs_settle_in_few_runs_and_endless_falling_settles_at_last) {
    assert_int_equal(runs_to_settle(500, 1, 1), 1 + MAX_TIME_SAMPLES);
    assert_int_equal(runs_to_settle(500, 400, 1), 3);
    assert_int_equal(runs_to_settle(1, 1, 0.9), 60);
}

TEST(neither_a_cold_start_nor_a_stall_is_in_a_settled_time) {
    rng random = {1};
    for (int trial = 0; trial < 500; trial++) {
        const double warm = rng_between(&random, 0.001, 0.2);
        const double cold = warm * rng_between(&random, 3, 20);
        const size_t cold_runs = (size_t)rng_between(&random, 0, 10);
        const size_t stalled_run = (size_t)rng_between(&random, 0, 20);
        time_samples times = {0};
        while (!times.is_settled) {
            const double ms = times.runs < cold_runs ? cold : warm;
            add_time_sample(&times, times.runs == stalled_run ? 300 : ms);
        }
        require(typical_sample(&times) < warm * 1.01, "trial %d", trial);
    }
}

/* ---- The card and the race ---- */

TEST(after_any_change_the_screen_says_measuring_and_then_only_warm_times) {
    /* Each of these changes what is timed. */
    static const char *const changes[] = {"right",   "r",   "s",       "d r",
                                          "space r", "u r", "up down", "4"};
    app *state = open_timed_app(20);
    rng random = {7};
    for (int trial = 0; trial < 60; trial++) {
        const char *change = changes[random_below(&random, COUNT_OF(changes))];
        const int cold_frames = (int)rng_between(&random, 0, 8);
        play(state, trial % 2 ? "2" : "3");
        run_frames(state, 20);
        fake.search_ms = cold_ms;
        play(state, change);
        for (int frame = 0; frame < 30; frame++) {
            if (frame == cold_frames) {
                fake.search_ms = warm_ms;
            }
            if (frame < cold_frames) {
                assert_shown(state, "detection " MEASURING_TEXT);
            }
            /* A change of method leaves the race as it was, so the next test judges its rows. */
            if (!tool_state(state, &race_tool)) {
                assert_not_shown(state, " ms");
            }
            run_frames(state, 1);
        }
        assert_shown(state, "detection " WARM_TEXT);
        assert_not_shown(state, "easuring");
    }
    app_destroy(state);
}

TEST(the_race_names_no_winner_until_every_time_has_settled) {
    /* With the larger count, one method runs in each frame. */
    const size_t counts[] = {20, 2001};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        app *state = open_timed_app(counts[i]);
        fake.search_ms = cold_ms;
        play(state, "u");
        int frames = 0;
        for (; frames < 300 && !strstr(screen_text(state), "is fastest"); frames++) {
            assert_shown(state, "Measuring… on ");
            assert_not_shown(state, " ms");
            fake.search_ms = frames < 6 ? cold_ms : warm_ms;
            run_frames(state, 1);
        }
        assert_in_range(frames, MAX_TIME_SAMPLES, 299);
        run_frames(state, 1); /* the card's times come a frame after the race's */
        assert_not_shown(state, "easuring");
        assert_not_shown(state, " ms");
        play(state, "s");
        assert_not_shown(state, "is fastest");
        app_destroy(state);
    }
}

TEST(the_time_of_a_search_that_gave_up_is_never_shown) {
    app *state = open_timed_app(6000);
    play(state, "space 1 v"); /* the verifier leaves brute force too small a budget */
    fake.search_ms = 60;
    run_frames(state, 4);
    assert_shown(state, "– pairs");
    assert_shown(state, "detection –");
    play(state, "v");
    assert_shown(state, "detection " MEASURING_TEXT);
    app_destroy(state);
}

TEST(still_boxes_have_no_frame_rate) {
    app *state = open_timed_app(20);
    run_until_shown(state, "FPS 50");
    play(state, "space");
    notify(state, "A notice keeps frames coming.");
    run_frames(state, 1);
    assert_shown(state, "FPS –");
    app_destroy(state);
}

TEST(the_size_slider_is_offered_only_where_it_changes_the_boxes) {
    for (size_t scene = 0; scene < scene_count(); scene++) {
        world small;
        world large;
        assert_true(scene_make(&(scene_options){scene, 30, 1, 10}, &small));
        assert_true(scene_make(&(scene_options){scene, 30, 1, 20}, &large));
        const bool has_effect = memcmp(small.boxes, large.boxes, 30 * sizeof(bp_box)) != 0;
        world_free(&small);
        world_free(&large);

        app *state = open_app(scene_name(scene), 30);
        assert_int_equal(ui_find(&state->ui, "size") != NULL, has_effect);
        play(state, "]");
        assert_int_equal(state->doc->drawing.scene.box_size > 10, has_effect);
        assert_int_equal(strstr(screen_text(state), "has its own sizes") == NULL, has_effect);
        app_destroy(state);
    }
}

TEST(a_pair_on_the_card_is_always_two_boxes_that_collide) {
    const char *const keys[] = {"1", "2", "4"};
    app *state = open_app("pile", 10);
    play(state, "space");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        play(state, keys[i]);
        const char *first = strstr(screen_text(state), "pair");
        assert_null(strstr(first + 1, "pair"));
        assert_shown(state, "45 pairs");
        assert_shown(state, i == 0 ? "Every box against every other" : "As many as brute force");
    }
    app_destroy(state);
}

/* ---- The charts ---- */

TEST(the_chart_by_setting_names_no_best_value_until_it_is_complete) {
    app *state = open_timed_app(20);
    play(state, "3 a");
    for (int frame = 0; frame < 5; frame++) {
        assert_shown(state, "Time " MEASURING_TEXT);
        run_frames(state, 1);
    }
    run_until_shown(state, "Time " WARM_TEXT " at ");
    assert_not_shown(state, "node tests " MEASURING_TEXT);
    app_destroy(state);
}

TEST(the_chart_by_boxes_starts_again_when_its_unit_changes) {
    app *state = open_timed_app(20);
    /* The chart of a file ends at the file's count, so it is soon complete. */
    FILE *file = fopen("row.csv", "w");
    assert_non_null(file);
    assert_true(fputs("x,y,w,h\n", file) >= 0);
    for (int i = 0; i < 200; i++) {
        assert_true(fprintf(file, "%d,0,5,5\n", i * 10) > 0);
    }
    assert_int_equal(fclose(file), 0);
    play(state, "drop@row.csv c");
    run_until_gone(state, "Measuring…");
    assert_shown(state, "Time, as the boxes grow");
    assert_not_shown(state, "loses from"); /* all the times are equal */

    state->shows_timings = false;
    run_frames(state, 1);
    assert_shown(state, "Checks and node tests, as the boxes grow Measuring…");
    run_until_shown(state, "Brute force loses from");

    state->shows_timings = true;
    run_frames(state, 1);
    assert_shown(state, "Time, as the boxes grow Measuring…");
    app_destroy(state);
}

static size_t count_lines(const app *state) {
    size_t lines = 0;
    for (size_t i = 0; i < state->ui.list.count; i++) {
        lines += state->ui.list.shapes[i].kind == SHAPE_LINE;
    }
    return lines;
}

TEST(the_chart_by_boxes_starts_again_for_another_size_but_not_another_count) {
    app *state = open_app("uniform", 20);
    play(state, "c");
    const size_t when_empty = count_lines(state);
    advance(state, 20);
    play(state, "up");
    assert_true(count_lines(state) > when_empty);
    play(state, "]");
    assert_int_equal(count_lines(state), when_empty);
    app_destroy(state);
}

/* ---- Over budget ---- */

static size_t count_collisions(const world *all, size_t box) {
    const bp_box a = all->boxes[box];
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        const bp_box b = all->boxes[i];
        const bool is_apart =
            a.max_x < b.min_x || b.max_x < a.min_x || a.max_y < b.min_y || b.max_y < a.min_y;
        count += i != box && !is_apart;
    }
    return count;
}

TEST(the_inspector_counts_collisions_that_the_search_never_reached) {
    app *state = open_app("uniform", 12000);
    play(state, "space 1");
    size_t red_boxes = 0;
    for (uint32_t box = 11990; box < 12000; box++) {
        inspect(state, box);
        const size_t collisions = count_collisions(&state->doc->drawing.boxes, box);
        assert_int_equal(has_bit(focused_pane(state)->colliding, box), collisions > 0);
        if (collisions > 0) {
            assert_int_equal(number_after(state, "It collides with "), collisions);
            red_boxes++;
        } else {
            assert_shown(state, "It collides with none");
        }
        assert_not_shown(state, "is checked against");
    }
    assert_true(red_boxes > 0);
    app_destroy(state);
}

TEST(an_exercise_gets_fewer_checks_once_the_boxes_outgrow_the_cache) {
    const method_info *exercise = method_named("centre-grid");
    assert_int_equal(budget_for(exercise, 50000, FRAME_BUDGET), FRAME_BUDGET);
    assert_int_equal(budget_for(exercise, 1000000, FRAME_BUDGET), 6000000);
    assert_int_equal(budget_for(exercise, 10000000, SHARED_BUDGET), SHARED_BUDGET);
    assert_int_equal(budget_for(method_named("grid"), 1000000, FRAME_BUDGET), FRAME_BUDGET);

    app *state = open_app("uniform", 2);
    play(state, "7");
    assert_true(show_scene(state->doc, (scene_options){0, 200000, 1, 10}));
    advance(state, 1);
    assert_shown(state, "6,250,000 checks");
    assert_shown(state, "Gave up");
    app_destroy(state);
}

TEST(the_verifier_stops_counting_once_the_method_is_sure_to_be_wrong) {
    app *state = open_app("uniform", 2);
    play(state, "7 right right");
    assert_true(show_scene(state->doc, (scene_options){0, 2000, 1, 500}));
    advance(state, 1);
    assert_shown(state, "Wrong It misses some pairs.");
    play(state, "2 v");
    assert_shown(state, "Right in this frame");
    app_destroy(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slow_runs_settle_in_few_runs_and_endless_falling_settles_at_last),
        cmocka_unit_test(neither_a_cold_start_nor_a_stall_is_in_a_settled_time),
        cmocka_unit_test(after_any_change_the_screen_says_measuring_and_then_only_warm_times),
        cmocka_unit_test(the_race_names_no_winner_until_every_time_has_settled),
        cmocka_unit_test(the_time_of_a_search_that_gave_up_is_never_shown),
        cmocka_unit_test(still_boxes_have_no_frame_rate),
        cmocka_unit_test(the_size_slider_is_offered_only_where_it_changes_the_boxes),
        cmocka_unit_test(a_pair_on_the_card_is_always_two_boxes_that_collide),
        cmocka_unit_test(the_chart_by_setting_names_no_best_value_until_it_is_complete),
        cmocka_unit_test(the_chart_by_boxes_starts_again_when_its_unit_changes),
        cmocka_unit_test(the_chart_by_boxes_starts_again_for_another_size_but_not_another_count),
        cmocka_unit_test(the_inspector_counts_collisions_that_the_search_never_reached),
        cmocka_unit_test(an_exercise_gets_fewer_checks_once_the_boxes_outgrow_the_cache),
        cmocka_unit_test(the_verifier_stops_counting_once_the_method_is_sure_to_be_wrong),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
