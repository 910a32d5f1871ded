#include "more_menu.h"

#include "bar.h"
#include "command_list.h"
#include "menus.h"
#include "panels.h"

#include <assert.h>

enum { MAX_SECTION_ITEMS = 48 };

/* Side by side, the Tools column takes this much width from the File column. */
enum { EXTRA_TOOLS_WIDTH = 48 };

/* A grid's rows shrink to fit the screen, down to MIN_ROW_HEIGHT. After that the menu scrolls. */
enum { MIN_CELL_WIDTH = 144, MAX_GRID_COLUMNS = 5, MIN_ROW_HEIGHT = 28 };

typedef struct section_info {
    menu_section section;
    const char *title;
    int extra_width;
} section_info;

static const section_info sections[] = {{SECTION_TOOLS, "Tools", EXTRA_TOOLS_WIDTH},
                                        {SECTION_FILE, "File", -EXTRA_TOOLS_WIDTH},
                                        {SECTION_VIEW, "View", 0}};

enum { SECTIONS = COUNT_OF(sections) };

/* ---- The items ---- */

typedef struct item_list {
    command items[MAX_SECTION_ITEMS];
    int count;
} item_list;

static void append(item_list *list, command item) {
    assert(list->count < MAX_SECTION_ITEMS);
    list->items[list->count] = item;
    list->count++;
}

static void list_items(const app *self, menu_section wanted, item_list *list) {
    list->count = 0;
    command each;
    for (size_t i = 0; command_at(i, &each); i++) {
        if (wanted == SECTION_TOOLS && is_left_off_bar(self, &each)) {
            append(list, each);
        }
    }
    for (size_t i = 0; command_at(i, &each); i++) {
        const menu_section section = is_inexact_method(&each) ? SECTION_TOOLS : each.section;
        if (section == wanted) {
            append(list, each);
        }
    }
}

/* The button's title points into `title`, which must last as long as the button. */
static button button_of_item(const app *self, const command *action, short_string *title) {
    button shown = button_for(self, action);
    /* button_for makes a button solid while its command is on. A menu shows a tick instead. */
    if (shown.look == BUTTON_SOLID) {
        shown.after = ICON_TICK;
    }
    shown.look = BUTTON_ITEM;
    const char *warning = is_inexact_method(action) ? " (wrong on purpose)" : "";
    *title = format("%s%s", action->title, warning);
    shown.title = title->text;
    return shown;
}

static void add_item(app *self, rect area, const command *action) {
    short_string title;
    const button shown = button_of_item(self, action, &title);
    if (ui_button(&self->ui, area, &shown)) {
        self->queued = *action;
    }
}

static void add_title(ui *gui, rect row, const char *title) {
    cut_left(&row, gui->theme->text_inset);
    ui_text_left(gui, &row, TEXT_SMALL, gui->theme->dim, title);
}

/* ---- A column for each section ---- */

/* A column's title counts as a row. */
static int height_of_columns(const theme *look, const item_list lists[SECTIONS]) {
    int items = 0;
    for (size_t i = 0; i < SECTIONS; i++) {
        items = max_int(items, lists[i].count);
    }
    return (1 + items) * look->row_height;
}

static void add_columns(app *self, const item_list lists[SECTIONS]) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    begin_menu(self, "more-menu", SECTIONS * look->menu_width, height_of_columns(look, lists));
    rect room = gui->room;
    for (size_t i = 0; i < SECTIONS; i++) {
        gui->room = cut_left(&room, look->menu_width + sections[i].extra_width);
        add_title(gui, ui_row(gui, look->row_height), sections[i].title);
        for (int k = 0; k < lists[i].count; k++) {
            add_item(self, ui_row(gui, look->row_height), &lists[i].items[k]);
        }
    }
}

/* ---- A grid, with the sections under one another ---- */

typedef struct grid {
    int columns, cell_width, row_height;
} grid;

/* An item with a long title takes more than one cell. */
static int cells_of_item(const app *self, const grid *cells, const command *action) {
    short_string title;
    const button shown = button_of_item(self, action, &title);
    const int width = ui_button_width(&self->ui, &shown);
    const int rounded_up = (width + cells->cell_width - 1) / cells->cell_width;
    return min_int(rounded_up, cells->columns);
}

static int count_rows(const app *self, const grid *cells, const item_list *list) {
    int rows = 0;
    int free_cells = 0;
    for (int i = 0; i < list->count; i++) {
        const int needed = cells_of_item(self, cells, &list->items[i]);
        if (needed > free_cells) {
            rows++;
            free_cells = cells->columns;
        }
        free_cells -= needed;
    }
    return rows;
}

static void add_rows(app *self, const grid *cells, const item_list *list) {
    rect row = {0};
    for (int i = 0; i < list->count; i++) {
        const int width = cells_of_item(self, cells, &list->items[i]) * cells->cell_width;
        if (width > row.w) {
            row = ui_row(&self->ui, cells->row_height);
        }
        add_item(self, cut_left(&row, width), &list->items[i]);
    }
}

/* The grid may fill the screen and leave nothing outside to click, so it has a Close button. */
static void add_first_title(app *self, int height) {
    ui *gui = &self->ui;
    const button close = {.name = "close-menu", .title = "Close", .look = BUTTON_RAISED};
    rect row = ui_row(gui, height);
    const rect area = cut_right(&row, ui_button_width(gui, &close));
    if (ui_button(gui, area, &close)) {
        queue_command(self, open_menu, NO_MENU);
    }
    add_title(gui, row, sections[0].title);
}

static void add_grid(app *self, const item_list lists[SECTIONS]) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const rect room = room_in_menu(gui);
    const int title_height = look->line_heights[TEXT_STRONG];
    const int fitting_columns = max_int(room.w / MIN_CELL_WIDTH, 1);
    const int columns = min_int(fitting_columns, MAX_GRID_COLUMNS);
    grid cells = {.columns = columns, .cell_width = room.w / columns};
    const int other_titles_height = (SECTIONS - 1) * title_height;
    int rows = 1; /* the first title */
    for (size_t i = 0; i < SECTIONS; i++) {
        rows += count_rows(self, &cells, &lists[i]);
    }
    const int fitting_height = (room.h - other_titles_height) / rows;
    cells.row_height = (int)clamp(fitting_height, MIN_ROW_HEIGHT, look->row_height);
    const int needed = other_titles_height + rows * cells.row_height;
    const bool nearly_fills_screen = room.h - needed < look->row_height;
    begin_menu(self, "more-menu", room.w, nearly_fills_screen ? room.h : needed);
    for (size_t i = 0; i < SECTIONS; i++) {
        if (i == 0) {
            add_first_title(self, cells.row_height);
        } else {
            add_title(gui, ui_row(gui, title_height), sections[i].title);
        }
        add_rows(self, &cells, &lists[i]);
    }
}

void add_more_menu(app *self) {
    const theme *look = self->ui.theme;
    item_list lists[SECTIONS];
    for (size_t i = 0; i < SECTIONS; i++) {
        list_items(self, sections[i].section, &lists[i]);
    }
    const rect room = room_in_menu(&self->ui);
    if (SECTIONS * look->menu_width <= room.w && height_of_columns(look, lists) <= room.h) {
        add_columns(self, lists);
    } else {
        add_grid(self, lists);
    }
}
