/* Times under a browser's clock. The clock here is a fake, so nothing depends on real time. */
#include "driver.h"
#include "rng.h"

#include <math.h>

static struct {
    double true_ms;
    double tick_ms;
    bool jitters;      /* as in Firefox, each tick comes at a random moment of its interval */
    double reading_ms; /* passes at each reading, which stands for the work between two */
    double search_ms;  /* what slow_search takes */
} fake;

static double random_share(uint64_t seed) {
    return (double)(mix_bits(seed + 1) % 1000) / 1000;
}

double now_ms(void) {
    fake.true_ms += fake.reading_ms;
    const double ticks = floor(fake.true_ms / fake.tick_ms);
    const double share = fake.true_ms / fake.tick_ms - ticks;
    if (fake.jitters && share >= random_share((uint64_t)ticks)) {
        return (ticks + 1) * fake.tick_ms;
    }
    return ticks * fake.tick_ms;
}

double clock_tick_ms(void) {
    return fake.tick_ms;
}

static void set_clock(double tick_ms, bool jitters, double reading_ms) {
    fake.true_ms = 1000;
    fake.tick_ms = tick_ms;
    fake.jitters = jitters;
    fake.reading_ms = reading_ms;
}

static void slow_search(struct exercise *ex) {
    (void)ex;
    fake.true_ms += fake.search_ms;
}

/* What a row of the race shows for a search that truly takes `search_ms`, after a few seconds. */
static double measure(double search_ms) {
    const textbook code = {.find_pairs = slow_search};
    const method_info method = {.name = "slow", .textbook = &code};
    bench_result row = {.config.method = &method};
    method_instance instance = {0};
    world boxes;
    assert_true(scene_make(&(scene_options){0, 2, 1, 10}, &boxes));
    fake.search_ms = search_ms;
    for (int frame = 0; frame < 30; frame++) {
        fake.true_ms += 16 + random_share((uint64_t)(fake.true_ms * 1000));
        assert_int_equal(sample_method(&row, &instance, &boxes, 0), BP_OK);
    }
    instance_free(&instance);
    world_free(&boxes);
    return row.run.ms;
}

/* One reading is noisy, so this judges the mean of several. */
static void require_true_times(double tolerance) {
    enum { READINGS = 20 };
    const double searches_ms[] = {0.002, 0.022, 0.15, 0.45, 0.8, 1.3, 2.4, 5.5, 40};
    for (size_t i = 0; i < COUNT_OF(searches_ms); i++) {
        double shown = 0;
        for (int reading = 0; reading < READINGS; reading++) {
            shown += measure(searches_ms[i]) / READINGS;
        }
        require(fabs(shown / searches_ms[i] - 1) < tolerance,
                "%g ms reads as %g under a tick of %g ms", searches_ms[i], shown, fake.tick_ms);
    }
}

TEST(times_are_true_under_a_clock_of_a_millisecond_or_a_tenth) {
    set_clock(1, false, 0);
    require_true_times(0.05);
    assert_true(fabs(measure(0.022) - 0.022) < 0.0005);
    set_clock(0.1, false, 0);
    require_true_times(0.05);
}

TEST(times_are_true_when_the_ticks_jitter) {
    set_clock(1, true, 0);
    require_true_times(0.08);
}

static app *open_timed_app(double tick_ms) {
    set_clock(tick_ms, false, 0.01);
    app *state = open_app("uniform", 20);
    state->shows_timings = true;
    return state;
}

/* Returns how long the slowest of them took, in the fake's true time. */
static double run_frames(app *state, int frames) {
    double slowest_ms = 0;
    for (int frame = 0; frame < frames; frame++) {
        const double begun = fake.true_ms;
        advance(state, 1);
        slowest_ms = fmax(slowest_ms, fake.true_ms - begun);
        note_frame_times(state, fake.true_ms - begun + 3, 16.7);
        fake.true_ms += 7.3;
    }
    return slowest_ms;
}

TEST(the_race_leaves_half_of_a_frame_for_painting) {
    app *state = open_timed_app(1);
    play(state, "tab");
    assert_true(run_frames(state, 120) < 8.3);
    assert_shown(state, "All 6 find the same pairs");
    assert_shown(state, "is fastest");
    assert_not_shown(state, "No times");
    app_destroy(state);
}

TEST(a_figure_repeats_no_search) {
    app *state = open_timed_app(1);
    state->is_figure = true;
    assert_true(run_frames(state, 5) < 0.1);
    app_destroy(state);
}

TEST(a_clock_of_a_whole_frame_gives_checks_and_the_reason_for_no_times) {
    const char *const reason = "No times: this browser's clock ticks only every 17 ms.";
    const char *const keys[] = {"2", "tab", "c", "a"};
    app *state = open_timed_app(16.667);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        play(state, keys[i]);
        assert_true(run_frames(state, 8) < 1);
        assert_shown(state, reason);
        assert_shown(state, "hecks");
        assert_not_shown(state, "µs");
        assert_not_shown(state, "fastest");
    }
    play(state, "escape l");
    for (int page = 0; page < 13 && !strstr(screen_text(state), "Checks are not time"); page++) {
        assert_not_shown(state, reason);
        play(state, "enter");
    }
    assert_shown(state, reason);
    app_destroy(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_are_true_under_a_clock_of_a_millisecond_or_a_tenth),
        cmocka_unit_test(times_are_true_when_the_ticks_jitter),
        cmocka_unit_test(the_race_leaves_half_of_a_frame_for_painting),
        cmocka_unit_test(a_figure_repeats_no_search),
        cmocka_unit_test(a_clock_of_a_whole_frame_gives_checks_and_the_reason_for_no_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
