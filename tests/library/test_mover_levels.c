/* The mover in seeded levels, and against oracles. */
#include "mover_level.h"

typedef struct tile_map {
    level level;
    double tile;
    float lines[SIDE + 1]; /* the same on both axes */
    bool is_solid[SIDE][SIDE];
    size_t columns[MAX_PIECES], rows[MAX_PIECES];
} tile_map;

static void lay_tiles(tile_map *map, rng *random, const double place[2]) {
    map->tile = place[1];
    for (size_t i = 0; i <= SIDE; i++) {
        map->lines[i] = (float)(place[0] + place[1] * (double)i);
    }
    map->level.count = 0;
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        const size_t x = i * 7 % SIDE; /* so that the lowest index is not always on one side */
        const size_t y = i / SIDE * 3 % SIDE;
        const bool is_rim = x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0;
        const bool is_tile = is_rim || (y > 2 && random_below(random, y % 4 ? 9 : 2) == 0);
        map->is_solid[x][y] = is_rim || (is_tile && random_below(random, 4) > 0);
        if (is_tile) {
            const bp_response other = random_below(random, 2) ? BP_ONE_WAY : BP_CROSS;
            map->columns[map->level.count] = x;
            map->rows[map->level.count] = y;
            map->level.pieces[map->level.count++] =
                (piece){.box = {map->lines[x], map->lines[y], map->lines[x + 1], map->lines[y + 1]},
                        .response = map->is_solid[x][y] ? BP_SLIDE : other};
        }
    }
}

static float tiles(const tile_map *map, rng *random, double low, double high) {
    return (float)(map->tile * rng_between(random, low, high));
}

static bp_point point_in_tiles(const tile_map *map, rng *random, double low, double high) {
    const float x = tiles(map, random, low, high);
    return (bp_point){x, tiles(map, random, low, high)};
}

/* Whether the middle of a box enters `other` on the straight way to another place. */
static bool passes_through(bp_box from, bp_box to, bp_box other) {
    const double start[2] = {((double)from.min_x + from.max_x) / 2,
                             ((double)from.min_y + from.max_y) / 2};
    const double end[2] = {((double)to.min_x + to.max_x) / 2, ((double)to.min_y + to.max_y) / 2};
    if (fmax(start[0], end[0]) < other.min_x || fmin(start[0], end[0]) > other.max_x ||
        fmax(start[1], end[1]) < other.min_y || fmin(start[1], end[1]) > other.max_y) {
        return false;
    }
    int on_left = 0;
    for (int corner = 0; corner < 4; corner++) {
        const double x = (corner % 2 ? other.max_x : other.min_x) - start[0];
        const double y = (corner / 2 ? other.max_y : other.min_y) - start[1];
        on_left += x * (end[1] - start[1]) > y * (end[0] - start[0]);
    }
    return on_left % 4 != 0;
}

static void check_path(const tile_map *map, const bp_mover *mover, const outcome *result) {
    const bp_box end = box_of(result->moved.position, mover->extent);
    require(!result->moved.crushed && !is_in_a_solid(&map->level, end), "sank in");
    bp_box from = box_of(mover->position, mover->extent);
    for (size_t i = 0; i <= result->found && result->found < MAX_HITS; i++) {
        const bp_box to = i < result->found ? result->hits[i].box : end;
        for (uint32_t j = 0; j < map->level.count; j++) {
            const piece *other = &map->level.pieces[j];
            bool is_reported = false;
            for (size_t k = 0; k < result->found; k++) {
                is_reported |= result->hits[k].index == j && other->response == BP_CROSS;
            }
            require(other->response == BP_ONE_WAY || is_reported ||
                        !passes_through(from, to, other->box),
                    "tunnelled");
        }
        from = to;
    }
    for (const bp_cast_hit *hit = result->hits; hit < result->hits + result->found; hit++) {
        const size_t x = map->columns[hit->index];
        const size_t y = map->rows[hit->index];
        require(!map->is_solid[x][y] ||
                    !map->is_solid[(int)x + (int)hit->normal.x][(int)y + (int)hit->normal.y],
                "caught on a seam");
    }
    require(result->moved.sides & (LEFT | RIGHT) ||
                result->moved.position.x == mover->position.x + mover->move.x,
            "lost some of its move");
    require(result->moved.ground != BP_NONE || !(result->moved.sides & FEET) ||
                result->moved.position.x != mover->position.x,
            "landed on nothing");
}

TEST(a_walker_never_sinks_tunnels_or_catches) {
    static tile_map map;
    for (size_t run = 0; run < 2 * COUNT_OF(places); run++) {
        rng random = {run};
        lay_tiles(&map, &random, places[run / 2]);
        open_level(&map.level, OPTIONS(.method = method_in_turn(run)));
        bp_mover mover = MOVER(.mask = 0);
        float pace = 0;
        size_t landings = 0;
        for (size_t step = 0; step < 5000; step++) {
            if (step % 250 == 0) {
                const float size = step % 500 ? tiles(&map, &random, 0.3, 1.6) : (float)map.tile;
                mover.position =
                    (bp_point){map.lines[1 + random_below(&random, SIDE - 4)], map.lines[1]};
                mover.extent = (bp_point){size, size};
            }
            pace = step % 25 ? pace : tiles(&map, &random, -1, 1) * (step % 200 ? 0.3F : 5);
            mover.move = (bp_point){pace, mover.move.y + (float)(map.tile * 0.05)};
            const outcome result = move_in(&map.level, mover);
            check_path(&map, &mover, &result);
            mover.position = result.moved.position;
            mover.move.y = result.moved.sides & (HEAD | FEET) ? 0 : mover.move.y;
            if (result.moved.ground != BP_NONE) {
                landings++;
                mover.move.y = random_below(&random, 12) ? 0 : tiles(&map, &random, -2, 0);
            }
        }
        assert_in_range(landings, 500, 4500);
        bp_destroy(map.level.detector);
    }
}

/* The far side of the gap is at the least float that leaves room, and then at the one before. */
TEST(a_gap_of_its_own_size_is_entered_and_a_smaller_one_is_not) {
    static level map = {.count = 3};
    open_level(&map, OPTIONS(.strict = 0));
    for (size_t run = 0; run < 20000; run++) {
        rng random = {run};
        const double *place = places[run % COUNT_OF(places)];
        const float size = (float)(place[1] * (run % 3 ? 1 : rng_between(&random, 0.5, 2)));
        const float x = (float)place[0];
        const float top = (float)(place[0] + place[1] * rng_between(&random, -2, 12));
        const bool fits = run % 5 > 0;
        const float bottom = fits ? top + size : nextafterf(top + size, -INFINITY);
        const size_t turn = random_below(&random, 2) * 2;
        const bp_box lintel = {x + 2 * size, top - 4 * size, x + 9 * size, top};
        const bp_box floor = {x - size, bottom, x + 9 * size, bottom + size};
        const bp_box ceiling = {x - size, top - size, lintel.min_x, top};
        const bool from_below = run % 4 == 0 && fits;
        map.pieces[0].box = turned_box(lintel, turn);
        map.pieces[1].box = turned_box(floor, turn);
        map.pieces[2] =
            (piece){turned_box(ceiling, turn), from_below ? BP_SLIDE : BP_IGNORE, {0, 0}};
        update(&map);
        /* It falls to the floor, or else starts in the gap but partly in the floor. */
        const float y =
            top + size * (float)rng_between(&random, 0.1, 0.4) * (from_below ? 1.0F : -1.0F);
        const bp_point moves[] = {{0, size}, {4 * size, run % 2 ? size / 3 : 0}};
        bp_point at = turned((bp_point){x, y}, turn);
        for (size_t i = 0; i < 2; i++) {
            at = move_in(&map, MOVER(.position = at, .extent = {size, size},
                                     .move = turned(moves[i], turn)))
                     .moved.position;
            require(!is_in_a_solid(&map, box_of(at, (bp_point){size, size})), "run %zu sank", run);
        }
        require((turned(at, turn).x == x + 4 * size) == fits, "run %zu", run);
    }
    bp_destroy(map.detector);
}

/* Four tiles, and a wall at each end. A game may round `moved` in more than one way. */
static void place_platform(level *map, const double at[2], double tile, const bp_point *moved) {
    for (size_t i = 0; i < map->count; i++) {
        const double column = i < 4 ? (double)i : (double)(i - 4) * 5 - 1;
        const bp_box old = map->pieces[i].box;
        const bp_box box = {(float)(at[0] + tile * column), (float)(at[1] - (i < 4 ? 0 : 3 * tile)),
                            (float)(at[0] + tile * (column + 1)), (float)(at[1] + tile / 8)};
        map->pieces[i].box = box;
        map->pieces[i].moved =
            moved ? *moved : (bp_point){box.min_x - old.min_x, box.min_y - old.min_y};
    }
    update(map);
}

static void choose_speed(rng *random, double limit, double speed[2]) {
    for (size_t axis = 0; axis < 2; axis++) {
        speed[axis] = random_below(random, 4) ? rng_between(random, -limit, limit) : 0;
    }
}

TEST(a_rider_stays_on_any_platform) {
    static level map = {.count = 6};
    for (size_t run = 0; run < 24 * COUNT_OF(places); run++) {
        rng random = {run};
        const double *place = places[run / 24];
        const double tile = place[1];
        const bool walks = run / 4 % 2;
        double at[2] = {place[0], place[0]};
        for (size_t i = 0; i < 4; i++) {
            map.pieces[i].response = run % 2 ? BP_ONE_WAY : BP_SLIDE;
        }
        open_level(&map, OPTIONS(.method = method_in_turn(run / 4)));
        place_platform(&map, at, tile, &(bp_point){0, 0});
        const float size = (float)(tile * rng_between(&random, 0.6, 1.5));
        bp_mover mover = MOVER(.position = {(float)(at[0] + tile), (float)(at[1] - 2 * tile)},
                               .extent = {size, size}, .move = {0, (float)(2 * tile)});
        mover.position = move_in(&map, mover).moved.position;
        double speed[2] = {0, 0};
        for (size_t step = 0; step < 300; step++) {
            if (step % 20 == 0) {
                choose_speed(&random, size * (step % 60 ? 0.05 : 0.95), speed);
            }
            at[0] += speed[0];
            at[1] += speed[1];
            const double offset = (double)mover.position.x - map.pieces[0].box.min_x;
            const bp_point moved = {(float)speed[0], (float)speed[1]};
            place_platform(&map, at, tile, run / 2 % 2 ? &moved : NULL);
            mover.move.x = walks ? size * (step % 100 < 50 ? 0.2F : -0.2F) : 0;
            mover.move.y = step % 3 ? size / 10 : 0;
            const bp_moved result = move_in(&map, mover).moved;
            mover.position = result.position;
            require(result.ground < 4 && !result.crushed &&
                        !is_in_a_solid(&map, box_of(mover.position, mover.extent)),
                    "run %zu fell off at step %zu", run, step);
            const double slip =
                mover.position.x - (map.pieces[0].box.min_x + offset + mover.move.x);
            require(result.sides & (LEFT | RIGHT) ||
                        fabs(slip) < (fabs(at[0]) + 9 * tile) * 0x1p-21,
                    "run %zu slipped at step %zu", run, step);
        }
        bp_destroy(map.detector);
    }
}

/* The wall is thin, and has a seam at the height of the mover. The floor is of one piece. */
TEST(a_wall_pushes_until_it_crushes) {
    static level map = {.count = 4};
    open_level(&map, OPTIONS(.strict = 0));
    for (size_t run = 0; run < 60 * COUNT_OF(places); run++) {
        rng random = {run};
        const float origin = (float)places[run / 60][0];
        const float size = (float)(places[run / 60][1] * rng_between(&random, 0.7, 1.5));
        const float way = run % 2 ? 1 : -1;
        const float end = origin + way * 9 * size;
        const float lines[] = {origin - 9 * size, origin - size / 3, origin};
        map.pieces[2].box = (bp_box){origin - 20 * size, origin, origin + 20 * size, origin};
        map.pieces[3].box = (bp_box){end, lines[0], end, origin};
        bp_mover mover = MOVER(.position = {origin, origin - size}, .extent = {size / 2, size});
        for (float wall = origin - way * size;;) {
            const float speed = way * size * (float)rng_between(&random, 0.01, 1);
            wall += speed;
            for (size_t i = 0; i < 2; i++) {
                map.pieces[i] = (piece){{wall, lines[i], wall, lines[i + 1]}, BP_SLIDE, {speed, 0}};
            }
            update(&map);
            mover.move = (bp_point){size * (float)rng_between(&random, -1, 1), size / 9};
            const bp_moved got = move_in(&map, mover).moved;
            const float min = way > 0 ? wall : end;
            const float max = way > 0 ? end : wall;
            require(got.crushed == (min + mover.extent.x > max), "run %zu", run);
            if (got.crushed) {
                break;
            }
            require(got.ground == 2 && got.position.x >= min &&
                        got.position.x + mover.extent.x <= max,
                    "run %zu went through", run);
            mover.position = got.position;
        }
    }
    bp_destroy(map.detector);
}

/* Moves the last few pieces, which go through the tiles and each other. */
static void move_blocks(tile_map *map, rng *random, size_t first, bp_point near) {
    for (piece *block = &map->level.pieces[first]; block < &map->level.pieces[map->level.count];
         block++) {
        if (random_below(random, 8) == 0 || block->box.min_x == block->box.max_x) {
            const bp_point offset = point_in_tiles(map, random, -3, 2);
            block->box = box_of((bp_point){near.x + offset.x, near.y + offset.y},
                                point_in_tiles(map, random, 0.1, 2));
            block->response = (bp_response)random_below(random, 5);
            block->moved = point_in_tiles(map, random, -0.4, 0.4);
        }
        const bp_box box = block->box;
        block->box = (bp_box){box.min_x + block->moved.x, box.min_y + block->moved.y,
                              box.max_x + block->moved.x, box.max_y + block->moved.y};
    }
    update(&map->level);
}

/* Plays among moving blocks, and returns a hash of every result. */
static uint64_t play(tile_map *map, size_t place, bp_detector *detector, size_t *crushes) {
    rng random = {place};
    lay_tiles(map, &random, places[place]);
    const size_t first = map->level.count;
    memset(&map->level.pieces[first], 0, 8 * sizeof(piece));
    map->level.count += 8;
    map->level.detector = detector;
    bp_mover mover = MOVER(.extent = {(float)(map->tile * 0.7), (float)map->tile});
    uint64_t hash = 0;
    for (size_t step = 0; step < 600; step++) {
        if (step % 20 == 0) {
            const bp_point offset = point_in_tiles(map, &random, 1, SIDE - 2);
            mover.position = (bp_point){map->lines[0] + offset.x, map->lines[0] + offset.y};
        }
        move_blocks(map, &random, first, mover.position);
        mover.move = point_in_tiles(map, &random, -0.8, 1);
        const outcome result = move_in(&map->level, mover);
        mover.position = result.moved.position;
        require(result.moved.crushed ||
                    !is_in_a_solid(&map->level, box_of(mover.position, mover.extent)),
                "place %zu, step %zu: in a solid", place, step);
        *crushes += result.moved.crushed;
        uint32_t words[sizeof result / sizeof(uint32_t)];
        memcpy(words, &result, sizeof words);
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            hash = mix_bits(hash + words[i] + 1);
        }
    }
    return hash;
}

/* A new hash breaks players' saved replays. */
TEST(among_moving_blocks_every_method_and_kernel_gives_the_same_bits) {
    static tile_map map;
    FOR_EACH_METHOD (method) {
        for (bp_kernel kernel = BP_KERNEL_SCALAR; bp_kernel_name(kernel); kernel++) {
            bp_detector *detector;
            if (bp_create(&OPTIONS(.method = method, .kernel = kernel), &detector) == BP_OK) {
                uint64_t hash = 0;
                size_t crushes = 0;
                for (size_t place = 0; place < COUNT_OF(places); place++) {
                    hash = mix_bits(hash + play(&map, place, detector, &crushes));
                }
                assert_in_range(crushes, 10, 800);
                assert_int_equal(hash, 0x3C0DF3C61F1209C5);
                bp_destroy(detector);
            }
        }
    }
}

/* The oracle tries every whole position. The mover's centre starts in a tile, so any will do. */
TEST(the_way_out_of_tiles_is_the_shortest) {
    static tile_map map;
    size_t turns = 0;
    for (size_t run = 0; run < 10; run++) {
        rng random = {run};
        lay_tiles(&map, &random, (const double[]){0, 8});
        for (size_t i = 0; i < map.level.count; i++) {
            map.level.pieces[i].response = BP_SLIDE;
        }
        open_level(&map.level, OPTIONS(.method = method_in_turn(run)));
        for (size_t i = 0; i < map.level.count; i++) {
            const bp_point extent = {6, 8};
            const bp_box tile = map.level.pieces[i].box;
            const bp_point from = {tile.min_x - 3 + (float)random_below(&random, 9),
                                   tile.min_y - 4 + (float)random_below(&random, 9)};
            float shortest = INFINITY;
            for (int j = 0; j < 17 * 17; j++) {
                const div_t place = div(j, 17);
                const bp_point to = {from.x + (float)(place.rem - 8),
                                     from.y + (float)(place.quot - 8)};
                const float distance = hypotf(to.x - from.x, to.y - from.y);
                if (distance < shortest && !is_in_a_solid(&map.level, box_of(to, extent))) {
                    shortest = distance;
                }
            }
            const bp_moved got =
                move_in(&map.level, MOVER(.position = from, .extent = extent)).moved;
            const float pushed = hypotf(got.position.x - from.x, got.position.y - from.y);
            require(got.crushed ? isinf(shortest) : pushed == shortest,
                    "run %zu, tile %zu: %g for %g", run, i, (double)pushed, (double)shortest);
            turns += got.position.x != from.x && got.position.y != from.y;
        }
        bp_destroy(map.level.detector);
    }
    assert_true(turns > 20);
}

TEST(on_any_floats_the_methods_agree_and_the_mover_ends_outside) {
    enum { COUNT = 100 };
    bp_box boxes[COUNT];
    static level maps[2];
    for (uint64_t seed = 0; seed < 30 * method_count(); seed++) {
        rng random = {seed};
        random_boxes(&random, boxes, COUNT);
        for (size_t i = 0; i < 2; i++) {
            for (maps[i].count = 0; maps[i].count < COUNT - 20; maps[i].count++) {
                maps[i].pieces[maps[i].count] = (piece){
                    .box = boxes[maps[i].count], .response = (bp_response)(maps[i].count % 5)};
            }
        }
        open_level(&maps[0], random_options(&random, method_in_turn(seed)));
        open_level(&maps[1], OPTIONS(.method = BP_METHOD_BRUTE));
        for (const bp_box *box = &boxes[COUNT - 20]; box < &boxes[COUNT]; box++) {
            const bp_box to = boxes[random_below(&random, COUNT)];
            const bp_mover mover =
                MOVER(.position = {box->min_x, box->min_y},
                      .extent = {box->max_x / 2 - box->min_x / 2, box->max_y / 2 - box->min_y / 2},
                      .move = {to.min_x / 2 - box->min_x / 2, to.max_y / 2 - box->max_y / 2});
            const outcome results[] = {move_in(&maps[0], mover), move_in(&maps[1], mover)};
            assert_memory_equal(&results[0], &results[1], sizeof(outcome));
            const bp_moved got = results[0].moved;
            require(isfinite(got.position.x) && isfinite(got.position.y) &&
                        (got.crushed || !is_in_a_solid(maps, box_of(got.position, mover.extent))),
                    "seed %d, box %d", (int)seed, (int)(box - boxes));
        }
        bp_destroy(maps[0].detector);
        bp_destroy(maps[1].detector);
    }
}

static void *counting_allocate(void *calls, size_t bytes) {
    ++*(size_t *)calls;
    return malloc(bytes);
}

static void release(void *user, void *block, size_t bytes) {
    (void)user;
    (void)bytes;
    free(block);
}

TEST(moving_allocates_nothing) {
    static tile_map map;
    FOR_EACH_METHOD (method) {
        rng random = {1};
        size_t calls = 0;
        lay_tiles(&map, &random, places[0]);
        open_level(&map.level,
                   OPTIONS(.method = method, .allocator = {counting_allocate, release, &calls}));
        assert_true(calls > 0);
        calls = 0;
        for (size_t i = 0; i < 200; i++) {
            const bp_point from = point_in_tiles(&map, &random, 0, SIDE);
            move_in(&map.level, MOVER(.position = from, .extent = {12, 16}, .move = {40, 30}));
        }
        assert_int_equal(calls, 0);
        bp_destroy(map.level.detector);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_never_sinks_tunnels_or_catches),
        cmocka_unit_test(a_gap_of_its_own_size_is_entered_and_a_smaller_one_is_not),
        cmocka_unit_test(a_rider_stays_on_any_platform),
        cmocka_unit_test(a_wall_pushes_until_it_crushes),
        cmocka_unit_test(among_moving_blocks_every_method_and_kernel_gives_the_same_bits),
        cmocka_unit_test(the_way_out_of_tiles_is_the_shortest),
        cmocka_unit_test(on_any_floats_the_methods_agree_and_the_mover_ends_outside),
        cmocka_unit_test(moving_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
