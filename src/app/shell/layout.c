#include "layout.h"

#include "bar.h"
#include "card.h"
#include "command_list.h"
#include "figure.h"
#include "menus.h"
#include "pane_parts.h"
#include "panels.h"

#include <math.h>

/* ---- The scale ---- */

/* Sizes of the screen, in the theme's units. */
typedef struct screen_shape {
    point usual;    /* text grows with the window so that about this much fits */
    point smallest; /* and larger text never leaves less than this */
} screen_shape;

static const screen_shape wide_screen = {.usual = {1200, 720}, .smallest = {800, 480}};
static const screen_shape tall_screen = {.usual = {390, 844}, .smallest = {340, 600}};

/* A figure's text has the size of the page around it, and shrinks only below this. */
static const point smallest_figure = {320, 240};

static const double min_usual_scale = 0.75;

static double scale_that_fits(const app *self, point size) {
    return fmin(self->width / size.x, self->height / size.y);
}

static double choose_scale(const app *self) {
    if (self->is_figure && !is_in_guide(self)) {
        return fmin(self->density * self->text_scale, scale_that_fits(self, smallest_figure));
    }
    const screen_shape *sizes = is_tall_window(self) ? &tall_screen : &wide_screen;
    const double usual = fmax(scale_that_fits(self, sizes->usual), min_usual_scale * self->density);
    return fmin(usual * self->text_scale, scale_that_fits(self, sizes->smallest));
}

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

/* ---- The panes ---- */

/* Only a generated scene with no tool open lies under floating panels. Everywhere else single boxes
 * matter, so the panels dock and the boxes are fitted into the rest. */
static bool must_dock(const app *self) {
    for (int slot = 0; slot < SLOT_DIALOG; slot++) {
        if (tool_in(self, slot).state) {
            return true;
        }
    }
    const document *doc = self->doc;
    return doc->pane_count > 1 || doc->drawing.file || is_edited(&doc->drawing) ||
           is_tall_window(self) || self->is_figure;
}

static bool has_tool_with_card_rows(const app *self) {
    for (int slot = 0; slot < SLOTS; slot++) {
        if (tool_in(self, slot).tool->add_card_rows) {
            return true;
        }
    }
    return false;
}

/* The height of a card that lies across a pane's area. */
static int height_of_card_across(const app *self, rect area) {
    const theme *look = self->ui.theme;
    const int tallest = largest_panel_share(area.h);
    if (area.w < look->dialog_width) {
        return tallest;
    }
    int needed = look->wide_card_height;
    if (has_tool_with_card_rows(self)) {
        needed += look->card_note_height;
    }
    /* It also takes whatever height the world's shape would leave empty. */
    const bp_box all = self->doc->drawing.boxes.bounds;
    const double world_width = fmax((double)all.max_x - all.min_x, 1e-30);
    const double aspect = ((double)all.max_y - all.min_y) / world_width;
    const int spare = area.h - gutter(self) - (int)fmin(area.w * aspect, area.h);
    return min_int(max_int(needed, spare), tallest);
}

/* Cuts it from the top of the pane's area or, in a tall window, from the bottom. */
static void add_card_across(app *self, size_t index, rect *area) {
    const int height = height_of_card_across(self, *area);
    const side from = is_tall_window(self) ? SIDE_BOTTOM : SIDE_TOP;
    add_card(self, index, cut_panel(self, area, from, height), ANCHOR_FILL);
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
            add_card_across(self, i, &area);
        } else if (self->is_figure && count > 1) {
            add_figure_caption(self, i, &area);
        }
        self->pane_areas[i] = intersect(to_pixels(area, self->scale), window);
    }
}

/* This is where they are unless the panels dock. */
static void give_panes_the_window(app *self) {
    const int width = self->width / (int)shown_panes(self);
    for (int i = 0; i < MAX_PANES; i++) {
        self->pane_areas[i] = (rect){i * width, 0, width, self->height};
    }
}

/* A sweep's strip of intervals takes some of each pane. */
static void place_world(app *self) {
    const screen_metrics screen = measure_screen(self);
    const point strip =
        room_for_intervals(self->doc, first_shown_pane(self), shown_panes(self), &screen);
    self->world_area = (rect){.w = max_int(self->pane_areas[0].w - (int)strip.x, 1),
                              .h = max_int(self->pane_areas[0].h - (int)strip.y, 1)};
}

/* ---- The panels ---- */

static void add_tool_panels(app *self, int slot, rect *room) {
    const tool_instance open = tool_in(self, slot);
    if (open.tool->add_panels) {
        open.tool->add_panels(open.state, self, room);
    }
}

/* Returns the room that the boxes have. */
static rect add_panels(app *self) {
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
        add_card(self, 0, (rect){room.x, room.y, look->card_width, room.h}, ANCHOR_TOP);
        return room;
    }
    add_tool_panels(self, SLOT_GUIDE, &room);
    add_tool_panels(self, SLOT_PANEL, &room);
    const bool has_side_card = has_bar && shown_panes(self) == 1 && room.w > room.h * 4 / 3;
    if (has_side_card) {
        add_card(self, 0, dock_beside(self, &room, look->card_width, SIDE_LEFT), ANCHOR_FILL);
    }
    for (int slot = SLOT_GUIDE + 1; slot < SLOT_PANEL; slot++) {
        add_tool_panels(self, slot, &room);
    }
    place_panes(self, room, has_bar && !has_side_card);
    return room;
}

/* A command's button, on a patch of its own at the right of `row`. */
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
    const rect last_pane = to_pixels(self->pane_areas[shown_panes(self) - 1], 1 / self->scale);
    rect area = grow(last_pane, -look->gap);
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

/* These lie over everything else, and take no room from the boxes. */
static void add_top_panels(app *self, rect room) {
    rect room_for_dialog = room;
    add_tool_panels(self, SLOT_DIALOG, &room_for_dialog);
    if (has_notice(self)) {
        add_notice(self, room);
    }
    add_open_menu(self);
}

void lay_out_screen(app *self) {
    self->layout_count++;
    self->scale = choose_scale(self);
    self->is_docked = self->shows_overlay && must_dock(self);
    self->queued = (command){0};
    give_panes_the_window(self);
    rect room = {.w = (int)lround(self->width / self->scale),
                 .h = (int)lround(self->height / self->scale)};
    ui_begin(&self->ui, room);
    if (self->shows_overlay) {
        room = add_panels(self);
    }
    place_world(self);
    add_corner_buttons(self);
    if (self->shows_overlay) {
        add_top_panels(self, room);
    }
    ui_end(&self->ui);
}
