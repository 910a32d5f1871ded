#include "panels.h"

#include "command_list.h"

/* ---- Buttons ---- */

void queue_command(app *self, command_fn *run, int argument) {
    self->queued = (command){.run = run, .argument = argument};
}

button button_for(const app *self, const command *shown) {
    const bool is_on = shown->is_on && shown->is_on(self, shown->argument);
    return (button){.name = shown->name,
                    .title = shown->title,
                    .key = shown->key,
                    .tooltip = shown->tooltip,
                    .look = is_on ? BUTTON_SOLID : BUTTON_PLAIN};
}

bool add_button(app *self, rect *row, const button *shown) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const int width = ui_button_width(gui, shown);
    if (width > row->w) {
        ui_row(gui, look->gap / 2);
        *row = ui_row(gui, look->control_height);
    }
    const rect area = cut_left(row, width);
    cut_left(row, look->gap / 2);
    return ui_button(gui, area, shown);
}

void add_command_button(app *self, rect *row, const char *name, button_look look) {
    const command found = command_named(self, name);
    button shown = button_for(self, &found);
    if (shown.look == BUTTON_PLAIN) {
        shown.look = look;
    }
    if (add_button(self, row, &shown)) {
        self->queued = found;
    }
}

void add_close_button(app *self, rect *row, tool_slot slot) {
    const short_string name = format("close-%s", tool_in(self, (int)slot).tool->name);
    const button shown = {.name = name.text, .title = "Close", .key = "Esc"};
    const rect area = cut_right(row, ui_button_width(&self->ui, &shown));
    if (ui_button(&self->ui, area, &shown)) {
        queue_command(self, close_slot, (int)slot);
    }
}

/* ---- Room for panels ---- */

int gutter(const app *self) {
    const theme *look = self->ui.theme;
    return self->ui.screen.w >= look->roomy_screen_width ? look->margin : look->gap;
}

int largest_panel_share(int length) {
    return length * 11 / 20;
}

static rect cut_from_side(rect *room, side from, int size) {
    switch (from) {
    case SIDE_LEFT:
        return cut_left(room, size);
    case SIDE_RIGHT:
        return cut_right(room, size);
    case SIDE_TOP:
        return cut_top(room, size);
    default:
        return cut_bottom(room, size);
    }
}

rect cut_panel(const app *self, rect *room, side from, int size) {
    const rect area = cut_from_side(room, from, size);
    cut_from_side(room, from, gutter(self));
    return area;
}

rect dock_beside(const app *self, rect *room, int width, side from) {
    if (is_tall_window(self)) {
        return cut_panel(self, room, SIDE_BOTTOM, largest_panel_share(room->h));
    }
    return cut_panel(self, room, from, min_int(width, largest_panel_share(room->w)));
}

/* ---- Toolbars and dialogs ---- */

rect begin_toolbar(app *self, rect room, const tool *owner) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    ui_begin_panel(gui, format("%s-panel", owner->name).text, room, ANCHOR_TOP, look->gap);
    rect row = ui_row(gui, look->control_height);
    cut_left(&row, look->gap);
    ui_text_left(gui, &row, TEXT_STRONG, look->text, owner->title);
    cut_left(&row, look->padding);
    add_close_button(self, &row, owner->slot);
    return row;
}

/* The hint's height does not depend on its text, so that the boxes do not move when it changes. */
void end_toolbar(app *self, rect *room, const char *hint) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const int lines = gui->room.w < look->dialog_width ? 2 : 1;
    ui_row(gui, look->gap / 2);
    const int end = gui->room.y + lines * look->line_heights[TEXT_SMALL];
    cut_left(&gui->room, look->gap);
    ui_paragraph(gui, TEXT_SMALL, look->dim, hint);
    gui->room.y = end;
    const rect area = ui_end_panel(gui);
    cut_panel(self, room, SIDE_TOP, area.h);
}

void begin_dialog(app *self, const char *title, int width) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    add_shape(&gui->list, (shape){.kind = SHAPE_SHADE, .paint = look->ground, .area = gui->screen});
    if (ui_control(gui, gui->screen, "outside", NULL)) {
        queue_command(self, close_slot, SLOT_DIALOG);
    }
    const rect room = grow(gui->screen, -gutter(self));
    const rect area = centred(room, min_int(width, room.w), room.h);
    const short_string name = format("%s-panel", tool_in(self, SLOT_DIALOG).tool->name);
    ui_begin_panel(gui, name.text, area, ANCHOR_MIDDLE, look->padding * 3 / 2);
    rect row = ui_row(gui, look->control_height);
    add_close_button(self, &row, SLOT_DIALOG);
    ui_text_left(gui, &row, TEXT_STRONG, look->text, title);
    ui_row(gui, look->gap);
}
