/* Task: bvh
 *
 * A bounding-volume hierarchy halves the boxes, and not the space, so
 * it does not matter where the crowd is. Each node keeps a box around
 * all the boxes that are in it.
 *
 * Do steps 1 to 3 in order, and save after each to see your marks.
 * To get marks, give this file to `broadphase try` or `./run try`.
 *
 *   ex->boxes[i]      box i: min_x, min_y, max_x, max_y; y points down
 *   check(ex, a, b)   whether boxes a and b collide; touching counts
 *   report(ex, a, b)  call it once for each pair that collides */
#include "exercise.h"

#include <stdlib.h>

enum { LEAF_SIZE = 3 };

typedef struct item {
    float key; /* to sort by */
    int box;   /* its number */
} item;

typedef struct node {
    box bounds;
    item *items; /* all that are in it or below it */
    int count;
    struct node *halves; /* two nodes, or NULL in a leaf */
} node;

static bool touches(box a, box b);

/* Step 1. If box `a` does not touch the node's bounds, return.
 * Otherwise search both halves or, in a leaf, check `a` against each
 * box with a higher number, and report those that collide. */
static void search(exercise *ex, const node *at, int a) {
}

/* Step 2. Return the smallest box around all the items. There is at
 * least one. */
static box bounds_of(exercise *ex, const item *items, int count) {
    return ex->boxes[items[0].box];
}

/* Step 3. Now it is exact; make it fast. The items are sorted by this
 * key and cut in half. Return where the box is along the longer side
 * of the node's bounds. */
static float key_of(box b, box bounds) {
    return 0;
}

/* ---- The rest is written for you ---- */

static bool touches(box a, box b) {
    return a.min_x <= b.max_x && b.min_x <= a.max_x &&
           a.min_y <= b.max_y && b.min_y <= a.max_y;
}

static int by_key(const void *left, const void *right) {
    const item *a = left;
    const item *b = right;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return a->box - b->box;
}

static node build(exercise *ex, item *items, int count, int depth) {
    node made = {bounds_of(ex, items, count), items, count, NULL};
    /* Only a leaf shows its number of boxes. */
    draw_cell(ex, made.bounds, depth, count > LEAF_SIZE ? 0 : count);
    if (count > LEAF_SIZE) {
        for (int i = 0; i < count; i++) {
            items[i].key = key_of(ex->boxes[items[i].box], made.bounds);
        }
        qsort(items, (size_t)count, sizeof(item), by_key);
        int half = count / 2;
        made.halves = lend(ex, 2, sizeof(node)); /* freed for you */
        made.halves[0] = build(ex, items, half, depth + 1);
        made.halves[1] =
            build(ex, items + half, count - half, depth + 1);
    }
    return made;
}

void find_pairs(exercise *ex) {
    if (ex->count == 0) {
        return;
    }
    item *items = lend(ex, (size_t)ex->count, sizeof(item));
    for (int i = 0; i < ex->count; i++) {
        items[i].box = i;
    }
    node root = build(ex, items, ex->count, 0);
    for (int a = 0; a < ex->count; a++) {
        search(ex, &root, a);
    }
}
