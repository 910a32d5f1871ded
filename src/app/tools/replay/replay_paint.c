/* What the replay paints among the boxes: the current cell, the sweep's line and recent checks. */
#include "replay_parts.h"

enum {
    TRAIL_LENGTH = 30,   /* a check stays on show for this many entries of the log */
    SWEEP_LINE_WIDTH = 2 /* times the width of a thin line */
};

/* The frame around a wrong pair, as multiples of a thin line's width. */
enum { MISTAKE_MARGIN = 8, MISTAKE_WIDTH = 2 };

enum { TINY_CELL = 10 }; /* in the theme's units */

/* A student's wrong pair is marked from the start, so that they can watch what becomes of it. */
static bool shows_mistake(const replay_state *replay, const viewport *port) {
    if (replay->mistake.error == PAIR_RIGHT) {
        return false;
    }
    return is_over(replay) || port->pane->config.method->is_plugin;
}

void adjust_replay_viewport(const void *state, viewport *port) {
    const replay_state *replay = state;
    const replay_log *log = &replay->log;
    port->colliding = log->colliding;
    port->cells = &log->cells;
    /* During the build, boxes that have not been inserted yet are dimmed. A BVH, which tests nodes,
     * starts with every box in its root, so it has none to dim. */
    const bool is_inserting = is_building(log) && !log->tests_nodes;
    port->lit = is_inserting ? log->mentioned : NULL;
    if (shows_mistake(replay, port)) {
        port->lit = NULL; /* dimming would hide the box numbers that the mistake's tag gives */
    }
    port->shows_numbers = port->boxes->count <= FEW_BOXES;
}

void paint_replay_cell(const void *state, const viewport *port) {
    const replay_state *replay = state;
    const uint32_t current = replay->log.playhead.cell;
    if (current != BP_NONE && !is_over(replay)) {
        light_area(port, &replay->log.cells.cells[current].cell.box);
    }
    const uint32_t other = replay->log.playhead.other_cell;
    if (other != BP_NONE && !is_over(replay)) {
        light_area(port, &replay->log.cells.cells[other].cell.box);
    }
}

static void paint_sweep_line(const replay_log *log, const viewport *port) {
    bp_box line = port->boxes->bounds;
    if (keeps_line_in_cell(log)) {
        line = log->cells.cells[log->playhead.cell].cell.box;
    }
    const bool along_y = log->playhead.line->a != 0; /* a sweep's entry has its axis in `a` */
    if (along_y) {
        line.min_y = log->playhead.line->at;
        line.max_y = log->playhead.line->at;
    } else {
        line.min_x = log->playhead.line->at;
        line.max_x = log->playhead.line->at;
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
            paint_check(port, line, look->accent, /*opacity=*/1);
        } else {
            const double lost = look->tool_opacities.trail_fade * (double)age / TRAIL_LENGTH;
            paint_check(port, line, look->dim, look->tool_opacities.trail - lost);
        }
    }
}

/* If the area is out of view, says so at the nearest edge of the pane, and returns true. */
static bool tag_if_out_of_view(const viewport *port, rect area, const char *name) {
    const rect whole = canvas_area(&port->canvas);
    const rect seen = intersect(grow(area, 1), whole);
    if (seen.w > 1 && seen.h > 1) {
        return false;
    }
    const point centre = centre_of(area);
    const rect edge = {.x = (int)clamp(centre.x, 0, whole.w),
                       .y = (int)clamp(centre.y, 0, whole.h)};
    if (port->shows_labels) {
        paint_tag_for(port, edge, port->theme->accent, format("%s, out of view", name).text);
    }
    return true;
}

static void mark_box(const viewport *port, uint32_t box) {
    if (box == BP_NONE) {
        return;
    }
    const rect area = project_box(port, &port->boxes->boxes[box]);
    if (tag_if_out_of_view(port, area, format("box %u", box).text)) {
        return;
    }
    outline_box(port, box, port->theme->accent);
    if (port->shows_labels && !port->shows_numbers) {
        paint_tag_for_box(port, box, port->theme->accent, format("%u", box).text);
    }
}

/* The cell's border is painted again over the boxes, which may hide it. A cell that is too small to
 * see gets a ring. */
static void mark_cell(const replay_log *log, const viewport *port, uint32_t index) {
    if (index == BP_NONE) {
        return;
    }
    const rect area = project_box(port, &log->cells.cells[index].cell.box);
    short_string name = format("this %s", log->is_tree ? "node" : "cell");
    if (log->numbers_cells) {
        name = format("cell %u", index);
    } else if (log->is_banded) {
        name = format("this band");
    }
    if (tag_if_out_of_view(port, area, name.text)) {
        return;
    }
    const colour accent = port->theme->accent;
    outline_cell_area(port, area, /*width=*/1, accent);
    if (max_int(area.w, area.h) < TINY_CELL * port->screen.scale) {
        paint_ring(port, centre_of(area), TINY_CELL, accent);
    }
    if (log->numbers_cells && port->shows_labels) {
        paint_tag_for(port, area, accent, name.text);
    }
}

static void paint_current_step(const replay_log *log, const viewport *port) {
    const log_entry *now = log->playhead.step;
    if (log->playhead.line) {
        paint_sweep_line(log, port);
    }
    paint_recent_checks(log, port);
    keep_tags_off(port, now->a);
    keep_tags_off(port, log->playhead.other_box);
    mark_box(port, now->a);
    mark_box(port, log->playhead.other_box);
    mark_cell(log, port, log->playhead.cell);
    mark_cell(log, port, log->playhead.other_cell);
}

static void paint_mistake(const replay_state *replay, const viewport *port) {
    static const char *const errors[] = {[PAIR_MISSED] = "missed",
                                         [PAIR_REPEATED] = "reported again",
                                         [PAIR_NOT_COLLIDING] = "wrongly reported"};
    const wrong_pair wrong = replay->mistake;
    const bp_box *boxes = port->boxes->boxes;
    const bp_box both = box_around(boxes[wrong.pair.a], boxes[wrong.pair.b]);
    const rect frame = grow(project_box(port, &both), MISTAKE_MARGIN * port->line_width);
    outline_cell_area(port, frame, MISTAKE_WIDTH, port->theme->bad);
    const short_string text = format("%u and %u: %s%s", wrong.pair.a, wrong.pair.b,
                                     is_over(replay) ? "" : "will be ", errors[wrong.error]);
    paint_tag_for(port, frame, port->theme->bad, text.text);
}

void paint_replay_step(const void *state, const viewport *port) {
    const replay_state *replay = state;
    keep_tags_off(port, port->doc->selected);
    if (replay->log.playhead.step && !is_over(replay)) {
        paint_current_step(&replay->log, port);
    }
    if (shows_mistake(replay, port)) {
        paint_mistake(replay, port);
    }
    paint_inspected_box(&replay->inspected, port);
}
