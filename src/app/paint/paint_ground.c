/* The ground behind the boxes, and the walls around them. */
#include "pane_parts.h"

void paint_ground(const viewport *port) {
    /* The whole picture has already been filled with the theme's ground. */
    if (port->ground != port->theme->ground) {
        fill_rect(&port->canvas, visible_area(port, &port->boxes->bounds), port->ground);
    }
}

void paint_walls(const viewport *port) {
    rect area = visible_area(port, &port->boxes->bounds);
    const bool fills_window = area.w >= port->screen.width && area.h >= port->screen.height;
    if (fills_window) {
        return;
    }
    area.w += port->line_width;
    area.h += port->line_width;
    area = intersect(area, canvas_area(&port->canvas));
    outline_rect(&port->canvas, area, port->line_width, port->theme->line);
}
