/* Spotting the rows that a spreadsheet or ImageJ adds below a table, such as its totals, so that
 * they are not read as boxes. */
#include "reader.h"

#include <math.h>
#include <strings.h>

/* A row with no label such as "Total" is taken for a totals row if it equals the sums of at least
 * this many rows above it (or of two, if its first field is empty). A real box may equal the sum of
 * a few rows by chance, as tiles often do, but hardly of this many. */
enum { MIN_ROWS_IN_UNLABELLED_TOTAL = 5 };

/* How far a row's numbers may be from a statistic and still match it, as a share of their value. A
 * row with a label such as "Mean" need only be close, as its numbers may have been rounded. */
static const double labelled_tolerance = 0.01;
static const double unlabelled_tolerance = 1e-9;

typedef double statistic(const column_summary *column, double rows);

static double sum_of(const column_summary *column, double rows) {
    (void)rows;
    return column->sum;
}

static double mean_of(const column_summary *column, double rows) {
    return column->sum / rows;
}

static double deviation_of(const column_summary *column, double rows) {
    const double spread = column->sum_of_squares - column->sum * column->sum / rows;
    return sqrt(fmax(spread, 0) / (rows - 1));
}

static double min_of(const column_summary *column, double rows) {
    (void)rows;
    return column->min;
}

static double max_of(const column_summary *column, double rows) {
    (void)rows;
    return column->max;
}

static const char *const total_labels[] = {"total", "totals", "grand total", "subtotal",
                                           "sum",   "summe",  "gesamt",      NULL};
static const char *const mean_labels[] = {"mean", "average", "avg", NULL};
static const char *const deviation_labels[] = {"sd", "std", "stdev", "stddev", NULL};
static const char *const min_labels[] = {"min", "minimum", NULL};
static const char *const max_labels[] = {"max", "maximum", NULL};

static const struct {
    const char *const *labels;
    statistic *value_of;
    size_t min_rows;
} summary_kinds[] = {{total_labels, sum_of, 1},
                     {mean_labels, mean_of, 2},
                     {deviation_labels, deviation_of, 2},
                     {min_labels, min_of, 2},
                     {max_labels, max_of, 2}};

/* Whether the text is one of the words, alone or followed by ":" or "(". The words end at NULL. */
static bool is_label(const char *text, const char *const *words) {
    for (; *words; words++) {
        const size_t length = strlen(*words);
        if (strncasecmp(text, *words, length) != 0) {
            continue;
        }
        const char *rest = text + length + strspn(text + length, " ");
        if (*rest == '\0' || *rest == ':' || *rest == '(') {
            return true;
        }
    }
    return false;
}

bool is_totals_label(const char *text) {
    return is_label(text, total_labels);
}

static bool row_has_label(const reader *self, const char *const *words) {
    return is_label(self->fields[0].text, words) ||
           is_label(field_or_empty(self, self->at.name), words) ||
           is_label(field_or_empty(self, self->at.label), words);
}

static bool equals_statistic(const reader *self, const row_number box[4], statistic *value_of,
                             double tolerance) {
    for (size_t i = 0; i < 4; i++) {
        const double value = box[i].number.value;
        const double expected = value_of(&self->summaries[i], (double)self->loaded->count);
        if (fabs(value - expected) > fabs(value) * tolerance) {
            return false;
        }
    }
    return true;
}

static bool is_summary_row(const reader *self, const row_number box[4]) {
    const size_t rows_above = self->loaded->count;
    for (size_t i = 0; i < COUNT_OF(summary_kinds); i++) {
        if (rows_above >= summary_kinds[i].min_rows &&
            equals_statistic(self, box, summary_kinds[i].value_of, labelled_tolerance) &&
            row_has_label(self, summary_kinds[i].labels)) {
            return true;
        }
    }
    /* A row with no label counts only if it equals the sums. The sum of the third number (the
     * width, or max x) must not be 0, or else rows of zeros would match. */
    const field *first = &self->fields[0];
    const bool starts_empty = !first->text[0] && !first->quoted;
    const size_t min_rows = starts_empty ? 2 : MIN_ROWS_IN_UNLABELLED_TOTAL;
    return rows_above >= min_rows && self->summaries[2].sum != 0 &&
           equals_statistic(self, box, sum_of, unlabelled_tolerance);
}

static void add_to_summary(column_summary *column, double value, bool is_first) {
    column->sum += value;
    column->sum_of_squares += value * value;
    if (is_first || value < column->min) {
        column->min = value;
    }
    if (is_first || value > column->max) {
        column->max = value;
    }
}

bool check_not_summary(reader *self, const row_number box[4]) {
    if (is_summary_row(self, box)) {
        return fail(&self->error,
                    "this looks like a totals row or another summary, not a box; delete every "
                    "such row or, if this is a box, move it to the top");
    }
    for (size_t i = 0; i < 4; i++) {
        add_to_summary(&self->summaries[i], box[i].number.value, self->loaded->count == 0);
    }
    return true;
}
