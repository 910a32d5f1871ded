/* One version of a student's file, with its marks. */
#ifndef SUBMISSION_H
#define SUBMISSION_H

#include "cause.h"
#include "compiler.h"

typedef struct submission {
    unsigned version; /* goes up by one with each save */
    char *source;
    char *compiler_output;
    bool is_read, is_compiled;
    bool is_marked;   /* otherwise `error` says why not */
    bool lacks_tools; /* the compiler or the temporary folder is at fault, and not the file */
    message error;
    int error_line; /* 0 if there is none */
    marks marks;
    /* The path of the library to run as the method `mine`. It is an optimised build if the file
     * passes every case, and otherwise the checked build. */
    char library[PATH_BYTES];
    size_t selected; /* the mark to explain; marks.count if there is none */
    bool is_explained;
    diagnosis why;
} submission;

/* Compiles `source` and marks it, and selects a mark that fails. Set `source` and the
 * inputs of `marks`; the rest starts zeroed. If no task is set, it is the one that the source
 * names. */
void mark_submission(submission *self, compiler *tools);

/* Explains the selected mark, if there is one. */
void explain_submission(submission *self);

/* For a submission that is not marked: "does not compile", for example. */
const char *why_unmarked(const submission *self);

/* Frees what it holds, and zeroes it. */
void submission_clear(submission *self);

/* Clears a submission that was allocated, and frees it. NULL is allowed. */
void submission_free(submission *self);

#endif
