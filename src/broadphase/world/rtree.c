/* An R-tree: a bounding-volume tree whose leaves are all at the same depth, and whose nodes have
 * three to eight children. A box goes to the leaf that it enlarges least. A full node is
 * split in two, and one with too few children is merged into a sibling.
 *
 * Cost: an edit changes one path from the root, so none is slow.
 * Defeated by: long thin boxes of both directions, whose nodes all overlap. */
#include "rtree.h"

#include "sort.h"

enum { MIN_LANES = 3, MAX_TRIES = 16, ALL_LANES = (1 << BP_LANES) - 1 };

static uint32_t *place_of(const bp_rtree *tree, uint32_t child) {
    const uint32_t leaf = child & ~BP_IS_LEAF;
    return child & BP_IS_LEAF ? (uint32_t *)bp_page(&tree->leaf_places, leaf / BP_PLACES_PER_PAGE) +
                                    leaf % BP_PLACES_PER_PAGE
                              : &bp_node_at(tree, child)->place;
}

static bp_child child_in(const bp_node *node, size_t lane) {
    return (bp_child){bp_lane_bounds(node, lane), node->layers[lane], node->children[lane]};
}

static bp_child as_child(const bp_rtree *tree, uint32_t number) {
    const bp_node *node = &bp_node_at(tree, number)->lanes;
    return (bp_child){bp_node_bounds(node), bp_node_layers(node), number};
}

static void clear_lanes(bp_rtree_node *node) {
    node->used = 0;
    for (size_t lane = 0; lane < BP_LANES; lane++) {
        bp_set_lane(&node->lanes, lane, BP_EMPTY_BOX, 0, 0);
    }
}

static uint32_t take_node(bp_rtree *tree, uint32_t level) {
    const uint32_t number = tree->first_free;
    bp_rtree_node *node = bp_node_at(tree, number);
    tree->first_free = node->place;
    tree->free_count--;
    node->level = level;
    clear_lanes(node);
    return number;
}

static void free_node(bp_rtree *tree, uint32_t number) {
    bp_node_at(tree, number)->place = tree->first_free;
    tree->first_free = number;
    tree->free_count++;
}

bool bp_rtree_reserve(bp_rtree *tree, bp_memory *memory, uint32_t leaf) {
    if (tree->node_count == 0) {
        if (!bp_add_page(memory, &tree->nodes, 0, BP_NODES_PER_PAGE * sizeof(bp_rtree_node))) {
            return false;
        }
        free_node(tree, tree->node_count++);
        tree->root = take_node(tree, 0);
    }
    /* An insertion can split one node on each level, and add a root. */
    while (tree->free_count < BP_MAX_LEVELS) {
        if (!bp_add_page(memory, &tree->nodes, tree->node_count / BP_NODES_PER_PAGE,
                         BP_NODES_PER_PAGE * sizeof(bp_rtree_node))) {
            return false;
        }
        free_node(tree, tree->node_count++);
    }
    return bp_add_page(memory, &tree->leaf_places, leaf / BP_PLACES_PER_PAGE,
                       BP_PLACES_PER_PAGE * sizeof(uint32_t));
}

/* Stores a child's new bounds and layers in its parent, and makes those above exact again. */
void bp_rtree_update(bp_rtree *tree, bp_child child) {
    while (child.number != tree->root) {
        const uint32_t place = *place_of(tree, child.number);
        bp_node *parent = &bp_node_at(tree, place / BP_LANES)->lanes;
        const bp_child old = child_in(parent, place % BP_LANES);
        if (child.layers == old.layers && bp_contains(&child.bounds, &old.bounds) &&
            bp_contains(&old.bounds, &child.bounds)) {
            return;
        }
        bp_set_lane(parent, place % BP_LANES, child.bounds, child.layers, child.number);
        child = as_child(tree, place / BP_LANES);
    }
}

/* A sixteenth of the perimeter, so that the sum of two cannot overflow. */
static float size_of(bp_box box) {
    return (box.max_x / 8 - box.min_x / 8) + (box.max_y / 8 - box.min_y / 8);
}

/* How much `box` would enlarge `bounds`, plus a little for their size. Infinite if they are empty.
 */
static float cost_of(bp_box bounds, bp_box box) {
    return size_of(bp_union(bounds, box)) - size_of(bounds) * 0.999F;
}

static uint32_t best_child(const bp_rtree_node *node, bp_box box) {
    size_t best = bp_lowest_bit(node->used);
    float least = INFINITY;
    for (size_t lane = 0; lane < BP_LANES; lane++) {
        const float cost = cost_of(bp_lane_bounds(&node->lanes, lane), box);
        best = cost < least ? lane : best;
        least = BP_MIN(cost, least);
    }
    return node->lanes.children[best];
}

typedef struct choice {
    const bp_rtree *tree;
    bp_box box;
    uint32_t leaf, tried;
    float cost;
} choice;

static bool try_leaf(void *context, uint32_t leaf) {
    choice *self = context;
    const uint32_t place = *place_of(self->tree, BP_IS_LEAF | leaf);
    const bp_node *parent = &bp_node_at(self->tree, place / BP_LANES)->lanes;
    const float cost = cost_of(bp_lane_bounds(parent, place % BP_LANES), self->box);
    self->leaf = cost < self->cost ? leaf : self->leaf;
    self->cost = BP_MIN(cost, self->cost);
    return ++self->tried < MAX_TRIES;
}

/* Going down by the best child is the last resort: where nodes overlap it can miss a leaf that
 * holds the box already, and the leaf that it enlarges instead makes them overlap more. */
uint32_t bp_rtree_choose(const bp_rtree *tree, bp_box box) {
    choice best = {tree, box, BP_NONE, 0, INFINITY};
    bp_rtree_search(tree, &box, BP_ALL_LAYERS, try_leaf, &best);
    uint32_t child = best.leaf == BP_NONE ? tree->root : BP_IS_LEAF | best.leaf;
    while (!(child & BP_IS_LEAF)) {
        child = best_child(bp_node_at(tree, child), box);
    }
    return child & ~BP_IS_LEAF;
}

/* It tries each cut of the boxes' order on each axis, and takes the least total perimeter. */
uint64_t bp_plan_split(const bp_box *boxes, size_t count) {
    uint64_t best = UINT64_MAX >> (64 - count / 2);
    float least = INFINITY;
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        uint64_t keys[2][BP_LEAF_BOXES];
        for (size_t i = 0; i < count; i++) {
            keys[0][i] =
                bp_float_key(bp_min_on(&boxes[i], axis) / 2 + bp_max_on(&boxes[i], axis) / 2, i);
        }
        const uint64_t *order = bp_sort(keys[0], keys[1], count, 32);
        float size_before[BP_LEAF_BOXES];
        bp_box bounds = BP_EMPTY_BOX;
        for (size_t i = 0; i < count; i++) {
            size_before[i] = size_of(bounds);
            bounds = bp_union(bounds, boxes[(uint32_t)order[i]]);
        }
        uint64_t second = 0;
        bounds = BP_EMPTY_BOX;
        for (size_t cut = count - 1; cut >= count / 3; cut--) {
            bounds = bp_union(bounds, boxes[(uint32_t)order[cut]]);
            second |= UINT64_C(1) << (uint32_t)order[cut];
            if (cut <= count - count / 3 && size_before[cut] + size_of(bounds) < least) {
                least = size_before[cut] + size_of(bounds);
                best = second;
            }
        }
    }
    return best;
}

static void put(const bp_rtree *tree, uint32_t number, bp_child child) {
    bp_rtree_node *node = bp_node_at(tree, number);
    const size_t lane = bp_lowest_bit(~node->used);
    node->used |= 1U << lane;
    bp_set_lane(&node->lanes, lane, child.bounds, child.layers, child.number);
    *place_of(tree, child.number) = number * BP_LANES + (uint32_t)lane;
}

/* Adds a child to a node, and splits the node if it is full. */
static void add(bp_rtree *tree, uint32_t number, bp_child child) {
    bp_rtree_node *node = bp_node_at(tree, number);
    if (node->used != ALL_LANES) {
        put(tree, number, child);
        bp_rtree_update(tree, as_child(tree, number));
        return;
    }
    bp_child children[BP_LANES + 1];
    bp_box bounds[BP_LANES + 1];
    for (size_t i = 0; i <= BP_LANES; i++) {
        children[i] = i < BP_LANES ? child_in(&node->lanes, i) : child;
        bounds[i] = children[i].bounds;
    }
    const uint64_t moved = bp_plan_split(bounds, BP_LANES + 1);
    const uint32_t sibling = take_node(tree, node->level);
    clear_lanes(node);
    for (size_t i = 0; i <= BP_LANES; i++) {
        put(tree, moved >> i & 1 ? sibling : number, children[i]);
    }
    if (number == tree->root) {
        tree->root = take_node(tree, node->level + 1);
        put(tree, tree->root, as_child(tree, number));
    }
    bp_rtree_update(tree, as_child(tree, number));
    add(tree, node->place / BP_LANES, as_child(tree, sibling));
}

void bp_rtree_insert(bp_rtree *tree, bp_child leaf, uint32_t beside) {
    add(tree, beside == BP_NONE ? tree->root : *place_of(tree, BP_IS_LEAF | beside) / BP_LANES,
        leaf);
}

/* Takes a child out of its parent, and returns the parent. */
static uint32_t unlink_child(const bp_rtree *tree, uint32_t child) {
    const uint32_t place = *place_of(tree, child);
    bp_rtree_node *parent = bp_node_at(tree, place / BP_LANES);
    parent->used &= ~(1U << place % BP_LANES);
    bp_set_lane(&parent->lanes, place % BP_LANES, BP_EMPTY_BOX, 0, 0);
    return place / BP_LANES;
}

/* A merge splits at most one sibling, into the node and the lane that it has just freed, so this
 * needs no memory. */
void bp_rtree_remove(bp_rtree *tree, uint32_t leaf) {
    uint32_t number = unlink_child(tree, BP_IS_LEAF | leaf);
    while (number != tree->root && bp_count_bits(bp_node_at(tree, number)->used) < MIN_LANES) {
        const bp_rtree_node merged = *bp_node_at(tree, number);
        const uint32_t parent = unlink_child(tree, number);
        free_node(tree, number);
        const uint32_t sibling =
            best_child(bp_node_at(tree, parent), bp_node_bounds(&merged.lanes));
        for (unsigned left = merged.used; left; left &= left - 1) {
            add(tree, sibling, child_in(&merged.lanes, bp_lowest_bit(left)));
        }
        number = parent;
    }
    bp_rtree_update(tree, as_child(tree, number));
    const bp_rtree_node *root = bp_node_at(tree, tree->root);
    if (root->level > 0 && bp_count_bits(root->used) == 1) {
        free_node(tree, tree->root);
        tree->root = root->lanes.children[bp_lowest_bit(root->used)];
    }
}

bool bp_rtree_search(const bp_rtree *tree, const bp_box *box, uint32_t mask, bp_leaf_fn *visit,
                     void *context) {
    uint32_t stack[BP_MAX_LEVELS * BP_LANES];
    size_t height = 0;
    stack[height++] = tree->root;
    while (height > 0) {
        const uint32_t child = stack[--height];
        if (child & BP_IS_LEAF) {
            if (!visit(context, child & ~BP_IS_LEAF)) {
                return false;
            }
            continue;
        }
        const bp_node *node = &bp_node_at(tree, child)->lanes;
        for (unsigned hits = tree->kernel->touched_children(node, box); hits; hits &= hits - 1) {
            const size_t lane = bp_lowest_bit(hits);
            stack[height] = node->children[lane];
            height += (node->layers[lane] & mask) != 0;
        }
    }
    return true;
}
