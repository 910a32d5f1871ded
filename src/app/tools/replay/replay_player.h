/* The pace of a replay: which step of its log is on show at each moment. */
#ifndef REPLAY_PLAYER_H
#define REPLAY_PLAYER_H

#include "replay_log.h"
#include "wrong_pair.h"

enum { MAX_HISTORY_BOXES = 500 };

/* The checks and reported pairs of one box, up to the step on show. */
typedef struct box_history {
    bool is_shown;
    uint32_t box;
    size_t checks, pairs; /* either may be more than its list holds */
    uint32_t checked[MAX_HISTORY_BOXES], paired[MAX_HISTORY_BOXES];
    bool was_hit[MAX_HISTORY_BOXES];
    short_string summary;
    message text;
} box_history;

typedef struct replay_state {
    replay_log log;
    bool paused;
    bool shows_structure; /* in place of the source, on a screen with no room for both */
    int speed;            /* the replay runs at 2^speed times its usual pace */
    double progress;      /* the share of the replay's duration that has passed, from 0 to 1 */
    size_t first_step;    /* the step to jump to once the log is recorded; 0 for the start */
    wrong_pair mistake;
    box_history inspected;
} replay_state;

static inline bool is_over(const replay_state *self) {
    return self->progress >= 1;
}

static inline bool is_playing(const replay_state *self) {
    return !self->paused && !is_over(self);
}

static inline bool is_building(const replay_log *log) {
    return log->build_steps > 0 && log->playhead.steps <= log->build_steps;
}

static inline bool is_cut_short(const replay_log *log) {
    return log->cut_short.text[0] != '\0';
}

/* Returns how long the whole replay lasts at the usual pace, in seconds. */
double replay_duration(const replay_state *self);

/* A replay shows the method building its structure, and then searching it. Returns the value of
 * `progress` at which the search begins. */
double search_begins(const replay_state *self);

/* Shows step number `step`, counting from 1, and sets `progress` to the middle of that step's time
 * on show. A step past the last goes to the end. */
void go_to_step(replay_state *self, size_t step);
void go_to_progress(replay_state *self, double progress);

#endif
