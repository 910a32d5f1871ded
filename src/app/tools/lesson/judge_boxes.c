/* The judges of the pages on which the student draws a box, moves one, or aims a query. */
#include "lesson_judges.h"

#include "find.h"
#include "lesson_geometry.h"

#include <math.h>

/* In the world's units. */
enum {
    HIGH_ABOVE = 80,  /* the least gap under a box that is "high above" another */
    ROOM_TO_SPARE = 4 /* a hint suggests no move that has to be more exact than this */
};

/* These match the pages in lesson_pages.c. */
enum {
    CAPACITY = 2,      /* the most boxes that a cell of the quadtree holds before it splits */
    BOXES_IN_BLAST = 2 /* how many boxes the query has to find */
};

static double distance_of_corners(bp_box a, bp_box b) {
    return distance_between((point){a.min_x, a.min_y}, (point){b.min_x, b.min_y}) +
           distance_between((point){a.max_x, a.max_y}, (point){b.max_x, b.max_y});
}

/* How far a box is from the nearest of the page's first boxes. They are not matched by number, as
 * deleting a box renumbers the others. */
static double change_of_box(const attempt *tried, uint32_t index) {
    double least = INFINITY;
    for (size_t i = 0; i < tried->first_count; i++) {
        least = fmin(least, distance_of_corners(tried->boxes->boxes[index], tried->first_boxes[i]));
    }
    return least;
}

/* Returns box 0 if none has changed. */
static uint32_t most_changed_box(const attempt *tried) {
    uint32_t most = 0;
    for (uint32_t i = 1; i < tried->boxes->count; i++) {
        if (change_of_box(tried, i) > change_of_box(tried, most)) {
            most = i;
        }
    }
    return most;
}

static bool has_changed_a_box(const attempt *tried) {
    return change_of_box(tried, most_changed_box(tried)) > 0;
}

/* Such as "Move box 1 up and left". */
static short_string ask_to_move(const attempt *tried, uint32_t box, point move) {
    if (tried->used == DEVICE_KEYS && tried->app->doc->chosen != box) {
        return format("Choose box %u with N, and move it %s", box, describe_way(move).text);
    }
    return format("Move box %u %s", box, describe_way(move).text);
}

/* Someone who uses the keys may be using a screen reader, so they get the ring's coordinates. */
static short_string name_ring(const attempt *tried, point place) {
    if (tried->used == DEVICE_KEYS) {
        return format("the green ring at %.0f, %.0f", place.x, place.y);
    }
    return format("the green ring");
}

/* ---- Brute force ---- */

judgement judge_seventh_box(const attempt *tried) {
    if (tried->boxes->count > tried->first_count) {
        return (judgement){.is_done = true};
    }
    static const char *const how_to_draw[] = {
        [DEVICE_MOUSE] = "Press where there is no box, hold the button down, and move the pointer.",
        [DEVICE_FINGER] = "Touch where there is no box, and slide your finger before you lift it.",
        [DEVICE_KEYS] = "Press Tab until the boxes have the focus. Then press A."};
    short_string mistake = {""};
    if (tried->boxes->count < tried->first_count || has_changed_a_box(tried)) {
        mistake = format("That leaves %zu boxes. ", tried->boxes->count);
    }
    return (judgement){.hint = format("%s%s", mistake.text, how_to_draw[tried->used])};
}

/* ---- The 2 by 2 grid that puts each box only in the cell of its centre ---- */

typedef struct box_move {
    uint32_t box; /* BP_NONE if there is no such move */
    point move;
} box_move;

static bp_box shifted_box(bp_box box, point move) {
    return (bp_box){(float)(box.min_x + move.x), (float)(box.min_y + move.y),
                    (float)(box.max_x + move.x), (float)(box.max_y + move.y)};
}

/* The shortest straight move of box 0 or 1 that takes its centre over a border, and leaves it
 * within the walls and overlapping the other. */
static box_move move_over_border(const world *all) {
    const point middle = middle_of_box(all->bounds);
    box_move best = {.box = BP_NONE, .move = {INFINITY, 0}};
    for (uint32_t index = 0; index < 2; index++) {
        const bp_box box = all->boxes[index];
        const bp_box other = all->boxes[1 - index];
        const point dot = middle_of_box(box);
        const double past_x = dot.x < middle.x ? ROOM_TO_SPARE : -ROOM_TO_SPARE;
        const double past_y = dot.y < middle.y ? ROOM_TO_SPARE : -ROOM_TO_SPARE;
        const point moves[] = {{middle.x - dot.x + past_x, 0}, {0, middle.y - dot.y + past_y}};
        for (size_t i = 0; i < COUNT_OF(moves); i++) {
            const point move = moves[i];
            const bp_box moved = shifted_box(box, move);
            const bool is_inside =
                moved.min_x >= all->bounds.min_x && moved.max_x <= all->bounds.max_x &&
                moved.min_y >= all->bounds.min_y && moved.max_y <= all->bounds.max_y;
            const bool is_shorter = hypot(move.x, move.y) < hypot(best.move.x, best.move.y);
            if (is_shorter && is_inside && do_overlap(moved, other)) {
                best = (box_move){.box = index, .move = move};
            }
        }
    }
    return best;
}

/* For a hint that is shown while boxes 0 and 1 are not a missed pair. */
static const char *mention_other_misses(const attempt *tried) {
    return tried->now->of[FACT_MISSED] > 0 ? "A ring marks another pair. " : "";
}

static short_string hint_for_parted_boxes(const attempt *tried) {
    const uint32_t mover = change_of_box(tried, 0) > change_of_box(tried, 1) ? 0 : 1;
    const bp_box *boxes = tried->boxes->boxes;
    const point back = move_to_touch(boxes[mover], boxes[1 - mover]);
    return format("%sBoxes 0 and 1 do not overlap now, so they are no pair to miss. %s.",
                  mention_other_misses(tried), ask_to_move(tried, mover, back).text);
}

judgement judge_missed_pair(const attempt *tried) {
    const world *all = tried->boxes;
    if (!do_overlap(all->boxes[0], all->boxes[1])) {
        return (judgement){.hint = hint_for_parted_boxes(tried)};
    }
    const size_t cell = quarter_of_point(all->bounds, middle_of_box(all->boxes[0]));
    const size_t other_cell = quarter_of_point(all->bounds, middle_of_box(all->boxes[1]));
    if (cell != other_cell) {
        return (judgement){.is_done = true};
    }
    const box_move next = move_over_border(all);
    short_string advice = format("Move both boxes nearer to the middle of the world");
    if (next.box != BP_NONE) {
        advice = ask_to_move(tried, next.box, next.move);
    }
    return (judgement){
        .hint = format("%sThe dots of boxes 0 and 1 are both in the %s cell, framed in green. %s.",
                       mention_other_misses(tried), quarter_name(cell), advice.text),
        .has_frame = true,
        .frame = quarter_area(all->bounds, cell)};
}

/* ---- The quadtree ---- */

/* Counts the boxes in a quarter, apart from box `left_out`, which may be BP_NONE. */
static size_t boxes_in_quarter(const world *all, size_t quarter, uint32_t left_out) {
    size_t count = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        if (i != left_out && quarter_of_box(all->bounds, all->boxes[i]) == quarter) {
            count++;
        }
    }
    return count;
}

static size_t fullest_quarter(const world *all, uint32_t left_out) {
    size_t fullest = 0;
    for (size_t quarter = 1; quarter < QUARTERS; quarter++) {
        if (boxes_in_quarter(all, quarter, left_out) > boxes_in_quarter(all, fullest, left_out)) {
            fullest = quarter;
        }
    }
    return fullest;
}

static short_string hint_for_another_box(const attempt *tried, size_t target) {
    const size_t count = boxes_in_quarter(tried->boxes, target, BP_NONE);
    const char *action = tried->used == DEVICE_KEYS ? "Add one with A, and move it" : "Draw one";
    return format("The %s quarter, framed in green, has %s. It takes three to split it. %s there.",
                  quarter_name(target), format_count(count, "box", "boxes").text, action);
}

static short_string hint_for_stray_box(const attempt *tried, uint32_t index, size_t target) {
    const world *all = tried->boxes;
    const bp_box box = all->boxes[index];
    const bp_box area = quarter_area(all->bounds, target);
    const bool is_too_wide = box.max_x - box.min_x >= area.max_x - area.min_x;
    const bool is_too_tall = box.max_y - box.min_y >= area.max_y - area.min_y;
    if (is_too_wide || is_too_tall) {
        return format("Box %u is too large for the %s quarter, framed in green. Make it smaller.",
                      index, quarter_name(target));
    }
    const point sides = sides_of_midlines(all->bounds, box);
    const point wanted_sides = {is_left_quarter(target) ? -1 : 1, is_top_quarter(target) ? -1 : 1};
    const point move = {wanted_sides.x - sides.x, wanted_sides.y - sides.y};
    const size_t quarter = quarter_of_box(all->bounds, box);
    short_string place = format("lies across a midline, so no quarter holds it");
    if (quarter != NO_QUARTER) {
        place = format("is in the %s quarter, which had room for it", quarter_name(quarter));
    }
    return format("Box %u %s. %s, into the %s quarter, framed in green.", index, place.text,
                  ask_to_move(tried, index, move).text, quarter_name(target));
}

judgement judge_split(const attempt *tried) {
    const world *all = tried->boxes;
    const size_t fullest = fullest_quarter(all, BP_NONE);
    judgement judged = {.has_frame = true, .frame = quarter_area(all->bounds, fullest)};
    if (boxes_in_quarter(all, fullest, BP_NONE) > CAPACITY) {
        judged.is_done = true;
        judged.detail = format("%s", quarter_name(fullest));
        return judged;
    }
    const uint32_t mover = most_changed_box(tried);
    const size_t target = fullest_quarter(all, mover);
    if (has_changed_a_box(tried) && boxes_in_quarter(all, target, mover) == CAPACITY) {
        judged.frame = quarter_area(all->bounds, target);
        judged.hint = hint_for_stray_box(tried, mover, target);
    } else {
        judged.hint = hint_for_another_box(tried, fullest);
    }
    return judged;
}

/* Returns the changed box that is nearest to `place`, or box 0 if none has changed. */
static uint32_t nearest_changed_box(const attempt *tried, point place) {
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < tried->boxes->count; i++) {
        const double distance = distance_between(middle_of_box(tried->boxes->boxes[i]), place);
        if (change_of_box(tried, i) > 0 && distance < least) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

judgement judge_midlines(const attempt *tried) {
    const world *all = tried->boxes;
    for (uint32_t i = 0; i < all->count; i++) {
        const point sides = sides_of_midlines(all->bounds, all->boxes[i]);
        if (sides.x == 0 && sides.y == 0) {
            return (judgement){.is_done = true, .detail = format("Box %u", i)};
        }
    }
    const point middle = middle_of_box(all->bounds);
    const uint32_t mover = nearest_changed_box(tried, middle);
    const point sides = sides_of_midlines(all->bounds, all->boxes[mover]);
    const size_t quarter = quarter_of_box(all->bounds, all->boxes[mover]);
    short_string place = format("lies across one midline, but not both");
    if (quarter != NO_QUARTER) {
        place = format("fits in the %s quarter", quarter_name(quarter));
    }
    const point towards_middle = {-sides.x, -sides.y};
    const short_string advice = ask_to_move(tried, mover, towards_middle);
    return (judgement){.hint = format("Box %u %s. %s, to %s.", mover, place.text, advice.text,
                                      name_ring(tried, middle).text),
                       .has_ring = true,
                       .ring = {(float)middle.x, (float)middle.y}};
}

/* ---- The sweep ---- */

/* A box's bar is its extent along x. Returns the box whose bar is nearest to that of box `index`.
 * In a tie, as when several bars overlap it, the box that is farthest away along y wins. */
static uint32_t nearest_by_bar(const world *all, uint32_t index) {
    uint32_t nearest = BP_NONE;
    point least = {INFINITY, 0};
    for (uint32_t i = 0; i < all->count; i++) {
        if (i == index) {
            continue;
        }
        const point move = move_to_touch(all->boxes[index], all->boxes[i]);
        const point gap = {fabs(move.x), fabs(move.y)};
        const bool is_nearer = gap.x < least.x || (gap.x == least.x && gap.y > least.y);
        if (nearest == BP_NONE || is_nearer) {
            nearest = i;
            least = gap;
        }
    }
    return nearest;
}

/* Returns the direction in which to move `box` so that it is far from `other`: -1 for up, 1 for
 * down, or 0 if the walls leave no room. */
static double way_to_part(bp_box bounds, bp_box box, bp_box other) {
    const float needed = box.max_y - box.min_y + HIGH_ABOVE + ROOM_TO_SPARE;
    const bool has_room_above = other.min_y - bounds.min_y >= needed;
    const bool has_room_below = bounds.max_y - other.max_y >= needed;
    const bool is_below = box.min_y > other.max_y;
    if (has_room_below && (is_below || !has_room_above)) {
        return 1;
    }
    return has_room_above ? -1 : 0;
}

static short_string hint_for_sweep(const attempt *tried) {
    const world *all = tried->boxes;
    const uint32_t mover = most_changed_box(tried);
    const uint32_t other = nearest_by_bar(all, mover);
    const point gap = move_to_touch(all->boxes[mover], all->boxes[other]);
    point move = {gap.x, 0};
    if (fabs(gap.y) < HIGH_ABOVE) {
        move.y = way_to_part(all->bounds, all->boxes[mover], all->boxes[other]);
        if (move.y == 0) {
            return format(
                "There is no room to put box %u high above or far below box %u. Start over.", mover,
                other);
        }
    }
    const short_string advice = ask_to_move(tried, mover, move);
    if (gap.x != 0) {
        return format("The bar of box %u overlaps no other. %s, until it is in line with box %u.",
                      mover, advice.text, other);
    }
    if (gap.y == 0) {
        return format("Boxes %u and %u collide, so their check is not wasted. %s.", mover, other,
                      advice.text);
    }
    return format("The bars of boxes %u and %u overlap, but neither box is high above the other. "
                  "%s.",
                  mover, other, advice.text);
}

judgement judge_wasted_check(const attempt *tried) {
    const world *all = tried->boxes;
    for (uint32_t a = 0; a < all->count; a++) {
        for (uint32_t b = a + 1; b < all->count; b++) {
            const point gap = move_to_touch(all->boxes[a], all->boxes[b]);
            if (gap.x == 0 && fabs(gap.y) >= HIGH_ABOVE) {
                return (judgement){.is_done = true, .detail = format("boxes %u and %u", a, b)};
            }
        }
    }
    return (judgement){.hint = hint_for_sweep(tried)};
}

/* ---- The query ---- */

/* Of the areas where two boxes overlap, returns the middle of the one nearest to `from`. */
static point nearest_overlap(const world *all, point from) {
    point nearest = from;
    double least = INFINITY;
    for (size_t a = 0; a < all->count; a++) {
        for (size_t b = a + 1; b < all->count; b++) {
            const point middle = middle_of_box(box_overlap(all->boxes[a], all->boxes[b]));
            const double distance = distance_between(from, middle);
            if (do_overlap(all->boxes[a], all->boxes[b]) && distance < least) {
                nearest = middle;
                least = distance;
            }
        }
    }
    return nearest;
}

judgement judge_blast(const attempt *tried) {
    const uint64_t found = tried->now->of[FACT_FOUND];
    if (found == BOXES_IN_BLAST) {
        return (judgement){.is_done = true};
    }
    const point blast = middle_of_box(queried_region(tried->app));
    const point target = nearest_overlap(tried->boxes, blast);
    const point move = {round(target.x - blast.x), round(target.y - blast.y)};
    const short_string reached = found == 0 ? format("no box") : fact_text(tried->now, FACT_FOUND);
    return (judgement){.hint = format("Here it reaches %s. Go %s, to %s, where two boxes overlap.",
                                      reached.text, describe_way(move).text,
                                      name_ring(tried, target).text),
                       .has_ring = true,
                       .ring = {(float)target.x, (float)target.y}};
}
