#include "value_set.h"

#include "rng.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 1 << 29 };

static bool is_value(const value_set *self, size_t number, const char *value, size_t length) {
    const char *known = self->text + self->starts[number];
    return strncmp(known, value, length) == 0 && !known[length];
}

/* The slot that holds the value, or the empty one where it belongs. */
static uint32_t *slot_for(const value_set *self, const char *value, size_t length) {
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)value[i]) * UINT64_C(0x100000001B3); /* FNV's prime */
    }
    for (hash = mix_bits(hash);; hash++) {
        uint32_t *slot = &self->slots[hash & (self->slot_count - 1)];
        if (!*slot || is_value(self, *slot - 1, value, length)) {
            return slot;
        }
    }
}

size_t find_value(value_set *self, const char *value, size_t length) {
    if (self->count == 0) {
        return 0;
    }
    /* Most rows have the value of the row above. */
    if (!is_value(self, self->last_found, value, length)) {
        const uint32_t slot = *slot_for(self, value, length);
        if (!slot) {
            return self->count;
        }
        self->last_found = slot - 1;
    }
    return self->last_found;
}

static bool double_slots(value_set *self) {
    const size_t slot_count = self->slot_count ? 2 * self->slot_count : 64;
    uint32_t *starts = realloc(self->starts, slot_count / 2 * sizeof *starts);
    self->starts = starts ? starts : self->starts;
    uint32_t *slots = starts ? calloc(slot_count, sizeof *slots) : NULL;
    if (!slots) {
        return false;
    }
    free(self->slots);
    self->slots = slots;
    self->slot_count = slot_count;
    for (size_t i = 0; i < self->count; i++) {
        const char *value = self->text + starts[i];
        *slot_for(self, value, strlen(value)) = (uint32_t)i + 1;
    }
    return true;
}

bool add_value(value_set *self, const char *value, size_t length) {
    const size_t bytes = self->bytes + length + 1;
    if (bytes > MOST_BYTES || (self->count == self->slot_count / 2 && !double_slots(self))) {
        return false;
    }
    if (bytes > self->byte_capacity) {
        char *text = realloc(self->text, 2 * bytes);
        if (!text) {
            return false;
        }
        self->text = text;
        self->byte_capacity = 2 * bytes;
    }
    memcpy(self->text + self->bytes, value, length);
    self->text[bytes - 1] = '\0';
    self->starts[self->count] = (uint32_t)self->bytes;
    self->bytes = bytes;
    self->last_found = self->count++;
    *slot_for(self, value, length) = (uint32_t)self->count;
    return true;
}

void value_set_free(value_set *self) {
    free(self->text);
    free(self->starts);
    free(self->slots);
    *self = (value_set){0};
}
