#include "lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 16, DOS_END_OF_FILE = 0x1A };
static const uint64_t largest_file = UINT64_C(4) << 30;

bool lines_open(lines *self, FILE *stream) {
    /* A chunk of UTF-16 grows by at most half as UTF-8. */
    *self =
        (lines){.stream = stream, .text = malloc(LONGEST_LINE + 2 * CHUNK), .raw = malloc(CHUNK)};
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
}

/* Returns the length of the byte order mark. Without one, UTF-16 shows in the zero bytes of ASCII.
 */
static size_t detect_encoding(lines *self, size_t length) {
    const char *raw = self->raw;
    self->coding = EIGHT_BIT;
    if (length < 2) {
        return 0;
    }
    bool little_mark = memcmp(raw, "\xFF\xFE", 2) == 0;
    bool big_mark = memcmp(raw, "\xFE\xFF", 2) == 0;
    if (little_mark || (raw[0] && !raw[1])) {
        self->coding = UTF16_LITTLE;
    } else if (big_mark || (!raw[0] && raw[1])) {
        self->coding = UTF16_BIG;
    }
    return little_mark || big_mark ? 2 : 0;
}

static void append_utf16(lines *self, const unsigned char *bytes, size_t length) {
    bool big = self->coding == UTF16_BIG;
    for (size_t i = 0; i + 1 < length; i += 2) {
        uint32_t code = (uint32_t)bytes[i + !big] << 8 | bytes[i + big];
        uint32_t high = self->high_surrogate;
        bool is_low = (code & 0xFC00) == 0xDC00;
        self->high_surrogate = (code & 0xFC00) == 0xD800 ? code : 0;
        if (high && is_low) {
            code = 0x10000 + ((high & 0x3FF) << 10 | (code & 0x3FF));
        } else if (high || is_low) {
            self->end += encode_utf8(0xFFFD, self->text + self->end);
        }
        if (!self->high_surrogate && (high || !is_low)) {
            self->end += encode_utf8(code, self->text + self->end);
        }
    }
}

static bool refill(lines *self, message *error) {
    self->end -= self->next;
    memmove(self->text, self->text + self->next, self->end);
    self->next = 0;
    size_t length = fread(self->raw, 1, CHUNK, self->stream);
    if (ferror(self->stream)) {
        return fail(error, "cannot read: %s", strerror(errno));
    }
    self->drained = length < CHUNK;
    self->bytes_read += length;
    if (self->bytes_read > largest_file) {
        return fail(error, "the file is larger than the limit of 4 GiB");
    }
    size_t mark = self->coding == UNKNOWN_YET ? detect_encoding(self, length) : 0;
    if (self->coding == EIGHT_BIT) {
        memcpy(self->text + self->end, self->raw, length);
        self->end += length;
    } else if (length % 2 || (self->drained && length == 0 && self->high_surrogate)) {
        return fail(error, "the file is UTF-16 that ends in the middle of a character");
    } else {
        append_utf16(self, (const unsigned char *)self->raw + mark, length - mark);
    }
    if (self->drained && self->end > 0 && self->text[self->end - 1] == DOS_END_OF_FILE) {
        self->end--;
    }
    self->text[self->end] = '\0';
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
    while (strncmp(start, "\xEF\xBB\xBF", 3) == 0) {
        start += 3; /* a UTF-8 byte order mark */
    }
    *line = ended || length > 0 ? start : NULL;
    return true;
}
