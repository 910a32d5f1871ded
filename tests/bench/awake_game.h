/* A game in which a changing few boxes are awake, and the ways of finding its contact events. */
#ifndef AWAKE_GAME_H
#define AWAKE_GAME_H

#include "contest.h"
#include "question.h"

typedef struct game_settings {
    const world *scene;
    size_t awake_count;
    float speed; /* the most that a box moves in a frame, on each axis */
} game_settings;

typedef struct game {
    game_settings settings;
    size_t count;
    bp_box *boxes;
    bp_point *velocities;
    uint32_t *awake; /* the boxes that have moved in this frame */
    size_t awake_count;
} game;

typedef struct way {
    const char *name;
    void *(*open)(const game *played);
    /* Is told about the awake boxes, and returns the sum of hash_event over its events. In the
     * first call every box is awake, and new. */
    uint64_t (*find_events)(void *state, const game *played);
    void (*close)(void *state);
} way;

extern const way by_world, by_rebuilding, by_loose_grid, by_box2d;

/* The state of by_world is a bp_world. */
void set_awake_boxes(bp_world *edited, const game *played);
uint64_t hash_events(const bp_events *events);

enum { GAME_FRAMES = 200 };

/* One way, with its own copy of the game. */
typedef struct player {
    const way *way;
    game game;
    void *state;
    double ms[GAME_FRAMES]; /* each frame's least time so far */
} player;

player new_player(const way *chosen);
void start_game(player *self, game_settings settings);
void move_the_awake(game *self, size_t frame);
void end_game(player *self);

/* Plays the same frames in each way, a few at a time. Exits if any two find different events. */
void play_game(player *players, size_t count);

double mean_frame(const player *self);
double worst_frame(const player *self);

/* The time of queries near the game's boxes in one detector, over that in another. It is the
 * highest of those for regions, rays and nearest boxes. */
double query_ratio(const game *played, const bp_detector *first, const bp_detector *second);

#endif
