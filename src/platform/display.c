#include "display.h"

#include "png_file.h"
#include "script.h"

#include <string.h>

/* With no display SDL falls back, silently, on a driver that shows nothing. */
static bool shows_nothing(const char *driver) {
    return !driver || strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 ||
           strcmp(driver, "evdev") == 0;
}

static SDL_Renderer *make_renderer(SDL_Window *window) {
    /* X11 can show a finished picture from shared memory. Going through OpenGL gains nothing, and
     * with no GPU takes several times as long as the frame itself. The environment overrides both.
     */
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    return renderer ? renderer : SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
}

/* Two thirds of the screen, in steps of an eighth of the size; or what fits, if that is less. */
static void suit_to_screen(int *width, int *height) {
    rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) != 0) {
        return;
    }
    int fitting = min_int(8 * room.w / *width, 8 * room.h / *height);
    int eighths = max_int(min_int(fitting, max_int(8, fitting * 2 / 3)), 1);
    *width = *width * eighths / 8;
    *height = *height * eighths / 8;
}

static void set_icon(SDL_Window *window) {
    static const unsigned char png[] = {
#include "icon_bytes.inc"
    };
    SDL_Surface *icon = read_picture(png, sizeof png);
    if (icon) {
        SDL_SetWindowIcon(window, icon);
        SDL_FreeSurface(icon);
    }
}

bool display_open(display *self, int width, int height, bool suit_screen, message *error) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* With these two, a window's size is in the desktop's units and its picture in real pixels.
     * Older headers have no names for them. */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0 || shows_nothing(SDL_GetCurrentVideoDriver())) {
        return fail(error, "there is no display to open a window on; use --headless, with "
                           "--screenshot FILE.png to see the result");
    }
    if (suit_screen) {
        suit_to_screen(&width, &height);
    }
    self->window = SDL_CreateWindow("broadphase", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                    width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    self->renderer = self->window ? make_renderer(self->window) : NULL;
    if (!self->renderer) {
        return fail(error, "cannot open a window (%s); --headless needs none", SDL_GetError());
    }
    set_icon(self->window);
    SDL_SetWindowMinimumSize(self->window, SMALLEST_WINDOW, SMALLEST_WINDOW);
    SDL_StopTextInput(); /* or an input method would take the keys */
    return true;
}

void display_forget_texture(display *self) {
    if (self->texture) {
        SDL_DestroyTexture(self->texture);
        self->texture = NULL;
    }
}

void display_close(display *self) {
    display_forget_texture(self);
    if (self->renderer) {
        SDL_DestroyRenderer(self->renderer);
    }
    if (self->window) {
        SDL_DestroyWindow(self->window);
    }
    *self = (display){0};
}

void display_size(const display *self, int *width, int *height) {
    int w;
    int h;
    if (self->renderer && SDL_GetRendererOutputSize(self->renderer, &w, &h) == 0 && w > 0 &&
        h > 0) {
        *width = w;
        *height = h;
    }
}

double display_density(const display *self) {
    int units = 0;
    if (self->window) {
        SDL_GetWindowSize(self->window, &units, NULL);
    }
    int width = units;
    int height = 0;
    display_size(self, &width, &height);
    return units > 0 ? (double)width / units : 1;
}

bool display_is_minimised(const display *self) {
    return self->window && (SDL_GetWindowFlags(self->window) & SDL_WINDOW_MINIMIZED);
}

bool display_set_full_screen(const display *self, bool full, message *error) {
    if (!self->window) {
        return true;
    }
    return SDL_SetWindowFullscreen(self->window, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0 ||
           fail(error, "cannot change to or from full screen: %s", SDL_GetError());
}

bool display_upload(display *self, const canvas *page, message *error) {
    if (!self->window) {
        return true;
    }
    if (!self->texture || self->texture_width != page->width ||
        self->texture_height != page->height) {
        display_forget_texture(self);
        self->texture = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_RGB888,
                                          SDL_TEXTUREACCESS_STREAMING, page->width, page->height);
        self->texture_width = page->width;
        self->texture_height = page->height;
    }
    if (!self->texture) {
        return fail(error, "cannot show a picture of %dx%d: %s", page->width, page->height,
                    SDL_GetError());
    }
    /* These fail while the device is lost; the next frame then starts with a new texture. */
    if (SDL_UpdateTexture(self->texture, NULL, canvas_row(page, 0), page->width * 4) != 0 ||
        SDL_RenderClear(self->renderer) != 0 ||
        SDL_RenderCopy(self->renderer, self->texture, NULL, NULL) != 0) {
        display_forget_texture(self);
    }
    return true;
}

void display_present(const display *self) {
    if (self->window) {
        SDL_RenderPresent(self->renderer);
    }
}
