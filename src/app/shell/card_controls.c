/* A card's controls: the method's setting, the number and size of the boxes, and the scene. */
#include "card_parts.h"
#include "commands.h"
#include "menus.h"
#include "panels.h"
#include "round_numbers.h"

#include <math.h>

enum { LABEL_WIDTH = 100, VALUE_WIDTH = 72, KEYS_GAP = 6, BOX_SIZES = 8 /* 2 to 500 */ };

/* A row that starts with a label and its keys. Returns the rest of it. */
static rect add_labelled_row(ui *gui, const char *label, const char *keys) {
    const theme *look = gui->theme;
    const int text_width =
        ui_text_width(gui, TEXT_BODY, label) + ui_text_width(gui, TEXT_SMALL, keys);
    rect row = ui_row(gui, look->row_height);
    rect start = cut_left(&row, max_int(LABEL_WIDTH, text_width + 3 * KEYS_GAP));
    ui_text_left(gui, &start, TEXT_BODY, look->dim, label);
    cut_left(&start, KEYS_GAP);
    ui_text_left(gui, &start, TEXT_SMALL, look->dim, keys);
    return row;
}

/* A slider over `count` values, which stands at the value `index`. */
typedef struct slider {
    const char *name, *label, *keys;
    short_string value;
    size_t index, count;
    command_fn *choose;
} slider;

static void add_slider(app *self, const slider *shown) {
    ui *gui = &self->ui;
    rect row = add_labelled_row(gui, shown->label, shown->keys);
    const int text_width = ui_text_width(gui, TEXT_BODY, shown->value.text) + gui->theme->gap;
    const rect value_area = cut_right(&row, max_int(VALUE_WIDTH, text_width));
    ui_label(gui, value_area, ALIGN_RIGHT, TEXT_BODY, gui->theme->text, shown->value.text);
    const double last = (double)(shown->count - 1);
    double fraction = (double)shown->index / last;
    if (!ui_slider(gui, row, shown->name, &fraction)) {
        return;
    }
    const size_t chosen = (size_t)lround(fraction * last);
    if (chosen != shown->index) {
        queue_command(self, shown->choose, (int)chosen);
    }
}

void add_setting_slider(app *self, const char *name, const setting_info *setting,
                        const bp_options *options, size_t count, command_fn *choose) {
    add_slider(self, &(slider){.name = name,
                               .label = setting->label,
                               .keys = "←→",
                               .value = setting->value(options),
                               .index = setting->index(options),
                               .count = count,
                               .choose = choose});
}

/* Of the first round number that is at least `value`, among the first `count`. */
static size_t index_of_round_number(double value, size_t count) {
    size_t index = 0;
    while (index + 1 < count && (double)round_number(index) < value) {
        index++;
    }
    return index;
}

static void add_scene_sliders(app *self) {
    const size_t boxes = self->doc->drawing.boxes.count;
    const float size = self->doc->drawing.scene.box_size;
    add_slider(self, &(slider){.name = "boxes",
                               .label = "Boxes",
                               .keys = "↓↑",
                               .value = format_number(boxes),
                               .index = index_of_round_number((double)boxes, ROUND_NUMBERS),
                               .count = ROUND_NUMBERS,
                               .choose = choose_box_count});
    add_slider(self, &(slider){.name = "size",
                               .label = "Size",
                               .keys = "[ ]",
                               .value = format("%g px", size),
                               .index = index_of_round_number(size, BOX_SIZES),
                               .count = BOX_SIZES,
                               .choose = choose_box_size});
}

static const char *describe_edits(const drawing *shown) {
    if (!is_edited(shown)) {
        return "";
    }
    return shown->has_been_saved && !is_unsaved(shown) ? ", saved" : ", edited";
}

static void add_scene_button(app *self) {
    ui *gui = &self->ui;
    const drawing *shown = &self->doc->drawing;
    const char *source = shown->file ? shown->file->name.text : scene_name(shown->scene.scene);
    const short_string title = format("%s%s", source, describe_edits(shown));
    const button chooser = {.name = "scene", .title = title.text, .after = ICON_DOWN};
    rect row = add_labelled_row(gui, "Scene", "S");
    /* The arrow, and not the button's padding, lines up with the values above. */
    row.w += gui->theme->text_inset;
    const rect area = cut_right(&row, min_int(ui_button_width(gui, &chooser), row.w + ICON_SIZE));
    add_menu_button(self, area, &chooser, MENU_SCENE);
}

/* Which group of a file is on show, or what to watch for in a scene. */
static void add_scene_caption(app *self) {
    ui *gui = &self->ui;
    const drawing *shown = &self->doc->drawing;
    const grouping *groups = groups_of(shown);
    if (is_edited(shown)) {
        return;
    }
    if (groups) {
        const short_string place =
            format("%s (%s of %s)", describe_group(groups, shown->group).text,
                   format_number(shown->group + 1).text, format_number(groups->count).text);
        ui_paragraph(gui, TEXT_SMALL, gui->theme->dim, place.text);
    } else if (!shown->file && shown->scene.scene != DEFAULT_SCENE.scene) {
        ui_paragraph(gui, TEXT_SMALL, gui->theme->dim, scene_caption(shown->scene.scene));
    }
}

/* The boxes are the same in both panes, so their controls are on the first card alone. */
void add_card_controls(app *self, size_t index) {
    ui *gui = &self->ui;
    const drawing *shown = &self->doc->drawing;
    const method_config *config = &self->doc->panes[index].config;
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
    if (shown->file || is_edited(shown)) {
        const rect row = add_labelled_row(gui, "Boxes", "");
        ui_label(gui, row, ALIGN_RIGHT, TEXT_BODY, gui->theme->text,
                 format_number(shown->boxes.count).text);
    } else {
        add_scene_sliders(self);
    }
    add_scene_button(self);
    add_scene_caption(self);
}
