#include "input.h"

#include "card.h"
#include "commands.h"
#include "device.h"
#include "files.h"
#include "output.h"
#include "pick.h"

#include <math.h>

/* In desktop units. A shorter move is a click with a shaky hand. */
enum { MOUSE_DRAG_THRESHOLD = 4, FINGER_DRAG_THRESHOLD = 10 };

/* A moving box is hard to hit, so a click may miss it by this share of the pane's height. */
static const double click_reach = 1.0 / 40;

/* ---- The pointer ---- */

void run_widgets(app *self) {
    refresh_screen(self);
    const command asked = self->queued;
    if (asked.run) {
        self->open_menu = NO_MENU;
        self->holds_picture = false;
        asked.run(self, asked.argument);
        refresh_screen(self);
    }
}

/* Sets the pointer's pane and its position there. A drag stays with the pane where it began. */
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

/* True if a tool has taken the gesture. */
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
    const int threshold = self->ui.uses_touch ? FINGER_DRAG_THRESHOLD : MOUSE_DRAG_THRESHOLD;
    if (hypot(dx, dy) > threshold * self->density) {
        pointer->is_dragging = true;
    }
    if (!pointer->is_dragging) {
        return;
    }
    if (pointer->button == MOUSE_LEFT) {
        const bool is_taken = offer_to_tools(self, GESTURE_DRAG);
        if (is_taken) {
            return;
        }
    }
    camera_pan(&self->doc->camera, dx, dy);
}

void set_pointer_kind(app *self, bool is_finger) {
    self->ui.uses_touch = is_finger;
    if (!is_finger) {
        self->ui.shows_keys = true;
    }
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
    const bool has_hover_changed = !ui_is_hovered(&self->ui, was_over.text);
    return is_followed_by_tool || has_hover_changed || offers_overlay(self);
}

/* A press in a pane, or on its card, gives that pane the focus. */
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
    release_button(self, pressed); /* if this button is still down, its release was lost */
    if (pointer->button != NO_BUTTON) {
        return;
    }
    if (pressed == MOUSE_LEFT) {
        pointer->is_on_widget = ui_press(&self->ui);
    } else {
        /* The pointer does not move here: ui_move is called only to learn whether a widget is under
         * it. */
        pointer->is_on_widget = ui_move(&self->ui, self->ui.pointer);
    }
    if (!pointer->is_on_widget) {
        place_in_pane(self);
        self->holds_picture = true;
    }
    pointer->button = pressed;
    pointer->pressed_at = pointer->at;
    pointer->is_dragging = false;
    pointer->held_steps = 0;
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

static uint32_t box_at_pointer(const app *self) {
    const document *doc = self->doc;
    const transform projection = camera_transform(&doc->camera);
    const point pixel_centre = {self->pointer.in_pane.x + 0.5, self->pointer.in_pane.y + 0.5};
    const double x = projection.origin.x + pixel_centre.x / projection.scale;
    const double y = projection.origin.y + pixel_centre.y / projection.scale;
    double reach = doc->camera.height * click_reach;
    if (self->ui.uses_touch) {
        reach = fmax(reach, FINGER_SIZE * self->density / 2);
    }
    return pick_box(&doc->drawing.boxes, x, y, reach / projection.scale);
}

/* A long press is offered to the tools as a right click. If no tool takes it, it counts as an
 * ordinary click. */
static void click_in_pane(app *self, bool is_long) {
    if (is_long && offer_to_tools(self, GESTURE_RIGHT_CLICK)) {
        return;
    }
    if (!offer_to_tools(self, GESTURE_CLICK)) {
        offer_picked_box(self, box_at_pointer(self));
    }
}

static void release_in_pane(app *self, mouse_button released, bool is_long) {
    const bool is_click = !self->pointer.is_dragging;
    if (released == MOUSE_LEFT) {
        offer_to_tools(self, GESTURE_RELEASE);
        if (is_click) {
            click_in_pane(self, is_long);
        }
    } else if (released == MOUSE_RIGHT && is_click) {
        offer_to_tools(self, GESTURE_RIGHT_CLICK);
    }
}

void release_button(app *self, mouse_button released) {
    if (self->pointer.button != released) {
        return;
    }
    const bool is_long = is_long_press(self);
    /* Hiding the keys' names moves the buttons, so it waits until the finger lifts. */
    if (self->ui.uses_touch) {
        self->ui.shows_keys = false;
    }
    self->pointer.button = NO_BUTTON;
    ui_release(&self->ui);
    if (!self->pointer.is_on_widget) {
        release_in_pane(self, released, is_long);
    }
    run_widgets(self);
    /* Set this last. It hides the bubble that invites a click on the bar, and run_widgets must
     * first see any click on that bubble. */
    self->had_input = true;
}

void cancel_press(app *self) {
    if (self->pointer.button == NO_BUTTON) {
        return;
    }
    self->pointer.is_dragging = true; /* so that the release is no click */
    ui_cancel_press(&self->ui);
    release_button(self, self->pointer.button);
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
        const bool is_error = result == OPEN_FAILED;
        show_notice(self, note.text, is_error);
    }
    /* An error or a question must not go unseen, so hidden panels come back, unless it was
     * --no-overlay that hid them. */
    if (result != OPEN_DONE && self->overlay_was_toggled) {
        self->shows_overlay = true;
    }
    refresh_screen(self);
}
