/* An R-tree: a bounding-volume tree whose leaves are all at the same depth. Every node but the root
 * has three to eight children. A box goes to a nearby leaf that it enlarges little. A node that
 * needs a ninth child is split in two, and one with too few children is merged into a sibling.
 *
 * Cost: an edit changes one path from the root, so no edit is slow.
 * Defeated by: a mix of long horizontal and long vertical boxes, whose nodes all overlap. */
#include "rtree.h"

#include "sort.h"

enum { ALL_LANES = (1 << BP_LANES) - 1 };
enum { MAX_TRIES = 16 }; /* the most leaves that bp_rtree_choose compares */
enum {
    NODE_PAGE_SIZE = BP_NODES_PER_PAGE * sizeof(bp_rtree_node),
    PLACE_PAGE_SIZE = BP_PLACES_PER_PAGE * sizeof(uint32_t)
};

static uint32_t *place_of(const bp_rtree *tree, uint32_t child) {
    if (child & BP_IS_LEAF) {
        const uint32_t leaf = child & ~BP_IS_LEAF;
        uint32_t *page = bp_page(&tree->leaf_places, leaf / BP_PLACES_PER_PAGE);
        return &page[leaf % BP_PLACES_PER_PAGE];
    }
    return &bp_node_at(tree, child)->place;
}

static size_t count_children(const bp_rtree *tree, uint32_t number) {
    return bp_count_bits(bp_node_at(tree, number)->used);
}

static bp_child child_in(const bp_node *node, size_t lane) {
    return (bp_child){.bounds = bp_lane_bounds(node, lane),
                      .layers = node->layers[lane],
                      .number = node->children[lane]};
}

static bp_child as_child(const bp_rtree *tree, uint32_t number) {
    const bp_node *node = &bp_node_at(tree, number)->lanes;
    return (bp_child){
        .bounds = bp_node_bounds(node), .layers = bp_node_layers(node), .number = number};
}

static void clear_lane(bp_node *node, size_t lane) {
    bp_set_lane(node, lane, BP_EMPTY_BOX, 0, 0);
}

static void clear_lanes(bp_rtree_node *node) {
    node->used = 0;
    for (size_t lane = 0; lane < BP_LANES; lane++) {
        clear_lane(&node->lanes, lane);
    }
}

static uint32_t take_node(bp_rtree *tree, uint32_t level) {
    BP_ASSERT(tree->free_count > 0);
    BP_ASSERT(level < BP_MAX_LEVELS);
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

/* Adds a node to the free ones. False when memory runs out. */
static bool make_node(bp_rtree *tree, bp_memory *memory) {
    const uint32_t number = tree->node_count;
    if (!bp_add_page(memory, &tree->nodes, number / BP_NODES_PER_PAGE, NODE_PAGE_SIZE)) {
        return false;
    }
    tree->node_count++;
    free_node(tree, number);
    return true;
}

bool bp_rtree_reserve(bp_rtree *tree, bp_memory *memory, uint32_t leaf) {
    if (tree->node_count == 0) {
        if (!make_node(tree, memory)) {
            return false;
        }
        tree->root = take_node(tree, 0);
    }
    /* An insertion can split one node on each level, and add a root. */
    while (tree->free_count < BP_MAX_LEVELS) {
        if (!make_node(tree, memory)) {
            return false;
        }
    }
    return bp_add_page(memory, &tree->leaf_places, leaf / BP_PLACES_PER_PAGE, PLACE_PAGE_SIZE);
}

bool bp_rtree_reserve_copy(bp_rtree *to, bp_memory *memory, const bp_rtree *from) {
    if (!bp_reserve_pages_copy(memory, &to->nodes, &from->nodes, NODE_PAGE_SIZE)) {
        return false;
    }
    return bp_reserve_pages_copy(memory, &to->leaf_places, &from->leaf_places, PLACE_PAGE_SIZE);
}

void bp_rtree_copy(bp_rtree *to, const bp_rtree *from) {
    bp_copy_pages(&to->nodes, &from->nodes, NODE_PAGE_SIZE);
    bp_copy_pages(&to->leaf_places, &from->leaf_places, PLACE_PAGE_SIZE);
    to->root = from->root;
    to->node_count = from->node_count;
    to->first_free = from->first_free;
    to->free_count = from->free_count;
}

static bool same_box(const bp_box *a, const bp_box *b) {
    return bp_contains(a, b) && bp_contains(b, a);
}

void bp_rtree_update(bp_rtree *tree, bp_child child) {
    while (child.number != tree->root) {
        const uint32_t place = *place_of(tree, child.number);
        bp_node *parent = &bp_node_at(tree, place / BP_LANES)->lanes;
        const bp_child old = child_in(parent, place % BP_LANES);
        BP_ASSERT(old.number == child.number);
        if (child.layers == old.layers && same_box(&child.bounds, &old.bounds)) {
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

/* The cost of adding `box` to `bounds`: how much the bounds would grow, plus a thousandth of their
 * present size. That extra term breaks ties in favour of smaller bounds. The cost is infinite if
 * the bounds are empty. */
static float cost_of(bp_box bounds, bp_box box) {
    return size_of(bp_union(bounds, box)) - size_of(bounds) * 0.999F;
}

static uint32_t best_child(const bp_rtree_node *node, bp_box box) {
    BP_ASSERT(node->used != 0);
    size_t best = bp_lowest_bit(node->used);
    float least_cost = INFINITY;
    for (size_t lane = 0; lane < BP_LANES; lane++) {
        const float cost = cost_of(bp_lane_bounds(&node->lanes, lane), box);
        if (cost < least_cost) {
            best = lane;
            least_cost = cost;
        }
    }
    return node->lanes.children[best];
}

typedef struct leaf_choice {
    const bp_rtree *tree;
    bp_box box;
    uint32_t leaf; /* the cheapest so far, or BP_NONE */
    float cost;
    uint32_t tried;
} leaf_choice;

static bool try_leaf(void *context, uint32_t leaf) {
    leaf_choice *self = context;
    const uint32_t place = *place_of(self->tree, BP_IS_LEAF | leaf);
    const bp_node *parent = &bp_node_at(self->tree, place / BP_LANES)->lanes;
    const float cost = cost_of(bp_lane_bounds(parent, place % BP_LANES), self->box);
    if (cost < self->cost) {
        self->leaf = leaf;
        self->cost = cost;
    }
    self->tried++;
    return self->tried < MAX_TRIES;
}

/* Chooses the cheapest of up to MAX_TRIES leaves that touch the box. If none does, it descends from
 * the root, taking the cheapest child of each node. Descending is only the fallback because, where
 * nodes overlap, it can miss a leaf that already contains the box. Enlarging another leaf would
 * then make the overlap worse. */
uint32_t bp_rtree_choose(const bp_rtree *tree, bp_box box) {
    leaf_choice best = {.tree = tree, .box = box, .leaf = BP_NONE, .cost = INFINITY};
    bp_rtree_search(tree, &box, BP_ALL_LAYERS, try_leaf, &best);
    if (best.leaf != BP_NONE) {
        return best.leaf;
    }
    uint32_t child = tree->root;
    while (!(child & BP_IS_LEAF)) {
        child = best_child(bp_node_at(tree, child), box);
    }
    return child & ~BP_IS_LEAF;
}

/* Sorts the boxes by their centres on each axis, tries each cut of those orders, and takes the one
 * whose two groups have the least total perimeter. */
uint64_t bp_plan_split(const bp_box *boxes, size_t count) {
    BP_ASSERT(count >= 3 && count <= BP_LEAF_BOXES);
    const size_t smallest_group = count / 3;
    uint64_t best = (UINT64_C(1) << (count / 2)) - 1; /* any half, until a cut is better */
    float least_cost = INFINITY;
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        uint64_t keys[BP_LEAF_BOXES];
        uint64_t spare[BP_LEAF_BOXES];
        for (size_t i = 0; i < count; i++) {
            const float centre = bp_min_on(&boxes[i], axis) / 2 + bp_max_on(&boxes[i], axis) / 2;
            keys[i] = bp_float_key(centre, i);
        }
        /* The low 32 bits of each key are the index of its box. */
        const uint64_t *order = bp_sort(keys, spare, count, 32);
        float size_before[BP_LEAF_BOXES] = {0};
        bp_box bounds = BP_EMPTY_BOX;
        for (size_t i = 0; i < count; i++) {
            size_before[i] = size_of(bounds);
            bounds = bp_union(bounds, boxes[(uint32_t)order[i]]);
        }
        uint64_t second_group = 0;
        bounds = BP_EMPTY_BOX;
        for (size_t cut = count - 1; cut >= smallest_group; cut--) {
            const uint32_t index = (uint32_t)order[cut];
            bounds = bp_union(bounds, boxes[index]);
            second_group |= UINT64_C(1) << index;
            const float total = size_before[cut] + size_of(bounds);
            if (count - cut >= smallest_group && total < least_cost) {
                least_cost = total;
                best = second_group;
            }
        }
    }
    return best;
}

static void link_child(const bp_rtree *tree, uint32_t number, bp_child child) {
    bp_rtree_node *node = bp_node_at(tree, number);
    BP_ASSERT(node->used != ALL_LANES);
    /* The nodes of level 0 hold leaves, and no others do. */
    BP_ASSERT((node->level == 0) == ((child.number & BP_IS_LEAF) != 0));
    const size_t lane = bp_lowest_bit(~node->used);
    node->used |= 1U << lane;
    bp_set_lane(&node->lanes, lane, child.bounds, child.layers, child.number);
    *place_of(tree, child.number) = number * BP_LANES + (uint32_t)lane;
}

/* Adds a child to a node, and splits the node if it is full. */
static void add_child(bp_rtree *tree, uint32_t number, bp_child child) {
    bp_rtree_node *node = bp_node_at(tree, number);
    if (node->used != ALL_LANES) {
        link_child(tree, number, child);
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
        const bool is_moved = (moved & (UINT64_C(1) << i)) != 0;
        link_child(tree, is_moved ? sibling : number, children[i]);
    }
    if (number == tree->root) {
        tree->root = take_node(tree, node->level + 1);
        link_child(tree, tree->root, as_child(tree, number));
    }
    bp_rtree_update(tree, as_child(tree, number));
    add_child(tree, node->place / BP_LANES, as_child(tree, sibling));
}

void bp_rtree_insert(bp_rtree *tree, bp_child leaf, uint32_t beside) {
    uint32_t parent = tree->root;
    if (beside != BP_NONE) {
        parent = *place_of(tree, BP_IS_LEAF | beside) / BP_LANES;
    }
    add_child(tree, parent, leaf);
}

/* Takes a child out of its parent, and returns the parent. */
static uint32_t unlink_child(const bp_rtree *tree, uint32_t child) {
    const uint32_t place = *place_of(tree, child);
    bp_rtree_node *parent = bp_node_at(tree, place / BP_LANES);
    const uint32_t lane = place % BP_LANES;
    BP_ASSERT(parent->lanes.children[lane] == child);
    parent->used &= ~(1U << lane);
    clear_lane(&parent->lanes, lane);
    return place / BP_LANES;
}

/* A node that is left with too few children gives them to a sibling. If that splits the sibling,
 * the split reuses the node and the lane that were just freed, so no memory is needed. */
void bp_rtree_remove(bp_rtree *tree, uint32_t leaf) {
    uint32_t number = unlink_child(tree, BP_IS_LEAF | leaf);
    while (number != tree->root && count_children(tree, number) < BP_MIN_CHILDREN) {
        const bp_rtree_node merged = *bp_node_at(tree, number);
        const uint32_t parent = unlink_child(tree, number);
        free_node(tree, number);
        const uint32_t sibling =
            best_child(bp_node_at(tree, parent), bp_node_bounds(&merged.lanes));
        for (unsigned lanes_left = merged.used; lanes_left; lanes_left &= lanes_left - 1) {
            add_child(tree, sibling, child_in(&merged.lanes, bp_lowest_bit(lanes_left)));
        }
        number = parent;
    }
    bp_rtree_update(tree, as_child(tree, number));
    const bp_rtree_node *root = bp_node_at(tree, tree->root);
    if (root->level > 0 && count_children(tree, tree->root) == 1) {
        free_node(tree, tree->root);
        tree->root = root->lanes.children[bp_lowest_bit(root->used)];
    }
}

bool bp_rtree_search(const bp_rtree *tree, const bp_box *box, uint32_t mask, bp_leaf_fn *visit,
                     void *context) {
    uint32_t stack[BP_MAX_LEVELS * BP_LANES];
    size_t height = 0;
    stack[height] = tree->root;
    height++;
    while (height > 0) {
        height--;
        const uint32_t child = stack[height];
        if (child & BP_IS_LEAF) {
            if (!visit(context, child & ~BP_IS_LEAF)) {
                return false;
            }
            continue;
        }
        const bp_node *node = &bp_node_at(tree, child)->lanes;
        for (unsigned hits = tree->kernel->touched_children(node, box); hits; hits &= hits - 1) {
            const size_t lane = bp_lowest_bit(hits);
            BP_ASSERT(height < BP_MAX_LEVELS * BP_LANES);
            /* To avoid a branch, every child is written, but the height grows only if it is
             * wanted. */
            const bool is_wanted = (node->layers[lane] & mask) != 0;
            stack[height] = node->children[lane];
            height += is_wanted ? 1 : 0;
        }
    }
    return true;
}
