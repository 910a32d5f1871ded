#include "pages.h"

#include <string.h>

/* Makes a page, with every bit set, unless it exists. False when memory runs out. */
static bool make_page(bp_memory *memory, bp_pages *pages, size_t number, size_t size) {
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

bool bp_add_page(bp_memory *memory, bp_pages *pages, size_t number, size_t size) {
    if (!make_page(memory, pages, number, size)) {
        return false;
    }
    if (number >= pages->used) {
        pages->used = number + 1;
    }
    return true;
}

static bool uses_page(const bp_pages *pages, size_t number) {
    return number < pages->used && bp_page(pages, number) != NULL;
}

bool bp_reserve_pages_copy(bp_memory *memory, bp_pages *to, const bp_pages *from, size_t size) {
    for (size_t number = 0; number < from->used; number++) {
        if (!uses_page(from, number)) {
            continue;
        }
        if (!make_page(memory, to, number, size)) {
            return false;
        }
    }
    return true;
}

void bp_copy_pages(bp_pages *to, const bp_pages *from, size_t size) {
    const size_t end = to->used > from->used ? to->used : from->used;
    for (size_t number = 0; number < end; number++) {
        if (uses_page(from, number)) {
            memcpy(bp_page(to, number), bp_page(from, number), size);
        } else if (uses_page(to, number)) {
            memset(bp_page(to, number), 0xFF, size);
        }
    }
    to->used = from->used;
}
