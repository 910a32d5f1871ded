/* The table of methods. The keys, buttons, help, race, charts and `compare` all read it, so a new
 * method is one row in method.c. */
#ifndef METHOD_H
#define METHOD_H

#include "setting.h"

enum { MAX_METHODS = 12 };

/* The checks that a search may make in one frame of the demo, so that the keys always answer: about
 * a tenth of a second's worth when it runs alone, and less when the frame holds several searches.
 * They are counts and not times, so that a frame is the same on every machine. Brute force fits
 * up to 10,000 and 5,000 boxes. */
enum { FRAME_BUDGET = 50000000, SHARED_BUDGET = 13000000 };

struct exercise;
typedef void exercise_fn(struct exercise *ex);

/* A method written against exercise.h: a file of src/textbook, or a student's. */
typedef struct textbook {
    exercise_fn *find_pairs;
    const char *file;      /* its name */
    const char *source;    /* as it was compiled; NULL if that is not known */
    struct plugin *plugin; /* a student's is run by this, and has no find_pairs here */
} textbook;

/* How a method's cells are drawn. */
typedef enum structure {
    STRUCTURE_TILES,     /* they divide the world, and a child lies on top of its parent */
    STRUCTURE_CENTRES,   /* tiles, where a box belongs to the one that holds its centre */
    STRUCTURE_BOUNDS,    /* bounding boxes, which may overlap */
    STRUCTURE_INTERVALS, /* no cells: the boxes are drawn again as intervals on one axis */
    STRUCTURE_NONE
} structure;

typedef struct method_info {
    const char *name;            /* in options and scripts */
    const char *title;           /* on screen */
    const char *key;             /* that chooses it */
    const char *summary;         /* its idea in one sentence */
    const setting_info *setting; /* NULL if it has none */
    structure structure;
    bp_method library;        /* the library's method that runs it; if 0, its textbook runs */
    const textbook *textbook; /* what the replay plays; may be NULL for a library method */
    const char *description;  /* what the replay shows when there is no textbook */
    bool is_tree;             /* with few boxes, it is also drawn as a diagram */
    bool inexact;    /* known to miss pairs: always verified, and never raced or recommended */
    bool is_plugin;  /* a student's: always verified, but otherwise like an exact method */
    bool baseline;   /* the chart marks where the others overtake it */
    bool vectorised; /* and so not among the simple methods that `compare` offers */
} method_info;

/* NULL past the last. */
const method_info *method_at(size_t index);

/* Puts one more row after the built-in ones. */
void method_append(const method_info *row);

/* As method_at, but skips the inexact methods. */
const method_info *exact_method_at(size_t index);

/* NULL if there is no such method. */
const method_info *method_named(const char *name);

size_t method_index(const method_info *method);

/* A method and its options, which hold every method's setting, the touching rule and the threads.
 */
typedef struct method_config {
    const method_info *method;
    bp_options options;
} method_config;

/* The name and its setting: "grid 4x4". */
short_string describe_method(const method_config *config);

/* The same options, to run on the pool's threads. */
bp_options with_threads(bp_options options, const thread_pool *pool);

#endif
