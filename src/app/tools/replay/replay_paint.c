/* What the replay paints among the boxes: the current cell, the sweep's line and recent checks. */
#include "label_layout.h"
#include "replay_parts.h"

#include <math.h>

enum {
    TRAIL_LENGTH = 30,   /* a check stays on show for this many entries of the log */
    SWEEP_LINE_WIDTH = 2 /* times the width of a thin line */
};

/* The frame around a wrong pair, as multiples of a thin line's width. */
enum { MISTAKE_MARGIN = 8, MISTAKE_WIDTH = 2 };

enum { TINY_CELL = 10, MIN_SWEEP_LINE_LENGTH = 28 }; /* in the theme's units */

/* Tags keep off a slanting line by keeping off points along it. The spacing, in the theme's units,
 * is less than a tag's height. */
enum { POINT_SPACING = 8, MAX_POINTS = 150 };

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

uint32_t second_lit_cell(const replay_log *log) {
    const uint32_t other_box = log->playhead.other_box;
    if (log->playhead.other_cell != BP_NONE || other_box == BP_NONE) {
        return log->playhead.other_cell;
    }
    /* The narration of a pair in a band says that the two have met in the band above. */
    if (log->is_banded && log->playhead.step->kind == EVENT_NARRATION) {
        return log->playhead.cell - 1;
    }
    if (!log->is_tree || !log->locates_boxes) {
        return BP_NONE;
    }
    /* A quadtree checks a box of the current node against those of the nodes below it. */
    const uint32_t node = log->cell_of[other_box];
    return node == log->playhead.cell ? BP_NONE : node;
}

void paint_replay_cell(const void *state, const viewport *port) {
    const replay_state *replay = state;
    const uint32_t current = replay->log.playhead.cell;
    if (current != BP_NONE && !is_over(replay)) {
        light_area(port, &replay->log.cells.cells[current].cell.box);
    }
    const uint32_t other = second_lit_cell(&replay->log);
    if (other != BP_NONE && !is_over(replay)) {
        light_area(port, &replay->log.cells.cells[other].cell.box);
    }
}

/* Later tags keep clear of the area, as they do of a label. It may have no width or height. */
static void keep_tags_off_area(const viewport *port, rect area) {
    take_place(port, (placed_label){.area = area, .box = BP_NONE});
}

static void keep_tags_off_check(const viewport *port, const log_entry *check) {
    const point from = project_centre(port, &port->boxes->boxes[check->a]);
    const point to = project_centre(port, &port->boxes->boxes[check->b]);
    const double length = hypot(to.x - from.x, to.y - from.y);
    const int parts = (int)fmin(ceil(length / (POINT_SPACING * port->screen.scale)), MAX_POINTS);
    for (int i = 1; i < parts; i++) {
        const double share = (double)i / parts;
        const rect spot = {.x = to_pixel(from.x + (to.x - from.x) * share, port->canvas.width),
                           .y = to_pixel(from.y + (to.y - from.y) * share, port->canvas.height)};
        keep_tags_off_area(port, spot);
    }
}

/* In a thin band or a small node, the line sticks out at both ends so that it can be seen. */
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
    rect area = project_box(port, &line);
    const int min_length = (int)(MIN_SWEEP_LINE_LENGTH * port->screen.scale);
    if (along_y) {
        area = centred(area, max_int(area.w, min_length), area.h);
    } else {
        area = centred(area, area.w, max_int(area.h, min_length));
    }
    outline_cell_area(port, area, SWEEP_LINE_WIDTH, port->theme->accent);
    keep_tags_off_area(port, area);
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
            keep_tags_off_check(port, entry);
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

static void tag_box(const viewport *port, uint32_t box) {
    if (box == BP_NONE) {
        return;
    }
    const rect area = project_box(port, &port->boxes->boxes[box]);
    if (tag_if_out_of_view(port, area, format("box %u", box).text)) {
        return;
    }
    if (port->shows_labels && !port->shows_numbers) {
        paint_tag_for_box(port, box, port->theme->accent, format("%u", box).text);
    }
}

static void tag_cell(const replay_log *log, const viewport *port, uint32_t index) {
    if (index == BP_NONE) {
        return;
    }
    const rect area = project_box(port, &log->cells.cells[index].cell.box);
    short_string name = format("this %s", log->is_tree ? "node" : "cell");
    if (log->numbers_cells) {
        name = format("cell %u", index);
    } else if (log->is_banded) {
        name = format("%s", index == log->playhead.cell ? "this band" : "the band above");
    }
    if (tag_if_out_of_view(port, area, name.text)) {
        return;
    }
    if (log->numbers_cells && port->shows_labels) {
        paint_tag_for(port, area, port->theme->accent, name.text);
    }
}

static void mark_box(const viewport *port, uint32_t box) {
    if (box != BP_NONE) {
        outline_box(port, box, port->theme->accent);
        keep_tags_off(port, box);
    }
}

/* The cell's border is painted again over the boxes, which may hide it. A cell that is too small to
 * see gets a ring. */
static void mark_cell(const replay_log *log, const viewport *port, uint32_t index) {
    if (index == BP_NONE) {
        return;
    }
    const rect area = project_box(port, &log->cells.cells[index].cell.box);
    outline_cell_area(port, area, /*width=*/1, port->theme->accent);
    if (max_int(area.w, area.h) < TINY_CELL * port->screen.scale) {
        paint_ring(port, centre_of(area), TINY_CELL, port->theme->accent);
    }
}

/* The tags come last, so that no line or frame is painted through one. */
static void paint_current_step(const replay_log *log, const viewport *port) {
    const log_entry *now = log->playhead.step;
    if (log->playhead.line) {
        paint_sweep_line(log, port);
    }
    paint_recent_checks(log, port);
    mark_box(port, now->a);
    mark_box(port, log->playhead.other_box);
    mark_cell(log, port, log->playhead.cell);
    mark_cell(log, port, second_lit_cell(log));

    tag_box(port, now->a);
    tag_box(port, log->playhead.other_box);
    tag_cell(log, port, log->playhead.cell);
    tag_cell(log, port, second_lit_cell(log));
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
    mark_inspected_box(&replay->inspected, port);
    if (replay->log.playhead.step && !is_over(replay)) {
        paint_current_step(&replay->log, port);
    }
    if (shows_mistake(replay, port)) {
        paint_mistake(replay, port);
    }
    tag_inspected_box(&replay->inspected, port);
}
