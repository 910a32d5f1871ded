#include "method_judge.h"

#include "box_geometry.h"
#include "experiment.h"
#include "language.h"
#include "regions.h"
#include "scenes.h"
#include "test_cases.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>

/* Of the neighbours that do not collide, at least one in this many must be checked. That leaves
 * room for a sweep within each cell, and none for cells that are only drawn. */
enum { NEIGHBOURS_PER_CHECK = 4 };

/* The method is judged again with the world and its boxes moved this far. */
enum { MOVED_X = -2000, MOVED_Y = -1000 };

static short_string how_to_draw_tree(void) {
    return format(
        "Call %s(%sarea, depth, count) for each node, with 0 as the root's depth, and the "
        "number of its own boxes as the count.",
        student_language.draw_cell, student_language.first_argument);
}

static short_string how_to_draw_grid(void) {
    return format("Call %s(%sarea, 0, count) for each cell, with the number of boxes in it as the "
                  "count.",
                  student_language.draw_cell, student_language.first_argument);
}

static short_string how_to_draw_sweep(void) {
    return format("Call %s(%s%s, at) for each box in the sorted order, with `at` where that box "
                  "begins.",
                  student_language.draw_sweep, student_language.first_argument,
                  student_language.along_y);
}

static const struct {
    const char *name;
    short_string (*how_to_draw)(void);
    bool (*find_regions)(region_search *self); /* NULL for a sweep */
} methods[] = {
    [USES_GRID] = {"a grid", how_to_draw_grid, find_grid_regions},
    [USES_CENTRE_GRID] = {"a grid of centres", how_to_draw_grid, find_grid_regions},
    [USES_QUADTREE] = {"a quadtree", how_to_draw_tree, find_quadtree_regions},
    [USES_LOOSE_QUADTREE] = {"a loose quadtree", how_to_draw_tree, find_quadtree_regions},
    [USES_BVH] = {"a tree of bounding boxes", how_to_draw_tree, find_bvh_regions},
    [USES_SWEEP] = {"a sweep", how_to_draw_sweep, NULL},
    [USES_BEST_AXIS] = {"a sweep along the better axis", how_to_draw_sweep, NULL}};

const char *name_of_method(task_method method) {
    return methods[method].name;
}

typedef struct sweep_line {
    size_t draws;
    bool along_y;
    float at;
    bool has_risen, has_fallen, has_changed_axis;
} sweep_line;

/* What was seen in one run. */
typedef struct evidence {
    const task *task;
    const world *boxes;
    cell_tree cells;
    sweep_line line;
    bool *is_checked; /* of each pair, at a * count + b, where a < b */
    region *regions;
    diagnosis *why;
    bool is_out_of_memory;
} evidence;

static void move_line(sweep_line *line, bool along_y, float at) {
    if (line->draws > 0) {
        line->has_changed_axis |= along_y != line->along_y;
        line->has_risen |= at > line->at;
        line->has_fallen |= at < line->at;
    }
    line->draws++;
    line->along_y = along_y;
    line->at = at;
}

static bool note_event(void *user, const exercise_event *event) {
    evidence *self = user;
    if (event->kind == EVENT_CELL) {
        cell_tree_add(&self->cells, &event->cell);
    } else if (event->kind == EVENT_SWEEP) {
        move_line(&self->line, event->along_y, event->at);
    } else if (event->kind == EVENT_CHECK) {
        const size_t low = event->a < event->b ? event->a : event->b;
        const size_t high = event->a < event->b ? event->b : event->a;
        self->is_checked[low * self->boxes->count + high] = true;
    }
    return true;
}

/* ---- The drawing ---- */

static bool find_sweep_regions(evidence *self) {
    const sweep_line *line = &self->line;
    if (line->has_changed_axis || line->has_risen == line->has_fallen) {
        const char *flaw = line->has_risen ? "goes back and forth" : "never moves";
        add_sentence(self->why, "Its line %s, where a sweep's moves one way along one axis. %s",
                     line->has_changed_axis ? "changes its axis" : flaw, how_to_draw_sweep().text);
        return false;
    }
    for (size_t i = 0; i < self->boxes->count; i++) {
        bp_box strip = self->boxes->boxes[i];
        if (line->along_y) {
            strip.min_x = -INFINITY;
            strip.max_x = INFINITY;
        } else {
            strip.min_y = -INFINITY;
            strip.max_y = INFINITY;
        }
        self->regions[i].narrowest = strip;
        self->regions[i].widest = box_grown(strip, BORDER_SLACK);
    }
    return true;
}

static bool is_sweep(const evidence *self) {
    return methods[self->task->method].find_regions == NULL;
}

static bool draws_the_method(evidence *self) {
    const task_method method = self->task->method;
    if (is_sweep(self) ? self->line.draws == 0 : self->cells.count == 0) {
        self->why->headline = format("It draws no valid %s, so its method cannot be judged.",
                                     is_sweep(self) ? "sweep line" : "cells");
        add_sentence(self->why, "The task is to write %s. %s", methods[method].name,
                     methods[method].how_to_draw().text);
        return false;
    }
    self->why->headline = format("What it draws is not %s.", methods[method].name);
    for (size_t i = 0; i < self->boxes->count; i++) {
        const bp_box box = self->boxes->boxes[i];
        self->regions[i] = (region){.body = box, .widest = box, .narrowest = box};
    }
    if (is_sweep(self)) {
        return find_sweep_regions(self);
    }
    region_search search = {.task = self->task,
                            .boxes = self->boxes,
                            .cells = &self->cells,
                            .regions = self->regions,
                            .why = self->why};
    const bool is_drawn = methods[method].find_regions(&search);
    self->is_out_of_memory = search.is_out_of_memory;
    return is_drawn;
}

/* ---- The checks ---- */

typedef struct agreement {
    size_t strays; /* checked pairs that the drawing keeps apart */
    bp_pair first_stray;
    size_t neighbours, checked_neighbours; /* that do not collide */
} agreement;

static agreement compare_checks(const evidence *self) {
    const bp_box *boxes = self->boxes->boxes;
    const size_t count = self->boxes->count;
    agreement found = {0};
    for (uint32_t a = 0; a < count; a++) {
        const region *one = &self->regions[a];
        for (uint32_t b = a + 1; b < count; b++) {
            const region *other = &self->regions[b];
            const bool is_checked = self->is_checked[a * count + b];
            if (is_checked && !boxes_touch(one->body, other->widest) &&
                !boxes_touch(other->body, one->widest)) {
                if (found.strays == 0) {
                    found.first_stray = (bp_pair){a, b};
                }
                found.strays++;
            }
            if (boxes_touch(boxes[b], one->narrowest) && boxes_touch(boxes[a], other->narrowest) &&
                !boxes_touch(boxes[a], boxes[b])) {
                found.neighbours++;
                found.checked_neighbours += is_checked;
            }
        }
    }
    return found;
}

static bool checks_agree(const evidence *self) {
    const agreement found = compare_checks(self);
    const char *axis = self->line.along_y ? "y" : "x";
    self->why->headline =
        format("Its checks do not follow the %s that it draws.", is_sweep(self) ? "line" : "cells");
    /* A sweep may check one box too many before it stops. */
    const size_t strays_allowed = is_sweep(self) ? self->boxes->count : 0;
    if (found.strays > strays_allowed) {
        const short_string flaw = is_sweep(self) ? format("do not overlap along %s", axis)
                                                 : format("those cells keep apart");
        add_sentence(self->why,
                     "It checks %s that %s, such as boxes %u and %u. The task is to find the "
                     "pairs with %s.",
                     format_count(found.strays, "pair", "pairs").text, flaw.text,
                     found.first_stray.a, found.first_stray.b, name_of_method(self->task->method));
        return false;
    }
    if (found.checked_neighbours * NEIGHBOURS_PER_CHECK < found.neighbours) {
        const short_string relation =
            is_sweep(self) ? format("overlap along %s", axis) : format("meet in a cell");
        add_sentence(self->why,
                     "Of %s pairs that %s and do not collide, it checks %s, so something else "
                     "rules them out. Draw all of the structure that it searches, and test one box "
                     "against another only with check.",
                     format_number(found.neighbours).text, relation.text,
                     format_number(found.checked_neighbours).text);
        return false;
    }
    return true;
}

/* ---- The runs ---- */

static bool watch_and_judge(evidence *self, test_run *run) {
    run->on_event = note_event;
    run->user = self;
    run_test(run);
    run->on_event = NULL;
    run->user = NULL;
    if (run->kind != MISTAKE_NONE) {
        describe_watched_mistake(self->why, run);
        return false;
    }
    return draws_the_method(self) && checks_agree(self);
}

static bool judge_run(const task *wanted, test_run *run, diagnosis *why, bool *along_y) {
    const size_t count = run->boxes->count;
    assert(count > 0);
    evidence seen = {.task = wanted,
                     .boxes = run->boxes,
                     .is_checked = calloc(count * count, sizeof(bool)),
                     .regions = calloc(count, sizeof(region)),
                     .why = why};
    seen.is_out_of_memory = !seen.is_checked || !seen.regions;
    const bool is_used = !seen.is_out_of_memory && watch_and_judge(&seen, run);
    if (seen.is_out_of_memory) {
        fail_for_memory(run);
    }
    *along_y = seen.line.along_y;
    cell_tree_free(&seen.cells);
    free(seen.is_checked);
    free(seen.regions);
    return is_used;
}

static bp_box transposed(bp_box box) {
    return (bp_box){box.min_y, box.min_x, box.max_y, box.max_x};
}

/* For a failure on boxes other than those in the picture. */
static void say_where(diagnosis *why, const char *where) {
    const short_string old = why->headline;
    why->headline =
        format("%s, %c%.200s", where, tolower((unsigned char)old.text[0]), old.text + 1);
}

/* With x and y swapped, the other axis is the better one. */
static bool turns_with_the_boxes(const task *wanted, test_run *run, diagnosis *why, bool along_y) {
    const world *upright = run->boxes;
    world turned;
    if (!world_copy_still(&turned, upright)) {
        fail_for_memory(run);
        return false;
    }
    turned.bounds = transposed(turned.bounds);
    for (size_t i = 0; i < turned.count; i++) {
        turned.boxes[i] = transposed(turned.boxes[i]);
    }
    bool turned_along_y = false;
    run->boxes = &turned;
    const bool is_a_sweep = judge_run(wanted, run, why, &turned_along_y);
    run->boxes = upright;
    world_free(&turned);
    if (run->kind == MISTAKE_NONE && turned_along_y == along_y) {
        why->headline = format("It does not choose its axis from the boxes.");
        why->detail = (message){""};
        add_sentence(why, "It sweeps along %s here, and also when the boxes lie in a row.",
                     along_y ? "y" : "x");
        return false;
    }
    if (!is_a_sweep) {
        say_where(why, "With x and y swapped");
    }
    return is_a_sweep;
}

/* In a column, every good method checks much the same pairs. Scattered boxes tell them apart. */
static bool sweeps_scattered_boxes(const task *wanted, test_run *run, diagnosis *why) {
    const world *given = run->boxes;
    world scattered;
    if (!make_still_scene(scene_named("uniform"), given->count, &scattered)) {
        fail_for_memory(run);
        return false;
    }
    bool along_y = false;
    run->boxes = &scattered;
    const bool is_a_sweep = judge_run(wanted, run, why, &along_y);
    run->boxes = given;
    world_free(&scattered);
    if (!is_a_sweep) {
        say_where(why, "On the scene uniform");
    }
    return is_a_sweep;
}

/* Code that takes the world to begin at 0, 0 may still find every pair in one that does not, with
 * all the boxes in one cell. */
static bool works_in_a_moved_world(const task *wanted, test_run *run, diagnosis *why) {
    const world *given = run->boxes;
    world moved;
    if (!world_copy_still(&moved, given)) {
        fail_for_memory(run);
        return false;
    }
    transform_world(&moved, 1, 1, MOVED_X, MOVED_Y);
    bool along_y = false;
    run->boxes = &moved;
    const bool is_used = judge_run(wanted, run, why, &along_y);
    run->boxes = given;
    if (!is_used) {
        say_where(
            why,
            format("When the world begins at %g, %g", moved.bounds.min_x, moved.bounds.min_y).text);
    }
    world_free(&moved);
    return is_used;
}

bool uses_method(const task *wanted, test_run *run, diagnosis *why) {
    bool along_y = false;
    if (!judge_run(wanted, run, why, &along_y)) {
        return false;
    }
    if (!works_in_a_moved_world(wanted, run, why)) {
        return false;
    }
    if (wanted->method != USES_BEST_AXIS) {
        return true;
    }
    return turns_with_the_boxes(wanted, run, why, along_y) &&
           sweeps_scattered_boxes(wanted, run, why);
}
