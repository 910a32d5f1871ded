/* A text file's lines, whatever its line ends, in bounded memory. */
#ifndef LINES_H
#define LINES_H

#include "text.h"

#include <iconv.h>

enum { MAX_LINE_BYTES = 1 << 20 };

typedef struct line_reader {
    FILE *stream;
    const char *encoding; /* NULL if the bytes pass through as they are */
    iconv_t converter;
    char *raw; /* bytes that are not converted yet */
    size_t raw_size;
    char *text;
    size_t next, end; /* the unread part of `text` */
    uint64_t bytes_read;
    bool at_end;
    short_string opening;       /* the start of the text */
    size_t number, next_number; /* of the line last returned, from 1, and of the one after it */
} line_reader;

/* Call lines_close even if this fails. */
bool lines_open(line_reader *self, FILE *stream, const char *encoding, message *error);
void lines_close(line_reader *self);

/* Sets *line to the next line without its end, valid until the next call, or to NULL after the
 * last. A field that starts with a quote, after one of `separators`, may hold line ends. */
bool lines_next(line_reader *self, const char *separators, char **line, message *error);

/* The text after a line's leading #, % or //, or NULL if it has none. */
const char *after_comment_mark(const char *line);

/* Whether it holds nothing but spaces, separators and empty quotes. */
bool is_blank_line(const char *line);

#endif
