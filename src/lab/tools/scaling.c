#include "scaling.h"

#include "finder.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_REPEATS = 101,
    REPEAT_MS = 6,   /* a point's share of a frame */
    SLOWEST_MS = 45, /* the next rung would take at least twice this */
};

static bool sample_file(const world *file, size_t count, world *sample) {
    *sample =
        (world){.bounds = file->bounds, .count = count, .boxes = malloc(count * sizeof(bp_box))};
    for (size_t i = 0; sample->boxes && i < count; i++) {
        sample->boxes[i] = file->boxes[(uint64_t)i * file->count / count];
    }
    return sample->boxes != NULL;
}

static bool make_rung(scaling *self, const scaling_task *task) {
    scene_recipe recipe = task->recipe;
    recipe.boxes = ladder_rung(self->rung);
    return task->file ? sample_file(task->file, recipe.boxes, &self->boxes)
                      : scene_make(&recipe, &self->boxes);
}

static void next_point(scaling *self) {
    bp_destroy(self->detector);
    self->detector = NULL;
    do {
        if (++self->lane == LIBRARY_METHODS) {
            self->lane = 0;
            self->rung++;
            world_free(&self->boxes);
        }
    } while (self->rung < LADDER_RUNGS && self->stopped[self->lane]);
}

/* The median of as many frames as fit. The boxes move between them, or the processor would learn
 * a small scene's branches by heart. */
static trial repeat_trial(scaling *self, const host *on) {
    double times[MOST_REPEATS];
    size_t count = 0;
    double until = on->now_ms() + REPEAT_MS;
    trial last;
    do {
        world_step(&self->boxes, &on->team);
        last = run_trial(on, self->detector, self->boxes.boxes, self->boxes.count, SHARED_BUDGET);
        times[count++] = last.ms;
    } while (last.status == BP_OK && count < MOST_REPEATS && on->now_ms() < until);
    last.ms = median(times, count);
    return last;
}

static void add_point(scaling *self, const scaling_task *task, const trial *result) {
    if (result->status == BP_OK) {
        double tests = (double)(result->counts.checks + result->counts.node_tests);
        self->cost[self->lane][self->points[self->lane]++] = task->timed ? result->ms : tests;
    }
    self->stopped[self->lane] = result->status != BP_OK || (task->timed && result->ms > SLOWEST_MS);
    next_point(self);
}

bp_status scaling_advance(scaling *self, const scaling_task *task) {
    self->done =
        self->rung == LADDER_RUNGS || (task->file && ladder_rung(self->rung) > task->file->count);
    if (self->done) {
        return BP_OK;
    }
    if (!self->boxes.boxes) {
        return make_rung(self, task) ? BP_OK : BP_ERROR_MEMORY;
    }
    trial result;
    if (self->detector) {
        result = repeat_trial(self, task->on);
    } else {
        /* A first run pays for its memory, so it is not timed, and it gets a frame to itself. */
        bp_status status = create_detector(task->on, (int)self->lane + 1, *task->options,
                                           &self->boxes, &self->detector);
        if (status != BP_OK) {
            return status;
        }
        result = run_trial(task->on, self->detector, self->boxes.boxes, self->boxes.count,
                           SHARED_BUDGET);
        if (task->timed && result.status == BP_OK) {
            return BP_OK;
        }
    }
    add_point(self, task, &result);
    return result.status < 0 ? result.status : BP_OK;
}

size_t brute_loses_from(const scaling *self) {
    size_t from = LADDER_RUNGS;
    for (size_t rung = 0; rung < self->points[0]; rung++) {
        double best_other = INFINITY;
        for (size_t lane = 1; lane < LIBRARY_METHODS; lane++) {
            if (rung < self->points[lane]) {
                best_other = fmin(best_other, self->cost[lane][rung]);
            }
        }
        /* By a tenth, so that noise among equals does not count as winning. */
        if (best_other * 1.1 < self->cost[0][rung]) {
            from = from < rung ? from : rung;
        } else if (rung < self->rung) {
            from = LADDER_RUNGS;
        }
    }
    /* One point proves nothing. */
    return from + 1 < self->points[0] ? from : LADDER_RUNGS;
}

void scaling_reset(scaling *self) {
    bp_destroy(self->detector);
    world_free(&self->boxes);
    *self = (scaling){0};
}
