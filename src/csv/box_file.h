/* Box files. docs/files.md states the format and its limits. */
#ifndef BOX_FILE_H
#define BOX_FILE_H

#include "groups.h"

enum { MAX_IGNORED_COLUMNS = 16 };

/* What a file's layer column holds: a bit for each layer, or one layer's number from 0 to 31. */
typedef enum layer_meaning { LAYER_UNSTATED, LAYER_IS_BITS, LAYER_IS_NUMBER } layer_meaning;

/* How to read a file. All zero means the defaults. */
typedef struct read_options {
    /* From --columns: a list such as "_,x,y,w,h" that replaces the header's titles. A "_" skips
     * that column. */
    const char *columns;
    const char *encoding;                  /* as iconv names it */
    const char *groups[MAX_GROUP_COLUMNS]; /* the columns that tell scenes apart */
    size_t group_count;
    const char *ignored[MAX_IGNORED_COLUMNS]; /* the columns that --ignore names */
    size_t ignored_count;
    layer_meaning layer_is;
    bool no_group;     /* take all the rows as one scene */
    bool needs_layers; /* it is an error if there are no layers and mask columns */
    bool no_layers;    /* do not read the layers and mask columns */
    bool keeps_digits; /* keep the numbers as written, for saving */
    /* Without --group, the reader guesses from titles such as "frame" that a file holds several
     * scenes. Such a file is refused unless `may_ask` is set, which means that the caller will ask
     * the user whether the guess is right. */
    bool may_ask;
    /* The file was dropped, chosen in the Open dialog or named by a link. Nobody can add an option
     * there, so a message says what to change in the file. */
    bool in_window;
} read_options;

/* Checks that `options->columns` has only known names, and that they are enough for a box. */
bool check_column_list(const read_options *options, message *error);

/* Reads boxes from a stream, which `label` names in messages. On success `note` lists the unused
 * columns, or is empty. On failure it names the line and the cause, and `loaded` is empty. */
bool read_boxes(FILE *stream, const char *label, const read_options *options, world *loaded,
                message *note);

/* Like read_boxes, for a path, where "-" is standard input. It also records the file as an input,
 * so that the program does not overwrite it by accident: see output.h. */
bool load_boxes(const char *path, const read_options *options, world *loaded, message *note);

/* Sets the error for a file whose groups are only guessed from its titles, and returns false. */
bool refuse_guessed_groups(const world *loaded, const char *label, message *error);

/* Writes a box file that reopens with the same pairs. Unless `view` is "", it is saved in a
 * "# broadphase:" comment. Returns false when memory runs out; check the stream for other
 * errors. */
bool write_boxes(FILE *stream, const world *boxes, const char *view);

/* Like write_boxes, to the file at `path` or, if that is NULL, to a new numbered file. On success
 * `name` is the name of the file. */
bool save_boxes(const world *boxes, const char *view, const char *path, short_string *name,
                message *error);

/* The text of the file's "# broadphase:" comment, where write_boxes keeps `view`; or "". */
const char *saved_view(const world *boxes);

/* Writes pairs as CSV, with the boxes' names if they have any. Check the stream for errors. */
void write_pairs(FILE *stream, const world *boxes, const bp_pair *pairs, size_t count);

/* Writes one quoted field, which stays on one line, and which no spreadsheet runs as a formula. */
void write_text_field(FILE *stream, const char *text);

#endif
