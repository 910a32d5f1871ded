/* A finger on the sliders, the boxes and the queries. */
#include "driver.h"
#include "find.h"
#include "lesson_pages.h"
#include "rng.h"

enum { LONG_PRESS_FRAMES = 40 };

static app *open_phone(size_t boxes) {
    app *state = open_app("uniform", boxes);
    resize_screen(state, 390, 844, 1);
    set_pointer_kind(state, true);
    state->ui.shows_keys = false;
    advance(state, 1);
    return state;
}

static app *open_page_on_phone(size_t number) {
    app *state = open_phone(2);
    open_lesson(state, number - 1);
    advance(state, 2);
    return state;
}

static void touch(app *state, point at) {
    move_pointer(state, at);
    press_button(state, MOUSE_LEFT);
    advance(state, 1);
}

static void lift(app *state) {
    release_button(state, MOUSE_LEFT);
    advance(state, 1);
}

static void tap(app *state, point at) {
    touch(state, at);
    lift(state);
}

static void swipe(app *state, point from, double dx, double dy) {
    enum { MOVES = 20 };
    touch(state, from);
    for (int i = 1; i <= MOVES; i++) {
        move_pointer(state, (point){from.x + dx * i / MOVES, from.y + dy * i / MOVES});
    }
    lift(state);
}

static point pixel_of(const app *state, double x, double y) {
    const transform projection = camera_transform(&state->doc->camera);
    const point at = project(&projection, x, y);
    return (point){state->pane_areas[0].x + at.x, state->pane_areas[0].y + at.y};
}

static point beside(point at, double dx, double dy) {
    return (point){at.x + dx, at.y + dy};
}

static point along_slider(const app *state, const char *name, double share) {
    const rect area = to_pixels(ui_find(&state->ui, name)->area, state->scale);
    return (point){area.x + area.w * share, centre_of(area).y};
}

static size_t box_count(const app *state) {
    return state->doc->drawing.boxes.count;
}

static bp_box first_box(const app *state) {
    return state->doc->drawing.boxes.boxes[0];
}

TEST(a_slider_moves_only_for_a_tap_or_a_swipe_along_it) {
    app *state = open_phone(1000);
    rng random = {1};
    for (int i = 0; i < 30; i++) {
        const double dy = i % 2 ? 30 : -30;
        const point from = along_slider(state, "boxes", rng_between(&random, 0.05F, 0.95F));
        swipe(state, from, rng_between(&random, -25, 25), dy);
        assert_int_equal(box_count(state), 1000);
        ui_scroll_to_top(&state->ui, "card");
        advance(state, 1);
    }
    tap(state, along_slider(state, "boxes", 0.01));
    assert_int_equal(box_count(state), 2);
    swipe(state, along_slider(state, "boxes", 0.01), 60, 12);
    assert_true(box_count(state) > 2);
    app_destroy(state);
}

/* A panel that is too short for its rows, the first of which can be dragged. */
static bool lay_out_list(ui *gui) {
    double fraction = 0;
    ui_begin(gui, (rect){0, 0, 300, 300});
    ui_begin_panel(gui, "list", gui->screen, ANCHOR_FILL, 0);
    ui_row(gui, 200);
    const bool has_slid = ui_drag(gui, ui_row(gui, 44), "slider", &fraction);
    ui_row(gui, 500);
    ui_end_panel(gui);
    ui_end(gui);
    return has_slid;
}

TEST(a_slow_swipe_that_starts_on_a_slider_scrolls_its_list) {
    static ui gui;
    gui.theme = &dark_theme;
    gui.uses_touch = true;
    lay_out_list(&gui);
    ui_move(&gui, (point){150, 220});
    ui_press(&gui);
    for (int i = 0; i < 400; i++) {
        ui_move(&gui, (point){150, 220 - i * 0.25});
        assert_false(lay_out_list(&gui));
    }
    ui_release(&gui);
    assert_false(lay_out_list(&gui));
    assert_in_range(gui.panels[ui_find(&gui, "list")->panel].scroll, 90, 100);
}

/* On page 8, box 0 is about 22 px wide, and its middle is at 294, 154. */
TEST(a_near_miss_on_any_side_moves_a_small_box) {
    for (int side = 0; side < 9; side++) {
        app *state = open_page_on_phone(8);
        const int column = side % 3 - 1;
        const int row = side / 3 - 1;
        swipe(state, beside(pixel_of(state, 294, 154), 21 * column, 21 * row), 30, 0);
        const bp_box moved = first_box(state);
        assert_int_equal(box_count(state), 8);
        assert_true(moved.min_x > 300 && fabsf(moved.max_x - moved.min_x - 48) < 0.01);
        app_destroy(state);
    }
}

TEST(a_tapped_box_has_handles_that_take_a_finger) {
    static const point misses[] = {{0, 0}, {20, 0}, {-20, 0}, {0, 20}, {0, -20}};
    for (size_t i = 0; i < COUNT_OF(misses); i++) {
        app *state = open_page_on_phone(8);
        const point middle = pixel_of(state, 294, 154);
        tap(state, middle);
        swipe(state, beside(middle, 31 + misses[i].x, 31 + misses[i].y), 20, 20);
        const bp_box resized = first_box(state);
        assert_int_equal(box_count(state), 8);
        assert_true(resized.min_x == 270 && resized.min_y == 130);
        assert_true(resized.max_x > 340 && resized.max_y > 200);
        app_destroy(state);
    }
}

TEST(a_long_press_deletes_unless_it_drags_or_is_cancelled) {
    app *state = open_page_on_phone(8);
    const point middle = pixel_of(state, 294, 154);
    tap(state, middle);
    touch(state, middle);
    assert_false(app_is_idle(state));
    advance(state, LONG_PRESS_FRAMES);
    cancel_press(state);
    touch(state, middle);
    advance(state, LONG_PRESS_FRAMES);
    move_pointer(state, beside(middle, 12, 0));
    lift(state);
    assert_int_equal(box_count(state), 8);
    touch(state, middle);
    advance(state, LONG_PRESS_FRAMES);
    move_pointer(state, beside(middle, 5, 5)); /* no finger holds quite still */
    lift(state);
    assert_int_equal(box_count(state), 7);
    set_pointer_kind(state, false);
    touch(state, pixel_of(state, 94, 74));
    advance(state, LONG_PRESS_FRAMES);
    lift(state);
    assert_int_equal(box_count(state), 7);
    app_destroy(state);
}

TEST(with_delete_on_a_long_press_deletes_one_box) {
    app *state = open_phone(1000);
    play(state, "space e click@delete");
    touch(state, pixel_of(state, first_box(state).min_x, first_box(state).min_y));
    advance(state, LONG_PRESS_FRAMES);
    lift(state);
    assert_int_equal(box_count(state), 999);
    app_destroy(state);
}

TEST(a_tap_near_a_box_inspects_it_however_slow) {
    app *state = open_phone(2);
    play(state, "space");
    touch(state, beside(pixel_of(state, first_box(state).max_x, first_box(state).min_y), 18, 0));
    advance(state, LONG_PRESS_FRAMES);
    lift(state);
    assert_int_equal(state->doc->selected, 0);
    app_destroy(state);
}

TEST(the_note_on_a_box_is_in_view_with_a_chart_or_two_panes) {
    static const char *const openings[] = {"click@more click@race", "click@more click@chart",
                                           "click@more click@setting-chart", "d"};
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        app *state = open_phone(10);
        resize_screen(state, 390, 664, 1);
        play(state, "space");
        play(state, openings[i]);
        inspect(state, 0);
        advance(state, 2);
        const control *close = ui_find(&state->ui, "close-inspector");
        assert_non_null(close);
        assert_int_equal(close->area.h, close->whole_area.h);
        assert_non_null(strstr(screen_text(state), "It is checked"));
        play(state, "click@close-inspector");
        assert_int_equal(state->doc->selected, BP_NONE);
        app_destroy(state);
    }
}

TEST(two_taps_aim_a_ray_and_a_cast) {
    static const char *const openings[] = {"f click@ray", "f click@cast"};
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        bp_box box = {380, 80, 420, 120};
        const world one = {.bounds = {0, 0, 800, 600}, .count = 1, .boxes = &box};
        app *state = open_phone(2);
        assert_true(show_copy(state->doc, &one));
        play(state, openings[i]);
        assert_shown(state, "Tap its start");
        tap(state, pixel_of(state, 100, 100));
        assert_shown(state, "Now tap where");
        assert_int_equal(boxes_found(state), 0);
        tap(state, pixel_of(state, 700, 100));
        assert_int_equal(boxes_found(state), 1);
        swipe(state, pixel_of(state, 100, 400), 200, 0);
        assert_int_equal(boxes_found(state), 0);
        app_destroy(state);
    }
}

/* The boxes' wide targets must leave ground on which to draw. */
TEST(a_finger_finishes_the_pages_that_work_the_boxes) {
    static const struct {
        size_t page;
        point from, to;
    } moves[] = {{1, {290, 570}, {374, 654}}, {3, {400, 230}, {450, 230}},
                 {6, {200, 40}, {260, 100}},  {8, {294, 154}, {416, 233}},
                 {10, {702, 317}, {250, 90}}, {11, {345, 160}, {345, 160}}};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        app *state = open_page_on_phone(moves[i].page);
        const point from = pixel_of(state, moves[i].from.x, moves[i].from.y);
        const point to = pixel_of(state, moves[i].to.x, moves[i].to.y);
        swipe(state, from, to.x - from.x, to.y - from.y);
        require(finished_pages(state) != 0, "page %zu: %s", moves[i].page, screen_text(state));
        app_destroy(state);
    }
}

static void check_no_mouse_is_named(const app *state) {
    static const char *const words[] = {"Click", "click", "pointer", "button down", "F goes"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        require(!strstr(screen_text(state), words[i]), "%s is in: %s", words[i],
                screen_text(state));
    }
}

TEST(no_hint_for_a_finger_names_a_mouse) {
    static const char *const screens[] = {
        "e", "e click@delete", "f", "f f", "f f f", "f f f f", "d", "c", "a", "h"};
    for (size_t i = 0; i < COUNT_OF(screens); i++) {
        app *state = open_phone(10);
        play(state, screens[i]);
        state->ui.shows_keys = false;
        advance(state, 100);
        check_no_mouse_is_named(state);
        app_destroy(state);
    }
    for (size_t number = 1; number <= page_count(); number++) {
        app *state = open_page_on_phone(number);
        tap(state, pixel_of(state, 10, 10));
        check_no_mouse_is_named(state);
        swipe(state, pixel_of(state, 10, 10), 12, 12);
        check_no_mouse_is_named(state);
        app_destroy(state);
    }
}

TEST(key_names_go_when_a_finger_lifts_and_return_with_a_mouse) {
    app *state = open_phone(2);
    play(state, "space");
    touch(state, pixel_of(state, 100, 100));
    assert_true(state->ui.shows_keys);
    lift(state);
    assert_false(state->ui.shows_keys);
    set_pointer_kind(state, false);
    assert_true(state->ui.shows_keys);
    app_destroy(state);
}

static void hidden_panels_keep_a_button_that_brings_them_back(void **unused) {
    (void)unused;
    app *state = open_phone(12);
    play(state, "O");
    advance(state, 10 * STEPS_PER_SECOND);
    assert_contains(screen_text(state), "Show the panels");
    play(state, "click@overlay");
    assert_true(state->shows_overlay);
    app_destroy(state);
}

static void the_race_closes_a_tool_whose_panel_it_would_hide(void **unused) {
    (void)unused;
    app *state = open_phone(12);
    play(state, "F U");
    assert_non_null(tool_in(state, SLOT_PANEL).state);
    assert_null(tool_in(state, SLOT_MODE).state);
    app_destroy(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hidden_panels_keep_a_button_that_brings_them_back),
        cmocka_unit_test(the_race_closes_a_tool_whose_panel_it_would_hide),
        cmocka_unit_test(a_slider_moves_only_for_a_tap_or_a_swipe_along_it),
        cmocka_unit_test(a_slow_swipe_that_starts_on_a_slider_scrolls_its_list),
        cmocka_unit_test(a_near_miss_on_any_side_moves_a_small_box),
        cmocka_unit_test(a_tapped_box_has_handles_that_take_a_finger),
        cmocka_unit_test(a_long_press_deletes_unless_it_drags_or_is_cancelled),
        cmocka_unit_test(with_delete_on_a_long_press_deletes_one_box),
        cmocka_unit_test(a_tap_near_a_box_inspects_it_however_slow),
        cmocka_unit_test(the_note_on_a_box_is_in_view_with_a_chart_or_two_panes),
        cmocka_unit_test(two_taps_aim_a_ray_and_a_cast),
        cmocka_unit_test(a_finger_finishes_the_pages_that_work_the_boxes),
        cmocka_unit_test(no_hint_for_a_finger_names_a_mouse),
        cmocka_unit_test(key_names_go_when_a_finger_lifts_and_return_with_a_mouse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
