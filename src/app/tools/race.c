/* The race: every exact method, timed on the boxes in view. */
#include "chart_panel.h"
#include "charts.h"
#include "commands.h"
#include "panels.h"
#include "tool_list.h"

/* In a scene with more boxes than this, one method runs in each frame. */
enum { MAX_BOXES_AT_ONCE = 2000 };

/* Under a browser's clock, a frame times no more methods once it has spent this on repeats. */
static const double max_repeats_ms = 2;

typedef struct race {
    bar_chart chart;
    bar_chart shown; /* the last whole round, so that every row is of the same boxes */
    bool has_whole_round;
    method_instance instances[MAX_METHODS];
    size_t next; /* the method to time; 0 between rounds */
    world boxes; /* a copy, so that a round that takes several frames runs on the same ones */
} race;

static void reset(race *own) {
    for (size_t i = 0; i < own->chart.count; i++) {
        instance_free(&own->instances[i]);
    }
    world_free(&own->boxes);
    *own = (race){0};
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

static void start_race(race *own, bp_options options) {
    reset(own);
    for (size_t i = 0; exact_method_at(i); i++) {
        own->chart.rows[i].config = (method_config){exact_method_at(i), options};
        own->chart.count++;
    }
}

/* Times the rest of the round or as much of it as a frame has time for. */
static bp_status time_methods(race *own) {
    double repeats_ms = 0;
    while (true) {
        const size_t turn = own->next;
        const bp_status status =
            sample_method(&own->chart.rows[turn], &own->instances[turn], &own->boxes, 0);
        own->next = (turn + 1) % own->chart.count;
        repeats_ms += own->chart.rows[turn].run.repeats_ms;
        const bool is_frame_full =
            own->boxes.count > MAX_BOXES_AT_ONCE || repeats_ms > max_repeats_ms;
        if (status != BP_OK || own->next == 0 || is_frame_full) {
            return status;
        }
    }
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    race *own = state;
    if (own->chart.count == 0 || self->doc->changes & (CHANGED_ALL_BOXES | CHANGED_OPTIONS)) {
        start_race(own, focused_pane(self)->config.options);
    }
    if (own->next == 0) {
        world_free(&own->boxes);
        if (!world_copy_still(&own->boxes, &self->doc->drawing.boxes)) {
            return BP_ERROR_MEMORY;
        }
    }
    const bp_status status = time_methods(own);
    if (own->next == 0) {
        compare_pairs(&own->chart);
    }
    /* While boxes move the axis only widens, to hold still. At rest it depends on them alone. */
    if (self->doc->paused) {
        own->chart.checks = (log_axis){0};
    }
    fit_bar_chart(&own->chart);
    if (own->next == 0) {
        own->has_whole_round = true;
    }
    if (own->next == 0 || !own->has_whole_round) {
        own->shown = own->chart;
    }
    return status;
}

static bool is_busy(const void *state) {
    (void)state;
    return true;
}

static void add_panels(const void *state, app *self, rect *room) {
    const race *own = state;
    const int height = begin_chart_panel(self, room).h;
    const method_info *clicked = add_bar_chart(&self->ui, &own->shown, own->boxes.count, height,
                                               has_times(self), focused_pane(self)->config.method);
    if (clicked) {
        queue_command(self, choose_method, (int)method_index(clicked));
    }
    ui_end_panel(&self->ui);
}

const tool race_tool = {.name = "race",
                        .key = "Tab",
                        .title = "Race the methods",
                        .slot = SLOT_PANEL,
                        .state_size = sizeof(race),
                        .runs_searches = true,
                        .close = close_tool,
                        .add_panels = add_panels,
                        .update = update,
                        .is_busy = is_busy};
