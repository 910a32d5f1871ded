/* Moving the focus, and using the control that has it. */
#include "focus.h"

#include <math.h>
#include <string.h>

const control *ui_focused_control(const ui *self) {
    if (!self->focused.text[0]) {
        return NULL;
    }
    return ui_find_focusable(self, self->focused.text);
}

/* If there is room, a row's height above and below the control is scrolled into view too. */
void ui_scroll_into_view(ui *self, const control *target) {
    const control *frame = ui_panel_of(self, target);
    if (!frame || frame == target || target->is_pinned) {
        return;
    }
    panel *scrolled = &self->panels[target->panel];
    const rect view = scrolled->scrolled_part.h > 0 ? scrolled->scrolled_part : frame->whole_area;
    const rect area = target->whole_area;
    const int margin = (int)clamp((view.h - area.h) / 2.0, 0, self->theme->row_height);
    const int hidden_above = view.y + margin - area.y;
    const int hidden_below = area.y + area.h + margin - (view.y + view.h);
    int scroll = scrolled->shown_scroll;
    if (hidden_above > 0) {
        scroll -= hidden_above;
    } else if (hidden_below > 0) {
        /* A control that is taller than the view keeps its top in view. */
        const int room_above = -hidden_above;
        scroll += min_int(hidden_below, room_above);
    }
    scrolled->scroll = (int)clamp(scroll, 0, scrolled->max_scroll);
}

static void remember_place(ui *self, const control *focused) {
    self->focus.area = focused->whole_area;
    self->focus.panel = focused->panel;
}

void ui_focus(ui *self, const control *target) {
    self->focused = target->name;
    self->focus.shows_tooltip = true;
    self->hover_ms = 0;
    remember_place(self, target);
    ui_scroll_into_view(self, target);
}

void ui_clear_focus(ui *self) {
    self->focused = (control_name){""};
    self->focus = (focus_state){.popup = self->focus.popup};
}

static const control *first_with_role(const control_list *order, control_role role) {
    for (size_t i = 0; i < order->count; i++) {
        if (order->at[i]->role == role) {
            return order->at[i];
        }
    }
    return NULL;
}

void ui_focus_text_field(ui *self) {
    if (!ui_focused_control(self)) {
        return;
    }
    const control_list order = ui_focus_order(self);
    const control *field = first_with_role(&order, ROLE_TEXT_FIELD);
    if (field) {
        ui_focus(self, field);
    }
}

void ui_move_focus(ui *self, int direction) {
    const control_list order = ui_focus_order(self);
    if (order.count == 0) {
        return;
    }
    const control *focused = ui_focused_control(self);
    const size_t last = order.count - 1;
    const bool is_forwards = direction > 0;
    size_t next = is_forwards ? 0 : last; /* if no control has the focus */
    for (size_t i = 0; focused && i < order.count; i++) {
        if (order.at[i] == focused) {
            const size_t after = (i + 1) % order.count;
            const size_t before = (i + order.count - 1) % order.count;
            next = is_forwards ? after : before;
        }
    }
    ui_focus(self, order.at[next]);
}

/* ---- Using a control ---- */

/* Puts the name first among those that were activated. A name is listed only once. */
static void remember_activated(focus_state *focus, control_name name) {
    const size_t last = COUNT_OF(focus->activated) - 1;
    size_t place = 0;
    while (place < last && strcmp(focus->activated[place].text, name.text) != 0) {
        place++;
    }
    memmove(focus->activated + 1, focus->activated, place * sizeof name);
    focus->activated[0] = name;
}

void ui_activate(ui *self, const control *target) {
    if (target->drags) {
        return; /* a click would move the slider to wherever the pointer is */
    }
    self->clicked = *target;
    self->focus.shows_tooltip = false;
    remember_activated(&self->focus, target->name);
}

void ui_set_slider(ui *self, const control *target, double fraction) {
    self->slid = (slider_change){.name = target->name, .fraction = clamp(fraction, 0, 1)};
}

/* If the knob lies between two steps, its first move is to the next step in that direction. */
void ui_step_slider(ui *self, const control *target, int steps) {
    const double rounding_error = 1e-6;
    const double place = target->fraction * target->steps;
    const double start = steps > 0 ? floor(place + rounding_error) : ceil(place - rounding_error);
    ui_set_slider(self, target, (start + steps) / max_int(target->steps, 1));
    self->slid.steps = steps;
}

/* ---- Following the screen's changes ---- */

/* The screen's main control, or NULL if it has no controls. The first control is the last resort,
 * because it is often Close, and pressing Enter twice would then close what had just opened. */
static const control *default_control(const control_list *order) {
    for (size_t i = 0; i < order->count; i++) {
        if (order->at[i]->is_default) {
            return order->at[i];
        }
    }
    const control *item = first_with_role(order, ROLE_LIST_ITEM);
    if (item) {
        return item;
    }
    const control *picture = first_with_role(order, ROLE_PICTURE);
    if (picture) {
        return picture;
    }
    return order->count > 0 ? order->at[0] : NULL;
}

/* The control that is nearest to where the focus was, on the same panel. NULL if there is none. */
static const control *nearest_on_panel(const ui *self, const control_list *order) {
    const point from = centre_of(self->focus.area);
    const control *nearest = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < order->count; i++) {
        const control *each = order->at[i];
        const point to = centre_of(each->whole_area);
        const double distance = hypot(to.x - from.x, to.y - from.y);
        if (each->panel == self->focus.panel && distance < least) {
            nearest = each;
            least = distance;
        }
    }
    return nearest;
}

/* Where the focus goes when its control is gone. If the whole panel is gone, the control that was
 * last activated and is still there is likely the one that opened it. */
static const control *successor(const ui *self) {
    const control_list order = ui_focus_order(self);
    const control *nearest = nearest_on_panel(self, &order);
    if (nearest && self->focus.panel != NO_PANEL) {
        return nearest;
    }
    for (size_t i = 0; i < COUNT_OF(self->focus.activated); i++) {
        const control *opener = ui_find_focusable(self, self->focus.activated[i].text);
        if (opener) {
            return opener;
        }
    }
    return default_control(&order);
}

static void focus_or_clear(ui *self, const control *target) {
    if (target) {
        ui_focus(self, target);
    } else {
        self->focused = (control_name){""};
    }
    self->focus.shows_tooltip = false;
}

/* Moves the focus into a menu or a dialog that has just opened, or back when it has closed. */
static void follow_popup(ui *self) {
    focus_state *focus = &self->focus;
    const control *popup = ui_popup(self);
    const control_name name = popup ? popup->name : (control_name){""};
    if (strcmp(name.text, focus->popup.text) == 0) {
        return;
    }
    if (!focus->popup.text[0]) {
        focus->before_popup = self->focused;
    }
    focus->popup = name;
    if (!popup) {
        self->focused = focus->before_popup;
    } else if (focus->follows_keys) {
        const control_list order = ui_focus_order(self);
        focus_or_clear(self, default_control(&order));
    }
}

void ui_update_focus(ui *self) {
    follow_popup(self);
    if (!self->focused.text[0]) {
        return;
    }
    const control *focused = ui_focused_control(self);
    if (!focused) {
        focus_or_clear(self, successor(self));
        return;
    }
    const rect before = self->focus.screen;
    if (before.w != self->screen.w || before.h != self->screen.h) {
        ui_scroll_into_view(self, focused);
    }
    remember_place(self, focused);
}
