/* Marking a list of students' files, several at a time on separate threads. */
#ifndef BATCH_H
#define BATCH_H

#include "node_marker.h"
#include "submission.h"

/* Takes a file's marks, with the first failure explained. False ends the batch. */
typedef bool marked_fn(void *user, size_t index, const submission *marked, message *error);

/* Like marked_fn, for a JavaScript file. Node.js marks that file, and gives back only its row of
 * the CSV mark sheet. */
typedef bool row_fn(void *user, size_t index, const mark_row *row, message *error);

typedef struct batch {
    const char *const *paths;
    size_t count;
    /* Each file's marks start as a copy of this, with `plugin` replaced by the marking thread's
     * own. */
    marks inputs;
    uint32_t threads;
    bool hides_output;    /* discards what the students' code prints */
    marked_fn *on_marked; /* called on the caller's thread, in the order of the paths */
    row_fn *on_row;       /* likewise; it may be NULL if no path ends in .js */
    void *user;
} batch;

/* Marks every file. A file that cannot be marked does not end the batch. A signal such as Ctrl+C
 * does end it: the temporary files are removed, and it returns false with an error. */
bool mark_batch(const batch *request, message *error);

#endif
