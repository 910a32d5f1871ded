/* Every sentence of every hint is read, and what it claims is checked against the boxes. A sentence
 * that this file does not know fails the test. */
#include "driver.h"
#include "lesson_progress.h"
#include "rng.h"

#include <stdio.h>

enum { MAX_BOXES = 64, ACROSS = -1 };

/* ---- The oracle ---- */

typedef struct scene_copy {
    int page; /* from 1 */
    size_t count, first_count;
    bp_box of[MAX_BOXES];
    float width, height;
    bp_options options;
    bp_box blast;
    bool has_run_bands;
} scene_copy;

static bool bars_meet(bp_box a, bp_box b) {
    return !(a.max_x < b.min_x || b.max_x < a.min_x);
}

static float height_between(bp_box a, bp_box b) {
    return fmaxf(a.min_y - b.max_y, b.min_y - a.max_y);
}

static bool meet(bp_box a, bp_box b) {
    return bars_meet(a, b) && height_between(a, b) <= 0;
}

static bp_box dot_of(bp_box box) {
    const float x = (box.min_x + box.max_x) / 2;
    const float y = (box.min_y + box.max_y) / 2;
    return (bp_box){x, y, x, y};
}

static int midlines_crossed(const scene_copy *all, bp_box box) {
    return (box.min_x < all->width / 2 && box.max_x >= all->width / 2) +
           (box.min_y < all->height / 2 && box.max_y >= all->height / 2);
}

static int quarter(const scene_copy *all, bp_box box) {
    if (midlines_crossed(all, box) > 0) {
        return ACROSS;
    }
    return (box.min_x >= all->width / 2) + 2 * (box.min_y >= all->height / 2);
}

static size_t boxes_in(const scene_copy *all, int wanted) {
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        count += quarter(all, all->of[i]) == wanted;
    }
    return count;
}

static size_t most_in_a_quarter(const scene_copy *all) {
    size_t most = 0;
    for (int i = 0; i < 4; i++) {
        if (boxes_in(all, i) > most) {
            most = boxes_in(all, i);
        }
    }
    return most;
}

static size_t boxes_meeting(const scene_copy *all, bp_box area) {
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        count += meet(all->of[i], area);
    }
    return count;
}

/* The checks that a grid makes among the first `among` boxes. */
static size_t grid_checks(const scene_copy *all, uint32_t columns, size_t among) {
    const float width = all->width / (float)columns;
    const float height = all->height / (float)columns;
    size_t checks = 0;
    for (uint32_t row = 0; row < columns; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            const float x = (float)column * width;
            const float y = (float)row * height;
            const bp_box cell = {x, y, x + width - 0.01F, y + height - 0.01F};
            size_t load = 0;
            for (size_t i = 0; i < among; i++) {
                if (meet(all->of[i], cell)) {
                    checks += load++;
                }
            }
        }
    }
    return checks;
}

/* Distant boxes have room for a third between them. */
static bool do_distant_boxes_share_a_cell(const scene_copy *all) {
    scene_copy two = *all;
    for (size_t a = 0; a < all->count; a++) {
        for (size_t b = 0; b < a; b++) {
            two.of[0] = all->of[a];
            two.of[1] = all->of[b];
            const float width = two.of[0].max_x - two.of[0].min_x;
            const float gap = fabsf(two.of[0].min_x - two.of[1].min_x) - width;
            if (gap >= width && grid_checks(&two, all->options.grid_columns, 2) > 0) {
                return true;
            }
        }
    }
    return false;
}

static size_t missed_pairs(const scene_copy *all) {
    size_t count = 0;
    for (size_t a = 0; a < all->count; a++) {
        for (size_t b = 0; b < a; b++) {
            count += meet(all->of[a], all->of[b]) &&
                     quarter(all, dot_of(all->of[a])) != quarter(all, dot_of(all->of[b]));
        }
    }
    return count;
}

static bool is_high_above(bp_box a, bp_box b) {
    return bars_meet(a, b) && height_between(a, b) >= 80;
}

static bool has_box_high_above(const scene_copy *all) {
    for (size_t a = 0; a < all->count; a++) {
        for (size_t b = 0; b < a; b++) {
            if (is_high_above(all->of[a], all->of[b])) {
                return true;
            }
        }
    }
    return false;
}

static bool has_box_on_both_midlines(const scene_copy *all) {
    for (size_t i = 0; i < all->count; i++) {
        if (midlines_crossed(all, all->of[i]) == 2) {
            return true;
        }
    }
    return false;
}

static bool deserves_tick(const scene_copy *all) {
    if (all->page != 12 && (all->count < 3 || all->count > 50)) {
        return false;
    }
    const bp_box *of = all->of;
    switch (all->page) {
    case 1:
        return all->count >= 7;
    case 2:
        return all->options.grid_columns > 1;
    case 3:
        return meet(of[0], of[1]) && quarter(all, dot_of(of[0])) != quarter(all, dot_of(of[1]));
    case 4:
        return grid_checks(all, all->options.grid_columns, all->count) < 10;
    case 5:
        return grid_checks(all, all->options.grid_columns, 8) == 0;
    case 6:
        return most_in_a_quarter(all) > 2;
    case 7:
        return all->options.capacity == 1;
    case 8:
        return has_box_on_both_midlines(all);
    case 9:
        return all->options.max_depth == 6;
    case 10:
        return has_box_high_above(all);
    case 11:
        return boxes_meeting(all, all->blast) == 2;
    default:
        return all->has_run_bands;
    }
}

static bool do_first_two_meet(const scene_copy *all) {
    return meet(all->of[0], all->of[1]);
}

/* Whether some move of `moved`, which is in `all`, reaches the goal by the way that `words` name.
 */
static bool does_way_lead_to(scene_copy *all, bp_box *moved, const char *words,
                             bool (*goal)(const scene_copy *)) {
    const short_string way = format("%.*s", (int)strcspn(words, ",."), words);
    const int dx = (strstr(way.text, "right") != NULL) - (strstr(way.text, "left") != NULL);
    const int dy = (strstr(way.text, "down") != NULL) - (strstr(way.text, "up") != NULL);
    const bp_box from = *moved;
    bool leads = false;
    for (int x = abs(dx); x <= 900 * abs(dx) && !leads; x += 3) {
        for (int y = abs(dy); y <= 900 * abs(dy) && !leads; y += 3) {
            const float by_x = (float)clamp(x * dx, -from.min_x, all->width - from.max_x);
            const float by_y = (float)clamp(y * dy, -from.min_y, all->height - from.max_y);
            *moved = (bp_box){from.min_x + by_x, from.min_y + by_y, from.max_x + by_x,
                              from.max_y + by_y};
            leads = goal(all);
        }
    }
    *moved = from;
    return leads;
}

static bool does_slider_lead_to_tick(scene_copy all, int direction) {
    const page *shown = page_at((size_t)all.page - 1);
    const size_t from = shown->slider->index(&all.options);
    for (size_t i = 0; i < shown->slider_values; i++) {
        shown->slider->set(&all.options, i);
        if ((direction > 0 ? i > from : i < from) && deserves_tick(&all)) {
            return true;
        }
    }
    return false;
}

/* ---- Reading a sentence ---- */

typedef struct claim {
    const char *text;
    size_t n[4];      /* what stood for each # */
    int quarter;      /* what stood for @ */
    const char *rest; /* what stood for * */
} claim;

/* In `pattern`, # is a number, @ is a quarter's name, and * is the rest of the sentence. */
static bool reads(claim *said, const char *pattern) {
    static const char *const names[] = {"top left", "top right", "bottom left", "bottom right"};
    const char *at = said->text;
    size_t numbers = 0;
    for (; *pattern && *pattern != '*'; pattern++) {
        const char *before = at;
        if (*pattern == '#') {
            char *end;
            said->n[numbers++] = strtoul(at, &end, 10);
            at = end;
        } else if (*pattern == '@') {
            for (int i = 0; i < 4 && at == before; i++) {
                if (strncmp(at, names[i], strlen(names[i])) == 0) {
                    said->quarter = i;
                    at += strlen(names[i]);
                }
            }
        } else if (*at == *pattern) {
            at++;
        }
        if (at == before) {
            return false;
        }
    }
    said->rest = at;
    return *pattern == '*' || *at == '\0';
}

typedef struct evidence {
    scene_copy all;
    const judgement *marks; /* what is framed or ringed in the picture */
    bool has_parted_pair;   /* an earlier sentence said that boxes 0 and 1 are apart */
} evidence;

static bool frames_quarter(const evidence *seen, int wanted) {
    const bp_box frame = seen->marks->frame;
    return seen->marks->has_frame && quarter(&seen->all, dot_of(frame)) == wanted &&
           frame.max_x - frame.min_x == seen->all.width / 2;
}

static bool frames_cell_of(const evidence *seen, size_t a, size_t b) {
    const scene_copy *all = &seen->all;
    const bp_box frame = seen->marks->frame;
    if (!seen->marks->has_frame || !meet(frame, all->of[a]) || !meet(frame, all->of[b])) {
        return false;
    }
    const float share = all->width / (frame.max_x - frame.min_x);
    if (all->page == 5) {
        return fabsf(share - (float)all->options.grid_columns) < 0.01F;
    }
    if (all->page == 9) {
        return fabsf(share - (float)(1 << all->options.max_depth)) < 0.01F;
    }
    /* It is a leaf only if it is within the capacity. */
    return boxes_meeting(all, frame) <= all->options.capacity;
}

static bool is_place_ringed(const evidence *seen, const char *words) {
    claim place = {.text = strstr(words, "green ring")};
    if (!place.text) {
        return true;
    }
    const bp_point ring = seen->marks->ring;
    bool is_named = seen->marks->has_ring;
    if (reads(&place, "green ring at #, #*")) {
        is_named &= fabsf(ring.x - (float)place.n[0]) < 1 && fabsf(ring.y - (float)place.n[1]) < 1;
    }
    const bp_box spot = {ring.x, ring.y, ring.x, ring.y};
    if (seen->all.page == 11) {
        return is_named && boxes_meeting(&seen->all, spot) == 2;
    }
    return is_named && ring.x == seen->all.width / 2 && ring.y == seen->all.height / 2;
}

static bool is_move_sound(evidence *seen, size_t box, const char *words) {
    scene_copy *all = &seen->all;
    claim target = {.text = strstr(words, "into the ")};
    if (target.text) {
        const bool is_framed = reads(&target, "into the @ quarter, framed in green") &&
                               frames_quarter(seen, target.quarter);
        if (!is_framed || boxes_in(all, target.quarter) != 2) {
            return false;
        }
    }
    return is_place_ringed(seen, words) &&
           does_way_lead_to(all, &all->of[box], words,
                            seen->has_parted_pair ? do_first_two_meet : deserves_tick);
}

static bool has_changed_box(const scene_copy *all) {
    const bp_box *first = page_at((size_t)all->page - 1)->layout->boxes;
    for (size_t i = 0; i < all->first_count; i++) {
        if (first[i].min_x != all->of[i].min_x || first[i].max_x != all->of[i].max_x ||
            first[i].min_y != all->of[i].min_y || first[i].max_y != all->of[i].max_y) {
            return true;
        }
    }
    return false;
}

static size_t bars_meeting(const scene_copy *all, size_t box) {
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        count += i != box && bars_meet(all->of[i], all->of[box]);
    }
    return count;
}

static bool is_instruction(claim *said) {
    static const char *const instructions[] = {"Press where there is no box*",
                                               "Touch where there is no box*",
                                               "Press Tab until the boxes*",
                                               "Then press A",
                                               "Start over*",
                                               "Make it smaller",
                                               "Draw one there",
                                               "Add one with A, and move it there",
                                               "The Cells slider is below",
                                               "The Bands button is below",
                                               "Move both boxes nearer to the middle of the world"};
    for (size_t i = 0; i < COUNT_OF(instructions); i++) {
        if (reads(said, instructions[i])) {
            return true;
        }
    }
    return false;
}

static bool is_true_of_setting(const evidence *seen, claim *said) {
    const scene_copy *all = &seen->all;
    const size_t *n = said->n;
    const uint32_t columns = all->options.grid_columns;
    const size_t cells = (size_t)columns * columns;
    if (reads(said, "Slide to the *")) {
        return does_slider_lead_to_tick(*all, strcmp(said->rest, "left") == 0 ? -1 : 1);
    }
    if (reads(said, "One cell holds every box, so it saves nothing")) {
        return cells == 1;
    }
    if (reads(said, "That is # checks, with # cell*")) {
        return n[0] == grid_checks(all, columns, all->count) && n[1] == cells;
    }
    if (reads(said, "Cells this small put a box in several")) {
        return all->height / (float)columns < all->of[0].max_y - all->of[0].min_y;
    }
    if (reads(said, "Cells this large hold boxes that are far apart")) {
        return do_distant_boxes_share_a_cell(all);
    }
    if (reads(said, "With # cells, boxes # and # share the cell framed in green") ||
        reads(said, "With # cell, boxes # and # share the cell framed in green")) {
        return n[0] == cells && n[2] < 8 && frames_cell_of(seen, n[1], n[2]);
    }
    if (reads(said, "At a capacity of #, boxes # and # share the cell framed in green")) {
        return n[0] == all->options.capacity && n[2] < 8 && frames_cell_of(seen, n[1], n[2]);
    }
    if (reads(said, "At a limit of #, boxes 0, 1 and 2 share the cell framed in green")) {
        return n[0] == all->options.max_depth && frames_cell_of(seen, 0, 2);
    }
    if (reads(said, "This is still the quadtree")) {
        return !all->has_run_bands;
    }
    if (reads(said, "On this page the boxes stay put")) {
        return all->page == 12 || !has_changed_box(all);
    }
    return is_instruction(said);
}

static bool is_true_of_quarters(const evidence *seen, claim *said) {
    const scene_copy *all = &seen->all;
    const bp_box *of = all->of;
    const size_t *n = said->n;
    if (reads(said, "The dots of boxes 0 and 1 are both in the @ cell, framed in green")) {
        return quarter(all, dot_of(of[0])) == said->quarter &&
               quarter(all, dot_of(of[1])) == said->quarter && frames_quarter(seen, said->quarter);
    }
    if (reads(said, "The @ quarter, framed in green, has # box*")) {
        return boxes_in(all, said->quarter) == n[0] && n[0] == most_in_a_quarter(all) &&
               frames_quarter(seen, said->quarter);
    }
    if (reads(said, "It takes three to split it")) {
        return all->options.capacity == 2;
    }
    if (reads(said, "Box # is too large for the @ quarter, framed in green")) {
        const bp_box box = of[n[0]];
        return frames_quarter(seen, said->quarter) && (box.max_x - box.min_x >= all->width / 2 ||
                                                       box.max_y - box.min_y >= all->height / 2);
    }
    if (reads(said, "Box # lies across a midline, so no quarter holds it")) {
        return midlines_crossed(all, of[n[0]]) > 0;
    }
    if (reads(said, "Box # lies across one midline, but not both")) {
        return midlines_crossed(all, of[n[0]]) == 1;
    }
    if (reads(said, "Box # is in the @ quarter, which had room for it")) {
        return quarter(all, of[n[0]]) == said->quarter && boxes_in(all, said->quarter) <= 2;
    }
    if (reads(said, "Box # fits in the @ quarter")) {
        return quarter(all, of[n[0]]) == said->quarter;
    }
    return is_true_of_setting(seen, said);
}

static bool is_true(evidence *seen, claim *said) {
    scene_copy *all = &seen->all;
    const bp_box *of = all->of;
    const size_t *n = said->n;
    if (reads(said, "Move box # *") || reads(said, "Choose box # with N, and move it *")) {
        return is_move_sound(seen, n[0], said->rest);
    }
    if (reads(said, "Go *")) {
        return is_place_ringed(seen, said->rest) &&
               does_way_lead_to(all, &all->blast, said->rest, deserves_tick);
    }
    if (reads(said, "This page began with # boxes, and has # now")) {
        return n[0] == all->first_count && n[1] == all->count && n[1] < 3;
    }
    if (reads(said, "There are # boxes, which is too many for this page")) {
        return n[0] == all->count && n[0] > 50;
    }
    if (reads(said, "That leaves # boxes")) {
        return n[0] == all->count && (n[0] < 6 || has_changed_box(all));
    }
    if (reads(said, "Boxes 0 and 1 do not overlap now, so they are no pair to miss")) {
        seen->has_parted_pair = true;
        return !meet(of[0], of[1]);
    }
    if (reads(said, "A ring marks another pair")) {
        return missed_pairs(all) > 0;
    }
    if (reads(said, "The bar of box # overlaps no other")) {
        return bars_meeting(all, n[0]) == 0;
    }
    if (reads(said, "Boxes # and # collide, so their check is not wasted")) {
        return meet(of[n[0]], of[n[1]]);
    }
    if (reads(said, "The bars of boxes # and # overlap, but neither box is high above the other")) {
        return bars_meet(of[n[0]], of[n[1]]) && !is_high_above(of[n[0]], of[n[1]]);
    }
    if (reads(said, "There is no room to put box # high above or far below box #")) {
        const float needed = of[n[0]].max_y - of[n[0]].min_y + 90;
        return of[n[1]].min_y < needed && all->height - of[n[1]].max_y < needed;
    }
    if (reads(said, "Here it reaches no box")) {
        return boxes_meeting(all, all->blast) == 0;
    }
    if (reads(said, "Here it reaches # box*")) {
        return boxes_meeting(all, all->blast) == n[0];
    }
    return is_true_of_quarters(seen, said);
}

/* ---- Checking a page ---- */

static app *open_page(int number) {
    app *state = open_app("uniform", 2);
    open_lesson(state, (size_t)number - 1);
    advance(state, 1);
    return state;
}

static const lesson_state *lesson_of(const app *state) {
    return tool_state(state, &lesson_tool);
}

static scene_copy copy_scene(const app *state) {
    const world *boxes = &state->doc->drawing.boxes;
    const page_layout *layout = page_at(lesson_page(state))->layout;
    scene_copy all = {.page = (int)lesson_page(state) + 1,
                      .width = boxes->bounds.max_x,
                      .height = boxes->bounds.max_y,
                      .options = focused_pane(state)->config.options,
                      .blast = lesson_of(state)->region,
                      .has_run_bands = focused_pane(state)->config.method == method_named("bands")};
    if (layout) {
        assert_true(boxes->count <= MAX_BOXES);
        all.count = boxes->count;
        all.first_count = layout->count;
        memcpy(all.of, boxes->boxes, all.count * sizeof *all.of);
    }
    return all;
}

/* The boxes and figures that a result names. */
static void check_result(const app *state, const scene_copy *all) {
    claim said = {.text = lesson_of(state)->judged.detail.text};
    if (all->page == 3) {
        assert_int_equal(number_after(state, "That makes "), missed_pairs(all));
    } else if (all->page == 5) {
        assert_int_equal(number_after(state, "share: "), grid_checks(all, 16, all->count));
    } else if (all->page == 6) {
        assert_true(reads(&said, "@") && boxes_in(all, said.quarter) > 2);
        assert_true(number_after(state, "from 5 nodes to ") >= 9);
    } else if (all->page == 7) {
        const evidence seen = {.all = *all, .marks = &lesson_of(state)->judged};
        assert_shown(state, "boxes 8 and 9 share the large one framed in green");
        assert_true(frames_quarter(&seen, quarter(all, all->of[8])));
        assert_true(frames_quarter(&seen, quarter(all, all->of[9])));
    } else if (all->page == 8) {
        assert_true(reads(&said, "Box #") && midlines_crossed(all, all->of[said.n[0]]) == 2);
    } else if (all->page == 10) {
        assert_true(reads(&said, "boxes # and #"));
        assert_true(is_high_above(all->of[said.n[0]], all->of[said.n[1]]));
    }
}

static void check_page(const app *state) {
    const lesson_state *lesson = lesson_of(state);
    evidence seen = {.all = copy_scene(state), .marks = &lesson->judged};
    require(lesson->judged.is_done == deserves_tick(&seen.all), "page %d has the wrong tick: %s",
            seen.all.page, screen_text(state));
    if (lesson->judged.is_done) {
        check_result(state, &seen.all);
        return;
    }
    const char *hint = lesson->judged.hint.text;
    assert_true(ends_with(hint, "."));
    if (seen.all.page == 3 && seen.all.count >= 3 && missed_pairs(&seen.all) > 0) {
        assert_non_null(strstr(hint, "A ring marks another pair"));
    }
    if (lesson->shows_hint) {
        assert_shown(state, hint);
    }
    for (const char *at = hint; *at; at += strspn(at, ". ")) {
        const short_string sentence = format("%.*s", (int)strcspn(at, "."), at);
        claim said = {.text = sentence.text};
        require(is_true(&seen, &said), "on page %d, \"%s\" is false or unknown in: %s",
                seen.all.page, sentence.text, hint);
        at += strlen(sentence.text);
    }
}

/* ---- The tests ---- */

static void delete_at(app *state, double x, double y) {
    point_at(state, x, y);
    press_button(state, MOUSE_RIGHT);
    release_button(state, MOUSE_RIGHT);
    advance(state, 1);
}

/* The drags are made in turn, and then the keys are pressed. A drag to 0, 0 is a right click. */
static const struct {
    int page;
    float drags[2][4];
    const char *keys, *hint;
} mistakes[] = {
    {1, {{400, 300, 400, 300}}, "", "Press where there is no box"},
    {1, {{110, 170, 150, 250}}, "", "That leaves 6 boxes"},
    {1, {{152, 212, 200, 260}}, "", "That leaves 6 boxes"},
    {1, {{110, 170, 0, 0}}, "", "That leaves 5 boxes"},
    {1, {{110, 170, 0, 0}, {400, 300, 440, 340}}, "", "That leaves 6 boxes"},
    {2, {{110, 170, 150, 250}}, "", "the boxes stay put. One cell"},
    {2, {{400, 300, 440, 340}}, "", "the boxes stay put. One cell"},
    {2, {{110, 170, 0, 0}}, "", "the boxes stay put. One cell"},
    {2, {{0}}, "left", "One cell holds"},
    {2, {{0}}, "right left", "One cell holds"},
    {3, {{430, 240, 630, 240}}, "", "no pair to miss. Move box 1 left."},
    {3, {{430, 240, 445, 240}}, "", "top left cell, framed in green. Move box 1 right."},
    {3, {{200, 120, 200, 500}}, "", "Move box 0 up."},
    {3, {{540, 470, 450, 330}}, "", "A ring marks another pair"},
    {3, {{430, 280, 435, 410}}, "", "another pair. Boxes 0 and 1 do not overlap"},
    {4, {{0}}, "left", "91 checks, with 1 cell. Cells this large"},
    {4, {{0}}, "right", "Slide to the right"},
    {4, {{0}}, "right right", "Slide to the right"},
    {4, {{0}}, "right right right right right right", "Slide to the left"},
    {4, {{260, 480, 400, 600}}, "", "the boxes stay put"},
    {5, {{0}}, "left", "With 1 cell, boxes"},
    {5, {{0}}, "right", "With 9 cells, boxes"},
    {5, {{0}}, "right right right right", "With 64 cells, boxes"},
    {5, {{0}}, "right right right right right", "With 144 cells, boxes"},
    {5, {{290, 130, 100, 60}}, "", "the boxes stay put"},
    {6, {{644, 104, 0, 0}}, "", "top left quarter, framed in green, has 2 boxes"},
    {6, {{480, 34, 520, 82}}, "", "top right quarter, which had room for it. Move box 5 left,"},
    {6, {{390, 40, 440, 80}}, "", "Box 5 lies across a midline"},
    {6, {{130, 10, 600, 300}}, "", "Box 5 is too large"},
    {6, {{324, 174, 416, 233}}, "", "has 1 box. It takes three"},
    {7, {{0}}, "right", "At a capacity of 8"},
    {7, {{0}}, "left", "At a capacity of 6"},
    {7, {{0}}, "left left left", "At a capacity of 3"},
    {7, {{0}}, "left left left left", "At a capacity of 2"},
    {7, {{290, 130, 100, 60}}, "", "the boxes stay put"},
    {8, {{294, 154, 416, 100}}, "", "one midline, but not both. Move box 0 down,"},
    {8, {{294, 154, 200, 233}}, "", "one midline, but not both. Move box 0 right,"},
    {8, {{294, 154, 470, 280}}, "", "bottom right quarter. Move box 0 up and left,"},
    {8, {{754, 324, 600, 300}}, "", "Move box 7 up and left,"},
    {8, {{94, 74, 0, 0}, {754, 324, 700, 400}}, "", "Move box 6 up and left,"},
    {9, {{0}}, "left", "At a limit of 1"},
    {9, {{0}}, "right", "At a limit of 2"},
    {9, {{0}}, "right right right right", "At a limit of 5"},
    {9, {{0}}, "right right right right right left", "At a limit of 5"},
    {9, {{279, 156, 100, 60}}, "", "the boxes stay put"},
    {10, {{390, 270, 390, 230}}, "", "neither box is high above the other. Move box 2 up."},
    {10, {{702, 317, 702, 90}}, "", "overlaps no other. Move box 4 left,"},
    {10, {{82, 307, 220, 320}}, "", "Boxes 0 and 1 collide"},
    {10, {{702, 317, 600, 317}}, "", "Move box 4 up and left,"},
    {10, {{560, 40, 620, 100}}, "", "Move box 5 right,"},
    {11, {{110, 560, 110, 560}}, "", "reaches 1 box. Go up and right"},
    {11, {{600, 640, 600, 640}}, "", "reaches no box. Go up and right"},
    {11, {{405, 160, 405, 160}}, "", "reaches 3 boxes. Go down and left"},
    {11, {{780, 330, 780, 330}}, "", "reaches no box. Go up and left"},
    {11, {{250, 482, 140, 130}}, "", "reaches 1 box. Go down and right"},
    {12, {{9, 9, 90, 90}}, "", "the boxes stay put. This is still the quadtree"},
    {12, {{0}}, "click@quadtree", "This is still the quadtree"},
    {12, {{0}}, "right", "This is still the quadtree"},
    {12, {{0}}, "4", "This is still the quadtree"},
    {12, {{0}}, "space", "This is still the quadtree"},
};

static void make_mistake(app *state, size_t index) {
    for (size_t i = 0; i < COUNT_OF(mistakes[index].drags); i++) {
        const float *drag = mistakes[index].drags[i];
        if (drag[2] > 0) {
            drag_in_world(state, drag[0], drag[1], drag[2], drag[3]);
        } else if (drag[0] > 0) {
            delete_at(state, drag[0], drag[1]);
        }
    }
    play(state, mistakes[index].keys);
}

TEST(five_natural_mistakes_on_each_page_get_a_true_hint_and_no_tick) {
    assert_int_equal(COUNT_OF(mistakes), 5 * (page_count() - 1));
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        app *state = open_page(mistakes[i].page);
        make_mistake(state, i);
        assert_shown(state, mistakes[i].hint);
        assert_false(lesson_of(state)->judged.is_done);
        check_page(state);
        app_destroy(state);
    }
}

static void edit_at_random(app *state, rng *random) {
    static const char *const keys[] = {"left", "right", "right", "z", "r"};
    const world *all = &state->doc->drawing.boxes;
    const uint64_t kind = rng_bits(random) % 16;
    const bp_box box = all->boxes[rng_bits(random) % all->count];
    const bp_box dot = dot_of(box);
    const double x = rng_between(random, 1, all->bounds.max_x - 1);
    const double y = rng_between(random, 1, all->bounds.max_y - 1);
    if (kind < COUNT_OF(keys)) {
        play(state, keys[kind]);
    } else if (kind < 9) {
        drag_in_world(state, dot.min_x, dot.min_y, x, y);
    } else if (kind < 13) {
        drag_in_world(state, dot.min_x, dot.min_y, dot.min_x + rng_between(random, -90, 90),
                      dot.min_y + rng_between(random, -90, 90));
    } else if (kind == 13) {
        drag_in_world(state, box.max_x, box.max_y, x, y);
    } else if (kind == 14 || all->count <= 2) {
        drag_in_world(state, x, y, x + 40, y + 40);
    } else {
        delete_at(state, dot.min_x, dot.min_y);
    }
}

TEST(after_any_edits_the_tick_is_deserved_and_the_hint_is_true) {
    enum { EDITS = 600 };
    for (int number = 1; number <= 11; number++) {
        app *state = open_page(number);
        rng random = {(uint64_t)number};
        int ticks = 0;
        for (int i = 0; i < EDITS; i++) {
            edit_at_random(state, &random);
            check_page(state);
            ticks += lesson_of(state)->judged.is_done;
            /* Start over would keep a slider from ever getting far. */
            if (lesson_of(state)->page->slider && i % 10 == 0) {
                slide(state, "setting", rng_between(&random, 0, 1));
                check_page(state);
            }
        }
        require(ticks > 0 && ticks < EDITS, "page %d had %d ticks", number, ticks);
        app_destroy(state);
    }
}

static void focus_picture(app *state) {
    if (!state->ui.focused.text[0]) {
        play(state, "f10");
    }
    for (int i = 0; i < 20 && strcmp(state->ui.focused.text, "picture") != 0; i++) {
        play(state, "tab");
    }
}

TEST(a_hint_by_keys_says_how_to_choose_its_box_until_it_is_chosen) {
    app *state = open_page(3);
    focus_picture(state);
    play(state, "n up");
    assert_shown(state, "Choose box 1 with N, and move it right.");
    check_page(state);
    play(state, "n");
    assert_shown(state, "Move box 1 right.");
    open_lesson(state, 7);
    advance(state, 1);
    focus_picture(state);
    play(state, "n right");
    assert_shown(state, "Move box 0 down and right, to the green ring at 416, 233.");
    check_page(state);
    app_destroy(state);
}

TEST(every_hint_is_whole_and_in_view_on_small_screens) {
    static const double sizes[][3] = {
        {390, 664, 1}, {390, 844, 1}, {844, 390, 1}, {820, 1180, 1}, {1024, 768, 1.5}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        app *state = open_page(mistakes[i].page);
        make_mistake(state, i);
        for (size_t j = 0; j < COUNT_OF(sizes); j++) {
            state->text_scale = sizes[j][2];
            resize_screen(state, (int)sizes[j][0], (int)sizes[j][1], 1);
            advance(state, 1);
            check_page(state);
            const draw_list *list = &state->ui.list;
            for (const shape *each = list->shapes; each < list->shapes + list->count; each++) {
                const bool is_hint = each->text && each->paint == state->ui.theme->accent;
                require(!is_hint || each->area.y + each->area.h <= each->clip.y + each->clip.h,
                        "at %dx%d, \"%s\" is hidden", state->width, state->height, each->text);
            }
        }
        app_destroy(state);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_natural_mistakes_on_each_page_get_a_true_hint_and_no_tick),
        cmocka_unit_test(after_any_edits_the_tick_is_deserved_and_the_hint_is_true),
        cmocka_unit_test(a_hint_by_keys_says_how_to_choose_its_box_until_it_is_chosen),
        cmocka_unit_test(every_hint_is_whole_and_in_view_on_small_screens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
