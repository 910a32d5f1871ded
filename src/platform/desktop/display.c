#include "display.h"

#include "png_file.h"
#include "script.h"

#include <string.h>

/* With no display SDL falls back, silently, on a driver that shows nothing. */
static bool shows_nothing(const char *driver) {
    return !driver || strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 ||
           strcmp(driver, "evdev") == 0;
}

/* Two thirds of the screen, in steps of an eighth of the size; or what fits, if that is less. */
static void suit_to_screen(int *width, int *height) {
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) != 0) {
        return;
    }
    room.h -= 64; /* for the title bar, and a panel that the desktop does not tell of */
    int fitting = min_int(8 * room.w / *width, 8 * room.h / *height);
    int eighths = max_int(min_int(fitting, max_int(8, fitting * 2 / 3)), 1);
    *width = *width * eighths / 8;
    *height = *height * eighths / 8;
}

static void set_icon(SDL_Window *window) {
    static const unsigned char png[] = {
#include "icon_bytes.inc"
    };
    canvas pixels = {0};
    SDL_Surface *surface =
        read_png(png, sizeof png, &pixels)
            ? SDL_CreateRGBSurfaceWithFormatFrom(pixels.pixels, pixels.width, pixels.height, 32,
                                                 4 * pixels.stride, SDL_PIXELFORMAT_BGRA32)
            : NULL;
    if (surface) {
        SDL_SetWindowIcon(window, surface);
        SDL_FreeSurface(surface);
    }
    canvas_free(&pixels);
}

bool has_display(void) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* With these two, a window's size is in the desktop's units and its picture in real pixels.
     * Older headers have no names for them. */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0");
    SDL_setenv("XDG_RUNTIME_DIR", "/", 0); /* if it is not set, Wayland complains on stderr */
    return SDL_Init(SDL_INIT_VIDEO) == 0 && !shows_nothing(SDL_GetCurrentVideoDriver());
}

SDL_Window *open_window(int width, int height, bool suit_screen, message *error) {
    if (!has_display()) {
        set_message(error, "there is no display to open a window on; use --headless, with "
                           "--screenshot FILE.png to see the result");
        return NULL;
    }
    /* X11 can show a finished picture from shared memory, through the window's surface. A renderer
     * gains nothing there, and with no GPU takes several times as long as the frame itself. */
    const bool uses_surface = strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0;
    if (uses_surface) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    if (suit_screen) {
        suit_to_screen(&width, &height);
    }
    SDL_Window *window =
        SDL_CreateWindow("broadphase", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                         height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window || !(uses_surface || SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) ||
                     SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE))) {
        set_message(error, "cannot open a window (%s); --headless needs none", SDL_GetError());
        return NULL;
    }
    set_icon(window);
    SDL_SetWindowMinimumSize(window, SMALLEST_WINDOW, SMALLEST_WINDOW);
    SDL_StartTextInput();
    return window;
}

void close_window(SDL_Window *window) {
    if (window && SDL_GetRenderer(window)) {
        SDL_DestroyRenderer(SDL_GetRenderer(window));
    }
    SDL_Quit();
}

double measure_window(SDL_Window *window, int *width, int *height) {
    int units;
    SDL_GetWindowSize(window, &units, height);
    *width = units;
    if (SDL_GetRenderer(window)) {
        SDL_GetRendererOutputSize(SDL_GetRenderer(window), width, height);
    }
    *width = max_int(*width, 1);
    *height = max_int(*height, 1);
    return units > 0 ? (double)*width / units : 1;
}

bool fills_screen(SDL_Window *window) {
    SDL_Rect screen;
    SDL_Point size;
    SDL_GetWindowSize(window, &size.x, &size.y);
    return SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(window), &screen) == 0 &&
           size.x >= screen.w && size.y >= screen.h;
}

double refresh_rate(SDL_Window *window) {
    SDL_DisplayMode mode;
    return SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode) == 0
               ? mode.refresh_rate
               : 0;
}

static bool copy_to_surface(SDL_Window *window, const canvas *picture, message *error) {
    SDL_Surface *surface = SDL_GetWindowSurface(window);
    return (surface &&
            SDL_ConvertPixels(min_int(picture->width, surface->w),
                              min_int(picture->height, surface->h), SDL_PIXELFORMAT_RGB888,
                              picture->pixels, 4 * picture->stride, surface->format->format,
                              surface->pixels, surface->pitch) == 0) ||
           fail(error, "cannot show a picture of %dx%d: %s", picture->width, picture->height,
                SDL_GetError());
}

/* The window keeps the texture, and its renderer frees it. */
bool upload_picture(SDL_Window *window, const canvas *picture, message *error) {
    SDL_Renderer *renderer = SDL_GetRenderer(window);
    if (!renderer) {
        return copy_to_surface(window, picture, error);
    }
    SDL_Texture *texture = SDL_GetWindowData(window, "texture");
    int width = 0;
    int height = 0;
    if (texture && (SDL_QueryTexture(texture, NULL, NULL, &width, &height) != 0 ||
                    width != picture->width || height != picture->height)) {
        SDL_DestroyTexture(texture);
        texture = NULL;
    }
    if (!texture &&
        !(texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                      picture->width, picture->height))) {
        return fail(error, "cannot show a picture of %dx%d: %s", picture->width, picture->height,
                    SDL_GetError());
    }
    /* These fail while the graphics device is lost; the next frame then makes a new texture. */
    if (SDL_UpdateTexture(texture, NULL, picture->pixels, 4 * picture->stride) != 0 ||
        SDL_RenderClear(renderer) != 0 || SDL_RenderCopy(renderer, texture, NULL, NULL) != 0) {
        SDL_DestroyTexture(texture);
        texture = NULL;
    }
    SDL_SetWindowData(window, "texture", texture);
    return true;
}

void present_picture(SDL_Window *window) {
    if (SDL_GetRenderer(window)) {
        SDL_RenderPresent(SDL_GetRenderer(window));
    } else {
        SDL_UpdateWindowSurface(window);
    }
}
