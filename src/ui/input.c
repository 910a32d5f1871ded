#include "input.h"

#include "commands.h"

#include <math.h>
#include <string.h>

enum { DRAG_THRESHOLD = 4 /* pixels; a hand shakes a little while it clicks */ };

static bool handle_key(lab *state, const SDL_KeyboardEvent *event) {
    /* Alt+Tab and the like are meant for the desktop. */
    if (event->keysym.mod & (KMOD_CTRL | KMOD_LALT | KMOD_GUI)) {
        return false;
    }
    /* On a layout with no Latin letters, go by the key's place. */
    SDL_Keycode code = event->keysym.sym;
    bool is_latin = code < 0x80 || (code & SDLK_SCANCODE_MASK);
    const char *name =
        is_latin ? SDL_GetKeyName(code) : SDL_GetScancodeName(event->keysym.scancode);
    return press_key(state, strncmp(name, "Keypad ", 7) == 0 ? name + 7 : name, event->repeat);
}

static bool move_pointer(input *self, int x, int y) {
    double density = display_density(self->screen);
    point from = self->dragging ? self->pointer : self->pressed_at;
    self->pointer = (point){x * density, y * density};
    double dx = self->pointer.x - from.x;
    double dy = self->pointer.y - from.y;
    self->dragging = self->dragging || (self->pressed && hypot(dx, dy) > DRAG_THRESHOLD * density);
    if (self->dragging) {
        make_gesture(self->state, &(gesture){GESTURE_DRAG, self->pointer.x, self->pointer.y,
                                             .dx = dx, .dy = dy});
    }
    return self->dragging;
}

static bool handle_button(input *self, const SDL_MouseButtonEvent *event) {
    move_pointer(self, event->x, event->y);
    if (event->button != SDL_BUTTON_LEFT) {
        return false;
    }
    if (event->type == SDL_MOUSEBUTTONUP && self->pressed && !self->dragging) {
        make_gesture(self->state, &(gesture){GESTURE_CLICK, .x = self->pointer.x + 0.5,
                                             .y = self->pointer.y + 0.5});
    }
    self->pressed = event->type == SDL_MOUSEBUTTONDOWN;
    self->pressed_at = self->pointer;
    self->dragging = false;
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
        return event->type == SDL_WINDOWEVENT;
    }
}

static void send_motion(input *self, const int *at) {
    handle_event(self, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = at[0], .y = at[1]}});
}

static void send_button(input *self, Uint32 type, const int *at) {
    send_motion(self, at);
    handle_event(
        self,
        &(SDL_Event){.button = {.type = type, .button = SDL_BUTTON_LEFT, .x = at[0], .y = at[1]}});
}

void play_action(input *self, const action *scripted) {
    const int *numbers = scripted->numbers;
    switch (scripted->kind) {
    case ACTION_KEY:
        handle_event(self, &(SDL_Event){.key = {.type = SDL_KEYDOWN,
                                                .keysym.sym = SDL_GetKeyFromName(scripted->text)}});
        break;
    case ACTION_CLICK:
    case ACTION_DRAG:
        send_button(self, SDL_MOUSEBUTTONDOWN, numbers);
        send_button(self, SDL_MOUSEBUTTONUP, scripted->kind == ACTION_DRAG ? numbers + 2 : numbers);
        break;
    case ACTION_WHEEL:
        send_motion(self, numbers);
        handle_event(
            self, &(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = (float)numbers[2]}});
        break;
    case ACTION_RESIZE:
        self->state->camera.width = numbers[0];
        self->state->camera.height = numbers[1];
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
