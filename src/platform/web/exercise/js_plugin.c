/* In the WebAssembly build, a plug-in is a student's JavaScript. It runs in the same thread as this
 * program, not in a child process. The scripts beside this file limit its steps and put its errors
 * into words. A plug-in's `path` holds the library number that js_compiler.c gave it. */
#include "exercise.h"
#include "plugin_process.h"

#include <emscripten.h>
#include <stdlib.h>

/* The step limit of a run whose max_steps is 0. Such a run is part of a frame and blocks the page,
 * so it gets about a tenth of a second. */
enum { FRAME_STEPS = 2500000 };

/* The values of `Ending` in monitor.ts. */
typedef enum js_ending {
    JS_RETURNED,
    JS_BAD_INDEX,
    JS_CRASH,
    JS_OUT_OF_STACK,
    JS_OUT_OF_MEMORY,
    JS_OUT_OF_STEPS
} js_ending;

/* The run in progress. It is global because JavaScript calls the functions below. */
static struct {
    exercise *ex;
    exercise_run *run;
    int library;
    js_ending ending;
} current;

/* The calls take the name of a source file, which JavaScript does not give. */
static const char *const no_file = NULL;

/* exercise.h defines `check`, `report` and `narrate` as macros. Below, the parentheses round those
 * members keep the macros from expanding. */

EMSCRIPTEN_KEEPALIVE bool js_check(int line, int a, int b) {
    return (current.ex->calls->check)(current.ex, no_file, line, a, b);
}

EMSCRIPTEN_KEEPALIVE void js_report(int line, int a, int b) {
    (current.ex->calls->report)(current.ex, no_file, line, a, b);
}

EMSCRIPTEN_KEEPALIVE int js_setting(int which) {
    return current.ex->calls->setting(current.ex, which);
}

EMSCRIPTEN_KEEPALIVE void js_draw_cell(float min_x, float min_y, float max_x, float max_y,
                                       int depth, int count) {
    draw_cell(current.ex, (box){min_x, min_y, max_x, max_y}, depth, count);
}

EMSCRIPTEN_KEEPALIVE void js_draw_sweep(bool along_y, float at) {
    draw_sweep(current.ex, along_y, at);
}

EMSCRIPTEN_KEEPALIVE void js_narrate(int line, int about, const char *text) {
    (current.ex->calls->narrate)(current.ex, no_file, line, about, "%s", text);
}

// clang-format off
EM_JS(int, run_library,
      (int library, unsigned answered, const void *boxes, int count, const void *walls,
       double steps, bool is_frame, bool reloads, bool hides_output, bool is_drawn,
       bool is_narrated, char *text, size_t size, int *line), {
    const outcome = exerciseRuntime.run(library, {
        answered: answered, boxesAddress: boxes, count: count, worldAddress: walls, maxSteps: steps,
        isFrame: !!is_frame, reloads: !!reloads, hidesOutput: !!hides_output, isDrawn: !!is_drawn,
        isNarrated: !!is_narrated});
    stringToUTF8(outcome.message, text, size);
    HEAP32[line / HEAP32.BYTES_PER_ELEMENT] = outcome.line;
    return outcome.result;
})

EM_JS(double, steps_taken, (void), { return exerciseRuntime.stepsTaken(); })
// clang-format on

static void call_javascript(exercise *ex) {
    exercise_run *run = current.run;
    const bool is_frame = run->max_steps == 0;
    const double max_steps = is_frame ? FRAME_STEPS : (double)run->max_steps;
    current.ex = ex;
    current.ending = (js_ending)run_library(
        current.library, ex->answered, ex->boxes, ex->count, &ex->world, max_steps, is_frame,
        run->reloads, run->hides_output, ex->is_drawn, ex->is_narrated, run->error_text.text,
        sizeof run->error_text.text, &run->error_line);
}

static bp_status take_ending(exercise_run *run, js_ending ending) {
    static const fault faults[] = {[JS_CRASH] = FAULT_ABORT,
                                   [JS_OUT_OF_STACK] = FAULT_OUT_OF_STACK,
                                   [JS_OUT_OF_MEMORY] = FAULT_OUT_OF_MEMORY,
                                   [JS_OUT_OF_STEPS] = FAULT_OUT_OF_TIME};
    const bool is_too_much_work = ending == JS_OUT_OF_STEPS || ending == JS_OUT_OF_MEMORY;
    const bool is_frame = run->max_steps == 0;
    if (is_too_much_work && is_frame) {
        return BP_OVER_BUDGET;
    }
    run->error = ending == JS_BAD_INDEX ? RUN_BAD_INDEX : RUN_FAULT;
    run->fault = faults[ending];
    return BP_STOPPED;
}

bp_status run_plugin(plugin *self, exercise_run *run) {
    arena unused = {0};
    exercise_run inner = *run;
    inner.plugin = NULL;
    inner.find_pairs = call_javascript;
    inner.memory = &unused;
    inner.answered = self->answered;
    inner.hides_output = run->hides_output || self->hides_output;
    current.run = &inner;
    const char *path = self->answered ? self->path_with_answer : self->path;
    current.library = (int)strtol(path, NULL, 10);
    current.ending = JS_RETURNED;

    const double start = now_ms();
    bp_status status = run_exercise(&inner);
    current.run = NULL;
    run->ms = now_ms() - start;
    run->cpu_ms = run->ms;
    run->steps = (uint64_t)steps_taken();
    run->counts = inner.counts;
    run->error = inner.error;
    run->error_text = inner.error_text;
    run->error_line = inner.error_line;
    run->setting_read = inner.setting_read;
    run->settings_read = inner.settings_read;
    if (current.ending != JS_RETURNED) {
        status = take_ending(run, current.ending);
    }
    return status;
}

/* A JavaScript plug-in has no process of its own, so there is none to stop or to serve. */
void stop_plugin(plugin *self) {
    (void)self;
}

_Noreturn void serve_plugin(const char *path) {
    (void)path;
    abort();
}
