/* The places that a pane's labels have taken, so that each new one can keep clear of the rest. All
 * areas are in the pane's pixels. */
#ifndef LABEL_LAYOUT_H
#define LABEL_LAYOUT_H

#include "viewport.h"

enum { MAX_BOX_LABELS = 1000, MAX_LABELS = MAX_BOX_LABELS + 200 };

enum { MAX_BOXES_AVOIDED_BY_LABELS = 100 };

typedef struct placed_label {
    rect area;
    uint32_t box; /* the box whose name or number this is; BP_NONE for a tag */
} placed_label;

struct label_layout {
    placed_label labels[MAX_LABELS];
    size_t count;
    /* The boxes that labels try to avoid. That is all of them if they fit here. Among more, a
     * label would often change its place, so it is only those given to keep_tags_off. */
    rect boxes[MAX_BOXES_AVOIDED_BY_LABELS];
    size_t box_count;
};

/* Empties port->labels, and notes where the boxes are. */
void begin_labels(const viewport *port);

/* Records a label, so that later ones keep clear of it. Those past MAX_LABELS are not recorded. */
void take_place(const viewport *port, placed_label label);

typedef struct label_request {
    rect target; /* what the label is about */
    int width, height;
    int inset;    /* from the target's edge to the label */
    uint32_t box; /* the box that it labels, or BP_NONE */
    bool avoids_boxes;
} label_request;

/* Each of these finds a place that is clear of the other labels, or returns false. Inside its
 * target, a box's label tries the middle first, and a tag the top right corner. Outside, both try
 * above first. */
bool find_place_inside(const viewport *port, const label_request *wanted, rect *found);
bool find_place_outside(const viewport *port, const label_request *wanted, rect *found);

/* Joins a label to its target with a line, unless the two overlap. */
void paint_leader(const viewport *port, rect label, rect target, colour paint);

#endif
