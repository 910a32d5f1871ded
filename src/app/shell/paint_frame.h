/* Painting a frame. It reads the app and changes nothing in it, and it never runs a search. */
#ifndef PAINT_FRAME_H
#define PAINT_FRAME_H

#include "app.h"
#include "label_layout.h"
#include "pane_parts.h"

/* Memory that painting keeps from frame to frame. It starts zeroed. */
typedef struct painter {
    canvas picture;
    box_painter of_boxes;
    label_layout labels; /* of the pane that was painted last */
} painter;

/* Leaves the frame in self->picture. False when memory runs out. */
bool paint_frame(painter *self, const app *shown, message *error);

/* The same, but without the unrecorded shapes, and at `shrink` times the window's size. */
bool paint_recorded_frame(painter *self, const app *shown, double shrink, message *error);

void painter_free(painter *self);

#endif
