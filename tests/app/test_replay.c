/* The replay, and where the inspector says that a box lives. */
#include "box_location.h"
#include "hands.h"
#include "replay.h"

TEST(every_method_replays_its_own_frame_in_half_a_minute) {
    for (size_t i = 0; method_at(i); i++) {
        lab *state = open_lab("giants", 300);
        const replay *playback = state->tools[TOOL_REPLAY];
        const replay_log *played = &playback->played;
        const detection *frame = &state->panes[0].frame;
        press(state, method_at(i)->key);
        bp_box before = state->stage.boxes.boxes[0];
        press(state, "t");
        message error;
        for (int second = 0; second < 31; second++) {
            assert_true(second == 30 || !lab_is_at_rest(state));
            assert_true(second != 1 || played->now.steps < 10);
            assert_true(second != 25 || played->now.checks > frame->counts.checks / 4);
            assert_true(lab_advance(state, STEPS_PER_SECOND, &error));
        }
        assert_true(lab_is_at_rest(state));
        assert_true(played->now.checks == frame->counts.checks &&
                    played->now.pairs == frame->counts.pairs);
        assert_memory_equal(played->colliding, frame->colliding, 300 / 8);
        assert_memory_equal(&state->stage.boxes.boxes[0], &before, sizeof before);
        lab_destroy(state);
    }
}

static bool add_cell(void *user, const bp_cell *cell) {
    *(uint64_t *)user = *(uint64_t *)user * 31 + cell->load + 1000 * (uint64_t)cell->depth;
    return true;
}

TEST(the_build_comes_first_and_ends_on_the_librarys_cells) {
    static const char *const keys[] = {"2", "3", "5", "6"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        lab *state = open_lab("uniform", 1000);
        replay_log *played = &((replay *)state->tools[TOOL_REPLAY])->played;
        press(state, keys[i]);
        press(state, "t");
        play_to(played, played->build_steps);
        uint64_t sums[2] = {0, 0};
        list_cell_tree(&played->cells, add_cell, &sums[0]);
        instance_list_cells(&state->panes[0].method_instance, add_cell, &sums[1]);
        assert_true(played->now.checks == 0 && sums[0] == sums[1]);
        lab_destroy(state);
    }
}

static const char *line_of(const char *source, unsigned number) {
    for (; number > 1; number--) {
        source = strchr(source, '\n') + 1;
    }
    return source;
}

TEST(each_step_lights_the_line_that_made_it_and_can_be_taken_back) {
    static const char *const calls[] = {
        [STEP_NARRATION] = "narrate(", [STEP_CHECK] = "check(", [STEP_REPORT] = "report("};
    static const char *const keys[][2] = {{"1", "meets every box after it"},
                                          {"2", "which reports them"},
                                          {"3", "lies across a midline, so it stays in the root"},
                                          {"4", "the line reaches box"},
                                          {"7", "against itself"}};
    static short_string said[4000];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        lab *state = open_lab("giants", 60);
        const replay_log *played = &((const replay *)state->tools[TOOL_REPLAY])->played;
        press(state, keys[i][0]);
        press(state, "t");
        bool was_said = false;
        assert_in_range(played->steps, 60, COUNT_OF(said) - 1);
        for (size_t at = 1; at <= played->steps; at++, press(state, "n")) {
            assert_int_equal(played->now.steps, at);
            said[at] = describe_step(played);
            was_said |= strstr(said[at].text, keys[i][1]) != NULL;
            const char *line = line_of(played->source, played->now.step->line);
            const char *call = strstr(line - 200, calls[played->now.step->kind]);
            require(call && call < strchr(line, '\n'), "%s, step %zu", played->file.text, at);
        }
        require(was_said, "%s", keys[i][1]);
        for (size_t at = played->steps; at > 0; at--) {
            press(state, "b");
            assert_string_equal(describe_step(played).text, said[at].text);
        }
        assert_int_equal(played->now.pairs, 0);
        lab_destroy(state);
    }
}

TEST(the_bar_scrubs_and_playing_goes_on_from_there) {
    lab *state = open_lab("uniform", 1000);
    const replay *playback = state->tools[TOOL_REPLAY];
    press(state, "t");
    make_gesture(state, &(gesture){GESTURE_SLIDE, .x = 1.5});
    assert_int_equal(playback->played.now.steps, playback->played.steps);
    make_gesture(state, &(gesture){GESTURE_SLIDE, .x = search_begins(playback)});
    assert_int_equal(playback->played.now.steps, playback->played.build_steps + 1);
    press(state, "n");
    press(state, "space");
    assert_int_equal(playback->played.now.steps, playback->played.build_steps + 2);
    lab_destroy(state);
}

TEST(too_long_a_replay_is_cut_short_and_says_so) {
    static const char *const keys[] = {"1", "3", "6"};
    lab *state = open_lab("uniform", 500000);
    const replay_log *played = &((const replay *)state->tools[TOOL_REPLAY])->played;
    press(state, "t");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        press(state, keys[i]);
        assert_contains(played->ending.text, "only the first ");
        assert_in_range(played->steps, 100000, MAX_MOMENTS);
    }
    lab_destroy(state);
}

TEST(a_box_knows_where_it_lives_and_why) {
    static const struct {
        const char *method;
        uint32_t box;
        const char *text;
    } cases[] = {
        {"grid", 0, "it lies across a border, so it is in 4 cells"},
        {"grid", 1, "it fits in 1 cell, with 2 others"},
        {"quadtree", 0, "it lies across a midline, so it stays in the root, alone"},
        {"quadtree", 1, "it sinks to a leaf at depth 2, alone"},
        {"quadtree", 2, "it lies across a midline, so it stays in a node at depth 1, alone"},
        {"sweep", 1, "it runs from 1 to 2 on x, and meets all that overlap it there"},
        {"centre-grid", 1, "its centre is in a cell of 2 boxes"},
        {"brute", 1, ""}};
    world boxes = {.bounds = {0, 0, 16, 16},
                   .count = 3,
                   .boxes = (bp_box[]){{7, 7, 10, 10}, {1, 1, 2, 2}, {3, 3, 5, 5}}};
    method_instance method = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        method_config config = {
            method_named(cases[i].method),
            {.grid_columns = 2, .grid_rows = 2, .capacity = 1, .axis = BP_AXIS_X}};
        assert_int_equal(
            time_method(&(host){.now_ms = ticking_clock}, &method, &config, &boxes, 0).status,
            BP_OK);
        assert_string_equal(locate_box(&method, &boxes, cases[i].box).text.text, cases[i].text);
    }
    instance_free(&method);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_replays_its_own_frame_in_half_a_minute),
        cmocka_unit_test(the_build_comes_first_and_ends_on_the_librarys_cells),
        cmocka_unit_test(each_step_lights_the_line_that_made_it_and_can_be_taken_back),
        cmocka_unit_test(the_bar_scrubs_and_playing_goes_on_from_there),
        cmocka_unit_test(too_long_a_replay_is_cut_short_and_says_so),
        cmocka_unit_test(a_box_knows_where_it_lives_and_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
