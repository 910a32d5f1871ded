#include "marks.h"

#include "box_geometry.h"
#include "observation.h"
#include "scenes.h"
#include "test_cases.h"

#include <assert.h>
#include <math.h>

/* With ten times the boxes, brute force takes a hundred times as long, a sweep about 20 times, and
 * a tree about 15. */
enum { MAX_GROWTH = 50, MIN_TIMINGS = 3, TIMING_MS = 600 };

/* The marks are the cases and then, if there is a task, its two goals. */
typedef enum mark_kind { MARK_OF_CASE, MARK_OF_CHECKS, MARK_OF_GROWTH } mark_kind;
enum { GOAL_COUNT = 2 };

static mark_kind kind_of_mark(const marks *self, size_t index) {
    if (index < case_count()) {
        return MARK_OF_CASE;
    }
    assert(self->task && index < case_count() + GOAL_COUNT);
    return index == case_count() ? MARK_OF_CHECKS : MARK_OF_GROWTH;
}

size_t mark_count(const task *goal) {
    return case_count() + (goal ? GOAL_COUNT : 0);
}

short_string mark_name(const marks *self, size_t index) {
    switch (kind_of_mark(self, index)) {
    case MARK_OF_CASE:
        return case_name(index);
    case MARK_OF_CHECKS:
        return format("under %s checks on %s", format_number(self->task->goal).text,
                      self->task->scene);
    default:
        return format("its time grows slowly");
    }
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
    *run = (test_run){.plugin = self->plugin, .options = self->options, .boxes = boxes};
    if (kind_of_mark(self, index) == MARK_OF_CASE) {
        return case_make(index, self->seed, boxes);
    }
    if (self->task->columns) {
        run->options.grid_columns = self->task->columns;
        run->options.grid_rows = self->task->rows;
    }
    return make_still_scene(scene_named(self->task->scene), DEFAULT_SCENE.boxes, boxes);
}

/* Both are infinite if the run fails. */
typedef struct run_time {
    double clock_ms, cpu_ms;
} run_time;

static run_time time_once(const marks *self, const world *boxes) {
    bp_options options = self->options;
    /* An automatic grid has more cells when there are more boxes. */
    options.grid_columns = 0;
    options.grid_rows = 0;
    exercise_run run = {.plugin = self->plugin,
                        .boxes = boxes,
                        .options = &options,
                        .search = &(bp_search){.size = sizeof(bp_search)},
                        .max_seconds = 1,
                        .hides_output = true};
    if (run_exercise(&run) != BP_OK) {
        return (run_time){INFINITY, INFINITY};
    }
    return (run_time){run.ms, run.cpu_ms};
}

/* How many times as long it takes with ten times the boxes. The least of several times has the
 * least noise in it, so a result that would fail is timed again for as long as is allowed. */
static double measure_growth(const marks *self, const world *few) {
    const double deadline = now_ms() + TIMING_MS;
    world many;
    if (!make_still_scene(scene_named(self->task->scene), 10 * few->count, &many)) {
        world_free(&many);
        return INFINITY;
    }
    const double shortest_ms = 1e-3; /* so that nothing is divided by zero */
    double few_ms = INFINITY;
    double many_ms = INFINITY;
    double growth;
    for (int timings = 1;; timings++) {
        /* A busy machine interrupts the long run, so that one is taken in processor time. The short
         * one is seldom interrupted, and too short for the processor clock of Windows. */
        many_ms = fmin(many_ms, time_once(self, &many).cpu_ms);
        few_ms = fmin(few_ms, time_once(self, few).clock_ms);
        few_ms = fmin(few_ms, time_once(self, few).clock_ms);
        growth = many_ms / fmax(few_ms, shortest_ms);
        const bool has_passed = timings >= MIN_TIMINGS && growth < MAX_GROWTH;
        if (has_passed || now_ms() >= deadline) {
            break;
        }
    }
    world_free(&many);
    return growth;
}

/* Measures what the mark's goal is about, and returns whether it is met. A case has no goal. */
static bool measure_goal(marks *self, size_t index, const test_run *run) {
    switch (kind_of_mark(self, index)) {
    case MARK_OF_CHECKS:
        self->goal_checks = run->call.counts.checks;
        /* With fewer checks than pairs, it must be testing boxes without calling check. */
        return self->goal_checks < self->task->goal && self->goal_checks >= run->call.counts.pairs;
    case MARK_OF_GROWTH:
        self->growth = measure_growth(self, run->boxes);
        return self->growth < MAX_GROWTH;
    default:
        return true;
    }
}

bool mark_plugin(marks *self, bool stops_at_failure, message *error) {
    self->count = mark_count(self->task);
    assert(self->count <= MAX_MARKS);
    bool has_been_endless = false;
    for (size_t i = 0; i < self->count; i++) {
        const bool has_failed = self->passed < i;
        const bool is_goal = kind_of_mark(self, i) != MARK_OF_CASE;
        if (has_failed && (stops_at_failure || is_goal)) {
            break;
        }
        test_run run;
        world boxes;
        if (!prepare_test(self, i, &run, &boxes)) {
            return fail(error, "out of memory");
        }
        run.is_brief = has_been_endless; /* or marking would wait as long for every case */
        run_test(&run);
        const bool meets_goal = measure_goal(self, i, &run);
        world_free(&boxes);

        if (!self->setting_read) {
            self->setting_read = run.call.setting_read;
        }
        if (!has_failed) {
            self->first_mistake = run.kind;
        }
        if (run.kind == MISTAKE_ENDLESS_LOOP) {
            has_been_endless = true;
        }
        if (run.kind == MISTAKE_UNTRIED) {
            return fail(error, "%s", run.call.load_error.text);
        }
        if (run.kind == MISTAKE_NONE && meets_goal) {
            self->of[i] = MARK_PASSED;
            self->passed++;
        } else {
            self->of[i] = MARK_FAILED;
        }
        self->is_exact = self->passed >= case_count();
    }
    return true;
}

bool passes_mark(const marks *self, size_t index) {
    marks scratch = *self;
    test_run run;
    world boxes;
    if (!prepare_test(self, index, &run, &boxes)) {
        return false;
    }
    const bool passes = run_test(&run) == MISTAKE_NONE && measure_goal(&scratch, index, &run);
    world_free(&boxes);
    return passes;
}

/* ---- Why a goal is missed ---- */

static bool is_outside_parent(const cell_tree *all, const cell_node *node) {
    if (node->parent == BP_NONE) {
        return false;
    }
    return !box_contains(all->cells[node->parent].cell.box, node->cell.box);
}

static void describe_cells(diagnosis *found) {
    const cell_tree *all = &found->cells;
    const bp_cell *fullest = &all->cells[0].cell;
    for (const cell_node *each = all->cells; each < all->cells + all->count; each++) {
        if (is_outside_parent(all, each)) {
            const bp_box *box = &each->cell.box;
            add_sentence(found,
                         "A cell at depth %u runs from %g, %g to %g, %g, which is not inside its "
                         "parent. Are the midlines worked out rightly?",
                         each->cell.depth, box->min_x, box->min_y, box->max_x, box->max_y);
            return;
        }
        if (each->cell.load > fullest->load) {
            fullest = &each->cell;
        }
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
        const uint32_t on_line = seen->checks_by_line[line];
        const bool makes_most_but_not_all = on_line > checks / 2 && on_line < checks;
        if (makes_most_but_not_all) {
            found->line = line;
            add_sentence(found, "Line %d makes %s of them.", line,
                         format_percent(on_line / (double)checks).text);
        }
    }
    if (found->cells.count > 0) {
        describe_cells(found);
    }
}

static void explain_growth(const marks *self, diagnosis *found) {
    if (isfinite(self->growth)) {
        found->headline =
            format("With ten times the boxes, it takes %.0f times as long.", self->growth);
    } else {
        found->headline = format("With 10,000 boxes, it crashes or takes over a second.");
    }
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
    } else if (kind_of_mark(self, index) == MARK_OF_CASE) {
        found->headline = format("It failed once, and then passed.");
        add_sentence(found,
                     "Is it very slow, or does it use a variable or memory that was never set?");
    } else if (kind_of_mark(self, index) == MARK_OF_CHECKS) {
        explain_checks(self, &seen, found);
    } else {
        explain_growth(self, found);
    }
    return true;
}
