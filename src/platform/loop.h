/* The demo's loop: events, commands, step, detect, draw. A headless run has no window and no
 * pacing, and is otherwise the same. */
#ifndef LOOP_H
#define LOOP_H

#include "lab.h"
#include "script.h"

typedef struct loop_setup {
    bool headless;
    uint64_t frames; /* 0 for no limit */
    const script *actions;
    const char *screenshot; /* of the last frame; may be NULL */
    /* Called after each frame, which count from 1; once it fails it is not called again. */
    bool (*on_frame)(void *user, const lab *state, uint64_t frame, double work_ms, message *error);
    void *user;
    const char *record; /* a GIF of the run; may be NULL */
    bool saves;         /* the caller has an output to write at the end */
    bool suit_screen;   /* no size was asked for */
} loop_setup;

bool run_loop(lab *state, const loop_setup *setup, message *error);

#endif
