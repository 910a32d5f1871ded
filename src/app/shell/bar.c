#include "bar.h"

#include "command_list.h"
#include "menus.h"
#include "panels.h"

#include <assert.h>

enum { MAX_BAR_ITEMS = 32, BAR_PADDING = 6, DIVIDER_WIDTH = 13 };

typedef struct bar_item {
    button shown;
    command action;
    menu opens; /* in place of an action */
    bool starts_section;
} bar_item;

typedef struct bar {
    bar_item items[MAX_BAR_ITEMS];
    size_t count;
} bar;

/* ---- What is on it ---- */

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
        append(all,
               (bar_item){.shown = shown, .action = each, .starts_section = all->count == first});
    }
}

static bar list_items(const app *self, bool has_room_for_methods) {
    bar all = {.count = 0};
    list_motion_buttons(self, &all);
    if (has_room_for_methods) {
        list_section(self, &all, SECTION_METHODS);
    } else {
        const button chosen = {.name = "method",
                               .title = focused_pane(self)->config.method->title,
                               .after = ICON_UP,
                               .look = BUTTON_SOLID};
        append(&all, (bar_item){.shown = chosen, .opens = MENU_METHOD, .starts_section = true});
    }
    list_section(self, &all, SECTION_BAR);
    const button more = {.name = "more", .title = "More", .after = ICON_UP};
    append(&all, (bar_item){.shown = more, .opens = MENU_MORE});
    return all;
}

/* ---- Its widgets. A row is the items from `first` up to `end` ---- */

static int row_width(const app *self, const bar *all, size_t first, size_t end) {
    int width = 0;
    for (size_t i = first; i < end; i++) {
        if (i > first && all->items[i].starts_section) {
            width += DIVIDER_WIDTH;
        }
        width += ui_button_width(&self->ui, &all->items[i].shown);
    }
    return width;
}

static void add_row(app *self, const bar *all, size_t first, size_t end) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    rect row = ui_row(gui, look->control_height);
    row = centred(row, row_width(self, all, first, end), row.h);
    for (size_t i = first; i < end; i++) {
        const bar_item *item = &all->items[i];
        if (i > first && item->starts_section) {
            const rect divider = cut_left(&row, DIVIDER_WIDTH);
            ui_rect(gui, centred(divider, 1, row.h - look->gap), 0, look->edge);
        }
        const rect area = cut_left(&row, ui_button_width(gui, &item->shown));
        if (item->opens != NO_MENU) {
            add_menu_button(self, area, &item->shown, item->opens);
        } else if (ui_button(gui, area, &item->shown)) {
            self->queued = item->action;
        }
    }
}

/* A patch of text that points down at the command's button. */
static void add_invitation(app *self, const command *invited) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const control *target = ui_find(gui, invited->name);
    if (!target) {
        return;
    }
    const point tip = {centre_of(target->area).x, target->area.y - BAR_PADDING - look->gap / 2.0};
    const int width = ui_text_width(gui, TEXT_BUTTON, invited->invitation) + 3 * look->gap;
    const rect area = {.x = max_int((int)tip.x - width / 2, look->gap),
                       .y = (int)tip.y - look->gap - look->control_height + 1,
                       .w = width,
                       .h = look->control_height};
    const point left = {tip.x - look->gap, tip.y - look->gap};
    const point right = {tip.x + look->gap, tip.y - look->gap};
    ui_rect(gui, area, look->control_radius, look->accent);
    add_shape(&gui->list, (shape){.kind = SHAPE_TRIANGLE,
                                  .paint = look->accent,
                                  .points = {tip, left, right},
                                  .radius = 0.5});
    ui_label(gui, area, ALIGN_CENTRE, TEXT_BUTTON, look->panel, invited->invitation);
    if (ui_control(gui, area, "invitation", NULL)) {
        self->queued = *invited;
    }
}

static void add_invitations(app *self, const bar *all) {
    if (self->had_input || self->is_docked || has_notice(self)) {
        return;
    }
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].action.invitation) {
            add_invitation(self, &all->items[i].action);
        }
    }
}

static size_t start_of_last_section(const bar *all) {
    size_t start = all->count - 1;
    while (!all->items[start].starts_section) {
        start--;
    }
    return start;
}

/* As the window narrows, the methods go into a menu. Then the keys are left out, and the tools go
 * onto a second row. */
void add_bar(app *self, rect *room) {
    ui *gui = &self->ui;
    const int available = room->w - 2 * BAR_PADDING;
    bar all = list_items(self, true);
    if (row_width(self, &all, 0, all.count) > available) {
        all = list_items(self, false);
    }
    const int width = row_width(self, &all, 0, all.count);
    const bool has_two_rows = width > available;
    const int height = (has_two_rows ? 2 : 1) * gui->theme->control_height + 2 * BAR_PADDING;
    const rect strip = cut_panel(self, room, SIDE_BOTTOM, height);
    const rect area = centred(strip, min_int(width, available) + 2 * BAR_PADDING, height);
    ui_begin_panel(gui, "bar", area, ANCHOR_FILL, BAR_PADDING);
    if (has_two_rows) {
        for (size_t i = 0; i < all.count; i++) {
            all.items[i].shown.key = NULL;
        }
        add_row(self, &all, 0, start_of_last_section(&all));
        add_row(self, &all, start_of_last_section(&all), all.count);
    } else {
        add_row(self, &all, 0, all.count);
    }
    ui_end_panel(gui);
    add_invitations(self, &all);
}
