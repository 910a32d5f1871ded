/* Storing a step's events, and making the caller's lists from them. */
#include "sort.h"
#include "step_state.h"

void *bp_grow_by(bp_step *step, bp_buffer *buffer, size_t count, size_t more, size_t item_size) {
    if (buffer->data && count + more <= buffer->capacity / item_size) {
        return buffer->data;
    }
    const size_t wanted = count + count / 2 + more;
    void *data = bp_grow(bp_world_memory(step->world), buffer, count, wanted, item_size);
    if (!data) {
        step->status = BP_ERROR_MEMORY;
    }
    return data;
}

static bool is_within_limit(bp_step *step, size_t events_of_one_kind) {
    if (events_of_one_kind > step->world->detector->options.max_pairs) {
        step->status = BP_ERROR_TOO_MANY;
        return false;
    }
    return true;
}

/* An event is stored as its pair's key. If the contact ended, the bit above the key is set, so one
 * sort puts all the contacts that began before all those that ended. */
static bool add_keys(bp_step *step, const bp_short_list *list, bool has_ended) {
    const size_t count = list->count;
    if (count == 0) {
        return true;
    }
    const size_t ended_count = step->event_count - step->began_count;
    const size_t of_this_kind = has_ended ? ended_count : step->began_count;
    if (!is_within_limit(step, of_this_kind + count)) {
        return false;
    }
    uint64_t *keys = bp_grow_by(step, &step->world->keys, step->event_count, count, sizeof *keys);
    if (!keys) {
        return false;
    }
    keys += step->event_count;
    const size_t bits = step->bits_per_index;
    const uint64_t ended_bit = has_ended ? UINT64_C(1) << (2 * bits) : 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t a = BP_SLOT(step->slots, indices, list->pairs[i].a);
        const uint32_t b = BP_SLOT(step->slots, indices, list->pairs[i].b);
        keys[i] = ended_bit | bp_pair_key(a, b, bits);
    }
    step->event_count += count;
    if (!has_ended) {
        step->began_count += count;
    }
    return true;
}

bool bp_add_events(bp_step *step, const bp_short_list *began, const bp_short_list *ended) {
    if (!add_keys(step, began, /*has_ended=*/false)) {
        return false;
    }
    return add_keys(step, ended, /*has_ended=*/true);
}

bool bp_list_events(bp_step *step, bp_event_keys keys, bp_events *events) {
    if (!is_within_limit(step, BP_MAX(keys.began_count, keys.ended_count))) {
        return false;
    }
    const size_t count = keys.began_count + keys.ended_count;
    bp_contact *began = bp_grow_by(step, &step->world->events, 0, count, sizeof *began);
    if (!began) {
        return false;
    }
    bp_contact *ended = began + keys.began_count;
    const size_t bits = step->bits_per_index;
    for (size_t i = 0; i < keys.began_count; i++) {
        const bp_pair pair = bp_pair_of_key(keys.began[i], bits);
        began[i] = (bp_contact){.id_a = pair.a, .id_b = pair.b, .a = pair.a, .b = pair.b};
    }
    for (size_t i = 0; i < keys.ended_count; i++) {
        const bp_pair pair = bp_pair_of_key(keys.ended[i], bits);
        ended[i] = (bp_contact){.id_a = pair.a, .id_b = pair.b, .a = BP_NONE, .b = BP_NONE};
    }
    *events = (bp_events){.began = began,
                          .began_count = keys.began_count,
                          .ended = ended,
                          .ended_count = keys.ended_count};
    return true;
}

bool bp_sort_events(bp_step *step, bp_events *events) {
    bp_world *world = step->world;
    const size_t count = step->event_count;
    if (count == 0) {
        return bp_list_events(step, (bp_event_keys){0}, events);
    }
    uint64_t *spare = bp_grow_by(step, &world->spare_keys, 0, count, sizeof *spare);
    if (!spare) {
        return false;
    }
    const uint64_t *sorted = bp_sort(world->keys.data, spare, count, /*low_bit=*/0);
    const bp_event_keys keys = {.began = sorted,
                                .began_count = step->began_count,
                                .ended = sorted + step->began_count,
                                .ended_count = count - step->began_count};
    return bp_list_events(step, keys, events);
}
