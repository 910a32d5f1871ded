#include "camera.h"

#include <float.h>
#include <math.h>

/* The scale at which `fit_bounds` just fills the pane. A side of no length sets no limit. */
static double fitting_scale(const camera *self) {
    const double width = (double)self->fit_bounds.max_x - self->fit_bounds.min_x;
    const double height = (double)self->fit_bounds.max_y - self->fit_bounds.min_y;
    const double by_width = width > 0 ? self->width / width : INFINITY;
    const double by_height = height > 0 ? self->height / height : INFINITY;
    const double scale = fmin(by_width, by_height);
    return isfinite(scale) ? scale : 1;
}

transform camera_transform(const camera *self) {
    const double share_inside_margins = 1 - 2 * self->margin;
    const double scale = fitting_scale(self) * share_inside_margins * self->zoom;
    const point origin = {self->centre.x - self->width / 2.0 / scale,
                          self->centre.y - self->height / 2.0 / scale};
    return (transform){.origin = origin, .scale = scale};
}

bp_point unproject(const camera *self, point pixel) {
    const transform projection = camera_transform(self);
    const double x = projection.origin.x + pixel.x / projection.scale;
    const double y = projection.origin.y + pixel.y / projection.scale;
    return (bp_point){(float)clamp(x, -FLT_MAX, FLT_MAX), (float)clamp(y, -FLT_MAX, FLT_MAX)};
}

void camera_fit(camera *self) {
    self->zoom = 1;
    self->centre = (point){((double)self->fit_bounds.min_x + self->fit_bounds.max_x) / 2,
                           ((double)self->fit_bounds.min_y + self->fit_bounds.max_y) / 2};
}

/* The comparison has a tolerance, because zooming in and out again leaves a rounding error. */
bool camera_is_fitted(const camera *self) {
    const double tolerance = 1e-6;
    camera fitted = *self;
    camera_fit(&fitted);
    const double distance =
        hypot(self->centre.x - fitted.centre.x, self->centre.y - fitted.centre.y);
    const double distance_in_pixels = distance * camera_transform(self).scale;
    return fabs(self->zoom - 1) < tolerance && distance_in_pixels < tolerance;
}

void camera_set_bounds(camera *self, bp_box bounds) {
    const double scale_before = fitting_scale(self);
    self->fit_bounds = bounds;
    self->zoom = clamp(self->zoom * scale_before / fitting_scale(self), MIN_ZOOM, MAX_ZOOM);
}

void camera_zoom(camera *self, point pixel, double factor) {
    const point from_centre = {pixel.x - self->width / 2.0, pixel.y - self->height / 2.0};
    /* Changing `zoom` scales about the pane's centre. So pan the point under `pixel` to the centre,
     * zoom, and pan it back. */
    camera_pan(self, -from_centre.x, -from_centre.y);
    self->zoom = clamp(self->zoom * factor, MIN_ZOOM, MAX_ZOOM);
    camera_pan(self, from_centre.x, from_centre.y);
    /* A camera that is within a rounding error of being fitted is made exactly so. */
    if (camera_is_fitted(self)) {
        camera_fit(self);
    }
}

void camera_pan(camera *self, double dx, double dy) {
    const double scale = camera_transform(self).scale;
    self->centre.x -= dx / scale;
    self->centre.y -= dy / scale;
}
