/* The table of options, with one row for each. Both the parser and --help read it. */
#ifndef OPTION_TABLE_H
#define OPTION_TABLE_H

#include "options.h"
#include "output.h"

/* Two more bits for `option_row.commands`, above those of `subcommand`. SCENE_ONLY marks an option
 * that cannot be given with a FILE, and FILE_ONLY marks one that needs a FILE. */
enum { SCENE_ONLY = 64, FILE_ONLY = 128 };

enum { TAKES_BOXES = DEMO | PAIRS | COMPARE, ANY_COMMAND = TAKES_BOXES | CHECK | MARK };

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): rows give the first four in order */
typedef struct option_row {
    const char *name;
    const char *value; /* the value's name in --help, such as "FILE"; NULL for a flag */
    unsigned commands;
    const char *help;

    /* Where the option's value is stored. If `field` is set, it goes to that field of the view. If
     * `parse` is set, that function stores it, or says what was expected. With neither, it goes to
     * the member of `options` at `offset`, which is a bool for a flag, and otherwise the path of an
     * output file. */
    const view_field *field;
    bool (*parse)(options *parsed, const char *text, message *expected);
    size_t offset;
    file_use use; /* how that output file is written */

    short_string (*choices)(subcommand run); /* lists the allowed values; may be NULL */
} option_row;

/* Returns the table. A row whose name is NULL marks its end. */
const option_row *all_options(void);

/* For messages: "pairs", or "the demo". */
const char *subcommand_name(subcommand run);

bool parse_task(options *parsed, const char *text, message *expected);

#endif
