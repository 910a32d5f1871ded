#include "bars.h"
#include "race.h"

static void draw_race(const void *tool, const painter *brush, rect room, const lab *state) {
    const race *self = tool;
    short_string boxes = format_count(state->stage.boxes.count, "box", "boxes");
    draw_bars(brush, room,
              &(bar_chart){.title = format("Race on these %s", boxes.text),
                           .rows = self->lanes,
                           .count = self->lane_count,
                           .axes = self->axes,
                           .highlighted = state->panes[state->focus].config.method,
                           .timings = state->shows.timings,
                           .judged = self->judged,
                           .agree = self->agree});
}

const tool_view race_view = {.draw_panel = draw_race};
