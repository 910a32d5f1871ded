#include "buffer.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

static void *allocate_from_libc(void *user, size_t bytes) {
    (void)user;
    return malloc(bytes);
}

static void release_to_libc(void *user, void *block, size_t bytes) {
    (void)user;
    (void)bytes;
    free(block);
}

static bp_buffer allocate(bp_memory *memory, size_t capacity) {
    char *block = memory->allocator.allocate(memory->allocator.user, capacity + CACHE_LINE);
    if (!block) {
        return (bp_buffer){0};
    }
    memory->bytes += capacity + CACHE_LINE;
    return (bp_buffer){block + (CACHE_LINE - (uintptr_t)block % CACHE_LINE), capacity, block, NULL};
}

static void release(bp_memory *memory, const bp_buffer *buffer) {
    memory->bytes -= buffer->capacity + CACHE_LINE;
    memory->allocator.release(memory->allocator.user, buffer->block, buffer->capacity + CACHE_LINE);
}

bp_status bp_create_object(const bp_allocator *allocator, size_t size, bp_memory **memory) {
    bp_memory first = {.allocator = {allocate_from_libc, release_to_libc, NULL}};
    if (allocator && (allocator->allocate || allocator->release)) {
        if (!allocator->allocate || !allocator->release) {
            return BP_ERROR_ARGUMENT;
        }
        first.allocator = *allocator;
    }
    first.object = allocate(&first, size);
    if (!first.object.data) {
        return BP_ERROR_MEMORY;
    }
    *memory = memset(first.object.data, 0, size);
    **memory = first;
    return BP_OK;
}

void bp_destroy_object(bp_memory *memory) {
    bp_memory last = *memory;
    while (last.buffers) {
        const bp_buffer buffer = *last.buffers;
        last.buffers = buffer.next;
        release(&last, &buffer);
    }
    release(&last, &last.object);
}

void *bp_allocate(bp_memory *memory, size_t size) {
    /* The block's own bp_buffer is in its first cache line. */
    bp_buffer buffer = allocate(memory, CACHE_LINE + size);
    if (!buffer.data) {
        return NULL;
    }
    buffer.next = memory->buffers;
    memory->buffers = memcpy(buffer.data, &buffer, sizeof buffer);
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
    /* The headroom absorbs a moving scene's jitter, which is relatively larger when it is small. */
    size_t headroom = needed / 4 + (needed < 2048 ? needed : 2048) + 256;
    bp_buffer grown = allocate(memory, needed + headroom);
    if (!grown.data) {
        return NULL;
    }
    if (buffer->data) {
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
    return bp_grow(memory, buffer, 0, count, item_size);
}
