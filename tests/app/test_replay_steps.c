/* At every step of a replay the sentence, the picture and the list agree with the boxes. Each
 * sentence is read from the screen, and its claims are worked out again here. */
#include "boxes_focus.h"
#include "driver.h"
#include "paint_frame.h"
#include "replay_player.h"
#include "tool_list.h"

#include <math.h>

static painter shot;

static void paint(const app *state) {
    message error;
    require(paint_frame(&shot, state, &error), "%s", error.text);
}

static bp_box box_of(const app *state, int64_t index) {
    assert_in_range(index, 0, state->doc->drawing.boxes.count - 1);
    return state->doc->drawing.boxes.boxes[index];
}

static bool collide(bp_box a, bp_box b) {
    return a.min_x <= b.max_x && b.min_x <= a.max_x && a.min_y <= b.max_y && b.min_y <= a.max_y;
}

/* The number after some words, or -1 if the sentence does not have them. */
static int64_t after(const char *sentence, const char *words) {
    const char *at = strstr(sentence, words);
    if (!at || !strchr("0123456789", at[strlen(words)])) {
        return -1;
    }
    return strtol(at + strlen(words), NULL, 10);
}

static short_string announced(const app *state, const char *topic) {
    const passage_list *all = &state->ui.passages;
    for (size_t i = 0; i < all->announcement_count; i++) {
        if (strcmp(all->announcements[i].topic, topic) == 0) {
            return format("%s", all->announcements[i].text);
        }
    }
    return format("%s", "");
}

/* ---- The picture ---- */

static bool has_pixel(const app *state, int x, int y, colour paint) {
    const canvas part = canvas_part(&shot.picture, state->pane_areas[0]);
    return contains(canvas_area(&part), (point){x, y}) && canvas_row(&part, y)[x] == paint;
}

/* Whether at least half of a frame, `margin` pixels outside the area, has this colour. Labels may
 * hide some of it, and some may be outside the pane. */
static bool is_framed(const app *state, bp_box area, int margin, colour paint) {
    const transform projection = camera_transform(&state->doc->camera);
    const point min = project(&projection, area.min_x, area.min_y);
    const point max = project(&projection, area.max_x, area.max_y);
    const int left = (int)lround(min.x) - margin;
    const int right = (int)lround(max.x) + margin;
    const int top = (int)lround(min.y) - margin;
    const int bottom = (int)lround(max.y) + margin;
    int lit = 0;
    for (int x = left; x <= right; x++) {
        lit += has_pixel(state, x, top, paint) + has_pixel(state, x, bottom - (margin > 0), paint);
    }
    for (int y = top; y <= bottom; y++) {
        lit += has_pixel(state, left, y, paint) + has_pixel(state, right - (margin > 0), y, paint);
    }
    return 4 * lit >= 3 * (right - left + bottom - top);
}

/* A place with no width or height only keeps tags off a line. */
static bool is_tag(placed_label label) {
    return label.box == BP_NONE && label.area.w > 0 && label.area.h > 0;
}

static size_t count_tags(void) {
    size_t tags = 0;
    for (size_t i = 0; i < shot.labels.count; i++) {
        tags += is_tag(shot.labels.labels[i]);
    }
    return tags;
}

static bool has_tag(const app *state, colour paint) {
    for (size_t i = 0; i < shot.labels.count; i++) {
        const rect area = shot.labels.labels[i].area;
        if (is_tag(shot.labels.labels[i]) && has_pixel(state, area.x + area.w / 2, area.y, paint)) {
            return true;
        }
    }
    return false;
}

static void check_box_is_marked(const app *state, int64_t box, const char *sentence) {
    if (box < 0) {
        return;
    }
    require(is_framed(state, box_of(state, box), 4, state->ui.theme->accent),
            "box %ld is not lit: %s", box, sentence);
    bool has_number = false;
    for (size_t i = 0; i < shot.labels.count; i++) {
        has_number |= shot.labels.labels[i].box == box;
    }
    require(has_number, "box %ld has no number: %s", box, sentence);
}

/* ---- The grids ---- */

static bp_box grid_cell(const app *state, int64_t number) {
    const bp_options *options = &state->doc->panes[0].config.options;
    const bp_box all = state->doc->drawing.boxes.bounds;
    const float width = (all.max_x - all.min_x) / (float)options->grid_columns;
    const float height = (all.max_y - all.min_y) / (float)options->grid_rows;
    const int64_t row = number / options->grid_columns;
    const float x = all.min_x + width * (float)(number % options->grid_columns);
    const float y = all.min_y + height * (float)row;
    return (bp_box){x, y, x + width, y + height};
}

static bool is_in_cell(const app *state, int64_t index, bp_box cell) {
    bp_box box = box_of(state, index);
    if (state->doc->panes[0].config.method->inexact) {
        const float x = (box.min_x + box.max_x) / 2;
        const float y = (box.min_y + box.max_y) / 2;
        box = (bp_box){x, y, x, y};
    }
    /* A border belongs to the cell after it. */
    return collide(box, cell) && box.min_x < cell.max_x && box.min_y < cell.max_y;
}

static void check_cell(const app *state, const char *sentence, const int64_t named[2]) {
    const bp_box cell = grid_cell(state, after(sentence, "cell "));
    require(is_framed(state, cell, 0, state->ui.theme->accent), "not lit: %s", sentence);
    require(has_tag(state, state->ui.theme->accent), "not numbered: %s", sentence);
    for (size_t i = 0; i < 2; i++) {
        require(named[i] < 0 || is_in_cell(state, named[i], cell), "%s", sentence);
    }
    if (after(sentence, "holds ") >= 0) {
        int64_t inside = 0;
        for (int64_t box = 0; box < (int64_t)state->doc->drawing.boxes.count; box++) {
            inside += is_in_cell(state, box, cell);
        }
        require(inside == after(sentence, "holds "), "%s It holds %ld", sentence, inside);
    }
}

/* ---- The sweep's list ---- */

static float begin_of(const app *state, int64_t index) {
    const bool along_y = state->doc->panes[0].config.options.axis == BP_AXIS_Y;
    return along_y ? box_of(state, index).min_y : box_of(state, index).min_x;
}

static void check_list(const app *state, const char *sentence, const int64_t named[2]) {
    const rect list = ui_find(&state->ui, "sorted-list")->area;
    const bool is_sorted = !strstr(sentence, "runs from");
    bool is_lit[2] = {named[0] < 0, named[1] < 0};
    int64_t previous = -1;
    for (size_t i = 1; i < state->ui.list.count; i++) {
        const shape *each = &state->ui.list.shapes[i];
        if (!each->text || !contains(list, each->points[0])) {
            continue;
        }
        if (!strchr("0123456789", each->text[0])) {
            require(!is_sorted || !strstr(each->text, "numbers"), "%s %s", sentence, each->text);
            continue;
        }
        const int64_t box = strtol(each->text, NULL, 10);
        if (previous >= 0) {
            require(is_sorted ? begin_of(state, previous) <= begin_of(state, box) : previous < box,
                    "%ld is listed before %ld: %s", previous, box, sentence);
        }
        previous = box;
        const bool has_accent = each[-1].paint == state->ui.theme->accent;
        require(!has_accent || box == named[0] || box == named[1], "%ld is lit: %s", box, sentence);
        is_lit[0] |= has_accent && box == named[0];
        is_lit[1] |= has_accent && box == named[1];
    }
    require(previous >= 0 && is_lit[0] && is_lit[1], "the list does not show: %s", sentence);
}

static void check_span(const app *state, const char *sentence, int64_t box) {
    const bool along_y = state->doc->panes[0].config.options.axis == BP_AXIS_Y;
    const double from = strtod(strstr(sentence, "from ") + strlen("from "), NULL);
    assert_true(fabs(from - begin_of(state, box)) < 0.01);
    assert_contains(sentence, along_y ? " on y" : " on x");
}

/* ---- Every step ---- */

/* `named` holds the boxes of the step before, and gets this step's. */
static void find_named_boxes(const char *sentence, int64_t named[2]) {
    if (strncmp(sentence, "Both ", strlen("Both ")) == 0) {
        return;
    }
    named[0] = max_int((int)after(sentence, "ox "), (int)after(sentence, "Report boxes "));
    named[1] = after(sentence, strstr(sentence, "Report boxes ") ? " and " : "against box ");
}

static void check_every_step(app *state, bool paints) {
    const method_info *method = state->doc->panes[0].config.method;
    int64_t named[2] = {-1, -1};
    short_string step = announced(state, "step");
    for (; !strstr(step.text, "Done: "); step = announced(state, "step")) {
        const char *sentence = step.text;
        find_named_boxes(sentence, named);
        if (named[1] >= 0) {
            const bool is_hit = collide(box_of(state, named[0]), box_of(state, named[1]));
            require(is_hit == !strstr(sentence, "they are apart"), "%s", sentence);
        }
        if (paints) {
            paint(state);
            check_box_is_marked(state, named[0], sentence);
            check_box_is_marked(state, named[1], sentence);
        }
        if (strstr(sentence, "The line reaches")) {
            assert_contains(sentence, "those after it"); /* earlier boxes are not checked again */
        }
        if (after(sentence, "cell ") >= 0) {
            check_cell(state, sentence, named);
        }
        if (strstr(sentence, "runs from")) {
            check_span(state, sentence, named[0]);
        }
        if (method == method_named("sweep") && ui_find(&state->ui, "sorted-list")) {
            check_list(state, sentence, named);
        }
        play(state, "n");
    }
}

static app *open_replay(const char *method, scene_options scene, bp_options options) {
    app *state = open_app("uniform", 1);
    assert_true(show_scene(state->doc, scene));
    play(state, method_named(method)->key);
    state->doc->panes[0].config.options = options;
    state->doc->changes |= CHANGED_METHOD;
    play(state, "space t b");
    camera_fit(&state->doc->camera);
    return state;
}

static const bp_options settings[] = {
    {.grid_columns = 4, .grid_rows = 4, .axis = BP_AXIS_X},
    {.grid_columns = 7, .grid_rows = 3, .capacity = 1, .max_depth = 4, .axis = BP_AXIS_Y}};

static scene_options twelve_boxes(const char *scene, uint64_t seed) {
    return (scene_options){scene_named(scene), 12, seed, 80};
}

TEST(the_sentence_the_picture_and_the_list_agree_at_every_step) {
    static const char *const scenes[] = {"uniform", "pile", "cross", "uniform"};
    for (size_t i = 0; method_at(i); i++) {
        for (size_t run = 0; run < COUNT_OF(scenes); run++) {
            app *state = open_replay(method_at(i)->name, twelve_boxes(scenes[run], run + 1),
                                     settings[run % 2]);
            if (run == 3) {
                resize_screen(state, 390, 664, 1);
                advance(state, 1);
            }
            check_every_step(state, true);
            app_destroy(state);
        }
    }
}

TEST(a_long_list_keeps_the_steps_boxes_in_view) {
    app *state =
        open_replay("sweep", (scene_options){scene_named("column"), 40, 1, 10}, settings[0]);
    check_every_step(state, false);
    app_destroy(state);
}

TEST(a_cell_or_a_box_that_is_out_of_view_is_pointed_to) {
    app *state = open_replay("grid", twelve_boxes("uniform", 1), settings[0]);
    state->doc->camera.zoom = 40;
    state->doc->camera.centre = (point){1200, 60};
    advance(state, 1);
    paint(state);
    assert_int_equal(count_tags(), 2);
    assert_true(has_tag(state, state->ui.theme->accent));
    app_destroy(state);
}

static rect area_of(const app *state, int64_t index) {
    const transform projection = camera_transform(&state->doc->camera);
    const bp_box box = box_of(state, index);
    const point min = project(&projection, box.min_x, box.min_y);
    const point max = project(&projection, box.max_x, box.max_y);
    return (rect){(int)lround(min.x), (int)lround(min.y), (int)lround(max.x - min.x),
                  (int)lround(max.y - min.y)};
}

static bool is_under_label(rect area) {
    for (size_t i = 0; i < shot.labels.count; i++) {
        const rect both = intersect(area, shot.labels.labels[i].area);
        if (both.w > 0 && both.h > 0) {
            return true;
        }
    }
    return false;
}

TEST(among_many_boxes_the_steps_boxes_are_numbered_and_no_tag_covers_them) {
    const scene_options scene = {scene_named("uniform"), 1000, 1, 10};
    app *state = open_replay("brute", scene, settings[0]);
    play(state, "n");
    paint(state);
    assert_int_equal(count_tags(), 2);
    app_destroy(state);

    state = open_replay("grid", scene, settings[0]);
    state->doc->selected = 110;
    for (int step = 0; step < 60; step++) {
        play(state, "n");
        paint(state);
        const short_string sentence = announced(state, "step");
        require(!is_under_label(area_of(state, after(sentence.text, "ox "))), "%s", sentence.text);
        assert_false(is_under_label(grow(area_of(state, 110), 4)));
    }
    app_destroy(state);
}

static const replay_log *log_of(app *state) {
    const replay_state *replay = tool_state(state, &replay_tool);
    return &replay->log;
}

static app *open_on_phone(const char *method, scene_options scene) {
    app *state = open_replay(method, scene, settings[0]);
    resize_screen(state, 390, 664, 1);
    advance(state, 1);
    return state;
}

static point pixel_of(const app *state, double x, double y) {
    const transform projection = camera_transform(&state->doc->camera);
    return project(&projection, x, y);
}

static void check_no_tag_covers(point from, point to, const char *sentence) {
    for (size_t i = 0; i < shot.labels.count; i++) {
        if (!is_tag(shot.labels.labels[i])) {
            continue;
        }
        const rect inside = grow(shot.labels.labels[i].area, -3); /* its corners are round */
        for (int part = 0; part <= 200; part++) {
            const point at = {from.x + (to.x - from.x) * part / 200,
                              from.y + (to.y - from.y) * part / 200};
            require(!contains(inside, at), "a tag covers the line: %s", sentence);
        }
    }
}

/* No line or frame was painted through a tag if its left margin still has the tag's background. */
static void check_tags_are_whole(const app *state, const char *sentence) {
    for (size_t i = 0; i < shot.labels.count; i++) {
        const rect area = shot.labels.labels[i].area;
        for (int y = 6; is_tag(shot.labels.labels[i]) && y < area.h - 6; y++) {
            require(has_pixel(state, area.x + 3, area.y + y, state->ui.theme->panel),
                    "a tag is crossed: %s", sentence);
        }
    }
}

static void check_tags_and_lines(app *state) {
    const replay_log *log = log_of(state);
    const short_string sentence = announced(state, "step");
    const log_entry *step = log->playhead.step;
    paint(state);
    check_tags_are_whole(state, sentence.text);
    if (step->kind == EVENT_CHECK) {
        check_no_tag_covers(centre_of(area_of(state, step->a)), centre_of(area_of(state, step->b)),
                            sentence.text);
        assert_true(log->box_count <= FEW_BOXES || count_tags() >= 2);
    }
    if (strstr(sentence.text, "The line reaches")) {
        bp_box swept = state->doc->drawing.boxes.bounds;
        if (log->is_banded) {
            swept = log->cells.cells[log->playhead.cell].cell.box;
        }
        const float x = box_of(state, step->a).min_x;
        check_no_tag_covers(pixel_of(state, x, swept.min_y), pixel_of(state, x, swept.max_y),
                            sentence.text);
    }
}

TEST(tags_and_the_steps_lines_do_not_cover_each_other) {
    static const char *const methods[] = {"bands", "brute", "grid", "quadtree", "sweep", "bvh"};
    static const size_t counts[] = {6, 12, 300};
    for (size_t i = 0; i < COUNT_OF(methods) * COUNT_OF(counts); i++) {
        const size_t count = counts[i % COUNT_OF(counts)];
        const scene_options scene = {scene_named("uniform"), count, 1, count > 12 ? 10 : 80};
        app *state = open_on_phone(methods[i / COUNT_OF(counts)], scene);
        state->doc->selected = 1;
        slide(state, "progress", 0.5);
        for (int step = 0; step < 60 && !strstr(screen_text(state), "Done: "); step++) {
            check_tags_and_lines(state);
            play(state, "n");
        }
        app_destroy(state);
    }
}

static void step_to(app *state, const char *words) {
    while (!strstr(announced(state, "step").text, words)) {
        assert_not_shown(state, "Done: ");
        play(state, "n");
    }
}

TEST(the_line_sticks_out_of_a_thin_band) {
    app *state = open_on_phone("bands", (scene_options){scene_named("uniform"), 1000, 1, 10});
    slide(state, "progress", 0.8);
    step_to(state, "The line reaches");
    paint(state);
    const replay_log *log = log_of(state);
    const bp_box band = log->cells.cells[log->playhead.cell].cell.box;
    const float x = box_of(state, log->playhead.step->a).min_x;
    const point middle = pixel_of(state, x, (band.min_y + band.max_y) / 2);
    for (int y = -12; y <= 12; y += 24) {
        assert_true(
            has_pixel(state, (int)lround(middle.x), (int)middle.y + y, state->ui.theme->accent));
    }
    app_destroy(state);
}

static size_t count_lit_labels_in_tree(const app *state) {
    const rect area = ui_find(&state->ui, "tree")->area;
    size_t count = 0;
    for (size_t i = 0; i < state->ui.list.count; i++) {
        const shape *each = &state->ui.list.shapes[i];
        count +=
            each->text && contains(area, each->points[0]) && each->paint == state->ui.theme->accent;
    }
    return count;
}

/* Boxes 8 and 3 lie across the root's midline, and box 6 is in its top left child. */
TEST(a_quadtrees_check_lights_the_node_of_each_box) {
    app *state = open_replay("quadtree", twelve_boxes("uniform", 1), settings[0]);
    const bp_box all = state->doc->drawing.boxes.bounds;
    const bp_box top_left = {all.min_x, all.min_y, all.max_x / 2, all.max_y / 2};
    step_to(state, "holds 2 boxes, not counting those in its children.");
    step_to(state, "box 8 against box 3");
    assert_int_equal(count_lit_labels_in_tree(state), 1);
    step_to(state, "box 8 against box 6");
    assert_int_equal(count_lit_labels_in_tree(state), 2);
    paint(state);
    const point corner = pixel_of(state, top_left.max_x, top_left.max_y / 2);
    assert_true(has_pixel(state, (int)lround(corner.x), (int)corner.y, state->ui.theme->accent));
    step_to(state, "Search this node, which holds 2 boxes.");
    assert_int_equal(count_lit_labels_in_tree(state), 1);
    app_destroy(state);
}

TEST(the_band_above_is_lit_when_the_sentence_names_it) {
    app *state = open_replay("bands", twelve_boxes("uniform", 1), settings[0]);
    step_to(state, "in the band above");
    paint(state);
    const bp_box all = state->doc->drawing.boxes.bounds;
    const point top_of_second_band = pixel_of(state, all.max_x / 2, all.max_y / 4);
    assert_true(has_pixel(state, (int)top_of_second_band.x, (int)lround(top_of_second_band.y),
                          state->ui.theme->accent));
    app_destroy(state);
}

TEST(a_count_has_a_comma_and_a_boxs_number_has_none) {
    const scene_options scene = {scene_named("uniform"), 3000, 1, 2};
    app *state = open_replay("bvh", scene, settings[0]);
    play(state, "n");
    assert_shown(state, "3,000 boxes are too many");
    assert_contains(announced(state, "step").text, "cut them: 1,");
    play(state, "n");
    assert_contains(announced(state, "step").text, "groups of 1,");
    assert_contains(announced(state, "step").text, " and 1,");
    app_destroy(state);

    state = open_replay("grid", scene, (bp_options){.grid_columns = 1, .grid_rows = 1});
    replay_state *replay = tool_state(state, &replay_tool);
    go_to_step(replay, 2999);
    play(state, "n");
    assert_string_equal(announced(state, "step").text, "Box 2999 goes in cell 0.");
    play(state, "n");
    assert_string_equal(announced(state, "step").text, "Search cell 0, which holds 3,000 boxes.");
    app_destroy(state);
}

TEST(no_number_covers_a_dot_of_the_centre_grid) {
    for (int size = 30; size <= 150; size += 10) {
        scene_options scene = twelve_boxes("uniform", (uint64_t)size);
        scene.box_size = (float)size;
        app *state = open_replay("centre-grid", scene, settings[0]);
        slide(state, "progress", 0.9);
        paint(state);
        size_t numbers = 0;
        for (size_t i = 0; i < shot.labels.count; i++) {
            numbers += shot.labels.labels[i].box != BP_NONE;
        }
        assert_int_equal(numbers, 12);
        for (int64_t box = 0; box < 12; box++) {
            require(!is_under_label(centred(area_of(state, box), 4, 4)), "box %ld of size %d", box,
                    size);
        }
        app_destroy(state);
    }
}

TEST(the_centre_grids_end_counts_every_missed_pair) {
    app *state = open_replay("centre-grid", (scene_options){scene_named("uniform"), 200, 1, 60},
                             settings[0]);
    int64_t pairs = 0;
    for (int64_t a = 0; a < 200; a++) {
        for (int64_t b = 0; b < a; b++) {
            pairs += collide(box_of(state, a), box_of(state, b));
        }
    }
    slide(state, "progress", 1.5);
    const short_string end = announced(state, "step");
    assert_true(after(end.text, "missed ") > 1);
    assert_int_equal(after(end.text, "found ") + after(end.text, "missed "), pairs);
    app_destroy(state);
}

TEST(bvh_nodes_with_the_same_bounds_are_said_to_be_drawn_as_one) {
    app *state = open_app("uniform", 8);
    play(state, "space");
    for (size_t i = 0; i < 8; i++) {
        state->doc->drawing.boxes.boxes[i] = (bp_box){100, 100, 200, 200};
    }
    play(state, "5 t b n n");
    assert_contains(announced(state, "step").text, "halve the list");
    play(state, "n");
    assert_contains(announced(state, "step").text, "so they are drawn as one");
    check_every_step(state, false);
    assert_contains(announced(state, "step").text, "28 checks found 28 pairs");
    app_destroy(state);
}

/* ---- The controls ---- */

static void click_box(app *state, int64_t index) {
    const bp_box box = box_of(state, index);
    point_at(state, (box.min_x + box.max_x) / 2, (box.min_y + box.max_y) / 2);
    press_button(state, MOUSE_LEFT);
    release_button(state, MOUSE_LEFT);
    advance(state, 1);
}

TEST(a_click_inspects_a_box_and_keeps_the_place) {
    app *state = open_replay("brute", twelve_boxes("uniform", 1), settings[0]);
    play(state, "n n");
    const rect before = state->pane_areas[0];
    click_box(state, 2);
    assert_int_equal(number_after(state, " step "), 3);
    assert_memory_equal(&before, &state->pane_areas[0], sizeof before);
    assert_shown(state, "Box 2 has so far been checked against box 0.");
    assert_contains(announced(state, "inspected").text, "It is paired with no box.");
    play(state, "b");
    assert_shown(state, "Box 2 has not been checked so far.");
    assert_int_equal(state->doc->selected, 2);

    drag_in_world(state, 1270, 10, 1270, 10);
    assert_not_shown(state, "so far");
    assert_int_equal(number_after(state, " step "), 2);
    app_destroy(state);
}

TEST(enter_on_the_picture_inspects_each_box_in_turn) {
    app *state = open_replay("brute", twelve_boxes("uniform", 1), settings[0]);
    play(state, "n f10");
    for (int i = 0; i < 30 && !boxes_have_focus(state); i++) {
        play(state, "tab");
    }
    play(state, "enter");
    assert_shown(state, "Box 0 has so far been checked against box 1.");
    play(state, "enter");
    assert_shown(state, "Box 1 has so far been checked against box 0.");
    play(state, "esc");
    assert_not_shown(state, "so far");
    assert_int_equal(number_after(state, " step "), 2);
    app_destroy(state);
}

TEST(play_at_the_end_starts_again) {
    app *state = open_replay("grid", twelve_boxes("uniform", 1), settings[0]);
    slide(state, "progress", 1.5);
    for (int round = 0; round < 2; round++) {
        assert_shown(state, "Done: ");
        play(state, "click@pause");
        assert_int_equal(number_after(state, " step "), 1);
        assert_true(app_update(state, 31 * STEPS_PER_SECOND, &(message){""}));
    }
    app_destroy(state);
}

/* ---- A wrong method ---- */

/* Included only here, because its type `box` would clash with the variables above. */
#include "exercise.h"

static void miss_a_pair(exercise *ex) {
    (void)check(ex, 0, 2);
}

static void report_twice(exercise *ex) {
    report(ex, 0, 1);
    report(ex, 1, 0);
}

static void report_too_much(exercise *ex) {
    report(ex, 0, 1);
    report(ex, 2, 1);
}

static void report_rightly(exercise *ex) {
    report(ex, 1, 0);
}

TEST(a_students_wrong_pair_is_marked_from_the_start_and_named_at_the_end) {
    static const struct {
        exercise_fn *find_pairs;
        const char *ending;
    } cases[] = {{miss_a_pair, "Boxes 0 and 1 collide, but were missed."},
                 {report_twice, "boxes 0 and 1 were reported more than once."},
                 {report_too_much, "boxes 1 and 2 were reported, but do not collide."},
                 {report_rightly, "found 1 pair."}};
    static const bp_box boxes[] = {
        {100, 100, 200, 200}, {150, 150, 300, 300}, {700, 400, 800, 500}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const textbook book = {.find_pairs = cases[i].find_pairs, .file = "mine.c", .source = ""};
        const method_info method = {"mine", "Mine", "9", "", .textbook = &book, .is_plugin = true};
        method_append(&method);
        app *state = open_app("uniform", COUNT_OF(boxes));
        play(state, "space");
        memcpy(state->doc->drawing.boxes.boxes, boxes, sizeof boxes);
        play(state, "9 t b");
        paint(state);
        assert_int_equal(has_tag(state, state->ui.theme->bad),
                         cases[i].find_pairs != report_rightly);
        play(state, "n n");
        assert_contains(announced(state, "step").text, cases[i].ending);
        app_destroy(state);
        method_append(NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sentence_the_picture_and_the_list_agree_at_every_step),
        cmocka_unit_test(a_long_list_keeps_the_steps_boxes_in_view),
        cmocka_unit_test(a_cell_or_a_box_that_is_out_of_view_is_pointed_to),
        cmocka_unit_test(among_many_boxes_the_steps_boxes_are_numbered_and_no_tag_covers_them),
        cmocka_unit_test(tags_and_the_steps_lines_do_not_cover_each_other),
        cmocka_unit_test(the_line_sticks_out_of_a_thin_band),
        cmocka_unit_test(a_quadtrees_check_lights_the_node_of_each_box),
        cmocka_unit_test(the_band_above_is_lit_when_the_sentence_names_it),
        cmocka_unit_test(a_count_has_a_comma_and_a_boxs_number_has_none),
        cmocka_unit_test(no_number_covers_a_dot_of_the_centre_grid),
        cmocka_unit_test(the_centre_grids_end_counts_every_missed_pair),
        cmocka_unit_test(bvh_nodes_with_the_same_bounds_are_said_to_be_drawn_as_one),
        cmocka_unit_test(a_click_inspects_a_box_and_keeps_the_place),
        cmocka_unit_test(enter_on_the_picture_inspects_each_box_in_turn),
        cmocka_unit_test(play_at_the_end_starts_again),
        cmocka_unit_test(a_students_wrong_pair_is_marked_from_the_start_and_named_at_the_end),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    painter_free(&shot);
    return failures;
}
