/* In the WebAssembly build, a student's file is JavaScript. Compiling it means parsing and
 * instrumenting it, which the scripts beside this file do. The result, a "library", is kept in a
 * list in main.ts. Where the grader expects a library's path, it gets the index in that list, as
 * text. */
/* submission.h brings in the grader's compiler.h. Including that file by name would be ambiguous,
 * because libbroadphase also has a compiler.h. */
#include "submission.h"

#include <assert.h>
#include <emscripten.h>

// clang-format off
EM_JS(int, make_library,
      (const char *source, const char *skeleton, const char *answer, char *text, size_t size,
       int *line), {
    const given = answer ? {skeleton: UTF8ToString(skeleton), source: UTF8ToString(answer)} : undefined;
    const outcome = exerciseRuntime.compile(UTF8ToString(source), given);
    stringToUTF8(outcome.message, text, size);
    HEAP32[line / HEAP32.BYTES_PER_ELEMENT] = outcome.line;
    return outcome.result;
})

EM_JS(void, list_functions, (const char *skeleton, const char *source, outline *functions), {
    for (const each of exerciseRuntime.outlineOf(UTF8ToString(skeleton), UTF8ToString(source))) {
        ccall("js_add_function", null, ["number", "string", "number", "number", "number", "boolean", "boolean"],
              [functions, each.name, each.step, each.line, each.lastLine, each.isUnchanged, each.callsOwnCode]);
    }
})
// clang-format on

EMSCRIPTEN_KEEPALIVE void js_add_function(outline *functions, const char *name, int step, int line,
                                          int last_line, bool is_unchanged, bool calls_own_code) {
    assert(functions->count < MAX_FUNCTIONS);
    outlined_function *function = &functions->of[functions->count];
    functions->count++;
    *function = (outlined_function){.step = step,
                                    .line = line,
                                    .last_line = last_line,
                                    .is_unchanged = is_unchanged,
                                    .calls_own_code = calls_own_code};
    (void)snprintf(function->name, sizeof function->name, "%s", name);
}

outline outline_source(const task *goal, const char *source) {
    outline functions = {0};
    if (goal->js_skeleton) {
        list_functions(goal->js_skeleton, source, &functions);
    }
    return functions;
}

bool compiler_open(compiler *self, const char *path, message *error) {
    (void)error;
    self->path = path;
    return true;
}

void compiler_close(compiler *self) {
    *self = (compiler){0};
}

static bool name_library(int number, char library[PATH_BYTES]) {
    if (number < 0) {
        return false;
    }
    (void)snprintf(library, PATH_BYTES, "%d", number);
    return true;
}

/* `is_checked` is ignored: all JavaScript is instrumented, because counting its steps is the only
 * way to end an endless loop. */
bool compile(compiler *self, const char *source, bool is_checked, char library[PATH_BYTES],
             int *line, message *error) {
    (void)self;
    (void)is_checked;
    const int number = make_library(source, /*skeleton=*/NULL, /*answer=*/NULL, error->text,
                                    sizeof error->text, line);
    return name_library(number, library);
}

bool compile_with_answer(compiler *self, const task *of, const char *source,
                         char library[PATH_BYTES]) {
    (void)self;
    int line;
    message ignored;
    const int number = make_library(source, of->js_skeleton, of->js_answer, ignored.text,
                                    sizeof ignored.text, &line);
    return name_library(number, library);
}
