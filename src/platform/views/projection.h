/* From the world's coordinates to pixels. */
#ifndef PROJECTION_H
#define PROJECTION_H

#include "camera.h"
#include "canvas.h"

static inline point project(const view *seen, double x, double y) {
    return (point){(x - seen->origin_x) * seen->scale, (y - seen->origin_y) * seen->scale};
}

static inline point project_centre(const view *seen, const bp_box *box) {
    return project(seen, ((double)box->min_x + box->max_x) / 2,
                   ((double)box->min_y + box->max_y) / 2);
}

/* Rounded, and held a little outside the canvas so that no int overflows. */
static inline int to_pixel(double position, int limit) {
    enum { BEYOND = 64 };
    position = position > -BEYOND ? position : -BEYOND;
    return (int)((position < limit + BEYOND ? position : limit + BEYOND) + (BEYOND + 0.5)) - BEYOND;
}

static inline rect project_box(const view *seen, const bp_box *box, const canvas *page) {
    point min = project(seen, box->min_x, box->min_y);
    point max = project(seen, box->max_x, box->max_y);
    int x = to_pixel(min.x, page->width);
    int y = to_pixel(min.y, page->height);
    return (rect){x, y, to_pixel(max.x, page->width) - x, to_pixel(max.y, page->height) - y};
}

#endif
