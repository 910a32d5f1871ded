#include "bar.h"

#include "command_list.h"
#include "menus.h"
#include "panels.h"

#include <assert.h>
#include <string.h>

enum { MAX_BAR_ITEMS = 32, BAR_PADDING = 6, SMALL_BAR_PADDING = 4, DIVIDER_WIDTH = 13 };

typedef struct bar_item {
    button shown;
    command action;
    menu opens; /* the menu that it opens instead of running `action`, or NO_MENU */
    int min_width;
    bool starts_section;
} bar_item;

typedef struct bar {
    bar_item items[MAX_BAR_ITEMS];
    size_t count;
} bar;

/* ---- The bar's items ---- */

static void append(bar *all, bar_item item) {
    assert(all->count < MAX_BAR_ITEMS);
    all->items[all->count] = item;
    all->count++;
}

/* A button with an icon in place of its title, which becomes the tooltip. */
static bar_item icon_item(const app *self, const char *name, icon shown) {
    bar_item item = {.action = command_named(self, name)};
    item.shown = button_for(self, &item.action);
    item.shown.tooltip = item.shown.title;
    item.shown.title = NULL;
    item.shown.before = shown;
    return item;
}

static void list_motion_buttons(const app *self, bar *all) {
    bar_item pause = icon_item(self, "pause", ICON_PAUSE);
    pause.shown.is_checkable = false; /* its label changes instead */
    if (self->doc->paused) {
        pause.shown.before = ICON_PLAY;
        pause.shown.tooltip = "Play";
    }
    append(all, pause);
    append(all, icon_item(self, "step", ICON_NEXT));
    append(all, icon_item(self, "restart", ICON_RESTART));
}

static void list_section(const app *self, bar *all, menu_section section) {
    const size_t first = all->count;
    command each;
    for (size_t i = 0; command_at(i, &each); i++) {
        if (each.section != section) {
            continue;
        }
        /* An inexact method is under More, until it is chosen. */
        const button shown = button_for(self, &each);
        if (is_inexact_method(&each) && shown.look != BUTTON_SOLID) {
            continue;
        }
        const bool is_first = all->count == first;
        append(all, (bar_item){.shown = shown, .action = each, .starts_section = is_first});
    }
}

/* The width of the method's button with the longest title, so that choosing a method moves no other
 * button. */
static int widest_method_button(const app *self, button shown) {
    int width = 0;
    for (size_t i = 0; method_at(i); i++) {
        shown.title = method_at(i)->title;
        width = max_int(width, ui_button_width(&self->ui, &shown));
    }
    return width;
}

typedef enum method_layout { METHODS_AS_BUTTONS, METHODS_IN_MENU } method_layout;

static bar list_items(const app *self, method_layout methods) {
    bar all = {.count = 0};
    list_motion_buttons(self, &all);
    if (methods == METHODS_AS_BUTTONS) {
        list_section(self, &all, SECTION_METHODS);
    } else {
        const button chosen = {.name = "method",
                               .title = focused_pane(self)->config.method->title,
                               .after = ICON_UP,
                               .look = BUTTON_SOLID};
        append(&all, (bar_item){.shown = chosen,
                                .opens = MENU_METHOD,
                                .min_width = widest_method_button(self, chosen),
                                .starts_section = true});
    }
    list_section(self, &all, SECTION_BAR);
    const button more = {.name = "more", .title = "More", .after = ICON_UP};
    append(&all, (bar_item){.shown = more, .opens = MENU_MORE});
    return all;
}

/* ---- Fitting the bar into one row ---- */

static int item_width(const app *self, const bar_item *item) {
    return max_int(ui_button_width(&self->ui, &item->shown), item->min_width);
}

static int bar_width(const app *self, const bar *all) {
    int width = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].starts_section) {
            width += DIVIDER_WIDTH;
        }
        width += item_width(self, &all->items[i]);
    }
    return width;
}

static void keep_only_titles(bar *all) {
    for (size_t i = 0; i < all->count; i++) {
        all->items[i].shown.key = NULL;
        all->items[i].starts_section = false;
        if (all->items[i].opens == MENU_MORE) {
            all->items[i].shown.after = NO_ICON;
        }
    }
}

/* Removes the button that is least needed: Restart, then Step, and then the last of the tools. */
static void remove_one_item(bar *all) {
    /* The order is Pause, Step, Restart, the method, the tools and More. */
    size_t method_place = 1;
    while (all->items[method_place].opens != MENU_METHOD) {
        method_place++;
    }
    const bool has_step_or_restart = method_place > 1;
    const size_t last_tool = all->count - 2;
    const size_t index = has_step_or_restart ? method_place - 1 : last_tool;
    all->count--;
    memmove(&all->items[index], &all->items[index + 1], (all->count - index) * sizeof(bar_item));
}

/* If the bar is too wide, the methods' buttons become one menu. If it is still too wide, the keys'
 * names are dropped. After that, buttons are removed one at a time, and the More menu lists them
 * instead. */
static bar choose_items(const app *self, int available) {
    enum { FEWEST_ITEMS = 3 }; /* Pause, the method and More */
    bar all = list_items(self, METHODS_AS_BUTTONS);
    if (bar_width(self, &all) > available) {
        all = list_items(self, METHODS_IN_MENU);
    }
    if (bar_width(self, &all) > available) {
        keep_only_titles(&all);
    }
    while (bar_width(self, &all) > available && all.count > FEWEST_ITEMS) {
        remove_one_item(&all);
    }
    return all;
}

/* ---- The bar's widgets ---- */

static void add_item(app *self, rect area, const bar_item *item) {
    if (item->opens != NO_MENU) {
        add_menu_button(self, area, &item->shown, item->opens);
    } else if (ui_button(&self->ui, area, &item->shown)) {
        self->queued = item->action;
    }
}

/* Each button is widened by an equal share of the row's spare width. */
static void add_row(app *self, const bar *all) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    rect row = ui_row(gui, look->control_height);
    const int extra = max_int(row.w - bar_width(self, all), 0) / (int)all->count;
    row = centred(row, bar_width(self, all) + extra * (int)all->count, row.h);
    for (size_t i = 0; i < all->count; i++) {
        const bar_item *item = &all->items[i];
        if (item->starts_section) {
            const rect divider = cut_left(&row, DIVIDER_WIDTH);
            ui_rect(gui, centred(divider, 1, row.h - look->gap), /*radius=*/0, look->edge);
        }
        const rect area = cut_left(&row, item_width(self, item) + extra);
        add_item(self, area, item);
    }
}

void add_bar(app *self, rect *room) {
    ui *gui = &self->ui;
    const int padding = is_small_screen(self) ? SMALL_BAR_PADDING : BAR_PADDING;
    const bar all = choose_items(self, room->w - 2 * padding);
    const int height = gui->theme->control_height + 2 * padding;
    rect area = cut_panel(self, room, SIDE_BOTTOM, height);
    if (!is_small_screen(self)) {
        area = centred(area, bar_width(self, &all) + 2 * padding, height);
    }
    ui_begin_panel(gui, "bar", area, ANCHOR_FILL, padding);
    ui_describe(gui, ROLE_PANEL, "Main controls", /*value=*/NULL);
    add_row(self, &all);
    ui_end_panel(gui);
}

bool is_left_off_bar(const app *self, const command *one) {
    if (!one->name) {
        return false;
    }
    const bool is_motion = strcmp(one->name, "step") == 0 || strcmp(one->name, "restart") == 0;
    return (is_motion || one->section == SECTION_BAR) && !ui_find(&self->ui, one->name);
}
