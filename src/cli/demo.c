/* `broadphase`: the demo, in a window or headless. */
#include "box_file.h"
#include "loop.h"
#include "output.h"
#include "subcommands.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { HEADLESS_FRAMES = 300 };

/* Written in place and flushed row by row, so that it can be followed while the demo runs. */
typedef struct stats_file {
    const char *path;
    FILE *stream; /* opened at the first frame, so a run that cannot start overwrites nothing */
} stats_file;

static bool write_stats(void *user, const lab *state, uint64_t frame, double work_ms,
                        message *error) {
    stats_file *stats = user;
    if (!stats->stream) {
        stats->stream = strcmp(stats->path, "-") == 0 ? stdout : fopen(stats->path, "w");
        if (!stats->stream) {
            return fail(error, "%s: cannot write: %s", echo(stats->path).text, strerror(errno));
        }
        (void)fputs(
            "frame,method,boxes,checks,node_tests,pairs,colliding,complete,detect_ms,frame_ms\n",
            stats->stream);
    }
    const detection *found = &state->panes[0].frame;
    (void)fprintf(stats->stream,
                  "%" PRIu64 ",%s,%zu,%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%zu,%d,%.4f,%.4f\n",
                  frame, state->panes[0].chosen.method->name, state->stage.boxes.count,
                  found->counts.checks, found->counts.node_tests, found->counts.pairs,
                  found->colliding_count, found->complete, found->ms, work_ms);
    return check_written(stats->stream, stats->path, error);
}

static bool save_boxes(const world *boxes, const char *path, message *error) {
    output file;
    if (!output_open(&file, path, error)) {
        return false;
    }
    write_boxes(file.stream, boxes);
    return output_commit(&file, error);
}

static bool give_boxes(lab *state, const options *given, message *error) {
    if (!given->file) {
        return lab_show_scene(state, given->recipe, error);
    }
    if (!lab_show_file(state, given->file, error)) {
        return false;
    }
    if (given->save && state->stage.file.has_other_columns &&
        is_same_file(given->save, given->file)) {
        return fail(
            error, "%s: saving over it would lose its names or other columns; save to another file",
            echo(given->save).text);
    }
    if (error->text[0]) {
        announce(error->text);
        lab_notify(state, error->text, true);
    }
    return true;
}

static bool play(lab *state, const options *given, message *error) {
    stats_file stats = {given->stats, NULL};
    loop_setup setup = {.headless = given->headless,
                        .frames =
                            given->frames == 0 && given->headless ? HEADLESS_FRAMES : given->frames,
                        .actions = &given->actions,
                        .screenshot = given->screenshot,
                        .on_frame = given->stats ? write_stats : NULL,
                        .user = &stats};
    const script *actions = &given->actions;
    if (setup.frames > 0 && actions->count > 0 &&
        actions->actions[actions->count - 1].frame > setup.frames) {
        announce(say("warning: --input goes on past the last frame, %" PRIu64 "; raise --frames",
                     setup.frames)
                     .text);
    }
    bool ok = run_loop(state, &setup, error);
    if (stats.stream && stats.stream != stdout && fclose(stats.stream) != 0 && ok) {
        return fail(error, "%s: cannot write: %s", echo(stats.path).text, strerror(errno));
    }
    return ok;
}

bool run_demo(const options *given, const host *on, message *error) {
    if (!output_possible(given->screenshot, error) || !output_possible(given->save, error)) {
        return false;
    }
    lab *state =
        lab_create(&(lab_setup){.on = *on,
                                .chosen = {given->methods[0], given->library},
                                .recipe = given->recipe,
                                .file_columns = given->has_columns ? &given->file_columns : NULL,
                                .width = given->width,
                                .height = given->height,
                                .paused = given->paused,
                                .overlay = !given->no_overlay,
                                .timings = !given->no_timings});
    bool ok = (state || fail(error, "out of memory")) && give_boxes(state, given, error) &&
              play(state, given, error) &&
              (!given->save || save_boxes(&state->stage.boxes, given->save, error));
    lab_destroy(state);
    return ok;
}
