/* A file that could mean two things is refused until the user says which, and no other file is. */
#include "fixtures.h"
#include "oracle.h"

#include <inttypes.h>

/* Whether the first two boxes of a file that must be readable are a pair. */
static bool first_two_pair(const char *text, read_options options) {
    world loaded;
    require(read_with(text, options, &loaded), "%s%s", text, note.text);
    const bool is_pair = collide(&loaded, 0, 1, false) && filters_allow(&loaded, 0, 1);
    world_free(&loaded);
    return is_pair;
}

static void expect_refusal(const char *text, read_options options, const char *part) {
    world loaded;
    require(!read_with(text, options, &loaded), "accepted: %s", text);
    assert_contains(note.text, part);
}

#define IMAGEJ_ROWS "1,100,5,5,0,0,10,10\n2,4,13,5,12,4,2,2\n"

TEST(imagej_centroids_beside_corners_stop_the_reading) {
    static const char text[] = " ,Area,X,Y,BX,BY,Width,Height\n" IMAGEJ_ROWS;
    expect_refusal(text, (read_options){0}, "f.csv:1: both \"X\",\"Y\" and \"BX\",\"BY\"");
    assert_false(first_two_pair(text, (read_options){.ignored = {"X"}, .ignored_count = 1}));
    assert_false(first_two_pair(text, (read_options){.columns = "_,_,_,_,x,y,w,h"}));
    assert_false(
        first_two_pair(" ,Area,XM,YM,BX,BY,Width,Height\n" IMAGEJ_ROWS, (read_options){0}));
    assert_true(first_two_pair(text, (read_options){.ignored = {"bx", "by"}, .ignored_count = 2}));
}

TEST(each_row_of_imagejs_summary_stops_the_reading) {
    static const char boxes[] =
        " ,Label,Area,BX,BY,Width,Height\n1,,100,0,0,10,10\n2,,4,20,20,2,2\n";
    static const char *const summary[] = {"3,Mean,52,10,10,6,6",
                                          "4,SD,67.882,14.142,14.142,5.657,5.657",
                                          "5,Min,4,0,0,2,2", "6,Max,100,20,20,10,10"};
    for (size_t i = 0; i < COUNT_OF(summary); i++) {
        expect_refusal(format("%s%s", boxes, summary[i]).text, (read_options){0},
                       "another summary");
    }
    assert_false(first_two_pair(format("%s3,Max,100,20,20,10,11", boxes).text, (read_options){0}));
}

TEST(a_layer_that_may_be_a_number_stops_the_reading) {
    static const char *const rows[] = {"0,0,10,10,0,-1\n5,5,10,10,0,-1\n",
                                       "0,0,10,10,8,512\n5,5,10,10,9,256\n"};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const short_string text = format("x,y,w,h,layer,mask\n%s", rows[i]);
        expect_refusal(text.text, (read_options){0}, "f.csv:1: is \"layer\" a layer's number");
        expect_refusal(format("x,y,w,h,layer,layerMask\n%s", rows[i]).text, (read_options){0},
                       "a layer's number");
        assert_true(first_two_pair(text.text, (read_options){.layer_is = LAYER_IS_NUMBER}));
        assert_false(first_two_pair(text.text, (read_options){.layer_is = LAYER_IS_BITS}));
        assert_true(first_two_pair(format("x,y,w,h,layer_number,mask\n%s", rows[i]).text,
                                   (read_options){0}));
        assert_false(
            first_two_pair(format("x,y,w,h,layers,mask\n%s", rows[i]).text, (read_options){0}));
        assert_false(first_two_pair(
            format("x,y,w,h,collision_layer,collision_mask\n%s", rows[i]).text, (read_options){0}));
    }
    expect_refusal("x,y,w,h,layer_number,mask\n0,0,1,1,32,1\n", (read_options){0}, "from 0 to 31");
    expect_refusal("x,y,w,h\n0,0,1,1\n", (read_options){.layer_is = LAYER_IS_BITS}, "--layer-is");
    assert_true(
        first_two_pair("x,y,w,h,layer,mask\n0,0,1,1,0x1,2\n0,0,1,1,0x2,1\n", (read_options){0}));
    assert_true(
        first_two_pair("x,y,w,h,layer,mask\n0,0,1,1,1,32\n0,0,1,1,32,1\n", (read_options){0}));
}

TEST(a_layer_column_is_read_only_if_bits_and_numbers_agree) {
    size_t read_count = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        rng random = {seed};
        uint32_t layers[2];
        uint32_t masks[2];
        for (size_t i = 0; i < 2; i++) {
            layers[i] = (uint32_t)random_below(&random, 32);
            masks[i] = random_below(&random, 2) ? UINT32_MAX : (uint32_t)rng_bits(&random);
        }
        const short_string text = format("x,y,w,h,layer,mask\n0,0,1,1,%u,%u\n0,0,1,1,%u,%u\n",
                                         layers[0], masks[0], layers[1], masks[1]);
        const bool as_bits = (layers[0] & masks[1]) && (layers[1] & masks[0]);
        const bool as_numbers = (masks[1] >> layers[0] & 1) && (masks[0] >> layers[1] & 1);
        assert_int_equal(first_two_pair(text.text, (read_options){.layer_is = LAYER_IS_NUMBER}),
                         as_numbers);
        world loaded;
        if (read_text(text.text, NULL, &loaded)) {
            require(as_bits == as_numbers, "%s", text.text);
            assert_int_equal(filters_allow(&loaded, 0, 1), as_bits);
            read_count++;
        }
        world_free(&loaded);
    }
    assert_true(read_count > 200);
}

#define YOLO_ROWS "0,0.5,0.5,0.4,0.4\n0,0.8,0.5,0.1,0.1\n"

TEST(yolo_labels_under_x_and_y_stop_the_reading) {
    static const char *const headers[] = {"class,x,y,w,h",  "class_id,X,Y,width,height",
                                          "label,x,y,w,h",  "# cls,x,y,w,h",
                                          "cls_id,x,y,w,h", "object-class,x,y,w,h"};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        const short_string text = format("%s\n" YOLO_ROWS, headers[i]);
        expect_refusal(text.text, (read_options){0}, "centre, as in YOLO, or its corner?");
        assert_false(first_two_pair(text.text, (read_options){.columns = "_,cx,cy,w,h"}));
        assert_true(first_two_pair(text.text, (read_options){.columns = "class,x,y,w,h"}));
    }
    assert_false(first_two_pair("class,cx,cy,w,h\n" YOLO_ROWS, (read_options){0}));
    static const char *const corners[] = {
        "class,left,top,w,h\n" YOLO_ROWS, "name,x,y,w,h\n" YOLO_ROWS,
        "class,x,y,w,h\n0,50,50,40,40\n0,80.5,50,10,10\n", "class,x,y,w,h\n0,0,0,1,1\n0,1,0,1,1\n"};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        assert_true(first_two_pair(corners[i], (read_options){0}));
    }
}

TEST(a_scene_column_must_have_one_value_within_a_group) {
    static const char text[] = "video,frame,x,y,w,h\na,1,0,0,10,10\nb,1,5,5,10,10\n";
    read_options options = {.groups = {"frame"}, .group_count = 1};
    expect_refusal(text, options, "f.csv:3: video is \"b\" here, and \"a\" in an earlier row");
    assert_contains(note.text, "--group video");
    assert_contains(note.text, "--ignore video");
    world loaded;
    assert_true(read_with("time,frame,x,y,w,h\n5,1,0,0,1,1\n6,2,0,0,1,1\n5.0,1,0,0,1,1\n", options,
                          &loaded));
    assert_int_equal(loaded.groups->count, 2);
    world_free(&loaded);
    options.ignored[0] = "video";
    options.ignored_count = 1;
    assert_true(first_two_pair(text, options));
    options.ignored[0] = "film";
    expect_refusal(text, options, "--ignore needs a column named \"film\"");
    expect_refusal("t,step,page,doc,clip,scan,room,map,level,x,y,w,h\n"
                   "1,1,1,1,1,1,1,1,1,0,0,1,1\n1,1,1,1,1,1,1,1,2,0,0,1,1\n",
                   (read_options){0}, "level is \"2\" here");
}

TEST(groups_are_refused_exactly_when_one_holds_two_videos) {
    enum { FRAMES = 100 };
    for (uint64_t seed = 0; seed < 200; seed++) {
        rng random = {seed};
        size_t video_of[FRAMES] = {0};
        bool is_mixed = false;
        FILE *stream = stream_of("", 0);
        (void)fputs("frame,x,y,w,h,video\n", stream);
        for (size_t row = 0; row < 150; row++) {
            const size_t frame = random_below(&random, FRAMES);
            const size_t video = random_below(&random, 150) == 0 ? 11 : 1 + frame % 3;
            if (video_of[frame] != 0 && video_of[frame] != video) {
                is_mixed = true;
            }
            video_of[frame] = video;
            (void)fprintf(stream, "%zu,0,0,1,1,%zu\n", frame, video);
        }
        char *text = text_of(stream);
        world loaded;
        const read_options by_frame = {.groups = {"frame"}, .group_count = 1};
        assert_int_equal(read_with(text, by_frame, &loaded), !is_mixed);
        world_free(&loaded);
        free(text);
    }
}

TEST(levels_rooms_and_sheets_are_scenes_if_there_are_several) {
    static const char *const titles[] = {"level", "Room",  "map_id",     "floor",
                                         "sheet", "atlas", "Begin File", "LevelName"};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        const short_string two = format("%s,x,y,w,h\na,0,0,1,1\nb,0,0,1,1\n", titles[i]);
        expect_refusal(two.text, (read_options){0}, "may hold 2 scenes");
        assert_true(
            first_two_pair(two.text, (read_options){.ignored = {titles[i]}, .ignored_count = 1}));
        world loaded;
        assert_true(
            read_with(two.text, (read_options){.may_ask = true, .in_window = true}, &loaded));
        assert_true(loaded.groups->is_guess);
        world_free(&loaded);
        const short_string one = format("%s,x,y,w,h\na,0,0,1,1\na,0,0,1,1\n", titles[i]);
        assert_true(first_two_pair(one.text, (read_options){0}));
    }
    assert_true(first_two_pair("floors,Rooms,mAP,x,y,w,h\n1,1,1,0,0,1,1\n2,2,2,0,0,1,1\n",
                               (read_options){0}));
}

TEST(every_angle_column_must_be_zero) {
    static const struct {
        const char *title, *upright, *turned;
    } cases[] = {{"heading", "0.0", "90"},     {"Heading", "1. Scope", "45 deg"},
                 {"rotated", "false", "true"}, {"rotated", "0", "1"},
                 {"is_rotated", "no", "Yes"},  {"rot_z", "", "-0.5"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const short_string start =
            format("angle,x,y,w,h,%s\n0,0,0,1,1,%s\n0,0,0,1,1,", cases[i].title, cases[i].upright);
        assert_true(
            first_two_pair(format("%s%s", start.text, cases[i].upright).text, (read_options){0}));
        const short_string turned = format("%s%s", start.text, cases[i].turned);
        expect_refusal(turned.text, (read_options){0}, "only upright boxes");
        assert_true(first_two_pair(
            turned.text, (read_options){.ignored = {cases[i].title}, .ignored_count = 1}));
    }
}

/* Two spans of time that start at `start`, in one of the three forms. Each is 2 long. */
static short_string two_spans(size_t form, int64_t start, int64_t gap) {
    const int64_t second = start + 2 + gap;
    if (form == 0) {
        return format("x,y,w,h\n%" PRId64 ",0,2,1\n%" PRId64 ".0,0,2,1\n", start, second);
    }
    if (form == 1) {
        return format("cx,cy,w,h\n%" PRId64 ",0,2,1\n%" PRId64 ",0,2,1\n", start + 1, second + 1);
    }
    return format("ymin,ymax,xmin,xmax\n%" PRId64 ",%" PRId64 ",0,1\n%" PRId64 ",%" PRId64 ",0,1\n",
                  start, start + 2, second, second + 2);
}

TEST(microseconds_are_exact_and_survive_saving) {
    assert_false(first_two_pair("minx,maxx,miny,maxy\n1700000000000001,1700000000000002,0,1\n"
                                "1700000000000003,1700000000000004,0,1\n",
                                (read_options){0}));
    for (uint64_t seed = 0; seed < 600; seed++) {
        rng random = {seed};
        const int64_t size = (int64_t)(rng_bits(&random) % UINT64_C(4500000000000000));
        const int64_t gap = (int64_t)random_below(&random, 3) - 1;
        const short_string text = two_spans(seed % 3, seed % 2 ? size : -size, gap);
        world loaded;
        require(read_text(text.text, NULL, &loaded), "%s%s", text.text, note.text);
        require(collide(&loaded, 0, 1, false) == (gap <= 0), "%s", text.text);
        require(collide(&loaded, 0, 1, true) == (gap < 0), "%s", text.text);
        char *saved = saved_text(&loaded);
        require(first_two_pair(saved, (read_options){0}) == (gap <= 0), "%s", saved);
        free(saved);
        world_free(&loaded);
    }
}

TEST(longer_whole_numbers_give_the_right_pairs_or_stop_the_reading) {
    for (uint64_t seed = 0; seed < 600; seed++) {
        rng random = {seed};
        const int64_t start =
            INT64_C(4503599627370490) + (int64_t)(rng_bits(&random) >> (2 + seed % 61));
        const short_string text = two_spans(seed % 3, start, 1);
        world loaded;
        if (read_text(text.text, NULL, &loaded)) {
            require(!collide(&loaded, 0, 1, false), "%s", text.text);
        } else {
            assert_contains(note.text, "more digits than can be kept");
        }
        world_free(&loaded);
    }
    assert_false(first_two_pair("minx,maxx,miny,maxy\n1700000000000000001,1700000001000000001,0,1\n"
                                "1700000002000000001,9223372036854775807,0,1\n",
                                (read_options){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(imagej_centroids_beside_corners_stop_the_reading),
        cmocka_unit_test(each_row_of_imagejs_summary_stops_the_reading),
        cmocka_unit_test(a_layer_that_may_be_a_number_stops_the_reading),
        cmocka_unit_test(a_layer_column_is_read_only_if_bits_and_numbers_agree),
        cmocka_unit_test(yolo_labels_under_x_and_y_stop_the_reading),
        cmocka_unit_test(a_scene_column_must_have_one_value_within_a_group),
        cmocka_unit_test(groups_are_refused_exactly_when_one_holds_two_videos),
        cmocka_unit_test(levels_rooms_and_sheets_are_scenes_if_there_are_several),
        cmocka_unit_test(every_angle_column_must_be_zero),
        cmocka_unit_test(microseconds_are_exact_and_survive_saving),
        cmocka_unit_test(longer_whole_numbers_give_the_right_pairs_or_stop_the_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
