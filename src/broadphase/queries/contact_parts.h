/* Dividing a frame's pairs into parts that can each be sorted in the cache. */
#ifndef BP_CONTACT_PARTS_H
#define BP_CONTACT_PARTS_H

#include "geometry.h"

enum { BP_PART_BITS = 7, BP_PARTS = 1 << BP_PART_BITS };

/* Some pairs, and the caller's ids for their boxes: ids_a is indexed by pair.a, and ids_b by
 * pair.b. If an array is NULL, a box's id is its index. */
typedef struct bp_pairs_with_ids {
    const bp_pair *pairs;
    size_t count;
    const uint64_t *ids_a, *ids_b;
    bool one_set; /* both sides are boxes of the same detector */
} bp_pairs_with_ids;

static inline uint64_t bp_id_of(const uint64_t *ids, size_t box) {
    return ids ? ids[box] : box;
}

/* Copies the pairs to `to` part by part, and sets where each part ends. Every id_a in a part is
 * below every id_a in the next. `part_of` is scratch space, with a byte for each of the `boxes` in
 * the first set. */
void bp_divide_pairs(bp_pairs_with_ids from, size_t boxes, uint8_t *part_of, bp_pair *to,
                     uint32_t ends[BP_PARTS]);

#endif
