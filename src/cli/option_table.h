/* Every option as a row: parsing and --help are both made from these. */
#ifndef OPTION_TABLE_H
#define OPTION_TABLE_H

#include "options.h"
#include "output.h"

/* Beside the commands' bits: an option that excludes FILE, and one that needs it. */
enum { SCENE_ONLY = 32, FILE_ONLY = 64 };

enum { TAKES_BOXES = DEMO | PAIRS | COMPARE, ANY_COMMAND = TAKES_BOXES | CHECK };

typedef struct option_row {
    const char *name;
    const char *value; /* its placeholder; NULL for a flag */
    unsigned commands;
    file_use use; /* of the output file, if the value is a path */
    /* Stores the value, or says what was expected. If NULL, the bool or the path at `offset` is
     * set. */
    bool (*parse)(options *to, const char *text, message *expected);
    size_t offset;
    const char *help;
    short_string (*choices)(subcommand run); /* may be NULL */
} option_row;

/* Ends with a row that has no name. */
extern const option_row option_table[];

bool parse_task(options *to, const char *text, message *expected);

#endif
