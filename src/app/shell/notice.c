#include "notice.h"

#include "boxes_focus.h"
#include "command_list.h"
#include "layout.h"

enum { NOTICE_SECONDS = 6, UNDO_OFFER_SECONDS = 12, ERROR_SECONDS = 20 };

/* A panel gives room to a notice only if the panel is left with at least this height. On a small
 * screen it gives more to an error, which would hide much of the picture. */
enum { MIN_HEIGHT_BESIDE_NOTICE = 140, MIN_HEIGHT_BESIDE_ERROR = 60 };

/* A button goes under the text if it would leave the text less than this width. */
enum { MIN_TEXT_WIDTH = 160 };

/* With more boxes than this, the notice does not look for the place that covers the fewest. */
enum { MAX_AVOIDED_BOXES = 500 };

void show_notice(app *self, const char *text, bool is_error) {
    const unsigned seconds = is_error ? ERROR_SECONDS : NOTICE_SECONDS;
    self->notice = (notice){.number = self->notice.number + 1,
                            .is_error = is_error,
                            .steps = seconds * STEPS_PER_SECOND};
    set_message(&self->notice.text, "%s", text);
}

void notify(app *self, const char *text) {
    show_notice(self, text, /*is_error=*/false);
}

void notify_of_error(app *self, const char *text) {
    show_notice(self, text, /*is_error=*/true);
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

/* ---- The notice's panel ---- */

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

static button button_of_notice(const app *self) {
    const command action = action_of_notice(self);
    return (button){
        .name = action.name, .title = action.title, .key = action.key, .look = BUTTON_RAISED};
}

typedef struct notice_sizes {
    int padding, icon_width, button_width;
    bool has_button_below;
    int width, height; /* of the whole panel */
} notice_sizes;

static notice_sizes measure_notice(const app *self, int widest) {
    const ui *gui = &self->ui;
    const theme *look = gui->theme;
    const char *text = self->notice.text.text;
    const button offered = button_of_notice(self);
    /* The button may be taller than the text, and then it reaches into the padding. */
    const int overhang = (look->control_height - look->line_heights[TEXT_BODY]) / 2;
    notice_sizes sizes = {.padding = max_int(look->padding, overhang + look->gap / 2)};
    if (self->notice.is_error) {
        sizes.icon_width = ICON_SIZE + look->gap;
    }
    if (offered.name) {
        sizes.button_width = ui_button_width(gui, &offered) + look->gap;
    }
    int beside_text = sizes.icon_width + sizes.button_width + 2 * sizes.padding;
    const int full_width = ui_text_width(gui, TEXT_BODY, text) + beside_text;
    sizes.width = min_int(full_width, widest);
    sizes.has_button_below =
        offered.name && full_width > widest && widest - beside_text < MIN_TEXT_WIDTH;
    if (sizes.has_button_below) {
        beside_text -= sizes.button_width;
    }
    sizes.height =
        ui_paragraph_height(gui, TEXT_BODY, sizes.width - beside_text, text) + 2 * sizes.padding;
    if (sizes.has_button_below) {
        sizes.height += look->gap + look->control_height;
    }
    return sizes;
}

rect share_with_notice(app *self, rect area) {
    if (!has_notice(self) || self->notice_room.h > 0) {
        return area;
    }
    /* The card docks when the picture takes the focus. If the notice moved there then, it would
     * come before the picture, and Tab would pass over its button. */
    if (boxes_have_focus(self) && self->floating_notice == self->notice.number) {
        return area;
    }
    const int height = measure_notice(self, area.w).height;
    const int left_for_panel = area.h - height - self->ui.theme->gap;
    int least = max_int(MIN_HEIGHT_BESIDE_NOTICE, height);
    if (self->notice.is_error && is_small_screen(self)) {
        least = MIN_HEIGHT_BESIDE_ERROR;
    }
    if (left_for_panel < least) {
        return area;
    }
    self->notice_room = cut_bottom(&area, height);
    area.h = left_for_panel;
    return area;
}

static size_t count_covered_boxes(const app *self, rect area) {
    const world *all = &self->doc->drawing.boxes;
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (covers_box(self, area, all->boxes[i])) {
            count++;
        }
    }
    return count;
}

/* Whether the notice goes at `high` and not at `low`. It changes places to keep off the inspected
 * box. With none, it is low unless the boxes stand still and it would cover fewer of them. */
static bool goes_high(const app *self, rect high, rect low) {
    const document *doc = self->doc;
    if (doc->selected != BP_NONE) {
        const bp_box inspected = doc->drawing.boxes.boxes[doc->selected];
        const bool covers_when_high = covers_box(self, high, inspected);
        const bool covers_when_low = covers_box(self, low, inspected);
        if (covers_when_high == covers_when_low || is_pressing_widget(self)) {
            return self->is_notice_high;
        }
        return covers_when_low;
    }
    if (are_boxes_moving(self) || doc->drawing.boxes.count > MAX_AVOIDED_BOXES) {
        return false;
    }
    return count_covered_boxes(self, high) < count_covered_boxes(self, low);
}

/* The notice's area at the top or the bottom of the boxes' room. */
static rect place_over_boxes(app *self, rect room) {
    const theme *look = self->ui.theme;
    const rect first_pane = from_pixels(self->pane_areas[0], self->scale);
    const int boxes_end = self->pane_areas[shown_panes(self) - 1].y + self->world_area.h;
    const int bottom = min_int(room.y + room.h, (int)(boxes_end / self->scale) - look->gap);
    const rect clear = grow(beside_floating_card(self, room), -look->gap);
    const notice_sizes sizes = measure_notice(self, min_int(look->notice_width, clear.w));
    const int height = min_int(sizes.height, bottom - look->gap);
    const int last_x = clear.x + clear.w - sizes.width;
    const int x = (int)clamp(centred(room, sizes.width, 0).x, clear.x, last_x);
    const rect low = {x, bottom - height, sizes.width, height};
    const rect high = {x, min_int(first_pane.y + look->gap, low.y), sizes.width, height};
    self->floating_notice = self->notice.number;
    self->is_notice_high = goes_high(self, high, low);
    return self->is_notice_high ? high : low;
}

void add_notice(app *self, rect room) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const notice *shown = &self->notice;
    const command action = action_of_notice(self);
    const button offered = button_of_notice(self);
    const rect area = self->notice_room.h > 0 ? self->notice_room : place_over_boxes(self, room);
    const notice_sizes sizes = measure_notice(self, area.w);

    ui_begin_panel(gui, "notice", area, ANCHOR_FILL, sizes.padding);
    ui_describe(gui, ROLE_PANEL, shown->is_error ? "Error" : "Notice", NULL);
    rect button_room = cut_right(&gui->room, sizes.has_button_below ? 0 : sizes.button_width);
    const rect left = cut_left(&gui->room, sizes.icon_width);
    ui_paragraph(gui, TEXT_BODY, look->text, shown->text.text);
    const short_string topic = format("notice %u", shown->number);
    if (shown->is_error) {
        ui_announce_error(gui, topic.text, shown->text.text);
    } else {
        ui_announce(gui, topic.text, shown->text.text);
    }
    const int height = gui->room.y - left.y;
    button_room.h = height;
    if (sizes.has_button_below) {
        ui_row(gui, look->gap);
        button_room = ui_row(gui, look->control_height);
    }
    if (action.run) {
        const rect column = cut_right(&button_room, sizes.button_width - look->gap);
        if (ui_button(gui, centred(column, column.w, look->control_height), &offered)) {
            self->queued = action;
        }
    }
    if (shown->is_error) {
        ui_icon(gui, (rect){left.x, left.y, ICON_SIZE, height}, ICON_CROSS, look->bad);
    }
    ui_end_panel(gui);
    ui_outline(gui, area, look->panel_radius, shown->is_error ? look->bad : look->line);
}
