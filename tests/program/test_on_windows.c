/* What differs on Windows. `./run windows` runs this with a `broadphase` that is the zip's, under
 * Wine. */
#include "shell.h"

#define DEMO "broadphase --headless --frames 1 --no-timings "
#define EXE "\"$WINEPREFIX/../unzipped/broadphase/broadphase.exe\""

static void expect_refusal(const char *command, const char *cause) {
    const outcome *result = shell("%s", command);
    require(result->status == 1 || result->status == 2, "%s: exit %d", command, result->status);
    assert_contains(result->err, cause);
}

static void expect_no_temp_files(void) {
    assert_null(strstr(succeed("ls -A"), ".broadphase-"));
}

TEST(the_program_needs_only_the_libraries_of_windows) {
    succeed("x86_64-w64-mingw32-objdump -p " EXE
            " | awk '/DLL Name/ { print tolower($3) }' >needed; "
            "grep -x kernel32.dll needed");
    assert_string_equal(
        succeed("grep -Evx '(advapi32|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|"
                "shell32|user32|version|winmm).dll' needed || echo $?"),
        "1\n");
}

TEST(a_file_is_replaced_whole) {
    succeed("echo old >boxes.csv && " DEMO "--boxes 3 --save boxes.csv");
    assert_string_equal(succeed("head -2 boxes.csv; wc -l <boxes.csv"),
                        "# broadphase: grid 4x4\n# world 0 0 1280 720\n6\n");
    succeed(DEMO "boxes.csv --save boxes.csv");
    assert_string_equal(succeed("wc -l <boxes.csv"), "6\n");
    expect_no_temp_files();
}

TEST(each_p_saves_a_new_picture) {
    succeed("mkdir shots && cd shots && echo mine >broadphase-001.png && " DEMO
            "--frames 3 --input '1:p 2:p'");
    assert_string_equal(succeed("ls -A shots; cat shots/broadphase-001.png"),
                        "broadphase-001.png\nbroadphase-002.png\nbroadphase-003.png\nmine\n");
}

TEST(two_files_are_one_only_if_they_are) {
    succeed("printf 'x,y,w,h\\n0,0,1,1\\n' >in.csv && ln in.csv twin.csv && echo old >other.csv");
    succeed(DEMO "in.csv --stats other.csv --save new.csv --screenshot new.png");
    expect_refusal(DEMO "in.csv --stats IN.CSV", "overwrite");
    expect_refusal(DEMO "in.csv --stats twin.csv", "overwrite");
    expect_refusal("cp " EXE " . && wine cmd /c '" DEMO "in.csv --stats - >>in.csv'", "overwrite");
    expect_refusal(DEMO "--stats fresh.csv --save '.\\FRESH.csv'", "one file");
    assert_string_equal(succeed("cat in.csv"), "x,y,w,h\n0,0,1,1\n");
}

TEST(a_file_that_cannot_be_written_is_named_with_the_cause) {
    expect_refusal(DEMO "--save absent/boxes.csv", "No such file");
    expect_refusal(DEMO "--save 'what?.csv'", "Windows allows none of");
    expect_refusal("mkdir folder; " DEMO "--save folder", "Is a directory");
    succeed(DEMO "--save NUL");
    expect_no_temp_files();
}

TEST(a_file_that_another_program_holds_is_left_alone) {
    succeed("echo old >held.csv; printf '%%s\\n' '#include <windows.h>' '#include <stdlib.h>' "
            "'int main(int n, char **words) { CreateFileA(\"held.csv\", GENERIC_WRITE, "
            "FILE_SHARE_READ, 0, OPEN_EXISTING, 0, 0); return system(words[1]); }' | cc -x c - -o "
            "holder.exe");
    expect_refusal("cp " EXE " . && wine holder.exe '" DEMO "--save held.csv'",
                   "another program has it open");
    assert_string_equal(succeed("cat held.csv"), "old\n");
}

TEST(the_standard_streams_are_binary) {
    succeed(DEMO "--screenshot file.png && " DEMO "--screenshot - | cmp - file.png");
    assert_string_equal(
        succeed(
            "printf 'name,x,y,w,h\\r\\na\\032,0,0,2,2\\r\\nb,1,1,2,2\\r\\n' | broadphase pairs -"),
        "a,b,a_name,b_name\n0,1,\"a\\x1A\",\"b\"\n");
}

TEST(names_may_be_in_any_script) {
    succeed("printf 'x,y,w,h\\n0,0,2,2\\n1,1,2,2\\n' | tee ящики.csv >été.csv");
    assert_string_equal(succeed("broadphase pairs ящики.csv"), "a,b\n0,1\n");
    assert_contains(succeed(DEMO "--frames 2 --input 1:drop@été.csv --stats - --save 箱.csv"),
                    "2,grid,2,");
    succeed("test -s 箱.csv");
    expect_refusal("broadphase pairs нет.csv", "нет.csv: cannot open");
    succeed("cc -shared -I\"$SOURCE/src/textbook\" \"$SOURCE/src/textbook/sweep.c\" -o мой.dll");
    assert_contains(succeed(DEMO "--plugin мой.dll --stats -"), "1,mine,1000,");
}

TEST(a_run_that_is_killed_leaves_the_old_file_and_no_temp_file) {
    succeed("echo old >film.gif; " DEMO "--frames 100000000 --stats log.csv --record film.gif & "
            "for i in $(seq 600); do test -s log.csv && break; sleep 0.05; done; "
            "ls -A >before; kill -KILL $!; wait $! || test $? = 137; "
            "for i in $(seq 100); do ls -A | grep '^.broadphase-' || break; sleep 0.05; done; "
            "grep '^.broadphase-' before");
    expect_no_temp_files();
    assert_string_equal(succeed("cat film.gif"), "old\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_program_needs_only_the_libraries_of_windows),
        cmocka_unit_test(a_file_is_replaced_whole),
        cmocka_unit_test(each_p_saves_a_new_picture),
        cmocka_unit_test(two_files_are_one_only_if_they_are),
        cmocka_unit_test(a_file_that_cannot_be_written_is_named_with_the_cause),
        cmocka_unit_test(a_file_that_another_program_holds_is_left_alone),
        cmocka_unit_test(the_standard_streams_are_binary),
        cmocka_unit_test(names_may_be_in_any_script),
        cmocka_unit_test(a_run_that_is_killed_leaves_the_old_file_and_no_temp_file),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
