#include "editing.h"

#include <stdlib.h>
#include <string.h>

/* A world's arrays that have an item for each box, and where that item goes in a box_record. */
static const struct box_array {
    size_t in_world, in_record, item_size;
} arrays[] = {
    {offsetof(world, boxes), offsetof(box_record, box), sizeof(bp_box)},
    {offsetof(world, motions), offsetof(box_record, move), sizeof(motion)},
    {offsetof(world, filters), offsetof(box_record, filter), sizeof(bp_filter)},
    {offsetof(world, enclosure_of), offsetof(box_record, enclosure), sizeof(uint16_t)},
    {offsetof(world, source_rows), offsetof(box_record, source_row), sizeof(uint32_t)},
};

/* NULL if the world does not have that array. */
static char *item_at(const world *self, size_t array, size_t index) {
    char *items;
    memcpy(&items, (const char *)self + arrays[array].in_world, sizeof items);
    return items ? items + index * arrays[array].item_size : NULL;
}

box_record still_box(bp_box box) {
    return (box_record){.box = box,
                        .move = {0, 0, box.max_x - box.min_x, box.max_y - box.min_y},
                        .filter = NO_FILTER,
                        .enclosure = NO_ENCLOSURE,
                        .source_row = BP_NONE};
}

bool prepare_to_edit(world *self) {
    const size_t count = self->count;
    const bool had_rows = self->source_rows != NULL;
    const bool ok =
        resize_array(&self->boxes, count, sizeof(bp_box)) &&
        (!self->motions || resize_array(&self->motions, count, sizeof(motion))) &&
        (!self->filters || resize_array(&self->filters, count, sizeof(bp_filter))) &&
        (!self->enclosure_count || resize_array(&self->enclosure_of, count, sizeof(uint16_t))) &&
        (!self->source || resize_array(&self->source_rows, count, sizeof(uint32_t)));
    for (uint32_t i = 0; self->source_rows && !had_rows && i < count; i++) {
        self->source_rows[i] = i;
    }
    return ok;
}

box_record get_box(const world *self, size_t index) {
    box_record record = still_box(self->boxes[index]);
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        const char *item = item_at(self, i, index);
        if (item) {
            memcpy((char *)&record + arrays[i].in_record, item, arrays[i].item_size);
        }
    }
    return record;
}

void set_box(world *self, size_t index, const box_record *record) {
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        char *item = item_at(self, i, index);
        if (item) {
            memcpy(item, (const char *)record + arrays[i].in_record, arrays[i].item_size);
        }
    }
}

static void shift_boxes(world *self, size_t from, size_t to) {
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        char *target = item_at(self, i, to);
        if (target) {
            memmove(target, item_at(self, i, from), (self->count - from) * arrays[i].item_size);
        }
    }
    self->count = self->count + to - from;
}

void insert_box(world *self, size_t index, const box_record *record) {
    shift_boxes(self, index, index + 1);
    set_box(self, index, record);
}

void remove_box(world *self, size_t index) {
    shift_boxes(self, index + 1, index);
}
