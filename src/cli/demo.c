/* `broadphase`: the demo, in a window or headless. */
#include "box_file.h"
#include "group_prompt.h"
#include "loop.h"
#include "output.h"
#include "subcommands.h"

#include <inttypes.h>

enum { HEADLESS_FRAMES = 300 };

/* Flushed row by row, so that it can be followed while the demo runs. */
typedef struct stats_file {
    const char *path;
    output file; /* opened at the first frame, so a run that cannot start overwrites nothing */
} stats_file;

static bool write_stats(void *user, const lab *state, uint64_t frame, double work_ms,
                        message *error) {
    stats_file *stats = user;
    if (!stats->file.stream) {
        if (!output_open(&stats->file, stats->path, WRITES_LOG, error)) {
            return false;
        }
        (void)fputs(
            "frame,method,boxes,checks,node_tests,pairs,colliding,complete,detect_ms,frame_ms\n",
            stats->file.stream);
    }
    const detection *found = &state->panes[0].frame;
    (void)fprintf(stats->file.stream,
                  "%" PRIu64 ",%s,%zu,%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%zu,%d,%.4f,%.4f\n",
                  frame, state->panes[0].config.method->name, state->stage.boxes.count,
                  found->counts.checks, found->counts.node_tests, found->counts.pairs,
                  found->colliding_count, found->complete, found->ms, work_ms);
    const bool ok = output_flush(&stats->file, error);
    if (!ok) {
        output_discard(&stats->file);
    }
    return ok;
}

static bool give_boxes(lab *state, const options *given, message *error) {
    if (!given->file) {
        return lab_show_scene(state, given->recipe, error);
    }
    read_options reading = given->reading;
    reading.may_ask = !given->headless;
    /* Only now is it known whether saving over the file would lose anything. */
    if (!lab_open_file(state, given->file, reading, error) || !check_outputs(error)) {
        return false;
    }
    log_message(error->text);
    if (!lab_is_open(state, TOOL_GROUP_PROMPT)) {
        return true;
    }
    /* The window is empty while it asks. If the run ends before an answer, this is its error. */
    const group_prompt *prompt = state->tools[TOOL_GROUP_PROMPT];
    refuse_guessed_groups(&prompt->loaded, given->file, error);
    return true;
}

static bool play(lab *state, const options *given, message *error) {
    stats_file stats = {.path = given->stats};
    loop_setup setup = {.headless = given->headless,
                        .frames =
                            given->frames == 0 && given->headless ? HEADLESS_FRAMES : given->frames,
                        .actions = &given->actions,
                        .screenshot = given->screenshot,
                        .on_frame = given->stats ? write_stats : NULL,
                        .user = &stats,
                        .record = given->record,
                        .saves = given->save != NULL,
                        .suit_screen = !given->has_window};
    const script *actions = &given->actions;
    if (setup.frames > 0 && actions->count > 0 &&
        actions->actions[actions->count - 1].frame > setup.frames) {
        log_message(format("warning: --input goes on past the last frame, %" PRIu64
                           "; raise --frames",
                           setup.frames)
                        .text);
    }
    const message unanswered = *error;
    message cause;
    bool ok = run_loop(state, &setup, error);
    if (stats.file.stream && !output_commit(&stats.file, &cause)) {
        ok = add_error(ok, error, &cause);
    }
    lab_close_layer(state, LAYER_LESSON); /* --save is for the user's boxes, not a page's */
    if (state->stage.boxes.revision == 0) {
        return add_error(ok, error, &unanswered);
    }
    const bool has_run = state->panes[0].frame.colliding != NULL;
    if (has_run && given->save && !save_boxes(&state->stage.boxes, given->save, &cause)) {
        ok = add_error(ok, error, &cause);
    }
    return ok;
}

bool run_demo(const options *given, const host *on, message *error) {
    lab *state = lab_create(&(lab_setup){.on = *on,
                                         .config = {given->methods[0], given->library},
                                         .versus = given->versus,
                                         .text_scale = given->text_scale,
                                         .recipe = given->recipe,
                                         .width = given->width,
                                         .height = given->height,
                                         .paused = given->paused,
                                         .overlay = !given->no_overlay,
                                         .timings = !given->no_timings});
    bool ok = (state || fail(error, "out of memory")) && give_boxes(state, given, error) &&
              play(state, given, error);
    lab_destroy(state);
    return ok;
}
