#include "layout.h"

#include "bar.h"
#include "boxes_focus.h"
#include "card.h"
#include "command_list.h"
#include "figure.h"
#include "introduction.h"
#include "menus.h"
#include "pane_parts.h"
#include "panels.h"
#include "screen_size.h"
#include "small_layout.h"

#include <math.h>

screen_metrics measure_screen(const app *self) {
    screen_metrics measured = {.width = self->width,
                               .height = self->height,
                               .scale = self->scale,
                               .density = self->density};
    const control *bar = ui_find(&self->ui, "bar");
    if (bar && !self->is_docked) {
        measured.floating_bar_height = self->height - to_pixels(bar->area, self->scale).y;
    }
    return measured;
}

bool covers_box(const app *self, rect area, bp_box box) {
    const transform projection = camera_transform(&self->doc->camera);
    const point min = project(&projection, box.min_x, box.min_y);
    const point max = project(&projection, box.max_x, box.max_y);
    for (size_t i = 0; i < shown_panes(self); i++) {
        const rect pane_area = self->pane_areas[i];
        const rect over = intersect(to_pixels(area, self->scale), pane_area);
        const point corner = {over.x - pane_area.x, over.y - pane_area.y};
        const bool meets_on_x = max.x >= corner.x && min.x <= corner.x + over.w;
        const bool meets_on_y = max.y >= corner.y && min.y <= corner.y + over.h;
        if (over.w > 0 && over.h > 0 && meets_on_x && meets_on_y) {
            return true;
        }
    }
    return false;
}

rect beside_floating_card(const app *self, rect room) {
    const control *card = ui_find(&self->ui, "card");
    if (self->is_docked || !card) {
        return room;
    }
    if (card->area.x > self->ui.screen.w / 2) {
        cut_right(&room, room.x + room.w - card->area.x);
    } else {
        cut_left(&room, card->area.x + card->area.w - room.x);
    }
    return room;
}

/* ---- The panes ---- */

/* Whether the panels must dock, which means that they take room of their own and the boxes are
 * fitted into the rest. Panels float over the boxes only for an unedited scene, in one pane of a
 * large screen, with the focus not on the boxes, and no tool open but a dialog or the inspector.
 * Elsewhere they could hide a box that matters. */
static bool must_dock(const app *self) {
    for (int slot = 0; slot < SLOT_DIALOG; slot++) {
        if (slot != SLOT_INSPECTOR && tool_in(self, slot).state) {
            return true;
        }
    }
    const document *doc = self->doc;
    if (doc->drawing.file || is_edited(&doc->drawing)) {
        return true;
    }
    if (doc->pane_count > 1 || boxes_have_focus(self)) {
        return true;
    }
    return is_small_screen(self) || self->is_figure;
}

/* The height of a card that lies across a pane's area. */
static int height_of_card_across(const app *self, rect area) {
    const theme *look = self->ui.theme;
    const int tallest = largest_panel_share(area.h);
    if (area.w < look->dialog_width) {
        return tallest;
    }
    /* There is always room for a note, so that the boxes need not move when one comes. */
    const int needed = look->wide_card_height + look->card_note_height;
    /* The card also takes whatever height the world's shape would leave empty. */
    const int spare = area.h - gutter(self) - (int)fmin(area.w * self->world_aspect, area.h);
    return min_int(max_int(needed, spare), tallest);
}

/* Shares the room among the panes. */
static void place_panes(app *self, rect room, bool with_cards) {
    const int count = (int)shown_panes(self);
    const bool is_stacked = is_tall_window(self) || room.h > room.w;
    const int length = is_stacked ? room.h : room.w;
    const int size = (length + gutter(self)) / count - gutter(self);
    const rect window = {0, 0, self->width, self->height};
    for (size_t i = 0; i < shown_panes(self); i++) {
        rect area = cut_panel(self, &room, is_stacked ? SIDE_TOP : SIDE_LEFT, size);
        if (with_cards) {
            const int height = height_of_card_across(self, area);
            const rect card = cut_panel(self, &area, SIDE_TOP, height);
            add_card(self, i, share_with_notice(self, card), ANCHOR_FILL);
        } else if (self->is_figure && count > 1) {
            add_figure_caption(self, i, &area);
        } else if (count > 1 && is_small_screen(self)) {
            add_pane_caption(self, i, &area);
        }
        if (!self->holds_picture) {
            self->pane_areas[i] = intersect(to_pixels(area, self->scale), window);
        }
    }
}

/* The panes fill the window, unless the panels dock and place_panes moves them. */
static void give_panes_the_window(app *self) {
    const int width = self->width / (int)shown_panes(self);
    for (int i = 0; i < MAX_PANES; i++) {
        self->pane_areas[i] = (rect){i * width, 0, width, self->height};
    }
}

/* Sets world_area: a pane's size, less the strip where the sweep method draws its intervals. */
static void place_world(app *self) {
    const screen_metrics screen = measure_screen(self);
    const point strip =
        room_for_intervals(self->doc, first_shown_pane(self), shown_panes(self), &screen);
    self->world_area = (rect){.w = max_int(self->pane_areas[0].w - (int)strip.x, 1),
                              .h = max_int(self->pane_areas[0].h - (int)strip.y, 1)};
}

/* ---- The panels ---- */

static rect floating_card_column(const app *self, rect room, side at) {
    return cut_panel(self, &room, at, self->ui.theme->card_width);
}

/* The floating card is at the left, but it changes sides to keep off the inspected box. Call
 * this before ui_begin, while the last layout's card can still be found. */
static side side_of_floating_card(const app *self, rect screen) {
    const document *doc = self->doc;
    if (doc->selected == BP_NONE) {
        return SIDE_LEFT;
    }
    const control *card = ui_find(&self->ui, "card");
    const bool is_at_right = card && card->area.x > screen.w / 2;
    const side present = is_at_right ? SIDE_RIGHT : SIDE_LEFT;
    const side other = is_at_right ? SIDE_LEFT : SIDE_RIGHT;
    const bool is_in_use = is_pressing_widget(self);
    const rect room = grow(screen, -gutter(self));
    const bp_box inspected = doc->drawing.boxes.boxes[doc->selected];
    if (is_in_use || !covers_box(self, floating_card_column(self, room, present), inspected)) {
        return present;
    }
    if (covers_box(self, floating_card_column(self, room, other), inspected)) {
        return present;
    }
    return other;
}

/* Returns the room that the boxes have. */
static rect add_panels(app *self, side card_side) {
    const theme *look = self->ui.theme;
    const bool is_bar_hidden =
        tool_in(self, SLOT_GUIDE).tool->hides_bar || tool_in(self, SLOT_MODE).tool->hides_bar;
    const bool has_bar = !is_bar_hidden && !self->is_figure;
    rect room = grow(self->ui.screen, -gutter(self));
    if (has_bar) {
        add_bar(self, &room);
    } else if (self->is_figure) {
        add_figure_footer(self, &room);
    }
    if (!self->is_docked) {
        add_card(self, /*index=*/0, floating_card_column(self, room, card_side), ANCHOR_TOP);
        rect beside_card = room;
        cut_panel(self, &beside_card, card_side, look->card_width);
        add_floating_introduction(self, beside_card);
        return room;
    }
    if (is_small_screen(self) && !self->is_figure && !is_in_guide(self)) {
        add_one_panel(self, &room);
        const bool with_cards = false;
        place_panes(self, room, with_cards);
        return room;
    }
    add_tool_panels(self, SLOT_GUIDE, &room);
    add_tool_panels(self, SLOT_PANEL, &room);
    const bool is_room_wide = room.w > room.h * 4 / 3;
    const bool has_side_card = has_bar && shown_panes(self) == 1 && is_room_wide;
    if (has_side_card) {
        const rect card = dock_beside(self, &room, look->card_width, SIDE_LEFT);
        add_card(self, /*index=*/0, share_with_notice(self, card), ANCHOR_FILL);
    }
    for (int slot = SLOT_GUIDE + 1; slot < SLOT_PANEL; slot++) {
        add_tool_panels(self, slot, &room);
    }
    const bool has_cards_across = has_bar && !has_side_card;
    place_panes(self, room, has_cards_across);
    return room;
}

/* A command's button, with a background of its own, at the right of `row`. */
static void add_corner_button(app *self, rect *row, button shown) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const command action = command_named(self, shown.name);
    shown.key = action.key;
    const rect area = cut_right(row, ui_button_width(gui, &shown));
    cut_right(row, look->gap);
    ui_rect(gui, area, look->control_radius, look->panel);
    if (ui_button(gui, area, &shown)) {
        self->queued = action;
    }
    ui_outline(gui, area, look->control_radius, look->line);
}

static void add_corner_buttons(app *self) {
    const theme *look = self->ui.theme;
    const rect last_pane = from_pixels(self->pane_areas[shown_panes(self) - 1], self->scale);
    rect area = grow(beside_floating_card(self, last_pane), -look->gap);
    rect row = cut_top(&area, look->control_height);
    if (offers_overlay(self)) {
        add_corner_button(self, &row, (button){.name = "overlay", .title = "Show the panels"});
    }
    if (self->shows_overlay && self->is_recording) {
        add_corner_button(
            self, &row, (button){.name = "record", .title = "Stop recording", .before = ICON_STOP});
    }
    if (self->shows_overlay && !camera_is_fitted(&self->doc->camera)) {
        add_corner_button(self, &row, (button){.name = "fit", .title = "Fit the world"});
    }
}

/* These lie over everything else, and take no room from the boxes. A recording leaves out the
 * notice, which may name the last recording, and the More menu, which starts and stops it. */
static void add_top_panels(app *self, rect room) {
    rect room_for_dialog = room;
    add_tool_panels(self, SLOT_DIALOG, &room_for_dialog);
    self->ui.list.is_unrecorded = true;
    if (has_notice(self)) {
        add_notice(self, room);
    }
    self->ui.list.is_unrecorded = self->open_menu == MENU_MORE;
    add_open_menu(self);
}

void lay_out_screen(app *self) {
    self->layout_count++;
    rect room = fit_to_window(self);
    if (!self->holds_picture) {
        self->is_docked = self->shows_overlay && must_dock(self);
        self->world_aspect = height_per_width(&self->doc->drawing);
        give_panes_the_window(self);
    }
    const side card_side = side_of_floating_card(self, room);
    self->queued = (command){0};
    self->notice_room = (rect){0};
    ui_begin(&self->ui, room);
    if (self->shows_overlay) {
        room = add_panels(self, card_side);
    }
    add_picture_controls(self, room);
    if (!self->holds_picture) {
        place_world(self);
    }
    self->ui.list.is_unrecorded = true;
    add_corner_buttons(self);
    self->ui.list.is_unrecorded = false;
    if (self->shows_overlay) {
        add_top_panels(self, room);
    }
    ui_end(&self->ui);
}
