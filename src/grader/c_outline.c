/* What finding the cause needs from a file in C: its outline, and a build with the answer in it. */
#include "c_functions.h"
#include "compiler.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>

/* ---- The outline ---- */

static int line_number(const char *text, const char *place) {
    int line = 1;
    for (const char *at = text; at < place; at++) {
        if (*at == '\n') {
            line++;
        }
    }
    return line;
}

/* The number in a comment "Step 3." between `from` and the function, or 0. */
static int step_before(const char *from, const c_function *function) {
    const char *comment = strstr(from, "/* Step ");
    if (!comment || comment > function->whole.start) {
        return 0;
    }
    return (int)strtol(comment + strlen("/* Step "), NULL, 10);
}

static bool uses(const c_function *function, c_span name) {
    c_span token = next_token(function->body);
    for (; token.start < function->whole.end; token = next_token(token.end)) {
        if (have_same_tokens(token, name)) {
            return true;
        }
    }
    return false;
}

static bool uses_added_function(const task *of, const char *source, const c_function *function) {
    c_function each;
    c_function given;
    for (const char *at = source; next_function(at, &each); at = each.whole.end) {
        if (!find_function(of->skeleton, each.name, &given) && uses(function, each.name)) {
            return true;
        }
    }
    return false;
}

/* No skeleton defines a macro, so any is the student's. */
static bool uses_macro(const char *source, const c_function *function) {
    for (c_span token = next_token(source); *token.start; token = next_token(token.end)) {
        if (*token.start != '#') {
            continue;
        }
        const c_span directive = next_token(token.start + 1);
        if (token_is(directive, "define") && uses(function, next_token(directive.end))) {
            return true;
        }
    }
    return false;
}

outline outline_source(const task *of, const char *source) {
    outline made = {0};
    c_function given;
    for (const char *at = of->skeleton; next_function(at, &given); at = given.whole.end) {
        c_function written;
        if (!find_function(source, given.name, &written)) {
            return (outline){0};
        }
        assert(made.count < MAX_FUNCTIONS);
        outlined_function *function = &made.of[made.count++];
        *function =
            (outlined_function){.step = step_before(at, &given),
                                .line = line_number(source, written.name.start),
                                .last_line = line_number(source, written.whole.end),
                                .is_unchanged = have_same_tokens(given.whole, written.whole),
                                .calls_own_code = uses_added_function(of, source, &written) ||
                                                  uses_macro(source, &written)};
        (void)snprintf(function->name, sizeof function->name, "%.*s", span_length(given.name),
                       given.name.start);
    }
    return made;
}

/* ---- The build with the answer in it ----
 *
 * The student's `slot` is renamed student_slot, and the answer's follows the file as answer_slot.
 * Every call, from either, goes to a new `slot`, which chooses between them. */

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

/* The part before the body, on one line. */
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
    put(self, token_is(type, "void") ? "" : "return ");
    put(self, prefix);
    put_span(self, function->name.start, function->name.end);
    put(self, "(");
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

static void put_student_part(writer *self, const task *of, const char *source) {
    const char *copied = source;
    c_function written;
    for (const char *at = source; next_function(at, &written); at = written.whole.end) {
        c_function given;
        if (find_function(of->skeleton, written.name, &given)) {
            put_span(self, copied, written.whole.start);
            put_signature(self, &given);
            put(self, "; ");
            put_renamed(self, &written, "student_");
            copied = written.whole.end;
        }
    }
    put(self, copied);
}

/* The student's lines keep their numbers. False when memory runs out. */
static bool mix_with_answer(const task *of, const char *source, text_buffer *mixed) {
    writer out = {.to = mixed};
    put_student_part(&out, of, source);
    /* No message names a line of exercise.h. */
    put(&out, "\n\n#line 1 \"exercise.h\"\nstatic unsigned answered_functions;\n");
    unsigned bit = 1;
    c_function given;
    for (const char *at = of->skeleton; next_function(at, &given); at = given.whole.end) {
        c_function right;
        if (!find_function(of->answer, given.name, &right)) {
            right = given;
        }
        put_renamed(&out, &right, "answer_");
        put(&out, "\n");
        put_chooser(&out, &given, bit);
        bit *= 2;
    }
    return !out.has_failed;
}

bool compile_with_answer(compiler *self, const task *of, const char *source,
                         char library[PATH_BYTES]) {
    text_buffer mixed = {0};
    int line;
    message ignored;
    const bool is_compiled = mix_with_answer(of, source, &mixed) &&
                             compile(self, mixed.text, true, library, &line, &ignored);
    free(mixed.text);
    return is_compiled;
}
