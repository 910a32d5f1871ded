#include "input.h"

#include "commands.h"
#include "files.h"
#include "output.h"
#include "screen.h"
#include "tools.h"

#include <math.h>

enum { DRAG_THRESHOLD = 4 /* of the desktop's units; a hand shakes a little while it clicks */ };

bool press_key(app *self, const char *name, bool is_repeat) {
    const bool closes_menu = self->menu && find_key(name) == find_key("Esc");
    if (!closes_menu && !run_key(self, name, is_repeat)) {
        return false;
    }
    self->menu = NULL;
    self->had_input = true;
    lay_out_screen(self);
    return true;
}

bool is_typing(const app *self) {
    return tool_in(self, SLOT_DIALOG).tool->on_text;
}

void type_text(app *self, const char *text) {
    const tool_instance open = tool_in(self, SLOT_DIALOG);
    if (open.tool->on_text) {
        open.tool->on_text(open.state, text);
        lay_out_screen(self);
    }
}

/* Lets the widgets see the pointer, and runs the command that they ask for. */
static void run_widgets(app *self) {
    lay_out_screen(self);
    const command asked = self->queued;
    if (asked.run) {
        self->menu = NULL;
        asked.run(self, asked.argument);
        lay_out_screen(self);
    }
}

/* A drag stays with the pane where it began. */
static void place_in_pane(app *self) {
    pointer_state *pointer = &self->pointer;
    if (!pointer->button || shown_panes(self) == 1) {
        const rect second = self->pane_areas[1];
        pointer->pane =
            shown_panes(self) > 1 && pointer->at.x >= second.x && pointer->at.y >= second.y;
    }
    const rect area = self->pane_areas[pointer->pane];
    pointer->in_pane = (point){pointer->at.x - area.x, pointer->at.y - area.y};
    pointer->is_known = true;
}

/* True if a tool has taken it. */
static bool offer(app *self, gesture made) {
    for (int slot = SLOTS - 1; slot >= 0; slot--) {
        const tool_instance open = tool_in(self, slot);
        if (open.tool->on_pointer && open.tool->on_pointer(open.state, self, made)) {
            return true;
        }
    }
    return false;
}

bool move_pointer(app *self, point pixel) {
    pointer_state *pointer = &self->pointer;
    const point from = pointer->is_dragging ? pointer->at : pointer->pressed_at;
    const control_name was_over = self->ui.hovered.name;
    const bool is_on_widget =
        ui_move(&self->ui, (point){pixel.x / self->scale, pixel.y / self->scale});
    pointer->at = pixel;
    pointer->still_steps = 0;
    if (!pointer->button) {
        if (!is_on_widget) {
            place_in_pane(self);
            offer(self, GESTURE_HOVER);
        }
        return tool_in(self, SLOT_MODE).state || offers_overlay(self) ||
               !ui_is_hovered(&self->ui, was_over.text);
    }
    if (pointer->is_on_widget) {
        run_widgets(self);
        return true;
    }
    place_in_pane(self);
    pointer->is_dragging |=
        hypot(pixel.x - from.x, pixel.y - from.y) > DRAG_THRESHOLD * self->density;
    if (pointer->is_dragging && !(pointer->button == MOUSE_LEFT && offer(self, GESTURE_DRAG))) {
        camera_pan(&self->doc->camera, pixel.x - from.x, pixel.y - from.y);
    }
    return pointer->is_dragging;
}

void press_button(app *self, mouse_button pressed) {
    pointer_state *pointer = &self->pointer;
    release_button(self, pressed); /* a second press means that its release was lost */
    if (pointer->button) {
        return;
    }
    const bool is_on_widget =
        pressed == MOUSE_LEFT ? ui_press(&self->ui) : ui_move(&self->ui, self->ui.pointer);
    if (!is_on_widget) {
        place_in_pane(self);
    }
    *pointer = (pointer_state){pointer->is_known,
                               pointer->at,
                               pointer->at,
                               pointer->pane,
                               pointer->in_pane,
                               pressed,
                               .is_on_widget = is_on_widget};
    for (size_t i = 0; pressed == MOUSE_LEFT && i < shown_panes(self) && shown_panes(self) > 1;
         i++) {
        if (is_on_widget ? is_on_card(self, i) : i == pointer->pane) {
            choose_pane(self, (int)i);
        }
    }
    if (pressed == MOUSE_LEFT && !is_on_widget) {
        offer(self, GESTURE_PRESS);
    }
    run_widgets(self);
}

void release_button(app *self, mouse_button released) {
    pointer_state *pointer = &self->pointer;
    if (pointer->button != released) {
        return;
    }
    pointer->button = NO_BUTTON;
    ui_release(&self->ui);
    if (!pointer->is_on_widget && released == MOUSE_LEFT) {
        offer(self, GESTURE_RELEASE);
        if (!pointer->is_dragging && !offer(self, GESTURE_CLICK)) {
            inspect_box_at_pointer(self);
        }
    } else if (!pointer->is_on_widget && released == MOUSE_RIGHT && !pointer->is_dragging) {
        offer(self, GESTURE_RIGHT_CLICK);
    }
    run_widgets(self);
    self->had_input = true; /* only now, since this takes the invitation off the screen */
}

void turn_wheel(app *self, double notches) {
    if (!ui_wheel(&self->ui, notches)) {
        place_in_pane(self);
        camera_zoom(&self->doc->camera, self->pointer.in_pane, pow(ZOOM_FACTOR, notches));
    }
    lay_out_screen(self);
}

void pinch(app *self, double factor, double dx, double dy) {
    place_in_pane(self);
    camera_pan(&self->doc->camera, dx, dy);
    camera_zoom(&self->doc->camera, self->pointer.in_pane, factor);
    lay_out_screen(self);
}

void drop_file(app *self, const char *path) {
    message note;
    self->notice.steps = 0;
    const bool is_read =
        app_open_file(self, path, (read_options){.may_ask = true, .in_window = true}, &note);
    log_message(note.text);
    if (note.text[0] && !(is_read && file_in_question(self))) {
        notify(self, note.text, !is_read);
    }
    self->shows_overlay |= self->overlay_was_toggled && (!is_read || file_in_question(self));
    lay_out_screen(self);
}
