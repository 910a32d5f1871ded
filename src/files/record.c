#include "record.h"

#include "lines.h"

#include <stdlib.h>
#include <string.h>

bool record_open(record *self) {
    /* Room for a full record and one more line, so the limit need only be checked between lines. */
    *self = (record){.cells = malloc(MOST_COLUMNS * sizeof(field)),
                     .text = malloc(2 * LONGEST_LINE + 8)};
    if (!self->cells || !self->text) {
        record_close(self);
    }
    return self->text != NULL;
}

void record_close(record *self) {
    free(self->cells);
    free(self->text);
    *self = (record){0};
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static const char *skip_padding(const char *at, char separator) {
    while (is_blank(*at) && (*at != separator || separator == ' ')) {
        at++;
    }
    return at;
}

static bool ends_cell(char c, char separator) {
    return c == '\0' || c == separator || (separator == ' ' && c == '\t');
}

/* Copies up to the closing quote, or to the line's end, which leaves the record open. */
static const char *copy_quoted(record *self, const char *at) {
    for (; *at; at++) {
        /* R's write.table, which separates with spaces, writes a quote as \". */
        bool escape = *at == '"' || (*at == '\\' && self->separator == ' ');
        if (escape && at[1] == '"') {
            at++;
        } else if (*at == '"') {
            self->open = false;
            return at + 1;
        }
        self->text[self->used++] = *at;
    }
    return at;
}

static const char *copy_plain(record *self, const char *at) {
    const char separator = self->separator;
    char *start = self->text + self->used;
    char *end = start;
    while (!ends_cell(*at, separator)) {
        *end++ = *at++;
    }
    while (end > start && is_blank(end[-1])) {
        end--;
    }
    self->used += (size_t)(end - start);
    return at;
}

static bool split(record *self, const char *at, message *error) {
    for (;; at += self->separator != ' ') {
        if (!self->open) {
            if (self->count == MOST_COLUMNS) {
                return fail(error, "more than the limit of 16,384 columns");
            }
            at = skip_padding(at, self->separator);
            self->open = *at == '"';
            self->cells[self->count++] = (field){self->text + self->used, self->open};
            at += self->open;
        }
        const field *cell = &self->cells[self->count - 1];
        at = cell->quoted ? copy_quoted(self, at) : copy_plain(self, at);
        self->text[self->used] = '\0';
        if (self->open) {
            return true;
        }
        self->used++;
        self->filled = cell->text[0] ? self->count : self->filled;
        const char *next = skip_padding(at, self->separator);
        if (!ends_cell(*(self->separator == ' ' ? at : next), self->separator)) {
            return fail(error, "the quoted cell \"%s\" is followed by \"%s\"",
                        echo(cell->text).text, echo(next).text);
        }
        if (*next == '\0') {
            return true;
        }
        at = next;
    }
}

bool record_split(record *self, const char *line, char separator, message *error) {
    self->separator = separator;
    self->count = self->filled = self->used = 0;
    self->open = false;
    return split(self, line, error);
}

bool record_try_split(record *self, const char *line, char separator) {
    message ignored;
    return record_split(self, line, separator, &ignored);
}

bool record_continue(record *self, const char *line, message *error) {
    if (self->used > LONGEST_LINE) {
        return fail(error, "a quote is not closed within the limit of 1 MiB");
    }
    self->text[self->used++] = '\n';
    return split(self, line, error);
}
