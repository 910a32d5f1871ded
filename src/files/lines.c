#include "lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 16, UTF16_UNIT = 2, DOS_END_OF_FILE = 0x1A };
/* A chunk of UTF-16 grows by at most half as UTF-8. */
enum { TEXT_SIZE = LONGEST_LINE + 2 * CHUNK, RAW_SIZE = UTF16_UNIT + CHUNK };
static const uint64_t largest_file = UINT64_C(4) << 30;

bool lines_open(lines *self, FILE *stream) {
    *self = (lines){.stream = stream, .text = malloc(TEXT_SIZE), .raw = malloc(RAW_SIZE)};
    if (!self->text || !self->raw) {
        lines_close(self);
        return false;
    }
    self->text[0] = '\0';
    return true;
}

void lines_close(lines *self) {
    free(self->text);
    free(self->raw);
    self->text = self->raw = NULL;
    self->coding = UNKNOWN_YET;
}

/* Without a byte order mark, UTF-16 shows in the zero bytes of ASCII. */
static void choose_encoding(lines *self, size_t length) {
    const char *start = self->raw;
    self->coding = UTF16;
    if (length >= UTF16_UNIT &&
        (memcmp(start, "\xFF\xFE", UTF16_UNIT) == 0 || (start[0] && !start[1]))) {
        self->byte_order = UTF_16LE;
    } else if (length >= UTF16_UNIT &&
               (memcmp(start, "\xFE\xFF", UTF16_UNIT) == 0 || (!start[0] && start[1]))) {
        self->byte_order = UTF_16BE;
    } else {
        self->coding = EIGHT_BIT;
    }
}

static bool append_utf16(lines *self, size_t length, message *error) {
    const bool is_little = self->byte_order == UTF_16LE;
    size_t whole = self->carried + length;
    const bool ends_halfway = whole > 0 && (self->raw[whole - (is_little ? 1 : 2)] & 0xFC) == 0xD8;
    self->carried = ends_halfway ? UTF16_UNIT : 0;
    whole -= self->carried;
    const size_t added =
        convert_to_utf8(self->byte_order, self->raw, whole, self->text + self->end);
    if (added == SIZE_MAX) {
        return fail(error,
                    "the file is %s, which this system's iconv cannot convert; save it as UTF-8",
                    is_little ? "UTF-16LE" : "UTF-16BE");
    }
    self->end += added;
    memmove(self->raw, self->raw + whole, self->carried);
    return true;
}

/* A byte order mark is UTF-8 by now. */
static char *skip_byte_order_marks(char *text) {
    while (strncmp(text, "\xEF\xBB\xBF", 3) == 0) {
        text += 3;
    }
    return text;
}

static bool refill(lines *self, message *error) {
    bool is_first = self->bytes_read == 0;
    self->end -= self->next;
    memmove(self->text, self->text + self->next, self->end);
    self->next = 0;
    size_t length = fread(self->raw + self->carried, 1, CHUNK, self->stream);
    if (ferror(self->stream)) {
        return fail(error, "cannot read: %s", strerror(errno));
    }
    self->drained = length < CHUNK;
    self->bytes_read += length;
    if (self->bytes_read > largest_file) {
        return fail(error, "the file is larger than the limit of 4 GiB");
    }
    if (self->coding == UNKNOWN_YET) {
        choose_encoding(self, length);
    }
    if (self->coding == EIGHT_BIT) {
        memcpy(self->text + self->end, self->raw, length);
        self->end += length;
    } else if (length % UTF16_UNIT != 0 || (length == 0 && self->carried > 0)) {
        return fail(error, "the file is UTF-16 that ends in the middle of a character");
    } else if (!append_utf16(self, length, error)) {
        return false;
    }
    if (self->drained && self->end > 0 && self->text[self->end - 1] == DOS_END_OF_FILE) {
        self->end--;
    }
    self->text[self->end] = '\0';
    if (is_first) {
        self->opening = say("%.255s", skip_byte_order_marks(self->text));
    }
    return true;
}

bool lines_next(lines *self, char **line, message *error) {
    self->number++;
    size_t length = 0;
    for (;;) {
        if (self->after_return && self->next < self->end) {
            self->next += self->text[self->next] == '\n';
            self->after_return = false;
        }
        length += strcspn(self->text + self->next + length, "\r\n");
        if (length > LONGEST_LINE) {
            return fail(error, "the line is longer than the limit of 1 MiB");
        }
        if (self->next + length < self->end || self->drained) {
            break;
        }
        if (!refill(self, error)) {
            return false;
        }
    }
    char *start = self->text + self->next;
    bool ended = self->next + length < self->end;
    if (ended && start[length] == '\0') {
        return fail(error, "a zero byte: this is not a text file; save it as CSV");
    }
    self->after_return = start[length] == '\r';
    start[length] = '\0';
    self->next += length + ended;
    *line = ended || length > 0 ? skip_byte_order_marks(start) : NULL;
    return true;
}
