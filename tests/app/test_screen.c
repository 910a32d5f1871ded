/* The controls, the layout and painting. */
#include "bits.h"
#include "driver.h"
#include "layout.h"
#include "paint_frame.h"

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
        assert_memory_equal(both[0]->doc->drawing.boxes.boxes, both[1]->doc->drawing.boxes.boxes,
                            sizeof(bp_box));
        free(by_key);
        app_destroy(both[0]);
        app_destroy(both[1]);
    }
}

TEST(the_invitation_opens_the_lesson) {
    app *state = open_app("uniform", 30);
    play(state, "click@invitation");
    assert_not_shown(state, "New here?");
    assert_shown(state, "1 of 13");
    app_destroy(state);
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
    assert_true(state->doc->drawing.boxes.count == 2 && state->doc->drawing.scene.box_size == 500);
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

static const char *const screens[] = {"space",
                                      "3 s",
                                      "7",
                                      "d",
                                      "d click@500,500",
                                      "3 e",
                                      "4 e",
                                      "f",
                                      "f f",
                                      "v click@700,400",
                                      "tab",
                                      "c",
                                      "a",
                                      "3 a",
                                      "d tab",
                                      "h",
                                      "t",
                                      "3 t",
                                      "4 t",
                                      "5 t",
                                      "click@more",
                                      "click@scene",
                                      "ctrl+s",
                                      "e x r",
                                      "drop@missing.csv",
                                      "l",
                                      "l enter enter enter enter"};

TEST(no_text_is_cut_short_or_off_screen_at_any_size) {
    static const double sizes[][3] = {{640, 360, 1},   {1024, 768, 1}, {1024, 768, 1.5},
                                      {1280, 720, 1},  {1280, 720, 4}, {1366, 768, 1.25},
                                      {3840, 2160, 1}, {390, 844, 1},  {820, 1180, 1}};
    size_t failures = 0;
    for (size_t i = 0; i < COUNT_OF(screens) * COUNT_OF(sizes); i++) {
        const double *size = sizes[i % COUNT_OF(sizes)];
        app *state = open_app("uniform", strchr(screens[i / COUNT_OF(sizes)], 'e') ? 40 : 1000);
        play(state, screens[i / COUNT_OF(sizes)]);
        state->text_scale = size[2];
        resize_screen(state, (int)size[0], (int)size[1], 1);
        advance(state, 3);
        for (const shape *each = state->ui.list.shapes;
             each < state->ui.list.shapes + state->ui.list.count; each++) {
            const bool is_whole =
                !each->text || (intersect(each->area, (rect){each->clip.x, each->area.y,
                                                             each->clip.w, each->area.h})
                                        .w == each->area.w &&
                                (each->type.face == FACE_CODE || each->text[0] == '/' ||
                                 !strstr(each->text, "…") ||
                                 strstr("Open… Save… Measuring… " MEASURING_TEXT, each->text)));
            if (!is_whole) {
                print_error("\"%s\" at %gx%g, after %s\n", each->text, size[0], size[1],
                            screens[i / COUNT_OF(sizes)]);
                failures++;
            }
        }
        app_destroy(state);
    }
    assert_int_equal(failures, 0);
}

TEST(no_docked_panel_covers_the_boxes) {
    for (size_t i = 0; i < COUNT_OF(screens); i++) {
        app *state = open_app("uniform", 40);
        play(state, screens[i]);
        for (size_t k = 0; state->is_docked && state->notice.steps == 0 &&
                           k < state->ui.control_count * shown_panes(state);
             k++) {
            const control *each = &state->ui.controls[k / shown_panes(state)];
            const rect both = intersect(each->area, state->pane_areas[k % shown_panes(state)]);
            require(each->role == ROLE_PICTURE || both.w * both.h == 0, "%s, after %s",
                    each->name.text, screens[i]);
        }
        assert_true(!state->is_docked ||
                    state->pane_areas[0].w * state->pane_areas[0].h > 250 * 250);
        app_destroy(state);
    }
}

TEST(every_key_has_a_control_that_shows_it) {
    static const char *const on_sliders = "← → ↑ ↓ [ ] S";
    app *state = open_app("uniform", 40);
    play(state, "click@more");
    command each;
    for (size_t i = 0; command_at(i, &each); i++) {
        if (each.name && each.key) {
            require(ui_find(&state->ui, each.name) || strstr(on_sliders, each.key),
                    "%s has no control", each.name);
            assert_shown(state, each.key);
        }
    }
    app_destroy(state);
}

TEST(hidden_panels_come_back_by_mouse) {
    app *state = open_app("uniform", 40);
    play(state, "space click@more click@overlay");
    advance(state, 200);
    assert_true(app_is_idle(state) && state->ui.list.count == 0);
    play(state, "move@300,300 click@overlay");
    assert_true(state->shows_overlay);
    app_destroy(state);
}

TEST(between_steps_the_boxes_are_painted_part_of_the_way) {
    app *state = open_app("uniform", 40);
    const float before = state->doc->drawing.boxes.boxes[0].min_x;
    assert_true(app_interpolate(state, 0.5));
    const float between = state->in_between.boxes[0].min_x;
    advance(state, 1);
    assert_float_equal(between, (before + state->doc->drawing.boxes.boxes[0].min_x) / 2, 1e-3);
    assert_true(between != before && state->in_between.count == 0);
    play(state, "space");
    assert_false(app_interpolate(state, 0.5));
    app_destroy(state);
}

static int calls;

static void count_call(struct exercise *ex) {
    (void)ex;
    calls++;
}

static void append_memory(text_buffer *to, const void *bytes, size_t size) {
    if (bytes) {
        assert_true(append_bytes(to, bytes, size));
    }
}

static void append_boxes(text_buffer *to, const world *boxes) {
    append_memory(to, boxes->boxes, boxes->count * sizeof(bp_box));
    append_memory(to, boxes->motions, boxes->count * sizeof(motion));
}

/* The bytes of the document on show, its boxes and colours, and every tool's state and memory. */
static text_buffer copy_of_document_and_tools(const app *state) {
    text_buffer copy = {0};
    const document *doc = state->doc;
    append_memory(&copy, doc, sizeof *doc);
    append_boxes(&copy, &doc->drawing.boxes);
    for (size_t i = 0; i < doc->pane_count; i++) {
        append_memory(&copy, doc->panes[i].colliding,
                      words_for_bits(doc->drawing.boxes.count) * sizeof(uint64_t));
    }
    for (size_t i = 0; tool_at(i); i++) {
        append_memory(&copy, tool_state(state, tool_at(i)), tool_at(i)->state_size);
        append_memory(&copy, tool_memory(state, tool_at(i)), tool_at(i)->memory_size);
    }
    return copy;
}

static void expect_same_bytes(text_buffer before, text_buffer after) {
    assert_int_equal(before.size, after.size);
    assert_memory_equal(before.text, after.text, before.size);
    free(before.text);
    free(after.text);
}

TEST(painting_changes_nothing_and_runs_no_exercise) {
    static const textbook counter = {.find_pairs = count_call, .file = "counter.c", .source = ""};
    static const method_info method = {"counter", "Counter", "9", "", .textbook = &counter};
    static app before;
    method_append(&method);
    for (size_t i = 0; i < COUNT_OF(screens); i++) {
        app *state = open_app("uniform", 40);
        painter frame = {0};
        message error;
        play(state, format("9 %s", screens[i]).text);
        const int calls_before = calls;
        const text_buffer contents = copy_of_document_and_tools(state);
        memcpy(&before, state, sizeof before);
        assert_true(paint_frame(&frame, state, &error));
        assert_memory_equal(&before, state, sizeof before);
        expect_same_bytes(contents, copy_of_document_and_tools(state));
        assert_true(calls_before > 0 && calls == calls_before);
        painter_free(&frame);
        app_destroy(state);
    }
    method_append(NULL);
}

TEST(the_layout_changes_neither_the_document_nor_a_tool) {
    for (size_t i = 0; i < COUNT_OF(screens); i++) {
        app *state = open_app("uniform", 40);
        play(state, screens[i]);
        const text_buffer contents = copy_of_document_and_tools(state);
        state->width = 900;
        lay_out_screen(state);
        expect_same_bytes(contents, copy_of_document_and_tools(state));
        app_destroy(state);
    }
}

static text_buffer copy_of_what_the_user_chose(const document *doc) {
    text_buffer copy = {0};
    append_boxes(&copy, &doc->drawing.boxes);
    append_memory(&copy, &doc->camera, sizeof doc->camera);
    append_memory(&copy, &doc->selected, sizeof doc->selected);
    for (size_t i = 0; i < doc->pane_count; i++) {
        append_memory(&copy, &doc->panes[i].config, sizeof(method_config));
    }
    return copy;
}

TEST(a_tools_update_changes_neither_the_boxes_the_method_nor_the_camera) {
    for (size_t i = 0; i < COUNT_OF(screens); i++) {
        app *state = open_app("uniform", 40);
        play(state, format("pageup %s", screens[i]).text);
        world_step(&state->doc->drawing.boxes, &state->pool);
        const text_buffer chosen = copy_of_what_the_user_chose(state->doc);
        for (int slot = 0; slot < SLOTS; slot++) {
            const tool_instance open = tool_in(state, slot);
            if (open.tool->update) {
                assert_int_equal(open.tool->update(open.state, state, 1), BP_OK);
            }
        }
        expect_same_bytes(chosen, copy_of_what_the_user_chose(state->doc));
        app_destroy(state);
    }
}

TEST(a_frame_lays_out_once_and_a_click_adds_at_most_two) {
    static const struct {
        const char *action;
        uint64_t layouts;
    } cases[] = {{"move@700,300", 1}, {"3", 2}, {"click@700,300", 2}, {"click@sweep", 3}};
    app *state = open_app("uniform", 40);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const uint64_t before = state->layout_count;
        play(state, cases[i].action);
        assert_int_equal(state->layout_count - before, cases[i].layouts);
    }
    app_destroy(state);
}

TEST(a_short_card_drops_its_statistics_before_its_controls) {
    app *state = open_app("uniform", 100);
    resize_screen(state, 844, 390, 1);
    play(state, "space");
    assert_not_shown(state, "detection");
    assert_int_equal(state->ui.panels[ui_find(&state->ui, "card")->panel].max_scroll, 0);
    assert_non_null(ui_find(&state->ui, "scene"));
    app_destroy(state);
}

TEST(the_world_fits_above_a_sweeps_strip_and_a_notice_covers_neither) {
    app *state = open_app("uniform", 1000);
    play(state, "click@sweep ctrl+z");
    const rect floating = ui_find(&state->ui, "notice")->area;
    assert_true(state->doc->camera.height < ui_find(&state->ui, "bar")->area.y - 50);
    assert_true(floating.y + floating.h <= state->doc->camera.height);
    play(state, "click@edit click@undo");
    const rect both = intersect(ui_find(&state->ui, "notice")->area, state->pane_areas[0]);
    assert_int_equal(both.w * both.h, 0);
    app_destroy(state);
}

TEST(the_first_screen_says_what_it_shows_and_invites_on_every_device) {
    static const int sizes[][2] = {{1280, 720}, {1024, 768}, {390, 664}, {844, 390}, {820, 1180}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        app *state = open_app("uniform", 30);
        resize_screen(state, sizes[i][0], sizes[i][1], 1);
        assert_shown(state, "Which boxes collide? Red ones do. A grid finds them");
        choose_method(state, (int)method_index(method_named("quadtree")));
        advance(state, 1);
        assert_shown(state, "Red ones do. A quadtree");
        play(state, "click@invitation");
        assert_true(is_in_guide(state));
        app_destroy(state);
    }
}

TEST(on_a_phone_the_first_tap_moves_neither_the_boxes_nor_the_sliders) {
    app *state = open_app("uniform", 30);
    resize_screen(state, 390, 844, 1);
    const rect boxes = state->pane_areas[0];
    const rect slider = ui_find(&state->ui, "setting")->area;
    play(state, "click@pause");
    assert_null(ui_find(&state->ui, "invitation"));
    assert_memory_equal(&boxes, &state->pane_areas[0], sizeof boxes);
    assert_memory_equal(&slider, &ui_find(&state->ui, "setting")->area, sizeof slider);
    app_destroy(state);
}

TEST(twice_the_density_in_the_same_window_doubles_the_text) {
    app *state = open_app("uniform", 30);
    resize_screen(state, 1280, 720, 2);
    assert_true(state->scale == 2 && is_small_screen(state));
    resize_screen(state, 3 * 390, 3 * 664, 3);
    assert_true(state->scale == 3);
    app_destroy(state);
}

TEST(a_desktop_window_of_900_by_540_keeps_the_usual_layout) {
    app *state = open_app("uniform", 30);
    resize_screen(state, 900, 540, 1);
    play(state, "click@quadtree click@restart click@edit");
    assert_true(state->scale == 0.75 && ui_find(&state->ui, "card"));
    app_destroy(state);
}

TEST(at_any_size_each_command_is_in_the_bar_or_under_more) {
    uint32_t seed = 1;
    app *state = open_app("uniform", 30);
    for (int round = 0; round < 200; round++) {
        seed = seed * 1664525 + 1013904223;
        resize_screen(state, 320 + (int)(seed >> 8) % 1200, 320 + (int)(seed >> 20) % 900, 1);
        assert_int_equal(state->ui.truncated_labels, 0);
        play(state, "click@more");
        command each;
        for (size_t i = 0; command_at(i, &each); i++) {
            const bool is_listed = each.section >= SECTION_BAR;
            size_t times = 0;
            for (size_t k = 0; is_listed && k < state->ui.control_count; k++) {
                times += strcmp(state->ui.controls[k].name.text, each.name) == 0;
            }
            require(!is_listed || times == 1, "%s is shown %zu times at %dx%d", each.name, times,
                    state->width, state->height);
        }
        play(state, "esc");
    }
    app_destroy(state);
}

TEST(a_phone_shows_the_tool_that_was_opened_last) {
    app *state = open_app("uniform", 30);
    resize_screen(state, 390, 664, 1);
    play(state, "f tab");
    assert_true(ui_find(&state->ui, "chart-panel") && !ui_find(&state->ui, "find-panel"));
    play(state, "click@close-race");
    assert_non_null(ui_find(&state->ui, "card"));
    play(state, "tab click@more click@edit");
    assert_true(ui_find(&state->ui, "edit-panel") && !tool_state(state, &race_tool));
    play(state, "click@more click@close-menu");
    assert_int_equal(state->open_menu, NO_MENU);
    app_destroy(state);
}

TEST(a_finger_gets_a_slider_in_place_of_a_charts_columns) {
    app *state = open_app("uniform", 30);
    resize_screen(state, 390, 844, 1);
    play(state, "c");
    assert_null(ui_find(&state->ui, "boxes-1000"));
    slide(state, "boxes", 0);
    assert_int_equal(state->doc->drawing.boxes.count, 2);
    play(state, "a");
    slide(state, "chart-setting", 0);
    assert_int_equal(focused_pane(state)->config.options.grid_columns, 1);
    app_destroy(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_button_does_what_its_key_does),
        cmocka_unit_test(the_invitation_opens_the_lesson),
        cmocka_unit_test(a_control_that_is_not_on_screen_cannot_be_clicked),
        cmocka_unit_test(sliders_set_the_setting_the_count_and_the_size),
        cmocka_unit_test(a_panel_takes_the_clicks_that_land_on_it),
        cmocka_unit_test(each_pane_has_its_own_card),
        cmocka_unit_test(no_text_is_cut_short_or_off_screen_at_any_size),
        cmocka_unit_test(no_docked_panel_covers_the_boxes),
        cmocka_unit_test(every_key_has_a_control_that_shows_it),
        cmocka_unit_test(hidden_panels_come_back_by_mouse),
        cmocka_unit_test(between_steps_the_boxes_are_painted_part_of_the_way),
        cmocka_unit_test(painting_changes_nothing_and_runs_no_exercise),
        cmocka_unit_test(the_layout_changes_neither_the_document_nor_a_tool),
        cmocka_unit_test(a_tools_update_changes_neither_the_boxes_the_method_nor_the_camera),
        cmocka_unit_test(a_frame_lays_out_once_and_a_click_adds_at_most_two),
        cmocka_unit_test(a_short_card_drops_its_statistics_before_its_controls),
        cmocka_unit_test(the_world_fits_above_a_sweeps_strip_and_a_notice_covers_neither),
        cmocka_unit_test(the_first_screen_says_what_it_shows_and_invites_on_every_device),
        cmocka_unit_test(on_a_phone_the_first_tap_moves_neither_the_boxes_nor_the_sliders),
        cmocka_unit_test(twice_the_density_in_the_same_window_doubles_the_text),
        cmocka_unit_test(a_desktop_window_of_900_by_540_keeps_the_usual_layout),
        cmocka_unit_test(at_any_size_each_command_is_in_the_bar_or_under_more),
        cmocka_unit_test(a_phone_shows_the_tool_that_was_opened_last),
        cmocka_unit_test(a_finger_gets_a_slider_in_place_of_a_charts_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
