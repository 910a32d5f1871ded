/* The section on box casts. */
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
}
