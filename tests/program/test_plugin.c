/* A student's own method: --plugin and `check`. */
#include "shell.h"

#define DEMO "broadphase --headless --frames 2 --stats - "

/* Leaves NAME.so in the scratch folder. */
static void compile(const char *folder, const char *name) {
    succeed(
        "test -f %s.so || cc -O2 -g -shared -fPIC -I\"$SOURCE/src/textbook\" \"$SOURCE/%s/%s.c\" "
        "-o %s.so -lm",
        name, folder, name, name);
}

static int prepare(void **unused) {
    if (enter_scratch_folder(unused)) {
        return 1;
    }
    compile("tests/exercises", "wrong");
    compile("src/textbook", "grid");
    compile("src/textbook", "centre_grid");
    return 0;
}

static const outcome *expect_failure(int status, const char *command, const char *cause) {
    const outcome *result = shell("%s", command);
    require(result->status == status, "%s: exit %d, %s", command, result->status, result->err);
    assert_contains(result->err, cause);
    return result;
}

TEST(each_exact_textbook_file_is_a_starting_point) {
    static const char *const names[] = {"bands", "brute", "bvh", "grid", "quadtree", "sweep"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        compile("src/textbook", names[i]);
        assert_contains(succeed("broadphase check --plugin %s.so", names[i]), "mine is exact");
    }
    /* Its own column, and the library's grid with the same setting. */
    succeed("broadphase check --plugin grid.so --grid 7x5 | "
            "awk '$1 == \"uniform\" && $2 == $4 && $2 != $3 { same = 1 } END { exit !same }'");
}

TEST(the_centre_grid_fails_with_two_boxes_that_fail_in_the_demo_too) {
    expect_failure(
        1, "broadphase check --plugin centre_grid.so >two.csv",
        "missed: Boxes 0 and 1 collide, but were never checked.\n  Box 0 lies across a border");
    assert_contains(succeed("cat two.csv"), "# world 0 0 1280 720\n");
    assert_contains(succeed(DEMO "--plugin centre_grid.so two.csv"), "1,mine,2,0,0,0,");
    assert_contains(succeed(DEMO "--plugin grid.so two.csv"), ",0,1,2,1,");
}

TEST(each_fault_is_named_and_shrunk) {
    static const struct {
        const char *fault, *said, *in_case;
        int boxes;
    } cases[] = {{"twice", "reported twice: Boxes 0 and 1", "two boxes that overlap", 2},
                 {"apart", "not colliding: Boxes 0 and 1", "two boxes that are apart", 2},
                 {"index", "has a bad index", "one box", 1},
                 {"static", "this was the second", "two boxes that overlap", 2},
                 {"crash", "it used a null", "coincident points", 3},
                 {"abort", "it was aborted", "coincident points", 3},
                 {"exit", "it called exit", "coincident points", 3},
                 {"loop", "endless loop", "coincident points", 3},
                 {"checks", "endless loop", "coincident points", 3},
                 {"lend", "endless split", "coincident points", 3},
                 {"malloc", "endless split", "coincident points", 3},
                 {"slow_malloc", "endless split", "coincident points", 3},
                 {"recursion", "The stack overflowed", "coincident points", 3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        /* Under AddressSanitizer, a child that is stopped inside malloc can deadlock, and is then
         * marked as an endless loop. */
        const char *sanitizer = getenv("SANITIZER");
        if (strstr(cases[i].fault, "malloc") && sanitizer && strstr(sanitizer, "address")) {
            continue;
        }
        const short_string command = format(
            "FAULT=%s timeout 30 broadphase check --plugin wrong.so >few.csv", cases[i].fault);
        const outcome *result = expect_failure(1, command.text, cases[i].said);
        assert_contains(result->err, format("case: %s\n", cases[i].in_case).text);
        assert_contains(succeed(DEMO "few.csv"), format("1,grid,%d,", cases[i].boxes).text);
    }
}

TEST(a_method_that_sleeps_is_ended) {
    expect_failure(1, "FAULT=sleep timeout 30 broadphase check --plugin wrong.so", "endless loop");
}

TEST(a_fault_that_needs_many_boxes_is_still_found) {
    expect_failure(1, "FAULT=late broadphase check --plugin wrong.so", "missed");
}

TEST(what_a_student_prints_is_shown_once_and_never_among_the_boxes) {
    const outcome *result =
        expect_failure(1, "FAULT=crash broadphase check --plugin wrong.so", "crash");
    assert_ptr_equal(strstr(result->err, "thinking about 3 boxes\nbroadphase: "), result->err);
    assert_null(strstr(result->out, "thinking"));
    assert_null(strstr(succeed("broadphase check --plugin wrong.so"), "thinking"));
}

TEST(mine_is_a_method_in_any_order_of_options) {
    assert_contains(succeed(DEMO "--plugin grid.so"), "1,mine,1000,");
    assert_contains(succeed(DEMO "--method mine --versus mine --plugin=grid.so"), "1,mine,");
    const char *stats = succeed(DEMO "--input 2:8 --method brute --plugin grid.so");
    assert_contains(stats, "1,brute,");
    assert_contains(stats, "2,mine,");
    assert_contains(succeed("broadphase --plugin grid.so --help"), "8         Mine");
    assert_contains(succeed("broadphase compare --frames 2 --plugin grid.so"), "\nmine auto");
    succeed(DEMO "--plugin grid.so --frames 9 --input '2:tab 4:c 6:t 8:h' --screenshot all.png");
}

TEST(the_arrows_change_the_setting_that_it_reads) {
    succeed(DEMO "--plugin grid.so --input 2:right | tail -1 | cut -d, -f4 >mine && " DEMO
                 "--input 2:right | tail -1 | cut -d, -f4 | cmp - mine");
}

/* Without the overlay, whose button would be lit, only the rings on missed pairs can differ. */
TEST(it_is_verified_unasked) {
    succeed(DEMO "--plugin centre_grid.so --no-overlay --screenshot unasked.png");
    succeed(DEMO "--plugin centre_grid.so --no-overlay --screenshot asked.png --input 1:v");
    succeed("cmp unasked.png asked.png");
}

TEST(a_wrong_one_opens_but_fails_a_comparison) {
    succeed("FAULT=index " DEMO "--plugin wrong.so");
    expect_failure(1, "FAULT=index broadphase compare --frames 1 --plugin wrong.so",
                   "mine fails on frame 1: check(ex, 0, 1000)");
    expect_failure(1, "broadphase compare --frames 1 --plugin centre_grid.so", "disagree");
}

/* Every tool that runs it is opened, the boxes are edited, and they are still there to be saved. */
TEST(whatever_it_does_the_window_lives_and_keeps_the_boxes) {
    static const char *const faults[] = {"crash", "abort", "exit", "loop", "lend", "recursion"};
    succeed("printf 'x,y,w,h\\n1,1,5,5\\n3,3,5,5\\n' >own.csv");
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const char *stats = succeed("AT_ONCE=1 FAULT=%s timeout 60 " DEMO
                                    "--plugin wrong.so own.csv --frames 12 --save kept.csv --input "
                                    "'2:tab 5:t 8:t 11:2' 2>/dev/null",
                                    faults[i]);
        assert_contains(stats, "10,mine,2,");
        assert_contains(stats, "12,grid,2,");
        assert_contains(succeed("broadphase pairs --total kept.csv"), "1");
        expect_failure(
            1,
            format("AT_ONCE=1 FAULT=%s timeout 60 broadphase compare --frames 1 --plugin wrong.so "
                   ">/dev/null 2>said || { grep -v thinking said >&2; exit 1; }",
                   faults[i])
                .text,
            "mine fails on frame 1");
    }
}

TEST(a_plugin_in_cpp_works_and_one_with_a_sanitizer_is_told_why_not) {
    succeed("echo '#include \"exercise.h\"\nvoid find_pairs(exercise *ex) { for (int a = 0; a < "
            "ex->count; a++) for (int b = 0; b < a; b++) if (check(ex, a, b)) report(ex, a, b); }' "
            ">plain.c");
    assert_contains(succeed("c++ -shared -fPIC -I\"$SOURCE/src/textbook\" -x c++ plain.c -o "
                            "cpp.so; broadphase check --plugin cpp.so"),
                    "mine is exact");
    /* MinGW has no runtime for the sanitizer, so there the plug-in only has its symbol. */
    succeed("cc -shared -fPIC %s -I\"$SOURCE/src/textbook\" plain.c -o asan.so",
            getenv("UNDER_WINE") ? "-Wl,--defsym=__asan_init=find_pairs" : "-fsanitize=address");
    expect_failure(1, "broadphase check --plugin asan.so", "-fsanitize=address");
}

TEST(the_replay_shows_no_source_that_has_changed_since_it_was_compiled) {
#define REPLAY                                                                                     \
    "broadphase --headless --frames 3 --boxes 5 --input 2:t --plugin copy.so --screenshot "
    succeed("cp \"$SOURCE/src/textbook/brute.c\" copy.c; cc -shared -fPIC "
            "-I\"$SOURCE/src/textbook\" copy.c -o copy.so; " REPLAY "with.png");
    succeed("sleep 0.05; sed -i 1d copy.c; " REPLAY "changed.png; rm copy.c; " REPLAY
            "without.png");
    succeed("cmp changed.png without.png");
    assert_int_equal(shell("cmp with.png without.png")->status, 1);
}

TEST(what_is_no_plugin_is_refused_with_the_cause) {
    succeed("echo 'int other;' | cc -shared -fPIC -x c - -o other.so && echo text >text.so && "
            "head -c 2000 grid.so >cut.so");
    expect_failure(1, "broadphase check --plugin absent.so", "absent.so: cannot read");
    expect_failure(1, "broadphase check --plugin libm.so.6", "cannot read");
    expect_failure(1, "broadphase compare --plugin text.so", "as a shared library");
    expect_failure(1, "broadphase check --plugin cut.so", "cut.so: ");
    expect_failure(1, DEMO "--plugin other.so", "no function find_pairs");
    expect_failure(2, "broadphase check", "needs --plugin");
    expect_failure(2, "broadphase check mine.so", "name a compiled exercise with --plugin");
    expect_failure(2, DEMO "--input 1:8", "needs --plugin");
    expect_failure(2, DEMO "--versus mine", "needs --plugin");
    expect_failure(2, DEMO "--plugin grid.so --save grid.so", "overwrite");
    assert_null(strstr(succeed(DEMO "--input 1:drop@grid.so"), "mine"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_exact_textbook_file_is_a_starting_point),
        cmocka_unit_test(the_centre_grid_fails_with_two_boxes_that_fail_in_the_demo_too),
        cmocka_unit_test(each_fault_is_named_and_shrunk),
        cmocka_unit_test(a_method_that_sleeps_is_ended),
        cmocka_unit_test(a_fault_that_needs_many_boxes_is_still_found),
        cmocka_unit_test(what_a_student_prints_is_shown_once_and_never_among_the_boxes),
        cmocka_unit_test(mine_is_a_method_in_any_order_of_options),
        cmocka_unit_test(the_arrows_change_the_setting_that_it_reads),
        cmocka_unit_test(it_is_verified_unasked),
        cmocka_unit_test(a_wrong_one_opens_but_fails_a_comparison),
        cmocka_unit_test(whatever_it_does_the_window_lives_and_keeps_the_boxes),
        cmocka_unit_test(a_plugin_in_cpp_works_and_one_with_a_sanitizer_is_told_why_not),
        cmocka_unit_test(the_replay_shows_no_source_that_has_changed_since_it_was_compiled),
        cmocka_unit_test(what_is_no_plugin_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, prepare, leave_scratch_folder);
}
