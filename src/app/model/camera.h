/* Which part of the world a pane shows. */
#ifndef CAMERA_H
#define CAMERA_H

#include "rect.h"

#include <broadphase.h>

#define ZOOM_FACTOR 1.25 /* for each notch of the wheel */
#define MIN_ZOOM 0.25
#define MAX_ZOOM 1e7 /* beyond which a float has no more detail to show */

typedef struct camera {
    int width, height; /* of the pane, in pixels */
    bp_box fit_bounds; /* the part of the world that fits in the pane at zoom 1 */
    double margin;     /* the share of the pane that is left clear on each side of fit_bounds */
    double zoom;
    point centre; /* in the world */
} camera;

/* pixel = (world - origin) * scale */
typedef struct transform {
    point origin;
    double scale;
} transform;

static inline point project(const transform *projection, double x, double y) {
    return (point){(x - projection->origin.x) * projection->scale,
                   (y - projection->origin.y) * projection->scale};
}

transform camera_transform(const camera *self);

/* The point of the world at a pixel. */
bp_point unproject(const camera *self, point pixel);

void camera_fit(camera *self);
bool camera_is_fitted(const camera *self);

/* Changes fit_bounds, and the zoom to match, so that the picture stays as it is. */
void camera_set_bounds(camera *self, bp_box bounds);

/* Multiplies the zoom by `factor`, within its limits. The point of the world that is under `pixel`
 * stays under it. */
void camera_zoom(camera *self, point pixel, double factor);

/* Drags the world by this many pixels. */
void camera_pan(camera *self, double dx, double dy);

#endif
