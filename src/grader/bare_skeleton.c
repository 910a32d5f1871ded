#include "bare_skeleton.h"

#include <assert.h>
#include <string.h>

#define GRID_CELLS                                                                                 \
    " * Cut ex->world into grid_columns(ex) by grid_rows(ex) equal cells.\n"                       \
    " * For each cell that holds a box, call draw_cell(ex, area, 0, count)\n"                      \
    " * with its area and its number of boxes.\n"

#define TREE_NODES                                                                                 \
    " * For each node, call draw_cell(ex, area, depth, count) with its area\n"                     \
    " * and the number of its own boxes. The root's depth is 0, and a parent\n"                    \
    " * is drawn before its children.\n"

#define QUARTERS                                                                                   \
    " * The root covers ex->world, and each child is a quarter of its\n"                           \
    " * parent. Split a node that has more than node_capacity(ex) boxes,\n"                        \
    " * unless it is at max_depth(ex).\n"

#define SWEEP_LINE                                                                                 \
    " * As the sweep meets each box, in order, call\n"                                             \
    " * draw_sweep(ex, along_y, at) with the x or the y where it begins.\n"

/* The structure that each task asks for, and how to draw it. */
static const struct {
    const char *task, *lines;
} structures[] = {
    {"grid", GRID_CELLS},
    {"quadtree", QUARTERS TREE_NODES},
    {"sweep", SWEEP_LINE},
    {"centre-grid", " * Keep each box only in the cell of its centre.\n" GRID_CELLS},
    {"best-axis",
     " * Sweep along y if the boxes stand in a column, and along x for a row.\n" SWEEP_LINE},
    {"loose-quadtree", " * A box sinks by its centre, and may stick out of its node by half the\n"
                       " * node's size.\n" QUARTERS TREE_NODES},
    {"bvh", " * A node's area is the smallest box around all the boxes below it.\n" TREE_NODES},
};

static const char *structure_of(const task *self) {
    size_t i = 0;
    while (strcmp(structures[i].task, self->name) != 0) {
        i++;
        assert(i < COUNT_OF(structures));
    }
    return structures[i].lines;
}

bool write_bare_skeleton(const task *self, const char *path, message *error) {
    char text[4096];
    (void)snprintf(text, sizeof text,
                   "/* Task: %s\n"
                   " *\n"
                   " * %s\n"
                   " *\n"
                   " * Report every pair of boxes that collide, once, and no other pair.\n"
                   " * Boxes that touch collide. A box may have no width or no height, and\n"
                   " * may lie outside the world. find_pairs is called for every frame.\n"
                   " *\n"
                   " *   ex->count         the number of boxes, which may be 0\n"
                   " *   ex->boxes[i]      box i: min_x, min_y, max_x, max_y; y points down\n"
                   " *   ex->world         a box, where the walls are\n"
                   " *   check(ex, a, b)   whether boxes a and b collide; use no other test\n"
                   " *   report(ex, a, b)  call it once for each pair that collides\n"
                   " *   lend(ex, n, size) zeroed memory, freed for you; do not use malloc\n"
                   " *\n"
                   " * The task counts only if you draw the structure that you search.\n"
                   "%s"
                   " *\n"
                   " * The goal is %s.\n"
                   " * That scene has 1,000 boxes. The work must also grow far more slowly\n"
                   " * with the number of boxes than brute force's does.\n"
                   " *\n"
                   " * For your marks, give this file to `broadphase try` or `./run try`. */\n"
                   "#include \"exercise.h\"\n"
                   "\n"
                   "void find_pairs(exercise *ex) {\n"
                   "}\n",
                   self->name, self->summary, structure_of(self), describe_goal(self).text);
    return write_skeleton(text, path, error);
}
