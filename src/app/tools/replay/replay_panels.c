/* The replay's panels: the step in words and in source, and the method's tree or sorted list. */
#include "commands.h"
#include "figure.h"
#include "menus.h"
#include "panels.h"
#include "replay_parts.h"
#include "source_listing.h"
#include "tree_diagram.h"

#include <ctype.h>

enum { SOURCE_WIDTH = 590, LISTING_INSET = 2, SORTED_LIST_HEIGHT = 72 };

/* The scene that the button "Use 12 large boxes" goes to. */
enum { LARGE_BOX_COUNT = 12, LARGE_BOX_SIZE = 80 };

/* Each box is an item of the sorted list. A list that does not fit begins with the last
 * ITEMS_REACHED_ON_SHOW that the sweep has reached. */
enum { ITEM_GAP = 4, ITEM_RADIUS = 5, ITEMS_REACHED_ON_SHOW = 3 };

/* ---- The step ---- */

/* Gives the words a capital letter and a full stop. */
static short_string as_sentence(short_string words) {
    const size_t length = strlen(words.text);
    if (length == 0) {
        return words;
    }
    words.text[0] = (char)toupper((unsigned char)words.text[0]);
    const char last = words.text[length - 1];
    if (last == '.' || last == '!' || last == '?') {
        return words;
    }
    return format("%s.", words.text);
}

static short_string describe_moment(const replay *own) {
    const replay_log *log = &own->log;
    if (!is_over(own)) {
        return describe_step(log);
    }
    if (is_cut_short(log)) {
        return log->cut_short;
    }
    return format("done: %s found %s", format_count(log->playhead.checks, "check", "checks").text,
                  format_count(log->playhead.pairs, "pair", "pairs").text);
}

COMMAND(use_fewer_boxes) {
    scene_options scene = self->doc->drawing.scene;
    scene.boxes = LARGE_BOX_COUNT;
    scene.box_size = LARGE_BOX_SIZE;
    go_to_scene(self, scene);
    camera_fit(&self->doc->camera);
}

static void add_heading(app *self, const char *file_name) {
    ui *gui = &self->ui;
    rect row = ui_row(gui, gui->theme->control_height);
    const button chooser = {
        .name = "method", .title = focused_pane(self)->config.method->title, .after = ICON_DOWN};
    const rect chooser_area = cut_left(&row, ui_button_width(gui, &chooser));
    add_menu_button(self, chooser_area, &chooser, MENU_METHOD);
    if (!is_in_guide(self)) {
        const button more = {.name = "more", .title = "More", .after = ICON_DOWN};
        add_menu_button(self, cut_right(&row, ui_button_width(gui, &more)), &more, MENU_MORE);
    }
    if (self->doc->drawing.boxes.count > FEW_BOXES && !self->doc->drawing.file) {
        const bool is_narrow = gui->room.w < gui->theme->dialog_width;
        const button fewer = {.name = "fewer-boxes",
                              .title = is_narrow ? "Use 12 boxes" : "Use 12 large boxes",
                              .tooltip = "With few boxes, each one shows its number.",
                              .look = BUTTON_RAISED};
        const rect fewer_area = cut_right(&row, ui_button_width(gui, &fewer));
        if (ui_button(gui, fewer_area, &fewer)) {
            queue_command(self, use_fewer_boxes, 0);
        }
    }
    cut_right(&row, gui->theme->text_inset);
    if (ui_text_width(gui, TEXT_SMALL, file_name) <= row.w) {
        ui_text_right(gui, &row, TEXT_SMALL, gui->theme->dim, file_name);
    }
}

static void add_source(const replay *own, app *self, rect panel_area) {
    ui *gui = &self->ui;
    const replay_log *log = &own->log;
    if (!log->source) {
        const char *text = focused_pane(self)->config.method->description;
        if (!text) {
            text = "Its source has moved or changed since it was compiled.";
        }
        ui_paragraph(gui, TEXT_BODY, gui->theme->dim, text);
        return;
    }
    int line = 0;
    if (log->playhead.step && !is_over(own)) {
        line = (int)log->playhead.step->line;
    }
    const rect area = {panel_area.x + LISTING_INSET, gui->room.y, panel_area.w - 2 * LISTING_INSET,
                       gui->room.h};
    add_step_listing(gui, area, log->source, line);
}

/* The method, the step's sentence and, if there is room, the source. */
static void add_step_panel(const replay *own, app *self, rect *room) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const replay_log *log = &own->log;
    const short_string sentence = as_sentence(describe_moment(own));
    const bool shows_source = room->w >= WIDE_REPLAY;
    rect area = *room;
    if (shows_source) {
        area = dock_beside(self, room, min_int(SOURCE_WIDTH, room->w / 2), SIDE_RIGHT);
    }

    /* Most sentences get the same height, so that what lies below holds still. */
    const int text_width = area.w - 2 * (look->gap + look->text_inset);
    const int usual_lines = area.w < look->dialog_width ? 3 : 2;
    const int needed_height = ui_paragraph_height(gui, TEXT_LARGE, text_width, sentence.text);
    const int sentence_height =
        max_int(usual_lines * look->line_heights[TEXT_LARGE], needed_height);
    if (!shows_source) {
        area = cut_top(room, look->control_height + sentence_height + 3 * look->gap);
        cut_top(room, gutter(self));
    }

    ui_begin_panel(gui, "replay-panel", area, ANCHOR_FILL, look->gap);
    add_heading(self, shows_source && log->source ? log->file.text : "");
    ui_row(gui, look->gap / 2);
    gui->room = centred(gui->room, text_width, gui->room.h);
    const int sentence_bottom = gui->room.y + sentence_height;
    const bool is_warning = is_over(own) && is_cut_short(log);
    ui_paragraph(gui, TEXT_LARGE, is_warning ? look->bad : look->text, sentence.text);
    if (shows_source) {
        ui_row(gui, sentence_bottom - gui->room.y);
        ui_separator(gui);
        add_source(own, self, area);
    }
    ui_end_panel(gui);
}

/* ---- The method's structure ---- */

typedef struct item_colours {
    colour fill, border, text;
} item_colours;

static item_colours colours_of_item(const theme *look, size_t index, size_t reached) {
    if (index + 1 == reached) {
        return (item_colours){.fill = look->accent, .border = look->accent, .text = look->panel};
    }
    if (index < reached) {
        return (item_colours){.fill = look->panel, .border = look->edge, .text = look->dim};
    }
    return (item_colours){.fill = look->raised, .border = look->edge, .text = look->text};
}

static bool is_being_checked(const replay_log *log, uint32_t box) {
    const log_entry *now = log->playhead.step;
    return now && now->kind != EVENT_NARRATION && now->b == box;
}

/* The sweep's list. The box that the line has reached is lit, and so is the one being checked. */
static void add_sorted_list(const replay_log *log, ui *gui, rect area) {
    const theme *look = gui->theme;
    const size_t reached =
        log->playhead.sweeps < log->swept_count ? log->playhead.sweeps : log->swept_count;
    const bool is_sorted = reached > 0;
    const size_t count = is_sorted ? log->swept_count : log->box_count;
    const int padding = look->gap * 3 / 2;
    const int item_width = ui_text_width(gui, TEXT_SMALL, format("%zu", count).text) + padding;

    ui_begin_panel(gui, "sorted-list", area, ANCHOR_FILL, padding);
    const rect title = ui_row(gui, look->line_heights[TEXT_SMALL] + ITEM_GAP);
    ui_label(gui, title, ALIGN_LEFT, TEXT_SMALL, look->dim,
             is_sorted ? "The boxes, in the order in which they begin"
                       : "The boxes are not sorted yet");
    rect row = ui_row(gui, look->line_heights[TEXT_BODY] + ITEM_GAP);
    const bool all_fit = (int)count * (item_width + ITEM_GAP) <= row.w;
    size_t first = 0;
    if (!all_fit && reached > ITEMS_REACHED_ON_SHOW) {
        first = reached - ITEMS_REACHED_ON_SHOW;
    }
    for (size_t i = first; i < count; i++) {
        if (row.w < item_width) {
            break;
        }
        const uint32_t box = is_sorted ? log->swept[i] : (uint32_t)i;
        item_colours colours = colours_of_item(look, i, reached);
        if (is_being_checked(log, box)) {
            colours.border = look->accent;
        }
        const rect item = cut_left(&row, item_width);
        cut_left(&row, ITEM_GAP);
        ui_rect(gui, item, ITEM_RADIUS, colours.fill);
        ui_outline(gui, item, ITEM_RADIUS, colours.border);
        ui_label(gui, item, ALIGN_CENTRE, TEXT_SMALL, colours.text, format("%u", box).text);
    }
    ui_end_panel(gui);
}

static void add_tree(const replay *own, ui *gui, rect area) {
    const replay_log *log = &own->log;
    const bool lists_boxes = log->locates_boxes && log->box_count <= FEW_BOXES;
    const tree_diagram diagram = {.cells = &log->cells,
                                  .current = is_over(own) ? BP_NONE : log->playhead.cell,
                                  .cell_of = log->cell_of,
                                  .box_count = lists_boxes ? log->box_count : 0};
    add_tree_diagram(gui, area, &diagram);
}

void add_replay_panels(const void *state, app *self, rect *room) {
    const replay *own = state;
    const bool is_figure = self->is_figure && !is_in_guide(self);
    if (is_figure) {
        const int lines = room->w < self->ui.theme->dialog_width ? 3 : 2;
        add_replay_buttons_to_figure(own, self, room);
        add_figure_text(self, room, lines, as_sentence(describe_moment(own)).text);
    } else {
        add_replay_bar(own, self, room);
        add_step_panel(own, self, room);
    }
    if (own->log.is_tree && is_figure) {
        add_tree(own, &self->ui, cut_figure_picture(self, room));
    } else if (own->log.is_tree) {
        add_tree(own, &self->ui, cut_panel(self, room, SIDE_BOTTOM, room->h / 3));
    } else if (own->log.is_swept && room->h >= 3 * SORTED_LIST_HEIGHT) {
        add_sorted_list(&own->log, &self->ui,
                        cut_panel(self, room, SIDE_BOTTOM, SORTED_LIST_HEIGHT));
    }
}
