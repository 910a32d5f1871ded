/* The lesson, played through as each page asks, and as it does not. */
#include "driver.h"
#include "lesson_progress.h"
#include "paint_frame.h"
#include "rng.h"

#include <stdio.h>

/* Something done with the mouse alone: a control is clicked, or else the slider is moved, or else
 * there is a drag in the world. */
typedef struct move {
    const char *click;
    double slider;
    float drag[4];
} move;

/* For each page but the last: its answer and part of its result, then a near miss and its hint. */
static const struct {
    move right;
    const char *result;
    move wrong;
    const char *hint;
} answers[] = {
    {{.drag = {290, 570, 374, 654}},
     "15 checks became 21 checks",
     {.drag = {110, 170, 150, 250}},
     "Press where there is no box"},
    {{.slider = 0.33},
     "21 checks became 3 checks",
     {.drag = {110, 170, 150, 250}},
     "One cell holds every box"},
    {{.drag = {430, 240, 480, 240}},
     "That makes 1 missed pair",
     {.drag = {430, 240, 630, 240}},
     "no pair to miss"},
    {{.slider = 0.57},
     "36 cells take 7 checks, where brute force takes 91",
     {.slider = 1},
     "10 checks, with 256 cells"},
    {{.slider = 1}, "36 checks for one pair", {.slider = 0.86}, "With 144 cells"},
    {{.drag = {288, 34, 336, 82}},
     "from 5 nodes to 9 nodes",
     {.drag = {480, 34, 520, 82}},
     "had room for it"},
    {{.slider = 0.01}, "29 checks became 1 check", {.slider = 0.2}, "At a capacity of 2"},
    {{.drag = {294, 154, 416, 233}},
     "4 checks became 10 checks",
     {.drag = {294, 154, 416, 100}},
     "one midline, but not both"},
    {{.slider = 1}, "After 6 splits and 25 nodes", {.slider = 0.4}, "At a limit of 3"},
    {{.drag = {702, 342, 250, 90}},
     "wastes 1 check",
     {.drag = {702, 342, 702, 90}},
     "overlaps no other"},
    {{.drag = {338, 154, 338, 154}},
     "2 boxes, framed in green. That took 5 checks",
     {.drag = {110, 560, 110, 560}},
     "Here it reaches 1 box."},
    {{.click = "click@bands"},
     "6,358 checks, and the quadtree",
     {.drag = {9, 9, 90, 90}},
     "The Bands button"},
};

static void make_move(app *state, const move *made) {
    if (made->click) {
        play(state, made->click);
    } else if (made->slider > 0) {
        slide(state, "setting", made->slider);
    } else {
        drag_in_world(state, made->drag[0], made->drag[1], made->drag[2], made->drag[3]);
    }
}

static app *open_page(size_t index) {
    app *state = open_app("uniform", 2);
    open_lesson(state, index);
    advance(state, 1);
    return state;
}

/* No other icon on the panel has the tick's colour. */
static bool has_tick(const app *state) {
    bool found = false;
    for (size_t i = 0; i < state->ui.list.count; i++) {
        const shape *each = &state->ui.list.shapes[i];
        found |= each->kind == SHAPE_TRIANGLE && each->paint == state->ui.theme->good;
    }
    return found;
}

static void complete_page(app *state) {
    require(!has_tick(state), "page %zu is done at once", lesson_page(state) + 1);
    make_move(state, &answers[lesson_page(state)].right);
    assert_shown(state, answers[lesson_page(state)].result);
    assert_true(has_tick(state));
}

TEST(the_mouse_alone_completes_every_page) {
    app *state = open_app("uniform", 2);
    assert_int_equal(COUNT_OF(answers) + 1, page_count());
    play(state, "click@lesson");
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        advance(state, 5);
        assert_int_equal(number_after(state, "Lesson "), i + 1);
        assert_not_shown(state, answers[i].hint);
        complete_page(state);
        play(state, "click@next");
    }
    assert_shown(state, "broadphase new quadtree mine.c broadphase try mine.c");
    assert_non_null(ui_find(&state->ui, "start-quadtree"));
    play(state, "click@next");
    assert_true(!tool_state(state, &lesson_tool) && lesson_page(state) == 0);
    app_destroy(state);
}

TEST(the_keys_turn_the_pages_and_keep_the_place) {
    app *state = open_page(0);
    play(state, "backspace enter enter backspace l l right right right right right");
    assert_shown(state, "Lesson 2 of");
    assert_shown(state, "4 × 4");
    play(state, "left left left left left");
    assert_shown(state, "1 × 1");
    app_destroy(state);
}

TEST(a_near_miss_gets_a_hint_and_no_tick) {
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        app *state = open_page(i);
        make_move(state, &answers[i].wrong);
        assert_shown(state, answers[i].hint);
        assert_false(has_tick(state));
        app_destroy(state);
    }
}

TEST(a_tick_holds_only_while_it_is_true) {
    static const char *const reverse[] = {"z",     "left", "z",    "left", "left",         "z",
                                          "right", "z",    "left", "z",    "click@500,600"};
    for (size_t i = 0; i < COUNT_OF(reverse); i++) {
        app *state = open_page(i);
        complete_page(state);
        play(state, "move@600,300 move@440,600 move@300,680");
        assert_true(has_tick(state));
        play(state, reverse[i]);
        require(!has_tick(state), "page %zu keeps its tick", i + 1);
        app_destroy(state);
    }
}

static void delete_at(app *state, point at) {
    point_at(state, at.x, at.y);
    press_button(state, MOUSE_RIGHT);
    release_button(state, MOUSE_RIGHT);
    advance(state, 1);
}

TEST(a_page_says_when_it_has_too_many_boxes_or_too_few) {
    app *state = open_page(0);
    for (int i = 0; i < 45; i++) {
        assert_not_shown(state, "too many");
        const int x = 190 + i % 9 * 45;
        const int y = 220 + i / 9 * 45;
        drag_in_world(state, x, y, x + 20, y + 20);
    }
    assert_shown(state, "There are 51 boxes");
    assert_false(has_tick(state));
    play(state, "r");
    static const point boxes[] = {{110, 170}, {310, 90}, {660, 130}, {110, 480}};
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        assert_not_shown(state, "began with");
        delete_at(state, boxes[i]);
    }
    assert_shown(state, "began with 6 boxes, and has 2");
    app_destroy(state);
}

TEST(a_stray_box_drawn_or_deleted_does_not_cost_the_tick) {
    static const struct {
        size_t page;
        point empty, spare_box;
    } cases[] = {{2, {60, 500}, {730, 570}},
                 {5, {480, 34}, {644, 104}},
                 {7, {170, 20}, {94, 74}},
                 {9, {560, 40}, {82, 307}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        app *state = open_page(cases[i].page);
        const world *all = &state->doc->drawing.boxes;
        const size_t first_count = all->count;
        const point at = cases[i].empty;
        drag_in_world(state, at.x, at.y, at.x + 40, at.y + 40);
        assert_int_equal(all->count, first_count + 1);
        make_move(state, &answers[cases[i].page].right);
        assert_true(has_tick(state));
        play(state, "r");
        delete_at(state, cases[i].spare_box);
        assert_int_equal(all->count, first_count - 1);
        make_move(state, &answers[cases[i].page].right);
        assert_true(has_tick(state));
        app_destroy(state);
    }
}

TEST(either_box_moved_as_the_task_says_is_a_missed_pair) {
    static const move moves[] = {{.drag = {200, 120, 340, 120}}, {.drag = {430, 280, 470, 280}}};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        app *state = open_page(2);
        assert_shown(state, "Drag box 0 or 1 right,");
        make_move(state, &moves[i]);
        assert_true(has_tick(state));
        app_destroy(state);
    }
}

TEST(no_grid_takes_under_20_checks_on_the_crowd) {
    app *state = open_page(4);
    assert_contains(page_at(4)->result, "under 20");
    for (size_t i = 0; i < grid_setting.count; i++) {
        choose_setting(state, (int)i);
        advance(state, 1);
        assert_true(focused_pane(state)->run.counts.checks >= 20);
    }
    app_destroy(state);
}

/* ---- The times ---- */

enum { TIMES_PAGE = 11 };

static void wait_for_times(app *state) {
    assert_shown(state, MEASURING_TEXT);
    assert_not_shown(state, " took ");
    for (int i = 0; i < 100 && strstr(screen_text(state), MEASURING_TEXT); i++) {
        assert_false(app_is_idle(state));
        advance(state, 1);
    }
    assert_not_shown(state, MEASURING_TEXT);
}

TEST(times_are_quoted_only_once_settled_and_each_switch_renews_them) {
    app *state = open_page(TIMES_PAGE);
    const method_times *times = &((lesson_state *)tool_state(state, &lesson_tool))->times;
    state->shows_timings = true;
    advance(state, 1);
    wait_for_times(state);
    static const char *const switches[] = {"click@bands", "click@quadtree"};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        play(state, switches[i]);
        assert_shown(state, "being measured");
        wait_for_times(state);
        assert_true(has_tick(state));
        assert_shown(state, format("Bands took %s for 6,358 checks, and the quadtree %s for 4,688",
                                   format_duration(times->ms[OTHER_METHOD]).text,
                                   format_duration(times->ms[FIRST_METHOD]).text)
                                .text);
    }
    play(state, "enter backspace");
    assert_true(has_tick(state));
    play(state, "r");
    assert_false(has_tick(state));
    app_destroy(state);
}

TEST(bands_is_called_faster_only_if_the_quoted_times_say_so) {
    static const struct {
        double quadtree, bands;
        const char *words;
    } cases[] = {{0.150, 0.926, "Bands was no faster"},
                 {0.1501, 0.15, "Bands was no faster"},
                 {0.926, 0.150, "Bands was faster"},
                 {0, 0, "No times are shown"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const method_times times = {.ms = {cases[i].quadtree, cases[i].bands}};
        const short_string sentences = compare_times(&times);
        assert_contains(sentences.text, cases[i].words);
    }
}

/* ---- The ends ---- */

static size_t green_segments(const app *state) {
    size_t count = 0;
    for (size_t i = 0; i < state->ui.list.count; i++) {
        const shape *each = &state->ui.list.shapes[i];
        count += each->kind != SHAPE_TRIANGLE && each->paint == state->ui.theme->good;
    }
    return count;
}

TEST(only_a_page_that_was_done_is_green_in_the_bar) {
    app *state = open_page(0);
    play(state, "enter enter enter");
    assert_int_equal(green_segments(state), 0);
    complete_page(state);
    play(state, "enter enter enter enter enter enter enter enter enter");
    assert_int_equal(green_segments(state), 1);
    app_destroy(state);
}

TEST(a_drag_that_only_passes_through_the_answer_leaves_no_green_in_the_bar) {
    app *state = open_page(2);
    point_at(state, 430, 240);
    press_button(state, MOUSE_LEFT);
    point_at(state, 480, 240);
    advance(state, 1);
    assert_true(has_tick(state));
    point_at(state, 630, 240);
    advance(state, 1);
    release_button(state, MOUSE_LEFT);
    play(state, "enter");
    assert_int_equal(green_segments(state), 0);
    app_destroy(state);
}

static void double_click(app *state, const char *name) {
    const point at = centre_of(ui_find(&state->ui, name)->area);
    move_pointer(state, (point){at.x * state->scale, at.y * state->scale});
    for (int i = 0; i < 2; i++) {
        press_button(state, MOUSE_LEFT);
        release_button(state, MOUSE_LEFT);
        advance(state, 1);
    }
}

TEST(a_double_click_at_either_end_neither_closes_the_lesson_nor_loses_work) {
    static const int sizes[][2] = {{1280, 720}, {390, 664}, {390, 844}, {844, 390}, {820, 1180}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        app *state = open_page(0);
        resize_screen(state, sizes[i][0], sizes[i][1], 1);
        advance(state, 1);
        complete_page(state);
        play(state, "enter");
        double_click(state, "back");
        assert_true(lesson_page(state) == 0 && has_tick(state));
        open_lesson(state, page_count() - 2);
        advance(state, 1);
        double_click(state, "next");
        assert_true(tool_state(state, &lesson_tool) && lesson_page(state) == page_count() - 1);
        app_destroy(state);
    }
}

/* ---- The lines ---- */

static point middle_of(bp_box box) {
    return (point){(box.min_x + box.max_x) / 2, (box.min_y + box.max_y) / 2};
}

/* Two lines can lie along each other only if one passes through a third box's centre. */
static bool check_line_is_clear(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    (void)outcome;
    const app *state = user;
    const world *all = &state->doc->drawing.boxes;
    const point from = middle_of(all->boxes[a]);
    const point along = {middle_of(all->boxes[b]).x - from.x, middle_of(all->boxes[b]).y - from.y};
    const double length = hypot(along.x, along.y);
    for (size_t i = 0; i < all->count; i++) {
        const point to = {middle_of(all->boxes[i]).x - from.x, middle_of(all->boxes[i]).y - from.y};
        const double ahead = (to.x * along.x + to.y * along.y) / length;
        require(i == a || i == b || ahead < 0 || ahead > length ||
                    fabs(to.x * along.y - to.y * along.x) / length > 8,
                "on page %zu, box %zu is on the line from %u to %u", lesson_page(state) + 1, i, a,
                b);
    }
    return true;
}

TEST(where_checks_are_counted_each_has_a_line_of_its_own) {
    for (size_t i = 0; i < 2 * COUNT_OF(answers); i++) {
        app *state = open_page(i / 2);
        if (i % 2) {
            complete_page(state);
        }
        if (page_at(i / 2)->figure == FACT_CHECKS) {
            const bp_search search = {
                .size = sizeof search, .on_check = check_line_is_clear, .user = state};
            bp_counts counts = {0};
            assert_true(state->doc->drawing.boxes.count <= FEW_BOXES);
            assert_true(tool_state(state, &editor_tool) || tool_state(state, &check_lines_tool));
            instance_search(&focused_pane(state)->instance, &search, &counts);
            assert_shown(state,
                         format(" %s ", format_count(counts.checks, "check", "checks").text).text);
        }
        app_destroy(state);
    }
}

/* ---- Random input ---- */

static size_t pick(rng *random, size_t count) {
    return (size_t)(rng_bits(random) % count);
}

/* Any key of any command but those that leave the page or write a file, and the pointer anywhere
 * but on the buttons that leave it. */
static void act_at_random(app *state, rng *random) {
    static const char *const keys[] = {
        "0",    "1",    "2",     "3",      "4",        "5",   "6",      "7",      "8",     "9",
        "a",    "b",    "c",     "d",      "e",        "f",   "g",      "h",      "i",     "j",
        "k",    "m",    "n",     "o",      "p",        "r",   "s",      "t",      "u",     "v",
        "x",    "y",    "z",     "[",      "]",        "+",   "-",      "space",  "tab",   "up",
        "down", "left", "right", "pageup", "pagedown", "f11", "ctrl+z", "ctrl+y", "ctrl+s"};
    static const char *const exits[] = {"next", "back", "close-lesson", "start-quadtree"};
    const size_t kind = pick(random, 10);
    const mouse_button pressed =
        (mouse_button[]){MOUSE_LEFT, MOUSE_LEFT, MOUSE_MIDDLE, MOUSE_RIGHT}[pick(random, 4)];
    bool is_on_exit = false;
    for (size_t i = 0; i < COUNT_OF(exits); i++) {
        const control *found = ui_find(&state->ui, exits[i]);
        is_on_exit |= found && contains(found->area, state->ui.pointer);
    }
    if (kind < 3) {
        press_key(state, keys[pick(random, COUNT_OF(keys))], false);
    } else if (kind < 6 || is_on_exit) {
        move_pointer(state, (point){rng_between(random, 0, 1280), rng_between(random, 0, 720)});
    } else if (kind == 6) {
        turn_wheel(state, rng_between(random, -3, 3));
    } else if (state->pointer.button) {
        release_button(state, state->pointer.button);
    } else {
        press_button(state, pressed);
    }
    advance(state, 1);
    if (tool_in(state, SLOT_DIALOG).state) {
        play(state, "tab esc");
    }
}

/* With the pointer off the window, as what is under it stands out. */
static void take_picture(app *state, painter *frame) {
    message error;
    move_pointer(state, (point){-500, -500});
    advance(state, 1);
    assert_true(paint_frame(frame, state, &error));
}

TEST(no_input_strands_a_page_and_start_over_restores_it) {
    enum { SEEDS = 4, ACTIONS = 400 };
    painter before = {0};
    painter after = {0};
    for (size_t seed = 0; seed < SEEDS * COUNT_OF(answers); seed++) {
        const page *shown = page_at(seed / SEEDS);
        app *state = open_page(seed / SEEDS);
        rng random = {seed + 1};
        take_picture(state, &before);
        for (int i = 0; i < ACTIONS; i++) {
            act_at_random(state, &random);
            require(strstr(screen_text(state), shown->title) && ui_find(&state->ui, "start-over") &&
                        tool_in(state, SLOT_MODE).state ==
                            (shown->mode ? tool_state(state, shown->mode) : NULL) &&
                        !tool_in(state, SLOT_PANEL).state && state->doc->pane_count == 1,
                    "seed %zu, action %d: %s", seed, i, screen_text(state));
        }
        move_pointer(state, (point){-500, -500});
        release_button(state, state->pointer.button ? state->pointer.button : MOUSE_LEFT);
        state->text_scale = 1; /* these two belong to the window */
        state->notice.steps = 0;
        advance(state, 1);
        play(state, "click@start-over");
        take_picture(state, &after);
        require(memcmp(before.picture.pixels, after.picture.pixels, sizeof(colour) * 1280 * 720) ==
                    0,
                "seed %zu: the page looks different", seed);
        complete_page(state);
        app_destroy(state);
    }
    painter_free(&before);
    painter_free(&after);
}

/* ---- The picture ---- */

static size_t pixels_of(const painter *frame, rect area, colour paint) {
    size_t count = 0;
    for (int y = area.y; y < area.y + area.h; y++) {
        for (int x = area.x; x < area.x + area.w; x++) {
            count += frame->picture.pixels[y * frame->picture.width + x] == paint;
        }
    }
    return count;
}

static const int small_sizes[][2] = {{1280, 720}, {390, 664}, {844, 390}, {820, 1180}};

static bool names_a_box(const char *text) {
    for (int digit = 0; digit <= 9; digit++) {
        if (strstr(text, format("ox %d", digit).text) ||
            strstr(text, format("oxes %d", digit).text)) {
            return true;
        }
    }
    return false;
}

TEST(boxes_are_numbered_and_green_is_in_the_picture_just_when_a_sentence_says_so) {
    painter frame = {0};
    for (size_t i = 0; i < TIMES_PAGE * COUNT_OF(small_sizes); i++) {
        const int *size = small_sizes[i % COUNT_OF(small_sizes)];
        app *state = open_page(i / COUNT_OF(small_sizes));
        resize_screen(state, size[0], size[1], 1);
        advance(state, 1);
        make_move(state, &answers[lesson_page(state)].wrong);
        take_picture(state, &frame);
        const size_t green = pixels_of(&frame, state->pane_areas[0], state->ui.theme->good);
        require((green > 0) == (strstr(screen_text(state), "green") != NULL),
                "%zu green pixels at %dx%d for: %s", green, size[0], size[1], screen_text(state));
        viewport port = {.boxes = &state->doc->drawing.boxes};
        lesson_tool.adjust_viewport(tool_state(state, &lesson_tool), &port);
        assert_true(port.shows_numbers || !names_a_box(screen_text(state)));
        assert_true(port.shows_numbers || !focused_pane(state)->config.method->is_tree);
        app_destroy(state);
    }
    painter_free(&frame);
}

TEST(no_number_hides_a_part_of_the_ring_on_two_boxes) {
    app *state = open_page(10);
    resize_screen(state, 390, 664, 1);
    advance(state, 2);
    drag_in_world(state, 560, 380, 560, 380);
    assert_shown(state, "green ring");
    painter frame = {0};
    take_picture(state, &frame);
    const bp_point ring = ((lesson_state *)tool_state(state, &lesson_tool))->judged.ring;
    const transform projection = camera_transform(&state->doc->camera);
    const point at = project(&projection, ring.x, ring.y);
    size_t least = SIZE_MAX;
    size_t most = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        const int x = state->pane_areas[0].x + (int)at.x - (quarter % 2 == 0 ? 40 : 0);
        const int y = state->pane_areas[0].y + (int)at.y - (quarter < 2 ? 40 : 0);
        const size_t green = pixels_of(&frame, (rect){x, y, 40, 40}, state->ui.theme->good);
        least = green < least ? green : least;
        most = green > most ? green : most;
    }
    require(least * 2 > most, "the ring's quarters have from %zu to %zu pixels", least, most);
    painter_free(&frame);
    app_destroy(state);
}

TEST(the_lines_of_a_pair_that_is_checked_many_times_stay_on_its_boxes) {
    painter frame = {0};
    for (size_t i = 0; i < COUNT_OF(small_sizes); i++) {
        app *state = open_page(4);
        resize_screen(state, small_sizes[i][0], small_sizes[i][1], 1);
        advance(state, 1);
        complete_page(state);
        take_picture(state, &frame);
        /* The strip of the world that is under boxes 8 and 9, and the one above them. */
        static const bp_box strips[] = {{440, 457, 830, 464}, {440, 150, 830, 243}};
        const transform projection = camera_transform(&state->doc->camera);
        for (const bp_box *strip = strips; strip < strips + COUNT_OF(strips); strip++) {
            const point from = project(&projection, strip->min_x, strip->min_y);
            const point to = project(&projection, strip->max_x, strip->max_y);
            const rect area = {state->pane_areas[0].x + (int)from.x,
                               state->pane_areas[0].y + (int)from.y, (int)(to.x - from.x),
                               (int)(to.y - from.y)};
            assert_int_equal(pixels_of(&frame, area, state->ui.theme->text), 0);
        }
        app_destroy(state);
    }
    painter_free(&frame);
}

/* ---- The panel ---- */

/* On a small screen, the explanation may scroll out of view once it is dimmed under a hint or a
 * result. On the last page, what follows its button may. */
static void check_nothing_needed_is_hidden(const app *state) {
    const ui *gui = &state->ui;
    const control *start = ui_find(gui, "start-quadtree");
    for (const shape *each = gui->list.shapes; each < gui->list.shapes + gui->list.count; each++) {
        if (!each->text || each->area.y + each->area.h <= each->clip.y + each->clip.h) {
            continue;
        }
        const bool follows_start =
            start && each->area.y >= start->whole_area.y + start->whole_area.h;
        require(is_small_screen(state) && (each->paint == gui->theme->dim || follows_start),
                "at %dx%d, \"%s\" is hidden in: %s", state->width, state->height, each->text,
                screen_text(state));
    }
}

static void check_panel_fits(const app *state) {
    const control *found = ui_find(&state->ui, "lesson-panel");
    check_nothing_needed_is_hidden(state);
    require(state->ui.truncated_labels == 0, "at %dx%d, a label is cut in: %s", state->width,
            state->height, screen_text(state));
    require(!strpbrk(screen_text(state), "{}[]"), "an unknown fact: %s", screen_text(state));
    for (size_t i = 0; i < state->ui.control_count; i++) {
        const rect area = state->ui.controls[i].area;
        if (state->ui.controls[i].role == ROLE_PICTURE) {
            continue;
        }
        assert_true(state->ui.controls[i].panel != 0 || intersect(area, found->area).w == area.w);
    }
}

TEST(every_page_fits_with_its_task_its_hint_and_its_result) {
    static const double sizes[][3] = {
        {1280, 720, 1}, {640, 360, 1}, {1024, 768, 1}, {1024, 768, 1.5}, {1366, 768, 1.25},
        {390, 844, 1},  {390, 664, 1}, {844, 390, 1},  {820, 1180, 1},   {3840, 2160, 1}};
    for (size_t i = 0; i < page_count() * COUNT_OF(sizes); i++) {
        const double *size = sizes[i % COUNT_OF(sizes)];
        app *state = open_page(i / COUNT_OF(sizes));
        state->text_scale = size[2];
        resize_screen(state, (int)size[0], (int)size[1], 1);
        advance(state, 1);
        check_panel_fits(state);
        if (lesson_page(state) < COUNT_OF(answers)) {
            make_move(state, &answers[lesson_page(state)].wrong);
            check_panel_fits(state);
            play(state, "click@start-over");
            complete_page(state);
            check_panel_fits(state);
        }
        app_destroy(state);
    }
}

TEST(leaving_restores_what_was_there) {
    app *state = open_app("mixed", 200);
    static const char *const before[] = {"space", "3", "right", "d", "v", "tab", "e"};
    for (size_t i = 0; i < COUNT_OF(before); i++) {
        play(state, before[i]);
    }
    drag_in_world(state, 5, 5, 90, 90);
    inspect(state, 7);
    camera_zoom(&state->doc->camera, (point){10, 10}, 2);
    const camera eye = state->doc->camera;
    world boxes;
    assert_true(world_copy(&boxes, &state->doc->drawing.boxes));
    static const char *const during[] = {"l", "x", "return", "s", "g", "h", "escape", "escape"};
    for (size_t i = 0; i < COUNT_OF(during); i++) {
        play(state, during[i]);
    }
    assert_int_equal(state->doc->drawing.boxes.count, 201);
    assert_memory_equal(state->doc->drawing.boxes.boxes, boxes.boxes, 201 * sizeof(bp_box));
    assert_memory_equal(&state->doc->camera, &eye, sizeof eye);
    assert_string_equal(describe_method(&state->doc->panes[0].config).text, "quadtree cap 6");
    assert_true(state->doc->paused && state->doc->pane_count == 2 && state->doc->shows_structure &&
                !state->requests.quit);
    assert_true(tool_state(state, &race_tool) && tool_state(state, &verifier_tool) &&
                tool_state(state, &inspector_tool));
    play(state, "z");
    assert_int_equal(state->doc->drawing.boxes.count, 200);
    world_free(&boxes);
    app_destroy(state);
}

/* Finds the words between the facts' names, in order, and returns what follows them. */
static const char *find_words(const char *rest, const char *words) {
    while (words && *words) {
        const size_t length = strcspn(words, "{[\n");
        const short_string part = format("%.*s", (int)length, words);
        rest = strstr(rest, part.text);
        require(rest, "docs/tour.md lacks \"%s\"", part.text);
        words += length + strcspn(words + length, "}]\n");
        words += *words != '\0';
    }
    return rest;
}

TEST(the_tour_has_every_pages_words_and_picture) {
    static char tour[1 << 15];
    const char *source = getenv("SOURCE");
    FILE *stream = source ? fopen(format("%s/docs/tour.md", source).text, "r") : NULL;
    require(stream && fread(tour, 1, sizeof tour - 1, stream) > 0, "no tour");
    (void)fclose(stream);
    for (char *end = tour; (end = strchr(end, '\n'));) {
        *end = ' ';
    }
    const char *rest = tour;
    for (size_t i = 0; i < page_count(); i++) {
        short_string picture = format("images/lesson-%zu.png", i + 1);
        const char *parts[] = {page_at(i)->title, page_at(i)->text, page_at(i)->task.mouse,
                               picture.text, page_at(i)->result};
        for (size_t part = 0; part < COUNT_OF(parts); part++) {
            rest = find_words(rest, parts[part]);
        }
        find_words(tour,
                   i < COUNT_OF(answers) ? answers[i].result : "broadphase new quadtree mine.c");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mouse_alone_completes_every_page),
        cmocka_unit_test(the_keys_turn_the_pages_and_keep_the_place),
        cmocka_unit_test(a_near_miss_gets_a_hint_and_no_tick),
        cmocka_unit_test(a_tick_holds_only_while_it_is_true),
        cmocka_unit_test(a_page_says_when_it_has_too_many_boxes_or_too_few),
        cmocka_unit_test(a_stray_box_drawn_or_deleted_does_not_cost_the_tick),
        cmocka_unit_test(either_box_moved_as_the_task_says_is_a_missed_pair),
        cmocka_unit_test(a_drag_that_only_passes_through_the_answer_leaves_no_green_in_the_bar),
        cmocka_unit_test(no_grid_takes_under_20_checks_on_the_crowd),
        cmocka_unit_test(times_are_quoted_only_once_settled_and_each_switch_renews_them),
        cmocka_unit_test(bands_is_called_faster_only_if_the_quoted_times_say_so),
        cmocka_unit_test(only_a_page_that_was_done_is_green_in_the_bar),
        cmocka_unit_test(a_double_click_at_either_end_neither_closes_the_lesson_nor_loses_work),
        cmocka_unit_test(
            boxes_are_numbered_and_green_is_in_the_picture_just_when_a_sentence_says_so),
        cmocka_unit_test(no_number_hides_a_part_of_the_ring_on_two_boxes),
        cmocka_unit_test(the_lines_of_a_pair_that_is_checked_many_times_stay_on_its_boxes),
        cmocka_unit_test(where_checks_are_counted_each_has_a_line_of_its_own),
        cmocka_unit_test(no_input_strands_a_page_and_start_over_restores_it),
        cmocka_unit_test(every_page_fits_with_its_task_its_hint_and_its_result),
        cmocka_unit_test(leaving_restores_what_was_there),
        cmocka_unit_test(the_tour_has_every_pages_words_and_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
