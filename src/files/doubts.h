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
    double sums[NUMBER_COLUMNS], peaks[NUMBER_COLUMNS];
    sighting totals; /* the row just read, if it would be a totals row as the last one */
    size_t warned_at[WARNING_KINDS], warned_times[WARNING_KINDS];
} doubts;

void note_number(doubts *self, size_t line, const decimal *number, const char *text);
void note_warning(doubts *self, size_t line, warning_kind kind);

/* The cell that labels a row as a total, or NULL. */
const char *totals_label(const record *row);
bool refuse_totals(const char *cell, message *error);

/* Fails if the row is surely a totals row. `first` is its first number, as written. */
bool note_row(doubts *self, size_t line, const double *numbers, size_t count, const char *label,
              const char *first, message *error);

/* After the last row. On failure *line is the one to blame. */
bool settle_doubts(const doubts *self, char separator, size_t *line, message *error);

/* Leaves `note` empty if there are none. */
void list_warnings(const doubts *self, const char *label, message *note);

#endif
