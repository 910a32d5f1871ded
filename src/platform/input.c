#include "input.h"

#include "commands.h"

#include <math.h>
#include <string.h>

enum { DRAG_THRESHOLD = 4 /* pixels; a hand shakes a little while it clicks */ };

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

static bool handle_key(lab *state, const SDL_KeyboardEvent *event) {
    /* Alt+Tab and the like are meant for the desktop. */
    return !(event->keysym.mod & (KMOD_CTRL | KMOD_LALT | KMOD_GUI)) &&
           press_key(state, name_of(&event->keysym), event->repeat);
}

static void gesture_here(const input *self, gesture_kind kind, double dx, double dy) {
    make_gesture(self->state,
                 &(gesture){kind, self->pointer.x, self->pointer.y, .dx = dx, .dy = dy});
}

static void locate_pointer(input *self, int x, int y) {
    double density = display_density(self->screen);
    self->pointer = (point){x * density, y * density};
    self->spots.pointer = (SDL_Point){(int)self->pointer.x, (int)self->pointer.y};
}

static void slide(const input *self) {
    const rect *area = &self->pressed.area;
    if (self->pressed.slides && self->button == SDL_BUTTON_LEFT) {
        make_gesture(self->state,
                     &(gesture){GESTURE_SLIDE, .x = (self->pointer.x - area->x) / area->w});
    }
}

static bool move_pointer(input *self, int x, int y) {
    const hotspot *was_over = self->spots.is_hovering ? hotspot_under_pointer(&self->spots) : NULL;
    point from = self->dragging ? self->pointer : self->pressed_at;
    locate_pointer(self, x, y);
    if (!self->button) {
        const hotspot *over = hotspot_under_pointer(&self->spots);
        self->spots.is_hovering = true;
        if (!over) {
            gesture_here(self, GESTURE_HOVER, 0, 0);
        }
        return over || was_over || self->state->open[LAYER_MODE];
    }
    slide(self);
    double dx = self->pointer.x - from.x;
    double dy = self->pointer.y - from.y;
    self->dragging =
        self->dragging || hypot(dx, dy) > DRAG_THRESHOLD * display_density(self->screen);
    if (self->dragging && !self->on_overlay && self->button != SDL_BUTTON_RIGHT) {
        gesture_here(self, self->button == SDL_BUTTON_LEFT ? GESTURE_DRAG : GESTURE_PAN, dx, dy);
    }
    return self->dragging || self->pressed.slides;
}

static void press_button(input *self, Uint8 button_number) {
    const hotspot *over = hotspot_under_pointer(&self->spots);
    self->button = button_number;
    self->pressed_at = self->pointer;
    self->dragging = self->spots.is_hovering = false;
    self->on_overlay = over && button_number != SDL_BUTTON_MIDDLE;
    self->pressed = over ? *over : (hotspot){.tag = 0};
    slide(self);
    if (!self->on_overlay && button_number != SDL_BUTTON_MIDDLE) {
        gesture_here(self, button_number == SDL_BUTTON_LEFT ? GESTURE_PRESS : GESTURE_RIGHT_CLICK,
                     0, 0);
    }
}

static void release_button(input *self) {
    const bool was_left = self->button == SDL_BUTTON_LEFT;
    self->button = 0;
    if (was_left && !self->on_overlay) {
        gesture_here(self, GESTURE_RELEASE, 0, 0);
        if (!self->dragging) {
            /* The middle of the pixel. */
            make_gesture(self->state, &(gesture){GESTURE_CLICK, .x = self->pointer.x + 0.5,
                                                 .y = self->pointer.y + 0.5});
        }
    } else if (was_left && SDL_PointInRect(&self->spots.pointer, &self->pressed.area)) {
        if (self->pressed.tag > 0 && (size_t)self->pressed.tag <= self->state->pane_count) {
            self->state->focus = (size_t)self->pressed.tag - 1;
        }
        if (self->pressed.key) {
            press_key(self->state, self->pressed.key, false);
        }
    }
}

/* One button is followed at a time. A second press of it means that its release was lost. */
static bool handle_button(input *self, const SDL_MouseButtonEvent *event) {
    move_pointer(self, event->x, event->y);
    if (event->button == self->button) {
        release_button(self);
    }
    if (event->type == SDL_MOUSEBUTTONDOWN && !self->button && event->button <= SDL_BUTTON_RIGHT) {
        press_button(self, event->button);
    }
    return true;
}

bool handle_event(input *self, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        self->state->wants.quit = true;
        return true;
    case SDL_KEYDOWN:
        return handle_key(self->state, &event->key);
    case SDL_MOUSEMOTION:
        return move_pointer(self, event->motion.x, event->motion.y);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return handle_button(self, &event->button);
    case SDL_MOUSEWHEEL:
        make_gesture(self->state, &(gesture){GESTURE_WHEEL, self->pointer.x, self->pointer.y,
                                             .notches = event->wheel.preciseY});
        return true;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        if (event->type == SDL_DROPFILE && event->drop.file) {
            drop_file(self->state, event->drop.file);
        }
        SDL_free(event->drop.file); /* the receiver owns it */
        return true;
    case SDL_RENDER_TARGETS_RESET:
    case SDL_RENDER_DEVICE_RESET:
        display_forget_texture(self->screen);
        return true;
    default:
        if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE) {
            self->spots.is_hovering = false;
        }
        return event->type == SDL_WINDOWEVENT;
    }
}

static void send_motion(input *self, const int *at) {
    handle_event(self, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = at[0], .y = at[1]}});
}

static void send_button(input *self, Uint32 type, Uint8 which, const int *at) {
    handle_event(self,
                 &(SDL_Event){.button = {.type = type, .button = which, .x = at[0], .y = at[1]}});
}

void play_action(input *self, const action *scripted) {
    const int *numbers = scripted->numbers;
    const Uint8 which = scripted->kind == ACTION_RIGHT_CLICK ? SDL_BUTTON_RIGHT : SDL_BUTTON_LEFT;
    switch (scripted->kind) {
    case ACTION_KEY:
        handle_event(self, &(SDL_Event){.key = {.type = SDL_KEYDOWN,
                                                .keysym.sym = SDL_GetKeyFromName(scripted->text)}});
        break;
    case ACTION_CLICK:
    case ACTION_RIGHT_CLICK:
    case ACTION_DRAG:
        send_button(self, SDL_MOUSEBUTTONDOWN, which, numbers);
        send_button(self, SDL_MOUSEBUTTONUP, which,
                    scripted->kind == ACTION_DRAG ? numbers + 2 : numbers);
        break;
    case ACTION_PRESS:
    case ACTION_RELEASE:
        send_button(self, scripted->kind == ACTION_PRESS ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                    which, numbers);
        break;
    case ACTION_MOVE:
        send_motion(self, numbers);
        break;
    case ACTION_WHEEL:
        send_motion(self, numbers);
        handle_event(
            self, &(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = (float)numbers[2]}});
        break;
    case ACTION_RESIZE:
        lab_resize(self->state, numbers[0], numbers[1]);
        if (self->screen->window) {
            SDL_SetWindowSize(self->screen->window, numbers[0], numbers[1]);
        }
        break;
    case ACTION_DROP:
        handle_event(
            self, &(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(scripted->text)}});
        break;
    }
} // NOLINT(clang-analyzer-unix.Malloc): handle_event frees the dropped path
