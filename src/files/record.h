/* Splitting a row into cells, with CSV's quotes. */
#ifndef RECORD_H
#define RECORD_H

#include "words.h"

enum { MOST_COLUMNS = 16384 };

typedef struct field {
    const char *text; /* unquoted, and trimmed unless it was quoted */
    bool quoted;
} field;

typedef struct record {
    char separator; /* ' ' stands for any run of spaces and tabs */
    field *cells;
    size_t count;
    size_t filled; /* the cells up to the last that is not empty */
    bool open;     /* a quoted cell goes on in the next line */
    char *text;
    size_t used;
} record;

/* False when memory runs out. */
bool record_open(record *self);
void record_close(record *self);

/* Splits a line, replacing the cells. */
bool record_split(record *self, const char *line, char separator, message *error);

/* The same, where the cause of a failure does not matter. */
bool record_try_split(record *self, const char *line, char separator);

/* Continues an open record with its next line. */
bool record_continue(record *self, const char *line, message *error);

#endif
