/* Editing and finding. */
#include "driver.h"
#include "oracle.h"

TEST(find_reports_what_a_plain_loop_finds_for_a_fraction_of_its_checks) {
    app *state = open_app("uniform", 1000);
    play(state, "g f");
    drag_in_world(state, 440, 190, 560, 310);
    for (size_t i = 0; exact_method_at(i); i++) {
        play(state, exact_method_at(i)->key);
        size_t inside = 0;
        for (size_t box = 0; box < 1000; box++) {
            inside += oracle_collide(state->doc->drawing.boxes.boxes[box],
                                     (bp_box){440, 190, 560, 310}, false);
        }
        assert_int_equal(number_after(state, "Found "), inside);
        assert_in_range(number_after(state, "and checked "), i ? inside : 1000, i ? 200 : 1000);
        assert_true((number_after(state, "It visited ") > 0) == (i > 0));
    }
    static const uint64_t found[] = {1, 5, 1};
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        play(state, "f");
        assert_int_equal(number_after(state, "Found "), found[i]);
    }
    play(state, "7");
    assert_shown(state, "This method only finds pairs.");
    play(state, "f");
    assert_null(tool_state(state, &find_tool));
    app_destroy(state);
}

TEST(any_edits_can_be_undone_and_the_scene_moves_on_as_before) {
    for (uint64_t seed = 0; seed < 16; seed++) {
        rng random = {seed};
        app *state = open_app(scene_name(seed % scene_count()), 300);
        const world *boxes = &state->doc->drawing.boxes;
        world untouched;
        assert_true(world_copy(&untouched, boxes));
        play(state, "space o e");
        for (int edits = 0; edits < 60; edits++) {
            bp_box box =
                boxes->count ? boxes->boxes[random_below(&random, boxes->count)] : (bp_box){0};
            double x = box.min_x + (double)random_below(&random, 12);
            double y = box.min_y + (double)random_below(&random, 12);
            uint32_t roll = random_below(&random, 40);
            if (roll < 10) {
                point_at(state, x, y);
                press_button(state, MOUSE_RIGHT);
                release_button(state, MOUSE_RIGHT);
            } else if (roll > 10 || edits == 0) {
                drag_in_world(state, x, y, random_below(&random, 1400), random_below(&random, 800));
            } else {
                play(state, "x");
            }
        }
        assert_true(state->doc->history.done > 20);
        while (state->doc->history.done > 0) {
            play(state, "z");
        }
        play(state, "space");
        advance(state, 199);
        for (int step = 0; step < 200; step++) {
            world_step(&untouched, &(thread_pool){0});
        }
        assert_int_equal(boxes->count, 300);
        assert_memory_equal(boxes->boxes, untouched.boxes, 300 * sizeof(bp_box));
        world_free(&untouched);
        app_destroy(state);
    }
}

TEST(a_box_that_is_put_down_leaves_its_crowd_and_keeps_its_speed) {
    app *state = open_app("pile", 5);
    const world *boxes = &state->doc->drawing.boxes;
    play(state, "0 e");
    point_at(state, boxes->boxes[0].min_x + 5, boxes->boxes[0].min_y + 5);
    press_button(state, MOUSE_LEFT);
    const uint32_t held = state->doc->held;
    const float speed = boxes->motions[held].vx;
    point_at(state, 100, 100);
    const bp_box put = boxes->boxes[held];
    advance(state, 10);
    assert_memory_equal(&boxes->boxes[held], &put, sizeof put);
    release_button(state, MOUSE_LEFT);
    advance(state, 1);
    assert_true(speed != 0 && boxes->boxes[held].min_x == put.min_x + speed && put.min_x < 120);
    app_destroy(state);
}

TEST(the_tree_lists_each_box_in_its_node) {
    app *state = open_app("uniform", 2);
    play(state, "3 left left e x");
    static const double boxes[][4] = {
        {100, 100, 150, 150}, {900, 100, 950, 150}, {600, 300, 700, 400}, {200, 200, 250, 250}};
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        drag_in_world(state, boxes[i][0], boxes[i][1], boxes[i][2], boxes[i][3]);
    }
    /* Children come before their parent. Box 2 lies on the midlines, and stays in the root. */
    assert_shown(state, "with the boxes in each node 0, 3 1 2 ");
    app_destroy(state);
}

TEST(undo_and_redo_work_outside_the_editor_and_replacing_edits_offers_an_undo) {
    app *state = open_app("uniform", 2);
    play(state, "space e");
    drag_in_world(state, 10, 10, 50, 50);
    play(state, "e ctrl+z");
    assert_int_equal(state->doc->drawing.boxes.count, 2);
    play(state, "ctrl+y ctrl+y");
    assert_int_equal(state->doc->drawing.boxes.count, 3);
    assert_shown(state, "nothing to redo");
    play(state, "up");
    assert_shown(state, "Your edited boxes were replaced.");
    play(state, "click@undo");
    assert_int_equal(state->doc->drawing.boxes.count, 3);
    play(state, "ctrl+y");
    assert_int_equal(state->doc->drawing.boxes.count, 5);
    app_destroy(state);
}

TEST(no_way_of_quitting_loses_edits_unasked) {
    static const char *const ways[][4] = {
        {"q"}, {"d", "esc", "esc"}, {"l", "q"}, {"o", "q"}, {"l", "l", "esc"}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        app *state = open_app("uniform", 2);
        state->asks_before_quitting = true;
        play(state, "e");
        drag_in_world(state, 10, 10, 50, 50);
        play(state, "e");
        for (size_t k = 0; ways[i][k]; k++) {
            press_key(state, ways[i][k], false);
        }
        assert_shown(state, "Save your boxes?");
        press_key(state, "q", false);
        press_key(state, "esc", false);
        assert_false(state->requests.quit);
        press_key(state, "q", false);
        play(state, "click@no");
        assert_true(state->requests.quit);
        state->requests.quit = false;
        play(state, "esc q"); /* a script is never asked */
        assert_true(state->requests.quit);
        app_destroy(state);
    }
}

TEST(quitting_asks_about_edits_that_only_undo_can_bring_back) {
    static const char *const replacements[] = {"click@restart", "] ]", "s s"};
    for (size_t i = 0; i < COUNT_OF(replacements); i++) {
        app *state = open_app("uniform", 2);
        play(state, "space click@edit");
        drag_in_world(state, 10, 10, 50, 50);
        play(state, replacements[i]);
        state->asks_before_quitting = true;
        press_key(state, "q", false);
        assert_false(state->requests.quit);
        play(state, "click@keep-editing");
        assert_not_shown(state, "Save your boxes?");
        assert_int_equal(state->doc->drawing.boxes.count, 2);
        state->asks_before_quitting = true;
        press_key(state, "q", false);
        play(state, "click@yes");
        assert_non_null(tool_state(state, &save_dialog_tool));
        assert_int_equal(state->doc->drawing.boxes.count, 3); /* the drawing is what gets saved */
        app_destroy(state);
    }
}

TEST(edited_boxes_have_no_scene_sliders_and_undo_restores_the_scenes_options) {
    app *state = open_app("uniform", 2);
    play(state, "space click@edit click@clear");
    assert_true(!ui_find(&state->ui, "size") && !ui_find(&state->ui, "boxes"));
    assert_shown(state, "Nothing to check");
    play(state, "] s click@undo click@restart");
    assert_shown(state, "10 px Scene S uniform");
    app_destroy(state);
}

TEST(boxes_are_drawn_and_moved_only_within_the_walls) {
    app *state = open_app("uniform", 2);
    const world *boxes = &state->doc->drawing.boxes;
    play(state, "3 click@edit click@clear");
    drag_in_world(state, -90, 100, -20, 200);
    assert_int_equal(boxes->count, 0);
    drag_in_world(state, -90, 100, 100, 200);
    assert_true(boxes->count == 1 && boxes->boxes[0].min_x == 0);
    drag_in_world(state, 50, 150, 1400, 150);
    assert_float_equal(boxes->boxes[0].max_x, boxes->bounds.max_x, 1e-3);
    app_destroy(state);
}

TEST(a_file_with_no_walls_grows_to_show_what_is_drawn) {
    app *state = open_app("uniform", 2);
    message note;
    assert_true(app_open_file(state,
                              format("%s/tests/csv/saved/d19d94f.csv", getenv("SOURCE")).text,
                              (read_options){0}, &note) == OPEN_DONE);
    play(state, "3 click@edit");
    const bp_box old = state->doc->drawing.boxes.bounds;
    const double height = old.max_y - old.min_y;
    drag_in_world(state, old.min_x - height / 50, old.min_y, old.min_x - height / 100, old.max_y);
    assert_true(state->doc->camera.fit_bounds.min_x < old.min_x);
    app_destroy(state);
}

TEST(the_delete_button_makes_a_click_delete_and_the_hint_stays) {
    app *state = open_app("uniform", 2);
    play(state, "click@edit click@clear");
    drag_in_world(state, 100, 100, 189.3, 169.2);
    assert_shown(state, "Box 0: 89 by 69. Right-click deletes.");
    play(state, "click@delete");
    drag_in_world(state, 150, 150, 150, 150);
    assert_int_equal(state->doc->drawing.boxes.count, 0);
    app_destroy(state);
}

TEST(the_delete_key_removes_the_clicked_box_and_not_one_under_the_pointer) {
    app *state = open_app("uniform", 3);
    const world *all = &state->doc->drawing.boxes;
    play(state, "space e");
    const bp_box clicked = all->boxes[0];
    const bp_box hovered = all->boxes[1];
    point_at(state, hovered.min_x + 5, hovered.min_y + 5);
    advance(state, 1);
    play(state, "delete");
    assert_int_equal(all->count, 3);
    drag_in_world(state, clicked.min_x + 5, clicked.min_y + 5, clicked.min_x + 5,
                  clicked.min_y + 5);
    point_at(state, hovered.min_x + 5, hovered.min_y + 5);
    advance(state, 1);
    play(state, "delete");
    play(state, "delete");
    assert_int_equal(all->count, 2);
    assert_memory_equal(&all->boxes[0], &hovered, sizeof hovered);
    play(state, "z");
    assert_int_equal(all->count, 3);
    assert_memory_equal(&all->boxes[0], &clicked, sizeof clicked);
    app_destroy(state);
}

TEST(in_the_lesson_delete_removes_a_box_just_drawn_and_backspace_turns_the_page) {
    app *state = open_app("uniform", 2);
    open_lesson(state, 2);
    advance(state, 1);
    drag_in_world(state, 60, 500, 160, 600);
    assert_int_equal(state->doc->drawing.boxes.count, 5);
    play(state, "delete");
    assert_int_equal(state->doc->drawing.boxes.count, 4);
    drag_in_world(state, 60, 500, 160, 600);
    play(state, "backspace");
    assert_shown(state, "Lesson 2 of");
    app_destroy(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(find_reports_what_a_plain_loop_finds_for_a_fraction_of_its_checks),
        cmocka_unit_test(any_edits_can_be_undone_and_the_scene_moves_on_as_before),
        cmocka_unit_test(a_box_that_is_put_down_leaves_its_crowd_and_keeps_its_speed),
        cmocka_unit_test(the_tree_lists_each_box_in_its_node),
        cmocka_unit_test(undo_and_redo_work_outside_the_editor_and_replacing_edits_offers_an_undo),
        cmocka_unit_test(no_way_of_quitting_loses_edits_unasked),
        cmocka_unit_test(quitting_asks_about_edits_that_only_undo_can_bring_back),
        cmocka_unit_test(edited_boxes_have_no_scene_sliders_and_undo_restores_the_scenes_options),
        cmocka_unit_test(boxes_are_drawn_and_moved_only_within_the_walls),
        cmocka_unit_test(a_file_with_no_walls_grows_to_show_what_is_drawn),
        cmocka_unit_test(the_delete_button_makes_a_click_delete_and_the_hint_stays),
        cmocka_unit_test(the_delete_key_removes_the_clicked_box_and_not_one_under_the_pointer),
        cmocka_unit_test(
            in_the_lesson_delete_removes_a_box_just_drawn_and_backspace_turns_the_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
