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
    columns[2] = (column){(char *)self->pen_of, sizeof(uint16_t), offsetof(box_record, pen)};
    columns[3] =
        (column){(char *)self->name_starts, sizeof(uint32_t), offsetof(box_record, name_start)};
    columns[4] = (column){(char *)self->filters, sizeof(bp_filter), offsetof(box_record, filter)};
}

box_record still_box(const world *self, bp_box box) {
    return (box_record){.box = box,
                        .how = {0, 0, box.max_x - box.min_x, box.max_y - box.min_y},
                        .filter = OPEN_FILTER,
                        .pen = NO_PEN,
                        /* The end of the last name is an empty one. */
                        .name_start = self->names ? (uint32_t)self->name_bytes - 1 : 0};
}

/* Leaves the array as it is if it is not wanted, or memory runs out. */
static void *with_room(void *items, bool wanted, size_t bytes, bool *ok) {
    void *grown = wanted ? realloc(items, bytes) : items;
    *ok = *ok && (grown || !wanted);
    return grown ? grown : items;
}

bool prepare_to_edit(world *self) {
    const size_t room = self->count + 1;
    const bool had_pens = self->pen_of != NULL;
    bool ok = true;
    self->boxes = with_room(self->boxes, true, room * sizeof(bp_box), &ok);
    self->motions = with_room(self->motions, self->motions, room * sizeof(motion), &ok);
    self->filters = with_room(self->filters, self->filters, room * sizeof(bp_filter), &ok);
    self->pen_of = with_room(self->pen_of, self->pen_count > 0, room * sizeof(uint16_t), &ok);
    self->name_starts = with_room(self->name_starts, self->names, room * sizeof(uint32_t), &ok);
    for (size_t i = 0; self->pen_of && !had_pens && i < self->count; i++) {
        self->pen_of[i] = i < self->roamers ? NO_PEN : (uint16_t)(i & (self->pen_count - 1));
    }
    return ok;
}

box_record get_box(const world *self, size_t index) {
    box_record record = still_box(self, self->boxes[index]);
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
