/* The boxes' names and numbers. Each is written in its box if it finds room there, clear of the
 * others. With no room, a number goes beside its box, and a name is left out. */
#include "bits.h"
#include "label_layout.h"
#include "pane_parts.h"

#include <math.h>

enum {
    TALL_BOX = 24,                 /* in units; a taller box gets the larger font */
    PATCH_PADDING = 2,             /* on each side of a number, in thin lines */
    OUTSIDE_GAP = 4,               /* from a box to a number beside it, in thin lines */
    MAX_TRIES = 4 * MAX_BOX_LABELS /* in a pile, most names find no room */
};

/* A box this many labels tall has room for its label above the dot on its centre. */
static const double height_for_dot_and_label = 3;

static short_string label_text(const viewport *port, size_t box) {
    const short_string name = printable(box_name(port->boxes, box));
    if (!port->shows_numbers) {
        return name;
    }
    if (name.text[0] == '\0') {
        return format("%zu", box);
    }
    return format("%zu %s", box, name.text);
}

static font label_font(const viewport *port, rect box) {
    const bool is_tall = box.h > TALL_BOX * port->screen.scale;
    return scaled_font(port, is_tall ? TEXT_BUTTON : TEXT_SMALL);
}

/* ---- Placing ---- */

static bool is_centre_in_view(const viewport *port, const bp_box *box) {
    const rect view_with_edges = grow(canvas_area(&port->canvas), 1);
    return contains(view_with_edges, project_centre(port, box));
}

static label_request request_for(const viewport *port, uint32_t box, rect area) {
    const font type = label_font(port, area);
    const double width = text_width(port->ui->glyphs, type, label_text(port, box).text, SIZE_MAX);
    return (label_request){.target = area,
                           .width = (int)ceil(width),
                           .height = (int)type.size,
                           .inset = port->line_width,
                           .box = box};
}

/* Places that overlap no other box come first, so that it is clear whose label this is. */
static bool find_place_in_box(const viewport *port, label_request wanted, rect *found) {
    const bool has_centre_dot = port->pane->config.method->structure == STRUCTURE_CENTRES;
    if (has_centre_dot && wanted.target.h > height_for_dot_and_label * wanted.height) {
        wanted.target.h = 2 * wanted.height; /* use only the top of the box, to clear the dot */
    }
    wanted.avoids_boxes = true;
    if (find_place_inside(port, &wanted, found)) {
        return true;
    }
    wanted.avoids_boxes = false;
    return find_place_inside(port, &wanted, found);
}

static bool find_place_beside_box(const viewport *port, label_request wanted, rect *found) {
    wanted.inset = OUTSIDE_GAP * port->line_width;
    wanted.avoids_boxes = true;
    if (find_place_outside(port, &wanted, found)) {
        return true;
    }
    wanted.avoids_boxes = false;
    return find_place_outside(port, &wanted, found);
}

static void place_label(const viewport *port, uint32_t box, rect area) {
    const label_request wanted = request_for(port, box, area);
    rect found;
    bool has_place = find_place_in_box(port, wanted, &found);
    if (!has_place && port->shows_numbers && is_centre_in_view(port, &port->boxes->boxes[box])) {
        has_place = find_place_beside_box(port, wanted, &found);
    }
    if (has_place) {
        take_place(port, (placed_label){.area = found, .box = box});
    }
}

static bool may_show_name(const viewport *port, uint32_t box, rect area) {
    if (is_dimmed(port, box) || area.h < label_font(port, area).size) {
        return false;
    }
    return box_name(port->boxes, box)[0] != '\0';
}

/* A dimmed box's number is not painted, but is still given a place, so that the other numbers do
 * not move when that box is lit again. */
void place_names(const viewport *port) {
    if (!has_names(port->boxes) && !port->shows_numbers) {
        return;
    }
    size_t tries = 0;
    for (uint32_t box = port->first_labelled_box; box < port->boxes->count; box++) {
        if (port->labels->count == MAX_BOX_LABELS || tries == MAX_TRIES) {
            return;
        }
        const rect area = visible_area(port, &port->boxes->boxes[box]);
        if (port->shows_numbers || may_show_name(port, box, area)) {
            place_label(port, box, area);
            tries++;
        }
    }
}

/* ---- Painting ---- */

static void paint_label(const viewport *port, const placed_label *label) {
    const theme *look = port->theme;
    const rect box = visible_area(port, &port->boxes->boxes[label->box]);
    const bool is_inside = contains(box, centre_of(label->area));
    const bool is_on_red = is_inside && has_bit(port->colliding, label->box);
    /* A patch hides any lines that pass under a number. */
    const int patch_width = label->area.w + 2 * PATCH_PADDING * port->line_width;
    const rect patch = centred(label->area, patch_width, label->area.h);
    if (!is_inside) {
        fill_rect(&port->canvas, patch, port->ground);
        paint_leader(port, patch, box, look->dim);
    } else if (port->shows_numbers) {
        const colour pale_blue = mix(port->ground, look->blue, look->tints.number_patch);
        const rect inside = grow(box, -port->line_width);
        fill_rect(&port->canvas, intersect(patch, inside), is_on_red ? look->red : pale_blue);
    }
    /* In both themes, the usual colour of text is hard to read on red. */
    const colour paint = is_on_red ? look->floor : look->text;
    const point start = {label->area.x, centre_of(label->area).y};
    draw_text(port->ui->glyphs, &port->canvas, start, label_font(port, box), paint,
              label_text(port, label->box).text);
}

void paint_names(const viewport *port) {
    for (size_t i = 0; i < port->labels->count; i++) {
        const placed_label *label = &port->labels->labels[i];
        if (label->box != BP_NONE && !is_dimmed(port, label->box)) {
            paint_label(port, label);
        }
    }
}
