/* Splitting a line into fields, with CSV's quotes. */
#ifndef RECORD_H
#define RECORD_H

#include "text.h"

enum { MAX_COLUMNS = 16384 };

typedef struct field {
    const char *text; /* without its quotes, or else without the spaces around it */
    bool quoted;
} field;

typedef struct record {
    char separator; /* ' ' stands for any run of spaces and tabs */
    field *fields;
    size_t count;
    size_t filled; /* the fields up to the last that is not empty */
    char *text;
} record;

/* False when memory runs out. Call record_close either way. */
bool record_open(record *self);
void record_close(record *self);

/* Replaces the fields with those of a line of at most MAX_LINE_BYTES. `error` may be NULL. */
bool record_split(record *self, const char *line, char separator, message *error);

#endif
