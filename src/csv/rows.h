/* Reading the rows of a box file, below its header. */
#ifndef ROWS_H
#define ROWS_H

#include "group_reader.h"
#include "row_checks.h"

typedef struct reader {
    const read_options *options;
    table file;
    const field *fields; /* of the row in hand, after any row name */
    bool has_row_names;  /* each row has a first field that the header lacks, as R writes */
    size_t first_row_number;
    bool has_comments_among_rows;
    row_checks checks;
    group_reader groups;
    exact_box *edges;
    size_t capacity;
    world *loaded;
    source_file *source;
    message *error;
} reader;

static inline const char *title_of(const reader *self, size_t column) {
    return self->file.titles.fields[column].text;
}

/* Reads from `line` to the end. The boxes are left in `edges`, and the rest in `loaded`. */
bool read_rows(reader *self, char *line);

#endif
