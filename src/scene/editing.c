#include "editing.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

box_record still_box(bp_box box) {
    return (box_record){.box = box,
                        .move = {.width = box.max_x - box.min_x, .height = box.max_y - box.min_y},
                        .filter = NO_FILTER,
                        .enclosure = NO_ENCLOSURE,
                        .source_row = BP_NONE};
}

/* Even a still box needs a motion, which keeps its size while it is dragged. */
static bool grow_motions(world *self) {
    const bool had_motions = self->motions != NULL;
    if (!resize_array(&self->motions, self->count, sizeof(motion))) {
        return false;
    }
    if (had_motions) {
        return true;
    }
    for (size_t i = 0; i < self->count; i++) {
        self->motions[i] = still_box(self->boxes[i]).move;
    }
    return true;
}

static bool grow_source_rows(world *self) {
    const bool had_rows = self->source_rows != NULL;
    if (!resize_array(&self->source_rows, self->count, sizeof(uint32_t))) {
        return false;
    }
    if (had_rows) {
        return true;
    }
    for (uint32_t i = 0; i < self->count; i++) {
        self->source_rows[i] = i;
    }
    return true;
}

/* resize_array allocates one item more than it is asked for, which is the room for a new box. */
bool prepare_to_edit(world *self) {
    if (!resize_array(&self->boxes, self->count, sizeof(bp_box))) {
        return false;
    }
    if (self->filters && !resize_array(&self->filters, self->count, sizeof(bp_filter))) {
        return false;
    }
    if (self->enclosure_of && !resize_array(&self->enclosure_of, self->count, sizeof(uint16_t))) {
        return false;
    }
    if (self->source && !grow_source_rows(self)) {
        return false;
    }
    return grow_motions(self);
}

box_record get_box(const world *self, size_t index) {
    assert(index < self->count);
    box_record record = still_box(self->boxes[index]);
    record.source_row = source_row(self, index);
    if (self->motions) {
        record.move = self->motions[index];
    }
    if (self->filters) {
        record.filter = self->filters[index];
    }
    if (self->enclosure_of) {
        record.enclosure = self->enclosure_of[index];
    }
    return record;
}

void set_box(world *self, size_t index, const box_record *record) {
    assert(index < self->count);
    self->boxes[index] = record->box;
    if (self->motions) {
        self->motions[index] = record->move;
    }
    if (self->filters) {
        self->filters[index] = record->filter;
    }
    if (self->enclosure_of) {
        self->enclosure_of[index] = record->enclosure;
    }
    if (self->source_rows) {
        self->source_rows[index] = record->source_row;
    }
}

static void shift_items(void *items, size_t item_size, size_t from, size_t to, size_t count) {
    char *bytes = items;
    if (bytes) {
        memmove(bytes + to * item_size, bytes + from * item_size, count * item_size);
    }
}

/* Moves the boxes at index `from` and above so that they begin at index `to`, and updates the
 * count. */
static void shift_boxes(world *self, size_t from, size_t to) {
    const size_t count = self->count - from;
    shift_items(self->boxes, sizeof(bp_box), from, to, count);
    shift_items(self->motions, sizeof(motion), from, to, count);
    shift_items(self->filters, sizeof(bp_filter), from, to, count);
    shift_items(self->enclosure_of, sizeof(uint16_t), from, to, count);
    shift_items(self->source_rows, sizeof(uint32_t), from, to, count);
    self->count = to + count;
}

void insert_box(world *self, size_t index, const box_record *record) {
    assert(index <= self->count);
    shift_boxes(self, index, index + 1);
    set_box(self, index, record);
}

void remove_box(world *self, size_t index) {
    assert(index < self->count);
    shift_boxes(self, index + 1, index);
}
