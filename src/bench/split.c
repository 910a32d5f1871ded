#include "split.h"

#include "still_boxes.h"

typedef struct splitting {
    const comparison *runs;
    const method_config *config;
    level still;
    method_instance of_level, of_movers;
} splitting;

static timed_run run_part(splitting *self, const world *frame, bool still) {
    world part;
    if (!copy_part(&self->still, frame, still, &part)) {
        return (timed_run){.status = BP_ERROR_MEMORY};
    }
    timed_run result = time_method(self->runs->on, still ? &self->of_level : &self->of_movers,
                                   self->config, &part, self->runs->budget);
    world_free(&part);
    return result;
}

/* The movers' own pairs and those with the level, delivered as in any other trial. */
static timed_run run_movers(splitting *self, const world *frame) {
    timed_run result = run_part(self, frame, false);
    if (result.status != BP_OK) {
        return result;
    }
    pair_hashes found = {0};
    const bp_search search = {.size = sizeof search,
                              .on_pairs = hash_batch,
                              .user = &found,
                              .budget = self->runs->budget};
    const double start = self->runs->on->now_ms();
    result.status = bp_find_pairs_between(instance_detector(&self->of_movers),
                                          instance_detector(&self->of_level), &search, NULL);
    result.ms += self->runs->on->now_ms() - start;
    result.found.pairs += total_hash(&found).pairs;
    return result;
}

static bool time_frames(splitting *self, world *boxes, split *result, message *error) {
    const comparison *runs = self->runs;
    timed_run last = run_part(self, boxes, true);
    result->level_ms = last.ms;
    result->still_pairs = last.found.pairs;
    /* Untimed, so that no frame pays for the memory. */
    last = last.status == BP_OK ? run_movers(self, boxes) : last;
    for (size_t frame = 0; last.status == BP_OK && frame < runs->frames; frame++) {
        last = run_movers(self, boxes);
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
    splitting self = {.runs = runs, .config = config};
    world boxes = {0};
    *result = (split){0};
    bool ok = find_level(&self.still, runs) || fail(error, "out of memory");
    if (ok && self.still.share > 0.5 && self.still.share < 1) {
        *result = (split){.still = self.still.count, .share = self.still.share};
        ok = (world_copy(&boxes, runs->start) || fail(error, "out of memory")) &&
             time_frames(&self, &boxes, result, error);
    }
    world_free(&boxes);
    instance_free(&self.of_level);
    instance_free(&self.of_movers);
    level_free(&self.still);
    return ok;
}
