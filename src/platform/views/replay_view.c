/* The replay: the world, with the source to its right, and under it a diagram, the step's sentence,
 * the bar and the buttons. */
#include "bits.h"
#include "marks.h"
#include "replay_parts.h"

#include <math.h>

enum { TRAIL = 30 /* moments */, MAX_VEILED = 20000, SENTENCE_LINES = 2 };

static bool is_building(const replay_log *played) {
    return played->now.steps <= played->build_steps && played->build_steps > 0;
}

static bool is_over(const replay *self) {
    return self->progress >= 1;
}

/* ---- In the world ---- */

static const uint64_t *found_so_far(const void *tool, const viewport *port) {
    (void)port;
    return ((const replay *)tool)->played.colliding;
}

typedef struct listener {
    bp_cell_fn *on_cell;
    void *user;
} listener;

static bool pass_if_drawn(void *user, const bp_cell *cell) {
    const listener *to = user;
    return cell->load == BP_NONE || to->on_cell(to->user, cell);
}

static void list_cells_so_far(const void *tool, bp_cell_fn *on_cell, void *user) {
    list_cell_tree(&((const replay *)tool)->played.cells, pass_if_drawn,
                   &(listener){on_cell, user});
}

static void light_cell(const void *tool, const viewport *port) {
    const replay_log *played = &((const replay *)tool)->played;
    const painter *brush = &port->brush;
    if (played->now.cell != BP_NONE && !is_over(tool)) {
        rect area =
            project_box(&port->seen, &played->cells.cells[played->now.cell].cell.box, &brush->page);
        tint(&brush->page, area, VISITED, 0.7);
        outline(&brush->page, area, 2 * brush->hair, ASKED);
    }
}

/* A box that the build has not reached yet is pale. */
static void veil_unplaced(const replay_log *played, const viewport *port) {
    const size_t count =
        is_building(played) && played->is_narrated && port->boxes->count <= MAX_VEILED
            ? port->boxes->count
            : 0;
    int64_t pixels_left = 8 * (int64_t)port->brush.page.width * port->brush.page.height;
    for (size_t i = 0; i < count && pixels_left > 0; i++) {
        rect area = project_box(&port->seen, &port->boxes->boxes[i], &port->brush.page);
        if (!has_bit(played->mentioned, i)) {
            tint(&port->brush.page, area, PAPER, 0.75);
            pixels_left -= (int64_t)area.w * area.h;
        }
    }
}

static void draw_sweep_line(const replay_log *played, const viewport *port) {
    const painter *brush = &port->brush;
    point at = project(&port->seen, played->now.line_at, played->now.line_at);
    fill(&brush->page,
         played->along_y ? (rect){0, to_pixel(at.y, brush->page.height) - brush->hair,
                                  brush->page.width, 3 * brush->hair}
                         : (rect){to_pixel(at.x, brush->page.width) - brush->hair, 0,
                                  3 * brush->hair, brush->page.height},
         ASKED);
}

/* The last few checks, fading with age. */
static void draw_trail(const replay_log *played, const viewport *port) {
    for (size_t age = played->now.moments < TRAIL ? played->now.moments : TRAIL; age > 0; age--) {
        const moment *then = &played->moments[played->now.moments - age];
        if (then->kind == STEP_CHECK) {
            draw_check(port, then->a, then->b, then->is_hit,
                       age == 1 ? 1 : 0.45 - 0.4 * (double)age / TRAIL);
        }
    }
}

static void draw_marks(const void *tool, const viewport *port) {
    const replay_log *played = &((const replay *)tool)->played;
    const moment *now = played->now.step;
    if (!now || is_over(tool)) {
        return;
    }
    veil_unplaced(played, port);
    if (played->now.sweeps > 0) {
        draw_sweep_line(played, port);
    }
    draw_trail(played, port);
    if (now->a != BP_NONE) {
        frame_box(port, now->a, INK);
    }
    if (now->kind != STEP_NARRATION) {
        frame_box(port, now->b, now->is_hit ? GOOD : MUTED);
    }
}

/* ---- Around it ---- */

static painter fitted(const painter *brush, rect room) {
    return painter_fitting(brush, OVERLAY_COLUMNS, 22, room.w, room.h);
}

static int diagram_height(const replay_log *played, const painter *brush, rect room) {
    return played->is_tree ? room.h / 5 : played->is_swept ? 5 * brush->line / 2 : 0;
}

static int controls_height(const painter *brush) {
    return (SENTENCE_LINES + 2) * brush->line + 3 * brush->unit;
}

static margins reserve(const void *tool, const painter *whole, rect room) {
    const painter brush = fitted(whole, room);
    const painter quiet = painter_quiet(&brush);
    return (margins){.right = min_int((SOURCE_COLUMNS + 3) * quiet.cell, room.w / 2),
                     .bottom = diagram_height(&((const replay *)tool)->played, &brush, room) +
                               controls_height(&brush)};
}

static void draw_bar(const replay *self, const painter *brush, rect bar) {
    const painter quiet = painter_quiet(brush);
    const int split = bar.x + (int)(bar.w * search_begins(self));
    const int done = (int)(bar.w * self->progress);
    fill(&brush->page, bar, HAIRLINE);
    fill(&brush->page, (rect){bar.x, bar.y, done, bar.h}, VISITED);
    fill(&brush->page,
         (rect){bar.x + done - 2 * brush->hair, bar.y - 2 * brush->hair, 4 * brush->hair,
                bar.h + 4 * brush->hair},
         ASKED);
    const int y = bar.y + (bar.h - quiet.line) / 2;
    if (split > bar.x) {
        write_text(&quiet, bar.x + quiet.cell, y, INK, "build");
        fill(&brush->page, (rect){split, bar.y, 2 * brush->hair, bar.h}, PANEL);
    }
    if (split < bar.x + bar.w) {
        write_text(&quiet, split + quiet.cell, y, INK, "search");
    }
    add_hotspot(brush, (hotspot){bar, .slides = true});
}

static short_string sentence_for(const replay *self) {
    const replay_log *played = &self->played;
    if (!is_over(self)) {
        return describe_step(played);
    }
    return played->ending.text[0] ? played->ending
                                  : format("done: %s found %s",
                                           format_count(played->now.checks, "check", "checks").text,
                                           format_count(played->now.pairs, "pair", "pairs").text);
}

static void draw_side(const replay *self, const painter *brush, rect area, const pane *shown) {
    const replay_log *played = &self->played;
    const painter quiet = painter_quiet(brush);
    rect inside = draw_panel(brush, area);
    write_text(brush, inside.x, inside.y, INK, describe_instance(&shown->method_instance).text);
    write_right(brush, inside.x + inside.w, inside.y, MUTED,
                played->source ? played->file.text : "");
    int y = draw_title_rule(brush, inside);
    write_text(&quiet, inside.x, y, played->ending.text[0] ? ALERT : MUTED,
               format("step %s of %s%s; %s, %s", format_number(played->now.steps).text,
                      played->ending.text[0] ? "the first " : "", format_number(played->steps).text,
                      format_count(played->now.checks, "check", "checks").text,
                      format_count(played->now.pairs, "pair", "pairs").text)
                   .text);
    write_right(&quiet, inside.x + inside.w, y, ALERT,
                self->paused  ? "paused"
                : self->speed ? format("%gx", ldexp(1, self->speed)).text
                              : "");
    y += quiet.line + brush->unit / 2;
    draw_source(brush, (rect){inside.x, y, inside.w, inside.y + inside.h - y}, played,
                shown->config.method);
}

static void draw_around(const void *tool, const painter *whole, rect room, const lab *state) {
    const replay *self = tool;
    const replay_log *played = &self->played;
    const margins kept = reserve(tool, whole, room);
    const painter own = fitted(whole, room);
    const painter *brush = &own;
    draw_side(self, brush, (rect){room.w - kept.right, room.y, kept.right, room.h},
              &state->panes[state->focus]);

    const rect below = {0, room.y + room.h - kept.bottom, room.w - kept.right + brush->hair,
                        kept.bottom};
    rect inside = draw_panel(brush, below);
    const rect diagram = {inside.x, inside.y, inside.w, diagram_height(played, brush, room)};
    if (played->is_tree) {
        draw_tree(brush, diagram, played);
    } else if (played->is_swept) {
        draw_sorted_list(brush, diagram, played, &state->stage.boxes);
    }
    int y = diagram.y + diagram.h;
    const painter sentence =
        painter_part(brush, (rect){inside.x, y, inside.w, SENTENCE_LINES * brush->line});
    write_wrapped(&sentence, 0, 0, inside.w / brush->cell,
                  is_over(self) && played->ending.text[0] ? ALERT : INK, sentence_for(self).text);
    y += SENTENCE_LINES * brush->line;
    draw_bar(self, brush, (rect){inside.x, y, inside.w, brush->line});
    const painter row = painter_part(brush, below);
    const painter small = painter_fitting(&row, 84, 0, below.w * 5 / 4, 0);
    draw_mode_buttons(&small, state, below.h - brush->unit / 2);
}

const tool_view replay_view = {.colliding = found_so_far,
                               .list_cells = list_cells_so_far,
                               .draw_under_boxes = light_cell,
                               .draw_marks = draw_marks,
                               .reserve = reserve,
                               .draw_reserved = draw_around};
