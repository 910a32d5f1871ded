#include "display.h"

#include "png_file.h"
#include "script.h"

#include <string.h>

enum {
    BYTES_PER_PIXEL = 4,
    TITLE_BAR_ROOM = 64, /* height left free for the title bar and any unreported taskbar */
    FIRST_SUITABLE_DRIVER = -1,
    FULL_SIZE = 8, /* a window is scaled in eighths of its usual size */
};

/* With no display SDL falls back, silently, on a driver that shows nothing. */
static bool shows_nothing(const char *driver) {
    return !driver || strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 ||
           strcmp(driver, "evdev") == 0;
}

/* Grows the size to two thirds of a large screen, or shrinks it to fit a small one. `fitting`,
 * `wanted` and `eighths` are scale factors in eighths; `fitting` is the largest that fits the
 * screen. */
static void suit_to_screen(int *width, int *height) {
    SDL_Rect room;
    const int primary_display = 0;
    if (SDL_GetDisplayUsableBounds(primary_display, &room) != 0) {
        return;
    }
    room.h -= TITLE_BAR_ROOM;
    const int fitting = min_int(FULL_SIZE * room.w / *width, FULL_SIZE * room.h / *height);
    const int wanted = max_int(FULL_SIZE, fitting * 2 / 3);
    const int eighths = max_int(min_int(fitting, wanted), 1);
    *width = *width * eighths / FULL_SIZE;
    *height = *height * eighths / FULL_SIZE;
}

static int bytes_per_row(const canvas *picture) {
    return BYTES_PER_PIXEL * picture->stride;
}

static void set_icon(SDL_Window *window) {
    static const unsigned char png[] = {
#include "icon_bytes.inc"
    };
    canvas pixels = {0};
    SDL_Surface *surface = NULL;
    if (read_png(png, sizeof png, &pixels)) {
        surface = SDL_CreateRGBSurfaceWithFormatFrom(pixels.pixels, pixels.width, pixels.height,
                                                     8 * BYTES_PER_PIXEL, bytes_per_row(&pixels),
                                                     SDL_PIXELFORMAT_BGRA32);
    }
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
    /* With the next two hints, a window's size is in the desktop's units and its picture in real
     * pixels. They are strings because older SDL headers have no macros for them. */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0");
    /* Wayland complains on stderr if this variable is not set. */
    const int overwrite = 0;
    SDL_setenv("XDG_RUNTIME_DIR", "/", overwrite);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    return !shows_nothing(SDL_GetCurrentVideoDriver());
}

static bool add_renderer(SDL_Window *window) {
    if (SDL_CreateRenderer(window, FIRST_SUITABLE_DRIVER, SDL_RENDERER_PRESENTVSYNC)) {
        return true;
    }
    return SDL_CreateRenderer(window, FIRST_SUITABLE_DRIVER, SDL_RENDERER_SOFTWARE) != NULL;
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
    bool can_draw = window != NULL;
    if (window && !uses_surface) {
        can_draw = add_renderer(window);
    }
    if (!can_draw) {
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
    SDL_GetWindowSize(window, width, height);
    const int width_in_units = *width;
    if (SDL_GetRenderer(window)) {
        SDL_GetRendererOutputSize(SDL_GetRenderer(window), width, height);
    }
    *width = max_int(*width, 1);
    *height = max_int(*height, 1);
    return width_in_units > 0 ? (double)*width / width_in_units : 1;
}

bool fills_screen(SDL_Window *window) {
    SDL_Rect screen;
    if (SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(window), &screen) != 0) {
        return false;
    }
    int width;
    int height;
    SDL_GetWindowSize(window, &width, &height);
    return width >= screen.w && height >= screen.h;
}

double refresh_rate(SDL_Window *window) {
    SDL_DisplayMode mode;
    if (SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode) != 0) {
        return 0;
    }
    return mode.refresh_rate;
}

static bool fail_to_show(const canvas *picture, message *error) {
    return fail(error, "cannot show a picture of %dx%d: %s", picture->width, picture->height,
                SDL_GetError());
}

static bool copy_to_surface(SDL_Window *window, const canvas *picture, message *error) {
    SDL_Surface *surface = SDL_GetWindowSurface(window);
    if (!surface) {
        return fail_to_show(picture, error);
    }
    const int width = min_int(picture->width, surface->w);
    const int height = min_int(picture->height, surface->h);
    if (SDL_ConvertPixels(width, height, SDL_PIXELFORMAT_RGB888, picture->pixels,
                          bytes_per_row(picture), surface->format->format, surface->pixels,
                          surface->pitch) != 0) {
        return fail_to_show(picture, error);
    }
    return true;
}

static bool has_size_of(SDL_Texture *texture, const canvas *picture) {
    int width;
    int height;
    if (SDL_QueryTexture(texture, NULL, NULL, &width, &height) != 0) {
        return false;
    }
    return width == picture->width && height == picture->height;
}

static bool render(SDL_Renderer *renderer, SDL_Texture *texture, const canvas *picture) {
    if (SDL_UpdateTexture(texture, NULL, picture->pixels, bytes_per_row(picture)) != 0) {
        return false;
    }
    if (SDL_RenderClear(renderer) != 0) {
        return false;
    }
    return SDL_RenderCopy(renderer, texture, NULL, NULL) == 0;
}

/* The texture is stored with the window, for the next frame to reuse. Destroying the renderer frees
 * it. */
bool upload_picture(SDL_Window *window, const canvas *picture, message *error) {
    SDL_Renderer *renderer = SDL_GetRenderer(window);
    if (!renderer) {
        return copy_to_surface(window, picture, error);
    }
    SDL_Texture *texture = SDL_GetWindowData(window, "texture");
    if (texture && !has_size_of(texture, picture)) {
        SDL_DestroyTexture(texture);
        texture = NULL;
    }
    if (!texture) {
        texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                    picture->width, picture->height);
    }
    if (!texture) {
        return fail_to_show(picture, error);
    }
    /* Rendering fails while the graphics device is lost. The next frame makes a new texture. */
    if (!render(renderer, texture, picture)) {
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
