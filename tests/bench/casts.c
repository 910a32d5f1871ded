/* The section on box casts, and on the mover. */
#include "rng.h"
#include "sections.h"
#include "text.h"

#include <math.h>
#include <stdio.h>

enum { BOXES = 100000, CASTS = 10000 };

static double time_casts(const bp_detector *detector, const bp_cast *casts, bool as_rays) {
    size_t hits = 0;
    const double begun = now_ms();
    for (const bp_cast *cast = casts; cast < casts + CASTS; cast++) {
        const bp_point from = {cast->box.min_x, cast->box.min_y};
        bp_ray_hit ray;
        size_t found;
        if (as_rays) {
            bp_cast_ray(detector, from, (bp_point){from.x + cast->move.x, from.y + cast->move.y},
                        BP_ALL_LAYERS, &ray);
            found = ray.index != BP_NONE;
        } else {
            bp_cast_box(detector, cast, &(bp_cast_hit){0}, 1, &found);
        }
        hits += found;
    }
    require(hits > 0, "casting");
    return (now_ms() - begun) / CASTS;
}

static bool stop(void *user, uint32_t index) {
    (void)user;
    (void)index;
    return false;
}

/* From points in the gaps between the boxes, as a cast that starts inside one ends at once. */
static void aim_casts(const bp_detector *detector, const world *scene, bp_cast *casts) {
    rng random = {1};
    for (size_t count = 0; count < CASTS;) {
        const bp_box near = scene->boxes[rng_bits(&random) % scene->count];
        const float x = near.min_x + (float)rng_between(&random, -100, 100);
        const float y = near.min_y + (float)rng_between(&random, -100, 100);
        const double angle = rng_between(&random, 0, 6.283185307179586);
        casts[count] = (bp_cast){.size = sizeof(bp_cast),
                                 .box = {x, y, x + 4, y + 4},
                                 .move = {(float)(1000 * cos(angle)), (float)(1000 * sin(angle))}};
        count += bp_query_region(detector, casts[count].box, BP_ALL_LAYERS, stop, NULL) == BP_OK;
    }
}

enum { TILE = 16, COLUMNS = 1000, FLOORS = 100, FLOOR_HEIGHT = 5 * TILE };

/* Floors of tiles, in which one tile in eight is raised to make a step. */
static bp_detector *make_tile_level(bp_method method) {
    static bp_box tiles[COLUMNS * FLOORS];
    rng random = {1};
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        const size_t row = i / COLUMNS;
        const float x = (float)(i % COLUMNS * TILE);
        const float y = (float)(row * FLOOR_HEIGHT) - (rng_bits(&random) % 8 ? 0.0F : TILE);
        tiles[i] = (bp_box){x, y, x + TILE, y + TILE};
    }
    bp_detector *detector = make_detector(method);
    require(bp_update(detector, tiles, COUNT_OF(tiles)) == BP_OK, "updating");
    return detector;
}

/* Each stands on a floor or a step, and is about to go sideways under gravity. */
static void place_movers(const bp_detector *level, float speed, bp_mover *movers) {
    rng random = {2};
    for (bp_mover *mover = movers; mover < movers + CASTS; mover++) {
        const float x = (float)rng_between(&random, 0, (COLUMNS - 1) * TILE);
        const float y = (float)(rng_bits(&random) % FLOORS * FLOOR_HEIGHT) - 3 * TILE;
        *mover = (bp_mover){
            .size = sizeof *mover, .position = {x, y}, .extent = {12, 16}, .move = {0, 3 * TILE}};
        bp_moved moved;
        require(bp_move_box(level, mover, &moved, NULL, 0, NULL) == BP_OK, "moving");
        mover->position = moved.position;
        mover->move = (bp_point){rng_bits(&random) % 2 ? speed : -speed, 0.5F};
    }
}

/* The least that a slide can do: a cast, and another along whatever that meets. */
static void slide_by_casts(const bp_detector *level, const bp_mover *mover) {
    const bp_point at = mover->position;
    bp_cast cast = {.size = sizeof cast,
                    .box = {at.x, at.y, at.x + mover->extent.x, at.y + mover->extent.y},
                    .move = mover->move};
    bp_cast_hit hit;
    size_t found;
    bp_cast_box(level, &cast, &hit, 1, &found);
    require(found == 1, "a hit");
    cast.box = hit.box;
    cast.move = hit.normal.x != 0 ? (bp_point){0, cast.move.y} : (bp_point){cast.move.x, 0};
    bp_cast_box(level, &cast, &hit, 1, &found);
}

static double time_moves(const bp_detector *level, const bp_mover *movers, bool by_casts) {
    const double begun = now_ms();
    for (const bp_mover *mover = movers; mover < movers + CASTS; mover++) {
        bp_cast_hit hits[4];
        size_t found;
        if (by_casts) {
            slide_by_casts(level, mover);
        } else {
            bp_move_box(level, mover, &(bp_moved){0}, hits, COUNT_OF(hits), &found);
        }
    }
    return (now_ms() - begun) / CASTS;
}

static void bench_mover(void) {
    static const float speeds[] = {3, 100, 1000};
    static bp_mover movers[CASTS];
    puts(
        "\n| A move, in its two casts | `grid` | `quadtree` | `sweep` | `bvh` | `bands` | `bands`, "
        "time |\n|---|--:|--:|--:|--:|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        double times[2][9];
        printf("| %g px |", (double)speeds[i]);
        for (bp_method method = BP_METHOD_GRID; method <= BP_METHOD_BANDS; method++) {
            bp_detector *level = make_tile_level(method);
            place_movers(level, speeds[i], movers);
            for (size_t turn = 0; turn < 18; turn++) {
                times[turn % 2][turn / 2] = time_moves(level, movers, turn % 2);
            }
            printf(" %.2f |", median(times[0], 9) / median(times[1], 9));
            bp_destroy(level);
        }
        printf(" %s |\n", format_duration(median(times[0], 9)).text);
    }
}

void bench_casts(void) {
    static const char *const scenes[] = {"uniform", "clusters", "stadium", "cross"};
    static bp_cast casts[CASTS];
    puts("| A cast, in rays | `grid` | `quadtree` | `sweep` | `bvh` | `bands` | `bands`, time |\n"
         "|---|--:|--:|--:|--:|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        world scene = make_scene(scenes[i], BOXES);
        double times[2][5];
        printf("| %s |", scenes[i]);
        for (bp_method method = BP_METHOD_GRID; method <= BP_METHOD_BANDS; method++) {
            bp_detector *detector = make_detector(method);
            require(bp_update(detector, scene.boxes, scene.count) == BP_OK, "updating");
            aim_casts(detector, &scene, casts);
            for (size_t turn = 0; turn < 10; turn++) {
                times[turn % 2][turn / 2] = time_casts(detector, casts, turn % 2);
            }
            printf(" %.2f |", median(times[0], 5) / median(times[1], 5));
            bp_destroy(detector);
        }
        printf(" %s |\n", format_duration(median(times[0], 5)).text);
        world_free(&scene);
    }
    bench_mover();
}
