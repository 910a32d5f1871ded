/* The window, which shows a canvas pixel for pixel. */
#ifndef DISPLAY_H
#define DISPLAY_H

#include "canvas.h"

#include <SDL.h>

bool has_display(void);

/* NULL on failure. With `suit_screen` the size is only a start: it grows on a large screen, and
 * shrinks on a small one. */
SDL_Window *open_window(int width, int height, bool suit_screen, message *error);

/* NULL is allowed. */
void close_window(SDL_Window *window);

/* Gives its size in pixels. Returns how many pixels make one of the desktop's units, in which SDL
 * reports the mouse. */
double measure_window(SDL_Window *window, int *width, int *height);

bool fills_screen(SDL_Window *window);

/* In Hz; 0 if it is not known. */
double refresh_rate(SDL_Window *window);

/* These are two calls because uploading counts in the frame's time, and presenting, which may wait
 * for the screen, does not. */
bool upload_picture(SDL_Window *window, const canvas *picture, message *error);
void present_picture(SDL_Window *window);

#endif
