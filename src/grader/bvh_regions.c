/* The regions of a bounding-volume hierarchy. Its nodes overlap, so a box is taken to be in any
 * small node that lies around it. */
#include "box_geometry.h"
#include "regions.h"

/* No tree whose leaves hold more than this meets the goal. */
enum { MAX_LEAF_BOXES = 32 };

/* Enough for a tree that is drawn again as each box is added. */
enum { MAX_CELLS_PER_BOX = 64 };

static float half_perimeter(bp_box box) {
    return (box.max_x - box.min_x) + (box.max_y - box.min_y);
}

static void add_leaf(region_search *self, bp_box leaf) {
    for (size_t i = 0; i < self->boxes->count; i++) {
        region *own = &self->regions[i];
        if (!box_contains(leaf, self->boxes->boxes[i])) {
            continue;
        }
        own->widest = box_around(own->widest, leaf);
        own->body = own->widest; /* leaves may be matched with leaves, and not with boxes */
        if (is_nowhere(own->narrowest) || half_perimeter(leaf) < half_perimeter(own->narrowest)) {
            own->narrowest = leaf;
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
    if (inside <= MAX_LEAF_BOXES || (drawn->load > 0 && drawn->load <= MAX_LEAF_BOXES)) {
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
            return false;
        }
    }
    return true;
}
