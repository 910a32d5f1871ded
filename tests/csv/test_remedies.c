/* A refusal names the right cause, and a remedy that is certain and that the user can apply. */
#include "fixtures.h"

static const char *refusal(const char *text, read_options options) {
    world loaded;
    require(!read_with(text, options, &loaded), "accepted: %s", text);
    return note.text;
}

TEST(a_file_with_no_header_shows_its_first_row_and_asks) {
    static const char *const files[][2] = {
        {"door 30 40 5 6\n", "1 = \"door\", 2 = \"30\", 3 = \"40\", 4 = \"5\", 5 = \"6\"."},
        {"Level one\n7,1,2,3,4\n", "1 = \"7\", 2 = \"1\", 3 = \"2\", 4 = \"3\", 5 = \"4\"."},
        {"\x1B[2J,1,2,3,4\n", "1 = \"\\x1B[2J\""},
        {"1,2,3,4,5,6,7,8,9,1,2,3,4,5,6,7,8,9,1,2,3,4,5,6,7,8,9\n", "21 = \"3\", and 6 more."}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *text = refusal(files[i][0], (read_options){0});
        assert_contains(text, "no header names the columns");
        assert_contains(text, files[i][1]);
        assert_contains(text, "Which columns hold the box");
        assert_contains(text, "with --columns, _ to skip one");
        assert_null(strstr(text, "--columns "));
    }
}

TEST(a_header_of_unknown_names_is_not_called_missing) {
    static const char *const files[][2] = {
        {"links;oben;breite;hoehe\n1;2;3;4\n", "links = \"1\", oben = \"2\", breite = \"3\""},
        {"x,y,breite,hoehe\n1,2,3,4\n", "x = \"1\", y = \"2\", breite = \"3\""},
        {"\"a\" \"b\" \"c\" \"d\"\n\"1\" 5 6 7 8\n", "1 = \"1\", a = \"5\", b = \"6\""}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *text = refusal(files[i][0], (read_options){0});
        assert_contains(text, "f.csv:1: the header's names are not known");
        assert_contains(text, files[i][1]);
    }
}

TEST(a_file_that_is_not_text_is_named) {
    static const char *const files[][2] = {{"PK\x03\x04\x14", ".xlsx"},
                                           {"\x89PNG\r\n\x1A\n", "a PNG image"},
                                           {"\xD0\xCF\x11\xE0\xA1\xB1", ".xls workbook"},
                                           {"%PDF-1.7\n", "a PDF"},
                                           {"\x1F\x8B\x08", "gzip"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        world loaded;
        const size_t length_with_zero = strlen(files[i][0]) + 1;
        assert_false(read_bytes(files[i][0], length_with_zero, (read_options){0}, &loaded));
        assert_contains(note.text, files[i][1]);
        assert_null(strstr(note.text, "zero byte"));
    }
}

TEST(in_the_window_no_remedy_is_an_option) {
    static const char *const files[] = {
        "1,2,3,4\n",
        "a,b,c,d\n1,2,3,4\n",
        "x,y,w\n",
        "x,y,w,h,X\n1,2,3,4,5\n",
        "X,Y,BX,BY,Width,Height\n1,1,0,0,2,2\n",
        "class,x,y,w,h\n0,0.5,0.5,0.1,0.1\n",
        "x,y,w,h,layer,mask\n0,0,1,1,0,-1\n0,0,1,1,0,-1\n",
        "x,y,w,h,layers,mask\n0,0,1,1,1,a.png\n",
        "left,top,right,bottom\n0,9,5,4\n",
        "x,y,w,h,angle\n0,0,1,1,45\n",
        "x,y,z,w,h,depth\n0,0,0,1,1,1\n0,0,5,1,1,1\n",
        "frame,x,y,w,h\n1,0,0,1,1\n2,0,0,1,1\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_contains(refusal(files[i], (read_options){0}), " --");
        const char *text = refusal(files[i], (read_options){.in_window = true});
        require(!strstr(text, "--"), "%s", text);
        require(strstr(text, "ename") || strstr(text, "Add a line") || strstr(text, "swap"), "%s",
                text);
    }
    world loaded;
    assert_false(read_bytes("x\0,\0", 4, (read_options){.in_window = true}, &loaded));
    assert_contains(note.text, "Save it as CSV in UTF-8");
    assert_null(strstr(note.text, "--"));
}

TEST(a_title_in_a_remedy_is_quoted_for_the_shell) {
    assert_contains(refusal("Begin File,x,y,w,h\na,0,0,1,1\nb,0,0,1,1\n", (read_options){0}),
                    "--group \"Begin File\" to");
    assert_contains(refusal("t (s) $it's,x,y,w,h\na,0,0,1,1\nb,0,0,1,1\n", (read_options){0}),
                    "--group 't (s) $it'\\''s' to");
}

TEST(the_window_refuses_a_file_with_no_boxes_unless_it_was_saved) {
    const read_options in_window = {.in_window = true, .may_ask = true};
    assert_contains(refusal("# a title\nx,y,w,h\n\n", in_window),
                    "f.csv:2: there is a header, but no boxes");
    world loaded;
    assert_true(read_with("# world 0 0 9 9\nx,y,w,h,vx,vy\n", in_window, &loaded));
    world_free(&loaded);
    assert_true(read_with("# broadphase: sweep\nx,y,w,h,vx,vy\n", in_window, &loaded));
    world_free(&loaded);
    assert_true(read_text("x,y,w,h\n", NULL, &loaded));
    assert_int_equal(loaded.count, 0);
    world_free(&loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_with_no_header_shows_its_first_row_and_asks),
        cmocka_unit_test(a_header_of_unknown_names_is_not_called_missing),
        cmocka_unit_test(a_file_that_is_not_text_is_named),
        cmocka_unit_test(in_the_window_no_remedy_is_an_option),
        cmocka_unit_test(a_title_in_a_remedy_is_quoted_for_the_shell),
        cmocka_unit_test(the_window_refuses_a_file_with_no_boxes_unless_it_was_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
