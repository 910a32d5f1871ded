#include "tokenizer.h"

#include <errno.h>
#include <string.h>

enum { DOS_END_OF_FILE = 0x1A };

static const uint64_t max_file_bytes = UINT64_C(4) << 30;

bool lines_open(line_reader *self, FILE *stream, const char *encoding, message *error) {
    self->stream = stream;
    self->number = self->next_number = 1;
    if (encoding && (intptr_t)(self->converter = iconv_open("UTF-8", encoding)) == -1) {
        return fail(error, "unknown encoding \"%s\"; `iconv -l` lists them",
                    printable(encoding).text);
    }
    self->encoding = encoding;
    return true;
}

void lines_close(line_reader *self) {
    if (self->encoding) {
        iconv_close(self->converter);
    }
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

const char *after_comment_mark(const char *line) {
    line = skip_padding(line, ' ');
    const bool is_marked = *line == '#' || *line == '%' || strncmp(line, "//", 2) == 0;
    return is_marked ? line + strspn(line, "#%/") : NULL;
}

bool is_blank_line(const char *line) {
    return line[strspn(line, " \t,;|\"")] == '\0';
}

/* Converts `raw` onto the end of `text`. A character that is cut in two by the chunk's end stays in
 * `raw`. So does an invalid one, which is reported once the lines before it have been read. */
static bool convert(line_reader *self, message *error) {
    char *from = self->raw;
    char *to = self->text + self->end;
    size_t room = sizeof self->text - 1 - self->end;
    iconv(self->converter, &from, &self->raw_size, &to, &room);
    const bool is_stuck = from == self->raw && self->raw_size > 0;
    memmove(self->raw, from, self->raw_size);
    self->end = (size_t)(to - self->text);
    return !is_stuck || fail(error, "this is not valid %s", printable(self->encoding).text);
}

/* A converter may hold a letter back, in case an accent follows it. That for CP1258 does. */
static void flush_converter(line_reader *self) {
    char *to = self->text + self->end;
    size_t room = sizeof self->text - 1 - self->end;
    iconv(self->converter, NULL, NULL, &to, &room);
    self->end = (size_t)(to - self->text);
}

static bool read_chunk(line_reader *self, message *error) {
    self->end -= self->next;
    memmove(self->text, self->text + self->next, self->end);
    self->next = 0;
    char *to = self->encoding ? self->raw + self->raw_size : self->text + self->end;
    const size_t size = fread(to, 1, CHUNK_BYTES - self->raw_size, self->stream);
    *(self->encoding ? &self->raw_size : &self->end) += size;
    self->bytes_read += size;
    if (ferror(self->stream)) {
        return fail(error, "cannot read: %s", strerror(errno));
    }
    if (self->bytes_read > max_file_bytes) {
        return fail(error, "the file is larger than the limit of 4 GiB");
    }
    if (self->encoding && !convert(self, error)) {
        return false;
    }
    self->at_end = feof(self->stream) && self->raw_size == 0;
    if (self->at_end && self->encoding) {
        flush_converter(self);
    }
    self->end -= self->at_end && self->end > 0 && self->text[self->end - 1] == DOS_END_OF_FILE;
    self->text[self->end] = '\0';
    if (self->bytes_read == size) {
        self->file_start = format("%.255s", self->text);
    }
    return true;
}

static bool starts_field(const char *line, const char *quote, const char *separators) {
    while (quote > line && quote[-1] == ' ' && !strchr(separators, ' ')) {
        quote--;
    }
    return quote == line || strchr(separators, quote[-1]);
}

/* The first line end outside quotes, or else the end of the text. */
static char *find_line_end(char *line, const char *separators, size_t *lines, bool *in_quotes) {
    *lines = 1;
    *in_quotes = false;
    for (char *at = line; *(at += strcspn(at, "\r\n\"")); at++) {
        if (*at != '"' && !*in_quotes) {
            return at;
        }
        if (*at != '"') {
            *lines += *at == '\n' || at[1] != '\n';
        } else if (*in_quotes && at[1] == '"') {
            at++;
        } else {
            *in_quotes =
                !*in_quotes && starts_field(line, at, separators) && !after_comment_mark(line);
        }
    }
    return line + strlen(line);
}

bool lines_next(line_reader *self, const char *separators, const char **line, message *error) {
    self->number = self->next_number;
    for (;;) {
        char *start = self->text + self->next;
        while (strncmp(start, "\xEF\xBB\xBF", 3) == 0) { /* a byte order mark */
            start += 3;
        }
        size_t lines;
        bool in_quotes;
        char *end = find_line_end(start, separators, &lines, &in_quotes);
        const size_t left = (size_t)(self->text + self->end - end);
        if (left > 0 && *end == '\0') {
            self->has_zero_byte = true;
            return fail(error, "a zero byte");
        }
        if (in_quotes && (self->at_end || end - start > MAX_LINE_BYTES)) {
            return fail(error, "a quote is never closed");
        }
        if (end - (self->text + self->next) > MAX_LINE_BYTES) {
            return fail(error, "the line is longer than the limit of 1 MiB");
        }
        if (self->at_end || left > (*end == '\r')) { /* a CR may be half of a CRLF */
            self->next = self->end - left + (left > 0) + (strncmp(end, "\r\n", 2) == 0);
            self->next_number += lines;
            *line = left > 0 || end > start ? start : NULL;
            *end = '\0';
            return true;
        }
        if (!read_chunk(self, error)) {
            return false;
        }
    }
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
