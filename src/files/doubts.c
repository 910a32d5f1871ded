#include "doubts.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const char *const warnings[WARNING_KINDS] = {
    [WARN_NUMBERED_COLUMNS] = "this row counts 0, 1, 2 and on, and was read as a box; delete it if "
                              "it only numbers the columns",
    [WARN_UNNAMED_COLUMNS] = "--columns names only the first of this row's numbers; if the box "
                             "starts later, skip to it with _",
    [WARN_ROW_NUMBERS] = "the rows have one cell more than the header; the first counts up, and "
                         "was taken for a row number",
    [WARN_MARKED_ROW] = "this line starts like a comment but was read as a box; to make it a "
                        "comment, put a space after the mark",
    [WARN_QUOTED_ROW] =
        "a quoted cell runs on over a line that looks like a row; check for a stray quote",
    [WARN_TOTALS] = "this row was read as a box, but may be a totals row",
    [WARN_PRECISION] =
        "a float cannot hold so small a box so far from 0, and rounding moves an edge by over 2% "
        "of the size. Subtract a nearby origin from every coordinate",
};

static void sight(sighting *seen, size_t line, const char *text) {
    if (!seen->line) {
        *seen = (sighting){line, echo(text)};
    }
}

void note_number(doubts *self, size_t line, const decimal *number, const char *text) {
    if (number->mark) {
        sight((number->doubtful ? self->doubtful : self->sure) + (number->mark == ','), line, text);
    } else {
        self->has_whole_numbers = true;
    }
}

void note_warning(doubts *self, size_t line, warning_kind kind) {
    if (self->warned_times[kind]++ == 0) {
        self->warned_at[kind] = line;
    }
}

const char *totals_label(const record *row) {
    static const char *const labels[] = {"total", "totals", "grand total", "subtotal", "sum",
                                         "summe", "gesamt", "average",     "mean"};
    for (size_t cell = 0; cell < row->filled; cell++) {
        const char *text = row->cells[cell].text;
        for (size_t i = 0; *text >= 'A' && i < COUNT_OF(labels); i++) {
            if ((*text | 0x20) != labels[i][0] ||
                strncasecmp(text, labels[i], strlen(labels[i])) != 0) {
                continue;
            }
            const char *rest = text + strlen(labels[i]);
            if (strchr(":(", rest[strspn(rest, " ")])) {
                return text;
            }
        }
    }
    return NULL;
}

bool refuse_totals(const char *cell, message *error) {
    return fail(error,
                "\"%s\" looks like a totals row, not a box; delete the row or, if it is a box, "
                "move it to the top",
                echo(cell).text);
}

/* A box may well be called "total", or equal the sum of a few before it. One such sign earns a
 * warning. It takes both, or a strong one in the last row, to be refused. */
bool note_row(doubts *self, size_t line, const double *numbers, size_t count, const char *label,
              const char *first, message *error) {
    size_t sums = 0;
    bool exceeds = false;
    bool towers = false;
    for (size_t i = 0; i < count; i++) {
        double size = fabs(numbers[i]);
        sums += fabs(numbers[i] - self->sums[i]) <= size * 1e-6;
        exceeds |= size > 1.25 * self->peaks[i];
        towers |= size > 2.5 * self->peaks[i];
        self->sums[i] += numbers[i];
        self->peaks[i] = size > self->peaks[i] ? size : self->peaks[i];
    }
    self->totals.line = 0;
    bool adds_up = sums == count;
    if (self->rows++ == 0 || !(label || (adds_up && exceeds))) {
        return true;
    }
    note_warning(self, line, WARN_TOTALS);
    /* A saved file has velocities and no labels, and must open whatever its numbers are. */
    if (label || (towers && count < NUMBER_COLUMNS)) {
        sight(&self->totals, line, label ? label : first);
    }
    return !(label && adds_up) || refuse_totals(label, error);
}

/* Whether every point and comma of the file was rightly read as a decimal mark. */
static bool check_marks(const doubts *self, char separator, size_t *line, message *error) {
    const sighting *point = self->sure[0].line ? &self->sure[0] : &self->doubtful[0];
    const sighting *comma = self->sure[1].line ? &self->sure[1] : &self->doubtful[1];
    if (point->line && comma->line) {
        *line = point->line > comma->line ? point->line : comma->line;
        return fail(error,
                    "\"%s\" on line %zu and \"%s\" on line %zu disagree about the decimal mark; "
                    "save the numbers with one mark and no thousands separators",
                    point->text.text, point->line, comma->text.text, comma->line);
    }
    /* Points group thousands only where commas are decimal. There a spreadsheet separates with
     * semicolons or tabs, and writes the numbers below 1000 with no point. */
    bool points_may_group = separator == ';' || (separator == '\t' && self->has_whole_numbers);
    const sighting *used = comma->line ? comma : point;
    if (used->line && !self->sure[used == comma].line && (used == comma || points_may_group)) {
        *line = used->line;
        return fail(error,
                    "\"%s\" could have a decimal or a thousands mark, and no other number tells "
                    "which; remove the thousands marks, or add a 0 to this one if it is a decimal",
                    used->text.text);
    }
    return true;
}

bool settle_doubts(const doubts *self, char separator, size_t *line, message *error) {
    if (self->totals.line) {
        *line = self->totals.line;
        return refuse_totals(self->totals.text.text, error);
    }
    return check_marks(self, separator, line, error);
}

void list_warnings(const doubts *self, const char *label, message *note) {
    note->text[0] = '\0';
    for (size_t kind = 0; kind < WARNING_KINDS; kind++) {
        size_t times = self->warned_times[kind];
        if (times > 0) {
            message earlier = *note;
            set_message(note, "%s%s%s:%zu: warning%s: %s", earlier.text,
                        earlier.text[0] ? ". " : "", echo(label).text, self->warned_at[kind],
                        times > 1 ? say(" (%s rows)", with_commas(times).text).text : "",
                        warnings[kind]);
        }
    }
}
