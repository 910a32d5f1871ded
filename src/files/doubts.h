/* What can only be judged from a whole file: its decimal mark, totals rows, and warnings. */
#ifndef DOUBTS_H
#define DOUBTS_H

#include "columns.h"
#include "decimal.h"

/* A cell that may matter later. */
typedef struct sighting {
    size_t line; /* 0 if there is none */
    phrase text;
} sighting;

typedef enum warning_kind {
    WARN_NUMBERED_COLUMNS,
    WARN_UNNAMED_COLUMNS,
    WARN_ROW_NUMBERS,
    WARN_MARKED_ROW,
    WARN_COMMENTED_ROW,
    WARN_QUOTED_ROW,
    WARN_TOTALS,
    WARN_PRECISION,
    WARNING_KINDS
} warning_kind;

/* Starts zeroed. */
typedef struct doubts {
    sighting sure[2], doubtful[2]; /* the first use of a decimal point, and of a comma */
    bool has_whole_numbers;
    size_t rows;
    double sums[NUMBER_COLUMNS];
    size_t warned_at[WARNING_KINDS], warned_times[WARNING_KINDS];
} doubts;

void note_number(doubts *self, size_t line, const decimal *number, const char *text);
void note_warning(doubts *self, size_t line, warning_kind kind);

/* Whether a cell says "Total", "Mean (all)" or the like. */
bool is_totals_label(const char *text);

/* Fails if the row's name labels it a total and its numbers add up. `name` is "" if it has none. */
bool note_row(doubts *self, size_t line, const double *numbers, size_t count, const char *name,
              const char *first_cell, message *error);

/* After the last row: whether every point and comma was rightly read as a decimal mark. On failure
 * *line is the one to blame. */
bool check_marks(const doubts *self, char separator, size_t *line, message *error);

/* Leaves `note` empty if there are none. */
void list_warnings(const doubts *self, const char *label, message *note);

#endif
