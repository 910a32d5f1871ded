/* The rows of a box file, below its header. */
#include "reader.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>

/* A spreadsheet may export all of its empty rows, and has fewer than this. */
enum { MAX_SKIPPED_LINES = 2000000 };

static bool refuse_field(reader *self, size_t column, const char *problem) {
    const char *label = self->row.fields[0].text;
    return fail(&self->error, "%s is \"%s\", %s%s", printable(title_of(self, column)).text,
                printable(self->fields[column].text).text, problem,
                is_totals_label(label) ? "; if this is a totals row, delete it" : "");
}

/* Remembers the first number with each kind of decimal mark, for check_all_rows. */
static void note_decimal_mark(reader *self, const decimal *number, const char *text) {
    location *first = &self->first_mark[number->mark == ','][number->is_ambiguous];
    self->has_whole_numbers |= !number->mark;
    if (number->mark && !first->line) {
        *first = (location){self->lines.number, printable(text)};
    }
}

static bool read_number(reader *self, size_t column, row_number *read) {
    const char *text = self->fields[column].text;
    read->column = column;
    if (!read_decimal(text, &read->number)) {
        return refuse_field(self, column, text[0] ? "which is not a number" : "an empty field");
    }
    note_decimal_mark(self, &read->number, text);
    return isfinite((float)read->number.value) ||
           refuse_field(self, column, "which is beyond the range of a float");
}

/* Reads the box's four numbers. Of four corners, it keeps the least and greatest on each axis. */
static bool read_box_numbers(reader *self, row_number box[4]) {
    const columns *at = &self->at;
    for (size_t i = 0; i < at->box_count; i++) {
        row_number corner;
        if (!read_number(self, at->box[i], at->box_count == 4 ? &box[i] : &corner)) {
            return false;
        }
        if (at->box_count > 4) {
            row_number *min = &box[i % 2];
            row_number *max = &box[i % 2 + 2];
            *min = i < 2 || corner.number.value < min->number.value ? corner : *min;
            *max = i < 2 || corner.number.value > max->number.value ? corner : *max;
        }
    }
    return true;
}

static bool set_box_edges(reader *self, size_t axis, const row_number *position,
                          const row_number *extent) {
    const box_form form = self->at.form;
    exact_box *box = &self->edges[self->loaded->count];
    set_edges(box, axis, form, position->number, extent->number);
    if (form == TWO_CORNERS && box->max[axis] < box->min[axis]) {
        return refuse_field(self, extent->column,
                            format("which is less than %s; if that is so in every row, use %s",
                                   printable(title_of(self, position->column)).text,
                                   columns_option(self, position->column, extent->column).text)
                                .text);
    }
    if (form != TWO_CORNERS && extent->number.value < 0) {
        return refuse_field(self, extent->column, "a negative size");
    }
    return (isfinite((float)box->min[axis]) && isfinite((float)box->max[axis])) ||
           refuse_field(self, extent->column, "which puts an edge beyond the range of a float");
}

static bool read_bits(reader *self, size_t column, uint32_t *bits) {
    const char *text = column < self->row.count ? self->fields[column].text : "";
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
        return fail(&self->error,
                    "%s is \"%s\"; expected a bit for each layer, as a whole number from 0 to "
                    "4294967295, in hexadecimal such as 0xFF, or -1 for all. If it is no collision "
                    "filter, use --no-layers",
                    printable(title_of(self, column)).text, printable(text).text);
    }
    if (number.is_ambiguous) {
        note_decimal_mark(self, &number, text);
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

/* Keeps the row's name and, for saving, its numbers as they were written. */
static bool keep_text(reader *self, const row_number *numbers) {
    source_file *source = self->source;
    const size_t column = self->at.name;
    if (source->text.size > UINT32_MAX / 2) {
        return fail(&self->error, "the names and numbers take more than the limit of 2 GiB");
    }
    source->text_starts[self->loaded->count] = (uint32_t)source->text.size;
    const char *name = source->has_names ? self->fields[column].text : "";
    bool ok = (*name && strcmp(title_of(self, column), ESCAPED_NAME_TITLE) == 0
                   ? append_unescaped(&source->text, name)
                   : append_text(&source->text, name)) &&
              append_bytes(&source->text, "", 1);
    for (size_t i = 0; ok && i < source->numbers_per_row; i++) {
        char plain[MAX_NUMBER_BYTES];
        const char *text = self->fields[numbers[i].column].text;
        ok = append_bytes(&source->text, plain,
                          copy_plain_number(text, numbers[i].number.mark, plain) + 1);
    }
    return ok || fail(&self->error, "out of memory");
}

static bool make_room(reader *self) {
    world *loaded = self->loaded;
    const columns *at = &self->at;
    if (loaded->count == MAX_WORLD_BOXES) {
        return fail(&self->error, "more than the limit of 10,000,000 boxes");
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
            (at->group_count == 0 || resize_array(&self->group_of, room, sizeof(uint32_t)))) ||
           fail(&self->error, "out of memory");
}

/* R's write.table starts each row with a quoted name, which has no title. An unquoted first field,
 * as pandas prints, is taken for a row name only while it counts up from 0 or 1. */
static bool starts_with_row_name(reader *self) {
    const field *first = &self->row.fields[0];
    const field *last = &self->row.fields[self->row.count - 1];
    if (self->row.count != self->titles.count + 1 || (!last->text[0] && !last->quoted)) {
        return false;
    }
    if (first->quoted) {
        return self->titles.fields[0].quoted && !first[self->at.box[0] + 1].quoted;
    }
    if (self->loaded->count == 0) {
        self->first_row_name = first->text[0] == '1';
    }
    return strchr(" \t", self->separator) &&
           strcmp(first->text, format("%zu", self->first_row_name + self->loaded->count).text) == 0;
}

static bool check_width(reader *self) {
    const record *row = &self->row;
    if (self->loaded->count == 0) {
        self->has_row_names = !self->options->columns && starts_with_row_name(self);
    }
    const size_t extra =
        self->has_row_names && (row->fields[0].quoted || starts_with_row_name(self));
    const size_t needed = self->options->columns ? self->list.count : self->titles.filled;
    const bool too_long = row->filled > self->titles.count + extra;
    const bool too_short = row->count < needed + self->has_row_names;
    self->fields = row->fields + extra;
    return (!too_long && !too_short && extra == self->has_row_names) ||
           fail(&self->error, "%s where %zu were expected, starting with \"%s\"%s",
                format_count(row->count, "field", "fields").text,
                (too_short ? needed + self->has_row_names : self->titles.count + extra),
                printable(row->fields[0].text).text,
                too_long && row->separator == ',' ? "; a field with a comma in it needs quotes"
                                                  : "");
}

/* Two stray quotes would turn the rows between them into one field. */
static bool check_quotes(reader *self) {
    const record *row = &self->row;
    for (const field *one = row->fields; one < row->fields + row->count; one++) {
        size_t numbers = 0;
        for (const char *at = strpbrk(one->text, "\r\n") ? one->text : ""; *at; at++) {
            numbers += *at == row->separator && looks_like_number(format("%.8s", at + 1).text);
        }
        if (numbers >= 3 && row->separator != ' ') {
            return fail(&self->error, "a quoted field runs on over what looks like another row; "
                                      "check for a stray quote");
        }
    }
    return true;
}

static bool read_row(reader *self) {
    const columns *at = &self->at;
    world *loaded = self->loaded;
    const size_t row = loaded->count;
    row_number numbers[6] = {0};
    if (!check_width(self) || !make_room(self) || !read_box_numbers(self, numbers) ||
        !set_box_edges(self, 0, &numbers[0], &numbers[2]) ||
        !set_box_edges(self, 1, &numbers[1], &numbers[3]) || !check_row(self, numbers)) {
        return false;
    }
    if (loaded->motions) {
        if (!read_number(self, at->velocity[0], &numbers[4]) ||
            !read_number(self, at->velocity[1], &numbers[5])) {
            return false;
        }
        loaded->motions[row] =
            (motion){.vx = (float)numbers[4].number.value, .vy = (float)numbers[5].number.value};
    }
    const bool ok =
        (!loaded->filters || (read_bits(self, at->filter[0], &loaded->filters[row].layers) &&
                              read_bits(self, at->filter[1], &loaded->filters[row].mask))) &&
        (!self->source->text_starts || keep_text(self, numbers)) &&
        (at->group_count == 0 || read_group(self));
    loaded->count++;
    return ok;
}

/* "# " and "// " always start a comment. Any other mark may begin a name such as "#7", or a
 * spreadsheet's error, and does so if the box's numbers follow. */
static bool is_comment(reader *self, const char *line) {
    const char *comment = after_comment_mark(line);
    if (!comment) {
        return false;
    }
    const bool hides_a_number = is_used_column(&self->at, 0) && self->at.name != 0 &&
                                looks_like_number(comment + strspn(comment, " "));
    if ((*comment == ' ' && comment[-1] != '%') || hides_a_number ||
        !record_split(&self->row, line, self->separator, NULL) || count_box_numbers(self) < 3) {
        return true;
    }
    if (self->comment_like_rows++ == 0) {
        self->first_comment_like =
            (location){self->lines.number, printable(self->row.fields[0].text)};
    }
    return false;
}

static bool check_second_header(reader *self) {
    bool is_same = self->row.filled == self->titles.filled;
    for (size_t i = 0; is_same && i < self->row.filled; i++) {
        is_same = strcasecmp(self->row.fields[i].text, title_of(self, i)) == 0;
    }
    return is_same ||
           fail(&self->error, "this is a second header, and it differs from the first; delete one");
}

static bool read_line(reader *self, const char *line) {
    const bool is_above_rows = self->loaded->count == 0;
    if (is_blank_line(line)) {
        return true;
    }
    if (is_comment(self, line)) {
        const bool is_kept = is_above_rows && self->source->comments.size < MAX_LINE_BYTES;
        self->has_comments_among_rows |= !is_kept;
        return !is_kept || keep_comment(self, line);
    }
    if (!record_split(&self->row, line, self->separator, &self->error) ||
        (self->lines.next_number > self->lines.number + 1 && !check_quotes(self))) {
        return false;
    }
    columns unused;
    const bool is_header = is_above_rows && find_box_columns(&self->row, &unused, &self->error);
    return is_header ? check_second_header(self) : read_row(self);
}

bool read_rows(reader *self, const char *line) {
    self->source->form = self->at.form;
    self->source->has_names = self->at.name != NO_COLUMN;
    if (self->options->keeps_digits) {
        self->source->numbers_per_row = self->at.velocity[0] == NO_COLUMN ? 4 : 6;
    }
    for (size_t last_row = self->lines.number; line;) {
        const size_t count = self->loaded->count;
        if (!read_line(self, line)) {
            return false;
        }
        last_row = self->loaded->count > count ? self->lines.number : last_row;
        if (self->lines.number - last_row > MAX_SKIPPED_LINES) {
            return fail(&self->error,
                        "more than the limit of 2,000,000 lines in a row with no box");
        }
        if (!lines_next(&self->lines, (char[]){self->separator, '\0'}, &line, &self->error)) {
            return false;
        }
    }
    return check_all_rows(self);
}
