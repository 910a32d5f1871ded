#include "notice.h"

#include "command_list.h"

enum { NOTICE_SECONDS = 6, UNDO_OFFER_SECONDS = 12, ERROR_SECONDS = 20 };

void show_notice(app *self, const char *text, bool is_error) {
    const unsigned seconds = is_error ? ERROR_SECONDS : NOTICE_SECONDS;
    self->notice = (notice){.is_error = is_error, .steps = seconds * STEPS_PER_SECOND};
    set_message(&self->notice.text, "%s", text);
}

void notify(app *self, const char *text) {
    show_notice(self, text, false);
}

void notify_of_error(app *self, const char *text) {
    show_notice(self, text, true);
}

void notify_out_of_memory(app *self) {
    notify_of_error(self, "There is not enough memory for that.");
}

void notify_not_replaced(app *self) {
    if (is_undo_full(self->doc)) {
        notify_of_error(self,
                        "Undo has no room for another unsaved drawing. Save these boxes first.");
    } else {
        notify_out_of_memory(self);
    }
}

void notify_edits_replaced(app *self) {
    if (has_error_notice(self)) {
        return;
    }
    notify(self, "Your edited boxes were replaced.");
    self->notice.offers_undo = true;
    self->notice.steps = UNDO_OFFER_SECONDS * STEPS_PER_SECOND;
}

bool has_notice(const app *self) {
    return self->notice.steps > 0;
}

bool has_error_notice(const app *self) {
    return has_notice(self) && self->notice.is_error;
}

void close_notice(app *self) {
    self->notice.steps = 0;
}

/* ---- Its panel ---- */

COMMAND(close_by_button) {
    close_notice(self);
}

/* Zeroed if the notice has no button. */
static command action_of_notice(const app *self) {
    if (self->notice.is_error) {
        return (command){
            .name = "close-notice", .key = "Esc", .title = "Close", .run = close_by_button};
    }
    if (self->notice.offers_undo) {
        return command_named(self, "undo");
    }
    return (command){0};
}

/* The area whose bottom the panel lies at. It is on a docked card, to keep the boxes in view; but
 * an error needs more width than that. */
static rect place_notice(const app *self, rect room, int wanted_width) {
    const ui *gui = &self->ui;
    const theme *look = gui->theme;
    const control *card = self->is_docked && !self->notice.is_error ? ui_find(gui, "card") : NULL;
    int widest = gui->screen.w - 2 * look->gap;
    if (card) {
        room = grow(card->area, -look->gap);
        widest = room.w;
    } else {
        const int boxes_end = self->pane_areas[shown_panes(self) - 1].y + self->world_area.h;
        room.h = min_int(room.h, (int)(boxes_end / self->scale) - look->gap - room.y);
    }
    const int width = min_int(wanted_width, min_int(look->notice_width, widest));
    const int centred_x = centred(room, width, 0).x;
    const int x = (int)clamp(centred_x, look->gap, gui->screen.w - look->gap - width);
    return (rect){x, look->gap, width, room.y + room.h - look->gap};
}

void add_notice(app *self, rect room) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const notice *shown = &self->notice;
    const command action = action_of_notice(self);
    const button offered = {
        .name = action.name, .title = action.title, .key = action.key, .look = BUTTON_RAISED};
    const int button_width = action.run ? ui_button_width(gui, &offered) + look->gap : 0;
    const int icon_width = shown->is_error ? ICON_SIZE + look->gap : 0;
    const int text_width = ui_text_width(gui, TEXT_BODY, shown->text.text);
    const int width = icon_width + text_width + button_width + 2 * look->padding;

    ui_begin_panel(gui, "notice", place_notice(self, room, width), ANCHOR_BOTTOM, look->padding);
    const rect right = cut_right(&gui->room, button_width);
    const rect left = cut_left(&gui->room, icon_width);
    ui_paragraph(gui, TEXT_BODY, look->text, shown->text.text);
    const int height = gui->room.y - right.y;
    if (action.run) {
        const rect column = {right.x + look->gap, right.y, right.w, height};
        if (ui_button(gui, centred(column, right.w - look->gap, look->control_height), &offered)) {
            self->queued = action;
        }
    }
    if (shown->is_error) {
        ui_icon(gui, (rect){left.x, left.y, ICON_SIZE, height}, ICON_CROSS, look->bad);
    }
    const rect area = ui_end_panel(gui);
    ui_outline(gui, area, look->panel_radius, shown->is_error ? look->bad : look->line);
}
