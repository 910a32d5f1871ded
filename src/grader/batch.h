/* Marking files once each, several at a time. */
#ifndef BATCH_H
#define BATCH_H

#include "node_marker.h"
#include "submission.h"

/* Takes a file's marks, with the first failure explained. False ends the batch. */
typedef bool marked_fn(void *user, size_t index, const submission *marked, message *error);

/* The same for a JavaScript file, of which only the row comes back. */
typedef bool row_fn(void *user, size_t index, const mark_row *row, message *error);

typedef struct batch {
    const char *const *paths;
    size_t count;
    marks inputs; /* every file's marks start as these, with a plug-in of their own */
    uint32_t threads;
    bool hides_output;    /* that the students' code prints */
    marked_fn *on_marked; /* called on the caller's thread, in the order of the paths */
    row_fn *on_row;       /* likewise; it may be NULL if no path ends in .js */
    void *user;
} batch;

/* A file that cannot be marked does not end it. A signal to stop does, with an error, once the
 * temporary files are removed. */
bool mark_batch(const batch *files, message *error);

#endif
