#include "label_layout.h"

#include "pane_parts.h"

#include <math.h>

/* The least gaps between labels, in the theme's units. With less than GAP_BESIDE between them, two
 * numbers would read as one. */
enum { GAP_BESIDE = 7, GAP_ABOVE = 1 };

/* A tag stays this many thin lines from a box, to clear the frame of outline_box. */
enum { BOX_CLEARANCE = 4 };

/* A label stays this many thin lines from a centre's dot, so that the background painted behind
 * a number does not cover the dot. */
enum { DOT_CLEARANCE = 2 };

/* Outside its target, a label tries this many distances, each about a label's height farther out.
 */
enum { MAX_RINGS_OUT = 4 };

typedef struct direction {
    int x, y; /* each is -1, 0 or 1 */
} direction;

/* The orders in which a label tries the places in or around its target. */
static const direction middle_first[] = {{0, 0},   {-1, 0}, {1, 0},  {0, -1}, {0, 1},
                                         {-1, -1}, {1, 1},  {1, -1}, {-1, 1}};
static const direction corners_first[] = {{1, -1}, {-1, -1}, {1, 1}, {-1, 1}, {0, -1},
                                          {0, 1},  {-1, 0},  {1, 0}, {0, 0}};
static const direction above_first[] = {{0, -1},  {0, 1},  {-1, 0}, {1, 0},
                                        {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

static bool avoids_every_box(const viewport *port) {
    return port->boxes->count <= MAX_BOXES_AVOIDED_BY_LABELS;
}

void begin_labels(const viewport *port) {
    label_layout *layout = port->labels;
    layout->count = 0;
    layout->box_count = avoids_every_box(port) ? port->boxes->count : 0;
    for (size_t i = 0; i < layout->box_count; i++) {
        layout->boxes[i] = project_box(port, &port->boxes->boxes[i]);
    }
}

void keep_tags_off(const viewport *port, uint32_t box) {
    label_layout *layout = port->labels;
    const bool has_room = layout->box_count < MAX_BOXES_AVOIDED_BY_LABELS;
    if (box != BP_NONE && !avoids_every_box(port) && has_room) {
        layout->boxes[layout->box_count] = project_box(port, &port->boxes->boxes[box]);
        layout->box_count++;
    }
}

void take_place(const viewport *port, placed_label label) {
    label_layout *layout = port->labels;
    if (layout->count < MAX_LABELS) {
        layout->labels[layout->count] = label;
        layout->count++;
    }
}

static bool overlap(rect a, rect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

static bool is_within(rect inner, rect outer) {
    const rect both = intersect(inner, outer);
    return both.w == inner.w && both.h == inner.h;
}

static bool is_near_label(const viewport *port, rect area) {
    const label_layout *layout = port->labels;
    const int beside = (int)(GAP_BESIDE * port->screen.scale);
    const int above = (int)(GAP_ABOVE * port->screen.scale);
    const rect with_gaps = centred(area, area.w + 2 * beside, area.h + 2 * above);
    for (size_t i = 0; i < layout->count; i++) {
        if (overlap(with_gaps, layout->labels[i].area)) {
            return true;
        }
    }
    return false;
}

static bool is_on_other_box(const viewport *port, rect area, uint32_t own_box) {
    const label_layout *layout = port->labels;
    const bool is_for_tag = own_box == BP_NONE;
    if (is_for_tag) {
        area = grow(area, BOX_CLEARANCE * port->line_width);
    }
    for (size_t i = 0; i < layout->box_count; i++) {
        if (i != own_box && overlap(area, layout->boxes[i])) {
            return true;
        }
    }
    return false;
}

static bool is_on_dot(const viewport *port, rect area) {
    if (port->boxes->count > FEW_BOXES) {
        return false;
    }
    for (size_t i = 0; i < port->boxes->count; i++) {
        const bp_box *box = &port->boxes->boxes[i];
        const int radius = (int)ceil(dot_radius(port, box));
        const point centre = project_centre(port, box);
        const rect middle = {.x = to_pixel(centre.x, port->canvas.width),
                             .y = to_pixel(centre.y, port->canvas.height)};
        const rect around_dot = grow(middle, radius + DOT_CLEARANCE * port->line_width);
        if (radius > 0 && overlap(area, around_dot)) {
            return true;
        }
    }
    return false;
}

/* A tag is a label that is not a box's name or number. */
static bool is_tag(const label_request *wanted) {
    return wanted->box == BP_NONE;
}

static bool is_free(const viewport *port, const label_request *wanted, rect area) {
    if (!is_within(area, canvas_area(&port->canvas)) || is_near_label(port, area)) {
        return false;
    }
    if (is_on_intervals(port, area) || is_on_dot(port, area) ||
        overlap(area, port->reserved_area)) {
        return false;
    }
    if (is_tag(wanted) && is_under_panel(port, area)) {
        return false;
    }
    if (!wanted->avoids_boxes) {
        return true;
    }
    return !is_on_other_box(port, area, wanted->box);
}

/* The label's area, moved from the middle of its target by `reach` pixels on each axis. */
static rect moved_label(const label_request *wanted, direction way, point reach) {
    rect area = centred(wanted->target, wanted->width, wanted->height);
    area.x += way.x * (int)reach.x;
    area.y += way.y * (int)reach.y;
    return area;
}

bool find_place_inside(const viewport *port, const label_request *wanted, rect *found) {
    const point reach = {(wanted->target.w - wanted->width) / 2.0 - wanted->inset,
                         (wanted->target.h - wanted->height) / 2.0 - wanted->inset};
    if (reach.x < 0 || reach.y < 0) {
        return false;
    }
    _Static_assert(sizeof corners_first == sizeof middle_first, "one loop serves both");
    const direction *ways = is_tag(wanted) ? corners_first : middle_first;
    for (size_t i = 0; i < COUNT_OF(middle_first); i++) {
        *found = moved_label(wanted, ways[i], reach);
        if (is_free(port, wanted, *found)) {
            return true;
        }
    }
    return false;
}

static rect moved_into(rect area, rect room) {
    area.x = max_int(min_int(area.x, room.x + room.w - area.w), room.x);
    area.y = max_int(min_int(area.y, room.y + room.h - area.h), room.y);
    return area;
}

bool find_place_outside(const viewport *port, const label_request *wanted, rect *found) {
    point reach = {(wanted->target.w + wanted->width) / 2.0 + wanted->inset,
                   (wanted->target.h + wanted->height) / 2.0 + wanted->inset};
    for (int ring = 0; ring < MAX_RINGS_OUT; ring++) {
        for (size_t i = 0; i < COUNT_OF(above_first); i++) {
            const rect beside = moved_label(wanted, above_first[i], reach);
            *found = moved_into(beside, canvas_area(&port->canvas));
            if (!overlap(*found, wanted->target) && is_free(port, wanted, *found)) {
                return true;
            }
        }
        reach.x += wanted->height + GAP_BESIDE * port->screen.scale;
        reach.y += wanted->height + 2 * GAP_ABOVE * port->screen.scale;
    }
    return false;
}

static point nearest_point(rect area, point to) {
    return (point){clamp(to.x, area.x, area.x + area.w), clamp(to.y, area.y, area.y + area.h)};
}

void paint_leader(const viewport *port, rect label, rect target, colour paint) {
    if (overlap(label, target)) {
        return;
    }
    const point end = nearest_point(target, centre_of(label));
    draw_line(&port->canvas, nearest_point(label, end), end, port->line_width, paint,
              /*opacity=*/1);
}
