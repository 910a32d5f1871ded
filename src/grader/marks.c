#include "marks.h"

#include "observation.h"
#include "scenes.h"
#include "test_cases.h"

#include <math.h>

/* With ten times the boxes, brute force takes a hundred times as long, a sweep about 20 times, and
 * a tree about 15. */
enum { MAX_GROWTH = 50, MIN_TIMINGS = 3, TIMING_MS = 600 };

/* These follow the cases. */
enum { GOAL_CHECKS, GOAL_GROWTH, GOALS };

short_string mark_name(const marks *self, size_t index) {
    return index < case_count() ? case_name(index)
           : index == case_count() + GOAL_CHECKS
               ? format("under %s checks on %s", format_number(self->task->goal).text,
                        self->task->scene)
               : format("its time grows slowly");
}

short_string describe_cost(const marks *self) {
    return format(
        "It makes %s checks on %s, where the goal is under %s and brute force makes 499,500.",
        format_number(self->goal_checks).text, self->task->scene,
        format_number(self->task->goal).text);
}

size_t first_failure(const marks *self) {
    size_t index = 0;
    while (index < self->count && self->of[index] != MARK_FAILED) {
        index++;
    }
    return index;
}

static bool prepare_test(const marks *self, size_t index, test_run *run, world *boxes) {
    *run = (test_run){self->plugin, self->options, boxes, .is_brief = false};
    if (index < case_count() || !self->task) {
        return case_make(index, boxes);
    }
    if (self->task->columns) {
        run->options.grid_columns = self->task->columns;
        run->options.grid_rows = self->task->rows;
    }
    return make_still_scene(scene_named(self->task->scene), DEFAULT_SCENE.boxes, boxes);
}

static double time_once(const marks *self, const world *boxes) {
    bp_options options = self->options;
    options.grid_columns = options.grid_rows = 0; /* so that a grid's cells grow in number too */
    exercise_run run = {.plugin = self->plugin,
                        .boxes = boxes,
                        .options = &options,
                        .search = &(bp_search){.size = sizeof(bp_search)},
                        .max_seconds = 1,
                        .hides_output = true};
    return run_exercise(&run) == BP_OK ? run.ms : INFINITY;
}

/* The least of several times is the one with the least noise in it, so a failure is tried for
 * longer. */
static double measure_growth(const marks *self, const world *few) {
    world many;
    double least[2] = {INFINITY, INFINITY};
    double growth = INFINITY;
    const double until = now_ms() + TIMING_MS;
    const bool ok = make_still_scene(scene_named(self->task->scene), 10 * few->count, &many);
    for (int i = 0; ok && (i < MIN_TIMINGS || growth >= MAX_GROWTH) && (i == 0 || now_ms() < until);
         i++) {
        least[1] = fmin(least[1], time_once(self, &many));
        least[0] = fmin(least[0], fmin(time_once(self, few), time_once(self, few)));
        growth = least[1] / fmax(least[0], 1e-3);
    }
    world_free(&many);
    return growth;
}

bool mark_plugin(marks *self, bool stops_at_failure, message *error) {
    bool has_been_endless = false;
    self->count = case_count() + (self->task ? GOALS : 0);
    for (size_t i = 0;
         i < self->count && (self->passed == i || (i < case_count() && !stops_at_failure)); i++) {
        test_run run;
        world boxes;
        if (!prepare_test(self, i, &run, &boxes)) {
            return fail(error, "out of memory");
        }
        run.is_brief = has_been_endless; /* or marking would wait as long for every case */
        bool passes = run_test(&run) == MISTAKE_NONE;
        self->setting_read = self->setting_read ? self->setting_read : run.call.setting_read;
        self->first_mistake = self->passed == i ? run.kind : self->first_mistake;
        has_been_endless |= run.kind == MISTAKE_ENDLESS_LOOP;
        if (self->task && i == case_count() + GOAL_CHECKS) {
            self->goal_checks = run.call.counts.checks;
            passes &=
                self->goal_checks < self->task->goal && self->goal_checks >= run.call.counts.pairs;
        } else if (self->task && i == case_count() + GOAL_GROWTH) {
            self->growth = measure_growth(self, &boxes);
            passes &= self->growth < MAX_GROWTH;
        }
        world_free(&boxes);
        if (run.kind == MISTAKE_UNTRIED) {
            return fail(error, "%s", run.call.error_text.text);
        }
        self->of[i] = passes ? MARK_PASSED : MARK_FAILED;
        self->passed += passes;
        self->is_exact = self->passed >= case_count();
    }
    return true;
}

/* ---- Why a goal is missed ---- */

static bool sticks_out(const cell_tree *all, const cell_node *node) {
    const bp_box *inner = &node->cell.box;
    const bp_box *outer = node->parent == BP_NONE ? inner : &all->cells[node->parent].cell.box;
    return inner->min_x < outer->min_x || inner->min_y < outer->min_y ||
           inner->max_x > outer->max_x || inner->max_y > outer->max_y;
}

static void describe_cells(diagnosis *found) {
    const cell_tree *all = &found->cells;
    const bp_cell *fullest = &all->cells[0].cell;
    for (const cell_node *each = all->cells; each < all->cells + all->count; each++) {
        if (sticks_out(all, each)) {
            const bp_box *box = &each->cell.box;
            add_sentence(found,
                         "A cell at depth %u runs from %g, %g to %g, %g, which is not inside its "
                         "parent. Are the midlines worked out rightly?",
                         each->cell.depth, box->min_x, box->min_y, box->max_x, box->max_y);
            return;
        }
        fullest = each->cell.load > fullest->load ? &each->cell : fullest;
    }
    if (all->count == 1) {
        add_sentence(found, "It drew just one cell, with %s in it, so it never splits.",
                     format_count(fullest->load, "box", "boxes").text);
    } else if (fullest->load * 4 > found->boxes.count) {
        add_sentence(found,
                     "One cell, at depth %u, holds %s of the %s boxes. Why do they go no further?",
                     fullest->depth, format_number(fullest->load).text,
                     format_number(found->boxes.count).text);
    } else {
        add_sentence(found,
                     "The boxes are shared among %s cells, and the fullest holds %u. Does the "
                     "search look in cells that a box does not reach?",
                     format_number(all->count).text, fullest->load);
    }
}

static void explain_checks(const marks *self, const observation *seen, diagnosis *found) {
    const uint64_t checks = self->goal_checks;
    const uint64_t brute = found->boxes.count * (found->boxes.count - 1) / 2;
    if (checks < self->task->goal) {
        found->headline = format("It reports pairs that it never checked.");
        add_sentence(found,
                     "Test one box against another only with check, which is what is counted.");
        return;
    }
    found->headline = format("It is exact, but makes %s checks.", format_number(checks).text);
    add_sentence(found, "The goal is %s.%s", describe_goal(self->task).text,
                 checks >= brute ? " This is no better than brute force." : "");
    for (int line = 1; line < MAX_COUNTED_LINES; line++) {
        if (seen->checks_by_line[line] > checks / 2 && seen->checks_by_line[line] < checks) {
            found->line = line;
            add_sentence(found, "Line %d makes %s of them.", line,
                         format_percent(seen->checks_by_line[line] / (double)checks).text);
        }
    }
    if (found->cells.count > 0) {
        describe_cells(found);
    }
}

static void explain_growth(const marks *self, diagnosis *found) {
    found->headline =
        isfinite(self->growth)
            ? format("With ten times the boxes, it takes %.0f times as long.", self->growth)
            : format("With 10,000 boxes, it crashes or takes over a second.");
    add_sentence(found,
                 "Brute force takes 100 times as long, and the goal is under %d. It makes few "
                 "checks, so the time goes elsewhere. Is there a loop over all pairs, with an "
                 "overlap test of its own? Or a slow sort?",
                 MAX_GROWTH);
}

bool explain_mark(const marks *self, size_t index, diagnosis *found) {
    test_run run;
    world boxes;
    *found = (diagnosis){0};
    if (!prepare_test(self, index, &run, &boxes)) {
        return false;
    }
    const bool has_failed = self->of[index] == MARK_FAILED;
    if (has_failed && run_test(&run) != MISTAKE_NONE) {
        diagnose(found, run, &boxes);
        return true;
    }
    observation seen;
    observe(&seen, run, (bp_pair){0, 0});
    *found = (diagnosis){
        .boxes = boxes, .boxes_at_first = boxes.count, .is_minimal = true, .cells = seen.cells};
    if (!has_failed) {
        found->headline = format("%s", self->of[index] == MARK_PASSED
                                           ? "This one passes."
                                           : "This is judged when all the others pass.");
        add_sentence(found, "It made %s, and found %s among %s.",
                     format_count(seen.run.call.counts.checks, "check", "checks").text,
                     format_count(seen.run.call.counts.pairs, "pair", "pairs").text,
                     format_count(boxes.count, "box", "boxes").text);
    } else if (index < case_count() || !self->task) {
        found->headline = format("It failed once, and then passed.");
        add_sentence(found,
                     "Is it very slow, or does it use a variable or memory that was never set?");
    } else if (index == case_count() + GOAL_CHECKS) {
        explain_checks(self, &seen, found);
    } else {
        explain_growth(self, found);
    }
    return true;
}
