/* Write your own broad phase: one file that includes this header and
 * defines find_pairs. It needs nothing else, and no linking.
 *
 *     ./run try mine.c
 *
 * marks it and opens it in the demo. docs/exercises.md sets some tasks,
 * and the files beside this one are places to start from. */
#ifndef EXERCISE_H
#define EXERCISE_H

#include <stdbool.h>
#include <stddef.h>

/* y points down. A box may have no width or no height. */
typedef struct box {
    float min_x, min_y, max_x, max_y;
} box;

typedef struct exercise {
    const box *boxes;
    int count;
    box world; /* where the walls are; a box may still lie outside */

    /* The fields below are not for you to use. */
    bool is_drawn, is_narrated;
    const struct exercise_calls *calls;
    unsigned answered;
} exercise;

/* ---- What you write ---- */

/* Reports every pair of boxes that collide. After too many checks it is
 * stopped inside one of the calls below, and would never reach a
 * free(). So take memory from lend, which frees it for you. */
#ifdef _WIN32
__declspec(dllexport)
#endif
    void find_pairs(exercise *ex);

/* ---- What you must call ---- */

/* Do boxes a and b collide? This is what is counted. */
static inline bool check(exercise *ex, int a, int b);

/* Once for each pair, in either order. */
static inline void report(exercise *ex, int a, int b);

/* ---- What you may call ---- */

/* Zeroed memory for `count` things, which lasts until find_pairs ends.
 * It is never NULL. */
static inline void *lend(exercise *ex, size_t count, size_t size);

/* Settings. In the demo, the Left and Right keys change whichever one
 * your code reads. */
static inline int grid_columns(exercise *ex);
static inline int grid_rows(exercise *ex);
static inline int node_capacity(exercise *ex);
static inline int max_depth(exercise *ex);
static inline bool sweeps_along_y(exercise *ex);

/* Shows a cell and the number of boxes in it, and lights it in the
 * replay. Draw it again when that number changes. Depth is 0 in a grid
 * and at a tree's root; draw a parent before its children. */
static inline void draw_cell(exercise *ex, box area, int depth,
                             int boxes);

/* Moves the replay's sweep line to this x, or this y. */
static inline void draw_sweep(exercise *ex, bool along_y, float at);

/* narrate(ex, about, "format", ...) makes a step of the replay, with a
 * sentence written as for printf. `about` is the box to light, or
 * NO_BOX. Each check and report is a step already. */
enum { NO_BOX = -1 };
#define narrate(ex, about, ...)                                        \
    ((ex)->is_narrated                                                 \
         ? (ex)->calls->narrate(ex, EXERCISE_HERE, about, __VA_ARGS__) \
         : (void)0)

/* ---- How the calls reach the program; no need to read on ---- */

enum {
    EXERCISE_COLUMNS,
    EXERCISE_ROWS,
    EXERCISE_CAPACITY,
    EXERCISE_MAX_DEPTH,
    EXERCISE_ALONG_Y
};

#define EXERCISE_HERE __FILE__, __LINE__

/* Compiled exercises depend on the order of these fields, so add new
 * ones only at the end. */
typedef struct exercise_calls {
    bool (*check)(exercise *, const char *file, int line, int a, int b);
    void (*report)(exercise *, const char *file, int line, int a,
                   int b);
    void *(*lend)(exercise *, size_t count, size_t size);
    int (*setting)(exercise *, int which);
    void (*draw_cell)(exercise *, box area, int depth, int boxes);
    void (*draw_sweep)(exercise *, bool along_y, float at);
#ifdef __GNUC__
    __attribute__((format(printf, 5, 6)))
#endif
    void (*narrate)(exercise *, const char *file, int line, int about,
                    const char *format, ...);
    void *(*lend_at)(exercise *, int line, size_t count, size_t size);
} exercise_calls;

static inline bool check(exercise *ex, int a, int b) {
    return ex->calls->check(ex, NULL, 0, a, b);
}

static inline void report(exercise *ex, int a, int b) {
    ex->calls->report(ex, NULL, 0, a, b);
}

/* A direct call uses these macros, which also record the caller's line
 * for the replay. The functions above serve a call through a pointer.
 */
#define check(ex, a, b) ((ex)->calls->check)(ex, EXERCISE_HERE, a, b)
#define report(ex, a, b) ((ex)->calls->report)(ex, EXERCISE_HERE, a, b)

static inline void *lend(exercise *ex, size_t count, size_t size) {
    return ex->calls->lend(ex, count, size);
}

/* This records the caller's line too, so that a write past the end of
 * the memory can be traced to the call that lent it. */
#define lend(ex, ...) ((ex)->calls->lend_at)(ex, __LINE__, __VA_ARGS__)

static inline int grid_columns(exercise *ex) {
    return ex->calls->setting(ex, EXERCISE_COLUMNS);
}

static inline int grid_rows(exercise *ex) {
    return ex->calls->setting(ex, EXERCISE_ROWS);
}

static inline int node_capacity(exercise *ex) {
    return ex->calls->setting(ex, EXERCISE_CAPACITY);
}

static inline int max_depth(exercise *ex) {
    return ex->calls->setting(ex, EXERCISE_MAX_DEPTH);
}

static inline bool sweeps_along_y(exercise *ex) {
    return ex->calls->setting(ex, EXERCISE_ALONG_Y) != 0;
}

static inline void draw_cell(exercise *ex, box area, int depth,
                             int boxes) {
    if (ex->is_drawn) {
        ex->calls->draw_cell(ex, area, depth, boxes);
    }
}

/* The sweep line appears only in the replay, as narration does. */
static inline void draw_sweep(exercise *ex, bool along_y, float at) {
    if (ex->is_narrated) {
        ex->calls->draw_sweep(ex, along_y, at);
    }
}

#endif
