#include "events.h"

#include "input.h"

#include <string.h>

/* The keypad's keys are named as the keys that they stand for. A Mac has no NumLock. */
static const char *name_on_keypad(const SDL_Keysym *key, const char *name) {
    static const char *const without_num_lock[] = {
        "End", "Down", "PageDown", "Left", "", "Right", "Home", "Up", "PageUp", "Insert", "Delete"};
    const bool has_numbers = key->mod & KMOD_NUM || strcmp(SDL_GetPlatform(), "Mac OS X") == 0;
    return !has_numbers && key->scancode >= SDL_SCANCODE_KP_1 &&
                   key->scancode <= SDL_SCANCODE_KP_PERIOD
               ? without_num_lock[key->scancode - SDL_SCANCODE_KP_1]
               : name;
}

static bool is_ascii_or_named(SDL_Keycode code) {
    return code < 0x80 || (code & SDLK_SCANCODE_MASK);
}

/* On a layout with no Latin letters, go by the key's place. That goes for every letter's place, as
 * Greek has ; where Q is, and Hebrew has /. Latin layouts all have ASCII where A is. */
static const char *name_of(const SDL_Keysym *key) {
    const bool is_letter = key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z;
    const bool by_place = !is_ascii_or_named(key->sym) ||
                          (is_letter && !is_ascii_or_named(SDL_GetKeyFromScancode(SDL_SCANCODE_A)));
    const char *name = by_place ? SDL_GetScancodeName(key->scancode) : SDL_GetKeyName(key->sym);
    return strncmp(name, "Keypad ", 7) == 0 ? name_on_keypad(key, name + 7) : name;
}

static bool handle_key(app *state, const SDL_KeyboardEvent *event) {
    /* Alt+Tab and the like are meant for the desktop. */
    return !(event->keysym.mod & (KMOD_CTRL | KMOD_LALT | KMOD_GUI)) &&
           press_key(state, name_of(&event->keysym), event->repeat);
}

static void handle_button(app *state, const SDL_MouseButtonEvent *event) {
    static const mouse_button buttons[] = {[SDL_BUTTON_LEFT] = MOUSE_LEFT,
                                           [SDL_BUTTON_MIDDLE] = MOUSE_MIDDLE,
                                           [SDL_BUTTON_RIGHT] = MOUSE_RIGHT};
    move_pointer(state, (point){event->x * state->density, event->y * state->density});
    if (event->button < COUNT_OF(buttons)) {
        (event->type == SDL_MOUSEBUTTONDOWN ? press_button
                                            : release_button)(state, buttons[event->button]);
    }
}

bool handle_event(app *state, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        state->wants.quit = true;
        return true;
    case SDL_KEYDOWN:
        return handle_key(state, &event->key);
    case SDL_MOUSEMOTION:
        return move_pointer(
            state, (point){event->motion.x * state->density, event->motion.y * state->density});
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_button(state, &event->button);
        return true;
    case SDL_MOUSEWHEEL:
        turn_wheel(state, event->wheel.preciseY);
        return true;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        if (event->type == SDL_DROPFILE && event->drop.file) {
            drop_file(state, event->drop.file);
        }
        SDL_free(event->drop.file); /* the receiver owns it */
        return true;
    default:
        if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE &&
            !state->pointer.button) {
            ui_move(&state->ui, (point){-1, -1});
        }
        return event->type == SDL_WINDOWEVENT;
    }
}
