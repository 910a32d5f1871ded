/* Quadtree: a node with too many boxes splits into four quarters. A
 * box sinks into the quarter that wholly holds it, or else stays.
 *
 * Cost: about n log n, and the cells follow the crowd.
 * Defeated by: boxes on the midlines, which all stay in one node. */
#include "exercise.h"

typedef struct entry {
    int box;
    struct entry *next;
} entry;

typedef struct node {
    box area;
    int depth, count;
    entry *first;          /* its own boxes */
    struct node *quarters; /* NULL in a leaf */
} node;

/* Quarters 0 and 1 are above, 2 and 3 below. Only the midlines decide,
 * so a box outside the world is not lost. */
static bool reaches(const node *parent, int quarter, box b) {
    float x = parent->quarters[3].area.min_x;
    float y = parent->quarters[3].area.min_y;
    return (quarter % 2 ? b.max_x >= x : b.min_x < x) &&
           (quarter / 2 ? b.max_y >= y : b.min_y < y);
}

/* Whether both of the box's far corners are in the quarter. */
static bool holds(const node *parent, int quarter, box b) {
    box min = {b.min_x, b.min_y, b.min_x, b.min_y};
    box max = {b.max_x, b.max_y, b.max_x, b.max_y};
    return reaches(parent, quarter, min) &&
           reaches(parent, quarter, max);
}

static void insert(exercise *ex, node *at, entry *item);

static void split(exercise *ex, node *at) {
    box a = at->area;
    float x = a.min_x / 2 + a.max_x / 2;
    float y = a.min_y / 2 + a.max_y / 2;
    box areas[4] = {{a.min_x, a.min_y, x, y},
                    {x, a.min_y, a.max_x, y},
                    {a.min_x, y, x, a.max_y},
                    {x, y, a.max_x, a.max_y}};
    at->quarters = lend(ex, 4, sizeof(node));
    for (int i = 0; i < 4; i++) {
        at->quarters[i] = (node){areas[i], at->depth + 1, .count = 0};
        draw_cell(ex, areas[i], at->depth + 1, 0);
    }
    draw_cell(ex, a, at->depth, 0);
    narrate(ex, NO_BOX, "%d boxes are too many, so the node splits",
            at->count);
    entry *item = at->first;
    at->first = NULL;
    at->count = 0;
    while (item) {
        entry *next = item->next;
        insert(ex, at, item);
        item = next;
    }
}

static void insert(exercise *ex, node *at, entry *item) {
    int index = item->box;
    box b = ex->boxes[index];
    for (int i = 0; at->quarters && i < 4; i++) {
        if (holds(at, i, b)) {
            insert(ex, &at->quarters[i], item);
            return;
        }
    }
    item->next = at->first;
    at->first = item;
    at->count++;
    draw_cell(ex, at->area, at->depth, at->count);
    if (at->quarters) {
        narrate(ex, index,
                "box %d lies across a midline, so it stays in %s",
                index, at->depth ? "this node" : "the root");
        return;
    }
    narrate(ex, index, "box %d goes in this leaf, at depth %d", index,
            at->depth);
    if (at->count > node_capacity(ex) && at->depth < max_depth(ex)) {
        split(ex, at);
    }
}

/* Checks a box against a list, and then against the quarters that it
 * reaches, all the way down. */
static void check_down(exercise *ex, int a, const entry *list,
                       const node *at) {
    for (; list; list = list->next) {
        if (check(ex, a, list->box)) {
            report(ex, a, list->box);
        }
    }
    for (int i = 0; at->quarters && i < 4; i++) {
        if (reaches(at, i, ex->boxes[a])) {
            check_down(ex, a, at->quarters[i].first, &at->quarters[i]);
        }
    }
}

static void search(exercise *ex, const node *at) {
    draw_cell(ex, at->area, at->depth, at->count);
    narrate(ex, NO_BOX, "search this node, which holds %d", at->count);
    for (const entry *item = at->first; item; item = item->next) {
        check_down(ex, item->box, item->next, at);
    }
    for (int i = 0; at->quarters && i < 4; i++) {
        search(ex, &at->quarters[i]);
    }
}

void find_pairs(exercise *ex) {
    node root = {.area = ex->world};
    entry *items = lend(ex, (size_t)ex->count, sizeof(entry));
    for (int index = 0; index < ex->count; index++) {
        items[index].box = index;
        insert(ex, &root, &items[index]);
    }
    search(ex, &root);
}
