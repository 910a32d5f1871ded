/* Box casts: the rules one by one, an oracle, and a long walk through a tile map. */
#include "cast_oracle.h"
#include "fixtures.h"

static bp_cast_hit first_hit(const bp_detector *detector, const bp_cast *cast) {
    bp_cast_hit hit = {.index = BP_NONE};
    size_t found;
    assert_int_equal(bp_cast_box(detector, cast, &hit, 1, &found), BP_OK);
    assert_int_equal(found, hit.index != BP_NONE);
    return hit;
}

TEST(a_mover_hits_only_what_it_would_enter) {
    static const struct {
        const char *name;
        bp_box boxes[2], mover;
        bp_point move;
        bp_cast_hit expected;
    } rows[] = {
        {"tunnelling",
         {{100, 3, 101, 50}, {300, 0, 301, 9}},
         {0, 0, 4, 4},
         {200, 0},
         {0, 0.48F, {-1, 0}, {96, 0, 100, 4}}},
        {"leaving a corner",
         {{4, 4, 8, 8}, {4, 4, 8, 8}},
         {0, 0, 4, 4},
         {-1, 1},
         {.index = BP_NONE}},
        {"just reaching", {{9, 0, 12, 4}, {9, 0, 12, 4}}, {0, 0, 4, 4}, {5, 0}, {.index = BP_NONE}},
        {"sliding over a seam",
         {{16, 100, 32, 116}, {0, 100, 16, 116}},
         {12, 96, 16, 100},
         {10, 0},
         {.index = BP_NONE}},
        {"pressed on a seam",
         {{16, 100, 32, 116}, {0, 100, 16, 116}},
         {12, 96, 16, 100},
         {10, 1},
         {1, 0, {0, -1}, {12, 96, 16, 100}}},
        {"a ray down a seam",
         {{16, 100, 32, 116}, {0, 100, 16, 116}},
         {16, 90, 16, 90},
         {0, 20},
         {0, 0.5F, {0, -1}, {16, 100, 16, 100}}},
        {"starting inside",
         {{5, 0, 6, 9}, {3, 3, 8, 8}},
         {0, 0, 4, 4},
         {9, 0},
         {1, 0, {0, 0}, {0, 0, 4, 4}}},
        {"from very far",
         {{0, 0, 1, 1}, {5, 5, 6, 6}},
         {-0x1p100F, 0, -0x1p99F, 1},
         {0x1p101F, 0},
         {0, 0.25F, {-1, 0}, {-0x1p99F, 0, 0, 1}}},
    };
    for (size_t i = 0; i < COUNT_OF(rows) * 2 * method_count(); i++) {
        const size_t row = i / (2 * method_count());
        const bp_cast_hit *expected = &rows[row].expected;
        bp_detector *detector =
            build(OPTIONS(.method = method_in_turn(i / 2), .strict = i % 2), rows[row].boxes, 2);
        bp_cast_hit hit = first_hit(detector, CAST(.box = rows[row].mover, .move = rows[row].move));
        require(hit.index == expected->index && hit.fraction == expected->fraction &&
                    hit.normal.x == expected->normal.x && hit.normal.y == expected->normal.y &&
                    hit.box.min_x == expected->box.min_x && hit.box.max_x == expected->box.max_x &&
                    hit.box.min_y == expected->box.min_y && hit.box.max_y == expected->box.max_y,
                "%s", rows[row].name);
        bp_destroy(detector);
    }
}

static bool pass_multiples(void *user, const bp_cast_hit *hit) {
    return hit->index % *(uint32_t *)user != 0;
}

static bp_box integer_box(rng *random, uint32_t side, uint32_t max_size) {
    float x = (float)random_below(random, side);
    float y = (float)random_below(random, side);
    return (bp_box){x, y, x + (float)random_below(random, max_size),
                    y + (float)random_below(random, max_size)};
}

TEST(seeded_scenes_match_the_oracle) {
    enum { MAX_BOXES = 1500 };
    static bp_box boxes[MAX_BOXES];
    static bp_filter filters[MAX_BOXES];
    for (uint64_t seed = 0; seed < 40 * method_count(); seed++) {
        rng random = {seed};
        const uint32_t side = 8U << random_below(&random, 7);
        const oracle_set set = {boxes, filters, 1 + random_below(&random, MAX_BOXES)};
        for (size_t i = 0; i < set.count; i++) {
            boxes[i] = integer_box(&random, side, i % 97 ? 7 : side);
            filters[i] = (bp_filter){1U << random_below(&random, 3), 0};
            filters[i].mask = ~filters[i].layers;
        }
        bp_detector *detector = build_filtered(random_options(&random, method_in_turn(seed)), set);
        for (uint32_t i = 0; i < 60; i++) {
            uint32_t every = 2 + i % 3;
            const bp_box way = integer_box(&random, 1, i % 2 ? 2 * side : 9);
            const float back = i % 2 ? (float)side : 4;
            const bp_cast *cast = CAST(.box = integer_box(&random, side, i % 5 ? 6 : side),
                                       .move = {way.max_x - back, i % 7 ? way.max_y - back : 0},
                                       .mask = random_below(&random, 8),
                                       .accept = i % 4 ? NULL : pass_multiples, .user = &every);
            require(cast_agrees(detector, set, cast, random_below(&random, MAX_CAST_HITS + 1)),
                    "seed %d, cast %u", (int)seed, i);
        }
        bp_destroy(detector);
    }
}

/* Whether the mover overlaps the box by more than the rounding error of such a move in doubles. */
static bool has_sunk(bp_box mover, bp_box box, bp_point move) {
    return fmin((double)mover.max_x - box.min_x, (double)box.max_x - mover.min_x) >
               fabsf(move.x) * 0x1p-50 &&
           fmin((double)mover.max_y - box.min_y, (double)box.max_y - mover.min_y) >
               fabsf(move.y) * 0x1p-50;
}

TEST(on_any_floats_the_methods_agree_and_the_mover_stays_outside) {
    enum { COUNT = 400, WANTED = 3 };
    bp_box boxes[COUNT];
    for (uint64_t seed = 0; seed < 60 * method_count(); seed++) {
        rng random = {seed};
        random_boxes(&random, boxes, COUNT);
        bp_detector *detectors[] = {
            build(random_options(&random, method_in_turn(seed)), boxes, COUNT - 40),
            build(OPTIONS(.method = BP_METHOD_BRUTE), boxes, COUNT - 40)};
        for (size_t i = COUNT - 40; i < COUNT; i++) {
            const bp_box to = boxes[random_below(&random, COUNT)];
            const bp_cast *cast =
                CAST(.box = boxes[i], .move = {to.min_x / 2 - boxes[i].min_x / 2,
                                               to.max_y / 2 - boxes[i].max_y / 2});
            bp_cast_hit hits[2][WANTED];
            size_t found[2];
            for (size_t j = 0; j < 2; j++) {
                assert_int_equal(bp_cast_box(detectors[j], cast, hits[j], WANTED, &found[j]),
                                 BP_OK);
            }
            assert_int_equal(found[0], found[1]);
            assert_memory_equal(hits[0], hits[1], found[0] * sizeof(bp_cast_hit));
            for (size_t j = 0; found[0] > 0 && j < COUNT - 40; j++) {
                require(oracle_collide(boxes[i], boxes[j], true) ||
                            !has_sunk(hits[0]->box, boxes[j], cast->move),
                        "seed %d: %zu sank into %zu", (int)seed, i, j);
            }
        }
        bp_destroy(detectors[0]);
        bp_destroy(detectors[1]);
    }
}

static bool empty_the_detector(void *user, const bp_cast_hit *hit) {
    (void)hit;
    return bp_update(user, NULL, 0) == BP_OK;
}

TEST(a_bad_cast_is_refused_and_finds_nothing) {
    const bp_box mover = {0, 0, 1, 1};
    bp_detector *detector = build(OPTIONS(.method = BP_METHOD_DEFAULT), &(bp_box){0, 0, 9, 9}, 1);
    const struct {
        const bp_cast *cast;
        bp_status expected;
    } rows[] = {
        {NULL, BP_ERROR_ARGUMENT},
        {&(bp_cast){.box = mover}, BP_ERROR_ARGUMENT},
        {CAST(.box = {1, 0, 0, 1}), BP_ERROR_ARGUMENT},
        {CAST(.box = mover, .move = {NAN, 0}), BP_ERROR_ARGUMENT},
        {CAST(.box = mover, .move = {0, INFINITY}), BP_ERROR_ARGUMENT},
        {CAST(.box = mover, .reserved = 1), BP_ERROR_UNSUPPORTED},
        {CAST(.box = mover, .accept = empty_the_detector, .user = detector), BP_ERROR_UPDATED},
    };
    bp_cast_hit hit;
    size_t found;
    assert_int_equal(bp_cast_box(detector, CAST(.box = mover), NULL, 1, &found), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_cast_box(detector, CAST(.box = mover), &hit, 1, NULL), BP_ERROR_ARGUMENT);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        found = 1;
        assert_int_equal(bp_cast_box(detector, rows[i].cast, &hit, 1, &found), rows[i].expected);
        assert_int_equal(found, 0);
    }
    bp_destroy(detector);
}

enum { SIDE = 24 };

typedef struct tile_map {
    float lines[SIDE + 1]; /* the same on both axes */
    bool is_solid[SIDE][SIDE];
    bp_box tiles[SIDE * SIDE];
    size_t count;
} tile_map;

static void lay_tiles(tile_map *map, rng *random, double origin, double tile) {
    for (size_t i = 0; i <= SIDE; i++) {
        map->lines[i] = (float)(origin + tile * (double)i);
    }
    map->count = 0;
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        const size_t x = i * 7 % SIDE; /* so that the lowest index is not always on one side */
        const size_t y = i / SIDE;
        const bool is_rim = x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0;
        map->is_solid[x][y] = is_rim || (y > 2 && random_below(random, y % 4 ? 12 : 2) == 0);
        if (map->is_solid[x][y]) {
            map->tiles[map->count++] =
                (bp_box){map->lines[x], map->lines[y], map->lines[x + 1], map->lines[y + 1]};
        }
    }
}

static bool is_in_a_tile(const tile_map *map, bp_box box) {
    bool is_in = false;
    for (size_t i = 0; i < map->count; i++) {
        is_in |= oracle_collide(box, map->tiles[i], true);
    }
    return is_in;
}

static bp_box shifted(bp_box box, float x, float y) {
    return (bp_box){box.min_x + x, box.min_y + y, box.max_x + x, box.max_y + y};
}

/* What was hit is a face that is open to the air, and not the seam between two tiles. */
static bool is_open_face(const tile_map *map, const bp_cast_hit *hit) {
    size_t x = 0;
    size_t y = 0;
    while (map->lines[x] != map->tiles[hit->index].min_x) {
        x++;
    }
    while (map->lines[y] != map->tiles[hit->index].min_y) {
        y++;
    }
    return !map->is_solid[(int)x + (int)hit->normal.x][(int)y + (int)hit->normal.y];
}

/* Slides a box by one cast after another, and checks each leg. Returns whether it landed. */
static bool take_step(const tile_map *map, const bp_detector *detector, bp_box *walker,
                      bp_point *speed) {
    bool landed = false;
    bp_point move = *speed;
    for (int leg = 0; move.x != 0 || move.y != 0; leg++) {
        require(leg < 2, "stuck");
        const bp_box from = *walker;
        const bp_cast_hit hit = first_hit(detector, CAST(.box = from, .move = move));
        const float part = hit.index == BP_NONE ? 1 : hit.fraction;
        *walker = hit.index == BP_NONE ? shifted(from, move.x, move.y) : hit.box;
        require(!is_in_a_tile(map, *walker), "sank in");
        /* Test a smaller box along the way, because these sums are rounded. */
        const float inset = (from.max_x - from.min_x) / 4;
        const bp_box core = {from.min_x + inset, from.min_y + inset, from.max_x - inset,
                             from.max_y - inset};
        for (int i = 1; i < 4; i++) {
            const float t = part * (float)i / 4;
            require(!is_in_a_tile(map, shifted(core, move.x * t, move.y * t)), "tunnelled");
        }
        if (hit.index == BP_NONE) {
            break;
        }
        require(is_open_face(map, &hit), "caught on a seam");
        landed |= hit.normal.y < 0;
        *(hit.normal.x != 0 ? &speed->x : &speed->y) = 0;
        move = (bp_point){hit.normal.x != 0 ? 0 : move.x * (1 - part),
                          hit.normal.y != 0 ? 0 : move.y * (1 - part)};
    }
    return landed;
}

TEST(a_walker_never_sinks_sticks_tunnels_or_catches) {
    static const double places[][2] = {
        {0, 16}, {-3.3, 0.3}, {1000.1, 7.7}, {-70001.7, 16}, {1e6 + 0.3, 33.3}};
    static tile_map map;
    for (size_t run = 0; run < 2 * COUNT_OF(places); run++) {
        rng random = {run};
        const double tile = places[run / 2][1];
        lay_tiles(&map, &random, places[run / 2][0], tile);
        bp_detector *detector = build(OPTIONS(.method = method_in_turn(run)), map.tiles, map.count);
        bp_box walker = {0};
        bp_point speed = {0, 0};
        float pace = 0;
        size_t landings = 0;
        for (size_t step = 0; step < 10000; step++) {
            if (step % 500 == 0) {
                const size_t x = 1 + random_below(&random, SIDE - 2);
                const float size = (float)(tile * rng_between(&random, 0.4, 1));
                walker =
                    (bp_box){map.lines[x], map.lines[1],
                             fminf(map.lines[x] + size, map.lines[x + 1]), map.lines[1] + size};
            }
            pace = step % 25 ? pace
                             : (float)(tile * rng_between(&random, -1, 1) * (step % 200 ? 0.3 : 3));
            speed = (bp_point){pace, speed.y + (float)(tile * 0.05)};
            if (take_step(&map, detector, &walker, &speed)) {
                landings++;
                speed.y =
                    random_below(&random, 12) ? 0 : (float)(tile * rng_between(&random, -2, 0));
            }
        }
        assert_in_range(landings, 1000, 9000);
        bp_destroy(detector);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mover_hits_only_what_it_would_enter),
        cmocka_unit_test(seeded_scenes_match_the_oracle),
        cmocka_unit_test(on_any_floats_the_methods_agree_and_the_mover_stays_outside),
        cmocka_unit_test(a_bad_cast_is_refused_and_finds_nothing),
        cmocka_unit_test(a_walker_never_sinks_sticks_tunnels_or_catches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
