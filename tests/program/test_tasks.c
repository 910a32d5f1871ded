/* `new`, `try` and `check --task`. */
#include "answers.h"
#include "shell.h"
#include "task.h"

#define COMPILE "cc -O2 -shared -fPIC -I\"$SOURCE/src/textbook\" "

static void expect_failure(int status, const char *command, const char *cause) {
    const outcome *result = shell("%s", command);
    require(result->status == status, "%s: exit %d, %s", command, result->status, result->err);
    assert_contains(result->err, cause);
}

static long cases_passed(const char *out) {
    long passed = 0;
    for (const char *at = out; (at = strstr(at, "pass  ")); at++) {
        passed++;
    }
    return passed;
}

TEST(each_step_of_each_task_turns_more_cases_green_and_the_last_meets_the_goal) {
    for (size_t i = 0; task_at(i); i++) {
        const task *each = task_at(i);
        long before = 0;
        int status = -1;
        for (int steps = 0; write_answer(each->name, steps); steps++) {
            require(status != 0, "%s is met before step %d", each->name, steps);
            const outcome *result = shell("broadphase try mine.c");
            status = result->status;
            require(cases_passed(result->out) > before, "%s, step %d: %s", each->name, steps,
                    result->out);
            require(!strstr(result->err, "warning"), "%s", result->err);
            assert_contains(result->out,
                            status ? format("Next: step %d,", steps + 1).text : "is met");
            before = cases_passed(result->out);
        }
        assert_int_equal(status, 0);
        assert_contains(succeed(COMPILE
                                "mine.c -o mine.so; broadphase check --task %s --plugin mine.so",
                                each->name),
                        "is met");
        succeed("grep -F '`%s`' \"$SOURCE/docs/exercises.md\" | grep -F 'under %s on `%s`'",
                each->name, format_number(each->goal).text, each->scene);
    }
}

TEST(a_double_loop_with_its_own_overlap_test_is_exact_but_meets_no_task) {
    succeed("echo '#include \"exercise.h\"\nvoid find_pairs(exercise *ex) { for (int a = 0; a < "
            "ex->count; a++) for (int b = 0; b < a; b++) { box p = ex->boxes[a], q = ex->boxes[b];"
            "if (p.min_x <= q.max_x && q.min_x <= p.max_x && p.min_y <= q.max_y && q.min_y <= "
            "p.max_y && check(ex, a, b)) report(ex, a, b); } }' >loop.c; " COMPILE
            "loop.c -o loop.so");
    succeed("broadphase check --plugin loop.so");
    for (size_t i = 0; task_at(i); i++) {
        expect_failure(1,
                       format("broadphase check --plugin loop.so --task %s", task_at(i)->name).text,
                       "an overlap test of its own");
    }
}

TEST(new_lists_the_tasks_and_never_overwrites) {
    assert_contains(succeed("broadphase new"), "\nquadtree ");
    succeed("echo precious >taken.c");
    expect_failure(1, "broadphase new quadtree taken.c", "exists already");
    assert_string_equal(succeed("cat taken.c"), "precious\n");
    expect_failure(1, "broadphase new quadtree absent/mine.c", "cannot write");
    expect_failure(2, "broadphase new octree mine.c", "choose from grid, quadtree");
    expect_failure(2, "broadphase new quadtree", "needs a file");
    expect_failure(2, "broadphase check --task octree --plugin x.so", "choose from grid");
}

TEST(new_writes_javascript_that_fits_the_editor_for_the_tasks_that_have_it) {
    static const char *const drawing_calls[][2] = {
        {"grid", "drawCell"}, {"quadtree", "drawCell"}, {"sweep", "drawSweep"}};
    for (size_t i = 0; i < COUNT_OF(drawing_calls); i++) {
        const char *name = drawing_calls[i][0];
        assert_contains(succeed("rm -f steps.js bare.js; broadphase new %s steps.js", name),
                        format("./run mark --task %s steps.js", name).text);
        succeed("cmp steps.js \"$SOURCE/src/grader/tasks/%s.js\"", name);
        succeed("broadphase new --bare %s bare.js", name);
        const char *bare = succeed("cat bare.js");
        assert_ptr_equal(task_of_source(bare), task_named(name));
        assert_contains(bare, drawing_calls[i][1]);
        assert_contains(bare, describe_goal(task_named(name)).text);
        assert_string_equal(succeed("grep -v '^//' bare.js"),
                            "\nfunction findPairs(boxes, world) {\n}\n");
        assert_string_equal(succeed("awk 'length > 66' steps.js bare.js"), "");
    }
    expect_failure(1, "broadphase new --bare grid steps.js", "exists already");
    expect_failure(2, "broadphase new bvh tree.js", "choose from grid, quadtree, sweep\n");
    expect_failure(2, "broadphase new --bare bvh tree.js", "only in C");
    succeed("test ! -e tree.js");
}

TEST(try_and_check_say_where_javascript_is_marked) {
    succeed("broadphase new sweep page.js");
    expect_failure(2, "broadphase try page.js", "./run mark --task");
    expect_failure(2, "broadphase check page.js", "the web page's editor");
}

TEST(a_file_that_cannot_be_marked_is_told_why) {
    write_answer("sweep", ALL_STEPS);
    const int line = edit_answer("int j = i + 1;", "int j = k + 1;");
    expect_failure(1, "broadphase try mine.c", format("does not compile, on line %d: ", line).text);
    expect_failure(1, "CC=absent-cc broadphase try mine.c", "cannot run the C compiler absent-cc");
    expect_failure(1, "echo 'int other;' >other.c; broadphase try other.c",
                   "no function find_pairs");
    expect_failure(1, "broadphase try absent.c", "absent.c: cannot read");
    expect_failure(1, "iconv -t UTF-16 mine.c >wide.c; broadphase try wide.c", "UTF-16");
    expect_failure(2, "broadphase try", "new quadtree mine.c");
    expect_failure(2, "broadphase try mine.c --screenshot mine.c", "overwrite");
}

TEST(any_name_and_any_line_ending_will_do_and_no_file_is_left_behind) {
    write_answer("sweep", ALL_STEPS);
    succeed("mkdir -p temp 'a folder'; { printf '\\357\\273\\277'; sed 's/$/\\r/' mine.c; } >'a "
            "folder/-Jo'\\''s $(try).c'");
    assert_contains(succeed("TMPDIR=$PWD/temp CC='cc -DUNUSED=1' broadphase try 'a folder'/*.c"),
                    "The task sweep is met");
    assert_string_equal(succeed("ls -A temp"), "");
}

TEST(the_window_opens_on_a_failure_and_runs_a_green_one_as_mine) {
    write_answer("quadtree", 3);
    expect_failure(1,
                   "broadphase try mine.c --headless --frames 9 --stats stats.csv --input "
                   "'2:click@case-10 4:click@case-7 6:click@replay 8:escape'",
                   "FAIL  a pair across a border");
    assert_contains(succeed("cut -d, -f1-3 stats.csv | tr '\\n' ' '"),
                    "1,quadtree,5 2,quadtree,5 3,quadtree,5 4,quadtree,5 5,quadtree,5 6,mine,5");
    write_answer("quadtree", ALL_STEPS);
    assert_contains(succeed("broadphase try mine.c --boxes 7 --frames 1 --stats -"), "1,mine,7,");
    assert_contains(
        succeed("broadphase try mine.c --frames 4 --stats - --input '2:click@race 3:click@chart'"),
        "4,mine,1000,");
}

TEST(the_lesson_and_the_list_start_a_task_and_keep_what_is_there) {
    succeed("broadphase --headless --frames 16 --input \"1:l $(seq -f '%%g:enter' 2 13) "
            "14:click@start-quadtree 15:click@case-3\"; grep -q 'Task: quadtree' my-quadtree.c");
    succeed("echo '/* mine */' >my-grid.c; broadphase --headless --frames 3 --input '1:m "
            "2:click@task-grid'");
    assert_string_equal(succeed("cat my-grid.c"), "/* mine */\n");
}

TEST(it_all_works_through_run) {
    /* A project that is built already, with build tools that do nothing. */
    succeed("mkdir -p idle 'a project/build'; cp \"$SOURCE/run\" 'a project'; ln -s \"$(command -v "
            "broadphase)\" 'a project/build'; "
            "for tool in meson ninja dpkg-architecture; do echo '#!/bin/sh' >idle/$tool; done; "
            "chmod +x idle/*");
#define RUN "PATH=\"$PWD/idle:$PATH\" 'a project/run' "
    assert_contains(succeed(RUN "new grid first.c"), "a project/run try first.c");
    expect_failure(1, RUN "try first.c", "never checked");
    assert_contains(succeed(RUN "try \"$SOURCE/src/textbook/quadtree.c\""), "It is exact");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_of_each_task_turns_more_cases_green_and_the_last_meets_the_goal),
        cmocka_unit_test(a_double_loop_with_its_own_overlap_test_is_exact_but_meets_no_task),
        cmocka_unit_test(new_lists_the_tasks_and_never_overwrites),
        cmocka_unit_test(new_writes_javascript_that_fits_the_editor_for_the_tasks_that_have_it),
        cmocka_unit_test(try_and_check_say_where_javascript_is_marked),
        cmocka_unit_test(a_file_that_cannot_be_marked_is_told_why),
        cmocka_unit_test(any_name_and_any_line_ending_will_do_and_no_file_is_left_behind),
        cmocka_unit_test(the_window_opens_on_a_failure_and_runs_a_green_one_as_mine),
        cmocka_unit_test(the_lesson_and_the_list_start_a_task_and_keep_what_is_there),
        cmocka_unit_test(it_all_works_through_run),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
