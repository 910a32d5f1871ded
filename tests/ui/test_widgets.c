/* The canvas, text and widgets. */
#include "testing.h"
#include "widgets.h"

#include <setjmp.h>
#include <signal.h>

static ui gui;

static int open_fonts(void **unused) {
    (void)unused;
    gui.theme = &dark_theme;
    return (gui.glyphs = glyph_cache_open(&(message){""})) == NULL;
}

static int close_fonts(void **unused) {
    (void)unused;
    glyph_cache_close(gui.glyphs);
    return 0;
}

TEST(nothing_is_drawn_outside_a_part_of_the_canvas) {
    const rect area = {30, 20, 25, 10};
    canvas whole = {0};
    assert_true(canvas_resize(&whole, 100, 60, &(message){""}));
    for (int kind = 0; kind < 6; kind++) {
        const canvas part = canvas_part(&whole, area);
        fill_rect(&whole, canvas_area(&whole), 0);
        if (kind == 0) {
            fill_rect(&part, (rect){-9, -9, 99, 99}, 0xFFFFFF);
        } else if (kind == 1) {
            draw_line(&part, (point){-20, -10}, (point){60, 30}, 5, 0xFFFFFF, 1);
        } else if (kind == 2) {
            draw_ring(&part, (point){0, 0}, 10, 3, 0xFFFFFF);
        } else if (kind == 3) {
            draw_rounded(&part, (rect){-4, -4, 40, 20}, 9, 0, 0xFFFFFF);
        } else if (kind == 4) {
            draw_triangle(&part, (point[]){{-9, -9}, {50, 0}, {0, 50}}, 2, 0xFFFFFF);
        } else {
            draw_text(gui.glyphs, &part, (point){-10, 4}, (font){FACE_BOLD, 20, 0}, 0xFFFFFF,
                      "MMMMM");
        }
        int painted[2] = {0, 0};
        for (int y = 0; y < 60; y++) {
            for (int x = 0; x < 100; x++) {
                painted[contains(area, (point){x, y})] += canvas_row(&whole, y)[x] != 0;
            }
        }
        require(painted[false] == 0 && painted[true] > 20, "shape %d", kind);
    }
    canvas_free(&whole);
}

TEST(digits_have_one_width_and_greek_and_cyrillic_have_glyphs) {
    assert_int_equal(ui_text_width(&gui, TEXT_FIGURE, "1111"),
                     ui_text_width(&gui, TEXT_FIGURE, "8888"));
    const int unknown = ui_text_width(&gui, TEXT_FIGURE, "??");
    assert_int_equal(ui_text_width(&gui, TEXT_FIGURE, "箱箱"), unknown);
    assert_int_not_equal(ui_text_width(&gui, TEXT_FIGURE, "ЖЖ"), unknown);
    assert_int_not_equal(ui_text_width(&gui, TEXT_FIGURE, "ΩΩ"), unknown);
}

TEST(text_wraps_at_spaces_and_a_label_is_cut_short) {
    const int line = gui.theme->line_heights[TEXT_BODY];
    const int width = ui_text_width(&gui, TEXT_BODY, "one two");
    assert_int_equal(ui_paragraph_height(&gui, TEXT_BODY, width, "one two one two"), 2 * line);
    assert_int_equal(ui_paragraph_height(&gui, TEXT_BODY, width - 1, "one two one two"), 4 * line);
    assert_int_equal(ui_paragraph_height(&gui, TEXT_BODY, 0, "one"), 3 * line);
    ui_begin(&gui, (rect){0, 0, 100, 100});
    ui_label(&gui, (rect){0, 0, width, line}, ALIGN_LEFT, TEXT_BODY, 0, "one two three");
    assert_true(gui.truncated_labels == 1 && strstr(gui.list.shapes[0].text, "…") &&
                gui.list.shapes[0].area.w <= width);
}

/* Ten rows in a panel that has room for four. Returns the one that was clicked, or -1. */
static int run_list(void) {
    int clicked = -1;
    ui_begin(&gui, (rect){0, 0, 200, 200});
    ui_begin_panel(&gui, "list", (rect){0, 0, 100, 100}, ANCHOR_FILL, 10);
    for (int i = 0; i < 10; i++) {
        clicked = ui_control(&gui, ui_row(&gui, 20), format("row-%d", i).text, NULL) ? i : clicked;
    }
    ui_end_panel(&gui);
    ui_end(&gui);
    return clicked;
}

static int drag(point from, point to) {
    ui_move(&gui, from);
    ui_press(&gui);
    ui_move(&gui, to);
    ui_release(&gui);
    return run_list();
}

TEST(a_click_needs_its_press_and_release_on_one_control_and_a_drag_scrolls) {
    run_list();
    assert_int_equal(drag((point){50, 35}, (point){52, 37}), 1);
    assert_int_equal(run_list(), -1);
    assert_int_equal(drag((point){50, 35}, (point){150, 35}), -1);
    assert_null(ui_find(&gui, "row-6"));
    assert_int_equal(drag((point){50, 80}, (point){50, 20}), -1);
    assert_int_equal(drag((point){50, 35}, (point){50, 35}), 4);
    assert_true(ui_wheel(&gui, -99));
    run_list();
    assert_int_equal(drag((point){50, 85}, (point){50, 85}), 9);
}

TEST(a_panel_can_be_scrolled_back_to_its_top) {
    run_list();
    ui_move(&gui, (point){50, 50});
    ui_wheel(&gui, -99);
    ui_scroll_to_top(&gui, "another");
    run_list();
    assert_null(ui_find(&gui, "row-0"));
    ui_scroll_to_top(&gui, "list");
    run_list();
    assert_non_null(ui_find(&gui, "row-0"));
}

static jmp_buf after_abort;

static void on_abort(int number) {
    (void)number;
    longjmp(after_abort, 1); // NOLINT(bugprone-signal-handler,cert-sig30-c): abort is synchronous
}

/* Whether an assert fails in a pass that has this many panels, and this many other controls. */
static bool pass_aborts(int panels, int controls) {
    static ui fresh;
    const rect screen = {0, 0, 100, 100};
    fresh = (ui){.theme = gui.theme, .glyphs = gui.glyphs};
    if (setjmp(after_abort)) {
        (void)signal(SIGABRT, SIG_DFL);
        return true;
    }
    (void)signal(SIGABRT, on_abort);
    ui_begin(&fresh, screen);
    for (int i = 0; i < panels; i++) {
        ui_begin_panel(&fresh, format("panel-%d", i).text, screen, ANCHOR_FILL, 0);
        ui_end_panel(&fresh);
    }
    for (int i = 0; i < controls; i++) {
        ui_control(&fresh, screen, "control", NULL);
    }
    ui_end(&fresh);
    (void)signal(SIGABRT, SIG_DFL);
    return false;
}

TEST(one_control_or_panel_too_many_fails_an_assert) {
#ifdef NDEBUG
    skip();
#endif
    assert_false(pass_aborts(0, MAX_CONTROLS));
    assert_true(pass_aborts(0, MAX_CONTROLS + 1));
    assert_false(pass_aborts(MAX_PANELS, 0));
    assert_true(pass_aborts(MAX_PANELS + 1, 0));
}

static double luminance(colour paint) {
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0.05;
    for (unsigned i = 0; i < 3; i++) {
        double value = (paint >> 8 * i & 0xFF) / 255.0;
        sum += weights[i] * (value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return sum;
}

static void expect_contrast(colour a, colour b, double least) {
    const double ratio = luminance(a) / luminance(b);
    require(fmax(ratio, 1 / ratio) >= least, "%06X on %06X is only %.2f", a, b,
            fmax(ratio, 1 / ratio));
}

TEST(text_has_a_contrast_of_four_and_a_half_and_lines_of_three) {
    const theme *const themes[] = {&dark_theme, &light_theme};
    for (size_t i = 0; i < COUNT_OF(themes); i++) {
        const theme *look = themes[i];
        const colour texts[] = {look->text, look->dim,     look->accent, look->good,
                                look->bad,  look->keyword, look->call};
        for (size_t k = 0; k < COUNT_OF(texts); k++) {
            expect_contrast(texts[k], look->panel, 4.5);
            expect_contrast(texts[k], look->raised, 4.5);
            expect_contrast(texts[k], look->ground, 4.5);
        }
        for (size_t k = 0; k < COUNT_OF(look->series); k++) {
            expect_contrast(look->series[k], look->panel, 4.5);
        }
        expect_contrast(look->edge, look->text, 4.5); /* the key on a solid button */
        expect_contrast(look->line, look->ground, 3);
        expect_contrast(look->blue, look->ground, 3);
        expect_contrast(look->red, look->ground, 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_drawn_outside_a_part_of_the_canvas),
        cmocka_unit_test(digits_have_one_width_and_greek_and_cyrillic_have_glyphs),
        cmocka_unit_test(text_wraps_at_spaces_and_a_label_is_cut_short),
        cmocka_unit_test(a_click_needs_its_press_and_release_on_one_control_and_a_drag_scrolls),
        cmocka_unit_test(a_panel_can_be_scrolled_back_to_its_top),
        cmocka_unit_test(one_control_or_panel_too_many_fails_an_assert),
        cmocka_unit_test(text_has_a_contrast_of_four_and_a_half_and_lines_of_three),
    };
    return cmocka_run_group_tests(tests, open_fonts, close_fonts);
}
