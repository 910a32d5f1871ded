#include "widgets.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { BUTTON_PADDING = 10, BUTTON_GAP = 6 }; /* inside a button's edge, and between its parts */
enum { HOVER_TINT = 24 };                     /* out of 256 */
enum { SLIDER_TRACK_HEIGHT = 4, SELECTION_RADIUS = 2 };
enum { PLACEHOLDER_INDENT = 4 };         /* keeps a text field's placeholder clear of the caret */
enum { CARET_WIDTH = 1, CARET_GAP = 1 }; /* the gap is between the text and the caret */

static const double hovered_knob_scale = 1.25;

void ui_rect(ui *self, rect area, double radius, colour paint) {
    add_shape(&self->list,
              (shape){.kind = SHAPE_RECT, .paint = paint, .area = area, .radius = radius});
}

void ui_outline(ui *self, rect area, double radius, colour paint) {
    const shape outline = {
        .kind = SHAPE_RECT, .paint = paint, .area = area, .radius = radius, .width = 1};
    add_shape(&self->list, outline);
}

void ui_line(ui *self, point from, point to, double width, colour paint) {
    const shape line = {.kind = SHAPE_LINE, .paint = paint, .points = {from, to}, .width = width};
    add_shape(&self->list, line);
}

/* A dot is a rounded triangle whose three corners are the same point. */
void ui_dot(ui *self, point at, double radius, colour paint) {
    const shape dot = {
        .kind = SHAPE_TRIANGLE, .paint = paint, .points = {at, at, at}, .radius = radius};
    add_shape(&self->list, dot);
}

void ui_separator(ui *self) {
    const rect row = ui_row(self, 2 * self->theme->gap);
    const rect line = centred(row, row.w, 1);
    ui_rect(self, line, /*radius=*/0, self->theme->edge);
}

/* A triangle with round corners, or a line with round ends if two corners are the same. */
typedef struct icon_part {
    point corners[3]; /* from the icon's centre */
    double radius;    /* 0 in an unused part */
} icon_part;

enum { PARTS_PER_ICON = 3 };

/* Each part is written as {{three corners}, radius}. */
static const icon_part icon_parts[][PARTS_PER_ICON] = {
    [ICON_PLAY] = {{{{-3, -5.5}, {6, 0}, {-3, 5.5}}, 1}},
    [ICON_PAUSE] = {{{{-3.5, -5}, {-3.5, 5}, {-3.5, 5}}, 1.75},
                    {{{3.5, -5}, {3.5, 5}, {3.5, 5}}, 1.75}},
    [ICON_NEXT] = {{{{-5, -4.5}, {2, 0}, {-5, 4.5}}, 1}, {{{5, -5}, {5, 5}, {5, 5}}, 1}},
    [ICON_BACK] = {{{{5, -4.5}, {-2, 0}, {5, 4.5}}, 1}, {{{-5, -5}, {-5, 5}, {-5, 5}}, 1}},
    [ICON_UP] = {{{{-4, 2}, {0, -2}, {0, -2}}, 0.8}, {{{4, 2}, {0, -2}, {0, -2}}, 0.8}},
    [ICON_DOWN] = {{{{-4, -2}, {0, 2}, {0, 2}}, 0.8}, {{{4, -2}, {0, 2}, {0, 2}}, 0.8}},
    [ICON_TICK] = {{{{-5, 0.5}, {-1.5, 4}, {-1.5, 4}}, 1.1},
                   {{{5.5, -4}, {-1.5, 4}, {-1.5, 4}}, 1.1}},
    [ICON_CROSS] = {{{{-4, -4}, {4, 4}, {4, 4}}, 1.1}, {{{4, -4}, {-4, 4}, {-4, 4}}, 1.1}},
    [ICON_ARROW] = {{{{-6, 0}, {2, 0}, {2, 0}}, 1.1}, {{{1, -4}, {6, 0}, {1, 4}}, 0.8}},
    [ICON_OUT] = {{{{-4, 4}, {4, -4}, {4, -4}}, 0.8},
                  {{{-2, -4}, {4, -4}, {4, -4}}, 0.8},
                  {{{4, 2}, {4, -4}, {4, -4}}, 0.8}},
    [ICON_STOP] = {{{{-4, -4}, {4, -4}, {-4, 4}}, 1.5}, {{{4, 4}, {4, -4}, {-4, 4}}, 1.5}},
};

static void add_icon_part(ui *self, point centre, const icon_part *part, colour paint) {
    shape triangle = {.kind = SHAPE_TRIANGLE, .paint = paint, .radius = part->radius};
    for (size_t i = 0; i < COUNT_OF(part->corners); i++) {
        triangle.points[i] = (point){centre.x + part->corners[i].x, centre.y + part->corners[i].y};
    }
    add_shape(&self->list, triangle);
}

void ui_icon(ui *self, rect area, icon shown, colour paint) {
    assert(shown < COUNT_OF(icon_parts));
    if (shown == ICON_RESTART) {
        ui_label(self, grow(area, ICON_SIZE), ALIGN_CENTRE, TEXT_STRONG, paint, "↺");
        return;
    }
    for (size_t i = 0; i < PARTS_PER_ICON; i++) {
        const icon_part *part = &icon_parts[shown][i];
        if (part->radius > 0) {
            add_icon_part(self, centre_of(area), part, paint);
        }
    }
}

int ui_text_width(const ui *self, text_style style, const char *text) {
    if (!text) {
        return 0;
    }
    return (int)ceil(text_width(self->glyphs, self->theme->fonts[style], text, SIZE_MAX));
}

/* How many bytes of the text's first line fit in a width. */
static size_t bytes_that_fit(const ui *self, text_style style, double width, const char *text) {
    const char *end = text;
    const double rounding_error = 1e-6;
    while (*end && *end != '\n') {
        /* Asking for one byte measures the whole character that begins there. */
        width -= text_width(self->glyphs, self->theme->fonts[style], end, /*bytes=*/1);
        if (width <= -rounding_error) {
            break;
        }
        decode_character(&end);
    }
    return (size_t)(end - text);
}

void ui_label(ui *self, rect area, alignment align, text_style style, colour paint,
              const char *text) {
    const char *whole_text = text;
    short_string shortened;
    if (ui_text_width(self, style, text) > area.w) {
        const size_t kept =
            bytes_that_fit(self, style, area.w - ui_text_width(self, style, "…"), text);
        shortened = format("%.*s…", (int)kept, text);
        text = shortened.text;
        self->truncated_labels++;
    }
    const int width = ui_text_width(self, style, text);
    if (align == ALIGN_CENTRE) {
        area.x += (area.w - width) / 2;
    } else if (align == ALIGN_RIGHT) {
        area.x += area.w - width;
    }
    area.w = width;
    ui_begin_passage(self);
    add_shape(&self->list, (shape){.kind = SHAPE_TEXT,
                                   .paint = paint,
                                   .area = area,
                                   .points = {{area.x, centre_of(area).y}},
                                   .text = text,
                                   .type = self->theme->fonts[style]});
    ui_end_passage(self, PASSAGE_LABEL, whole_text);
}

void ui_label_end(ui *self, rect area, text_style style, colour paint, const char *text) {
    const char *ellipsis = "";
    int room = area.w;
    while (*text && ui_text_width(self, style, text) > room) {
        decode_character(&text);
        ellipsis = "…";
        room = area.w - ui_text_width(self, style, ellipsis);
    }
    ui_label(self, area, ALIGN_LEFT, style, paint, format("%s%s", ellipsis, text).text);
}

/* A line ends after the last word that fits. A word that is too long for a line is split. */
static const char *end_of_line(const ui *self, text_style style, int width, const char *start) {
    const char *limit = start + bytes_that_fit(self, style, width, start);
    for (const char *end = limit; end > start; end--) {
        if (*end == ' ' || *end == '\n' || *end == '\0') {
            return end;
        }
    }
    /* Even if nothing fits, the line takes one character, so that the paragraph ends. */
    if (limit == start && *start != '\n') {
        decode_character(&limit);
    }
    return limit;
}

void ui_text_left(ui *self, rect *row, text_style style, colour paint, const char *text) {
    const int width = min_int(ui_text_width(self, style, text), row->w);
    const rect area = cut_left(row, width);
    ui_label(self, area, ALIGN_LEFT, style, paint, text);
}

void ui_text_right(ui *self, rect *row, text_style style, colour paint, const char *text) {
    const int width = min_int(ui_text_width(self, style, text), row->w);
    const rect area = cut_right(row, width);
    ui_label(self, area, ALIGN_RIGHT, style, paint, text);
}

/* Returns the text's first line, and advances past it. */
static short_string next_line(const ui *self, text_style style, int width, const char **text) {
    const char *start = *text;
    const char *end = end_of_line(self, style, width, start);
    const bool ends_at_separator = *end == ' ' || *end == '\n';
    *text = ends_at_separator ? end + 1 : end;
    return format("%.*s", (int)(end - start), start);
}

void ui_paragraph(ui *self, text_style style, colour paint, const char *text) {
    const char *whole_text = text;
    ui_begin_passage(self);
    while (*text) {
        rect row = ui_row(self, self->theme->line_heights[style]);
        const short_string line = next_line(self, style, row.w, &text);
        row.w++; /* ui_label rounds the width up, and must not shorten a line that just fits */
        ui_label(self, row, ALIGN_LEFT, style, paint, line.text);
    }
    ui_end_passage(self, PASSAGE_PARAGRAPH, whole_text);
}

int ui_paragraph_height(const ui *self, text_style style, int width, const char *text) {
    int height = 0;
    while (*text) {
        next_line(self, style, width, &text);
        height += self->theme->line_heights[style];
    }
    return height;
}

const char *ui_key_name(const ui *self, const char *key) {
    return key && self->shows_keys ? key : "";
}

static int width_of_parts(const ui *self, const button *shown) {
    /* Each part is counted with a gap after it, which the last part does not have. */
    int width = 2 * BUTTON_PADDING - BUTTON_GAP;
    if (shown->before != NO_ICON) {
        width += ICON_SIZE + BUTTON_GAP;
    }
    if (shown->title) {
        width += ui_text_width(self, TEXT_BUTTON, shown->title) + BUTTON_GAP;
    }
    if (shown->after != NO_ICON) {
        width += ICON_SIZE + BUTTON_GAP;
    }
    if (ui_key_name(self, shown->key)[0]) {
        width += ui_text_width(self, TEXT_SMALL, shown->key) + BUTTON_GAP;
    }
    return width;
}

int ui_button_width(const ui *self, const button *shown) {
    return max_int(width_of_parts(self, shown), self->theme->min_button_width);
}

static void add_button_background(ui *self, rect area, const button *shown) {
    const theme *look = self->theme;
    const bool is_hovered = ui_is_hovered(self, shown->name);
    const uint32_t tint = is_hovered ? HOVER_TINT : 0;
    area = grow(area, -look->button_inset);
    if (shown->look == BUTTON_SOLID) {
        ui_rect(self, area, look->control_radius, mix(look->text, look->dim, tint));
    } else if (shown->look == BUTTON_RAISED) {
        ui_rect(self, area, look->control_radius, mix(look->raised, look->dim, tint));
    } else if (is_hovered) {
        ui_rect(self, area, look->control_radius, look->raised);
    }
}

static control_role role_of_button(const ui *self, const button *shown) {
    if (shown->look != BUTTON_ITEM) {
        return shown->is_checkable ? ROLE_TOGGLE : ROLE_BUTTON;
    }
    const control *frame = &self->controls[self->open_panel.first_control];
    return frame->role == ROLE_MENU ? ROLE_MENU_ITEM : ROLE_LIST_ITEM;
}

static const char *label_of_button(const button *shown) {
    if (shown->label) {
        return shown->label;
    }
    return shown->title ? shown->title : shown->tooltip;
}

static void describe_button(ui *self, const button *shown) {
    control *added = ui_describe(self, role_of_button(self, shown), label_of_button(shown), NULL);
    added->is_checkable = shown->is_checkable;
    added->is_on = shown->is_on;
    added->is_default = shown->look == BUTTON_SOLID && !shown->is_checkable;
}

bool ui_button(ui *self, rect area, const button *shown) {
    const theme *look = self->theme;
    const bool is_solid = shown->look == BUTTON_SOLID;
    const colour paint = is_solid ? look->panel : look->text;
    const colour dim = is_solid ? look->edge : look->dim;
    add_button_background(self, area, shown);

    const int width = min_int(width_of_parts(self, shown), area.w);
    rect row = centred(area, width - 2 * BUTTON_PADDING, area.h);
    if (shown->look == BUTTON_ITEM) {
        row.x = area.x + BUTTON_PADDING;
    }
    if (shown->before != NO_ICON) {
        const rect icon_area = cut_left(&row, ICON_SIZE);
        const colour icon_colour = shown->before == ICON_STOP ? look->red : paint;
        ui_icon(self, icon_area, shown->before, icon_colour);
        cut_left(&row, BUTTON_GAP);
    }
    if (ui_key_name(self, shown->key)[0]) {
        ui_text_right(self, &row, TEXT_SMALL, dim, shown->key);
        cut_right(&row, BUTTON_GAP);
    }
    if (shown->after != NO_ICON) {
        const rect icon_area = cut_right(&row, ICON_SIZE);
        const colour icon_colour = shown->after == ICON_TICK ? look->accent : dim;
        ui_icon(self, icon_area, shown->after, icon_colour);
        cut_right(&row, BUTTON_GAP);
    }
    if (shown->title) {
        const text_style style = shown->look == BUTTON_ITEM ? TEXT_BODY : TEXT_BUTTON;
        ui_text_left(self, &row, style, paint, shown->title);
    }
    const bool is_clicked = ui_control(self, area, shown->name, shown->tooltip);
    describe_button(self, shown);
    return is_clicked;
}

bool ui_slider(ui *self, rect area, const slider_info *shown, double *fraction) {
    const rect track = centred(area, area.w, SLIDER_TRACK_HEIGHT);
    const double track_radius = SLIDER_TRACK_HEIGHT / 2.0;
    const rect filled = {track.x, track.y, (int)lround(*fraction * track.w), track.h};
    const point knob = {filled.x + filled.w, centre_of(track).y};
    double knob_radius = self->theme->knob_radius;
    if (ui_is_hovered(self, shown->name)) {
        knob_radius *= hovered_knob_scale;
    }
    ui_rect(self, track, track_radius, self->theme->edge);
    ui_rect(self, filled, track_radius, self->theme->dim);
    ui_dot(self, knob, knob_radius, self->theme->text);
    const bool is_moved = ui_drag(self, area, shown->name, fraction);
    control *added = ui_describe(self, ROLE_SLIDER, shown->label, shown->value);
    added->steps = shown->steps;
    return is_moved;
}

void ui_text_field(ui *self, rect area, const text_field *shown) {
    const char *text = shown->text;
    const theme *look = self->theme;
    const rect inside = centred(area, area.w - 2 * BUTTON_PADDING, look->line_heights[TEXT_BODY]);
    const int width = min_int(ui_text_width(self, TEXT_BODY, text), inside.w);
    ui_rect(self, area, look->control_radius, look->ground);
    /* The outline has the focus ring's colour, unless that ring is on show on any control. */
    const bool has_ring = self->focused.text[0] != '\0';
    ui_outline(self, area, look->control_radius, has_ring ? look->line : look->accent);
    if (shown->is_selected) {
        const rect selection = {inside.x, inside.y, width, inside.h};
        ui_rect(self, selection, SELECTION_RADIUS, look->edge);
    }
    if (text[0]) {
        ui_label_end(self, inside, TEXT_BODY, look->text, text);
    } else {
        const rect indented = {inside.x + PLACEHOLDER_INDENT, inside.y, inside.w, inside.h};
        ui_label_end(self, indented, TEXT_BODY, look->dim, shown->placeholder);
    }
    const rect caret = {inside.x + width + CARET_GAP, inside.y, CARET_WIDTH, inside.h};
    ui_rect(self, caret, /*radius=*/0, look->text);
    ui_control(self, area, shown->name, NULL);
    control *added = ui_describe(self, ROLE_TEXT_FIELD, shown->label, text);
    added->is_default = true;
}
