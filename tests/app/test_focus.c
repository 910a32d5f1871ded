/* Working the controls by keys. */
#include "driver.h"

#include "focus.h"
#include "rng.h"
#include "scratch_files.h"

#define assert_focus(state, name) assert_string_equal((state)->ui.focused.text, name)

static size_t box_count(const app *state) {
    return state->doc->drawing.boxes.count;
}

static void resize(app *state, int width, int height) {
    resize_screen(state, width, height, 1);
    advance(state, 1);
}

static void tab_to(app *state, const char *name) {
    for (int presses = 0; strcmp(state->ui.focused.text, name) != 0; presses++) {
        require(presses < MAX_CONTROLS, "Tab does not reach %s", name);
        play(state, state->ui.focused.text[0] ? "tab" : "f10");
    }
}

/* The ring is the only border that is wider than one unit. NULL if there is none. */
static const shape *find_ring(const app *state) {
    for (size_t i = 0; i < state->ui.list.count; i++) {
        const shape *each = &state->ui.list.shapes[i];
        if (each->kind == SHAPE_RECT && each->width > 1) {
            return each;
        }
    }
    return NULL;
}

static void check_focus_is_seen(const app *state) {
    const control *focused = ui_focused_control(&state->ui);
    require(focused, "%s has the focus, but cannot", state->ui.focused.text);
    require(focused->area.h == focused->whole_area.h, "%s is not in view", focused->name.text);
    const shape *ring = find_ring(state);
    require(ring && contains(ring->area, centre_of(focused->area)), "%s has no ring",
            focused->name.text);
}

static const panel *panel_of_popup(const app *state) {
    const control *popup = ui_popup(&state->ui);
    require(popup, "no menu or dialog is open");
    return &state->ui.panels[popup->panel];
}

TEST(f10_enters_the_controls_and_outside_them_tab_is_the_race) {
    app *state = open_app("uniform", 100);
    play(state, "tab");
    assert_non_null(tool_state(state, &race_tool));
    assert_null(find_ring(state));
    play(state, "u f10 tab tab");
    assert_null(tool_state(state, &race_tool));
    check_focus_is_seen(state);
    play(state, "esc");
    assert_focus(state, "");
    assert_false(state->requests.quit);
    play(state, "shift+tab");
    assert_focus(state, "more");
    play(state, "f10");
    assert_focus(state, "");
    app_destroy(state);
}

TEST(tab_goes_in_reading_order) {
    static const char *const order[] = {"setting", "boxes", "size",    "scene", "picture",
                                        "pause",   "step",  "restart", "brute", "grid"};
    app *state = open_app("uniform", 100);
    tab_to(state, order[0]);
    for (size_t i = 1; i < COUNT_OF(order); i++) {
        play(state, "tab");
        assert_focus(state, order[i]);
    }
    /* Close is added first, but lies at the right. */
    play(state, "u");
    tab_to(state, "close-race");
    play(state, "tab");
    assert_focus(state, "race-brute");
    app_destroy(state);
}

TEST(tab_shows_every_control_of_every_screen_and_each_has_a_label) {
    static const char *const screens[] = {"space", "e", "f", "t", "u",      "c",         "a",
                                          "d",     "l", "m", "h", "ctrl+s", "click@more"};
    static const point sizes[] = {{1280, 720}, {390, 664}, {844, 390}};
    for (size_t i = 0; i < COUNT_OF(screens) * COUNT_OF(sizes); i++) {
        app *state = open_app("uniform", 20);
        const point size = sizes[i % COUNT_OF(sizes)];
        resize(state, (int)size.x, (int)size.y);
        play(state, screens[i / COUNT_OF(sizes)]);
        press_key(state, "F10", false);
        const control_name first = state->ui.focused;
        size_t stops = 0;
        do {
            check_focus_is_seen(state);
            const control *focused = ui_focused_control(&state->ui);
            require(focused->label && focused->label[0], "%s has no label", focused->name.text);
            press_key(state, "Tab", false);
            stops++;
        } while (strcmp(state->ui.focused.text, first.text) != 0 && stops < MAX_CONTROLS);
        const size_t count = ui_focus_order(&state->ui).count;
        require(stops == count, "after %s at %gx%g, Tab goes from %s through %zu of %zu controls",
                screens[i / COUNT_OF(sizes)], size.x, size.y, first.text, stops, count);
        app_destroy(state);
    }
}

TEST(enter_and_space_click_once_however_long_they_are_held) {
    app *state = open_app("uniform", 100);
    tab_to(state, "quadtree");
    play(state, "space");
    assert_string_equal(focused_pane(state)->config.method->name, "quadtree");
    assert_true(ui_focused_control(&state->ui)->is_on);
    assert_false(state->doc->paused);
    tab_to(state, "pause");
    play(state, "enter");
    assert_true(press_key(state, "Enter", true));
    assert_true(state->doc->paused);
    assert_string_equal(ui_focused_control(&state->ui)->label, "Play");
    app_destroy(state);
}

TEST(a_slider_moves_by_one_value_a_press) {
    app *state = open_app("uniform", 100);
    tab_to(state, "boxes");
    play(state, "right");
    assert_int_equal(box_count(state), 200);
    play(state, "up left left down");
    assert_int_equal(box_count(state), 50);
    play(state, "home left");
    assert_int_equal(box_count(state), 2);
    play(state, "pageup");
    assert_string_equal(ui_focused_control(&state->ui)->value, "20");
    assert_int_equal(focused_pane(state)->config.options.grid_columns, 4);
    assert_true(set_slider(state, "size", 1) && step_slider(state, "size", -1));
    assert_true(state->doc->drawing.scene.box_size == 200);
    assert_false(step_slider(state, "pause", 1) || activate_control(state, "no-such-control"));
    app_destroy(state);
}

TEST(a_slider_between_two_values_goes_to_the_nearer_on_each_side) {
    app *state = open_app("uniform", 150);
    assert_true(step_slider(state, "boxes", 1));
    assert_int_equal(box_count(state), 200);
    app_destroy(state);
    state = open_app("uniform", 150);
    assert_true(step_slider(state, "boxes", -1));
    assert_int_equal(box_count(state), 100);
    bp_options *options = &focused_pane(state)->config.options;
    options->grid_columns = 5;
    options->grid_rows = 5;
    advance(state, 1);
    assert_true(step_slider(state, "setting", 1));
    assert_int_equal(options->grid_columns, 6);
    play(state, "3");
    assert_true(step_slider(state, "setting", 1));
    assert_int_equal(options->capacity, 6); /* from the default of 4 */
    app_destroy(state);
}

TEST(the_replays_slider_moves_by_one_step) {
    app *state = open_app("uniform", 1000);
    play(state, "t space");
    tab_to(state, "progress");
    play(state, "pageup");
    const uint64_t before = number_after(state, "step ");
    assert_true(before > 100);
    play(state, "right right right left");
    assert_int_equal(number_after(state, "step "), before + 2);
    app_destroy(state);
}

TEST(a_slider_on_the_second_card_changes_the_second_pane) {
    app *state = open_app("uniform", 100);
    play(state, "d");
    choose_pane(state, 1);
    play(state, "2");
    const uint32_t before = state->doc->panes[1].config.options.grid_columns;
    assert_true(step_slider(state, "setting", 1));
    assert_int_equal(state->doc->panes[1].config.options.grid_columns, before);
    const uint32_t first = state->doc->panes[0].config.options.grid_columns;
    assert_true(first > 4 && step_slider(state, "setting-2", -1));
    assert_int_equal(state->doc->panes[0].config.options.grid_columns, first);
    assert_true(state->doc->panes[1].config.options.grid_columns < before);
    app_destroy(state);
}

TEST(enter_on_a_picture_chooses_its_pane_and_tab_does_not) {
    app *state = open_app("uniform", 100);
    play(state, "d");
    tab_to(state, "more");
    assert_int_equal(state->doc->focus, 0);
    tab_to(state, "picture-2");
    assert_true(press_key(state, "Enter", false));
    tab_to(state, "picture");
    tab_to(state, "more");
    assert_int_equal(state->doc->focus, 1);
    app_destroy(state);
}

TEST(a_menu_takes_the_focus_and_gives_it_back) {
    app *state = open_app("uniform", 100);
    tab_to(state, "more");
    play(state, "enter");
    assert_int_equal(ui_focused_control(&state->ui)->role, ROLE_MENU_ITEM);
    assert_true(ui_find(&state->ui, "more")->is_expanded);
    assert_false(focus_control(state, "pause"));
    const control_name first = state->ui.focused;
    play(state, "up");
    assert_focus(state, "full-screen");
    play(state, "down");
    assert_focus(state, first.text);
    play(state, "right right");
    assert_focus(state, "structure");
    play(state, "end up up enter");
    assert_ptr_equal(state->chosen_theme, &light_theme);
    assert_focus(state, "more");
    play(state, "down");
    tab_to(state, "help");
    play(state, "space");
    assert_focus(state, "close-help");
    play(state, "esc");
    assert_focus(state, "more");
    play(state, "s");
    tab_to(state, "scene");
    play(state, "enter");
    assert_focus(state, scene_name(state->doc->drawing.scene.scene));
    assert_int_equal(box_count(state), 100);
    app_destroy(state);
}

TEST(a_menu_that_was_clicked_takes_the_arrows_but_not_the_letters) {
    app *state = open_app("uniform", 100);
    play(state, "click@more");
    assert_null(find_ring(state));
    play(state, "down down left");
    assert_int_equal(box_count(state), 100);
    check_focus_is_seen(state);
    play(state, "esc click@more v");
    assert_int_equal(state->open_menu, NO_MENU);
    assert_non_null(tool_state(state, &verifier_tool));
    assert_focus(state, "");
    app_destroy(state);
}

TEST(a_click_leaves_the_arrows_their_commands) {
    app *state = open_app("uniform", 100);
    tab_to(state, "size");
    play(state, "click@quadtree down");
    assert_null(find_ring(state));
    assert_int_equal(box_count(state), 50);
    app_destroy(state);
}

TEST(the_help_scrolls_and_no_key_acts_behind_it) {
    app *state = open_app("uniform", 100);
    play(state, "h down left pageup");
    resize(state, 390, 664);
    play(state, "down");
    assert_true(panel_of_popup(state)->scroll > 0);
    play(state, "end");
    assert_int_equal(panel_of_popup(state)->scroll, panel_of_popup(state)->max_scroll);
    play(state, "home +");
    assert_int_equal(panel_of_popup(state)->scroll, 0);
    assert_int_equal(box_count(state), 100);
    assert_int_equal(focused_pane(state)->config.options.grid_columns, 4);
    assert_true(camera_is_fitted(&state->doc->camera));
    play(state, "3");
    assert_null(ui_popup(&state->ui));
    assert_string_equal(focused_pane(state)->config.method->name, "quadtree");
    play(state, "h h");
    assert_null(ui_popup(&state->ui));
    assert_focus(state, "");
    app_destroy(state);
}

TEST(a_dialog_starts_on_its_main_control) {
    app *state = open_app("uniform", 10);
    play(state, "ctrl+s");
    assert_focus(state, "file-name");
    play(state, "tab");
    assert_focus(state, "confirm");
    type_text(state, "a");
    assert_false(press_key(state, "Space", false));
    assert_string_equal(ui_focused_control(&state->ui)->value, "a");
    play(state, "end");
    assert_string_equal(ui_focused_control(&state->ui)->value, "a");
    play(state, "tab down");
    assert_string_equal(ui_focused_control(&state->ui)->value, "../");
    play(state, "esc e drag@600,300,640,340");
    state->asks_before_quitting = true;
    press_key(state, "q", false);
    assert_focus(state, "yes");
    play(state, "tab tab enter");
    assert_null(ui_popup(&state->ui));
    assert_false(state->requests.quit);
    app_destroy(state);
}

TEST(the_question_before_replacing_a_file_is_in_view_on_a_short_screen) {
    write_file("boxes.csv", "0,0,1,1\n");
    app *state = open_app("uniform", 10);
    resize(state, 844, 390);
    play(state, "ctrl+s");
    assert_int_equal(panel_of_popup(state)->max_scroll, 0);
    play(state, "enter");
    assert_shown(state, "Replace");
    assert_int_equal(panel_of_popup(state)->max_scroll, 0);
    app_destroy(state);
}

TEST(the_focus_outlives_its_control) {
    app *state = open_app("uniform", 10);
    assert_true(activate_control(state, "edit") && activate_control(state, "close-edit"));
    assert_focus(state, "edit");
    tab_to(state, "setting");
    play(state, "1"); /* brute force has no setting */
    assert_focus(state, "boxes");
    tab_to(state, "lesson");
    play(state, "enter enter");
    assert_int_equal(lesson_page(state), 1);
    assert_true(activate_control(state, "close-lesson"));
    assert_focus(state, "lesson");
    app_destroy(state);
}

TEST(the_focused_control_shows_its_tooltip_until_the_next_key) {
    app *state = open_app("uniform", 10);
    tab_to(state, "step");
    advance(state, STEPS_PER_SECOND);
    assert_shown(state, "One step");
    play(state, "enter");
    assert_not_shown(state, "One step");
    app_destroy(state);
}

TEST(hidden_names_of_keys_come_back_with_a_key) {
    app *state = open_app("uniform", 10);
    state->ui.shows_keys = false;
    advance(state, 1);
    assert_not_shown(state, "Space");
    assert_not_shown(state, "↓↑");
    assert_true(activate_control(state, "more") && activate_control(state, "help"));
    assert_shown(state, "Inspect a box");
    assert_not_shown(state, "Ctrl+Z");
    play(state, "down");
    assert_shown(state, "F10");
    assert_shown(state, "Space");
    assert_shown(state, "↓↑");
    app_destroy(state);
}

TEST(minus_acts_at_once_however_often_plus_was_pressed) {
    app *state = open_app("uniform", 10);
    play(state, "+ + + + + +");
    const double largest = state->scale;
    play(state, "-");
    assert_true(state->scale < largest);
    play(state, "- - - - - - - - -");
    const double smallest = state->scale;
    play(state, "+");
    assert_true(state->scale > smallest);
    app_destroy(state);
}

/* No key here can reach a file, or make many boxes. */
TEST(random_keys_never_lose_the_focus_or_act_behind_a_menu) {
    static const char *const keys[] = {"Tab", "Shift+Tab", "Shift+Tab", "F10", "Esc", "←",
                                       "↓",   "Home",      "PageDown",  "E",   "F",   "T",
                                       "D",   "H",         "L",         "1",   "2"};
    static const char *const openers[] = {"more", "scene", "next", "close-edit", "close-replay"};
    rng random = {7};
    app *state = open_app("uniform", 20);
    for (int i = 0; i < 1500; i++) {
        const char *key = keys[rng_bits(&random) % COUNT_OF(keys)];
        const bool had_focus = state->ui.focused.text[0] != '\0';
        const bool had_popup = ui_popup(&state->ui) != NULL;
        const size_t boxes = box_count(state);
        press_key(state, key, false);
        advance(state, 1);
        if (had_popup && ui_popup(&state->ui)) {
            assert_int_equal(box_count(state), boxes);
        }
        const bool may_leave = had_popup || strcmp(key, "Esc") == 0 || strcmp(key, "F10") == 0;
        if (had_focus && !may_leave) {
            require(ui_focused_control(&state->ui), "%s lost the focus at press %d", key, i);
        }
        if (rng_bits(&random) % 8 == 0) {
            activate_control(state, openers[rng_bits(&random) % COUNT_OF(openers)]);
        }
    }
    app_destroy(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(f10_enters_the_controls_and_outside_them_tab_is_the_race),
        cmocka_unit_test(tab_goes_in_reading_order),
        cmocka_unit_test(tab_shows_every_control_of_every_screen_and_each_has_a_label),
        cmocka_unit_test(enter_and_space_click_once_however_long_they_are_held),
        cmocka_unit_test(a_slider_moves_by_one_value_a_press),
        cmocka_unit_test(a_slider_between_two_values_goes_to_the_nearer_on_each_side),
        cmocka_unit_test(the_replays_slider_moves_by_one_step),
        cmocka_unit_test(a_slider_on_the_second_card_changes_the_second_pane),
        cmocka_unit_test(enter_on_a_picture_chooses_its_pane_and_tab_does_not),
        cmocka_unit_test(a_menu_takes_the_focus_and_gives_it_back),
        cmocka_unit_test(a_menu_that_was_clicked_takes_the_arrows_but_not_the_letters),
        cmocka_unit_test(a_click_leaves_the_arrows_their_commands),
        cmocka_unit_test(the_help_scrolls_and_no_key_acts_behind_it),
        cmocka_unit_test(a_dialog_starts_on_its_main_control),
        cmocka_unit_test(the_question_before_replacing_a_file_is_in_view_on_a_short_screen),
        cmocka_unit_test(the_focus_outlives_its_control),
        cmocka_unit_test(the_focused_control_shows_its_tooltip_until_the_next_key),
        cmocka_unit_test(hidden_names_of_keys_come_back_with_a_key),
        cmocka_unit_test(minus_acts_at_once_however_often_plus_was_pressed),
        cmocka_unit_test(random_keys_never_lose_the_focus_or_act_behind_a_menu),

    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
