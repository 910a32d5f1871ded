#include "menus.h"

#include "command_list.h"
#include "commands.h"
#include "panels.h"

enum { WIDER_TOOLS = 48 }; /* the width that More's first column takes from its second */

static void open_menu(app *self, int which) {
    self->open_menu = (menu)which;
}

void add_menu_button(app *self, rect area, const button *shown, menu opens) {
    if (ui_button(&self->ui, area, shown)) {
        queue_command(self, open_menu, (int)opens);
        self->menu_button = area;
    }
}

bool is_inexact_method(const command *one) {
    return one->section == SECTION_METHODS && method_at((size_t)one->argument)->inexact;
}

/* The menu opens above or below its button, on the side that has more room, and covers the button
 * if it is too tall for that. */
static void begin_menu(app *self, const char *name, int width, int height) {
    ui *gui = &self->ui;
    const int gap = gui->theme->gap;
    const rect room = grow(gui->screen, -gap);
    const int clearance = gap + 2; /* past the padding and border of the button's panel */
    const rect from = grow(self->menu_button, clearance);
    rect area = {.w = min_int(width + 2 * gap, room.w), .h = min_int(height + 2 * gap, room.h)};
    const int x = from.x > room.w / 2 ? from.x + from.w - area.w : from.x;
    const int y = from.y > room.h / 2 ? from.y - area.h : from.y + from.h;
    area.x = (int)clamp(x, room.x, room.x + room.w - area.w);
    area.y = (int)clamp(y, room.y, room.y + room.h - area.h);
    if (ui_control(gui, gui->screen, "outside", NULL)) {
        queue_command(self, open_menu, NO_MENU);
    }
    ui_begin_panel(gui, name, area, ANCHOR_FILL, gap);
}

/* ---- The methods and the scenes ---- */

static void begin_choices(app *self, const char *name, size_t count) {
    const theme *look = self->ui.theme;
    const int row_height = look->row_height + look->line_heights[TEXT_SMALL];
    begin_menu(self, name, look->dialog_width, (int)count * row_height);
}

/* A row of two lines: a name, and a sentence about it. True if it was clicked. */
static bool add_choice(app *self, const button *shown, const char *sentence, bool is_chosen) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const int text_width = gui->room.w - 2 * look->text_inset;
    const int sentence_height = ui_paragraph_height(gui, TEXT_SMALL, text_width, sentence);
    const rect area = {gui->room.x, gui->room.y, gui->room.w, look->row_height + sentence_height};
    if (is_chosen || ui_is_hovered(gui, shown->name)) {
        ui_rect(gui, area, look->control_radius, look->raised);
    }
    cut_left(&gui->room, look->text_inset);
    cut_right(&gui->room, look->text_inset);
    ui_row(gui, look->gap / 2);
    rect row = ui_row(gui, look->line_heights[TEXT_BUTTON]);
    ui_text_left(gui, &row, TEXT_BUTTON, is_chosen ? look->accent : look->text, shown->title);
    ui_text_right(gui, &row, TEXT_SMALL, look->dim, shown->key ? shown->key : "");
    ui_paragraph(gui, TEXT_SMALL, look->dim, sentence);
    gui->room = (rect){area.x, area.y + area.h, area.w, gui->room.h};
    return ui_control(gui, area, shown->name, NULL);
}

static void add_method_menu(app *self) {
    size_t count = 0;
    while (method_at(count)) {
        count++;
    }
    begin_choices(self, "method-menu", count);
    for (size_t i = 0; i < count; i++) {
        const method_info *method = method_at(i);
        const button shown = {.name = method->name, .title = method->title, .key = method->key};
        const bool is_chosen = method == focused_pane(self)->config.method;
        if (add_choice(self, &shown, method->summary, is_chosen)) {
            queue_command(self, choose_method, (int)i);
        }
    }
}

static void add_scene_menu(app *self) {
    const drawing *on_show = &self->doc->drawing;
    begin_choices(self, "scene-menu", scene_count());
    for (size_t i = 0; i < scene_count(); i++) {
        const button shown = {.name = scene_name(i),
                              .title = scene_name(i),
                              .key = i == next_scene_index(on_show) ? "S" : NULL};
        const bool is_chosen = !on_show->file && i == on_show->scene.scene;
        if (add_choice(self, &shown, scene_caption(i), is_chosen)) {
            queue_command(self, choose_scene, (int)i);
        }
    }
}

/* ---- More ---- */

typedef struct menu_column {
    menu_section section;
    const char *title;
    int extra_width;
} menu_column;

static const menu_column columns[] = {{SECTION_TOOLS, "Tools", WIDER_TOOLS},
                                      {SECTION_FILE, "File", -WIDER_TOOLS},
                                      {SECTION_VIEW, "View", 0}};

static bool is_in_column(const command *one, const menu_column *column) {
    const menu_section section = is_inexact_method(one) ? SECTION_TOOLS : one->section;
    return section == column->section;
}

/* With its title. */
static int count_rows(const menu_column *column) {
    int rows = 1;
    command each;
    for (size_t i = 0; command_at(i, &each); i++) {
        if (is_in_column(&each, column)) {
            rows++;
        }
    }
    return rows;
}

static void add_menu_item(app *self, const command *action) {
    button shown = button_for(self, action);
    if (shown.look == BUTTON_SOLID) {
        shown.after = ICON_TICK;
    }
    shown.look = BUTTON_ITEM;
    const short_string warning = format("%s (wrong on purpose)", action->title);
    if (is_inexact_method(action)) {
        shown.title = warning.text;
    }
    const rect row = ui_row(&self->ui, self->ui.theme->row_height);
    if (ui_button(&self->ui, row, &shown)) {
        self->queued = *action;
    }
}

static void add_column(app *self, const menu_column *column) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    rect row = ui_row(gui, look->row_height);
    cut_left(&row, look->text_inset);
    ui_text_left(gui, &row, TEXT_SMALL, look->dim, column->title);
    command each;
    for (size_t i = 0; command_at(i, &each); i++) {
        if (is_in_column(&each, column)) {
            add_menu_item(self, &each);
        }
    }
}

static void add_columns_side_by_side(app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    int rows = 0;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        rows = max_int(rows, count_rows(&columns[i]));
    }
    begin_menu(self, "more-menu", (int)COUNT_OF(columns) * look->menu_width,
               rows * look->row_height);
    rect room = gui->room;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        gui->room = cut_left(&room, look->menu_width + columns[i].extra_width);
        add_column(self, &columns[i]);
    }
}

static void add_columns_in_one_list(app *self) {
    const theme *look = self->ui.theme;
    int rows = 0;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        rows += count_rows(&columns[i]);
    }
    begin_menu(self, "more-menu", look->menu_width + WIDER_TOOLS, rows * look->row_height);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        add_column(self, &columns[i]);
    }
}

void add_open_menu(app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    if (self->open_menu == NO_MENU) {
        return;
    }
    if (self->open_menu == MENU_METHOD) {
        add_method_menu(self);
    } else if (self->open_menu == MENU_SCENE) {
        add_scene_menu(self);
    } else if (gui->screen.w > (int)COUNT_OF(columns) * look->menu_width + 4 * look->gap) {
        add_columns_side_by_side(self);
    } else {
        add_columns_in_one_list(self);
    }
    const rect area = ui_end_panel(gui);
    ui_outline(gui, area, look->panel_radius, look->line);
}
