/* Quadtree: a node that holds too many boxes splits into four. A box sinks into the child that
 * wholly holds it, or else stays. It is checked against the others that stayed with it, and
 * against the subtrees below that it overlaps.
 *
 * Cost: about n log n, and the cells follow the crowd wherever it is.
 * Defeated by: boxes on the midlines, which cannot sink and so all meet in one node. */
#include "methods.h"
#include "numbers.h"

#include <string.h>

/* A node's four children. STAYS stands for the node itself, for a box that fits in no child. */
enum { TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT, CHILDREN, STAYS = CHILDREN };

typedef struct node {
    bp_point middle;
    uint32_t first;    /* where its subtree's entries begin; its own come before its children's */
    uint32_t own;      /* the boxes that stayed */
    uint32_t children; /* the first of four nodes; 0 in a leaf */
} node;

typedef struct quadtree {
    bp_box bounds;
    size_t box_count, node_count;
    bp_buffer nodes, entries, spare;
} quadtree;

static bool is_leaf(const node *at) {
    return at->children == 0;
}

static bool is_right(unsigned child) {
    return child == TOP_RIGHT || child == BOTTOM_RIGHT;
}

static bool is_bottom(unsigned child) {
    return child == BOTTOM_LEFT || child == BOTTOM_RIGHT;
}

/* The child that holds a point. Only the midlines are compared, so the outer nodes in effect reach
 * to infinity, and a box outside the bounds still has a node. A point on a midline belongs to the
 * right or lower child, so boxes in two siblings never touch. */
static unsigned child_at(bp_point middle, float x, float y) {
    unsigned column = x >= middle.x ? 1 : 0;
    unsigned row = y >= middle.y ? 1 : 0;
    return 2 * row + column;
}

static unsigned child_holding(bp_point middle, const bp_box *box) {
    unsigned first = child_at(middle, box->min_x, box->min_y);
    unsigned last = child_at(middle, box->max_x, box->max_y);
    return first == last ? first : STAYS;
}

static bool overlaps_child(bp_point middle, const bp_box *box, unsigned child) {
    bool on_x = is_right(child) ? box->max_x >= middle.x : box->min_x < middle.x;
    bool on_y = is_bottom(child) ? box->max_y >= middle.y : box->min_y < middle.y;
    return on_x && on_y;
}

static bp_box child_area(bp_box area, bp_point middle, unsigned child) {
    return (bp_box){.min_x = is_right(child) ? middle.x : area.min_x,
                    .min_y = is_bottom(child) ? middle.y : area.min_y,
                    .max_x = is_right(child) ? area.max_x : middle.x,
                    .max_y = is_bottom(child) ? area.max_y : middle.y};
}

/* Reorders a run so that the boxes that stay come first, then each child's, and counts them. */
static void sort_by_child(bp_entry *run, bp_entry *spare, size_t count, bp_point middle,
                          uint32_t sizes[CHILDREN + 1]) {
    for (size_t i = 0; i < count; i++) {
        sizes[child_holding(middle, &run[i].box)]++;
    }
    uint32_t next[CHILDREN + 1] = {[TOP_LEFT] = sizes[STAYS], [STAYS] = 0};
    for (unsigned child = 1; child < CHILDREN; child++) {
        next[child] = next[child - 1] + sizes[child - 1];
    }
    for (size_t i = 0; i < count; i++) {
        const unsigned child = child_holding(middle, &run[i].box);
        const uint32_t place = next[child]++;
        spare[place] = run[i];
    }
    memcpy(run, spare, count * sizeof *run);
}

/* Splits a leaf if it is too full, and its children in turn. False when memory runs out. */
static bool split(quadtree *self, const bp_frame *frame, size_t index, bp_box area,
                  uint32_t depth) {
    node leaf = ((node *)self->nodes.data)[index];
    if (leaf.own <= frame->options->capacity || depth == frame->options->max_depth) {
        return true;
    }
    size_t children = self->node_count;
    node *nodes =
        bp_grow(frame->memory, &self->nodes, children, children + CHILDREN, sizeof *nodes);
    if (!nodes || children > UINT32_MAX - CHILDREN) {
        return false;
    }
    self->node_count += CHILDREN;

    bp_point middle = {.x = bp_middle(area.min_x, area.max_x),
                       .y = bp_middle(area.min_y, area.max_y)};
    uint32_t sizes[CHILDREN + 1] = {0};
    sort_by_child((bp_entry *)self->entries.data + leaf.first, self->spare.data, leaf.own, middle,
                  sizes);
    nodes[index] = (node){
        .middle = middle, .first = leaf.first, .own = sizes[STAYS], .children = (uint32_t)children};
    uint32_t first = leaf.first + sizes[STAYS];
    for (unsigned child = 0; child < CHILDREN; child++) {
        nodes[children + child] = (node){.first = first, .own = sizes[child]};
        first += sizes[child];
    }
    BP_ASSERT(first == leaf.first + leaf.own);
    for (unsigned child = 0; child < CHILDREN; child++) {
        if (!split(self, frame, children + child, child_area(area, middle, child), depth + 1)) {
            return false;
        }
    }
    return true;
}

static size_t build(void *state, const bp_frame *frame) {
    quadtree *self = state;
    /* This is more nodes than an even scene needs, so that small changes between frames never
     * allocate. */
    size_t likely_nodes = 3 * frame->count / frame->options->capacity + 1;
    node *root = bp_reserve(frame->memory, &self->nodes, likely_nodes, sizeof *root);
    if (!root) {
        return 0;
    }
    if (!bp_copy_entries(frame, &self->entries)) {
        return 0;
    }
    if (!bp_reserve(frame->memory, &self->spare, frame->count, sizeof(bp_entry))) {
        return 0;
    }
    *root = (node){.own = (uint32_t)frame->count};
    self->box_count = frame->count;
    self->node_count = 1;
    self->bounds = frame->bounds;
    if (!split(self, frame, 0, self->bounds, 0)) {
        return 0;
    }
    return self->node_count;
}

static const node *node_at(const quadtree *self, size_t index) {
    return (const node *)self->nodes.data + index;
}

static const bp_entry *own_entries(const quadtree *self, const node *at) {
    return (const bp_entry *)self->entries.data + at->first;
}

/* A bit for each child that the box overlaps: those that hold its four corners. Asking
 * overlaps_child of all four in turn is plainer, but measured over 10% slower in the search. */
static unsigned children_under(bp_point middle, const bp_box *box) {
    return 1U << child_at(middle, box->min_x, box->min_y) |
           1U << child_at(middle, box->max_x, box->min_y) |
           1U << child_at(middle, box->min_x, box->max_y) |
           1U << child_at(middle, box->max_x, box->max_y);
}

static bool check_below(const quadtree *self, const node *parent, const bp_entry *entry,
                        bp_worker *worker) {
    if (is_leaf(parent)) {
        return true;
    }
    worker->node_tests++;
    unsigned unvisited = children_under(parent->middle, &entry->box);
    while (unvisited != 0) {
        const node *at = node_at(self, parent->children + bp_lowest_bit(unvisited));
        unvisited &= unvisited - 1; /* clears that lowest bit */
        if (!bp_check_run(worker, entry, own_entries(self, at), at->own)) {
            return false;
        }
        if (!check_below(self, at, entry, worker)) {
            return false;
        }
    }
    return true;
}

static bool search(const void *state, size_t index, bp_worker *worker) {
    const node *at = node_at(state, index);
    const bp_entry *own = own_entries(state, at);
    for (size_t i = 0; i < at->own; i++) {
        if (!bp_check_run(worker, &own[i], &own[i + 1], at->own - i - 1)) {
            return false;
        }
        if (!check_below(state, at, &own[i], worker)) {
            return false;
        }
    }
    return true;
}

static bp_branch root_over(const quadtree *self, bp_box area) {
    return (bp_branch){.bounds = area, .end = (uint32_t)self->box_count};
}

/* The branch for one child. Its `first` and `end` span the entries of the child's whole subtree,
 * which end where the next sibling's begin. */
static bp_branch child_of(const quadtree *self, const bp_branch *parent, unsigned child) {
    BP_ASSERT(!is_leaf(node_at(self, parent->node)));
    const node *at = node_at(self, parent->node);
    const node *below = node_at(self, at->children + child);
    return (bp_branch){.bounds = child_area(parent->bounds, at->middle, child),
                       .depth = parent->depth + 1,
                       .node = at->children + child,
                       .first = below->first,
                       .end = child == BOTTOM_RIGHT ? parent->end : below[1].first};
}

/* How many entries a query checks at a node: normally just the node's own. But boxes that coincide
 * make long chains of nodes, so once a query has tested more nodes than there are boxes, it checks
 * the whole subtree's entries and descends no further. */
static size_t entries_to_check(const quadtree *self, const bp_branch *branch,
                               const bp_query *query) {
    if (query->node_tests > self->box_count) {
        return branch->end - branch->first;
    }
    return node_at(self, branch->node)->own;
}

static bool query_node(const quadtree *self, const bp_branch *branch, bp_query *query) {
    const node *at = node_at(self, branch->node);
    size_t count = entries_to_check(self, branch, query);
    if (!bp_enter_cell(query, &branch->bounds, at->own, branch->depth)) {
        return false;
    }
    if (!bp_query_entries(query, /*flags=*/0, own_entries(self, at), count)) {
        return false;
    }
    const bool has_more_below = branch->first + count < branch->end;
    if (!has_more_below) {
        return true;
    }
    query->node_tests++;
    for (unsigned child = 0; child < CHILDREN; child++) {
        if (!overlaps_child(at->middle, &query->region, child)) {
            continue;
        }
        bp_branch below = child_of(self, branch, child);
        if (below.first == below.end) {
            continue;
        }
        if (!query_node(self, &below, query)) {
            return false;
        }
    }
    return true;
}

static bool region(const void *state, bp_query *query) {
    const quadtree *self = state;
    bp_branch root = root_over(self, self->bounds);
    return query_node(self, &root, query);
}

static bool open_node(const void *state, const bp_branch *branch, bp_walk *walk,
                      bp_children *children) {
    const node *at = node_at(state, branch->node);
    size_t count = entries_to_check(state, branch, &walk->query);
    const bool has_more_below = branch->first + count < branch->end;
    if (has_more_below) {
        for (unsigned child = 0; child < CHILDREN; child++) {
            bp_branch below = child_of(state, branch, child);
            /* Branch-free for speed: every child is stored, and only one with boxes is counted. */
            children->each[children->count] = below;
            children->count += below.first < below.end;
        }
    }
    if (!bp_enter_cell(&walk->query, &branch->bounds, at->own, branch->depth)) {
        return false;
    }
    return bp_walk_entries(walk, own_entries(state, at), count);
}

static bool walk_boxes(const void *state, const bp_box *extent, bp_walk *walk) {
    const quadtree *self = state;
    bp_branch root = root_over(self, bp_union(self->bounds, *extent));
    return bp_walk_from(&root, open_node, self, walk);
}

static bool list_node(const quadtree *self, const node *at, bp_box area, uint32_t depth,
                      bp_query *query) {
    if (!bp_trace_cell(query, area, at->own, depth)) {
        return false;
    }
    if (is_leaf(at)) {
        return true;
    }
    for (unsigned child = 0; child < CHILDREN; child++) {
        const node *below = node_at(self, at->children + child);
        if (!list_node(self, below, child_area(area, at->middle, child), depth + 1, query)) {
            return false;
        }
    }
    return true;
}

static bool cells(const void *state, bp_query *query) {
    const quadtree *self = state;
    return list_node(self, node_at(self, 0), self->bounds, 0, query);
}

const bp_method_table bp_quadtree = {
    .name = "quadtree",
    .state_size = sizeof(quadtree),
    .build = build,
    .search = search,
    .region = region,
    .walk = walk_boxes,
    .cells = cells,
};
