/* Editing, panes, buttons and recording, through --input. */
#include "shell.h"

#include <gif_lib.h>
#include <png.h>

/* With no overlay, one pixel is one unit, and the world's corner is the window's. */
#define PAUSED "broadphase --headless --paused --frames 9 "
#define BLANK PAUSED "--no-overlay --input '1:e 1:x "
#define STATS(columns) " --stats - | tail -1 | cut -d, -f" columns

TEST(boxes_are_drawn_moved_resized_deleted_and_brought_back) {
    static const char *const steps[][2] = {
        {"2:drag@400,300,500,350", "400,300,100,50,0,0\n"},
        {"3:drag@450,325,650,425", "600,400,100,50,0,0\n"},
        {"4:drag@700,450,720,500", "600,400,120,100,0,0\n"},
        {"5:drag@600,400,800,600", "720,500,80,100,0,0\n"},
        {"6:rightclick@750,550", ""},
        {"7:z 7:z", "600,400,120,100,0,0\n"},
        {"8:r 9:z", "600,400,120,100,0,0\n"},
    };
    short_string script = {""};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        script = format("%s %s", script.text, steps[i][0]);
        assert_string_equal(succeed(BLANK "%s' --save - | tail -n +4", script.text), steps[i][1]);
    }
}

TEST(counts_follow_the_hand_on_every_frame) {
    /* The second box's centre crosses the grid line at x = 640 on frame 5. */
    assert_string_equal(
        succeed(
            BLANK
            "1:7 2:drag@560,250,630,300 2:drag@500,200,600,240 3:press@550,220 "
            "4:move@630,260 5:move@650,260 6:move@630,260' --stats - | sed -n 4,7p | cut -d, -f6"),
        "0\n1\n0\n1\n");
}

TEST(w_writes_a_scene_that_reopens_with_its_world_and_names) {
    succeed("mkdir w; cd w; printf '# world 0 0 920 920\\nname,x,y,w,h\\nold,0,0,9,9\\n\"a, "
            "\"\"b\"\"\",500,500,40,40\\n' >in.csv");
    const char *run = "broadphase --headless --window 1000x1000 --no-overlay --frames 4";
    assert_string_equal(
        succeed("cd w; %s in.csv --input '1:e 1:rightclick@44,44 2:drag@560,560,660,560 "
                "3:drag@140,140,160,150 4:w'; cat broadphase-001.csv",
                run),
        "# broadphase: grid 4x4\n# world 0 0 920 920\nx,y,w,h,vx,vy,name\n600,500,40,40,0,0,\"a, "
        "\"\"b\"\"\"\n100,100,20,10,0,0,\"\"\n");
    succeed("cd w; %s broadphase-001.csv --input '1:e 1:w' && cmp broadphase-001.csv "
            "broadphase-002.csv",
            run);
}

TEST(outside_a_tool_a_drag_pans_and_edits_nothing) {
    /* The drag and the click are on the first box. Where the second lands shows the pan. */
    assert_string_equal(
        succeed(BLANK "2:drag@400,300,500,350 3:e 4:drag@450,325,550,375 "
                      "5:rightclick@550,375 5:x 6:e 7:drag@300,300,350,350' --save - | tail -n +4"),
        "400,300,100,50,0,0\n200,250,50,50,0,0\n");
    succeed(PAUSED "--save before.csv; " PAUSED
                   "--input '1:drag@400,300,500,350 2:rightclick@700,400 "
                   "3:x 4:f 5:drag@400,300,500,350' --save - | cmp - before.csv");
}

TEST(a_key_goes_to_the_pane_last_clicked_and_stats_stay_the_lefts) {
    assert_string_equal(succeed(PAUSED "--versus bvh --input '2:click@card-2 3:1'" STATS("2")),
                        "grid\n");
    assert_string_equal(
        succeed(PAUSED "--versus bvh --input '2:click@card-2 3:click@300,400 3:1'" STATS("2")),
        "brute\n");
    succeed(PAUSED
            "--no-timings --input '1:d 2:click@card-2 3:5 4:click@card' --screenshot a.png; " PAUSED
            "--no-timings --versus bvh --screenshot - | cmp - a.png");
}

TEST(a_script_clicks_controls_by_name) {
    assert_string_equal(succeed(PAUSED "--input 1:click@brute" STATS("2")), "brute\n");
    assert_string_equal(
        succeed(PAUSED "--text-scale 2 --input 1:click@method,1:click@sweep" STATS("2")),
        "sweep\n");
    assert_string_equal(succeed(PAUSED "--input '1:tab 2:click@race-bvh'" STATS("2")), "bvh\n");
    const outcome *result = shell(PAUSED "--no-overlay --input 2:click@brute --save kept.csv");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "click@brute: no such control is on screen");
    succeed("test -s kept.csv");
}

TEST(the_size_keys_do_what_the_options_do) {
    succeed(PAUSED "--no-timings --input '1:+ 2:= 3:-' --screenshot a.png; " PAUSED
                   "--no-timings --input 1:0 --text-scale 1.25 --screenshot - | cmp - a.png");
    succeed(PAUSED "--input '1:] 2:] 3:[' --save a.csv; " PAUSED
                   "--box-size 20 --save - | cmp - a.csv");
}

TEST(a_second_p_does_not_capture_the_first_ones_notice) {
    succeed("mkdir p; cd p; " PAUSED
            "--no-timings --input '1:p 3:p'; cmp broadphase-001.png broadphase-002.png");
}

/* Lays the frames over each other, as a viewer would. */
static png_byte *last_picture(const GifFileType *gif) {
    const size_t pixels = (size_t)gif->SWidth * (size_t)gif->SHeight;
    png_byte *picture = allocate(pixels, 3);
    for (int i = 0; i < gif->ImageCount; i++) {
        const SavedImage *frame = &gif->SavedImages[i];
        GraphicsControlBlock control;
        assert_true(DGifSavedExtensionToGCB((GifFileType *)gif, i, &control) &&
                    control.DelayTime == (i % 3 == 0 ? 6 : 7));
        for (size_t at = 0; at < pixels; at++) {
            if (frame->RasterBits[at] != control.TransparentColor) {
                memcpy(picture + 3 * at, &frame->ImageDesc.ColorMap->Colors[frame->RasterBits[at]],
                       3);
            }
        }
    }
    return picture;
}

TEST(a_recording_loops_and_ends_on_the_last_picture) {
    succeed(
        "broadphase --headless --frames 41 --window 640x360 --input '9:3 15:tab' --record run.gif "
        "--screenshot last.png && grep -q NETSCAPE2.0 run.gif");
    GifFileType *gif = DGifOpenFileName("run.gif", NULL);
    require(gif && DGifSlurp(gif) && gif->ImageCount == 11 && gif->SWidth == 640, "not the GIF");
    png_byte *shown = last_picture(gif);
    png_byte *expected = allocate(640 * 360, 3);
    png_image last = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&last, "last.png"));
    last.format = PNG_FORMAT_RGB;
    assert_true(png_image_finish_read(&last, NULL, expected, 0, NULL));
    size_t inexact = 0;
    for (size_t i = 0; i < 640 * 360 * 3; i++) {
        assert_in_range(abs(shown[i] - expected[i]), 0, 80);
        inexact += abs(shown[i] - expected[i]) > 3;
    }
    assert_in_range(inexact, 0, 640 * 360 / 100);
    free(shown);
    free(expected);
    DGifCloseFile(gif, NULL);
}

#define STILL "broadphase --headless --paused --no-timings --frames 24 "

TEST(a_recording_shows_none_of_its_own_controls) {
    succeed("mkdir own; cd own; " STILL "--input '1:2' --record plain.gif; " STILL
            "--input '1:click@more 1:click@record 9:click@more 14:p 20:click@more' "
            "--record busy.gif; cmp plain.gif broadphase-001.gif; cmp plain.gif busy.gif");
    succeed("mkdir bare; cd bare; " STILL "--input '1:o' --record plain.gif; " STILL
            "--input '1:o 2:move@600,300 5:move@610,300' --record busy.gif; "
            "cmp plain.gif busy.gif");
}

TEST(ten_seconds_of_the_first_screen_take_under_5_mb_in_a_window_of_any_size) {
    static const char *const windows[] = {"1280x720", "2560x1440"};
    for (size_t i = 0; i < COUNT_OF(windows); i++) {
        /* One second is recorded, and the first frame, which is the largest, is part of it. */
        succeed("rm -rf ten; mkdir ten; cd ten; broadphase --headless --frames 60 "
                "--window %s --input '1:click@more 1:click@record'",
                windows[i]);
        assert_in_range(strtol(succeed("wc -c <ten/broadphase-001.gif"), NULL, 10), 100000, 500000);
        GifFileType *gif = DGifOpenFileName("ten/broadphase-001.gif", NULL);
        require(gif && DGifSlurp(gif), "not a GIF");
        assert_true(gif->ImageCount == 15 && gif->SWidth == 1280 && gif->SHeight == 720);
        DGifCloseFile(gif, NULL);
    }
}

TEST(a_recording_survives_a_resize_and_a_signal_and_harms_no_file) {
    succeed("broadphase --headless --frames 9 --input 4:resize@300,500 --record a.gif");
    succeed("mkdir g; cd g; broadphase --headless --frames 999999999 --stats s.csv "
            "--record run.gif & "
            "until test -s s.csv; do kill -0 $!; sleep 0.05; done; kill -TERM $!; wait $!");
    assert_string_equal(succeed("cd g; ls -A; tail -c 1 run.gif"), "run.gif\ns.csv\n;");
    const outcome *result =
        shell("cd g; echo old >run.gif; ulimit -f 4; broadphase --headless --record run.gif");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "File too large");
    assert_string_equal(succeed("cd g; ls -A; cat run.gif"), "run.gif\ns.csv\nold\n");
}

TEST(a_cleared_scene_is_saved_when_the_run_began_with_a_file) {
    assert_string_equal(succeed(PAUSED "--save first.csv; " PAUSED
                                       "first.csv --input '1:s 2:e 3:x' --save - | tail -1"),
                        "x,y,w,h,vx,vy\n");
}

TEST(quitting_in_the_lesson_saves_the_users_boxes) {
    succeed(PAUSED "--save own.csv; cp own.csv kept.csv; " PAUSED
                   "own.csv --input '1:l 3:q' --save own.csv; cmp own.csv kept.csv");
}

TEST(the_dialogs_save_under_a_typed_name_and_open_it_again) {
    succeed("mkdir -p d/sub; cd d; echo old >taken.csv; " BLANK
            "1:3 1:right 2:drag@400,300,500,350 3:ctrl+s 3:type@sub 3:enter "
            "4:type@Ящик1 4:backspace 4:enter 5:ctrl+s 5:type@../taken.csv 5:enter 5:esc'");
    assert_string_equal(succeed("cd d; cat taken.csv sub/Ящик.csv"),
                        "old\n# broadphase: quadtree cap 6\n# world 0 0 1280 "
                        "720\nx,y,w,h,vx,vy\n400,300,100,50,0,0\n");
    assert_string_equal(
        succeed("cd d; " PAUSED "--input '1:ctrl+o 2:click@file-1 3:click@file-1'" STATS("2,3")),
        "quadtree,1\n");
    succeed("cd d; " PAUSED "sub/Ящик.csv --input '1:ctrl+s 1:type@../taken.csv 1:enter 1:enter'; "
            "cmp taken.csv sub/Ящик.csv");
}

TEST(a_saved_scene_reopens_with_its_method_and_setting_unless_options_say_otherwise) {
    static const char *const cases[][3] = {
        {"--grid 7x5", "", "grid 7x5"},
        {"--grid auto", "", "grid auto"},
        {"--method sweep --axis y", "", "sweep along y"},
        {"--method quadtree --capacity 9", "", "quadtree cap 9"},
        {"--method quadtree --capacity 9", "--capacity 2", "quadtree cap 2"},
        {"--method bvh", "--method sweep", "sweep along x"},
        {"", "", "grid 4x4"},
        {"--method quadtree --max-depth 3 --strict", "", "quadtree cap 4 max-depth=3 strict"},
        {"--max-depth 3 --axis best", "--max-depth 5 --strict",
         "grid 4x4 axis=best max-depth=5 strict"},
        {"--grid 7x5", "--grid 4x4", "grid 4x4"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(succeed("rm -f m.csv; " PAUSED
                                    "%s --input '1:ctrl+s 1:type@m 1:enter'; " PAUSED
                                    "m.csv %s --input '1:ctrl+s 1:enter'; grep broadphase m.csv",
                                    cases[i][0], cases[i][1]),
                            format("# broadphase: %s\n", cases[i][2]).text);
        assert_string_equal(succeed(PAUSED "%s --save m.csv; " PAUSED
                                           "m.csv %s --save - | grep broadphase",
                                    cases[i][0], cases[i][1]),
                            format("# broadphase: %s\n", cases[i][2]).text);
    }
}

TEST(the_record_button_writes_a_gif_even_if_the_run_ends_first) {
    const outcome *result =
        shell("mkdir r; cd r; " PAUSED
              "--window 640x360 --input '1:click@more 1:click@record 5:click@record 6:click@more "
              "6:click@record'; ls; head -c 6 broadphase-002.gif");
    assert_string_equal(result->out, "broadphase-001.gif\nbroadphase-002.gif\nGIF89a");
    assert_contains(result->err, "saved broadphase-001.gif");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_are_drawn_moved_resized_deleted_and_brought_back),
        cmocka_unit_test(counts_follow_the_hand_on_every_frame),
        cmocka_unit_test(w_writes_a_scene_that_reopens_with_its_world_and_names),
        cmocka_unit_test(outside_a_tool_a_drag_pans_and_edits_nothing),
        cmocka_unit_test(a_key_goes_to_the_pane_last_clicked_and_stats_stay_the_lefts),
        cmocka_unit_test(a_script_clicks_controls_by_name),
        cmocka_unit_test(the_size_keys_do_what_the_options_do),
        cmocka_unit_test(a_second_p_does_not_capture_the_first_ones_notice),
        cmocka_unit_test(a_recording_loops_and_ends_on_the_last_picture),
        cmocka_unit_test(a_recording_shows_none_of_its_own_controls),
        cmocka_unit_test(ten_seconds_of_the_first_screen_take_under_5_mb_in_a_window_of_any_size),
        cmocka_unit_test(a_recording_survives_a_resize_and_a_signal_and_harms_no_file),
        cmocka_unit_test(a_cleared_scene_is_saved_when_the_run_began_with_a_file),
        cmocka_unit_test(quitting_in_the_lesson_saves_the_users_boxes),
        cmocka_unit_test(the_dialogs_save_under_a_typed_name_and_open_it_again),
        cmocka_unit_test(
            a_saved_scene_reopens_with_its_method_and_setting_unless_options_say_otherwise),
        cmocka_unit_test(the_record_button_writes_a_gif_even_if_the_run_ends_first),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
