/* The boxes' names and numbers. Each is written in its box if it fits there. A number that does
 * not fit goes above its box, and a name that does not is left out. */
#include "bits.h"
#include "pane_parts.h"

enum {
    MAX_NAMES = 1000,
    TALL_BOX = 24,    /* in units; a taller box gets the larger font */
    SPARE_PIXELS = 2, /* that a box needs beyond the width of its label */
    PATCH_PADDING = 2 /* on each side of a number, in thin lines */
};

/* As multiples of the font's size. */
static const double rise_above_box = 0.75;
static const double height_for_dot_and_label = 3;

typedef struct box_label {
    short_string text;
    font type;
    double width;
    rect box; /* the part of the box that is in view */
    bool is_red;
} box_label;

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

static void write_label(const viewport *port, const box_label *label, point centre, colour paint) {
    const point start = {centre.x - label->width / 2, centre.y};
    draw_text(port->ui->glyphs, &port->canvas, start, label->type, paint, label->text.text);
}

/* A patch of the box's colour hides any lines that pass under its number. */
static void paint_patch(const viewport *port, const box_label *label, point centre) {
    const theme *look = port->theme;
    const int width = (int)label->width + 2 * PATCH_PADDING * port->line_width;
    const rect middle = {.x = (int)centre.x, .y = (int)centre.y};
    const rect patch = centred(middle, width, (int)label->type.size);
    const rect inside = grow(label->box, -port->line_width);
    const colour pale_blue = mix(port->ground, look->blue, look->tints.number_patch);
    fill_rect(&port->canvas, intersect(patch, inside), label->is_red ? look->red : pale_blue);
}

static void paint_label_inside(const viewport *port, const box_label *label) {
    point centre = centre_of(label->box);
    const bool has_centre_dot = port->pane->config.method->structure == STRUCTURE_CENTRES;
    if (has_centre_dot && label->box.h > height_for_dot_and_label * label->type.size) {
        centre.y = label->box.y + label->type.size;
    }
    if (port->shows_numbers) {
        paint_patch(port, label, centre);
    }
    /* In both themes, the usual colour of text is hard to read on red. */
    write_label(port, label, centre, label->is_red ? port->theme->floor : port->theme->text);
}

static void paint_label_above(const viewport *port, const box_label *label) {
    const point centre = {centre_of(label->box).x,
                          label->box.y - label->type.size * rise_above_box};
    write_label(port, label, centre, port->theme->text);
}

static bool is_centre_in_view(const viewport *port, const bp_box *box) {
    const rect view_with_edges = grow(canvas_area(&port->canvas), 1);
    return contains(view_with_edges, project_centre(port, box));
}

/* Returns whether anything was written. */
static bool paint_label(const viewport *port, size_t index) {
    const bp_box *box = &port->boxes->boxes[index];
    const rect area = visible_area(port, box);
    const bool is_tall = area.h > TALL_BOX * port->screen.scale;
    const font type = scaled_font(port, is_tall ? TEXT_BUTTON : TEXT_SMALL);
    if (!port->shows_numbers) {
        if (area.h < type.size || box_name(port->boxes, index)[0] == '\0') {
            return false;
        }
    }
    box_label label = {.text = label_text(port, index),
                       .type = type,
                       .box = area,
                       .is_red = has_bit(port->colliding, index)};
    label.width = text_width(port->ui->glyphs, type, label.text.text, SIZE_MAX);
    if (area.w > label.width + SPARE_PIXELS && area.h > type.size) {
        paint_label_inside(port, &label);
        return true;
    }
    if (port->shows_numbers && is_centre_in_view(port, box)) {
        paint_label_above(port, &label);
        return true;
    }
    return false;
}

void paint_names(const viewport *port) {
    if (!has_names(port->boxes) && !port->shows_numbers) {
        return;
    }
    size_t written = 0;
    for (size_t i = 0; i < port->boxes->count && written < MAX_NAMES; i++) {
        if (is_dimmed(port, i)) {
            continue;
        }
        if (paint_label(port, i)) {
            written++;
        }
    }
}
