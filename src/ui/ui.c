#include "ui.h"

#include "widgets.h"

#include <math.h>
#include <string.h>

enum { TOOLTIP_DELAY_MS = 400, SCROLL_THRESHOLD = 8, WHEEL_UNITS = 48 };

static bool is_named(const control *one, const char *name) {
    return strncmp(one->name.text, name, sizeof one->name - 1) == 0;
}

static control_name name_of(const char *text) {
    control_name name;
    (void)snprintf(name.text, sizeof name.text, "%s", text);
    return name;
}

const control *ui_find(const ui *self, const char *name) {
    for (size_t i = self->control_count; i-- > 0;) {
        if (is_named(&self->controls[i], name) && self->controls[i].area.h > 0) {
            return &self->controls[i];
        }
    }
    return NULL;
}

static control control_under_pointer(const ui *self) {
    for (size_t i = self->control_count; i-- > 0;) {
        if (contains(self->controls[i].area, self->pointer)) {
            return self->controls[i];
        }
    }
    return (control){.tooltip = NULL};
}

static void scroll_by(ui *self, const control *over, double units) {
    panel *scrolled = &self->panels[over->panel];
    scrolled->scroll = (int)clamp(scrolled->scroll + round(units), 0, scrolled->max_scroll);
}

bool ui_move(ui *self, point to) {
    const control *held = &self->pressed;
    self->is_scrolling |= held->name.text[0] && !held->drags &&
                          self->panels[held->panel].max_scroll > 0 &&
                          fabs(to.y - self->pressed_at.y) > SCROLL_THRESHOLD;
    if (self->is_scrolling) {
        scroll_by(self, held, self->pointer.y - to.y);
    }
    self->pointer = to;
    const control over = control_under_pointer(self);
    self->hover_ms = is_named(&over, self->hovered.name.text) ? self->hover_ms : 0;
    self->hovered = over;
    return over.name.text[0];
}

bool ui_press(ui *self) {
    self->pressed = self->hovered = control_under_pointer(self);
    self->pressed_at = self->pointer;
    return self->pressed.name.text[0];
}

void ui_release(ui *self) {
    if (!self->is_scrolling && is_named(&self->hovered, self->pressed.name.text)) {
        self->clicked = self->pressed;
    }
    self->pressed = self->hovered = (control){.tooltip = NULL};
    self->is_scrolling = false;
}

bool ui_wheel(ui *self, double notches) {
    const control over = control_under_pointer(self);
    scroll_by(self, &over, -notches * WHEEL_UNITS);
    return over.name.text[0];
}

static const control *tooltip_owner(const ui *self) {
    const control *over =
        self->pressed.name.text[0] ? NULL : ui_find(self, self->hovered.name.text);
    return over && over->tooltip ? over : NULL;
}

bool ui_awaits_tooltip(const ui *self) {
    return tooltip_owner(self) && self->hover_ms < TOOLTIP_DELAY_MS;
}

void ui_begin(ui *self, rect screen) {
    self->screen = self->list.clip = screen;
    self->list.count = self->list.text_size = self->control_count = self->truncated_labels = 0;
}

/* Above its control in the lower half of the screen, and otherwise below it. */
static void add_tooltip(ui *self, const control *over) {
    const theme *look = self->theme;
    const rect inside = grow(self->screen, -look->gap);
    const int width =
        min_int(ui_text_width(self, TEXT_SMALL, over->tooltip), look->card_width) + 2 * look->gap;
    const bool is_above = over->area.y > inside.h / 2;
    const int top = is_above ? inside.y : over->area.y + over->area.h + look->gap;
    const int bottom = is_above ? over->area.y - look->gap : inside.y + inside.h;
    const int x =
        (int)clamp(centred(over->area, width, 0).x, inside.x, inside.x + inside.w - width);
    const size_t controls = self->control_count;
    ui_begin_panel(self, "tooltip", (rect){x, top, width, bottom - top},
                   is_above ? ANCHOR_BOTTOM : ANCHOR_TOP, look->gap);
    ui_paragraph(self, TEXT_SMALL, look->text, over->tooltip);
    ui_end_panel(self);
    self->control_count = controls; /* clicks go through it */
}

void ui_end(ui *self) {
    if (tooltip_owner(self) && !ui_awaits_tooltip(self)) {
        add_tooltip(self, tooltip_owner(self));
    }
    self->clicked = (control){.tooltip = NULL};
}

bool ui_control(ui *self, rect area, const char *name, const char *tooltip) {
    if (self->control_count < MAX_CONTROLS) {
        self->controls[self->control_count++] =
            (control){name_of(name), intersect(area, self->list.clip),
                      tooltip ? keep_text(&self->list, tooltip, strlen(tooltip)) : NULL,
                      .panel = self->open_panel.index};
    }
    return is_named(&self->clicked, name);
}

bool ui_is_hovered(const ui *self, const char *name) {
    return is_named(self->pressed.name.text[0] ? &self->pressed : &self->hovered, name);
}

bool ui_drag(ui *self, rect area, const char *name, double *fraction) {
    const int reach = self->theme->gap; /* so that a knob at either end can be taken */
    ui_control(self, (rect){area.x - reach, area.y, area.w + 2 * reach, area.h}, name, NULL);
    self->controls[self->control_count - 1].drags = true;
    if (is_named(&self->pressed, name)) {
        *fraction = clamp((self->pointer.x - area.x) / area.w, 0, 1);
    }
    return is_named(&self->pressed, name);
}

void ui_begin_panel(ui *self, const char *name, rect area, anchor place, int padding) {
    size_t index = 1; /* 0 stands for no panel */
    while (index + 1 < MAX_PANELS && self->panels[index].name.text[0] &&
           strcmp(self->panels[index].name.text, name) != 0) {
        index++;
    }
    self->panels[index].name = name_of(name);
    self->open_panel.index = index;
    self->open_panel.first_shape = self->list.count;
    self->open_panel.first_control = self->control_count;
    self->open_panel.area = area;
    self->open_panel.anchor = place;
    self->open_panel.padding = padding;
    ui_rect(self, area, self->theme->panel_radius, self->theme->panel);
    ui_outline(self, area, self->theme->panel_radius, self->theme->edge);
    ui_control(self, area, name, NULL);
    self->list.clip = grow(area, -2);
    self->room = grow(area, -padding);
    self->room.y -= self->panels[index].scroll;
}

/* Only now is the height of the contents known, so a panel that fits them is resized and moved. */
static rect fit_panel(ui *self, int height) {
    rect area = self->open_panel.area;
    const anchor place = self->open_panel.anchor;
    const int down = place == ANCHOR_TOP ? 0 : (area.h - height) / (place == ANCHOR_MIDDLE ? 2 : 1);
    area = (rect){area.x, area.y + down, area.w, height};
    for (size_t i = self->open_panel.first_shape; i < self->list.count; i++) {
        shape *one = &self->list.shapes[i];
        one->area.y += down;
        one->area = i < self->open_panel.first_shape + 2 ? area : one->area;
        for (size_t k = 0; k < COUNT_OF(one->points); k++) {
            one->points[k].y += down;
        }
    }
    for (size_t i = self->open_panel.first_control; i < self->control_count; i++) {
        self->controls[i].area.y += down;
        self->controls[i].area =
            i == self->open_panel.first_control ? area : self->controls[i].area;
    }
    return area;
}

rect ui_end_panel(ui *self) {
    rect area = self->open_panel.area;
    panel *ended = &self->panels[self->open_panel.index];
    const int height = self->room.y + ended->scroll - area.y + self->open_panel.padding;
    ended->max_scroll = max_int(height - area.h, 0);
    ended->scroll = min_int(ended->scroll, ended->max_scroll);
    if (ended->max_scroll > 0) {
        const rect track = grow(area, -self->theme->gap);
        ui_rect(self,
                (rect){area.x + area.w - 7, track.y + track.h * ended->scroll / height, 4,
                       track.h * area.h / height},
                2, self->theme->line);
    } else if (self->open_panel.anchor != ANCHOR_FILL) {
        area = fit_panel(self, height);
    }
    self->list.clip = self->screen;
    self->open_panel.index = 0;
    return area;
}

void ui_scroll_to_top(ui *self, const char *panel_name) {
    for (size_t i = 0; i < COUNT_OF(self->panels); i++) {
        if (strcmp(self->panels[i].name.text, panel_name) == 0) {
            self->panels[i].scroll = 0;
        }
    }
}

rect ui_row(ui *self, int height) {
    return cut_top(&self->room, height);
}
