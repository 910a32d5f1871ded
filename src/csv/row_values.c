/* Turning the fields of one row into a box, with its velocity, filter and name. */
#include "reader.h"
#include "remedies.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>

static bool refuse_field(reader *self, size_t column, const char *problem) {
    const char *label = self->row.fields[0].text;
    return fail(&self->error, "%s is \"%s\", %s%s", printable(title_of(self, column)).text,
                printable(field_or_empty(self, column)).text, problem,
                is_totals_label(label) ? "; if this is a totals row, delete it" : "");
}

static bool read_number(reader *self, size_t column, row_number *read) {
    const char *text = self->fields[column].text;
    read->column = column;
    if (!read_decimal(text, &read->number)) {
        return refuse_field(self, column, text[0] ? "which is not a number" : "an empty field");
    }
    note_decimal_mark(self, &read->number, text);
    if (!isfinite((float)read->number.value)) {
        return refuse_field(self, column, "which is beyond the range of a float");
    }
    return true;
}

/* Reads four corners, and fills `box` with the min x, min y, max x and max y among them. */
static bool read_four_corners(reader *self, row_number box[4]) {
    for (size_t i = 0; i < 8; i++) {
        row_number corner;
        if (!read_number(self, self->at.box[i], &corner)) {
            return false;
        }
        const size_t axis = i % 2;
        const bool is_first_corner = i < 2;
        if (is_first_corner || corner.number.value < box[axis].number.value) {
            box[axis] = corner;
        }
        if (is_first_corner || corner.number.value > box[axis + 2].number.value) {
            box[axis + 2] = corner;
        }
    }
    return true;
}

static bool read_box_numbers(reader *self, row_number box[4]) {
    if (self->at.box_count == 8) {
        return read_four_corners(self, box);
    }
    for (size_t i = 0; i < 4; i++) {
        if (!read_number(self, self->at.box[i], &box[i])) {
            return false;
        }
    }
    return true;
}

static bool refuse_max_below_min(reader *self, size_t min_column, size_t max_column) {
    const short_string problem =
        format("which is less than %.60s. Is it so in every row, as where y points up? Then swap "
               "those two names in the header%s",
               printable(title_of(self, min_column)).text,
               on_command_line(self->options, ", or with --columns"));
    return refuse_field(self, max_column, problem.text);
}

static bool set_box_edges(reader *self, size_t axis, const row_number *position,
                          const row_number *extent) {
    const box_form form = self->at.form;
    exact_box *box = &self->edges[self->loaded->count];
    set_edges(box, axis, form, position->number, extent->number);
    if (form == TWO_CORNERS && box->max[axis] < box->min[axis]) {
        return refuse_max_below_min(self, position->column, extent->column);
    }
    if (form != TWO_CORNERS && extent->number.value < 0) {
        return refuse_field(self, extent->column, "a negative size");
    }
    if (!isfinite((float)box->min[axis]) || !isfinite((float)box->max[axis])) {
        return refuse_field(self, extent->column, "which puts an edge beyond the range of a float");
    }
    return true;
}

static bool read_velocity(reader *self, row_number velocity[2]) {
    for (size_t axis = 0; axis < 2; axis++) {
        if (!read_number(self, self->at.velocity[axis], &velocity[axis])) {
            return false;
        }
    }
    self->loaded->motions[self->loaded->count] =
        (motion){.vx = (float)velocity[0].number.value, .vy = (float)velocity[1].number.value};
    return true;
}

static bool is_hexadecimal(const char *text) {
    if (strncasecmp(text, "0x", 2) != 0) {
        return false;
    }
    const char *digits = text + 2;
    return digits[0] && strspn(digits, "0123456789abcdefABCDEF") == strlen(digits);
}

/* Whether a large number has an exponent and too few digits to be exact. A spreadsheet shows
 * 2147483648 as 2.15E+09 in a narrow column. */
static bool may_be_rounded(const char *text, double value) {
    if (value < 1e5 || !strpbrk(text, "eE")) {
        return false;
    }
    return (double)strcspn(text, "eE") <= log10(value) + 1;
}

static bool refuse_filter(reader *self, size_t column, const char *expected) {
    return fail(&self->error,
                "%s is \"%s\"; expected %s. If it is no collision filter, rename the column%s",
                printable(title_of(self, column)).text,
                printable(field_or_empty(self, column)).text, expected,
                on_command_line(self->options, ", or use --no-layers"));
}

static bool read_bits(reader *self, size_t column, uint32_t *bits) {
    const char *text = field_or_empty(self, column);
    decimal number = {0};
    if (is_hexadecimal(text)) {
        number.value = (double)strtoull(text, NULL, 16);
    } else if (!read_decimal(text, &number)) {
        number.value = NAN;
    } else if (may_be_rounded(text, number.value)) {
        return refuse_field(self, column, "which may have been rounded; write all of its digits");
    }
    if (number.value < -1 || number.value > UINT32_MAX || number.value != floor(number.value)) {
        return refuse_filter(self, column,
                             "a bit for each layer, as a whole number from 0 to 4294967295, in "
                             "hexadecimal such as 0xFF, or -1 for all");
    }
    if (number.is_ambiguous) {
        note_decimal_mark(self, &number, text);
    }
    *bits = number.value < 0 ? BP_ALL_LAYERS : (uint32_t)number.value;
    return true;
}

static bool read_layer_number(reader *self, size_t column, uint32_t *bits) {
    decimal number;
    const bool is_number = read_decimal(field_or_empty(self, column), &number);
    if (!is_number || number.value < 0 || number.value > 31 ||
        number.value != floor(number.value)) {
        return refuse_filter(self, column, "a layer's number, from 0 to 31");
    }
    *bits = UINT32_C(1) << (uint32_t)number.value;
    return true;
}

static bool read_layers(reader *self, size_t column, uint32_t *bits) {
    if (self->at.layer_is == LAYER_IS_NUMBER) {
        return read_layer_number(self, column, bits);
    }
    if (self->at.layer_is == LAYER_UNSTATED && is_hexadecimal(field_or_empty(self, column))) {
        self->has_hexadecimal_layer = true;
    }
    return read_bits(self, column, bits);
}

static bool read_filter(reader *self) {
    bp_filter *filter = &self->loaded->filters[self->loaded->count];
    if (!read_layers(self, self->at.filter[0], &filter->layers)) {
        return false;
    }
    return read_bits(self, self->at.filter[1], &filter->mask);
}

/* The code of the \xNN at `text`, or 0 if there is none. */
static unsigned char escaped_code(const char *text) {
    if (text[0] != '\\' || text[1] != 'x' || !isxdigit((unsigned char)text[2]) ||
        !isxdigit((unsigned char)text[3])) {
        return 0;
    }
    const char digits[] = {text[2], text[3], '\0'};
    return (unsigned char)strtol(digits, NULL, 16);
}

/* Undoes the escapes that saving puts in a name. False when memory runs out. */
static bool append_unescaped(text_buffer *to, const char *name) {
    if (*name == '\'') {
        name++;
    }
    while (*name) {
        const unsigned char code = escaped_code(name);
        /* The control characters from 0x80 on are two bytes in UTF-8. */
        if (code >= 0x80 && !append_text(to, "\xC2")) {
            return false;
        }
        char byte = *name;
        if (code == 0) {
            name++;
        } else {
            byte = (char)code;
            name += strlen("\\xNN");
        }
        if (!append_bytes(to, &byte, 1)) {
            return false;
        }
    }
    return true;
}

/* False when memory runs out. */
static bool append_name(const reader *self, text_buffer *to) {
    if (!self->source->has_names) {
        return true;
    }
    const char *name = self->fields[self->at.name].text;
    if (strcmp(title_of(self, self->at.name), ESCAPED_NAME_TITLE) == 0) {
        return append_unescaped(to, name);
    }
    return append_text(to, name);
}

/* Keeps the row's name and, for saving, its numbers as they were written. */
static bool keep_text(reader *self, const row_number *numbers) {
    source_file *source = self->source;
    if (source->text.size > UINT32_MAX / 2) {
        return fail(&self->error, "the names and numbers take more than the limit of 2 GiB");
    }
    source->text_starts[self->loaded->count] = (uint32_t)source->text.size;
    if (!append_name(self, &source->text) || !append_bytes(&source->text, "", 1)) {
        return fail(&self->error, "out of memory");
    }
    for (size_t i = 0; i < source->numbers_per_row; i++) {
        char plain[MAX_NUMBER_BYTES];
        const char *text = self->fields[numbers[i].column].text;
        const size_t length = copy_plain_number(text, numbers[i].number.mark, plain);
        if (!append_bytes(&source->text, plain, length + 1)) {
            return fail(&self->error, "out of memory");
        }
    }
    return true;
}

/* Resizes each array that has an item for every row. False when memory runs out. */
static bool resize_row_arrays(reader *self, size_t rows) {
    world *loaded = self->loaded;
    const bool has_motions = self->at.velocity[0] != NO_COLUMN;
    const bool has_filters = self->at.filter[0] != NO_COLUMN;
    const bool has_text = self->source->has_names || self->options->keeps_digits;
    const bool has_groups = self->at.group_count > 0;
    if (has_motions && !resize_array(&loaded->motions, rows, sizeof(motion))) {
        return false;
    }
    if (has_filters && !resize_array(&loaded->filters, rows, sizeof(bp_filter))) {
        return false;
    }
    if (has_text && !resize_array(&self->source->text_starts, rows, sizeof(uint32_t))) {
        return false;
    }
    if (has_groups && !resize_array(&self->group_of, rows, sizeof(uint32_t))) {
        return false;
    }
    return resize_array(&self->edges, rows, sizeof(exact_box));
}

static bool make_room(reader *self) {
    if (self->loaded->count == MAX_WORLD_BOXES) {
        return fail(&self->error, "more than the limit of 10,000,000 boxes");
    }
    if (self->loaded->count < self->capacity) {
        return true;
    }
    self->capacity = 2 * self->capacity + 1024;
    if (!resize_row_arrays(self, self->capacity)) {
        return fail(&self->error, "out of memory");
    }
    return true;
}

bool add_box(reader *self) {
    world *loaded = self->loaded;
    row_number numbers[6] = {0}; /* the box's four, and then the velocity's two */
    if (!make_room(self)) {
        return false;
    }
    if (!read_box_numbers(self, numbers)) {
        return false;
    }
    for (size_t axis = 0; axis < 2; axis++) {
        if (!set_box_edges(self, axis, &numbers[axis], &numbers[axis + 2])) {
            return false;
        }
    }
    if (!check_row(self, numbers)) {
        return false;
    }
    note_box_numbers(self, numbers);
    if (loaded->motions && !read_velocity(self, &numbers[4])) {
        return false;
    }
    if (loaded->filters && !read_filter(self)) {
        return false;
    }
    if (self->source->text_starts && !keep_text(self, numbers)) {
        return false;
    }
    if (self->at.group_count > 0 && !read_group(self)) {
        return false;
    }
    loaded->count++;
    return true;
}
