/* The ground, and a method's cells: lines under the boxes, and counts over them. */
#include "pane_parts.h"

#include <math.h>

enum {
    MAX_OVERDRAW = 4,   /* of the canvas: overlapping cells could cover it thousands of times */
    SMALLEST_CELL = 4,  /* that is outlined, in thin lines */
    MAX_CENTRES = 20000 /* that get a dot */
};

typedef struct cell_walk cell_walk;
typedef void visit_fn(cell_walk *self, const bp_cell *cell, bool is_leaf);

/* Cells are listed parent first, but are visited parent last, so that its lines lie on top. */
struct cell_walk {
    const viewport *port;
    visit_fn *visit;
    int64_t pixels_left;
    bp_cell path[MAX_TREE_DEPTH];
    size_t length;
};

static void visit_down_to(cell_walk *self, uint32_t depth) {
    for (bool is_leaf = true; self->length > 0 && self->path[self->length - 1].depth >= depth;
         is_leaf = false) {
        self->visit(self, &self->path[--self->length], is_leaf);
    }
}

static bool take_cell(void *user, const bp_cell *cell) {
    cell_walk *self = user;
    if (cell->load != BP_NONE && cell->depth < MAX_TREE_DEPTH) { /* a replay hides those to come */
        visit_down_to(self, cell->depth);
        self->path[self->length++] = *cell;
    }
    return self->pixels_left > 0;
}

static void visit_cells(const viewport *port, visit_fn *visit) {
    const structure kind = port->pane->config.method->structure;
    cell_walk walk = {port, visit, (int64_t)port->canvas.width * port->canvas.height * MAX_OVERDRAW,
                      .length = 0};
    if (kind == STRUCTURE_NONE || kind == STRUCTURE_INTERVALS) {
        return;
    }
    if (port->cells) {
        cell_tree_list(port->cells, take_cell, &walk);
    } else {
        instance_list_cells(&port->pane->instance, take_cell, &walk);
    }
    visit_down_to(&walk, 0);
}

/* Lines fade as their cells shrink, so that small cells do not bury the boxes. */
static void outline_cell(cell_walk *self, const bp_cell *cell, bool is_leaf) {
    (void)is_leaf;
    const viewport *port = self->port;
    const rect area = project_box(port, &cell->box);
    const int side = min_int(area.w, area.h) / port->line_width;
    if (side >= SMALLEST_CELL) {
        const double fade =
            fmin(0.3 + side / 140.0, 1) * (cell->depth > 1 && !port->shows_numbers ? 0.8 : 1);
        outline_cell_area(port, area, 1,
                          mix(port->ground, port->theme->line, (uint32_t)(256 * fade)));
        self->pixels_left -= 4 * (int64_t)(area.w + area.h);
    }
}

void paint_cells(const viewport *port) {
    visit_cells(port, outline_cell);
}

/* A leaf's count is in its top right corner. An inner node's is just above where its midlines
 * cross, clear of its children's. */
static void label_cell(cell_walk *self, const bp_cell *cell, bool is_leaf) {
    const viewport *port = self->port;
    const double scale = port->screen.scale;
    const rect area = intersect(project_box(port, &cell->box), canvas_area(&port->canvas));
    if (cell->load == 0 || area.w < (is_leaf ? 120 : 440) * scale ||
        area.h < (is_leaf ? 64 : 200) * scale) {
        return;
    }
    /* Beside numbered boxes, a bare number would look like one more of them. */
    const short_string count =
        port->shows_numbers ? format_count(cell->load, "box", "boxes") : format_number(cell->load);
    if (is_leaf) {
        const double half_width = ui_text_width(port->ui, TEXT_SMALL, count.text) / 2.0 + 13;
        paint_tag(port, (point){area.x + area.w - half_width * scale, area.y + 16 * scale},
                  port->theme->dim, count.text);
    } else {
        const point middle = project_centre(port, &cell->box);
        paint_tag(
            port, (point){middle.x, middle.y - 14 * scale}, port->theme->dim,
            format("%s these lines", format_count(cell->load, "box crosses", "boxes cross").text)
                .text);
    }
}

static void paint_centres(const viewport *port) {
    for (size_t i = 0; i < port->boxes->count && port->boxes->count <= MAX_CENTRES; i++) {
        const rect area = project_box(port, &port->boxes->boxes[i]);
        const point at = project_centre(port, &port->boxes->boxes[i]);
        const double radius = fmin(min_int(area.w, area.h) / 6.0, 4 * port->screen.scale);
        if (radius >= 1) {
            draw_triangle(&port->canvas, (point[]){at, at, at}, radius, port->theme->text);
        }
    }
}

void paint_cell_labels(const viewport *port) {
    const method_info *method = port->pane->config.method;
    if (method->structure == STRUCTURE_CENTRES) {
        paint_centres(port);
    }
    /* With few boxes, a tree's diagram lists them. */
    if (port->shows_labels && !port->lit && !port->hides_cell_counts &&
        method->structure != STRUCTURE_BOUNDS && !(method->is_tree && port->shows_numbers)) {
        visit_cells(port, label_cell);
    }
}
