#include "screen.h"

#include "commands.h"
#include "paint.h"

#include <math.h>

/* In the theme's units. Text grows with the window, but never so far that less than this fits. */
static const point usual_size[2] = {{1200, 720}, {390, 844}}; /* a wide window, and a tall one */
static const point smallest_size[2] = {{800, 480}, {340, 600}};

enum { WIDE_CARD_HEIGHT = 184, NOTES_HEIGHT = 68, NOTICE_WIDTH = 560 };

void queue_command(app *self, command_fn *run, int argument) {
    self->queued = (command){.run = run, .argument = argument};
}

button button_for(const app *self, const command *shown) {
    return (button){shown->name, shown->title, shown->key, shown->tooltip,
                    .look = shown->is_on && shown->is_on(self, shown->argument) ? BUTTON_SOLID
                                                                                : BUTTON_PLAIN};
}

bool add_button(app *self, rect *row, const button *shown) {
    const theme *look = self->ui.theme;
    const int width = ui_button_width(&self->ui, shown);
    if (width > row->w) {
        ui_row(&self->ui, look->gap / 2);
        *row = ui_row(&self->ui, look->control_height);
    }
    const rect area = cut_left(row, width);
    cut_left(row, look->gap / 2);
    return ui_button(&self->ui, area, shown);
}

void add_command_button(app *self, rect *row, const char *name, button_look look) {
    const command found = command_named(self, name);
    button shown = button_for(self, &found);
    shown.look = shown.look == BUTTON_PLAIN ? look : shown.look;
    if (add_button(self, row, &shown)) {
        self->queued = found;
    }
}

void add_close_button(app *self, rect *row, tool_slot slot) {
    const short_string name = format("close-%s", tool_in(self, (int)slot).tool->name);
    const button shown = {name.text, "Close", .key = "Esc"};
    if (ui_button(&self->ui, cut_right(row, ui_button_width(&self->ui, &shown)), &shown)) {
        queue_command(self, close_slot, (int)slot);
    }
}

int gutter(const app *self) {
    return self->ui.screen.w >= 1000 ? self->ui.theme->margin : self->ui.theme->gap;
}

rect dock_beside(const app *self, rect *room, int width, bool at_right) {
    const bool is_below = self->height > self->width;
    rect (*cut)(rect *, int) = is_below ? cut_bottom : at_right ? cut_right : cut_left;
    const rect area = cut(room, is_below ? room->h * 11 / 20 : min_int(width, room->w * 11 / 20));
    cut(room, gutter(self));
    return area;
}

rect begin_toolbar(app *self, rect room, const tool *owner) {
    ui *gui = &self->ui;
    ui_begin_panel(gui, format("%s-panel", owner->name).text, room, ANCHOR_TOP, gui->theme->gap);
    rect row = ui_row(gui, gui->theme->control_height);
    cut_left(&row, gui->theme->gap);
    ui_text_left(gui, &row, TEXT_STRONG, gui->theme->text, owner->title);
    cut_left(&row, gui->theme->padding);
    add_close_button(self, &row, owner->slot);
    return row;
}

/* The hint has a row of its own, so that the boxes do not move when it changes. */
void end_toolbar(app *self, rect *room, const char *hint) {
    ui *gui = &self->ui;
    const int line = gui->theme->line_heights[TEXT_SMALL];
    const int end = gui->room.y + (gui->room.w < gui->theme->dialog_width ? 2 : 1) * line + 4;
    cut_left(&gui->room, gui->theme->gap);
    ui_row(gui, 4);
    ui_paragraph(gui, TEXT_SMALL, gui->theme->dim, hint);
    gui->room.y = end;
    cut_top(room, ui_end_panel(gui).h + gutter(self));
}

void begin_dialog(app *self, const char *title, int width) {
    ui *gui = &self->ui;
    const rect room = grow(gui->screen, -gutter(self));
    add_shape(&gui->list, (shape){SHAPE_SHADE, gui->theme->ground, .area = gui->screen});
    if (ui_control(gui, gui->screen, "outside", NULL)) {
        queue_command(self, close_slot, SLOT_DIALOG);
    }
    ui_begin_panel(gui, format("%s-panel", tool_in(self, SLOT_DIALOG).tool->name).text,
                   centred(room, min_int(width, room.w), room.h), ANCHOR_MIDDLE,
                   gui->theme->padding * 3 / 2);
    rect row = ui_row(gui, gui->theme->control_height);
    add_close_button(self, &row, SLOT_DIALOG);
    ui_text_left(gui, &row, TEXT_STRONG, gui->theme->text, title);
    ui_row(gui, gui->theme->gap);
}

static void dock_tool(app *self, int slot, rect *room) {
    const tool_instance open = tool_in(self, slot);
    if (open.tool->add_panels) {
        open.tool->add_panels(open.state, self, room);
    }
}

/* Only a generated scene with no tool open lies under floating panels. Everywhere else single boxes
 * matter, so the panels dock and the boxes are fitted into the rest. */
static bool must_dock(const app *self) {
    const document *doc = self->doc;
    bool docks = doc->pane_count > 1 || doc->drawing.file || is_edited(&doc->drawing) ||
                 self->height > self->width;
    for (int slot = 0; slot < SLOT_DIALOG; slot++) {
        docks |= tool_in(self, slot).state != NULL;
    }
    return docks;
}

/* Shares the room among the panes. If `with_cards`, each has its card across the top or bottom. */
static void place_panes(app *self, rect room, bool with_cards) {
    const int count = (int)shown_panes(self);
    const bool is_stacked = self->height > self->width || room.h > room.w;
    bool has_notes = false;
    for (int slot = 0; slot < SLOTS; slot++) {
        has_notes |= tool_in(self, slot).tool->add_card_rows != NULL;
    }
    const int size = ((is_stacked ? room.h : room.w) + gutter(self)) / count - gutter(self);
    for (size_t i = 0; i < shown_panes(self); i++) {
        rect area = is_stacked ? cut_top(&room, size) : cut_left(&room, size);
        (is_stacked ? cut_top : cut_left)(&room, gutter(self));
        if (with_cards) {
            rect (*cut)(rect *, int) = self->height > self->width ? cut_bottom : cut_top;
            /* The card also takes whatever height the world's shape would leave empty. */
            const bp_box *all = &self->doc->drawing.boxes.bounds;
            const double aspect =
                ((double)all->max_y - all->min_y) / fmax((double)all->max_x - all->min_x, 1e-30);
            const int spare = area.h - gutter(self) - (int)fmin(area.w * aspect, area.h);
            const int wanted = area.w < self->ui.theme->dialog_width
                                   ? area.h
                                   : max_int(WIDE_CARD_HEIGHT + has_notes * NOTES_HEIGHT, spare);
            add_card(self, i, cut(&area, min_int(wanted, area.h * 11 / 20)), ANCHOR_FILL);
            cut(&area, gutter(self));
        }
        self->pane_areas[i] =
            intersect(to_pixels(area, self->scale), (rect){0, 0, self->width, self->height});
    }
}

/* Returns the room that the boxes have. */
static rect add_panels(app *self) {
    ui *gui = &self->ui;
    const bool has_bar =
        !tool_in(self, SLOT_GUIDE).tool->hides_bar && !tool_in(self, SLOT_MODE).tool->hides_bar;
    rect room = grow(gui->screen, -gutter(self));
    if (has_bar) {
        add_bar(self, &room);
    }
    if (!self->is_docked) {
        add_card(self, 0, (rect){room.x, room.y, gui->theme->card_width, room.h}, ANCHOR_TOP);
        return room;
    }
    dock_tool(self, SLOT_GUIDE, &room);
    dock_tool(self, SLOT_PANEL, &room);
    const bool has_side_card = has_bar && shown_panes(self) == 1 && room.w > room.h * 4 / 3;
    if (has_side_card) {
        add_card(self, 0, dock_beside(self, &room, gui->theme->card_width, false), ANCHOR_FILL);
    }
    for (int slot = SLOT_GUIDE + 1; slot < SLOT_PANEL; slot++) {
        dock_tool(self, slot, &room);
    }
    place_panes(self, room, has_bar && !has_side_card);
    return room;
}

COMMAND(close_notice) {
    self->notice.steps = 0;
}

/* A notice lies on a docked card, to keep the boxes in view. An error needs more width than that.
 */
static void add_notice(app *self, rect room) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const notice *shown = &self->notice;
    const control *card = self->is_docked && !shown->is_error ? ui_find(gui, "card") : NULL;
    const int above_strip =
        (int)((self->pane_areas[shown_panes(self) - 1].y + self->doc->camera.height) / self->scale);
    room.h = min_int(room.h, above_strip - look->gap - room.y);
    room = card ? grow(card->area, -look->gap) : room;
    const command action = shown->is_error
                               ? (command){"close-notice", "Esc", "Close", .run = close_notice}
                               : command_named(self, "undo");
    const button offered = {action.name, action.title, action.key, .look = BUTTON_RAISED};
    const int button_width =
        shown->is_error || shown->offers_undo ? ui_button_width(gui, &offered) + look->gap : 0;
    const int icon_width = shown->is_error ? ICON_SIZE + look->gap : 0;
    const int width = min_int(ui_text_width(gui, TEXT_BODY, shown->text.text) + 2 * look->padding +
                                  button_width + icon_width,
                              min_int(NOTICE_WIDTH, card ? room.w : gui->screen.w - 2 * look->gap));
    const int x =
        (int)clamp(centred(room, width, 0).x, look->gap, gui->screen.w - look->gap - width);
    ui_begin_panel(gui, "notice", (rect){x, look->gap, width, room.y + room.h - look->gap},
                   ANCHOR_BOTTOM, look->padding);
    const rect right = cut_right(&gui->room, button_width);
    const rect left = cut_left(&gui->room, icon_width);
    ui_paragraph(gui, TEXT_BODY, look->text, shown->text.text);
    const int height = gui->room.y - right.y;
    if (button_width > 0 && ui_button(gui,
                                      centred((rect){right.x + look->gap, right.y, right.w, height},
                                              right.w - look->gap, look->control_height),
                                      &offered)) {
        self->queued = action;
    }
    ui_icon(gui, (rect){left.x, left.y, ICON_SIZE, height}, shown->is_error ? ICON_CROSS : NO_ICON,
            look->bad);
    ui_outline(gui, ui_end_panel(gui), look->panel_radius,
               shown->is_error ? look->bad : look->line);
}

/* A command's button, alone at the right of `row`. */
static void add_corner_button(app *self, rect *row, const char *name, const char *title,
                              icon before) {
    const theme *look = self->ui.theme;
    const command found = command_named(self, name);
    const button shown = {name, title, found.key, .before = before};
    const rect area = cut_right(row, ui_button_width(&self->ui, &shown));
    cut_right(row, look->gap);
    ui_rect(&self->ui, area, look->control_radius, look->panel);
    if (ui_button(&self->ui, area, &shown)) {
        self->queued = found;
    }
    ui_outline(&self->ui, area, look->control_radius, look->line);
}

static void add_corner_buttons(app *self) {
    rect area = grow(to_pixels(self->pane_areas[shown_panes(self) - 1], 1 / self->scale),
                     -self->ui.theme->gap);
    rect row = cut_top(&area, self->ui.theme->control_height);
    if (offers_overlay(self)) {
        add_corner_button(self, &row, "overlay", "Show the panels", NO_ICON);
    }
    if (self->shows_overlay && self->is_recording) {
        add_corner_button(self, &row, "record", "Stop recording", ICON_STOP);
    }
    if (self->shows_overlay && !camera_is_fitted(&self->doc->camera)) {
        add_corner_button(self, &row, "fit", "Fit the world", NO_ICON);
    }
}

bool offers_overlay(const app *self) {
    return !self->shows_overlay && self->overlay_was_toggled && self->pointer.is_known &&
           self->pointer.still_steps < 2 * STEPS_PER_SECOND;
}

void lay_out_screen(app *self) {
    const bool is_tall = self->height > self->width;
    const double usual =
        fmin(self->width / usual_size[is_tall].x, self->height / usual_size[is_tall].y);
    const double largest =
        fmin(self->width / smallest_size[is_tall].x, self->height / smallest_size[is_tall].y);
    self->scale = fmin(fmax(usual, 0.75 * self->density) * self->text_scale, largest);
    self->is_docked = self->shows_overlay && must_dock(self);
    self->queued = (command){0};
    const int width = self->width / (int)shown_panes(self);
    for (int i = 0; i < MAX_PANES; i++) {
        self->pane_areas[i] = (rect){i * width, 0, width, self->height};
    }
    ui_begin(&self->ui, (rect){0, 0, (int)lround(self->width / self->scale),
                               (int)lround(self->height / self->scale)});
    const rect room = self->shows_overlay ? add_panels(self) : self->ui.screen;
    const point strip = room_for_intervals(self);
    self->doc->camera.width = max_int(self->pane_areas[0].w - (int)strip.x, 1);
    self->doc->camera.height = max_int(self->pane_areas[0].h - (int)strip.y, 1);
    add_corner_buttons(self);
    if (self->shows_overlay) {
        rect unused = room;
        dock_tool(self, SLOT_DIALOG, &unused);
        if (self->notice.steps > 0) {
            add_notice(self, room);
        }
        add_open_menu(self);
    }
    ui_end(&self->ui);
}

void resize_screen(app *self, int width, int height, double density) {
    self->width = width;
    self->height = height;
    self->density = density;
    lay_out_screen(self);
}
