/* A card's notes and legend, and how its parts are arranged. */
#include "card_parts.h"

/* The heights that a narrow card needs to show the comparison with brute force, the times and the
 * legend. A shorter card leaves that part out, so that its controls stay in view. */
enum { HEIGHT_FOR_SHARE = 284, HEIGHT_FOR_TIMES = 328, HEIGHT_FOR_LEGEND = 360 };

/* In a docked card that is shorter than this, the notes come before the controls. */
enum { HEIGHT_FOR_LATE_NOTES = 520 };

/* The share of a wide card that lies to the left of the controls. */
enum { FIGURES_PERCENT = 45 };

enum { SWATCH_SIZE = 10, SAMPLE_LINE_WIDTH = 16, GAP_AFTER_SYMBOL = 6 };

short_string name_on_card(const char *name, size_t index) {
    return format("%s%s", name, index > 0 ? "-2" : "");
}

bool is_on_card(const app *self, size_t index) {
    const panel *pressed = &self->ui.panels[self->ui.pressed.panel];
    return strcmp(pressed->name.text, name_on_card("card", index).text) == 0;
}

/* ---- The legend ---- */

static void add_swatch(ui *gui, rect *row, colour fill, colour border, const char *meaning) {
    const rect swatch = centred(cut_left(row, SWATCH_SIZE), SWATCH_SIZE, SWATCH_SIZE);
    ui_rect(gui, swatch, /*radius=*/0, fill);
    ui_outline(gui, swatch, /*radius=*/0, border);
    cut_left(row, GAP_AFTER_SYMBOL);
    ui_text_left(gui, row, TEXT_SMALL, gui->theme->dim, meaning);
    cut_left(row, gui->theme->padding);
}

void add_legend(app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const colour inside_clear_box = mix(look->ground, look->blue, look->tints.small_box);
    ui_separator(gui);
    rect row = ui_row(gui, look->line_heights[TEXT_SMALL]);
    add_swatch(gui, &row, look->red, look->red, "colliding");
    add_swatch(gui, &row, inside_clear_box, look->blue, "clear");
    const bool has_few_boxes = self->doc->drawing.boxes.count <= FEW_BOXES;
    if (tool_in(self, SLOT_MODE).tool->draws_checks && has_few_boxes) {
        const rect sample = cut_left(&row, SAMPLE_LINE_WIDTH);
        ui_rect(gui, centred(sample, SAMPLE_LINE_WIDTH, 1), /*radius=*/0, look->dim);
        cut_left(&row, GAP_AFTER_SYMBOL);
        ui_text_left(gui, &row, TEXT_SMALL, look->dim, "a check");
    }
}

/* ---- Notes ---- */

void add_note(app *self, icon shown, colour paint, const char *title, const char *text) {
    ui *gui = &self->ui;
    ui_separator(gui);
    if (title) {
        rect row = ui_row(gui, gui->theme->line_heights[TEXT_BUTTON] + 2);
        if (shown != NO_ICON) {
            ui_icon(gui, cut_left(&row, ICON_SIZE), shown, paint);
            cut_left(&row, GAP_AFTER_SYMBOL);
        }
        ui_text_left(gui, &row, TEXT_BUTTON, paint, title);
    }
    ui_paragraph(gui, TEXT_SMALL, gui->theme->dim, text);
    message note;
    if (title) {
        set_message(&note, "%s. %s", title, text);
    } else {
        set_message(&note, "%s", text);
    }
    /* The count gives each note a topic of its own. */
    const short_string topic = format("note %zu", gui->passages.announcement_count);
    ui_announce(gui, topic.text, note.text);
}

static void add_plain_note(app *self, const char *text) {
    ui_separator(&self->ui);
    ui_paragraph(&self->ui, TEXT_SMALL, self->ui.theme->dim, text);
}

/* Whether the setting is at "auto", so that the library picks the value. */
static bool chooses_own_setting(const method_config *config) {
    const setting_info *setting = config->method->setting;
    if (!setting || !setting->last_is_auto || !config->method->library) {
        return false;
    }
    return setting->index(&config->options) + 1 == setting->count;
}

void add_notes(app *self, size_t index) {
    const pane *shown = &self->doc->panes[index];
    const method_config *config = &shown->config;
    const short_string boxes = format_count(self->doc->drawing.boxes.count, "box", "boxes");
    ui_announce(&self->ui, name_on_card("method", index).text,
                format("%s, on %s.", config->method->title, boxes.text).text);
    if (!self->doc->shows_structure) {
        ui_announce(&self->ui, "structure", "The cells are hidden.");
    }
    for (int slot = SLOTS - 1; slot >= 0; slot--) {
        const tool_instance open = tool_in(self, slot);
        if (open.tool->add_card_rows) {
            open.tool->add_card_rows(open.state, self, index);
        }
    }
    const short_string clock_note = why_no_times(self);
    if (index == 0 && clock_note.text[0]) {
        add_plain_note(self, clock_note.text);
    }
    if (config->options.strict) {
        add_plain_note(self, "Boxes that only touch do not collide.");
    }
    if (config->method->setting == &capacity_setting && config->options.max_depth) {
        add_plain_note(self, format("The tree stops at depth %u.", config->options.max_depth).text);
    }
    /* An open chart already shows JAVASCRIPT_TIMES_NOTE, so the card does not repeat it. */
    const bool has_chart = tool_in(self, SLOT_PANEL).state != NULL;
    const bool is_javascript = is_web_page && config->method->is_plugin;
    if (is_javascript && !has_chart) {
        add_plain_note(self, JAVASCRIPT_TIMES_NOTE);
    }
    if (shown->caveat.text[0]) {
        add_plain_note(self, shown->caveat.text);
    } else if (shown->run.status != BP_OK) {
        add_plain_note(self, "It stopped so that the window keeps answering. The colours are from "
                             "a complete search.");
    } else if (chooses_own_setting(config)) {
        const short_string value = config->method->setting->value(&shown->effective);
        add_plain_note(self, format("It has chosen %s.", value.text).text);
    }
}

/* ---- The whole card ---- */

/* The figures are at the left, the controls at the right, and the notes under both. */
static void fill_wide_card(app *self, size_t index) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const pane *shown = &self->doc->panes[index];
    const rect whole = gui->room;
    const int middle = whole.w * FIGURES_PERCENT / 100;
    gui->room.w = middle - look->padding;
    add_card_title(self, index);
    add_checks_figure(self, index);
    add_share_of_brute_force(self, shown);
    add_times(self, shown);
    const int figures_end = gui->room.y;

    gui->room = whole;
    cut_left(&gui->room, middle + look->padding);
    add_card_controls(self, index);

    gui->room = (rect){whole.x, max_int(figures_end, gui->room.y), whole.w, 0};
    add_notes(self, index);
    const int legend_height = 2 * look->gap + look->line_heights[TEXT_SMALL];
    if (gui->room.y + legend_height <= whole.y + whole.h) {
        add_legend(self);
    }
}

static void fill_narrow_card(app *self, size_t index, int height, bool is_docked) {
    ui *gui = &self->ui;
    const pane *shown = &self->doc->panes[index];
    const bool has_notes_first = is_docked && height < HEIGHT_FOR_LATE_NOTES;
    add_card_title(self, index);
    add_checks_figure(self, index);
    if (height >= HEIGHT_FOR_SHARE || shown->run.status != BP_OK) {
        add_share_of_brute_force(self, shown);
    }
    if (height >= HEIGHT_FOR_TIMES) {
        add_times(self, shown);
    }
    const int figures_end = gui->room.y;
    if (has_notes_first) {
        add_notes(self, index);
    }
    const bool has_added_notes = gui->room.y > figures_end;
    if (height >= HEIGHT_FOR_SHARE || has_added_notes) {
        ui_separator(gui);
    }
    add_card_controls(self, index);
    if (height >= HEIGHT_FOR_LEGEND) {
        add_legend(self);
    }
    if (!has_notes_first) {
        add_notes(self, index);
    }
}

void add_card(app *self, size_t index, rect area, anchor place) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    ui_begin_panel(gui, name_on_card("card", index).text, area, place, look->padding);
    ui_describe(gui, ROLE_PANEL,
                index == 0 ? "Figures and settings" : "Second pane's figures and settings", NULL);
    if (area.w >= look->dialog_width) {
        fill_wide_card(self, index);
    } else {
        const bool is_docked = place == ANCHOR_FILL;
        fill_narrow_card(self, index, area.h, is_docked);
    }
    const rect placed = ui_end_panel(gui);
    if (self->doc->pane_count > 1 && index == self->doc->focus) {
        ui_outline(gui, placed, look->panel_radius, look->accent);
    }
}
