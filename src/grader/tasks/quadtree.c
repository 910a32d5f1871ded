/* Task: quadtree
 *
 * A node with too many boxes splits into four children. A box sinks
 * into the child that wholly contains it, or else stays where it is.
 *
 * Do steps 1 to 6 in order, and save after each to see your marks.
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
    float mid_x, mid_y;    /* its midlines */
    int depth, count;      /* the root's depth is 0 */
    entry *first;          /* its own boxes, `count` of them */
    struct node *children; /* NULL in a leaf, or four nodes: 0 1
                            *                                2 3 */
} node;

static void search(exercise *ex, const node *at);

/* Step 1. Check each pair of the node's own boxes, once, and report
 * those that collide. */
static void check_own_boxes(exercise *ex, const node *at) {
    for (const entry *a = at->first; a; a = a->next) {
        /* Go through the entries after `a`. */
    }
}

/* Step 2. If the node has children, call search on each of them. */
static void search_children(exercise *ex, const node *at) {
}

/* Step 3. Return the child that wholly contains the box, or -1 if the
 * box lies across a midline. A midline itself belongs to the right or
 * the lower side. So far this looks at one corner only. */
static int child_for(const node *at, box b) {
    int column = b.min_x >= at->mid_x;
    int row = b.min_y >= at->mid_y;
    return 2 * row + column;
}

static bool reaches(const node *at, int child, box b);

/* Step 4. Box `a` has stayed in this node or above it, so it may hit
 * boxes further down. For each child that it reaches, check it against
 * that child's own boxes, and then against those below that child. */
static void check_below(exercise *ex, int a, const node *at) {
}

/* Step 5. No split can part boxes that are all in one place. Stop
 * splitting at the depth max_depth(ex). */
static bool should_split(exercise *ex, const node *leaf) {
    return leaf->count > node_capacity(ex);
}

/* Step 6. Now it is exact; make it fast. Return whether any of the box
 * is on that child's side of both midlines. Use the midlines and not
 * the child's area, as a box may lie outside the world. */
static bool reaches(const node *at, int child, box b) {
    return true;
}

/* ---- The rest is written for you ---- */

static node make_node(box area, int depth) {
    return (node){area, (area.min_x + area.max_x) / 2,
                  (area.min_y + area.max_y) / 2, .depth = depth};
}

static void insert(exercise *ex, node *at, entry *item);

static void split(exercise *ex, node *at) {
    box a = at->area;
    box quarters[4] = {{a.min_x, a.min_y, at->mid_x, at->mid_y},
                       {at->mid_x, a.min_y, a.max_x, at->mid_y},
                       {a.min_x, at->mid_y, at->mid_x, a.max_y},
                       {at->mid_x, at->mid_y, a.max_x, a.max_y}};
    at->children = lend(ex, 4, sizeof(node)); /* freed for you */
    for (int i = 0; i < 4; i++) {
        at->children[i] = make_node(quarters[i], at->depth + 1);
        draw_cell(ex, quarters[i], at->depth + 1, 0);
    }
    entry *item = at->first;
    at->first = NULL;
    at->count = 0;
    draw_cell(ex, at->area, at->depth, 0);
    narrate(ex, NO_BOX, "the node splits into four children");
    while (item) {
        entry *next = item->next;
        insert(ex, at, item);
        item = next;
    }
}

static void insert(exercise *ex, node *at, entry *item) {
    int child = at->children ? child_for(at, ex->boxes[item->box]) : -1;
    if (child >= 0) {
        insert(ex, &at->children[child], item);
        return;
    }
    item->next = at->first;
    at->first = item;
    at->count++;
    draw_cell(ex, at->area, at->depth, at->count);
    narrate(ex, item->box, "box %d goes in this node", item->box);
    if (!at->children && should_split(ex, at)) {
        split(ex, at);
    }
}

static void search(exercise *ex, const node *at) {
    draw_cell(ex, at->area, at->depth, at->count);
    narrate(ex, NO_BOX, "search this node");
    check_own_boxes(ex, at);
    for (const entry *item = at->first; item; item = item->next) {
        check_below(ex, item->box, at);
    }
    search_children(ex, at);
}

void find_pairs(exercise *ex) {
    node root = make_node(ex->world, 0);
    entry *items = lend(ex, (size_t)ex->count, sizeof(entry));
    for (int i = 0; i < ex->count; i++) {
        items[i].box = i;
        insert(ex, &root, &items[i]);
    }
    search(ex, &root);
}
