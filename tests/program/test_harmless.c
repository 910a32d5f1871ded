/* No run harms a file: however its inputs arrive, its paths are spelled, or it is ended. */
#include "rng.h"
#include "shell.h"

#include <signal.h>

#define DEMO "broadphase --headless --window 64x64 --frames 3 "
#define PLAIN "x,y,w,h\\n1,2,3,4\\n"
#define NAMED "kind,x,y,w,h\\na,1,2,3,4\\n"
#define SAVED "# broadphase: grid 4x4\nx,y,w,h,vx,vy\n1,2,3,4,0,0\n"

/* Makes the folder `in` anew, with a box file `plain`, and ways to reach `a` and the absent `o`. */
static void lay_out(const char *contents) {
    succeed("rm -rf in; mkdir -p in/sub; cd in; printf '%s' >a; printf '" PLAIN "' >plain; "
            "ln a hard-a; ln -s . here; for f in a o; do ln -s $f link-$f; "
            "ln -s ../link-$f sub/chain-$f; done; cp a ../before",
            contents);
}

static void expect_refusal(const char *command, const char *cause) {
    const outcome *result = shell("cd in; %s", command);
    require(result->status == 1 || result->status == 2, "%s: exit %d", command, result->status);
    assert_contains(result->err, cause);
    require(shell("cmp before in/a && test ! -e in/o")->status == 0, "%s: wrote", command);
}

TEST(an_input_with_more_than_boxes_is_never_saved_over) {
    static const char *const contents[] = {NAMED, "\"x\" \"y\" \"w\" \"h\"\\n\"a\" 1 2 3 4\\n",
                                           "x y w h\\n0 1 2 3 4\\n"};
    static const char *const arrivals[] = {"a",
                                           "- <a",
                                           "/dev/stdin <a",
                                           "--input 1:drop@a",
                                           "--input '1:drop@a 2:drop@plain'",
                                           "--input '1:drop@a 2:s'",
                                           "a --input 2:drop@plain"};
    for (size_t i = 0; i < COUNT_OF(contents) * COUNT_OF(arrivals); i++) {
        lay_out(contents[i % COUNT_OF(contents)]);
        expect_refusal(format(DEMO "--save a %s", arrivals[i / COUNT_OF(contents)]).text,
                       "would lose ");
    }
}

TEST(only_boxes_may_replace_an_input) {
    static const char *const cases[][2] = {
        {"2:n", DEMO "--input @a --save a"},
        {"2:n", DEMO "--input @a --stats a"},
        {"not boxes", DEMO "--input 1:drop@a --save a"},
        {PLAIN, DEMO "--input 3:drop@a --stats a"},
        {PLAIN, DEMO "- --screenshot a <a"},
        {PLAIN, DEMO "a --save - >>a"},
        {PLAIN, DEMO "a --save /dev/stdout >>a"},
        {PLAIN, "broadphase pairs a >>a"},
        {PLAIN, "broadphase compare - --plot a <a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lay_out(cases[i][0]);
        expect_refusal(cases[i][1], "the input");
    }
    assert_string_equal(succeed("cd in; " DEMO "- --save link-a <a; cat a"), SAVED);
}

TEST(standard_output_is_an_output_like_any_other) {
    lay_out(PLAIN);
    expect_refusal(DEMO "--stats - --save a >>a", "one file");
    expect_refusal("broadphase compare --plot a >>a", "one file");
    succeed(DEMO "--stats /dev/null --save /dev/null --screenshot - >/dev/null");
}

static short_string any_spelling(rng *random, const char *name) {
    static const char *const folders[] = {"", "./", "sub/../", "here/here/", "$PWD//"};
    static const char *const links[] = {"", "link-", "sub/chain-", "hard-"};
    size_t link = rng_bits(random) % (COUNT_OF(links) - (strcmp(name, "a") != 0));
    return format("%s%s%s", folders[rng_bits(random) % COUNT_OF(folders)], links[link], name);
}

TEST(two_uses_are_refused_just_when_they_are_of_one_file) {
    static const char *const uses[] = {"--save", "--stats", "--screenshot", "" /* the input */};
    for (uint64_t seed = 0; seed < 60; seed++) {
        rng random = {seed};
        size_t first = rng_bits(&random) % COUNT_OF(uses);
        size_t second = (first + 1 + rng_bits(&random) % (COUNT_OF(uses) - 1)) % COUNT_OF(uses);
        const char *names[] = {!uses[first][0] || rng_bits(&random) % 2 ? "a" : "o",
                               !uses[second][0] || rng_bits(&random) % 2 ? "a" : "o"};
        short_string one = any_spelling(&random, names[0]);
        short_string other = any_spelling(&random, names[1]);
        short_string command =
            format(DEMO "%s \"%s\" %s \"%s\"", uses[first], one.text, uses[second], other.text);
        lay_out(NAMED);
        if (strcmp(names[0], names[1]) == 0) {
            expect_refusal(command.text, "would");
        } else {
            succeed("cd in; %s && test -s o && test -L link-o", command.text);
        }
    }
}

TEST(an_open_stream_is_added_to) {
    static const char *const ways[] = {"/dev/stdout >>log", "/dev/stderr 2>>log",
                                       "/dev/fd/7 7>>log"};
    lay_out(PLAIN);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        assert_string_equal(succeed("echo old >log; " DEMO "in/a --save %s; cat log", ways[i]),
                            "old\n" SAVED);
        assert_string_equal(succeed("echo old >log; " DEMO "--stats %s; cut -d, -f1 log", ways[i]),
                            "old\nframe\n1\n2\n3\n");
    }
}

TEST(a_dangling_link_is_followed) {
    lay_out(PLAIN);
    assert_string_equal(succeed(DEMO "in/a --save in/sub/chain-o; test -L in/link-o; cat in/o"),
                        SAVED);
    lay_out(PLAIN);
    expect_refusal("ln -s loop loop; " DEMO "--save loop", "symbolic links");
}

TEST(the_p_key_leaves_an_output_its_name) {
    assert_string_equal(
        succeed("mkdir p; cd p; " DEMO "--input 1:p --save broadphase-001.png; ls -A"),
        "broadphase-001.png\nbroadphase-002.png\n");
}

TEST(no_file_takes_the_place_of_a_closed_stream) {
    static const char *const closings[] = {"2>&-", ">&- 2>&-", "<&- 2>&-", "<&- >&- 2>&-"};
    for (size_t i = 0; i < COUNT_OF(closings); i++) {
        assert_string_equal(succeed(DEMO "--input 2:p --stats s %s; cut -d, -f1 s", closings[i]),
                            "frame\n1\n2\n3\n");
    }
    assert_int_equal(shell(DEMO "--stats s --save - >&-")->status, 1);
    assert_int_equal(shell(DEMO "--stats s --save /dev/stdout >&-")->status, 1);
}

/* Runs the program in the foreground, where SIGINT is not ignored, and then prints its status. */
static const char *signal_when(const char *condition, const char *name, const char *arguments) {
    return succeed("rm -rf in; mkdir in; cd in; echo old >a; ulimit -c 0; status=0; "
                   "ASAN_OPTIONS=handle_segv=0 sh -c '"
                   "(until %s; do kill -0 $$ || exit; sleep 0.01; done; kill -%s $$) & "
                   "exec broadphase --headless --window 64x64 --threads 2 %s' || status=$?; "
                   "echo $status; ls -A",
                   condition, name, arguments);
}

#define LONG_SAVE "--frames 1 --method bands --boxes 1000000 --stats s --save a"
#define LONG_RECORDING "--frames 99999 --stats s --record a"

/* The signal comes once the program has written part of a file, which need not have a name. The
 * stats show that it has started, since until then the loader has large files open. */
static void expect_no_litter(int number, const char *arguments) {
    assert_string_equal(signal_when("test -s s && find -L /proc/$$/fd -type f -size +16k "
                                    "-newer a ! -samefile s | grep -q .",
                                    format("%d", number).text, arguments),
                        format("%d\na\ns\n", 128 + number).text);
    assert_string_equal(succeed("cat in/a"), "old\n");
}

TEST(a_signal_during_a_save_leaves_no_litter) {
    expect_no_litter(SIGTERM, LONG_SAVE);
    expect_no_litter(SIGHUP, LONG_SAVE);
}

TEST(a_crash_during_a_save_leaves_no_litter) {
    expect_no_litter(SIGKILL, LONG_SAVE);
    expect_no_litter(SIGSEGV, LONG_SAVE);
}

TEST(a_crash_during_a_recording_leaves_no_litter) {
    expect_no_litter(SIGKILL, LONG_RECORDING);
    expect_no_litter(SIGSEGV, LONG_RECORDING);
}

TEST(a_signal_during_the_loop_finishes_the_files) {
    static const char *const signals[] = {"INT", "TERM", "HUP", "TERM $$; kill -TERM"};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        assert_string_equal(signal_when("test -s s", signals[i],
                                        "--frames 999999999 --stats s --save a --screenshot p"),
                            "0\na\np\ns\n");
        assert_string_equal(
            succeed("awk -F, '{print NF}' in/s | uniq; tail -c 1 in/s; wc -l <in/a"),
            "10\n\n1003\n");
    }
}

TEST(a_later_signal_ends_a_run_that_is_stuck) {
    assert_string_equal(
        succeed("mkfifo unread; broadphase --headless --frames 999999999 --stats "
                "begun --save unread & until test -s begun; do kill -0 $!; sleep 0.01; done; "
                "kill $!; sleep 4; kill $!; wait $! || echo $?"),
        "143\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_input_with_more_than_boxes_is_never_saved_over),
        cmocka_unit_test(only_boxes_may_replace_an_input),
        cmocka_unit_test(standard_output_is_an_output_like_any_other),
        cmocka_unit_test(two_uses_are_refused_just_when_they_are_of_one_file),
        cmocka_unit_test(an_open_stream_is_added_to),
        cmocka_unit_test(a_dangling_link_is_followed),
        cmocka_unit_test(the_p_key_leaves_an_output_its_name),
        cmocka_unit_test(no_file_takes_the_place_of_a_closed_stream),
        cmocka_unit_test(a_signal_during_a_save_leaves_no_litter),
        cmocka_unit_test(a_crash_during_a_save_leaves_no_litter),
        cmocka_unit_test(a_crash_during_a_recording_leaves_no_litter),
        cmocka_unit_test(a_signal_during_the_loop_finishes_the_files),
        cmocka_unit_test(a_later_signal_ends_a_run_that_is_stuck),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
