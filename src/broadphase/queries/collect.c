/* Collecting streamed pairs into one sorted array. */
#include "collect.h"

#include "bp_assert.h"
#include "sort.h"

typedef struct collection {
    bp_pair *pairs;
    size_t capacity;
    uint64_t limit;
    bp_atomic count;
} collection;

/* Workers may not allocate, so pairs that do not fit are only counted. The search stops once the
 * count is over the limit, so the buffer never grows for a result that will be refused. */
static bool store_batch(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    collection *all = user;
    const uint64_t start = bp_atomic_add(&all->count, count);
    const uint64_t end = start + count;
    if (end <= all->capacity) {
        memcpy(all->pairs + start, pairs, count * sizeof *pairs);
    }
    return end <= all->limit;
}

/* If the pairs do not fit in the buffer, it is enlarged and the search is run again. */
bp_status bp_gather_pairs(bp_detector *first, const bp_detector *second, size_t *count) {
    collection all = {.limit = first->options.max_pairs};
    bp_search search = {.size = sizeof search, .on_pairs = store_batch, .user = &all};
    size_t found = 0;
    do {
        all.pairs = bp_reserve(&first->memory, &first->pair_buffer, found, sizeof *all.pairs);
        if (!all.pairs) {
            return BP_ERROR_MEMORY;
        }
        all.capacity = first->pair_buffer.capacity / sizeof *all.pairs;
        all.count = (bp_atomic){0};
        bp_status status;
        if (second) {
            status = bp_find_pairs_between(first, second, &search, NULL);
        } else {
            status = bp_find_pairs(first, &search, NULL);
        }
        /* Only store_batch can end this search early, and it does so at the limit. */
        if (status != BP_OK) {
            return BP_ERROR_TOO_MANY;
        }
        found = (size_t)bp_atomic_load(&all.count);
    } while (found > all.capacity);
    *count = found;
    return BP_OK;
}

static bp_status collect(bp_detector *first, const bp_detector *second, const bp_pair **pairs,
                         size_t *count) {
    size_t found;
    const bp_status status = bp_gather_pairs(first, second, &found);
    if (status != BP_OK) {
        return status;
    }
    uint64_t *keys = bp_reserve(&first->memory, &first->spare_pair_buffer, found, sizeof *keys);
    if (!keys) {
        return BP_ERROR_MEMORY;
    }
    /* A key is the bits of pair.a followed by those of pair.b. Unused bits between the two would
     * cost the sort an extra pass. */
    const bp_detector *set_b = second ? second : first;
    const size_t b_bits = bp_highest_bit(BP_MAX(set_b->count, 1)) + 1;
    const uint32_t b_mask = (1U << b_bits) - 1;
    const bp_pair *unsorted = first->pair_buffer.data;
    for (size_t i = 0; i < found; i++) {
        BP_ASSERT(unsorted[i].b <= b_mask);
        keys[i] = ((uint64_t)unsorted[i].a << b_bits) | unsorted[i].b;
    }
    const unsigned low_bit = 0;
    const uint64_t *sorted = bp_sort(keys, first->pair_buffer.data, found, low_bit);
    /* The sorted keys are in one of the two buffers, and the result goes in the other. */
    bp_pair *result = sorted == keys ? first->pair_buffer.data : first->spare_pair_buffer.data;
    for (size_t i = 0; i < found; i++) {
        result[i] =
            (bp_pair){.a = (uint32_t)(sorted[i] >> b_bits), .b = (uint32_t)sorted[i] & b_mask};
    }
    *pairs = result;
    *count = found;
    return BP_OK;
}

static void clear_result(const bp_pair **pairs, size_t *count) {
    if (pairs) {
        *pairs = NULL;
    }
    if (count) {
        *count = 0;
    }
}

bp_status bp_collect_pairs(bp_detector *detector, const bp_pair **pairs, size_t *count) {
    clear_result(pairs, count);
    if (!pairs || !count || !detector) {
        return BP_ERROR_ARGUMENT;
    }
    return collect(detector, NULL, pairs, count);
}

bp_status bp_collect_pairs_between(bp_detector *first, const bp_detector *second,
                                   const bp_pair **pairs, size_t *count) {
    clear_result(pairs, count);
    if (!pairs || !count || !first || !second) {
        return BP_ERROR_ARGUMENT;
    }
    return collect(first, second, pairs, count);
}
