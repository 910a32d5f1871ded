/* The list of keys. */
#include "commands.h"
#include "screen.h"

enum { COLUMN_WIDTH = 236, KEY_WIDTH = 52, COLUMNS = 3 };

static void add_entry(ui *gui, const char *key, const char *text) {
    rect row = ui_row(gui, gui->theme->line_heights[TEXT_BODY] + 2);
    ui_label(gui, cut_left(&row, KEY_WIDTH), ALIGN_LEFT, TEXT_BUTTON, gui->theme->text, key);
    ui_label(gui, row, ALIGN_LEFT, TEXT_BODY, gui->theme->dim, text);
}

static void add_column(ui *gui, size_t column) {
    static const size_t column_of[] = {[GROUP_METHODS] = 0, [GROUP_BAR] = 0,  [GROUP_TOOLS] = 0,
                                       [GROUP_BOXES] = 1,   [GROUP_FILE] = 1, [GROUP_VIEW] = 2};
    command each;
    for (size_t i = 0; command_at(i, &each); i++) {
        if (each.name && each.key && column_of[each.group] == column) {
            add_entry(gui, each.key, each.title);
        }
    }
    if (column == COLUMNS - 1) {
        add_entry(gui, "Esc", "Close, or else quit");
        add_entry(gui, "Click", "Inspect a box");
        add_entry(gui, "Wheel", "Zoom");
        add_entry(gui, "Drag", "Pan; in a tool, with Shift");
        add_entry(gui, "Drop", "Open a box file");
    }
}

static void dock(const void *state, app *self, rect *room) {
    (void)state;
    (void)room;
    ui *gui = &self->ui;
    begin_dialog(self, "Keys", COLUMNS * COLUMN_WIDTH + 3 * gui->theme->padding);
    rect columns = gui->room;
    const bool is_wide = columns.w >= COLUMNS * COLUMN_WIDTH;
    int bottom = 0;
    for (size_t column = 0; column < COLUMNS; column++) {
        gui->room = is_wide ? cut_left(&columns, COLUMN_WIDTH) : gui->room;
        add_column(gui, column);
        bottom = max_int(bottom, gui->room.y);
    }
    gui->room.y = bottom;
    ui_end_panel(gui);
}

const tool help_tool = {.name = "help",
                        .key = "H",
                        .title = "Help",
                        .group = GROUP_VIEW,
                        .slot = SLOT_DIALOG,
                        .dock = dock};
