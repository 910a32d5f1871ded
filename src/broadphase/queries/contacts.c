/* Contact events: turn this frame's pairs into pairs of the caller's ids, sort them, and compare
 * them with the last frame's sorted list. With many pairs, all that is done a part at a time. */
#include "bp_assert.h"
#include "collect.h"
#include "contact_parts.h"
#include "contact_sort.h"

#include <string.h>

enum {
    MANY_PAIRS = 60000,  /* up to this many are never divided into parts */
    PREFETCH_AHEAD = 64, /* how many id_pairs ahead to prefetch */
};

typedef struct id_pair {
    uint64_t a, b;
} id_pair;

struct bp_contacts {
    bp_memory memory;    /* first, as bp_create_object requires */
    bp_buffer frames[2]; /* the last frame's id_pairs and this one's, swapped each frame */
    unsigned last;       /* which of the two is the last frame */
    size_t last_count;
    bp_buffer events, divided, unsorted, keys;
};

bp_status bp_create_contacts(const bp_allocator *allocator, bp_contacts **contacts) {
    if (!contacts) {
        return BP_ERROR_ARGUMENT;
    }
    bp_memory *memory = NULL;
    bp_status status = bp_create_object(allocator, sizeof(bp_contacts), &memory);
    *contacts = (bp_contacts *)memory;
    return status;
}

void bp_destroy_contacts(bp_contacts *contacts) {
    if (contacts) {
        bp_destroy_object(&contacts->memory);
    }
}

bp_status bp_copy_contacts(bp_contacts *to, const bp_contacts *from) {
    if (!to) {
        return BP_ERROR_ARGUMENT;
    }
    const size_t count = from ? from->last_count : 0;
    if (count > 0 && to != from) {
        void *copy = bp_reserve(&to->memory, &to->frames[to->last], count, sizeof(id_pair));
        if (!copy) {
            return BP_ERROR_MEMORY;
        }
        memcpy(copy, from->frames[from->last].data, count * sizeof(id_pair));
    }
    to->last_count = count;
    return BP_OK;
}

/* Makes a contact of each pair, except those within one body, and returns their number. The ids
 * are fetched first, in a loop short enough for many cache misses to overlap. */
static size_t make_contacts(bp_pairs_with_ids frame, bp_contact *contacts, bp_id_range *range) {
    BP_UNROLL
    for (size_t i = 0; i < frame.count; i++) {
        contacts[i].id_a = bp_id_of(frame.ids_a, frame.pairs[i].a);
        contacts[i].id_b = bp_id_of(frame.ids_b, frame.pairs[i].b);
    }
    bp_id_range seen = BP_NO_IDS;
    bp_contact *next = contacts;
    for (size_t i = 0; i < frame.count; i++) {
        const uint64_t a = contacts[i].id_a;
        const uint64_t b = contacts[i].id_b;
        const bp_pair pair = frame.pairs[i];
        bp_contact contact = {.id_a = a, .id_b = b, .a = pair.a, .b = pair.b};
        if (frame.one_set) {
            if (a == b) {
                continue;
            }
            /* The lower id goes first. A branch on that would be unpredictable and slow, so the
             * indices are swapped by XOR, under a mask that is all ones if b < a. */
            const uint32_t mask = 0 - (uint32_t)(b < a);
            const uint32_t swap = (pair.a ^ pair.b) & mask;
            contact = (bp_contact){
                .id_a = BP_MIN(a, b), .id_b = BP_MAX(a, b), .a = pair.a ^ swap, .b = pair.b ^ swap};
        }
        *next++ = contact;
        seen = bp_widen_range(seen, contact);
    }
    *range = seen;
    return (size_t)(next - contacts);
}

/* A contact's place in the order of bp_collect_pairs. */
static uint64_t pair_rank(const bp_contact *contact, bool one_set) {
    if (one_set && contact->b < contact->a) {
        return ((uint64_t)contact->b << 32) | contact->a;
    }
    return ((uint64_t)contact->a << 32) | contact->b;
}

/* Where two bodies touch by several pairs of boxes, keeps only the first pair. */
static size_t drop_repeats(bp_contact *sorted, size_t count, bool one_set) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || bp_contact_less(sorted[kept - 1], sorted[i])) {
            sorted[kept++] = sorted[i];
        } else if (pair_rank(&sorted[i], one_set) < pair_rank(&sorted[kept - 1], one_set)) {
            sorted[kept - 1] = sorted[i];
        }
    }
    return kept;
}

/* A merge of this frame's contacts with the last frame's, as far as it has got. */
typedef struct comparison {
    const id_pair *last, *last_end; /* the last frame's contacts that are still to be read */
    id_pair *now;                   /* where the next of this frame's contacts is remembered */
    bp_contact *began, *ended;      /* where the next event of each kind goes */
} comparison;

/* A contact that has only ids, and no boxes. It serves as an `ended` event, and to compare one of
 * the last frame's id_pairs with a contact. */
static bp_contact ended_contact(id_pair ids) {
    return (bp_contact){.id_a = ids.a, .id_b = ids.b, .a = BP_NONE, .b = BP_NONE};
}

/* Compares the `count` sorted contacts at `at.began` with the last frame's. Those that are new stay
 * in `began`, and those that have gone are added to `ended`. Returns `at`, advanced. */
static comparison compare_with_last_frame(comparison at, size_t count) {
    const bp_contact *next = at.began;
    const bp_contact *end = next + count;
    while (next < end) {
        const bool has_last = at.last < at.last_end;
        if (has_last && bp_same_bodies(*next, ended_contact(*at.last))) {
            /* The contact is in both frames. */
            BP_PREFETCH(at.last + PREFETCH_AHEAD);
            BP_PREFETCH(at.now + PREFETCH_AHEAD);
            *at.now++ = *at.last++;
            next++;
        } else if (!has_last || bp_contact_less(*next, ended_contact(*at.last))) {
            /* The contact at `next` is only in this frame. */
            *at.now++ = (id_pair){next->id_a, next->id_b};
            *at.began++ = *next++;
        } else {
            /* The contact at `at.last` was only in the last frame. */
            *at.ended++ = ended_contact(*at.last);
            at.last++;
        }
    }
    return at;
}

/* Finds this frame's contacts, fills `events` by comparing them with the last frame's, and
 * remembers them. `second` is NULL for the contacts within `first`. */
static bp_status find_events(bp_contacts *self, bp_detector *first, const bp_detector *second,
                             bp_pairs_with_ids frame, bp_events *events) {
    const bp_status status = bp_gather_pairs(first, second, &frame.count);
    if (status != BP_OK) {
        return status;
    }
    /* Dividing the pairs into parts does some work for every box, so it pays only if there are more
     * pairs than boxes. */
    const size_t parts = frame.count > BP_MAX(MANY_PAIRS, first->count) ? BP_PARTS : 1;
    const unsigned current = 1 - self->last;
    bp_memory *memory = &self->memory;
    /* Reserving 0 items keeps the last frame's contacts, and gives a valid pointer if there are
     * none. */
    const id_pair *last = bp_reserve(memory, &self->frames[self->last], 0, sizeof *last);
    id_pair *now = bp_reserve(memory, &self->frames[current], frame.count, sizeof *now);
    bp_contact *began =
        bp_reserve(memory, &self->events, frame.count + self->last_count, sizeof *began);
    bp_contact *unsorted = bp_reserve(memory, &self->unsorted, frame.count, sizeof *unsorted);
    uint64_t *keys = bp_reserve(memory, &self->keys, frame.count, 2 * sizeof *keys);
    bp_pair *divided = bp_reserve(memory, &self->divided, frame.count, sizeof *divided);
    if (!last || !now || !began || !unsorted || !keys || !divided) {
        return BP_ERROR_MEMORY;
    }
    frame.pairs = first->pair_buffer.data;
    uint32_t ends[BP_PARTS];
    ends[0] = (uint32_t)frame.count;
    if (parts > 1) {
        /* The keys are not in use yet, and have room for a byte for each box. */
        uint8_t *part_of = (uint8_t *)keys;
        bp_divide_pairs(frame, first->count, part_of, divided, ends);
        frame.pairs = divided;
    }
    bp_contact *ended = began + frame.count;
    comparison at = {.last = last,
                     .last_end = last + self->last_count,
                     .now = now,
                     .began = began,
                     .ended = ended};
    size_t start = 0;
    for (size_t i = 0; i < parts; i++) {
        bp_pairs_with_ids part = frame;
        part.pairs = frame.pairs + start;
        part.count = ends[i] - start;
        start = ends[i];
        bp_id_range range;
        size_t count = make_contacts(part, unsorted, &range);
        const bool has_repeats = bp_sort_contacts(unsorted, at.began, keys, count, range);
        if (has_repeats) {
            count = drop_repeats(at.began, count, frame.one_set);
        }
        at = compare_with_last_frame(at, count);
    }
    for (; at.last < at.last_end; at.last++) {
        *at.ended++ = ended_contact(*at.last);
    }
    *events = (bp_events){.began = began,
                          .began_count = (size_t)(at.began - began),
                          .ended = ended,
                          .ended_count = (size_t)(at.ended - ended)};
    BP_ASSERT(self->last_count + events->began_count - events->ended_count ==
              (size_t)(at.now - now));
    self->last = current;
    self->last_count = (size_t)(at.now - now);
    return BP_OK;
}

static void clear_events(bp_events *events) {
    if (events) {
        *events = (bp_events){0};
    }
}

bp_status bp_update_contacts(bp_contacts *contacts, bp_detector *detector, const uint64_t *ids,
                             bp_events *events) {
    clear_events(events);
    if (!events || !contacts || !detector) {
        return BP_ERROR_ARGUMENT;
    }
    return find_events(contacts, detector, NULL,
                       (bp_pairs_with_ids){.ids_a = ids, .ids_b = ids, .one_set = true}, events);
}

bp_status bp_update_contacts_between(bp_contacts *contacts, bp_detector *first,
                                     const uint64_t *first_ids, const bp_detector *second,
                                     const uint64_t *second_ids, bp_events *events) {
    clear_events(events);
    if (!events || !contacts || !first || !second) {
        return BP_ERROR_ARGUMENT;
    }
    return find_events(contacts, first, second,
                       (bp_pairs_with_ids){.ids_a = first_ids, .ids_b = second_ids}, events);
}
