#include "panels.h"

#include "card.h"
#include "command_list.h"
#include "layout.h"
#include "pane_parts.h"

#include <math.h>

/* A panel under the boxes has at least this share of the room, however tall the world is. */
enum { MIN_PERCENT_UNDER_BOXES = 40 };

/* On a small screen, a panel beside the boxes has this share of the room, or this width if that is
 * more. */
enum { SMALL_SIDE_PERCENT = 44, SMALL_SIDE_WIDTH = 344 };

/* Under the boxes, a card of two columns needs this height, and a toolbar needs a little more. */
enum { WIDE_CARD_HEIGHT = 160, WIDE_TOOLBAR_HEIGHT = 216 };

/* Under two panes, a card has at least this height or, if the room is shorter than LOW_ROOM,
 * the height of one row of controls. */
enum { MIN_CARD_HEIGHT = 104, LOW_ROOM = 400 };

/* A tall window's toolbar is no taller than this if a tree's diagram can use the rest. */
enum { TOOLBAR_HEIGHT_WITH_TREE = 300 };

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
                    .look = is_on ? BUTTON_SOLID : BUTTON_PLAIN,
                    .is_checkable = shown->is_on != NULL,
                    .is_on = is_on};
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
    enum { MAX_PANEL_PERCENT = 55 };
    return length * MAX_PANEL_PERCENT / 100;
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

int height_of_boxes(const app *self, int width) {
    const screen_metrics screen = measure_screen(self);
    const point strip =
        room_for_intervals(self->doc, first_shown_pane(self), shown_panes(self), &screen);
    const double aspect = self->world_aspect;
    const double height = (width - strip.x / self->scale) * aspect + strip.y / self->scale;
    return (int)fmin(ceil(height), self->ui.screen.h);
}

rect cut_beside(const app *self, rect *room, int width, side from) {
    if (is_tall_window(self)) {
        const int under_boxes = room->h - height_of_boxes(self, room->w) - gutter(self);
        const int least = room->h * MIN_PERCENT_UNDER_BOXES / 100;
        return cut_panel(self, room, SIDE_BOTTOM, max_int(under_boxes, least));
    }
    if (is_small_screen(self)) {
        const int widest = max_int(room->w * SMALL_SIDE_PERCENT / 100, SMALL_SIDE_WIDTH);
        width = min_int(width, widest);
    }
    return cut_panel(self, room, from, min_int(width, largest_panel_share(room->w)));
}

rect dock_beside(app *self, rect *room, int width, side from) {
    const rect area = cut_beside(self, room, width, from);
    const bool replaces_card =
        is_small_screen(self) || is_in_guide(self) || tool_in(self, SLOT_MODE).tool->hides_bar;
    return replaces_card ? share_with_notice(self, area) : area;
}

/* The height that two panes need in order to fill this width. */
static int height_of_panes(const app *self, int width) {
    const int caption = self->ui.theme->line_heights[TEXT_STRONG];
    if (is_tall_window(self)) {
        return 2 * (caption + height_of_boxes(self, width)) + gutter(self);
    }
    return caption + height_of_boxes(self, (width - gutter(self)) / 2);
}

/* `wide_height` is the height that the panel needs under the boxes of a wide window. */
static rect dock_under_panes(const app *self, rect *room, int wide_height) {
    const theme *look = self->ui.theme;
    const bool has_two_panes = shown_panes(self) > 1;
    const bool is_low = room->h < LOW_ROOM;
    if (!has_two_panes && (is_low || is_tall_window(self))) {
        const int width = (int)clamp(room->w / 2.0, look->card_width, SMALL_SIDE_WIDTH);
        return cut_beside(self, room, width, SIDE_LEFT);
    }
    int height = wide_height;
    if (is_tall_window(self) || is_low) {
        const int least = is_low ? look->control_height + 2 * look->gap : MIN_CARD_HEIGHT;
        height = max_int(room->h - height_of_panes(self, room->w) - gutter(self), least);
    }
    return cut_panel(self, room, SIDE_BOTTOM, height);
}

rect dock_card(app *self, rect *room) {
    return share_with_notice(self, dock_under_panes(self, room, WIDE_CARD_HEIGHT));
}

static rect dock_toolbar(const app *self, rect *room) {
    const bool has_tree = tool_in(self, SLOT_MODE).tool->draws_checks && shown_panes(self) == 1 &&
                          focused_pane(self)->config.method->is_tree;
    const int spare = room->h - height_of_boxes(self, room->w) - TOOLBAR_HEIGHT_WITH_TREE;
    const bool has_room_for_tree = spare >= SPARE_HEIGHT_FOR_TREE + 2 * gutter(self);
    if (has_tree && is_tall_window(self) && has_room_for_tree) {
        return cut_panel(self, room, SIDE_BOTTOM, TOOLBAR_HEIGHT_WITH_TREE);
    }
    return dock_under_panes(self, room, WIDE_TOOLBAR_HEIGHT);
}

void add_tool_panels(app *self, int slot, rect *room) {
    const tool_instance open = tool_in(self, slot);
    if (open.tool->add_panels) {
        open.tool->add_panels(open.state, self, room);
    }
}

/* ---- Toolbars and dialogs ---- */

rect begin_toolbar(app *self, rect room, const tool *owner) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const short_string name = format("%s-panel", owner->name);
    if (is_small_screen(self)) {
        const rect area = share_with_notice(self, dock_toolbar(self, &room));
        ui_begin_panel(gui, name.text, area, ANCHOR_FILL, look->gap);
    } else {
        ui_begin_panel(gui, name.text, room, ANCHOR_TOP, look->gap);
    }
    ui_describe(gui, ROLE_PANEL, owner->title, /*value=*/NULL);
    rect row = ui_row(gui, look->control_height);
    cut_left(&row, look->gap);
    ui_text_left(gui, &row, TEXT_STRONG, look->text, owner->title);
    ui_mark_heading(gui);
    cut_left(&row, look->padding);
    add_close_button(self, &row, owner->slot);
    if (gui->room.w < look->dialog_width) {
        row = ui_row(gui, look->control_height);
    }
    return row;
}

static void end_small_toolbar(app *self, rect *room, const char *hint) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    gui->room = centred(gui->room, gui->room.w - 2 * look->gap, gui->room.h);
    ui_row(gui, look->gap);
    ui_paragraph(gui, TEXT_SMALL, look->dim, hint);
    add_card_under_toolbar(self);
    dock_toolbar(self, room); /* begin_toolbar cut the panel only from a copy of the room */
    ui_end_panel(gui);
}

/* The hint's height does not depend on its text, so that the boxes do not move when it changes. */
void end_toolbar(app *self, rect *room, const char *hint) {
    if (is_small_screen(self)) {
        end_small_toolbar(self, room, hint);
        return;
    }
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
    if (ui_control(gui, gui->screen, "outside", /*tooltip=*/NULL)) {
        queue_command(self, close_slot, SLOT_DIALOG);
    }
    ui_describe(gui, ROLE_BACKDROP, "Close the dialog", /*value=*/NULL);
    const rect room = grow(gui->screen, -gutter(self));
    const rect area = centred(room, min_int(width, room.w), room.h);
    const short_string name = format("%s-panel", tool_in(self, SLOT_DIALOG).tool->name);
    ui_begin_panel(gui, name.text, area, ANCHOR_MIDDLE, look->padding * 3 / 2);
    ui_describe(gui, ROLE_DIALOG, title, /*value=*/NULL);
    rect row = ui_row(gui, look->control_height);
    add_close_button(self, &row, SLOT_DIALOG);
    ui_text_left(gui, &row, TEXT_STRONG, look->text, title);
    ui_mark_heading(gui);
    ui_row(gui, look->gap);
}
