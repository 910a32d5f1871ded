/* The checks that need more than one row. Each refuses a file that might otherwise be misread. */
#ifndef ROW_CHECKS_H
#define ROW_CHECKS_H

#include "header.h"

typedef struct location {
    size_t line; /* 0 if there is none */
    short_string text;
} location;

/* Starts zeroed. */
typedef struct row_checks {
    size_t rows;
    double sums[4];
    location first_mark[2][2]; /* by whether it is a comma, and whether it is ambiguous */
    bool has_whole_numbers;
    size_t comment_like_rows;
    location first_comment_like;
    short_string first_depth[2];
} row_checks;

void note_decimal_mark(row_checks *self, size_t line, const decimal *number, const char *text);

/* Whether a field says "Total", "Sum (all)" or the like. */
bool is_totals_label(const char *text);

/* Refuses a totals row, and a box that is turned or has depth. `numbers` are the box's four. */
bool check_row(row_checks *self, const table *file, const field *fields, const decimal *numbers,
               message *error);

/* After the last row. On failure file->line is the one to blame. */
bool check_all_rows(const row_checks *self, table *file, message *error);

/* The --columns option that names the columns in use, with columns `a` and `b` swapped. */
short_string columns_option(const table *file, size_t a, size_t b);

#endif
