/* Writing files without harming any.
 *
 * The file guard knows every file that the program reads or means to write. No output may be the
 * same file as another output or as an input. The exception is that boxes may be saved over the box
 * file that they came from, unless that file holds data that saving would drop. Files are compared
 * by identity, not by path. Pipes and devices may be shared.
 *
 * An output is written to a temporary file, which takes the target's place only when it is
 * committed, so a failure, a signal or a crash leaves the old file whole. Logs, pipes, devices and
 * open streams are written directly. The path "-" is standard input or output. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include "os.h"

typedef enum file_use {
    READS_BOXES,       /* a box file that would lose nothing if it were saved over */
    READS_LOSSY_BOXES, /* a box file that holds more than saving would keep */
    READS_OTHER,       /* a script, a plug-in, or a file that could not be loaded */
    WRITES_BOXES,      /* a box file, through a temporary file */
    WRITES_ATOMIC,     /* anything else, through a temporary file */
    WRITES_LOG         /* in place, so that it can be followed as it grows */
} file_use;

/* Protects an input until the program ends. Guarding the same path again changes its use. False
 * only when memory runs out. */
bool guard_input(const char *path, file_use use, message *error);

/* Calls guard_input with READS_LOSSY_BOXES. `loss` names what saving over the file would lose, such
 * as "its groups". */
bool guard_lossy_input(const char *path, const char *loss, message *error);

/* Reserves a file for an output. Fails if it is an input or another output. */
bool guard_output(const char *path, file_use use, message *error);

/* Whether every guarded output could be opened now, so that a long run does not fail only at its
 * end. */
bool check_outputs(message *error);

typedef struct output {
    FILE *stream;
    const char *extension; /* this and `number` are used only after output_open_numbered */
    unsigned number;
    short_string name; /* for messages */
    bool is_temporary; /* otherwise it is written directly */
    temp_file temp;
} output;

/* Opens `path` for writing, or fails if the file guard forbids that. Several outputs may be open at
 * once. */
bool output_open(output *file, const char *path, file_use use, message *error);

/* Opens the first broadphase-NNN.EXTENSION in the current folder that neither exists nor is
 * guarded. If another file takes that name meanwhile, output_commit uses the next one, so read
 * `file->name` only after the commit. `extension` must stay valid until then. */
bool output_open_numbered(output *file, const char *extension, message *error);

/* Flushes the file, and reports any write to it that has failed. */
bool output_flush(const output *file, message *error);

/* Closes the file and, if every write succeeded, puts it in place. Its name stays valid. */
bool output_commit(output *file, message *error);

/* Closes the file, and removes it unless it was written directly. It is safe to call this on an
 * `output` that is zeroed or already closed. */
void output_discard(output *file);

/* Flushes standard output, and reports any write to it that has failed. */
bool flush_stdout(message *error);

/* Records a failure that may not be the first, and returns false. `ok` is the result so far. If it
 * is false, the message in `error` is printed before `cause` replaces it. */
bool add_error(bool ok, message *error, const message *cause);

/* What the user types to start the program, for advice: "broadphase", or the path of ./run. */
const char *command_name(void);

/* Prints a message on standard error, unless it is empty. */
void log_message(const char *text);

#endif
