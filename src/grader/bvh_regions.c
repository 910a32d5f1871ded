/* Working out each box's region (see regions.h) for a bounding-volume hierarchy. The nodes overlap,
 * so the drawing does not show which leaf holds a box. A box is taken to be in every node that
 * contains it and has few enough boxes to be a leaf. */
#include "box_geometry.h"
#include "regions.h"

/* The most boxes that a node may hold and count as a leaf. A tree with larger leaves makes too many
 * checks to meet the task's goal. */
enum { MAX_LEAF_BOXES = 32 };

/* The most cells that may be drawn for each box. This is enough even for a tree that is drawn again
 * as each box is added. */
enum { MAX_CELLS_PER_BOX = 64 };

static float half_perimeter(bp_box box) {
    return (box.max_x - box.min_x) + (box.max_y - box.min_y);
}

static void add_leaf(region_search *self, bp_box leaf) {
    for (size_t i = 0; i < self->boxes->count; i++) {
        region *box_region = &self->regions[i];
        if (!box_contains(leaf, self->boxes->boxes[i])) {
            continue;
        }
        box_region->widest = box_around(box_region->widest, leaf);
        /* A search may check every box of one leaf against every box of a leaf that it touches. */
        box_region->body = box_region->widest;
        const bool is_first_leaf = is_nowhere(box_region->narrowest);
        if (is_first_leaf || half_perimeter(leaf) < half_perimeter(box_region->narrowest)) {
            box_region->narrowest = leaf;
        }
    }
}

static bool add_cell(region_search *self, const bp_cell *drawn) {
    bp_box around = NOWHERE;
    size_t inside = 0;
    for (size_t i = 0; i < self->boxes->count; i++) {
        if (box_contains(drawn->box, self->boxes->boxes[i])) {
            around = box_around(around, self->boxes->boxes[i]);
            inside++;
        }
    }
    const bool is_root = inside == self->boxes->count;
    if (!is_root && !boxes_match(drawn->box, around, BORDER_SLACK)) {
        add_sentence(self->why,
                     "It drew a cell %s, which does not fit the boxes inside it. Each node is the "
                     "smallest box around its own boxes.",
                     describe_area(drawn->box).text);
        return false;
    }
    const bool is_drawn_as_leaf = drawn->load > 0 && drawn->load <= MAX_LEAF_BOXES;
    if (inside <= MAX_LEAF_BOXES || is_drawn_as_leaf) {
        add_leaf(self, drawn->box);
    }
    return true;
}

static bool has_levels(const cell_tree *cells) {
    for (size_t i = 0; i < cells->count; i++) {
        if (cells->cells[i].cell.depth > 1) {
            return true;
        }
    }
    return false;
}

bool find_bvh_regions(region_search *self) {
    if (!has_levels(self->cells)) {
        add_sentence(self->why,
                     "It drew no cell below depth 1. Call draw_cell for every node, with "
                     "a depth that is one more than its parent's.");
        return false;
    }
    if (self->cells->count > MAX_CELLS_PER_BOX * self->boxes->count) {
        add_sentence(self->why, "It drew %s cells for %s boxes. Draw each node once.",
                     format_number(self->cells->count).text,
                     format_number(self->boxes->count).text);
        return false;
    }
    for (size_t i = 0; i < self->boxes->count; i++) {
        self->regions[i].narrowest = NOWHERE;
    }
    for (size_t i = 0; i < self->cells->count; i++) {
        if (!add_cell(self, &self->cells->cells[i].cell)) {
            return false;
        }
    }
    for (size_t i = 0; i < self->boxes->count; i++) {
        if (is_nowhere(self->regions[i].narrowest)) {
            add_sentence(self->why,
                         "No leaf that it drew is around box %zu. Call draw_cell for every leaf, "
                         "with the number of boxes in it.",
                         i);
            name_box(self->why, (uint32_t)i);
            return false;
        }
    }
    return true;
}
