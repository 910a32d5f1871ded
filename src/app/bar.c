/* The bar along the bottom, and the menus. */
#include "commands.h"
#include "screen.h"

enum { MAX_BAR_ITEMS = 32, BAR_PADDING = 6, DIVIDER_WIDTH = 13, LIST_MENU_WIDTH = 480 };
enum { WIDER_TOOLS = 48 }; /* the width that More's first column borrows from its second */

static const char *const menus[] = {"more", "method", "scene"};

static void open_menu(app *self, int index) {
    self->menu = index < 0 ? NULL : menus[index];
}

void add_menu_button(app *self, rect area, button shown, const char *menu) {
    for (int i = 0; i < (int)COUNT_OF(menus); i++) {
        if (strcmp(menu, menus[i]) == 0 && ui_button(&self->ui, area, &shown)) {
            queue_command(self, open_menu, i);
            self->menu_button = area;
        }
    }
}

/* ---- The bar ---- */

typedef struct bar {
    struct {
        button shown;
        command action; /* zeroed for a menu */
        bool starts_section;
    } items[MAX_BAR_ITEMS];
    size_t count;
} bar;

static button *add_item(bar *all, button shown, command action, bool starts_section) {
    all->items[all->count].action = action;
    all->items[all->count].starts_section = starts_section;
    all->items[all->count].shown = shown;
    return &all->items[all->count++].shown;
}

/* An inexact method is under More, until it is chosen. */
static void add_section(const app *self, bar *all, menu_section section) {
    const size_t first = all->count;
    command each;
    for (size_t i = 0; command_at(i, &each) && all->count + 4 < MAX_BAR_ITEMS; i++) {
        const button shown = button_for(self, &each);
        if (each.section == section &&
            (section != SECTION_METHODS || !method_at(i)->inexact || shown.look == BUTTON_SOLID)) {
            add_item(all, shown, each, all->count == first);
        }
    }
}

static bar list_items(const app *self, bool lists_methods) {
    const char *const names[] = {"pause", "step", "restart"};
    const icon icons[] = {self->doc->paused ? ICON_PLAY : ICON_PAUSE, ICON_NEXT, ICON_RESTART};
    bar all = {.count = 0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const command each = command_named(self, names[i]);
        button *shown = add_item(&all, button_for(self, &each), each, false);
        *shown = (button){each.name, NULL,
                          each.key,  shown->look == BUTTON_SOLID ? "Play" : each.title,
                          icons[i],  .look = shown->look};
    }
    if (lists_methods) {
        add_section(self, &all, SECTION_METHODS);
    } else {
        add_item(&all,
                 (button){"method", focused_pane(self)->config.method->title, .after = ICON_UP,
                          .look = BUTTON_SOLID},
                 (command){0}, true);
    }
    add_section(self, &all, SECTION_BAR);
    add_item(&all, (button){"more", "More", .after = ICON_UP}, (command){0}, false);
    return all;
}

static int items_width(const app *self, const bar *all, size_t from, size_t to) {
    int width = 0;
    for (size_t i = from; i < to; i++) {
        width += ui_button_width(&self->ui, &all->items[i].shown) +
                 (i > from && all->items[i].starts_section ? DIVIDER_WIDTH : 0);
    }
    return width;
}

static void add_items(app *self, const bar *all, size_t from, size_t to) {
    ui *gui = &self->ui;
    rect row = ui_row(gui, gui->theme->control_height);
    row = centred(row, items_width(self, all, from, to), row.h);
    for (size_t i = from; i < to; i++) {
        const button *shown = &all->items[i].shown;
        if (i > from && all->items[i].starts_section) {
            ui_rect(gui, centred(cut_left(&row, DIVIDER_WIDTH), 1, row.h - gui->theme->gap), 0,
                    gui->theme->edge);
        }
        const rect area = cut_left(&row, ui_button_width(gui, shown));
        if (!all->items[i].action.run) {
            add_menu_button(self, area, *shown, shown->name);
        } else if (ui_button(gui, area, shown)) {
            self->queued = all->items[i].action;
        }
    }
}

static void add_invitation(app *self, rect over) {
    static const char text[] = "New here? Take the lesson";
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const point tip = {centre_of(over).x, over.y - BAR_PADDING - 4};
    const int width = ui_text_width(gui, TEXT_BUTTON, text) + 3 * look->gap;
    const rect area = {max_int((int)tip.x - width / 2, look->gap),
                       (int)tip.y - look->gap - look->control_height + 1, width,
                       look->control_height};
    ui_rect(gui, area, look->control_radius, look->accent);
    add_shape(&gui->list, (shape){SHAPE_TRIANGLE, look->accent,
                                  .points = {tip, {tip.x - 8, tip.y - 8}, {tip.x + 8, tip.y - 8}},
                                  .radius = 0.5});
    ui_label(gui, area, ALIGN_CENTRE, TEXT_BUTTON, look->panel, text);
    if (ui_control(gui, area, "invitation", NULL)) {
        self->queued = command_named(self, "lesson");
    }
}

/* As the window narrows, the methods go into a menu, and then the tools onto a second row. */
void add_bar(app *self, rect *room) {
    const int available = room->w - 2 * BAR_PADDING;
    bar all = list_items(self, true);
    if (items_width(self, &all, 0, all.count) > available) {
        all = list_items(self, false);
    }
    size_t split = all.count;
    if (items_width(self, &all, 0, all.count) > available) {
        for (size_t i = 0; i < all.count; i++) {
            all.items[i].shown.key = NULL;
            split = all.items[i].starts_section ? i : split;
        }
    }
    const int width = split < all.count ? available : items_width(self, &all, 0, split);
    const int height =
        (split < all.count ? 2 : 1) * self->ui.theme->control_height + 2 * BAR_PADDING;
    ui_begin_panel(&self->ui, "bar",
                   centred(cut_bottom(room, height), width + 2 * BAR_PADDING, height), ANCHOR_FILL,
                   BAR_PADDING);
    add_items(self, &all, 0, split);
    if (split < all.count) {
        add_items(self, &all, split, all.count);
    }
    ui_end_panel(&self->ui);
    cut_bottom(room, gutter(self));
    const control *lesson = ui_find(&self->ui, "lesson");
    if (lesson && !self->had_input && !self->is_docked && self->notice.steps == 0) {
        add_invitation(self, lesson->area);
    }
}

/* ---- The menus ---- */

/* The menu opens above or below its button, on the side that has more room, and covers the button
 * if it is too tall for that. */
static void begin_menu(app *self, int width, int height) {
    ui *gui = &self->ui;
    const rect room = grow(gui->screen, -gui->theme->gap);
    const rect from = grow(self->menu_button, gui->theme->gap + 2);
    rect area = {.w = min_int(width + 2 * gui->theme->gap, room.w),
                 .h = min_int(height + 2 * gui->theme->gap, room.h)};
    area.x = (int)clamp(from.x > room.w / 2 ? from.x + from.w - area.w : from.x, room.x,
                        room.x + room.w - area.w);
    area.y = (int)clamp(from.y > room.h / 2 ? from.y - area.h : from.y + from.h, room.y,
                        room.y + room.h - area.h);
    if (ui_control(gui, gui->screen, "outside", NULL)) {
        queue_command(self, open_menu, -1);
    }
    ui_begin_panel(gui, format("%s-menu", self->menu).text, area, ANCHOR_FILL, gui->theme->gap);
}

/* A row of two lines: a name, and a sentence about it. */
static bool add_choice(app *self, button shown, const char *sentence, bool is_chosen) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const int indent = 10;
    const int lines = ui_paragraph_height(gui, TEXT_SMALL, gui->room.w - 2 * indent, sentence);
    const rect area = {gui->room.x, gui->room.y, gui->room.w, look->row_height + lines};
    if (is_chosen || ui_is_hovered(gui, shown.name)) {
        ui_rect(gui, area, look->control_radius, look->raised);
    }
    cut_left(&gui->room, indent);
    cut_right(&gui->room, indent);
    ui_row(gui, look->gap / 2);
    rect row = ui_row(gui, look->line_heights[TEXT_BUTTON]);
    ui_text_left(gui, &row, TEXT_BUTTON, is_chosen ? look->accent : look->text, shown.title);
    ui_text_right(gui, &row, TEXT_SMALL, look->dim, shown.key ? shown.key : "");
    ui_paragraph(gui, TEXT_SMALL, look->dim, sentence);
    gui->room = (rect){area.x, area.y + area.h, area.w, gui->room.h};
    return ui_control(gui, area, shown.name, NULL);
}

static void add_list_menu(app *self, bool is_of_scenes) {
    const theme *look = self->ui.theme;
    const document *doc = self->doc;
    int count = 0;
    while (is_of_scenes ? scene_name((size_t)count) != NULL : method_at((size_t)count) != NULL) {
        count++;
    }
    begin_menu(self, LIST_MENU_WIDTH, count * (look->row_height + look->line_heights[TEXT_SMALL]));
    for (size_t i = 0; i < (size_t)count; i++) {
        const method_info *method = method_at(i);
        const bool is_next = i == (doc->drawing.scene.scene + !doc->drawing.file) % scene_count();
        if (is_of_scenes
                ? add_choice(self,
                             (button){scene_name(i), scene_name(i), .key = is_next ? "S" : NULL},
                             scene_caption(i), !doc->drawing.file && i == doc->drawing.scene.scene)
                : add_choice(self, (button){method->name, method->title, .key = method->key},
                             method->summary, method == focused_pane(self)->config.method)) {
            queue_command(self, is_of_scenes ? choose_scene : choose_method, (int)i);
        }
    }
}

/* Returns the number of rows, and adds them only if `is_shown`. */
static int add_menu_column(app *self, menu_section section, bool is_shown) {
    static const char *const titles[] = {
        [SECTION_TOOLS] = "Tools", [SECTION_FILE] = "File", [SECTION_VIEW] = "View"};
    ui *gui = &self->ui;
    int rows = 1;
    if (is_shown) {
        rect row = ui_row(gui, gui->theme->row_height);
        cut_left(&row, 10);
        ui_text_left(gui, &row, TEXT_SMALL, gui->theme->dim, titles[section]);
    }
    command each;
    for (size_t i = 0; command_at(i, &each); i++) {
        if ((each.section == SECTION_METHODS && method_at(i)->inexact ? SECTION_TOOLS
                                                                      : each.section) != section) {
            continue;
        }
        button shown = button_for(self, &each);
        shown.after = shown.look == BUTTON_SOLID ? ICON_TICK : NO_ICON;
        shown.look = BUTTON_ITEM;
        const short_string warning = format("%s (wrong on purpose)", each.title);
        shown.title = each.section == SECTION_METHODS ? warning.text : each.title;
        rows++;
        if (is_shown && ui_button(gui, ui_row(gui, gui->theme->row_height), &shown)) {
            self->queued = each;
        }
    }
    return rows;
}

static void add_more_menu(app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const bool is_wide = gui->screen.w > 3 * look->menu_width + 4 * look->gap;
    int rows = 0;
    for (menu_section section = SECTION_TOOLS; section <= SECTION_VIEW; section++) {
        const int own = add_menu_column(self, section, false);
        rows = is_wide ? max_int(rows, own) : rows + own;
    }
    begin_menu(self, is_wide ? 3 * look->menu_width : look->menu_width + WIDER_TOOLS,
               rows * look->row_height);
    rect columns = gui->room;
    for (menu_section section = SECTION_TOOLS; section <= SECTION_VIEW; section++) {
        const int extra = WIDER_TOOLS * ((section == SECTION_TOOLS) - (section == SECTION_FILE));
        gui->room = is_wide ? cut_left(&columns, look->menu_width + extra) : gui->room;
        add_menu_column(self, section, true);
    }
}

void add_open_menu(app *self) {
    if (!self->menu) {
        return;
    }
    if (self->menu == menus[0]) {
        add_more_menu(self);
    } else {
        add_list_menu(self, self->menu == menus[2]);
    }
    ui_outline(&self->ui, ui_end_panel(&self->ui), self->ui.theme->panel_radius,
               self->ui.theme->line);
}
