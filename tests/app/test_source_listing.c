/* What a listing shows, hides, colours and lights. */
#include "source_listing.h"
#include "testing.h"

#include <time.h>

typedef void listing_fn(ui *gui, rect area, const char *source, int line);

static ui gui = {.theme = &dark_theme};
static const rect area = {0, 0, 400, 400};

/* The numbers of the rows, with a star before each that is lit. */
static short_string list(listing_fn *add, const char *source, int line) {
    short_string rows = {""};
    ui_begin(&gui, area);
    add(&gui, area, source, line);
    for (size_t i = 0, last_y = SIZE_MAX; i < gui.list.count; i++) {
        const shape *each = &gui.list.shapes[i];
        const rect inside = intersect(each->area, area);
        require(inside.w == each->area.w && inside.h == each->area.h, "%s sticks out", each->text);
        if (each->paint == gui.theme->accent) {
            rows = format("%s*", rows.text);
        } else if (each->text && (size_t)each->area.y != last_y) {
            rows = format("%s%s ", rows.text, each->text);
            last_y = (size_t)each->area.y;
        }
    }
    return rows;
}

static colour colour_of(const char *text) {
    for (size_t i = 0; i < gui.list.count; i++) {
        if (gui.list.shapes[i].text && strstr(gui.list.shapes[i].text, text)) {
            return gui.list.shapes[i].paint;
        }
    }
    fail_msg("\"%s\" is not shown", text);
    return 0;
}

static const char sample[] = "#include \"exercise.h\"\n"
                             "\n"
                             "void f(exercise *ex) {\n"
                             "    for (int i = 0;\n"
                             "         i < 4; i++) {\n" /* 5 */
                             "        narrate(ex, i, \"}; (\");\n"
                             "        a = 1; /* while { */\n"
                             "        b = g(a,\n"
                             "              \"else\");\n"
                             "        draw_cell(ex, c, 0, 0);\n" /* 10 */
                             "        narrate(ex, i, \"%d\",\n"
                             "                b);\n"
                             "    }\n"
                             "    narrate(ex, 0, \"end\");\n"
                             "    if (check(ex, a, b))\n" /* 15 */
                             "        narrate(ex, a, \"hit\");\n"
                             "    draw_sweep(ex, 0, 0); a++;\n"
                             "}\n"
                             "\n"
                             "int next;"; /* 20 */

TEST(a_step_lights_the_work_and_hides_the_narration) {
    static const struct {
        int line;
        const char *rows;
    } cases[] = {
        {6, "3 *4 *5 7 8 9 13 15 16 17 18 "},   {11, "3 4 5 *7 *8 *9 13 15 16 17 18 "},
        {12, "3 4 5 *7 *8 *9 13 15 16 17 18 "}, /* Clang gives a call's last line */
        {14, "*3 4 5 7 8 9 13 15 16 17 18 "},   {15, "3 4 5 7 8 9 13 *15 16 17 18 "},
        {9, "3 4 5 7 *8 *9 13 15 16 17 18 "},   {0, "1 2 3 4 5 7 8 9 13 15 16 17 18 19 20 "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(list(add_step_listing, sample, cases[i].line).text, cases[i].rows);
    }
}

TEST(a_statement_that_may_have_been_skipped_is_not_lit) {
    static const char *const cases[][2] = {
        {"if (x) a();\nb();\nc();\n", "1 2 *3 *4 6 "},
        {"if (x)\n    a();\nb();\n", "1 2 3 *4 6 "},
        {"if (x) a();\nelse\n    b();\n", "*1 2 3 4 6 "},
        {"a();\nwhile (x) b();\nc();\n", "1 2 3 *4 6 "},
        {"case 1: a();\nbreak;\ncase 2: b();\n", "1 2 3 *4 6 "},
        {"a();\nagain: b();\nc();\n", "1 2 *3 *4 6 "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const short_string source = format("void f() {\n%snarrate(ex, 0, \"\");\n}", cases[i][0]);
        assert_string_equal(list(add_step_listing, source.text, 5).text, cases[i][1]);
    }
}

TEST(lit_statements_that_do_not_all_fit_are_shown_whole) {
    const char *source = "void f() {\na(1,\n2,\n3);\nb(1,\n2,\n3);\nc(1,\n2);\nnarrate();\n}";
    const rect low = {0, 0, 400, 6 * gui.theme->line_heights[TEXT_CODE]};
    ui_begin(&gui, low);
    add_step_listing(&gui, low, source, 10);
    assert_string_equal(gui.list.shapes[2].text, "5");
    colour_of("c");
}

TEST(a_plain_listing_hides_nothing_and_lights_one_statement) {
    assert_string_equal(list(add_source_listing, sample, 12).text,
                        "3 4 5 6 7 8 9 10 *11 *12 13 14 15 16 17 18 19 20 ");
    assert_string_equal(list(add_source_listing, "f(a)\r\n\tg(b);\r\nh();", 1).text, "*1 2 3 ");
}

TEST(keywords_calls_and_comments_have_their_colours) {
    list(add_source_listing, sample, 0);
    assert_int_equal(colour_of("for"), dark_theme.keyword);
    assert_int_equal(colour_of("check"), dark_theme.call);
    assert_int_equal(colour_of("while"), dark_theme.dim);
    assert_int_equal(colour_of("else"), dark_theme.text);
}

static double luminance(colour paint) {
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0.05;
    for (unsigned i = 0; i < 3; i++) {
        const double value = (paint >> 8 * i & 0xFF) / 255.0;
        sum += weights[i] * (value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return sum;
}

TEST(lit_text_has_a_contrast_of_four_and_a_half) {
    const theme *const themes[] = {&light_theme, &dark_theme};
    for (size_t i = 0; i < COUNT_OF(themes); i++) {
        gui.theme = themes[i];
        list(add_source_listing, "int a = f(); // b", 1);
        for (size_t k = 2; k < gui.list.count; k++) { /* after the band and its bar */
            const double ratio =
                luminance(gui.list.shapes[k].paint) / luminance(gui.list.shapes[0].paint);
            assert_true(fmax(ratio, 1 / ratio) >= 4.5);
        }
    }
}

static char *repeat(const char *piece, size_t bytes) {
    char *text = allocate(bytes, 1);
    for (size_t i = 0; i < bytes; i++) {
        text[i] = piece[i % strlen(piece)];
    }
    return text;
}

TEST(any_text_is_listed_with_its_line_in_view) {
    static const char *const pieces[] = {"x",    "\n",    "{\n",      "}\n", "(\n",
                                         "/*\n", "\"\\",  "\t\r\n",   "'\n", "\xFF\xC3",
                                         "я ",   "#\\\n", "a = 1;\n", " "};
    for (size_t i = 0; i < COUNT_OF(pieces) * 2; i++) {
        char *text = repeat(pieces[i / 2], 1 << 20);
        listing_fn *add = i % 2 ? add_step_listing : add_source_listing;
        if (strchr(text, '\n')) {
            assert_contains(list(add, text, 100000).text, "*100000 ");
        } else {
            assert_memory_equal(list(add, text, 1).text, "*1 ", strlen("*1 "));
            assert_int_equal(colour_of("…"), dark_theme.dim);
        }
        assert_null(strchr(list(add, text, INT32_MAX).text, '*'));
        free(text);
    }
    assert_string_equal(list(add_step_listing, "", 1).text, "");
}

/* The code on the lit rows, without its spaces and its line numbers. */
static short_string lit_code(rect within) {
    short_string code = {""};
    int lit_y = -1;
    for (size_t i = 0; i < gui.list.count; i++) {
        const shape *each = &gui.list.shapes[i];
        require(each->area.x + each->area.w <= within.w, "%s sticks out", each->text);
        if (each->paint == gui.theme->accent) {
            lit_y = each->area.y;
        } else if (each->text && each->area.y == lit_y && each->paint != gui.theme->dim) {
            for (const char *byte = each->text; *byte; byte++) {
                code = format("%s%.*s", code.text, *byte != ' ', byte);
            }
        }
    }
    return code;
}

TEST(the_lit_line_is_whole_at_any_width) {
    static const char source[] = "void f(void) {\n"
                                 "    first(of, several, lines, that, are, long, enough);\n"
                                 "    second(of, several, lines, that, are, long, enough);\n"
                                 "    third(of, several, lines, that, are, long, enough);\n"
                                 "    if (a_name_that_has_no_space_in_it_to_break_at(é, ü)) {\n"
                                 "    }\n"
                                 "}\n";
    for (int width = 200; width < 600; width += 7) {
        const rect narrow = {0, 0, width, 5 * gui.theme->line_heights[TEXT_CODE]};
        ui_begin(&gui, narrow);
        add_step_listing(&gui, narrow, source, 5);
        assert_string_equal(lit_code(narrow).text,
                            "if(a_name_that_has_no_space_in_it_to_break_at(é,ü)){");
    }
}

/* The limit leaves room for sanitizers and emulators. */
TEST(a_file_of_three_hundred_lines_is_listed_quickly) {
    char *text = repeat(sample, 16 * strlen(sample));
    const clock_t start = clock();
    for (int i = 0; i < 100; i++) {
        ui_begin(&gui, area);
        add_step_listing(&gui, area, text, 296);
    }
    const double milliseconds = 10.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
    print_message("%.3f ms a call\n", milliseconds);
    assert_true(milliseconds < 10);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_lights_the_work_and_hides_the_narration),
        cmocka_unit_test(a_statement_that_may_have_been_skipped_is_not_lit),
        cmocka_unit_test(lit_statements_that_do_not_all_fit_are_shown_whole),
        cmocka_unit_test(a_plain_listing_hides_nothing_and_lights_one_statement),
        cmocka_unit_test(keywords_calls_and_comments_have_their_colours),
        cmocka_unit_test(lit_text_has_a_contrast_of_four_and_a_half),
        cmocka_unit_test(any_text_is_listed_with_its_line_in_view),
        cmocka_unit_test(the_lit_line_is_whole_at_any_width),
        cmocka_unit_test(a_file_of_three_hundred_lines_is_listed_quickly),
    };
    gui.glyphs = glyph_cache_open(&(message){""});
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    glyph_cache_close(gui.glyphs);
    return failures;
}
