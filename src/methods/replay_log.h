/* A record of all that a method did on one frame, which can be played to any step. Here a step is
 * one narration (a sentence of explanation), check or report. The playhead is the point that
 * playing has reached. */
#ifndef REPLAY_LOG_H
#define REPLAY_LOG_H

#include "cell_tree.h"
#include "exercise_runner.h"
#include "method_instance.h"

/* Past these the log is cut short, so that its memory is bounded at any number of boxes. */
enum { MAX_LOG_ENTRIES = 2000000, MAX_LOG_TEXT = 1 << 24 };

enum { LOG_LINE_BITS = 20, LOG_LINE_MASK = (1 << LOG_LINE_BITS) - 1 };

/* A step (a narration, check or report), or a cell or sweep line that is drawn between steps. */
typedef struct log_entry {
    event_kind kind : 8;
    bool is_hit : 1;
    unsigned line : LOG_LINE_BITS; /* of the source; 0 if there is none */
    uint32_t a;                    /* a box, the index of a cell, or 1 if a sweep is along y */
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
    /* Each cell's load is its box count at the playhead, or BP_NONE if it is not yet drawn. */
    cell_tree cells;
    bool is_banded;   /* the method sweeps within each cell: see band_list.h */
    bool tests_nodes; /* a step may be about two cells */
    bool is_tree, is_swept;
    bool numbers_cells; /* the narrations name a cell by its index in `cells` */
    bool is_strict;
    bool locates_boxes; /* the build leaves each box in one known cell, so `cell_of` can be shown */
    uint32_t *swept;    /* the boxes in the order in which the sweep line reached them */
    size_t swept_count;
    size_t sort_step; /* the step that sorts the boxes for the sweep, or 0 if none is known */
    short_string file;
    char *source;           /* NULL if there is none */
    short_string cut_short; /* why the log was cut short; empty if it is complete */
    size_t box_count;

    /* The state of the replay at the playhead. The counts are of what has been played so far. */
    struct {
        size_t entries, steps, sweeps;
        const log_entry *step; /* the last that was played; NULL before the first */
        uint32_t cell;         /* the last that was drawn, or BP_NONE */
        uint32_t other_cell;   /* in a step about two nodes, the one before `cell`; or BP_NONE */
        uint32_t other_box;    /* the second box that the step is about, or BP_NONE */
        const log_entry *line; /* the sweep line, or NULL if none is on show */
        uint64_t checks, pairs;
    } playhead;
    /* Bit sets of the boxes that the steps played so far have reported in a pair (`colliding`), or
     * named as their box `a` (`mentioned`). */
    uint64_t *colliding, *mentioned;
    uint32_t *cell_of;       /* each box's cell, or BP_NONE */
    uint32_t *first_cell_of; /* the first cell that each box was put in; unset if it is in none */
} replay_log;

/* Whether the sweep line applies only to the current cell. It does in a band, and in a BVH, where
 * it shows how a node's boxes are divided. */
static inline bool keeps_line_in_cell(const replay_log *self) {
    return self->is_banded || self->tests_nodes;
}

/* Records a log by running the method's textbook code. `method` must have been updated with these
 * boxes. */
bp_status record_replay(replay_log *self, method_instance *method, const world *boxes);

/* Moves the playhead, either way, to where this many steps have been played. */
void play_to(replay_log *self, size_t steps);

/* The sentence for the step at the playhead. */
short_string describe_step(const replay_log *self);

void replay_log_free(replay_log *self);

#endif
