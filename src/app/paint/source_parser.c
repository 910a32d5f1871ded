#include "source_parser.h"

#include <ctype.h>
#include <string.h>

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    return length;
}

/* The words are separated by spaces. */
static bool is_one_of(const char *token, const char *words) {
    const size_t length = word_length(token);
    for (; *words; words += word_length(words), words += *words == ' ') {
        if (word_length(words) == length && strncmp(words, token, length) == 0) {
            return true;
        }
    }
    return false;
}

bool is_comment(const char *token) {
    return token[0] == '/' && (token[1] == '*' || token[1] == '/');
}

bool is_keyword(const char *token) {
    return is_one_of(token, "bool break case char const continue default do double else enum "
                            "extern false float for goto if inline int long return short signed "
                            "sizeof static struct switch true typedef union unsigned void while");
}

bool is_call(const char *token) {
    const char *after = token + word_length(token);
    return after > token && after[strspn(after, " \t")] == '(';
}

const char *token_end(const char *text) {
    const char *end = text + 1;
    if (is_comment(text) && text[1] == '/') {
        return text + strcspn(text, "\n");
    }
    if (is_comment(text)) {
        end = strstr(text + 2, "*/");
        return end ? end + 2 : text + strlen(text);
    }
    if (*text == '"' || *text == '\'') {
        while (*end && *end != '\n' && *end != *text) {
            end += *end == '\\' && end[1] ? 2 : 1;
        }
        return end + (*end == *text);
    }
    return word_length(text) ? text + word_length(text) : end;
}

/* What is known of a statement so far. */
typedef struct scan {
    const char *first; /* its first token, which may be a comment */
    char ending;
    int parentheses, semicolons;
} scan;

/* Whether the statement ends with the line that `next_line` follows. */
static bool is_complete(const scan *seen, const char *next_line) {
    if (!seen->ending || *seen->first == '#') {
        return seen->ending != '\\';
    }
    if (seen->ending == ')') { /* a head with no brace, or a call that lacks its semicolon */
        return seen->parentheses == 0 && word_length(next_line + strspn(next_line, " \t")) > 0;
    }
    return strchr(";{}", seen->ending) && !(seen->parentheses > 0 && is_one_of(seen->first, "for"));
}

/* `before` is the ending of the statement before. */
static statement_kind kind_of(const scan *seen, char before) {
    if (!seen->ending) {
        return is_comment(seen->first) ? STATEMENT_COMMENT : STATEMENT_BLANK;
    }
    if (seen->ending != ';' || *seen->first == '}') {
        return STATEMENT_STRUCTURE;
    }
    /* Without its body, a head that has no brace would seem to govern the next statement. */
    if (seen->semicolons > 1 || before == ')') {
        return STATEMENT_PLAIN;
    }
    if (is_one_of(seen->first, "draw_cell draw_sweep")) {
        return STATEMENT_DRAW;
    }
    return is_one_of(seen->first, "narrate") ? STATEMENT_NARRATE : STATEMENT_PLAIN;
}

bool next_statement(statement *self) {
    const char *at = self->begin = self->end;
    scan seen = {.first = at + strspn(at, " \t\r")};
    self->lines.first = ++self->lines.last;
    while (*at && !(*at == '\n' && is_complete(&seen, at + 1))) {
        if (!isspace((unsigned char)*at) && !is_comment(at)) {
            seen.ending = *at;
            seen.parentheses += (*at == '(') - (*at == ')');
            seen.semicolons += *at == ';';
            self->depth += (*at == '{') - (*at == '}' && self->depth > 0);
        }
        for (const char *end = token_end(at); at < end; at++) {
            self->lines.last += *at == '\n';
        }
    }
    self->end = at + (*at == '\n');
    self->kind = kind_of(&seen, self->ending);
    self->ending = seen.ending;
    return self->end > self->begin;
}
