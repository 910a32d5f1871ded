/* No wrong answer passes, no right one fails, and the marks depend on the file alone. */
#include "answers.h"
#include "shell.h"
#include "task.h"

#define TEXTBOOK "\"$SOURCE/src/textbook/"

static const outcome *expect_failure(const char *command, const char *cause) {
    const outcome *result = shell("%s", command);
    require(result->status == 1, "%s: exit %d, %s", command, result->status, result->out);
    assert_contains(result->err, cause);
    return result;
}

static void expect_met(void) {
    assert_contains(succeed("broadphase try mine.c"), "is met");
}

/* Leaves mine.c with the answer to one task and the name of another. */
static void write_answer_as(const char *answered, const char *claimed) {
    write_answer(answered, ALL_STEPS);
    edit_answer(format("Task: %s", answered).text, format("Task: %s", claimed).text);
}

static void write_body(const char *body) {
    succeed("printf '#include \"exercise.h\"\\n#include <stdlib.h>\\n#include <unistd.h>\\n"
            "void find_pairs(exercise *ex) {\\n%%s\\n}\\n' '%s' >mine.c",
            body);
}

#define BRUTE_FORCE                                                                                \
    "for (int a = 0; a < ex->count; a++) for (int b = 0; b < a; b++) "                             \
    "if (check(ex, a, b)) report(ex, a, b);"

/* ---- Settings ---- */

TEST(a_mistake_that_needs_another_setting_fails_and_names_that_setting) {
    write_answer("grid", ALL_STEPS);
    edit_answer("place > 0 ? (int)place : 0", "(int)place");
    assert_contains(shell("broadphase mark --task grid mine.c")->out, "Setting: 32x18 cells.");
    expect_failure("broadphase try mine.c", "setting: 32x18 cells");

    write_answer("grid", ALL_STEPS);
    edit_answer("ex->world.max_y, grid_rows(ex)", "ex->world.max_y, grid_columns(ex)");
    expect_failure("broadphase try mine.c", "setting: 32x18 cells");

    write_answer("grid", ALL_STEPS);
    edit_answer("    int cells = ",
                "    if (all.columns == 1 && ex->count > 1) return; int cells = ");
    expect_failure("broadphase try mine.c", "setting: 1x5 cells");

    write_answer("quadtree", ALL_STEPS);
    edit_answer("    at->count++;", "    at->count++; if (at->depth == max_depth(ex) && at->depth "
                                    "< 3) item->next = NULL;");
    expect_failure("broadphase try mine.c", "setting: node capacity 1, max depth 1");

    succeed("sed 's/{b.min_y, b.max_y, i}/{b.min_y, b.min_y, i}/' " TEXTBOOK "sweep.c\" >mine.c");
    expect_failure("broadphase try mine.c", "setting: sweep along y");
}

TEST(the_replay_of_a_failure_has_the_setting_that_failed) {
    write_answer("grid", ALL_STEPS);
    edit_answer("    int cells = ", "    if (ex->is_drawn) fprintf(stderr, \"ran %dx%d\\n\", "
                                    "all.columns, all.rows); int cells = ");
    edit_answer("    for (int i = 0; i < ex->count; i++) {",
                "    for (int i = all.rows == 29; i < ex->count; i++) {");
    edit_answer("#include", "#include <stdio.h>\n#include");
    const char *runs = succeed("{ broadphase try mine.c --grid 3x3 --headless --frames 4 --input "
                               "2:click@replay 2>&1 || true; } | grep '^ran ' | uniq -c");
    assert_contains(runs, " ran 13x29\n");
    assert_null(strstr(runs, " 1 ran")); /* the explanation ran it once, and the replay again */
    assert_null(strstr(runs, "3x3"));
}

TEST(options_and_a_large_window_change_no_mark) {
    write_body("static int calls; if (calls++) return; " BRUTE_FORCE);
    succeed("broadphase try mine.c >plain 2>/dev/null || true; grep -q '^3 of ' plain");
    succeed("broadphase try mine.c --boxes 10000000 --grid 1x1 --headless --frames 1 2>&1 | "
            "grep ' cases pass' >large || true; grep -q '^3 of ' large");
    write_answer("quadtree", ALL_STEPS);
    succeed("broadphase try mine.c >plain; broadphase try mine.c --capacity 1000 | cmp - plain");
}

TEST(right_answers_pass_with_other_seeds) {
    for (size_t i = 0; task_at(i); i++) {
        write_answer(task_at(i)->name, ALL_STEPS);
        succeed("broadphase mark --task %s --seed %zu mine.c", task_at(i)->name, 1000 + i);
    }
}

/* ---- Methods ---- */

TEST(an_answer_meets_no_other_task_but_that_a_best_axis_is_a_sweep) {
    for (size_t i = 0; task_at(i); i++) {
        write_answer(task_at(i)->name, ALL_STEPS);
        succeed("cp mine.c answer-%s.c", task_at(i)->name);
    }
    for (size_t i = 0; task_at(i); i++) {
        const char *name = task_at(i)->name;
        const char *met = succeed("{ broadphase mark --task %s answer-*.c || true; } | awk -F, '$5 "
                                  "== 1 || $5 == \"yes\" { print $1 }' | tr -d '\"'",
                                  name);
        const char *also = strcmp(name, "sweep") == 0 ? "answer-best-axis.c\n" : "";
        assert_string_equal(met, format("%sanswer-%s.c\n", also, name).text);
    }
}

TEST(right_answers_in_other_styles_meet_their_tasks) {
    succeed("for file in \"$SOURCE\"/tests/exercises/styles/*.c; do broadphase try \"$file\" | "
            "grep 'is met'; done");
    succeed("for task in grid quadtree sweep; do { echo \"/* Task: $task */\"; cat " TEXTBOOK
            "$task.c\"; } >mine.c; broadphase try mine.c | grep 'is met'; done");

    write_answer("loose-quadtree", ALL_STEPS);
    succeed("sed -i -E 's/draw_cell\\(ex, ([^,]*),/draw_cell(ex, loosened(\\1),/' mine.c");
    expect_met();

    write_answer("bvh", ALL_STEPS);
    edit_answer("count > LEAF_SIZE ? 0 : count", "count");
    edit_answer("LEAF_SIZE = 3", "LEAF_SIZE = 1");
    expect_met();

    write_answer("bvh", ALL_STEPS);
    edit_answer("    draw_cell(", "    if (count <= LEAF_SIZE) draw_cell(");
    expect_met();

    write_answer("sweep", ALL_STEPS);
    edit_answer(" && list[j].begin <= list[i].end; j++",
                " && (j == i + 1 || list[j - 1].begin <= list[i].end); j++");
    expect_met();
}

TEST(an_answer_that_draws_nothing_is_told_what_to_add) {
    for (size_t i = 0; task_at(i); i++) {
        write_answer(task_at(i)->name, ALL_STEPS);
        edit_answer("#include \"exercise.h\"\n", "#include \"exercise.h\"\n#define draw_cell(...)\n"
                                                 "#define draw_sweep(...)\n");
        const bool is_sweep =
            task_at(i)->method == USES_SWEEP || task_at(i)->method == USES_BEST_AXIS;
        const outcome *result = expect_failure(
            "broadphase try mine.c", is_sweep ? "Call draw_sweep(ex, " : "Call draw_cell(ex, area");
        assert_contains(result->out, "FAIL  it is a ");
    }
}

/* The file searches with one task's answer, and draws what another's does. */
static void write_disguise(const char *searches, const char *draws) {
    write_answer(draws, ALL_STEPS);
    succeed("mv mine.c draws.c");
    write_answer(searches, ALL_STEPS);
    succeed("mv mine.c searches.c; "
            "{ grep Task: draws.c; echo '*/'; echo '#include \"exercise.h\"'; echo '#undef check'; "
            "echo '#undef report'; "
            "echo '#define check(...) 0'; echo '#define report(...)'; "
            "sed -E 's/\\<(find_pairs|entry|node|cell|grid|slot|search|insert|split|interval|"
            "by_begin|child_for|column_at|row_at|touches)\\>/drawn_\\1/g' draws.c; "
            "echo '#undef check'; echo '#undef report'; "
            "echo '#define check(...) (check)(__VA_ARGS__)'; "
            "echo '#define report(...) (report)(__VA_ARGS__)'; "
            "echo '#define draw_cell(...)'; echo '#define draw_sweep(...)'; "
            "sed 's/^void find_pairs.*/& drawn_find_pairs(ex);/' searches.c; } >mine.c");
}

TEST(a_true_drawing_does_not_hide_another_search) {
    static const char *const disguises[][2] = {
        {"sweep", "quadtree"},     {"grid", "quadtree"}, {"loose-quadtree", "quadtree"},
        {"bvh", "quadtree"},       {"bvh", "grid"},      {"grid", "sweep"},
        {"bvh", "loose-quadtree"}, {"bvh", "best-axis"}, {"centre-grid", "quadtree"}};
    for (size_t i = 0; i < COUNT_OF(disguises); i++) {
        write_disguise(disguises[i][0], disguises[i][1]);
        const outcome *result = shell("broadphase try mine.c");
        require(strstr(result->err, "ts checks do not follow"), "%s as %s: %s", disguises[i][0],
                disguises[i][1], result->err);
    }
}

TEST(a_sweep_with_its_own_test_of_y_does_not_hide_behind_a_quadtree) {
    write_disguise("sweep", "quadtree");
    succeed("sed -i 's/if (check(ex, list.i..box/box p = ex->boxes[list[i].box], q = "
            "ex->boxes[list[j].box]; if (p.min_y <= q.max_y \\&\\& q.min_y <= p.max_y) &/' mine.c");
    expect_failure("broadphase try mine.c", "so something else rules them out");
}

TEST(a_drawing_of_the_wrong_shape_is_told_what_is_wrong) {
    write_answer_as("sweep", "quadtree");
    edit_answer("draw_sweep(ex, false, list[i].begin)", "draw_cell(ex, ex->world, 0, i)");
    expect_failure("broadphase try mine.c", "It drew only the root");
    write_answer_as("bvh", "quadtree");
    expect_failure("broadphase try mine.c", "each child is a quarter of its parent");
    write_answer_as("bvh", "grid");
    expect_failure("broadphase try mine.c", "not one of the 32x18");
    write_answer_as("grid", "centre-grid");
    expect_failure("broadphase try mine.c", "only in the cell of its centre");

    write_answer("bvh", ALL_STEPS);
    edit_answer("draw_cell(ex, made.bounds,",
                "box wide = made.bounds; wide.max_x += 9; draw_cell(ex, wide,");
    expect_failure("broadphase try mine.c", "does not fit the boxes inside it");
    write_answer("bvh", ALL_STEPS);
    edit_answer("draw_cell(ex, made.bounds,", "draw_cell(ex, ex->world,");
    expect_failure("broadphase try mine.c", "so something else rules them out");

    write_answer("sweep", ALL_STEPS);
    edit_answer("false, list[i].begin", "false, ex->boxes[i].min_x");
    expect_failure("broadphase try mine.c", "goes back and forth");

    write_answer("best-axis", ALL_STEPS);
    edit_answer("= should_sweep_along_y(ex)", "= true");
    expect_failure("broadphase try mine.c", "does not choose its axis");
}

/* ---- Limits ---- */

TEST(time_spent_outside_the_code_changes_no_mark) {
    /* As on a slow machine: 0.4 s of processor time for one box, and 0.1 s more for 10,000. */
    write_answer("sweep", ALL_STEPS);
    edit_answer("void find_pairs(exercise *ex) {",
                "#include <string.h>\n#include <time.h>\nvoid find_pairs(exercise *ex) {"
                "static char block[1 << 22]; double seconds = ex->count == 1 ? 0.4 : 0.1;"
                "if (ex->count == 1 || ex->count == 10000) for (clock_t start = clock(); "
                "clock() - start < seconds * CLOCKS_PER_SEC;) memset(block, 1, sizeof block);");
    expect_met();
}

TEST(a_loop_is_endless_by_its_steps) {
    write_body("if (ex->count == 1) for (int i = 0; i < 1000000; i++) {} " BRUTE_FORCE);
    succeed("broadphase try mine.c");
    write_body("if (ex->count == 1) for (int i = 0; i < 25000000; i++) {} " BRUTE_FORCE);
    expect_failure("broadphase try mine.c", "it keeps running line 5");
    expect_failure("CC=clang; command -v clang >/dev/null || CC=cc; CC=$CC broadphase try mine.c",
                   "it keeps running line 5");
}

TEST(an_endless_lend_names_a_line_of_the_file) {
    write_body("for (;;) lend(ex, 4, 64);");
    expect_failure("broadphase try mine.c", "On line 5, it asks for far more memory");
}

TEST(without_addr2line_a_crash_asks_for_that) {
    write_body("abort();");
    succeed("cc -g -shared -fPIC -I" TEXTBOOK "\" mine.c -o mine.so");
    expect_failure("program=$(command -v broadphase); PATH=/absent $program check --plugin mine.so",
                   "install addr2line");
}

/* cat ends only when every process that has the pipe as descriptor 9 has ended. */
TEST(the_processes_that_it_starts_are_ended) {
    write_body("if (ex->count == 1 && fork() == 0) sleep(60);"
               "if (ex->count == 1 && system(\"sleep 60 &\")) {} " BRUTE_FORCE);
    succeed("broadphase try mine.c 9>&1 | timeout 30 cat | grep 'It is exact'");
}

TEST(the_method_is_judged_in_a_world_that_does_not_begin_at_0) {
    write_answer("grid", ALL_STEPS);
    edit_answer("(at - min) / (max - min)", "at / (max - min)");
    const outcome *result = expect_failure("broadphase try mine.c",
                                           "When the world begins at -2000, -1000, its checks");
    assert_contains(result->err, "The mistake is in slot");
}

TEST(a_write_past_a_loan_names_that_lend_whatever_follows) {
    static const char *const sequels[] = {"", "check(ex, -1, -1);", "abort();"};
    for (size_t i = 0; i < COUNT_OF(sequels); i++) {
        write_body(format("lend(ex, 1, 1);\nint *few = lend(ex, 3, sizeof(int));\n"
                          "lend(ex, 1, 1); few[3] = 0; %s " BRUTE_FORCE,
                          sequels[i])
                       .text);
        expect_failure("broadphase try mine.c", "lend on line 6 asked for 3 items");
    }
    write_body("lend(ex, 4, sizeof(int));\nint *few = lend(ex, 3, sizeof(int)); few[-1] = 0;");
    assert_null(strstr(expect_failure("broadphase try mine.c", "is negative")->err, "on line"));
}

TEST(a_read_past_a_loan_fails_on_every_run) {
    write_body("int *few = lend(ex, 3, sizeof(int)); check(ex, few[3], 0);");
    expect_failure("broadphase try mine.c", "read from outside the memory that lend gave");
    write_answer("quadtree", ALL_STEPS);
    edit_answer("lend(ex, 4, sizeof(node))",
                "lend(ex, 4, sizeof(node)); search(ex, at->children + 4)");
    expect_failure("broadphase try mine.c", "It crashed.");
}

TEST(a_failure_that_does_not_come_again_is_called_so) {
    write_body("if (ex->count == 1 && unlink(\"once\") == 0) abort(); " BRUTE_FORCE);
    expect_failure("touch once; broadphase try mine.c", "failed on one run and passed on the next");
}

TEST(a_crash_in_a_narration_names_its_line) {
    write_answer("sweep", ALL_STEPS);
    const int line =
        edit_answer("void find_pairs(exercise *ex) {",
                    "void find_pairs(exercise *ex) { narrate(ex, NO_BOX, \"%s\", (char *)5);");
    const outcome *result =
        expect_failure("broadphase try mine.c 2>&1 | tail -5 >&2", "It crashed.");
    assert_contains(result->err, format("n line %d, it used a null or stray pointer", line).text);
    assert_contains(result->err, "only when its drawing and narration are on");
}

TEST(a_headline_says_how_the_run_ended) {
    write_body("find_pairs(ex);");
    expect_failure("broadphase try mine.c", "Its recursion never ends.");
    write_body("exit(0);");
    expect_failure("broadphase try mine.c", "It ended the program.");
    write_body("lend(ex, 1000000, 1000000);");
    expect_failure("broadphase try mine.c", "It runs out of memory.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_that_needs_another_setting_fails_and_names_that_setting),
        cmocka_unit_test(the_replay_of_a_failure_has_the_setting_that_failed),
        cmocka_unit_test(options_and_a_large_window_change_no_mark),
        cmocka_unit_test(right_answers_pass_with_other_seeds),
        cmocka_unit_test(an_answer_meets_no_other_task_but_that_a_best_axis_is_a_sweep),
        cmocka_unit_test(right_answers_in_other_styles_meet_their_tasks),
        cmocka_unit_test(an_answer_that_draws_nothing_is_told_what_to_add),
        cmocka_unit_test(a_true_drawing_does_not_hide_another_search),
        cmocka_unit_test(a_sweep_with_its_own_test_of_y_does_not_hide_behind_a_quadtree),
        cmocka_unit_test(a_drawing_of_the_wrong_shape_is_told_what_is_wrong),
        cmocka_unit_test(time_spent_outside_the_code_changes_no_mark),
        cmocka_unit_test(a_loop_is_endless_by_its_steps),
        cmocka_unit_test(an_endless_lend_names_a_line_of_the_file),
        cmocka_unit_test(without_addr2line_a_crash_asks_for_that),
        cmocka_unit_test(the_processes_that_it_starts_are_ended),
        cmocka_unit_test(the_method_is_judged_in_a_world_that_does_not_begin_at_0),
        cmocka_unit_test(a_write_past_a_loan_names_that_lend_whatever_follows),
        cmocka_unit_test(a_read_past_a_loan_fails_on_every_run),
        cmocka_unit_test(a_failure_that_does_not_come_again_is_called_so),
        cmocka_unit_test(a_crash_in_a_narration_names_its_line),
        cmocka_unit_test(a_headline_says_how_the_run_ended),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
