/* What the replay's files call in each other. The state of its tool is a `replay`. */
#ifndef REPLAY_PARTS_H
#define REPLAY_PARTS_H

#include "app.h"
#include "replay_player.h"

/* In a narrower room the source is left out, and the sliders get a row of their own. */
enum { WIDE_REPLAY = 760 };

/* ---- replay.c ---- */

enum { SLOWEST_SPEED = -4, FASTEST_SPEED = 12 };

/* A command's argument is an int, so seek_replay takes the progress in this many parts. */
enum { PROGRESS_PARTS = 1 << 20 };

void set_replay_speed(app *self, int speed);
void seek_replay(app *self, int parts);

/* ---- replay_bar.c and replay_panels.c. Each cuts its panels from `room` ---- */

void add_replay_bar(const replay *own, app *self, rect *room);
void add_replay_buttons_to_figure(const replay *own, app *self, rect *room);
void add_replay_panels(const void *state, app *self, rect *room);

/* ---- replay_paint.c ---- */

void adjust_replay_viewport(const void *state, viewport *port);
void paint_replay_cell(const void *state, const viewport *port);
void paint_replay_step(const void *state, const viewport *port);

/* ---- The buttons on the bar are these rows of replay_commands ---- */

typedef enum replay_button { REPLAY_BACK, REPLAY_PAUSE, REPLAY_STEP, REPLAY_RESTART } replay_button;

extern const command replay_commands[];

#endif
