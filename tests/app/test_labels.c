/* The numbers of boxes and the counts of cells keep clear of each other. */
#include "driver.h"
#include "find.h"
#include "oracle.h"
#include "paint_frame.h"

static painter shot;

static void paint(const app *state) {
    message error;
    require(paint_frame(&shot, state, &error), "%s", error.text);
}

static bool are_within(rect a, rect b, int gap) {
    return a.x < b.x + b.w + gap && b.x < a.x + a.w + gap && a.y < b.y + b.h && b.y < a.y + a.h;
}

static rect pixels_of(const app *state, size_t index) {
    const transform projection = camera_transform(&state->doc->camera);
    const bp_box box = state->doc->drawing.boxes.boxes[index];
    const point min = project(&projection, box.min_x, box.min_y);
    const point max = project(&projection, box.max_x, box.max_y);
    return (rect){(int)min.x, (int)min.y, (int)(max.x - min.x), (int)(max.y - min.y)};
}

typedef struct label_counts {
    size_t numbers, tags;
} label_counts;

static label_counts check_labels(const app *state, const char *name) {
    label_counts seen = {0};
    paint(state);
    for (size_t i = 0; i < shot.labels.count; i++) {
        const placed_label *label = &shot.labels.labels[i];
        for (size_t k = 0; k < i; k++) {
            require(!are_within(label->area, shot.labels.labels[k].area, 5),
                    "%s: labels %zu and %zu run together", name, k, i);
        }
        if (label->box != BP_NONE) {
            seen.numbers++;
            continue;
        }
        seen.tags++;
        for (size_t box = 0; box < state->doc->drawing.boxes.count; box++) {
            require(!are_within(label->area, pixels_of(state, box), 0),
                    "%s: a count covers box %zu", name, box);
        }
    }
    return seen;
}

static void scatter(app *state, rng *random, uint32_t spread) {
    world *all = &state->doc->drawing.boxes;
    for (size_t i = 0; i < all->count; i++) {
        const float x = 200 + (float)random_below(random, spread);
        const float y = 150 + (float)random_below(random, spread / 2);
        const float side = 8 + (float)random_below(random, 110);
        all->boxes[i] = (bp_box){x, y, x + side, y + side};
    }
    state->doc->changes |= CHANGED_ALL_BOXES;
    advance(state, 1);
}

TEST(no_numbers_run_together_and_no_count_covers_a_box) {
    static const int sizes[][2] = {{1280, 720}, {390, 664}, {844, 390}, {820, 1180}};
    size_t tags = 0;
    for (uint64_t seed = 0; seed < 48; seed++) {
        rng random = {seed};
        const size_t count = seed % 3 == 0 ? 50 : 12;
        app *state = open_app("uniform", count);
        resize_screen(state, sizes[seed / 2 % 4][0], sizes[seed / 2 % 4][1], 1);
        play(state, seed % 2 ? "space e" : "space t");
        scatter(state, &random, seed % 5 == 0 ? 100 : 850);
        if (seed % 2 == 0) {
            slide(state, "progress", 1.5);
        }
        const label_counts seen = check_labels(state, format("seed %d", (int)seed).text);
        require(count > 12 || seen.numbers == count, "seed %d: a box has no number", (int)seed);
        tags += seen.tags;
        app_destroy(state);
    }
    assert_true(tags > 20);
}

TEST(two_boxes_in_one_place_both_have_their_numbers) {
    app *state = open_app("uniform", 2);
    play(state, "space e");
    for (int side = 2; side < 200; side += 9) {
        bp_box *boxes = state->doc->drawing.boxes.boxes;
        boxes[0] = (bp_box){400, 200, 400 + (float)side, 200 + (float)side};
        boxes[1] = boxes[0];
        assert_int_equal(check_labels(state, "twins").numbers, 2);
    }
    app_destroy(state);
}

TEST(no_count_covers_any_of_100_moving_boxes) {
    app *state = open_app("uniform", 100);
    for (int i = 0; i < 10; i++) {
        advance(state, 30);
        assert_true(check_labels(state, "100 boxes").tags >= 10);
    }
    app_destroy(state);
}

TEST(no_number_is_beside_the_dot_of_the_lessons_blast) {
    app *state = open_app("uniform", 2);
    open_lesson(state, 10);
    advance(state, 1);
    const transform projection = camera_transform(&state->doc->camera);
    for (size_t box = 0; box < state->doc->drawing.boxes.count; box++) {
        const bp_box clicked = state->doc->drawing.boxes.boxes[box];
        const point at = {clicked.min_x + 24, clicked.min_y + 32};
        drag_in_world(state, at.x, at.y, at.x, at.y);
        paint(state);
        const point dot = project(&projection, at.x, at.y);
        assert_int_equal(shot.labels.count, state->doc->drawing.boxes.count);
        for (size_t i = 0; i < shot.labels.count; i++) {
            require(!are_within(shot.labels.labels[i].area,
                                grow((rect){(int)dot.x, (int)dot.y, 0, 0}, 7), 0),
                    "number %zu is beside the dot in box %zu", i, box);
        }
    }
    app_destroy(state);
}

TEST(the_lessons_blast_starts_well_away_from_every_box_centre) {
    app *state = open_app("uniform", 2);
    open_lesson(state, 10);
    advance(state, 1);
    assert_int_equal(boxes_found(state), 1);
    const bp_box blast = queried_region(state);
    for (size_t i = 0; i < state->doc->drawing.boxes.count; i++) {
        const bp_box box = state->doc->drawing.boxes.boxes[i];
        const double x = (box.min_x + box.max_x - blast.min_x - blast.max_x) / 2;
        const double y = (box.min_y + box.max_y - blast.min_y - blast.max_y) / 2;
        require(x * x + y * y > 80 * 80, "the line to box %zu is too short to see", i);
    }
    app_destroy(state);
}

TEST(the_lessons_three_points_share_a_tag_that_is_clear_of_their_small_cells) {
    app *state = open_app("uniform", 2);
    open_lesson(state, 8);
    play(state, "right right right right right");
    static const int sizes[][2] = {{1280, 720}, {390, 664}, {844, 390}};
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        resize_screen(state, sizes[size][0], sizes[size][1], 1);
        advance(state, 2);
        const label_counts seen = check_labels(state, "three points");
        assert_int_equal(seen.numbers, 3);
        assert_int_equal(seen.tags, 1);
        for (size_t i = 0; i < shot.labels.count; i++) {
            assert_false(are_within(shot.labels.labels[i].area, grow(pixels_of(state, 0), 20), 0));
        }
    }
    app_destroy(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_numbers_run_together_and_no_count_covers_a_box),
        cmocka_unit_test(two_boxes_in_one_place_both_have_their_numbers),
        cmocka_unit_test(no_count_covers_any_of_100_moving_boxes),
        cmocka_unit_test(no_number_is_beside_the_dot_of_the_lessons_blast),
        cmocka_unit_test(the_lessons_blast_starts_well_away_from_every_box_centre),
        cmocka_unit_test(the_lessons_three_points_share_a_tag_that_is_clear_of_their_small_cells),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    painter_free(&shot);
    return failures;
}
