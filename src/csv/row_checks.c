/* The checks that compare rows. Each refuses a file that might otherwise be misread. */
#include "reader.h"

#include <math.h>
#include <strings.h>

/* A box may equal the sum of a few rows before it, as tiles often do, but hardly of this many. */
enum { MIN_ROWS_IN_UNLABELLED_TOTAL = 5 };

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

static bool equals_sums(const reader *self, const row_number *box, double divisor,
                        double tolerance) {
    for (size_t i = 0; i < 4; i++) {
        if (fabs(box[i].number.value - self->sums[i] / divisor) >
            fabs(box[i].number.value) * tolerance) {
            return false;
        }
    }
    return true;
}

/* A row with a label such as "Total" need only be close, as its numbers may have been rounded. */
static bool is_totals_row(const reader *self, const row_number *box) {
    const bool is_sum = equals_sums(self, box, 1, 0.01);
    const bool is_mean =
        self->loaded->count > 1 && equals_sums(self, box, (double)self->loaded->count, 0.01);
    if (self->loaded->count == 0 || (!is_sum && !is_mean)) {
        return false;
    }
    const char *labels[] = {self->fields[0].text,
                            self->at.name == NO_COLUMN ? "" : self->fields[self->at.name].text};
    for (size_t i = 0; i < 2; i++) {
        if ((is_sum && is_totals_label(labels[i])) || (is_mean && is_mean_label(labels[i]))) {
            return true;
        }
    }
    const bool has_no_label = !self->fields[0].text[0] && !self->fields[0].quoted;
    return self->loaded->count >= (has_no_label ? 2 : MIN_ROWS_IN_UNLABELLED_TOTAL) &&
           self->sums[2] != 0 && equals_sums(self, box, 1, 1e-9);
}

short_string columns_option(const reader *self, size_t a, size_t b) {
    short_string list = {""};
    for (size_t i = 0; i < self->titles.filled; i++) {
        const size_t column = i == a ? b : i == b ? a : i;
        const char *title = is_used_column(&self->at, i) ? title_of(self, column) : "_";
        list = format("%s%s%s", list.text, i > 0 ? "," : "", printable(title).text);
    }
    const char *quote = strpbrk(list.text, " ([") ? "'" : "";
    return format("--columns %s%s%s", quote, list.text, quote);
}

static bool same_value(const char *a, const char *b) {
    decimal left;
    decimal right;
    return strcmp(a, b) == 0 ||
           (read_decimal(a, &left) && read_decimal(b, &right) && left.value == right.value);
}

static bool check_shape(reader *self) {
    const columns *at = &self->at;
    const char *angle = at->angle == NO_COLUMN ? "" : self->fields[at->angle].text;
    if (*angle && strpbrk(angle, "123456789") && !same_value(angle, "0")) {
        return fail(&self->error,
                    "%s is \"%s\", but only upright boxes can be paired; to leave that out, use %s",
                    printable(title_of(self, at->angle)).text, printable(angle).text,
                    columns_option(self, 0, 0).text);
    }
    const bool has_depth =
        at->depth[0] != NO_COLUMN && at->depth[1] != NO_COLUMN && at->depth[0] != at->depth[1];
    for (size_t i = 0; has_depth && i < 2; i++) {
        const char *value = self->fields[at->depth[i]].text;
        if (self->loaded->count == 0) {
            self->first_depth[i] = format("%s", value);
        } else if (!same_value(value, self->first_depth[i].text)) {
            return fail(&self->error,
                        "%s varies, so the boxes are 3D, but only 2D boxes can be paired; to leave "
                        "that out, use %s",
                        printable(title_of(self, at->depth[i])).text,
                        columns_option(self, 0, 0).text);
        }
    }
    return true;
}

bool check_row(reader *self, const row_number box[4]) {
    if (is_totals_row(self, box)) {
        return fail(&self->error,
                    "this looks like a totals row, not a box; delete it or, if it is a box, "
                    "move it to the top");
    }
    for (size_t i = 0; i < 4; i++) {
        self->sums[i] += box[i].number.value;
    }
    return check_shape(self);
}

static bool check_decimal_marks(reader *self) {
    const location *point = &self->first_mark[0][!self->first_mark[0][0].line];
    const location *comma = &self->first_mark[1][!self->first_mark[1][0].line];
    if (point->line && comma->line) {
        self->lines.number = point->line > comma->line ? point->line : comma->line;
        return fail(&self->error,
                    "\"%s\" on line %zu and \"%s\" on line %zu leave the decimal mark in doubt; "
                    "save the numbers with one mark and no thousands separators",
                    point->text.text, point->line, comma->text.text, comma->line);
    }
    /* Points separate thousands only where commas are decimal. There a spreadsheet separates fields
     * with semicolons or tabs, and writes the numbers below 1000 with no point. */
    const bool may_be_thousands = comma->line || self->separator == ';' ||
                                  (self->separator == '\t' && self->has_whole_numbers);
    const location *used = comma->line ? comma : point;
    if (used->line && used == &self->first_mark[used == comma][1] && may_be_thousands) {
        self->lines.number = used->line;
        return fail(&self->error,
                    "\"%s\" could have a decimal or a thousands mark, and no other number tells "
                    "which; remove the thousands marks, or add a 0 to this one if it is a decimal",
                    used->text.text);
    }
    return true;
}

bool check_all_rows(reader *self) {
    if (self->comment_like_rows > 0 && self->comment_like_rows < self->loaded->count) {
        self->lines.number = self->first_comment_like.line;
        return fail(&self->error,
                    "\"%s\" could start a box or a comment; put it in quotes if it is a box, and "
                    "start the line with # and a space if it is a comment",
                    self->first_comment_like.text.text);
    }
    return check_decimal_marks(self);
}
