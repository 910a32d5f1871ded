/* Reading filters and groups. */
#include "fixtures.h"

static bool read_mask(const char *field, world *loaded) {
    return read_with(format("x;y;w;h;Layers;MASK\n0;0;1;1;6;%s\n", field).text, (read_options){0},
                     loaded);
}

TEST(filters_are_read_as_people_write_them) {
    static const struct {
        const char *field;
        uint32_t bits;
    } cases[] = {{"0", 0},
                 {"4294967295", 0xFFFFFFFF},
                 {"2147483649", 0x80000001},
                 {"0x1e", 30},
                 {"0XffffFFFF", 0xFFFFFFFF},
                 {"-1", 0xFFFFFFFF},
                 {"1.0", 1},
                 {"3,00", 3},
                 {"2.147483648000000000e+09", 0x80000000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        world loaded;
        require(read_mask(cases[i].field, &loaded), "%s", note.text);
        assert_int_equal(loaded.filters[0].layers, 6);
        assert_int_equal(loaded.filters[0].mask, cases[i].bits);
        assert_string_equal(note.text, "");
        world_free(&loaded);
    }
}

TEST(a_bad_filter_is_refused_by_line_and_field) {
    static const char *const fields[] = {"",   "1.5",  "-2",    "4294967296",  "0x100000000",
                                         "0x", "0x1g", "enemy", "2.14748E+09", "1.000"};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        world loaded;
        require(!read_mask(fields[i], &loaded), "%s was read", fields[i]);
        assert_contains(note.text, "f.csv:2: ");
        assert_contains(note.text, format("\"%s\"", fields[i]).text);
    }
}

TEST(a_missing_or_doubled_column_is_refused) {
    world loaded;
    assert_false(
        read_with("x,y,w,h,layers\n0,0,1,1,1\n", (read_options){.needs_layers = true}, &loaded));
    assert_string_equal(note.text, "f.csv:1: --layers needs columns named \"layers\" and \"mask\", "
                                   "but the columns are x, y, w, h, layers");
    assert_false(
        read_with("t,x,y,w,h\n", (read_options){.groups = {"frame"}, .group_count = 1}, &loaded));
    assert_contains(note.text, "\"frame\", but the columns are t, x, y, w, h");
    assert_false(
        read_with("t,x,y,w,h,t\n", (read_options){.groups = {"t"}, .group_count = 1}, &loaded));
    assert_contains(note.text, "2 columns are named \"t\"");
    assert_false(read_with("t,x,y,w,h\n1,0,0,1,1\n,0,0,1,1\n",
                           (read_options){.groups = {"t"}, .group_count = 1}, &loaded));
    assert_contains(note.text, "f.csv:3: t is empty");
}

TEST(groups_come_in_order_of_first_appearance) {
    world loaded;
    require(read_with("Image "
                      "ID,x,y,w,h\nb,0,0,1,1\n7,0,0,1,1\nb\xC2\xA0,0,0,1,1\n007,0,0,1,1\n7.0,0,0,1,"
                      "1\n7,0,0,1,1\n",
                      (read_options){.groups = {"image_id"}, .group_count = 1}, &loaded),
            "%s", note.text);
    assert_int_equal(loaded.groups->count, 3);
    assert_memory_equal(loaded.groups->rows, ((uint32_t[]){0, 2, 1, 4, 5, 3}),
                        6 * sizeof(uint32_t));
    assert_string_equal(describe_group(loaded.groups, 2).text, "Image ID 007");
    assert_int_equal(largest_group_size(&loaded), 3);
    world_free(&loaded);
}

TEST(filters_apply_whenever_a_file_has_them) {
    static const char *const titles[] = {"layers,mask", "layer,mask",
                                         "collision_layer,Collision Mask"};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        const short_string text = format("x,y,w,h,%s\n0,0,1,1,2,4\n", titles[i]);
        const read_options ways[] = {
            {0}, {.columns = "x,y,w,h"}, {.no_layers = true}, {.columns = "x,y,w,h,_,_"}};
        for (size_t way = 0; way < COUNT_OF(ways); way++) {
            world loaded;
            require(read_with(text.text, ways[way], &loaded), "%s", note.text);
            assert_true(way < 2 ? loaded.filters && loaded.filters[0].mask == 4 : !loaded.filters);
            assert_int_equal(!note.text[0], way < 2);
            world_free(&loaded);
        }
    }
}

TEST(a_column_that_may_tell_scenes_apart_stops_the_reading) {
    static const char *const titles[] = {"frame",    "filename", "Image Index", "patientId",
                                         "page_num", "video_id", "time (s)",    "img_path",
                                         "ImageID",  "fname"};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        const short_string text = format("%s,x,y,w,h\n1,0,0,1,1\n2,0,0,1,1\n", titles[i]);
        const short_string list = format("%s,x,y,w,h", titles[i]);
        const char *const lists[] = {NULL, "_,x,y,w,h", list.text};
        for (size_t k = 0; k < COUNT_OF(lists); k++) {
            world loaded;
            require(!read_text(text.text, lists[k], &loaded), "%s was pooled", titles[i]);
            assert_contains(note.text, titles[i]);
            assert_contains(note.text, "--group");
            assert_contains(note.text, "--no-group");
            assert_true(read_with(text.text, (read_options){lists[k], .no_group = true}, &loaded));
            assert_null(loaded.groups);
            world_free(&loaded);
            assert_true(read_with(text.text,
                                  (read_options){lists[k], .groups = {titles[i]}, .group_count = 1},
                                  &loaded));
            assert_int_equal(loaded.groups->count, 2);
            world_free(&loaded);
        }
    }
}

TEST(other_columns_and_single_values_make_no_groups) {
    world loaded;
    assert_true(read_text("image_width,frame,kind,x,y,w,h\n1,7,a,0,0,1,1\n2,7.0,b,0,0,1,1\n", NULL,
                          &loaded));
    assert_string_equal(note.text, "f.csv: unused columns: image_width, frame, kind");
    assert_null(loaded.groups);
    world_free(&loaded);
}

TEST(rows_are_one_scene_when_they_share_every_column) {
    static const char text[] =
        "video,page,frame,x,y,w,h\na,1,1,0,0,1,1\nb,1,1,0,0,1,1\na,1,2,0,0,1,1\na,1,1,0,0,1,1\n";
    world loaded;
    assert_false(read_text(text, NULL, &loaded));
    assert_contains(note.text, "use --group video --group frame to");
    assert_true(
        read_with(text, (read_options){.groups = {"video", "frame"}, .group_count = 2}, &loaded));
    assert_int_equal(loaded.groups->count, 3);
    assert_string_equal(describe_group(loaded.groups, 2).text, "video a, frame 2");
    world_free(&loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filters_are_read_as_people_write_them),
        cmocka_unit_test(a_bad_filter_is_refused_by_line_and_field),
        cmocka_unit_test(a_missing_or_doubled_column_is_refused),
        cmocka_unit_test(groups_come_in_order_of_first_appearance),
        cmocka_unit_test(filters_apply_whenever_a_file_has_them),
        cmocka_unit_test(a_column_that_may_tell_scenes_apart_stops_the_reading),
        cmocka_unit_test(other_columns_and_single_values_make_no_groups),
        cmocka_unit_test(rows_are_one_scene_when_they_share_every_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
