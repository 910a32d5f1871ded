#include "method_judge.h"

#include "box_geometry.h"
#include "language.h"
#include "regions.h"
#include "scenes.h"
#include "test_cases.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>

/* Neighbours are two boxes that the drawing puts together, as in one cell (see regions.h). Of the
 * neighbours that do not collide, at least one pair in this many must be checked. Code that sweeps
 * within each cell still passes, but code that draws cells and searches some other way does not. */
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
    bool *is_checked; /* a flag for each pair, at a * count + b, where a < b */
    region *regions;
    diagnosis *why;
    bool is_out_of_memory;
} evidence;

static void move_line(sweep_line *line, bool along_y, float at) {
    if (line->draws > 0) {
        if (along_y != line->along_y) {
            line->has_changed_axis = true;
        }
        if (at > line->at) {
            line->has_risen = true;
        }
        if (at < line->at) {
            line->has_fallen = true;
        }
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

/* NULL if the line moves one way along one axis. */
static const char *flaw_of_line(const sweep_line *line) {
    if (line->has_changed_axis) {
        return "changes its axis";
    }
    if (line->has_risen && line->has_fallen) {
        return "goes back and forth";
    }
    if (!line->has_risen && !line->has_fallen) {
        return "never moves";
    }
    return NULL;
}

static bool find_sweep_regions(evidence *self) {
    const sweep_line *line = &self->line;
    const char *flaw = flaw_of_line(line);
    if (flaw) {
        add_sentence(self->why, "Its line %s, where a sweep's moves one way along one axis. %s",
                     flaw, how_to_draw_sweep().text);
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
    const size_t draws = is_sweep(self) ? self->line.draws : self->cells.count;
    if (draws == 0) {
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
    size_t neighbours, checked_neighbours; /* counting only pairs that do not collide */
} agreement;

static bool may_be_checked(const evidence *self, uint32_t a, uint32_t b) {
    const region *one = &self->regions[a];
    const region *other = &self->regions[b];
    return boxes_touch(one->body, other->widest) || boxes_touch(other->body, one->widest);
}

static bool are_neighbours(const evidence *self, uint32_t a, uint32_t b) {
    const bp_box *boxes = self->boxes->boxes;
    return boxes_touch(boxes[b], self->regions[a].narrowest) &&
           boxes_touch(boxes[a], self->regions[b].narrowest);
}

static agreement compare_checks(const evidence *self) {
    const bp_box *boxes = self->boxes->boxes;
    const size_t count = self->boxes->count;
    agreement found = {0};
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = a + 1; b < count; b++) {
            const bool is_checked = self->is_checked[a * count + b];
            if (is_checked && !may_be_checked(self, a, b)) {
                if (found.strays == 0) {
                    found.first_stray = (bp_pair){a, b};
                }
                found.strays++;
            }
            if (are_neighbours(self, a, b) && !boxes_touch(boxes[a], boxes[b])) {
                found.neighbours++;
                if (is_checked) {
                    found.checked_neighbours++;
                }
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
        name_box(self->why, found.first_stray.a);
        name_box(self->why, found.first_stray.b);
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
    if (!draws_the_method(self)) {
        return false;
    }
    return checks_agree(self);
}

/* Whether one run uses the method. Sets *along_y to the axis of the line that it drew, if any. */
static bool judge_run(const task *wanted, test_run *run, diagnosis *why, bool *along_y) {
    const size_t count = run->boxes->count;
    assert(count > 0);
    evidence seen = {.task = wanted,
                     .boxes = run->boxes,
                     .is_checked = calloc(count * count, sizeof(bool)),
                     .regions = calloc(count, sizeof(region)),
                     .why = why};
    seen.is_out_of_memory = !seen.is_checked || !seen.regions;
    bool is_method_used = false;
    if (!seen.is_out_of_memory) {
        is_method_used = watch_and_judge(&seen, run);
    }
    if (seen.is_out_of_memory) {
        fail_for_memory(run);
    }
    *along_y = seen.line.along_y;
    if (is_method_used) {
        cell_tree_free(&seen.cells);
    } else {
        cell_tree_free(&why->cells);
        why->cells = seen.cells;
    }
    free(seen.is_checked);
    free(seen.regions);
    return is_method_used;
}

static bp_box transposed(bp_box box) {
    return (bp_box){box.min_y, box.min_x, box.max_y, box.max_x};
}

/* For a failure on boxes other than the goal's. It begins the headline with `where`, and moves
 * `boxes` into the diagnosis, so that the picture shows what the words speak of. */
static void show_other_boxes(diagnosis *why, world *boxes, const char *where) {
    world_free(&why->boxes);
    why->boxes = *boxes;
    *boxes = (world){0};
    const short_string old = why->headline;
    why->headline =
        format("%s, %c%.200s", where, tolower((unsigned char)old.text[0]), old.text + 1);
}

/* Whether the sweep changes its axis when every box's x and y are swapped, which makes the other
 * axis the better one. `along_y` is the axis that it chose before the swap. */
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
    const bool keeps_its_axis = run->kind == MISTAKE_NONE && turned_along_y == along_y;
    if (keeps_its_axis) {
        why->named_count = 0;
        why->headline = format("It does not choose its axis from the boxes.");
        why->detail = (message){""};
        add_sentence(why, "It sweeps along %s here, and also when the boxes lie in a row.",
                     along_y ? "y" : "x");
    } else if (!is_a_sweep) {
        show_other_boxes(why, &turned, "With x and y swapped");
    }
    world_free(&turned);
    return is_a_sweep && !keeps_its_axis;
}

/* Judges the sweep again on scattered boxes. The task's own scene is a column of boxes, where every
 * good method checks much the same pairs, so that scene cannot tell a sweep from another method. */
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
    if (!is_a_sweep) {
        show_other_boxes(why, &scattered, "On the scene uniform");
    }
    world_free(&scattered);
    return is_a_sweep;
}

/* Judges the method again in a world that does not begin at 0, 0. Code that assumes it does may put
 * all the boxes in one cell. It then still finds every pair, so the test cases do not catch it. */
static bool works_in_a_moved_world(const task *wanted, test_run *run, diagnosis *why) {
    const world *given = run->boxes;
    world moved;
    if (!world_copy_still(&moved, given)) {
        fail_for_memory(run);
        return false;
    }
    move_world(&moved, MOVED_X, MOVED_Y);
    bool along_y = false;
    run->boxes = &moved;
    const bool is_method_used = judge_run(wanted, run, why, &along_y);
    run->boxes = given;
    if (!is_method_used) {
        const short_string where =
            format("When the world begins at %g, %g", moved.bounds.min_x, moved.bounds.min_y);
        show_other_boxes(why, &moved, where.text);
    }
    world_free(&moved);
    return is_method_used;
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
    if (!turns_with_the_boxes(wanted, run, why, along_y)) {
        return false;
    }
    return sweeps_scattered_boxes(wanted, run, why);
}
