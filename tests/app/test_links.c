/* A link opens the picture that it was made from, or says why it cannot. */
#include "driver.h"
#include "links.h"
#include "oracle.h"
#include "packed_text.h"
#include "paint_frame.h"
#include "scratch_files.h"

static char *link_to(const app *state) {
    text_buffer text = {0};
    message error;
    require(make_link(state, LINK_TO_COPY, &text, &error), "%s", error.text);
    return text.text;
}

static app *app_from_link(const char *text) {
    app *state = open_app("uniform", 1000);
    state->shows_timings = false;
    open_link(state, text);
    advance(state, 1);
    return state;
}

/* ---- The same picture ---- */

static void do_something(app *state, rng *random) {
    /* clang-format off */
    static const char *const actions[] = {
        "1", "2", "3", "4", "5", "6", "7", "left", "right", "right", "down", "[", "]", "s", "r", "n",
        "space", "d", "d", "g", "e", "e", "f", "f", "t", "b", "v", "l", "enter", "enter",
        "backspace", "pageup", "0", "ctrl+z", "x", "drop@named.csv", "drop@far.csv", "tab"};
    /* clang-format on */
    const uint32_t x = 420 + random_below(random, 800);
    const uint32_t y = 250 + random_below(random, 300);
    const uint32_t kind = random_below(random, 12);
    if (kind == 0) {
        play(state, format("click@%u,%u", x, y).text);
    } else if (kind == 1) {
        play(state, format("wheel@%u,%u,%d", x, y, (int)random_below(random, 5) - 1).text);
    } else if (kind <= 3) {
        play(state, format("drag@%u,%u,%u,%u", x, y, x - 60, y + random_below(random, 70)).text);
    } else {
        play(state, actions[random_below(random, COUNT_OF(actions))]);
    }
}

/* A notice is no part of a view. Nor is the pointer, unless it aims a query. */
static void settle(app *state) {
    close_notice(state);
    state->had_input = true;
    /* A click keeps the layout still under the pointer, which is no part of a link. */
    state->holds_picture = false;
    advance(state, 1);
    ui_move(&state->ui, (point){-1, -1});
    if (!tool_state(state, &find_tool)) {
        state->pointer.is_known = false;
    }
    advance(state, 2);
}

static void stand_still(app *state) {
    if (!is_in_guide(state)) {
        state->doc->paused = true;
    }
    if (is_frozen(state)) {
        play(state, "n");
    }
}

static size_t count_different_pixels(const app *first, const app *second) {
    painter painters[2] = {0};
    message error;
    assert_true(paint_frame(&painters[0], first, &error));
    assert_true(paint_frame(&painters[1], second, &error));
    size_t different = 0;
    for (size_t i = 0; i < (size_t)first->width * (size_t)first->height; i++) {
        different += painters[0].picture.pixels[i] != painters[1].picture.pixels[i];
    }
    painter_free(&painters[0]);
    painter_free(&painters[1]);
    return different;
}

/* A hint follows even a key that the page refuses, which leaves nothing for a link to hold. */
static void expect_same_picture(app *first, app *second, const char *text) {
    if (is_in_guide(first)) {
        add_finished_pages(second, finished_pages(first));
        play(first, "g");
        play(second, "g");
    }
    settle(first);
    settle(second);
    char *words = strdup(screen_text(first));
    require(strcmp(words, screen_text(second)) == 0, "%.300s gives\n%s\nfor\n%s", text,
            screen_text(second), words);
    free(words);
    const size_t different = count_different_pixels(first, second);
    require(different == 0, "%.300s differs in %zu pixels", text, different);
}

TEST(after_any_input_a_link_opens_the_same_picture) {
    write_file("named.csv", "# broadphase: quadtree cap 2 max-depth=3 strict\nname,x,y,w,h,vx,vy\n"
                            "<b>&é,0,0,100,100,1,0\nB,200,200,100,100,0,2\nC,250,20,90,70,0,0\n");
    write_file("far.csv", "x,y,w,h\n500000.12,5400000,20,20\n500050,5400030.5,30,20\n");
    for (uint64_t seed = 0; seed < 200; seed++) {
        rng random = {seed};
        app *state = open_app(scene_name(seed % scene_count()), 40);
        for (uint32_t i = 0; i < 3 + seed % 25; i++) {
            do_something(state, &random);
        }
        if (is_in_guide(state) && !state->doc->paused) {
            play(state, "backspace"); /* the last page's boxes never stand still */
        }
        stand_still(state);
        char *text = link_to(state);
        app *opened = app_from_link(text);
        expect_same_picture(state, opened, text);
        free(text);
        app_destroy(state);
        app_destroy(opened);
    }
}

static void expect_link(const char *typed, const char *made) {
    app *state = app_from_link(typed);
    state->shows_timings = true;
    char *text = link_to(state);
    assert_false(has_notice(state));
    assert_string_equal(text, made);
    free(text);
    app_destroy(state);
}

TEST(a_link_has_only_what_differs_from_the_first_screen) {
    expect_link("", "");
    expect_link("versus=grid&grid=4x4&versus-grid=32x32", "versus=grid&versus-grid=32x32");
    expect_link("versus=grid&grid=7x5", "grid=7x5&versus=grid");
    expect_link("scene=giants&boxes=200&method=quadtree", "method=quadtree&scene=giants&boxes=200");
    expect_link("tool=verify,race&paused&step=9", "step=9&paused&tool=verify,race");
    expect_link("lesson=6", "lesson=6");
}

TEST(a_link_may_be_typed_by_hand) {
    expect_link("method=Quadtree&Paused=true&boxes=1,000", "method=quadtree&paused");
    expect_link("boxes=20&amp;paused", "boxes=20&paused");
    expect_link("paused=0&boxes=2%2C000&&", "boxes=2000");
    expect_link("file=x,y,w,h%0A1,2,3,4&paused=no&lesson=2", "lesson=2");
}

/* ---- Limits, and links that are not whole ---- */

static app *app_with_drawn_boxes(size_t count) {
    app *state = open_app("uniform", count);
    play(state, "space e");
    drag_in_world(state, 1, 1, 29, 29);
    assert_true(is_edited(&state->doc->drawing));
    return state;
}

static void expect_refusal(const char *text, const char *cause) {
    app *state = app_from_link(text);
    assert_contains(state->notice.text.text, "This link cannot be opened: ");
    assert_contains(state->notice.text.text, cause);
    assert_int_equal(state->doc->drawing.boxes.count, 1000);
    app_destroy(state);
}

TEST(a_link_holds_two_thousand_moving_boxes_and_refuses_more_than_it_can) {
    app *state = app_with_drawn_boxes(2000);
    char *text = link_to(state);
    app *opened = app_from_link(text);
    assert_memory_equal(opened->doc->drawing.boxes.boxes, state->doc->drawing.boxes.boxes,
                        2000 * sizeof(bp_box));
    free(text);
    app_destroy(opened);
    app_destroy(state);
    static const size_t too_many[] = {4000, 6000};
    for (size_t i = 0; i < COUNT_OF(too_many); i++) {
        text_buffer address = {0};
        message error;
        state = app_with_drawn_boxes(too_many[i]);
        assert_false(make_link(state, LINK_FOR_ADDRESS, &address, &error));
        assert_contains(error.text, "do not fit in a link");
        expect_refusal(address.text, "too many for a link");
        free(address.text);
        app_destroy(state);
    }
}

TEST(a_link_that_is_cut_anywhere_after_its_first_name_says_so) {
    app *state = app_with_drawn_boxes(3);
    char *text = link_to(state);
    for (size_t length = strlen(text) - 1; length >= strlen("drawn=4"); length--) {
        text[length] = '\0';
        expect_refusal(text, "cut short");
    }
    free(text);
    app_destroy(state);
    state = app_from_link("file=x,y,w,h,vx,vy%0A0,0,1,1,0,0%0A5,5,1,1,0,0.1");
    assert_shown(state, "may have been cut short");
    app_destroy(state);
    expect_refusal("file=x,y,w,h,vx,vy%0A0,0,1,1,0,0%0A5,5", "cut short");
}

TEST(a_link_past_a_limit_or_with_a_bad_value_changes_nothing) {
    enum { BOMB_BYTES = 20 << 20 };
    char *zeros = allocate(BOMB_BYTES, 1);
    text_buffer bomb = {0};
    assert_true(append_text(&bomb, "drawing=") && pack_text(zeros, BOMB_BYTES, &bomb));
    expect_refusal(bomb.text, "unpack to more than");
    free(zeros);
    free(bomb.text);
    expect_refusal("drawing=AAAAAAAA", "changed on its way");
    expect_refusal("boxes=1000000&step=201", "more than 200,000,000");
    expect_refusal("boxes=5&tool=save", "tool 'save': choose from lesson, replay, edit");
    expect_refusal("boxes=5&lesson=99", "from 1 to 13");
    expect_refusal("boxes=1,00", "expected a whole number");
    expect_refusal("boxes=5&query=circle", "region, ray");
    expect_refusal("boxes=5&theme=blue", "dark, light");
    expect_refusal("boxes=5&plugin=x", "no option \"plugin\"");
    expect_refusal("file=x,y,w,h%0A1,2,a,4", "link.csv:2");
}

TEST(a_scene_that_has_run_too_long_gets_no_link_to_its_frame) {
    app *state = open_app("uniform", 1000);
    play(state, "space");
    state->doc->drawing.steps = 200001;
    text_buffer text = {0};
    message error;
    assert_false(make_link(state, LINK_TO_COPY, &text, &error));
    assert_contains(error.text, "run for too long");
    app_destroy(state);
}

TEST(a_link_does_not_lose_the_drawing_that_it_replaces) {
    app *state = app_with_drawn_boxes(3);
    assert_true(open_link(state, "lesson=2"));
    play(state, "esc");
    assert_int_equal(state->doc->drawing.boxes.count, 4);
    assert_true(open_link(state, "boxes=9"));
    play(state, "ctrl+z");
    assert_int_equal(state->doc->drawing.boxes.count, 4);
    app_destroy(state);
}

/* ---- Figures ---- */

TEST(a_figure_has_few_controls_and_fits_from_320_px) {
    static const char *const links[] = {"method=quadtree&boxes=8&box-size=80&tool=edit",
                                        "method=quadtree&boxes=12&tool=replay",
                                        "method=sweep&boxes=12&tool=replay",
                                        "tool=find&query=cast",
                                        "versus=quadtree",
                                        "method=brute&boxes=5000",
                                        "grid=1000x1000"};
    static const point sizes[] = {{320, 450}, {480, 360}, {720, 450}, {1280, 720}};
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        app *state = app_from_link(format("figure&%s", links[i]).text);
        for (size_t size = 0; size < COUNT_OF(sizes); size++) {
            resize_screen(state, (int)sizes[size].x, (int)sizes[size].y, 1);
            advance(state, 2);
            require(state->ui.truncated_labels == 0, "%s is cut at %g", links[i], sizes[size].x);
            require(state->world_area.w >= 140 && state->world_area.h >= 100,
                    "%s has no room at %g", links[i], sizes[size].x);
            assert_non_null(ui_find(&state->ui, "checks"));
            assert_non_null(ui_find(&state->ui, "start-over"));
            assert_null(ui_find(&state->ui, "more"));
        }
        assert_false(press_key(state, "Esc", false) || press_key(state, "Tab", false) ||
                     press_key(state, "L", false));
        play(state, "click@open-in-full");
        assert_null(ui_find(&state->ui, "start-over"));
        app_destroy(state);
    }
}

TEST(start_over_brings_back_the_figure_that_was_opened) {
    app *drawn = app_with_drawn_boxes(3);
    text_buffer first = {0};
    message error;
    assert_true(make_link(drawn, LINK_FOR_FIGURE, &first, &error));
    app *state = app_from_link(first.text);
    state->shows_timings = false;
    for (int round = 0; round < 2; round++) {
        drag_in_world(state, 100, 100, 150, 150);
        slide(state, "setting", 1);
        play(state, "pageup click@start-over");
        char *text = link_to(state);
        assert_string_equal(text, first.text);
        assert_false(has_notice(state));
        free(text);
    }
    free(first.text);
    app_destroy(state);
    app_destroy(drawn);
}

/* ---- The lesson's work ---- */

TEST(the_lesson_keeps_the_work_on_a_page_until_it_is_started_over) {
    app *state = open_app("uniform", 2);
    play(state, "l");
    drag_in_world(state, 5, 5, 15, 15);
    assert_shown(state, "15 checks became 21 checks");
    play(state, "enter right backspace");
    assert_shown(state, "15 checks became 21 checks");
    play(state, "enter l l");
    assert_shown(state, "the red pair is still found");
    assert_int_equal(finished_pages(state), 3);
    play(state, "r enter backspace");
    assert_not_shown(state, "the red pair is still found");
    app_destroy(state);
}

TEST(a_link_keeps_the_tick_after_a_switch_back_to_the_quadtree) {
    app *state = app_from_link("lesson=12&no-timings");
    static const char *const actions[] = {"click@quadtree", "click@bands click@quadtree", "r"};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        play(state, actions[i]);
        char *link = link_to(state);
        app *opened = app_from_link(link);
        assert_string_equal(focused_pane(opened)->config.method->name, "quadtree");
        assert_int_equal(finished_pages(opened) != 0, i == 1);
        free(link);
        app_destroy(opened);
    }
    app_destroy(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_any_input_a_link_opens_the_same_picture),
        cmocka_unit_test(a_link_has_only_what_differs_from_the_first_screen),
        cmocka_unit_test(a_link_may_be_typed_by_hand),
        cmocka_unit_test(a_link_holds_two_thousand_moving_boxes_and_refuses_more_than_it_can),
        cmocka_unit_test(a_link_that_is_cut_anywhere_after_its_first_name_says_so),
        cmocka_unit_test(a_link_past_a_limit_or_with_a_bad_value_changes_nothing),
        cmocka_unit_test(a_scene_that_has_run_too_long_gets_no_link_to_its_frame),
        cmocka_unit_test(a_link_does_not_lose_the_drawing_that_it_replaces),
        cmocka_unit_test(a_figure_has_few_controls_and_fits_from_320_px),
        cmocka_unit_test(start_over_brings_back_the_figure_that_was_opened),
        cmocka_unit_test(the_lesson_keeps_the_work_on_a_page_until_it_is_started_over),
        cmocka_unit_test(a_link_keeps_the_tick_after_a_switch_back_to_the_quadtree),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
