/* Splitting a text file into lines, and a line into fields, in bounded memory. */
#ifndef TOKENIZER_H
#define TOKENIZER_H

#include "text.h"

#include <iconv.h>

enum { MAX_LINE_BYTES = 1 << 20, MAX_COLUMNS = 16384, CHUNK_BYTES = 1 << 16 };

/* Reads a stream line by line. It must start zeroed, and is too large for the stack. */
typedef struct line_reader {
    FILE *stream;
    const char *encoding; /* NULL if the bytes pass through as they are */
    iconv_t converter;
    uint64_t bytes_read;
    bool at_end;
    bool has_zero_byte; /* the reading stopped at a zero byte */
    /* Line numbers, counted from 1: of the line last returned, and of the next line. */
    size_t number, next_number;
    short_string file_start; /* the first bytes of the text */
    size_t raw_size;
    char raw[CHUNK_BYTES]; /* bytes that are not converted yet */
    size_t next, end;      /* the unread part of `text` */
    /* `text` has room for the longest line and one more chunk. A byte of a chunk becomes at most 12
     * bytes of UTF-8, so allowing 13 leaves some room to spare. */
    char text[MAX_LINE_BYTES + 13 * CHUNK_BYTES];
} line_reader;

bool lines_open(line_reader *self, FILE *stream, const char *encoding, message *error);
void lines_close(line_reader *self);

/* Sets *line to the next line without its line ending, or to NULL after the last line. The text is
 * valid until the next call. A quoted field may hold line endings, and they do not end the line. A
 * quote opens such a field only at the start of the line or after one of `separators`. */
bool lines_next(line_reader *self, const char *separators, const char **line, message *error);

/* The text after a line's leading #, % or //, or NULL if it has none. */
const char *after_comment_mark(const char *line);

/* Whether a line holds nothing but spaces, separators and empty quotes. */
bool is_blank_line(const char *line);

typedef struct field {
    const char *text; /* without its quotes, or else without the spaces around it */
    bool quoted;
} field;

/* The fields of one line. It is too large for the stack. */
typedef struct record {
    char separator; /* ' ' stands for any run of spaces and tabs */
    size_t count;
    size_t filled; /* the number of fields up to the last that is not empty */
    field fields[MAX_COLUMNS];
    char text[MAX_LINE_BYTES + 2];
} record;

/* Replaces the fields with those of a line of at most MAX_LINE_BYTES. `error` may be NULL. */
bool record_split(record *self, const char *line, char separator, message *error);

#endif
