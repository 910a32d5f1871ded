/* The pace of a replay: which step of its log is on show at each moment. */
#ifndef REPLAY_PLAYER_H
#define REPLAY_PLAYER_H

#include "replay_log.h"

typedef struct replay {
    replay_log log;
    bool paused;
    int speed;         /* doublings of the usual pace */
    double progress;   /* through its time, from 0 to 1 */
    size_t first_step; /* to go to once the log is recorded; 0 for the start */
} replay;

static inline bool is_over(const replay *self) {
    return self->progress >= 1;
}

static inline bool is_building(const replay_log *log) {
    return log->build_steps > 0 && log->playhead.steps <= log->build_steps;
}

static inline bool is_cut_short(const replay_log *log) {
    return log->cut_short.text[0] != '\0';
}

/* In seconds, at the usual pace. */
double replay_duration(const replay *self);

/* The progress at which the search begins. */
double search_begins(const replay *self);

/* Goes to the middle of a step's time, or past the last to the end. */
void go_to_step(replay *self, size_t steps);
void go_to_progress(replay *self, double progress);

#endif
