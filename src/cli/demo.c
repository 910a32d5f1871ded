/* `broadphase`: the demo, in a window or headless. */
#include "box_file.h"
#include "files.h"
#include "live_marks.h"
#include "loop.h"
#include "output.h"
#include "subcommands.h"
#include "tools.h"

#include <inttypes.h>

enum { HEADLESS_FRAMES = 300 };

/* Flushed row by row, so that it can be followed while the demo runs. */
typedef struct stats_file {
    const char *path;
    output file; /* opened at the first frame, so a run that cannot start overwrites nothing */
} stats_file;

static bool write_stats(void *user, const app *state, uint64_t frame, double work_ms,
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
    const pane *first = &state->doc->panes[0];
    const bp_counts *counts = &first->run.counts;
    (void)fprintf(stats->file.stream,
                  "%" PRIu64 ",%s,%zu,%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%zu,%d,%.4f,%.4f\n",
                  frame, first->config.method->name, state->doc->drawing.boxes.count,
                  counts->checks, counts->node_tests, counts->pairs, first->colliding_count,
                  first->run.status == BP_OK, first->run.ms, work_ms);
    const bool ok = output_flush(&stats->file, error);
    if (!ok) {
        output_discard(&stats->file);
    }
    return ok;
}

/* A file may have brought its own method and setting. */
static void apply_given_options(document *doc, const options *given) {
    const bp_options *asked = &given->library;
    method_config config = doc->panes[0].config;
    if (given->has_method || given->plugin) {
        config.method = given->methods[0];
    }
    if (given->has_grid) {
        config.options.grid_columns = asked->grid_columns;
        config.options.grid_rows = asked->grid_rows;
    }
    if (given->has_axis) {
        config.options.axis = asked->axis;
    }
    if (asked->capacity) {
        config.options.capacity = asked->capacity;
    }
    if (asked->max_depth) {
        config.options.max_depth = asked->max_depth;
    }
    if (asked->strict) {
        config.options.strict = asked->strict;
    }
    set_first_pane(doc, config);
}

static bool give_boxes(app *state, const options *given, message *error) {
    if (!given->file) {
        return show_scene(state->doc, given->scene) ||
               fail(error, "out of memory for %s boxes", format_number(given->scene.boxes).text);
    }
    read_options reading = given->reading;
    reading.may_ask = !given->headless;
    reading.in_window = is_web_page;
    /* Only now is it known whether saving over the file would lose anything. */
    if (!app_open_file(state, given->file, reading, error) || !check_outputs(error)) {
        return false;
    }
    log_message(error->text);
    apply_given_options(state->doc, given);
    /* The window is empty while it asks. If the run ends before an answer, this is its error. */
    if (file_in_question(state)) {
        refuse_guessed_groups(file_in_question(state), given->file, error);
    }
    return true;
}

static bool play(app *state, const options *given, message *error) {
    stats_file stats = {.path = given->stats};
    loop_options setup = {.headless = given->headless,
                          .frames = given->frames == 0 && given->headless ? HEADLESS_FRAMES
                                                                          : given->frames,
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
    if (given->lesson_page > 0) {
        state->lesson_page = given->lesson_page - 1;
        open_tool(state, &lesson_tool);
    }
    state->asks_before_quitting = !given->headless;
    state->saves_at_end = given->save != NULL;
    const message unanswered = *error;
    message cause;
    bool ok = run_loop(state, &setup, error);
    if (stats.file.stream && !output_commit(&stats.file, &cause)) {
        ok = add_error(ok, error, &cause);
    }
    const document *doc = &state->user_doc;
    if (given->file && !doc->drawing.file && !doc->drawing.boxes.boxes) {
        return add_error(ok, error, &unanswered);
    }
    const bool has_run = state->doc->panes[0].colliding || doc->panes[0].colliding;
    if (has_run && given->save) {
        short_string name;
        if (write_document(doc, given->save, &name, &cause)) {
            log_message(describe_saved_group(&doc->drawing).text);
        } else {
            ok = add_error(ok, error, &cause);
        }
    }
    return ok;
}

bool run_demo(const options *given, const thread_pool *pool, message *error) {
    app *state = app_create(&(app_options){.pool = *pool,
                                           .config = {given->methods[0], given->library},
                                           .versus = given->versus,
                                           .text_scale = given->text_scale,
                                           .theme = given->theme,
                                           .width = given->width,
                                           .height = given->height,
                                           .paused = given->paused,
                                           .overlay = !given->no_overlay,
                                           .timings = !given->no_timings,
                                           .waits_for_marks = given->headless},
                            error);
    bool ok = state && give_boxes(state, given, error) &&
              (!given->exercise || watch_exercise(state, given->exercise, error)) &&
              play(state, given, error);
    if (ok && given->exercise && given->headless && state->marks->latest) {
        ok = print_submission(stderr, state->marks->latest, given->exercise, error);
    }
    app_destroy(state);
    return ok;
}
