/* Sending a script's actions to the app. */
#include "focus.h"
#include "input.h"
#include "script.h"

#include <stdio.h>
#include <string.h>

static bool refuse_control(const ui *gui, const char *name, message *error) {
    message names = {""};
    for (size_t i = 0; i < gui->control_count; i++) {
        const size_t length = strlen(names.text);
        (void)snprintf(names.text + length, sizeof names.text - length, " %s",
                       gui->controls[i].name.text);
    }
    const char *verb = gui->control_count > 0 ? "are:" : "are none";
    return fail(error, "click@%s: no such control is on screen; there %s%.800s",
                printable(name).text, verb, names.text);
}

static void click_at(app *self, point at, mouse_button which) {
    move_pointer(self, at);
    press_button(self, which);
    release_button(self, which);
}

static bool click_control(app *self, const char *name, message *error) {
    const control *reachable = ui_find_focusable(&self->ui, name);
    const bool needs_scrolling = reachable && reachable->area.h < reachable->whole_area.h;
    if (needs_scrolling) {
        ui_scroll_into_view(&self->ui, reachable);
        refresh_screen(self);
    }
    const control *found = ui_find(&self->ui, name);
    if (!found) {
        return refuse_control(&self->ui, name, error);
    }
    click_at(self, centre_of(to_pixels(found->area, self->scale)), MOUSE_LEFT);
    return true;
}

static bool send_action(app *self, const action *played, message *error) {
    const int *numbers = played->numbers;
    const point at = {numbers[0] * self->density, numbers[1] * self->density};
    switch (played->kind) {
    case ACTION_KEY:
        press_key(self, played->text, /*is_repeat=*/false);
        break;
    case ACTION_TYPE:
        type_text(self, played->text);
        break;
    case ACTION_DROP:
        drop_file(self, played->text);
        break;
    case ACTION_CLICK_CONTROL:
        return click_control(self, played->text, error);
    case ACTION_CLICK:
        click_at(self, at, MOUSE_LEFT);
        break;
    case ACTION_RIGHT_CLICK:
        click_at(self, at, MOUSE_RIGHT);
        break;
    case ACTION_MOVE:
        move_pointer(self, at);
        break;
    case ACTION_PRESS:
        move_pointer(self, at);
        press_button(self, MOUSE_LEFT);
        break;
    case ACTION_RELEASE:
        move_pointer(self, at);
        release_button(self, MOUSE_LEFT);
        break;
    case ACTION_DRAG:
        move_pointer(self, at);
        press_button(self, MOUSE_LEFT);
        move_pointer(self, (point){numbers[2] * self->density, numbers[3] * self->density});
        release_button(self, MOUSE_LEFT);
        break;
    case ACTION_WHEEL:
        move_pointer(self, at);
        turn_wheel(self, numbers[2]);
        break;
    case ACTION_RESIZE:
        break; /* the caller owns the window, so it does the resizing */
    }
    return true;
}

bool play_action(app *self, const action *played, message *error) {
    /* A script that quits is not asked about unsaved changes, as nobody is there to answer. */
    const bool asked_before = self->asks_before_quitting;
    self->asks_before_quitting = false;
    const bool is_sent = send_action(self, played, error);
    self->asks_before_quitting = asked_before;
    return is_sent;
}
