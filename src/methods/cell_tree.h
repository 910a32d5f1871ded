/* The cells that a method has drawn, in any order and as often as it liked, as a tree. */
#ifndef CELL_TREE_H
#define CELL_TREE_H

#include <broadphase.h>

enum { MAX_TREE_CELLS = 1 << 20, MAX_TREE_DEPTH = 96 };

typedef struct cell_node {
    bp_cell cell;                                           /* as it was last drawn */
    uint32_t parent, first_child, last_child, next_sibling; /* BP_NONE where there is none */
} cell_node;

/* Starts zeroed. A parent's index is below its children's. */
typedef struct cell_tree {
    cell_node *cells;
    size_t count, capacity;
    size_t changes; /* cells added, and loads changed */
    /* These two hold a cell's index plus one, so that 0 means no cell. */
    uint32_t *slots;                 /* a hash table with 2 * capacity slots */
    uint32_t latest[MAX_TREE_DEPTH]; /* the cell that was last drawn at each depth */
} cell_tree;

/* The same box at the same depth is the same cell, whatever its load. */
bool is_same_cell(const bp_cell *a, const bp_cell *b);

/* Whether the centre of `inner` is in `outer`, or on its edge. */
bool contains_centre(const bp_box *outer, const bp_box *inner);

/* Adds the cell, or updates its load if it is there already. Returns its index; BP_NONE past the
 * limits, or when memory runs out. */
uint32_t cell_tree_add(cell_tree *self, const bp_cell *cell);

/* As bp_list_cells does. */
void cell_tree_list(const cell_tree *self, bp_cell_fn *on_cell, void *user);

void cell_tree_clear(cell_tree *self);
void cell_tree_free(cell_tree *self);

#endif
