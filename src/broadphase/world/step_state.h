/* The state of one bp_step_world call, and the parts of that call. See world_step.c.
 *
 * A function here that returns false or NULL has set the step's status. */
#ifndef BP_STEP_STATE_H
#define BP_STEP_STATE_H

#include "world_state.h"

typedef struct bp_step {
    bp_world *world;
    const bp_slots *slots;
    bool strict;
    size_t bits_per_index; /* for bp_pair_key */
    uint32_t *words;       /* the words with a box that was edited for this step or the last */
    size_t word_count;
    size_t edited_count; /* of boxes */
    size_t event_count, began_count;
    bp_status status;
} bp_step;

/* The kept pairs are limited, so that their memory is in proportion to the boxes even in a dense
 * pile. */
static inline size_t bp_max_kept_pairs(const bp_step *step) {
    return 8 * step->slots->box_count;
}

static inline bool bp_boxes_collide(const bp_step *step, const bp_box *a, const bp_box *b) {
    return step->strict ? bp_overlap_strictly(a, b) : bp_touch(a, b);
}

/* Pairs of slots that are handled together, so that their cache misses overlap. */
enum { BP_PAIRS_AT_ONCE = 64 };
typedef struct bp_short_list {
    bp_pair pairs[BP_PAIRS_AT_ONCE];
    size_t count;
} bp_short_list;

/* To avoid a branch, the pair is always written, but the count grows only if it is wanted. */
static inline void bp_add_pair_if(bp_short_list *list, bp_pair pair, bool is_wanted) {
    BP_ASSERT(list->count < BP_PAIRS_AT_ONCE);
    list->pairs[list->count] = pair;
    list->count += is_wanted ? 1 : 0;
}

/* Flags every edited box as escaped, so that the step searches for it. In rebuild mode this makes
 * bp_is_in_tree wrong until the batch is rebuilt. */
static inline void bp_escape_edited_boxes(const bp_step *step) {
    for (size_t i = 0; i < step->word_count; i++) {
        const uint32_t word = step->words[i];
        BP_FLAGS(step->slots, escaped, word) = BP_FLAGS(step->slots, edited, word);
    }
}

/* ---- step_events.c ---- */

/* Makes room for `more` items after the first `count`, and returns the buffer's data. */
void *bp_grow_by(bp_step *step, bp_buffer *buffer, size_t count, size_t more, size_t item_size);

/* Adds an event for each pair of slots. */
bool bp_add_events(bp_step *step, const bp_short_list *began, const bp_short_list *ended);

/* Sorts the events that have been added, and makes the caller's lists from them. */
bool bp_sort_events(bp_step *step, bp_events *events);

/* Sorted keys from bp_pair_key. */
typedef struct bp_event_keys {
    const uint64_t *began, *ended;
    size_t began_count, ended_count;
} bp_event_keys;

/* Makes the caller's lists from keys that are already sorted. */
bool bp_list_events(bp_step *step, bp_event_keys keys, bp_events *events);

/* ---- step_mode.c ---- */

/* Changes the world's mode if the other would be quicker. In rebuild mode it sets the margin. */
void bp_choose_mode(const bp_step *step);

/* ---- step_search.c ---- */

/* Adds the events of the pairs that have an escaped box. It adds to the kept pairs too, until they
 * are too many. */
bool bp_test_pairs_of_escaped_boxes(bp_step *step);

/* Adds every event, using neither the tree nor the kept pairs. It drops the fat boxes and
 * overwrites the batch, so the caller must then call bp_batch_all_boxes. */
bool bp_test_pairs_of_edited_boxes(bp_step *step);

/* ---- step_tree.c and step_rebuild.c ---- */

/* These list the step's events, and renew the kept pairs. */
bool bp_step_in_tree(bp_step *step, bp_events *events);
bool bp_step_by_rebuilding(bp_step *step, bp_events *events);

#endif
