/* Bounding-volume hierarchy: divide the boxes, not the space, into two
 * groups again and again, and keep bounds around each group. Two groups
 * whose bounds are apart have no pair between them.
 *
 * Cost: about n log n, mostly in the build and the node tests.
 * Defeated by: no layout in particular, but a grid is faster on boxes
 * that are evenly spread. */
#include "exercise.h"

#include <float.h>

enum { LEAF_SIZE = 4 };

typedef struct node {
    box bounds; /* around every box in it or below it */
    int depth, count;
    int boxes[LEAF_SIZE];  /* only a leaf has any */
    struct node *children; /* two, or NULL in a leaf */
} node;

static bool touches(box a, box b) {
    return a.min_x <= b.max_x && b.min_x <= a.max_x &&
           a.min_y <= b.max_y && b.min_y <= a.max_y;
}

static box around(box a, box b) {
    return (box){a.min_x < b.min_x ? a.min_x : b.min_x,
                 a.min_y < b.min_y ? a.min_y : b.min_y,
                 a.max_x > b.max_x ? a.max_x : b.max_x,
                 a.max_y > b.max_y ? a.max_y : b.max_y};
}

static double width(box b) {
    return (double)b.max_x - b.min_x;
}

static double height(box b) {
    return (double)b.max_y - b.min_y;
}

/* The centre, as a box with no size. */
static box centre(box b) {
    float x = b.min_x / 2 + b.max_x / 2;
    float y = b.min_y / 2 + b.max_y / 2;
    return (box){x, y, x, y};
}

static node make_node(exercise *ex, const int *list, int count,
                      int depth) {
    box bounds = ex->boxes[list[0]];
    for (int i = 1; i < count; i++) {
        bounds = around(bounds, ex->boxes[list[i]]);
    }
    return (node){.bounds = bounds, .depth = depth};
}

/* Moves the boxes whose centres lie before the middle to the front of
 * the list, and returns how many they are. */
static int partition(exercise *ex, int *list, int count, bool on_y,
                     box middle) {
    int front = 0;
    for (int i = 0; i < count; i++) {
        int index = list[i];
        box c = centre(ex->boxes[index]);
        if (on_y ? c.min_y < middle.min_y : c.min_x < middle.min_x) {
            list[i] = list[front];
            list[front] = index;
            front++;
        }
    }
    return front;
}

/* Cuts midway between the outermost centres, on the axis where they are
 * more spread out, measured in box sizes. Returns the size of the first
 * group. */
static int divide(exercise *ex, int *list, int count) {
    box centres = centre(ex->boxes[list[0]]);
    double widths = FLT_MIN; /* not 0, in case the boxes are points */
    double heights = FLT_MIN;
    for (int i = 0; i < count; i++) {
        box b = ex->boxes[list[i]];
        centres = around(centres, centre(b));
        widths += width(b);
        heights += height(b);
    }
    /* height / heights > width / widths, multiplied out. */
    bool on_y = height(centres) * widths > width(centres) * heights;
    box middle = centre(centres);
    int first = partition(ex, list, count, on_y, middle);
    draw_sweep(ex, on_y, on_y ? middle.min_y : middle.min_x);
    narrate(ex, NO_BOX,
            "%d boxes are too many for a leaf, so cut them: %d %s "
            "%s the line",
            count, first,
            first == 1 ? "box has its centre" : "boxes have centres",
            on_y ? "above" : "left of");
    if (first == 0 || first == count) {
        first = count / 2;
        narrate(ex, NO_BOX, "that divides nothing, so halve the list");
    }
    return first;
}

static bool are_same(box a, box b) {
    return a.min_x == b.min_x && a.min_y == b.min_y &&
           a.max_x == b.max_x && a.max_y == b.max_y;
}

static void build(exercise *ex, node *at, int *list, int count) {
    draw_cell(ex, at->bounds, at->depth, count);
    if (count <= LEAF_SIZE) {
        for (int i = 0; i < count; i++) {
            at->boxes[i] = list[i];
            at->count++;
            draw_cell(ex, at->bounds, at->depth, count);
            narrate(ex, list[i],
                    "with only %d box%s, this node is a leaf. It keeps "
                    "box %d",
                    count, count == 1 ? "" : "es", list[i]);
        }
        return;
    }
    int first = divide(ex, list, count);
    int rest = count - first;
    node *child = lend(ex, 2, sizeof(node));
    child[0] = make_node(ex, list, first, at->depth + 1);
    child[1] = make_node(ex, list + first, rest, at->depth + 1);
    at->children = child;
    draw_cell(ex, at->bounds, at->depth, 0);
    draw_cell(ex, child[0].bounds, child[0].depth, first);
    draw_cell(ex, child[1].bounds, child[1].depth, rest);
    narrate(ex, NO_BOX,
            "the groups of %d box%s and %d box%s each get a node, with "
            "bounds that just fit%s",
            first, first == 1 ? "" : "es", rest, rest == 1 ? "" : "es",
            are_same(child[0].bounds, child[1].bounds)
                ? ". Those are the same, so they are drawn as one"
                : "");
    build(ex, &child[0], list, first);
    build(ex, &child[1], list + first, rest);
}

/* Checks a box against a leaf's boxes, from number `from` on. */
static void check_leaf(exercise *ex, int a, const node *leaf,
                       int from) {
    for (int i = from; i < leaf->count; i++) {
        if (check(ex, a, leaf->boxes[i])) {
            report(ex, a, leaf->boxes[i]);
        }
    }
}

/* Whether to open `a`, not `b`: open the larger, but never a leaf. */
static bool opens_first(const node *a, const node *b) {
    if (!a->children || !b->children) {
        return a->children != NULL;
    }
    return width(a->bounds) + height(a->bounds) >
           width(b->bounds) + height(b->bounds);
}

/* Finds the pairs with one box under `a` and the other under `b`. */
static void search_between(exercise *ex, const node *a, const node *b) {
    draw_cell(ex, a->bounds, a->depth, a->count);
    draw_cell(ex, b->bounds, b->depth, b->count);
    if (!touches(a->bounds, b->bounds)) {
        narrate(ex, NO_BOX,
                "these two nodes are apart, so no box of one can hit a "
                "box of the other");
        return;
    }
    if (!a->children && !b->children) {
        narrate(ex, NO_BOX,
                "these two leaves touch, so check each box of one "
                "against each box of the other");
        for (int i = 0; i < a->count; i++) {
            check_leaf(ex, a->boxes[i], b, 0);
        }
        return;
    }
    const node *opened = opens_first(a, b) ? a : b;
    const node *other = opened == a ? b : a;
    narrate(ex, NO_BOX,
            "these two nodes touch, so open one, and test its children "
            "against the other");
    search_between(ex, &opened->children[0], other);
    search_between(ex, &opened->children[1], other);
}

/* A pair is in one leaf, or else between the children of one node. */
static void search(exercise *ex, const node *at) {
    draw_cell(ex, at->bounds, at->depth, at->count);
    if (!at->children) {
        narrate(ex, NO_BOX, "search this leaf, which holds %d box%s",
                at->count, at->count == 1 ? "" : "es");
        for (int i = 0; i < at->count; i++) {
            check_leaf(ex, at->boxes[i], at, i + 1);
        }
        return;
    }
    const node *child = at->children;
    narrate(ex, NO_BOX,
            "search this node: first between its two children, and "
            "then within each");
    search_between(ex, &child[0], &child[1]);
    search(ex, &child[0]);
    search(ex, &child[1]);
}

void find_pairs(exercise *ex) {
    if (ex->count == 0) {
        return;
    }
    int *list = lend(ex, (size_t)ex->count, sizeof(int));
    for (int i = 0; i < ex->count; i++) {
        list[i] = i;
    }
    node root = make_node(ex, list, ex->count, 0);
    draw_cell(ex, root.bounds, 0, ex->count);
    narrate(ex, NO_BOX, "the root's bounds just fit around every box");
    build(ex, &root, list, ex->count);
    search(ex, &root);
}
