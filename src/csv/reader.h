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

/* For one decimal mark, the point or the comma: the first number in the file where it is certainly
 * a decimal mark, and the first where it may not be. */
typedef struct mark_uses {
    location certain;   /* such as 1.5 */
    location ambiguous; /* such as 1.500, where the mark may separate thousands */
} mark_uses;

/* A number in the current row, and the column that it is from. */
typedef struct row_number {
    decimal number;
    size_t column;
} row_number;

/* Statistics of one of the four box columns, over the rows so far. */
typedef struct column_summary {
    double sum, sum_of_squares, min, max;
} column_summary;

typedef struct reader {
    const read_options *options;
    world *loaded;
    source_file *source;
    message error;

    /* header.c */
    columns at; /* which column holds what */
    char separator;
    bool has_header;
    size_t header_line;
    exact_box walls; /* from "# world", if source->has_world */

    /* rows.c */
    const field *fields; /* of the current row, after any row name */
    bool has_row_names;  /* each row has a first field that the header lacks, as R writes */
    bool has_comments_among_rows;
    size_t first_row_name; /* if the row names are counting numbers, the first one: 0 or 1 */
    exact_box *edges;      /* for each row */
    size_t capacity;       /* of each array that has an item for every row */

    /* summary_rows.c */
    column_summary summaries[4];

    /* row_checks.c */
    mark_uses points, commas;
    size_t comment_like_rows; /* rows like "#7,0,0,4,4", which were read as boxes */
    location first_comment_like;
    short_string first_depth[2]; /* the first row's values in the columns at.depth */
    bool has_whole_numbers;

    /* two_readings.c */
    bool has_fraction;        /* some box's number is not whole */
    bool exceeds_unit_square; /* some box's number is well outside 0 to 1 */
    bool has_hexadecimal_layer;
    /* For each axis, the first number so large that rounding it to 15 digits may change its whole
     * part. */
    location first_rounded[2];

    /* group_reader.c */
    uint32_t *slots; /* a hash table of group numbers plus one, at most half full */
    size_t slot_count;
    uint32_t *group_of; /* for each row */
    /* For each group, its first row's values in `checked.scenes`, each ended by '\0'. */
    text_buffer scene_values;
    uint32_t *scene_value_starts;

    checked_columns checked;
    line_reader lines;
    record row;    /* the current line */
    record titles; /* "" for a column that has none */
    record list;   /* the names given with --columns */
} reader;

static inline const char *title_of(const reader *self, size_t column) {
    return self->titles.fields[column].text;
}

/* The current row's field, or "" if the row ends before it. */
static inline const char *field_or_empty(const reader *self, size_t column) {
    const size_t count = self->row.count - (size_t)(self->fields - self->row.fields);
    return column < count ? self->fields[column].text : "";
}

/* header.c */

/* Reads the top of the file. *line is the line that read_rows must start with, or NULL. */
bool read_header(reader *self, const char **line);

/* Keeps a line so that saving can write it back as a comment. If the line is
 * "# world MINX MINY MAXX MAXY", this also sets `walls`. */
bool keep_comment(reader *self, const char *line);

/* Looks at the current row's fields in the box's columns, and counts those that look like
 * numbers. */
size_t count_box_numbers(const reader *self);

/* wrong_file.c */

/* These two set an error that quotes the first row, from `row`, and asks what its columns are.
 * ask_for_known_titles is for a file whose header, in `titles`, names no box. Both return false. */
bool ask_for_header(reader *self);
bool ask_for_known_titles(reader *self);

/* Sets the message for a file that could not be read, and returns false. It is the reader's error,
 * unless the file is not a table at all. */
bool explain_failure(const reader *self, const char *label, message *note);

/* rows.c */

/* Reads the rows from `line` to the end of the file. The boxes' edges go in `edges`. Their
 * velocities, filters, names and groups go in `loaded`. */
bool read_rows(reader *self, const char *line);

/* row_values.c */

/* Adds the box that is in `fields`, with its velocity, filter, name and group. */
bool add_box(reader *self);

/* row_checks.c */

/* Remembers the first number with each kind of decimal mark, for check_all_rows. */
void note_decimal_mark(reader *self, const decimal *number, const char *text);

/* Refuses a totals row, and a box that is rotated or has depth. */
bool check_row(reader *self, const row_number box[4]);

/* Refuses a file if it is unclear which character is its decimal mark, or whether a line such as
 * "#7,0,0,4,4" is a box or a comment. */
bool check_all_rows(reader *self);

/* summary_rows.c */

/* Refuses a row that holds the totals, the means or the like of the rows above it. */
bool check_not_summary(reader *self, const row_number box[4]);

/* Whether a field says "Total", "Sum (all)" or the like. */
bool is_totals_label(const char *text);

/* two_readings.c */

/* Remembers what check_one_reading needs to know of the current row's box. */
void note_box_numbers(reader *self, const row_number box[4]);

/* Refuses a file that could be read in two ways that give different pairs. */
bool check_one_reading(reader *self);

/* group_reader.c */

/* Puts the current row in its group. Fails if the row differs from the group's first row in one of
 * the `checked.scenes` columns, which suggests that the group mixes two scenes. */
bool read_group(reader *self);

/* Lists each group's rows. If the group columns were guessed from their titles, it first drops any
 * that has the same value in every row. */
bool finish_groups(reader *self);

#endif
