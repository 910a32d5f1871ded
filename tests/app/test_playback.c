/* The demo on a file with groups and filters. */
#include "hands.h"
#include "inspector.h"
#include "race.h"
#include "replay_log.h"

#include <stdio.h>
#include <unistd.h>

/* In the first group all three overlap, but only a and b pair. */
static lab *open_recording(void) {
    char path[] = "broadphase-test-XXXXXX";
    FILE *stream = fdopen(mkstemp(path), "w");
    require(stream, "no file");
    (void)fputs("t,x,y,w,h,layers,mask,name\n9,0,0,4,4,1,2,a\n3,50,60,4,4,1,1,d\n9,1,1,4,4,2,3,b\n"
                "9,2,2,4,4,2,4,c\n5,0,0,4,4,1,1,e\n5,9,9,4,4,1,1,f\n",
                stream);
    (void)fclose(stream);
    lab *state = open_lab("uniform", 1);
    message note;
    require(lab_open_file(state, path, (read_options){.groups = {"t"}, .group_count = 1}, &note),
            "%s", note.text);
    (void)unlink(path);
    return state;
}

static void expect_group(const lab *state, const char *first_name, size_t count) {
    assert_string_equal(box_name(&state->stage.boxes, 0), first_name);
    assert_int_equal(state->stage.boxes.count, count);
}

TEST(groups_play_in_a_loop_within_the_extent_of_all) {
    lab *state = open_recording();
    expect_group(state, "a", 3);
    assert_true(state->stage.boxes.bounds.max_x == 54 && state->stage.boxes.bounds.max_y == 64);
    advance(state, 1);
    expect_group(state, "d", 1);
    assert_contains(describe_file(&state->stage).text, ", t 3 (2 of 3)");
    advance(state, 2);
    expect_group(state, "a", 3);
    press(state, "n");
    advance(state, 4);
    expect_group(state, "d", 1);
    press(state, "r");
    expect_group(state, "a", 3);
    lab_destroy(state);
}

TEST(the_inspector_holds_a_recording_and_closes_when_it_steps) {
    lab *state = open_recording();
    open_inspector(state, 0);
    advance(state, 1);
    expect_group(state, "a", 3);
    assert_int_equal(((inspector *)state->tools[TOOL_INSPECTOR])->in[0].hits, 1);
    press(state, "n");
    assert_false(lab_is_open(state, TOOL_INSPECTOR));
    lab_destroy(state);
}

static void drag_in_world(lab *state, double x, double y, double by) {
    const view seen = camera_view(&state->camera);
    x = (x - seen.origin_x) * seen.scale;
    y = (y - seen.origin_y) * seen.scale;
    drag_by_hand(state, x, y, x + by * seen.scale, y + by * seen.scale);
}

TEST(an_edited_group_keeps_its_filters_and_is_never_lost) {
    lab *state = open_recording();
    const world *boxes = &state->stage.boxes;
    press(state, "e");
    drag_in_world(state, 5.5, 4, 20);
    drag_in_world(state, 40, 40, 5);
    press(state, "e");
    expect_group(state, "a", 4);
    press(state, "n");
    expect_group(state, "d", 1);
    press(state, "e");
    press(state, "z");
    expect_group(state, "a", 4);
    assert_true(boxes->boxes[2].min_x > 20);
    assert_memory_equal(boxes->filters, ((bp_filter[]){{1, 2}, {2, 3}, {2, 4}, {~0U, ~0U}}),
                        4 * sizeof(bp_filter));
    lab_destroy(state);
}

TEST(the_replay_reports_no_pair_that_the_filters_forbid) {
    lab *state = open_recording();
    press(state, "space");
    for (size_t i = 0; exact_method_at(i); i++) {
        press(state, exact_method_at(i)->key);
        replay_log played = {0};
        assert_int_equal(
            record_replay(&played, &state->panes[0].method_instance, &state->stage.boxes), BP_OK);
        size_t reports = 0;
        for (size_t at = 0; at < played.moment_count; at++) {
            reports += played.moments[at].kind == STEP_REPORT;
        }
        assert_int_equal(reports, 1);
        replay_log_free(&played);
    }
    lab_destroy(state);
}

TEST(every_method_and_the_reference_honour_the_filters) {
    lab *state = open_recording();
    press(state, "space");
    press(state, "v");
    for (size_t i = 0; method_at(i); i++) {
        press(state, method_at(i)->key);
        assert_int_equal(state->panes[0].frame.counts.pairs, 1);
        assert_int_equal(state->panes[0].verdict.result, FINDING_SAME);
    }
    press(state, "tab");
    assert_int_equal(((race *)state->tools[TOOL_RACE])->lanes[0].result.counts.pairs, 1);
    lab_destroy(state);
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
