/* The demo's loop. A headless run has no window and no pacing, and is otherwise the same. */
#ifndef LOOP_H
#define LOOP_H

#include "script.h"

enum { MAX_STEPS_A_FRAME = 8 }; /* in a slower frame the boxes slow down, and do not leap */

typedef struct loop_options {
    bool headless;
    uint64_t frames; /* 0 for no limit */
    const script *actions;
    const char *screenshot; /* of the last frame; may be NULL */
    /* Called after each frame, which count from 1; once it fails it is not called again. */
    bool (*on_frame)(void *user, const app *state, uint64_t frame, double work_ms, message *error);
    void *user;
    const char *record; /* a GIF of the run; may be NULL */
    bool saves;         /* the caller has an output to write at the end */
    bool suit_screen;   /* no size was asked for */
} loop_options;

bool can_open_window(void);

bool run_loop(app *state, const loop_options *options, message *error);

#endif
