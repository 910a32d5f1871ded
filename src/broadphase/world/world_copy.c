/* Copying a world. Slots, leaves and nodes refer to each other by number and never by pointer, so a
 * copy of their pages is a working world, pending edits included. In rebuild mode only the slots
 * are copied, and the copy builds its own batch. */
#include "world_state.h"

/* Allocates all that copy_contents needs, except the batch. False when memory runs out. */
static bool reserve_contents(bp_world *to, const bp_world *from) {
    if (!bp_reserve_slots_copy(&to->slots, bp_world_memory(to), &from->slots)) {
        return false;
    }
    if (from->is_rebuilding) {
        return true;
    }
    return bp_reserve_leaves_copy(&to->leaves, &from->leaves);
}

static void copy_contents(bp_world *to, const bp_world *from) {
    bp_copy_slots(&to->slots, &from->slots);
    to->kept_pairs.state = BP_PAIRS_MISSING;
    to->is_rebuilding = from->is_rebuilding;
    to->step_count = from->step_count;
    to->time_lost = from->time_lost;
    to->rebuild_start = from->rebuild_start;
    to->was_rebuild_brief = from->was_rebuild_brief;
    to->margin = from->margin;
    if (from->is_rebuilding) {
        /* If memory runs out here the copy is still right, and only its queries are slower. */
        bp_batch_all_boxes(to);
    } else {
        bp_copy_leaves(&to->leaves, &from->leaves);
    }
}

bp_status bp_copy_world(bp_world *to, const bp_world *from) {
    static const bp_world empty_world = {0};
    if (!to) {
        return BP_ERROR_ARGUMENT;
    }
    if (to == from) {
        return BP_OK;
    }
    /* If `strict` differed, a step would end contacts that never began. */
    if (from && from->detector->options.strict != to->detector->options.strict) {
        return BP_ERROR_ARGUMENT;
    }
    if (!bp_begin_change(to)) {
        return BP_ERROR_UPDATED;
    }
    const bp_world *source = from ? from : &empty_world;
    if (!reserve_contents(to, source)) {
        return BP_ERROR_MEMORY;
    }
    const bp_fp_mode caller_mode = bp_reset_fp_mode();
    copy_contents(to, source);
    to->detector->count = from ? from->detector->count : 0;
    bp_describe_world(to);
    bp_restore_fp_mode(caller_mode);
    return BP_OK;
}
