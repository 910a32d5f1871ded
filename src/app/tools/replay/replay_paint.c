/* What the replay paints among the boxes: the current cell, the sweep's line and the last checks.
 */
#include "replay_parts.h"

enum {
    TRAIL_LENGTH = 30,   /* a check stays on show for this many entries of the log */
    SWEEP_LINE_WIDTH = 2 /* times the width of a thin line */
};

void adjust_replay_viewport(const void *state, viewport *port) {
    const replay *own = state;
    const replay_log *log = &own->log;
    const bool dims_other_boxes = is_building(log) && log->is_narrated;
    port->colliding = log->colliding;
    port->cells = &log->cells;
    port->lit = dims_other_boxes ? log->mentioned : NULL;
    port->shows_numbers = port->boxes->count <= FEW_BOXES;
}

void paint_replay_cell(const void *state, const viewport *port) {
    const replay *own = state;
    const uint32_t current = own->log.playhead.cell;
    if (current != BP_NONE && !is_over(own)) {
        light_area(port, &own->log.cells.cells[current].cell.box);
    }
}

static void paint_sweep_line(const replay_log *log, const viewport *port) {
    bp_box line = port->boxes->bounds;
    if (log->along_y) {
        line.min_y = log->playhead.line_at;
        line.max_y = log->playhead.line_at;
    } else {
        line.min_x = log->playhead.line_at;
        line.max_x = log->playhead.line_at;
    }
    outline_cell_area(port, project_box(port, &line), SWEEP_LINE_WIDTH, port->theme->accent);
}

/* The latest entry's age is 1. Older checks are painted first, and fainter. */
static void paint_recent_checks(const replay_log *log, const viewport *port) {
    const theme *look = port->theme;
    const size_t played = log->playhead.entries;
    const size_t oldest = played < TRAIL_LENGTH ? played : TRAIL_LENGTH;
    for (size_t age = oldest; age > 0; age--) {
        const log_entry *entry = &log->entries[played - age];
        if (entry->kind != EVENT_CHECK) {
            continue;
        }
        const check_line line = {.a = entry->a, .b = entry->b, .is_hit = entry->is_hit};
        if (age == 1) {
            paint_check(port, line, look->accent, 1);
        } else {
            const double lost = look->tool_opacities.trail_fade * (double)age / TRAIL_LENGTH;
            paint_check(port, line, look->dim, look->tool_opacities.trail - lost);
        }
    }
}

void paint_replay_step(const void *state, const viewport *port) {
    const replay *own = state;
    const replay_log *log = &own->log;
    const log_entry *now = log->playhead.step;
    if (!now || is_over(own)) {
        return;
    }
    if (log->playhead.sweeps > 0) {
        paint_sweep_line(log, port);
    }
    paint_recent_checks(log, port);
    if (now->a != BP_NONE) {
        outline_box(port, now->a, port->theme->accent);
    }
    if (now->kind != EVENT_NARRATION) {
        outline_box(port, now->b, port->theme->accent);
    }
}
