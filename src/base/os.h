/* What the program needs from the operating system. Each part is written twice: in a posix_ file
 * and in a windows_ file. A call that fails sets errno. Call them only from the main thread. */
#ifndef OS_H
#define OS_H

#include "text.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Start-up and signals: posix_process.c, windows_process.c */

/* Call it first. Afterwards a closed pipe or a file size limit makes a write fail instead of ending
 * the program, the standard streams are binary, and no file can get a closed one's descriptor. */
void prepare_process(void);

/* While this is on, SIGINT, SIGTERM and SIGHUP only make stop_requested true. A signal that comes
 * more than a few seconds after the first still ends the program, in case it is stuck. */
void catch_stop_signals(bool on);
bool stop_requested(void);

/* Files: posix_files.c, windows_files.c */

enum { PATH_BYTES = 4096 };

typedef enum file_kind {
    FILE_UNREACHABLE,
    FILE_NEW, /* it does not exist, but its folder does */
    FILE_REGULAR,
    FILE_PIPE,
    FILE_DEVICE /* or anything else */
} file_kind;

/* Two paths lead to the same file if their kind, volume, node and name are equal. */
typedef struct file_identity {
    file_kind kind;
    bool is_inherited;     /* reached through a stream that is open already, as /dev/stdout is */
    uint64_t volume, node; /* for a new file, those of its folder */
    char name[256];        /* empty unless the file is new */
} file_identity;

/* Follows links, even to a file that does not exist, and writes the final path to `resolved`. */
file_identity identify_path(const char *path, char resolved[PATH_BYTES]);
file_identity identify_stream(FILE *stream);

/* The whole path of a file that exists, with '/' between its folders. */
bool absolute_path(const char *path, char absolute[PATH_BYTES]);

/* Empties a file and opens it for writing. An inherited stream goes on from where it is. */
FILE *open_in_place(const char *path);

/* A file that is still being written. It vanishes if its stream is closed without a commit, or if
 * the program ends, even by a crash. */
typedef struct temp_file {
    char path[PATH_BYTES];      /* where it goes when it is committed */
    char temp_path[PATH_BYTES]; /* in the same folder; it is renamed from here over an old file */
    bool replaces;              /* a file at `path` may be replaced */
    bool is_linkable;           /* POSIX only: it was opened with O_TMPFILE */
} temp_file;

/* A replacement gets the old file's permissions. Unless `replaces`, this fails if `path` exists. */
FILE *temp_file_open(temp_file *self, const char *path, bool replaces);

/* Puts the file in place and closes the stream. If it may not replace a file, and one has appeared
 * at its path since it was opened, `next_path` is asked for another path in the same folder. */
typedef const char *next_path_fn(void *user);
bool temp_file_commit(temp_file *self, FILE *stream, next_path_fn *next_path, void *user);

/* Like strerror(errno), with clearer words for some of Windows' errors. */
const char *errno_text(void);

/* Plug-ins and child processes: posix_plugin.c, windows_plugin.c */

typedef void any_function(void);

/* Finds a function in a shared library, which stays loaded. A path with no folder is taken to be in
 * the current one. Returns NULL and sets `error` on failure. */
any_function *load_function(const char *path, const char *name, message *error);

typedef struct child_limits {
    double cpu_seconds;
    size_t bytes;      /* of memory, beyond what the program has already */
    bool shows_output; /* the job's output goes to standard error; otherwise it is dropped */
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

/* `function` is for the job to call, which may be in a loaded library, or NULL. The data
 * holds no pointers, as the job may run in a fresh process. */
typedef struct child_job {
    void (*job)(any_function *function, void *data);
    any_function *function;
    void *data;
    size_t size;
} child_job;

/* Runs a job in another process, and waits. On CHILD_OK the job's data is copied back. This
 * protects the program from bugs in the job, but is no defence against malicious code. */
child_status run_in_child(const child_job *work, const child_limits *limits);

/* Windows only: if run_in_child started this process, runs its job and never returns. */
void run_child_job_if_any(void);

#endif
