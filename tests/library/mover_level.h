/* A level of boxes with their responses, for the tests of bp_move_box. */
#ifndef MOVER_LEVEL_H
#define MOVER_LEVEL_H

#include "fixtures.h"

#define MOVER(...) ((bp_mover){.size = sizeof(bp_mover), __VA_ARGS__})

enum { SIDE = 20, MAX_PIECES = SIDE * SIDE + 8, MAX_HITS = 8 };
enum { LEFT = BP_SIDE_MIN_X, HEAD = BP_SIDE_MIN_Y, RIGHT = BP_SIDE_MAX_X, FEET = BP_SIDE_MAX_Y };

typedef struct piece {
    bp_box box; /* where it has arrived */
    bp_response response;
    bp_point moved;
} piece;

typedef struct level {
    piece pieces[MAX_PIECES];
    size_t count;
    bp_detector *detector;
} level;

typedef struct outcome {
    bp_moved moved;
    uint32_t found;
    bp_cast_hit hits[MAX_HITS];
} outcome;

static inline bp_response respond(void *user, uint32_t index, bp_point *moved) {
    const piece *asked = &((const level *)user)->pieces[index];
    *moved = asked->moved;
    return asked->response;
}

static inline void update(level *map) {
    bp_box boxes[MAX_PIECES];
    for (size_t i = 0; i < map->count; i++) {
        boxes[i] = map->pieces[i].box;
    }
    assert_int_equal(bp_update(map->detector, boxes, map->count), BP_OK);
}

static inline void open_level(level *map, bp_options options) {
    map->detector = build(options, NULL, 0);
    update(map);
}

static inline outcome move_in(level *map, bp_mover mover) {
    outcome result = {0};
    size_t found;
    mover.respond = respond;
    mover.user = map;
    assert_int_equal(
        bp_move_box(map->detector, &mover, &result.moved, result.hits, MAX_HITS, &found), BP_OK);
    result.found = (uint32_t)found;
    return result;
}

static inline bp_box box_of(bp_point position, bp_point extent) {
    return (bp_box){position.x, position.y, position.x + extent.x, position.y + extent.y};
}

static inline bool is_in_a_solid(const level *map, bp_box box) {
    bool is_in = false;
    for (size_t i = 0; i < map->count; i++) {
        is_in |=
            map->pieces[i].response <= BP_STOP && oracle_collide(box, map->pieces[i].box, true);
    }
    return is_in;
}

#define SOLID(...)                                                                                 \
    {                                                                                              \
        .box = { __VA_ARGS__ }                                                                     \
    }
#define ONE_WAY(...)                                                                               \
    { .box = {__VA_ARGS__}, .response = BP_ONE_WAY }
#define NONE BP_NONE

/* The corner of a level, and the size of its tiles. */
static const double places[][2] = {{0, 16},        {-3.3, 0.3},       {-80.1, 16.1}, {1000.1, 7.7},
                                   {-70001.7, 16}, {1e6 + 0.3, 33.3}, {-1e-6, 1e-7}};

/* Turns y-down into one of the four ways up, keeping left towards the lower coordinates. */
static inline bp_point turned(bp_point point, size_t turn) {
    const float y = turn % 2 ? -point.y : point.y;
    return turn / 2 ? (bp_point){y, point.x} : (bp_point){point.x, y};
}

static inline bp_box turned_box(bp_box box, size_t turn) {
    const bp_point a = turned((bp_point){box.min_x, box.min_y}, turn);
    const bp_point b = turned((bp_point){box.max_x, box.max_y}, turn);
    return (bp_box){fminf(a.x, b.x), fminf(a.y, b.y), fmaxf(a.x, b.x), fmaxf(a.y, b.y)};
}

#endif
