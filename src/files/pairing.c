#include "pairing.h"

#include "groups.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Of a column that is only watched for repeats. */
enum { MOST_WATCHED_VALUES = 4096 };

static bool check_column(const pairing *self, const char *option, const char *title,
                         extra_column column, message *error) {
    if (column.times > 1) {
        return fail(error, "%s: %zu columns are named \"%s\"; rename all but one", option,
                    column.times, echo(title).text);
    }
    return column.times == 1 ||
           fail(error, "%s needs a column named \"%s\", but %s %s", option, echo(title).text,
                self->asked->given ? "--columns names only" : "the columns are",
                self->meaning->titles.text);
}

bool check_pairing_columns(const pairing *self, message *error) {
    const columns *meaning = self->meaning;
    const reading *asked = self->asked;
    return (!asked->group || check_column(self, "--group", asked->group, meaning->group, error)) &&
           (!asked->layers || (check_column(self, "--layers", "layers", meaning->layers, error) &&
                               check_column(self, "--layers", "mask", meaning->mask, error)));
}

static bool read_hexadecimal(const char *text, decimal *number) {
    if (strncasecmp(text, "0x", 2) != 0 || !text[2] ||
        text[2 + strspn(text + 2, "0123456789abcdefABCDEF")]) {
        return false;
    }
    *number = (decimal){.value = (double)strtoull(text, NULL, 16)};
    return true;
}

/* As a spreadsheet shows 2147483648 in a narrow column: 2.15E+09. */
static bool has_lost_digits(const char *text, double value) {
    const size_t mantissa = strcspn(text, "eE");
    return text[mantissa] && value >= 1e5 && (double)mantissa <= log10(value) + 1;
}

static bool read_bits(pairing *self, const char *title, const char *text, size_t line,
                      uint32_t *bits, message *error) {
    decimal number;
    const bool is_hexadecimal = read_hexadecimal(text, &number);
    if (!(is_hexadecimal || read_decimal(text, &number)) || number.value < -1 ||
        number.value > UINT32_MAX || number.value != floor(number.value)) {
        return fail(error,
                    "%s is \"%s\"; expected a bit for each layer, as a whole number from 0 to "
                    "4294967295, in hexadecimal such as 0xFF, or -1 for all",
                    title, echo(text).text);
    }
    if (!is_hexadecimal && has_lost_digits(text, number.value)) {
        return fail(error, "%s is \"%s\", which may have been rounded; write all of its digits",
                    title, echo(text).text);
    }
    if (number.doubtful) {
        note_number(self->unsure, line, &number, text);
    }
    *bits = number.value < 0 ? BP_ALL_LAYERS : (uint32_t)number.value;
    return true;
}

/* 7.0 is 7. Any other value is compared as text, since 007 and 1e3 may well be names, and 7.000 may
 * be seven thousand. */
static size_t telling_length(const char *value) {
    size_t whole = *value == '-';
    while (value[whole] >= '0' && value[whole] <= '9') {
        whole++;
    }
    if (whole > 0 && (value[whole] == '.' || value[whole] == ',')) {
        const size_t zeros = strspn(value + whole + 1, "0");
        if (zeros != 3 && !value[whole + 1 + zeros]) {
            return whole;
        }
    }
    return whole + strlen(value + whole);
}

static bool read_group(pairing *self, const char *value, size_t row, message *error) {
    if (!value[0]) {
        return fail(error, "%s is an empty cell, but --group needs a value in every row",
                    self->meaning->group_title.text);
    }
    const size_t length = telling_length(value);
    self->group_of[row] = (uint32_t)find_value(&self->values, value, length);
    return self->group_of[row] < self->values.count || add_value(&self->values, value, length) ||
           fail(error, "out of memory, or the groups' values take more than the limit of 512 MiB");
}

/* With one value throughout, or none twice, the file is taken to be one scene. */
static bool seems_many_scenes(const pairing *self) {
    return self->has_repeats && self->values.count > 1;
}

static void watch_for_repeats(pairing *self, const char *value) {
    const size_t length = telling_length(value);
    if (length == 0) {
        return;
    }
    if (find_value(&self->values, value, length) < self->values.count) {
        self->has_repeats = true;
    } else if (self->values.count < MOST_WATCHED_VALUES) {
        add_value(&self->values, value, length); /* a failure costs only the warning */
    }
}

bool read_pairing(pairing *self, const field *cells, size_t line, world *made, message *error) {
    const columns *meaning = self->meaning;
    if (self->asked->layers) {
        bp_filter *filter = &made->filters[made->count];
        if (!read_bits(self, "layers", cells[meaning->layers.at].text, line, &filter->layers,
                       error) ||
            !read_bits(self, "mask", cells[meaning->mask.at].text, line, &filter->mask, error)) {
            return false;
        }
    }
    if (self->asked->group) {
        return read_group(self, cells[meaning->group.at].text, made->count, error);
    }
    if (meaning->group.times && !seems_many_scenes(self)) {
        watch_for_repeats(self, cells[meaning->group.at].text);
    }
    return true;
}

bool finish_pairing(pairing *self, world *made, message *error) {
    if (!self->asked->group || made->count == 0) {
        return true;
    }
    made->groups = malloc(sizeof *made->groups);
    if (!made->groups) {
        return fail(error, "out of memory");
    }
    *made->groups = (grouping){.title = self->meaning->group_title,
                               .count = self->values.count,
                               .values = self->values.text,
                               .value_starts = self->values.starts};
    self->values.text = NULL;
    self->values.starts = NULL;
    return gather_rows(made->groups, self->group_of, made->count) || fail(error, "out of memory");
}

static void add_warning(message *note, const char *label, const char *text) {
    const message earlier = *note;
    set_message(note, "%s%s%s: warning: %s", earlier.text, earlier.text[0] ? ". " : "",
                echo(label).text, text);
}

void warn_of_pairing(const pairing *self, const char *label, message *note) {
    const columns *meaning = self->meaning;
    if (seems_many_scenes(self)) {
        const char *title = meaning->group_title.text;
        const char *quote = strchr(title, ' ') ? "'" : "";
        add_warning(
            note, label,
            say("all rows are taken as one scene; if each %s is its own, use --group %s%s%s", title,
                quote, title, quote)
                .text);
    }
    if (!self->asked->layers && meaning->layers.times && meaning->mask.times) {
        add_warning(note, label,
                    "the layers and mask columns are ignored; --layers makes them filters");
    }
}

void pairing_free(pairing *self) {
    value_set_free(&self->values);
    free(self->group_of);
}
