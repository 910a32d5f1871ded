/* All that a method did on one frame, written down so that it can be played to any step. */
#ifndef REPLAY_LOG_H
#define REPLAY_LOG_H

#include "cell_tree.h"
#include "exercise_runner.h"
#include "method_instance.h"

/* Past these it is cut short, so that its memory is bounded at any number of boxes. */
enum { MAX_LOG_ENTRIES = 2000000, MAX_LOG_TEXT = 1 << 24 };

enum { LOG_LINE_BITS = 20, LOG_LINE_MASK = (1 << LOG_LINE_BITS) - 1 };

/* A step, or something drawn on the way to one. */
typedef struct log_entry {
    event_kind kind : 8;
    bool is_hit : 1;
    unsigned line : LOG_LINE_BITS; /* of the source; 0 if there is none */
    uint32_t a;                    /* a box, or the index of a cell */
    union {
        uint32_t b;        /* the other box of a check or a report */
        uint32_t load;     /* of a cell */
        uint32_t sentence; /* of a narration: its offset in the log's `text` */
        float at;          /* the sweep line's coordinate */
    };
} log_entry;

/* Starts zeroed. */
typedef struct replay_log {
    log_entry *entries;
    size_t entry_count;
    size_t steps, build_steps; /* the first build_steps build the structure; the rest search it */
    char *text;
    size_t text_bytes;
    cell_tree cells;  /* their loads are those at the playhead; BP_NONE if not yet drawn */
    bool is_narrated; /* by a textbook, so each step has a current cell */
    bool is_tree, is_swept, along_y;
    bool locates_boxes; /* the build leaves each box in one known cell, so `cell_of` can be shown */
    uint32_t *swept;    /* the boxes in the order in which the sweep line reached them */
    size_t swept_count;
    short_string file;
    char *source;           /* NULL if there is none */
    short_string cut_short; /* why it was cut short; otherwise empty */
    size_t box_count;

    /* At the playhead. */
    struct {
        size_t entries, steps, sweeps;
        const log_entry *step; /* the last that was played; NULL before the first */
        uint32_t cell;         /* the last that was drawn, or BP_NONE */
        float line_at;
        uint64_t checks, pairs;
    } playhead;
    uint64_t *colliding, *mentioned; /* a bit for each box */
    uint32_t *cell_of;               /* each box's cell, or BP_NONE */
} replay_log;

/* Runs the method's textbook code if it has any, and otherwise lists its cells and traces its
 * search. The instance must have been updated with these boxes. */
bp_status record_replay(replay_log *self, method_instance *method, const world *boxes);

/* Moves the playhead, either way, to where this many steps have been played. */
void play_to(replay_log *self, size_t steps);

/* The sentence for the step at the playhead. */
short_string describe_step(const replay_log *self);

void replay_log_free(replay_log *self);

#endif
