/* A world's record of each box. The caller names a box by its index; the world gives it a slot, and
 * slots are numbered from 0 however sparse the indices are. A removed box keeps its slot until the
 * next step, which needs its last box to find the contacts that ended.
 *
 * A slot's flags are bits of 64-bit words: word w has the flags of slots 64w to 64w + 63. */
#ifndef BP_SLOTS_H
#define BP_SLOTS_H

#include "fat_box.h"
#include "pages.h"

enum {
    BP_SLOTS_PER_WORD = 64,
    BP_WORDS_PER_PAGE = 8,
    BP_SLOTS_PER_PAGE = BP_WORDS_PER_PAGE * BP_SLOTS_PER_WORD,
    BP_INDICES_PER_PAGE = 4096,
    BP_INDEX_PAGE_SIZE = BP_INDICES_PER_PAGE * sizeof(uint32_t)
};

/* Each field has its own array, so that a pass over the slots reads only what it needs. */
typedef struct bp_slot_page {
    uint64_t present[BP_WORDS_PER_PAGE];       /* it holds a box that has not been removed */
    uint64_t edited[BP_WORDS_PER_PAGE];        /* set or removed since the last step */
    uint64_t edited_before[BP_WORDS_PER_PAGE]; /* `edited` of the last step: see bp_accept_edits */
    uint64_t escaped[BP_WORDS_PER_PAGE];       /* its edit was more than a move within a fat box */
    uint64_t fat[BP_WORDS_PER_PAGE];           /* its entry in `fat_boxes` is in use */

    bp_box boxes[BP_SLOTS_PER_PAGE];      /* BP_EMPTY_BOX for a removed box */
    bp_box last_boxes[BP_SLOTS_PER_PAGE]; /* at the last step; BP_EMPTY_BOX for a new box */
    bp_integer_box fat_boxes[BP_SLOTS_PER_PAGE];
    uint32_t indices[BP_SLOTS_PER_PAGE];
    /* The place of its item in the tree: see leaves.h. In a free slot, the next free slot. */
    uint32_t places[BP_SLOTS_PER_PAGE];
} bp_slot_page;

/* The filters of one page of slots. It is allocated only once one of those slots has a filter other
 * than BP_OPEN_FILTER. A new page has every bit set, which makes each filter BP_OPEN_FILTER. */
typedef struct bp_filter_page {
    bp_filter filters[BP_SLOTS_PER_PAGE];
    bp_filter last_filters[BP_SLOTS_PER_PAGE];
} bp_filter_page;

/* Starts zeroed. */
typedef struct bp_slots {
    bp_pages pages, filter_pages;
    bp_pages by_index; /* each index's slot, or BP_NONE */
    uint32_t count;    /* of slots, including the free ones */
    uint32_t first_free, free_count;
    size_t box_count; /* the slots that are present */
} bp_slots;

static inline bp_slot_page *bp_page_of_slot(const bp_slots *slots, uint32_t slot) {
    return bp_page(&slots->pages, slot / BP_SLOTS_PER_PAGE);
}

static inline uint64_t bp_slot_bit(uint32_t slot) {
    return UINT64_C(1) << (slot % BP_SLOTS_PER_WORD);
}

/* A field of bp_slot_page: BP_SLOT gives the value for one slot, and BP_FLAGS one word of flags. */
#define BP_SLOT(slots, field, slot)                                                                \
    (bp_page_of_slot(slots, slot)->field[(slot) % BP_SLOTS_PER_PAGE])
#define BP_FLAGS(slots, flag, word)                                                                \
    (bp_page_of_slot(slots, (word)*BP_SLOTS_PER_WORD)->flag[(word) % BP_WORDS_PER_PAGE])

/* The word that holds a flag of one slot. */
#define BP_FLAGS_AT(slots, flag, slot)                                                             \
    (bp_page_of_slot(slots, slot)->flag[(slot) / BP_SLOTS_PER_WORD % BP_WORDS_PER_PAGE])
#define BP_HAS_FLAG(slots, flag, slot) ((BP_FLAGS_AT(slots, flag, slot) & bp_slot_bit(slot)) != 0)
#define BP_SET_FLAG(slots, flag, slot) (BP_FLAGS_AT(slots, flag, slot) |= bp_slot_bit(slot))
#define BP_CLEAR_FLAG(slots, flag, slot) (BP_FLAGS_AT(slots, flag, slot) &= ~bp_slot_bit(slot))

/* Whether either of two slots has a flag. It has no branch, which would be unpredictable. */
#define BP_EITHER_HAS_FLAG(slots, flag, a, b)                                                      \
    (((BP_FLAGS_AT(slots, flag, a) & bp_slot_bit(a)) |                                             \
      (BP_FLAGS_AT(slots, flag, b) & bp_slot_bit(b))) != 0)

static inline uint32_t bp_count_words(const bp_slots *slots) {
    return (slots->count + BP_SLOTS_PER_WORD - 1) / BP_SLOTS_PER_WORD;
}

/* The slot of the lowest set bit among some flags of a word. `bits` must not be 0. */
static inline uint32_t bp_first_slot(uint32_t word, uint64_t bits) {
    return word * BP_SLOTS_PER_WORD + (uint32_t)bp_lowest_bit(bits);
}

/* A bit for each slot of a word that is present, and has not escaped. */
static inline uint64_t bp_unescaped_slots(const bp_slots *slots, uint32_t word) {
    return BP_FLAGS(slots, present, word) & ~BP_FLAGS(slots, escaped, word);
}

/* The entry of `by_index` for an index. Its page must exist. */
static inline uint32_t *bp_slot_entry(const bp_slots *slots, uint32_t index) {
    uint32_t *page = bp_page(&slots->by_index, index / BP_INDICES_PER_PAGE);
    return &page[index % BP_INDICES_PER_PAGE];
}

/* BP_NONE if no box has that index. */
static inline uint32_t bp_slot_of(const bp_slots *slots, uint32_t index) {
    if (!bp_has_page(&slots->by_index, index / BP_INDICES_PER_PAGE)) {
        return BP_NONE;
    }
    return *bp_slot_entry(slots, index);
}

/* While this is false, every box has BP_OPEN_FILTER. */
static inline bool bp_has_filters(const bp_slots *slots) {
    return slots->filter_pages.used > 0;
}

/* NULL if the slot has no filter page, and then its filter is BP_OPEN_FILTER. */
static inline bp_filter_page *bp_filters_of_slot(const bp_slots *slots, uint32_t slot) {
    const uint32_t number = slot / BP_SLOTS_PER_PAGE;
    if (number >= slots->filter_pages.used) {
        return NULL;
    }
    return bp_page(&slots->filter_pages, number);
}

static inline bp_filter bp_filter_in(const bp_slots *slots, uint32_t slot) {
    const bp_filter_page *page = bp_filters_of_slot(slots, slot);
    return page ? page->filters[slot % BP_SLOTS_PER_PAGE] : BP_OPEN_FILTER;
}

static inline bp_filter bp_last_filter_in(const bp_slots *slots, uint32_t slot) {
    const bp_filter_page *page = bp_filters_of_slot(slots, slot);
    return page ? page->last_filters[slot % BP_SLOTS_PER_PAGE] : BP_OPEN_FILTER;
}

/* Whether a slot's box was added after the last step. */
static inline bool bp_is_new_box(const bp_slots *slots, uint32_t slot) {
    return bp_box_is_empty(&BP_SLOT(slots, last_boxes, slot));
}

/* Copies the boxes of one word's slots. GCC's inline memcpy takes twice as long as this loop. */
static inline void bp_copy_word_of_boxes(bp_box *to, const bp_box *from) {
    BP_UNROLL
    for (size_t i = 0; i < BP_SLOTS_PER_WORD; i++) {
        to[i] = from[i];
    }
}

/* Clears every slot's `fat` flag. It does not change the tree. */
static inline void bp_drop_fat_boxes(const bp_slots *slots) {
    for (uint32_t word = 0; word < bp_count_words(slots); word++) {
        BP_FLAGS(slots, fat, word) = 0;
    }
}

/* Allocates all that bp_take_slot needs, and returns the slot that it will take. BP_NONE when
 * memory runs out. */
uint32_t bp_reserve_slot(bp_slots *slots, bp_memory *memory, uint32_t index);

/* Gives the reserved slot to a new box. The caller must set its box and its filter. */
void bp_take_slot(bp_slots *slots, uint32_t index);

/* Allocates all that bp_store_filter needs. False when memory runs out. */
bool bp_reserve_filter(bp_slots *slots, bp_memory *memory, uint32_t slot, bp_filter filter);

/* Sets a slot's filter. For a new box it sets the last filter too. */
void bp_store_filter(const bp_slots *slots, uint32_t slot, bp_filter filter);

/* Removes a slot's box. If no step has seen that box, the slot is freed at once. */
void bp_remove_from_slot(bp_slots *slots, uint32_t slot);

/* Ends a step for one word: its boxes and filters become the last ones, and the slots of its
 * removed boxes are freed.
 *
 * `edited_before` is set for each box that was edited, unless it was removed or is flagged as
 * escaped and new. A rebuild clears `escaped`, so in rebuild mode it is set for new boxes too. */
void bp_accept_edits(bp_slots *slots, uint32_t word);

/* Allocates all that bp_copy_slots needs. False when memory runs out. */
bool bp_reserve_slots_copy(bp_slots *to, bp_memory *memory, const bp_slots *from);

void bp_copy_slots(bp_slots *to, const bp_slots *from);

#endif
