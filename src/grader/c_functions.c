#include "c_functions.h"

#include <ctype.h>
#include <string.h>

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const char *after_block_comment(const char *start) {
    const char *end = strstr(start + strlen("/*"), "*/");
    return end ? end + strlen("*/") : start + strlen(start);
}

static const char *skip_spaces_and_comments(const char *at) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    for (;;) {
        if (isspace((unsigned char)*at)) {
            at++;
        } else if (starts_with(at, byte_order_mark)) {
            at += strlen(byte_order_mark);
        } else if (starts_with(at, "//")) {
            at += strcspn(at, "\n");
        } else if (starts_with(at, "/*")) {
            at = after_block_comment(at);
        } else {
            return at;
        }
    }
}

static const char *end_of_directive(const char *at) {
    while (*at && *at != '\n') {
        if (starts_with(at, "/*")) {
            at = after_block_comment(at);
        } else if (starts_with(at, "\\\n") || starts_with(at, "\\\r\n")) {
            at = strchr(at, '\n') + 1;
        } else {
            at++;
        }
    }
    return at;
}

static const char *end_of_literal(const char *at) {
    const char quote = *at;
    at++;
    while (*at && *at != quote && *at != '\n') {
        const bool is_escape = *at == '\\' && at[1] != '\0';
        if (is_escape) {
            at++;
        }
        at++;
    }
    return *at ? at + 1 : at;
}

static bool is_word_character(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

c_span next_token(const char *at) {
    const char *start = skip_spaces_and_comments(at);
    const char *end = start;
    if (*start == '#') {
        end = end_of_directive(start);
    } else if (*start == '"' || *start == '\'') {
        end = end_of_literal(start);
    } else if (is_word_character(*start)) {
        while (is_word_character(*end)) {
            end++;
        }
    } else if (*start) {
        end++;
    }
    return (c_span){start, end};
}

static bool is_same_text(c_span one, c_span other) {
    return span_length(one) == span_length(other) &&
           memcmp(one.start, other.start, (size_t)span_length(one)) == 0;
}

bool token_is(c_span token, const char *text) {
    return is_same_text(token, (c_span){text, text + strlen(text)});
}

bool have_same_tokens(c_span one, c_span other) {
    c_span a = next_token(one.start);
    c_span b = next_token(other.start);
    while (a.start < one.end && b.start < other.end) {
        if (!is_same_text(a, b)) {
            return false;
        }
        a = next_token(a.end);
        b = next_token(b.end);
    }
    return a.start >= one.end && b.start >= other.end;
}

/* The bracket that closes `opening`, or the empty token at the end of the text. */
static c_span closing_bracket(c_span opening) {
    int depth = 0;
    c_span token = opening;
    for (; *token.start; token = next_token(token.end)) {
        if (strchr("({", *token.start)) {
            depth++;
        } else if (strchr(")}", *token.start)) {
            depth--;
        }
        if (depth == 0) {
            break;
        }
    }
    return token;
}

/* A definition is a word, something in parentheses, and then something in braces. */
bool next_function(const char *at, c_function *found) {
    const char *start = next_token(at).start;
    c_span previous = {at, at};
    for (c_span token = next_token(at); *token.start; token = next_token(token.end)) {
        if (*token.start == ';' || *token.start == '#') {
            start = next_token(token.end).start;
        } else if (*token.start == '{') {
            token = closing_bracket(token);
        } else if (*token.start == '(') {
            token = closing_bracket(token);
            const c_span brace = next_token(token.end);
            if (*brace.start == '{' && is_word_character(*previous.start)) {
                *found = (c_function){.whole = {start, closing_bracket(brace).end},
                                      .name = previous,
                                      .body = brace.start};
                return true;
            }
        }
        previous = token;
    }
    return false;
}

bool find_function(const char *text, c_span name, c_function *found) {
    int count = 0;
    c_function each;
    for (const char *at = text; next_function(at, &each); at = each.whole.end) {
        if (is_same_text(each.name, name)) {
            *found = each;
            count++;
        }
    }
    return count == 1;
}
