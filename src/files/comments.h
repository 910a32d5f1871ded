/* Lines that start with #, % or //. Most are comments, but a row's first cell may start so too. */
#ifndef COMMENTS_H
#define COMMENTS_H

#include "columns.h"

typedef enum line_kind {
    UNMARKED,
    MARKED_ROW,    /* a row whose first cell is "#7", "#N/A", "//b" or "% done" */
    COMMENTED_ROW, /* a comment that holds a full row */
    COMMENT
} line_kind;

/* The text after a comment mark, or NULL if there is no mark. */
const char *comment_in(const char *line);

/* `row` is scratch. */
line_kind classify_line(const char *line, const columns *meaning, char separator, record *row);

#endif
