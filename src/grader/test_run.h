/* One try of a plug-in on one set of boxes, and what it got wrong. */
#ifndef TEST_RUN_H
#define TEST_RUN_H

#include "plugin_process.h"

typedef enum mistake {
    MISTAKE_NONE,
    MISTAKE_MISSED,
    MISTAKE_TWICE,
    MISTAKE_NOT_COLLIDING,
    /* From here on there is no wrong pair, and describe_error says what happened. */
    MISTAKE_BAD_INDEX,
    MISTAKE_OVERRUN,
    MISTAKE_CRASH,
    MISTAKE_ENDLESS_LOOP,
    MISTAKE_ENDLESS_SPLIT,
    MISTAKE_UNTRIED /* it could not be loaded, or the system had no memory to spare */
} mistake;

const char *mistake_name(mistake kind);

static inline bool is_wrong_pair(mistake kind) {
    return kind == MISTAKE_MISSED || kind == MISTAKE_TWICE || kind == MISTAKE_NOT_COLLIDING;
}

static inline bool is_endless(mistake kind) {
    return kind == MISTAKE_ENDLESS_LOOP || kind == MISTAKE_ENDLESS_SPLIT;
}

typedef struct test_run {
    plugin *plugin;
    bp_options options;
    const world *boxes; /* a few thousand at most, with no filters */
    bool is_brief;      /* the limits are lowered so far that a slow answer may seem endless */
    bool calls_once;
    bool shows_output; /* send what the plug-in prints to standard error, or else discard it */
    bool (*on_event)(void *user, const exercise_event *event); /* if set, it gets every event */
    void *user;

    /* The results. */
    mistake kind;
    bp_pair pair;        /* the wrong pair, or 0, 0 if there is none */
    bool is_second_call; /* the results are of the second call; the first was right */
    exercise_run call;   /* the last call of the plug-in */
} test_run;

/* Loads the plug-in afresh, calls it, and judges its pairs. If they are right it is called a second
 * time, because the demo calls it for every frame, and state left over from one call can spoil the
 * next. With `on_event` or `calls_once` it is called only once. */
mistake run_test(test_run *self);

/* Sets the results of a run for which there was no memory. */
void fail_for_memory(test_run *self);

#endif
