/* Every file that this run reads or means to write, and the one rule for what may be written:
 * no output shares a file with another output or with an input, except that boxes may replace an
 * input that they keep whole. Files are told apart by identity, never by spelling. Pipes and
 * devices hold nothing to lose, and may be shared. */
#ifndef FILE_GUARD_H
#define FILE_GUARD_H

#include "os.h"
#include "text.h"

typedef enum file_use {
    READS_BOXES,   /* an input that saving would keep whole */
    READS_COLUMNS, /* a box file that holds more than saving would keep */
    READS_OTHER,   /* a script, or a file that could not be loaded */
    WRITES_BOXES,  /* a box file, whole or not at all */
    WRITES_WHOLE,  /* anything else, whole or not at all */
    WRITES_LOG     /* in place, so that it can be followed as it grows */
} file_use;

typedef struct guarded_file {
    struct guarded_file *next;
    file_use use;
    char path[]; /* "-" is standard input or output */
} guarded_file;

/* Protects an input until the program ends. Claiming its path again changes its use. False only
 * when memory runs out. */
bool guard_input(const char *path, file_use use, message *error);

/* Sets a file aside for an output, unless that breaks the rule. */
bool guard_output(const char *path, file_use use, message *error);

/* The rule, for an output that is about to be opened; its own claim is no obstacle. */
bool may_write(const char *path, file_use use, message *error);

/* Whether any input or output leads to this file. */
bool is_guarded(const char *path);

const guarded_file *guarded_outputs(void);

/* As identify_path, with "-" for standard output. */
file_identity identify_output(const char *path);

/* How messages name an output. */
short_string output_name(const char *path);

#endif
