/* Buffers that are kept from frame to frame and freed together. */
#ifndef BP_BUFFER_H
#define BP_BUFFER_H

#include "broadphase.h"

/* Starts zeroed, and must not move once used: its bp_memory links to it. */
typedef struct bp_buffer {
    void *data;      /* aligned to a cache line */
    size_t capacity; /* in bytes */
    void *block;     /* what the allocator gave */
    struct bp_buffer *next;
} bp_buffer;

/* Everything that one object has allocated. */
typedef struct bp_memory {
    bp_allocator allocator;
    bp_buffer *buffers; /* a linked list */
    bp_buffer object;   /* the allocation of the object that contains this bp_memory */
    size_t bytes;       /* the total that is allocated now */
} bp_memory;

/* Allocates a zeroed object of `size` bytes whose first member is a bp_memory. */
bp_status bp_create_object(const bp_allocator *allocator, size_t size, bp_memory **memory);

/* Frees every buffer, and the object itself. */
void bp_destroy_object(bp_memory *memory);

/* Returns memory that lasts as long as the object, or NULL. */
void *bp_allocate(bp_memory *memory, size_t size);

/* Makes room for `count` items and returns the data, whose old contents may be lost. Returns NULL,
 * with the buffer unchanged, when memory runs out. */
void *bp_reserve(bp_memory *memory, bp_buffer *buffer, size_t count, size_t item_size);

/* Like bp_reserve, but keeps the first `kept` items. */
void *bp_grow(bp_memory *memory, bp_buffer *buffer, size_t kept, size_t count, size_t item_size);

#endif
