/* Explaining one mark: why its case fails, or why its goal is missed. */
#include "box_geometry.h"
#include "language.h"
#include "mark_parts.h"
#include "method_judge.h"
#include "observation.h"

#include <math.h>

/* Whether the cell fits in no cell one level above it. Its recorded parent may be the wrong one, if
 * the cell was drawn before its true parent, so every cell at that level is tried. */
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
    const bool holds_over_a_quarter = fullest->load * 4 > found->boxes.count;
    if (all->count == 1) {
        add_sentence(found, "It drew just one cell, with %s in it, so it never splits.",
                     format_count(fullest->load, "box", "boxes").text);
    } else if (holds_over_a_quarter) {
        add_sentence(found,
                     "One cell, at depth %u, holds %s of the %s boxes. Why do they go no further?",
                     fullest->depth, format_number(fullest->load).text,
                     format_number(found->boxes.count).text);
    } else {
        /* A quadtree has one more likely cause. If each box searches from the root for its
         * neighbours, it is checked against every box that the root holds. */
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
    const uint64_t brute_force_checks = found->boxes.count * (found->boxes.count - 1) / 2;
    /* With fewer checks than the goal, the mark can have failed only for unchecked pairs. */
    if (checks < self->task->goal) {
        found->headline = format("It reports pairs that it never checked.");
        add_sentence(found,
                     "Test one box against another only with check, which is what is counted.");
        return;
    }
    found->headline = format("It is exact, but makes %s checks.", format_number(checks).text);
    add_sentence(found, "The goal is %s.%s", describe_goal(self->task).text,
                 checks >= brute_force_checks ? " This is no better than brute force." : "");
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

/* For a mark that has passed, or is still waiting. */
static void describe_run(mark_state state, const test_run *run, diagnosis *found) {
    if (state == MARK_PASSED) {
        found->headline = format("This one passes.");
    } else {
        found->headline = format("This is judged when all the others pass.");
    }
    add_sentence(found, "It made %s, and found %s among %s.",
                 format_count(run->call.counts.checks, "check", "checks").text,
                 format_count(run->call.counts.pairs, "pair", "pairs").text,
                 format_count(run->boxes->count, "box", "boxes").text);
}

bool explain_mark(const marks *self, size_t index, diagnosis *found) {
    test_run run;
    world boxes;
    *found = (diagnosis){0};
    if (!prepare_test(self, index, &run, &boxes)) {
        return false;
    }
    const bool has_failed = self->of[index] == MARK_FAILED;
    if (has_failed) {
        run_test(&run);
    }
    if (run.kind != MISTAKE_NONE) {
        diagnose(found, run, &boxes);
        found->options = run.options;
        found->setting = describe_setting(&run);
        return true;
    }
    observation seen;
    test_run shown = run;
    shown.shows_output = student_language.caps_output;
    const bp_pair no_pair = {0, 0};
    observe(&seen, shown, no_pair);
    *found = (diagnosis){.boxes = boxes,
                         .boxes_at_first = boxes.count,
                         .is_minimal = true,
                         .cells = seen.cells,
                         .options = run.options,
                         .setting = describe_setting(&seen.run)};
    if (!has_failed) {
        describe_run(self->of[index], &seen.run, found);
        return true;
    }
    switch (kind_of_mark(self, index)) {
    case MARK_OF_CASE:
    case MARK_OF_SETTINGS:
        explain_second_try(self, index, found);
        break;
    case MARK_OF_CHECKS:
        explain_checks(self, &seen, found);
        break;
    case MARK_OF_GROWTH:
        explain_growth(self, found);
        break;
    case MARK_OF_METHOD:
        uses_method(self->task, &run, found); /* called for the reason that it puts in `found` */
        break;
    }
    return true;
}
