/* A card's controls: the method's setting, the number and size of the boxes, and the scene. */
#include "card_parts.h"
#include "commands.h"
#include "menus.h"
#include "panels.h"
#include "round_numbers.h"

#include <math.h>

/* BOX_SIZES counts the size slider's positions, which are the round numbers from 2 to 500. */
enum { LABEL_WIDTH = 100, KEYS_GAP = 6, BOX_SIZES = 8 };

/* A row that starts with a label and its keys. Returns the rest of it. */
static rect add_labelled_row(ui *gui, const char *label, const char *keys) {
    const theme *look = gui->theme;
    keys = ui_key_name(gui, keys);
    const int text_width =
        ui_text_width(gui, TEXT_BODY, label) + ui_text_width(gui, TEXT_SMALL, keys);
    rect row = ui_row(gui, look->row_height);
    rect start = cut_left(&row, max_int(LABEL_WIDTH, text_width + 3 * KEYS_GAP));
    ui_text_left(gui, &start, TEXT_BODY, look->dim, label);
    cut_left(&start, KEYS_GAP);
    /* The passage's empty text hides the keys from a screen reader. */
    ui_begin_passage(gui);
    ui_text_left(gui, &start, TEXT_SMALL, look->dim, keys);
    ui_end_passage(gui, PASSAGE_LABEL, "");
    return row;
}

/* A slider over `count` values, which stands at the value `index`. */
typedef struct slider {
    const char *name, *label, *keys;
    short_string value;
    size_t index, count;
    bool is_between; /* the value lies between those at `index` - 1 and `index` */
    command_fn *choose;
} slider;

static void add_slider(app *self, const slider *shown) {
    ui *gui = &self->ui;
    rect row = add_labelled_row(gui, shown->label, shown->keys);
    /* Every slider leaves room for a wide value, so that its track holds still under a drag. */
    const int text_width = max_int(ui_text_width(gui, TEXT_BODY, "1,000,000"),
                                   ui_text_width(gui, TEXT_BODY, shown->value.text));
    const rect value_area = cut_right(&row, text_width);
    /* At the end of the track, half of the knob lies beyond it. */
    cut_right(&row, gui->theme->knob_radius + gui->theme->gap / 2);
    ui_label(gui, value_area, ALIGN_RIGHT, TEXT_BODY, gui->theme->text, shown->value.text);
    const double last = (double)(shown->count - 1);
    const bool is_between = shown->is_between && shown->index > 0;
    double position = (double)shown->index;
    if (is_between) {
        position -= 0.5;
    }
    double fraction = position / last;
    const slider_info described = {
        .name = shown->name, .label = shown->label, .value = shown->value.text, .steps = (int)last};
    if (!ui_slider(gui, row, &described, &fraction)) {
        return;
    }
    const size_t chosen = (size_t)lround(fraction * last);
    if (chosen != shown->index || is_between) {
        queue_command(self, shown->choose, (int)chosen);
    }
}

void add_setting_slider(app *self, const char *name, const setting_info *setting,
                        const bp_options *options, size_t count, command_fn *choose) {
    const short_string value = setting->value(options);
    /* The value lies between two of the slider's positions if moving it to its position would
     * change it. */
    bp_options on_slider = *options;
    setting->set(&on_slider, setting->index(options));
    const bool is_between = strcmp(value.text, setting->value(&on_slider).text) != 0;
    add_slider(self, &(slider){.name = name,
                               .label = setting->label,
                               .keys = "←→",
                               .value = value,
                               .index = setting->index(options),
                               .count = count,
                               .is_between = is_between,
                               .choose = choose});
}

/* The index of the smallest round number that is at least `value`. It is at most count - 1. */
static size_t index_of_round_number(double value, size_t count) {
    size_t index = 0;
    while (index + 1 < count && (double)round_number(index) < value) {
        index++;
    }
    return index;
}

void add_boxes_slider(app *self) {
    const size_t boxes = self->doc->drawing.boxes.count;
    const size_t count_index = index_of_round_number((double)boxes, ROUND_NUMBERS);
    add_slider(self, &(slider){.name = "boxes",
                               .label = "Boxes",
                               .keys = "↓↑",
                               .value = format_number(boxes),
                               .index = count_index,
                               .is_between = boxes < round_number(count_index),
                               .count = ROUND_NUMBERS,
                               .choose = choose_box_count});
}

static void add_size_slider(app *self) {
    const float size = self->doc->drawing.scene.box_size;
    const size_t size_index = index_of_round_number(size, BOX_SIZES);
    add_slider(self, &(slider){.name = "size",
                               .label = "Size",
                               .keys = "[ ]",
                               .value = format("%g px", size),
                               .index = size_index,
                               .is_between = size < (float)round_number(size_index),
                               .count = BOX_SIZES,
                               .choose = choose_box_size});
}

static const char *describe_edits(const drawing *shown) {
    if (!is_edited(shown)) {
        return "";
    }
    if (shown->has_been_saved && !is_unsaved(shown)) {
        return ", saved";
    }
    return ", edited";
}

static void add_scene_button(app *self) {
    ui *gui = &self->ui;
    const drawing *shown = &self->doc->drawing;
    const char *source = shown->file ? shown->file->name.text : scene_name(shown->scene.scene);
    const short_string title = format("%s%s", source, describe_edits(shown));
    const short_string label = format("Scene: %s", title.text);
    const button chooser = {
        .name = "scene", .title = title.text, .label = label.text, .after = ICON_DOWN};
    rect row = add_labelled_row(gui, "Scene", /*keys=*/"S");
    /* Widen the row by the button's padding, so that the button's arrow lines up with the right
     * edge of the values above. */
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

void add_pane_setting(app *self, size_t index) {
    const method_config *config = &self->doc->panes[index].config;
    const setting_info *setting = config->method->setting;
    if (setting) {
        add_setting_slider(self, name_on_card("setting", index).text, setting, &config->options,
                           setting->count, choose_setting);
    }
}

void add_boxes_controls(app *self, bool with_size) {
    ui *gui = &self->ui;
    const drawing *shown = &self->doc->drawing;
    if (shown->file || is_edited(shown)) {
        const rect row = add_labelled_row(gui, "Boxes", /*keys=*/"");
        ui_label(gui, row, ALIGN_RIGHT, TEXT_BODY, gui->theme->text,
                 format_number(shown->boxes.count).text);
    } else {
        add_boxes_slider(self);
        if (with_size && scene_uses_box_size(shown->scene.scene)) {
            add_size_slider(self);
        }
    }
    add_scene_button(self);
    add_scene_caption(self);
}

/* The boxes are the same in both panes, so their controls are on the first card alone. */
void add_card_controls(app *self, size_t index) {
    add_pane_setting(self, index);
    if (index > 0) {
        ui_paragraph(&self->ui, TEXT_SMALL, self->ui.theme->dim,
                     "Choose a pane, and the bar changes its method.");
        return;
    }
    const bool with_size = true;
    add_boxes_controls(self, with_size);
}
