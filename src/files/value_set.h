/* The different values of a column, numbered in order of first appearance. */
#ifndef VALUE_SET_H
#define VALUE_SET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts zeroed. */
typedef struct value_set {
    size_t count;
    char *text; /* value i is at text + starts[i] */
    uint32_t *starts;
    size_t bytes, byte_capacity;
    uint32_t *slots; /* a hash table of each value's number plus one, at most half full */
    size_t slot_count;
    size_t last_found;
} value_set;

/* The number of a value of this length, or `count` if it is new. */
size_t find_value(value_set *self, const char *value, size_t length);

/* Adds a new one. False when memory runs out, or the text would pass 512 MiB. */
bool add_value(value_set *self, const char *value, size_t length);

void value_set_free(value_set *self);

#endif
