/* Compiling a student's file into a plug-in. compiler.c compiles C, with $CC or cc. js_compiler.c
 * does the same job for JavaScript. */
#ifndef COMPILER_H
#define COMPILER_H

#include "array.h"
#include "os.h"
#include "outline.h"
#include "task.h"

#include <stdatomic.h>

enum { MAX_SOURCE_BYTES = 1 << 20 };

/* Reads a student's file into `text`, in place of what that held. It refuses a pipe, a file over
 * MAX_SOURCE_BYTES, and one that holds a zero byte. */
bool read_source(const char *path, text_buffer *text, message *error);

/* Starts zeroed. It compiles a copy of the source in a temporary folder, so it does not matter if
 * the student saves the file again meanwhile. */
typedef struct compiler {
    char folder[PATH_BYTES];
    const char *path; /* of the student's file */
    /* Counts the compilations, so that each library gets a new file name. */
    unsigned libraries;
    bool has_step_counter;
    bool is_unusable;   /* the last compilation failed for a reason that is not in the file */
    text_buffer output; /* what the last compilation printed */
} compiler;

bool compiler_open(compiler *self, const char *path, message *error);

/* Removes the folder, with every library. */
void compiler_close(compiler *self);

/* Compiles `source`, and puts the path of the new library in `library`. With `is_checked` it makes
 * a checked build, which traps an index outside an array, counts the steps that it runs, and has
 * exact line numbers. Otherwise the build is optimised. On failure `error` is the compiler's first
 * error, and *line is that error's line, or 0 if unknown. */
bool compile(compiler *self, const char *source, bool is_checked, char library[PATH_BYTES],
             int *line, message *error);

/* Finds the functions of the task's skeleton in the student's source, which must already have
 * compiled. */
outline outline_source(const task *goal, const char *source);

/* A checked build in which exercise_run.answered chooses between the student's version of each
 * function and the answer's. The source must have an outline. It fails if the student has changed a
 * function's parameters, for example. */
bool compile_with_answer(compiler *self, const task *goal, const char *source,
                         char library[PATH_BYTES]);

#endif
