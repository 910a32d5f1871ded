/* The program as a script sees it. */
#include "shell.h"

static void expect_failure(int status, const char *command, const char *cause) {
    const outcome *result = shell("%s", command);
    require(result->status == status, "%s: exit %d, %s", command, result->status, result->err);
    assert_contains(result->err, cause);
}

TEST(the_shell_overlooks_no_failure) {
    static const char *const commands[] = {"false; true", "false | true", "x=$(false; true); true",
                                           "sh -c 'kill -KILL $$'; true"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        require(shell("%s", commands[i])->status != 0, "%s: succeeded", commands[i]);
    }
}

TEST(bad_usage_exits_2_with_the_valid_choices) {
    static const char *const cases[][2] = {
        {"--boxes 12abc", "1 to 10,000,000"},
        {"--boxes 10000001", "1 to 10,000,000"},
        {"--boxes -5", "1 to 10,000,000"},
        {"--seed 18446744073709551616", "0 to 18,446,744,073,709,551,615"},
        {"--grid 999999x999999", "auto or COLSxROWS, each from 1 to 4096"},
        {"--grid 4", "COLSxROWS"},
        {"--window 99999x99999", "64 to 8192"},
        {"--threads 100000", "1 to 64"},
        {"--box-size nan", "0 to 700"},
        {"--box-size -1e-3", "0 to 700"},
        {"--box-size −5", "0 to 700"},
        {"--max-depth 33", "1 to 32"},
        {"--capacity 0", "1 to 1,000,000"},
        {"--frames 0", "1 to 1,000,000,000"},
        {"--method octree", "brute, grid, quadtree, sweep, bvh, bands, centre-grid"},
        {"pairs --method centre-grid", "inexact"},
        {"compare --method grid,grid", "twice"},
        {"compare --method grid,", "choose from"},
        {"compare --format xml", "table, csv"},
        {"--scene moon", "uniform, mixed"},
        {"--axis z", "x, y, best"},
        {"--kernel mmx", "best, scalar"},
        {"--head", "no option --head; choose from --method"},
        {"--versio", "no option --versio"},
        {"--see=3", "no option --see=3"},
        {"-xyz", "no option -xyz"},
        {"-headless", "no option -headless"},
        {"pairs --headless", "pairs has no option"},
        {"--boxes", "needs a value"},
        {"--paused=1", "takes no value"},
        {"--save ''", "file name"},
        {"--input 5:warp", "unknown action"},
        {"pairs --columns x,y,w,hh f.csv", "unknown column \"hh\""},
        {"pairs --boxes 5 f.csv", "cannot go with the file"},
        {"pairs --group t --no-group f.csv", "cannot go together"},
        {"pairs --layers --no-layers f.csv", "cannot go together"},
        {"pairs --encoding UTF-16", "needs a FILE"},
        {"a.csv b.csv", "one FILE"},
        {"--stats - --save -", "standard output"},
        {"--stats f.csv f.csv", "overwrite"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_failure(2, format("broadphase %s", cases[i][0]).text, cases[i][1]);
    }
}

TEST(help_and_version_work_everywhere) {
    static const char *const commands[][2] = {
        {"", "--headless"}, {"pairs", "--total"}, {"compare", "--plot"}, {"check", "--plugin"}};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(succeed("broadphase %s --help", commands[i][0]), commands[i][1]);
        assert_contains(succeed("broadphase %s --version", commands[i][0]), "broadphase 1.");
        /* Whatever the help lists, the manual and the reference list too. */
        succeed("options=$(broadphase %s --help | grep -o '^  --[a-z-]*'); "
                "tr -d '\\\\' <\"$SOURCE/docs/broadphase.1\" >manual; for option in $options; do "
                "grep -q -e \"$option\" \"$SOURCE/docs/command-line.md\" && "
                "grep -q -e \"$option\" manual || "
                "{ echo $option; exit 1; }; done",
                commands[i][0]);
    }
}

TEST(with_no_display_the_message_names_headless) {
    expect_failure(1, "SDL_VIDEODRIVER=x11,offscreen broadphase", "--headless");
}

TEST(pairs_are_listed_in_order) {
    succeed("printf 'x,y,w,h\\n20,0,5,5\\n0,0,10,10\\n10,0,12,1\\n5,5,1,1\\n' >f.csv");
    assert_string_equal(succeed("broadphase pairs f.csv"), "a,b\n0,2\n1,2\n1,3\n");
    assert_string_equal(succeed("broadphase pairs - --strict --method sweep <f.csv"),
                        "a,b\n0,2\n1,3\n");
    assert_string_equal(succeed("broadphase pairs --total f.csv"), "3\n");
    assert_string_equal(succeed("head -1 f.csv | broadphase pairs -"), "a,b\n");
    succeed("broadphase pairs --boxes 70000 --method bvh >one && broadphase pairs --boxes 70000 "
            "--threads 3 --kernel scalar | cmp - one");
}

TEST(a_box_size_may_have_an_exponent) {
    succeed("broadphase --headless --frames 1 --box-size 0.001 --save small.csv && "
            "broadphase --headless --frames 1 --box-size 1e-3 --save - | cmp - small.csv");
}

TEST(too_many_pairs_are_counted_but_not_listed) {
    expect_failure(1, "broadphase pairs --scene pile --boxes 10000", "--total");
    assert_string_equal(succeed("broadphase pairs --scene pile --boxes 10000 --total"),
                        "49995000\n");
}

TEST(stats_follow_the_keys) {
    assert_string_equal(succeed("broadphase --headless --box-size 700 --boxes 2 --input '2:1 3:up "
                                "5:q' --stats - | cut -d, -f1-3,7,8"),
                        "frame,method,boxes,colliding,complete\n1,grid,2,2,1\n2,brute,2,2,1\n3,"
                        "brute,5,5,1\n4,brute,5,5,1\n");
    assert_string_equal(
        succeed("broadphase --headless --boxes 2 --window 64x64 --stats - | sed -n '1p;$='"),
        "frame,method,boxes,checks,node_tests,pairs,colliding,complete,detect_ms,frame_ms\n301\n");
}

TEST(only_steps_move_the_boxes) {
    succeed("broadphase --headless --frames 3 --save expected.csv");
    static const char *const same[] = {
        "--frames 3 --window 333x777 --input '2:resize@900,200 2:wheel@5,5,3 2:5 3:2'",
        "--frames 9 --input 4:space",
        "--frames 9 --paused --input '2:n 5:n 5:n'",
        "--frames 9 --input 7:r",
        "--frames 9 --input 4:t",
        "--frames 9 --input '3:n 3:t'",
        "--frames 9 --input '3:n 3:q'",
        "--frames 1 --paused expected.csv",
        "--frames 5 --input '2:drop@expected.csv 4:space 4:r 5:drop@missing.csv'",
    };
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        succeed("broadphase --headless %s --save - | cmp - expected.csv", same[i]);
    }
    succeed("broadphase --headless --frames 1 expected.csv --save moved.csv");
    assert_int_equal(shell("cmp moved.csv expected.csv")->status, 1);
}

TEST(compare_gives_a_table_and_advice) {
    assert_string_equal(succeed("broadphase compare --scene pile --boxes 100 --format csv --frames "
                                "2 --method brute,bands | cut -d, -f1-5,8"),
                        "method,boxes,pairs,checks,node_tests,status\nbrute,100,4950,4950,0,"
                        "ok\nbands,100,4950,4950,0,ok\n");
    const char *text = succeed("broadphase compare --scene clusters --boxes 3000 --frames 2 "
                               "--budget 1000000");
    static const char *const parts[] = {"brute               over budget",
                                        " methods that finished found the same pairs",
                                        "3,000 boxes",
                                        "clustering: clustered",
                                        "pairs per box: 0.",
                                        " sizes)",
                                        " capacities)",
                                        "fastest simple method: ",
                                        ".method = BP_METHOD_"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_contains(text, parts[i]);
    }
    /* Whatever the times were, none is below 1.0x, and the advice names a method that is at it. */
    succeed("broadphase compare --boxes 3000 --frames 2 --method brute,bvh,bands >table && "
            "! grep ' 0\\.[0-9]x ' table && "
            "name=$(sed -n 's/^  fastest: \\([a-z]*\\),.*/\\1/p' table) && "
            "grep \"^${name:?} .* 1\\.0x \" table");
}

TEST(failures_end_promptly_with_their_cause) {
    static const char *const cases[][2] = {
        {"broadphase pairs nowhere.csv", "nowhere.csv: cannot open: No such file"},
        {"printf 'id,x,y,w,h\\na,1,2,3,4' >n.csv; broadphase --headless n.csv --save ./n.csv",
         "would lose the title \"id\""},
        {"broadphase pairs .", "Is a directory"},
        {"broadphase --headless --input @nowhere", "nowhere: cannot read"},
        {"broadphase --headless --frames 999999999 --save no/f.csv",
         "no/f.csv: cannot write: No such file"},
        {"broadphase --headless --frames 999999999 --screenshot no/f.png",
         "no/f.png: cannot write"},
        {"broadphase --headless --frames 999999999 --stats /dev/full", "No space left"},
        {"broadphase --headless --frames 1 --save /dev/full", "No space left"},
        {"broadphase --headless --frames 1 --screenshot /dev/full", "No space left"},
        {"broadphase pairs >/dev/full", "standard output: cannot write: No space left"},
        {"broadphase --headless --frames 999999999 --stats - | true", "Broken pipe"},
        {"broadphase pairs /dev/zero", "or not text at all"},
        {"yes | broadphase pairs -", "10,000 lines"},
        {"yes | tr -d '\\n' | broadphase pairs -", "1 MiB"},
        {"{ echo x,y,w,h; echo 1,2,3,4; yes ''; } | broadphase pairs -", "2,000,000 lines"},
        {"yes 1,2,3,4 | broadphase pairs --columns x,y,w,h -",
         "10000001: more than the limit of 10,000,000 boxes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_failure(1, cases[i][0], cases[i][1]);
    }
}

TEST(too_little_memory_is_a_message) {
    if (strcmp(succeed("echo \"$SANITIZER\""), "none\n") != 0) {
        skip(); /* a sanitizer's shadow memory does not fit under the limit */
    }
    static const char *const commands[] = {"pairs", "compare --method bands",
                                           "--headless --method bvh"};
    for (size_t i = 0; i < 2 * COUNT_OF(commands); i++) {
        expect_failure(1,
                       format("ulimit -v %d; broadphase %s --boxes 10000000",
                              i % 2 ? 200000 : 500000, commands[i / 2])
                           .text,
                       "out of memory");
    }
}

TEST(a_failed_save_leaves_the_old_file_whole) {
    static const char *const options[] = {"--save", "--screenshot"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        succeed("rm -rf keep; mkdir keep; echo old >keep/f");
        expect_failure(
            1, format("ulimit -f 4; broadphase --headless --frames 1 %s keep/f", options[i]).text,
            "File too large");
        assert_string_equal(succeed("ls -A keep; cat keep/f"), "f\nold\n");
    }
    succeed("chmod 640 keep/f; ln -s keep/f link; broadphase --headless --frames 1 --save link");
    assert_string_equal(succeed("test -L link && stat -c %%a keep/f && head -1 keep/f"),
                        "640\n# broadphase: grid 4x4\n");
}

TEST(when_one_output_fails_the_others_are_still_written) {
    static const char *const options[] = {"--screenshot", "--record", "--stats", "--save"};
    succeed("broadphase --headless --frames 9 --save expected.csv");
    for (size_t failing = 0; failing < COUNT_OF(options); failing++) {
        short_string command = format("rm -f out*; broadphase --headless --frames 9");
        for (size_t i = 0; i < COUNT_OF(options); i++) {
            command = format("%s %s %s", command.text, options[i],
                             i == failing ? "/dev/full" : format("out%zu", i).text);
        }
        expect_failure(1, command.text, "No space left");
        assert_string_equal(succeed("find . -name 'out*' -size +0 | wc -l"), "3\n");
        succeed("test %zu = 3 || cmp out3 expected.csv", failing);
    }
}

TEST(the_p_key_never_overwrites) {
    succeed("mkdir shots; cd shots; echo old >broadphase-002.png; broadphase --headless --frames 3 "
            "--input '1:p 2:p'");
    assert_string_equal(succeed("ls -A shots; cat shots/*2.png"),
                        "broadphase-001.png\nbroadphase-002.png\nbroadphase-003.png\nold\n");
}

TEST(columns_do_not_apply_to_a_dropped_file) {
    succeed("echo 0,0,5,5 >bare.csv; printf 'x,y,w,h\\n1,2,3,4\\n' >named.csv");
    assert_string_equal(succeed("broadphase --headless --frames 1 --columns w,h,x,y bare.csv "
                                "--input 1:drop@named.csv --save -"),
                        "# broadphase: grid 4x4\nx,y,w,h,vx,vy\n1,2,3,4,0,0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shell_overlooks_no_failure),
        cmocka_unit_test(bad_usage_exits_2_with_the_valid_choices),
        cmocka_unit_test(help_and_version_work_everywhere),
        cmocka_unit_test(with_no_display_the_message_names_headless),
        cmocka_unit_test(pairs_are_listed_in_order),
        cmocka_unit_test(a_box_size_may_have_an_exponent),
        cmocka_unit_test(too_many_pairs_are_counted_but_not_listed),
        cmocka_unit_test(stats_follow_the_keys),
        cmocka_unit_test(only_steps_move_the_boxes),
        cmocka_unit_test(compare_gives_a_table_and_advice),
        cmocka_unit_test(failures_end_promptly_with_their_cause),
        cmocka_unit_test(too_little_memory_is_a_message),
        cmocka_unit_test(a_failed_save_leaves_the_old_file_whole),
        cmocka_unit_test(when_one_output_fails_the_others_are_still_written),
        cmocka_unit_test(the_p_key_never_overwrites),
        cmocka_unit_test(columns_do_not_apply_to_a_dropped_file),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
