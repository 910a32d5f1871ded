#include "marks.h"

#include <math.h>

point centre_of(const viewport *port, uint32_t box) {
    return project_centre(&port->seen, &port->boxes->boxes[box]);
}

short_string describe_box(const viewport *port, uint32_t box) {
    const char *name = box_name(port->boxes, box);
    return name[0] ? format("box %.24s", printable(name).text)
                   : format("box %s", format_number(box).text);
}

void draw_ring(const viewport *port, point centre, double radius, colour paint) {
    ring(&port->brush.page, centre, radius, 4 * port->brush.hair, PANEL);
    ring(&port->brush.page, centre, radius, 2 * port->brush.hair, paint);
}

void frame_box(const viewport *port, uint32_t box, colour paint) {
    int hair = port->brush.hair;
    rect area = project_box(&port->seen, &port->boxes->boxes[box], &port->brush.page);
    area = (rect){area.x - 4 * hair, area.y - 4 * hair, area.w + 8 * hair, area.h + 8 * hair};
    outline(&port->brush.page, area, 2 * hair, paint);
}

/* A miss starts a little way out, or a thousand of them would bury the box. */
void draw_check(const viewport *port, uint32_t a, uint32_t b, bool hit, double opacity) {
    point from = centre_of(port, a);
    point to = centre_of(port, b);
    double gap = hit ? 0 : fmin(2 * port->brush.unit / hypot(to.x - from.x, to.y - from.y), 0.4);
    from = (point){from.x + (to.x - from.x) * gap, from.y + (to.y - from.y) * gap};
    stroke(&port->brush.page, from, to, port->brush.hair * (hit ? 3 : 1), hit ? GOOD : INK,
           opacity);
}
