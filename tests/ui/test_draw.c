/* The canvas and its text. */
#include "painter.h"
#include "testing.h"

TEST(nothing_is_drawn_outside_a_part_of_the_canvas) {
    const rect area = {30, 20, 25, 10};
    painter whole = {0};
    message error;
    require(painter_resize(&whole, 100, 60, 1, &error), "%s", error.text);
    for (int shape = 0; shape < 4; shape++) {
        fill(&whole.page, (rect){0, 0, 100, 60}, PAPER);
        painter part = painter_part(&whole, area);
        if (shape == 0) {
            fill(&part.page, (rect){-9, -9, 99, 99}, INK);
        } else if (shape == 1) {
            stroke(&part.page, (point){-20, -10}, (point){60, 30}, 5, INK, 1);
        } else if (shape == 2) {
            ring(&part.page, (point){0, 0}, 10, 3, INK);
        } else {
            write_text(&part, -10, -4, INK, "MMMMMMMM");
        }
        int painted[2] = {0, 0};
        for (int y = 0; y < 60; y++) {
            for (int x = 0; x < 100; x++) {
                painted[SDL_PointInRect(&(SDL_Point){x, y}, &area)] +=
                    (canvas_row(&whole.page, y)[x] & 0xFFFFFF) != PAPER;
            }
        }
        require(painted[false] == 0 && painted[true] > 20, "shape %d", shape);
    }
    painter_free(&whole);
}

static double luminance(colour paint) {
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (unsigned i = 0; i < 3; i++) {
        double value = (paint >> 8 * i & 0xFF) / 255.0;
        sum += weights[i] * (value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return sum;
}

TEST(cell_lines_have_a_contrast_of_three_on_any_ground) {
    static const colour grounds[] = {PAPER, FULLEST, OUTSIDE, VISITED};
    for (size_t i = 0; i < COUNT_OF(grounds); i++) {
        assert_true((luminance(grounds[i]) + 0.05) / (luminance(RULE) + 0.05) >= 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_drawn_outside_a_part_of_the_canvas),
        cmocka_unit_test(cell_lines_have_a_contrast_of_three_on_any_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
