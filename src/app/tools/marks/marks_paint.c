/* What the marks paint among a case's boxes, to show which of them matter. */
#include "marks_parts.h"

#include <math.h>

/* From the boxes to the middle of their tag. */
enum { PILE_TAG_DISTANCE = 28, PAIR_TAG_DISTANCE = 24 };

/* The middle of a pair's tag stays this far from the pane's sides. */
enum { TAG_SIDE_MARGIN = 96 };

void adjust_marks_viewport(const void *state, viewport *port) {
    const marks_view *marking = state;
    if (!marking->why) {
        return;
    }
    port->cells = &marking->why->cells;
    port->shows_numbers = port->boxes->count <= FEW_BOXES;
    if (is_wrong_pair(marking->why->kind)) {
        port->colliding = marking->no_boxes; /* an empty set, so no box is painted red */
    }
}

/* Whether there are several boxes, and the first covers all the rest. */
static bool is_one_pile(const world *all) {
    if (all->count < 2) {
        return false;
    }
    const bp_box extent = world_extent(all);
    const bp_box first = all->boxes[0];
    return extent.min_x == first.min_x && extent.max_x == first.max_x &&
           extent.min_y == first.min_y && extent.max_y == first.max_y;
}

static void label_pile(const viewport *port) {
    const rect area = project_box(port, &port->boxes->boxes[0]);
    const point above = {centre_of(area).x, area.y - PILE_TAG_DISTANCE * port->screen.scale};
    const short_string text = format("%s boxes, all here", format_number(port->boxes->count).text);
    paint_tag(port, above, port->theme->accent, text.text);
}

/* Above the pair if there is room, and otherwise below it. */
static point place_pair_tag(const viewport *port, rect pair) {
    const double distance = PAIR_TAG_DISTANCE * port->screen.scale;
    const double margin = TAG_SIDE_MARGIN * port->screen.scale;
    const double x = clamp(centre_of(pair).x, margin, port->canvas.width - margin);
    if (pair.y > 2 * distance) {
        return (point){x, pair.y - distance};
    }
    return (point){x, fmin(pair.y + pair.h + distance, port->canvas.height - distance)};
}

static void paint_wrong_pair(const diagnosis *why, const viewport *port) {
    const bp_box a = why->boxes.boxes[why->pair.a];
    const bp_box b = why->boxes.boxes[why->pair.b];
    if (why->kind != MISTAKE_NOT_COLLIDING) {
        const bp_box overlap = box_overlap(a, b);
        light_area(port, &overlap);
    }
    outline_box(port, why->pair.a, port->theme->accent);
    outline_box(port, why->pair.b, port->theme->accent);
    const bp_box both = box_around(a, b);
    const point tag_centre = place_pair_tag(port, project_box(port, &both));
    const short_string text =
        format("%u and %u: %s", why->pair.a, why->pair.b, mistake_name(why->kind));
    paint_tag(port, tag_centre, port->theme->accent, text.text);
}

static void label_named_boxes(const diagnosis *why, const viewport *port) {
    for (size_t i = 0; i < why->named_count; i++) {
        outline_box(port, why->named_boxes[i], port->theme->accent);
        keep_tags_off(port, why->named_boxes[i]);
    }
    for (size_t i = 0; i < why->named_count; i++) {
        const uint32_t box = why->named_boxes[i];
        paint_tag_for_box(port, box, port->theme->accent, format("box %u", box).text);
    }
}

void paint_case(const void *state, const viewport *port) {
    const marks_view *marking = state;
    if (!marking->why) {
        return;
    }
    if (is_wrong_pair(marking->why->kind)) {
        paint_wrong_pair(marking->why, port);
    } else if (is_one_pile(port->boxes)) {
        label_pile(port);
    }
    label_named_boxes(marking->why, port);
}
