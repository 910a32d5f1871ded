/* Splits C source into tokens and statements, well enough to show it. Any text is accepted. */
#ifndef SOURCE_PARSER_H
#define SOURCE_PARSER_H

#include <stdbool.h>

/* Returns the end of the word, comment, quotation or other character that begins at `text`. */
const char *token_end(const char *text);

bool is_comment(const char *token);
bool is_keyword(const char *token);
bool is_call(const char *token);

typedef enum statement_kind {
    STATEMENT_BLANK,
    STATEMENT_COMMENT,
    STATEMENT_PLAIN,
    STATEMENT_STRUCTURE, /* the head or the end of a block, or a directive */
    STATEMENT_NARRATE,
    STATEMENT_DRAW /* a call of draw_cell or draw_sweep */
} statement_kind;

typedef struct line_range {
    int first, last; /* counting from 1 */
} line_range;

/* It is made of whole lines, so two that share a line are read as one. */
typedef struct statement {
    statement_kind kind;
    const char *begin, *end;
    line_range lines;
    int depth;   /* how many blocks are open at its end */
    char ending; /* its last character of code; 0 if it has none */
} statement;

/* Moves on to the next statement, or returns false. Start from (statement){.end = source}. */
bool next_statement(statement *self);

#endif
