/* Which boxes the split takes to be still, and that it loses no pair. */
#include "box_file.h"
#include "groups.h"
#include "split.h"
#include "testing.h"

static split split_of(const char *text, read_options asked) {
    FILE *stream = stream_of(text, strlen(text));
    world all;
    world first;
    message error;
    require(read_boxes(stream, "f.csv", &asked, &all, &error), "unread");
    (void)fclose(stream);
    require(copy_group(&first, &all, 0), "out of memory");
    comparison runs = {.start = &first, .recording = all.groups ? &all : NULL, .frames = 3};
    bench_result whole = {.config = {.method = method_named("bands")}};
    split result;
    require(comparison_open(&runs, &error) && comparison_run(&runs, &whole, &error) &&
                measure_split(&runs, &whole.config, &result, &error),
            "%s", error.text);
    comparison_close(&runs);
    world_free(&first);
    world_free(&all);
    return result;
}

TEST(boxes_with_no_velocity_are_the_level) {
    split found = split_of("x,y,w,h,vx,vy\n0,0,4,4,0,0\n0,0,1,1,3,0\n3,0,4,4,0,0\n20,0,4,4,0,0\n",
                           (read_options){0});
    assert_int_equal(found.still, 3);
    assert_int_equal(found.still_pairs, 1);
}

TEST(a_recordings_level_is_what_every_frame_has_in_any_order) {
    /* Two copies of the box at 0 and one at 1 stay. The third copy goes, and the box at 2 changes
     * its mask. */
    split found =
        split_of("t,x,y,w,h,layers,mask\n"
                 "a,0,0,4,4,1,1\na,0,0,4,4,1,1\na,0,0,4,4,1,1\na,1,0,4,4,1,1\na,2,0,4,4,1,1\n"
                 "b,2,0,4,4,1,2\nb,1,0,4,4,1,1\nb,0,0,4,4,1,1\nb,0,0,4,4,1,1\n",
                 (read_options){.groups = {"t"}, .group_count = 1});
    assert_int_equal(found.still, 3);
    assert_int_equal(found.still_pairs, 3);
}

TEST(nothing_is_measured_unless_most_are_still_and_some_move) {
    assert_int_equal(split_of("x,y,w,h\n0,0,4,4\n", (read_options){0}).still, 0);
    assert_int_equal(split_of("x,y,w,h,vx,vy\n0,0,4,4,0,0\n", (read_options){0}).still, 0);
    assert_int_equal(split_of("x,y,w,h,vx,vy\n0,0,4,4,0,0\n9,0,4,4,0,1\n", (read_options){0}).still,
                     0);
    assert_int_equal(
        split_of("t,x,y,w,h\n1,0,0,4,4\n", (read_options){.groups = {"t"}, .group_count = 1}).still,
        0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_with_no_velocity_are_the_level),
        cmocka_unit_test(a_recordings_level_is_what_every_frame_has_in_any_order),
        cmocka_unit_test(nothing_is_measured_unless_most_are_still_and_some_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
