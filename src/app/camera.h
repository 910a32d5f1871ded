/* Which part of the world the window shows. */
#ifndef CAMERA_H
#define CAMERA_H

#include <broadphase.h>

#define ZOOM_STEP 1.25 /* for each notch of the wheel */

typedef struct camera {
    int width, height; /* of the picture, in pixels */
    bp_box subject;    /* what fits at zoom 1 */
    double margin;     /* the share of the picture left clear around it */
    double zoom;
    double centre_x, centre_y; /* in the world */
} camera;

/* pixel = (world - origin) * scale */
typedef struct view {
    double origin_x, origin_y, scale;
} view;

view camera_view(const camera *self);
void camera_fit(camera *self);
bool camera_is_fitted(const camera *self);
bool camera_sees_subject(const camera *self);

/* The point of the world at a pixel. */
bp_point camera_point(const camera *self, double x, double y);

/* Keeps the point of the world that is under pixel x, y where it is. */
void camera_zoom(camera *self, double x, double y, double notches);

/* Drags the world by this many pixels. */
void camera_pan(camera *self, double dx, double dy);

#endif
