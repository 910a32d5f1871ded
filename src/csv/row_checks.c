#include "row_checks.h"

#include <math.h>
#include <strings.h>

/* A box may equal the sum of a few before it, as tiles often do, but hardly of this many. */
enum { ROWS_BEYOND_CHANCE = 5 };

void note_decimal_mark(row_checks *self, size_t line, const decimal *number, const char *text) {
    location *first = &self->first_mark[number->mark == ','][number->is_ambiguous];
    self->has_whole_numbers |= !number->mark;
    if (number->mark && !first->line) {
        *first = (location){line, printable(text)};
    }
}

static bool starts_with_word(const char *text, const char *const *words) {
    for (; *words; words++) {
        const size_t length = strlen(*words);
        if (strncasecmp(text, *words, length) == 0 &&
            strchr(":(", text[length + strspn(text + length, " ")])) {
            return true;
        }
    }
    return false;
}

static bool is_mean_label(const char *text) {
    return starts_with_word(text, (const char *[]){"mean", "average", "avg", NULL});
}

bool is_totals_label(const char *text) {
    return starts_with_word(text, (const char *[]){"total", "totals", "grand total", "subtotal",
                                                   "sum", "summe", "gesamt", NULL});
}

static bool equals_sums(const row_checks *self, const decimal *numbers, double divisor,
                        double tolerance) {
    for (size_t i = 0; i < 4; i++) {
        if (fabs(numbers[i].value - self->sums[i] / divisor) > fabs(numbers[i].value) * tolerance) {
            return false;
        }
    }
    return true;
}

/* The figures of a labelled row may have been rounded for show. */
static bool is_totals_row(const row_checks *self, const table *file, const field *fields,
                          const decimal *numbers) {
    const bool is_sum = equals_sums(self, numbers, 1, 0.01);
    const bool is_mean = self->rows > 1 && equals_sums(self, numbers, (double)self->rows, 0.01);
    if (self->rows == 0 || (!is_sum && !is_mean)) {
        return false;
    }
    const char *labels[] = {fields[0].text,
                            file->at.name == NO_COLUMN ? "" : fields[file->at.name].text};
    for (size_t i = 0; i < 2; i++) {
        if ((is_sum && is_totals_label(labels[i])) || (is_mean && is_mean_label(labels[i]))) {
            return true;
        }
    }
    const bool has_no_label = !fields[0].text[0] && !fields[0].quoted;
    return self->rows >= (has_no_label ? 2 : ROWS_BEYOND_CHANCE) && self->sums[2] != 0 &&
           equals_sums(self, numbers, 1, 1e-9);
}

short_string columns_option(const table *file, size_t a, size_t b) {
    short_string list = {""};
    for (size_t i = 0; i < file->titles.filled; i++) {
        const size_t column = i == a ? b : i == b ? a : i;
        const char *title = is_used_column(&file->at, i) ? file->titles.fields[column].text : "_";
        list = format("%s%s%s", list.text, i > 0 ? "," : "", printable(title).text);
    }
    const char *quote = strpbrk(list.text, " ([") ? "'" : "";
    return format("--columns %s%s%s", quote, list.text, quote);
}

static bool refuse_shape(const table *file, const char *problem, message *error) {
    return fail(error, "%s; to leave that out, use %s", problem, columns_option(file, 0, 0).text);
}

static bool same_value(const char *a, const char *b) {
    decimal left;
    decimal right;
    return strcmp(a, b) == 0 ||
           (read_decimal(a, &left) && read_decimal(b, &right) && left.value == right.value);
}

static bool check_shape(row_checks *self, const table *file, const field *fields, message *error) {
    const columns *at = &file->at;
    const char *angle = at->angle == NO_COLUMN ? "" : fields[at->angle].text;
    if (strpbrk(angle, "123456789") && !same_value(angle, "0")) {
        return refuse_shape(file,
                            format("%s is \"%s\", but only upright boxes can be paired",
                                   printable(file->titles.fields[at->angle].text).text,
                                   printable(angle).text)
                                .text,
                            error);
    }
    const bool has_depth =
        at->depth[0] != NO_COLUMN && at->depth[1] != NO_COLUMN && at->depth[0] != at->depth[1];
    for (size_t i = 0; has_depth && i < 2; i++) {
        const char *value = fields[at->depth[i]].text;
        if (self->rows == 0) {
            self->first_depth[i] = format("%s", value);
        } else if (!same_value(value, self->first_depth[i].text)) {
            return refuse_shape(
                file,
                format("%s varies, so the boxes are 3D, but only 2D boxes can be paired",
                       printable(file->titles.fields[at->depth[i]].text).text)
                    .text,
                error);
        }
    }
    return true;
}

bool check_row(row_checks *self, const table *file, const field *fields, const decimal *numbers,
               message *error) {
    if (is_totals_row(self, file, fields, numbers)) {
        return fail(error, "this looks like a totals row, not a box; delete it or, if it is a box, "
                           "move it to the top");
    }
    for (size_t i = 0; i < 4; i++) {
        self->sums[i] += numbers[i].value;
    }
    const bool ok = check_shape(self, file, fields, error);
    self->rows++;
    return ok;
}

static bool check_decimal_marks(const row_checks *self, table *file, message *error) {
    const location *point = &self->first_mark[0][!self->first_mark[0][0].line];
    const location *comma = &self->first_mark[1][!self->first_mark[1][0].line];
    if (point->line && comma->line) {
        file->line = point->line > comma->line ? point->line : comma->line;
        return fail(error,
                    "\"%s\" on line %zu and \"%s\" on line %zu leave the decimal mark in doubt; "
                    "save the numbers with one mark and no thousands separators",
                    point->text.text, point->line, comma->text.text, comma->line);
    }
    /* Points separate thousands only where commas are decimal. There a spreadsheet separates fields
     * with semicolons or tabs, and writes the numbers below 1000 with no point. */
    const bool may_be_thousands = comma->line || file->separator == ';' ||
                                  (file->separator == '\t' && self->has_whole_numbers);
    const location *used = comma->line ? comma : point;
    if (used->line && used == &self->first_mark[used == comma][1] && may_be_thousands) {
        file->line = used->line;
        return fail(error,
                    "\"%s\" could have a decimal or a thousands mark, and no other number tells "
                    "which; remove the thousands marks, or add a 0 to this one if it is a decimal",
                    used->text.text);
    }
    return true;
}

bool check_all_rows(const row_checks *self, table *file, message *error) {
    if (self->comment_like_rows > 0 && self->comment_like_rows < self->rows) {
        file->line = self->first_comment_like.line;
        return fail(error,
                    "\"%s\" could start a box or a comment; put it in quotes if it is a box, and "
                    "start the line with # and a space if it is a comment",
                    self->first_comment_like.text.text);
    }
    return check_decimal_marks(self, file, error);
}
