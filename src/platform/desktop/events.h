/* Translates SDL's events into calls of the functions in input.h. */
#ifndef EVENTS_H
#define EVENTS_H

#include "app.h"

#include <SDL.h>

/* Returns whether the picture may have changed. */
bool handle_event(app *state, const SDL_Event *event);

#endif
