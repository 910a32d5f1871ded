/* One frame of a platformer: all that the library is given, and all that it answers. */
#ifndef MOVER_FRAME_H
#define MOVER_FRAME_H

#include <broadphase.h>

enum { FRAME_PIECES = 96, FRAME_MOVERS = 8, FRAME_HITS = 48 };

typedef struct frame_piece {
    bp_box before, box; /* in the last frame, and now */
    bp_point moved;
    bp_response response;
} frame_piece;

/* Mover i has the index FRAME_PIECES + i. */
typedef struct mover_frame {
    bp_point up;
    size_t piece_count, mover_count;
    size_t hit_limit; /* for each mover; 0 means FRAME_HITS */
    frame_piece pieces[FRAME_PIECES];
    bp_mover movers[FRAME_MOVERS]; /* play_frame sets size, up, respond and user */
    bool pushes[FRAME_MOVERS];     /* whether it answers BP_PUSH to the other movers */
} mover_frame;

typedef struct frame_result {
    bp_moved moved[FRAME_MOVERS];
    size_t found[FRAME_MOVERS];
    bp_cast_hit hits[FRAME_MOVERS][FRAME_HITS];
} frame_result;

/* Puts the pieces in the detector and moves the movers. If `crowd` is NULL, it moves only the
 * first, with bp_move_box. */
bp_status play_frame(const mover_frame *frame, bp_detector *detector, bp_crowd *crowd,
                     frame_result *result);

bool is_solid_response(bp_response response);

void print_frame(const mover_frame *frame, const frame_result *result);

#endif
