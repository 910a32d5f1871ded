/* Where each box is kept, judging by the cells that an answer drew. The cells may have been drawn
 * in any order, and those that hold no box may be missing. */
#ifndef REGIONS_H
#define REGIONS_H

#include "diagnosis.h"
#include "task.h"

#include <math.h>

/* An answer's borders may be this far from the exact ones, as by rounding to whole numbers. */
#define BORDER_SLACK 1.0F

/* An empty area. It touches no finite box, and box_around(NOWHERE, box) is just that box. */
#define NOWHERE ((bp_box){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline bool is_nowhere(bp_box area) {
    return area.min_x > area.max_x;
}

/* Where one box is kept. Students can write the same method in several valid styles, so this gives
 * an upper and a lower limit on the checks. Two boxes may be checked only if the `body` of either
 * touches the `widest` of the other. Two boxes are neighbours, which a method is expected to check,
 * if each touches the `narrowest` of the other. */
typedef struct region {
    bp_box body;      /* the box itself, or a larger area that a search may use in its place */
    bp_box widest;    /* the largest area in which any style may keep the box */
    bp_box narrowest; /* the area in which every style keeps it; may be NOWHERE */
} region;

typedef struct region_search {
    const task *task;
    const world *boxes;
    const cell_tree *cells; /* at least one */
    region *regions;        /* one for each box; all three parts start as the box itself */
    diagnosis *why;
    bool is_out_of_memory;
} region_search;

/* These fill in `regions` from the drawn cells. They return false, with sentences in `why`, if the
 * cells are not those of the method. */
bool find_grid_regions(region_search *self);
bool find_quadtree_regions(region_search *self);
bool find_bvh_regions(region_search *self);

static inline short_string describe_area(bp_box area) {
    return format("from %g, %g to %g, %g", area.min_x, area.min_y, area.max_x, area.max_y);
}

#endif
