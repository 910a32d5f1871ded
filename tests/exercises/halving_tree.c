/* Task 4. Halves the boxes and not the space, so it does not matter where the crowd is. */
#include "exercise.h"

#include <math.h>
#include <stdlib.h>

enum { LEAF = 3 };

typedef struct item {
    float key;
    int box;
} item;

typedef struct node {
    box bounds;
    item *items;
    int count;
    struct node *halves; /* NULL in a leaf */
} node;

static int by_key(const void *left, const void *right) {
    const item *a = left;
    const item *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->box - b->box;
}

static node build(exercise *ex, item *items, int count) {
    box all = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        const box b = ex->boxes[items[i].box];
        all = (box){fminf(all.min_x, b.min_x), fminf(all.min_y, b.min_y), fmaxf(all.max_x, b.max_x),
                    fmaxf(all.max_y, b.max_y)};
    }
    node made = {all, items, count, NULL};
    if (count > LEAF) {
        for (int i = 0; i < count; i++) {
            const box b = ex->boxes[items[i].box];
            items[i].key = all.max_x - all.min_x > all.max_y - all.min_y ? b.min_x : b.min_y;
        }
        qsort(items, (size_t)count, sizeof(item), by_key);
        made.halves = lend(ex, 2, sizeof(node));
        made.halves[0] = build(ex, items, count / 2);
        made.halves[1] = build(ex, items + count / 2, count - count / 2);
    }
    return made;
}

static void search(exercise *ex, const node *at, int a) {
    const box b = ex->boxes[a];
    if (b.max_x < at->bounds.min_x || at->bounds.max_x < b.min_x || b.max_y < at->bounds.min_y ||
        at->bounds.max_y < b.min_y) {
        return;
    }
    if (at->halves) {
        search(ex, &at->halves[0], a);
        search(ex, &at->halves[1], a);
        return;
    }
    for (int i = 0; i < at->count; i++) {
        if (a < at->items[i].box && check(ex, a, at->items[i].box)) {
            report(ex, a, at->items[i].box);
        }
    }
}

void find_pairs(exercise *ex) {
    item *items = lend(ex, (size_t)ex->count, sizeof(item));
    for (int i = 0; i < ex->count; i++) {
        items[i].box = i;
    }
    const node root = build(ex, items, ex->count);
    for (int a = 0; a < ex->count; a++) {
        search(ex, &root, a);
    }
}
