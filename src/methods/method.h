/* The table of methods. The keys, buttons, help, race, charts and `compare` all read it, so a new
 * method is one row in method.c. */
#ifndef METHOD_H
#define METHOD_H

#include "setting.h"

enum { MAX_METHODS = 12 };

/* The most checks that a search may make in one frame of the demo, so that the window stays
 * responsive. FRAME_BUDGET, about a tenth of a second's worth, is for a search that runs alone.
 * SHARED_BUDGET is for a frame with several searches. They are counts and not times, so that a
 * frame is the same on every machine. Brute force can handle 10,000 boxes within FRAME_BUDGET, and
 * 5,000 within SHARED_BUDGET. */
enum { FRAME_BUDGET = 50000000, SHARED_BUDGET = 13000000 };

struct exercise;
typedef void exercise_fn(struct exercise *ex);

/* A method written against exercise.h: a file of src/textbook, or a student's. */
typedef struct textbook {
    exercise_fn *find_pairs;
    const char *file;      /* the source file's name */
    const char *source;    /* the text that was compiled; NULL if that is not known */
    struct plugin *plugin; /* runs a student's method, in which case find_pairs is NULL */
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
    const char *key;             /* the keyboard key that selects the method */
    const char *summary;         /* its idea in one sentence */
    const char *introduction;    /* the same for a newcomer, on the first screen; may be NULL */
    const setting_info *setting; /* NULL if it has none */
    structure structure;
    bp_method library;        /* the library method to run; if 0, `textbook` runs instead */
    const textbook *textbook; /* what the replay plays */
    bool is_tree;             /* with few boxes, it is also drawn as a diagram */
    bool inexact;    /* known to miss pairs: always verified, and never raced or recommended */
    bool is_plugin;  /* a student's: always verified, but otherwise like an exact method */
    bool baseline;   /* the scaling chart marks where other methods become faster than this one */
    bool vectorised; /* uses SIMD, so `compare` does not offer it as a simple method */
} method_info;

/* The method in row `index` of the table, or NULL if `index` is past the last row. */
const method_info *method_at(size_t index);

/* Adds a row after the built-in ones. There is room for only one, so a second call replaces it. */
void method_append(const method_info *row);

/* As method_at, but skips the inexact methods. */
const method_info *exact_method_at(size_t index);

/* NULL if there is no such method. */
const method_info *method_named(const char *name);

size_t method_index(const method_info *method);

/* A method and its options. The options hold the settings of every method, whether boxes that only
 * touch collide, and the threads. */
typedef struct method_config {
    const method_info *method;
    bp_options options;
} method_config;

/* The name and its setting: "grid 4x4". */
short_string describe_method(const method_config *config);

/* Returns a copy of the options that makes the library use the pool's threads. */
bp_options with_threads(bp_options options, const thread_pool *pool);

/* The most checks that the method may make on this many boxes. `budget` is FRAME_BUDGET or
 * SHARED_BUDGET, and is reduced only for an exercise with very many boxes. */
uint64_t budget_for(const method_info *method, size_t boxes, uint64_t budget);

#endif
