/* The command line, parsed. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include "box_file.h"
#include "method.h"
#include "scenes.h"
#include "script.h"
#include "task.h"
#include "view_fields.h"

#include <stdio.h>

/* Bits, so that an option can list the commands that take it. */
typedef enum subcommand {
    DEMO = 1,
    PAIRS = 2,
    COMPARE = 4,
    CHECK = 8,
    NEW = 16,
    MARK = 32
} subcommand;

enum { MAX_COMPARED_FRAMES = 100000 };

typedef struct options {
    subcommand run;
    bool help, version;
    bool is_bare; /* --bare: `new` writes only the contract and an empty function */

    const char *file; /* NULL for a generated scene */
    read_options reading;
    scene_options scene;

    const method_info *methods[MAX_METHODS];
    size_t method_count;
    const char *plugin;   /* the file of --plugin, or NULL */
    bool is_try;          /* `try` is the demo, with a file to mark */
    const char *exercise; /* the C file that `try` or `check` marks */
    const task *task;     /* NULL if none is named */
    const char **files;   /* the students' files that `mark` is given */
    size_t file_count;
    uint64_t case_seed; /* seeds the generated cases in marking; 0 gives the usual ones */
    bp_options library;
    uint32_t threads;

    /* Some options set a field of the view. `words` holds their values as they were typed, and
     * `shown` is the view that results. `scene`, `library` and `theme` are taken from `shown`. */
    view_words words;
    view shown;
    const theme *theme;

    int width, height;
    bool has_window, headless;
    uint64_t frames; /* 0 if not given */
    script actions;
    const char *script_file, *screenshot, *record, *save, *stats;

    bool total, csv;
    uint64_t budget; /* 0 if not given */
    const char *plot;
} options;

/* Fills `parsed` from the arguments, and returns false on bad usage. It also registers the input
 * and output files with the guard in output.h, which keeps an output from overwriting an input.
 * Whether or not it succeeds, the caller must free `parsed->actions` and `parsed->files`. */
bool parse_options(int argc, char **argv, options *parsed, message *error);

void print_help(FILE *stream, subcommand run);

#endif
