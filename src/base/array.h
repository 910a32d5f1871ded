/* Arrays that grow. */
#ifndef ARRAY_H
#define ARRAY_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Allocates a zeroed array that may be empty. It has room for count + 1 items, since calloc may
 * return NULL for a size of 0. So NULL always means that memory has run out. */
static inline void *allocate_array(size_t count, size_t item_size) {
    return calloc(count + 1, item_size);
}

/* Reallocates an array for count + 1 items. The extra one means that the size is never 0, and gives
 * room for a string's '\0'. `array` is the address of the array's pointer, which is left as it was
 * when memory runs out. */
static inline bool resize_array(void *array, size_t count, size_t item_size) {
    void *items;
    memcpy(&items, array, sizeof items);
    items = realloc(items, (count + 1) * item_size);
    if (!items) {
        return false;
    }
    memcpy(array, &items, sizeof items);
    return true;
}

/* A string that grows. It starts zeroed, and a '\0' follows its `size` bytes. */
typedef struct text_buffer {
    char *text;
    size_t size, capacity;
} text_buffer;

/* Adds `count` bytes to the end of the string. Returns false when memory runs out. */
static inline bool append_bytes(text_buffer *self, const char *bytes, size_t count) {
    if (!self->text || self->size + count > self->capacity) {
        const size_t capacity = (self->size + count) * 3 / 2 + 64;
        if (!resize_array(&self->text, capacity, sizeof(char))) {
            return false;
        }
        self->capacity = capacity;
    }
    memcpy(self->text + self->size, bytes, count);
    self->size += count;
    self->text[self->size] = '\0';
    return true;
}

static inline bool append_text(text_buffer *self, const char *text) {
    return append_bytes(self, text, strlen(text));
}

#endif
