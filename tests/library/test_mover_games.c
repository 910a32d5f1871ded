/* What a platformer needs of the mover: crushers, steps, nudges, conveyors and triggers. */
#include "mover_level.h"

#include <stddef.h>

enum { CASE_PIECES = 4 };

/* One frame. The mover is 12 by 16 unless the case gives its extent. */
typedef struct game_case {
    const char *name;
    piece pieces[CASE_PIECES];
    bp_mover mover;
    bp_moved expected;
    const char *hits; /* a digit for each box, in order */
} game_case;

/* clang-format off */
#define FLOOR SOLID(-200, 100, 200, 116)
#define MOVING(x, y, ...) {{__VA_ARGS__}, BP_SLIDE, {x, y}}
#define TRIGGER(x, y, ...) {{__VA_ARGS__}, BP_CROSS, {x, y}}
#define CONVEYOR(x, y, ...) {{__VA_ARGS__}, BP_CONVEYOR, {x, y}}
#define CRUSHER MOVING(0, 1, -8, 61, 8, 85)
#define HOLE SOLID(-200, 100, 20, 116), SOLID(32, 100, 200, 116)
#define AT(x, y) .position = {x, y}

static const game_case pushes[] = {
    {"a crusher", {FLOOR, CRUSHER}, {AT(-6, 84), .move = {0, 1}}, {{-6, 84}, 0, 0, 1}, "1"},
    {"a crusher's edge", {FLOOR, CRUSHER}, {AT(7, 84)}, {{7, 84}, 0, 0, 1}, "1"},
    {"nudged from its edge", {FLOOR, CRUSHER}, {AT(5, 84), .max_nudge = 3}, {{8, 84}, 0, 0, 0}, ""},
    {"too far to nudge", {FLOOR, CRUSHER}, {AT(4, 84), .max_nudge = 3}, {{4, 84}, 0, 0, 1}, "1"},
    {"the escape of 1.2", {FLOOR, CRUSHER}, {AT(-6, 84), .move = {0, 1}, .max_nudge = 16},
     {{-20, 84}, 0, FEET, 0}, "0"},
    {"max_push frees nobody", {FLOOR, CRUSHER}, {AT(-6, 84), .max_push = 99}, {{-6, 84}, 0, 0, 1}, "1"},
    {"the crusher's next frame", {FLOOR, MOVING(0, 1, -8, 62, 8, 86)}, {AT(-6, 84)},
     {{-6, 84}, 0, 0, 1}, "1"},
    {"a fast wall", {FLOOR, MOVING(6, 0, -14, 80, 6, 100)}, {AT(0, 84)}, {{6, 84}, 0, 0, 0}, "1"},
    {"a fast wall and a small max_push", {FLOOR, MOVING(6, 0, -14, 80, 6, 100)},
     {AT(0, 84), .max_push = 4}, {{6, 84}, 0, 0, 0}, "1"},
    {"a fast block that misses", {MOVING(40, 10, 30, -2, 34, 2)}, {AT(0, 0), .max_push = 60},
     {{0, 0}, NONE, 0, 0}, ""},
    {"and one that hits", {MOVING(40, 10, 30, 11, 34, 15)}, {AT(0, 0), .max_push = 60},
     {{34, 0}, NONE, 0, 0}, "0"},
    {"a push comes before a nudge", {MOVING(6, 0, -14, 99, 6, 120)}, {AT(0, 84), .max_nudge = 4},
     {{6, 84}, NONE, 0, 0}, "0"},
    {"pushed into a kerb", {FLOOR, MOVING(6, 0, -14, 80, 6, 100), SOLID(14, 98, 40, 100)},
     {AT(0, 84)}, {{0, 84}, 0, 0, 1}, "1"},
    {"and nudged onto it", {FLOOR, MOVING(6, 0, -14, 80, 6, 100), SOLID(14, 98, 40, 100)},
     {AT(0, 84), .max_nudge = 2}, {{6, 82}, 2, 0, 0}, "1"},
    {"pushed under a roof that comes down", {MOVING(6, 0, -14, 0, 6, 200), MOVING(0, 9, 14, 70, 40, 92)},
     {AT(0, 84)}, {{6, 92}, NONE, 0, 0}, "01"},
    {"lifted into the end of a ceiling", {MOVING(0, -2, -50, 98, 50, 110), SOLID(9, 70, 50, 84)},
     {AT(0, 84), .max_nudge = 3}, {{-3, 82}, 0, 0, 0}, "10"},
    {"standing up in a duct", {FLOOR, SOLID(-200, 86, 200, 90)}, {AT(0, 84)}, {{0, 84}, 0, 0, 1}, "1"},
    {"however far it may go", {FLOOR, SOLID(-200, 86, 200, 90)},
     {AT(0, 84), .max_push = 300, .max_nudge = 99}, {{0, 84}, 0, 0, 1}, "1"},
    {"standing up at the duct's mouth", {FLOOR, SOLID(6, 86, 200, 90)}, {AT(0, 84)},
     {{-6, 84}, 0, 0, 0}, ""},
    {"placed a little inside a platform", {MOVING(3, 0, -50, 100, 50, 110)}, {AT(0, 85)},
     {{0, 84}, 0, 0, 0}, ""},
};

static const game_case platforms[] = {
    {"a one-way platform from below", {{{0, 102, 64, 106}, BP_ONE_WAY, {0, 2}}},
     {AT(10, 85), .move = {0, 3}}, {{10, 88}, NONE, 0, 0}, ""},
    {"and from above", {{{0, 102, 64, 106}, BP_ONE_WAY, {0, 2}}},
     {AT(10, 83), .move = {0, 5}}, {{10, 86}, 0, FEET, 0}, "0"},
    {"a one-way platform from the side", {{{11, 10, 40, 17}, BP_ONE_WAY, {-5, -6}}},
     {AT(0, 0), .move = {-2, 0}}, {{-2, 0}, NONE, 0, 0}, ""},
    {"one that leaves before it has risen", {{{16, 15, 40, 17}, BP_ONE_WAY, {6, -6}}},
     {AT(0, 0)}, {{0, 0}, NONE, 0, 0}, ""},

    {"a conveyor", {CONVEYOR(2, 5, -50, 100, 50, 116)}, {AT(0, 84), .move = {1, 1}},
     {{3, 84}, 0, FEET, 0}, "0"},
    {"above a conveyor", {CONVEYOR(2, 0, -50, 100, 50, 116)}, {AT(0, 83), .move = {0, 3}},
     {{0, 84}, 0, FEET, 0}, "0"},
    {"a conveyor's end does not push", {FLOOR, CONVEYOR(2, 0, -50, 90, 0, 100)},
     {AT(0, 84), .move = {-1, 0}}, {{0, 84}, 0, LEFT, 0}, "1"},
    {"conveyed into a wall", {CONVEYOR(4, 0, -50, 100, 50, 116), SOLID(13, 0, 20, 100)},
     {AT(0, 84), .move = {1, 0}}, {{1, 84}, 0, RIGHT, 0}, "1"},
    {"mostly off a conveyor", {CONVEYOR(4, 0, -50, 100, 5, 116), SOLID(5, 100, 50, 116)},
     {AT(0, 84)}, {{0, 84}, 1, 0, 0}, ""},
    {"half on a conveyor", {CONVEYOR(4, 0, -50, 100, 6, 116), SOLID(6, 100, 50, 116)},
     {AT(0, 84)}, {{0, 84}, 0, 0, 0}, ""},
    {"and in the other order", {SOLID(6, 100, 50, 116), CONVEYOR(4, 0, -50, 100, 6, 116)},
     {AT(0, 84)}, {{0, 84}, 0, 0, 0}, ""},
};

static const game_case triggers[] = {
    {"carried through a trigger", {MOVING(12, 0, 12, 100, 212, 108), TRIGGER(0, 0, 19, 0, 20, 100)},
     {AT(10, 84), .extent = {8, 16}}, {{22, 84}, 0, 0, 0}, "1"},
    {"pushed through a trigger", {MOVING(12, 0, 0, 0, 22, 100), TRIGGER(0, 0, 19, 0, 20, 100)},
     {AT(10, 84), .extent = {8, 16}}, {{22, 84}, NONE, 0, 0}, "10"},
    {"in the order of the path",
     {CONVEYOR(9, 0, 0, 100, 99, 108), TRIGGER(0, 0, 23, 0, 24, 100), TRIGGER(0, 0, 17, 0, 18, 100),
      TRIGGER(0, 0, 14, 0, 15, 100)}, {AT(0, 84), .move = {4, 0}}, {{13, 84}, 0, 0, 0}, "321"},
    {"spikes on the same platform", {MOVING(6, 0, -50, 100, 50, 108), TRIGGER(6, 0, -4, 96, 4, 100)},
     {AT(0, 84)}, {{6, 84}, 0, 0, 0}, ""},
    {"a shot that passes through", {TRIGGER(16, 0, 13, 90, 14, 91)}, {AT(0, 84)},
     {{0, 84}, NONE, 0, 0}, "0"},
    {"a trigger behind a door that rises",
     {CONVEYOR(12, 0, -50, 100, 50, 108), MOVING(0, -1, 14, 0, 16, 99), TRIGGER(0, 0, 18, 0, 19, 100)},
     {AT(0, 84)}, {{2, 84}, 0, 0, 0}, "1"},
    {"a coin above a step", {FLOOR, SOLID(12, 96, 50, 100), TRIGGER(0, 0, 0, 81, 1, 82)},
     {AT(0, 84), .move = {3, 0}, .max_step = 4}, {{3, 80}, 1, 0, 0}, "2"},
};

static const game_case steps[] = {
    {"a step", {FLOOR, SOLID(13, 96, 50, 100)}, {AT(0, 84), .move = {3, 1}, .max_step = 4},
     {{3, 80}, 1, FEET, 0}, "0"},
    {"with no max_step", {FLOOR, SOLID(13, 96, 50, 100)}, {AT(0, 84), .move = {3, 1}},
     {{1, 84}, 0, FEET | RIGHT, 0}, "01"},
    {"too high", {FLOOR, SOLID(-50, 95, -1, 100)}, {AT(0, 84), .move = {-3, 0}, .max_step = 4},
     {{-1, 84}, 0, LEFT, 0}, "1"},
    {"two tiles, each low enough", {FLOOR, SOLID(13, 97, 50, 100), SOLID(13, 94, 50, 97)},
     {AT(0, 84), .move = {3, 0}, .max_step = 4}, {{1, 84}, 0, RIGHT, 0}, "1"},
    {"stairs", {FLOOR, SOLID(13, 96, 50, 100), SOLID(16, 92, 50, 96)},
     {AT(0, 84), .move = {6, 0}, .max_step = 4}, {{6, 76}, 2, 0, 0}, ""},
    {"no room above the mover", {FLOOR, SOLID(13, 96, 50, 100), SOLID(-50, 70, 5, 81)},
     {AT(0, 84), .move = {3, 0}, .max_step = 4}, {{1, 84}, 0, RIGHT, 0}, "1"},
    {"no room above the step", {FLOOR, SOLID(13, 96, 50, 100), SOLID(13, 70, 50, 81)},
     {AT(0, 84), .move = {3, 0}, .max_step = 4}, {{1, 84}, 0, RIGHT, 0}, "1"},
    {"just room", {FLOOR, SOLID(13, 96, 50, 100), SOLID(-50, 70, 50, 80)},
     {AT(0, 84), .move = {3, 0}, .max_step = 4}, {{3, 80}, 1, 0, 0}, ""},
    {"in the air", {FLOOR, SOLID(13, 96, 50, 100)}, {AT(0, 83), .move = {3, 0}, .max_step = 4},
     {{1, 83}, NONE, RIGHT, 0}, "1"},
    {"a step adds nothing to a jump", {FLOOR, SOLID(12, 96, 50, 100)},
     {AT(0, 84), .move = {3, -6}, .max_step = 4}, {{3, 78}, NONE, 0, 0}, ""},
    {"a step that stops", {FLOOR, {{13, 96, 50, 100}, BP_STOP, {0, 0}}},
     {AT(0, 84), .move = {3, 0}, .max_step = 4}, {{1, 84}, 0, RIGHT, 0}, "1"},
};

static const game_case nudges[] = {
    {"a jump that clips a ceiling", {SOLID(10, 60, 50, 82)}, {AT(0, 84), .move = {0, -6}, .max_nudge = 2},
     {{-2, 78}, NONE, 0, 0}, ""},
    {"by too much", {SOLID(9, 60, 50, 82)}, {AT(0, 84), .move = {0, -6}, .max_nudge = 2},
     {{0, 82}, NONE, HEAD, 0}, "0"},
    {"while it drifts towards it", {SOLID(10, 60, 50, 84)}, {AT(0, 84), .move = {1, -6}, .max_nudge = 2},
     {{-2, 78}, NONE, RIGHT, 0}, "0"},
    {"a wall is in the way", {SOLID(10, 60, 50, 82), SOLID(-9, 90, -1, 99)},
     {AT(0, 84), .move = {0, -6}, .max_nudge = 2}, {{0, 82}, NONE, HEAD, 0}, "0"},
    {"only one corner in a call", {SOLID(10, 60, 50, 82), SOLID(-50, 40, -1, 50)},
     {AT(0, 84), .move = {0, -50}, .max_nudge = 2}, {{-2, 50}, NONE, HEAD, 0}, "1"},
    {"a dash that clips a ledge", {SOLID(12, 98, 50, 120)}, {AT(0, 84), .move = {6, 1}, .max_nudge = 2},
     {{6, 82}, 0, FEET, 0}, "0"},
    {"a fall that brushes one", {SOLID(12, 98, 50, 120)}, {AT(0, 84), .move = {1, 6}, .max_nudge = 2},
     {{0, 90}, NONE, RIGHT, 0}, "0"},
    {"a fall that clips one", {SOLID(10, 102, 50, 120)}, {AT(0, 84), .move = {0, 6}, .max_nudge = 2},
     {{-2, 90}, NONE, 0, 0}, ""},
    {"a jump that just reaches one", {SOLID(11, 100, 50, 120)},
     {AT(-1, 82), .move = {2, 4}, .max_nudge = 2}, {{1, 84}, 0, FEET, 0}, "0"},
    {"standing on the edge of one", {SOLID(11, 100, 50, 120)}, {AT(0, 84), .move = {0, 1}, .max_nudge = 2},
     {{0, 84}, 0, FEET, 0}, "0"},
    {"standing over a hole", {HOLE}, {AT(22, 84), .move = {0, 1}, .max_nudge = 2},
     {{20, 85}, NONE, 0, 0}, ""},
    {"running over a hole", {HOLE}, {AT(15, 84), .move = {9, 1}, .max_nudge = 1},
     {{20, 85}, NONE, RIGHT, 0}, "1"},
    {"starting exactly over it", {HOLE}, {AT(20, 84), .move = {9, 1}, .max_nudge = 1},
     {{20, 85}, NONE, RIGHT, 0}, "1"},
    {"and staying in it", {HOLE}, {AT(20, 85), .move = {9, 1}, .max_nudge = 2},
     {{20, 86}, NONE, RIGHT, 0}, "1"},
    {"with no nudge", {HOLE}, {AT(15, 84), .move = {9, 1}}, {{24, 84}, 1, FEET, 0}, "0"},
    {"a doorway in a wall", {SOLID(12, 0, 20, 88), SOLID(12, 104, 20, 200)},
     {AT(0, 84), .move = {1, 9}, .max_nudge = 1}, {{1, 88}, 1, FEET, 0}, "1"},
};
/* clang-format on */

static void check_case(const game_case *row, size_t turn, bp_method method) {
    static level map;
    for (map.count = 0; map.count < CASE_PIECES; map.count++) {
        const piece *given = &row->pieces[map.count];
        if (given->box.min_x == given->box.max_x) {
            break;
        }
        map.pieces[map.count] =
            (piece){turned_box(given->box, turn), given->response, turned(given->moved, turn)};
    }
    open_level(&map, OPTIONS(.method = method));
    bp_mover mover = row->mover;
    const bp_point extent = mover.extent.x > 0 ? mover.extent : (bp_point){12, 16};
    const bp_box from = turned_box(box_of(mover.position, extent), turn);
    mover.size = sizeof mover;
    mover.position = (bp_point){from.min_x, from.min_y};
    mover.extent = (bp_point){from.max_x - from.min_x, from.max_y - from.min_y};
    mover.move = turned(mover.move, turn);
    mover.up = turned((bp_point){0, -1}, turn);
    const outcome result = move_in(&map, mover);
    char hits[MAX_HITS + 1] = {0};
    for (size_t i = 0; i < result.found; i++) {
        hits[i] = (char)('0' + result.hits[i].index);
    }
    const bp_moved got = result.moved;
    const bp_box expected = turned_box(box_of(row->expected.position, extent), turn);
    require(got.position.x == expected.min_x && got.position.y == expected.min_y &&
                got.ground == row->expected.ground && got.crushed == row->expected.crushed &&
                (turn > 0 || got.sides == row->expected.sides) && strcmp(hits, row->hits) == 0,
            "%s, turn %zu: at %.9g,%.9g on %d, sides %u, crushed %u, hits \"%s\"", row->name, turn,
            (double)got.position.x, (double)got.position.y, (int)got.ground, got.sides, got.crushed,
            hits);
    bp_destroy(map.detector);
}

/* Each case is tried with every method and every way up. */
static void check_cases(const game_case *rows, size_t count) {
    for (size_t row = 0; row < count; row++) {
        for (size_t i = 0; i < 4 * method_count(); i++) {
            check_case(&rows[row], i % 4, method_in_turn(i / 4));
        }
    }
}

TEST(a_solid_pushes_only_the_way_that_it_goes) {
    check_cases(pushes, COUNT_OF(pushes));
}

TEST(platforms_and_conveyors_carry_only_what_is_on_them) {
    check_cases(platforms, COUNT_OF(platforms));
}

TEST(the_hits_cover_the_whole_path) {
    check_cases(triggers, COUNT_OF(triggers));
}

TEST(a_walker_climbs_low_ledges) {
    check_cases(steps, COUNT_OF(steps));
}

TEST(a_nudge_slips_round_corners_and_into_holes) {
    check_cases(nudges, COUNT_OF(nudges));
}

TEST(a_hit_while_carried_has_its_place_and_the_fraction_0) {
    static level map = {
        .count = 2, .pieces = {MOVING(12, 0, 12, 100, 212, 108), TRIGGER(0, 0, 21, 0, 22, 100)}};
    open_level(&map, OPTIONS(.strict = 0));
    const outcome result = move_in(&map, MOVER(.position = {10, 84}, .extent = {8, 16}));
    const bp_cast_hit expected = {1, 0, {-1, 0}, {13, 84, 21, 100}};
    assert_int_equal(result.found, 1);
    assert_memory_equal(&result.hits[0], &expected, sizeof expected);
    bp_destroy(map.detector);
}

TEST(a_mover_of_version_1_2_has_no_step) {
    static level map = {.count = 2, .pieces = {FLOOR, SOLID(13, 96, 50, 100)}};
    open_level(&map, OPTIONS(.strict = 0));
    bp_mover mover = MOVER(.position = {0, 84}, .extent = {12, 16}, .move = {3, 0}, .max_step = 4);
    assert_true(move_in(&map, mover).moved.position.x == 3);
    mover.size = offsetof(bp_mover, max_step);
    assert_true(move_in(&map, mover).moved.position.x == 1);
    bp_destroy(map.detector);
}

/* ---- At fractional tile sizes --------------------------------------------------------------- */

static const double tile_sizes[] = {0.32, 1.0 / 3, 0.1, 16.1};

/* Two floors with a pit between them. The pit is one tile wide and deep, at a column and a row. */
static void dig_pit(level *map, double tile, int column, int row) {
    const float left = (float)(tile * column);
    const float right = (float)(tile * (column + 1));
    const float top = (float)(tile * row);
    const float bottom = (float)(tile * (row + 1));
    const float far = (float)(9 * tile);
    map->count = 3;
    map->pieces[0] = (piece){.box = {left - far, top, left, bottom}};
    map->pieces[1] = (piece){.box = {right, top, right + far, bottom}};
    map->pieces[2] = (piece){.box = {left - far, bottom, right + far, bottom + far}};
    update(map);
}

/* Drops a crate of half a tile's width into the pit, and makes it a solid that fills the pit. */
static void fill_pit(level *map, float tile) {
    const bp_box left = map->pieces[0].box;
    const bp_mover crate = MOVER(.position = {left.max_x, left.min_y - 2 * tile},
                                 .extent = {tile / 2, tile}, .move = {0, 9 * tile});
    const float top = move_in(map, crate).moved.position.y;
    map->pieces[map->count++] =
        (piece){.box = {left.max_x, top, map->pieces[1].box.min_x, top + tile}};
    update(map);
}

typedef enum transport { WALKING, CONVEYED, PUSHED, TRANSPORT_COUNT } transport;

/* Takes a mover from the left of the pit towards the right for 20 frames. */
static bp_moved cross_pit(level *map, bp_mover mover, float speed, transport how) {
    const bp_box left = map->pieces[0].box;
    mover.position = (bp_point){left.max_x - 2 * mover.extent.x, left.min_y - 2 * mover.extent.y};
    mover.move = (bp_point){0, 9 * mover.extent.y};
    bp_moved moved = move_in(map, mover).moved;
    mover.move = (bp_point){how == WALKING ? speed : 0, mover.extent.y / 16};
    for (size_t i = 0; how == CONVEYED && i < map->count; i++) {
        map->pieces[i].response = BP_CONVEYOR;
        map->pieces[i].moved.x = speed;
    }
    if (how == PUSHED) {
        const float x = moved.position.x;
        map->pieces[map->count++] =
            (piece){{x - 1, moved.position.y, x, left.min_y}, BP_SLIDE, {speed, 0}};
    }
    for (int frame = 0; frame < 20 && !moved.crushed; frame++) {
        if (how == PUSHED) {
            map->pieces[map->count - 1].box.min_x += speed;
            map->pieces[map->count - 1].box.max_x += speed;
            update(map);
        }
        mover.position = moved.position;
        moved = move_in(map, mover).moved;
    }
    return moved;
}

TEST(a_crate_in_a_pit_is_level_with_the_floor) {
    static level map;
    open_level(&map, OPTIONS(.strict = 0));
    size_t uneven = 0;
    for (size_t run = 0; run < TRANSPORT_COUNT * COUNT_OF(tile_sizes); run++) {
        const double tile = tile_sizes[run / TRANSPORT_COUNT];
        const float size = (float)tile;
        for (int row = -20; row < 200; row++) {
            dig_pit(&map, tile, 3, row);
            fill_pit(&map, size);
            uneven += map.pieces[3].box.min_y != map.pieces[0].box.min_y;
            const bp_moved got = cross_pit(&map, MOVER(.extent = {size * 0.75F, size}), size / 5,
                                           (transport)(run % TRANSPORT_COUNT));
            require(!got.crushed && got.ground == 1, "run %zu, row %d", run, row);
        }
    }
    assert_true(uneven > 100);
    bp_destroy(map.detector);
}

TEST(with_a_nudge_a_walker_drops_into_any_pit_that_it_fits) {
    static level map;
    open_level(&map, OPTIONS(.strict = 0));
    size_t drops = 0;
    for (size_t run = 0; run < 2000; run++) {
        rng random = {run};
        const double tile = tile_sizes[run % COUNT_OF(tile_sizes)];
        const float size = (float)tile;
        dig_pit(&map, tile, (int)random_below(&random, 200) - 50, (int)random_below(&random, 200));
        const bool fits = map.pieces[0].box.max_x + size <= map.pieces[1].box.min_x;
        const float speed = size * (float)rng_between(&random, 0.2, 0.5);
        const bp_mover mover = MOVER(.extent = {size, size}, .max_nudge = size / 8);
        const bp_point end = cross_pit(&map, mover, speed, WALKING).position;
        const bool has_dropped = end.y > map.pieces[0].box.min_y - size / 2;
        require(has_dropped == fits && !is_in_a_solid(&map, box_of(end, mover.extent)), "run %zu",
                run);
        drops += has_dropped;
    }
    assert_true(drops > 1000);
    bp_destroy(map.detector);
}

TEST(a_max_step_of_one_tile_climbs_out_of_any_such_pit) {
    static level map;
    open_level(&map, OPTIONS(.strict = 0));
    for (size_t run = 0; run < 200 * COUNT_OF(tile_sizes); run++) {
        const double tile = tile_sizes[run / 200];
        const float size = (float)tile;
        dig_pit(&map, tile, 3, (int)(run % 200) - 20);
        const bp_box left = map.pieces[0].box;
        bp_mover mover = MOVER(.position = {left.max_x, left.min_y - size},
                               .extent = {size / 2, size}, .move = {0, 9 * size}, .max_step = size);
        mover.position = move_in(&map, mover).moved.position;
        mover.move = (bp_point){run % 2 ? size : -size, size / 16};
        require(move_in(&map, mover).moved.ground == run % 2, "run %zu", run);
    }
    bp_destroy(map.detector);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solid_pushes_only_the_way_that_it_goes),
        cmocka_unit_test(platforms_and_conveyors_carry_only_what_is_on_them),
        cmocka_unit_test(the_hits_cover_the_whole_path),
        cmocka_unit_test(a_walker_climbs_low_ledges),
        cmocka_unit_test(a_nudge_slips_round_corners_and_into_holes),
        cmocka_unit_test(a_hit_while_carried_has_its_place_and_the_fraction_0),
        cmocka_unit_test(a_mover_of_version_1_2_has_no_step),
        cmocka_unit_test(a_crate_in_a_pit_is_level_with_the_floor),
        cmocka_unit_test(with_a_nudge_a_walker_drops_into_any_pit_that_it_fits),
        cmocka_unit_test(a_max_step_of_one_tile_climbs_out_of_any_such_pit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
