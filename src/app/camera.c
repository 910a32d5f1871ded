#include "camera.h"

#include <float.h>
#include <math.h>

static const double least_zoom = 0.25;
static const double most_zoom = 1e7; /* beyond which a float has no more detail to show */

view camera_view(const camera *self) {
    double width = (double)self->subject.max_x - self->subject.min_x;
    double height = (double)self->subject.max_y - self->subject.min_y;
    double fit = fmin(width > 0 ? self->width / width : INFINITY,
                      height > 0 ? self->height / height : INFINITY);
    double scale = (isfinite(fit) ? fit : 1) * (1 - 2 * self->margin) * self->zoom;
    return (view){self->centre_x - self->width / 2.0 / scale,
                  self->centre_y - self->height / 2.0 / scale, scale};
}

void camera_fit(camera *self) {
    self->zoom = 1;
    self->centre_x = ((double)self->subject.min_x + self->subject.max_x) / 2;
    self->centre_y = ((double)self->subject.min_y + self->subject.max_y) / 2;
}

void camera_zoom(camera *self, double x, double y, double notches) {
    double from_centre_x = x - self->width / 2.0;
    double from_centre_y = y - self->height / 2.0;
    camera_pan(self, -from_centre_x, -from_centre_y);
    self->zoom = fmax(least_zoom, fmin(self->zoom * pow(ZOOM_STEP, notches), most_zoom));
    camera_pan(self, from_centre_x, from_centre_y);
}

void camera_pan(camera *self, double dx, double dy) {
    double scale = camera_view(self).scale;
    self->centre_x -= dx / scale;
    self->centre_y -= dy / scale;
}

bool camera_is_fitted(const camera *self) {
    camera fitted = *self;
    camera_fit(&fitted);
    return self->zoom == 1 && self->centre_x == fitted.centre_x &&
           self->centre_y == fitted.centre_y;
}

bool camera_sees_subject(const camera *self) {
    bp_point min = camera_point(self, 0, 0);
    bp_point max = camera_point(self, self->width, self->height);
    return min.x <= self->subject.max_x && self->subject.min_x <= max.x &&
           min.y <= self->subject.max_y && self->subject.min_y <= max.y;
}

static float within_range(double value) {
    return (float)fmax(-FLT_MAX, fmin(value, FLT_MAX));
}

bp_point camera_point(const camera *self, double x, double y) {
    view seen = camera_view(self);
    return (bp_point){within_range(seen.origin_x + x / seen.scale),
                      within_range(seen.origin_y + y / seen.scale)};
}
