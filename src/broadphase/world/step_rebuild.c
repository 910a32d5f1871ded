/* A step in rebuild mode. It builds the batch, sorts the batch's pairs, and compares them with the
 * sorted pairs that the last step kept. If the pairs are too many to keep, as in a dense pile,
 * step_search.c finds the events instead. */
#include "sort.h"
#include "step_state.h"

/* The batch's pairs are sorted as keys from bp_pair_key, shifted up by one bit. That bit is set if
 * either box is new. So if a box is removed and its index is used again, the new key differs from
 * the kept one: the old contact ends, and a new one begins. */
enum { HAS_NEW_BOX = 1 };

typedef struct key_collector {
    bp_step *step;
    size_t count;
} key_collector;

/* Stops the search after an error, or once there are too many pairs to keep. */
static bool add_keys(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    key_collector *self = user;
    bp_step *step = self->step;
    if (self->count + count > bp_max_kept_pairs(step)) {
        step->world->kept_pairs.state = BP_PAIRS_TOO_MANY;
        return false;
    }
    uint64_t *keys = bp_grow_by(step, &step->world->keys, self->count, count, sizeof *keys);
    if (!keys) {
        return false;
    }
    keys += self->count;
    const uint32_t *ids = step->world->batch_ids.data;
    const size_t bits = step->bits_per_index;
    for (size_t i = 0; i < count; i++) {
        const uint32_t a = ids[pairs[i].a];
        const uint32_t b = ids[pairs[i].b];
        const uint64_t key = bp_pair_key(a & ~BP_IS_NEW, b & ~BP_IS_NEW, bits);
        keys[i] = (key << 1) | ((a | b) & BP_IS_NEW ? HAS_NEW_BOX : 0);
    }
    self->count += count;
    return true;
}

/* The sorted keys of the batch's pairs, in one of the world's two buffers for keys. */
typedef struct sorted_pairs {
    const uint64_t *keys;
    size_t count;
} sorted_pairs;

/* False after an error, and also if there are too many pairs to keep. */
static bool find_sorted_pairs(bp_step *step, sorted_pairs *sorted) {
    bp_world *world = step->world;
    key_collector all = {.step = step};
    const bp_search search = {.size = sizeof search, .on_pairs = add_keys, .user = &all};
    if (bp_find_pairs(world->batch, &search, NULL) != BP_OK) {
        return false;
    }
    uint64_t *spare = bp_grow_by(step, &world->spare_keys, 0, all.count, sizeof *spare);
    if (!spare) {
        return false;
    }
    sorted->keys = bp_sort(world->keys.data, spare, all.count, /*low_bit=*/1);
    sorted->count = all.count;
    return true;
}

static bool replace_kept_pairs(bp_step *step, sorted_pairs sorted) {
    bp_pair_list *list = &step->world->kept_pairs;
    uint64_t *kept = bp_grow_by(step, &list->buffer, 0, sorted.count, sizeof *kept);
    if (!kept) {
        return false;
    }
    for (size_t i = 0; i < sorted.count; i++) {
        kept[i] = sorted.keys[i] >> 1;
    }
    list->count = sorted.count;
    list->bits_per_index = step->bits_per_index;
    list->state = BP_PAIRS_COMPLETE;
    return true;
}

/* Lists the events by merging the two sorted lists. It overwrites the kept pairs. */
static bool compare_with_kept_pairs(bp_step *step, sorted_pairs now, bp_events *events) {
    bp_world *world = step->world;
    /* The keys of the contacts that began go in the buffer that the sort has left free. Those that
     * ended replace the kept pairs. */
    uint64_t *began = now.keys == world->keys.data ? world->spare_keys.data : world->keys.data;
    uint64_t *last = world->kept_pairs.buffer.data;
    const size_t last_count = world->kept_pairs.count;
    size_t began_count = 0;
    size_t ended_count = 0;
    size_t in_now = 0;
    size_t in_last = 0;
    while (in_now < now.count && in_last < last_count) {
        /* To avoid a branch, both keys are written, but only the lower is counted. Equal keys are a
         * contact that goes on, so neither is counted. */
        const uint64_t now_key = now.keys[in_now];
        const uint64_t last_key = last[in_last] << 1;
        began[began_count] = now_key >> 1;
        last[ended_count] = last_key >> 1;
        began_count += now_key < last_key ? 1 : 0;
        ended_count += last_key < now_key ? 1 : 0;
        in_now += now_key <= last_key ? 1 : 0;
        in_last += last_key <= now_key ? 1 : 0;
    }
    for (; in_now < now.count; in_now++) {
        began[began_count] = now.keys[in_now] >> 1;
        began_count++;
    }
    for (; in_last < last_count; in_last++) {
        last[ended_count] = last[in_last];
        ended_count++;
    }
    const bp_event_keys keys = {
        .began = began, .began_count = began_count, .ended = last, .ended_count = ended_count};
    return bp_list_events(step, keys, events);
}

static bool rebuild(bp_step *step) {
    if (!bp_batch_all_boxes(step->world)) {
        step->status = BP_ERROR_MEMORY;
        return false;
    }
    return true;
}

/* Keeps the batch's pairs, unless they are too many. False after an error. */
static bool keep_pairs_if_few(bp_step *step) {
    sorted_pairs sorted;
    if (!find_sorted_pairs(step, &sorted)) {
        return step->status == BP_OK;
    }
    return replace_kept_pairs(step, sorted);
}

/* Finds the pairs that collided at the last step, and keeps them unless they are too many. It
 * leaves the last boxes in the batch. False after an error. */
static bool find_last_pairs(bp_step *step) {
    /* A copy or a failed step may have cleared the `escaped` flags. The rebuild that follows needs
     * them to tell which boxes are new. */
    bp_escape_edited_boxes(step);
    if (!bp_batch_last_boxes(step->world)) {
        step->status = BP_ERROR_MEMORY;
        return false;
    }
    return keep_pairs_if_few(step);
}

static bool step_without_kept_pairs(bp_step *step, bp_events *events) {
    const bool has_listed_events =
        bp_test_pairs_of_edited_boxes(step) && bp_sort_events(step, events);
    /* Queries need the batch even if the step has failed. */
    const bool has_batch = rebuild(step);
    if (!has_listed_events || !has_batch) {
        return false;
    }
    return keep_pairs_if_few(step);
}

bool bp_step_by_rebuilding(bp_step *step, bp_events *events) {
    const bp_pair_list *list = &step->world->kept_pairs;
    const bool has_other_key_width =
        list->state == BP_PAIRS_COMPLETE && list->bits_per_index != step->bits_per_index;
    if (list->state == BP_PAIRS_MISSING || has_other_key_width) {
        if (!find_last_pairs(step)) {
            /* Queries need the batch even though the step has failed. */
            bp_batch_all_boxes(step->world);
            return false;
        }
    }
    if (list->state == BP_PAIRS_TOO_MANY) {
        return step_without_kept_pairs(step, events);
    }
    if (!rebuild(step)) {
        return false;
    }
    sorted_pairs sorted;
    if (find_sorted_pairs(step, &sorted)) {
        if (!compare_with_kept_pairs(step, sorted, events)) {
            return false;
        }
        return replace_kept_pairs(step, sorted);
    }
    if (step->status != BP_OK) {
        return false;
    }
    /* There was no error, so the pairs have become too many to keep. */
    return step_without_kept_pairs(step, events);
}
