/* What the program needs from the operating system. Each part is written twice: in a posix_ file
 * and in a windows_ file. web_process.c has what differs in a web page. A call that fails sets
 * errno. Unless a section says otherwise, call these functions only from the main thread. */
#ifndef OS_H
#define OS_H

#include "text.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Start-up and signals: posix_process.c, windows_process.c */

/* True in the web build, which has no compiler, no threads and no access to the user's folders, and
 * cannot quit. */
extern const bool is_web_page;

/* Call this first. Afterwards a closed pipe or a file size limit makes a write fail instead of
 * ending the program, and the standard streams are binary. If a standard stream was closed at the
 * start, no file that is opened later can take its descriptor. */
void prepare_process(void);

/* While `on` is true, SIGINT, SIGTERM and SIGHUP only make stop_requested true. A signal that comes
 * more than a few seconds after the first still ends the program, in case it is stuck. */
void catch_stop_signals(bool on);
bool stop_requested(void);

/* The number of processor cores, which is at least 1. */
uint32_t core_count(void);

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
    bool is_inherited; /* reached through a stream that is open already, as /dev/stdout is */
    /* The ids of the disk and of the file on it. For FILE_NEW, the ids are those of its folder. */
    uint64_t volume, node;
    char name[256]; /* the file's name for FILE_NEW; otherwise empty */
} file_identity;

/* Follows links, even to a file that does not exist, and writes the final path to `resolved`. */
file_identity identify_path(const char *path, char resolved[PATH_BYTES]);
file_identity identify_stream(FILE *stream);

/* The whole path of a file that exists, with '/' between its folders. */
bool absolute_path(const char *path, char absolute[PATH_BYTES]);

/* The part of a path after its last folder. */
const char *base_name(const char *path);

/* Whether a file was changed later than another. False if either cannot be reached. */
bool is_newer(const char *path, const char *other);

/* Empties a file and opens it for writing. A stream that is open already, such as /dev/stdout, is
 * not emptied, and is written from its current position. */
FILE *open_in_place(const char *path);

/* A file that is still being written. It vanishes if its stream is closed without a commit, or if
 * the program ends, even by a crash. */
typedef struct temp_file {
    char path[PATH_BYTES];      /* where it goes when it is committed */
    char temp_path[PATH_BYTES]; /* a name in the same folder, used to replace an old file */
    bool replaces;              /* a file at `path` may be replaced */
    bool is_linkable;           /* POSIX only: it was opened with O_TMPFILE */
} temp_file;

/* Opens a temporary file that will become `path` when it is committed. If `replaces` is true, it
 * may replace a file at `path`, and gets that file's permissions. Otherwise this fails if `path`
 * exists. */
FILE *temp_file_open(temp_file *self, const char *path, bool replaces);

typedef const char *next_path_fn(void *user);

/* Puts the file in place and closes the stream. If `replaces` is false and another file has
 * appeared at the path since temp_file_open, this calls `next_path` for another path in the same
 * folder. If `next_path` is NULL, it fails instead. */
bool temp_file_commit(temp_file *self, FILE *stream, next_path_fn *next_path, void *user);

/* Like strerror(errno), with clearer words for some of Windows' errors. */
const char *errno_text(void);

/* Makes a new, private folder among the system's temporary files. */
bool make_temp_folder(char path[PATH_BYTES]);

/* Removes a folder that make_temp_folder made, with whatever a compiler has put in it. */
void remove_temp_folder(const char *path);

/* Whether a folder is on a file system that is mounted with noexec. */
bool forbids_programs(const char *folder);

/* Child processes: posix_child.c, windows_child.c. Any thread may call these. */

typedef struct child_process child_process;

/* Starts a program, which is looked for on the PATH. If argv[0] is "", it starts this program
 * again. The child's standard input and output are pipes to the caller. With `captures_errors`, its
 * standard error goes to the output pipe too, and is in English. */
child_process *child_start(const char *const *argv, bool captures_errors);

bool child_write(child_process *self, const void *data, size_t size);

/* Returns the number of bytes read, 0 once the child has closed its output, or -1 if nothing came
 * before the timeout. */
long child_read(child_process *self, void *data, size_t size, int timeout_ms);

/* Waits for the child to end, after killing it if `kills` is true, and frees `self`. Returns true
 * if the child's exit status was 0. */
bool child_finish(child_process *self, bool kills);

/* The C compiler's usual name, and what a plug-in must be linked with. */
extern const char default_compiler[], plugin_link_flags[];

/* Calls for use inside the child process that runs a plug-in: posix_plugin.c, windows_plugin.c. The
 * separate process protects the parent from bugs in the plug-in, but is no defence against
 * malicious code. */

typedef void any_function(void);

/* Loads a shared library afresh, so that its variables have their initial values. Returns the first
 * function in `names` that the library defines; that list ends with NULL. On failure, returns NULL
 * and sets `error`. */
any_function *load_function(const char *path, const char *const *names, message *error);

/* Finds a function by name in the library that load_function loaded. NULL if there is none. */
any_function *loaded_function(const char *name);

enum { MAX_STACK_FRAMES = 64 };

/* The active calls within the loaded library, innermost first, as addresses for addr2line. */
typedef struct stack_trace {
    size_t count;
    uint64_t addresses[MAX_STACK_FRAMES];
} stack_trace;

void trace_stack(stack_trace *trace);

typedef enum fault {
    FAULT_NONE,
    FAULT_BAD_ADDRESS,
    FAULT_BAD_DIVISION,
    FAULT_TRAP, /* the compiler's check of an array index */
    FAULT_ABORT,
    FAULT_EXIT,
    FAULT_UNKNOWN, /* the process ended without a report */
    FAULT_OUT_OF_STACK,
    FAULT_OUT_OF_MEMORY,
    FAULT_OUT_OF_TIME
} fault;

/* Handles a fault, perhaps from within a signal handler. It must not return, except from
 * FAULT_OUT_OF_TIME, in which case it is called again a few milliseconds later. */
typedef void fault_fn(fault kind, const stack_trace *trace);

/* Makes every later fault call `on_fault`. Also moves the pipes to the parent from standard input
 * and output to two new descriptors, `*input` and `*output`, so that what the plug-in prints cannot
 * get into the pipes. */
void prepare_plugin_process(fault_fn *on_fault, int *input, int *output);

/* Ends this process, and any that the plug-in has started. */
__attribute__((noreturn)) void end_plugin_process(void);

/* Sends what the plug-in prints to standard error if `is_shown`, and otherwise discards it. */
void show_plugin_output(bool is_shown);

/* The limit on elapsed time that goes with a limit on processor time. It is needed because a
 * plug-in that sleeps uses no processor time. */
static inline double clock_seconds_allowed(double cpu_seconds) {
    return 4 * cpu_seconds + 1;
}

/* Limits the process to this much more processor time and memory. A `cpu_seconds` of 0 removes both
 * limits. */
void set_limits(double cpu_seconds, size_t bytes);

/* The most memory that this process has used so far, in bytes. It does not include the memory of
 * the process that started this one. */
size_t peak_memory(void);

#endif
