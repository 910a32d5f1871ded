/* Contact events: name this frame's pairs by the caller's ids, sort them, and walk them beside
 * the last frame's. */
#include "buffer.h"
#include "geometry.h"

#include <string.h>

struct bp_contacts {
    bp_memory memory;    /* first, as bp_create_owner requires */
    bp_buffer frames[2]; /* the last frame's contacts and this one's, trading places */
    unsigned last;
    size_t last_count;
    bp_buffer events; /* also the sort's spare room */
};

bp_status bp_create_contacts(const bp_allocator *allocator, bp_contacts **contacts) {
    if (!contacts) {
        return BP_ERROR_ARGUMENT;
    }
    bp_memory *memory = NULL;
    bp_status status = bp_create_owner(allocator, sizeof(bp_contacts), &memory);
    *contacts = (bp_contacts *)memory;
    return status;
}

void bp_destroy_contacts(bp_contacts *contacts) {
    if (contacts) {
        bp_destroy_owner(&contacts->memory);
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

static bool precedes(const bp_contact *a, const bp_contact *b) {
    return a->id_a < b->id_a || (a->id_a == b->id_a && a->id_b < b->id_b);
}

/* A merge sort: it is stable, so of a body's several touching boxes the lowest indices are kept,
 * and it is linear when the ids rise with the indices. */
static void sort_contacts(bp_contact *items, bp_contact *spare, size_t count) {
    if (count < 2) {
        return;
    }
    size_t half = count / 2;
    sort_contacts(items, spare, half);
    sort_contacts(items + half, spare, count - half);
    if (!precedes(&items[half], &items[half - 1])) {
        return;
    }
    memcpy(spare, items, half * sizeof *items);
    for (size_t left = 0, right = half, out = 0; left < half; out++) {
        bool from_right = right < count && precedes(&items[right], &spare[left]);
        items[out] = from_right ? items[right++] : spare[left++];
    }
}

/* One frame's pairs, and the ids of their two sides. */
typedef struct named_pairs {
    const bp_pair *pairs;
    size_t count;
    const uint64_t *ids_a, *ids_b;
    bool one_set;
} named_pairs;

/* Fills `now` with the frame's contacts, sorted and each once, and returns their number. */
static size_t list_contacts(const named_pairs *frame, bp_contact *now, bp_contact *spare) {
    size_t count = 0;
    for (size_t i = 0; i < frame->count; i++) {
        bp_pair pair = frame->pairs[i];
        uint64_t a = frame->ids_a ? frame->ids_a[pair.a] : pair.a;
        uint64_t b = frame->ids_b ? frame->ids_b[pair.b] : pair.b;
        if (!frame->one_set || a < b) {
            now[count++] = (bp_contact){a, b, pair.a, pair.b};
        } else if (b < a) {
            now[count++] = (bp_contact){b, a, pair.b, pair.a};
        }
    }
    sort_contacts(now, spare, count);
    size_t unique = 0;
    for (size_t i = 0; i < count; i++) {
        if (unique == 0 || precedes(&now[unique - 1], &now[i])) {
            now[unique++] = now[i];
        }
    }
    return unique;
}

/* Copies to `out` the contacts that are in `these` and not in `those`, and returns their number. */
static size_t subtract(const bp_contact *these, size_t count, const bp_contact *those,
                       size_t those_count, bp_contact *out) {
    size_t kept = 0;
    for (size_t i = 0, j = 0; i < count; i++) {
        while (j < those_count && precedes(&those[j], &these[i])) {
            j++;
        }
        if (j == those_count || precedes(&these[i], &those[j])) {
            out[kept++] = these[i];
        }
    }
    return kept;
}

static bp_status advance(bp_contacts *self, const named_pairs *frame, bp_events *events) {
    const bp_contact *last = self->frames[self->last].data;
    bp_contact *now =
        bp_reserve(&self->memory, &self->frames[!self->last], frame->count, sizeof *now);
    bp_contact *began =
        bp_reserve(&self->memory, &self->events, frame->count + self->last_count, sizeof *began);
    if (!now || !began) {
        return BP_ERROR_MEMORY;
    }
    size_t count = list_contacts(frame, now, began);
    size_t began_count = subtract(now, count, last, self->last_count, began);
    bp_contact *ended = began + began_count;
    size_t ended_count = subtract(last, self->last_count, now, count, ended);
    for (size_t i = 0; i < ended_count; i++) {
        ended[i].a = ended[i].b = BP_NONE;
    }
    *events = (bp_events){began, began_count, ended, ended_count};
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
    if (!clear_events(events) || !contacts) {
        return BP_ERROR_ARGUMENT;
    }
    named_pairs frame = {.ids_a = ids, .ids_b = ids, .one_set = true};
    bp_status status = bp_collect_pairs(detector, &frame.pairs, &frame.count);
    return status == BP_OK ? advance(contacts, &frame, events) : status;
}

bp_status bp_update_contacts_between(bp_contacts *contacts, bp_detector *first,
                                     const uint64_t *first_ids, const bp_detector *second,
                                     const uint64_t *second_ids, bp_events *events) {
    if (!clear_events(events) || !contacts) {
        return BP_ERROR_ARGUMENT;
    }
    named_pairs frame = {.ids_a = first_ids, .ids_b = second_ids};
    bp_status status = bp_collect_pairs_between(first, second, &frame.pairs, &frame.count);
    return status == BP_OK ? advance(contacts, &frame, events) : status;
}
