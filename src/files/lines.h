/* A text file's lines, whatever its line ends, in bounded memory. UTF-16 is turned into UTF-8;
 * other bytes pass through. */
#ifndef LINES_H
#define LINES_H

#include "platform.h"

enum { LONGEST_LINE = 1 << 20 };

typedef enum encoding { UNKNOWN_YET, EIGHT_BIT, UTF16 } encoding;

typedef struct lines {
    FILE *stream;
    size_t number; /* of the line last returned, from 1 */
    encoding coding;
    foreign_code byte_order; /* if the coding is UTF16 */
    char *text, *raw;
    size_t carried;   /* bytes at the start of `raw`: a character that the last chunk cut in two */
    size_t next, end; /* the unread part of `text` */
    uint64_t bytes_read;
    phrase opening; /* the start of the file, once a line has been asked for */
    bool drained, after_return;
} lines;

/* False when memory runs out. */
bool lines_open(lines *self, FILE *stream);
void lines_close(lines *self);

/* Sets *line to the next line without its end, valid until the next call, or to NULL after the
 * last. */
bool lines_next(lines *self, char **line, message *error);

#endif
