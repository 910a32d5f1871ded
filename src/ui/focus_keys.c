#include "focus_keys.h"

#include "focus.h"

#include <math.h>
#include <string.h>

/* PageUp and PageDown cross a slider in about this many presses. */
enum { SLIDER_PAGES = 5 };

typedef enum reach { BY_ROW, BY_COLUMN, BY_PAGE, TO_END } reach;

typedef struct navigation {
    const char *key;
    reach distance;
    int direction; /* 1 is down or right */
} navigation;

static const navigation navigations[] = {
    {"↑", BY_ROW, -1},       {"↓", BY_ROW, 1},         {"←", BY_COLUMN, -1}, {"→", BY_COLUMN, 1},
    {"PageUp", BY_PAGE, -1}, {"PageDown", BY_PAGE, 1}, {"Home", TO_END, -1}, {"End", TO_END, 1}};

static const navigation *navigation_of(const char *key) {
    for (size_t i = 0; i < COUNT_OF(navigations); i++) {
        if (strcmp(navigations[i].key, key) == 0) {
            return &navigations[i];
        }
    }
    return NULL;
}

bool is_navigation_key(const char *key) {
    return navigation_of(key) != NULL;
}

/* Up and right both raise the value. */
static void move_slider(ui *self, const control *slider, const navigation *move) {
    const int steps_per_page = max_int(slider->steps / SLIDER_PAGES, 2);
    switch (move->distance) {
    case BY_ROW:
        ui_step_slider(self, slider, -move->direction);
        break;
    case BY_COLUMN:
        ui_step_slider(self, slider, move->direction);
        break;
    case BY_PAGE:
        ui_step_slider(self, slider, -move->direction * steps_per_page);
        break;
    case TO_END:
        ui_set_slider(self, slider, move->direction > 0 ? 1 : 0);
        break;
    }
}

/* ---- Menus and lists ---- */

static bool is_item(const control *one) {
    return one->role == ROLE_MENU_ITEM || one->role == ROLE_LIST_ITEM;
}

static control_list items_on_panel(const ui *self, size_t panel_index) {
    const control_list order = ui_focus_order(self);
    control_list items = {.count = 0};
    for (size_t i = 0; i < order.count; i++) {
        if (is_item(order.at[i]) && order.at[i]->panel == panel_index) {
            items.at[items.count] = order.at[i];
            items.count++;
        }
    }
    return items;
}

/* The nearest item that lies to one side of `from`, or else `from` itself. */
static const control *item_beside(const control_list *items, const control *from, int direction) {
    const point start = centre_of(from->whole_area);
    const control *nearest = from;
    double least = INFINITY;
    for (size_t i = 0; i < items->count; i++) {
        const point to = centre_of(items->at[i]->whole_area);
        const bool is_on_that_side = (to.x - start.x) * direction > from->whole_area.w / 2.0;
        const double distance = hypot(to.x - start.x, to.y - start.y);
        if (is_on_that_side && distance < least) {
            nearest = items->at[i];
            least = distance;
        }
    }
    return nearest;
}

/* In a menu, the first item follows the last. A list stops at its ends. */
static const control *item_after_move(const ui *self, const control *from, const navigation *move) {
    const control_list items = items_on_panel(self, from->panel);
    if (move->distance == BY_COLUMN) {
        return item_beside(&items, from, move->direction);
    }
    const int count = (int)items.count;
    int place = 0;
    while (place < count && items.at[place] != from) {
        place++;
    }
    const control *frame = ui_panel_of(self, from);
    int rows = 1;
    if (move->distance == TO_END) {
        rows = count;
    } else if (move->distance == BY_PAGE && frame) {
        const int rows_in_view = frame->area.h / max_int(from->whole_area.h, 1);
        rows = max_int(rows_in_view - 1, 1);
    }
    place += rows * move->direction;
    if (from->role == ROLE_MENU_ITEM && move->distance == BY_ROW) {
        if (place < 0) {
            place = count - 1;
        } else if (place == count) {
            place = 0;
        }
    }
    return items.at[(int)clamp(place, 0, count - 1)];
}

/* Gives the focus to the first or last item of a menu that the pointer has opened. PageUp and
 * PageDown are not taken, because the menu lists them as the keys that zoom. */
static bool enter_menu(ui *self, const control *menu, const navigation *move) {
    const control_list items = items_on_panel(self, menu->panel);
    if (items.count == 0 || move->distance == BY_PAGE) {
        return false;
    }
    const bool is_up = move->distance == BY_ROW && move->direction < 0;
    const bool is_end = move->distance == TO_END && move->direction > 0;
    size_t place = 0;
    if (is_up || is_end) {
        place = items.count - 1;
    }
    ui_focus(self, items.at[place]);
    return true;
}

/* ---- Text that scrolls ---- */

static bool scroll_panel(ui *self, const control *on_panel, const navigation *move) {
    const control *frame = ui_panel_of(self, on_panel);
    panel *scrolled = &self->panels[on_panel->panel];
    if (!frame || scrolled->max_scroll == 0 || move->distance == BY_COLUMN) {
        return false;
    }
    const int row = self->theme->row_height;
    int units = scrolled->max_scroll;
    if (move->distance == BY_ROW) {
        units = row;
    } else if (move->distance == BY_PAGE) {
        units = max_int(frame->area.h - row, row);
    }
    const int wanted = scrolled->scroll + units * move->direction;
    scrolled->scroll = (int)clamp(wanted, 0, scrolled->max_scroll);
    return true;
}

/* ---- Any control ---- */

static bool navigate_from(ui *self, const control *focused, const navigation *move) {
    if (focused->role == ROLE_SLIDER) {
        move_slider(self, focused, move);
        return true;
    }
    if (is_item(focused)) {
        ui_focus(self, item_after_move(self, focused, move));
        return true;
    }
    if (focused->has_menu && move->distance == BY_ROW) {
        ui_activate(self, focused);
        return true;
    }
    return scroll_panel(self, focused, move);
}

static bool navigate(ui *self, const navigation *move) {
    const control *focused = ui_focused_control(self);
    const control *popup = ui_popup(self);
    if (focused && navigate_from(self, focused, move)) {
        return true;
    }
    if (!popup) {
        return false;
    }
    if (popup->role == ROLE_MENU) {
        return enter_menu(self, popup, move);
    }
    /* A dialog takes the key even if it has nothing to scroll, so that nothing behind the dialog
     * gets the key. */
    scroll_panel(self, popup, move);
    return true;
}

static bool is_clickable(const control *one) {
    return one->role == ROLE_BUTTON || one->role == ROLE_TOGGLE || is_item(one);
}

bool ui_press_key(ui *self, const char *key, bool is_repeat) {
    const navigation *move = navigation_of(key);
    if (move) {
        return navigate(self, move);
    }
    const control *focused = ui_focused_control(self);
    const bool activates = strcmp(key, "Enter") == 0 || strcmp(key, "Space") == 0;
    if (!activates || !focused || !is_clickable(focused)) {
        return false;
    }
    if (!is_repeat) {
        ui_activate(self, focused);
    }
    return true;
}
