#include "marks.h"

#include "box_geometry.h"
#include "language.h"
#include "method_judge.h"
#include "observation.h"
#include "scenes.h"
#include "test_cases.h"

#include <assert.h>
#include <math.h>

/* With ten times the boxes, brute force takes a hundred times as long, a sweep about 20 times, and
 * a tree about 15. */
enum { MAX_GROWTH = 50, MAX_TIMINGS = 20, TIMING_MS = 600 };

/* The marks are the cases, then one for the other settings and, if there is a task, its goals. */
typedef enum mark_kind {
    MARK_OF_CASE,
    MARK_OF_SETTINGS,
    MARK_OF_CHECKS,
    MARK_OF_GROWTH,
    MARK_OF_METHOD
} mark_kind;
enum { GOAL_COUNT = 3 };

static mark_kind kind_of_mark(const marks *self, size_t index) {
    assert(index < mark_count(self->task));
    if (index < case_count()) {
        return MARK_OF_CASE;
    }
    return (mark_kind)(MARK_OF_SETTINGS + (index - case_count()));
}

size_t mark_count(const task *goal) {
    return case_count() + 1 + (goal ? GOAL_COUNT : 0);
}

short_string mark_name(const marks *self, size_t index) {
    switch (kind_of_mark(self, index)) {
    case MARK_OF_CASE:
        return case_name(index);
    case MARK_OF_SETTINGS:
        if (self->of[index] == MARK_FAILED) {
            return format("other settings: %s", case_name(self->failed_case).text);
        }
        return format("every case, with other settings");
    case MARK_OF_CHECKS:
        return format("under %s checks on %s", format_number(self->task->goal).text,
                      self->task->scene);
    case MARK_OF_GROWTH:
        return format("its time grows slowly");
    default:
        return format("it is %s", name_of_method(self->task->method));
    }
}

short_string describe_cost(const marks *self) {
    return format("It makes %s checks on the scene %s, where the goal is under %s and brute force "
                  "makes 499,500.",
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

/* The goals always get the same boxes, so that no seed can put one out of reach. */
static bool prepare_test(const marks *self, size_t index, test_run *run, world *boxes) {
    *run = (test_run){.plugin = self->plugin, .options = USUAL_SETTING, .boxes = boxes};
    if (kind_of_mark(self, index) == MARK_OF_CASE) {
        return case_make(index, self->seed, boxes);
    }
    if (kind_of_mark(self, index) == MARK_OF_SETTINGS) {
        const bool has_failed = self->of[index] == MARK_FAILED;
        run->options = other_setting(has_failed ? self->failed_setting : 0);
        return case_make(has_failed ? self->failed_case : case_count() - 1, self->seed, boxes);
    }
    run->options.grid_columns = self->task->columns;
    run->options.grid_rows = self->task->rows;
    run->calls_once = true;
    return make_still_scene(scene_named(self->task->scene), DEFAULT_SCENE.boxes, boxes);
}

/* ---- Growth ---- */

/* The options are the defaults, so a grid has more cells when there are more boxes. */
static exercise_run run_unjudged(const marks *self, const world *boxes, uint64_t max_steps) {
    static const bp_options options = {0};
    static const bp_search search = {.size = sizeof(bp_search)};
    exercise_run run = {.plugin = self->plugin,
                        .boxes = boxes,
                        .options = &options,
                        .search = &search,
                        .max_seconds = 1,
                        .max_steps = max_steps,
                        .hides_output = true};
    run_exercise(&run);
    return run;
}

/* For a build that counts no steps. The least of several times has the least noise in it, so a
 * result that would fail is timed again. */
static double time_growth(const marks *self, const world *few, const exercise_run *large) {
    const double shortest_ms = 1e-3; /* so that nothing is divided by zero */
    /* A busy machine interrupts the long run, so that one is taken in processor time. The short one
     * is seldom interrupted, and too short for the processor clock of Windows. */
    double few_ms = INFINITY;
    double many_ms = large->cpu_ms;
    for (int timings = 1;; timings++) {
        for (int i = 0; i < 3; i++) {
            few_ms = fmin(few_ms, run_unjudged(self, few, 0).ms);
        }
        const double growth = many_ms / fmax(few_ms, shortest_ms);
        if (growth < MAX_GROWTH || timings == MAX_TIMINGS || timings * many_ms > TIMING_MS) {
            return growth;
        }
        const exercise_run again = run_unjudged(self, large->boxes, 0);
        if (again.error != RUN_OK) {
            return growth;
        }
        many_ms = fmin(many_ms, again.cpu_ms);
    }
}

static bool grows_slowly(marks *self, test_run *run) {
    world many;
    if (!make_still_scene(scene_named(self->task->scene), 10 * run->boxes->count, &many)) {
        world_free(&many);
        fail_for_memory(run);
        return false;
    }
    const uint64_t few_steps = run_unjudged(self, run->boxes, run->call.steps * MAX_GROWTH).steps;
    const exercise_run large = run_unjudged(self, &many, few_steps * MAX_GROWTH);
    self->counts_steps = few_steps > 0;
    self->is_too_slow = large.error == RUN_FAULT && large.fault == FAULT_OUT_OF_TIME;
    if (large.error != RUN_OK) {
        self->growth = INFINITY;
    } else if (self->counts_steps) {
        self->growth = (double)large.steps / (double)few_steps;
    } else {
        self->growth = time_growth(self, run->boxes, &large);
    }
    world_free(&many);
    return self->growth < MAX_GROWTH;
}

/* ---- Marking ---- */

/* Stops at the first failure. Code that reads no setting does the same under them all. */
static bool passes_other_settings(marks *self, test_run *run) {
    run->calls_once = true;
    for (size_t index = 0; self->setting_read && index < case_count(); index++) {
        world boxes;
        if (!case_make(index, self->seed, &boxes)) {
            fail_for_memory(run);
            return false;
        }
        test_run each = *run;
        each.boxes = &boxes;
        for (size_t nth = 0; nth < other_setting_count() && each.kind == MISTAKE_NONE; nth++) {
            if (is_tried_with(index, &boxes, nth)) {
                each.options = other_setting(nth);
                run_test(&each);
                self->failed_case = index;
                self->failed_setting = nth;
            }
        }
        world_free(&boxes);
        if (each.kind != MISTAKE_NONE) {
            run->kind = each.kind;
            run->call.load_error = each.call.load_error;
            return false;
        }
    }
    return true;
}

static bool passes(marks *self, size_t index, test_run *run) {
    switch (kind_of_mark(self, index)) {
    case MARK_OF_CASE:
        return run_test(run) == MISTAKE_NONE;
    case MARK_OF_SETTINGS:
        return passes_other_settings(self, run);
    case MARK_OF_CHECKS:
        run_test(run);
        self->goal_checks = run->call.counts.checks;
        /* With fewer checks than pairs, it must be testing boxes without calling check. */
        return run->kind == MISTAKE_NONE && self->goal_checks < self->task->goal &&
               self->goal_checks >= run->call.counts.pairs;
    case MARK_OF_GROWTH:
        return run_test(run) == MISTAKE_NONE && grows_slowly(self, run);
    default:
        return uses_method(self->task, run, &(diagnosis){0});
    }
}

bool mark_plugin(marks *self, bool stops_at_failure, message *error) {
    self->count = mark_count(self->task);
    assert(self->count <= MAX_MARKS);
    bool has_been_endless = false;
    for (size_t i = 0; i < self->count; i++) {
        const bool has_failed = self->passed < i;
        const bool waits_for_the_rest = kind_of_mark(self, i) != MARK_OF_CASE;
        if (has_failed && (stops_at_failure || waits_for_the_rest)) {
            break;
        }
        test_run run;
        world boxes;
        if (!prepare_test(self, i, &run, &boxes)) {
            return fail(error, "out of memory");
        }
        run.is_brief = has_been_endless; /* or marking would wait as long for every case */
        const bool has_passed = passes(self, i, &run);
        world_free(&boxes);

        if (!self->setting_read) {
            self->setting_read = run.call.setting_read;
        }
        if (!has_failed) {
            self->first_mistake = run.kind;
        }
        if (is_endless(run.kind)) {
            self->was_cut_short[i] = run.is_brief;
            has_been_endless = true;
        }
        if (run.kind == MISTAKE_UNTRIED) {
            return fail(error, "%s", run.call.load_error.text);
        }
        if (has_passed) {
            self->of[i] = MARK_PASSED;
            self->passed++;
        } else {
            self->of[i] = MARK_FAILED;
        }
        self->is_exact = self->passed >= mark_count(NULL);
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
    const bool has_passed = passes(&scratch, index, &run);
    world_free(&boxes);
    return has_passed;
}

void print_small_case(const marks *self) {
    enum { ENOUGH_BOXES = 10 }; /* for a tree to split */
    bool has_run = false;
    for (size_t index = 0; index < case_count() && !has_run; index++) {
        test_run run;
        world boxes;
        if (!prepare_test(self, index, &run, &boxes)) {
            return;
        }
        if (boxes.count >= ENOUGH_BOXES) {
            run.calls_once = true;
            run.shows_output = true;
            run_test(&run);
            has_run = true;
        }
        world_free(&boxes);
    }
}

/* ---- Why a goal is missed ---- */

/* A cell that was drawn before its parent may have been given another, so all are tried. */
static bool is_outside_parent(const cell_tree *all, const cell_node *node) {
    if (node->parent == BP_NONE ||
        box_contains(all->cells[node->parent].cell.box, node->cell.box)) {
        return false;
    }
    for (const cell_node *other = all->cells; other < all->cells + all->count; other++) {
        if (other->cell.depth + 1 == node->cell.depth &&
            box_contains(other->cell.box, node->cell.box)) {
            return false;
        }
    }
    return true;
}

static void describe_cells(const task *goal, diagnosis *found) {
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
        /* Asking the tree for each box's neighbours checks every box against all the root's. */
        const char *other_cause = goal->method == USES_QUADTREE
                                      ? ", or check boxes against the nodes above them, when it "
                                        "should look only below"
                                      : "";
        add_sentence(found,
                     "The boxes are shared among %s cells, and the fullest holds %u. Does the "
                     "search look in cells that a box does not reach%s?",
                     format_number(all->count).text, fullest->load, other_cause);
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
        describe_cells(self->task, found);
    }
}

static void explain_growth(const marks *self, diagnosis *found) {
    if (isfinite(self->growth)) {
        found->headline =
            format("With ten times the boxes, it takes %.0f times as long.", self->growth);
    } else if (!self->is_too_slow) {
        found->headline = format("With 10,000 boxes, it crashes or runs out of memory.");
        add_sentence(found,
                     "Is there an array of a fixed size, or one with a place for each pair?");
        return;
    } else if (self->counts_steps) {
        found->headline =
            format("With ten times the boxes, it takes over %d times as long.", MAX_GROWTH);
    } else {
        found->headline = format("With 10,000 boxes, it takes over a second.");
    }
    add_sentence(found,
                 "Brute force takes 100 times as long, and the goal is under %d. It makes few "
                 "checks, so the time goes elsewhere. Is there a loop over all pairs, with an "
                 "overlap test of its own? %s",
                 MAX_GROWTH, student_language.other_slow_work);
}

/* For a case that failed when it was marked, and has now passed. */
static void explain_second_try(const marks *self, size_t index, diagnosis *found) {
    if (self->was_cut_short[index]) {
        found->headline = format("It was ended early, and passes when it is given longer.");
        add_sentence(found, "An earlier case never ended, so this one got a lower limit.");
        return;
    }
    found->headline = format("With the same boxes, it failed on one run and passed on the next.");
    add_sentence(found, "%s", student_language.causes_of_chance);
}

/* The settings that the run read. */
static short_string describe_setting(const test_run *run) {
    const bp_options *options = &run->options;
    const unsigned read = run->call.settings_read;
    short_string list = {""};
    if ((read & READS_GRID) && options->grid_columns == 0) {
        add_to_list(&list, "the automatic grid");
    } else if (read & READS_GRID) {
        add_to_list(&list, format("%ux%u cells", options->grid_columns, options->grid_rows).text);
    }
    if (read & READS_CAPACITY) {
        add_to_list(&list, format("node capacity %u", capacity_of(options)).text);
    }
    if (read & READS_MAX_DEPTH) {
        const uint32_t depth = options->max_depth ? options->max_depth : EXERCISE_DEFAULT_DEPTH;
        add_to_list(&list, format("max depth %u", depth).text);
    }
    if (read & READS_AXIS) {
        add_to_list(&list, options->axis == BP_AXIS_Y ? "sweep along y" : "sweep along x");
    }
    return list;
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
        found->options = run.options;
        found->setting = describe_setting(&run);
        return true;
    }
    observation seen;
    test_run shown = run;
    shown.shows_output = student_language.caps_output;
    observe(&seen, shown, (bp_pair){0, 0});
    *found = (diagnosis){
        .boxes = boxes, .boxes_at_first = boxes.count, .is_minimal = true, .cells = seen.cells};
    found->options = run.options;
    found->setting = describe_setting(&seen.run);
    if (!has_failed) {
        found->headline = format("%s", self->of[index] == MARK_PASSED
                                           ? "This one passes."
                                           : "This is judged when all the others pass.");
        add_sentence(found, "It made %s, and found %s among %s.",
                     format_count(seen.run.call.counts.checks, "check", "checks").text,
                     format_count(seen.run.call.counts.pairs, "pair", "pairs").text,
                     format_count(boxes.count, "box", "boxes").text);
    } else if (index < mark_count(NULL)) {
        explain_second_try(self, index, found);
    } else if (kind_of_mark(self, index) == MARK_OF_CHECKS) {
        explain_checks(self, &seen, found);
    } else if (kind_of_mark(self, index) == MARK_OF_GROWTH) {
        explain_growth(self, found);
    } else {
        uses_method(self->task, &run, found);
    }
    return true;
}
