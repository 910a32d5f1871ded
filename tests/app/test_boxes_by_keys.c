/* The boxes, the queries and the lesson, worked with no pointer. */
#include "box_descriptions.h"
#include "boxes_focus.h"
#include "driver.h"
#include "find.h"
#include "lesson_pages.h"
#include "rng.h"

static void press_times(app *state, const char *key, int times) {
    for (int i = 0; i < times; i++) {
        play(state, key);
    }
}

static void tab_to(app *state, const char *name) {
    if (!state->ui.focused.text[0]) {
        play(state, "f10");
    }
    for (int i = 0; strcmp(state->ui.focused.text, name) != 0; i++) {
        require(i < MAX_CONTROLS, "Tab never reaches %s", name);
        play(state, "tab");
    }
}

/* Box 0 overlaps box 1, and box 2 only touches box 1. */
static app *open_three_boxes(const char *keys) {
    bp_box boxes[] = {{100, 100, 150, 150}, {140, 140, 200, 200}, {200, 140, 240, 180}};
    const world three = {.bounds = {0, 0, 800, 600}, .count = 3, .boxes = boxes};
    app *state = open_app("uniform", 2);
    assert_true(show_copy(state->doc, &three));
    state->doc->paused = true;
    advance(state, 1);
    play(state, keys);
    tab_to(state, "picture");
    return state;
}

static const char *spoken(const app *state) {
    return ui_find(&state->ui, "picture")->value;
}

TEST(each_box_says_where_it_is_and_what_it_hits) {
    app *state = open_three_boxes("");
    assert_contains(spoken(state), "3 boxes in a world of 800 by 600");
    assert_int_equal(count_listed_boxes(state), 3);
    assert_shown(state, "N and B choose");
    play(state, "n");
    assert_string_equal(spoken(state), "Box 0, at 100, 100, is 50 by 50. It hits box 1.");
    play(state, "n");
    assert_contains(spoken(state), "It hits box 0 and box 2.");
    state->doc->panes[0].config.options.strict = true;
    play(state, "b b");
    assert_string_equal(spoken(state), "Box 2, at 200, 140, is 40 by 40. It hits no box.");
    play(state, "enter");
    assert_int_equal(state->doc->selected, 2);
    play(state, "esc");
    assert_true(boxes_have_focus(state) && focused_box(state) == BP_NONE);
    app_destroy(state);
}

TEST(what_is_spoken_holds_still_while_the_boxes_move) {
    static const char *const keys[] = {"0", "n", "esc f"};
    app *state = open_app("uniform", 20);
    tab_to(state, "picture");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        play(state, keys[i]);
        const short_string before = format("%s", spoken(state));
        advance(state, 30);
        assert_string_equal(spoken(state), before.text);
    }
    assert_int_equal(count_listed_boxes(state), 0);
    app_destroy(state);
}

TEST(keys_move_resize_add_and_delete_and_a_run_is_one_undo) {
    app *state = open_three_boxes("e");
    play(state, "n right right down shift+right shift+up");
    assert_contains(spoken(state), "Box 0, at 120, 110, is 60 by 40.");
    press_times(state, "shift+up", 10);
    press_times(state, "left", 20);
    assert_contains(spoken(state), "Box 0, at 0, 110, is 60 by 10.");
    assert_int_equal(state->doc->history.done, 1);
    play(state, "a");
    assert_contains(spoken(state), "Box 3, at 380, 280, is 40 by 40.");
    play(state, "b delete delete");
    assert_int_equal(state->doc->drawing.boxes.count, 3);
    play(state, "z z z n");
    assert_contains(spoken(state), "Box 0, at 100, 100, is 50 by 50.");
    assert_int_equal(state->doc->history.done, 0);
    app_destroy(state);
}

TEST(a_box_is_let_go_when_the_focus_leaves) {
    app *state = open_three_boxes("e");
    play(state, "n right");
    assert_int_equal(state->doc->held, 0);
    play(state, "tab");
    assert_int_equal(state->doc->held, BP_NONE);
    app_destroy(state);
}

static bool is_focused_box_in_view(const app *state) {
    const camera *eye = &state->doc->camera;
    const transform projection = camera_transform(eye);
    const bp_box box = state->doc->drawing.boxes.boxes[focused_box(state)];
    const point at = project(&projection, (box.min_x + box.max_x) / 2, (box.min_y + box.max_y) / 2);
    return contains(grow((rect){0, 0, eye->width, eye->height}, 2), at);
}

TEST(arrows_pan_and_the_camera_follows_the_chosen_box) {
    app *state = open_app("uniform", 1000);
    tab_to(state, "picture");
    play(state, "space pageup pageup pageup");
    const point before = state->doc->camera.centre;
    play(state, "right down");
    const point after = state->doc->camera.centre;
    assert_true(after.x > before.x && after.y > before.y);
    assert_int_equal(state->doc->drawing.boxes.count, 1000);
    play(state, "n");
    const bp_box nearest = state->doc->drawing.boxes.boxes[focused_box(state)];
    assert_true(hypot(nearest.min_x - after.x, nearest.min_y - after.y) < 60);
    for (int i = 0; i < 20; i++) {
        play(state, "n");
        assert_true(is_focused_box_in_view(state));
    }
    app_destroy(state);
}

TEST(keys_on_a_picture_choose_its_pane) {
    app *state = open_three_boxes("d");
    tab_to(state, "picture-2");
    play(state, "4");
    assert_string_equal(state->doc->panes[1].config.method->name, "sweep");
    assert_string_equal(state->doc->panes[0].config.method->name, "grid");
    app_destroy(state);
}

/* Reads the point that follows `before` in what is spoken. */
static point spoken_point(const app *state, const char *before) {
    const char *text = strstr(spoken(state), before);
    require(text, "\"%s\" is not in \"%s\"", before, spoken(state));
    char *comma;
    const double x = strtod(text + strlen(before), &comma);
    return (point){x, strtod(comma + 1, NULL)};
}

/* Presses arrows until that point is within half a step of `to`. */
static void steer(app *state, const char *before, const char *shift, point to) {
    const point from = spoken_point(state, before);
    press_times(state, format("%s%s", shift, to.x > from.x ? "right" : "left").text,
                (int)lround(fabs(to.x - from.x) / 10));
    press_times(state, format("%s%s", shift, to.y > from.y ? "down" : "up").text,
                (int)lround(fabs(to.y - from.y) / 10));
}

TEST(keys_aim_each_query) {
    app *state = open_three_boxes("f");
    steer(state, "around ", "", (point){320, 160});
    assert_contains(spoken(state), "It finds no box.");
    press_times(state, "shift+right", 8);
    assert_contains(spoken(state), "It finds box 2.");
    play(state, "f");
    steer(state, "from ", "shift+", (point){120, 400});
    steer(state, " to ", "", (point){120, 20});
    assert_contains(spoken(state), "It finds box 0.");
    play(state, "f");
    steer(state, " to ", "", (point){300, 160});
    assert_contains(spoken(state), "It finds box 2, box 1 and box 0.");
    play(state, "f");
    steer(state, "from ", "shift+", (point){170, 400});
    steer(state, " to ", "", (point){170, 20});
    assert_contains(spoken(state), "It finds box 1.");
    app_destroy(state);
}

/* For each page but the last: the control to go to, its keys, and then two keys to repeat. */
static const struct {
    const char *control, *keys;
    struct {
        const char *key;
        int times;
    } runs[2];
} answers[] = {
    {"picture", "a", {{0}}},
    {"setting", "right", {{0}}},
    {"picture", "n n", {{"right", 3}}},
    {"setting", "", {{"right", 4}}},
    {"setting", "end", {{0}}},
    {"picture", "a", {{"up", 17}, {"left", 12}}},
    {"setting", "home", {{0}}},
    {"picture", "n", {{"right", 12}, {"down", 8}}},
    {"setting", "end", {{0}}},
    {"picture", "n", {{"up", 15}, {"right", 10}}},
    {"picture", "", {{"right", 10}, {"up", 31}}},
    {"bands", "enter", {{0}}},
};

TEST(the_keys_alone_finish_every_page_of_the_lesson) {
    app *state = open_app("uniform", 2);
    assert_int_equal(COUNT_OF(answers) + 1, page_count());
    tab_to(state, "lesson");
    play(state, "enter");
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        assert_int_equal(lesson_page(state), i);
        tab_to(state, answers[i].control);
        assert_not_shown(state, "Drag ");
        assert_not_shown(state, "Click ");
        assert_not_shown(state, "Slide ");
        play(state, answers[i].keys);
        for (size_t run = 0; run < COUNT_OF(answers[i].runs); run++) {
            press_times(state, answers[i].runs[run].key, answers[i].runs[run].times);
        }
        require(finished_pages(state) >> i == 1, "page %zu: %s", i + 1, screen_text(state));
        tab_to(state, "next");
        play(state, "enter");
    }
    tab_to(state, "next");
    play(state, "enter");
    assert_false(is_in_guide(state));
    assert_false(state->pointer.is_known);
    app_destroy(state);
}

TEST(undo_takes_back_any_mixture_of_keys_and_drags) {
    static const char *const actions[] = {"n",
                                          "n",
                                          "b",
                                          "a",
                                          "delete",
                                          "left",
                                          "right",
                                          "up",
                                          "down",
                                          "down",
                                          "shift+left",
                                          "shift+right",
                                          "shift+up",
                                          "shift+down",
                                          "z",
                                          "ctrl+y",
                                          "pageup",
                                          "0",
                                          "x",
                                          "drag@500,250,560,300",
                                          "rightclick@500,250"};
    for (uint64_t seed = 1; seed <= 8; seed++) {
        app *state = open_three_boxes("e");
        const world *boxes = &state->doc->drawing.boxes;
        bp_box first[3];
        memcpy(first, boxes->boxes, sizeof first);
        rng random = {seed};
        for (int i = 0; i < 150; i++) {
            assert_true(focus_control(state, "picture"));
            play(state, actions[rng_bits(&random) % COUNT_OF(actions)]);
            const uint32_t box = focused_box(state);
            assert_true(box == BP_NONE || (box < boxes->count && is_focused_box_in_view(state)));
        }
        /* An unsaved drawing that was undone past may have become the oldest step. */
        bool is_back = false;
        do {
            is_back = boxes->count == 3 && memcmp(boxes->boxes, first, sizeof first) == 0;
        } while (!is_back && undo_or_redo(state->doc, -1));
        require(is_back, "seed %d", (int)seed);
        app_destroy(state);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_box_says_where_it_is_and_what_it_hits),
        cmocka_unit_test(what_is_spoken_holds_still_while_the_boxes_move),
        cmocka_unit_test(keys_move_resize_add_and_delete_and_a_run_is_one_undo),
        cmocka_unit_test(a_box_is_let_go_when_the_focus_leaves),
        cmocka_unit_test(arrows_pan_and_the_camera_follows_the_chosen_box),
        cmocka_unit_test(keys_on_a_picture_choose_its_pane),
        cmocka_unit_test(keys_aim_each_query),
        cmocka_unit_test(the_keys_alone_finish_every_page_of_the_lesson),
        cmocka_unit_test(undo_takes_back_any_mixture_of_keys_and_drags),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
