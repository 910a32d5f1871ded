#include "editing.h"

#include <stdlib.h>
#include <string.h>

/* One of the arrays that have an item for each box; `items` is NULL if this world lacks it. */
typedef struct column {
    char *items;
    size_t size;
    size_t in_record;
} column;

enum { COLUMNS = 5 };

static void list_columns(const world *self, column columns[COLUMNS]) {
    columns[0] = (column){(char *)self->boxes, sizeof(bp_box), offsetof(box_record, box)};
    columns[1] = (column){(char *)self->motions, sizeof(motion), offsetof(box_record, how)};
    columns[2] =
        (column){(char *)self->enclosure_of, sizeof(uint16_t), offsetof(box_record, enclosure)};
    columns[3] =
        (column){(char *)self->source_rows, sizeof(uint32_t), offsetof(box_record, source_row)};
    columns[4] = (column){(char *)self->filters, sizeof(bp_filter), offsetof(box_record, filter)};
}

box_record still_box(bp_box box) {
    return (box_record){.box = box,
                        .how = {0, 0, box.max_x - box.min_x, box.max_y - box.min_y},
                        .filter = NO_FILTER,
                        .enclosure = NO_ENCLOSURE,
                        .source_row = BP_NONE};
}

bool prepare_to_edit(world *self) {
    const size_t count = self->count;
    const bool had_enclosures = self->enclosure_of != NULL;
    const bool had_rows = self->source_rows != NULL;
    const bool ok =
        resize_array(&self->boxes, count, sizeof(bp_box)) &&
        (!self->motions || resize_array(&self->motions, count, sizeof(motion))) &&
        (!self->filters || resize_array(&self->filters, count, sizeof(bp_filter))) &&
        (!self->enclosure_count || resize_array(&self->enclosure_of, count, sizeof(uint16_t))) &&
        (!self->source || resize_array(&self->source_rows, count, sizeof(uint32_t)));
    for (size_t i = 0; self->enclosure_of && !had_enclosures && i < count; i++) {
        self->enclosure_of[i] =
            i < self->free_count ? NO_ENCLOSURE : (uint16_t)(i & (self->enclosure_count - 1));
    }
    for (uint32_t i = 0; self->source_rows && !had_rows && i < count; i++) {
        self->source_rows[i] = i;
    }
    return ok;
}

box_record get_box(const world *self, size_t index) {
    box_record record = still_box(self->boxes[index]);
    column columns[COLUMNS];
    list_columns(self, columns);
    for (const column *at = columns; at < columns + COLUMNS; at++) {
        if (at->items) {
            memcpy((char *)&record + at->in_record, at->items + index * at->size, at->size);
        }
    }
    return record;
}

void set_box(world *self, size_t index, const box_record *record) {
    column columns[COLUMNS];
    list_columns(self, columns);
    for (const column *at = columns; at < columns + COLUMNS; at++) {
        if (at->items) {
            memcpy(at->items + index * at->size, (const char *)record + at->in_record, at->size);
        }
    }
    self->revision++;
}

static void shift_boxes(world *self, size_t from, size_t to) {
    column columns[COLUMNS];
    list_columns(self, columns);
    for (const column *at = columns; at < columns + COLUMNS; at++) {
        if (at->items) {
            memmove(at->items + to * at->size, at->items + from * at->size,
                    (self->count - from) * at->size);
        }
    }
    self->count = self->count + to - from;
    self->revision++;
}

void insert_box(world *self, size_t index, const box_record *record) {
    shift_boxes(self, index, index + 1);
    set_box(self, index, record);
}

void remove_box(world *self, size_t index) {
    shift_boxes(self, index + 1, index);
}
