/* The table of methods. Keys, help, the race, the chart and `compare` read it and name no method,
 * so a new one is a row in method.c and, unless an engine there already runs it, one file. */
#ifndef METHOD_H
#define METHOD_H

#include "setting.h"
#include "textbook.h"

/* Room for the table, in whatever keeps something for each method. */
enum { MAX_METHODS = 12 };

/* The checks that a search may make in one frame of the demo, so that the keys always answer: about
 * a tenth of a second's worth when it runs alone, and less when the frame holds several searches.
 * They are counts and not times, so that a frame is the same on every machine. Brute force fits
 * up to 10,000 and 5,000 boxes. */
enum { FRAME_BUDGET = 50000000, SHARED_BUDGET = 13000000 };

typedef struct method_info method_info;

/* How to run a method. The calls mirror the library's. */
typedef struct engine {
    /* `options` has the world's bounds, and the threads that may be used. */
    bp_status (*create)(const method_info *method, const bp_options *options, void **state);
    /* The boxes stay as they are until the searches that follow are over. */
    bp_status (*update)(void *state, const world *boxes);
    /* Neither `search` nor `counts` is NULL. */
    bp_status (*search)(const void *state, const bp_search *search, bp_counts *counts);
    void (*list_cells)(const void *state, bp_cell_fn *on_cell, void *user);
    size_t (*bytes)(const void *state);
    void (*destroy)(void *state);
    /* What the last search did wrong, or "". May be NULL. */
    const char *(*fault)(const void *state);
} engine;

/* The shape of a method's points on the chart. */
typedef enum marker {
    MARKER_CROSS,
    MARKER_SQUARE,
    MARKER_TRIANGLE,
    MARKER_PLUS,
    MARKER_DIAMOND,
    MARKER_HOURGLASS,
    MARKER_DOT
} marker;

/* How a method's cells are drawn. */
typedef enum structure {
    STRUCTURE_TILES,     /* they divide the world, and a child lies on top of its parent */
    STRUCTURE_CENTRES,   /* tiles, to which the boxes' centres belong */
    STRUCTURE_BOUNDS,    /* they may overlap, and only those that hold boxes are shaded */
    STRUCTURE_INTERVALS, /* they are slices along an axis, on which the boxes are drawn instead */
    STRUCTURE_NONE
} structure;

struct method_info {
    const char *name;
    const char *key;
    const char *summary; /* its name and its idea in a few words, for the help */
    const char *caveat;  /* shown while it runs; may be NULL */
    uint32_t colour;     /* 0xRRGGBB; told from the others' with any colour vision */
    marker marker;
    structure structure;
    const setting_info *setting; /* NULL if it has none */
    const engine *engine;
    const textbook
        *textbook;     /* what the replay narrates; NULL if it shows the engine's own checks */
    const char *story; /* then, what it shows in place of the source */
    bp_method library; /* 0 unless the library provides it */
    bool inexact;      /* known to miss pairs: always verified, and never raced or recommended */
    bool unproven;     /* a student's: always verified, but otherwise like an exact one */
    bool baseline;     /* the chart marks where the others overtake it */
    bool tuned;        /* vectorised, and so not among the simple methods that `compare` offers */
};

/* NULL past the last. */
const method_info *method_at(size_t index);

/* Puts a row after the built-in ones, where there is room for one. Call it before any lab exists.
 */
void method_append(const method_info *row);

/* As method_at, counting only the methods that are raced, charted and compared. */
const method_info *exact_method_at(size_t index);
size_t exact_method_count(void);

/* NULL if there is no such method. */
const method_info *method_named(const char *name);

/* A method, with every method's setting and the touching rule. */
typedef struct method_config {
    const method_info *method;
    bp_options options;
} method_config;

/* The name and its setting: "grid 4x4". */
short_string describe_method(const method_config *config);

#endif
