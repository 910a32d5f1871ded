/* Filling a world's batch. */
#include "world_state.h"

bool bp_reserve_batch_input(bp_world *world, size_t capacity, bp_batch_input *input) {
    bp_memory *memory = bp_world_memory(world);
    *input = (bp_batch_input){0};
    input->boxes = bp_reserve(memory, &world->batch_boxes, capacity, sizeof *input->boxes);
    input->ids = bp_reserve(memory, &world->batch_ids, capacity, sizeof *input->ids);
    if (!input->boxes || !input->ids) {
        return false;
    }
    if (!bp_has_filters(&world->slots)) {
        return true;
    }
    input->filters = bp_reserve(memory, &world->batch_filters, capacity, sizeof *input->filters);
    return input->filters != NULL;
}

bool bp_update_batch(bp_world *world, const bp_batch_input *input) {
    /* The world's count of bytes includes the batch's, which the update may change. */
    bp_memory *memory = bp_world_memory(world);
    memory->bytes -= bp_memory_used(world->batch);
    const bp_status status =
        bp_update_layers(world->batch, input->boxes, input->filters, input->count);
    memory->bytes += bp_memory_used(world->batch);
    return status == BP_OK;
}

static inline void add_box(bp_batch_input *input, bp_box box, uint32_t id, bp_filter filter) {
    input->boxes[input->count] = box;
    input->ids[input->count] = id;
    if (input->filters) {
        input->filters[input->count] = filter;
    }
    input->count++;
}

bool bp_batch_last_boxes(bp_world *world) {
    const bp_slots *slots = &world->slots;
    bp_batch_input input;
    if (!bp_reserve_batch_input(world, slots->count - slots->free_count, &input)) {
        return false;
    }
    for (uint32_t word = 0; word < bp_count_words(slots); word++) {
        uint64_t bits = BP_FLAGS(slots, present, word) | BP_FLAGS(slots, edited, word);
        for (; bits; bits &= bits - 1) {
            const uint32_t slot = bp_first_slot(word, bits);
            if (!bp_is_new_box(slots, slot)) {
                add_box(&input, BP_SLOT(slots, last_boxes, slot), BP_SLOT(slots, indices, slot),
                        bp_last_filter_in(slots, slot));
            }
        }
    }
    return bp_update_batch(world, &input);
}

/* Adds a whole word of slots, from `first` on. Each must be present, and not escaped. */
static void add_whole_word(const bp_slots *slots, bp_batch_input *input, uint32_t first) {
    bp_copy_word_of_boxes(&input->boxes[input->count], &BP_SLOT(slots, boxes, first));
    memcpy(&input->ids[input->count], &BP_SLOT(slots, indices, first),
           BP_SLOTS_PER_WORD * sizeof(uint32_t));
    if (input->filters) {
        for (uint32_t i = 0; i < BP_SLOTS_PER_WORD; i++) {
            input->filters[input->count + i] = bp_filter_in(slots, first + i);
        }
    }
    input->count += BP_SLOTS_PER_WORD;
}

static void add_word(const bp_slots *slots, bp_batch_input *input, uint32_t word) {
    if (bp_unescaped_slots(slots, word) == UINT64_MAX) {
        add_whole_word(slots, input, word * BP_SLOTS_PER_WORD);
        return;
    }
    for (uint64_t bits = BP_FLAGS(slots, present, word); bits; bits &= bits - 1) {
        const uint32_t slot = bp_first_slot(word, bits);
        uint32_t id = BP_SLOT(slots, indices, slot);
        if (BP_HAS_FLAG(slots, escaped, slot) && bp_is_new_box(slots, slot)) {
            id |= BP_IS_NEW;
        }
        add_box(input, BP_SLOT(slots, boxes, slot), id, bp_filter_in(slots, slot));
    }
}

/* Gives each box of a word a fat box, and clears the `escaped` flags. The loop also widens the
 * slots that have no box, to avoid a branch. */
static void fatten_word(const bp_slots *slots, uint32_t word, float margin) {
    const bp_box *boxes = &BP_SLOT(slots, boxes, word * BP_SLOTS_PER_WORD);
    bp_integer_box *fat_boxes = &BP_SLOT(slots, fat_boxes, word * BP_SLOTS_PER_WORD);
    BP_UNROLL
    for (size_t i = 0; i < BP_SLOTS_PER_WORD; i++) {
        fat_boxes[i] = bp_widen_to_integer_box(&boxes[i], margin);
    }
    BP_FLAGS(slots, escaped, word) = 0;
    BP_FLAGS(slots, fat, word) = BP_FLAGS(slots, present, word);
}

/* Sets `batch_extent` and `query_margin`. */
static void measure_batch(bp_world *world) {
    bp_box extent = BP_EMPTY_BOX;
    for (size_t i = 0; i < world->batch->group_count; i++) {
        extent = bp_union(extent, world->batch->groups[i].extent);
    }
    extent = bp_widen(extent, world->margin);
    world->batch_extent = extent;
    if (bp_box_is_empty(&extent)) {
        world->query_margin = 0;
        return;
    }
    /* Rounding an edge of a fat box moves it by no more than the margin, and by no more than a
     * 2^24th of its coordinate. */
    const float farthest_on_x = BP_MAX(-extent.min_x, extent.max_x);
    const float farthest_on_y = BP_MAX(-extent.min_y, extent.max_y);
    const double rounding = (double)BP_MAX(farthest_on_x, farthest_on_y) * 0x1p-23;
    const double margin = (double)world->margin;
    world->query_margin = margin + BP_MIN(margin, rounding);
}

bool bp_batch_all_boxes(bp_world *world) {
    const bp_slots *slots = &world->slots;
    world->is_rebuilding = true;
    world->has_new_edits = false;
    world->has_batch = false;
    world->batch_extent = (bp_box){-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX};
    bp_clear_leaves(&world->leaves);
    bp_batch_input input;
    const bool has_room = bp_reserve_batch_input(world, slots->box_count, &input);
    for (uint32_t word = 0; word < bp_count_words(slots); word++) {
        if (has_room) {
            add_word(slots, &input, word);
        }
        fatten_word(slots, word, world->margin);
    }
    if (!has_room) {
        return false;
    }
    if (!bp_update_batch(world, &input)) {
        return false;
    }
    world->has_batch = true;
    measure_batch(world);
    return true;
}
