/* A method's cells: lines under the boxes, and counts over them. */
#include "pane_parts.h"

#include <assert.h>
#include <math.h>

enum {
    MAX_OVERDRAW = 4, /* cell borders may cover the canvas this many times at most */
    /* A border is charged this many times its cell's width plus height against the limit above. */
    BORDER_COST = 4,
    MAX_CENTRES = 20000,   /* with more boxes than this, none gets a dot */
    DOT_RADII_PER_SIDE = 6 /* a box's shorter side is at least this many times its dot's radius */
};

/* The sides of cells, as multiples of port->line_width. */
enum {
    MIN_OUTLINED_SIDE = 4,
    FADE_SIDE = 140 /* a border's opacity grows by its cell's side divided by this */
};

/* In the theme's units. */
enum {
    MAX_DOT_RADIUS = 4,
    MIN_LABELLED_LEAF_WIDTH = 120,
    MIN_LABELLED_LEAF_HEIGHT = 64,
    MIN_LABELLED_PARENT_WIDTH = 440,
    MIN_LABELLED_PARENT_HEIGHT = 200,
    /* The area around its centre in which a parent's count lies. */
    PARENT_LABEL_ROOM_WIDTH = 220,
    PARENT_LABEL_ROOM_HEIGHT = 60
};

typedef struct cell_walk cell_walk;
typedef void visit_fn(cell_walk *self, const bp_cell *cell, bool is_leaf);

/* A method lists each parent before its children. This walk visits the parent after them, so that
 * the parent's lines are painted on top. */
struct cell_walk {
    const viewport *port;
    visit_fn *visit;
    int64_t pixels_left;
    bp_cell path[MAX_TREE_DEPTH]; /* the latest cell and its ancestors, none of them visited yet */
    size_t length;
};

/* Visits the path's cells at this depth or deeper, deepest first, and takes them off it. */
static void finish_cells_from(cell_walk *self, uint32_t depth) {
    bool is_leaf = true;
    while (self->length > 0 && self->path[self->length - 1].depth >= depth) {
        self->length--;
        self->visit(self, &self->path[self->length], is_leaf);
        is_leaf = false;
    }
}

/* Returns whether to go on listing cells. */
static bool take_cell(void *user, const bp_cell *cell) {
    cell_walk *self = user;
    const bool is_hidden = cell->load == BP_NONE; /* a replay has not reached it yet */
    if (!is_hidden && cell->depth < MAX_TREE_DEPTH) {
        finish_cells_from(self, cell->depth);
        assert(self->length <= cell->depth); /* as depths rise along the path */
        self->path[self->length] = *cell;
        self->length++;
    }
    return self->pixels_left > 0;
}

static void visit_cells(const viewport *port, visit_fn *visit) {
    const structure kind = port->pane->config.method->structure;
    const int64_t pixels = (int64_t)port->canvas.width * port->canvas.height;
    cell_walk walk = {.port = port, .visit = visit, .pixels_left = pixels * MAX_OVERDRAW};
    if (kind == STRUCTURE_NONE || kind == STRUCTURE_INTERVALS) {
        return;
    }
    if (port->cells) {
        cell_tree_list(port->cells, take_cell, &walk);
    } else {
        instance_list_cells(&port->pane->instance, take_cell, &walk);
    }
    finish_cells_from(&walk, /*depth=*/0);
}

/* Lines fade as their cells shrink, so that small cells do not bury the boxes. */
static void outline_cell(cell_walk *self, const bp_cell *cell, bool is_leaf) {
    (void)is_leaf;
    const viewport *port = self->port;
    const rect area = project_box(port, &cell->box);
    const int side = min_int(area.w, area.h) / port->line_width;
    if (side < MIN_OUTLINED_SIDE) {
        return;
    }
    const pane_opacities *opacities = &port->theme->pane_opacities;
    double opacity = fmin(opacities->smallest_cell + (double)side / FADE_SIDE, 1);
    if (cell->depth > 1 && !port->shows_numbers) {
        opacity *= opacities->deep_cell;
    }
    const uint32_t amount = (uint32_t)(256 * opacity); /* mix counts from 0 to 256 */
    const colour paint = mix(port->ground, port->theme->line, amount);
    outline_cell_area(port, area, /*width=*/1, paint);
    self->pixels_left -= BORDER_COST * (int64_t)(area.w + area.h);
}

void paint_cells(const viewport *port) {
    visit_cells(port, outline_cell);
}

/* A leaf's count is in its top right corner, or in another if a box or a label is there. */
static void label_leaf(const viewport *port, const bp_cell *cell) {
    const double scale = port->screen.scale;
    const rect area = visible_area(port, &cell->box);
    if (area.w < MIN_LABELLED_LEAF_WIDTH * scale || area.h < MIN_LABELLED_LEAF_HEIGHT * scale) {
        return;
    }
    const short_string count = format_count(cell->load, "box", "boxes");
    paint_tag_in_gap(port, area, count.text);
}

/* A parent's count is near where its midlines cross, clear of its children's. */
static void label_parent(const viewport *port, const bp_cell *cell) {
    const double scale = port->screen.scale;
    const rect area = visible_area(port, &cell->box);
    if (area.w < MIN_LABELLED_PARENT_WIDTH * scale || area.h < MIN_LABELLED_PARENT_HEIGHT * scale) {
        return;
    }
    const short_string count = format_count(cell->load, "box crosses", "boxes cross");
    const point centre = project_centre(port, &cell->box);
    const rect middle = {.x = to_pixel(centre.x, port->canvas.width),
                         .y = to_pixel(centre.y, port->canvas.height)};
    const rect room = centred(middle, (int)(PARENT_LABEL_ROOM_WIDTH * scale),
                              (int)(PARENT_LABEL_ROOM_HEIGHT * scale));
    paint_tag_in_gap(port, room, format("%s these lines", count.text).text);
}

static void label_cell(cell_walk *self, const bp_cell *cell, bool is_leaf) {
    if (cell->load == 0) {
        return;
    }
    if (is_leaf) {
        label_leaf(self->port, cell);
    } else {
        label_parent(self->port, cell);
    }
}

double dot_radius(const viewport *port, const bp_box *box) {
    if (port->pane->config.method->structure != STRUCTURE_CENTRES) {
        return 0;
    }
    const rect area = project_box(port, box);
    const double side = min_int(area.w, area.h);
    const double radius = fmin(side / DOT_RADII_PER_SIDE, MAX_DOT_RADIUS * port->screen.scale);
    return radius >= 1 ? radius : 0;
}

void paint_centres(const viewport *port) {
    const bool uses_centres = port->pane->config.method->structure == STRUCTURE_CENTRES;
    if (!uses_centres || port->boxes->count > MAX_CENTRES) {
        return;
    }
    for (size_t i = 0; i < port->boxes->count; i++) {
        const bp_box *box = &port->boxes->boxes[i];
        const double radius = dot_radius(port, box);
        if (radius > 0) {
            /* A rounded triangle whose corners are all at one point is a disc. */
            const point centre = project_centre(port, box);
            const point dot[3] = {centre, centre, centre};
            draw_triangle(&port->canvas, dot, radius, port->theme->text);
        }
    }
}

static bool shows_cell_counts(const viewport *port) {
    const method_info *method = port->pane->config.method;
    if (!port->shows_labels || port->hides_cell_counts) {
        return false;
    }
    if (port->lit) {
        return false; /* a tool is highlighting a few boxes */
    }
    if (method->is_tree && port->shows_numbers) {
        return false; /* the tree's diagram lists each cell's boxes */
    }
    return method->structure != STRUCTURE_BOUNDS;
}

void paint_cell_counts(const viewport *port) {
    if (shows_cell_counts(port)) {
        visit_cells(port, label_cell);
    }
}
