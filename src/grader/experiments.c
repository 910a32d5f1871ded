/* Each experiment changes a copy of the failing boxes in one way, and keeps the wrong pair
 * colliding. If the mistake then goes away, it says so and returns true. */
#include "experiments.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NUDGE 0.25F /* px */

enum { FEW_ENOUGH_TO_SPLIT = 32, MAX_QUARTER_DEPTH = 16, SHALLOW = 4 };

typedef struct experiment {
    diagnosis *result;
    const observation *seen;
    const bp_box *original;
    const char *outcome; /* the words for a mistake that has gone */

    /* What is changed. Trying it puts these back. */
    world boxes; /* with room for one more */
    bp_options options;
    bp_pair pair;
} experiment;

static void reset(experiment *self) {
    const world *failing = &self->result->boxes;
    memcpy(self->boxes.boxes, failing->boxes, failing->count * sizeof(bp_box));
    self->boxes.count = failing->count;
    self->boxes.bounds = failing->bounds;
    self->options = self->seen->run.options;
    self->pair = self->result->pair;
}

static bool is_mended(experiment *self) {
    test_run run = self->seen->run;
    observation now;
    run.boxes = &self->boxes;
    run.options = self->options;
    observe(&now, run, self->pair);
    cell_tree_free(&now.cells);
    reset(self);
    return now.run.call.error == RUN_OK && (!is_wrong_pair(self->result->kind) || now.reports == 1);
}

/* ---- Boxes ---- */

static bp_box moved(bp_box box, float x, float y) {
    return (bp_box){box.min_x + x, box.min_y + y, box.max_x + x, box.max_y + y};
}

static bp_box grown(bp_box box, float by) {
    return (bp_box){box.min_x - by, box.min_y - by, box.max_x + by, box.max_y + by};
}

static bp_box joined(bp_box a, bp_box b) {
    return (bp_box){fminf(a.min_x, b.min_x), fminf(a.min_y, b.min_y), fmaxf(a.max_x, b.max_x),
                    fmaxf(a.max_y, b.max_y)};
}

/* Two boxes that collide still do when both are clipped to one area. */
static bp_box clipped(bp_box box, bp_box to) {
    return (bp_box){
        fminf(fmaxf(box.min_x, to.min_x), to.max_x), fminf(fmaxf(box.min_y, to.min_y), to.max_y),
        fmaxf(fminf(box.max_x, to.max_x), to.min_x), fmaxf(fminf(box.max_y, to.max_y), to.min_y)};
}

static bool contains(bp_box outer, bp_box box) {
    return outer.min_x <= box.min_x && outer.min_y <= box.min_y && box.max_x <= outer.max_x &&
           box.max_y <= outer.max_y;
}

static bool is_well_inside(bp_box outer, bp_box box) {
    return outer.min_x < box.min_x && outer.min_y < box.min_y && box.max_x < outer.max_x &&
           box.max_y < outer.max_y;
}

/* The world and its boxes are scaled by a factor on each axis, and then moved. */
static void transform_all(world *all, float scale_x, float scale_y, float x, float y) {
    for (size_t i = 0; i <= all->count; i++) {
        bp_box *box = i < all->count ? &all->boxes[i] : &all->bounds;
        const bp_box first = {box->min_x * scale_x, box->min_y * scale_y, box->min_x * scale_x,
                              box->min_y * scale_y};
        const bp_box last = {box->max_x * scale_x, box->max_y * scale_y, box->max_x * scale_x,
                             box->max_y * scale_y};
        *box = moved(joined(first, last), x, y);
    }
}

/* ---- Experiments for any mistake ---- */

static bool move_origin(experiment *self) {
    const bp_box walls = self->boxes.bounds;
    transform_all(&self->boxes, 1, 1, -walls.min_x, -walls.min_y);
    if ((walls.min_x == 0 && walls.min_y == 0) || !is_mended(self)) {
        return false;
    }
    add_sentence(self->result,
                 "This world begins at %g, %g. With it and its boxes moved to begin at 0, 0, %s. "
                 "Does your code leave out the world's min_x and min_y?",
                 walls.min_x, walls.min_y, self->outcome);
    return true;
}

static bool move_inside(experiment *self) {
    const bp_box walls = self->boxes.bounds;
    const bp_box inside = grown(walls, -1);
    bp_box *boxes = self->boxes.boxes;
    uint32_t first = BP_NONE;
    for (uint32_t i = 0; i < self->boxes.count; i++) {
        const bool is_of_pair =
            is_wrong_pair(self->result->kind) && (i == self->pair.a || i == self->pair.b);
        const bp_box all = is_of_pair
                               ? joined(self->original[self->pair.a], self->original[self->pair.b])
                               : boxes[i];
        first = first == BP_NONE && !is_well_inside(walls, boxes[i]) ? i : first;
        boxes[i] = clipped(
            moved(boxes[i], fmaxf(inside.min_x - all.min_x, 0) - fmaxf(all.max_x - inside.max_x, 0),
                  fmaxf(inside.min_y - all.min_y, 0) - fmaxf(all.max_y - inside.max_y, 0)),
            inside);
    }
    if (first == BP_NONE) {
        reset(self);
    }
    if (first == BP_NONE || !is_mended(self)) {
        return false;
    }
    const bool is_on_edge = contains(walls, self->original[first]);
    add_sentence(
        self->result, "Box %u %s. Moved inside, %s. %s", first,
        is_on_edge ? "touches the world's edge" : "lies outside the world, wholly or in part",
        self->outcome,
        is_on_edge
            ? "Which cell does a coordinate get when it is exactly on the edge?"
            : "Such a box must still be kept somewhere, such as in the nearest cell or the root.");
    return true;
}

static void limit_depth(experiment *self) {
    const cell_tree *drawn = &self->seen->cells;
    uint32_t deepest = 0;
    for (size_t i = 0; i < drawn->count; i++) {
        deepest = drawn->cells[i].cell.depth > deepest ? drawn->cells[i].cell.depth : deepest;
    }
    self->options.max_depth = SHALLOW;
    if (is_mended(self)) {
        add_sentence(
            self->result,
            "So it does with a max_depth of %d, so the limit works, but comes too late. If a box "
            "is copied into every child that it touches, the copies grow fourfold at each level. "
            "Stop splitting sooner, as when a cell is smaller than its boxes.",
            SHALLOW);
    } else if (drawn->count > 4 * SHALLOW && deepest < SHALLOW) {
        add_sentence(
            self->result,
            "It drew no cell deeper than %u. Is each child one level deeper than its parent?",
            deepest);
    } else {
        add_sentence(self->result, "Does the splitting stop at max_depth(ex)?");
    }
}

static bool spread_out(experiment *self) {
    const size_t count = self->boxes.count;
    const bp_box walls = self->boxes.bounds;
    bool is_pile = self->result->kind >= MISTAKE_CRASH && count > 1;
    for (size_t i = 0; is_pile && i < count; i++) {
        const bp_box box = self->original[i];
        const float share = ((float)i + 0.4F) / (float)count;
        is_pile = box.min_x == self->original[0].min_x && box.min_y == self->original[0].min_y;
        self->boxes.boxes[i] =
            moved(box, walls.min_x + share * (walls.max_x - walls.min_x) - box.min_x,
                  walls.min_y + share * (walls.max_y - walls.min_y) - box.min_y);
    }
    if (!is_pile) {
        reset(self);
    }
    if (!is_pile || !is_mended(self)) {
        return false;
    }
    add_sentence(self->result,
                 "These %zu boxes are all in one place, so no split can part them. Spread out, %s.",
                 count, self->outcome);
    if (self->result->kind == MISTAKE_CRASH) {
        add_sentence(self->result, "Is there room for so many in one cell?");
    } else {
        limit_depth(self);
    }
    return true;
}

/* Multiplying by a power of two changes no comparison. */
static bool lose_fractions(experiment *self) {
    transform_all(&self->boxes, 1024, 1024, 0, 0);
    if (!is_mended(self)) {
        return false;
    }
    add_sentence(self->result,
                 "With the world and its boxes 1,024 times as large, %s. Is a float cut down to an "
                 "int somewhere, as in a comparison for qsort? Or is a size fixed in the code?",
                 self->outcome);
    return true;
}

/* ---- Experiments for a wrong pair ---- */

static bool overlap_edges(experiment *self) {
    bp_box *a = &self->boxes.boxes[self->pair.a];
    bp_box *b = &self->boxes.boxes[self->pair.b];
    const bool touches_in_x = a->max_x == b->min_x || b->max_x == a->min_x;
    const bool touches_in_y = a->max_y == b->min_y || b->max_y == a->min_y;
    const float at = touches_in_x ? fmaxf(a->min_x, b->min_x) : fmaxf(a->min_y, b->min_y);
    const uint32_t flat = a->min_x == a->max_x || a->min_y == a->max_y   ? self->pair.a
                          : b->min_x == b->max_x || b->min_y == b->max_y ? self->pair.b
                                                                         : BP_NONE;
    if (!touches_in_x && !touches_in_y && flat == BP_NONE) {
        return false;
    }
    *a = grown(*a, NUDGE);
    *b = grown(*b, NUDGE);
    if (!is_mended(self)) {
        return false;
    }
    if (!touches_in_x && !touches_in_y) {
        add_sentence(self->result, "Box %u has no width or no height. Made a little thicker, %s.",
                     flat, self->outcome);
        return true;
    }
    add_sentence(self->result, "They only touch, at %c = %g. Made to overlap a little, %s.",
                 touches_in_x ? 'x' : 'y', at, self->outcome);
    const bp_box walls = self->boxes.bounds;
    transform_all(&self->boxes, 1, 1, NUDGE, NUDGE);
    self->boxes.bounds = walls;
    add_sentence(self->result,
                 is_mended(self)
                     ? "So it is when they touch a little further along, so it matters that a "
                       "border of the cells is there. Which side gets an edge that lies exactly on "
                       "a border? Look at each < and <= that decides it."
                     : "Is there a < where <= is needed?");
    return true;
}

static bp_box quarter_at(bp_box area, bp_box spot) {
    const float x = area.min_x / 2 + area.max_x / 2;
    const float y = area.min_y / 2 + area.max_y / 2;
    return (bp_box){spot.min_x < x ? area.min_x : x, spot.min_y < y ? area.min_y : y,
                    spot.min_x < x ? x : area.max_x, spot.min_y < y ? y : area.max_y};
}

/* How many times the world can be quartered before the box lies across a midline. */
static uint32_t depth_of(bp_box area, bp_box box) {
    uint32_t depth = 0;
    while (depth < MAX_QUARTER_DEPTH && contains(area = quarter_at(area, box), box)) {
        depth++;
    }
    return depth;
}

/* The cell where the two boxes meet: the deepest that was drawn there or, if none was, the one that
 * a plain grid or quadtree would have. */
static bp_box meeting_cell(const experiment *self) {
    const bp_box a = self->original[self->pair.a];
    const bp_box b = self->original[self->pair.b];
    const bp_box overlap = clipped(a, b);
    const float x = overlap.min_x / 2 + overlap.max_x / 2;
    const float y = overlap.min_y / 2 + overlap.max_y / 2;
    const bp_box spot = {x, y, x, y};
    const cell_tree *drawn = &self->seen->cells;
    bp_cell found = {self->boxes.bounds, .depth = 0};
    for (const cell_node *each = drawn->cells; each && each < drawn->cells + drawn->count; each++) {
        found =
            contains(each->cell.box, spot) && each->cell.depth >= found.depth ? each->cell : found;
    }
    if (drawn->count == 0 && self->seen->run.call.setting_read == &grid_setting &&
        self->options.grid_columns > 0) {
        const bp_box all = found.box;
        const float width = (all.max_x - all.min_x) / (float)self->options.grid_columns;
        const float height = (all.max_y - all.min_y) / (float)self->options.grid_rows;
        return moved((bp_box){0, 0, width, height},
                     all.min_x + floorf((x - all.min_x) / width) * width,
                     all.min_y + floorf((y - all.min_y) / height) * height);
    }
    for (uint32_t depth = 0;
         drawn->count == 0 && depth <= depth_of(self->boxes.bounds, joined(a, b)); depth++) {
        found.box = quarter_at(found.box, spot);
    }
    return found.box;
}

/* Whether the box is missed even against an exact copy of itself. */
static bool is_lost(experiment *self, uint32_t box) {
    self->pair = (bp_pair){box, (uint32_t)self->boxes.count};
    self->boxes.boxes[self->boxes.count++] = self->original[box];
    return !is_mended(self);
}

static bool is_mended_by_mirror(experiment *self, bool in_x) {
    const bp_box walls = self->boxes.bounds;
    transform_all(&self->boxes, in_x ? -1 : 1, in_x ? 1 : -1, in_x ? walls.min_x + walls.max_x : 0,
                  in_x ? 0 : walls.min_y + walls.max_y);
    return is_mended(self);
}

static void mirror(experiment *self) {
    const bool in_x = is_mended_by_mirror(self, true);
    const bool in_y = is_mended_by_mirror(self, false);
    const bp_box walls = self->boxes.bounds;
    const bp_box overlap = clipped(self->original[self->pair.a], self->original[self->pair.b]);
    const char *column =
        overlap.min_x + overlap.max_x < walls.min_x + walls.max_x ? "left" : "right";
    const char *row = overlap.min_y + overlap.max_y < walls.min_y + walls.max_y ? "top" : "bottom";
    if (in_x && in_y) {
        add_sentence(self->result,
                     "They meet at the %s %s of the world. Mirrored either way, %s. Is that "
                     "quarter or cell left out of a loop, or given the wrong number?",
                     row, column, self->outcome);
    } else if (in_x || in_y) {
        add_sentence(self->result,
                     "Mirrored from %s, %s. Compare how the code treats min_%c and max_%c.",
                     in_x ? "left to right" : "top to bottom", self->outcome, in_x ? 'x' : 'y',
                     in_x ? 'x' : 'y');
    }
}

/* `across` lies across a border of the cell, and `other` lies in it. */
static bool move_corners(experiment *self, uint32_t across, uint32_t other) {
    const bp_box overlap = clipped(self->original[across], self->original[other]);
    const bp_box large = self->original[across];
    self->boxes.boxes[across] = (bp_box){overlap.min_x, overlap.min_y, large.max_x, large.max_y};
    if (!is_mended(self)) {
        return false;
    }
    self->boxes.boxes[across] = (bp_box){large.min_x, large.min_y, overlap.max_x, overlap.max_y};
    if (!is_mended(self)) {
        return false;
    }
    add_sentence(self->result,
                 "Box %u passes through the cell of box %u, but has no corner in it. Cut short "
                 "from either end, so that it has, %s. Does a box go only where its corners are?",
                 across, other, self->outcome);
    return true;
}

static bool stretch_to_parent(experiment *self, bp_box cell, uint32_t across, uint32_t other) {
    self->boxes.boxes[other] =
        joined(self->original[other], clipped(self->original[across], grown(cell, NUDGE)));
    if (!is_mended(self) || is_mended_by_mirror(self, true) || is_mended_by_mirror(self, false)) {
        return false;
    }
    add_sentence(self->result,
                 "Box %u lies across a border, so a tree keeps it in a parent, and box %u fits in "
                 "a cell below. With box %u stretched across the border too, %s.",
                 across, other, other, self->outcome);
    self->options.max_depth = depth_of(self->boxes.bounds, self->original[across]) + 1;
    add_sentence(self->result,
                 is_mended(self)
                     ? "So it is when the tree ends one level below that parent. Does a parent's "
                       "box meet only its children's boxes, and not those further down?"
                     : "Are a parent's boxes ever checked against those in its children?");
    return true;
}

static void count_held_boxes(experiment *self) {
    const uint64_t held = boxes_in_cells(&self->seen->cells);
    if (self->seen->cells.count > 0 && held < self->boxes.count) {
        add_sentence(self->result,
                     "Your cells hold only %u of the %zu boxes, so look at how boxes are inserted.",
                     (unsigned)held, self->boxes.count);
    } else if (self->seen->cells.count > 0) {
        add_sentence(self->result, "Your cells hold all the boxes, so look at the search.");
    }
}

static bool move_off_border(experiment *self) {
    const bp_box cell = meeting_cell(self);
    const bp_pair pair = self->pair;
    const bool is_a_inside = contains(cell, self->original[pair.a]);
    const uint32_t across = is_a_inside ? pair.b : pair.a;
    const uint32_t other = is_a_inside ? pair.a : pair.b;
    const bp_box box = self->original[across];
    const bool is_other_inside = contains(cell, self->original[other]);
    if (contains(cell, box)) {
        return false;
    }
    self->boxes.boxes[pair.a] = clipped(self->original[pair.a], grown(cell, -NUDGE));
    self->boxes.boxes[pair.b] = clipped(self->original[pair.b], grown(cell, -NUDGE));
    if (!is_mended(self)) {
        return false;
    }
    const bool is_unchecked = self->result->kind == MISTAKE_MISSED && self->seen->checks == 0;
    const bool was_lost = is_unchecked && is_lost(self, across);
    if (is_unchecked && !was_lost && is_other_inside &&
        (move_corners(self, across, other) || stretch_to_parent(self, cell, across, other))) {
        return true;
    }
    const bool in_x = box.min_x < cell.min_x || box.max_x > cell.max_x;
    add_sentence(self->result,
                 "Box %u lies across a border, at %c = %g%s. Cut down to fit in one cell, %s.",
                 across, in_x ? 'x' : 'y',
                 in_x                     ? (box.min_x < cell.min_x ? cell.min_x : cell.max_x)
                 : box.min_y < cell.min_y ? cell.min_y
                                          : cell.max_y,
                 is_other_inside ? "" : format(", and box %u lies across one too", other).text,
                 self->outcome);
    if (was_lost) {
        add_sentence(self->result,
                     "Not even a copy of box %u in the same place meets it. What becomes of a box "
                     "that fits in no one cell?",
                     across);
        count_held_boxes(self);
    } else if (is_unchecked) {
        add_sentence(
            self->result,
            "A copy of box %u in the same place does meet it, so it is not lost. Is it put "
            "on one side of the border, and never seen from the other?",
            across);
        mirror(self);
    } else {
        add_sentence(self->result,
                     "When two boxes share several cells, exactly one of those must report them.");
    }
    return true;
}

static uint32_t swapped(uint32_t box, uint32_t a, uint32_t b) {
    return box == a ? b : box == b ? a : box;
}

static void swap_boxes(experiment *self, uint32_t a, uint32_t b) {
    const bp_box kept = self->boxes.boxes[a];
    self->boxes.boxes[a] = self->boxes.boxes[b];
    self->boxes.boxes[b] = kept;
    self->pair = (bp_pair){swapped(self->pair.a, a, b), swapped(self->pair.b, a, b)};
}

static bool sort_first(experiment *self) {
    bp_box *boxes = self->boxes.boxes;
    for (uint32_t to = 0; to < self->boxes.count; to++) {
        uint32_t least = to;
        for (uint32_t i = to; i < self->boxes.count; i++) {
            least = boxes[i].min_x < boxes[least].min_x ? i : least;
        }
        swap_boxes(self, least, to);
    }
    if (!is_mended(self)) {
        return false;
    }
    add_sentence(
        self->result,
        "Given already in the order of their min_x, %s. Look at the sort, and what it compares.",
        self->outcome);
    return true;
}

/* To come last, the pair leaves copies of another box in its place, so that a node still splits. */
static bool reorder(experiment *self) {
    const uint32_t count = (uint32_t)self->boxes.count;
    const bp_pair pair = self->pair;
    swap_boxes(self, self->pair.a, 0);
    swap_boxes(self, self->pair.b, 1);
    if (pair.b > 1 && is_mended(self)) {
        add_sentence(self->result,
                     "Given before the other boxes, %s. What happens to box %u, which comes when "
                     "%u are there already?",
                     self->outcome, pair.b, pair.b);
        return true;
    }
    reset(self);
    const uint32_t spare = pair.a > 0 ? 0 : pair.b > 1 ? 1 : 2;
    for (uint32_t i = 0; i < 2; i++) {
        self->boxes.boxes[self->boxes.count++] = self->original[i ? pair.b : pair.a];
        self->boxes.boxes[i ? pair.b : pair.a] = self->original[spare];
    }
    self->pair = (bp_pair){count, count + 1};
    if (is_mended(self)) {
        add_sentence(self->result,
                     "Given after %u other boxes, %s. What happens to the boxes that a node "
                     "already holds when it splits?",
                     count, self->outcome);
        return true;
    }
    return false;
}

static void experiment_on_pair(experiment *self) {
    const bool is_sweep =
        self->seen->has_swept || self->seen->run.call.setting_read == &axis_setting;
    const bool is_missed = self->result->kind == MISTAKE_MISSED;
    const bool may_sweep =
        is_sweep || (self->seen->cells.count == 0 && !self->seen->run.call.setting_read);
    if ((is_missed && overlap_edges(self)) || lose_fractions(self) ||
        (is_missed && may_sweep && sort_first(self))) {
        return;
    }
    if ((!is_sweep && move_off_border(self)) ||
        (!is_sweep && self->boxes.count > 2 && reorder(self))) {
        return;
    }
    if (is_missed) {
        mirror(self);
    }
    if (is_missed && self->seen->run.call.counts.checks == 0) {
        add_sentence(self->result, "It did not call check at all for these boxes.");
    }
    if (is_missed && self->seen->checks == 0) {
        count_held_boxes(self);
    }
}

static void drop_last_box(experiment *self) {
    test_run run = self->seen->run;
    run.boxes = &self->boxes;
    run.on_event = NULL;
    self->boxes.count--;
    if (run_test(&run) == MISTAKE_NONE) {
        add_sentence(self->result,
                     "It passes with the first %s of these boxes, and fails with one more. Is "
                     "there an array of a fixed size?",
                     format_number(self->boxes.count).text);
    }
}

void run_experiments(diagnosis *result, const observation *seen) {
    const size_t count = result->boxes.count;
    experiment self = {result, seen, result->boxes.boxes,
                       result->kind == MISTAKE_MISSED  ? "the pair is found"
                       : result->kind == MISTAKE_TWICE ? "the pair is reported once"
                                                       : "it runs to the end",
                       .boxes.boxes = calloc(count + 2, sizeof(bp_box))};
    if (!self.boxes.boxes) {
        return;
    }
    reset(&self);
    if (count > FEW_ENOUGH_TO_SPLIT) {
        drop_last_box(&self);
    } else if (!move_origin(&self) && !spread_out(&self) && !move_inside(&self) &&
               is_wrong_pair(result->kind)) {
        experiment_on_pair(&self);
    }
    free(self.boxes.boxes);
}
