#include "contest.h"

#include "scenes.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 5, MAX_FRAMES_PER_TURN = 200, MAX_CONTENDERS = 12 };

void give_up(const char *what) {
    (void)fprintf(stderr, "bench: failed: %s\n", what);
    exit(1);
}

world make_scene(const char *name, size_t boxes) {
    scene_options recipe = DEFAULT_SCENE;
    recipe.scene = scene_named(name);
    recipe.boxes = boxes;
    world made;
    require(scene_make(&recipe, &made), "making a scene");
    return made;
}

static bp_detector *create(bp_options options) {
    bp_detector *made;
    options.size = sizeof options;
    require(bp_create(&options, &made) == BP_OK, "creating a detector");
    return made;
}

bp_detector *make_detector(bp_method method) {
    return create((bp_options){.method = method});
}

bp_detector *make_bands(bp_kernel kernel) {
    return create((bp_options){.method = BP_METHOD_BANDS, .kernel = kernel});
}

bp_kernel avx2_or_best(void) {
    bp_detector *made = NULL;
    const bp_status status =
        bp_create(&(bp_options){.size = sizeof(bp_options), .kernel = BP_KERNEL_AVX2}, &made);
    bp_destroy(made);
    return status == BP_OK ? BP_KERNEL_AVX2 : BP_KERNEL_BEST;
}

static void open_ours(contender *self) {
    self->state = create(
        with_threads((bp_options){.method = self->method, .kernel = self->kernel}, &self->pool));
}

pair_hash find_all_pairs(bp_detector *detector, const world *boxes) {
    pair_hashes found = {0};
    bp_search search = {.size = sizeof search, .on_pairs = hash_batch, .user = &found};
    require(bp_update(detector, boxes->boxes, boxes->count) == BP_OK &&
                bp_find_pairs(detector, &search, NULL) == BP_OK,
            "detecting");
    return total_hash(&found);
}

static pair_hash detect_ours(contender *self) {
    return find_all_pairs(self->state, &self->boxes);
}

static void close_ours(contender *self) {
    self->bytes = bp_memory_used(self->state);
    bp_destroy(self->state);
}

contender ours(bp_method method) {
    return (contender){
        bp_method_name(method),  open_ours, detect_ours, close_ours, .method = method,
        .kernel = BP_KERNEL_BEST};
}

void run_contest(const world *start, contender *all, size_t count) {
    static double times[MAX_CONTENDERS][ROUNDS * MAX_FRAMES_PER_TURN];
    pair_hash expected[MAX_FRAMES_PER_TURN + 1];
    size_t frames = 3 + 200000 / start->count;
    frames = frames < MAX_FRAMES_PER_TURN ? frames : MAX_FRAMES_PER_TURN;
    require(count <= MAX_CONTENDERS, "too many contenders");
    for (size_t i = 0; i < count; i++) {
        require(world_copy(&all[i].boxes, start), "copying a scene");
        all[i].open(&all[i]);
    }
    for (size_t turn = 0; turn < ROUNDS * count; turn++) {
        contender *one = &all[turn % count];
        /* Frame 0 of a turn is untimed: it warms the caches that the others have just used. */
        for (size_t frame = 0; frame <= frames; frame++) {
            world_step(&one->boxes, &(thread_pool){0});
            double begun = now_ms();
            pair_hash found = one->detect(one);
            if (frame > 0) {
                times[turn % count][turn / count * frames + frame - 1] = now_ms() - begun;
            }
            expected[frame] = one == all ? found : expected[frame];
            require(same_pairs(found, expected[frame]), one->name);
            one->pairs = found.pairs;
        }
    }
    for (size_t i = 0; i < count; i++) {
        all[i].ms = median(times[i], ROUNDS * frames);
        all[i].close(&all[i]);
        world_free(&all[i].boxes);
    }
}
