/* Which controls can be reached, and in what order. */
#include "focus.h"

#include <string.h>

/* The index of the first control that is not behind a menu or a dialog. */
static size_t first_in_front(const ui *self) {
    for (size_t i = self->control_count; i > 0; i--) {
        if (self->controls[i - 1].role == ROLE_BACKDROP) {
            return i;
        }
    }
    return 0;
}

static bool is_panel(const control *one) {
    return one->role == ROLE_PANEL || one->role == ROLE_MENU || one->role == ROLE_DIALOG;
}

const control *ui_popup(const ui *self) {
    for (size_t i = first_in_front(self); i < self->control_count; i++) {
        const control *each = &self->controls[i];
        if (each->role == ROLE_MENU || each->role == ROLE_DIALOG) {
            return each;
        }
    }
    return NULL;
}

const control *ui_panel_of(const ui *self, const control *one) {
    for (size_t i = 0; i < self->control_count; i++) {
        const control *each = &self->controls[i];
        if (is_panel(each) && each->panel == one->panel) {
            return each;
        }
    }
    return NULL;
}

/* ---- What can have the focus ---- */

static bool takes_keys(const control *one) {
    return !is_panel(one) && one->role != ROLE_TEXT && one->role != ROLE_BACKDROP;
}

static bool is_scrolling_text(const ui *self, const control *frame) {
    for (size_t i = 0; i < self->control_count; i++) {
        const control *each = &self->controls[i];
        if (each->panel == frame->panel && takes_keys(each)) {
            return false;
        }
    }
    return self->panels[frame->panel].max_scroll > 0;
}

/* Two controls with one name, such as Undo in a toolbar and in a notice, do the same thing. The
 * name stands for the later one. */
static bool is_name_used_later(const ui *self, const control *one) {
    for (const control *each = one + 1; each < self->controls + self->control_count; each++) {
        if (strcmp(each->name.text, one->name.text) == 0) {
            return true;
        }
    }
    return false;
}

bool ui_is_focusable(const ui *self, const control *one) {
    const bool is_behind = one < self->controls + first_in_front(self);
    if (is_behind || is_name_used_later(self, one)) {
        return false;
    }
    if (is_panel(one)) {
        return is_scrolling_text(self, one);
    }
    return takes_keys(one);
}

const control *ui_find_focusable(const ui *self, const char *name) {
    for (size_t i = self->control_count; i > 0; i--) {
        const control *each = &self->controls[i - 1];
        if (strcmp(each->name.text, name) == 0) {
            return ui_is_focusable(self, each) ? each : NULL;
        }
    }
    return NULL;
}

/* ---- The order ---- */

typedef bool precedes_fn(rect a, rect b);

static bool is_above(rect a, rect b) {
    return a.y + a.h <= b.y;
}

static bool is_in_same_row(rect a, rect b) {
    return !is_above(a, b) && !is_above(b, a);
}

static bool panel_precedes(rect a, rect b) {
    if (is_in_same_row(a, b) && a.x != b.x) {
        return a.x < b.x;
    }
    return a.y < b.y;
}

/* If one control is higher than another but in a different column, neither precedes the other. They
 * stay in the order in which they were added, so columns are read one after another. */
static bool control_precedes(rect a, rect b) {
    if (is_in_same_row(a, b)) {
        return a.x < b.x;
    }
    const bool is_in_same_column = a.x < b.x + b.w && b.x < a.x + a.w;
    return is_in_same_column && is_above(a, b);
}

static void append(control_list *list, const control *added) {
    list->at[list->count] = added;
    list->count++;
}

/* Puts a control before the first one that it precedes, looking from the index `first` on. */
static void insert(control_list *list, size_t first, const control *added, precedes_fn *precedes) {
    size_t place = first;
    while (place < list->count && !precedes(added->whole_area, list->at[place]->whole_area)) {
        place++;
    }
    for (size_t i = list->count; i > place; i--) {
        list->at[i] = list->at[i - 1];
    }
    list->at[place] = added;
    list->count++;
}

static void append_contents(const ui *self, const control *frame, control_list *order) {
    const size_t first = order->count;
    const control *end = self->controls + self->control_count;
    for (const control *each = frame + 1; each < end && each->panel == frame->panel; each++) {
        insert(order, first, each, control_precedes);
    }
}

control_list ui_reading_order(const ui *self) {
    control_list outermost = {.count = 0};
    for (size_t i = first_in_front(self); i < self->control_count; i++) {
        const control *each = &self->controls[i];
        if (is_panel(each) || each->panel == NO_PANEL) {
            insert(&outermost, /*first=*/0, each, panel_precedes);
        }
    }
    control_list order = {.count = 0};
    for (size_t i = 0; i < outermost.count; i++) {
        append(&order, outermost.at[i]);
        if (is_panel(outermost.at[i])) {
            append_contents(self, outermost.at[i], &order);
        }
    }
    return order;
}

control_list ui_focus_order(const ui *self) {
    const control_list all = ui_reading_order(self);
    control_list order = {.count = 0};
    for (size_t i = 0; i < all.count; i++) {
        if (ui_is_focusable(self, all.at[i])) {
            append(&order, all.at[i]);
        }
    }
    return order;
}
