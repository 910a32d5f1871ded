/* `mark`, homework, and the compilers and folders of other systems. */
#include "answers.h"
#include "marks.h"
#include "shell.h"

#define HEADER "file,task,passed,cases,met,checks,message\n"

static const outcome *expect_failure(int status, const char *command, const char *cause) {
    const outcome *result = shell("%s", command);
    require(result->status == status, "%s: exit %d, %s", command, result->status, result->err);
    assert_contains(result->err, cause);
    return result;
}

static void write_program(const char *path, const char *head, const char *body) {
    FILE *stream = fopen(path, "w");
    assert_non_null(stream);
    (void)fprintf(stream, "%s\n%s\n", head, body);
    assert_int_equal(fclose(stream), 0);
}

static void write_method(const char *path, const char *statements) {
    write_program(path, "#include \"exercise.h\"\n#include <stdio.h>\n#include <unistd.h>",
                  format("void find_pairs(exercise *ex) { %s }", statements).text);
}

/* The script is ./fake-cc. */
static void write_compiler(const char *script) {
    write_program("fake-cc", "#!/bin/bash", script);
    succeed("chmod +x fake-cc");
}

static void write_good_sweep(void) {
    write_answer("sweep", ALL_STEPS);
    succeed("cp mine.c good.c; rm -rf temp; mkdir temp");
}

static size_t sweep_marks(void) {
    return mark_count(task_named("sweep"));
}

/* Checks the row at `*rows`, and advances past it. */
static void expect_row(const char **rows, const char *start, const char *words) {
    message row;
    const size_t length = strcspn(*rows, "\n");
    set_message(&row, "%.*s", (int)length, *rows);
    require(strncmp(row.text, start, strlen(start)) == 0, "expected %s in %s", start, row.text);
    assert_contains(row.text, words);
    *rows += length + 1;
}

TEST(every_file_gets_its_row_in_order_whatever_it_does) {
    write_good_sweep();
    write_method("loops.c", "for (;;) {}");
    write_method("broken.c", "oops;");
    write_method("forks.c", "if (fork() == 0) { _exit(0); }");
    write_method("reads.c", "getchar();");
    write_method("floods.c", "for (;;) { puts(\"flood\"); fputs(\"flood\", stderr); }");
    write_method("prints.c", "puts(\"hello\"); fputs(\"hello\", stderr);");
    succeed("mkdir folder.c; mkfifo pipe.c; touch page.js");
    const outcome *result = expect_failure(
        1,
        "TMPDIR=$PWD/temp broadphase mark --task sweep loops.c absent.c folder.c pipe.c "
        "broken.c forks.c reads.c floods.c prints.c page.js good.c <good.c",
        "");
    assert_string_equal(result->err, "broadphase: the task sweep is met by 1 of 11 files\n");
    const char *rows = result->out;
    const size_t all = sweep_marks();
    expect_row(&rows, "file,task,passed,cases,met,checks,message", "");
    expect_row(&rows, format("\"loops.c\",sweep,0,%zu,0,,", all).text, "line 4");
    expect_row(&rows, format("\"absent.c\",sweep,0,%zu,0,,", all).text, "No such file");
    expect_row(&rows, "\"folder.c\",sweep,0,", "Is a directory");
    expect_row(&rows, "\"pipe.c\",sweep,0,", "is a pipe");
    expect_row(&rows, "\"broken.c\",sweep,0,", "It does not compile, on line 4: ");
    expect_row(&rows, "\"forks.c\",sweep,", ",0,,\"");
    expect_row(&rows, "\"reads.c\",sweep,", "never checked");
    expect_row(&rows, "\"floods.c\",sweep,0,", "line 4");
    expect_row(&rows, "\"prints.c\",sweep,", "never checked");
    expect_row(&rows, "\"page.js\",sweep,0,", "./run mark");
    expect_row(&rows, format("\"good.c\",sweep,%zu,%zu,1,", all, all).text, ",\"\"");
    assert_string_equal(rows, "");
    assert_string_equal(succeed("ls -A temp"), "");
}

TEST(a_row_has_the_checks_and_the_message_that_try_gives) {
    write_good_sweep();
    succeed("checks=$(broadphase mark --task sweep good.c 2>err | tail -1 | cut -d, -f6); "
            "test ! -s err; broadphase try good.c | tr -d , | grep \"It makes $checks checks\"");
    write_answer("sweep", 1);
    succeed(
        "broadphase mark --task sweep mine.c >row || true; broadphase try mine.c 2>err || true; "
        "words=$(sed -n '1s/^broadphase: [a-z ]*: //p; 2s/^  //p' err | paste -sd' '); "
        "test ${#words} -gt 40; grep -F \",\\\"$words\\\"\" row");
}

TEST(a_seed_gives_other_boxes_and_the_same_seed_the_same) {
    write_good_sweep();
    write_method("boxes.c", "if (ex->count > 100) { FILE *log = fopen(\"seen\", \"a\"); "
                            "fprintf(log, \"%g\\n\", ex->boxes[99].min_x); fclose(log); }");
    succeed("seen() { rm -f seen; broadphase mark --task sweep \"$@\" boxes.c >row || true; "
            "sort -u seen; }; seen >usual; seen --seed 7 >seven; seen --seed 7 >again; "
            "cmp seven again; test \"$(cat usual)\" != \"$(cat seven)\"");
    succeed("broadphase mark --task sweep --seed 7 good.c");
}

TEST(names_and_messages_stay_text_in_a_spreadsheet) {
    const outcome *result = shell("broadphase mark --task sweep -- '=1+1' '-a,\"b\".c' $'c\\nd.c'");
    assert_contains(result->out, HEADER "\"'=1+1\",sweep,");
    assert_contains(result->out, "\n\"'-a,\"\"b\"\".c\",sweep,");
    assert_contains(result->out, ": -a,\"\"b\"\".c: cannot read");
    assert_contains(result->out, "\n\"c\\x0Ad.c\",sweep,");
}

TEST(progress_is_shown_on_a_terminal) {
    if (shell("script --version")->status != 0) {
        skip();
    }
    const outcome *result =
        shell("script -qec 'broadphase mark --task sweep a.c b.c >rows' /dev/null");
    assert_contains(result->out, "marked 1 of 2");
    assert_string_equal(succeed("grep -c 'marked [0-9]' rows || true"), "0\n");
}

TEST(files_are_marked_at_the_same_time_and_each_is_compiled_without_optimising) {
    write_good_sweep();
    /* The first compiler waits for the second to start. */
    write_compiler("echo \"$*\" >>calls; until [ $(wc -l <calls) -gt 1 ]; do sleep 0.01; done; "
                   "exec cc \"$@\"");
    succeed("CC=./fake-cc broadphase mark --task sweep --threads 2 good.c mine.c; "
            "CC=./fake-cc broadphase try good.c; CC=./fake-cc broadphase check good.c");
    assert_string_equal(succeed("grep -e -shared calls | grep -ow -e '-O[0-3]'"),
                        "-O0\n-O0\n-O0\n-O0\n");
}

TEST(a_stop_leaves_no_litter_and_no_false_row) {
    write_good_sweep();
    write_method("waits.c", "fclose(fopen(\"started\", \"w\")); for (;;) {}");
    /* With job control it has a process group of its own, which is what Ctrl+C goes to. */
    const outcome *result = expect_failure(
        1,
        "set -m; TMPDIR=$PWD/temp broadphase mark --task sweep waits.c waits.c good.c & "
        "until [ -e started ]; do sleep 0.01; done; kill -INT -- -$!; wait $!",
        "stopped before waits.c was marked");
    assert_string_equal(result->out, HEADER);
    assert_string_equal(succeed("ls -A temp"), "");
}

TEST(bad_usage_is_refused_and_loses_nothing) {
    write_good_sweep();
    expect_failure(2, "broadphase mark good.c", "mark --task quadtree *.c");
    expect_failure(2, "broadphase mark --task sweep", "needs a task and files");
    expect_failure(2, "broadphase mark --task sweep --seed x good.c", "whole number");
    expect_failure(2, "broadphase mark --task sweep good.c >>good.c", "good.c");
    expect_failure(1, "broadphase mark --task sweep good.c >/dev/full", "cannot write");
    expect_failure(2, "broadphase --task sweep", "try --task sweep mine.c");
    expect_failure(2, "broadphase check good.c --plugin good.so", "not both");
    expect_failure(2, "broadphase check good.so", "--plugin");
    expect_failure(2, "broadphase new --bare", "new --bare quadtree mine.c");
    expect_failure(2, "broadphase new grid other.py", "must end in .c");
    expect_failure(2, "broadphase new --bare grid other", "must end in .c");
    expect_failure(1, "broadphase new --bare grid good.c", "exists already");
    succeed("cmp good.c mine.c; test ! -e other.py; test ! -e other");
}

TEST(a_second_file_is_refused_unless_it_holds_boxes) {
    write_good_sweep();
    expect_failure(2, "broadphase try good.c mine.c", "mark --task TASK FILE...");
    expect_failure(2, "broadphase check good.c mine.c", "mark --task TASK FILE...");
    expect_failure(1, "cp mine.c mine.txt; broadphase try good.c mine.txt", "mine.txt");
    succeed("printf 'x,y,w,h\\n0,0,1,1\\n' >boxes.csv; broadphase try good.c boxes.csv");
    assert_contains(succeed("broadphase try good.c boxes.csv --frames 1 --stats -"), "1,mine,1,");
}

TEST(a_bare_skeleton_compiles_and_states_its_goal_and_what_to_draw) {
    for (size_t i = 0; task_at(i); i++) {
        const task *each = task_at(i);
        const char *text =
            succeed("rm -f bare.c; broadphase new --bare %s bare.c >said; cat bare.c", each->name);
        assert_ptr_equal(task_of_source(text), each);
        assert_contains(text, describe_goal(each).text);
        assert_contains(text, strstr(each->skeleton, "draw_sweep") ? "draw_sweep(" : "draw_cell(");
        assert_string_equal(strstr(text, "#include"),
                            "#include \"exercise.h\"\n\nvoid find_pairs(exercise *ex) {\n}\n");
        const outcome *result = expect_failure(1, "broadphase try bare.c", "never checked");
        assert_null(strstr(result->err, "warning"));
        assert_null(strstr(result->out, "Next: step"));
    }
}

TEST(the_task_is_the_one_named_whatever_the_file_says) {
    write_good_sweep();
    succeed("sed 's/Task: sweep/Task: bvh/' good.c >other.c; "
            "sed 's/Task: sweep/Task 2 - Ann Lee/' good.c >none.c");
    const char *commands[] = {"try", "try --headless --frames 1", "check"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(succeed("broadphase %s --task sweep other.c 2>&1", commands[i]),
                        "The task sweep is met");
        assert_int_equal(shell("broadphase %s other.c", commands[i])->status, 1);
        assert_contains(succeed("broadphase %s none.c 2>&1", commands[i]), "No goal was judged");
    }
}

TEST(check_takes_a_c_file) {
    write_good_sweep();
    assert_contains(succeed("TMPDIR=$PWD/temp broadphase check good.c"), "mine is exact");
    write_answer("sweep", 1);
    expect_failure(1, "TMPDIR=$PWD/temp broadphase check mine.c >failing.csv", "missed: ");
    succeed("broadphase pairs failing.csv");
    write_method("broken.c", "oops;");
    expect_failure(1, "TMPDIR=$PWD/temp broadphase check broken.c", "does not compile, on line 4");
    expect_failure(1, "broadphase check absent.c", "absent.c: cannot read");
    assert_string_equal(succeed("ls -A temp"), "");
}

TEST(a_translated_compiler_is_asked_for_english) {
    write_method("broken.c", "oops;");
    write_compiler("if [ \"$LC_ALL\" = C ]; then exec cc \"$@\"; fi; "
                   "echo 'broken.c:4:33: Fehler: oops nicht deklariert' >&2; exit 1");
    expect_failure(1, "env LC_ALL=de_DE.UTF-8 CC=./fake-cc broadphase try broken.c",
                   "does not compile, on line 4: ");
}

TEST(apples_linker_is_understood_and_its_debug_folder_is_removed) {
    write_good_sweep();
    write_compiler("cc \"$@\"; while [ \"$1\" != -o ]; do shift; done; "
                   "mkdir -p \"$2.dSYM/Contents\"; touch \"$2.dSYM/Contents/Info.plist\"");
    succeed("TMPDIR=$PWD/temp CC=./fake-cc broadphase try good.c");
    assert_string_equal(succeed("ls -A temp"), "");
    write_compiler("printf '%s\\n' 'Undefined symbols for architecture arm64:' "
                   "'  \"_helper\", referenced from:' '      _find_pairs in good-1a2b.o' "
                   "'clang: error: linker command failed with exit code 1' >&2; exit 1");
    expect_failure(1, "CC=./fake-cc broadphase try good.c",
                   "does not compile: undefined reference to `helper'");
}

TEST(a_temporary_folder_with_noexec_is_named_as_the_cause) {
    write_good_sweep();
    /* Mounting takes rights that a test may not have, so a library gives the mount's flags. */
    write_program("noexec.c", "#include <sys/statvfs.h>",
                  "int statvfs(const char *path, struct statvfs *status) { "
                  "status->f_flag = ST_NOEXEC; return 0; }");
    succeed("cc -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -shared -fPIC noexec.c -o noexec.so");
    expect_failure(1,
                   "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$PWD/noexec.so "
                   "TMPDIR=$PWD/temp broadphase try good.c",
                   "mounted with noexec. Name another folder in the variable TMPDIR");
    const outcome *result =
        expect_failure(1,
                       "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$PWD/noexec.so "
                       "TMPDIR=$PWD/temp broadphase mark --task sweep good.c",
                       "mounted with noexec");
    assert_string_equal(result->out, HEADER);
    assert_string_equal(succeed("ls -A temp"), "");
}

TEST(a_deleted_file_loses_its_marks) {
    write_good_sweep();
    /* The file has been read by the time that the compiler deletes it. */
    write_compiler("rm -f good.c; exec cc \"$@\"");
    const outcome *result =
        expect_failure(1, "CC=./fake-cc broadphase try good.c --headless --frames 3",
                       "good.c: cannot read: No such file");
    assert_null(strstr(result->err, "cases pass"));
}

TEST(the_teaching_pages_links_are_views) {
    succeed("links=$(grep -o 'html#[^`]*' \"$SOURCE/docs/teaching.md\"); for link in $links; do "
            "options=$(echo \"--${link#html#}\" | sed 's/&/ --/g'); "
            "broadphase $options --headless --frames 1; done");
}

TEST(check_repeats_a_seeded_mark_and_try_says_that_it_does_not) {
    write_good_sweep();
    /* It fails on a crowd that it has not seen before. */
    write_method("boxes.c", "if (ex->count == 3000) { FILE *log = fopen(\"usual\", \"w\"); "
                            "fprintf(log, \"%a\", ex->boxes[0].min_x); fclose(log); }");
    shell("broadphase mark --task sweep boxes.c");
    const short_string start = format("void find_pairs(exercise *ex) { if (ex->count == 3000 && "
                                      "ex->boxes[0].min_x != %.40s) return;",
                                      succeed("cat usual"));
    edit_answer("void find_pairs(exercise *ex) {", start.text);
    succeed("broadphase check mine.c");
    const outcome *result =
        expect_failure(1, "broadphase check mine.c --seed 7 >failing.csv", "case: 3,000 boxes");
    const short_string first_line = format("%.*s", (int)strcspn(result->err, "\n"), result->err);
    const char *score = succeed("{ broadphase mark --task sweep --seed 7 mine.c || true; } | "
                                "awk -F, 'NR == 2 { printf \" %%s of %%s \", $3, $4 }'");
    assert_contains(first_line.text, score);
    succeed("test $(broadphase pairs failing.csv | wc -l) -gt 1");

    assert_contains(succeed("broadphase try mine.c --seed 7 2>&1"), "check mine.c --seed 7\n");
    assert_null(strstr(succeed("broadphase try mine.c 2>&1"), "--seed"));
}

TEST(without_a_compiler_or_a_temporary_folder_no_file_is_failed) {
    write_good_sweep();
    static const char *const causes[][2] = {
        {"CC=nope", "cannot run the C compiler nope"},
        {"CC=false", "the compiler failed"},
        {"TMPDIR=$PWD/absent", "cannot make a temporary folder"}};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        const short_string command =
            format("%s broadphase mark --task sweep good.c mine.c", causes[i][0]);
        assert_string_equal(expect_failure(1, command.text, causes[i][1])->out, HEADER);
    }
}

TEST(a_c_file_without_a_command_is_pointed_to_try) {
    expect_failure(2, "broadphase mine.c", "broadphase try mine.c");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_file_gets_its_row_in_order_whatever_it_does),
        cmocka_unit_test(a_row_has_the_checks_and_the_message_that_try_gives),
        cmocka_unit_test(a_seed_gives_other_boxes_and_the_same_seed_the_same),
        cmocka_unit_test(names_and_messages_stay_text_in_a_spreadsheet),
        cmocka_unit_test(progress_is_shown_on_a_terminal),
        cmocka_unit_test(files_are_marked_at_the_same_time_and_each_is_compiled_without_optimising),
        cmocka_unit_test(a_stop_leaves_no_litter_and_no_false_row),
        cmocka_unit_test(bad_usage_is_refused_and_loses_nothing),
        cmocka_unit_test(a_second_file_is_refused_unless_it_holds_boxes),
        cmocka_unit_test(a_bare_skeleton_compiles_and_states_its_goal_and_what_to_draw),
        cmocka_unit_test(the_task_is_the_one_named_whatever_the_file_says),
        cmocka_unit_test(check_takes_a_c_file),
        cmocka_unit_test(a_translated_compiler_is_asked_for_english),
        cmocka_unit_test(apples_linker_is_understood_and_its_debug_folder_is_removed),
        cmocka_unit_test(a_temporary_folder_with_noexec_is_named_as_the_cause),
        cmocka_unit_test(a_deleted_file_loses_its_marks),
        cmocka_unit_test(the_teaching_pages_links_are_views),
        cmocka_unit_test(check_repeats_a_seeded_mark_and_try_says_that_it_does_not),
        cmocka_unit_test(without_a_compiler_or_a_temporary_folder_no_file_is_failed),
        cmocka_unit_test(a_c_file_without_a_command_is_pointed_to_try),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
