/* Changing a world's boxes one at a time. */
#ifndef EDITING_H
#define EDITING_H

#include "world.h"

/* All that a world knows about one box. */
typedef struct box_record {
    bp_box box;
    motion move;
    bp_filter filter;
    uint16_t enclosure;
    uint32_t source_row;
} box_record;

/* A box that has no name, is on every layer, and stays where it is put. */
box_record still_box(bp_box box);

/* Prepares the world's arrays for editing, with room for one more box. Call it before changing or
 * inserting a box. False when memory runs out. */
bool prepare_to_edit(world *self);

box_record get_box(const world *self, size_t index);
void set_box(world *self, size_t index, const box_record *record);

/* These two renumber the boxes after `index`. */
void insert_box(world *self, size_t index, const box_record *record);
void remove_box(world *self, size_t index);

#endif
