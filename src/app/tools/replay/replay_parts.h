/* The functions that the replay's files share. Each `state` points to a `replay_state`. */
#ifndef REPLAY_PARTS_H
#define REPLAY_PARTS_H

#include "app.h"
#include "replay_player.h"

/* ---- replay.c ---- */

/* Speeds are exponents of two: -4 is a sixteenth of the usual pace. */
enum { SLOWEST_SPEED = -4, FASTEST_SPEED = 12 };

/* A command's argument is an int, so seek_replay takes the progress as a whole number from 0 (the
 * start) to PROGRESS_PARTS (the end). */
enum { PROGRESS_PARTS = 1 << 20 };

void set_replay_speed(app *self, int speed);
void seek_replay(app *self, int parts);
void show_replay_structure(app *self, int is_shown);

/* ---- replay_bar.c and replay_panels.c. Each cuts its panels from `room` ---- */

void add_replay_bar(const replay_state *replay, app *self, rect *room);
/* The bar of a small screen. If `offers_structure`, it has a button that puts the method's tree or
 * sorted list in the source's place. */
void add_small_replay_bar(const replay_state *replay, app *self, rect *room, bool offers_structure);
int small_replay_bar_height(const theme *look);

void add_replay_buttons_to_figure(const replay_state *replay, app *self, rect *room);
void add_replay_panels(const void *state, app *self, rect *room);

/* ---- replay_structure.c: the method's tree, or its sorted list ---- */

static inline bool has_structure(const replay_state *replay) {
    return replay->log.is_tree || replay->log.is_swept;
}

/* Adds the structure as a panel of its own. */
void add_structure_panel(const replay_state *replay, ui *gui, rect area);

/* Draws the structure in an area of the open panel. */
void draw_structure(const replay_state *replay, ui *gui, rect area);

/* ---- replay_inspect.c ---- */

void pause_to_inspect(app *self, uint32_t box);
bool inspect_by_key(void *state, app *self, boxes_key pressed);
const char *list_replay_keys(const void *state, const app *self);
void update_inspected_box(replay_state *replay, const document *doc);
void mark_inspected_box(const box_history *so_far, const viewport *port);
void tag_inspected_box(const box_history *so_far, const viewport *port);

/* ---- replay_paint.c ---- */

/* The cell that is lit as well as the playhead's, or BP_NONE. */
uint32_t second_lit_cell(const replay_log *log);

void adjust_replay_viewport(const void *state, viewport *port);
void paint_replay_cell(const void *state, const viewport *port);
void paint_replay_step(const void *state, const viewport *port);

/* ---- The buttons on the bar are these rows of replay_commands ---- */

typedef enum replay_button { REPLAY_BACK, REPLAY_PAUSE, REPLAY_STEP, REPLAY_RESTART } replay_button;

extern const command replay_commands[];

#endif
