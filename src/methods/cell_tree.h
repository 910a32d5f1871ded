/* Builds a tree from the cells that a method draws. The method may draw them in any order, and may
 * draw the same cell many times. A cell's load is the number of boxes in it. */
#ifndef CELL_TREE_H
#define CELL_TREE_H

#include <broadphase.h>

enum { MAX_TREE_CELLS = 1 << 20, MAX_TREE_DEPTH = 96 };

typedef struct cell_node {
    bp_cell cell;                                           /* as it was last drawn */
    uint32_t parent, first_child, last_child, next_sibling; /* BP_NONE where there is none */
} cell_node;

/* Starts zeroed. In `cells`, a parent always comes before its children. */
typedef struct cell_tree {
    cell_node *cells;
    size_t count, capacity;
    size_t changes; /* goes up each time that a cell is added or a cell's load changes */
    /* The entries of `slots` and `latest` are a cell's index plus one, so that 0 means no cell. */
    uint32_t *slots;                 /* a hash table with 2 * capacity slots */
    uint32_t latest[MAX_TREE_DEPTH]; /* 1 + the index of each depth's last drawn cell, or 0 */
} cell_tree;

/* Whether two cells have the same bounds and depth. Their loads are ignored. */
bool is_same_cell(const bp_cell *a, const bp_cell *b);

/* Whether the centre of `inner` is in `outer`, or on its edge. */
bool contains_centre(const bp_box *outer, const bp_box *inner);

/* Adds the cell, or updates its load if it is there already. Returns its index, or BP_NONE if
 * MAX_TREE_CELLS or MAX_TREE_DEPTH is reached or memory runs out. */
uint32_t cell_tree_add(cell_tree *self, const bp_cell *cell);

/* Calls on_cell for each cell, depth first, until it returns false. */
void cell_tree_list(const cell_tree *self, bp_cell_fn *on_cell, void *user);

void cell_tree_clear(cell_tree *self);
void cell_tree_free(cell_tree *self);

#endif
