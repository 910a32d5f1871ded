/* Measuring how a plug-in's work grows when there are ten times as many boxes. */
#include "mark_parts.h"
#include "scenes.h"
#include "test_cases.h"

#include <math.h>

/* The large run is timed at most this often, and for about this long in all. */
enum { MAX_TIMINGS = 20, TIMING_MS = 600 };

enum { SMALL_RUNS_PER_TIMING = 3, NO_STEP_LIMIT = 0 };

/* Runs the plug-in only to measure its work, without checking its pairs. The options are the
 * defaults, so a grid has more cells when there are more boxes. */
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

/* Returns the time of the large run divided by the time of a run on `few`. This is for a build that
 * counts no steps. Noise only adds time, so while the ratio would fail the mark, both runs are
 * timed again and the lowest time of each is kept. */
static double time_growth(const marks *self, const world *few, const exercise_run *large) {
    const double shortest_ms = 1e-3; /* so that nothing is divided by zero */
    /* A busy machine interrupts the large run, so that run is measured in processor time. The small
     * run is measured in elapsed time, because it is seldom interrupted and is too short for the
     * processor clock of Windows. */
    double few_ms = INFINITY;
    double many_ms = large->cpu_ms;
    for (int timings = 1;; timings++) {
        for (int i = 0; i < SMALL_RUNS_PER_TIMING; i++) {
            few_ms = fmin(few_ms, run_unjudged(self, few, NO_STEP_LIMIT).ms);
        }
        const double growth = many_ms / fmax(few_ms, shortest_ms);
        const bool is_out_of_tries = timings == MAX_TIMINGS || timings * many_ms > TIMING_MS;
        if (growth < MAX_GROWTH || is_out_of_tries) {
            return growth;
        }
        const exercise_run again = run_unjudged(self, large->boxes, NO_STEP_LIMIT);
        if (again.error != RUN_OK) {
            return growth;
        }
        many_ms = fmin(many_ms, again.cpu_ms);
    }
}

bool grows_slowly(marks *self, test_run *run) {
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
