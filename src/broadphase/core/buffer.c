#include "buffer.h"

#include "bp_assert.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, SMALL_BUFFER_BYTES = 2048, MIN_HEADROOM_BYTES = 256 };

static void *allocate_from_libc(void *user, size_t bytes) {
    (void)user;
    return malloc(bytes);
}

static void release_to_libc(void *user, void *block, size_t bytes) {
    (void)user;
    (void)bytes;
    free(block);
}

/* Asks for an extra cache line, so that the data can be aligned. `data` is NULL on failure. */
static bp_buffer allocate(bp_memory *memory, size_t capacity) {
    char *block = memory->allocator.allocate(memory->allocator.user, capacity + CACHE_LINE);
    if (!block) {
        return (bp_buffer){0};
    }
    memory->bytes += capacity + CACHE_LINE;
    const size_t padding = CACHE_LINE - (uintptr_t)block % CACHE_LINE;
    return (bp_buffer){.data = block + padding, .capacity = capacity, .block = block};
}

static void release(bp_memory *memory, const bp_buffer *buffer) {
    BP_ASSERT(memory->bytes >= buffer->capacity + CACHE_LINE);
    memory->bytes -= buffer->capacity + CACHE_LINE;
    memory->allocator.release(memory->allocator.user, buffer->block, buffer->capacity + CACHE_LINE);
}

bp_status bp_create_object(const bp_allocator *allocator, size_t size, bp_memory **memory) {
    BP_ASSERT(size >= sizeof(bp_memory));
    bp_memory initial = {.allocator = {.allocate = allocate_from_libc, .release = release_to_libc}};
    if (allocator && (allocator->allocate || allocator->release)) {
        if (!allocator->allocate || !allocator->release) {
            return BP_ERROR_ARGUMENT;
        }
        initial.allocator = *allocator;
    }
    initial.object = allocate(&initial, size);
    if (!initial.object.data) {
        return BP_ERROR_MEMORY;
    }
    memset(initial.object.data, 0, size);
    *memory = initial.object.data;
    **memory = initial;
    return BP_OK;
}

void bp_destroy_object(bp_memory *memory) {
    /* `memory` is part of the object that is freed, so this works on a copy. */
    bp_memory copy = *memory;
    while (copy.buffers) {
        const bp_buffer buffer = *copy.buffers;
        copy.buffers = buffer.next;
        release(&copy, &buffer);
    }
    release(&copy, &copy.object);
}

void *bp_allocate(bp_memory *memory, size_t size) {
    /* The first cache line holds the bp_buffer that links this block into the list to be freed. */
    bp_buffer buffer = allocate(memory, CACHE_LINE + size);
    if (!buffer.data) {
        return NULL;
    }
    buffer.next = memory->buffers;
    memcpy(buffer.data, &buffer, sizeof buffer);
    memory->buffers = buffer.data;
    return (char *)buffer.data + CACHE_LINE;
}

void *bp_grow(bp_memory *memory, bp_buffer *buffer, size_t kept, size_t count, size_t item_size) {
    if (count > SIZE_MAX / 2 / item_size) {
        return NULL;
    }
    size_t needed = count * item_size;
    if (buffer->data && needed <= buffer->capacity) {
        return buffer->data;
    }
    /* The headroom saves a new allocation when a moving scene needs a little more in the next
     * frame. A small buffer's needs vary more in proportion, so it gets proportionally more
     * headroom. */
    size_t headroom = needed / 4 + MIN_HEADROOM_BYTES;
    headroom += needed < SMALL_BUFFER_BYTES ? needed : SMALL_BUFFER_BYTES;
    bp_buffer grown = allocate(memory, needed + headroom);
    if (!grown.data) {
        return NULL;
    }
    if (buffer->data) {
        BP_ASSERT(kept * item_size <= buffer->capacity);
        memcpy(grown.data, buffer->data, kept * item_size);
        release(memory, buffer);
        grown.next = buffer->next;
    } else {
        grown.next = memory->buffers;
        memory->buffers = buffer;
    }
    *buffer = grown;
    return buffer->data;
}

void *bp_reserve(bp_memory *memory, bp_buffer *buffer, size_t count, size_t item_size) {
    const size_t kept = 0;
    return bp_grow(memory, buffer, kept, count, item_size);
}
