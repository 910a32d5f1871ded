#include "projection.h"
#include "views.h"

#include <math.h>

/* Overlapping cells could cover the canvas thousands of times; drawing stops after this many. */
enum { MOST_COATS = 24, SMALLEST_OUTLINED = 4 /* hairs */ };

typedef struct cell_painter {
    const painter *brush;
    view seen;
    double log_boxes;
    uint32_t fullest;
    int64_t pixels_left;
} cell_painter;

static bool find_fullest(void *user, const bp_cell *cell) {
    cell_painter *self = user;
    self->fullest = cell->load > self->fullest ? cell->load : self->fullest;
    return true;
}

/* The logarithm makes methods and settings comparable; the share of the fullest cell tells
 * neighbours apart. */
static colour shade_of(const cell_painter *self, uint32_t load) {
    double share = log1p(load) / self->log_boxes * 0.55 * (1 + (double)load / self->fullest);
    return mix(PAPER, FULLEST, (uint32_t)(256 * fmin(share, 1)));
}

static bool shade_cell(void *user, const bp_cell *cell) {
    cell_painter *self = user;
    const canvas *page = &self->brush->page;
    rect area = project_box(&self->seen, &cell->box, page);
    /* An empty quadtree child must still paint over its parent. */
    if (area.w > 0 && area.h > 0) {
        fill(page, area, shade_of(self, cell->load));
        self->pixels_left -= (int64_t)area.w * area.h;
    }
    return self->pixels_left > 0;
}

static bool shade_leaf(void *user, const bp_cell *cell) {
    return cell->load == 0 || shade_cell(user, cell);
}

static bool outline_cell(void *user, const bp_cell *cell) {
    cell_painter *self = user;
    const painter *brush = self->brush;
    rect area = project_box(&self->seen, &cell->box, &brush->page);
    if (lesser(area.w, area.h) >= SMALLEST_OUTLINED * brush->hair) {
        /* One hair larger, so that neighbours share a line. */
        area.w += brush->hair;
        area.h += brush->hair;
        outline(&brush->page, area, brush->hair, RULE);
        self->pixels_left -= 16 * (int64_t)(area.w + area.h);
    }
    return self->pixels_left > 0;
}

void draw_structure(const viewport *port, bool with_cells) {
    const painter *brush = &port->brush;
    const finder *method = &port->shown->finder;
    const canvas *page = &brush->page;
    cell_painter cells = {brush, port->seen, log((double)port->boxes->count + 2), 1, 0};
    rect inside = project_box(&cells.seen, &port->boxes->bounds, page);
    int right = inside.x + inside.w;
    int bottom = inside.y + inside.h;
    fill(page, (rect){0, 0, page->width, inside.y}, OUTSIDE);
    fill(page, (rect){0, bottom, page->width, page->height - bottom}, OUTSIDE);
    fill(page, (rect){0, inside.y, inside.x, inside.h}, OUTSIDE);
    fill(page, (rect){right, inside.y, page->width - right, inside.h}, OUTSIDE);
    fill(page, inside, PAPER);
    if (with_cells) {
        const int64_t budget = (int64_t)page->width * page->height * MOST_COATS;
        finder_list_cells(method, find_fullest, &cells);
        cells.pixels_left = budget;
        /* A hierarchy's parents overlap, and would paint out each other's leaves. */
        bool overlapping = port->shown->chosen.method->structure == STRUCTURE_BOUNDS;
        finder_list_cells(method, overlapping ? shade_leaf : shade_cell, &cells);
        cells.pixels_left = budget;
        finder_list_cells(method, outline_cell, &cells);
    }
}
