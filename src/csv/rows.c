/* The lines below a box file's header: which of them are rows, and how they split into fields. */
#include "reader.h"

#include <strings.h>

/* The limit on consecutive lines that hold no box. A spreadsheet may export all of its empty rows,
 * but it has fewer rows than this. */
enum { MAX_SKIPPED_LINES = 2000000 };

/* R's write.table starts each row with a quoted name, which has no title. An unquoted first field,
 * as pandas prints, is taken for a row name only while it counts up from 0 or 1. */
static bool starts_with_row_name(reader *self) {
    const field *first = &self->row.fields[0];
    const field *last = &self->row.fields[self->row.count - 1];
    if (self->row.count != self->titles.count + 1 || (!last->text[0] && !last->quoted)) {
        return false;
    }
    if (first->quoted) {
        /* The row name puts each field one place to the right of its title. */
        const field *x = &self->row.fields[self->at.box[0] + 1];
        return self->titles.fields[0].quoted && !x->quoted;
    }
    if (self->separator != ' ' && self->separator != '\t') {
        return false;
    }
    if (self->loaded->count == 0) {
        self->first_row_name = first->text[0] == '1' ? 1 : 0;
    }
    const short_string expected = format("%zu", self->first_row_name + self->loaded->count);
    return strcmp(first->text, expected.text) == 0;
}

/* Whether a field is like "crate 2". */
static bool has_name_with_space(const record *row) {
    for (size_t i = 0; i < row->filled; i++) {
        const char *text = row->fields[i].text;
        if (strchr(text, ' ') && !looks_like_number(text)) {
            return true;
        }
    }
    return false;
}

/* The likely reason why a row has the wrong number of fields, or "". */
static const char *width_hint(const record *row, bool too_long) {
    if (too_long && row->separator == ',') {
        return "; a field with a comma in it needs quotes";
    }
    if (!too_long && row->separator == '\t' && has_name_with_space(row)) {
        return "; is a field missing, or does a space stand where a tab should?";
    }
    return "";
}

/* Checks the number of fields in the row, and points `fields` at the first that has a title. */
static bool check_width(reader *self) {
    const record *row = &self->row;
    if (self->loaded->count == 0 && !self->options->columns) {
        self->has_row_names = starts_with_row_name(self);
    }
    size_t min_fields = self->options->columns ? self->list.count : self->titles.filled;
    size_t max_fields = self->titles.count;
    bool lacks_row_name = false;
    self->fields = row->fields;
    if (self->has_row_names) {
        min_fields++;
        if (row->fields[0].quoted || starts_with_row_name(self)) {
            max_fields++;
            self->fields++;
        } else {
            lacks_row_name = true;
        }
    }
    const bool too_long = row->filled > max_fields;
    const bool too_short = row->count < min_fields;
    if (!too_long && !too_short && !lacks_row_name) {
        return true;
    }
    return fail(&self->error, "%s where %zu were expected, starting with \"%s\"%s",
                format_count(row->count, "field", "fields").text,
                too_short ? min_fields : max_fields, printable(row->fields[0].text).text,
                width_hint(row, too_long));
}

static bool has_valid_box_numbers(const reader *self) {
    for (size_t i = 0; i < self->at.box_count; i++) {
        const size_t column = self->at.box[i];
        decimal unused;
        if (column >= self->row.count || !read_decimal(self->row.fields[column].text, &unused)) {
            return false;
        }
    }
    return true;
}

/* A header that is lined up with several tabs has empty titles. This moves each field under the
 * next title that is not empty. False if there are not as many fields as such titles. */
static bool move_fields_under_titles(record *row, const record *titles) {
    size_t titled = 0;
    for (size_t column = 0; column < titles->filled; column++) {
        if (titles->fields[column].text[0]) {
            titled++;
        }
    }
    if (row->count != titled) {
        return false;
    }
    for (size_t end = titles->filled; end > 0; end--) {
        if (titles->fields[end - 1].text[0]) {
            titled--;
            row->fields[end - 1] = row->fields[titled];
        } else {
            row->fields[end - 1] = (field){.text = ""};
        }
    }
    row->count = titles->filled;
    row->filled = titles->filled;
    return true;
}

static bool has_empty_field_or_space(const record *row) {
    for (size_t i = 0; i < row->count; i++) {
        const char *text = row->fields[i].text;
        if (text[0] == '\0' || strchr(text, ' ')) {
            return true;
        }
    }
    return false;
}

static size_t count_spaces(const record *row) {
    size_t spaces = 0;
    for (size_t i = 0; i < row->filled; i++) {
        for (const char *at = row->fields[i].text; *at; at++) {
            if (*at == ' ') {
                spaces++;
            }
        }
    }
    return spaces;
}

/* Whether a field is like "1 050". That must be one number with a space between its thousands,
 * since nobody would type 050 as a number of its own. */
static bool has_space_between_thousands(const record *row) {
    for (size_t i = 0; i < row->filled; i++) {
        const char *group = strstr(row->fields[i].text, " 0");
        if (group && strspn(group + 1, "0123456789") == 3) {
            return true;
        }
    }
    return false;
}

/* Whether to try splitting the row at spaces as well as tabs. A table that was typed by hand may
 * have tabs in its header, and any mix of the two in a row. This is tried only if splitting at tabs
 * alone gives no box. A name such as "crate 2" must not be split to supply a missing number. So a
 * row with such a name is left alone if that is its only space, or if the row has as many tabs as
 * the header. */
static bool may_mix_tabs_and_spaces(const reader *self) {
    if (self->separator != '\t' || self->has_row_names) {
        return false;
    }
    const record *row = &self->row;
    const bool has_every_tab = row->count == self->titles.count;
    if (has_every_tab && !has_empty_field_or_space(row)) {
        return false;
    }
    if (has_name_with_space(row) && (has_every_tab || count_spaces(row) == 1)) {
        return false;
    }
    return !has_space_between_thousands(row) && !has_valid_box_numbers(self);
}

static bool fits_when_split_at_spaces(reader *self, const char *line) {
    if (!record_split(&self->row, line, ' ', NULL)) {
        return false;
    }
    if (self->row.count != self->titles.filled) {
        if (self->options->columns || !move_fields_under_titles(&self->row, &self->titles)) {
            return false;
        }
    }
    return has_valid_box_numbers(self);
}

/* Splits the line at spaces as well as tabs, if that gives a field for each title and a box. */
static void split_at_spaces_too(reader *self, const char *line) {
    if (!fits_when_split_at_spaces(self, line)) {
        record_split(&self->row, line, '\t', NULL);
    }
}

/* Two stray quotes would turn the rows between them into one field. So this refuses a field of
 * several lines in which three or more separators are followed by numbers. */
static bool check_quotes(reader *self) {
    const record *row = &self->row;
    if (row->separator == ' ') {
        return true;
    }
    for (size_t i = 0; i < row->count; i++) {
        const char *text = row->fields[i].text;
        if (!strpbrk(text, "\r\n")) {
            continue;
        }
        size_t numbers = 0;
        for (const char *at = text; *at; at++) {
            if (*at == row->separator && looks_like_number(format("%.8s", at + 1).text)) {
                numbers++;
            }
        }
        if (numbers >= 3) {
            return fail(&self->error, "a quoted field runs on over what looks like another row; "
                                      "check for a stray quote");
        }
    }
    return true;
}

/* "# " and "// " always start a comment. Any other mark may instead begin a name such as "#7", or a
 * spreadsheet's error such as "#REF!". Such a line is a row if at least three of the box's columns
 * hold numbers. */
static bool is_comment(reader *self, const char *line) {
    const char *comment = after_comment_mark(line);
    if (!comment) {
        return false;
    }
    if (*comment == ' ' && comment[-1] != '%') {
        return true;
    }
    const bool starts_with_number = is_used_column(&self->at, 0) && self->at.name != 0;
    if (starts_with_number && looks_like_number(comment + strspn(comment, " "))) {
        return true; /* a row that was commented out */
    }
    if (!record_split(&self->row, line, self->separator, NULL)) {
        return true;
    }
    if (count_box_numbers(self) < 3) {
        return true;
    }
    if (self->comment_like_rows == 0) {
        self->first_comment_like =
            (location){.line = self->lines.number, .text = printable(self->row.fields[0].text)};
    }
    self->comment_like_rows++;
    return false;
}

static bool repeats_the_header(const reader *self) {
    if (self->row.filled != self->titles.filled) {
        return false;
    }
    for (size_t i = 0; i < self->row.filled; i++) {
        if (strcasecmp(self->row.fields[i].text, title_of(self, i)) != 0) {
            return false;
        }
    }
    return true;
}

static bool read_line(reader *self, const char *line) {
    const bool is_above_rows = self->loaded->count == 0;
    if (is_blank_line(line)) {
        return true;
    }
    if (is_comment(self, line)) {
        if (is_above_rows && self->source->comments.size < MAX_LINE_BYTES) {
            return keep_comment(self, line);
        }
        self->has_comments_among_rows = true;
        return true;
    }
    if (!record_split(&self->row, line, self->separator, &self->error)) {
        return false;
    }
    const bool has_several_lines = self->lines.next_number > self->lines.number + 1;
    if (has_several_lines && !check_quotes(self)) {
        return false;
    }
    columns unused;
    if (is_above_rows && find_box_columns(&self->row, self->options, &unused, &self->error)) {
        if (repeats_the_header(self)) {
            return true;
        }
        return fail(&self->error,
                    "this is a second header, and it differs from the first; delete one");
    }
    if (may_mix_tabs_and_spaces(self)) {
        split_at_spaces_too(self, line);
    }
    if (!check_width(self)) {
        return false;
    }
    return add_box(self);
}

bool read_rows(reader *self, const char *line) {
    self->source->form = self->at.form;
    self->source->has_names = self->at.name != NO_COLUMN;
    if (self->options->keeps_digits) {
        self->source->numbers_per_row = self->at.velocity[0] == NO_COLUMN ? 4 : 6;
    }
    const char separators[] = {self->separator, '\0'};
    size_t last_row_line = self->lines.number;
    while (line) {
        const size_t count_before = self->loaded->count;
        if (!read_line(self, line)) {
            return false;
        }
        if (self->loaded->count > count_before) {
            last_row_line = self->lines.number;
        }
        if (self->lines.number - last_row_line > MAX_SKIPPED_LINES) {
            return fail(&self->error,
                        "more than the limit of 2,000,000 lines in a row with no box");
        }
        if (!lines_next(&self->lines, separators, &line, &self->error)) {
            return false;
        }
    }
    return true;
}
