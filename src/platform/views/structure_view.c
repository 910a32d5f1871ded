/* A method's cells: shading and lines under the boxes, and counts over them. */
#include "projection.h"
#include "views.h"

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
    painter quiet;
    uint32_t fullest;
    int64_t pixels_left;
    bool has_cell, is_nested;
    bp_cell waiting; /* whether a cell is a leaf is only known from the next */
};

void list_shown_cells(const viewport *port, bp_cell_fn *on_cell, void *user) {
    const tool_id mode = port->state->open[LAYER_MODE];
    if (view_of(mode)->list_cells) {
        view_of(mode)->list_cells(port->state->tools[mode], on_cell, user);
    } else {
        instance_list_cells(&port->shown->method_instance, on_cell, user);
    }
}

static bool take_cell(void *user, const bp_cell *cell) {
    cell_painter *self = user;
    self->is_nested |= cell->depth > 0;
    if (self->has_cell) {
        self->paint(self, &self->waiting, cell->depth <= self->waiting.depth);
    }
    self->has_cell = true;
    self->waiting = *cell;
    return self->pixels_left > 0;
}

static void paint_cells(cell_painter *self, paint_fn *paint) {
    const canvas *page = &self->port->brush.page;
    self->paint = paint;
    self->has_cell = false;
    self->pixels_left = (int64_t)page->width * page->height * MAX_COATS;
    list_shown_cells(self->port, take_cell, self);
    if (self->has_cell && self->pixels_left > 0) {
        paint(self, &self->waiting, true);
    }
}

static structure structure_of(const viewport *port) {
    return port->shown->config.method->structure;
}

static bool has_cells(const viewport *port) {
    return structure_of(port) != STRUCTURE_NONE && structure_of(port) != STRUCTURE_INTERVALS;
}

static rect area_of(const cell_painter *self, const bp_cell *cell) {
    return project_box(&self->port->seen, &cell->box, &self->port->brush.page);
}

static void note_load(cell_painter *self, const bp_cell *cell, bool is_leaf) {
    self->fullest = is_leaf && cell->load > self->fullest ? cell->load : self->fullest;
}

/* Squared, to tell apart the cells of an even scene, which all hold about as many as the fullest.
 */
colour shade_of(uint32_t load, uint32_t fullest) {
    double share = load > 0 ? (double)load / fullest : 0;
    return mix(PAPER, FULLEST, (uint32_t)(256 * (0.1 * (load > 0) + 0.9 * share * share)));
}

static void shade_cell(cell_painter *self, const bp_cell *cell, bool is_leaf) {
    rect area = area_of(self, cell);
    if (is_leaf && cell->load > 0 && area.w > 0 && area.h > 0) {
        fill(&self->port->brush.page, area, shade_of(cell->load, self->fullest));
        self->pixels_left -= (int64_t)area.w * area.h;
    }
}

/* In hairs: heavier near the root or, in a grid, around large cells. */
static int weight_of(const cell_painter *self, const bp_cell *cell, int side) {
    static const int by_depth[] = {3, 3, 2};
    int hairs = side / self->port->brush.hair;
    int weight = cell->depth < COUNT_OF(by_depth) ? by_depth[cell->depth] : 1;
    return hairs < 40 ? 1 : min_int(weight, self->is_nested ? 3 : 2);
}

static void outline_cell(cell_painter *self, const bp_cell *cell, bool is_leaf) {
    (void)is_leaf;
    const painter *brush = &self->port->brush;
    rect area = area_of(self, cell);
    int side = min_int(area.w, area.h);
    if (side >= SMALLEST_OUTLINED * brush->hair) {
        /* Centred on the edge, so that neighbours share a line. */
        int width = weight_of(self, cell, side) * brush->hair;
        area = (rect){area.x - width / 2, area.y - width / 2, area.w + width, area.h + width};
        outline(&brush->page, area, width, RULE);
        self->pixels_left -= 16 * (int64_t)(area.w + area.h);
    }
}

/* The boxes that stayed in an inner node lie across its midlines. */
static void mark_midlines(cell_painter *self, const bp_cell *cell, bool is_leaf) {
    const painter *brush = &self->port->brush;
    rect area = area_of(self, cell);
    if (is_leaf || cell->load <= self->fullest || min_int(area.w, area.h) < 40 * brush->hair) {
        return;
    }
    point middle = project_centre(&self->port->seen, &cell->box);
    int half = (int)fmin(2 + log2((double)cell->load / fmax(self->fullest, 1)), 9) * brush->hair;
    fill(&brush->page,
         (rect){to_pixel(middle.x, brush->page.width) - half, area.y, 2 * half + 1, area.h},
         FULLEST);
    fill(&brush->page,
         (rect){area.x, to_pixel(middle.y, brush->page.height) - half, area.w, 2 * half + 1},
         FULLEST);
}

void draw_ground(const viewport *port) {
    const canvas *page = &port->brush.page;
    rect inside = project_box(&port->seen, &port->boxes->bounds, page);
    int right = inside.x + inside.w;
    int bottom = inside.y + inside.h;
    fill(page, (rect){0, 0, page->width, inside.y}, OUTSIDE);
    fill(page, (rect){0, bottom, page->width, page->height - bottom}, OUTSIDE);
    fill(page, (rect){0, inside.y, inside.x, inside.h}, OUTSIDE);
    fill(page, (rect){right, inside.y, page->width - right, inside.h}, OUTSIDE);
    fill(page, inside, PAPER);
}

void draw_cells(viewport *port) {
    cell_painter cells = {.port = port};
    if (has_cells(port)) {
        paint_cells(&cells, note_load);
        port->fullest = cells.fullest;
        paint_cells(&cells, shade_cell);
        if (cells.is_nested && structure_of(port) == STRUCTURE_TILES) {
            paint_cells(&cells, mark_midlines);
        }
        paint_cells(&cells, outline_cell);
    }
}

/* A leaf's count is in its top right corner; an inner node's is a badge where its midlines meet. */
static void write_count(cell_painter *self, const bp_cell *cell, bool is_leaf) {
    const painter *brush = &self->quiet;
    rect area = area_of(self, cell);
    const canvas seen = canvas_part(&brush->page, area);
    if (cell->load == 0 || seen.width < (is_leaf ? 12 : 26) * brush->cell ||
        seen.height < (is_leaf ? 3 : 6) * brush->line) {
        return;
    }
    short_string count = format_number(cell->load);
    if (is_leaf) {
        int right = min_int(area.x + area.w, brush->page.width) - 2 * brush->hair;
        /* Clear of the badge that may be on that corner. */
        int down = cell->depth > 0 ? brush->line / 2 : 0;
        write_tag(brush, right - (text_length(count.text) + 1) * brush->cell / 2,
                  max_int(area.y, 0) + 3 * brush->hair + brush->line / 2 + down, INK, PANEL,
                  count.text);
    } else {
        point middle = project_centre(&self->port->seen, &cell->box);
        write_tag(brush, to_pixel(middle.x, brush->page.width),
                  to_pixel(middle.y, brush->page.height), PANEL, STAYED,
                  cell->depth == 0
                      ? format("%s stayed", format_count(cell->load, "box", "boxes").text).text
                      : count.text);
    }
}

static void mark_centres(const viewport *port) {
    const painter *brush = &port->brush;
    for (size_t i = 0; i < port->boxes->count && port->boxes->count <= MAX_CENTRES; i++) {
        rect area = project_box(&port->seen, &port->boxes->boxes[i], &brush->page);
        double radius = fmin(min_int(area.w, area.h) / 6.0, 4 * brush->hair);
        if (radius >= 1) {
            ring(&brush->page, project_centre(&port->seen, &port->boxes->boxes[i]), radius / 2,
                 radius, PANEL);
        }
    }
}

void draw_cell_marks(const viewport *port) {
    if (structure_of(port) == STRUCTURE_CENTRES) {
        mark_centres(port);
    }
    if (has_cells(port) && structure_of(port) != STRUCTURE_BOUNDS && port->state->shows.overlay) {
        paint_cells(&(cell_painter){.port = port, .quiet = painter_quiet(&port->brush)},
                    write_count);
    }
}
