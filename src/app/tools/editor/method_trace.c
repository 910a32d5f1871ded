#include "method_trace.h"

#include "box_location.h"
#include "figure.h"
#include "panels.h"
#include "tree_diagram.h"

#include <math.h>

enum {
    REPEAT_SPACING = 6,      /* between the lines of one pair, in thin lines */
    TREE_HEIGHT_PERCENT = 30 /* of the room */
};

/* ---- Detect ---- */

/* The lines of a pair that is checked again go to alternate sides: 0, 1, -1, 2, -2 and so on. */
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

static bool shows_tree(const app *self) {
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

void add_traced_tree(const method_trace *trace, app *self, rect *room, uint32_t current) {
    if (!shows_tree(self) || shown_panes(self) != 1) {
        return;
    }
    const tree_diagram diagram = {.cells = &trace->tree,
                                  .current = node_of_box(trace, current),
                                  .cell_of = trace->node_of,
                                  .box_count = trace->boxes_in_tree};
    rect area;
    if (self->is_figure && !is_in_guide(self)) {
        area = cut_figure_picture(self, room);
    } else {
        area = cut_panel(self, room, SIDE_BOTTOM, room->h * TREE_HEIGHT_PERCENT / 100);
    }
    add_tree_diagram(&self->ui, area, &diagram);
}

static void paint_line(const viewport *port, check_line line, uint32_t current, colour paint,
                       double opacity) {
    line.offset *= port->line_width;
    if (line.a == current || line.b == current) {
        paint_check(port, line, port->theme->accent, 1);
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
            paint_line(port, checks->lines[i], current, port->theme->dim, opacity);
        }
    }
}

void paint_hits(const method_trace *trace, const viewport *port, uint32_t current) {
    const check_lines *checks = &trace->checks[port->index];
    for (size_t i = 0; i < checks->count; i++) {
        if (checks->lines[i].is_hit) {
            paint_line(port, checks->lines[i], current, port->theme->text, 1);
        }
    }
}
