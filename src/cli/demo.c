/* `broadphase`: the demo, in a window or headless. */
#include "box_file.h"
#include "document_view.h"
#include "files.h"
#include "group_prompt.h"
#include "live_marks.h"
#include "loop.h"
#include "output.h"
#include "plugin.h"
#include "subcommands.h"
#include "views.h"

#include <inttypes.h>

enum { HEADLESS_FRAMES = 300 };

/* The output of --stats. It is flushed after each row, so that it can be read while the demo
 * runs. */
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
    if (!output_flush(&stats->file, error)) {
        output_discard(&stats->file);
        return false;
    }
    return true;
}

/* A box file may store methods and settings. The options override them. */
static void show_given_view(app *state, const options *given) {
    view shown = given->shown;
    describe_panes(state->doc, &shown);
    if (given->plugin) {
        shown.panes[0].method = method_named(PLUGIN_NAME);
    }
    read_view_words(&given->words, &shown);
    show_document_view(state, &shown);
    show_window_and_place(state, &shown, /*guide_boxes=*/NULL);
}

static bool show_given_scene(app *state, const options *given, message *error) {
    if (!set_drawing(state->doc, &given->shown, /*boxes=*/NULL, &state->pool)) {
        return fail(error, "out of memory for %s boxes", format_number(given->scene.boxes).text);
    }
    return true;
}

/* Opens FILE. The window may have to ask the user how the file's rows are grouped, and then shows
 * no boxes until the user answers. `unanswered` gets the error to report if the run ends with no
 * answer. */
static bool show_given_file(app *state, const options *given, message *unanswered, message *error) {
    read_options reading = given->reading;
    reading.may_ask = !given->headless;
    message note;
    if (app_open_file(state, given->file, reading, &note) == OPEN_FAILED) {
        *error = note;
        return false;
    }
    /* Only now is it known whether saving over the file would lose anything. */
    if (!check_outputs(error)) {
        return false;
    }
    log_message(note.text);
    if (file_in_question(state)) {
        refuse_guessed_groups(file_in_question(state), given->file, unanswered);
    }
    return true;
}

static uint64_t frames_to_run(const options *given) {
    if (given->frames == 0 && given->headless) {
        return HEADLESS_FRAMES;
    }
    return given->frames;
}

static void warn_of_unplayed_input(const options *given) {
    const script *actions = &given->actions;
    const uint64_t frames = frames_to_run(given);
    if (frames == 0 || actions->count == 0) {
        return;
    }
    if (actions->actions[actions->count - 1].frame > frames) {
        const short_string warning = format(
            "warning: --input goes on past the last frame, %" PRIu64 "; raise --frames", frames);
        log_message(warning.text);
    }
}

/* A pane's `colliding` array is allocated by its first search. */
static bool has_searched(const document *doc) {
    return doc->panes[0].colliding != NULL;
}

/* Nothing is written if the run ended before its first frame. */
static bool save_last_frame(const app *state, const char *path, message *error) {
    const document *doc = &state->user_doc;
    const bool has_run = has_searched(state->doc) || has_searched(doc);
    if (!has_run) {
        return true;
    }
    short_string name;
    if (!write_document(doc, path, &name, error)) {
        return false;
    }
    log_message(describe_saved_group(&doc->drawing).text);
    return true;
}

/* If one output fails, the others are still written. */
static bool play(app *state, const options *given, const message *unanswered, message *error) {
    stats_file stats = {.path = given->stats};
    const loop_options setup = {.headless = given->headless,
                                .frames = frames_to_run(given),
                                .actions = &given->actions,
                                .screenshot = given->screenshot,
                                .on_frame = given->stats ? write_stats : NULL,
                                .user = &stats,
                                .record = given->record,
                                .saves = given->save != NULL,
                                .suit_screen = !given->has_window};
    bool ok = run_loop(state, &setup, error);
    message cause;
    if (stats.file.stream && !output_commit(&stats.file, &cause)) {
        ok = add_error(ok, error, &cause);
    }
    if (!has_drawing(&state->user_doc)) {
        return add_error(ok, error, unanswered);
    }
    if (given->save && !save_last_frame(state, given->save, &cause)) {
        ok = add_error(ok, error, &cause);
    }
    return ok;
}

static bool start_and_play(app *state, const options *given, message *error) {
    message unanswered = {""};
    bool has_boxes;
    if (given->file) {
        has_boxes = show_given_file(state, given, &unanswered, error);
    } else {
        has_boxes = show_given_scene(state, given, error);
    }
    if (!has_boxes) {
        return false;
    }
    show_given_view(state, given);
    if (given->exercise && !watch_exercise(state, given->exercise, given->task, error)) {
        return false;
    }
    warn_of_unplayed_input(given);
    state->asks_before_quitting = !given->headless;
    state->saves_at_end = given->save != NULL;
    if (!play(state, given, &unanswered, error)) {
        return false;
    }
    const submission *marked = live_marks_of(state)->latest;
    if (given->exercise && given->headless && marked) {
        return print_submission(stderr, marked, given->exercise, error);
    }
    return true;
}

bool run_demo(const options *given, const thread_pool *pool, message *error) {
    const app_options setup = {.pool = *pool,
                               .config = {given->shown.panes[0].method, given->library},
                               .versus = given->shown.panes[1].method,
                               .text_scale = given->shown.text_scale,
                               .width = given->width,
                               .height = given->height,
                               .overlay = !given->shown.hides_overlay,
                               .waits_for_results = given->headless};
    app *state = app_create(&setup, error);
    if (!state) {
        return false;
    }
    const bool ok = start_and_play(state, given, error);
    app_destroy(state);
    return ok;
}
