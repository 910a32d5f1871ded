/* What the platformer's files share. Distances are in pixels, and times are in frames. */
#ifndef GAME_H
#define GAME_H

#include <SDL.h>
#include <broadphase.h>

enum { TILE = 30, COLUMNS = 32, ROWS = 18, MAX_THINGS = COLUMNS * ROWS };
enum { MAX_MOVERS = 8, MAX_BULLETS = 8, FRAMES_PER_SECOND = 60 };

/* Each kind is its letter in the map. */
enum { WALL = '#', STEP = '_', LEDGE = '=', LIFT = 'L', CONVEYOR = '>', CRUSHER = 'V' };
enum { COIN = 'o', DRONE = 'D', FLAG = 'F', PLAYER = 'P', CRATE = 'C', EMPTY = ' ' };

/* Thing i is box i of the world. The first things are the movers: the player, and then the crates.
 */
typedef struct thing {
    char kind;
    bp_box home; /* where the map puts it */
} thing;

enum { PLAYER_INDEX = 0 };

typedef struct bullet {
    bp_box box;
    bp_point move;
    bool is_flying;
} bullet;

typedef struct keys {
    bool left, right, jump, fire;
} keys;

typedef struct game {
    uint32_t frame;
    bp_world *world;
    thing things[MAX_THINGS];
    uint32_t thing_count;

    bp_crowd *crowd;
    bp_mover movers[MAX_MOVERS];
    bp_moved moved[MAX_MOVERS];
    uint32_t mover_count;
    float facing; /* -1 is left, and 1 is right */

    bullet bullets[MAX_BULLETS];
    uint32_t next_shot_frame, shots_fired;

    uint32_t coins, all_coins;
    bool has_won;
} game;

static const float conveyor_speed = 1.5F;

static inline bp_box shifted(bp_box box, float x, float y) {
    return (bp_box){box.min_x + x, box.min_y + y, box.max_x + x, box.max_y + y};
}

/* platformer.c: ends the program if the status is an error. */
void check_status(bp_status status);

/* platformer.c: prints an event, with where the player is. */
void report(const game *self, const char *event);

/* level.c */
void load_level(game *self);
void place_thing(game *self, uint32_t index, bp_box box);
void remove_thing(game *self, uint32_t index);
void move_machines(game *self);
bool is_solid(char kind);

/* movers.c */
void load_movers(game *self);
void move_movers(game *self, keys held);

/* bullets.c */
void move_bullets(game *self, keys held);

/* draw.c */
void draw(const game *self, SDL_Renderer *screen);

#endif
