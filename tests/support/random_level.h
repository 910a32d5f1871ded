/* Seeded platformer levels, played by movers that walk and jump at random. */
#ifndef RANDOM_LEVEL_H
#define RANDOM_LEVEL_H

#include "mover_frame.h"
#include "rng.h"

/* A piece as it was designed: in tiles, with y pointing down. It goes to and fro. */
typedef struct piece_plan {
    double x, y, width, height;
    double speed_x, speed_y;
    unsigned frames_each_way;
} piece_plan;

typedef struct mover_plan {
    double width, height;
    double speed_x, speed_y;
    bool is_crate; /* it only falls */
} mover_plan;

typedef struct random_level {
    rng random;
    double origin, tile;
    bool is_on_grid; /* lengths are sixteenths of a tile, so edges often meet exactly */
    unsigned age;
    piece_plan piece_plans[FRAME_PIECES];
    mover_plan mover_plans[FRAME_MOVERS];
    mover_frame frame;
} random_level;

/* The seed also chooses the tile size, the origin and `up`. */
void make_level(random_level *level, uint64_t seed, size_t mover_count);

/* Moves the pieces, and chooses each mover's next move. */
void begin_frame(random_level *level);

/* Keeps the new positions. A mover that was crushed or has left the level starts again. */
void end_frame(random_level *level, const frame_result *result);

#endif
