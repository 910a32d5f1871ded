/* The demo on a file with groups and filters. */
#include "driver.h"
#include "replay_log.h"

#include <stdio.h>
#include <unistd.h>

/* In the first group all three overlap, but only a and b pair. */
static app *open_recording(void) {
    char path[] = "broadphase-test-XXXXXX";
    FILE *stream = fdopen(mkstemp(path), "w");
    require(stream, "no file");
    (void)fputs("t,x,y,w,h,layers,mask,name\n9,0,0,4,4,1,2,a\n3,50,60,4,4,1,1,d\n9,1,1,4,4,2,3,b\n"
                "9,2,2,4,4,2,4,c\n5,0,0,4,4,1,1,e\n5,9,9,4,4,1,1,f\n",
                stream);
    (void)fclose(stream);
    app *state = open_app("uniform", 1);
    message note;
    require(app_open_file(state, path, (read_options){.groups = {"t"}, .group_count = 1}, &note) ==
                OPEN_DONE,
            "%s", note.text);
    (void)unlink(path);
    return state;
}

static void expect_group(const app *state, const char *first_name, size_t count) {
    assert_string_equal(box_name(&state->doc->drawing.boxes, 0), first_name);
    assert_int_equal(state->doc->drawing.boxes.count, count);
}

TEST(groups_play_in_a_loop_within_the_extent_of_all) {
    app *state = open_recording();
    expect_group(state, "a", 3);
    assert_true(state->doc->drawing.boxes.bounds.max_x == 54 &&
                state->doc->drawing.boxes.bounds.max_y == 64);
    advance(state, 1);
    expect_group(state, "d", 1);
    assert_shown(state, "t 3 (2 of 3)");
    advance(state, 2);
    expect_group(state, "a", 3);
    play(state, "n");
    advance(state, 4);
    expect_group(state, "d", 1);
    play(state, "r");
    expect_group(state, "a", 3);
    app_destroy(state);
}

TEST(the_inspector_holds_a_recording_and_closes_when_it_steps) {
    app *state = open_recording();
    inspect(state, 0);
    advance(state, 1);
    expect_group(state, "a", 3);
    assert_shown(state, "and hits 1.");
    play(state, "n");
    assert_false(tool_state(state, &inspector_tool));
    app_destroy(state);
}

TEST(an_edited_group_keeps_its_filters_and_is_never_lost) {
    app *state = open_recording();
    const world *boxes = &state->doc->drawing.boxes;
    play(state, "e");
    drag_in_world(state, 5.5, 4, 25.5, 24);
    drag_in_world(state, 40, 40, 45, 45);
    play(state, "e");
    expect_group(state, "a", 4);
    play(state, "n");
    expect_group(state, "d", 1);
    play(state, "e");
    play(state, "z");
    expect_group(state, "a", 4);
    assert_true(boxes->boxes[2].min_x > 20);
    assert_memory_equal(boxes->filters, ((bp_filter[]){{1, 2}, {2, 3}, {2, 4}, {~0U, ~0U}}),
                        4 * sizeof(bp_filter));
    app_destroy(state);
}

TEST(the_replay_reports_no_pair_that_the_filters_forbid) {
    app *state = open_recording();
    play(state, "space");
    for (size_t i = 0; exact_method_at(i); i++) {
        play(state, exact_method_at(i)->key);
        replay_log played = {0};
        assert_int_equal(
            record_replay(&played, &state->doc->panes[0].instance, &state->doc->drawing.boxes),
            BP_OK);
        size_t reports = 0;
        for (size_t at = 0; at < played.entry_count; at++) {
            reports += played.entries[at].kind == EVENT_REPORT;
        }
        assert_int_equal(reports, 1);
        replay_log_free(&played);
    }
    app_destroy(state);
}

TEST(every_method_and_the_reference_honour_the_filters) {
    app *state = open_recording();
    play(state, "space");
    play(state, "v");
    for (size_t i = 0; method_at(i); i++) {
        play(state, method_at(i)->key);
        assert_int_equal(state->doc->panes[0].run.counts.pairs, 1);
        assert_shown(state, "Right in this frame");
    }
    play(state, "tab");
    assert_shown(state, "All 6 find the same pairs.");
    app_destroy(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(groups_play_in_a_loop_within_the_extent_of_all),
        cmocka_unit_test(the_inspector_holds_a_recording_and_closes_when_it_steps),
        cmocka_unit_test(an_edited_group_keeps_its_filters_and_is_never_lost),
        cmocka_unit_test(the_replay_reports_no_pair_that_the_filters_forbid),
        cmocka_unit_test(every_method_and_the_reference_honour_the_filters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
