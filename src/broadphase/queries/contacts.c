/* Contact events: turn this frame's pairs into pairs of the caller's ids, sort them, and compare
 * them with the last frame's sorted list. */
#include "collect.h"
#include "contact_sort.h"

#include <string.h>

struct bp_contacts {
    bp_memory memory;    /* first, as bp_create_object requires */
    bp_buffer frames[2]; /* the last frame's contacts and this one's, swapped each frame */
    unsigned last;
    size_t last_count;
    bp_buffer events; /* also the unsorted contacts */
    bp_buffer keys;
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
        void *copy = bp_reserve(&to->memory, &to->frames[to->last], count, sizeof(bp_contact));
        if (!copy) {
            return BP_ERROR_MEMORY;
        }
        memcpy(copy, from->frames[from->last].data, count * sizeof(bp_contact));
    }
    to->last_count = count;
    return BP_OK;
}

/* One frame's pairs, and the ids of their two sides. */
typedef struct frame_pairs {
    const bp_pair *pairs;
    size_t count;
    const uint64_t *ids_a, *ids_b;
    bool one_set;
} frame_pairs;

/* Makes a contact of each pair, except those within one body, and returns their number. */
static size_t make_contacts(const frame_pairs *frame, bp_contact *contacts, bp_id_range *range) {
    const frame_pairs own = *frame;
    bp_id_range seen = BP_NO_IDS;
    size_t count = 0;
    for (size_t i = 0; i < own.count; i++) {
        const bp_pair pair = own.pairs[i];
        const uint64_t a = own.ids_a ? own.ids_a[pair.a] : pair.a;
        const uint64_t b = own.ids_b ? own.ids_b[pair.b] : pair.b;
        /* Which id is lower cannot be predicted, so the sides are swapped without a branch. */
        const uint64_t swap = 0 - (uint64_t)(own.one_set & (b < a));
        const uint64_t ids = (a ^ b) & swap;
        const uint32_t indices = (pair.a ^ pair.b) & (uint32_t)swap;
        const bp_contact contact = {a ^ ids, b ^ ids, pair.a ^ indices, pair.b ^ indices};
        if (a != b || !own.one_set) {
            contacts[count++] = contact;
            seen = bp_widen_range(seen, contact);
        }
    }
    *range = seen;
    return count;
}

/* A contact's place in the order of bp_collect_pairs. */
static uint64_t pair_rank(const bp_contact *contact, bool one_set) {
    const bool swap = one_set && contact->b < contact->a;
    return (uint64_t)(swap ? contact->b : contact->a) << 32 | (swap ? contact->a : contact->b);
}

/* Where two bodies touch by several pairs of boxes, keeps only the first pair. */
static size_t drop_repeats(bp_contact *sorted, size_t count, bool one_set) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || bp_contact_less(&sorted[kept - 1], &sorted[i])) {
            sorted[kept++] = sorted[i];
        } else if (pair_rank(&sorted[i], one_set) < pair_rank(&sorted[kept - 1], one_set)) {
            sorted[kept - 1] = sorted[i];
        }
    }
    return kept;
}

/* `began` has room for all of `now`, and `ended` for all of `last`. */
static bp_events compare(const bp_contact *last, size_t last_count, const bp_contact *now,
                         size_t count, bp_contact *began, bp_contact *ended) {
    bp_events events = {.began = began, .ended = ended};
    for (size_t i = 0, j = 0; i < count || j < last_count;) {
        if (i < count && j < last_count && bp_same_bodies(&now[i], &last[j])) {
            i++;
            j++;
        } else if (j == last_count || (i < count && bp_contact_less(&now[i], &last[j]))) {
            began[events.began_count++] = now[i++];
        } else {
            ended[events.ended_count++] =
                (bp_contact){last[j].id_a, last[j].id_b, BP_NONE, BP_NONE};
            j++;
        }
    }
    return events;
}

/* `second` is NULL for the contacts within `first`. */
static bp_status advance(bp_contacts *self, bp_detector *first, const bp_detector *second,
                         frame_pairs frame, bp_events *events) {
    const bp_status status = bp_gather_pairs(first, second, &frame.count);
    if (status != BP_OK) {
        return status;
    }
    frame.pairs = first->pair_buffer.data;
    bp_contact *now =
        bp_reserve(&self->memory, &self->frames[!self->last], frame.count, sizeof *now);
    bp_contact *scratch =
        bp_reserve(&self->memory, &self->events, frame.count + self->last_count, sizeof *scratch);
    uint64_t *keys = bp_reserve(&self->memory, &self->keys, frame.count, 2 * sizeof *keys);
    if (!now || !scratch || !keys) {
        return BP_ERROR_MEMORY;
    }
    bp_id_range range;
    size_t count = make_contacts(&frame, scratch, &range);
    if (bp_sort_contacts(scratch, now, keys, count, range)) {
        count = drop_repeats(now, count, frame.one_set);
    }
    *events = compare(self->frames[self->last].data, self->last_count, now, count, scratch,
                      scratch + count);
    self->last = !self->last;
    self->last_count = count;
    return BP_OK;
}

static bool clear_events(bp_events *events) {
    if (events) {
        *events = (bp_events){0};
    }
    return events != NULL;
}

bp_status bp_update_contacts(bp_contacts *contacts, bp_detector *detector, const uint64_t *ids,
                             bp_events *events) {
    if (!clear_events(events) || !contacts || !detector) {
        return BP_ERROR_ARGUMENT;
    }
    return advance(contacts, detector, NULL,
                   (frame_pairs){.ids_a = ids, .ids_b = ids, .one_set = true}, events);
}

bp_status bp_update_contacts_between(bp_contacts *contacts, bp_detector *first,
                                     const uint64_t *first_ids, const bp_detector *second,
                                     const uint64_t *second_ids, bp_events *events) {
    if (!clear_events(events) || !contacts || !first || !second) {
        return BP_ERROR_ARGUMENT;
    }
    return advance(contacts, first, second, (frame_pairs){.ids_a = first_ids, .ids_b = second_ids},
                   events);
}
