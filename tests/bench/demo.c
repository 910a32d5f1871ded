/* The section that times whole frames of the demo's real loop, headless at 1280x720. */
#include "host.h"
#include "loop.h"
#include "sections.h"

#include <stdio.h>
#include <sys/resource.h>

enum { MAX_TIMED = 200 };

typedef struct frame_log {
    double detect[MAX_TIMED], work[MAX_TIMED];
    bool complete;
} frame_log;

static bool log_frame(void *user, const lab *state, uint64_t frame, double work_ms,
                      message *error) {
    (void)error;
    frame_log *log = user;
    log->detect[frame - 1] = state->panes[0].frame.ms;
    log->work[frame - 1] = work_ms;
    log->complete = state->panes[0].frame.complete;
    return true;
}

typedef struct run {
    const char *title, *scene, *keys;
    size_t boxes, frames;
    uint32_t threads;
} run;

static void time_run(const run *asked) {
    lab_setup setup = {.config = {method_named("bands"), {.grid_columns = 4, .grid_rows = 4}},
                       .recipe = {scene_named(asked->scene), asked->boxes, 1, 10},
                       .width = 1280,
                       .height = 720,
                       .overlay = true,
                       .timings = true};
    message error;
    script actions;
    frame_log log;
    require(host_open(&setup.on, asked->threads, &error), error.text);
    lab *state = lab_create(&setup);
    require(state != NULL, "making the lab");
    require(script_parse(asked->keys, &actions, &error) &&
                lab_show_scene(state, setup.recipe, &error) &&
                run_loop(state,
                         &(loop_setup){true, asked->frames, &actions, .on_frame = log_frame,
                                       .user = &log},
                         &error),
            error.text);
    double detect = median(log.detect, asked->frames);
    double work = median(log.work, asked->frames);
    printf("| %s | %s | %s | %s | %.1f | %s |\n", asked->title, log.complete ? "yes" : "no",
           format_duration(detect).text, format_duration(work).text, work / detect,
           format_duration(log.work[asked->frames - 1]).text);
    script_free(&actions);
    lab_destroy(state);
    host_close(&setup.on);
}

void bench_demo(const host *on) {
    (void)on;
    static const run runs[] = {
        {"1,000,000, `bands`, 2 threads", "uniform", "", 1000000, MAX_TIMED, 2},
        {"1,000,000, `bvh`", "uniform", "1:5", 1000000, 9, 1},
        {"300,000, `brute`", "uniform", "1:1", 300000, 9, 1},
        {"`pile` of 300,000, `bands`", "pile", "", 300000, 9, 1},
        {"`pile` of 300,000, `brute`", "pile", "1:1", 300000, 9, 1},
        {"`pile` of 300,000, `brute`, with race and inspector", "pile", "1:1 1:click@768,446 1:tab",
         300000, 13, 1},
    };
    puts("| Demo | Complete | Detection | Whole frame | Times detection | Slowest frame "
         "|\n|---|---|--:|--:|--:|--:|");
    struct rusage usage = {0};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        time_run(&runs[i]);
        require(i > 0 || getrusage(RUSAGE_SELF, &usage) == 0, "getrusage");
    }
    printf("\nThe first of these peaks at %s of memory.\n",
           format_bytes((uint64_t)usage.ru_maxrss * 1024).text);
}
