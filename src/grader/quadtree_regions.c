/* Working out each box's region (see regions.h) for a quadtree, plain or loose. The student's tree
 * is rebuilt from the cells that it drew: a drawn cell shows that all the nodes above it have
 * split. */
#include "box_geometry.h"
#include "language.h"
#include "regions.h"

#include <stdlib.h>

/* The first boxes to reach a node may be checked against each other before it splits, and some
 * implementations leave them there. So this many of a node's first boxes may count as kept in it. A
 * tree whose nodes hold more makes too many checks to meet a task's goal. */
enum { EARLY_BOXES = 32 };

/* Cells that are deeper than this are smaller than BORDER_SLACK. */
enum { MAX_JUDGED_DEPTH = 12 };

typedef struct node {
    bp_box area;
    size_t first_child; /* the index of the first of its four children; 0 in a leaf */
    size_t arrivals;    /* the boxes that have reached it so far */
} node;

typedef struct quadtree {
    node *nodes;
    size_t count, capacity;
    bool is_loose;
} quadtree;

static bool is_leaf(const quadtree *self, size_t index) {
    return self->nodes[index].first_child == 0;
}

static bp_box loosened(bp_box area) {
    const float x = (area.max_x - area.min_x) / 2;
    const float y = (area.max_y - area.min_y) / 2;
    return (bp_box){area.min_x - x, area.min_y - y, area.max_x + x, area.max_y + y};
}

/* The area within which the node's boxes lie. */
static bp_box reach_of(const quadtree *self, size_t index) {
    const bp_box area = self->nodes[index].area;
    return self->is_loose ? loosened(area) : area;
}

/* The child that holds the centre of the box. */
static size_t child_for(const quadtree *self, size_t parent, bp_box box) {
    const bp_box middle = box_centre(self->nodes[parent].area);
    const bp_box centre = box_centre(box);
    const size_t column = centre.min_x >= middle.min_x ? 1 : 0;
    const size_t row = centre.min_y >= middle.min_y ? 1 : 0;
    return self->nodes[parent].first_child + 2 * row + column;
}

static bool split(quadtree *self, size_t parent) {
    if (self->count + 4 > self->capacity) {
        const size_t capacity = 2 * self->capacity + 4;
        node *nodes = realloc(self->nodes, capacity * sizeof *nodes);
        if (!nodes) {
            return false;
        }
        self->nodes = nodes;
        self->capacity = capacity;
    }
    const bp_box area = self->nodes[parent].area;
    const float x = box_centre(area).min_x;
    const float y = box_centre(area).min_y;
    self->nodes[parent].first_child = self->count;
    node *children = &self->nodes[self->count];
    children[0] = (node){.area = {area.min_x, area.min_y, x, y}};
    children[1] = (node){.area = {x, area.min_y, area.max_x, y}};
    children[2] = (node){.area = {area.min_x, y, x, area.max_y}};
    children[3] = (node){.area = {x, y, area.max_x, area.max_y}};
    self->count += 4;
    return true;
}

/* A loose tree may draw a node's quarter, or the larger area that its boxes may fill. */
static bool is_drawing_of(const quadtree *self, bp_box drawn, bp_box area) {
    if (self->is_loose && boxes_match(drawn, loosened(area), BORDER_SLACK)) {
        return true;
    }
    return boxes_match(drawn, area, BORDER_SLACK);
}

/* The root is the world unless another is drawn, such as a square, or the box around all boxes. */
static bp_box find_root(const quadtree *self, const region_search *search) {
    for (size_t i = 0; i < search->cells->count; i++) {
        const bp_cell *drawn = &search->cells->cells[i].cell;
        if (drawn->depth == 0 && !is_drawing_of(self, drawn->box, search->boxes->bounds)) {
            const bp_box extent = world_extent(search->boxes);
            if (box_contains(box_grown(drawn->box, BORDER_SLACK), extent)) {
                return drawn->box;
            }
        }
    }
    return search->boxes->bounds;
}

static bool add_cell(quadtree *self, const bp_cell *drawn, region_search *search) {
    size_t index = 0;
    for (uint32_t depth = 0; depth < drawn->depth && depth < MAX_JUDGED_DEPTH; depth++) {
        if (is_leaf(self, index)) {
            if (!split(self, index)) {
                search->is_out_of_memory = true;
                return false;
            }
        }
        index = child_for(self, index, drawn->box);
    }
    if (is_drawing_of(self, drawn->box, self->nodes[index].area)) {
        return true;
    }
    add_sentence(search->why,
                 "It drew a cell %s at depth %u, where a quadtree has one %s. The root, at depth "
                 "0, covers the world, and each child is a quarter of its parent.",
                 describe_area(drawn->box).text, drawn->depth,
                 describe_area(self->nodes[index].area).text);
    return false;
}

/* Works out a box's region, by following the box down the tree for as long as it certainly fits in
 * a child. This also suits a tree that keeps a box in every leaf that it touches, because all those
 * leaves are below the node where the descent stops. */
static region sink(quadtree *self, bp_box box) {
    const bp_box body = box_grown(box, BORDER_SLACK);
    region found = {.body = body, .widest = NOWHERE, .narrowest = NOWHERE};
    size_t index = 0;
    for (;;) {
        node *here = &self->nodes[index];
        here->arrivals++;
        if (here->arrivals <= EARLY_BOXES) {
            found.widest = box_around(found.widest, reach_of(self, index));
        }
        if (is_leaf(self, index)) {
            break;
        }
        const size_t child = child_for(self, index, box);
        if (!box_contains(reach_of(self, child), body)) {
            break;
        }
        index = child;
    }
    found.widest = box_around(found.widest, reach_of(self, index));
    if (self->is_loose || is_leaf(self, index)) {
        found.narrowest = reach_of(self, index);
    }
    return found;
}

static bool judge_tree(quadtree *self, region_search *search) {
    for (size_t i = 0; i < search->cells->count; i++) {
        if (!add_cell(self, &search->cells->cells[i].cell, search)) {
            return false;
        }
    }
    if (self->count == 1) {
        add_sentence(search->why,
                     "It drew only the root. Call %s for every node, with a "
                     "depth that is one more than its parent's.",
                     student_language.draw_cell);
        return false;
    }
    for (size_t i = 0; i < search->boxes->count; i++) {
        search->regions[i] = sink(self, search->boxes->boxes[i]);
    }
    return true;
}

bool find_quadtree_regions(region_search *self) {
    quadtree tree = {.nodes = calloc(1, sizeof(node)),
                     .count = 1,
                     .capacity = 1,
                     .is_loose = self->task->method == USES_LOOSE_QUADTREE};
    if (!tree.nodes) {
        self->is_out_of_memory = true;
        return false;
    }
    tree.nodes[0].area = find_root(&tree, self);
    const bool is_quadtree = judge_tree(&tree, self);
    free(tree.nodes);
    return is_quadtree;
}
