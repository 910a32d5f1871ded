/* A list of pages: blocks of one size that never move, so that growing copies none of them. */
#ifndef BP_PAGES_H
#define BP_PAGES_H

#include "bp_assert.h"
#include "buffer.h"

/* Starts zeroed, and must not move once used. */
typedef struct bp_pages {
    bp_buffer directory; /* `count` pointers, of which some may be NULL */
    size_t count;
    size_t used; /* pages from this number on are NULL or spare, with every bit set */
} bp_pages;

static inline void *bp_page(const bp_pages *pages, size_t number) {
    BP_ASSERT(number < pages->count);
    void *const *directory = pages->directory.data;
    return directory[number];
}

static inline bool bp_has_page(const bp_pages *pages, size_t number) {
    return number < pages->count && bp_page(pages, number) != NULL;
}

/* Makes sure that a page exists and is in use. If it was not in use, it has every bit set. False
 * when memory runs out. */
bool bp_add_page(bp_memory *memory, bp_pages *pages, size_t number, size_t size);

/* Allocates all that bp_copy_pages needs, and changes no page. False when memory runs out. */
bool bp_reserve_pages_copy(bp_memory *memory, bp_pages *to, const bp_pages *from, size_t size);

/* Copies the pages that `from` uses, and sets every bit of the other pages of `to`. */
void bp_copy_pages(bp_pages *to, const bp_pages *from, size_t size);

#endif
