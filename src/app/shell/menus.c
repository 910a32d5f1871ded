#include "menus.h"

#include "command_list.h"
#include "commands.h"
#include "more_menu.h"
#include "panels.h"

enum { MIN_CHOICE_WIDTH = 280 };

static const char *const menu_titles[] = {
    [MENU_MORE] = "More", [MENU_METHOD] = "Methods", [MENU_SCENE] = "Scenes"};

void open_menu(app *self, int which) {
    self->open_menu = (menu)which;
}

void add_menu_button(app *self, rect area, const button *shown, menu opens) {
    if (ui_button(&self->ui, area, shown)) {
        queue_command(self, open_menu, (int)opens);
        self->menu_button = area;
    }
    control *added = ui_last_control(&self->ui);
    const bool is_opener = area.x == self->menu_button.x && area.y == self->menu_button.y;
    added->has_menu = true;
    added->is_expanded = self->open_menu == opens && is_opener;
    added->is_default = false;
}

bool is_inexact_method(const command *one) {
    return one->section == SECTION_METHODS && method_at((size_t)one->argument)->inexact;
}

rect room_in_menu(const ui *gui) {
    return grow(gui->screen, -2 * gui->theme->gap);
}

void begin_menu(app *self, const char *name, int width, int height) {
    ui *gui = &self->ui;
    const int gap = gui->theme->gap;
    const rect room = grow(gui->screen, -gap);
    const int clearance = gap + 2; /* past the padding and border of the button's panel */
    const rect from = grow(self->menu_button, clearance);
    rect area = {.w = min_int(width + 2 * gap, room.w), .h = min_int(height + 2 * gap, room.h)};
    const bool opens_leftwards = from.x > room.w / 2;
    const bool opens_upwards = from.y > room.h / 2;
    const int x = opens_leftwards ? from.x + from.w - area.w : from.x;
    const int y = opens_upwards ? from.y - area.h : from.y + from.h;
    area.x = (int)clamp(x, room.x, room.x + room.w - area.w);
    area.y = (int)clamp(y, room.y, room.y + room.h - area.h);
    if (is_small_screen(self)) {
        const shape shade = {.kind = SHAPE_SHADE, .paint = gui->theme->ground, .area = gui->screen};
        add_shape(&gui->list, shade);
    }
    if (ui_control(gui, gui->screen, "outside", /*tooltip=*/NULL)) {
        queue_command(self, open_menu, NO_MENU);
    }
    ui_describe(gui, ROLE_BACKDROP, "Close the menu", /*value=*/NULL);
    ui_begin_panel(gui, name, area, ANCHOR_FILL, gap);
    ui_describe(gui, ROLE_MENU, menu_titles[self->open_menu], /*value=*/NULL);
}

/* ---- The methods and the scenes ---- */

typedef const char *sentence_fn(size_t index);

/* The choices of a menu, in one column or, in a short window, in two. */
typedef struct choice_grid {
    size_t count, columns;
    sentence_fn *sentence;
    int column_width;
    rect row; /* what is left of the row that is being filled */
} choice_grid;

static int choice_height(const ui *gui, int width, const char *sentence) {
    const theme *look = gui->theme;
    return look->gap + look->line_heights[TEXT_BUTTON] +
           ui_paragraph_height(gui, TEXT_SMALL, width - 2 * look->text_inset, sentence);
}

/* The height of the row that starts with the choice `first`. */
static int height_of_row(const ui *gui, const choice_grid *grid, size_t first) {
    int height = 0;
    for (size_t i = first; i < first + grid->columns && i < grid->count; i++) {
        height = max_int(height, choice_height(gui, grid->column_width, grid->sentence(i)));
    }
    return height;
}

static int height_of_grid(const ui *gui, const choice_grid *grid) {
    int height = 0;
    for (size_t i = 0; i < grid->count; i += grid->columns) {
        height += height_of_row(gui, grid, i);
    }
    return height;
}

static choice_grid begin_choices(app *self, const char *name, size_t count, sentence_fn *sentence) {
    const ui *gui = &self->ui;
    const rect room = room_in_menu(gui);
    choice_grid grid = {.count = count,
                        .sentence = sentence,
                        .columns = 1,
                        .column_width = min_int(gui->theme->dialog_width, room.w)};
    if (height_of_grid(gui, &grid) > room.h && room.w >= 2 * MIN_CHOICE_WIDTH) {
        grid.columns = 2;
        grid.column_width = min_int(gui->theme->dialog_width, room.w / 2);
    }
    begin_menu(self, name, (int)grid.columns * grid.column_width, height_of_grid(gui, &grid));
    return grid;
}

/* The area of a choice. The choices must be taken in order. */
static rect cut_choice(ui *gui, choice_grid *grid, size_t index) {
    if (index % grid->columns == 0) {
        grid->row = ui_row(gui, height_of_row(gui, grid, index));
    }
    return cut_left(&grid->row, grid->column_width);
}

/* A row of two lines: a name, and a sentence about it. True if it was clicked. */
static bool add_choice(app *self, rect area, const button *shown, const char *sentence,
                       bool is_chosen) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const rect rest_of_menu = gui->room;
    if (is_chosen || ui_is_hovered(gui, shown->name)) {
        ui_rect(gui, area, look->control_radius, look->raised);
    }
    gui->room = centred(area, area.w - 2 * look->text_inset, area.h);
    ui_row(gui, look->gap / 2);
    rect row = ui_row(gui, look->line_heights[TEXT_BUTTON]);
    ui_text_left(gui, &row, TEXT_BUTTON, is_chosen ? look->accent : look->text, shown->title);
    ui_text_right(gui, &row, TEXT_SMALL, look->dim, ui_key_name(gui, shown->key));
    ui_paragraph(gui, TEXT_SMALL, look->dim, sentence);
    gui->room = rest_of_menu;
    const bool is_clicked = ui_control(gui, area, shown->name, /*tooltip=*/NULL);
    control *added = ui_describe(gui, ROLE_MENU_ITEM, shown->title, sentence);
    added->is_checkable = true;
    added->is_on = is_chosen;
    added->is_default = is_chosen;
    return is_clicked;
}

static const char *method_summary(size_t index) {
    return method_at(index)->summary;
}

static void add_method_menu(app *self) {
    size_t count = 0;
    while (method_at(count)) {
        count++;
    }
    choice_grid grid = begin_choices(self, "method-menu", count, method_summary);
    for (size_t i = 0; i < count; i++) {
        const method_info *method = method_at(i);
        const button shown = {.name = method->name, .title = method->title, .key = method->key};
        const bool is_chosen = method == focused_pane(self)->config.method;
        const rect area = cut_choice(&self->ui, &grid, i);
        if (add_choice(self, area, &shown, method->summary, is_chosen)) {
            queue_command(self, choose_method, (int)i);
        }
    }
}

static void add_scene_menu(app *self) {
    const drawing *on_show = &self->doc->drawing;
    choice_grid grid = begin_choices(self, "scene-menu", scene_count(), scene_caption);
    for (size_t i = 0; i < scene_count(); i++) {
        const button shown = {.name = scene_name(i),
                              .title = scene_name(i),
                              .key = i == next_scene_index(on_show) ? "S" : NULL};
        const bool is_chosen = !on_show->file && i == on_show->scene.scene;
        const rect area = cut_choice(&self->ui, &grid, i);
        if (add_choice(self, area, &shown, scene_caption(i), is_chosen)) {
            queue_command(self, choose_scene, (int)i);
        }
    }
}

/* ---- The open menu ---- */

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
    } else {
        add_more_menu(self);
    }
    const rect area = ui_end_panel(gui);
    ui_outline(gui, area, look->panel_radius, look->line);
}
