/* The demo's loop. A headless run has no window and no pacing, and is otherwise the same. */
#ifndef LOOP_H
#define LOOP_H

#include "script.h"

/* The most steps that one frame may simulate. If a frame is so late that more are due, the rest are
 * dropped, so the boxes slow down instead of leaping ahead. */
enum { MAX_STEPS_A_FRAME = 8 };

typedef struct loop_options {
    bool headless;
    uint64_t frames; /* 0 for no limit */
    const script *actions;
    const char *screenshot; /* the path for a PNG of the last frame; may be NULL */
    /* Called after each frame, with the frame's number, which counts from 1. Once it has returned
     * false, it is not called again. May be NULL. */
    bool (*on_frame)(void *user, const app *state, uint64_t frame, double work_ms, message *error);
    void *user;
    const char *record; /* a GIF of the run; may be NULL */
    bool saves;         /* the caller has an output to write at the end */
    bool suit_screen;   /* choose the window's size to suit the screen */
} loop_options;

bool can_open_window(void);

bool run_loop(app *state, const loop_options *options, message *error);

#endif
