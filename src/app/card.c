/* A pane's card: what its method cost in this frame, and the sliders. */
#include "commands.h"
#include "paint.h"
#include "round_numbers.h"
#include "screen.h"

#include <math.h>

enum { LABEL_WIDTH = 100, VALUE_WIDTH = 72, BOX_SIZES = 8 /* 2 to 500 */, TALL_CARD = 520 };

/* A card shorter than one of these leaves that part out, so that its controls stay in view. */
enum { HEIGHT_FOR_SAVING = 284, HEIGHT_FOR_TIMES = 328, HEIGHT_FOR_LEGEND = 360 };

/* The second card's controls end in "-2". */
static short_string name_on_card(const char *name, size_t index) {
    return format("%s%s", name, index > 0 ? "-2" : "");
}

bool is_on_card(const app *self, size_t index) {
    return strcmp(self->ui.panels[self->ui.pressed.panel].name.text,
                  name_on_card("card", index).text) == 0;
}

static void add_title(app *self, size_t index) {
    ui *gui = &self->ui;
    const pane *shown = &self->doc->panes[index];
    rect row = ui_row(gui, gui->theme->line_heights[TEXT_STRONG]);
    const button chooser = {index > 0 ? "pane-method-2" : "pane-method",
                            shown->config.method->title, .after = ICON_DOWN, .look = BUTTON_RAISED};
    if (self->doc->pane_count > 1) {
        add_menu_button(self, cut_left(&row, ui_button_width(gui, &chooser)), chooser, "method");
    } else {
        ui_text_left(gui, &row, TEXT_STRONG, gui->theme->text, chooser.title);
    }
    if (shown->run.status == BP_OK) {
        ui_control(gui, row, name_on_card("pairs", index).text,
                   "A pair is two boxes that collide.");
        ui_text_right(gui, &row, TEXT_BODY, gui->theme->dim,
                      format_count(shown->run.counts.pairs, "pair", "pairs").text);
    }
}

rect add_large_figure(ui *gui, const char *number, const char *unit) {
    const rect area = ui_row(gui, gui->theme->line_heights[TEXT_FIGURE] + gui->theme->gap / 2);
    const bool fits = ui_text_width(gui, TEXT_FIGURE, number) +
                          ui_text_width(gui, TEXT_BODY, unit) + gui->theme->gap <=
                      area.w;
    rect row = area;
    ui_text_left(gui, &row, fits ? TEXT_FIGURE : TEXT_TITLE, gui->theme->text, number);
    cut_left(&row, gui->theme->gap);
    row.y += fits ? 7 : 4; /* onto the figure's baseline */
    ui_text_left(gui, &row, TEXT_BODY, gui->theme->dim, unit);
    return area;
}

static void add_checks_figure(app *self, size_t index) {
    const uint64_t checks = self->doc->panes[index].run.counts.checks;
    const rect area =
        add_large_figure(&self->ui, format_number(checks).text, checks == 1 ? "check" : "checks");
    ui_control(&self->ui, area, name_on_card("checks", index).text,
               "A check is one box tested against one box.");
}

/* The method's checks, as a share of checking every pair. */
static void add_saving(app *self, const pane *shown) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const double boxes = (double)self->doc->drawing.boxes.count;
    const double brute = boxes * (boxes - 1) / 2;
    const double checks = (double)shown->run.counts.checks;
    const double ratio = fmax(brute, checks) / fmax(fmin(brute, checks), 1);
    const bool gave_up = shown->run.status != BP_OK;
    ui_row(gui, look->gap / 2);
    const rect track = ui_row(gui, 6);
    ui_rect(gui, track, 3, look->raised);
    ui_rect(gui,
            (rect){track.x, track.y,
                   (int)clamp(track.w * (gave_up ? 1 : checks / fmax(brute, 1)), 6, track.w),
                   track.h},
            3, gave_up ? look->bad : look->accent);
    ui_row(gui, look->gap / 2);
    rect row = ui_row(gui, look->row_height - look->gap / 2);
    if (gave_up) {
        ui_text_left(gui, &row, TEXT_BUTTON, look->bad, "Gave up");
        ui_text_left(gui, &row, TEXT_BODY, look->dim,
                     shown->instance.error.text[0] ? " after an error" : ": too much work");
    } else if (brute == 0 && checks == 0) {
        ui_text_left(gui, &row, TEXT_BODY, look->dim, "No pairs to check");
    } else if (checks == brute) {
        ui_text_left(gui, &row, TEXT_BUTTON, look->accent, "Every pair");
        ui_text_left(gui, &row, TEXT_BODY, look->dim, " is checked");
    } else {
        const short_string amount =
            ratio < 2 || checks == 0 || brute == 0 ? format_number((uint64_t)fabs(brute - checks))
            : ratio < 9.95                         ? format("%.1f×", ratio)
                           : format("%s×", format_number((uint64_t)(ratio + 0.5)).text);
        ui_text_left(gui, &row, TEXT_BUTTON, look->accent,
                     format("%s %s", amount.text, checks < brute ? "fewer" : "more").text);
        ui_text_left(gui, &row,
                     row.w >= ui_text_width(gui, TEXT_BODY, " than brute force") ? TEXT_BODY
                                                                                 : TEXT_SMALL,
                     look->dim, " than brute force");
    }
}

static void add_figure(app *self, rect area, const char *label, const char *value,
                       const char *tooltip) {
    ui *gui = &self->ui;
    ui_control(gui, area, label, tooltip);
    ui_label(gui, cut_top(&area, gui->theme->line_heights[TEXT_SMALL]), ALIGN_LEFT, TEXT_SMALL,
             gui->theme->dim, label);
    ui_label(gui, area, ALIGN_LEFT, TEXT_BUTTON, gui->theme->text, value);
}

static void add_times(app *self, const pane *shown) {
    ui *gui = &self->ui;
    const frame_times *times = &shown->times.shown;
    const bool is_timed = self->shows_timings && times->period_ms > 0;
    const uint64_t node_tests = shown->run.counts.node_tests;
    ui_row(gui, gui->theme->gap / 2);
    rect row =
        ui_row(gui, gui->theme->line_heights[TEXT_SMALL] + gui->theme->line_heights[TEXT_BUTTON]);
    const int width = row.w / (self->doc->pane_count > 1 ? 2 : 3);
    add_figure(self, cut_left(&row, width), "detection",
               is_timed ? format_duration(times->detect_ms).text : "–",
               "The time to build the structure and find the pairs.");
    if (self->doc->pane_count == 1) {
        add_figure(self, cut_left(&row, width - 6), "frame",
                   is_timed ? format_duration(times->work_ms).text : "–",
                   "The time to move, detect and draw. At 60 frames a second there are 16.7 ms.");
    }
    if (node_tests > 0) {
        add_figure(self, row, "node tests", format_number(node_tests).text,
                   "A node test is a box or a node tested against a node of the tree.");
    } else if (self->doc->pane_count == 1) {
        add_figure(self, row, "FPS",
                   is_timed && !app_is_idle(self) ? format("%.0f", 1000 / times->period_ms).text
                                                  : "–",
                   "Frames shown each second.");
    }
}

/* A row that starts with a label and its keys. Returns the rest of it. */
static rect labelled_row(ui *gui, const char *label, const char *keys) {
    rect row = ui_row(gui, gui->theme->row_height);
    rect start =
        cut_left(&row, max_int(LABEL_WIDTH, ui_text_width(gui, TEXT_BODY, label) +
                                                ui_text_width(gui, TEXT_SMALL, keys) + 18));
    ui_text_left(gui, &start, TEXT_BODY, gui->theme->dim, label);
    cut_left(&start, 6);
    ui_text_left(gui, &start, TEXT_SMALL, gui->theme->dim, keys);
    return row;
}

/* A slider over `count` values, which stands at the value `index`. */
static void add_slider(app *self, rect row, const char *name, const char *value, size_t index,
                       size_t count, command_fn *choose) {
    double fraction = (double)index / (double)(count - 1);
    ui_label(&self->ui, cut_right(&row, VALUE_WIDTH), ALIGN_RIGHT, TEXT_BODY, self->ui.theme->text,
             value);
    if (ui_slider(&self->ui, row, name, &fraction) &&
        (size_t)lround(fraction * (double)(count - 1)) != index) {
        queue_command(self, choose, (int)lround(fraction * (double)(count - 1)));
    }
}

void add_setting_slider(app *self, const char *name, const setting_info *setting,
                        const bp_options *options, size_t count, command_fn *choose) {
    add_slider(self, labelled_row(&self->ui, setting->label, "←→"), name,
               setting->value(options).text, setting->index(options), count, choose);
}

static size_t index_of_round_number(double value, size_t count) {
    size_t index = 0;
    while (index + 1 < count && (double)round_number(index) < value) {
        index++;
    }
    return index;
}

static void add_box_count_slider(app *self) {
    const document *doc = self->doc;
    add_slider(self, labelled_row(&self->ui, "Boxes", "↓↑"), "boxes",
               format_number(doc->drawing.boxes.count).text,
               index_of_round_number((double)doc->drawing.boxes.count, ROUND_NUMBERS),
               ROUND_NUMBERS, choose_box_count);
}

/* The boxes are the same in both panes, so their controls are on the first card alone. */
static void add_controls(app *self, size_t index) {
    ui *gui = &self->ui;
    const document *doc = self->doc;
    const method_config *config = &doc->panes[index].config;
    const setting_info *setting = config->method->setting;
    if (setting) {
        add_setting_slider(self, name_on_card("setting", index).text, setting, &config->options,
                           setting->count, choose_setting);
    }
    if (index > 0) {
        ui_paragraph(gui, TEXT_SMALL, gui->theme->dim,
                     "Click a pane to choose it. The bar and the keys then change its method.");
        return;
    }
    if (doc->drawing.file || is_edited(&doc->drawing)) {
        ui_label(gui, labelled_row(gui, "Boxes", ""), ALIGN_RIGHT, TEXT_BODY, gui->theme->text,
                 format_number(doc->drawing.boxes.count).text);
    } else {
        add_box_count_slider(self);
        add_slider(self, labelled_row(gui, "Size", "[ ]"), "size",
                   format("%g px", doc->drawing.scene.box_size).text,
                   index_of_round_number(doc->drawing.scene.box_size, BOX_SIZES), BOX_SIZES,
                   choose_box_size);
    }
    rect row = labelled_row(gui, "Scene", "S");
    const short_string title = format("%s%s",
                                      doc->drawing.file ? doc->drawing.file->name.text
                                                        : scene_name(doc->drawing.scene.scene),
                                      is_edited(&doc->drawing) ? ", edited" : "");
    const button shown = {"scene", title.text, .after = ICON_DOWN};
    row.w += 10; /* so that the arrow, and not the button's padding, lines up with the values */
    add_menu_button(self, cut_right(&row, min_int(ui_button_width(gui, &shown), row.w + ICON_SIZE)),
                    shown, "scene");
    if (groups_of(&doc->drawing) && !is_edited(&doc->drawing)) {
        ui_paragraph(gui, TEXT_SMALL, gui->theme->dim,
                     format("%s (%s of %s)",
                            describe_group(groups_of(&doc->drawing), doc->drawing.group).text,
                            format_number(doc->drawing.group + 1).text,
                            format_number(groups_of(&doc->drawing)->count).text)
                         .text);
    } else if (!doc->drawing.file && !is_edited(&doc->drawing) && doc->drawing.scene.scene > 0) {
        ui_paragraph(gui, TEXT_SMALL, gui->theme->dim, scene_caption(doc->drawing.scene.scene));
    }
}

static void add_legend(app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    ui_separator(gui);
    rect row = ui_row(gui, look->line_heights[TEXT_SMALL]);
    for (int is_clear = 0; is_clear < 2; is_clear++) {
        const rect swatch = centred(cut_left(&row, 10), 10, 10);
        ui_rect(gui, swatch, 0, is_clear ? mix(look->ground, look->blue, 82) : look->red);
        ui_outline(gui, swatch, 0, is_clear ? look->blue : look->red);
        cut_left(&row, 6);
        ui_text_left(gui, &row, TEXT_SMALL, look->dim, is_clear ? "clear" : "colliding");
        cut_left(&row, look->padding);
    }
    if (tool_state(self, &editor_tool) && self->doc->drawing.boxes.count <= FEW_BOXES) {
        ui_rect(gui, centred(cut_left(&row, 16), 16, 1), 0, look->dim);
        cut_left(&row, 6);
        ui_text_left(gui, &row, TEXT_SMALL, look->dim, "a check");
    }
}

void add_note(app *self, icon shown, colour paint, const char *title, const char *text) {
    ui *gui = &self->ui;
    ui_separator(gui);
    if (title) {
        rect row = ui_row(gui, gui->theme->line_heights[TEXT_BUTTON] + 2);
        if (shown) {
            ui_icon(gui, cut_left(&row, ICON_SIZE), shown, paint);
            cut_left(&row, 6);
        }
        ui_text_left(gui, &row, TEXT_BUTTON, paint, title);
    }
    ui_paragraph(gui, TEXT_SMALL, gui->theme->dim, text);
}

static void add_notes(app *self, size_t index) {
    const pane *shown = &self->doc->panes[index];
    const setting_info *setting = shown->config.method->setting;
    for (int slot = SLOTS - 1; slot >= 0; slot--) {
        const tool_instance open = tool_in(self, slot);
        if (open.tool->add_card_rows) {
            open.tool->add_card_rows(open.state, self, index);
        }
    }
    if (shown->config.options.strict) {
        add_note(self, NO_ICON, 0, NULL, "Boxes that only touch do not collide.");
    }
    if (shown->config.method->setting == &capacity_setting && shown->config.options.max_depth) {
        add_note(self, NO_ICON, 0, NULL,
                 format("The tree stops at depth %u.", shown->config.options.max_depth).text);
    }
    if (shown->caveat.text[0]) {
        add_note(self, NO_ICON, 0, NULL, shown->caveat.text);
    } else if (shown->run.status != BP_OK) {
        add_note(self, NO_ICON, 0, NULL,
                 "It stopped so that the window keeps answering. The colours are from a complete "
                 "search.");
    } else if (setting && setting->last_is_auto &&
               setting->index(&shown->config.options) + 1 == setting->count &&
               shown->config.method->library) {
        add_note(self, NO_ICON, 0, NULL,
                 format("It has chosen %s.", setting->value(&shown->effective).text).text);
    }
}

void add_card(app *self, size_t index, rect area, anchor place) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const pane *shown = &self->doc->panes[index];
    const bool is_wide = area.w >= look->dialog_width;
    const bool notes_first = !is_wide && area.h < TALL_CARD && place == ANCHOR_FILL;
    ui_begin_panel(gui, name_on_card("card", index).text, area, place, look->padding);
    const rect whole = gui->room;
    gui->room.w = is_wide ? whole.w * 9 / 20 - look->padding : whole.w;
    add_title(self, index);
    add_checks_figure(self, index);
    if (is_wide || area.h >= HEIGHT_FOR_SAVING || shown->run.status != BP_OK) {
        add_saving(self, shown);
    }
    if (is_wide || area.h >= HEIGHT_FOR_TIMES) {
        add_times(self, shown);
    }
    const int figures_end = gui->room.y;
    if (notes_first) {
        add_notes(self, index);
    }
    if (is_wide) {
        gui->room = whole;
        cut_left(&gui->room, whole.w * 9 / 20 + look->padding);
    } else if (area.h >= HEIGHT_FOR_SAVING || gui->room.y > figures_end) {
        ui_separator(gui);
    }
    add_controls(self, index);
    if (is_wide) {
        gui->room = (rect){whole.x, max_int(figures_end, gui->room.y), whole.w, 0};
    } else if (area.h >= HEIGHT_FOR_LEGEND) {
        add_legend(self);
    }
    if (!notes_first) {
        add_notes(self, index);
    }
    if (is_wide &&
        gui->room.y + 2 * look->gap + look->line_heights[TEXT_SMALL] <= whole.y + whole.h) {
        add_legend(self);
    }
    area = ui_end_panel(gui);
    if (self->doc->pane_count > 1 && index == self->doc->focus) {
        ui_outline(gui, area, look->panel_radius, look->accent);
    }
}
