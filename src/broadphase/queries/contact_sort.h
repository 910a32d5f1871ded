/* Putting contacts in the order of their ids. */
#ifndef BP_CONTACT_SORT_H
#define BP_CONTACT_SORT_H

#include "geometry.h"

/* By id_a and then id_b. As a sum, because which of them decides cannot be predicted. */
static inline bool bp_precedes(const bp_contact *a, const bp_contact *b) {
    return (a->id_a < b->id_a) + (a->id_a <= b->id_a) + (a->id_b < b->id_b) >= 2;
}

static inline bool bp_same_bodies(const bp_contact *a, const bp_contact *b) {
    return ((a->id_a ^ b->id_a) | (a->id_b ^ b->id_b)) == 0;
}

/* The least and greatest of some contacts' ids, on each side. */
typedef struct bp_id_range {
    uint64_t least_a, least_b, greatest_a, greatest_b;
} bp_id_range;
#define BP_NO_IDS ((bp_id_range){.least_a = UINT64_MAX, .least_b = UINT64_MAX})

static inline bp_id_range bp_widen_range(bp_id_range range, bp_contact by) {
    return (bp_id_range){.least_a = BP_MIN(range.least_a, by.id_a),
                         .least_b = BP_MIN(range.least_b, by.id_b),
                         .greatest_a = BP_MAX(range.greatest_a, by.id_a),
                         .greatest_b = BP_MAX(range.greatest_b, by.id_b)};
}

/* Sorts fewer than 2^32 contacts into `to`, with equals in no set order, and says whether there
 * are any. It uses up `from`, and two keys for each contact. */
bool bp_sort_contacts(bp_contact *from, bp_contact *to, uint64_t *keys, size_t count,
                      bp_id_range range);

#endif
