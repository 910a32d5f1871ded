/* What the program needs from the operating system. A call that fails leaves its cause in errno.
 * All are for the main thread. */
#ifndef PLATFORM_H
#define PLATFORM_H

#include "words.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* The process: posix_process.c */

/* Call it first. From then on a signal that ends the program removes every draft, a closed pipe or
 * a size limit is a failed write, and no file can take the place of a closed standard stream. */
void prepare_process(void);

/* While this is on, SIGINT, SIGTERM and SIGHUP only make stop_was_asked true. One that comes more
 * than a few seconds after the first still ends the program, which may be stuck. */
void catch_stop_signals(bool on);
bool stop_was_asked(void);

/* An unfinished file, which does not outlive the program. */
typedef struct draft draft;

/* Creates the file `path`, and fails if it exists. It is to replace `target` or, if that is NULL,
 * to stay where it is. */
FILE *draft_open(const char *path, const char *target, draft **made);

/* Both close the stream and free the draft. If it cannot be kept it is discarded. */
bool draft_keep(draft *self, FILE *stream);
void draft_discard(draft *self, FILE *stream);

/* Paths: posix_paths.c */

typedef enum file_kind {
    FILE_UNREACHABLE,
    FILE_NEW, /* it does not exist, but its folder does */
    FILE_REGULAR,
    FILE_PIPE,
    FILE_DEVICE /* or anything else */
} file_kind;

typedef struct file_identity {
    file_kind kind;
    bool is_inherited;     /* reached through a stream that is open already, as /dev/stdout is */
    uint64_t volume, node; /* of a new file, its folder's */
    char name[256];        /* of a new file; otherwise empty */
} file_identity;

/* Follows links, even to a file that does not exist. */
file_identity identify_path(const char *path);
file_identity identify_stream(FILE *stream);

/* Empties a file. An inherited stream goes on from where it is. */
FILE *open_in_place(const char *path);

/* Opens a draft beside the file that `path` leads to, with that file's permissions. Inherited
 * streams, pipes and devices are opened in place, and *made is left alone. */
FILE *open_replacement(const char *path, draft **made);

/* Other people's code: posix_plugin.c */

typedef void any_function(void);

/* Loads a shared library for good. A bare name is in the current folder. NULL, with the cause, if
 * it cannot. */
any_function *load_function(const char *path, const char *name, message *error);

typedef struct confinement {
    double cpu_seconds;
    size_t bytes;  /* more than the program has already */
    bool is_heard; /* all that it prints goes to standard error; otherwise nowhere */
} confinement;

typedef enum ending {
    ENDED_WELL,
    ENDED_UNSTARTED,
    ENDED_BAD_ADDRESS,
    ENDED_BAD_DIVISION,
    ENDED_ABORTED, /* or by any other signal */
    ENDED_BY_EXIT,
    ENDED_OUT_OF_TIME,
    ENDED_OUT_OF_STACK,
    ENDED_OUT_OF_MEMORY
} ending;

/* Runs a job in a copy of this process, and waits. If it ends well, the `size` bytes of `data`
 * come back as it left them. This contains accidents, and is no defence against malice. */
ending run_apart(void (*job)(void *data), void *data, size_t size, const confinement *limits);

#endif
