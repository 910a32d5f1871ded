/* From SDL's events to the lab's commands. Scripted actions become events, and enter the same way.
 */
#ifndef INPUT_H
#define INPUT_H

#include "buttons.h"
#include "display.h"
#include "lab.h"
#include "script.h"

/* Set `state` and `screen`, and zero the rest. */
typedef struct input {
    lab *state;
    display *screen;
    point pointer, pressed_at; /* in pixels */
    hotspots spots;            /* of the frame on show */
    Uint8 button;              /* the one that is down, or 0 */
    bool dragging;
    bool on_overlay; /* it went down on a panel or button, which then has the pointer */
    hotspot pressed;
} input;

/* Returns whether the picture may have changed. */
bool handle_event(input *self, const SDL_Event *event);

void play_action(input *self, const action *scripted);

#endif
