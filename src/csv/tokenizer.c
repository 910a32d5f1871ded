#include "tokenizer.h"

#include <errno.h>
#include <string.h>

enum { DOS_END_OF_FILE = 0x1A };

static const uint64_t max_file_bytes = UINT64_C(4) << 30;

static const char unclosed_quote[] =
    "a quote is never closed; close it or, if it is part of the text, delete it";

bool lines_open(line_reader *self, FILE *stream, const char *encoding, message *error) {
    self->stream = stream;
    self->number = 1;
    self->next_number = 1;
    if (!encoding) {
        return true;
    }
    self->converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)self->converter == -1) {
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
    if (is_stuck) {
        return fail(error, "this is not valid %s", printable(self->encoding).text);
    }
    return true;
}

/* A converter may hold a letter back in case an accent follows it, as the one for CP1258 does. */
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
    size_t size;
    if (self->encoding) {
        size = fread(self->raw + self->raw_size, 1, CHUNK_BYTES - self->raw_size, self->stream);
        self->raw_size += size;
    } else {
        size = fread(self->text + self->end, 1, CHUNK_BYTES, self->stream);
        self->end += size;
    }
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
    if (self->at_end && self->end > 0 && self->text[self->end - 1] == DOS_END_OF_FILE) {
        self->end--;
    }
    self->text[self->end] = '\0';
    /* Keep the start of the first chunk, from which wrong_file.c can tell the kind of file. */
    if (self->bytes_read == size) {
        self->file_start = format("%.255s", self->text);
    }
    return true;
}

/* Whether a quote is the first character of a field, apart from spaces. */
static bool starts_field(const char *line, const char *quote, const char *separators) {
    while (quote > line && quote[-1] == ' ' && !strchr(separators, ' ')) {
        quote--;
    }
    return quote == line || strchr(separators, quote[-1]);
}

/* Where a line ends. */
typedef struct line_end {
    char *at;       /* the first CR or LF outside quotes, or else the end of the text */
    size_t lines;   /* more than 1 if a quoted field holds line ends */
    bool in_quotes; /* the text ended within a quoted field */
} line_end;

static line_end find_line_end(char *line, const char *separators) {
    line_end end = {.at = line, .lines = 1};
    for (;; end.at++) {
        end.at += strcspn(end.at, "\r\n\"");
        const char found = *end.at;
        if (found == '\0' || (found != '"' && !end.in_quotes)) {
            return end;
        }
        if (found != '"') {
            const bool starts_crlf = found == '\r' && end.at[1] == '\n';
            if (!starts_crlf) {
                end.lines++;
            }
        } else if (!end.in_quotes) {
            end.in_quotes = starts_field(line, end.at, separators) && !after_comment_mark(line);
        } else if (end.at[1] == '"') {
            end.at++; /* two quotes stand for one */
        } else {
            end.in_quotes = false;
        }
    }
}

static char *skip_byte_order_marks(char *at) {
    while (strncmp(at, "\xEF\xBB\xBF", 3) == 0) {
        at += 3;
    }
    return at;
}

/* Ends the line with '\0' and moves past it. Returns it, or NULL if the text is used up. */
static const char *take_line(line_reader *self, const char *start, line_end end) {
    const bool has_line_end = end.at < self->text + self->end;
    self->next = (size_t)(end.at - self->text);
    if (has_line_end) {
        self->next += strncmp(end.at, "\r\n", 2) == 0 ? 2 : 1;
    }
    self->next_number += end.lines;
    *end.at = '\0';
    return has_line_end || end.at > start ? start : NULL;
}

bool lines_next(line_reader *self, const char *separators, const char **line, message *error) {
    self->number = self->next_number;
    for (;;) {
        char *unread = self->text + self->next;
        char *start = skip_byte_order_marks(unread);
        const line_end end = find_line_end(start, separators);
        const size_t left = (size_t)(self->text + self->end - end.at);
        if (left > 0 && *end.at == '\0') {
            self->has_zero_byte = true;
            return fail(error, "a zero byte");
        }
        if (end.in_quotes && (self->at_end || end.at - start > MAX_LINE_BYTES)) {
            return fail(error, "%s", unclosed_quote);
        }
        if (end.at - unread > MAX_LINE_BYTES) {
            return fail(error, "the line is longer than the limit of 1 MiB");
        }
        const size_t needed = *end.at == '\r' ? 2 : 1; /* a CR may be half of a CRLF */
        if (self->at_end || left >= needed) {
            *line = take_line(self, start, end);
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

/* Copies the field after an opening quote to *to, and advances *to past it. Returns what follows
 * the closing quote, or NULL if there is none. */
static const char *copy_quoted(const char *at, char separator, char **to) {
    for (; *at; at++) {
        /* R's write.table, which separates with spaces, writes a quote as \". */
        const bool may_escape = *at == '"' || (*at == '\\' && separator == ' ');
        if (may_escape && at[1] == '"') {
            at++;
        } else if (*at == '"') {
            return at + 1;
        }
        **to = *at;
        (*to)++;
    }
    return NULL;
}

/* Copies a field to *to without its trailing spaces, and advances *to past it. Returns where the
 * field ends. */
static const char *copy_plain(const char *at, char separator, char **to) {
    const char *end = separator == ' ' ? strpbrk(at, " \t") : strchr(at, separator);
    if (!end) {
        end = at + strlen(at);
    }
    size_t length = (size_t)(end - at);
    while (length > 0 && is_space(at[length - 1])) {
        length--;
    }
    memcpy(*to, at, length);
    *to += length;
    return end;
}

/* refuse_line and refuse_text_after_quote return false, and set `error` unless it is NULL. */
static bool refuse_line(const char *cause, message *error) {
    if (error) {
        set_message(error, "%s", cause);
    }
    return false;
}

static bool refuse_text_after_quote(const char *quoted, const char *rest, message *error) {
    if (error) {
        set_message(error, "the quoted field \"%s\" is followed by \"%s\"", printable(quoted).text,
                    printable(rest).text);
    }
    return false;
}

bool record_split(record *self, const char *line, char separator, message *error) {
    self->separator = separator;
    self->count = 0;
    self->filled = 0;
    char *to = self->text;
    const char *at = line;
    while (self->count < MAX_COLUMNS) {
        at = skip_padding(at, separator);
        const field next = {.text = to, .quoted = *at == '"'};
        const char *end =
            next.quoted ? copy_quoted(at + 1, separator, &to) : copy_plain(at, separator, &to);
        *to = '\0';
        to++;
        if (!end) {
            return refuse_line(unclosed_quote, error);
        }
        self->fields[self->count] = next;
        self->count++;
        if (next.text[0]) {
            self->filled = self->count;
        }
        at = skip_padding(end, separator);
        /* Where spaces separate fields, the padding was the separator. */
        const char *after_field = separator == ' ' ? end : at;
        if (!ends_field(*after_field, separator)) {
            return refuse_text_after_quote(next.text, at, error);
        }
        if (*at == '\0') {
            return true;
        }
        if (separator != ' ') {
            at++;
        }
    }
    return refuse_line("more than the limit of 16,384 columns", error);
}
