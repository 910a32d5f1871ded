/* The core of the widgets: which control has the pointer, tooltips, and scrolling panels. */
#include "ui.h"

#include "focus.h"
#include "widgets.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { TOOLTIP_DELAY_MS = 400, SCROLL_THRESHOLD = 8, WHEEL_UNITS = 48 };

/* The ring round the focused control lies RING_OFFSET outside it. */
enum { RING_OFFSET = 3, RING_WIDTH = 3 };

/* A panel's first shapes are its background and its border. */
enum { PANEL_FRAME_SHAPES = 2 };

/* A panel's contents are clipped this far inside its edge, so that they leave its border whole. */
enum { PANEL_CLIP_INSET = 2 };

enum { SCROLL_BAR_WIDTH = 4, SCROLL_BAR_INSET = 7 };

static const control no_control = {.panel = NO_PANEL};

static bool exists(const control *one) {
    return one->name.text[0] != '\0';
}

static bool is_named(const control *one, const char *name) {
    return strncmp(one->name.text, name, sizeof one->name - 1) == 0;
}

static control_name name_of(const char *text) {
    control_name name;
    (void)snprintf(name.text, sizeof name.text, "%s", text);
    return name;
}

const control *ui_find(const ui *self, const char *name) {
    for (size_t i = self->control_count; i > 0; i--) {
        const control *each = &self->controls[i - 1];
        if (is_named(each, name) && each->area.h > 0) {
            return each;
        }
    }
    return NULL;
}

static control control_under_pointer(const ui *self) {
    for (size_t i = self->control_count; i > 0; i--) {
        const control *each = &self->controls[i - 1];
        if (each->role != ROLE_PICTURE && contains(each->area, self->pointer)) {
            return *each;
        }
    }
    return no_control;
}

static void scroll_by(ui *self, const control *over, double units) {
    panel *scrolled = &self->panels[over->panel];
    scrolled->scroll = (int)clamp(scrolled->scroll + round(units), 0, scrolled->max_scroll);
}

/* Decides whether a press has become a drag of its slider or of its panel. A finger that swipes
 * across a slider leaves it alone, even if the panel has nothing to scroll. */
static void classify_drag(ui *self, point to) {
    const control *held = &self->pressed;
    if (!exists(held) || self->is_sliding || self->is_scrolling) {
        return;
    }
    const double across = fabs(to.x - self->pressed_at.x);
    const double down = fabs(to.y - self->pressed_at.y);
    if (held->drags && across > SCROLL_THRESHOLD && across > down) {
        self->is_sliding = true;
        return;
    }
    const bool can_scroll = self->panels[held->panel].max_scroll > 0;
    self->is_scrolling = (can_scroll || held->drags) && down > SCROLL_THRESHOLD;
}

bool ui_move(ui *self, point to) {
    classify_drag(self, to);
    if (self->is_scrolling) {
        /* Each position is rounded, so that many moves of under half a unit still add up. */
        scroll_by(self, &self->pressed, round(self->pointer.y) - round(to.y));
    }
    self->pointer = to;
    const control over = control_under_pointer(self);
    if (!is_named(&over, self->hovered.name.text)) {
        self->hover_ms = 0;
        self->focus.shows_tooltip = false;
    }
    self->hovered = over;
    return exists(&over);
}

bool ui_press(ui *self) {
    ui_clear_focus(self);
    self->hovered = control_under_pointer(self);
    self->pressed = self->hovered;
    self->pressed_at = self->pointer;
    self->is_sliding = self->pressed.drags && !self->uses_touch;
    return exists(&self->pressed);
}

void ui_release(ui *self) {
    const bool was_drag = self->is_scrolling || self->is_sliding;
    if (!was_drag && is_named(&self->hovered, self->pressed.name.text)) {
        self->clicked = self->pressed;
    }
    ui_cancel_press(self);
}

void ui_cancel_press(ui *self) {
    self->pressed = no_control;
    self->hovered = no_control;
    self->is_scrolling = false;
    self->is_sliding = false;
}

bool ui_wheel(ui *self, double notches) {
    const control over = control_under_pointer(self);
    scroll_by(self, &over, -notches * WHEEL_UNITS);
    return exists(&over);
}

/* The control that has just got the focus, or else the hovered one. NULL if it has no tooltip, or
 * if anything is pressed. */
static const control *tooltip_owner(const ui *self) {
    if (exists(&self->pressed)) {
        return NULL;
    }
    const control_name owner = self->focus.shows_tooltip ? self->focused : self->hovered.name;
    const control *over = ui_find(self, owner.text);
    if (!over || !over->tooltip) {
        return NULL;
    }
    return over;
}

bool ui_awaits_tooltip(const ui *self) {
    return tooltip_owner(self) && self->hover_ms < TOOLTIP_DELAY_MS;
}

void ui_begin(ui *self, rect screen) {
    assert(self->open_panel.index == NO_PANEL);
    self->focus.screen = self->screen; /* keeps the last pass's size, so that a resize is noticed */
    self->screen = screen;
    self->list.clip = screen;
    self->list.is_unrecorded = false;
    self->list.count = 0;
    self->list.text_size = 0;
    self->passages.count = 0;
    self->passages.announcement_count = 0;
    self->control_count = 0;
    self->truncated_labels = 0;
}

/* A tooltip lies above a control in the lower half of the screen, and below any other. */
static void add_tooltip(ui *self, const control *over) {
    const theme *look = self->theme;
    const rect inside = grow(self->screen, -look->gap);
    const int full_width = ui_text_width(self, TEXT_SMALL, over->tooltip);
    const int width = min_int(full_width, look->card_width) + 2 * look->gap;
    const int centred_x = centred(over->area, width, over->area.h).x;
    const int x = (int)clamp(centred_x, inside.x, inside.x + inside.w - width);

    int top = over->area.y + over->area.h + look->gap;
    int bottom = inside.y + inside.h;
    anchor place = ANCHOR_TOP;
    if (over->area.y > inside.h / 2) {
        top = inside.y;
        bottom = over->area.y - look->gap;
        place = ANCHOR_BOTTOM;
    }

    const size_t controls_before = self->control_count;
    ui_begin_panel(self, "tooltip", (rect){x, top, width, bottom - top}, place, look->gap);
    ui_paragraph(self, TEXT_SMALL, look->text, over->tooltip);
    ui_end_panel(self);
    /* The tooltip's panel is taken off the list of controls, so that clicks go through it. */
    self->control_count = controls_before;
}

static control *add_control(ui *self, rect area, const char *name, const char *tooltip) {
    assert(self->control_count < MAX_CONTROLS);
    control *added = &self->controls[self->control_count];
    self->control_count++;
    *added = (control){.name = name_of(name),
                       .area = intersect(area, self->list.clip),
                       .whole_area = area,
                       .is_unrecorded = self->list.is_unrecorded,
                       .is_pinned = self->open_panel.is_pinning,
                       .panel = self->open_panel.index};
    if (tooltip) {
        added->tooltip = keep_text(&self->list, tooltip, strlen(tooltip));
    }
    return added;
}

static void add_focus_ring(ui *self) {
    const control *focused = ui_focused_control(self);
    if (!focused || focused->area.h <= 0) {
        return;
    }
    const control *frame = ui_panel_of(self, focused);
    const rect bounds = frame ? frame->area : self->screen;
    add_shape(&self->list, (shape){.kind = SHAPE_RECT,
                                   .paint = self->theme->accent,
                                   .area = intersect(grow(focused->area, RING_OFFSET), bounds),
                                   .radius = self->theme->control_radius + RING_OFFSET,
                                   .width = RING_WIDTH});
}

void ui_end(ui *self) {
    assert(self->open_panel.index == NO_PANEL);
    ui_update_focus(self);
    self->list.is_unrecorded = true;
    add_focus_ring(self);
    const control *owner = tooltip_owner(self);
    if (owner && self->hover_ms >= TOOLTIP_DELAY_MS) {
        add_tooltip(self, owner);
    }
    self->clicked = no_control;
    self->slid = (slider_change){.steps = 0};
}

bool ui_control(ui *self, rect area, const char *name, const char *tooltip) {
    add_control(self, area, name, tooltip);
    return is_named(&self->clicked, name);
}

control *ui_last_control(ui *self) {
    assert(self->control_count > 0);
    return &self->controls[self->control_count - 1];
}

control *ui_describe(ui *self, control_role role, const char *label, const char *value) {
    control *described = ui_last_control(self);
    described->role = role;
    if (label) {
        described->label = keep_text(&self->list, label, strlen(label));
    }
    if (value) {
        described->value = keep_text(&self->list, value, strlen(value));
    }
    return described;
}

bool ui_is_hovered(const ui *self, const char *name) {
    if (exists(&self->pressed)) {
        return is_named(&self->pressed, name);
    }
    return is_named(&self->hovered, name);
}

bool ui_drag(ui *self, rect area, const char *name, double *fraction) {
    /* The control is wider than its area, so that a knob at either end can be grabbed. */
    const int margin = self->theme->gap;
    const rect widened = {area.x - margin, area.y, area.w + 2 * margin, area.h};
    control *added = add_control(self, widened, name, NULL);
    added->drags = true;
    added->fraction = *fraction;
    if (is_named(added, self->slid.name.text)) {
        *fraction = self->slid.fraction;
        return true;
    }
    const bool is_dragged = self->is_sliding && is_named(&self->pressed, name);
    const bool is_tapped = is_named(&self->clicked, name);
    if (!is_dragged && !is_tapped) {
        return false;
    }
    *fraction = clamp((self->pointer.x - area.x) / area.w, 0, 1);
    return true;
}

/* The index of the panel with this name, or else of the first unused one, or else NO_PANEL. */
static size_t panel_index(const ui *self, const char *name) {
    for (size_t i = NO_PANEL + 1; i < COUNT_OF(self->panels); i++) {
        const char *known = self->panels[i].name.text;
        if (known[0] == '\0' || strcmp(known, name) == 0) {
            return i;
        }
    }
    return NO_PANEL;
}

void ui_begin_panel(ui *self, const char *name, rect area, anchor place, int padding) {
    assert(self->open_panel.index == NO_PANEL && "panels do not nest");
    const size_t index = panel_index(self, name);
    assert(index != NO_PANEL && "there are more than MAX_PANELS panels");
    self->panels[index].name = name_of(name);
    self->panels[index].scrolled_part = (rect){0};
    self->open_panel.index = index;
    self->open_panel.first_shape = self->list.count;
    self->open_panel.first_control = self->control_count;
    self->open_panel.area = area;
    self->open_panel.anchor = place;
    self->open_panel.padding = padding;
    ui_rect(self, area, self->theme->panel_radius, self->theme->panel);
    ui_outline(self, area, self->theme->panel_radius, self->theme->edge);
    control *frame = add_control(self, area, name, NULL);
    frame->role = ROLE_PANEL;
    self->panels[index].shown_scroll = self->panels[index].scroll;
    self->list.clip = grow(area, -PANEL_CLIP_INSET);
    self->room = grow(area, -padding);
    self->room.y -= self->panels[index].scroll;
}

void ui_begin_pinned_panel(ui *self, const char *name, rect area, int padding) {
    ui_begin_panel(self, name, area, ANCHOR_FILL, padding);
    self->room = grow(area, -padding);
    self->open_panel.is_pinning = true;
    self->open_panel.scrolled_height = 0;
}

void ui_begin_scrolled_part(ui *self, rect part) {
    assert(self->open_panel.is_pinning);
    panel *open = &self->panels[self->open_panel.index];
    open->scrolled_part = part;
    self->open_panel.is_pinning = false;
    self->list.clip.y = part.y;
    self->list.clip.h = part.h;
    self->room = part;
    self->room.y -= open->scroll;
}

void ui_end_scrolled_part(ui *self) {
    const panel *open = &self->panels[self->open_panel.index];
    self->open_panel.scrolled_height = self->room.y + open->scroll - open->scrolled_part.y;
    self->open_panel.is_pinning = true;
    self->list.clip = grow(self->open_panel.area, -PANEL_CLIP_INSET);
}

/* Shrinks the open panel to `height`, the height of its contents. Then moves the panel, with the
 * shapes and controls already added to it, to the position that its anchor asks for. */
static rect fit_panel(ui *self, int height) {
    rect area = self->open_panel.area;
    int shift_y = 0;
    if (self->open_panel.anchor == ANCHOR_MIDDLE) {
        shift_y = (area.h - height) / 2;
    } else if (self->open_panel.anchor == ANCHOR_BOTTOM) {
        shift_y = area.h - height;
    }
    area.y += shift_y;
    area.h = height;

    for (size_t i = self->open_panel.first_shape; i < self->list.count; i++) {
        shape *one = &self->list.shapes[i];
        if (i < self->open_panel.first_shape + PANEL_FRAME_SHAPES) {
            one->area = area;
        } else {
            one->area.y += shift_y;
        }
        for (size_t k = 0; k < COUNT_OF(one->points); k++) {
            one->points[k].y += shift_y;
        }
    }
    /* The first control is the panel itself. */
    self->controls[self->open_panel.first_control].area = area;
    self->controls[self->open_panel.first_control].whole_area = area;
    for (size_t i = self->open_panel.first_control + 1; i < self->control_count; i++) {
        self->controls[i].area.y += shift_y;
        self->controls[i].whole_area.y += shift_y;
    }
    return area;
}

static void add_scroll_bar(ui *self, rect area, int scroll, int content_height) {
    const rect track = grow(area, -self->theme->gap);
    const rect bar = {.x = area.x + area.w - SCROLL_BAR_INSET,
                      .y = track.y + track.h * scroll / content_height,
                      .w = SCROLL_BAR_WIDTH,
                      .h = track.h * area.h / content_height};
    ui_rect(self, bar, SCROLL_BAR_WIDTH / 2.0, self->theme->line);
}

rect ui_end_panel(ui *self) {
    assert(self->open_panel.index != NO_PANEL);
    rect area = self->open_panel.area;
    panel *ended = &self->panels[self->open_panel.index];
    const int content_top = area.y - ended->scroll;
    int content_height = self->room.y + self->open_panel.padding - content_top;
    rect view = area;
    if (self->open_panel.is_pinning) {
        content_height = self->open_panel.scrolled_height;
        view.y = ended->scrolled_part.y;
        view.h = ended->scrolled_part.h;
    }
    ended->max_scroll = max_int(content_height - view.h, 0);
    ended->scroll = min_int(ended->scroll, ended->max_scroll);
    if (ended->max_scroll > 0) {
        add_scroll_bar(self, view, ended->scroll, content_height);
    } else if (self->open_panel.anchor != ANCHOR_FILL) {
        area = fit_panel(self, content_height);
    }
    self->list.clip = self->screen;
    self->open_panel.index = NO_PANEL;
    self->open_panel.is_pinning = false;
    return area;
}

void ui_scroll_to_top(ui *self, const char *panel_name) {
    self->panels[panel_index(self, panel_name)].scroll = 0;
}

rect ui_row(ui *self, int height) {
    return cut_top(&self->room, height);
}
