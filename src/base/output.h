/* Writing a file without harming one. Unless it is a log, it takes its target's place only when it
 * is committed, so that a failure, a signal or a crash leaves whatever was there whole. "-" is
 * standard output; it, other open streams, devices and pipes are written directly. Several may be
 * open at once. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include "file_guard.h"

typedef struct output {
    FILE *stream;
    short_string name;     /* for messages */
    temp_file *unfinished; /* NULL if written directly */
    const char *extension; /* of a numbered file */
    unsigned number;
} output;

/* Fails if the rule of claims.h forbids it. */
bool output_open(output *file, const char *path, file_use use, message *error);

/* Opens the first broadphase-NNN.EXTENSION in the current folder that neither exists nor is
 * claimed. If another file takes that name first, output_commit moves on to the next, so read the
 * name after that. `extension` must last until then. */
bool output_open_numbered(output *file, const char *extension, message *error);

/* Flushes the file, and reports any write to it that has failed. */
bool output_flush(const output *file, message *error);

/* Closes the file and, if every write succeeded, puts it in place. Its name stays valid. */
bool output_commit(output *file, message *error);

/* Closes the file, and removes it unless it was written directly. Does nothing if it is zeroed or
 * closed. */
void output_discard(output *file);

/* Whether every claimed output could be opened now, so that a long run does not fail only at its
 * end. */
bool check_outputs(message *error);

/* output_flush for what was printed on standard output. */
bool flush_stdout(message *error);

/* Makes `cause` the error. If there was one already, as `ok` tells, that is printed first, so that
 * every failed output is named. Always false. */
bool add_error(bool ok, message *error, const message *cause);

/* Prints a message on standard error, unless it is empty. */
void log_message(const char *text);

#endif
