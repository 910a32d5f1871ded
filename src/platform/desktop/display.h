/* The window, which shows a canvas pixel for pixel. */
#ifndef DISPLAY_H
#define DISPLAY_H

#include "canvas.h"

#include <SDL.h>

bool has_display(void);

/* Returns NULL on failure. With `suit_screen`, the given size is scaled up on a large screen, and
 * down on a small one. */
SDL_Window *open_window(int width, int height, bool suit_screen, message *error);

/* NULL is allowed. */
void close_window(SDL_Window *window);

/* Sets `width` and `height` to the window's size in pixels. Returns the number of pixels in one
 * desktop unit, which is the unit of SDL's mouse positions. */
double measure_window(SDL_Window *window, int *width, int *height);

bool fills_screen(SDL_Window *window);

/* In Hz; 0 if it is not known. */
double refresh_rate(SDL_Window *window);

/* To show a picture, upload it and then present it. These are two calls because uploading counts
 * towards the frame's measured time, while presenting, which may wait for the screen, does not. */
bool upload_picture(SDL_Window *window, const canvas *picture, message *error);
void present_picture(SDL_Window *window);

#endif
