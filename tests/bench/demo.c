/* The section that times whole frames of the demo's real loop, headless. */
#include "loop.h"
#include "sections.h"
#include "tool_list.h"

#include <stdio.h>
#include <sys/resource.h>

enum { MAX_TIMED = 200 };

typedef struct frame_log {
    double detect[MAX_TIMED], work[MAX_TIMED];
    bool complete;
} frame_log;

static bool log_frame(void *user, const app *state, uint64_t frame, double work_ms,
                      message *error) {
    (void)error;
    frame_log *log = user;
    log->detect[frame - 1] = state->doc->panes[0].run.ms;
    log->work[frame - 1] = work_ms;
    log->complete = state->doc->panes[0].run.status == BP_OK;
    return true;
}

typedef struct run {
    const char *title, *scene, *keys;
    size_t boxes, frames;
    uint32_t threads;
    int height; /* of the picture, if it is the first screen that is timed */
} run;

static void time_run(const run *asked) {
    app_options setup = {.width = 1280, .height = 720, .overlay = true, .timings = true};
    if (asked->height) {
        setup.width = asked->height * 16 / 9;
        setup.height = asked->height;
    }
    message error;
    script actions;
    frame_log log;
    require(thread_pool_open(&setup.pool, asked->threads, &error), error.text);
    setup.config =
        (method_config){method_named("bands"),
                        with_threads((bp_options){.grid_columns = 4, .grid_rows = 4}, &setup.pool)};
    register_tools();
    app *state = app_create(&setup, &error);
    require(state && script_parse(asked->keys, &actions, &error) &&
                show_scene(state->doc,
                           (scene_options){scene_named(asked->scene), asked->boxes, 1, 10}) &&
                run_loop(state,
                         &(loop_options){true, asked->frames, &actions, .on_frame = log_frame,
                                         .user = &log},
                         &error),
            error.text);
    double detect = median(log.detect, asked->frames);
    double work = median(log.work, asked->frames);
    printf("| %s | %s | %s | %s | %.1f | %s |\n", asked->title, log.complete ? "yes" : "no",
           format_duration(detect).text, format_duration(work).text, work / detect,
           format_duration(log.work[asked->frames - 1]).text);
    script_free(&actions);
    app_destroy(state);
    thread_pool_close(&setup.pool);
}

void bench_demo(void) {
    static const run runs[] = {
        {"1,000,000, `bands`, 2 threads", "uniform", "", 1000000, MAX_TIMED, 2, 0},
        {"The first screen at 1280x720", "uniform", "1:2", 1000, MAX_TIMED, 1, 720},
        {"The first screen at 3840x2160", "uniform", "1:2", 1000, MAX_TIMED, 1, 2160},
        {"1,000,000, `bvh`", "uniform", "1:5", 1000000, 9, 1, 0},
        {"300,000, `brute`", "uniform", "1:1", 300000, 9, 1, 0},
        {"`pile` of 300,000, `bands`", "pile", "", 300000, 9, 1, 0},
        {"`pile` of 300,000, `brute`", "pile", "1:1", 300000, 9, 1, 0},
        {"`pile` of 300,000, `brute`, with race and inspector", "pile", "1:1 1:click@768,446 1:tab",
         300000, 13, 1, 0},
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
