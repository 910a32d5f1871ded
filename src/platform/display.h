/* The window, which shows the canvas pixel for pixel. */
#ifndef DISPLAY_H
#define DISPLAY_H

#include "canvas.h"

/* Zeroed, it is no window, as in a headless run. */
typedef struct display {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    int texture_width, texture_height;
} display;

/* With `suit_screen` the size is only a start: it grows on a large screen, and shrinks on a small.
 */
bool display_open(display *self, int width, int height, bool suit_screen, message *error);
void display_close(display *self);

/* The window's size in pixels, which on a HiDPI screen is larger than in the mouse's units. Leaves
 * the sizes alone if there is no window. */
void display_size(const display *self, int *width, int *height);

/* Pixels to one of the mouse's units. */
double display_density(const display *self);

bool display_is_minimised(const display *self);
bool display_set_full_screen(const display *self, bool full, message *error);

/* After a lost device the texture is gone, and is made again by the next upload. */
void display_forget_texture(display *self);

/* Uploading is work; presenting may wait for the screen. */
bool display_upload(display *self, const canvas *page, message *error);
void display_present(const display *self);

#endif
