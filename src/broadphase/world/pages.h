/* A list of pages: blocks of one size that never move, so that growing copies none of them. */
#ifndef BP_PAGES_H
#define BP_PAGES_H

#include "bp_assert.h"
#include "buffer.h"

#include <string.h>

/* Starts zeroed, and must not move once used. */
typedef struct bp_pages {
    bp_buffer directory; /* `count` pointers, of which some may be NULL */
    size_t count;
} bp_pages;

static inline void *bp_page(const bp_pages *pages, size_t number) {
    BP_ASSERT(number < pages->count);
    void *const *directory = pages->directory.data;
    return directory[number];
}

static inline bool bp_has_page(const bp_pages *pages, size_t number) {
    return number < pages->count && bp_page(pages, number) != NULL;
}

/* Makes a page, with every bit set, unless it exists. False when memory runs out. */
static inline bool bp_add_page(bp_memory *memory, bp_pages *pages, size_t number, size_t size) {
    if (bp_has_page(pages, number)) {
        return true;
    }
    const size_t count = number < pages->count ? pages->count : number + 1;
    void **directory = bp_grow(memory, &pages->directory, pages->count, count, sizeof *directory);
    if (!directory) {
        return false;
    }
    void *page = bp_allocate(memory, size);
    if (!page) {
        return false;
    }
    memset(page, 0xFF, size);
    for (size_t i = pages->count; i < count; i++) {
        directory[i] = NULL;
    }
    directory[number] = page;
    pages->count = count;
    return true;
}

#endif
