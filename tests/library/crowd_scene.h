/* A scene of boxes and movers, for the tests of bp_move_boxes. */
#ifndef CROWD_SCENE_H
#define CROWD_SCENE_H

#include "fixtures.h"

enum { MAX_PIECES = 24, MAX_BODIES = 600, MAX_HITS = 8, FIRST = 100 };
enum { LEFT = BP_SIDE_MIN_X, HEAD = BP_SIDE_MIN_Y, RIGHT = BP_SIDE_MAX_X, FEET = BP_SIDE_MAX_Y };

typedef struct piece {
    bp_box box;
    bp_response response;
    bp_point speed; /* it goes this far at the start of each frame */
} piece;

typedef struct body {
    bp_point at, extent, move;
    bp_response response; /* of the others to it */
    float max_step, max_nudge;
    bool top_down;
    /* The last frame's result. Indices are FIRST plus a place in scene.bodies. */
    bp_moved moved;
    size_t found;
    bp_cast_hit hits[MAX_HITS];
} body;

typedef struct scene {
    piece pieces[MAX_PIECES];
    body bodies[MAX_BODIES];
    size_t piece_count, body_count;
    size_t order[MAX_BODIES]; /* mover i is body order[i] */
    size_t wanted;            /* hits for each mover */
    size_t questions;         /* calls of respond */
    bp_mover movers[MAX_BODIES];
    bp_moved moved[MAX_BODIES];
    bp_cast_hit hits[MAX_BODIES * MAX_HITS];
    size_t found[MAX_BODIES];
} scene;

static scene world, reordered;
static bp_detector *detector;
static bp_crowd *crowd; /* shared by every test, since no result may depend on an earlier call */

static inline void clear_scene(void) {
    memset(&world, 0, sizeof world);
    world.wanted = MAX_HITS;
}

static inline piece *add_piece(bp_box box, float speed_x, float speed_y) {
    piece *added = &world.pieces[world.piece_count++];
    *added = (piece){.box = box, .speed = {speed_x, speed_y}};
    return added;
}

static inline void add_floor(void) {
    add_piece((bp_box){-200, 100, 20000, 116}, 0, 0);
}

static inline body *add_player(float x, float y) {
    body *added = &world.bodies[world.body_count++];
    *added = (body){.at = {x, y}, .extent = {12, 16}, .move = {0, 1}};
    return added;
}

static inline body *add_crate(float x, float y) {
    body *added = add_player(x, y);
    added->extent.x = 16;
    added->response = BP_PUSH;
    return added;
}

static inline body *add_top_down_crate(float x, float y, bp_point move) {
    body *added = add_crate(x, y);
    added->move = move;
    added->top_down = true;
    return added;
}

static inline uint32_t index_of(const body *one) {
    return FIRST + (uint32_t)(one - world.bodies);
}

static inline bp_response respond(void *user, uint32_t index, bp_point *moved) {
    scene *self = user;
    self->questions++;
    if (index >= FIRST) {
        return self->bodies[self->order[index - FIRST]].response;
    }
    *moved = self->pieces[index].speed;
    return self->pieces[index].response;
}

/* Moves the pieces, and fills in the movers. Mover i is body i + turn, counted from the end of the
 * list if `turn` is odd. */
static inline void prepare_frame(scene *self, size_t turn) {
    bp_box boxes[MAX_PIECES] = {0};
    for (size_t i = 0; i < self->piece_count; i++) {
        piece *one = &self->pieces[i];
        if (one->response != BP_CONVEYOR) {
            one->box = (bp_box){one->box.min_x + one->speed.x, one->box.min_y + one->speed.y,
                                one->box.max_x + one->speed.x, one->box.max_y + one->speed.y};
        }
        boxes[i] = one->box;
    }
    assert_int_equal(bp_update(detector, boxes, self->piece_count), BP_OK);
    for (size_t i = 0; i < self->body_count; i++) {
        const size_t place = (i + turn) % self->body_count;
        self->order[i] = turn % 2 ? self->body_count - 1 - place : place;
        const body *one = &self->bodies[self->order[i]];
        self->movers[i] = (bp_mover){.size = sizeof(bp_mover),
                                     .position = one->at,
                                     .extent = one->extent,
                                     .move = one->move,
                                     .respond = respond,
                                     .user = self,
                                     .max_step = one->max_step,
                                     .max_nudge = one->max_nudge,
                                     .top_down = one->top_down};
    }
}

static inline bp_status call_with(bp_crowd *with, scene *self) {
    return bp_move_boxes(with, detector, self->movers, self->body_count, FIRST, self->moved,
                         self->hits, self->wanted, self->found);
}

static inline uint32_t body_index(const scene *self, uint32_t index) {
    if (index < FIRST || index == BP_NONE) {
        return index;
    }
    return FIRST + (uint32_t)self->order[index - FIRST];
}

static inline void play_frame(scene *self, size_t turn) {
    prepare_frame(self, turn);
    assert_int_equal(call_with(crowd, self), BP_OK);
    for (size_t i = 0; i < self->body_count; i++) {
        body *one = &self->bodies[self->order[i]];
        one->moved = self->moved[i];
        one->moved.ground = body_index(self, one->moved.ground);
        one->at = one->moved.position;
        one->found = self->found[i];
        for (size_t k = 0; k < one->found; k++) {
            one->hits[k] = self->hits[i * self->wanted + k];
            one->hits[k].index = body_index(self, one->hits[k].index);
        }
    }
}

static inline void play(size_t frames) {
    for (size_t frame = 0; frame < frames; frame++) {
        reordered = world;
        play_frame(&world, 0);
        play_frame(&reordered, frame + 1);
        for (size_t i = 0; i < world.body_count; i++) {
            const bp_moved *one = &world.bodies[i].moved;
            const bp_moved *other = &reordered.bodies[i].moved;
            assert_memory_equal(&one->position, &other->position, sizeof one->position);
            assert_int_equal(one->sides, other->sides);
            assert_int_equal(one->crushed, other->crushed);
        }
    }
}

#define assert_at(one, expected_x, expected_y)                                                     \
    require((one)->at.x == (expected_x) && (one)->at.y == (expected_y) && !(one)->moved.crushed,   \
            "line %d: it is at %g,%g, and crushed is %u", __LINE__, (double)(one)->at.x,           \
            (double)(one)->at.y, (one)->moved.crushed)

static inline size_t hits_on(const body *one, uint32_t index) {
    size_t count = 0;
    for (size_t i = 0; i < one->found; i++) {
        count += one->hits[i].index == index;
    }
    return count;
}

static inline int set_up_scene(void **state) {
    (void)state;
    return bp_create(NULL, &detector) != BP_OK || bp_create_crowd(NULL, &crowd) != BP_OK;
}

static inline int tear_down_scene(void **state) {
    (void)state;
    bp_destroy_crowd(crowd);
    bp_destroy(detector);
    return 0;
}

#endif
