/* The section on what it costs to save or restore a world. */
#include "sections.h"
#include "text.h"

#include <math.h>
#include <stdio.h>

enum { TRIES = 15, BOXES_PER_TRY = 200000, BUSY_STEPS = 5 };

static void set_and_step(bp_world *target, const world *scene) {
    for (uint32_t i = 0; i < scene->count; i++) {
        require(bp_set_box(target, i, scene->boxes[i], NULL) == BP_OK, "setting a box");
    }
    require(bp_step_world(target, &(bp_events){0}) == BP_OK, "stepping");
}

static double time_copy(bp_world *saved, const bp_world *live, size_t count) {
    const size_t repeats = BOXES_PER_TRY / count;
    double least = INFINITY;
    for (size_t attempt = 0; attempt < TRIES; attempt++) {
        const double begun = now_ms();
        for (size_t i = 0; i < repeats; i++) {
            require(bp_copy_world(saved, live) == BP_OK, "copying a world");
        }
        least = fmin(least, (now_ms() - begun) / (double)repeats);
    }
    return least;
}

static void print_copy(const bp_world *live, size_t count) {
    bp_world *saved;
    require(bp_create_world(NULL, &saved) == BP_OK, "creating a world");
    const double ms = time_copy(saved, live, count);
    const size_t bytes = bp_memory_used(bp_world_detector(saved));
    printf(" %s | %s |", format_duration(ms).text, format_bytes(bytes).text);
    bp_destroy_world(saved);
}

static void print_row(size_t count) {
    world scene = make_scene("uniform", count);
    bp_world *live;
    require(bp_create_world(NULL, &live) == BP_OK, "creating a world");
    printf("| %s |", format_number(count).text);
    set_and_step(live, &scene);
    print_copy(live, count);
    for (size_t i = 0; i < BUSY_STEPS; i++) {
        set_and_step(live, &scene);
    }
    print_copy(live, count);
    puts("");
    bp_destroy_world(live);
    world_free(&scene);
}

void bench_copies(void) {
    static const size_t counts[] = {100, 1000, 10000, 200000};
    puts("| Boxes | A copy, with the boxes asleep | Its memory | With all awake | Its memory "
         "|\n|--:|--:|--:|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        print_row(counts[i]);
    }
}
