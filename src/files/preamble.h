/* The top of a box file: titles, comments, `sep=` and the header, down to the first row of boxes.
 */
#ifndef PREAMBLE_H
#define PREAMBLE_H

#include "columns.h"
#include "lines.h"

typedef struct table_shape {
    columns meaning;
    char separator;
    char *first_row;    /* the reader's current line; NULL if there are no rows */
    size_t blamed_line; /* after a failure */
    char *joined; /* holds a row that spans lines; the caller frees it, even after a failure */
    bool quoted_header;
    bool maybe_shifted;  /* --columns starts at the first cell and leaves numbers over */
    bool maybe_numbered; /* the first row is 0,1,2,3: a box, or pandas' names for columns? */
} table_shape;

/* `row` is scratch. `given` is NULL to go by the header. */
bool read_preamble(lines *source, record *row, const columns *given, table_shape *shape,
                   message *error);

/* Whether a line starts with #, % or //, and is not a row whose first cell does, such as "#7" or
 * "#N/A". `row` is scratch. */
bool is_comment(const char *line, const columns *meaning, char separator, record *row);

/* Nothing but spaces, separators and empty quotes. */
bool is_blank_line(const char *line);

#endif
