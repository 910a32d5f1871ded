/* A contact's two ids take 128 bits, but a key of 24 or 32 bits nearly always tells contacts apart.
 * The key holds the highest bits that vary in id_a, and then those of id_b. The keys are radix
 * sorted. Any run that is still out of order is sorted again, by the bits that vary within it. */
#include "contact_sort.h"

#include "bp_assert.h"
#include "numbers.h"
#include "sort.h"

enum {
    FEW_CONTACTS = 24,    /* up to this many get an insertion sort */
    MANY_CONTACTS = 8192, /* from this many on, the long key is used */
    SHORT_KEY_BITS = 24,
    LONG_KEY_BITS = 32,
};

/* Each 64-bit number that is sorted has a key in its high half, and a contact's index in its low
 * half. */
enum { INDEX_BITS = 32 };

/* Which bits of an id go in the sort key: the top `bits` of id - min. */
typedef struct id_bits {
    uint64_t min;
    size_t dropped; /* the low bits that are left out */
    size_t bits;
} id_bits;

static id_bits choose_bits(uint64_t min, uint64_t max, size_t max_bits) {
    const size_t span = min == max ? 0 : bp_highest_bit(max - min) + 1;
    const size_t bits = BP_MIN(span, max_bits);
    return (id_bits){.min = min, .dropped = span - bits, .bits = bits};
}

static uint64_t extract_bits(id_bits chosen, uint64_t id) {
    return (id - chosen.min) >> chosen.dropped;
}

static uint64_t key_of(id_bits a, id_bits b, const bp_contact *contact) {
    return (extract_bits(a, contact->id_a) << b.bits) | extract_bits(b, contact->id_b);
}

/* insertion_sort and sort_again return whether any two contacts have the same ids, as
 * bp_sort_contacts does. */
static bool insertion_sort(const bp_contact *from, bp_contact *to, size_t count) {
    bool has_equals = false;
    for (size_t i = 0; i < count; i++) {
        size_t j = i;
        for (; j > 0 && bp_contact_less(from[i], to[j - 1]); j--) {
            to[j] = to[j - 1];
        }
        to[j] = from[i];
        if (j > 0 && bp_same_bodies(to[j - 1], to[j])) {
            has_equals = true;
        }
    }
    return has_equals;
}

static bool sort_again(bp_contact *run, size_t count, bp_contact *spare, uint64_t *keys) {
    bp_id_range range = BP_NO_IDS;
    for (size_t i = 0; i < count; i++) {
        spare[i] = run[i];
        range = bp_widen_range(range, run[i]);
    }
    return bp_sort_contacts(spare, run, keys, count, range);
}

bool bp_sort_contacts(bp_contact *from, bp_contact *to, uint64_t *keys, size_t count,
                      bp_id_range range) {
    BP_ASSERT(count <= UINT32_MAX);
    if (count <= FEW_CONTACTS) {
        return insertion_sort(from, to, count);
    }
    const size_t key_bits = count < MANY_CONTACTS ? SHORT_KEY_BITS : LONG_KEY_BITS;
    /* id_a gets at most three quarters of the key, and id_b the rest. */
    const id_bits a = choose_bits(range.min_a, range.max_a, key_bits * 3 / 4);
    const id_bits b = choose_bits(range.min_b, range.max_b, key_bits - a.bits);
    for (size_t i = 0; i < count; i++) {
        keys[i] = (key_of(a, b, &from[i]) << INDEX_BITS) | i;
    }
    const uint64_t *sorted = bp_sort(keys, keys + count, count, INDEX_BITS);
    BP_UNROLL
    for (size_t i = 0; i < count; i++) {
        to[i] = from[(uint32_t)sorted[i]];
    }
    /* Find each run of contacts that the keys left out of order, and sort it again. A run has equal
     * keys or, if bits of id_a were dropped, just equal bits of id_a: those of id_b then say
     * nothing about the order. Each recursive call sorts at least 16 more bits of one id, or the
     * rest of it, so the calls nest at most eight deep. */
    const size_t ignored_bits = a.dropped ? b.bits : 0;
    bool has_equals = false;
    for (size_t i = 1; i < count; i++) {
        if (bp_contact_less(to[i - 1], to[i])) {
            continue;
        }
        if (bp_same_bodies(to[i - 1], to[i])) {
            has_equals = true;
            continue;
        }
        const uint64_t run_key = key_of(a, b, &to[i]) >> ignored_bits;
        size_t first = i;
        while (first > 0 && (key_of(a, b, &to[first - 1]) >> ignored_bits) == run_key) {
            first--;
        }
        while (i + 1 < count && (key_of(a, b, &to[i + 1]) >> ignored_bits) == run_key) {
            i++;
        }
        if (sort_again(to + first, i + 1 - first, from, keys)) {
            has_equals = true;
        }
    }
    return has_equals;
}
