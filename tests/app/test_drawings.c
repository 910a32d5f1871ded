/* What belongs to a drawing stays with it, through edits, undo and saving. */
#include "driver.h"
#include "oracle.h"
#include "scratch_files.h"

#define TWO_BOXES "name,x,y,w,h\nA,0,0,100,100\nB,200,200,100,100\n"

static app *open_editor_on(const char *path, const char *text) {
    write_file(path, text);
    app *state = open_app("uniform", 2);
    play(state, format("space drop@%s e", path).text);
    return state;
}

static app *open_empty_editor(void) {
    app *state = open_app("uniform", 2);
    play(state, "space e x");
    return state;
}

static size_t boxes_on_show(const app *state) {
    return state->doc->drawing.boxes.count;
}

static void draw_boxes(app *state, int count) {
    for (int i = 1; i <= count; i++) {
        drag_in_world(state, 100 * i, 100, 100 * i + 40, 150);
    }
}

TEST(the_first_box_to_be_moved_keeps_its_name_and_size) {
    app *state = open_editor_on("first.csv", TWO_BOXES);
    drag_in_world(state, 250, 250, 238.3, 250);
    play(state, "ctrl+s enter");
    assert_contains(text_of_file("first.csv").text, "\n0,0,100,100,0,0,\"A\"\n188.");
    assert_contains(text_of_file("first.csv").text, ",200,100,100,0,0,\"B\"\n");
    app_destroy(state);
}

TEST(a_box_beyond_the_walls_moves_only_the_way_that_it_is_dragged) {
    app *state = open_editor_on("tall.csv", "# world 0 0 100 100\nx,y,w,h\n10,-1.50,10,150\n");
    drag_in_world(state, 15, 50, 45, 50);
    play(state, "ctrl+s enter");
    assert_contains(text_of_file("tall.csv").text, ",-1.50,10,150,0,0\n");
    app_destroy(state);
}

TEST(undo_after_open_brings_back_the_other_file_with_its_name_and_method) {
    static const char other[] = "# broadphase: bvh\nx,y,w,h\n1,1,1,1\n";
    write_file("b.csv", other);
    app *state = open_editor_on("a.csv", "# broadphase: quadtree cap 6\n" TWO_BOXES);
    drag_in_world(state, 250, 250, 200, 250);
    play(state, "drop@b.csv ctrl+z");
    assert_shown(state, "a.csv, edited");
    play(state, "ctrl+s enter");
    assert_string_equal(text_of_file("b.csv").text, other);
    assert_contains(text_of_file("a.csv").text, "# broadphase: quadtree cap 6\n");
    assert_contains(text_of_file("a.csv").text, "0,0,\"B\"\n");
    app_destroy(state);
}

TEST(restart_after_undoing_a_scene_gives_the_file) {
    app *state = open_editor_on("a.csv", TWO_BOXES);
    drag_in_world(state, 250, 250, 200, 250);
    play(state, "s ctrl+z r");
    assert_string_equal(box_name(&state->doc->drawing.boxes, 1), "B");
    assert_true(state->doc->drawing.boxes.boxes[1].min_x == 200);
    app_destroy(state);
}

TEST(undo_puts_back_the_walls_and_the_checks) {
    app *state = open_editor_on("a.csv", TWO_BOXES "C,80,80,10,10\n");
    const bp_box *walls = &state->doc->drawing.boxes.bounds;
    const uint64_t checks = state->doc->panes[0].run.counts.checks;
    drag_in_world(state, 330, 100, 380, 150);
    assert_true(walls->max_x > 379);
    play(state, "ctrl+z");
    assert_true(walls->max_x == 300 && state->doc->camera.fit_bounds.max_x == 300);
    assert_int_equal(state->doc->panes[0].run.counts.checks, checks);
    assert_false(quitting_asks(state));
    play(state, "ctrl+y");
    assert_true(walls->max_x > 379);
    app_destroy(state);
}

TEST(saving_asks_if_another_program_has_changed_the_file) {
    static const char changed[] = "name,x,y,w,h\nA,0,0,100,100\nZ,200,200,100,100\n";
    app *state = open_editor_on("a.csv", TWO_BOXES);
    write_file("a.csv", changed);
    play(state, "ctrl+s enter");
    assert_shown(state, "This file has changed");
    assert_string_equal(text_of_file("a.csv").text, changed);
    write_file("a.csv", "again");
    play(state, "enter");
    assert_shown(state, "has just changed again");
    play(state, "enter");
    assert_contains(text_of_file("a.csv").text, "\"B\"");
    app_destroy(state);
}

TEST(a_double_click_on_save_does_not_replace_a_file) {
    write_file("boxes.csv", "old");
    app *state = open_empty_editor();
    play(state, "ctrl+s click@confirm");
    press_button(state, MOUSE_LEFT);
    release_button(state, MOUSE_LEFT);
    assert_string_equal(text_of_file("boxes.csv").text, "old");
    play(state, "click@confirm");
    assert_contains(text_of_file("boxes.csv").text, "x,y,w,h");
    app_destroy(state);
}

TEST(quitting_asks_about_a_drawing_behind_redo_or_clear) {
    app *state = open_empty_editor();
    draw_boxes(state, 1);
    play(state, "r x");
    draw_boxes(state, 2);
    play(state, "z z z z ctrl+s type@one enter");
    assert_int_equal(boxes_on_show(state), 1);
    state->asks_before_quitting = true;
    press_key(state, "q", false);
    assert_shown(state, "holds 1 other drawing");
    play(state, "click@yes");
    assert_int_equal(boxes_on_show(state), 2);
    play(state, "type@two enter");
    assert_false(quitting_asks(state));

    draw_boxes(state, 3);
    play(state, "x");
    draw_boxes(state, 1);
    play(state, "ctrl+s type@three enter");
    assert_true(quitting_asks(state));
    app_destroy(state);
}

TEST(a_new_edit_does_not_lose_the_drawing_that_redo_held) {
    app *state = open_empty_editor();
    draw_boxes(state, 1);
    play(state, "x");
    draw_boxes(state, 3);
    play(state, "z z z z");
    drag_in_world(state, 500, 500, 550, 550);
    play(state, "ctrl+s type@kept enter");
    state->asks_before_quitting = true;
    press_key(state, "q", false);
    play(state, "click@yes");
    assert_int_equal(boxes_on_show(state), 3);
    app_destroy(state);
}

TEST(with_save_on_the_command_line_quitting_asks_only_about_other_drawings) {
    app *state = open_empty_editor();
    state->saves_at_end = true;
    draw_boxes(state, 1);
    assert_false(quitting_asks(state));
    play(state, "s");
    assert_true(quitting_asks(state));
    app_destroy(state);
}

TEST(a_file_reopens_with_every_setting_that_it_was_saved_under) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        rng random = {seed};
        method_config configs[2];
        for (size_t i = 0; i < COUNT_OF(configs); i++) {
            const uint32_t cells = 4 * random_below(&random, 3);
            configs[i] = (method_config){method_at(random_below(&random, 7)),
                                         {.grid_columns = cells,
                                          .grid_rows = cells * (1 + random_below(&random, 2)),
                                          .capacity = 3 + random_below(&random, 3),
                                          .max_depth = random_below(&random, 3),
                                          .axis = (bp_axis)random_below(&random, 3),
                                          .strict = random_below(&random, 2)}};
        }
        app *state = open_app("uniform", 2);
        method_config *shown = &state->doc->panes[0].config;
        (void)unlink("view.csv");
        *shown = configs[0];
        play(state, "ctrl+s type@view enter");
        *shown = configs[1];
        play(state, "drop@view.csv");
        assert_ptr_equal(shown->method, configs[0].method);
        shown->options.capacity = capacity_of(&shown->options); /* 0 stands for the default */
        assert_true(same_options(&shown->options, &configs[0].options));
        app_destroy(state);
    }
}

TEST(a_tree_that_is_drawn_whole_is_not_called_its_top_levels) {
    for (int depth = 8; depth <= 11; depth++) {
        const short_string text = format("# broadphase: quadtree cap 1 max-depth=%d\nx,y,w,h\n"
                                         "1,1,0,0\n1,1,0,0\n900,700,0,0\n",
                                         depth);
        app *state = open_editor_on("a.csv", text.text);
        const bool says_top = strstr(screen_text(state), "top levels") != NULL;
        assert_int_equal(says_top, depth > 9);
        app_destroy(state);
    }
}

TEST(settings_that_have_no_control_are_shown_and_end_with_their_file) {
    app *state =
        open_editor_on("a.csv", "# broadphase: quadtree cap 2 max-depth=3 strict\n" TWO_BOXES);
    assert_shown(state, "Boxes that only touch do not collide.");
    assert_shown(state, "The tree stops at depth 3.");
    play(state, "r");
    assert_true(state->doc->panes[0].config.options.strict);
    play(state, "s");
    assert_false(state->doc->panes[0].config.options.strict);
    assert_int_equal(state->doc->panes[0].config.options.max_depth, 0);
    app_destroy(state);
}

TEST(saving_a_file_with_groups_says_that_it_is_one_of_them) {
    write_file("frames.csv", "frame,x,y,w,h\n7,0,0,4,4\n8,1,1,4,4\n");
    app *state = open_app("uniform", 2);
    play(state, "space drop@frames.csv y n space ctrl+s");
    advance(state, 1);
    assert_shown(state, "Only the scene on show is saved: frame 7, one of 2.");
    play(state, "type@frame enter");
    assert_shown(state, "saved: frame 7, one of 2.");
    assert_contains(text_of_file("frame.csv").text, "\n0,0,4,4,0,0\n");
    app_destroy(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_box_to_be_moved_keeps_its_name_and_size),
        cmocka_unit_test(a_box_beyond_the_walls_moves_only_the_way_that_it_is_dragged),
        cmocka_unit_test(undo_after_open_brings_back_the_other_file_with_its_name_and_method),
        cmocka_unit_test(restart_after_undoing_a_scene_gives_the_file),
        cmocka_unit_test(undo_puts_back_the_walls_and_the_checks),
        cmocka_unit_test(saving_asks_if_another_program_has_changed_the_file),
        cmocka_unit_test(a_double_click_on_save_does_not_replace_a_file),
        cmocka_unit_test(quitting_asks_about_a_drawing_behind_redo_or_clear),
        cmocka_unit_test(a_new_edit_does_not_lose_the_drawing_that_redo_held),
        cmocka_unit_test(with_save_on_the_command_line_quitting_asks_only_about_other_drawings),
        cmocka_unit_test(a_file_reopens_with_every_setting_that_it_was_saved_under),
        cmocka_unit_test(a_tree_that_is_drawn_whole_is_not_called_its_top_levels),
        cmocka_unit_test(settings_that_have_no_control_are_shown_and_end_with_their_file),
        cmocka_unit_test(saving_a_file_with_groups_says_that_it_is_one_of_them),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
