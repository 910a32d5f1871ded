#include "events.h"

#include "commands.h"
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
 * Greek has ; where Q is, and Hebrew has /. Latin layouts all have ASCII where A is. The top row
 * has the digits on any layout, though on some they need Shift. */
static const char *name_of(const SDL_Keysym *key) {
    const bool is_letter = key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z;
    const bool is_digit = key->scancode >= SDL_SCANCODE_1 && key->scancode <= SDL_SCANCODE_0;
    const bool is_latin = is_ascii_or_named(SDL_GetKeyFromScancode(SDL_SCANCODE_A));
    const bool by_place = is_digit || (!is_latin && (is_letter || !is_ascii_or_named(key->sym)));
    const char *name = by_place ? SDL_GetScancodeName(key->scancode) : SDL_GetKeyName(key->sym);
    return strncmp(name, "Keypad ", 7) == 0 ? name_on_keypad(key, name + 7) : name;
}

/* Symbols such as [ and + are in other places on each layout, and may need Shift or AltGr. So they
 * go by the text that the key types, which is the next event. */
static bool handle_key(app *state, const SDL_KeyboardEvent *event) {
    const Uint16 held = event->keysym.mod;
    const char *name = name_of(&event->keysym);
    SDL_Event next;
    const bool types = SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_TEXTINPUT) == 1 &&
                       next.type == SDL_TEXTINPUT;
    if (types && strchr("[]+-=", next.text.text[0])) {
        return press_key(state, next.text.text, event->repeat);
    }
    if (held & (KMOD_ALT | KMOD_MODE) || (types && next.text.text[0] == '@')) {
        return false; /* AltGr types something else, and Alt+Tab is meant for the desktop */
    }
    if (held & (KMOD_CTRL | KMOD_GUI) && is_typing(state) && strcmp(name, "V") == 0) {
        char *pasted = SDL_GetClipboardText();
        type_text(state, format("%.*s", (int)strcspn(pasted, "\r\n"), pasted).text);
        SDL_free(pasted);
        return true;
    }
    if (held & (KMOD_CTRL | KMOD_GUI)) {
        return press_key(
            state, format("Ctrl+%s", held & KMOD_SHIFT && strcmp(name, "Z") == 0 ? "Y" : name).text,
            event->repeat);
    }
    const bool is_taken = press_key(state, name, event->repeat);
    if (is_taken && types) { /* or a letter that opens a dialog would also be typed there */
        SDL_PeepEvents(&next, 1, SDL_GETEVENT, SDL_TEXTINPUT, SDL_TEXTINPUT);
    }
    return is_taken;
}

static void handle_button(app *state, const SDL_MouseButtonEvent *event) {
    static const mouse_button buttons[] = {[SDL_BUTTON_LEFT] = MOUSE_LEFT,
                                           [SDL_BUTTON_MIDDLE] = MOUSE_MIDDLE,
                                           [SDL_BUTTON_RIGHT] = MOUSE_RIGHT};
    move_pointer(state, (point){event->x * state->density, event->y * state->density});
    if (event->button >= COUNT_OF(buttons)) {
        return;
    }
    /* With Shift the left button pans, for those who have no middle one. */
    const bool is_down = event->type == SDL_MOUSEBUTTONDOWN;
    const bool pans =
        event->button == SDL_BUTTON_LEFT &&
        (is_down ? SDL_GetModState() & KMOD_SHIFT : state->pointer.button == MOUSE_MIDDLE);
    (is_down ? press_button : release_button)(state, pans ? MOUSE_MIDDLE : buttons[event->button]);
}

bool handle_event(app *state, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        quit(state, 0);
        return true;
    case SDL_TEXTINPUT:
        type_text(state, event->text.text);
        return is_typing(state);
    case SDL_TEXTEDITING:
        if (event->edit.text[0] && !is_typing(state)) {
            SDL_StopTextInput(); /* an input method has begun to take the keys */
        }
        return false;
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
