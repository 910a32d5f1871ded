/* A tree of cells, drawn as a diagram. */
#ifndef TREE_DIAGRAM_H
#define TREE_DIAGRAM_H

#include "cell_tree.h"
#include "widgets.h"

typedef struct tree_diagram {
    const cell_tree *cells;  /* one whose load is BP_NONE is left out */
    uint32_t current;        /* the node to light, with the path to it; or BP_NONE */
    const uint32_t *cell_of; /* each box's node, or BP_NONE */
    size_t box_count;        /* 0 if `cell_of` is not known */
} tree_diagram;

/* Adds it as a panel of its own. */
void add_tree_diagram(ui *gui, rect area, const tree_diagram *tree);

#endif
