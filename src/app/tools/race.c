/* The race: every exact method, timed on the boxes in view. */
#include "chart_panel.h"
#include "charts.h"
#include "commands.h"
#include "panels.h"
#include "tool_list.h"

/* In a scene with more boxes than this, one method runs in each frame. */
enum { MAX_BOXES_AT_ONCE = 2000 };

/* A browser's clock is coarse, so a quick search is repeated to time it. Once a frame has spent
 * this long on repeats, the other methods wait for the next frame. */
static const double max_repeats_ms = 2;

typedef struct race_state {
    bar_chart chart;
    /* The chart as it was after the last complete round, in which every method ran once on the same
     * boxes. */
    bar_chart shown;
    bool has_whole_round;
    method_instance instances[MAX_METHODS];
    size_t next; /* the method to time; 0 between rounds */
    world boxes; /* a copy, so that a round that takes several frames runs on the same ones */
} race_state;

static bool is_between_rounds(const race_state *race) {
    return race->next == 0;
}

static void reset(race_state *race) {
    for (size_t i = 0; i < race->chart.count; i++) {
        instance_free(&race->instances[i]);
    }
    world_free(&race->boxes);
    *race = (race_state){0};
}

static void close_tool(void *state, app *self) {
    (void)self;
    reset(state);
}

static void compare_pairs(bar_chart *chart) {
    const bench_result *first = NULL;
    chart->agree = true;
    chart->was_compared = false;
    for (size_t i = 0; i < chart->count; i++) {
        const bench_result *row = &chart->rows[i];
        if (!finished(row)) {
            continue;
        }
        if (!first) {
            first = row;
            continue;
        }
        chart->was_compared = true;
        if (!same_pairs(first->run.found, row->run.found)) {
            chart->agree = false;
        }
    }
}

static void start_race(race_state *race, bp_options options) {
    reset(race);
    for (size_t i = 0; exact_method_at(i); i++) {
        race->chart.rows[i].config = (method_config){exact_method_at(i), options};
        race->chart.count++;
    }
}

/* Times the rest of the round or as much of it as a frame has time for. */
static bp_status time_methods(race_state *race) {
    double repeats_ms = 0;
    while (true) {
        const size_t turn = race->next;
        const double spend_ms = 0; /* one run only */
        const bp_status status =
            sample_method(&race->chart.rows[turn], &race->instances[turn], &race->boxes, spend_ms);
        race->next = (turn + 1) % race->chart.count;
        repeats_ms += race->chart.rows[turn].run.repeats_ms;
        const bool is_frame_full =
            race->boxes.count > MAX_BOXES_AT_ONCE || repeats_ms > max_repeats_ms;
        if (status != BP_OK) {
            return status;
        }
        if (is_between_rounds(race) || is_frame_full) {
            return BP_OK;
        }
    }
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    race_state *race = state;
    const bool is_stale = self->doc->changes & (CHANGED_ALL_BOXES | CHANGED_OPTIONS);
    if (race->chart.count == 0 || is_stale) {
        start_race(race, focused_pane(self)->config.options);
    }
    if (is_between_rounds(race)) {
        world_free(&race->boxes);
        if (!world_copy_still(&race->boxes, &self->doc->drawing.boxes)) {
            return BP_ERROR_MEMORY;
        }
    }
    const bp_status status = time_methods(race);
    if (is_between_rounds(race)) {
        compare_pairs(&race->chart);
    }
    /* While the boxes move, the axis never shrinks, so it seldom changes. While they are paused it
     * is fitted afresh, so that the same boxes always give the same chart. */
    if (self->doc->paused) {
        race->chart.checks = (log_axis){0};
    }
    fit_bar_chart(&race->chart);
    if (is_between_rounds(race)) {
        race->has_whole_round = true;
    }
    if (is_between_rounds(race) || !race->has_whole_round) {
        race->shown = race->chart;
    }
    return status;
}

static bool is_busy(const void *state) {
    (void)state;
    return true;
}

static void add_panels(const void *state, app *self, rect *room) {
    const race_state *race = state;
    const int height = begin_chart_panel(self, room).h;
    const method_info *clicked = add_bar_chart(&self->ui, &race->shown, race->boxes.count, height,
                                               has_times(self), focused_pane(self)->config.method);
    if (clicked) {
        queue_command(self, choose_method, (int)method_index(clicked));
    }
    ui_end_panel(&self->ui);
}

const tool race_tool = {.name = "race",
                        .key = RACE_KEY,
                        .title = "Race the methods",
                        .slot = SLOT_PANEL,
                        .state_size = sizeof(race_state),
                        .runs_searches = true,
                        .close = close_tool,
                        .add_panels = add_panels,
                        .update = update,
                        .is_busy = is_busy};
