/* A tree of cells, drawn as a diagram. */
#ifndef TREE_DIAGRAM_H
#define TREE_DIAGRAM_H

#include "cell_tree.h"
#include "widgets.h"

/* A diagram that is shorter than MIN_TREE_HEIGHT cannot be read, so it is better left out. Three
 * levels fit in USUAL_SMALL_TREE_HEIGHT with their labels. */
enum { MIN_TREE_HEIGHT = 60, USUAL_SMALL_TREE_HEIGHT = 96 };

typedef struct tree_diagram {
    const cell_tree *cells; /* a cell whose load is BP_NONE is left out */
    /* The node to highlight, along with its path from the root; or BP_NONE. */
    uint32_t current;
    uint32_t other;          /* a second node to highlight, or BP_NONE */
    const uint32_t *cell_of; /* each box's node, or BP_NONE */
    size_t box_count;        /* 0 if `cell_of` is not known */
} tree_diagram;

/* Adds the diagram as a panel of its own. */
void add_tree_diagram(ui *gui, rect area, const tree_diagram *tree);

/* Draws the diagram in an area of the open panel. */
void draw_tree_diagram(ui *gui, rect area, const tree_diagram *tree);

#endif
