/* Making the outline of a student's file in C. */
#include "c_functions.h"
#include "compiler.h"

#include <assert.h>
#include <stdio.h>

static int line_number(const char *text, const char *place) {
    int line = 1;
    for (const char *at = text; at < place; at++) {
        if (*at == '\n') {
            line++;
        }
    }
    return line;
}

/* The number in a comment such as "Step 3." between `from` and the function, or 0 if there is none.
 */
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

static bool uses_added_function(const task *goal, const char *source, const c_function *function) {
    c_function each;
    c_function given;
    for (const char *at = source; next_function(at, &each); at = each.whole.end) {
        const bool is_in_skeleton = find_function(goal->skeleton, each.name, &given);
        if (!is_in_skeleton && uses(function, each.name)) {
            return true;
        }
    }
    return false;
}

/* Whether the function uses a macro that the file defines. No skeleton defines a macro, so any such
 * macro is the student's own. */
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

outline outline_source(const task *goal, const char *source) {
    outline made = {0};
    c_function given;
    for (const char *at = goal->skeleton; next_function(at, &given); at = given.whole.end) {
        c_function written;
        if (!find_function(source, given.name, &written)) {
            return (outline){0};
        }
        assert(made.count < MAX_FUNCTIONS);
        outlined_function *function = &made.of[made.count];
        made.count++;
        *function =
            (outlined_function){.step = step_before(at, &given),
                                .line = line_number(source, written.name.start),
                                .last_line = line_number(source, written.whole.end),
                                .is_unchanged = have_same_tokens(given.whole, written.whole),
                                .calls_own_code = uses_added_function(goal, source, &written) ||
                                                  uses_macro(source, &written)};
        (void)snprintf(function->name, sizeof function->name, "%.*s", span_length(given.name),
                       given.name.start);
    }
    return made;
}
