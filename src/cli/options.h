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
    bool is_bare; /* `new` leaves the whole structure to write */

    const char *file; /* NULL for a generated scene */
    read_options reading;
    scene_options scene;

    const method_info *methods[MAX_METHODS];
    size_t method_count;
    const char *plugin;   /* its file; NULL if there is none */
    bool is_try;          /* `try` is the demo, with a file to mark */
    const char *exercise; /* that file, or the C file of `check` */
    const task *task;     /* NULL if none is named */
    const char **files;   /* those that `mark` is given */
    size_t file_count;
    uint64_t case_seed; /* 0 for the usual cases */
    bp_options library;
    uint32_t threads;

    /* The options that are fields of a view, and the view that they give. `scene`, `library` and
     * `theme` are copied from it. */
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

/* Also tells the file guard of the files that the options name. False on bad usage. Either way,
 * free `parsed->actions` and `parsed->files`. */
bool parse_options(int argc, char **argv, options *parsed, message *error);

void print_help(FILE *stream, subcommand run);

#endif
