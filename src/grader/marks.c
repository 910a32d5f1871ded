#include "marks.h"

#include "mark_parts.h"
#include "method_judge.h"
#include "scenes.h"
#include "test_cases.h"

#include <assert.h>

enum { GOAL_COUNT = 3 };

mark_kind kind_of_mark(const marks *self, size_t index) {
    assert(index < mark_count(self->task));
    if (index < case_count()) {
        return MARK_OF_CASE;
    }
    /* After the cases there is one mark of each other kind, in the order of the enum. */
    return (mark_kind)(MARK_OF_SETTINGS + (index - case_count()));
}

/* Exactness is judged by one mark for each case, and one more for the other settings. */
static size_t exactness_mark_count(void) {
    return case_count() + 1;
}

size_t mark_count(const task *goal) {
    return exactness_mark_count() + (goal ? GOAL_COUNT : 0);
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
bool prepare_test(const marks *self, size_t index, test_run *run, world *boxes) {
    *run = (test_run){.plugin = self->plugin, .options = USUAL_SETTING, .boxes = boxes};
    if (kind_of_mark(self, index) == MARK_OF_CASE) {
        return case_make(index, self->seed, boxes);
    }
    if (kind_of_mark(self, index) == MARK_OF_SETTINGS) {
        if (self->of[index] == MARK_FAILED) {
            run->options = other_setting(self->failed_setting);
            return case_make(self->failed_case, self->seed, boxes);
        }
        /* With no failure to show, the last case stands for them all. */
        run->options = other_setting(0);
        return case_make(case_count() - 1, self->seed, boxes);
    }
    run->options.grid_columns = self->task->columns;
    run->options.grid_rows = self->task->rows;
    run->calls_once = true;
    return make_still_scene(scene_named(self->task->scene), DEFAULT_SCENE.boxes, boxes);
}

/* Runs the cases with the other settings, and stops at the first failure. Code that reads no
 * setting passes at once, because no setting can change what it does. */
static bool passes_other_settings(marks *self, test_run *run) {
    run->calls_once = true;
    if (!self->setting_read) {
        return true;
    }
    for (size_t index = 0; index < case_count(); index++) {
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

static bool makes_few_checks(marks *self, test_run *run) {
    run_test(run);
    self->goal_checks = run->call.counts.checks;
    if (run->kind != MISTAKE_NONE) {
        return false;
    }
    /* With fewer checks than pairs, the plug-in must be testing boxes without calling check. */
    const bool checks_every_pair = self->goal_checks >= run->call.counts.pairs;
    return checks_every_pair && self->goal_checks < self->task->goal;
}

static bool passes(marks *self, size_t index, test_run *run) {
    switch (kind_of_mark(self, index)) {
    case MARK_OF_CASE:
        return run_test(run) == MISTAKE_NONE;
    case MARK_OF_SETTINGS:
        return passes_other_settings(self, run);
    case MARK_OF_CHECKS:
        return makes_few_checks(self, run);
    case MARK_OF_GROWTH:
        if (run_test(run) != MISTAKE_NONE) {
            return false;
        }
        return grows_slowly(self, run);
    default: {
        diagnosis ignored = {0};
        const bool is_method_used = uses_method(self->task, run, &ignored);
        diagnosis_free(&ignored);
        return is_method_used;
    }
    }
}

bool mark_plugin(marks *self, bool stops_at_failure, message *error) {
    self->count = mark_count(self->task);
    assert(self->count <= MAX_MARKS);
    bool has_been_endless = false;
    for (size_t i = 0; i < self->count; i++) {
        const bool has_failed = self->passed < i;
        const bool needs_earlier_marks = kind_of_mark(self, i) != MARK_OF_CASE;
        if (has_failed && (stops_at_failure || needs_earlier_marks)) {
            break;
        }
        test_run run;
        world boxes;
        if (!prepare_test(self, i, &run, &boxes)) {
            return fail(error, "out of memory");
        }
        /* After one endless case the limits are lowered, so that marking stays quick. */
        run.is_brief = has_been_endless;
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
        self->is_exact = self->passed >= exactness_mark_count();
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
