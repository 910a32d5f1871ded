/* The top of a box file: titles, comments, `sep=` and the header, down to the first row of boxes.
 */
#ifndef PREAMBLE_H
#define PREAMBLE_H

#include "doubts.h"
#include "lines.h"

#include <broadphase.h>

typedef struct table_shape {
    columns meaning;
    char separator;
    char *first_row;    /* the reader's current line; NULL if there are no rows */
    size_t blamed_line; /* after a failure */
    char *joined; /* holds a row that spans lines; the caller frees it, even after a failure */
    size_t header_line;
    bool has_header, quoted_header;
    bool has_world;
    bp_box world; /* from the comment "# world MINX MINY MAXX MAXY" */
} table_shape;

/* `row` is scratch. */
bool read_preamble(lines *source, record *row, const reading *asked, table_shape *shape,
                   doubts *unsure, message *error);

/* Nothing but spaces, separators and empty quotes. */
bool is_blank_line(const char *line);

#endif
