/* The replay's panel, with the step in words and in source, and where all of its parts go. */
#include "commands.h"
#include "figure.h"
#include "menus.h"
#include "panels.h"
#include "replay_parts.h"
#include "source_listing.h"
#include "tree_diagram.h"

#include <ctype.h>
#include <stdlib.h>

enum { SOURCE_WIDTH = 590, LISTING_INSET = 2, SORTED_LIST_HEIGHT = 72 };

/* The scene that the button "Use 12 large boxes" goes to. */
enum { LARGE_BOX_COUNT = 12, LARGE_BOX_SIZE = 80 };

/* A panel that is shorter than this has a smaller sentence, which leaves more rows for the source.
 */
enum { TALL_PANEL = 420 };

enum { MAX_TREE_HEIGHT = 240 }; /* on a small screen */

/* ---- The step ---- */

static bool starts_with_count(const char *word) {
    const char *rest = word + strspn(word, "0123456789");
    if (rest == word) {
        return false;
    }
    return strncmp(rest, " boxes", strlen(" boxes")) == 0 ||
           strncmp(rest, " bands", strlen(" bands")) == 0;
}

/* A narration is made by printf, which writes "1000 boxes" where the rest of the screen has "1,000
 * boxes". A number that names something, as in "box 1000", has no comma in the picture or here. */
static short_string with_commas_in_counts(const char *words) {
    short_string result = {""};
    while (*words != '\0') {
        const size_t length = strcspn(words, " ");
        short_string word = format("%.*s", (int)length, words);
        if (starts_with_count(words)) {
            word = format_number(strtoull(words, NULL, 10));
        }
        const size_t spaces = strspn(words + length, " ");
        result = format("%s%s%*s", result.text, word.text, (int)spaces, "");
        words += length + spaces;
    }
    return result;
}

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

static short_string describe_mistake(const replay_state *replay) {
    const replay_log *log = &replay->log;
    const short_string checks = format_count(log->playhead.checks, "check", "checks");
    const short_string pairs = format_count(log->playhead.pairs, "pair", "pairs");
    const bp_pair wrong = replay->mistake.pair;
    const size_t misses = replay->mistake.misses;
    if (misses > 1) {
        return format("done: %s found %s. They missed %s%s, such as boxes %u and %u", checks.text,
                      pairs.text, misses == MAX_COUNTED_MISSES ? "at least " : "",
                      format_number(misses).text, wrong.a, wrong.b);
    }
    switch (replay->mistake.error) {
    case PAIR_MISSED:
        return format("done: %s found %s. Boxes %u and %u collide, but were missed", checks.text,
                      pairs.text, wrong.a, wrong.b);
    case PAIR_REPEATED:
        return format("done: after %s, boxes %u and %u were reported more than once", checks.text,
                      wrong.a, wrong.b);
    default:
        return format("done: after %s, boxes %u and %u were reported, but do not collide",
                      checks.text, wrong.a, wrong.b);
    }
}

/* The replay runs a method's textbook version, but the card shows the checks of the library's. If
 * the two counts differ, both are given. */
static short_string describe_end(const replay_log *log, const pane *shown) {
    const short_string done =
        format("done: %s found %s", format_count(log->playhead.checks, "check", "checks").text,
               format_count(log->playhead.pairs, "pair", "pairs").text);
    const uint64_t checks = shown->run.counts.checks;
    const bool has_library_count = shown->config.method->library && shown->run.status == BP_OK;
    if (!has_library_count || checks == log->playhead.checks) {
        return done;
    }
    return format("%s. The library's version makes %s%s", done.text,
                  format_count(checks, "check", "checks").text,
                  shown->config.method->vectorised ? ", many at a time" : "");
}

static short_string describe_moment(const replay_state *replay, const app *self) {
    const replay_log *log = &replay->log;
    if (!is_over(replay)) {
        return with_commas_in_counts(describe_step(log).text);
    }
    if (is_cut_short(log)) {
        return log->cut_short;
    }
    if (replay->mistake.error != PAIR_RIGHT) {
        return describe_mistake(replay);
    }
    return describe_end(log, focused_pane(self));
}

COMMAND(use_fewer_boxes) {
    scene_options scene = self->doc->drawing.scene;
    scene.boxes = LARGE_BOX_COUNT;
    scene.box_size = LARGE_BOX_SIZE;
    go_to_scene(self, scene);
    camera_fit(&self->doc->camera);
}

static void add_fewer_boxes_button(app *self, rect *row) {
    ui *gui = &self->ui;
    button fewer = {.name = "fewer-boxes",
                    .title = "Use 12 large boxes",
                    .tooltip = "With few boxes, each one shows its number.",
                    .look = BUTTON_RAISED};
    if (gui->room.w < gui->theme->dialog_width) {
        fewer.title = "Use 12 boxes";
    }
    if (ui_button_width(gui, &fewer) > row->w) {
        fewer.title = "Use 12";
    }
    const rect fewer_area = cut_right(row, ui_button_width(gui, &fewer));
    if (ui_button(gui, fewer_area, &fewer)) {
        queue_command(self, use_fewer_boxes, 0);
    }
}

static void add_heading(app *self, const char *file_name) {
    ui *gui = &self->ui;
    rect row = ui_row(gui, gui->theme->control_height);
    const button chooser = {
        .name = "method", .title = focused_pane(self)->config.method->title, .after = ICON_DOWN};
    const rect chooser_area = cut_left(&row, ui_button_width(gui, &chooser));
    add_menu_button(self, chooser_area, &chooser, MENU_METHOD);
    if (is_small_screen(self)) {
        add_close_button(self, &row, SLOT_MODE);
    } else if (!is_in_guide(self)) {
        const button more = {.name = "more", .title = "More", .after = ICON_DOWN};
        add_menu_button(self, cut_right(&row, ui_button_width(gui, &more)), &more, MENU_MORE);
    }
    if (self->doc->drawing.boxes.count > FEW_BOXES && !self->doc->drawing.file) {
        add_fewer_boxes_button(self, &row);
    }
    cut_right(&row, gui->theme->text_inset);
    if (ui_text_width(gui, TEXT_SMALL, file_name) <= row.w) {
        ui_text_right(gui, &row, TEXT_SMALL, gui->theme->dim, file_name);
    }
}

static void add_source(const replay_state *replay, app *self, rect panel_area) {
    ui *gui = &self->ui;
    const replay_log *log = &replay->log;
    if (!log->source) {
        ui_paragraph(gui, TEXT_BODY, gui->theme->dim,
                     "Its source has moved or changed since it was compiled.");
        return;
    }
    int line = 0; /* no line is highlighted */
    if (log->playhead.step && !is_over(replay)) {
        line = (int)log->playhead.step->line;
    }
    const rect area = {panel_area.x + LISTING_INSET, gui->room.y, panel_area.w - 2 * LISTING_INSET,
                       gui->room.h};
    add_step_listing(gui, area, log->source, line);
}

/* A short sentence is padded to `usual_lines`, so that the widgets below it do not move. */
static void add_sentence(const replay_state *replay, app *self, text_style style, int usual_lines) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const short_string sentence = as_sentence(describe_moment(replay, self));
    const int usual_end = gui->room.y + usual_lines * look->line_heights[style];
    const bool is_warning = is_over(replay) && is_cut_short(&replay->log);
    ui_paragraph(gui, style, is_warning ? look->bad : look->text, sentence.text);
    ui_row(gui, max_int(usual_end - gui->room.y, 0));
}

/* The method, the step's sentence, and either the source or the method's structure. */
static void add_step_panel(const replay_state *replay, app *self, rect area, bool with_structure) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const replay_log *log = &replay->log;
    ui_begin_panel(gui, "replay-panel", area, ANCHOR_FILL, look->gap);
    ui_describe(gui, ROLE_PANEL, "Replay", NULL);
    add_heading(self, log->source ? log->file.text : "");
    ui_row(gui, look->gap / 2);
    gui->room = centred(gui->room, gui->room.w - 2 * look->text_inset, gui->room.h);
    const bool is_tall = area.h >= TALL_PANEL;
    const bool is_narrow = area.w < look->dialog_width;
    const int usual_lines = (is_tall && is_narrow) ? 3 : 2;
    add_sentence(replay, self, is_tall ? TEXT_LARGE : TEXT_BODY, usual_lines);
    if (replay->inspected.is_shown && is_tall) {
        ui_separator(gui);
        ui_paragraph(gui, TEXT_BODY, look->text, replay->inspected.text.text);
    }
    ui_separator(gui);
    if (with_structure) {
        const int top = gui->room.y - look->gap;
        draw_structure(replay, gui, (rect){area.x, top, area.w, area.y + area.h - top});
    } else {
        add_source(replay, self, area);
    }
    ui_end_panel(gui);
}

/* ---- Where the parts go ---- */

/* In a narrow figure, the sorted list may not take any of the boxes' width. */
static bool has_room_for_list(const app *self, rect room) {
    if (room.w >= self->ui.theme->dialog_width) {
        return room.h >= 3 * SORTED_LIST_HEIGHT;
    }
    return room.h - height_of_boxes(self, room.w) - gutter(self) >= SORTED_LIST_HEIGHT;
}

static void add_to_figure(const replay_state *replay, app *self, rect *room) {
    const int lines = 2;
    add_replay_buttons_to_figure(replay, self, room);
    add_figure_text(self, room, lines, as_sentence(describe_moment(replay, self)).text);
    if (replay->log.is_tree) {
        rect rest = *room;
        const rect area = cut_figure_picture(self, &rest);
        if (area.h >= MIN_TREE_HEIGHT) {
            add_structure_panel(replay, &self->ui, area);
            *room = rest;
        }
    } else if (replay->log.is_swept && has_room_for_list(self, *room)) {
        add_structure_panel(replay, &self->ui,
                            cut_panel(self, room, SIDE_BOTTOM, SORTED_LIST_HEIGHT));
    }
}

static void add_to_large_screen(const replay_state *replay, app *self, rect *room) {
    add_replay_bar(replay, self, room);
    const rect area = dock_beside(self, room, min_int(SOURCE_WIDTH, room->w / 2), SIDE_RIGHT);
    const bool with_structure = false; /* the structure gets a panel of its own */
    add_step_panel(replay, self, area, with_structure);
    if (has_structure(replay)) {
        const int height = replay->log.is_tree ? room->h / 3 : SORTED_LIST_HEIGHT;
        add_structure_panel(replay, &self->ui, cut_panel(self, room, SIDE_BOTTOM, height));
    }
}

/* From the top: the boxes, the step and the bar. */
static void add_to_tall_screen(const replay_state *replay, app *self, rect *room) {
    add_small_replay_bar(replay, self, room, has_structure(replay));
    const rect area = dock_beside(self, room, SOURCE_WIDTH, SIDE_RIGHT);
    add_step_panel(replay, self, area, has_structure(replay) && replay->shows_structure);
}

/* The step has the screen's whole height, and the bar lies under the boxes. */
static void add_to_small_wide_screen(const replay_state *replay, app *self, rect *room) {
    const rect area = dock_beside(self, room, SOURCE_WIDTH, SIDE_RIGHT);
    const int taken = height_of_boxes(self, room->w) + small_replay_bar_height(self->ui.theme);
    const int spare = room->h - taken - 2 * gutter(self);
    const int needed = replay->log.is_tree ? USUAL_SMALL_TREE_HEIGHT : SORTED_LIST_HEIGHT;
    const bool fits = spare >= needed;
    const bool offers_structure = has_structure(replay) && !fits;
    add_small_replay_bar(replay, self, room, offers_structure);
    add_step_panel(replay, self, area, offers_structure && replay->shows_structure);
    if (has_structure(replay) && fits) {
        const rect under_boxes =
            cut_panel(self, room, SIDE_BOTTOM, min_int(spare, MAX_TREE_HEIGHT));
        add_structure_panel(replay, &self->ui, under_boxes);
    }
}

void add_replay_panels(const void *state, app *self, rect *room) {
    const replay_state *replay = state;
    if (!is_playing(replay) && replay->inspected.is_shown) {
        ui_announce(&self->ui, "inspected", replay->inspected.text.text);
    }
    if (!is_playing(replay)) {
        ui_announce(&self->ui, "step", as_sentence(describe_moment(replay, self)).text);
    } else {
        ui_announce(&self->ui, "playing", "The replay is playing. Pause it to hear each step.");
    }
    if (self->is_figure && !is_in_guide(self)) {
        add_to_figure(replay, self, room);
    } else if (!is_small_screen(self)) {
        add_to_large_screen(replay, self, room);
    } else if (is_tall_window(self)) {
        add_to_tall_screen(replay, self, room);
    } else {
        add_to_small_wide_screen(replay, self, room);
    }
}
