#include "introduction.h"

#include "command_list.h"
#include "panels.h"

static const char question[] = "Which boxes collide?";

static short_string answer(const app *self) {
    const method_info *method = focused_pane(self)->config.method;
    if (!method->introduction) {
        return format("Red ones do. The method on show is %s.", method->title);
    }
    return format("Red ones do. %s", method->introduction);
}

/* Adds the question and its answer at the top of `area`. */
static void add_sentence(app *self, rect area) {
    ui *gui = &self->ui;
    gui->room = area;
    ui_paragraph(gui, TEXT_STRONG, gui->theme->text, question);
    ui_paragraph(gui, TEXT_BODY, gui->theme->dim, answer(self).text);
}

static int sentence_height(const app *self, int width) {
    const ui *gui = &self->ui;
    return gui->theme->line_heights[TEXT_STRONG] +
           ui_paragraph_height(gui, TEXT_BODY, width, answer(self).text);
}

/* ---- The invitation ---- */

bool is_inviting(const app *self) {
    return !self->had_input;
}

/* Finds the command that has an invitation. */
static bool find_invited(command *found) {
    for (size_t i = 0; command_at(i, found); i++) {
        if (found->invitation) {
            return true;
        }
    }
    return false;
}

static int invitation_width(const ui *gui, const command *invited) {
    return ui_text_width(gui, TEXT_BUTTON, invited->invitation) + 3 * gui->theme->gap;
}

static void add_invitation(app *self, rect area, const command *invited) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    ui_rect(gui, area, look->control_radius, look->accent);
    ui_label(gui, area, ALIGN_CENTRE, TEXT_BUTTON, look->panel, invited->invitation);
    if (ui_control(gui, area, "invitation", /*tooltip=*/NULL)) {
        self->queued = *invited;
    }
    ui_describe(gui, ROLE_BUTTON, invited->invitation, /*value=*/NULL);
}

/* Adds the invitation as a speech bubble that points down at the command's button. */
static void add_bubble(app *self, const command *invited) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const control *target = ui_find(gui, invited->name);
    const control *bar = ui_find(gui, "bar");
    if (!target || !bar) {
        return;
    }
    const point tip = {centre_of(target->area).x, bar->area.y - look->gap / 2.0};
    const point left = {tip.x - look->gap, tip.y - look->gap};
    const point right = {tip.x + look->gap, tip.y - look->gap};
    add_shape(&gui->list, (shape){.kind = SHAPE_TRIANGLE,
                                  .paint = look->accent,
                                  .points = {tip, left, right},
                                  .radius = 0.5});
    const int width = invitation_width(gui, invited);
    /* The bubble overlaps the triangle by one unit, so that no gap shows between them. */
    const rect area = {.x = max_int((int)tip.x - width / 2, look->gap),
                       .y = (int)tip.y - look->gap - look->control_height + 1,
                       .w = width,
                       .h = look->control_height};
    add_invitation(self, area, invited);
}

/* ---- Where they go ---- */

void add_docked_introduction(app *self, rect *room) {
    const theme *look = self->ui.theme;
    command invited;
    const bool has_invitation = is_inviting(self) && find_invited(&invited);
    const bool is_tall = is_tall_window(self);
    rect text = centred(*room, room->w - 2 * look->gap, room->h);
    if (has_invitation && !is_tall) {
        cut_right(&text, invitation_width(&self->ui, &invited) + look->gap);
    }
    add_sentence(self, text);
    rect top = cut_panel(self, room, SIDE_TOP, sentence_height(self, text.w));
    if (!has_invitation) {
        return;
    }
    if (is_tall) {
        const rect bottom = cut_panel(self, room, SIDE_BOTTOM, look->control_height);
        add_invitation(self, bottom, &invited);
    } else {
        const rect corner = cut_right(&top, invitation_width(&self->ui, &invited));
        add_invitation(self, centred(corner, corner.w, look->control_height), &invited);
    }
}

/* The sentence is on no panel, so that a click goes through it to the boxes. */
void add_floating_introduction(app *self, rect room) {
    if (!is_inviting(self) || has_notice(self)) {
        return;
    }
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const int inset = look->padding * 3 / 4;
    const int full_width = ui_text_width(gui, TEXT_BODY, answer(self).text);
    const int width = min_int(full_width, room.w - 2 * look->padding);
    const int height = sentence_height(self, width);
    const rect area = {room.x, room.y, width + 2 * look->padding, height + 2 * inset};
    ui_rect(gui, area, look->panel_radius, look->panel);
    ui_outline(gui, area, look->panel_radius, look->edge);
    add_sentence(self, centred(area, width, height));
    command invited;
    if (find_invited(&invited)) {
        add_bubble(self, &invited);
    }
}
