/* Compiling a student's file into a plug-in: C with $CC or cc or, in js_compiler.c, JavaScript. */
#ifndef COMPILER_H
#define COMPILER_H

#include "array.h"
#include "os.h"
#include "outline.h"
#include "task.h"

#include <stdatomic.h>

enum { MAX_SOURCE_BYTES = 1 << 20 };

/* Empties `text` first. */
bool read_source(const char *path, text_buffer *text, message *error);

/* Starts zeroed. It works on copies in a temporary folder, so what is compiled is what was read. */
typedef struct compiler {
    char folder[PATH_BYTES];
    const char *path; /* of the student's file */
    unsigned libraries;
    bool has_step_counter;
    bool is_unusable;   /* the last compilation failed for a reason that is not in the file */
    text_buffer output; /* what the last compilation printed */
} compiler;

bool compiler_open(compiler *self, const char *path, message *error);

/* Removes the folder, with every library. */
void compiler_close(compiler *self);

/* A checked build traps an index outside an array, counts its steps, and knows its lines exactly.
 * The other is optimised. On failure `error` is the first error, and *line is where it is, or 0. */
bool compile(compiler *self, const char *source, bool is_checked, char library[PATH_BYTES],
             int *line, message *error);

/* The source must have compiled. */
outline outline_source(const task *of, const char *source);

/* A checked build in which exercise_run.answered chooses between the student's version of each
 * function and the answer's. The source must have an outline. It fails if the student has changed a
 * function's parameters, for example. */
bool compile_with_answer(compiler *self, const task *of, const char *source,
                         char library[PATH_BYTES]);

#endif
