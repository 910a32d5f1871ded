/* A whole frame: each pane from its background up, and then the open panel. */
#ifndef FRAME_VIEW_H
#define FRAME_VIEW_H

#include "views.h"

/* What the open tools keep for themselves. The lab must be given these before it is drawn. */
margins reserved_margins(const painter *brush, const lab *state);

/* False when memory runs out. */
bool draw_frame(const painter *brush, box_layer *layer, const lab *state);

#endif
