#include "events.h"

#include "command_list.h"
#include "commands.h"
#include "input.h"

#include <string.h>

static const char keypad_prefix[] = "Keypad ";

/* What a key of the keypad stands for while NumLock is off. NULL if NumLock does not affect it. */
static const char *name_without_num_lock(SDL_Scancode place) {
    /* In the order of SDL's scancodes: 1 to 9, 0, and the point. */
    static const char *const names[] = {"End",  "Down", "PageDown", "Left",   "",      "Right",
                                        "Home", "Up",   "PageUp",   "Insert", "Delete"};
    if (place < SDL_SCANCODE_KP_1 || place > SDL_SCANCODE_KP_PERIOD) {
        return NULL;
    }
    return names[place - SDL_SCANCODE_KP_1];
}

/* The keypad's keys are named as the keys that they stand for. A Mac has no NumLock. */
static const char *name_on_keypad(const SDL_Keysym *key, const char *label) {
    const bool has_numbers = (key->mod & KMOD_NUM) || strcmp(SDL_GetPlatform(), "Mac OS X") == 0;
    const char *other_name = name_without_num_lock(key->scancode);
    if (has_numbers || !other_name) {
        return label;
    }
    return other_name;
}

static bool is_ascii_or_named(SDL_Keycode code) {
    return code < 0x80 || (code & SDLK_SCANCODE_MASK);
}

/* Whether to name a key by what a US keyboard has in its place, and not by what it types. */
static bool is_named_by_place(const SDL_Keysym *key) {
    /* The top row has the digits on any layout, though on some they need Shift. */
    if (key->scancode >= SDL_SCANCODE_1 && key->scancode <= SDL_SCANCODE_0) {
        return true;
    }
    /* Tell a Latin layout by the key where a US keyboard has A: on every Latin layout it types an
     * ASCII character. */
    const bool is_latin = is_ascii_or_named(SDL_GetKeyFromScancode(SDL_SCANCODE_A));
    if (is_latin) {
        return false;
    }
    /* On other layouts, a key where a US keyboard has a letter is named by place even if it types
     * ASCII. For example, Greek has ; where Q is, and Hebrew has / there. */
    const bool is_letter = key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z;
    return is_letter || !is_ascii_or_named(key->sym);
}

static const char *name_of(const SDL_Keysym *key) {
    const char *name =
        is_named_by_place(key) ? SDL_GetScancodeName(key->scancode) : SDL_GetKeyName(key->sym);
    const size_t prefix_length = strlen(keypad_prefix);
    if (strncmp(name, keypad_prefix, prefix_length) == 0) {
        return name_on_keypad(key, name + prefix_length);
    }
    return name;
}

/* SDL queues the text that a key types straight after the key's event. Returns that text, or ""
 * if the key types none. */
static short_string peek_typed_text(void) {
    SDL_Event next;
    const int found = SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_TEXTINPUT);
    if (found != 1 || next.type != SDL_TEXTINPUT) {
        return (short_string){""};
    }
    return format("%s", next.text.text);
}

static void discard_typed_text(void) {
    SDL_Event next;
    SDL_PeepEvents(&next, 1, SDL_GETEVENT, SDL_TEXTINPUT, SDL_TEXTINPUT);
}

/* These shortcuts are matched by the character typed, because each keyboard layout puts them on
 * different keys, some with Shift or AltGr. */
static bool is_shortcut_symbol(char typed) {
    return typed == '[' || typed == ']' || typed == '+' || typed == '-' || typed == '=';
}

static void paste_first_line(app *state) {
    char *pasted = SDL_GetClipboardText();
    const int length = (int)strcspn(pasted, "\r\n");
    type_text(state, format("%.*s", length, pasted).text);
    SDL_free(pasted);
}

static bool handle_ctrl_key(app *state, const SDL_KeyboardEvent *event, const char *name) {
    if (is_typing(state) && strcmp(name, "V") == 0) {
        paste_first_line(state);
        return true;
    }
    if ((event->keysym.mod & KMOD_SHIFT) && strcmp(name, "Z") == 0) {
        return press_key(state, "Ctrl+Y", event->repeat); /* both mean redo */
    }
    return press_key(state, format("Ctrl+%s", name).text, event->repeat);
}

static bool handle_key(app *state, const SDL_KeyboardEvent *event) {
    const Uint16 held = event->keysym.mod;
    const short_string typed = peek_typed_text();
    if (is_shortcut_symbol(typed.text[0])) {
        return press_key(state, typed.text, event->repeat);
    }
    const bool has_alt = held & (KMOD_ALT | KMOD_MODE);
    if (has_alt || typed.text[0] == '@') {
        return false; /* AltGr types something else, and Alt+Tab is meant for the desktop */
    }
    const char *name = name_of(&event->keysym);
    if (held & (KMOD_CTRL | KMOD_GUI)) {
        return handle_ctrl_key(state, event, name);
    }
    /* Shift is ignored unless Shift with this key is a shortcut of its own. */
    const short_string shifted = format("Shift+%s", name);
    if ((held & KMOD_SHIFT) && find_key(shifted.text)) {
        name = shifted.text;
    }
    const bool is_taken = press_key(state, name, event->repeat);
    if (is_taken && typed.text[0] != '\0') {
        discard_typed_text(); /* otherwise a letter that opens a dialog would be typed in it */
    }
    return is_taken;
}

static point in_pixels(const app *state, int x, int y) {
    return (point){x * state->density, y * state->density};
}

static void handle_button(app *state, const SDL_MouseButtonEvent *event) {
    static const mouse_button buttons[] = {[SDL_BUTTON_LEFT] = MOUSE_LEFT,
                                           [SDL_BUTTON_MIDDLE] = MOUSE_MIDDLE,
                                           [SDL_BUTTON_RIGHT] = MOUSE_RIGHT};
    set_pointer_kind(state, event->which == SDL_TOUCH_MOUSEID);
    move_pointer(state, in_pixels(state, event->x, event->y));
    if (event->button >= COUNT_OF(buttons)) {
        return;
    }
    /* With Shift the left button acts as the middle one, which pans, until it is released. */
    mouse_button which = buttons[event->button];
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        if (which == MOUSE_LEFT && (SDL_GetModState() & KMOD_SHIFT)) {
            which = MOUSE_MIDDLE;
        }
        press_button(state, which);
    } else {
        if (which == MOUSE_LEFT && state->pointer.button == MOUSE_MIDDLE) {
            which = MOUSE_MIDDLE;
        }
        release_button(state, which);
    }
}

bool handle_event(app *state, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        quit(state, /*unused=*/0);
        return true;
    case SDL_TEXTINPUT:
        type_text(state, event->text.text);
        return is_typing(state);
    case SDL_TEXTEDITING:
        /* An input method, as for Japanese, would swallow the shortcut keys, so text input is
         * turned off unless the user is typing into a field. */
        if (event->edit.text[0] != '\0' && !is_typing(state)) {
            SDL_StopTextInput();
        }
        return false;
    case SDL_KEYDOWN:
        return handle_key(state, &event->key);
    case SDL_MOUSEMOTION:
        set_pointer_kind(state, event->motion.which == SDL_TOUCH_MOUSEID);
        return move_pointer(state, in_pixels(state, event->motion.x, event->motion.y));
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
        SDL_free(event->drop.file); /* SDL leaves this string for us to free */
        return true;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE && state->pointer.button == NO_BUTTON) {
            const point outside_window = {-1, -1};
            ui_move(&state->ui, outside_window);
        }
        return true;
    default:
        return false;
    }
}
