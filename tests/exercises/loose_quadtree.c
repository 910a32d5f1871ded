/* Task 3. A node holds boxes that stick out of it by up to half its size, so a box sinks by its
 * centre and its size, and no midline stops it. */
#include "exercise.h"

typedef struct node {
    int first; /* a list of box numbers plus one */
    struct node *quarters;
} node;

static box quarter_of(box a, int i) {
    const float x = a.min_x / 2 + a.max_x / 2;
    const float y = a.min_y / 2 + a.max_y / 2;
    return (box){i % 2 ? x : a.min_x, i / 2 ? y : a.min_y, i % 2 ? a.max_x : x,
                 i / 2 ? a.max_y : y};
}

static box loosened(box a) {
    const float x = (a.max_x - a.min_x) / 2;
    const float y = (a.max_y - a.min_y) / 2;
    return (box){a.min_x - x, a.min_y - y, a.max_x + x, a.max_y + y};
}

static bool holds(box a, box b) {
    return a.min_x <= b.min_x && a.min_y <= b.min_y && b.max_x <= a.max_x && b.max_y <= a.max_y;
}

static bool touches(box a, box b) {
    return a.min_x <= b.max_x && a.min_y <= b.max_y && b.min_x <= a.max_x && b.min_y <= a.max_y;
}

static node *home_of(exercise *ex, node *at, box b) {
    box area = ex->world;
    for (int depth = 0; depth < max_depth(ex); depth++) {
        const int i = (b.min_x + b.max_x >= area.min_x + area.max_x) +
                      2 * (b.min_y + b.max_y >= area.min_y + area.max_y);
        area = quarter_of(area, i);
        if (!holds(loosened(area), b)) {
            break;
        }
        at->quarters = at->quarters ? at->quarters : lend(ex, 4, sizeof(node));
        at = &at->quarters[i];
    }
    return at;
}

static void search(exercise *ex, const node *at, box area, const int *next, int a) {
    for (int i = at->first; i; i = next[i - 1]) {
        if (check(ex, a, i - 1)) {
            report(ex, a, i - 1);
        }
    }
    for (int i = 0; at->quarters && i < 4; i++) {
        if (touches(loosened(quarter_of(area, i)), ex->boxes[a])) {
            search(ex, &at->quarters[i], quarter_of(area, i), next, a);
        }
    }
}

void find_pairs(exercise *ex) {
    node root = {0};
    int *next = lend(ex, (size_t)ex->count, sizeof(int));
    for (int a = 0; a < ex->count; a++) {
        search(ex, &root, ex->world, next, a);
        node *home = home_of(ex, &root, ex->boxes[a]);
        next[a] = home->first;
        home->first = a + 1;
    }
}
