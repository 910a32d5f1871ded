/* A method's cells: shading and lines under the boxes, and counts over them. */
#include "paint.h"

#include <math.h>

enum {
    MAX_COATS = 24,        /* of the canvas: overlapping cells could cover it thousands of times */
    SMALLEST_OUTLINED = 6, /* hairs */
    MAX_CENTRES = 20000
};

typedef struct cell_painter cell_painter;
typedef void paint_fn(cell_painter *self, const bp_cell *cell, bool is_leaf);

struct cell_painter {
    const viewport *port;
    paint_fn *paint;
    uint32_t fullest;
    int64_t pixels_left;
    bool has_cell, is_nested;
    bp_cell waiting; /* whether a cell is a leaf is only known from the next */
};

static bool take_cell(void *user, const bp_cell *cell) {
    cell_painter *self = user;
    if (cell->load == BP_NONE) {
        return true; /* the replay has not reached it */
    }
    self->is_nested |= cell->depth > 0;
    if (self->has_cell) {
        self->paint(self, &self->waiting, cell->depth <= self->waiting.depth);
    }
    self->has_cell = true;
    self->waiting = *cell;
    return self->pixels_left > 0;
}

static void for_each_cell(cell_painter *self, paint_fn *paint) {
    const canvas *page = &self->port->canvas;
    self->paint = paint;
    self->has_cell = false;
    self->pixels_left = (int64_t)page->width * page->height * MAX_COATS;
    if (self->port->cells) {
        cell_tree_list(self->port->cells, take_cell, self);
    } else {
        instance_list_cells(&self->port->pane->instance, take_cell, self);
    }
    if (self->has_cell && self->pixels_left > 0) {
        paint(self, &self->waiting, true);
    }
}

static structure structure_of(const viewport *port) {
    return port->pane->config.method->structure;
}

static bool has_cells(const viewport *port) {
    return structure_of(port) != STRUCTURE_NONE && structure_of(port) != STRUCTURE_INTERVALS;
}

static rect area_of(const cell_painter *self, const bp_cell *cell) {
    return project_box(self->port, &cell->box);
}

static void note_load(cell_painter *self, const bp_cell *cell, bool is_leaf) {
    self->fullest = is_leaf && cell->load > self->fullest ? cell->load : self->fullest;
}

/* Squared, to tell apart the cells of an even scene, which all hold about as many as the fullest.
 */
static colour shade_of(uint32_t load, uint32_t fullest) {
    double share = load > 0 ? (double)load / fullest : 0;
    return mix(PAPER, FULLEST, (uint32_t)(256 * (0.1 * (load > 0) + 0.9 * share * share)));
}

static void shade_cell(cell_painter *self, const bp_cell *cell, bool is_leaf) {
    rect area = area_of(self, cell);
    if (is_leaf && cell->load > 0 && area.w > 0 && area.h > 0) {
        fill_rect(&self->port->canvas, area, shade_of(cell->load, self->fullest));
        self->pixels_left -= (int64_t)area.w * area.h;
    }
}

/* In hairs: heavier near the root or, in a grid, around large cells. */
static int weight_of(const cell_painter *self, const bp_cell *cell, int side) {
    static const int by_depth[] = {3, 3, 2};
    int hairs = side / self->port->thin;
    int weight = cell->depth < COUNT_OF(by_depth) ? by_depth[cell->depth] : 1;
    return hairs < 40 ? 1 : min_int(weight, self->is_nested ? 3 : 2);
}

static void outline_cell(cell_painter *self, const bp_cell *cell, bool is_leaf) {
    (void)is_leaf;
    const viewport *port = self->port;
    rect area = area_of(self, cell);
    int side = min_int(area.w, area.h);
    if (side >= SMALLEST_OUTLINED * port->thin) {
        /* Centred on the edge, so that neighbours share a line. */
        int width = weight_of(self, cell, side) * port->thin;
        area = (rect){area.x - width / 2, area.y - width / 2, area.w + width, area.h + width};
        outline_rect(&port->canvas, area, width, RULE);
        self->pixels_left -= 16 * (int64_t)(area.w + area.h);
    }
}

/* The boxes that stayed in an inner node lie across its midlines. */
static void mark_midlines(cell_painter *self, const bp_cell *cell, bool is_leaf) {
    const viewport *port = self->port;
    rect area = area_of(self, cell);
    if (is_leaf || cell->load <= self->fullest || min_int(area.w, area.h) < 40 * port->thin) {
        return;
    }
    point middle = project_centre(self->port, &cell->box);
    int half = (int)fmin(2 + log2((double)cell->load / fmax(self->fullest, 1)), 9) * port->thin;
    fill_rect(&port->canvas,
              (rect){to_pixel(middle.x, port->canvas.width) - half, area.y, 2 * half + 1, area.h},
              FULLEST);
    fill_rect(&port->canvas,
              (rect){area.x, to_pixel(middle.y, port->canvas.height) - half, area.w, 2 * half + 1},
              FULLEST);
}

void paint_ground(const viewport *port) {
    const canvas *page = &port->canvas;
    rect inside = project_box(port, &port->boxes->bounds);
    int right = inside.x + inside.w;
    int bottom = inside.y + inside.h;
    fill_rect(page, (rect){0, 0, page->width, inside.y}, OUTSIDE);
    fill_rect(page, (rect){0, bottom, page->width, page->height - bottom}, OUTSIDE);
    fill_rect(page, (rect){0, inside.y, inside.x, inside.h}, OUTSIDE);
    fill_rect(page, (rect){right, inside.y, page->width - right, inside.h}, OUTSIDE);
    fill_rect(page, inside, PAPER);
}

void paint_cells(const viewport *port) {
    cell_painter cells = {.port = port};
    if (has_cells(port)) {
        for_each_cell(&cells, note_load);
        for_each_cell(&cells, shade_cell);
        if (cells.is_nested && structure_of(port) == STRUCTURE_TILES) {
            for_each_cell(&cells, mark_midlines);
        }
        for_each_cell(&cells, outline_cell);
    }
}

/* A leaf's count is in its top right corner; an inner node's is a badge where its midlines meet. */
static void write_count(cell_painter *self, const bp_cell *cell, bool is_leaf) {
    const viewport *port = self->port;
    const double scale = port->app->scale;
    const rect area = intersect(area_of(self, cell), canvas_area(&port->canvas));
    if (cell->load == 0 || area.w < (is_leaf ? 96 : 180) * scale ||
        area.h < (is_leaf ? 56 : 100) * scale) {
        return;
    }
    const short_string count = format_number(cell->load);
    if (is_leaf) {
        paint_tag(port,
                  (point){area.x + area.w - (14 + 4 * text_length(count.text)) * scale,
                          area.y + (cell->depth > 0 ? 24 : 16) * scale},
                  port->theme->dim, count.text);
    } else {
        paint_tag(port, project_centre(port, &cell->box), port->theme->accent,
                  cell->depth == 0 ? format("%s stayed", count.text).text : count.text);
    }
}

static void mark_centres(const viewport *port) {
    for (size_t i = 0; i < port->boxes->count && port->boxes->count <= MAX_CENTRES; i++) {
        rect area = project_box(port, &port->boxes->boxes[i]);
        double radius = fmin(min_int(area.w, area.h) / 6.0, 4 * port->thin);
        if (radius >= 1) {
            draw_ring(&port->canvas, project_centre(port, &port->boxes->boxes[i]), radius / 2,
                      radius, PANEL);
        }
    }
}

void paint_cell_labels(const viewport *port) {
    if (structure_of(port) == STRUCTURE_CENTRES) {
        mark_centres(port);
    }
    if (has_cells(port) && structure_of(port) != STRUCTURE_BOUNDS && port->app->shows_overlay) {
        for_each_cell(&(cell_painter){.port = port}, write_count);
    }
}
