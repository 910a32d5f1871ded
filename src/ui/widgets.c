#include "widgets.h"

#include <math.h>
#include <string.h>

void ui_rect(ui *self, rect area, double radius, colour paint) {
    add_shape(&self->list, (shape){SHAPE_RECT, paint, area, .radius = radius});
}

void ui_outline(ui *self, rect area, double radius, colour paint) {
    add_shape(&self->list, (shape){SHAPE_RECT, paint, area, .radius = radius, .width = 1});
}

void ui_line(ui *self, point from, point to, double width, colour paint) {
    add_shape(&self->list, (shape){SHAPE_LINE, paint, .points = {from, to}, .width = width});
}

void ui_dot(ui *self, point at, double radius, colour paint) {
    add_shape(&self->list,
              (shape){SHAPE_TRIANGLE, paint, .points = {at, at, at}, .radius = radius});
}

void ui_separator(ui *self) {
    const rect row = ui_row(self, 2 * self->theme->gap);
    ui_rect(self, centred(row, row.w, 1), 0, self->theme->edge);
}

void ui_icon(ui *self, rect area, icon shown, colour paint) {
    /* Each is two rounded triangles or lines: three corners, from its centre, and a radius. */
    static const double parts[][2][7] = {
        [ICON_PLAY] = {{-3, -5.5, 6, 0, -3, 5.5, 1}},
        [ICON_PAUSE] = {{-3.5, -5, -3.5, 5, -3.5, 5, 1.75}, {3.5, -5, 3.5, 5, 3.5, 5, 1.75}},
        [ICON_NEXT] = {{-5, -4.5, 2, 0, -5, 4.5, 1}, {5, -5, 5, 5, 5, 5, 1}},
        [ICON_BACK] = {{5, -4.5, -2, 0, 5, 4.5, 1}, {-5, -5, -5, 5, -5, 5, 1}},
        [ICON_UP] = {{-4, 2, 0, -2, 0, -2, 0.8}, {4, 2, 0, -2, 0, -2, 0.8}},
        [ICON_DOWN] = {{-4, -2, 0, 2, 0, 2, 0.8}, {4, -2, 0, 2, 0, 2, 0.8}},
        [ICON_TICK] = {{-5, 0.5, -1.5, 4, -1.5, 4, 1.1}, {5.5, -4, -1.5, 4, -1.5, 4, 1.1}},
        [ICON_CROSS] = {{-4, -4, 4, 4, 4, 4, 1.1}, {4, -4, -4, 4, -4, 4, 1.1}},
        [ICON_ARROW] = {{-6, 0, 2, 0, 2, 0, 1.1}, {1, -4, 6, 0, 1, 4, 0.8}},
        [ICON_STOP] = {{-4, -4, 4, -4, -4, 4, 1.5}, {4, 4, 4, -4, -4, 4, 1.5}}};
    const point at = centre_of(area);
    if (shown == ICON_RESTART) {
        ui_label(self, grow(area, ICON_SIZE), ALIGN_CENTRE, TEXT_STRONG, paint, "↺");
    }
    for (size_t i = 0; i < 2 && parts[shown][i][6] > 0; i++) {
        const double *p = parts[shown][i];
        add_shape(&self->list, (shape){SHAPE_TRIANGLE, paint,
                                       .points = {{at.x + p[0], at.y + p[1]},
                                                  {at.x + p[2], at.y + p[3]},
                                                  {at.x + p[4], at.y + p[5]}},
                                       .radius = p[6]});
    }
}

int ui_text_width(const ui *self, text_style style, const char *text) {
    return text ? (int)ceil(text_width(self->glyphs, self->theme->fonts[style], text, SIZE_MAX))
                : 0;
}

/* How many bytes of the text's first line fit in a width. */
static size_t bytes_that_fit(const ui *self, text_style style, double width, const char *text) {
    const char *end = text;
    while (*end && *end != '\n' &&
           (width -= text_width(self->glyphs, self->theme->fonts[style], end, 1)) > -1e-6) {
        decode_character(&end);
    }
    return (size_t)(end - text);
}

void ui_label(ui *self, rect area, alignment align, text_style style, colour paint,
              const char *text) {
    short_string shortened;
    if (ui_text_width(self, style, text) > area.w) {
        const size_t kept =
            bytes_that_fit(self, style, area.w - ui_text_width(self, style, "…"), text);
        shortened = format("%.*s…", (int)kept, text);
        text = shortened.text;
        self->truncated_labels++;
    }
    const int width = ui_text_width(self, style, text);
    area = (rect){area.x + (area.w - width) * (int)align / 2, area.y, width, area.h};
    add_shape(&self->list, (shape){SHAPE_TEXT,
                                   paint,
                                   area,
                                   {{area.x, centre_of(area).y}},
                                   .text = text,
                                   .type = self->theme->fonts[style]});
}

void ui_label_end(ui *self, rect area, text_style style, colour paint, const char *text) {
    const char *shown = text;
    while (*shown && ui_text_width(self, style, shown) +
                             (shown > text ? ui_text_width(self, style, "…") : 0) >
                         area.w) {
        decode_character(&shown);
    }
    ui_label(self, area, ALIGN_LEFT, style, paint,
             format("%s%s", shown > text ? "…" : "", shown).text);
}

void ui_text_left(ui *self, rect *row, text_style style, colour paint, const char *text) {
    ui_label(self, cut_left(row, min_int(ui_text_width(self, style, text), row->w)), ALIGN_LEFT,
             style, paint, text);
}

void ui_text_right(ui *self, rect *row, text_style style, colour paint, const char *text) {
    ui_label(self, cut_right(row, min_int(ui_text_width(self, style, text), row->w)), ALIGN_RIGHT,
             style, paint, text);
}

/* Takes a line off the text. It ends at a space, unless one word is too long for it. */
static short_string next_line(const ui *self, text_style style, int width, const char **text) {
    const char *start = *text;
    const char *end = start + bytes_that_fit(self, style, width, start);
    *text = end;
    while (*text > start && !strchr(" \n", **text)) {
        --*text;
    }
    *text = *text > start ? *text : end;
    if (*text == start && *start != '\n') {
        decode_character(text);
    }
    const short_string line = format("%.*s", (int)(*text - start), start);
    *text += **text == ' ' || **text == '\n';
    return line;
}

void ui_paragraph(ui *self, text_style style, colour paint, const char *text) {
    while (*text) {
        const rect row = ui_row(self, self->theme->line_heights[style]);
        ui_label(self, (rect){row.x, row.y, row.w + 1, row.h}, ALIGN_LEFT, style, paint,
                 next_line(self, style, row.w, &text).text);
    }
}

int ui_paragraph_height(const ui *self, text_style style, int width, const char *text) {
    int height = 0;
    for (; *text; height += self->theme->line_heights[style]) {
        next_line(self, style, width, &text);
    }
    return height;
}

/* What lies between a button's edge and its title, and between the parts that it has. */
enum { BUTTON_PADDING = 10, BUTTON_GAP = 6 };

int ui_button_width(const ui *self, const button *shown) {
    const int icons = (shown->before != NO_ICON) + (shown->after != NO_ICON);
    const int parts = icons + (shown->title != NULL) + (shown->key != NULL);
    return 2 * BUTTON_PADDING + icons * ICON_SIZE + (parts - 1) * BUTTON_GAP +
           ui_text_width(self, TEXT_BUTTON, shown->title) +
           ui_text_width(self, TEXT_SMALL, shown->key);
}

bool ui_button(ui *self, rect area, const button *shown) {
    const theme *look = self->theme;
    const bool is_solid = shown->look == BUTTON_SOLID;
    const bool is_hovered = ui_is_hovered(self, shown->name);
    const colour paint = is_solid ? look->panel : look->text;
    const colour dim = is_solid ? look->edge : look->dim;
    if (is_solid || shown->look == BUTTON_RAISED) {
        ui_rect(self, area, look->control_radius,
                mix(is_solid ? look->text : look->raised, look->dim, is_hovered ? 24 : 0));
    } else if (is_hovered) {
        ui_rect(self, area, look->control_radius, look->raised);
    }
    const int width = min_int(ui_button_width(self, shown), area.w);
    rect row = centred(area, width - 2 * BUTTON_PADDING, area.h);
    row.x = shown->look == BUTTON_ITEM ? area.x + BUTTON_PADDING : row.x;
    if (shown->before) {
        ui_icon(self, cut_left(&row, ICON_SIZE), shown->before,
                shown->before == ICON_STOP ? look->red : paint);
        cut_left(&row, BUTTON_GAP);
    }
    if (shown->key) {
        ui_text_right(self, &row, TEXT_SMALL, dim, shown->key);
        cut_right(&row, BUTTON_GAP);
    }
    if (shown->after) {
        ui_icon(self, cut_right(&row, ICON_SIZE), shown->after,
                shown->after == ICON_TICK ? look->accent : dim);
        cut_right(&row, BUTTON_GAP);
    }
    if (shown->title) {
        ui_text_left(self, &row, shown->look == BUTTON_ITEM ? TEXT_BODY : TEXT_BUTTON, paint,
                     shown->title);
    }
    return ui_control(self, area, shown->name, shown->tooltip);
}

bool ui_slider(ui *self, rect area, const char *name, double *fraction) {
    const rect track = centred(area, area.w, 4);
    const int done = (int)lround(*fraction * track.w);
    ui_rect(self, track, 2, self->theme->edge);
    ui_rect(self, (rect){track.x, track.y, done, track.h}, 2, self->theme->dim);
    ui_dot(self, (point){track.x + done, centre_of(track).y}, ui_is_hovered(self, name) ? 7.5 : 6,
           self->theme->text);
    return ui_drag(self, area, name, fraction);
}

void ui_text_field(ui *self, rect area, const char *text, const char *placeholder,
                   bool is_selected) {
    const theme *look = self->theme;
    const rect inside = centred(area, area.w - 2 * BUTTON_PADDING, look->line_heights[TEXT_BODY]);
    const int width = min_int(ui_text_width(self, TEXT_BODY, text), inside.w);
    ui_rect(self, area, look->control_radius, look->ground);
    ui_outline(self, area, look->control_radius, look->accent);
    ui_rect(self, (rect){inside.x, inside.y, is_selected ? width : 0, inside.h}, 2, look->edge);
    ui_label_end(self, (rect){inside.x + (text[0] ? 0 : 4), inside.y, inside.w, inside.h},
                 TEXT_BODY, text[0] ? look->text : look->dim, text[0] ? text : placeholder);
    ui_rect(self, (rect){inside.x + width + 1, inside.y, 1, inside.h}, 0, look->text);
}
