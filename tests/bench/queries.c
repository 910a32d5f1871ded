/* The sections that time queries on boxes that are already built. */
#include "chipmunk.h"
#include "question.h"
#include "rng.h"
#include "sections.h"
#include "text.h"

#include <math.h>
#include <stdio.h>

enum { QUERIES = 20000, ROUNDS = 7, PEERS = 4 };

typedef enum query_kind { SMALL_REGION, LARGE_REGION, RAY, NEAREST, KINDS } query_kind;

static uint64_t ask(const contender *who, query_kind kind, bp_point from, bp_point to) {
    question asked = {kind == RAY ? ASK_RAY : ASK_NEAREST, from, to, BP_ALL_LAYERS};
    if (kind == SMALL_REGION || kind == LARGE_REGION) {
        float side = kind == SMALL_REGION ? 50 : 300;
        asked = (question){ASK_REGION, from, {from.x + side, from.y + side}, BP_ALL_LAYERS};
    }
    if (who->method) {
        return ask_detector(who->state, &asked);
    }
    return kind == RAY ? chipmunk_ray(who, from, to)
                       : chipmunk_region(who, (bp_box){from.x, from.y, asked.to.x, asked.to.y});
}

static void time_kind(contender *all, size_t count, query_kind kind) {
    static bp_point ends[QUERIES][2];
    rng random = {kind};
    for (size_t i = 0; i < QUERIES; i++) {
        double x = rng_between(&random, 0, all->boxes.bounds.max_x);
        double y = rng_between(&random, 0, all->boxes.bounds.max_y);
        double angle = rng_between(&random, 0, 6.283185307179586);
        ends[i][0] = (bp_point){(float)x, (float)y};
        ends[i][1] = (bp_point){(float)(x + 1000 * cos(angle)), (float)(y + 1000 * sin(angle))};
    }
    double times[12][ROUNDS];
    uint64_t expected = 0;
    for (size_t turn = 0; turn < ROUNDS * count; turn++) {
        uint64_t answers = 0;
        double begun = now_ms();
        for (size_t i = 0; i < QUERIES; i++) {
            answers = answers * 31 + ask(&all[turn % count], kind, ends[i][0], ends[i][1]);
        }
        times[turn % count][turn / count] = (now_ms() - begun) / QUERIES;
        expected = turn == 0 ? answers : expected;
        require(answers == expected, all[turn % count].name);
    }
    for (size_t i = 0; i < count; i++) {
        all[i].ms = median(times[i], ROUNDS);
    }
}

void bench_queries(void) {
    static const char *const names[KINDS] = {"region, 50 px square", "region, 300 px square",
                                             "ray, 1,000 px", "nearest 8"};
    contender all[] = {chipmunk_hash(2),      chipmunk_hash(3),     chipmunk_hash(4),
                       chipmunk_tree(),       ours(BP_METHOD_GRID), ours(BP_METHOD_QUADTREE),
                       ours(BP_METHOD_SWEEP), ours(BP_METHOD_BVH),  ours(BP_METHOD_BANDS)};
    const size_t count = COUNT_OF(all);
    world scene = make_scene("uniform", 100000);
    for (size_t i = 0; i < count; i++) {
        all[i].boxes = scene;
        all[i].open(&all[i]);
        all[i].detect(&all[i]);
    }
    puts("| Query | cpSpaceHash | cpBBTree | `grid` | `quadtree` | `sweep` | `bvh` | `bands` | "
         "`bands` against the better peer |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (query_kind kind = 0; kind < KINDS; kind++) {
        size_t first = kind == NEAREST ? PEERS : 0;
        time_kind(all + first, count - first, kind);
        double hash = fmin(all[0].ms, fmin(all[1].ms, all[2].ms));
        printf("| %s | %s | %s |", names[kind], first ? "" : format_duration(hash).text,
               first ? "" : format_duration(all[3].ms).text);
        for (size_t i = PEERS; i < count; i++) {
            printf(" %s |", format_duration(all[i].ms).text);
        }
        printf(" %s |\n",
               first ? "" : format("%.1fx", fmin(hash, all[3].ms) / all[count - 1].ms).text);
    }
    for (size_t i = 0; i < count; i++) {
        all[i].close(&all[i]);
    }
    world_free(&scene);
    bench_worst_queries();
}

/* The movers' own pairs, and theirs with the level. */
static double time_movers(world *movers, bp_detector *moving, const bp_detector *level) {
    world_step(movers, &(thread_pool){0});
    double begun = now_ms();
    const bp_pair *pairs;
    size_t count;
    require(bp_update(moving, movers->boxes, movers->count) == BP_OK &&
                bp_collect_pairs(moving, &pairs, &count) == BP_OK &&
                bp_collect_pairs_between(moving, level, &pairs, &count) == BP_OK && count > 0,
            "a frame of movers");
    return now_ms() - begun;
}

void bench_level(void) {
    enum { STATIC = 1000000, MOVERS = 1000, FRAMES_PER_TURN = 10 };
    world everything = make_scene("uniform", STATIC + MOVERS);
    world movers = {.bounds = everything.bounds,
                    .count = MOVERS,
                    .boxes = everything.boxes + STATIC,
                    .motions = everything.motions + STATIC};
    puts("| 1,000 movers in 1,000,000 static boxes | Rebuilding all | Movers only | Share |\n"
         "|---|--:|--:|--:|");
    for (bp_method method = BP_METHOD_GRID; method <= BP_METHOD_BANDS; method++) {
        bp_options options = {.size = sizeof options, .method = method};
        bp_detector *detectors[3]; /* everything, the level, the movers */
        for (size_t i = 0; i < COUNT_OF(detectors); i++) {
            require(bp_create(&options, &detectors[i]) == BP_OK, "creating a detector");
        }
        require(bp_update(detectors[1], everything.boxes, STATIC) == BP_OK, "building the level");
        double rebuilds[ROUNDS];
        double frames[ROUNDS * FRAMES_PER_TURN];
        for (size_t round = 0; round < ROUNDS; round++) {
            double begun = now_ms();
            find_all_pairs(detectors[0], &everything);
            rebuilds[round] = now_ms() - begun;
            for (size_t i = 0; i < FRAMES_PER_TURN; i++) {
                frames[round * FRAMES_PER_TURN + i] =
                    time_movers(&movers, detectors[2], detectors[1]);
            }
        }
        double rebuild = median(rebuilds, ROUNDS);
        double frame = median(frames, COUNT_OF(frames));
        printf("| `%s` | %s | %s | %s |\n", bp_method_name(method), format_duration(rebuild).text,
               format_duration(frame).text, format_percent(frame / rebuild).text);
        for (size_t i = 0; i < COUNT_OF(detectors); i++) {
            bp_destroy(detectors[i]);
        }
    }
    world_free(&everything);
}
