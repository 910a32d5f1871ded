/* A file that is written beside its target and then renamed, so that a failure leaves whatever was
 * there whole. "-" is standard output; it, devices and pipes are written directly. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include "words.h"

#include <stdio.h>

typedef struct output {
    FILE *stream;
    const char *path;
    char *target, *temporary; /* NULL if written directly */
} output;

bool output_open(output *file, const char *path, message *error);

/* Closes the file and, if every write succeeded, puts it in place. */
bool output_commit(output *file, message *error);

/* Closes the file and removes it. */
void output_abandon(output *file);

/* Whether output_open would work, so that a long run does not fail only at its end. NULL passes. */
bool output_possible(const char *path, message *error);

/* Whether two paths name one regular file, or would create the same one. */
bool is_same_file(const char *path, const char *other);

/* Flushes a stream, and reports any write to it that has failed. */
bool check_written(FILE *stream, const char *path, message *error);

/* Prints a message on standard error, unless it is empty. */
void announce(const char *text);

#endif
