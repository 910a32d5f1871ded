/* Task: loose-quadtree
 *
 * Boxes on a quadtree's midlines all stay in one node. Here a box
 * sinks by its centre, and may stick out of its node by half the
 * node's size. It is checked against the earlier boxes, and then added.
 *
 * Do steps 1 to 3 in order, and save after each to see your marks.
 * To get marks, give this file to `broadphase try` or `./run try`.
 *
 *   ex->boxes[i]      box i: min_x, min_y, max_x, max_y; y points down
 *   check(ex, a, b)   whether boxes a and b collide; touching counts
 *   report(ex, a, b)  call it once for each pair that collides */
#include "exercise.h"

/* One box in a node's list. */
typedef struct entry {
    int box; /* its number */
    struct entry *next;
} entry;

typedef struct node {
    box area;
    int depth, count;
    entry *first;          /* its own boxes, `count` of them */
    struct node *children; /* NULL in a leaf, or four nodes: 0 1
                            *                                2 3 */
} node;

static box loosened(box area);
static bool touches(box a, box b);

/* Step 1. Check box `a` against the node's own boxes, and report those
 * that collide. Then search each child whose loosened area it touches.
 */
static void search(exercise *ex, const node *at, int a) {
}

/* Step 2. Return whether the two areas overlap or touch. */
static bool touches(box a, box b) {
    return a.min_x <= b.min_x && b.max_x <= a.max_x;
}

/* Step 3. Now it is exact; make it fast on the midlines. Return the
 * area, grown on each side by half its width or height. */
static box loosened(box area) {
    return area;
}

/* ---- The rest is written for you ---- */

static bool contains(box a, box b) {
    return a.min_x <= b.min_x && a.min_y <= b.min_y &&
           b.max_x <= a.max_x && b.max_y <= a.max_y;
}

static box quarter(box a, int child) {
    float x = (a.min_x + a.max_x) / 2;
    float y = (a.min_y + a.max_y) / 2;
    box quarters[4] = {{a.min_x, a.min_y, x, y},
                       {x, a.min_y, a.max_x, y},
                       {a.min_x, y, x, a.max_y},
                       {x, y, a.max_x, a.max_y}};
    return quarters[child];
}

/* The child whose quarter of the area holds the centre of the box. */
static int child_for(box area, box b) {
    bool is_right = b.min_x + b.max_x >= area.min_x + area.max_x;
    bool is_below = b.min_y + b.max_y >= area.min_y + area.max_y;
    if (is_below) {
        return is_right ? 3 : 2;
    }
    return is_right ? 1 : 0;
}

static void split(exercise *ex, node *at) {
    at->children = lend(ex, 4, sizeof(node)); /* freed for you */
    draw_cell(ex, at->area, at->depth, at->count);
    for (int i = 0; i < 4; i++) {
        at->children[i].area = quarter(at->area, i);
        at->children[i].depth = at->depth + 1;
        draw_cell(ex, at->children[i].area, at->depth + 1, 0);
    }
}

static void insert(exercise *ex, node *at, entry *item) {
    box b = ex->boxes[item->box];
    box a = at->area;
    int child = child_for(a, b);
    if (at->depth < max_depth(ex) &&
        contains(loosened(quarter(a, child)), b)) {
        if (!at->children) {
            split(ex, at);
        }
        insert(ex, &at->children[child], item);
        return;
    }
    item->next = at->first;
    at->first = item;
    at->count++;
    draw_cell(ex, a, at->depth, at->count);
    narrate(ex, item->box, "box %d goes in this node", item->box);
}

void find_pairs(exercise *ex) {
    node root = {.area = ex->world};
    entry *items = lend(ex, (size_t)ex->count, sizeof(entry));
    for (int i = 0; i < ex->count; i++) {
        search(ex, &root, i);
        items[i].box = i;
        insert(ex, &root, &items[i]);
    }
}
