#include "chart.h"

#include "groups.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_REPEATS = 101,
    REPEAT_MS = 6,   /* a point's share of a frame */
    SLOWEST_MS = 45, /* the next rung would take at least twice this */
};

/* Of a file with groups, the largest is sampled. */
static bool sample_file(const world *file, size_t count, world *sample) {
    *sample = (world){.bounds = file->bounds,
                      .count = count,
                      .boxes = malloc(count * sizeof(bp_box)),
                      .filters = file->filters ? malloc(count * sizeof(bp_filter)) : NULL};
    if (!sample->boxes || (file->filters && !sample->filters)) {
        world_free(sample);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        size_t row = (size_t)((uint64_t)i * largest_group_size(file) / count);
        row = file->groups ? group_rows(file->groups, file->groups->largest)[row] : row;
        sample->boxes[i] = file->boxes[row];
        if (file->filters) {
            sample->filters[i] = file->filters[row];
        }
    }
    return true;
}

static bool make_rung(chart *self, const stage *shown) {
    scene_options recipe = shown->recipe;
    recipe.boxes = round_number(self->rung);
    return shown->from_file ? sample_file(&shown->file, recipe.boxes, &self->boxes)
                            : scene_make(&recipe, &self->boxes);
}

static void next_point(chart *self) {
    instance_free(&self->method_instance);
    do {
        if (++self->lane == self->curve_count) {
            self->lane = 0;
            self->rung++;
            world_free(&self->boxes);
        }
    } while (self->rung < ROUND_NUMBERS && self->curves[self->lane].stopped);
}

static timed_run run_once(chart *self, const host *on) {
    return time_method(on, &self->method_instance, &self->curves[self->lane].config, &self->boxes,
                       SHARED_BUDGET);
}

/* The median of as many frames as fit. The boxes move between them, or the processor would learn
 * a small scene's branches by heart. */
static timed_run repeat_trial(chart *self, const host *on) {
    double times[MAX_REPEATS];
    size_t count = 0;
    double until = on->now_ms() + REPEAT_MS;
    timed_run last;
    do {
        world_step(&self->boxes, &on->team);
        last = run_once(self, on);
        times[count++] = last.ms;
    } while (last.status == BP_OK && count < MAX_REPEATS && on->now_ms() < until);
    last.ms = median(times, count);
    return last;
}

static void add_point(curve *line, bool timed, const timed_run *result) {
    if (result->status == BP_OK) {
        double tests = (double)(result->counts.checks + result->counts.node_tests);
        line->cost[line->points++] = timed ? result->ms : tests;
    }
    line->stopped = result->status != BP_OK || (timed && result->ms > SLOWEST_MS);
}

static void close_chart(void *tool, lab *state) {
    (void)state;
    chart *self = tool;
    instance_free(&self->method_instance);
    world_free(&self->boxes);
    *self = (chart){0};
}

static void begin_if_stale(chart *self, lab *state) {
    const bp_options *options = &state->panes[state->focus].config.options;
    if (self->curve_count > 0 && self->begun_at >= state->stage.subject_at &&
        same_options(&self->curves[0].config.options, options)) {
        return;
    }
    close_chart(self, state);
    self->begun_at = state->stage.boxes.revision;
    for (; exact_method_at(self->curve_count); self->curve_count++) {
        self->curves[self->curve_count].config =
            (method_config){exact_method_at(self->curve_count), *options};
    }
}

/* Does a frame's worth of measuring. */
static bp_status advance(void *tool, lab *state, unsigned steps) {
    (void)steps;
    chart *self = tool;
    const stage *shown = &state->stage;
    const bool timed = state->shows.timings;
    begin_if_stale(self, state);
    self->done = self->rung == ROUND_NUMBERS ||
                 (shown->from_file && round_number(self->rung) > largest_group_size(&shown->file));
    if (self->done) {
        return BP_OK;
    }
    if (!self->boxes.boxes) {
        return make_rung(self, shown) ? BP_OK : BP_ERROR_MEMORY;
    }
    /* A first run pays for its memory, so it is not timed, and it gets a frame to itself. */
    bool is_first = !self->method_instance.state;
    timed_run result = is_first ? run_once(self, &state->on) : repeat_trial(self, &state->on);
    if (is_first && timed && result.status == BP_OK) {
        return BP_OK;
    }
    add_point(&self->curves[self->lane], timed, &result);
    next_point(self);
    return result.status < 0 ? result.status : BP_OK;
}

size_t loses_from(const chart *self, const curve *loser) {
    size_t from = ROUND_NUMBERS;
    for (size_t rung = 0; rung < loser->points; rung++) {
        double best = INFINITY;
        for (const curve *other = self->curves; other < self->curves + self->curve_count; other++) {
            best = rung < other->points && other->cost[rung] < best ? other->cost[rung] : best;
        }
        /* By a tenth, so that noise among equals does not count as winning. */
        if (best * 1.1 < loser->cost[rung]) {
            from = from < rung ? from : rung;
        } else if (rung < self->rung) {
            from = ROUND_NUMBERS;
        }
    }
    /* One point proves nothing. */
    return from + 1 < loser->points ? from : ROUND_NUMBERS;
}

static unsigned needs(const void *tool) {
    const chart *self = tool;
    return self->done ? 0 : NEEDS_FRAMES | NEEDS_BUDGET;
}

const tool_row chart_tool = {.key = "c",
                             .label = "C",
                             .help = "chart how they scale",
                             .button = "chart",
                             .layer = LAYER_PANEL,
                             .size = sizeof(chart),
                             .advance = advance,
                             .close = close_chart,
                             .needs = needs};
