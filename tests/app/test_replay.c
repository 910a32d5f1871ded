/* The replay, and where the inspector says that a box lives. */
#include "box_location.h"
#include "driver.h"
#include "exercise.h"
#include "replay_log.h"

static replay_log record(app *state, const char *key) {
    replay_log log = {0};
    play(state, key);
    assert_int_equal(
        record_replay(&log, &state->doc->panes[0].instance, &state->doc->drawing.boxes), BP_OK);
    return log;
}

TEST(every_method_replays_its_own_frame_in_half_a_minute) {
    for (size_t i = 0; method_at(i); i++) {
        app *state = open_app("giants", 300);
        const bp_counts *counts = &state->doc->panes[0].run.counts;
        replay_log log = record(state, method_at(i)->key);
        const bp_box before = state->doc->drawing.boxes.boxes[0];
        play(state, "t");
        play_to(&log, log.steps);
        const uint64_t checks = log.playhead.checks;
        replay_log_free(&log);
        assert_true(checks == counts->checks || method_at(i)->vectorised);
        for (int second = 0; second < 31; second++) {
            assert_true(second == 30 || !app_is_idle(state));
            assert_true(second != 1 || number_after(state, " step ") < 10);
            assert_true(second != 25 || number_after(state, " · ") > checks / 4);
            assert_true(app_update(state, STEPS_PER_SECOND, &(message){""}));
        }
        assert_true(app_is_idle(state));
        assert_shown(state, format("Done: %s checks found %s pairs.", format_number(checks).text,
                                   format_number(counts->pairs).text)
                                .text);
        if (checks == counts->checks) {
            assert_not_shown(state, "The library's version");
        } else {
            assert_shown(state, format("The library's version makes %s checks",
                                       format_number(counts->checks).text)
                                    .text);
        }
        assert_memory_equal(&state->doc->drawing.boxes.boxes[0], &before, sizeof before);
        app_destroy(state);
    }
}

static bool add_cell(void *user, const bp_cell *cell) {
    *(uint64_t *)user = *(uint64_t *)user * 31 + cell->load + 1000 * (uint64_t)cell->depth;
    return true;
}

TEST(the_build_comes_first_and_ends_on_the_librarys_cells) {
    static const char *const keys[] = {"2", "3", "5"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        app *state = open_app("uniform", 1000);
        replay_log log = record(state, keys[i]);
        play_to(&log, log.build_steps);
        uint64_t sums[2] = {0, 0};
        cell_tree_list(&log.cells, add_cell, &sums[0]);
        instance_list_cells(&state->doc->panes[0].instance, add_cell, &sums[1]);
        assert_true(log.playhead.checks == 0 && sums[0] == sums[1]);
        play_to(&log, log.steps);
        assert_memory_equal(log.colliding, state->doc->panes[0].colliding, 1000 / 8);
        replay_log_free(&log);
        app_destroy(state);
    }
}

static const char *line_of(const char *source, unsigned number) {
    for (; number > 1; number--) {
        source = strchr(source, '\n') + 1;
    }
    return source;
}

/* GCC gives a call that spans several lines its first line, and clang gives it its last. */
static const char *start_of_statement(const char *line) {
    const char *start = line;
    while (start[-1] != '\n' || !strchr(";{}", start[-2])) {
        start--;
    }
    return start;
}

TEST(each_step_lights_the_line_that_made_it_and_can_be_taken_back) {
    static const char *const calls[] = {
        [EVENT_NARRATION] = "narrate(", [EVENT_CHECK] = "check(", [EVENT_REPORT] = "report("};
    static const char *const keys[][2] = {{"1", "against every box after it"},
                                          {"2", "left to that cell"},
                                          {"3", "lies across a midline, so it stays in the root"},
                                          {"4", "the line reaches box"},
                                          {"5", "these two nodes are apart"},
                                          {"6", "crosses a cut"},
                                          {"7", "by its centre"}};
    static short_string said[4000];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        app *state = open_app("giants", 60);
        replay_log log = record(state, keys[i][0]);
        const replay_log *played = &log;
        bool was_said = false;
        assert_in_range(played->steps, 60, COUNT_OF(said) - 1);
        for (size_t at = 1; at <= played->steps; at++) {
            play_to(&log, at);
            assert_int_equal(played->playhead.steps, at);
            said[at] = describe_step(played);
            was_said |= strstr(said[at].text, keys[i][1]) != NULL;
            const char *line = line_of(played->source, played->playhead.step->line);
            const char *call = strstr(start_of_statement(line), calls[played->playhead.step->kind]);
            require(call && call < strchr(line, '\n'), "%s, step %zu", played->file.text, at);
        }
        require(was_said, "%s", keys[i][1]);
        for (size_t at = played->steps; at > 0; at--) {
            play_to(&log, at);
            assert_string_equal(describe_step(played).text, said[at].text);
        }
        assert_int_equal(played->playhead.pairs, 0);
        replay_log_free(&log);
        app_destroy(state);
    }
}

/* The tree's labels, children before parents, such as "0, 1|2|root|". */
static short_string tree_labels(const app *state) {
    const rect area = ui_find(&state->ui, "tree")->area;
    short_string labels = {""};
    for (size_t i = 0; i < state->ui.list.count; i++) {
        const shape *each = &state->ui.list.shapes[i];
        if (each->text && contains(area, each->points[0]) && !strstr(each->text, "The tree")) {
            labels = format("%s%s|", labels.text, each->text);
        }
    }
    return labels;
}

TEST(the_tree_lists_the_boxes_in_each_node_forwards_and_backwards) {
    static const char *const labels[] = {"0|",      "0, 1|",  "0, 1, 2|",    "0, 1, 2|",
                                         "2|0, 1|", "1|2|0|", "0|1|2|root|", "0|1|2|3|"};
    static const bp_box boxes[] = {
        {10, 10, 20, 20}, {900, 10, 910, 20}, {10, 600, 20, 610}, {10, 300, 1200, 400}};
    app *state = open_app("uniform", COUNT_OF(boxes));
    memcpy(state->doc->drawing.boxes.boxes, boxes, sizeof boxes);
    state->doc->panes[0].config.options.capacity = 2;
    play(state, "space 3 t b");
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        assert_string_equal(tree_labels(state).text, labels[i]);
        play(state, "n");
    }
    for (size_t i = COUNT_OF(labels); i-- > 0;) {
        play(state, "b");
        assert_string_equal(tree_labels(state).text, labels[i]);
    }
    app_destroy(state);
}

static void narrate_no_boxes(exercise *ex) {
    draw_cell(ex, ex->world, 0, 0);
    draw_cell(ex, (box){0, 0, 1, 1}, 1, ex->count);
    narrate(ex, NO_BOX, "built");
}

TEST(a_tree_that_does_not_say_where_its_boxes_go_shows_counts) {
    static const textbook book = {.find_pairs = narrate_no_boxes, .file = "quiet.c", .source = ""};
    static const method_info method = {"quiet", "Quiet", "9", "", .textbook = &book};
    method_append(&method);
    app *state = open_app("uniform", 7);
    play(state, "9 t");
    assert_string_equal(tree_labels(state).text, "7|root|");
    app_destroy(state);
    method_append(NULL);
}

TEST(one_click_goes_to_few_enough_boxes_to_number) {
    static const char *const keys[] = {"3", "5"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        app *state = open_app("pile", 1000);
        play(state, format("%s t click@fewer-boxes", keys[i]).text);
        slide(state, "progress", 1);
        assert_true(state->doc->drawing.boxes.count == 12 &&
                    state->doc->drawing.scene.scene == scene_named("pile"));
        assert_shown(state, "with the boxes in each node");
        assert_contains(tree_labels(state).text, "11");
        assert_null(ui_find(&state->ui, "fewer-boxes"));
        assert_not_shown(state, "Fit the world");
        app_destroy(state);
    }
}

TEST(every_textbook_step_lights_code_and_no_narration_shows) {
    static const char *const keys[] = {"1", "2", "3", "4", "5", "6", "7"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        app *state = open_app("giants", 30);
        for (play(state, format("%s t b", keys[i]).text); !strstr(screen_text(state), "Done: ");
             play(state, "n")) {
            size_t bars = 0;
            for (size_t k = 0; k < state->ui.list.count; k++) {
                const shape *each = &state->ui.list.shapes[k];
                bars += each->area.w == 3 && each->paint == state->ui.theme->accent;
            }
            assert_in_range(bars, 1, 6);
            assert_not_shown(state, "narrate");
            assert_not_shown(state, "draw_");
            assert_not_shown(state, "…");
        }
        app_destroy(state);
    }
}

static app *open_on_screen(const char *scene, size_t boxes, int width, int height) {
    app *state = open_app(scene, boxes);
    state->text_scale = width == 1024 ? 4 : 1;
    resize_screen(state, width, height, 1);
    return state;
}

TEST(a_small_screen_shows_every_steps_source_uncut) {
    static const int sizes[][2] = {{390, 664}, {844, 390}, {1024, 768}};
    static const char *const keys[] = {"2", "3", "4", "5", "6"};
    for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(keys); i++) {
        const int *size = sizes[i / COUNT_OF(keys)];
        app *state = open_on_screen("giants", 14, size[0], size[1]);
        play(state, format("%s t b", keys[i % COUNT_OF(keys)]).text);
        while (!strstr(screen_text(state), "Done: ")) {
            size_t bars = 0;
            for (size_t k = 0; k < state->ui.list.count; k++) {
                const shape *each = &state->ui.list.shapes[k];
                bars += each->area.w == 3 && each->paint == state->ui.theme->accent;
            }
            assert_true(bars > 0);
            assert_not_shown(state, "…");
            play(state, "click@step");
        }
        app_destroy(state);
    }
}

TEST(a_phone_has_buttons_for_the_speed_and_the_tree) {
    static const char *const speeds[] = {"2×", "4×", "16×", "1/4×", "1/2×", " 1×"};
    app *state = open_on_screen("uniform", 12, 390, 664);
    play(state, "3 t n n");
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        play(state, "click@speed");
        assert_shown(state, speeds[i]);
    }
    assert_shown(state, "item->next");
    play(state, "click@show-structure");
    assert_shown(state, "The tree, with the boxes in each node");
    assert_not_shown(state, "item->next");
    play(state, "click@show-structure");
    assert_shown(state, "item->next");
    play(state, "click@close-replay");
    assert_null(tool_state(state, &replay_tool));
    app_destroy(state);
}

TEST(a_narrow_figure_has_the_tree_only_if_it_can_be_read) {
    for (int height = 240; height <= 480; height += 20) {
        app *state = open_on_screen("uniform", 12, 320, height);
        play(state, "3 t");
        state->is_figure = true;
        advance(state, 1);
        const control *tree = ui_find(&state->ui, "tree");
        assert_true(tree ? tree->area.h >= 60 : height < 400);
        assert_int_equal(state->ui.truncated_labels, 0);
        app_destroy(state);
    }
}

TEST(the_bar_scrubs_and_the_keys_step_from_there) {
    app *state = open_app("uniform", 1000);
    play(state, "t");
    slide(state, "progress", 1.5);
    assert_shown(state, "Done: ");
    slide(state, "progress", 0.1);
    const uint64_t step = number_after(state, " step ");
    assert_in_range(step, 2, 1000);
    play(state, "n n b n");
    assert_int_equal(number_after(state, " step "), step + 2);
    app_destroy(state);
}

TEST(too_long_a_replay_is_cut_short_and_says_so) {
    static const char *const keys[] = {"1", "3", "6"};
    app *state = open_app("uniform", 500000);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        play(state, format("%s t", keys[i]).text);
        assert_in_range(number_after(state, " of the first "), 100000, MAX_LOG_ENTRIES);
        play(state, "esc");
    }
    app_destroy(state);
}

TEST(a_box_knows_where_it_lives_and_why) {
    static const struct {
        const char *method;
        uint32_t box;
        const char *text;
    } cases[] = {
        {"grid", 0, "It lies across a border, so it is in 4 cells"},
        {"grid", 1, "It fits in 1 cell, with 2 others"},
        {"quadtree", 0, "It lies across a midline, so it stays in the root, alone"},
        {"quadtree", 1, "It ends up in a cell 2 splits deep, alone"},
        {"quadtree", 2, "It lies across a midline, so it stays in a cell 1 split deep, alone"},
        {"sweep", 1, "It runs from 1 to 2 on x, and meets all that overlap it there"},
        {"bvh", 1, "It fits in 1 leaf, with 2 others"},
        {"bands", 1, "It fits in 1 band, with 2 others"},
        {"centre-grid", 1, "Its centre is in a cell of 2 boxes"},
        {"brute", 1, ""}};
    world boxes = {.bounds = {0, 0, 16, 16},
                   .count = 3,
                   .boxes = (bp_box[]){{7, 7, 10, 10}, {1, 1, 2, 2}, {3, 3, 5, 5}}};
    method_instance method = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        method_config config = {
            method_named(cases[i].method),
            {.grid_columns = 2, .grid_rows = 2, .capacity = 1, .axis = BP_AXIS_X}};
        assert_int_equal(time_method(&method, &config, &boxes, (timing_options){0}).status, BP_OK);
        instance_collect_cells(&method);
        assert_string_equal(locate_box(&method, &boxes, cases[i].box).text.text, cases[i].text);
    }
    instance_free(&method);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_replays_its_own_frame_in_half_a_minute),
        cmocka_unit_test(the_build_comes_first_and_ends_on_the_librarys_cells),
        cmocka_unit_test(each_step_lights_the_line_that_made_it_and_can_be_taken_back),
        cmocka_unit_test(the_tree_lists_the_boxes_in_each_node_forwards_and_backwards),
        cmocka_unit_test(a_tree_that_does_not_say_where_its_boxes_go_shows_counts),
        cmocka_unit_test(one_click_goes_to_few_enough_boxes_to_number),
        cmocka_unit_test(every_textbook_step_lights_code_and_no_narration_shows),
        cmocka_unit_test(a_small_screen_shows_every_steps_source_uncut),
        cmocka_unit_test(a_phone_has_buttons_for_the_speed_and_the_tree),
        cmocka_unit_test(a_narrow_figure_has_the_tree_only_if_it_can_be_read),
        cmocka_unit_test(the_bar_scrubs_and_the_keys_step_from_there),
        cmocka_unit_test(too_long_a_replay_is_cut_short_and_says_so),
        cmocka_unit_test(a_box_knows_where_it_lives_and_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
