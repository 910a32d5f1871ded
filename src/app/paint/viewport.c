/* From the world's coordinates and the theme's units to a pane's pixels. */
#include "pane_parts.h"

#include <math.h>

enum { MAX_PIXELS_OUTSIDE = 64 };

/* Lines are one pixel wide in a window of this size, and grow with the window. */
static const point usual_window = {1280, 720};

/* A width is rounded down unless it is this near to the next whole pixel. */
static const double round_up_within = 0.25;

int thin_line_width(const screen_metrics *screen) {
    const double by_size = fmin(screen->width / usual_window.x, screen->height / usual_window.y);
    const double width = fmax(by_size, screen->density);
    return max_int((int)(width + round_up_within), 1);
}

int to_pixel(double position, int limit) {
    const double held = clamp(position, -MAX_PIXELS_OUTSIDE, limit + MAX_PIXELS_OUTSIDE);
    /* A cast rounds towards zero, so the position is shifted to be positive while it is cast. */
    return (int)(held + (MAX_PIXELS_OUTSIDE + 0.5)) - MAX_PIXELS_OUTSIDE;
}

rect project_box(const viewport *port, const bp_box *box) {
    const point min = project(&port->projection, box->min_x, box->min_y);
    const point max = project(&port->projection, box->max_x, box->max_y);
    const int left = to_pixel(min.x, port->canvas.width);
    const int top = to_pixel(min.y, port->canvas.height);
    const int right = to_pixel(max.x, port->canvas.width);
    const int bottom = to_pixel(max.y, port->canvas.height);
    return (rect){left, top, right - left, bottom - top};
}

rect visible_area(const viewport *port, const bp_box *box) {
    return intersect(project_box(port, box), canvas_area(&port->canvas));
}

point project_centre(const viewport *port, const bp_box *box) {
    const double x = ((double)box->min_x + box->max_x) / 2;
    const double y = ((double)box->min_y + box->max_y) / 2;
    return project(&port->projection, x, y);
}

font scaled_font(const viewport *port, text_style style) {
    font type = port->theme->fonts[style];
    type.size *= port->screen.scale;
    return type;
}
