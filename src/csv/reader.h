/* The state of reading one box file. A function that takes a reader and fails has set its `error`,
 * and left `lines.number` at the line to report. */
#ifndef READER_H
#define READER_H

#include "columns.h"
#include "edges.h"

/* A field that a later error may need to quote. */
typedef struct location {
    size_t line; /* 0 if there is none */
    short_string text;
} location;

/* A number in the current row, and the column that it is from. */
typedef struct row_number {
    decimal number;
    size_t column;
} row_number;

typedef struct reader {
    const read_options *options;
    world *loaded;
    source_file *source;
    message error;

    /* header.c */
    columns at;
    char separator;
    bool has_header;
    exact_box walls; /* from "# world", if source->has_world */

    /* rows.c */
    const field *fields; /* of the current row, after any row name */
    bool has_row_names;  /* each row has a first field that the header lacks, as R writes */
    size_t first_row_name;
    bool has_comments_among_rows;
    exact_box *edges;
    size_t capacity;

    /* row_checks.c */
    double sums[4];
    location first_mark[2][2]; /* by whether it is a comma, and whether it is ambiguous */
    bool has_whole_numbers;
    size_t comment_like_rows;
    location first_comment_like;
    short_string first_depth[2];

    /* group_reader.c */
    uint32_t *slots; /* a hash table of group numbers plus one, at most half full */
    size_t slot_count;
    uint32_t *group_of; /* for each row */

    line_reader lines;
    record row;    /* the current line */
    record titles; /* "" for a column that has none */
    record list;   /* of --columns */
} reader;

static inline const char *title_of(const reader *self, size_t column) {
    return self->titles.fields[column].text;
}

/* Reads the top of the file. *line is the line that read_rows must start with, or NULL. */
bool read_header(reader *self, const char **line);

/* Keeps a line for saving, as a comment, and takes the walls from "# world MINX MINY MAXX MAXY". */
bool keep_comment(reader *self, const char *line);

/* How many fields of the current row look like numbers, of those that should hold the box. */
size_t count_box_numbers(const reader *self);

/* Reads from `line` to the end. The boxes are left in `edges`, and the rest in `loaded`. */
bool read_rows(reader *self, const char *line);

/* Refuses a totals row, and a box that is rotated or has depth. */
bool check_row(reader *self, const row_number box[4]);

/* Refuses a file whose decimal mark, or whose comments, could be read in two ways. */
bool check_all_rows(reader *self);

/* Whether a field says "Total", "Sum (all)" or the like. */
bool is_totals_label(const char *text);

/* The --columns option that names the columns in use, with columns `a` and `b` swapped. */
short_string columns_option(const reader *self, size_t a, size_t b);

/* Puts the current row in its group. */
bool read_group(reader *self);

/* Lists each group's rows. Guessed columns that have only one value are dropped first. */
bool finish_groups(reader *self);

#endif
