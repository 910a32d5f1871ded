/* Finding the functions in a C file. This module reads only tokens and brackets, and expands no
 * macro. */
#ifndef C_FUNCTIONS_H
#define C_FUNCTIONS_H

#include <stdbool.h>
#include <stddef.h>

/* A part of a text. */
typedef struct c_span {
    const char *start, *end;
} c_span;

static inline int span_length(c_span span) {
    return (int)(span.end - span.start);
}

/* The first token at or after `at`. A preprocessor line is one token. At the end of the text, it
 * returns an empty span. */
c_span next_token(const char *at);

bool token_is(c_span token, const char *text);

/* Whether two spans differ only in comments and spaces. */
bool have_same_tokens(c_span one, c_span other);

typedef struct c_function {
    c_span whole; /* from the first token of its definition to the closing brace */
    c_span name;
    const char *body; /* the opening brace */
} c_function;

/* Finds the first function that is defined at or after `at`, and returns false if there is none.
 * `at` must point outside all braces. */
bool next_function(const char *at, c_function *found);

/* False unless the text defines a function of that name exactly once. */
bool find_function(const char *text, c_span name, c_function *found);

#endif
