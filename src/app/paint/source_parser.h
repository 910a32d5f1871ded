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

/* A statement is made of whole lines, so `a = 1; b = 2;` on one line is one statement. */
typedef struct statement {
    statement_kind kind;
    const char *begin, *end;
    line_range lines;
    int depth; /* how many blocks are open at its end */
    /* Control may skip it, or leave by it: it has a condition or a jump, or is the body of a head
     * with no brace. */
    bool branches;
    bool has_label;  /* control may enter here */
    bool opens_body; /* it is a head with no brace, so the next statement is its body */
    char ending;     /* its last character of code; 0 if it has none */
} statement;

/* Moves on to the next statement, or returns false. Start from (statement){.end = source}. */
bool next_statement(statement *self);

#endif
