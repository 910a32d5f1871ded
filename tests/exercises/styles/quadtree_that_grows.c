/* Task: quadtree
 *
 * A node keeps its first box, and a child is made when a box needs it. The root is a square, and
 * the tree is drawn at the end, children first. */
#include "exercise.h"

typedef struct entry {
    int box;
    struct entry *next;
} entry;

typedef struct node {
    float x, y, half; /* its centre, and half its side */
    int count;
    entry *first;
    struct node *children[4];
} node;

static bool reaches(const node *at, int child, box b) {
    return (child % 2 ? b.max_x >= at->x : b.min_x < at->x) &&
           (child / 2 ? b.max_y >= at->y : b.min_y < at->y);
}

static void check_down(exercise *ex, const node *at, const entry *first, int a) {
    for (const entry *b = first; b; b = b->next) {
        if (check(ex, a, b->box)) {
            report(ex, a, b->box);
        }
    }
    for (int i = 0; i < 4; i++) {
        if (at->children[i] && reaches(at, i, ex->boxes[a])) {
            check_down(ex, at->children[i], at->children[i]->first, a);
        }
    }
}

static void search(exercise *ex, const node *at) {
    for (const entry *a = at->first; a; a = a->next) {
        check_down(ex, at, a->next, a->box);
    }
    for (int i = 0; i < 4; i++) {
        if (at->children[i]) {
            search(ex, at->children[i]);
        }
    }
}

static void insert(exercise *ex, node *at, int a) {
    const box b = ex->boxes[a];
    const int child = (b.min_x >= at->x) + 2 * (b.min_y >= at->y);
    const bool fits = child == (b.max_x >= at->x) + 2 * (b.max_y >= at->y);
    if (at->count == 0 || !fits || at->half < 1) {
        entry *added = lend(ex, 1, sizeof(entry));
        *added = (entry){a, at->first};
        at->first = added;
        at->count++;
        return;
    }
    if (!at->children[child]) {
        const float half = at->half / 2;
        at->children[child] = lend(ex, 1, sizeof(node));
        *at->children[child] = (node){.x = at->x + (child % 2 ? half : -half),
                                      .y = at->y + (child / 2 ? half : -half),
                                      .half = half};
    }
    insert(ex, at->children[child], a);
}

static void draw(exercise *ex, const node *at, int depth) {
    for (int i = 0; i < 4; i++) {
        if (at->children[i]) {
            draw(ex, at->children[i], depth + 1);
        }
    }
    const box area = {at->x - at->half, at->y - at->half, at->x + at->half, at->y + at->half};
    draw_cell(ex, area, depth, at->count);
}

void find_pairs(exercise *ex) {
    const float half = (ex->world.max_x - ex->world.min_x) / 2;
    node root = {.x = ex->world.min_x + half, .y = ex->world.min_y + half, .half = half};
    for (int a = 0; a < ex->count; a++) {
        insert(ex, &root, a);
    }
    search(ex, &root);
    draw(ex, &root, 0);
}
