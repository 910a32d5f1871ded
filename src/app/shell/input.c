#include "input.h"

#include "card.h"
#include "command_list.h"
#include "commands.h"
#include "files.h"
#include "output.h"

#include <math.h>

enum { DRAG_THRESHOLD = 4 /* of the desktop's units; a hand shakes a little while it clicks */ };

/* ---- Keys ---- */

bool press_key(app *self, const char *name, bool is_repeat) {
    const char *key = find_key(name);
    const bool only_closes_menu = self->open_menu != NO_MENU && key && strcmp(key, "Esc") == 0;
    if (!only_closes_menu && !run_key(self, name, is_repeat)) {
        return false;
    }
    self->open_menu = NO_MENU;
    self->had_input = true;
    refresh_screen(self);
    return true;
}

bool is_typing(const app *self) {
    return tool_in(self, SLOT_DIALOG).tool->on_text != NULL;
}

void type_text(app *self, const char *text) {
    const tool_instance dialog = tool_in(self, SLOT_DIALOG);
    if (dialog.tool->on_text) {
        dialog.tool->on_text(dialog.state, text);
        refresh_screen(self);
    }
}

/* ---- The pointer ---- */

/* Lets the widgets see the pointer, and runs the command that they ask for. */
static void run_widgets(app *self) {
    refresh_screen(self);
    const command asked = self->queued;
    if (asked.run) {
        self->open_menu = NO_MENU;
        asked.run(self, asked.argument);
        refresh_screen(self);
    }
}

/* A drag stays with the pane where it began. */
static void place_in_pane(app *self) {
    pointer_state *pointer = &self->pointer;
    if (shown_panes(self) == 1) {
        pointer->pane = 0;
    } else if (pointer->button == NO_BUTTON) {
        const rect second = self->pane_areas[1];
        const bool is_in_second = pointer->at.x >= second.x && pointer->at.y >= second.y;
        pointer->pane = is_in_second ? 1 : 0;
    }
    const rect area = self->pane_areas[pointer->pane];
    pointer->in_pane = (point){pointer->at.x - area.x, pointer->at.y - area.y};
    pointer->is_known = true;
}

/* True if a tool has taken it. */
static bool offer_to_tools(app *self, gesture made) {
    for (int slot = SLOTS - 1; slot >= 0; slot--) {
        const tool_instance open = tool_in(self, slot);
        if (open.tool->on_pointer && open.tool->on_pointer(open.state, self, made)) {
            return true;
        }
    }
    return false;
}

/* A drag that no tool takes moves the camera. */
static void drag_in_pane(app *self, point previous) {
    pointer_state *pointer = &self->pointer;
    const point from = pointer->is_dragging ? previous : pointer->pressed_at;
    const double dx = pointer->at.x - from.x;
    const double dy = pointer->at.y - from.y;
    place_in_pane(self);
    if (hypot(dx, dy) > DRAG_THRESHOLD * self->density) {
        pointer->is_dragging = true;
    }
    if (!pointer->is_dragging) {
        return;
    }
    if (pointer->button == MOUSE_LEFT && offer_to_tools(self, GESTURE_DRAG)) {
        return;
    }
    camera_pan(&self->doc->camera, dx, dy);
}

bool move_pointer(app *self, point pixel) {
    pointer_state *pointer = &self->pointer;
    const point previous = pointer->at;
    const control_name was_over = self->ui.hovered.name;
    const point in_units = {pixel.x / self->scale, pixel.y / self->scale};
    const bool is_over_widget = ui_move(&self->ui, in_units);
    pointer->at = pixel;
    pointer->still_steps = 0;
    if (pointer->button != NO_BUTTON && pointer->is_on_widget) {
        run_widgets(self);
        return true;
    }
    if (pointer->button != NO_BUTTON) {
        drag_in_pane(self, previous);
        return pointer->is_dragging;
    }
    if (!is_over_widget) {
        place_in_pane(self);
        offer_to_tools(self, GESTURE_HOVER);
    }
    const bool is_followed_by_tool = tool_in(self, SLOT_MODE).state != NULL;
    return is_followed_by_tool || offers_overlay(self) || !ui_is_hovered(&self->ui, was_over.text);
}

/* A press in a pane, or on its card, gives it the focus. */
static void focus_pressed_pane(app *self) {
    if (shown_panes(self) == 1) {
        return;
    }
    if (!self->pointer.is_on_widget) {
        choose_pane(self, (int)self->pointer.pane);
        return;
    }
    for (size_t i = 0; i < shown_panes(self); i++) {
        if (is_on_card(self, i)) {
            choose_pane(self, (int)i);
        }
    }
}

void press_button(app *self, mouse_button pressed) {
    pointer_state *pointer = &self->pointer;
    release_button(self, pressed); /* a second press means that its release was lost */
    if (pointer->button != NO_BUTTON) {
        return;
    }
    if (pressed == MOUSE_LEFT) {
        pointer->is_on_widget = ui_press(&self->ui);
    } else {
        pointer->is_on_widget = ui_move(&self->ui, self->ui.pointer);
    }
    if (!pointer->is_on_widget) {
        place_in_pane(self);
    }
    pointer->button = pressed;
    pointer->pressed_at = pointer->at;
    pointer->is_dragging = false;
    pointer->still_steps = 0;
    if (pressed != MOUSE_LEFT) {
        return;
    }
    focus_pressed_pane(self);
    if (!pointer->is_on_widget) {
        offer_to_tools(self, GESTURE_PRESS);
    } else if (self->ui.pressed.drags) {
        run_widgets(self); /* a slider goes to the pointer at once */
    }
}

static void click_in_pane(app *self) {
    if (offer_to_tools(self, GESTURE_CLICK)) {
        return;
    }
    for (size_t i = 0; tool_at(i); i++) {
        if (tool_at(i)->on_unused_click) {
            tool_at(i)->on_unused_click(self);
        }
    }
}

static void release_in_pane(app *self, mouse_button released) {
    const bool is_click = !self->pointer.is_dragging;
    if (released == MOUSE_LEFT) {
        offer_to_tools(self, GESTURE_RELEASE);
        if (is_click) {
            click_in_pane(self);
        }
    } else if (released == MOUSE_RIGHT && is_click) {
        offer_to_tools(self, GESTURE_RIGHT_CLICK);
    }
}

void release_button(app *self, mouse_button released) {
    if (self->pointer.button != released) {
        return;
    }
    self->pointer.button = NO_BUTTON;
    ui_release(&self->ui);
    if (!self->pointer.is_on_widget) {
        release_in_pane(self, released);
    }
    run_widgets(self);
    self->had_input = true; /* only now, since this takes the invitation off the screen */
}

void turn_wheel(app *self, double notches) {
    if (!ui_wheel(&self->ui, notches)) {
        place_in_pane(self);
        camera_zoom(&self->doc->camera, self->pointer.in_pane, pow(ZOOM_FACTOR, notches));
    }
    refresh_screen(self);
}

void pinch(app *self, double factor, double dx, double dy) {
    place_in_pane(self);
    camera_pan(&self->doc->camera, dx, dy);
    camera_zoom(&self->doc->camera, self->pointer.in_pane, factor);
    refresh_screen(self);
}

/* ---- Files ---- */

void drop_file(app *self, const char *path) {
    message note;
    close_notice(self);
    const read_options reading = {.may_ask = true, .in_window = true};
    const open_result result = app_open_file(self, path, reading, &note);
    log_message(note.text);
    if (note.text[0] && result != OPEN_AWAITS_ANSWER) {
        show_notice(self, note.text, result == OPEN_FAILED);
    }
    /* An error or a question must not go unseen, but --no-overlay holds until O is pressed. */
    if (result != OPEN_DONE && self->overlay_was_toggled) {
        self->shows_overlay = true;
    }
    refresh_screen(self);
}
