/* The picture holds still under the pointer, and notices keep off the card and the boxes. */
#include "boxes_focus.h"
#include "driver.h"
#include "lesson_pages.h"
#include "links.h"
#include "paint_frame.h"
#include "scratch_files.h"

typedef struct test_device {
    int width, height;
    double text_scale;
    bool has_touch;
} test_device;

static const test_device devices[] = {
    {1280, 720, 1, false}, {1920, 1080, 1, false}, {900, 540, 1, false}, {390, 664, 1, true},
    {390, 844, 1, true},   {844, 390, 1, true},    {820, 1180, 1, true}, {1024, 768, 4, false}};

static app *open_on(const test_device *on, size_t boxes, const char *actions) {
    app *state = open_app("uniform", boxes);
    state->text_scale = on->text_scale;
    state->ui.prefers_touch = on->has_touch;
    state->doc->paused = true;
    resize_screen(state, on->width, on->height, 1);
    play(state, actions);
    set_pointer_kind(state, on->has_touch);
    advance(state, 1);
    return state;
}

/* Where the world's origin is in the window, and how large the world is drawn. */
typedef struct placement {
    double x, y, scale;
} placement;

static placement placement_of(const app *state) {
    const transform projection = camera_transform(&state->doc->camera);
    const point origin = project(&projection, 0, 0);
    const rect last = state->pane_areas[shown_panes(state) - 1];
    return (placement){last.x + origin.x, last.y + origin.y, projection.scale};
}

static bool is_placed_at(const app *state, placement expected) {
    const placement now = placement_of(state);
    return hypot(now.x - expected.x, now.y - expected.y) < 0.01 &&
           fabs(now.scale / expected.scale - 1) < 1e-6;
}

static bool overlap(rect a, rect b) {
    const rect both = intersect(a, b);
    return both.w > 0 && both.h > 0;
}

static rect pixels_of_control(const app *state, const char *name) {
    const control *found = ui_find(&state->ui, name);
    return found ? to_pixels(found->area, state->scale) : (rect){0};
}

static rect pixels_of_box(const app *state, size_t index) {
    const transform projection = camera_transform(&state->doc->camera);
    const bp_box box = state->doc->drawing.boxes.boxes[index];
    const point min = project(&projection, box.min_x, box.min_y);
    const point max = project(&projection, box.max_x, box.max_y);
    return (rect){state->pane_areas[0].x + (int)min.x, state->pane_areas[0].y + (int)min.y,
                  (int)(max.x - min.x) + 1, (int)(max.y - min.y) + 1};
}

static bool is_on_a_widget(const app *state, point pixel) {
    for (size_t i = 0; i < state->ui.control_count; i++) {
        const control *each = &state->ui.controls[i];
        const rect area = grow(to_pixels(each->area, state->scale), 2);
        if (each->role != ROLE_PICTURE && contains(area, pixel)) {
            return true;
        }
    }
    return false;
}

static void click(app *state, point pixel, mouse_button which) {
    move_pointer(state, pixel);
    press_button(state, which);
    advance(state, 1);
    release_button(state, which);
    advance(state, 1);
}

/* ---- Random clicks and drags ---- */

static uint32_t next_random(uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    return *seed >> 8;
}

/* Half of the points are on a box. */
static point random_point(const app *state, uint32_t *seed) {
    const size_t count = state->doc->drawing.boxes.count;
    if (count > 0 && next_random(seed) % 2 == 0) {
        return centre_of(pixels_of_box(state, next_random(seed) % count));
    }
    const rect area = state->pane_areas[next_random(seed) % shown_panes(state)];
    const uint32_t across = next_random(seed) % (uint32_t)area.w;
    const uint32_t down = next_random(seed) % (uint32_t)area.h;
    return (point){area.x + (int)across, area.y + (int)down};
}

static void expect_still(const app *state, placement expected, const char *screen) {
    require(is_placed_at(state, expected), "\"%s\" at %dx%d: the world has moved", screen,
            state->width, state->height);
    for (size_t i = 0; state->is_docked && i < state->ui.control_count; i++) {
        const control *each = &state->ui.controls[i];
        const bool is_panel = each->role == ROLE_PANEL && strcmp(each->name.text, "notice") != 0;
        const rect area = grow(to_pixels(each->area, state->scale), -1);
        require(!is_panel || !overlap(area, state->pane_areas[0]),
                "\"%s\" at %dx%d: %s covers the boxes", screen, state->width, state->height,
                each->name.text);
    }
}

/* A drag that pans takes the world along. Any other leaves it where it is. */
static void drag_and_check(app *state, point from, point to, const char *screen) {
    placement expected = placement_of(state);
    move_pointer(state, from);
    press_button(state, MOUSE_LEFT);
    advance(state, 1);
    expect_still(state, expected, screen);
    const point centre = state->doc->camera.centre;
    move_pointer(state, to);
    if (centre.x != state->doc->camera.centre.x || centre.y != state->doc->camera.centre.y) {
        expected.x += to.x - from.x;
        expected.y += to.y - from.y;
    }
    advance(state, 1);
    expect_still(state, expected, screen);
    release_button(state, MOUSE_LEFT);
    advance(state, 1);
    expect_still(state, expected, screen);
}

static void use_pointer_at_random(app *state, uint32_t seed, const char *screen) {
    for (int i = 0; i < 12; i++) {
        const point from = random_point(state, &seed);
        const uint32_t kind = next_random(&seed) % 3;
        if (is_on_a_widget(state, from) || !contains(state->pane_areas[0], from)) {
            continue;
        }
        if (kind == 0) {
            drag_and_check(state, from, random_point(state, &seed), screen);
            continue;
        }
        const placement before = placement_of(state);
        click(state, from, kind == 1 ? MOUSE_LEFT : MOUSE_RIGHT);
        expect_still(state, before, screen);
    }
}

TEST(no_click_or_drag_moves_the_world_on_any_screen) {
    static const char *const screens[] = {"",
                                          "3",
                                          "4",
                                          "7",
                                          "e",
                                          "3 e",
                                          "4 e",
                                          "5 e",
                                          "d",
                                          "d e",
                                          "3 d e",
                                          "f",

                                          "3 t",
                                          "4 t",
                                          "5 t",
                                          "3 e a",
                                          "3 e drop@loose.csv",
                                          "e drop@loose.csv"};
    write_file("loose.csv", "x,y,w,h\n0,0,20,20\n200,30,20,20\n90,100,20,20\n");
    for (uint32_t i = 0; i < COUNT_OF(screens) * COUNT_OF(devices) * 2; i++) {
        const char *screen = screens[i / 2 / COUNT_OF(devices)];
        app *state = open_on(&devices[i / 2 % COUNT_OF(devices)], FEW_BOXES + i % 2, screen);
        use_pointer_at_random(state, i, screen);
        app_destroy(state);
    }
}

TEST(nor_on_any_page_of_the_lesson) {
    for (uint32_t i = 0; i < page_count() * COUNT_OF(devices); i++) {
        const size_t index = i / COUNT_OF(devices);
        app *state = open_on(&devices[i % COUNT_OF(devices)], 30, "");
        open_lesson(state, index);
        state->doc->paused = true;
        advance(state, 1);
        use_pointer_at_random(state, i, format("page %zu", index + 1).text);
        app_destroy(state);
    }
}

TEST(nor_in_a_figure) {
    static const char *const screens[] = {"3", "3 e", "4 e", "d e", "f"};
    for (uint32_t i = 0; i < COUNT_OF(screens) * COUNT_OF(devices); i++) {
        const char *screen = screens[i / COUNT_OF(devices)];
        app *state = open_on(&devices[i % COUNT_OF(devices)], FEW_BOXES, screen);
        state->is_figure = true;
        advance(state, 1);
        use_pointer_at_random(state, i, screen);
        app_destroy(state);
    }
}

/* ---- Particular cases ---- */

TEST(a_double_click_inspects_one_box_and_the_card_keeps_off_it) {
    app *state = open_on(&devices[0], 100, "click@restart");
    size_t times_at_right = 0;
    for (size_t i = 0; i < 100; i++) {
        const point at = centre_of(pixels_of_box(state, i));
        if (is_on_a_widget(state, at)) {
            continue;
        }
        click(state, at, MOUSE_LEFT);
        const uint32_t first = state->doc->selected;
        assert_int_not_equal(first, BP_NONE);
        assert_false(overlap(pixels_of_control(state, "card"), pixels_of_box(state, first)));
        times_at_right += pixels_of_control(state, "card").x > state->width / 2;
        click(state, at, MOUSE_LEFT);
        assert_int_equal(state->doc->selected, first);
        const placement before = placement_of(state);
        play(state, "3 2 click@close-inspector");
        assert_true(is_placed_at(state, before));
    }
    assert_true(times_at_right > 0);
    app_destroy(state);
}

TEST(the_51st_box_leaves_the_world_alone_until_the_next_command) {
    app *state = open_on(&devices[0], FEW_BOXES, "3 e");
    const placement before = placement_of(state);
    drag_in_world(state, -40, 300, 60, 360);
    assert_int_equal(state->doc->drawing.boxes.count, FEW_BOXES + 1);
    assert_true(is_placed_at(state, before));
    assert_shown(state, "The tree is drawn for up to 50 boxes.");
    play(state, "g");
    assert_true(placement_of(state).scale > before.scale);
    assert_not_shown(state, "The tree is drawn");
    app_destroy(state);
}

static colour colour_at(const app *state, point pixel) {
    painter frame = {0};
    message error;
    require(paint_frame(&frame, state, &error), "%s", error.text);
    const colour found = canvas_row(&frame.picture, (int)pixel.y)[(int)pixel.x] & 0xFFFFFF;
    painter_free(&frame);
    return found;
}

TEST(the_sweeps_strip_covers_no_box_after_the_51st) {
    app *state = open_on(&devices[0], FEW_BOXES, "4 e");
    drag_in_world(state, -40, 20, 1200, 719);
    assert_int_equal(state->doc->drawing.boxes.count, FEW_BOXES + 1);
    const rect drawn = pixels_of_box(state, FEW_BOXES);
    const point near_bottom = {drawn.x + drawn.w - 20, drawn.y + drawn.h - 6};
    assert_int_equal(colour_at(state, near_bottom), state->ui.theme->red & 0xFFFFFF);
    app_destroy(state);
}

TEST(walls_that_grow_leave_the_world_alone_and_offer_a_fit) {
    write_file("two.csv", "x,y,w,h\n0,0,20,20\n200,100,20,20\n");
    app *state = open_on(&devices[0], 30, "drop@two.csv e");
    const placement before = placement_of(state);
    drag_in_world(state, 210, 110, 260, 110);
    assert_true(state->doc->drawing.boxes.bounds.max_x > 260);
    assert_true(is_placed_at(state, before));
    play(state, "click@fit");
    assert_true(placement_of(state).scale < before.scale);
    app_destroy(state);
}

TEST(a_click_that_takes_the_focus_from_the_picture_leaves_the_world_alone) {
    app *state = open_on(&devices[0], 30, "f10");
    while (!boxes_have_focus(state)) {
        play(state, "tab");
    }
    const placement before = placement_of(state);
    click(state, centre_of(pixels_of_box(state, 7)), MOUSE_LEFT);
    assert_int_equal(state->doc->selected, 7);
    assert_true(is_placed_at(state, before));
    app_destroy(state);
}

/* ---- Notices ---- */

TEST(a_notice_covers_neither_the_card_nor_the_boxes_and_moves_nothing) {
    static const char *const screens[] = {"", "e", "3 e", "f", "d", "u", "t", "l"};
    write_file("low.csv", "# world 0 0 160 90\nx,y,w,h\n70,75,20,15\n10,70,20,15\n80,70,20,15\n");
    for (size_t i = 0; i < COUNT_OF(screens) * COUNT_OF(devices); i++) {
        const char *screen = screens[i / COUNT_OF(devices)];
        app *state = open_on(&devices[i % COUNT_OF(devices)], 30, "drop@low.csv");
        play(state, screen);
        close_notice(state);
        advance(state, 1);
        const placement before = placement_of(state);
        notify_edits_replaced(state);
        advance(state, 1);
        assert_true(is_placed_at(state, before));
        const rect shown = pixels_of_control(state, "notice");
        assert_true(shown.h > 0);
        assert_false(overlap(shown, pixels_of_control(state, "card")));
        for (size_t k = 0; k < state->doc->drawing.boxes.count; k++) {
            require(!overlap(shown, intersect(pixels_of_box(state, k), state->pane_areas[0])),
                    "\"%s\" at %dx%d: box %zu is covered", screen, state->width, state->height, k);
        }
        app_destroy(state);
    }
}

TEST(a_long_error_keeps_off_the_floating_card) {
    app *state = open_on(&devices[2], 30, "");
    for (int i = 0; i < 3; i++) {
        notify_of_error(state, format("%s %s", "A message that is long enough to fill a line, and",
                                      "so takes all of the width that a notice may have.")
                                   .text);
        advance(state, 1);
        assert_false(overlap(pixels_of_control(state, "notice"), pixels_of_control(state, "card")));
        resize_screen(state, state->width + 100, state->height, 1);
    }
    app_destroy(state);
}

TEST(the_error_for_a_bad_link_takes_its_room_from_a_docked_panel) {
    static const char *const screens[] = {"",  "e", "f",
                                          "t", "l", "l enter enter enter enter enter"};
    for (size_t i = 0; i < COUNT_OF(screens) * COUNT_OF(devices); i++) {
        const char *screen = screens[i / COUNT_OF(devices)];
        const test_device *on = &devices[i % COUNT_OF(devices)];
        app *state = open_on(on, 30, screen);
        const placement before = placement_of(state);
        assert_false(open_link(state, "metod=grid"));
        advance(state, 1);
        expect_still(state, before, screen);
        const bool covers = overlap(pixels_of_control(state, "notice"), state->pane_areas[0]);
        require(!covers || !state->is_docked || on->text_scale > 1,
                "\"%s\" at %dx%d: the error covers the picture", screen, on->width, on->height);
        play(state, "click@close-notice");
        assert_false(has_notice(state));
        app_destroy(state);
    }
}

TEST(a_floating_notice_moves_only_to_keep_off_the_inspected_box) {
    app *state = open_on(&devices[0], 1000, "");
    size_t moves = 0;
    for (uint32_t i = 0; i < 200; i++) {
        notify_of_error(state, "A message that is long enough to cover many of the boxes.");
        advance(state, 1);
        const rect before = pixels_of_control(state, "notice");
        close_slot(state, SLOT_INSPECTOR);
        inspect(state, i);
        const rect after = pixels_of_control(state, "notice");
        assert_false(overlap(after, pixels_of_box(state, i)));
        if (after.y != before.y) {
            assert_true(overlap(grow(before, 2), pixels_of_box(state, i)));
            moves++;
        }
    }
    assert_true(moves >= 2);
    app_destroy(state);
}

/* ---- The inspected box ---- */

TEST(no_count_covers_the_inspected_box_and_a_tag_points_at_it_under_the_bar) {
    app *state = open_on(&devices[0], 1000, "2");
    painter frame = {0};
    size_t hidden = 0;
    for (uint32_t i = 0; i < 300; i++) {
        close_slot(state, SLOT_INSPECTOR);
        inspect(state, i);
        const rect box = pixels_of_box(state, i);
        const bool is_hidden = contains(grow(pixels_of_control(state, "bar"), -2), centre_of(box));
        state->doc->shows_structure = !is_hidden; /* with no counts, the tag is the only label */
        message error;
        require(paint_frame(&frame, state, &error), "%s", error.text);
        for (size_t k = 0; k < frame.labels.count; k++) {
            require(!overlap(frame.labels.labels[k].area, box), "a label covers box %u", i);
        }
        if (is_hidden) {
            assert_int_equal(frame.labels.count, 1);
            assert_false(overlap(frame.labels.labels[0].area, pixels_of_control(state, "bar")));
            hidden++;
        }
    }
    assert_true(hidden > 0);
    painter_free(&frame);
    app_destroy(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(no_click_or_drag_moves_the_world_on_any_screen,
                                        enter_scratch_folder, remove_scratch_folder),
        cmocka_unit_test(nor_on_any_page_of_the_lesson),
        cmocka_unit_test(nor_in_a_figure),
        cmocka_unit_test(the_sweeps_strip_covers_no_box_after_the_51st),
        cmocka_unit_test_setup_teardown(walls_that_grow_leave_the_world_alone_and_offer_a_fit,
                                        enter_scratch_folder, remove_scratch_folder),
        cmocka_unit_test(a_double_click_inspects_one_box_and_the_card_keeps_off_it),
        cmocka_unit_test(the_51st_box_leaves_the_world_alone_until_the_next_command),
        cmocka_unit_test(a_click_that_takes_the_focus_from_the_picture_leaves_the_world_alone),
        cmocka_unit_test_setup_teardown(
            a_notice_covers_neither_the_card_nor_the_boxes_and_moves_nothing, enter_scratch_folder,
            remove_scratch_folder),
        cmocka_unit_test(a_long_error_keeps_off_the_floating_card),
        cmocka_unit_test(the_error_for_a_bad_link_takes_its_room_from_a_docked_panel),
        cmocka_unit_test(a_floating_notice_moves_only_to_keep_off_the_inspected_box),
        cmocka_unit_test(no_count_covers_the_inspected_box_and_a_tag_points_at_it_under_the_bar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
