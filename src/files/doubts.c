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
                        "comment, start it with # and a space",
    [WARN_COMMENTED_ROW] = "this line looks like a row but was skipped as a comment; if it is a "
                           "box, remove the mark or quote the first cell",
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

bool is_totals_label(const char *text) {
    static const char *const labels[] = {"total", "totals", "grand total", "subtotal", "sum",
                                         "summe", "gesamt", "average",     "mean"};
    for (size_t i = 0; *text >= 'A' && i < COUNT_OF(labels); i++) {
        if ((*text | 0x20) != labels[i][0] ||
            strncasecmp(text, labels[i], strlen(labels[i])) != 0) {
            continue;
        }
        const char *rest = text + strlen(labels[i]);
        if (strchr(":(", rest[strspn(rest, " ")])) {
            return true;
        }
    }
    return false;
}

/* A box may well be called "total", or equal the sum of those before it, as tiles often do. */
bool note_row(doubts *self, size_t line, const double *numbers, size_t count, const char *name,
              const char *first_cell, message *error) {
    bool adds_up = true;
    for (size_t i = 0; i < count; i++) {
        adds_up &= fabs(numbers[i] - self->sums[i]) <= fabs(numbers[i]) * 1e-6;
        self->sums[i] += numbers[i];
    }
    size_t above = self->rows++;
    if (above == 0) {
        return true;
    }
    bool named_so = is_totals_label(name);
    if (named_so && adds_up) {
        return fail(error,
                    "\"%s\" looks like a totals row, not a box; delete the row or, if it is a box, "
                    "move it to the top",
                    echo(name).text);
    }
    /* The sum of one row is only a copy of it. */
    if (named_so || is_totals_label(first_cell) || (adds_up && above > 1)) {
        note_warning(self, line, WARN_TOTALS);
    }
    return true;
}

bool check_marks(const doubts *self, char separator, size_t *line, message *error) {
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
