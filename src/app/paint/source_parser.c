#include "source_parser.h"

#include "text.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

static const char *const keywords[] = {
    "bool", "break", "case", "char", "const", "continue", "default", "do", "double", "else", "enum",
    "extern", "false", "float", "for", "goto", "if", "inline", "int", "long", "return", "short",
    "signed", "sizeof", "static", "struct", "switch", "true", "typedef", "union", "unsigned",
    "void", "while",
    /* JavaScript's */
    "class", "function", "let", "new", "null", "of"};

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    return length;
}

static bool is_word(const char *token, const char *word) {
    if (token[0] != word[0]) {
        return false;
    }
    const size_t length = strlen(word);
    return strncmp(token, word, length) == 0 && word_length(token) == length;
}

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}

bool is_comment(const char *token) {
    return token[0] == '/' && (token[1] == '*' || token[1] == '/');
}

bool is_keyword(const char *token) {
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (is_word(token, keywords[i])) {
            return true;
        }
    }
    return false;
}

bool is_call(const char *token) {
    const size_t length = word_length(token);
    return length > 0 && *skip_blanks(token + length) == '(';
}

static const char *comment_end(const char *text) {
    if (text[1] == '/') {
        return text + strcspn(text, "\n");
    }
    const char *closing = strstr(text + 2, "*/");
    if (!closing) {
        return text + strlen(text);
    }
    return closing + 2;
}

/* A quotation that is never closed ends with its line. */
static const char *quotation_end(const char *text) {
    const char quote = text[0];
    const char *cursor = text + 1;
    while (*cursor != '\0' && *cursor != '\n') {
        if (*cursor == quote) {
            return cursor + 1;
        }
        const bool is_escape = cursor[0] == '\\' && cursor[1] != '\0';
        cursor += is_escape ? 2 : 1;
    }
    return cursor;
}

const char *token_end(const char *text) {
    assert(*text != '\0');
    if (is_comment(text)) {
        return comment_end(text);
    }
    if (*text == '"' || *text == '\'' || *text == '`') {
        return quotation_end(text);
    }
    const size_t length = word_length(text);
    if (length > 0) {
        return text + length;
    }
    return text + 1;
}

/* What is known of a statement so far. */
typedef struct scan {
    const char *first; /* its first token, which may be a comment */
    char ending;       /* the first character of its latest token of code, or 0 */
    int open_parentheses, semicolons;
    int depth;     /* how many blocks are open */
    bool has_head; /* it has if, else, for, while or do */
    bool has_jump, has_label;
} scan;

static void note_control_word(scan *seen, const char *token) {
    static const char *const heads[] = {"if", "else", "for", "while", "do"};
    static const char *const jumps[] = {"break", "continue", "goto", "return"};
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        seen->has_head |= is_word(token, heads[i]);
    }
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        seen->has_jump |= is_word(token, jumps[i]);
    }
    if (token == seen->first) {
        seen->has_label = is_word(token, "case") || token[word_length(token)] == ':';
    }
}

static void note_token(scan *seen, const char *token) {
    if (isspace((unsigned char)*token) || is_comment(token)) {
        return;
    }
    seen->ending = *token;
    if (isalpha((unsigned char)*token)) {
        note_control_word(seen, token);
    }
    if (*token == '(') {
        seen->open_parentheses++;
    } else if (*token == ')') {
        seen->open_parentheses--;
    } else if (*token == ';') {
        seen->semicolons++;
    } else if (*token == '{') {
        seen->depth++;
    } else if (*token == '}' && seen->depth > 0) {
        seen->depth--;
    }
}

/* Called at the end of a line: whether the statement ends there, or goes on in `next_line`. */
static bool is_complete(const scan *seen, const char *next_line) {
    if (!seen->ending) {
        return true;
    }
    if (*seen->first == '#') {
        return seen->ending != '\\';
    }
    /* The line may be a block's head with no brace, or a JavaScript statement with no semicolon. It
     * is complete if no parenthesis is open and the next line does not look like a continuation. */
    if (seen->ending == ')' || seen->ending == ']' || isalnum((unsigned char)seen->ending)) {
        const char *next = skip_blanks(next_line);
        const bool starts_anew = word_length(next) > 0 || *next == '}' || *next == '\n';
        return seen->open_parentheses == 0 && starts_anew;
    }
    if (seen->open_parentheses > 0 && is_word(seen->first, "for")) {
        return false; /* a semicolon in a loop's head does not end the statement */
    }
    return seen->ending == ';' || seen->ending == '{' || seen->ending == '}';
}

static statement_kind kind_of(const scan *seen, char previous_ending) {
    if (!seen->ending) {
        return is_comment(seen->first) ? STATEMENT_COMMENT : STATEMENT_BLANK;
    }
    if (seen->ending != ';' || *seen->first == '}') {
        return STATEMENT_STRUCTURE;
    }
    /* A listing hides STATEMENT_DRAW and STATEMENT_NARRATE. Such a call counts as plain if other
     * code shares its line, or if it is the body of an `if` with no braces. Without its body, the
     * `if` would seem to govern the next statement. */
    if (seen->semicolons > 1 || previous_ending == ')') {
        return STATEMENT_PLAIN;
    }
    static const char *const draw_calls[] = {"draw_cell", "draw_sweep", "drawCell", "drawSweep",
                                             "drawNode"};
    for (size_t i = 0; i < COUNT_OF(draw_calls); i++) {
        if (is_word(seen->first, draw_calls[i])) {
            return STATEMENT_DRAW;
        }
    }
    if (is_word(seen->first, "narrate")) {
        return STATEMENT_NARRATE;
    }
    return STATEMENT_PLAIN;
}

static int count_newlines(const char *begin, const char *end) {
    int count = 0;
    for (const char *cursor = begin; cursor < end; cursor++) {
        if (*cursor == '\n') {
            count++;
        }
    }
    return count;
}

bool next_statement(statement *self) {
    const char *begin = self->end;
    scan seen = {.first = begin + strspn(begin, " \t\r"), .depth = self->depth};
    const char *cursor = begin;
    while (*cursor != '\0') {
        if (*cursor == '\n' && is_complete(&seen, cursor + 1)) {
            break;
        }
        note_token(&seen, cursor);
        cursor = token_end(cursor);
    }
    const int first_line = self->lines.last + 1;
    const statement_kind kind = kind_of(&seen, self->ending);
    bool opens_body = self->opens_body; /* a comment may come between a head and its body */
    if (seen.ending) {
        opens_body = seen.has_head && !strchr(";{}", seen.ending);
    }
    const bool branches = seen.has_head || seen.has_jump || self->opens_body;
    *self = (statement){.kind = kind,
                        .begin = begin,
                        .end = *cursor == '\n' ? cursor + 1 : cursor,
                        .lines = {first_line, first_line + count_newlines(begin, cursor)},
                        .depth = seen.depth,
                        .branches = branches,
                        .has_label = seen.has_label,
                        .opens_body = opens_body,
                        .ending = seen.ending};
    return self->end > self->begin;
}
