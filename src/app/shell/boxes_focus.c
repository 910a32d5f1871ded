/* The pictures as controls, and the line that lists their keys. */
#include "boxes_focus.h"

#include "box_descriptions.h"

#include <string.h>

static const char *const picture_names[MAX_PANES] = {"picture", "picture-2"};

bool picture_has_focus(const app *self, size_t place) {
    return place < shown_panes(self) && strcmp(self->ui.focused.text, picture_names[place]) == 0;
}

bool boxes_have_focus(const app *self) {
    return picture_has_focus(self, 0) || picture_has_focus(self, 1);
}

uint32_t focused_box(const app *self) {
    if (!boxes_have_focus(self) || is_frozen(self)) {
        return BP_NONE;
    }
    return self->doc->chosen;
}

static message describe_picture(const app *self) {
    const tool_instance mode = tool_in(self, SLOT_MODE);
    if (focused_box(self) != BP_NONE) {
        return describe_one_box(self, focused_box(self));
    }
    if (mode.tool->describe_picture) {
        return mode.tool->describe_picture(mode.state, self);
    }
    message summary;
    set_message(&summary, "%s", describe_boxes(self).text);
    return summary;
}

static const char *list_keys(const app *self) {
    const tool_instance mode = tool_in(self, SLOT_MODE);
    if (mode.tool->list_boxes_keys) {
        return mode.tool->list_boxes_keys(mode.state, self);
    }
    if (is_frozen(self)) {
        return "Arrows pan. PageUp and PageDown zoom.";
    }
    if (is_in_guide(self) || focused_box(self) == BP_NONE) {
        return "N and B choose the next box and the one before. Arrows pan.";
    }
    return "Enter inspects this box. N and B choose another. Arrows pan.";
}

/* Cuts a strip from the bottom of a pane for the list of keys, so that the list hides no box. Both
 * panes lose that strip, because they share a camera. */
static void make_room_for_keys(app *self, size_t place, rect picture) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const char *keys = list_keys(self);
    const int width = picture.w - 2 * look->gap;
    /* A narrow strip always has two lines, so that the boxes hold still when its text changes. */
    const int least_lines = width < look->dialog_width ? 2 : 1;
    const int text_height = max_int(ui_paragraph_height(gui, TEXT_SMALL, width, keys),
                                    least_lines * look->line_heights[TEXT_SMALL]);
    const rect strip = cut_bottom(&picture, min_int(text_height + look->gap, picture.h));
    rect *pane_area = &self->pane_areas[place];
    pane_area->h = max_int(to_pixels(strip, self->scale).y - pane_area->y, 0);
    if (picture_has_focus(self, place)) {
        gui->room = centred(strip, width, text_height);
        ui_paragraph(gui, TEXT_SMALL, look->text, keys);
    }
}

void add_picture_controls(app *self, rect room) {
    ui *gui = &self->ui;
    for (size_t place = 0; place < shown_panes(self) && place < MAX_PANES; place++) {
        const method_info *method = self->doc->panes[first_shown_pane(self) + place].config.method;
        const rect area = intersect(from_pixels(self->pane_areas[place], self->scale), room);
        ui_control(gui, area, picture_names[place], /*tooltip=*/NULL);
        const short_string label = format("The boxes, under %s", method->title);
        ui_describe(gui, ROLE_PICTURE, label.text, describe_picture(self).text);
        if (boxes_have_focus(self)) {
            make_room_for_keys(self, place, area);
        }
    }
}
