#include "rows.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>

/* More rows than a spreadsheet has, all of which it may export empty. */
enum { MAX_SKIPPED_LINES = 2000000 };

static bool refuse_field(const reader *self, size_t column, const char *fault) {
    const char *label = self->file.row.fields[0].text;
    return fail(self->error, "%s is \"%s\", %s%s", printable(title_of(self, column)).text,
                printable(self->fields[column].text).text, fault,
                is_totals_label(label) ? "; if this is a totals row, delete it" : "");
}

static bool read_number(reader *self, size_t column, decimal *number) {
    const char *text = self->fields[column].text;
    if (!read_decimal(text, number)) {
        return refuse_field(self, column, text[0] ? "which is not a number" : "an empty field");
    }
    note_decimal_mark(&self->checks, self->file.line, number, text);
    return isfinite((float)number->value) ||
           refuse_field(self, column, "which is beyond the range of a float");
}

/* Of four corners, keeps the least and the greatest number on each axis. */
static void keep_extremes(decimal numbers[8], size_t from[8]) {
    for (size_t axis = 0; axis < 2; axis++) {
        size_t min = axis;
        size_t max = axis;
        for (size_t i = axis; i < 8; i += 2) {
            min = numbers[i].value < numbers[min].value ? i : min;
            max = numbers[i].value > numbers[max].value ? i : max;
        }
        const decimal greatest = numbers[max];
        const size_t greatest_from = from[max];
        numbers[axis] = numbers[min];
        from[axis] = from[min];
        numbers[axis + 2] = greatest;
        from[axis + 2] = greatest_from;
    }
}

/* Leaves the box's four numbers first in `numbers`, and their columns in `from`. */
static bool read_box(reader *self, decimal numbers[8], size_t from[8]) {
    const columns *at = &self->file.at;
    for (size_t i = 0; i < at->box_count; i++) {
        from[i] = at->box[i];
        if (!read_number(self, from[i], &numbers[i])) {
            return false;
        }
    }
    if (at->box_count > 4) {
        keep_extremes(numbers, from);
    }
    exact_box *box = &self->edges[self->loaded->count];
    for (size_t axis = 0; axis < 2; axis++) {
        set_edges(box, axis, at->form, numbers[axis], numbers[axis + 2]);
        if (at->form == TWO_CORNERS && box->max[axis] < box->min[axis]) {
            return refuse_field(self, from[axis + 2],
                                format("which is less than %s; if that is so in every row, use %s",
                                       printable(title_of(self, from[axis])).text,
                                       columns_option(&self->file, from[axis], from[axis + 2]).text)
                                    .text);
        }
        if (at->form != TWO_CORNERS && numbers[axis + 2].value < 0) {
            return refuse_field(self, from[axis + 2], "a negative size");
        }
        if (!isfinite((float)box->min[axis]) || !isfinite((float)box->max[axis])) {
            return refuse_field(self, from[axis + 2],
                                "which puts an edge beyond the range of a float");
        }
    }
    return true;
}

static bool read_bits(reader *self, size_t column, uint32_t *bits) {
    const char *text = column < self->file.row.count ? self->fields[column].text : "";
    decimal number = {0};
    if (strncasecmp(text, "0x", 2) == 0 && text[2] &&
        !text[2 + strspn(text + 2, "0123456789abcdefABCDEF")]) {
        number.value = (double)strtoull(text, NULL, 16);
    } else if (!read_decimal(text, &number)) {
        number.value = NAN;
    } else if (number.value >= 1e5 && strpbrk(text, "eE") &&
               (double)strcspn(text, "eE") <= log10(number.value) + 1) {
        /* As a spreadsheet shows 2147483648 in a narrow column: 2.15E+09. */
        return refuse_field(self, column, "which may have been rounded; write all of its digits");
    }
    if (number.value < -1 || number.value > UINT32_MAX || number.value != floor(number.value)) {
        return fail(self->error,
                    "%s is \"%s\"; expected a bit for each layer, as a whole number from 0 to "
                    "4294967295, in hexadecimal such as 0xFF, or -1 for all. If it is no collision "
                    "filter, use --no-layers",
                    printable(title_of(self, column)).text, printable(text).text);
    }
    if (number.is_ambiguous) {
        note_decimal_mark(&self->checks, self->file.line, &number, text);
    }
    *bits = number.value < 0 ? BP_ALL_LAYERS : (uint32_t)number.value;
    return true;
}

/* Undoes write_name. Codes from 0x80 on are two bytes in UTF-8. */
static bool append_unescaped(text_buffer *to, const char *name) {
    bool ok = true;
    for (name += *name == '\''; ok && *name; name++) {
        const bool is_escape = name[0] == '\\' && name[1] == 'x' &&
                               isxdigit((unsigned char)name[2]) && isxdigit((unsigned char)name[3]);
        const long code = is_escape ? strtol((char[]){name[2], name[3], '\0'}, NULL, 16) : 0;
        ok = (code < 0x80 || append_text(to, "\xC2")) &&
             append_bytes(to, code ? &(char){(char)code} : name, 1);
        name += code ? 3 : 0;
    }
    return ok;
}

static bool keep_text(reader *self, const decimal *numbers, const size_t *from, size_t count) {
    source_file *source = self->source;
    const size_t column = self->file.at.name;
    if (source->text.size > UINT32_MAX / 2) {
        return fail(self->error, "the names and numbers take more than the limit of 2 GiB");
    }
    source->text_starts[self->loaded->count] = (uint32_t)source->text.size;
    const char *name = source->has_names ? self->fields[column].text : "";
    bool ok = (*name && strcmp(title_of(self, column), ESCAPED_NAME_TITLE) == 0
                   ? append_unescaped(&source->text, name)
                   : append_text(&source->text, name)) &&
              append_bytes(&source->text, "", 1);
    for (size_t i = 0; ok && self->options->keeps_digits && i < count; i++) {
        char plain[MAX_NUMBER_BYTES + 1];
        size_t length = copy_plain_number(self->fields[from[i]].text, &numbers[i], plain);
        plain[length++] = ',';
        plain[length] = '\0';
        ok = append_bytes(&source->text, plain, length + (i + 1 == count));
    }
    return ok || fail(self->error, "out of memory");
}

static bool make_room(reader *self) {
    world *loaded = self->loaded;
    const columns *at = &self->file.at;
    if (loaded->count == MAX_WORLD_BOXES) {
        return fail(self->error, "more than the limit of 10,000,000 boxes");
    }
    if (loaded->count < self->capacity) {
        return true;
    }
    const size_t room = self->capacity = 2 * self->capacity + 1024;
    const bool has_text = self->source->has_names || self->options->keeps_digits;
    return (resize_array(&self->edges, room, sizeof(exact_box)) &&
            (at->velocity[0] == NO_COLUMN ||
             resize_array(&loaded->motions, room, sizeof(motion))) &&
            (at->filter[0] == NO_COLUMN ||
             resize_array(&loaded->filters, room, sizeof(bp_filter))) &&
            (!has_text || resize_array(&self->source->text_starts, room, sizeof(uint32_t))) &&
            (at->group_count == 0 ||
             resize_array(&self->groups.group_of, room, sizeof(uint32_t)))) ||
           fail(self->error, "out of memory");
}

/* R's write.table quotes a name for each row, and gives those no title. Unquoted, as in a printed
 * pandas frame, they are believed only while they count up. */
static bool starts_with_row_name(reader *self) {
    const table *file = &self->file;
    const field *first = &file->row.fields[0];
    const field *last = &file->row.fields[file->row.count - 1];
    if (file->row.count != file->titles.count + 1 || (!last->text[0] && !last->quoted)) {
        return false;
    }
    if (first->quoted) {
        return file->titles.fields[0].quoted && !first[file->at.box[0] + 1].quoted;
    }
    if (self->loaded->count == 0) {
        self->first_row_number = first->text[0] == '1';
    }
    return strchr(" \t", file->separator) &&
           strcmp(first->text, format("%zu", self->first_row_number + self->loaded->count).text) ==
               0;
}

static bool check_width(reader *self) {
    const table *file = &self->file;
    const record *row = &file->row;
    if (self->loaded->count == 0) {
        self->has_row_names = !self->options->columns && starts_with_row_name(self);
    }
    const size_t extra =
        self->has_row_names && (row->fields[0].quoted || starts_with_row_name(self));
    const bool too_long = row->filled > file->titles.count + extra;
    const bool too_short = row->count < file->needed + self->has_row_names;
    self->fields = row->fields + extra;
    return (!too_long && !too_short && extra == self->has_row_names) ||
           fail(self->error, "%s where %zu were expected, starting with \"%s\"%s",
                format_count(row->count, "field", "fields").text,
                (too_short ? file->needed + self->has_row_names : file->titles.count + extra),
                printable(row->fields[0].text).text,
                too_long && row->separator == ',' ? "; a field with a comma in it needs quotes"
                                                  : "");
}

/* Two stray quotes make one field of the lines between them. */
static bool check_quotes(const reader *self) {
    const record *row = &self->file.row;
    for (const field *one = row->fields; one < row->fields + row->count; one++) {
        size_t numbers = 0;
        for (const char *at = strpbrk(one->text, "\r\n") ? one->text : ""; *at; at++) {
            numbers += *at == row->separator && looks_like_number(format("%.8s", at + 1).text);
        }
        if (numbers >= 3 && row->separator != ' ') {
            return fail(self->error, "a quoted field runs on over what looks like another row; "
                                     "check for a stray quote");
        }
    }
    return true;
}

static bool read_row(reader *self) {
    const columns *at = &self->file.at;
    world *loaded = self->loaded;
    const size_t row = loaded->count;
    decimal numbers[8] = {{0}};
    size_t from[8] = {0};
    if (!check_width(self) || !make_room(self) || !read_box(self, numbers, from) ||
        !check_row(&self->checks, &self->file, self->fields, numbers, self->error)) {
        return false;
    }
    if (loaded->motions) {
        memcpy(&from[4], at->velocity, sizeof at->velocity);
        if (!read_number(self, from[4], &numbers[4]) || !read_number(self, from[5], &numbers[5])) {
            return false;
        }
        loaded->motions[row] =
            (motion){.vx = (float)numbers[4].value, .vy = (float)numbers[5].value};
    }
    const bool ok =
        (!loaded->filters || (read_bits(self, at->filter[0], &loaded->filters[row].layers) &&
                              read_bits(self, at->filter[1], &loaded->filters[row].mask))) &&
        (!self->source->text_starts || keep_text(self, numbers, from, loaded->motions ? 6 : 4)) &&
        (at->group_count == 0 || read_group(&self->groups, &self->file, self->fields, row,
                                            self->options->group_count == 0, self->error));
    loaded->count++;
    return ok;
}

/* "# " and "// " always start a comment. Any other mark may begin a name such as "#7", or a
 * spreadsheet's error, and does so if the box's numbers follow. */
static bool is_comment(reader *self, const char *line) {
    table *file = &self->file;
    const char *comment = after_comment_mark(line);
    if (!comment) {
        return false;
    }
    const bool hides_a_number = is_used_column(&file->at, 0) && file->at.name != 0 &&
                                looks_like_number(comment + strspn(comment, " "));
    if ((*comment == ' ' && comment[-1] != '%') || hides_a_number ||
        !record_split(&file->row, line, file->separator, NULL) || count_box_numbers(file) < 3) {
        return true;
    }
    if (self->checks.comment_like_rows++ == 0) {
        self->checks.first_comment_like =
            (location){file->line, printable(file->row.fields[0].text)};
    }
    return false;
}

/* Sets *is_header if the line in hand is a second header above the rows. It must equal the first.
 */
static bool check_second_header(const reader *self, bool *is_header) {
    const table *file = &self->file;
    columns unused;
    message ignored;
    *is_header = self->loaded->count == 0 && find_box_columns(&file->row, &unused, &ignored);
    bool is_same = file->row.filled == file->titles.filled;
    for (size_t i = 0; *is_header && is_same && i < file->row.filled; i++) {
        is_same = strcasecmp(file->row.fields[i].text, title_of(self, i)) == 0;
    }
    return !*is_header || is_same ||
           fail(self->error, "this is a second header, and it differs from the first; delete one");
}

static bool read_line(reader *self, const char *line) {
    table *file = &self->file;
    if (is_blank_line(line)) {
        return true;
    }
    if (is_comment(self, line)) {
        const bool is_above_rows = self->loaded->count == 0 && file->comments.size < MAX_LINE_BYTES;
        self->has_comments_among_rows |= !is_above_rows;
        return !is_above_rows || keep_comment(file, line, self->error);
    }
    bool is_header;
    return record_split(&file->row, line, file->separator, self->error) &&
           (file->lines.next_number == file->line + 1 || check_quotes(self)) &&
           check_second_header(self, &is_header) && (is_header || read_row(self));
}

bool read_rows(reader *self, char *line) {
    table *file = &self->file;
    self->source->form = file->at.form;
    self->source->has_names = file->at.name != NO_COLUMN;
    for (size_t last_row = file->line; line;) {
        const size_t count = self->loaded->count;
        file->line = file->lines.number;
        if (!read_line(self, line)) {
            return false;
        }
        last_row = self->loaded->count > count ? file->line : last_row;
        if (file->line - last_row > MAX_SKIPPED_LINES) {
            return fail(self->error, "more than the limit of 2,000,000 lines in a row with no box");
        }
        file->line = file->lines.next_number;
        if (!lines_next(&file->lines, (char[]){file->separator, '\0'}, &line, self->error)) {
            return false;
        }
    }
    return check_all_rows(&self->checks, file, self->error);
}
