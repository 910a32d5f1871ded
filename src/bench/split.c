#include "split.h"

#include "still_boxes.h"

typedef struct split_run {
    const comparison *runs;
    const method_config *config;
    still_boxes still;
    method_instance of_level, of_movers;
} split_run;

/* Times the search for the pairs among the still boxes. */
static timed_run time_level(split_run *self, const world *frame) {
    world level;
    if (!copy_still_boxes(&self->still, frame, &level)) {
        return (timed_run){.status = BP_ERROR_MEMORY};
    }
    const timing_options timing = {.budget = self->runs->budget};
    const timed_run result = time_method(&self->of_level, self->config, &level, timing);
    world_free(&level);
    return result;
}

/* Times the search for the pairs among the movers, and between them and the level. */
static timed_run time_movers(split_run *self, const world *frame) {
    world movers;
    if (!copy_movers(&self->still, frame, &movers)) {
        return (timed_run){.status = BP_ERROR_MEMORY};
    }
    const timing_options timing = {.budget = self->runs->budget, .level = self->of_level.detector};
    const timed_run result = time_method(&self->of_movers, self->config, &movers, timing);
    world_free(&movers);
    return result;
}

static bool time_frames(split_run *self, world *boxes, split *result, message *error) {
    const comparison *runs = self->runs;
    timed_run last = time_level(self, boxes);
    result->level_ms = last.ms;
    result->still_pairs = last.found.pairs;
    if (last.status == BP_OK) {
        /* A warm-up run allocates the memory, so that no frame's time includes that. */
        last = time_movers(self, boxes);
    }
    for (size_t frame = 0; last.status == BP_OK && frame < runs->frames; frame++) {
        last = time_movers(self, boxes);
        runs->times[frame] = last.ms;
        const uint64_t all_pairs = last.found.pairs + result->still_pairs;
        if (last.status == BP_OK && all_pairs != runs->expected[frame].pairs) {
            return fail(error, "the level and movers disagree with the whole on frame %zu",
                        frame + 1);
        }
        if (!comparison_step(runs, boxes, frame)) {
            last.status = BP_ERROR_MEMORY;
        }
    }
    const bool is_error = last.status < 0;
    if (is_error) {
        return fail(error, "%s", bp_status_text(last.status));
    }
    result->over_budget = last.status == BP_OVER_BUDGET;
    if (last.status == BP_OK) {
        result->split_ms = median(runs->times, runs->frames);
    }
    return true;
}

static bool split_and_time(split_run *self, split *result, message *error) {
    if (!find_still_boxes(&self->still, self->runs)) {
        return fail(error, "out of memory");
    }
    const bool is_worth_splitting = self->still.share > 0.5 && self->still.share < 1;
    if (!is_worth_splitting) {
        return true;
    }
    result->still = self->still.count;
    result->share = self->still.share;
    world boxes;
    if (!world_copy(&boxes, self->runs->start)) {
        return fail(error, "out of memory");
    }
    const bool ok = time_frames(self, &boxes, result, error);
    world_free(&boxes);
    return ok;
}

bool measure_split(const comparison *runs, const method_config *config, split *result,
                   message *error) {
    split_run self = {.runs = runs, .config = config};
    *result = (split){0};
    const bool ok = split_and_time(&self, result, error);
    instance_free(&self.of_level);
    instance_free(&self.of_movers);
    still_boxes_free(&self.still);
    return ok;
}
