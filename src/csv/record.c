#include "record.h"

#include "lines.h"

#include <stdlib.h>
#include <string.h>

bool record_open(record *self) {
    *self =
        (record){.fields = malloc(MAX_COLUMNS * sizeof(field)), .text = malloc(MAX_LINE_BYTES + 2)};
    return self->fields && self->text;
}

void record_close(record *self) {
    free(self->fields);
    free(self->text);
}

static bool is_space(char c) {
    return c == ' ' || c == '\t';
}

static const char *skip_padding(const char *at, char separator) {
    while (is_space(*at) && (*at != separator || separator == ' ')) {
        at++;
    }
    return at;
}

static bool ends_field(char c, char separator) {
    return c == '\0' || c == separator || (separator == ' ' && c == '\t');
}

/* These two copy a field to *to, advance *to past it, and return where the field ends. */
static const char *copy_quoted(const char *at, char separator, char **to) {
    for (; *at && (*at != '"' || at[1] == '"'); at++) {
        /* R's write.table, which separates with spaces, writes a quote as \". */
        at += at[1] == '"' && (*at == '"' || (*at == '\\' && separator == ' '));
        *(*to)++ = *at;
    }
    return *at ? at + 1 : NULL;
}

static const char *copy_plain(const char *at, char separator, char **to) {
    const char *end = separator == ' ' ? strpbrk(at, " \t") : strchr(at, separator);
    end = end ? end : at + strlen(at);
    size_t length = (size_t)(end - at);
    while (length > 0 && is_space(at[length - 1])) {
        length--;
    }
    *to = (char *)memcpy(*to, at, length) + length;
    return end;
}

bool record_split(record *self, const char *line, char separator, message *error) {
    self->separator = separator;
    self->count = self->filled = 0;
    char *to = self->text;
    for (const char *at = line; self->count < MAX_COLUMNS; at += separator != ' ') {
        at = skip_padding(at, separator);
        const field next = {.text = to, .quoted = *at == '"'};
        const char *end =
            next.quoted ? copy_quoted(at + 1, separator, &to) : copy_plain(at, separator, &to);
        *to++ = '\0';
        if (!end) {
            return error && fail(error, "a quote is never closed");
        }
        self->fields[self->count++] = next;
        self->filled = next.text[0] ? self->count : self->filled;
        at = skip_padding(end, separator);
        if (!ends_field(*(separator == ' ' ? end : at), separator)) {
            return error && fail(error, "the quoted field \"%s\" is followed by \"%s\"",
                                 printable(next.text).text, printable(at).text);
        }
        if (*at == '\0') {
            return true;
        }
    }
    return error && fail(error, "more than the limit of 16,384 columns");
}
