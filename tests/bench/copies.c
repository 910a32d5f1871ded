/* The section on what it costs to save or restore a world. */
#include "sections.h"
#include "text.h"

#include <math.h>
#include <stdio.h>

enum { TRIES = 15, BOXES_PER_TRY = 200000 };

static void set_and_step(bp_world *target, const world *scene) {
    for (uint32_t i = 0; i < scene->count; i++) {
        require(bp_set_box(target, i, scene->boxes[i], NULL) == BP_OK, "setting a box");
    }
    require(bp_step_world(target, &(bp_events){0}) == BP_OK, "stepping");
}

static void print_row(size_t count) {
    world scene = make_scene("uniform", count);
    bp_world *live;
    bp_world *saved;
    require(bp_create_world(NULL, &live) == BP_OK, "creating a world");
    require(bp_create_world(NULL, &saved) == BP_OK, "creating a world");
    set_and_step(live, &scene);
    const size_t repeats = BOXES_PER_TRY / count;
    double copy_ms = INFINITY;
    double set_ms = INFINITY;
    for (size_t attempt = 0; attempt < TRIES; attempt++) {
        const double begun = now_ms();
        for (size_t i = 0; i < repeats; i++) {
            require(bp_copy_world(saved, live) == BP_OK, "copying a world");
        }
        const double copied = now_ms();
        for (size_t i = 0; i < repeats; i++) {
            set_and_step(live, &scene);
        }
        set_ms = fmin(set_ms, (now_ms() - copied) / (double)repeats);
        copy_ms = fmin(copy_ms, (copied - begun) / (double)repeats);
    }
    printf("| %zu | %s | %s | %zu KB |\n", count, format_duration(copy_ms).text,
           format_duration(set_ms).text, bp_memory_used(bp_world_detector(saved)) / 1000);
    bp_destroy_world(saved);
    bp_destroy_world(live);
    world_free(&scene);
}

void bench_copies(void) {
    static const size_t counts[] = {100, 1000, 10000, 200000};
    puts("| Boxes | A copy | Setting every box, and a step | The copy's memory "
         "|\n|--:|--:|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        print_row(counts[i]);
    }
}
