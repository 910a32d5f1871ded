/* Reading filters and groups, and warning of them. */
#include "box_file.h"
#include "groups.h"
#include "testing.h"

static message note;

static bool read_text(const char *text, reading asked, world *loaded) {
    FILE *stream = stream_of(text, strlen(text));
    bool ok = read_boxes(stream, "f.csv", &asked, loaded, &note);
    (void)fclose(stream);
    return ok;
}

static bool read_mask(const char *cell, world *loaded) {
    return read_text(say("x;y;w;h;Layers;MASK\n0;0;1;1;6;%s\n", cell).text,
                     (reading){.layers = true}, loaded);
}

TEST(filters_are_read_as_people_write_them) {
    static const struct {
        const char *cell;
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
        require(read_mask(cases[i].cell, &loaded), "%s", note.text);
        assert_int_equal(loaded.filters[0].layers, 6);
        assert_int_equal(loaded.filters[0].mask, cases[i].bits);
        assert_string_equal(note.text, "");
        world_free(&loaded);
    }
}

TEST(a_bad_filter_is_refused_by_line_and_cell) {
    static const char *const cells[] = {"",   "1.5",  "-2",    "4294967296",  "0x100000000",
                                        "0x", "0x1g", "enemy", "2.14748E+09", "1.000"};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        world loaded;
        require(!read_mask(cells[i], &loaded), "%s was read", cells[i]);
        assert_contains(note.text, "f.csv:2: ");
        assert_contains(note.text, say("\"%s\"", cells[i]).text);
    }
}

TEST(a_missing_or_doubled_column_is_refused) {
    world loaded;
    assert_false(read_text("x,y,w,h,layers\n0,0,1,1,1\n", (reading){.layers = true}, &loaded));
    assert_string_equal(
        note.text,
        "f.csv:1: --layers needs a column named \"mask\", but the columns are x, y, w, h, layers");
    assert_false(read_text("t,x,y,w,h\n", (reading){.group = "frame"}, &loaded));
    assert_contains(note.text, "\"frame\", but the columns are t, x, y, w, h");
    assert_false(read_text("t,x,y,w,h,t\n", (reading){.group = "t"}, &loaded));
    assert_contains(note.text, "2 columns are named \"t\"");
    assert_false(read_text("t,x,y,w,h\n1,0,0,1,1\n,0,0,1,1\n", (reading){.group = "t"}, &loaded));
    assert_contains(note.text, "f.csv:3: t is an empty cell");
}

TEST(groups_come_in_order_of_first_appearance) {
    world loaded;
    require(
        read_text(
            "Image "
            "ID,x,y,w,h\nb,0,0,1,1\n7,0,0,1,1\nb,0,0,1,1\n007,0,0,1,1\n7.0,0,0,1,1\n7,0,0,1,1\n",
            (reading){.group = "image_id"}, &loaded),
        "%s", note.text);
    assert_int_equal(loaded.groups->count, 3);
    assert_memory_equal(loaded.groups->rows, ((uint32_t[]){0, 2, 1, 4, 5, 3}),
                        6 * sizeof(uint32_t));
    assert_string_equal(describe_group(loaded.groups, 2).text, "Image ID 007");
    assert_int_equal(most_boxes_at_once(&loaded), 3);
    world_free(&loaded);
}

TEST(columns_that_were_not_asked_for_earn_a_warning) {
    static const char *const cases[][2] = {
        {"frame,x,y,w,h\n1,0,0,1,1\n2,0,0,1,1\n1,0,0,1,1\n", "--group frame"},
        {"x,y,w,h,ImageID\n0,0,1,1,a\n0,0,1,1,a\n0,0,1,1,b\n", "--group ImageID"},
        {"x,y,w,h,layers,mask\n0,0,1,1,any,thing\n", "--layers"},
        {"frame,x,y,w,h\n1,0,0,1,1\n2,0,0,1,1\n", ""},
        {"frame,x,y,w,h\n1,0,0,1,1\n1,0,0,1,1\n", ""},
        {"x,y,w,h,mask\n0,0,1,1,a.png\n", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        world loaded;
        require(read_text(cases[i][0], (reading){0}, &loaded), "%s", note.text);
        assert_contains(note.text, cases[i][1]);
        assert_int_equal(!note.text[0], !cases[i][1][0]);
        assert_true(!loaded.groups && !loaded.filters);
        world_free(&loaded);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filters_are_read_as_people_write_them),
        cmocka_unit_test(a_bad_filter_is_refused_by_line_and_cell),
        cmocka_unit_test(a_missing_or_doubled_column_is_refused),
        cmocka_unit_test(groups_come_in_order_of_first_appearance),
        cmocka_unit_test(columns_that_were_not_asked_for_earn_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
