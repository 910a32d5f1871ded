/* The sections that time a frame's pairs. */
#include "sections.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double best_of(const contender *all, size_t count) {
    double best = INFINITY;
    for (size_t i = 0; i < count; i++) {
        best = fmin(best, all[i].ms);
    }
    return best;
}

void bench_peers(void) {
    static const struct {
        const char *scene;
        size_t boxes;
    } workloads[] = {{"uniform", 1000},    {"uniform", 10000}, {"uniform", 100000},
                     {"uniform", 1000000}, {"mixed", 100000},  {"clusters", 100000},
                     {"column", 10000}};
    puts("| Workload | cpSpaceHash | cpBBTree | cpSweep1D | CGAL | Tuned sweep | `bands` | Against "
         "the best library "
         "| Against the sweep | with `avx2` | Bytes a box "
         "|\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        enum { BANDS, HASH, TREE = HASH + 3, SWEEP_1D, CGAL, BANDS_AVX2, TUNED };
        world scene = make_scene(workloads[i].scene, workloads[i].boxes);
        contender all[TUNED + TUNED_SWEEPS] = {
            ours(BP_METHOD_BANDS), chipmunk_hash(2), chipmunk_hash(3), chipmunk_hash(4),
            chipmunk_tree(),       chipmunk_sweep(), cgal(),           ours(BP_METHOD_BANDS)};
        const size_t sweeps = add_tuned_sweeps(all + TUNED);
        all[BANDS_AVX2].kernel = avx2_or_best();
        run_contest(&scene, all, TUNED + sweeps);
        const double tuned = best_of(all + TUNED, sweeps);
        const short_string leads =
            format("%.1fx | %.1fx", tuned / all[BANDS].ms, tuned / all[BANDS_AVX2].ms);
        printf("| %s %s | %s | %s | %s | %s | %s | %s | %.1fx | %s | %.0f |\n", workloads[i].scene,
               format_number(scene.count).text,
               format_duration(best_of(all + HASH, TREE - HASH)).text,
               format_duration(all[TREE].ms).text, format_duration(all[SWEEP_1D].ms).text,
               format_duration(all[CGAL].ms).text, sweeps ? format_duration(tuned).text : "",
               format_duration(all[BANDS].ms).text,
               best_of(all + HASH, BANDS_AVX2 - HASH) / all[BANDS].ms, sweeps ? leads.text : "|",
               (double)all[BANDS].bytes / (double)scene.count);
        world_free(&scene);
    }
}

void bench_methods(void) {
    enum { PEERS = 4 };
    contender all[12] = {chipmunk_hash(2), chipmunk_hash(3), chipmunk_hash(4), chipmunk_tree()};
    size_t count = PEERS;
    for (bp_method method = BP_METHOD_GRID; method < BP_METHOD_BANDS; method++) {
        all[count++] = ours(method);
    }
    for (bp_kernel kernel = BP_KERNEL_SCALAR; bp_kernel_name(kernel); kernel++) {
        bp_detector *detector;
        if (bp_create(&(bp_options){sizeof(bp_options), .kernel = kernel}, &detector) == BP_OK) {
            all[count] = ours(BP_METHOD_BANDS);
            all[count++].kernel = kernel;
            bp_destroy(detector);
        }
    }
    world scene = make_scene("uniform", 100000);
    run_contest(&scene, all, count);
    puts("| uniform 100,000 | Frame | Against cpSpaceHash | Against cpBBTree | Bytes a box |\n"
         "|---|--:|--:|--:|--:|");
    for (size_t i = PEERS; i < count; i++) {
        printf("| `%s`%s%s | %s | %.1fx | %.1fx | %.0f |\n", all[i].name, all[i].kernel ? ", " : "",
               all[i].kernel ? bp_kernel_name(all[i].kernel) : "", format_duration(all[i].ms).text,
               best_of(all, 3) / all[i].ms, all[3].ms / all[i].ms,
               (double)all[i].bytes / (double)scene.count);
    }
    world_free(&scene);
}

static double time_memcpy(const world *scene) {
    /* Through a volatile pointer, or the compiler would drop a copy that nothing reads. */
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    size_t bytes = scene->count * sizeof(bp_box);
    void *target = malloc(bytes);
    require(target != NULL, "allocating");
    double times[21];
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        double begun = now_ms();
        copy(target, scene->boxes, bytes);
        times[i] = now_ms() - begun;
    }
    free(target);
    return median(times, COUNT_OF(times));
}

void bench_threads(void) {
    message error;
    world scene = make_scene("uniform", 1000000);
    contender all[] = {ours(BP_METHOD_BANDS), ours(BP_METHOD_BANDS)};
    require(thread_pool_open(&all[1].pool, 2, &error), error.text);
    run_contest(&scene, all, COUNT_OF(all));
    double copy_ms = time_memcpy(&scene);
    printf("| uniform 1,000,000 | Frame | Against one thread | Times one memcpy (%s) |\n"
           "|---|--:|--:|--:|\n",
           format_duration(copy_ms).text);
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        printf("| %s | %s | %.2fx | %.1f |\n", format_count(i + 1, "thread", "threads").text,
               format_duration(all[i].ms).text, all[0].ms / all[i].ms, all[i].ms / copy_ms);
    }
    world_free(&scene);
    thread_pool_close(&all[1].pool);
}
