/* Queries timed one by one, so that the worst shows: against Box2D's tree on uneven scenes, and
 * against a plain loop on every hard layout. */
#include "layouts.h"
#include "question.h"
#include "rng.h"
#include "sections.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BOXES = 100000, QUERIES = 2000, ROUNDS = 5, RARE_LAYER = 2 };

typedef struct ground {
    layered_boxes all;
    bp_detector *detector;
} ground;

/* One box in a thousand is on the rare layer. */
static ground open_ground(const bp_box *boxes) {
    static bp_filter filters[BOXES];
    rng random = {7};
    for (size_t i = 0; i < BOXES; i++) {
        filters[i] = (bp_filter){rng_bits(&random) % 1000 ? 1 : RARE_LAYER, BP_ALL_LAYERS};
    }
    ground made = {{boxes, filters, BOXES}, NULL};
    require(bp_create(NULL, &made.detector) == BP_OK &&
                bp_update_layers(made.detector, boxes, filters, BOXES) == BP_OK,
            "building");
    return made;
}

typedef struct timing {
    answer_fn *ask;
    const void *who;
    double mean, median, worst;
    size_t slowest;
} timing;

/* A query's time is its median over the rounds, less that of reading the clock. */
static void time_each(const question *asked, size_t count, timing *all, size_t who) {
    static double times[2][QUERIES][ROUNDS];
    static uint64_t answers[QUERIES];
    double ticks[101];
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        double begun = now_ms();
        ticks[i] = now_ms() - begun;
    }
    const double tick = median(ticks, COUNT_OF(ticks));
    for (size_t turn = 0; turn < ROUNDS * who; turn++) {
        const timing *one = &all[turn % who];
        for (size_t i = 0; i < count; i++) {
            double begun = now_ms();
            uint64_t answer = one->ask(one->who, &asked[i]);
            times[turn % who][i][turn / who] = fmax(now_ms() - begun - tick, 1e-6);
            answers[i] = turn == 0 ? answer : answers[i];
            require(answer == answers[i], "the answers differ");
        }
    }
    for (timing *one = all; one < all + who; one++) {
        double each[QUERIES];
        one->mean = one->worst = 0;
        for (size_t i = 0; i < count; i++) {
            each[i] = median(times[one - all][i], ROUNDS);
            one->mean += each[i] / (double)count;
            one->slowest = each[i] > one->worst ? i : one->slowest;
            one->worst = each[one->slowest];
        }
        one->median = median(each, count);
    }
}

static double in_plain_loops(const ground *asked_of, const question *asked) {
    timing both[] = {{ask_detector, asked_of->detector, .slowest = 0},
                     {ask_plain_loop, &asked_of->all, .slowest = 0}};
    time_each(asked, 1, both, 2);
    return both[0].worst / both[1].worst;
}

static bp_point anywhere(rng *random, const bp_box *bounds) {
    double x = rng_between(random, bounds->min_x, bounds->max_x);
    return (bp_point){(float)x, (float)rng_between(random, bounds->min_y, bounds->max_y)};
}

typedef struct workload {
    const char *name;
    question_kind kind;
    bool in_crowd;
    float size; /* 0 for a ray to anywhere */
} workload;

static question make_question(rng *random, const world *scene, const workload *load,
                              uint32_t mask) {
    bp_box near = scene->boxes[rng_bits(random) % scene->count];
    near = (bp_box){near.min_x - 50, near.min_y - 50, near.max_x + 50, near.max_y + 50};
    bp_point from = anywhere(random, load->in_crowd ? &near : &scene->bounds);
    bp_point to = {from.x + load->size, from.y + load->size};
    if (load->kind == ASK_RAY) {
        float angle = (float)rng_between(random, 0, 6.283185307179586);
        to = load->size > 0
                 ? (bp_point){from.x + load->size * cosf(angle), from.y + load->size * sinf(angle)}
                 : anywhere(random, &scene->bounds);
    }
    return (question){load->kind, from, to, mask};
}

static void compare_on(const char *name) {
    static const workload loads[] = {{"region of 100 px, among the boxes", ASK_REGION, true, 100},
                                     {"region of 100 px, anywhere", ASK_REGION, false, 100},
                                     {"ray of 1,000 px, among the boxes", ASK_RAY, true, 1000},
                                     {"ray across the world", ASK_RAY, false, 0}};
    static question asked[QUERIES];
    world scene = make_scene(name, BOXES);
    ground ours = open_ground(scene.boxes);
    void *tree = box2d_open(&ours.all);
    for (size_t row = 0; row < 2 * COUNT_OF(loads); row++) {
        rng random = {row};
        for (size_t i = 0; i < QUERIES; i++) {
            asked[i] = make_question(&random, &scene, &loads[row / 2],
                                     row % 2 ? RARE_LAYER : BP_ALL_LAYERS);
        }
        timing both[] = {{ask_box2d, tree, .slowest = 0},
                         {ask_detector, ours.detector, .slowest = 0}};
        time_each(asked, QUERIES, both, 2);
        printf("| %s | %s | %s |", name, loads[row / 2].name, row % 2 ? "0.1%" : "all");
        for (size_t i = 0; i < 2; i++) {
            printf(" %s | %s |", format_duration(both[i].median).text,
                   format_duration(both[i].worst).text);
        }
        printf(" %.1fx |\n", both[0].mean / both[1].mean);
    }
    box2d_close(tree);
    bp_destroy(ours.detector);
    world_free(&scene);
}

static void find_worst_layout(question_kind kind, const char *title) {
    static question asked[QUERIES];
    double worst = 0;
    const char *where = "";
    for (size_t layout = 0; layout_name(layout); layout++) {
        bp_box *boxes = layout_make(layout, BOXES, 1);
        ground ours = open_ground(boxes);
        rng random = {layout};
        for (size_t i = 0; i < QUERIES; i++) {
            bp_point a = layout_point(&random, boxes, BOXES);
            bp_point b = layout_point(&random, boxes, BOXES);
            /* Most regions hold much of the scene, so only some are that large. */
            b = kind == ASK_REGION && i % 20 > 1 ? a : b;
            bp_box both = {fminf(a.x, b.x), fminf(a.y, b.y), fmaxf(a.x, b.x), fmaxf(a.y, b.y)};
            asked[i] = (question){kind, a, b, i % 2 ? RARE_LAYER : BP_ALL_LAYERS};
            if (kind == ASK_REGION) {
                asked[i].from = (bp_point){both.min_x, both.min_y};
                asked[i].to = (bp_point){both.max_x, both.max_y};
            }
        }
        timing alone = {ask_detector, ours.detector, .slowest = 0};
        time_each(asked, QUERIES, &alone, 1);
        double loops = in_plain_loops(&ours, &asked[alone.slowest]);
        where = loops > worst ? layout_name(layout) : where;
        worst = fmax(worst, loops);
        bp_destroy(ours.detector);
        free(boxes);
    }
    printf("| %s | %.1f | %s |\n", title, worst, where);
}

void bench_worst_queries(void) {
    puts("\n| Scene | Query | Mask matches | Box2D, median | worst | `bands`, median | worst | "
         "Lead, by the means |\n|---|---|---|--:|--:|--:|--:|--:|");
    compare_on("uniform");
    compare_on("clusters");
    compare_on("stadium");
    puts("\n| Query | The slowest, in plain loops | Layout |\n|---|--:|---|");
    find_worst_layout(ASK_REGION, "region");
    find_worst_layout(ASK_RAY, "ray");
    find_worst_layout(ASK_NEAREST, "nearest 8");
}
