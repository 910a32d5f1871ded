/* Task: quadtree
 *
 * Built from the top down, with each box in every leaf that it touches. Only the leaves that hold a
 * box are drawn. */
#include "exercise.h"

#include <math.h>

enum { LEAF_SIZE = 8, DEEPEST = 7 };

/* `owned` is the area, but without end at the world's edge. A leaf reports the pairs whose overlap
 * begins there. */
static void search_leaf(exercise *ex, box owned, const int *list, int count) {
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            const float x = fmaxf(ex->boxes[list[i]].min_x, ex->boxes[list[j]].min_x);
            const float y = fmaxf(ex->boxes[list[i]].min_y, ex->boxes[list[j]].min_y);
            if (check(ex, list[i], list[j]) && owned.min_x <= x && x < owned.max_x &&
                owned.min_y <= y && y < owned.max_y) {
                report(ex, list[i], list[j]);
            }
        }
    }
}

static box quarter(box a, float x, float y, int child) {
    const box quarters[] = {{a.min_x, a.min_y, x, y},
                            {x, a.min_y, a.max_x, y},
                            {a.min_x, y, x, a.max_y},
                            {x, y, a.max_x, a.max_y}};
    return quarters[child];
}

static void build(exercise *ex, box area, box owned, int depth, const int *list, int count) {
    if (count == 0) {
        return;
    }
    if (count <= LEAF_SIZE || depth == DEEPEST) {
        search_leaf(ex, owned, list, count);
        draw_cell(ex, area, depth, count);
        return;
    }
    const float x = (area.min_x + area.max_x) / 2;
    const float y = (area.min_y + area.max_y) / 2;
    int *inside = lend(ex, (size_t)count, sizeof(int));
    for (int child = 0; child < 4; child++) {
        const box part = quarter(owned, x, y, child);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            const box b = ex->boxes[list[i]];
            if (b.max_x >= part.min_x && b.min_x < part.max_x && b.max_y >= part.min_y &&
                b.min_y < part.max_y) {
                inside[kept++] = list[i];
            }
        }
        build(ex, quarter(area, x, y, child), part, depth + 1, inside, kept);
    }
}

void find_pairs(exercise *ex) {
    int *all = lend(ex, (size_t)ex->count, sizeof(int));
    for (int i = 0; i < ex->count; i++) {
        all[i] = i;
    }
    build(ex, ex->world, (box){-INFINITY, -INFINITY, INFINITY, INFINITY}, 0, all, ex->count);
}
