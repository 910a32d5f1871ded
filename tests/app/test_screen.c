/* The controls, the layout and painting. */
#include "driver.h"
#include "paint.h"

TEST(a_button_does_what_its_key_does) {
    static const char *const pairs[][2] = {{"1", "click@brute"},
                                           {"space", "click@pause"},
                                           {"n", "click@step"},
                                           {"r", "click@restart"},
                                           {"l", "click@lesson"},
                                           {"t", "click@replay"},
                                           {"e", "click@edit"},
                                           {"f", "click@find"},
                                           {"7", "click@more click@centre-grid"},
                                           {"d", "click@more click@panes"},
                                           {"s", "click@scene click@mixed"},
                                           {"f f f", "click@find click@nearest"},
                                           {"t b", "t click@back"},
                                           {"h esc", "h click@close-help"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        app *both[2];
        for (size_t k = 0; k < 2; k++) {
            both[k] = open_app("uniform", 30);
            play(both[k], format("space n %s", pairs[i][k]).text);
            move_pointer(both[k], (point){640, 300});
            advance(both[k], 1);
        }
        char *by_key = strdup(screen_text(both[0]));
        assert_string_equal(by_key, screen_text(both[1]));
        assert_int_equal(both[0]->doc->paused, both[1]->doc->paused);
        assert_memory_equal(both[0]->doc->boxes.boxes, both[1]->doc->boxes.boxes, sizeof(bp_box));
        free(by_key);
        app_destroy(both[0]);
        app_destroy(both[1]);
    }
}

TEST(a_control_that_is_not_on_screen_cannot_be_clicked) {
    app *state = open_app("uniform", 2);
    message error;
    assert_false(play_action(state, &(action){1, ACTION_CLICK_CONTROL, "race", {0}}, &error));
    assert_contains(error.text, "click@race: no such control is on screen; there are: bar pause");
    app_destroy(state);
}

TEST(sliders_set_the_setting_the_count_and_the_size) {
    app *state = open_app("uniform", 1000);
    slide(state, "setting", 1);
    assert_shown(state, "It has chosen 29 × 16.");
    slide(state, "boxes", 0);
    slide(state, "size", 1);
    assert_true(state->doc->boxes.count == 2 && state->doc->scene.box_size == 500);
    app_destroy(state);
}

TEST(a_panel_takes_the_clicks_that_land_on_it) {
    app *state = open_app("uniform", 20000);
    play(state, "6 click@card");
    assert_null(tool_state(state, &inspector_tool));
    play(state, "o");
    play(state, "click@100,100");
    assert_non_null(tool_state(state, &inspector_tool));
    app_destroy(state);
}

TEST(each_pane_has_its_own_card) {
    app *state = open_app("uniform", 1000);
    play(state, "d");
    slide(state, "setting-2", 0);
    play(state, "4 click@card 1");
    assert_string_equal(describe_method(&state->doc->panes[0].config).text, "brute");
    assert_string_equal(describe_method(&state->doc->panes[1].config).text, "sweep along x");
    assert_true(state->doc->panes[1].config.options.capacity == 1 &&
                state->doc->panes[0].config.options.capacity == 0);
    app_destroy(state);
}

static int calls;

static void count_call(struct exercise *ex) {
    (void)ex;
    calls++;
}

TEST(painting_changes_nothing_and_runs_no_exercise) {
    static const textbook counter = {.find_pairs = count_call, .file = "counter.c", .source = ""};
    static const method_info method = {"counter", "Counter", "9", "", .textbook = &counter};
    static const char *const scripts[] = {"space", "d", "e", "f", "t", "l", "tab v click@900,400"};
    static app before;
    method_append(&method);
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        app *state = open_app("uniform", 100);
        painter frame = {0};
        message error;
        play(state, format("9 %s", scripts[i]).text);
        const int searches = calls;
        memcpy(&before, state, sizeof before);
        assert_true(paint_frame(&frame, state, &error));
        assert_memory_equal(&before, state, sizeof before);
        assert_true(searches > 0 && calls == searches);
        painter_free(&frame);
        app_destroy(state);
    }
    method_append(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_button_does_what_its_key_does),
        cmocka_unit_test(a_control_that_is_not_on_screen_cannot_be_clicked),
        cmocka_unit_test(sliders_set_the_setting_the_count_and_the_size),
        cmocka_unit_test(a_panel_takes_the_clicks_that_land_on_it),
        cmocka_unit_test(each_pane_has_its_own_card),
        cmocka_unit_test(painting_changes_nothing_and_runs_no_exercise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
