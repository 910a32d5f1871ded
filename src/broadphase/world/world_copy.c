/* Copying a world. Leaves and nodes refer to each other by number and never by pointer, so a copy
 * of their pages is a working world, pending edits included. */
#include "world_state.h"

/* Allocates all that copy_contents needs. False when memory runs out. */
static bool reserve_contents(bp_world *to, const bp_world *from) {
    bp_memory *memory = &to->detector->memory;
    if (!bp_reserve_pages(memory, &to->leaves, &from->leaves, sizeof(bp_leaf_page))) {
        return false;
    }
    if (!bp_reserve_pages(memory, &to->slots, &from->slots, BP_INDEX_PAGE_SIZE)) {
        return false;
    }
    return bp_rtree_reserve_copy(&to->tree, memory, &from->tree);
}

static void copy_contents(bp_world *to, const bp_world *from) {
    bp_rtree_copy(&to->tree, &from->tree);
    bp_copy_pages(&to->leaves, &from->leaves, sizeof(bp_leaf_page));
    bp_copy_pages(&to->slots, &from->slots, BP_INDEX_PAGE_SIZE);
    to->leaf_count = from->leaf_count;
    to->first_free = from->first_free;
    to->free_count = from->free_count;
    to->box_count = from->box_count;
    to->has_filters = from->has_filters;
}

bp_status bp_copy_world(bp_world *to, const bp_world *from) {
    static const bp_world empty_world = {0};
    if (!to) {
        return BP_ERROR_ARGUMENT;
    }
    if (to == from) {
        return BP_OK;
    }
    /* With another rule for touching boxes, a step would end contacts that never began. */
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
    copy_contents(to, source);
    to->detector->count = from ? from->detector->count : 0;
    const bp_fp_mode caller_mode = bp_reset_fp_mode();
    bp_describe_world(to);
    bp_restore_fp_mode(caller_mode);
    return BP_OK;
}
