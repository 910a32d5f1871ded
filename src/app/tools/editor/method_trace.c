#include "method_trace.h"

#include "box_location.h"
#include "figure.h"
#include "panels.h"
#include "tree_diagram.h"

#include <math.h>

enum {
    REPEAT_SPACING = 6,      /* between the lines of one pair, times port->line_width */
    MAX_REPEATS = 5,         /* this many lines of one pair are drawn even between small boxes */
    REPEATS_TAG_DROP = 22,   /* from the lower box's centre, in layout units */
    TREE_HEIGHT_PERCENT = 30 /* of the room */
};

/* ---- Detect ---- */

/* A pair that is checked several times gets a line for each check, on alternate sides of the first.
 * Returns the next line's offset, in multiples of REPEAT_SPACING: 0, 1, -1, 2, -2 and so on. */
static int place_of_line(int earlier_lines) {
    if (earlier_lines % 2 == 1) {
        return (earlier_lines + 1) / 2;
    }
    return -earlier_lines / 2;
}

static bool note_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    check_lines *checks = user;
    const uint32_t low = a < b ? a : b;
    const uint32_t high = a < b ? b : a;
    const int place = place_of_line(checks->times_checked[low][high]);
    checks->times_checked[low][high]++;
    checks->lines[checks->count] = (check_line){.a = low,
                                                .b = high,
                                                .is_hit = outcome != BP_OUTCOME_MISS,
                                                .offset = REPEAT_SPACING * place};
    checks->count++;
    return checks->count < MAX_CHECK_LINES;
}

bool shows_tree(const app *self) {
    return self->doc->drawing.boxes.count <= FEW_BOXES &&
           focused_pane(self)->config.method->is_tree;
}

void trace_method(method_trace *trace, const app *self) {
    document *doc = self->doc;
    const world *boxes = &doc->drawing.boxes;
    for (size_t i = 0; i < doc->pane_count; i++) {
        check_lines *checks = &trace->checks[i];
        checks->count = 0;
        memset(checks->times_checked, 0, sizeof checks->times_checked);
        if (boxes->count <= FEW_BOXES) {
            const bp_search search = {.size = sizeof search,
                                      .on_check = note_check,
                                      .user = checks,
                                      .budget = SHARED_BUDGET};
            bp_counts unused = {0};
            instance_search(&doc->panes[i].instance, &search, &unused);
        }
    }
    trace->boxes_in_tree = 0;
    if (shows_tree(self)) {
        trace->boxes_in_tree = boxes->count;
        locate_boxes(&focused_pane(self)->instance, boxes, &trace->tree, trace->node_of);
    }
}

void method_trace_free(method_trace *trace) {
    cell_tree_free(&trace->tree);
}

/* ---- Widgets and paint ---- */

static uint32_t node_of_box(const method_trace *trace, uint32_t box) {
    return box < trace->boxes_in_tree ? trace->node_of[box] : BP_NONE;
}

/* On a small screen the tree takes the height that is left when the boxes fill the width. */
static int tree_height(const app *self, rect room) {
    const int share = room.h * TREE_HEIGHT_PERCENT / 100;
    if (!is_small_screen(self)) {
        return share;
    }
    const int spare = room.h - height_of_boxes(self, room.w) - gutter(self);
    const int least = min_int(share, USUAL_SMALL_TREE_HEIGHT);
    return max_int(least, min_int(spare, room.h / 2));
}

static bool would_cover_held_picture(const app *self, rect area) {
    const rect both = intersect(to_pixels(area, self->scale), self->pane_areas[0]);
    return self->holds_picture && both.w > 0 && both.h > 0;
}

static void add_note_of_too_many(ui *gui, rect area) {
    const theme *look = gui->theme;
    ui_begin_panel(gui, "no-tree", area, ANCHOR_FILL, look->padding);
    ui_describe(gui, ROLE_PANEL, "The tree", NULL);
    ui_paragraph(gui, TEXT_SMALL, look->dim,
                 format("The tree is drawn for up to %d boxes.", FEW_BOXES).text);
    ui_end_panel(gui);
}

void add_traced_tree(const method_trace *trace, app *self, rect *room, uint32_t current) {
    /* After a press in a pane the layout must not move (see app.holds_picture), so the diagram
     * keeps its place whatever the number of boxes. */
    const bool keeps_place = self->holds_picture && focused_pane(self)->config.method->is_tree;
    const bool needs_place = shows_tree(self) || keeps_place;
    if (!needs_place || shown_panes(self) != 1) {
        return;
    }
    const tree_diagram diagram = {.cells = &trace->tree,
                                  .current = node_of_box(trace, current),
                                  .other = BP_NONE,
                                  .cell_of = trace->node_of,
                                  .box_count = trace->boxes_in_tree};
    rect rest = *room;
    rect area;
    if (self->is_figure && !is_in_guide(self)) {
        area = cut_figure_picture(self, &rest);
    } else if (is_small_screen(self) && !is_in_guide(self)) {
        /* The tree gets only the height that the boxes do not need. */
        const int spare = room->h - height_of_boxes(self, room->w) - gutter(self);
        if (spare < SPARE_HEIGHT_FOR_TREE) {
            return;
        }
        area = cut_panel(self, &rest, SIDE_BOTTOM, spare);
    } else {
        area = cut_panel(self, &rest, SIDE_BOTTOM, tree_height(self, rest));
    }
    if (area.h < MIN_TREE_HEIGHT || would_cover_held_picture(self, area)) {
        return;
    }
    if (shows_tree(self)) {
        add_tree_diagram(&self->ui, area, &diagram);
    } else {
        add_note_of_too_many(&self->ui, area);
    }
    *room = rest;
}

static size_t repeats_of(const method_trace *trace, const viewport *port, check_line line) {
    return trace->checks[port->index].times_checked[line.a][line.b];
}

/* Whether a pair's lines, side by side, are no wider than its boxes. If they are wider, they would
 * end in empty space, so one line with a count stands for them all. */
static bool do_repeats_fit(const method_trace *trace, const viewport *port, check_line line) {
    const size_t repeats = repeats_of(trace, port, line);
    const rect a = project_box(port, &port->boxes->boxes[line.a]);
    const rect b = project_box(port, &port->boxes->boxes[line.b]);
    const int room = min_int(min_int(a.w, a.h), min_int(b.w, b.h));
    const int width_of_lines = (int)repeats * REPEAT_SPACING * port->line_width;
    return repeats <= MAX_REPEATS || width_of_lines <= room;
}

static void paint_count_of_repeats(const method_trace *trace, const viewport *port,
                                   check_line line) {
    const point a = project_centre(port, &port->boxes->boxes[line.a]);
    const point b = project_centre(port, &port->boxes->boxes[line.b]);
    const point below = {(a.x + b.x) / 2, fmax(a.y, b.y) + REPEATS_TAG_DROP * port->screen.scale};
    const short_string count = format_count(repeats_of(trace, port, line), "check", "checks");
    paint_tag(port, below, port->theme->text, count.text);
}

static void paint_line(const method_trace *trace, const viewport *port, check_line line,
                       uint32_t current, colour paint, double opacity) {
    if (line.offset != 0 && !do_repeats_fit(trace, port, line)) {
        return;
    }
    line.offset *= port->line_width;
    if (line.a == current || line.b == current) {
        paint_check(port, line, port->theme->accent, /*opacity=*/1);
    } else {
        paint_check(port, line, paint, opacity);
    }
}

void paint_cell_and_misses(const method_trace *trace, const viewport *port, uint32_t current) {
    const uint32_t node = node_of_box(trace, current);
    if (node != BP_NONE && port->index == port->doc->focus) {
        light_area(port, &trace->tree.cells[node].cell.box);
    }
    const check_lines *checks = &trace->checks[port->index];
    if (checks->count == 0) {
        return;
    }
    const line_fade fade = port->theme->tool_opacities.editor_misses;
    const double opacity = fmin(fade.most, fade.scale / sqrt((double)checks->count));
    for (size_t i = 0; i < checks->count; i++) {
        if (!checks->lines[i].is_hit) {
            paint_line(trace, port, checks->lines[i], current, port->theme->dim, opacity);
        }
    }
}

void paint_hits(const method_trace *trace, const viewport *port, uint32_t current) {
    const check_lines *checks = &trace->checks[port->index];
    for (size_t i = 0; i < checks->count; i++) {
        if (checks->lines[i].is_hit) {
            paint_line(trace, port, checks->lines[i], current, port->theme->text, /*opacity=*/1);
        }
    }
    for (size_t i = 0; i < checks->count; i++) {
        const check_line line = checks->lines[i];
        const bool is_first_of_pair = line.offset == 0;
        if (is_first_of_pair && !do_repeats_fit(trace, port, line)) {
            paint_count_of_repeats(trace, port, line);
        }
    }
}
