/* Every file that this run reads or means to write, and the one rule for what may be written:
 * no output shares a file with another output or with an input, except that boxes may replace an
 * input that they keep whole. Files are told apart by identity, never by spelling. Pipes and
 * devices hold nothing to lose, and may be shared. */
#ifndef CLAIMS_H
#define CLAIMS_H

#include "platform.h"
#include "words.h"

typedef enum file_use {
    READS_BOXES,   /* an input that saving would keep whole */
    READS_COLUMNS, /* a box file that holds more than saving would keep */
    READS_OTHER,   /* a script, or a file that could not be loaded */
    WRITES_BOXES,  /* a box file, whole or not at all */
    WRITES_WHOLE,  /* anything else, whole or not at all */
    WRITES_LOG     /* in place, so that it can be followed as it grows */
} file_use;

typedef struct claim {
    struct claim *next;
    file_use use;
    char path[]; /* "-" is standard input or output */
} claim;

/* Protects an input until the program ends. Claiming its path again changes its use. False only
 * when memory runs out. */
bool claim_input(const char *path, file_use use, message *error);

/* Sets a file aside for an output, unless that breaks the rule. */
bool claim_output(const char *path, file_use use, message *error);

/* The rule, for an output that is about to be opened; its own claim is no obstacle. */
bool may_write(const char *path, file_use use, message *error);

/* Whether any input or output leads to this file. */
bool is_claimed(const char *path);

const claim *claimed_outputs(void);

/* As identify_path, with "-" for standard output. */
file_identity identify_output(const char *path);

/* How messages name an output. */
phrase output_name(const char *path);

#endif
