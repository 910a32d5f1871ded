/* Keys, typed text, and what a screen reader does to a control. A key goes first to the focused
 * control or the open menu or dialog, and then to the command that has it. */
#include "input.h"

#include "boxes_focus.h"
#include "card_parts.h"
#include "command_list.h"
#include "commands.h"
#include "focus.h"
#include "focus_keys.h"
#include "os.h"

/* ---- Using a control ---- */

/* A layout may move the focus and scroll its panel. It then takes a second layout to show that. */
static void show_focus(app *self) {
    refresh_screen(self);
    const panel *around_focus = &self->ui.panels[self->ui.focus.panel];
    if (around_focus->scroll != around_focus->shown_scroll) {
        refresh_screen(self);
    }
}

/* A card's controls act on the chosen pane, so using one chooses its pane, as a click does. */
static void choose_pane_of(app *self, const control *used) {
    if (shown_panes(self) == 1) {
        return;
    }
    const char *panel_name = self->ui.panels[used->panel].name.text;
    for (size_t i = 0; i < shown_panes(self); i++) {
        if (strcmp(panel_name, name_on_card("card", i).text) == 0) {
            choose_pane(self, (int)i);
        }
    }
}

/* Carries out a click or a slider's move that the widgets have been given, if there is one. */
static void use_focused_control(app *self) {
    const ui *gui = &self->ui;
    const control *focused = ui_focused_control(gui);
    const bool has_input = gui->clicked.name.text[0] || gui->slid.name.text[0];
    if (focused && has_input) {
        choose_pane_of(self, focused);
        run_widgets(self);
    }
    self->had_input = true;
    show_focus(self);
}

/* Gives the focus to the control with this name, and returns it. NULL if it cannot have it. */
static const control *take_focus(app *self, const char *name) {
    ui *gui = &self->ui;
    const control *target = ui_find_focusable(gui, name);
    if (!target) {
        return NULL;
    }
    gui->focus.follows_keys = true;
    if (target != ui_focused_control(gui)) {
        ui_focus(gui, target);
    }
    return target;
}

bool focus_control(app *self, const char *name) {
    if (!name[0]) {
        ui_clear_focus(&self->ui);
    } else if (!take_focus(self, name)) {
        return false;
    }
    refresh_screen(self);
    return true;
}

bool activate_control(app *self, const char *name) {
    const control *target = take_focus(self, name);
    if (!target) {
        return false;
    }
    ui_activate(&self->ui, target);
    use_focused_control(self);
    return true;
}

bool set_slider(app *self, const char *name, double fraction) {
    const control *target = take_focus(self, name);
    if (!target || target->role != ROLE_SLIDER) {
        return false;
    }
    ui_set_slider(&self->ui, target, fraction);
    use_focused_control(self);
    return true;
}

bool step_slider(app *self, const char *name, int steps) {
    const control *target = take_focus(self, name);
    if (!target || target->role != ROLE_SLIDER) {
        return false;
    }
    ui_step_slider(&self->ui, target, steps);
    use_focused_control(self);
    return true;
}

/* ---- Keys ---- */

static bool is_key(const char *key, const char *wanted) {
    return strcmp(key, wanted) == 0;
}

/* The desktop's keys for entering the controls, moving among them and leaving them. In a web page
 * the browser does all that. */
static bool move_focus_by_key(app *self, const char *key) {
    ui *gui = &self->ui;
    const bool has_focus = ui_focused_control(gui) != NULL;
    const bool has_dialog = tool_in(self, SLOT_DIALOG).state != NULL;
    const bool is_leaving = is_key(key, "F10") || is_key(key, "Esc");
    if (is_leaving && has_focus && !ui_popup(gui)) {
        ui_clear_focus(gui);
        return true;
    }
    const bool is_in_controls = has_focus || has_dialog;
    if (is_key(key, "F10") || (is_key(key, "Tab") && is_in_controls)) {
        ui_move_focus(gui, 1);
        return true;
    }
    if (is_key(key, "Shift+Tab")) {
        ui_move_focus(gui, -1);
        return true;
    }
    return false;
}

/* A key that is pressed on a picture chooses its pane, unless the key only moves the focus on. */
static bool offer_to_picture(app *self, const char *key, bool is_repeat) {
    if (is_key(without_shift(key), "Tab") || is_key(key, "F10")) {
        return false;
    }
    const size_t pane_before = self->doc->focus;
    if (press_key_on_boxes(self, key, is_repeat)) {
        return true;
    }
    const bool has_chosen_pane = self->doc->focus != pane_before;
    return is_key(key, "Enter") && has_chosen_pane;
}

static bool offer_to_controls(app *self, const char *key, bool is_repeat) {
    if (offer_to_picture(self, key, is_repeat)) {
        return true;
    }
    if (!is_web_page && move_focus_by_key(self, key)) {
        return true;
    }
    /* If the open dialog has a command for a navigation key, as for choosing from its list of
     * files, the controls do not get that key. */
    const char *plain_key = without_shift(key);
    const tool *dialog = tool_in(self, SLOT_DIALOG).tool;
    if (is_navigation_key(plain_key) && has_command_for_key(dialog, plain_key)) {
        return false;
    }
    return ui_press_key(&self->ui, plain_key, is_repeat);
}

/* A key that runs a command also closes the open menu. While a menu is open, Esc only closes it. */
static bool offer_to_commands(app *self, const char *key, bool is_repeat) {
    if (is_key(key, "Esc") && self->open_menu != NO_MENU) {
        self->open_menu = NO_MENU;
        return true;
    }
    if (!run_key(self, key, is_repeat)) {
        return false;
    }
    self->open_menu = NO_MENU;
    return true;
}

bool press_key(app *self, const char *name, bool is_repeat) {
    ui *gui = &self->ui;
    const char *key = find_key(name);
    if (!key) {
        return false;
    }
    gui->shows_keys = true;
    gui->focus.follows_keys = true;
    gui->focus.shows_tooltip = false;
    bool is_taken = offer_to_controls(self, key, is_repeat);
    if (!is_taken) {
        is_taken = offer_to_commands(self, key, is_repeat);
    }
    if (!is_taken) {
        return false;
    }
    self->holds_picture = false;
    use_focused_control(self);
    return true;
}

/* ---- Text ---- */

bool is_typing(const app *self) {
    return tool_in(self, SLOT_DIALOG).tool->on_text != NULL;
}

void type_text(app *self, const char *text) {
    const tool_instance dialog = tool_in(self, SLOT_DIALOG);
    if (dialog.tool->on_text) {
        dialog.tool->on_text(dialog.state, text);
        ui_focus_text_field(&self->ui);
        refresh_screen(self);
    }
}
