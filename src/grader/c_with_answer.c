/* Compiling a student's C file together with the answer, so that either version of each function
 * can be run. The student's `slot`, for example, is renamed student_slot, and the answer's follows
 * the file as answer_slot. Every call of `slot` goes to a new function that chooses between them.
 */
#include "c_functions.h"
#include "compiler.h"

#include <ctype.h>

typedef struct writer {
    text_buffer *to;
    bool has_failed;
} writer;

static void put_span(writer *self, const char *start, const char *end) {
    if (!append_bytes(self->to, start, (size_t)(end - start))) {
        self->has_failed = true;
    }
}

static void put(writer *self, const char *text) {
    put_span(self, text, text + strlen(text));
}

/* Writes the function's return type, name and parameters, all on one line. */
static void put_signature(writer *self, const c_function *function) {
    for (const char *at = function->whole.start; at < function->body; at++) {
        if (isspace((unsigned char)*at)) {
            put(self, " ");
        } else {
            put_span(self, at, at + 1);
        }
    }
}

static void put_renamed(writer *self, const c_function *function, const char *prefix) {
    put_span(self, function->whole.start, function->name.start);
    put(self, prefix);
    put_span(self, function->name.start, function->whole.end);
}

/* A statement that hands the function's parameters on to one version of it, and returns. */
static void put_call(writer *self, const c_function *function, const char *prefix) {
    c_span type = next_token(function->whole.start);
    if (token_is(type, "static")) {
        type = next_token(type.end);
    }
    if (!token_is(type, "void")) {
        put(self, "return ");
    }
    put(self, prefix);
    put_span(self, function->name.start, function->name.end);
    put(self, "(");
    /* A parameter's name is the token before a comma or the closing parenthesis. */
    c_span previous = function->name;
    for (c_span token = next_token(previous.end); token.start < function->body;
         token = next_token(token.end)) {
        if (token_is(token, ",") || token_is(token, ")")) {
            put_span(self, previous.start, token.end);
        }
        previous = token;
    }
    put(self, ";\n");
}

static void put_chooser(writer *self, const c_function *given, unsigned bit) {
    put_signature(self, given);
    put(self, "{\n");
    if (token_is(given->name, "find_pairs")) {
        put(self, "answered_functions = ex->answered;\n");
    }
    put(self, format("if (answered_functions & %uu) ", bit).text);
    put_call(self, given, "answer_");
    put(self, "else ");
    put_call(self, given, "student_");
    put(self, "}\n");
}

static void put_student_part(writer *self, const task *goal, const char *source) {
    const char *copied = source;
    c_function written;
    for (const char *at = source; next_function(at, &written); at = written.whole.end) {
        c_function given;
        if (find_function(goal->skeleton, written.name, &given)) {
            put_span(self, copied, written.whole.start);
            put_signature(self, &given);
            put(self, "; ");
            put_renamed(self, &written, "student_");
            copied = written.whole.end;
        }
    }
    put(self, copied);
}

/* Writes into `mixed` the student's file, followed by the answer's functions and the functions that
 * choose between the two versions. The student's lines keep their numbers. False when memory runs
 * out. */
static bool mix_with_answer(const task *goal, const char *source, text_buffer *mixed) {
    writer out = {.to = mixed};
    put_student_part(&out, goal, source);
    /* Messages never name a line of exercise.h, so the answer poses as a part of that file. */
    put(&out, "\n\n#line 1 \"exercise.h\"\nstatic unsigned answered_functions;\n");
    unsigned bit = 1;
    c_function given;
    for (const char *at = goal->skeleton; next_function(at, &given); at = given.whole.end) {
        c_function right;
        if (!find_function(goal->answer, given.name, &right)) {
            right = given;
        }
        put_renamed(&out, &right, "answer_");
        put(&out, "\n");
        put_chooser(&out, &given, bit);
        bit *= 2;
    }
    return !out.has_failed;
}

bool compile_with_answer(compiler *self, const task *goal, const char *source,
                         char library[PATH_BYTES]) {
    text_buffer mixed = {0};
    int line;
    message ignored;
    bool is_compiled = false;
    if (mix_with_answer(goal, source, &mixed)) {
        const bool is_checked = true;
        is_compiled = compile(self, mixed.text, is_checked, library, &line, &ignored);
    }
    free(mixed.text);
    return is_compiled;
}
