/* A real window under Xvfb, driven by real key presses, clicks and wheel turns from xdotool. */
#include "answers.h"
#include "shell.h"

/* Waits up to 30 s for a shell condition. */
#define await(condition)                                                                           \
    succeed("for i in $(seq 600); do { %s; } >/dev/null 2>&1 && exit; sleep 0.05; done; "          \
            "tail log stats.csv >&2; exit 1",                                                      \
            condition)

static int start_server(void **unused) {
    if (enter_scratch_folder(unused) != 0 ||
        shell("for tool in Xvfb xdotool setxkbmap xprop; do command -v $tool || exit 1; done")
                ->status != 0) {
        leave_scratch_folder(unused);
        exit(77); /* Meson's code for a skipped test */
    }
    succeed("Xvfb -displayfd 3 -screen 0 1400x900x24 -nolisten tcp -noreset 3>display >log 2>&1 & "
            "echo $! >server");
    await("test -s display");
    return setenv("DISPLAY", format(":%ld", strtol(succeed("cat display"), NULL, 10)).text, 1) ||
           setenv("SDL_VIDEODRIVER", "x11", 1);
}

/* A demo that is still running ends with its server. */
static int stop_server(void **unused) {
    shell("kill $(cat server)");
    return leave_scratch_folder(unused);
}

static void open_window(const char *options) {
    succeed("rm -f stats.csv code; { set +e; broadphase --stats stats.csv %s; echo $? >code; } "
            ">log 2>&1 &",
            options);
    await("test -s stats.csv");
    succeed("xdotool search --sync --onlyvisible --name broadphase >window; xdotool windowfocus "
            "--sync $(cat window)");
}

static void expect_clean_exit(void) {
    await("test -s code");
    assert_string_equal(succeed("cat code"), "0\n");
}

TEST(keys_switch_the_method) {
    static const char *const keys[][2] = {{"1", ",brute,1000,499500,"},
                                          {"3", ",quadtree,1000,"},
                                          {"6", ",bands,1000,"},
                                          {"Up", ",bands,2000,"},
                                          {"2", ",grid,2000,"}};
    open_window("");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        succeed("xdotool key %s", keys[i][0]);
        await(format("tail -1 stats.csv | grep -F %s", keys[i][1]).text);
    }
    succeed("xdotool key F11 h Escape Escape 1");
    await("tail -1 stats.csv | grep brute");
    succeed("xdotool key q");
    expect_clean_exit();
    open_window("");
    succeed("xdotool key Escape");
    expect_clean_exit();
}

TEST(real_keys_work_a_menu_and_a_slider) {
    open_window("");
    /* The last control is More, and its first item is the centre grid. */
    succeed("xdotool key shift+Tab Return End Home space");
    await("tail -1 stats.csv | grep -F ,centre-grid,1000,");
    succeed("xdotool key Escape F10 Tab Home Right");
    await("tail -1 stats.csv | grep -F ,centre-grid,5,");
    succeed("xdotool key Escape Escape");
    expect_clean_exit();
}

TEST(the_mouse_and_a_resize_do_what_a_script_does) {
    open_window("--paused --no-timings --screenshot real.png");
    succeed("xdotool windowsize --sync $(cat window) 1000 600");
    /* 4 is the wheel. The P shows that the program has caught up with the resize. */
    succeed("xdotool key o p o");
    await("test -s broadphase-001.png");
    succeed("w=$(cat window); xdotool mousemove --window $w 500 300 click 1 click 4 click 4 "
            "mousedown 1 "
            "mousemove --window $w 560 280 mouseup 1 key 3");
    /* Paused, it draws only while it has something to show, such as the P's notice. */
    await("wc -l <stats.csv >before; sleep 1; wc -l <stats.csv | cmp - before");
    succeed("xdotool key q");
    expect_clean_exit();
    succeed("broadphase --headless --paused --no-timings --window 1000x600 --frames 2 --screenshot "
            "scripted.png "
            "--input '1:click@500,300 1:wheel@500,300,2 1:drag@500,300,560,280 1:3'");
    succeed("cmp real.png scripted.png");
}

TEST(a_real_drag_does_in_each_tool_what_a_script_does) {
    static const char *const tools[] = {"e", "f", "d"};
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        open_window(
            "--paused --no-timings --box-size 40 --boxes 50 --screenshot real.png --save real.csv");
        succeed("w=$(cat window); xdotool key %s mousemove --window $w 500 300 mousedown 1 "
                "mousemove --window $w 530 320 "
                "mousemove --window $w 560 380 mouseup 1 key 3",
                tools[i]);
        await("tail -1 stats.csv | grep quadtree");
        succeed("xdotool key q");
        expect_clean_exit();
        succeed("broadphase --headless --paused --no-timings --box-size 40 --boxes 50 --frames 2 "
                "--screenshot - "
                "--input '1:%s 1:drag@500,300,560,380 1:3' --save scripted.csv | cmp - real.png && "
                "cmp real.csv scripted.csv",
                tools[i]);
    }
}

TEST(the_middle_button_the_right_one_and_shift_pan_inside_a_tool) {
    static const char *const ways[][2] = {
        {"mousedown 2", "mouseup 2"},
        {"mousedown 3", "mouseup 3"},
        {"keydown Shift_L sleep 0.2 mousedown 1 sleep 0.2", "mouseup 1 keyup Shift_L"}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        open_window("--paused --no-timings --no-overlay --boxes 2 --screenshot real.png");
        succeed("w=$(cat window); xdotool key e mousemove --window $w 500 300 %s mousemove "
                "--window $w 560 380 %s key e 3",
                ways[i][0], ways[i][1]);
        await("tail -1 stats.csv | grep quadtree");
        succeed("xdotool key q");
        expect_clean_exit();
        succeed("broadphase --headless --paused --no-timings --no-overlay --boxes 2 --frames 2 "
                "--screenshot - --input '1:drag@500,300,560,380 1:3' | cmp - real.png");
    }
}

/* These are X's key codes, which name places on the keyboard and not what is printed there. */
TEST(the_keypad_has_arrows_until_num_lock_is_on) {
    enum { KEYPAD_8 = 80, KEYPAD_3 = 89, KEYPAD_4 = 83 };
    open_window("--method quadtree");
    succeed("xdotool key %d %d", KEYPAD_4, KEYPAD_8);
    await("tail -1 stats.csv | grep ,quadtree,2000,");
    succeed("xdotool key 2");
    await("tail -1 stats.csv | grep ,grid,");
    succeed("xdotool key Num_Lock %d Num_Lock", KEYPAD_3);
    await("tail -1 stats.csv | grep ,quadtree,");
    succeed("xdotool key q");
    expect_clean_exit();
}

TEST(q_quits_on_any_layout) {
    enum { PLACE_OF_Q = 24, PLACE_OF_A = 38 };
    static const struct {
        const char *layout;
        int key;
    } quits[] = {{"gr", PLACE_OF_Q},
                 {"il", PLACE_OF_Q},
                 {"ru", PLACE_OF_Q},
                 {"fr", PLACE_OF_A},
                 {"us", PLACE_OF_Q}};
    if (getenv("UNDER_WINE")) {
        skip(); /* with these layouts it tells a program the wrong place */
    }
    for (size_t i = 0; i < COUNT_OF(quits); i++) {
        succeed("xdotool key Shift_L && setxkbmap %s", quits[i].layout);
        open_window("");
        succeed("xdotool key %d", quits[i].key);
        expect_clean_exit();
    }
}

TEST(the_symbol_keys_work_on_any_layout_and_altgr_does_not_quit) {
    static const char *const layouts[] = {"de", "fr", "es", "cz", "it", "us"};
    if (getenv("UNDER_WINE")) {
        skip();
    }
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        succeed("xdotool key Shift_L && setxkbmap %s", layouts[i]);
        open_window("--paused --no-timings --boxes 5 --screenshot real.png");
        succeed("xdotool key bracketright bracketright bracketleft plus plus minus at 3");
        await("tail -1 stats.csv | grep quadtree");
        succeed("xdotool key q");
        expect_clean_exit();
        succeed("broadphase --headless --paused --no-timings --boxes 5 --box-size 20 --text-scale "
                "1.25 --frames 2 --input 1:3 --screenshot - | cmp - real.png");
    }
}

TEST(edits_are_saved_on_the_way_out_and_a_signal_does_not_wait) {
    open_window("--paused --boxes 2");
    succeed("w=$(cat window); xdotool key e x q y type 'My boxes'; xdotool key Return");
    expect_clean_exit();
    succeed("test -s 'My boxes.csv'");
    /* Windows has no SIGTERM. Wine turns SIGINT into Ctrl+C. */
    succeed("rm -f stats.csv; broadphase --stats stats.csv --input '1:e 1:x' & until test -s "
            "stats.csv; do kill -0 $!; sleep 0.05; done; kill -%s $!; wait $!",
            getenv("UNDER_WINE") ? "INT" : "TERM");
}

TEST(escape_does_not_quit_a_window_that_fills_the_screen) {
    open_window("--window 1400x900");
    succeed("xdotool key Escape 3");
    await("tail -1 stats.csv | grep quadtree");
    succeed("xdotool key q");
    expect_clean_exit();
}

TEST(the_window_has_an_icon) {
    open_window("");
    assert_contains(succeed("xprop -id $(cat window) -f _NET_WM_ICON 32c ' $0 by $1' _NET_WM_ICON"),
                    " by ");
    succeed("xdotool key q");
    expect_clean_exit();
}

/* The window is idle between the saves, and an endless loop must not stop it answering. */
TEST(each_save_is_marked_in_the_open_window) {
    write_answer("quadtree", 1);
    succeed("rm -f stats.csv code; { set +e; broadphase try mine.c --stats stats.csv; echo $? "
            ">code; } >log 2>&1 &");
    await("tail -1 stats.csv | grep ,quadtree,5,");
    write_answer("quadtree", ALL_STEPS);
    await("tail -1 stats.csv | grep ,mine,1000,");
    edit_answer("    search(ex, &root);", "    while (ex->count > 6) {}\n    search(ex, &root);");
    await("tail -1 stats.csv | grep ,quadtree,7,");
    succeed("xdotool search --sync --onlyvisible --name broadphase windowfocus --sync key t key q");
    expect_clean_exit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_switch_the_method),
        cmocka_unit_test(real_keys_work_a_menu_and_a_slider),
        cmocka_unit_test(the_mouse_and_a_resize_do_what_a_script_does),
        cmocka_unit_test(a_real_drag_does_in_each_tool_what_a_script_does),
        cmocka_unit_test(the_middle_button_the_right_one_and_shift_pan_inside_a_tool),
        cmocka_unit_test(the_keypad_has_arrows_until_num_lock_is_on),
        cmocka_unit_test(q_quits_on_any_layout),
        cmocka_unit_test(the_symbol_keys_work_on_any_layout_and_altgr_does_not_quit),
        cmocka_unit_test(edits_are_saved_on_the_way_out_and_a_signal_does_not_wait),
        cmocka_unit_test(escape_does_not_quit_a_window_that_fills_the_screen),
        cmocka_unit_test(the_window_has_an_icon),
        cmocka_unit_test(each_save_is_marked_in_the_open_window),
    };
    return cmocka_run_group_tests(tests, start_server, stop_server);
}
