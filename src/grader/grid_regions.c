/* Working out each box's region (see regions.h) for a plain grid, and for a grid that keeps each
 * box only in the cell of its centre. */
#include "box_geometry.h"
#include "language.h"
#include "regions.h"

#include <stdlib.h>

/* Rounding may put a box's centre in the next cell, so the drawn counts may be out by a total of
 * one for every BOXES_PER_STRAY boxes. */
enum { BOXES_PER_STRAY = 50 };

typedef struct grid_cell {
    bool is_drawn;
    uint32_t load;  /* the count that the student's code drew it with */
    uint32_t boxes; /* the number of boxes that really belong in it */
} grid_cell;

typedef struct grid {
    bp_box bounds;
    uint32_t columns, rows;
    grid_cell *cells;
} grid;

/* Columns and rows, with both ends included. */
typedef struct cell_range {
    uint32_t left, top, right, bottom;
} cell_range;

/* The column or row, of `count` between min and max, that holds the coordinate. */
static uint32_t slot(float coordinate, float min, float max, uint32_t count) {
    const double place = ((double)coordinate - min) / ((double)max - min) * count;
    return (uint32_t)fmin(fmax(place, 0), count - 1);
}

static cell_range range_of(const grid *self, bp_box box) {
    const bp_box all = self->bounds;
    return (cell_range){.left = slot(box.min_x, all.min_x, all.max_x, self->columns),
                        .top = slot(box.min_y, all.min_y, all.max_y, self->rows),
                        .right = slot(box.max_x, all.min_x, all.max_x, self->columns),
                        .bottom = slot(box.max_y, all.min_y, all.max_y, self->rows)};
}

static bp_box area_of(const grid *self, cell_range range) {
    const bp_box all = self->bounds;
    const float width = (all.max_x - all.min_x) / (float)self->columns;
    const float height = (all.max_y - all.min_y) / (float)self->rows;
    return (bp_box){.min_x = all.min_x + width * (float)range.left,
                    .min_y = all.min_y + height * (float)range.top,
                    .max_x = all.min_x + width * (float)(range.right + 1),
                    .max_y = all.min_y + height * (float)(range.bottom + 1)};
}

static bool read_cells(grid *self, const region_search *search) {
    for (size_t i = 0; i < search->cells->count; i++) {
        const bp_cell *drawn = &search->cells->cells[i].cell;
        const cell_range place = range_of(self, box_centre(drawn->box));
        if (!boxes_match(drawn->box, area_of(self, place), BORDER_SLACK)) {
            add_sentence(search->why,
                         "It drew a cell %s, which is not one of the %ux%u. Cut %s into %s by %s "
                         "equal cells.",
                         describe_area(drawn->box).text, self->columns, self->rows,
                         student_language.world, student_language.grid_columns,
                         student_language.grid_rows);
            return false;
        }
        grid_cell *cell = &self->cells[place.top * self->columns + place.left];
        cell->is_drawn = true;
        cell->load = drawn->load;
    }
    return true;
}

static void count_box_in_cells(grid *self, cell_range range) {
    for (uint32_t row = range.top; row <= range.bottom; row++) {
        for (uint32_t column = range.left; column <= range.right; column++) {
            self->cells[row * self->columns + column].boxes++;
        }
    }
}

static void file_in_every_cell(grid *self, region_search *search) {
    for (size_t i = 0; i < search->boxes->count; i++) {
        const bp_box box = search->boxes->boxes[i];
        const cell_range certain = range_of(self, box_grown(box, -BORDER_SLACK));
        count_box_in_cells(self, certain);
        region *box_region = &search->regions[i];
        box_region->body = box_grown(box, BORDER_SLACK);
        box_region->widest = area_of(self, range_of(self, box_region->body));
        box_region->narrowest = area_of(self, certain);
    }
}

static void file_by_centre(grid *self, region_search *search) {
    float longest_side = 0;
    for (size_t i = 0; i < search->boxes->count; i++) {
        const bp_box box = search->boxes->boxes[i];
        longest_side = fmaxf(longest_side, fmaxf(box.max_x - box.min_x, box.max_y - box.min_y));
    }
    for (size_t i = 0; i < search->boxes->count; i++) {
        const cell_range home = range_of(self, box_centre(search->boxes->boxes[i]));
        count_box_in_cells(self, home);
        region *box_region = &search->regions[i];
        box_region->narrowest = area_of(self, home);
        /* A search may round its reach up to whole cells, so one more cell is allowed. */
        const bp_box cell = box_region->narrowest;
        const float cell_side = fmaxf(cell.max_x - cell.min_x, cell.max_y - cell.min_y);
        box_region->widest = box_grown(cell, longest_side + cell_side);
    }
}

static bool draws_every_shared_cell(const grid *self, diagnosis *why) {
    for (uint32_t i = 0; i < self->columns * self->rows; i++) {
        if (self->cells[i].boxes > 1 && !self->cells[i].is_drawn) {
            add_sentence(why,
                         "It never drew the cell in column %u and row %u, where %u boxes belong. "
                         "Call %s for every cell that holds a box.",
                         i % self->columns, i / self->columns, self->cells[i].boxes,
                         student_language.draw_cell);
            return false;
        }
    }
    return true;
}

static bool loads_are_of_centres(const grid *self, const region_search *search) {
    uint64_t strays = 0;
    uint32_t example = 0;
    for (uint32_t i = 0; i < self->columns * self->rows; i++) {
        const grid_cell *cell = &self->cells[i];
        if (cell->is_drawn && cell->load != cell->boxes) {
            strays += (uint64_t)llabs((long long)cell->load - cell->boxes);
            example = i;
        }
    }
    if (strays <= search->boxes->count / BOXES_PER_STRAY) {
        return true;
    }
    add_sentence(search->why,
                 "The cell in column %u and row %u was drawn with %s, but holds %s. Keep each box "
                 "only in the cell of its centre, and give draw_cell that cell's count.",
                 example % self->columns, example / self->columns,
                 format_count(self->cells[example].load, "box", "boxes").text,
                 format_count(self->cells[example].boxes, "centre", "centres").text);
    return false;
}

static bool judge_grid(grid *self, region_search *search) {
    if (!read_cells(self, search)) {
        return false;
    }
    if (search->task->method == USES_GRID) {
        file_in_every_cell(self, search);
        return draws_every_shared_cell(self, search->why);
    }
    file_by_centre(self, search);
    if (!draws_every_shared_cell(self, search->why)) {
        return false;
    }
    return loads_are_of_centres(self, search);
}

bool find_grid_regions(region_search *self) {
    grid all = {
        .bounds = self->boxes->bounds, .columns = self->task->columns, .rows = self->task->rows};
    all.cells = calloc((size_t)all.columns * all.rows, sizeof *all.cells);
    if (!all.cells) {
        self->is_out_of_memory = true;
        return false;
    }
    const bool is_grid = judge_grid(&all, self);
    free(all.cells);
    return is_grid;
}
