#include "split.h"

#include "still_boxes.h"

typedef struct split_run {
    const comparison *runs;
    const method_config *config;
    still_boxes still;
    method_instance of_level, of_movers;
} split_run;

/* Times the level's own pairs, or else the movers' own and those with the level. */
static timed_run run_part(split_run *self, const world *frame, bool still) {
    world part;
    if (!copy_part(&self->still, frame, still, &part)) {
        return (timed_run){.status = BP_ERROR_MEMORY};
    }
    const timed_run result = time_method(
        still ? &self->of_level : &self->of_movers, self->config, &part,
        (timing_options){self->runs->budget, .level = still ? NULL : self->of_level.detector});
    world_free(&part);
    return result;
}

static bool time_frames(split_run *self, world *boxes, split *result, message *error) {
    const comparison *runs = self->runs;
    timed_run last = run_part(self, boxes, true);
    result->level_ms = last.ms;
    result->still_pairs = last.found.pairs;
    /* Untimed, so that no frame pays for the memory. */
    last = last.status == BP_OK ? run_part(self, boxes, false) : last;
    for (size_t frame = 0; last.status == BP_OK && frame < runs->frames; frame++) {
        last = run_part(self, boxes, false);
        runs->times[frame] = last.ms;
        if (last.status == BP_OK &&
            last.found.pairs + result->still_pairs != runs->expected[frame].pairs) {
            return fail(error, "the level and movers disagree with the whole on frame %zu",
                        frame + 1);
        }
        last.status = comparison_step(runs, boxes, frame) ? last.status : BP_ERROR_MEMORY;
    }
    result->over_budget = last.status == BP_OVER_BUDGET;
    result->split_ms = last.status == BP_OK ? median(runs->times, runs->frames) : 0;
    return last.status >= 0 || fail(error, "%s", bp_status_text(last.status));
}

bool measure_split(const comparison *runs, const method_config *config, split *result,
                   message *error) {
    split_run self = {.runs = runs, .config = config};
    world boxes = {0};
    *result = (split){0};
    bool ok = find_still_boxes(&self.still, runs) || fail(error, "out of memory");
    if (ok && self.still.share > 0.5 && self.still.share < 1) {
        *result = (split){.still = self.still.count, .share = self.still.share};
        ok = (world_copy(&boxes, runs->start) || fail(error, "out of memory")) &&
             time_frames(&self, &boxes, result, error);
    }
    world_free(&boxes);
    instance_free(&self.of_level);
    instance_free(&self.of_movers);
    still_boxes_free(&self.still);
    return ok;
}
