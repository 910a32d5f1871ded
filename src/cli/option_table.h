/* Every option as a row: parsing and --help are both made from these. */
#ifndef OPTION_TABLE_H
#define OPTION_TABLE_H

#include "options.h"
#include "output.h"

/* Beside the commands' bits: an option that excludes FILE, and one that needs it. */
enum { SCENE_ONLY = 64, FILE_ONLY = 128 };

enum { TAKES_BOXES = DEMO | PAIRS | COMPARE, ANY_COMMAND = TAKES_BOXES | CHECK | MARK };

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): rows give the first four in order */
typedef struct option_row {
    const char *name;
    const char *value; /* its placeholder; NULL for a flag */
    unsigned commands;
    const char *help;

    /* The value goes to a field of the view, or else to `parse`, which stores it or says what was
     * expected. With neither, the bool or the output's path at `offset` is set. */
    const view_field *field;
    bool (*parse)(options *to, const char *text, message *expected);
    size_t offset;
    file_use use; /* of that output */

    short_string (*choices)(subcommand run); /* may be NULL */
} option_row;

/* Ends with a row that has no name. */
const option_row *all_options(void);

bool parse_task(options *to, const char *text, message *expected);

#endif
