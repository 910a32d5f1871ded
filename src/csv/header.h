/* The top of a box file: titles, comments, `sep=` and the header. */
#ifndef HEADER_H
#define HEADER_H

#include "columns.h"
#include "edges.h"
#include "lines.h"

/* Starts zeroed. Free it with table_free. */
typedef struct table {
    line_reader lines;
    record row;    /* the line in hand */
    record titles; /* of the columns; "" for one that has none */
    record list;   /* of --columns, if it was given */
    columns at;
    char separator;
    size_t needed; /* a row has at least this many fields */
    bool has_header;
    size_t line; /* the number of the line to blame for an error */

    text_buffer comments; /* each line above the header, as a comment */
    bool has_world;
    exact_box world;
} table;

/* Reads down to the first line that may be a row, which is NULL if there is none. */
bool read_header(table *self, FILE *stream, const read_options *options, char **first_line,
                 message *error);

/* Adds a line to the comments, and takes the world from "# world MINX MINY MAXX MAXY". */
bool keep_comment(table *self, const char *line, message *error);

/* How many fields of the row in hand look like numbers where the box's should be. */
size_t count_box_numbers(const table *self);

void table_free(table *self);

#endif
