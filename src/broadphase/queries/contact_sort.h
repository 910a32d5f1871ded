/* Putting contacts in the order of their ids. */
#ifndef BP_CONTACT_SORT_H
#define BP_CONTACT_SORT_H

#include "geometry.h"

/* Whether `a` comes before `b`, by id_a and then by id_b. It is a sum because branches would be
 * unpredictable. The first two terms give 2 if a.id_a is lower, and 0 if it is higher. They give 1
 * if the two are equal, and only then can the third term decide. */
static inline bool bp_contact_less(bp_contact a, bp_contact b) {
    return (a.id_a < b.id_a) + (a.id_a <= b.id_a) + (a.id_b < b.id_b) >= 2;
}

/* Whether both ids are equal. For speed, it tests them together, with one branch. */
static inline bool bp_same_bodies(bp_contact a, bp_contact b) {
    return ((a.id_a ^ b.id_a) | (a.id_b ^ b.id_b)) == 0;
}

/* The least and greatest of some contacts' ids, on each side. */
typedef struct bp_id_range {
    uint64_t min_a, min_b, max_a, max_b;
} bp_id_range;
#define BP_NO_IDS ((bp_id_range){.min_a = UINT64_MAX, .min_b = UINT64_MAX})

static inline bp_id_range bp_widen_range(bp_id_range range, bp_contact by) {
    return (bp_id_range){.min_a = BP_MIN(range.min_a, by.id_a),
                         .min_b = BP_MIN(range.min_b, by.id_b),
                         .max_a = BP_MAX(range.max_a, by.id_a),
                         .max_b = BP_MAX(range.max_b, by.id_b)};
}

/* Sorts fewer than 2^32 contacts from `from` into `to`, and returns whether any two have the same
 * ids. The sort is not stable, and it overwrites `from`. `keys` is scratch space for 2 * count
 * numbers. `range` must cover all the contacts' ids. */
bool bp_sort_contacts(bp_contact *from, bp_contact *to, uint64_t *keys, size_t count,
                      bp_id_range range);

#endif
