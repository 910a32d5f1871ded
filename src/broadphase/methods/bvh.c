/* Bounding-volume hierarchy: divide the boxes, not the space, into two sets again and again, and
 * keep a box around each set. A pair lies within one leaf or across the two children of one node,
 * and two nodes whose bounds are apart need no more work.
 *
 * Cost: about n log n whatever the sizes or the layout, mostly to build and in node tests.
 * Defeated by: no layout in particular, but evenly spread boxes do not repay the cost of a tree. */
#include "methods.h"

enum { LEAF_BOXES = 4 };

/* From this depth on, a node's boxes are simply halved, which bounds the recursion. */
enum { HALVING_DEPTH = 64 };

typedef struct node {
    bp_box bounds;
    uint32_t first; /* a leaf's first entry, or the first of two children */
    uint32_t count; /* a leaf's entries; 0 in a parent */
} node;

typedef struct tree {
    size_t node_count;
    bp_buffer nodes, entries;
} tree;

static bool is_leaf(const node *at) {
    return at->count > 0;
}

static size_t divide(bp_entry *run, size_t count);

/* Fills node `index` with the subtree over a run of entries. */
static void build_node(tree *self, size_t index, size_t first, size_t count, unsigned depth) {
    BP_ASSERT(count > 0);
    node *nodes = self->nodes.data;
    bp_entry *run = (bp_entry *)self->entries.data + first;
    if (count <= LEAF_BOXES) {
        bp_box bounds = BP_EMPTY_BOX;
        for (size_t i = 0; i < count; i++) {
            bounds = bp_union(bounds, run[i].box);
        }
        nodes[index] = (node){.bounds = bounds, .first = (uint32_t)first, .count = (uint32_t)count};
        return;
    }
    size_t left_count = count / 2;
    if (depth < HALVING_DEPTH) {
        left_count = divide(run, count);
    }
    size_t children = self->node_count;
    self->node_count += 2;
    build_node(self, children, first, left_count, depth + 1);
    build_node(self, children + 1, first + left_count, count - left_count, depth + 1);
    nodes[index] = (node){.bounds = bp_union(nodes[children].bounds, nodes[children + 1].bounds),
                          .first = (uint32_t)children};
}

static size_t build(void *state, const bp_frame *frame) {
    tree *self = state;
    if (!bp_copy_entries(frame, &self->entries)) {
        return 0;
    }
    if (!bp_reserve(frame->memory, &self->nodes, 2 * frame->count, sizeof(node))) {
        return 0;
    }
    self->node_count = 1;
    build_node(self, 0, 0, frame->count, 0); /* node 0 is the root: every entry, at depth 0 */
    BP_ASSERT(self->node_count < 2 * frame->count);
    return self->node_count;
}

static const node *node_at(const tree *self, size_t index) {
    return (const node *)self->nodes.data + index;
}

static const bp_entry *leaf_entries(const tree *self, const node *leaf) {
    return (const bp_entry *)self->entries.data + leaf->first;
}

static double half_perimeter(const node *at) {
    return bp_length_on(&at->bounds, BP_X) + bp_length_on(&at->bounds, BP_Y);
}

/* Finds the pairs with one box under `a` and the other under `b`. */
static bool check_across(const tree *self, const node *a, const node *b, bp_worker *worker) {
    worker->node_tests++;
    if (!bp_touch(&a->bounds, &b->bounds)) {
        return true;
    }
    if (is_leaf(a) && is_leaf(b)) {
        for (size_t i = 0; i < a->count; i++) {
            if (!bp_check_run(worker, leaf_entries(self, a) + i, leaf_entries(self, b), b->count)) {
                return false;
            }
        }
        return true;
    }
    /* Open the larger of the two, unless it is a leaf. */
    bool open_a = is_leaf(b) || (!is_leaf(a) && half_perimeter(a) > half_perimeter(b));
    const node *children = node_at(self, open_a ? a->first : b->first);
    const node *other = open_a ? b : a;
    if (!check_across(self, &children[0], other, worker)) {
        return false;
    }
    return check_across(self, &children[1], other, worker);
}

static bool search(const void *state, size_t index, bp_worker *worker) {
    const node *at = node_at(state, index);
    if (is_leaf(at)) {
        return bp_check_among(worker, leaf_entries(state, at), at->count);
    }
    return check_across(state, node_at(state, at->first), node_at(state, at->first + 1), worker);
}

static bool enter_node(const node *at, uint32_t depth, bp_query *query) {
    return bp_enter_cell(query, &at->bounds, at->count, depth);
}

static bool query_node(const tree *self, const node *at, uint32_t depth, bp_query *query) {
    query->node_tests++;
    if (!bp_touch(&at->bounds, &query->region)) {
        return true;
    }
    if (!enter_node(at, depth, query)) {
        return false;
    }
    if (is_leaf(at)) {
        return bp_query_entries(query, /*flags=*/0, leaf_entries(self, at), at->count);
    }
    if (!query_node(self, node_at(self, at->first), depth + 1, query)) {
        return false;
    }
    return query_node(self, node_at(self, at->first + 1), depth + 1, query);
}

static bool region(const void *state, bp_query *query) {
    return query_node(state, node_at(state, 0), 0, query);
}

static bool open_node(const void *state, const bp_branch *branch, bp_walk *walk,
                      bp_children *children) {
    const node *at = node_at(state, branch->node);
    if (!enter_node(at, branch->depth, &walk->query)) {
        return false;
    }
    if (is_leaf(at)) {
        return bp_walk_entries(walk, leaf_entries(state, at), at->count);
    }
    for (uint32_t child = at->first; child < at->first + 2; child++) {
        bp_add_child(children, (bp_branch){.bounds = node_at(state, child)->bounds, .node = child});
    }
    return true;
}

static bool walk_boxes(const void *state, const bp_box *extent, bp_walk *walk) {
    return bp_walk_from(&(bp_branch){.bounds = *extent}, open_node, state, walk);
}

static bool list_node(const tree *self, const node *at, uint32_t depth, bp_query *query) {
    if (!bp_trace_cell(query, at->bounds, at->count, depth)) {
        return false;
    }
    if (is_leaf(at)) {
        return true;
    }
    if (!list_node(self, node_at(self, at->first), depth + 1, query)) {
        return false;
    }
    return list_node(self, node_at(self, at->first + 1), depth + 1, query);
}

static bool cells(const void *state, bp_query *query) {
    return list_node(state, node_at(state, 0), 0, query);
}

/* A box's centre on an axis. Each edge is halved first, so that the sum cannot overflow. */
static float centre_on(const bp_box *box, int axis) {
    return bp_min_on(box, axis) / 2 + bp_max_on(box, axis) / 2;
}

/* Moves the boxes whose centres lie before `middle` to the front, and returns their number. It
 * always swaps, because a branch here would be mispredicted half of the time. */
static size_t partition(bp_entry *run, size_t count, int axis, float middle) {
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        bp_entry entry = run[i];
        run[i] = run[front];
        run[front] = entry;
        front += centre_on(&entry.box, axis) < middle;
    }
    return front;
}

/* Divides a run in two, midway between its outermost centres, and returns the size of the first
 * part. It uses the axis on which the centres are more spread out, measured in box sizes. */
static size_t divide(bp_entry *run, size_t count) {
    bp_box extent = BP_EMPTY_BOX;
    float widths = 0;
    float heights = 0;
    for (size_t i = 0; i < count; i++) {
        const bp_box *box = &run[i].box;
        float x = centre_on(box, BP_X);
        float y = centre_on(box, BP_Y);
        extent = bp_union(extent, (bp_box){.min_x = x, .min_y = y, .max_x = x, .max_y = y});
        widths += box->max_x - box->min_x;
        heights += box->max_y - box->min_y;
    }
    bp_summary centres = {
        .extent = extent, .total_size = {widths, heights}, .count = count, .ordered = true};
    int axis = bp_sparser_axis(&centres);
    size_t front = partition(run, count, axis, centre_on(&centres.extent, axis));
    if (front == 0 || front == count) {
        return count / 2;
    }
    return front;
}

const bp_method_table bp_bvh = {
    .name = "bvh",
    .state_size = sizeof(tree),
    .build = build,
    .search = search,
    .region = region,
    .walk = walk_boxes,
    .cells = cells,
};
