/* What the program needs from the operating system. Each part is in a file named posix_ and one
 * named windows_. A call that fails leaves its cause in errno. All are for
 * the main thread. */
#ifndef OS_H
#define OS_H

#include "text.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* The process: process.c */

/* Call it first. From then on a closed pipe or a size limit is a failed write, the standard streams
 * are binary, and no file can take the place of a closed one. */
void prepare_process(void);

/* While this is on, SIGINT, SIGTERM and SIGHUP only make stop_requested true. One that comes more
 * than a few seconds after the first still ends the program, which may be stuck. */
void catch_stop_signals(bool on);
bool stop_requested(void);

/* An unfinished file, which does not outlive the program, even one that crashes. */
typedef struct temp_file temp_file;

/* Starts the file that is to be `path`. Unless it `replaces`, it fails if that exists. */
FILE *temp_file_open(const char *path, bool replaces, temp_file **made);

/* Gives another path in the same folder. */
typedef const char *next_path_fn(void *user);

/* Both close the stream and free the draft. If it cannot be kept it is discarded. A draft that
 * replaces nothing calls `next_path` for as long as its path has been taken since it was opened. */
bool temp_file_commit(temp_file *self, FILE *stream, next_path_fn *next_path, void *user);
void temp_file_discard(temp_file *self, FILE *stream);

/* Paths: paths.c */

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
FILE *open_replacement(const char *path, temp_file **made);

/* errno in words. */
const char *errno_text(void);

/* Other people's code: plugin.c */

typedef void any_function(void);

/* Loads a shared library for good. A bare name is in the current folder. NULL, with the cause, if
 * it cannot. */
any_function *load_function(const char *path, const char *name, message *error);

typedef struct child_limits {
    double cpu_seconds;
    size_t bytes;      /* more than the program has already */
    bool shows_output; /* all that it prints goes to standard error; otherwise nowhere */
} child_limits;

typedef enum child_status {
    CHILD_OK,
    CHILD_NOT_STARTED,
    CHILD_BAD_ADDRESS,
    CHILD_BAD_DIVISION,
    CHILD_ABORTED, /* or by any other signal */
    CHILD_EXITED,
    CHILD_OUT_OF_TIME,
    CHILD_OUT_OF_STACK,
    CHILD_OUT_OF_MEMORY
} child_status;

/* `subject` is a function for the job to call, which may be in a loaded library, or NULL. The data
 * holds no pointers, as the job may run in a fresh process. */
typedef struct child_job {
    void (*job)(any_function *subject, void *data);
    any_function *subject;
    void *data;
    size_t size;
} child_job;

/* Runs a job in another process, and waits. If it ends well, the data comes back as it left it.
 * This contains accidents, and is no defence against malice. */
child_status run_in_child(const child_job *work, const child_limits *limits);

#endif
