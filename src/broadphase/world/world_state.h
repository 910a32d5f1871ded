/* The definition of bp_world. docs/world.md explains the design and its terms. Queries go to the
 * world's detector, whose method is bp_world_method. The bp_world is that method's state.
 *
 * A world is in one of two modes, which give the same answers:
 * - In tree mode every box is in an R-tree, and a step looks only at the edited boxes.
 * - In rebuild mode each step puts every box in the batch, which is a second, ordinary detector.
 *   The tree holds only the boxes that have escaped since then. */
#ifndef BP_WORLD_STATE_H
#define BP_WORLD_STATE_H

#include "leaves.h"
#include "slots.h"

typedef enum bp_pair_list_state {
    BP_PAIRS_MISSING, /* as after a copy, a change of mode or a step that failed */
    BP_PAIRS_COMPLETE,
    BP_PAIRS_TOO_MANY
} bp_pair_list_state;

/* The pairs that one step keeps for the next.
 * - In tree mode: a bp_pair of slots for each two items that may collide before either escapes. One
 *   of them was fat when the pair was found, and their filters match.
 * - In rebuild mode: the key of each pair that collided, in sorted order. */
typedef struct bp_pair_list {
    bp_buffer buffer;
    size_t count;
    size_t bits_per_index; /* in the keys */
    bp_pair_list_state state;
} bp_pair_list;

/* The key of a pair of indices. Keys sort as a step's events do: by the lower index, then the
 * higher. Each index takes as few bits as possible, which saves the radix sort a pass. */
static inline uint64_t bp_pair_key(uint32_t a, uint32_t b, size_t bits_per_index) {
    return ((uint64_t)BP_MIN(a, b) << bits_per_index) | BP_MAX(a, b);
}

/* The inverse of bp_pair_key. It ignores any bits above the two indices. */
static inline bp_pair bp_pair_of_key(uint64_t key, size_t bits_per_index) {
    const uint32_t index_mask = (1U << bits_per_index) - 1;
    return (bp_pair){.a = (uint32_t)(key >> bits_per_index) & index_mask,
                     .b = (uint32_t)key & index_mask};
}

/* In tree mode, this bit is set in `a` of each kept pair that collided at the last step. */
#define BP_COLLIDED 0x80000000U

/* world_copy.c must copy or reset each field that lasts from one call to the next. */
struct bp_world {
    bp_detector *detector;
    bp_slots slots;
    bp_leaves leaves;
    bp_pair_list kept_pairs;
    uint32_t step_count; /* of the steps that had edits; it may wrap round */

    bool is_rebuilding; /* true in rebuild mode, and false in tree mode */

    /* For step_mode.c. */
    float time_lost;        /* by not being in the other mode */
    uint32_t rebuild_start; /* the step_count when rebuild mode last began */
    bool was_rebuild_brief; /* rebuild mode last ended within MAX_BURST_STEPS */

    /* In tree mode the batch is only working memory for a step. */
    bp_detector *batch;
    bp_buffer batch_boxes, batch_filters, batch_ids;

    /* For rebuild mode. */
    bool has_batch;      /* false if memory ran out, and then queries check every slot */
    bool has_new_edits;  /* a box may have been edited since the batch was built */
    float margin;        /* a fat box is the box in the batch, widened by this much */
    double query_margin; /* the same, with room for rounding */
    bp_box batch_extent; /* holds every fat box */

    bp_buffer active_words, keys, spare_keys; /* working memory for a step */
    bp_buffer events;                         /* the lists that the last step returned */
};

static inline bp_memory *bp_world_memory(const bp_world *world) {
    return &world->detector->memory;
}

/* Whether a slot's box is in the tree. The slot must be present. */
static inline bool bp_is_in_tree(const bp_world *world, uint32_t slot) {
    return !world->is_rebuilding || BP_HAS_FLAG(&world->slots, escaped, slot);
}

/* Call this before any change. It makes any search in progress end with BP_ERROR_UPDATED. If that
 * search is on several threads, it returns false, and the caller must change nothing. */
static inline bool bp_begin_change(const bp_world *world) {
    bp_usage *usage = &world->detector->own_usage;
    if (bp_atomic_load(&usage->parallel_searches) > 0) {
        bp_atomic_add(&usage->updates, 1);
        return false;
    }
    /* No other thread is using the world, and an atomic addition costs more than most edits. */
    bp_atomic_store(&usage->updates, bp_atomic_load(&usage->updates) + 1);
    return true;
}

/* world.c: updates the box count, extent and other such fields of the world's detector. Call it
 * after the tree or the batch has changed. */
void bp_describe_world(const bp_world *world);

/* world_queries.c: what the world's detector does. */
extern const bp_method_table bp_world_method;

/* world_pairs.c: the `search` of bp_world_method, and the number of parts that it has. */
bool bp_search_world_pairs(const void *state, size_t part, bp_worker *worker);
size_t bp_count_world_parts(const bp_world *world);

/* batch_queries.c: the part of a query that finds the boxes that are not in the tree. They return
 * false if the query ended early. */
bool bp_query_batch(const bp_world *world, bp_query *query);
bool bp_walk_batch(const bp_world *world, bp_walk *walk);

/* ---- batch.c ---- */

/* The boxes that are being gathered for the batch. */
typedef struct bp_batch_input {
    bp_box *boxes;
    bp_filter *filters; /* NULL if the world has none */
    uint32_t *ids;      /* indices in rebuild mode; timed slots in step_search.c */
    size_t count;
} bp_batch_input;

/* Makes an empty input with room for `capacity` boxes. False when memory runs out. */
bool bp_reserve_batch_input(bp_world *world, size_t capacity, bp_batch_input *input);

/* Builds the batch. False when memory runs out. */
bool bp_update_batch(bp_world *world, const bp_batch_input *input);

/* In rebuild mode, the id of a box in the batch is its index in the world. This bit is set too if
 * the box was new when the batch was built. */
#define BP_IS_NEW 0x80000000U

/* Builds the batch from the boxes as they were at the last step. False when memory runs out. */
bool bp_batch_last_boxes(bp_world *world);

/* Puts the world in rebuild mode, with every box in the batch as it is now. It empties the tree,
 * clears the `escaped` flags, and gives every box a fat box. If memory runs out it returns false
 * and clears `has_batch`; queries are then slower, but still right. */
bool bp_batch_all_boxes(bp_world *world);

#endif
