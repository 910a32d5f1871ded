#include "camera.h"

#include <float.h>
#include <math.h>

static const double min_zoom = 0.25;
static const double max_zoom = 1e7; /* beyond which a float has no more detail to show */

transform camera_transform(const camera *self) {
    double width = (double)self->fit_bounds.max_x - self->fit_bounds.min_x;
    double height = (double)self->fit_bounds.max_y - self->fit_bounds.min_y;
    double fit = fmin(width > 0 ? self->width / width : INFINITY,
                      height > 0 ? self->height / height : INFINITY);
    double scale = (isfinite(fit) ? fit : 1) * (1 - 2 * self->margin) * self->zoom;
    return (transform){
        {self->centre.x - self->width / 2.0 / scale, self->centre.y - self->height / 2.0 / scale},
        scale};
}

bp_point unproject(const camera *self, point pixel) {
    const transform view = camera_transform(self);
    return (bp_point){(float)clamp(view.origin.x + pixel.x / view.scale, -FLT_MAX, FLT_MAX),
                      (float)clamp(view.origin.y + pixel.y / view.scale, -FLT_MAX, FLT_MAX)};
}

void camera_fit(camera *self) {
    self->zoom = 1;
    self->centre = (point){((double)self->fit_bounds.min_x + self->fit_bounds.max_x) / 2,
                           ((double)self->fit_bounds.min_y + self->fit_bounds.max_y) / 2};
}

bool camera_is_fitted(const camera *self) {
    camera fitted = *self;
    camera_fit(&fitted);
    return self->zoom == 1 && self->centre.x == fitted.centre.x &&
           self->centre.y == fitted.centre.y;
}

void camera_zoom(camera *self, point pixel, double factor) {
    const point from_centre = {pixel.x - self->width / 2.0, pixel.y - self->height / 2.0};
    camera_pan(self, -from_centre.x, -from_centre.y);
    self->zoom = clamp(self->zoom * factor, min_zoom, max_zoom);
    camera_pan(self, from_centre.x, from_centre.y);
}

void camera_pan(camera *self, double dx, double dy) {
    const double scale = camera_transform(self).scale;
    self->centre.x -= dx / scale;
    self->centre.y -= dy / scale;
}
