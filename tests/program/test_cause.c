/* A file that keeps the skeleton's functions is told which of them is wrong. */
#include "answers.h"
#include "shell.h"

#define CHILD_LOOP "i < 4; i++) {\n        search"
#define OWN_LOOP "*b = a->next; b;"

/* The marks, and then the message. */
static const char *try_failing(void) {
    const outcome *result = shell("broadphase try mine.c 2>&1");
    require(result->status == 1, "exit %d: %s", result->status, result->out);
    return result->out;
}

static void assert_lacks(const char *text, const char *part) {
    require(!strstr(text, part), "\"%s\" is in: %s", part, text);
}

TEST(the_function_is_named_with_its_step_and_line_and_no_guess_is_made) {
    static const struct {
        const char *task, *right, *wrong, *function;
        int step;
    } mistakes[] = {
        {"quadtree", CHILD_LOOP, "i <= 4; i++) {\n        search", "search_children", 2},
        {"quadtree", "child % 2 ? b.max_x", "child / 2 ? b.max_x", "reaches", 6},
        {"quadtree", "leaf->count > node_capacity(ex)", "false", "should_split", 5},
        {"sweep", "list[j].begin <= list[i].end", "list[j].end <= list[i].end", "check_later", 1},
        {"sweep", "list[j].box);\n        }", "list[j].box);\n        } else break;", "check_later",
         1},
        {"grid", "all, column, row, index", "all, row, column, index", "insert", 2},
        {"grid", "p.min_x > q.min_x", "p.min_x < q.min_x", "reports", 3},
        {"bvh", "b.max_y > all.max_y", "b.max_y < all.max_y", "bounds_of", 2},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const char *function = mistakes[i].function;
        write_answer(mistakes[i].task, ALL_STEPS);
        edit_answer(mistakes[i].right, mistakes[i].wrong);
        const long line = strtol(succeed("grep -n '^static.* %s(.*{' mine.c", function), NULL, 10);
        const char *said = try_failing();
        assert_contains(said, format("The mistake is in %s (step %d, line %ld).", function,
                                     mistakes[i].step, line)
                                  .text);
        assert_contains(said, format("Step %d, %s: wrong\n", mistakes[i].step, function).text);
        assert_lacks(strstr(said, ": wrong") + 1, ": wrong");
        assert_lacks(said, "?");
    }
}

TEST(a_step_that_is_not_begun_is_to_do_and_no_mistake) {
    write_answer("bvh", 1);
    edit_answer("    return ex->boxes[items[0].box];",
                "    // Later {\r\n\treturn ex->boxes[ items[0].box ];");
    const char *said = try_failing();
    assert_contains(said,
                    "Step 1, search: done\nStep 2, bounds_of: to do\nStep 3, key_of: to do\n");
    assert_contains(said, "This case needs bounds_of (step 2, line ");
    assert_contains(said, "which is still to do.\n");
}

TEST(a_mistake_is_found_before_the_later_steps_are_written) {
    write_answer("quadtree", 2);
    edit_answer(CHILD_LOOP, "i < 3; i++) {\n        search");
    const char *said = try_failing();
    assert_contains(
        said, "check_own_boxes: done\nStep 2, search_children: wrong\nStep 3, child_for: to do\n");
    assert_lacks(said, "Next:");
    assert_contains(said, " in search_children (step 2, line ");
}

TEST(each_of_two_mistakes_is_found_and_a_case_names_only_its_own) {
    write_answer("quadtree", ALL_STEPS);
    edit_answer("report(ex, a->box, b->box);", "");
    edit_answer("        item = next;", "        item = NULL;");
    const char *said = try_failing();
    assert_contains(said, "check_own_boxes: wrong\nStep 2, search_children: done\n");
    assert_contains(said, "\nsplit: wrong\n");
    assert_contains(said, "The mistake is in check_own_boxes (");
}

/* With the answer's should_split, the first cases that fail no longer split, and so they pass. */
TEST(a_right_function_that_can_hide_the_mistake_is_not_blamed) {
    write_answer("quadtree", ALL_STEPS);
    edit_answer("leaf->count > node_capacity(ex)", "leaf->count > 1");
    edit_answer("        item = next;", "        item = NULL;");
    const char *said = try_failing();
    assert_contains(said, "should_split: done\nStep 6, reaches: done\nsplit: wrong\n");
    assert_contains(said, "case: two boxes that overlap\n");
}

TEST(a_crash_keeps_its_line_and_one_in_a_right_function_is_where_it_shows) {
    write_answer("quadtree", ALL_STEPS);
    const int line = edit_answer(OWN_LOOP, "*b = a->next; b->box >= 0;");
    assert_contains(try_failing(), format("). On line %d, it used a null", line).text);
    write_answer("quadtree", ALL_STEPS);
    edit_answer("at->children && " CHILD_LOOP, CHILD_LOOP);
    const char *said = try_failing();
    assert_contains(said, "The mistake is in search_children (");
    assert_contains(said, "). It shows like this: on line ");
}

TEST(a_function_or_macro_that_the_student_added_may_hold_the_mistake) {
    static const char *const added[] = {
        "static float later(float a, float b) { return a < b ? a : b; }",
        "#define later(a, b) \\\n (a < b ? a : b)"};
    for (size_t i = 0; i < COUNT_OF(added); i++) {
        write_answer("grid", ALL_STEPS);
        edit_answer("p.min_x > q.min_x ? p.min_x : q.min_x", "later(p.min_x, q.min_x)");
        edit_answer("/* Step 3.", format("%s\n/* Step 3.", added[i]).text);
        const char *said = try_failing();
        assert_contains(said, "The mistake is in reports (");
        assert_contains(said, "or in code of yours that it calls.");
    }
}

TEST(nothing_is_named_if_the_answer_does_not_fit_or_does_not_help) {
    write_answer("sweep", ALL_STEPS);
    edit_answer("<= list[i].end", "< list[i].end");
    edit_answer("const interval *list, int i)", "interval *list, long i)");
    succeed("sed -i 's/\\.end/.stop/; s/begin, end/begin, stop/' mine.c");
    const char *said = try_failing();
    assert_contains(said, "check_later: not judged\n");
    assert_lacks(said, "mistake is");
    assert_lacks(said, "error");

    write_answer("sweep", ALL_STEPS);
    edit_answer("float begin, end;", "float end, begin;");
    assert_lacks(try_failing(), "mistake is");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_function_is_named_with_its_step_and_line_and_no_guess_is_made),
        cmocka_unit_test(a_step_that_is_not_begun_is_to_do_and_no_mistake),
        cmocka_unit_test(a_mistake_is_found_before_the_later_steps_are_written),
        cmocka_unit_test(each_of_two_mistakes_is_found_and_a_case_names_only_its_own),
        cmocka_unit_test(a_right_function_that_can_hide_the_mistake_is_not_blamed),
        cmocka_unit_test(a_crash_keeps_its_line_and_one_in_a_right_function_is_where_it_shows),
        cmocka_unit_test(a_function_or_macro_that_the_student_added_may_hold_the_mistake),
        cmocka_unit_test(nothing_is_named_if_the_answer_does_not_fit_or_does_not_help),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
