#include "slots.h"

#include "numbers.h"

/* With more edits than this in a word, it is quicker to copy all its boxes. */
enum { FEW_EDITS = 12 };

static void free_slot(bp_slots *slots, uint32_t slot) {
    BP_ASSERT(!BP_HAS_FLAG(slots, present, slot));
    BP_SLOT(slots, places, slot) = slots->first_free;
    slots->first_free = slot;
    slots->free_count++;
}

/* Adds a slot to the free ones. False when memory runs out. */
static bool make_slot(bp_slots *slots, bp_memory *memory) {
    const uint32_t slot = slots->count;
    if (!bp_add_page(memory, &slots->pages, slot / BP_SLOTS_PER_PAGE, sizeof(bp_slot_page))) {
        return false;
    }
    if (slot % BP_SLOTS_PER_PAGE == 0) {
        const size_t size_of_flags = offsetof(bp_slot_page, boxes);
        memset(bp_page_of_slot(slots, slot), 0, size_of_flags);
    }
    slots->count++;
    free_slot(slots, slot);
    return true;
}

uint32_t bp_reserve_slot(bp_slots *slots, bp_memory *memory, uint32_t index) {
    if (!bp_add_page(memory, &slots->by_index, index / BP_INDICES_PER_PAGE, BP_INDEX_PAGE_SIZE)) {
        return BP_NONE;
    }
    if (slots->free_count == 0 && !make_slot(slots, memory)) {
        return BP_NONE;
    }
    return slots->first_free;
}

void bp_take_slot(bp_slots *slots, uint32_t index) {
    BP_ASSERT(slots->free_count > 0);
    const uint32_t slot = slots->first_free;
    slots->first_free = BP_SLOT(slots, places, slot);
    slots->free_count--;
    slots->box_count++;
    *bp_slot_entry(slots, index) = slot;
    BP_SLOT(slots, indices, slot) = index;
    BP_SLOT(slots, last_boxes, slot) = BP_EMPTY_BOX;
    BP_SET_FLAG(slots, present, slot);
}

bool bp_reserve_filter(bp_slots *slots, bp_memory *memory, uint32_t slot, bp_filter filter) {
    if (bp_same_filter(filter, BP_OPEN_FILTER)) {
        return true;
    }
    return bp_add_page(memory, &slots->filter_pages, slot / BP_SLOTS_PER_PAGE,
                       sizeof(bp_filter_page));
}

void bp_store_filter(const bp_slots *slots, uint32_t slot, bp_filter filter) {
    bp_filter_page *page = bp_filters_of_slot(slots, slot);
    if (!page) {
        return;
    }
    page->filters[slot % BP_SLOTS_PER_PAGE] = filter;
    if (bp_is_new_box(slots, slot)) {
        page->last_filters[slot % BP_SLOTS_PER_PAGE] = filter;
    }
}

void bp_remove_from_slot(bp_slots *slots, uint32_t slot) {
    *bp_slot_entry(slots, BP_SLOT(slots, indices, slot)) = BP_NONE;
    slots->box_count--;
    BP_SLOT(slots, boxes, slot) = BP_EMPTY_BOX;
    BP_CLEAR_FLAG(slots, present, slot);
    BP_CLEAR_FLAG(slots, fat, slot);
    if (bp_is_new_box(slots, slot)) {
        BP_CLEAR_FLAG(slots, edited, slot);
        BP_CLEAR_FLAG(slots, escaped, slot);
        free_slot(slots, slot);
    } else {
        BP_SET_FLAG(slots, edited, slot);
        BP_SET_FLAG(slots, escaped, slot);
    }
}

/* A bit for each slot of a word that has no box, or whose box is escaped and new. */
static uint64_t absent_or_new_slots(const bp_slots *slots, uint32_t word) {
    uint64_t found = ~BP_FLAGS(slots, present, word);
    for (uint64_t bits = BP_FLAGS(slots, escaped, word); bits; bits &= bits - 1) {
        const uint32_t slot = bp_first_slot(word, bits);
        if (bp_is_new_box(slots, slot)) {
            found |= bp_slot_bit(slot);
        }
    }
    return found;
}

void bp_accept_edits(bp_slots *slots, uint32_t word) {
    const uint32_t first = word * BP_SLOTS_PER_WORD;
    const uint64_t edited = BP_FLAGS(slots, edited, word);
    const bp_box *boxes = &BP_SLOT(slots, boxes, first);
    bp_box *last_boxes = &BP_SLOT(slots, last_boxes, first);
    BP_FLAGS(slots, edited_before, word) = edited & ~absent_or_new_slots(slots, word);
    if (bp_count_bits(edited) > FEW_EDITS) {
        bp_copy_word_of_boxes(last_boxes, boxes);
    } else {
        for (uint64_t bits = edited; bits; bits &= bits - 1) {
            const size_t i = bp_lowest_bit(bits);
            last_boxes[i] = boxes[i];
        }
    }
    bp_filter_page *page = bp_filters_of_slot(slots, first);
    if (page) {
        const uint32_t start = first % BP_SLOTS_PER_PAGE;
        for (uint64_t bits = edited; bits; bits &= bits - 1) {
            const size_t i = start + bp_lowest_bit(bits);
            page->last_filters[i] = page->filters[i];
        }
    }
    for (uint64_t bits = edited & ~BP_FLAGS(slots, present, word); bits; bits &= bits - 1) {
        free_slot(slots, bp_first_slot(word, bits));
    }
    BP_FLAGS(slots, edited, word) = 0;
    BP_FLAGS(slots, escaped, word) = 0;
}

bool bp_reserve_slots_copy(bp_slots *to, bp_memory *memory, const bp_slots *from) {
    if (!bp_reserve_pages_copy(memory, &to->pages, &from->pages, sizeof(bp_slot_page))) {
        return false;
    }
    if (!bp_reserve_pages_copy(memory, &to->filter_pages, &from->filter_pages,
                               sizeof(bp_filter_page))) {
        return false;
    }
    return bp_reserve_pages_copy(memory, &to->by_index, &from->by_index, BP_INDEX_PAGE_SIZE);
}

void bp_copy_slots(bp_slots *to, const bp_slots *from) {
    bp_copy_pages(&to->pages, &from->pages, sizeof(bp_slot_page));
    bp_copy_pages(&to->filter_pages, &from->filter_pages, sizeof(bp_filter_page));
    bp_copy_pages(&to->by_index, &from->by_index, BP_INDEX_PAGE_SIZE);
    to->count = from->count;
    to->first_free = from->first_free;
    to->free_count = from->free_count;
    to->box_count = from->box_count;
}
