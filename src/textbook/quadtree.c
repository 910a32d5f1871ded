/* Quadtree: a node with too many boxes splits into four children. A
 * box sinks into the child that wholly contains it, or else stays.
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
    struct node *children; /* NULL in a leaf */
} node;

/* Children 0 and 1 are above, 2 and 3 below. Only the midlines decide,
 * so a box outside the world is not lost. */
static bool reaches(const node *parent, int child, box b) {
    float x = parent->children[3].area.min_x;
    float y = parent->children[3].area.min_y;
    bool is_right = child == 1 || child == 3;
    bool is_below = child == 2 || child == 3;
    bool on_x = is_right ? b.max_x >= x : b.min_x < x;
    bool on_y = is_below ? b.max_y >= y : b.min_y < y;
    return on_x && on_y;
}

/* Whether two opposite corners of the box are both in the child. */
static bool contains(const node *parent, int child, box b) {
    box min = {b.min_x, b.min_y, b.min_x, b.min_y};
    box max = {b.max_x, b.max_y, b.max_x, b.max_y};
    return reaches(parent, child, min) && reaches(parent, child, max);
}

static void insert(exercise *ex, node *at, entry *item);

static void split(exercise *ex, node *at) {
    box a = at->area;
    float x = a.min_x / 2 + a.max_x / 2;
    float y = a.min_y / 2 + a.max_y / 2;
    int depth = at->depth + 1;

    node *child = lend(ex, 4, sizeof(node));
    child[0] = (node){{a.min_x, a.min_y, x, y}, .depth = depth};
    child[1] = (node){{x, a.min_y, a.max_x, y}, .depth = depth};
    child[2] = (node){{a.min_x, y, x, a.max_y}, .depth = depth};
    child[3] = (node){{x, y, a.max_x, a.max_y}, .depth = depth};
    at->children = child;
    draw_cell(ex, child[0].area, depth, 0);
    draw_cell(ex, child[1].area, depth, 0);
    draw_cell(ex, child[2].area, depth, 0);
    draw_cell(ex, child[3].area, depth, 0);
    draw_cell(ex, a, at->depth, at->count);
    narrate(ex, NO_BOX,
            "%d boxes are too many, so the node splits into four "
            "children. Each box is inserted again",
            at->count);

    entry *item = at->first;
    at->first = NULL;
    at->count = 0;
    draw_cell(ex, a, at->depth, 0);
    while (item) {
        entry *next = item->next;
        insert(ex, at, item);
        item = next;
    }
}

static void insert(exercise *ex, node *at, entry *item) {
    box b = ex->boxes[item->box];
    for (int i = 0; at->children && i < 4; i++) {
        if (contains(at, i, b)) {
            insert(ex, &at->children[i], item);
            return;
        }
    }
    /* No child contains it, so it stays here. */
    item->next = at->first;
    at->first = item;
    at->count++;
    draw_cell(ex, at->area, at->depth, at->count);
    narrate(ex, item->box, "box %d %s %s", item->box,
            at->children ? "lies across a midline, so it stays in"
                         : "goes in",
            at->depth ? "this node" : "the root");
    if (!at->children && at->count > node_capacity(ex) &&
        at->depth < max_depth(ex)) {
        split(ex, at);
    }
}

/* Checks a box against a list, and then against the children that it
 * reaches, all the way down. */
static void check_down(exercise *ex, int a, const entry *list,
                       const node *at) {
    for (; list; list = list->next) {
        if (check(ex, a, list->box)) {
            report(ex, a, list->box);
        }
    }
    for (int i = 0; at->children && i < 4; i++) {
        if (reaches(at, i, ex->boxes[a])) {
            check_down(ex, a, at->children[i].first, &at->children[i]);
        }
    }
}

static void search(exercise *ex, const node *at) {
    draw_cell(ex, at->area, at->depth, at->count);
    narrate(ex, NO_BOX, "search this node, which holds %d box%s%s",
            at->count, at->count == 1 ? "" : "es",
            at->children ? ", not counting those in its children" : "");
    for (const entry *item = at->first; item; item = item->next) {
        check_down(ex, item->box, item->next, at);
    }
    for (int i = 0; at->children && i < 4; i++) {
        search(ex, &at->children[i]);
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
