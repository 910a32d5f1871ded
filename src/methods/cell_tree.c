#include "cell_tree.h"

#include "rng.h"

#include <stdlib.h>
#include <string.h>

static uint32_t *slot_of(const cell_tree *self, const bp_cell *cell) {
    uint64_t words[2];
    memcpy(words, &cell->box, sizeof words);
    size_t at = (size_t)mix_bits(mix_bits(words[0] + cell->depth) ^ words[1]);
    for (;; at++) {
        uint32_t *slot = &self->slots[at & (2 * self->capacity - 1)];
        const bp_cell *held = *slot ? &self->cells[*slot - 1].cell : NULL;
        if (!held ||
            (held->depth == cell->depth && memcmp(&held->box, &cell->box, sizeof cell->box) == 0)) {
            return slot;
        }
    }
}

static bool grow(cell_tree *self) {
    size_t capacity = self->capacity ? 2 * self->capacity : 256;
    cell_node *cells =
        capacity <= MAX_TREE_CELLS ? realloc(self->cells, capacity * sizeof *cells) : NULL;
    self->cells = cells ? cells : self->cells;
    uint32_t *slots = cells ? calloc(2 * capacity, sizeof *slots) : NULL;
    if (!slots) {
        return false;
    }
    free(self->slots);
    self->slots = slots;
    self->capacity = capacity;
    for (uint32_t i = 0; i < self->count; i++) {
        *slot_of(self, &self->cells[i].cell) = i + 1;
    }
    return true;
}

static bool holds_middle(const bp_box *outer, const bp_box *inner) {
    float x = inner->min_x / 2 + inner->max_x / 2;
    float y = inner->min_y / 2 + inner->max_y / 2;
    return outer->min_x <= x && x <= outer->max_x && outer->min_y <= y && y <= outer->max_y;
}

/* Usually the last that was drawn one level up; if not, one of the latest that holds it. */
static uint32_t find_parent(const cell_tree *self, const bp_cell *cell) {
    uint32_t latest = cell->depth > 0 ? self->latest[cell->depth - 1] - 1 : BP_NONE;
    if (latest == BP_NONE || holds_middle(&self->cells[latest].cell.box, &cell->box)) {
        return latest;
    }
    for (size_t i = self->count; i-- > 0 && self->count - i < 4096;) {
        const bp_cell *other = &self->cells[i].cell;
        if (other->depth + 1 == cell->depth && holds_middle(&other->box, &cell->box)) {
            return (uint32_t)i;
        }
    }
    return latest;
}

static void add_cell(cell_tree *self, const bp_cell *cell) {
    const uint32_t index = (uint32_t)self->count;
    const uint32_t parent = find_parent(self, cell);
    self->cells[self->count++] = (cell_node){*cell, parent, BP_NONE, BP_NONE, BP_NONE};
    if (parent == BP_NONE) {
        return;
    }
    cell_node *above = &self->cells[parent];
    if (above->first_child == BP_NONE) {
        above->first_child = index;
    } else {
        self->cells[above->last_child].next_sibling = index;
    }
    above->last_child = index;
}

uint32_t cell_tree_add(cell_tree *self, const bp_cell *cell) {
    if (cell->depth >= MAX_TREE_DEPTH || (self->count == self->capacity && !grow(self))) {
        return BP_NONE;
    }
    uint32_t *slot = slot_of(self, cell);
    if (!*slot) {
        add_cell(self, cell);
        *slot = (uint32_t)self->count;
        self->changes++;
    }
    self->changes += self->cells[*slot - 1].cell.load != cell->load;
    self->cells[*slot - 1].cell.load = cell->load;
    self->latest[cell->depth] = *slot;
    return *slot - 1;
}

static bool list_from(const cell_tree *self, uint32_t index, bp_cell_fn *on_cell, void *user) {
    bool going = on_cell(user, &self->cells[index].cell);
    for (uint32_t child = self->cells[index].first_child; going && child != BP_NONE;
         child = self->cells[child].next_sibling) {
        going = list_from(self, child, on_cell, user);
    }
    return going;
}

void cell_tree_list(const cell_tree *self, bp_cell_fn *on_cell, void *user) {
    for (uint32_t i = 0; i < self->count; i++) {
        if (self->cells[i].parent == BP_NONE && !list_from(self, i, on_cell, user)) {
            return;
        }
    }
}

void cell_tree_clear(cell_tree *self) {
    if (self->count > 0) {
        memset(self->slots, 0, 2 * self->capacity * sizeof *self->slots);
    }
    memset(self->latest, 0, sizeof self->latest);
    self->count = 0;
}

void cell_tree_free(cell_tree *self) {
    free(self->cells);
    free(self->slots);
    *self = (cell_tree){0};
}
