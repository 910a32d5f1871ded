#include "cell_tree.h"

#include "rng.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256, MAX_PARENT_SEARCH = 4096 };

bool is_same_cell(const bp_cell *a, const bp_cell *b) {
    return a->depth == b->depth && memcmp(&a->box, &b->box, sizeof a->box) == 0;
}

bool contains_centre(const bp_box *outer, const bp_box *inner) {
    float x = inner->min_x / 2 + inner->max_x / 2;
    float y = inner->min_y / 2 + inner->max_y / 2;
    return outer->min_x <= x && x <= outer->max_x && outer->min_y <= y && y <= outer->max_y;
}

static size_t hash_cell(const bp_cell *cell) {
    uint64_t words[2];
    memcpy(words, &cell->box, sizeof words);
    return (size_t)mix_bits(mix_bits(words[0] + cell->depth) ^ words[1]);
}

/* The slot that holds the cell, or else the empty one where it belongs. */
static uint32_t *slot_of(const cell_tree *self, const bp_cell *cell) {
    const size_t slot_count = 2 * self->capacity;
    assert(self->count < slot_count);   /* some slot is empty, so the search ends */
    const size_t mask = slot_count - 1; /* the count is a power of two */
    for (size_t probe = hash_cell(cell);; probe++) {
        uint32_t *slot = &self->slots[probe & mask];
        if (*slot == 0 || is_same_cell(&self->cells[*slot - 1].cell, cell)) {
            return slot;
        }
    }
}

static bool grow(cell_tree *self) {
    const size_t capacity = self->capacity ? 2 * self->capacity : FIRST_CAPACITY;
    if (capacity > MAX_TREE_CELLS) {
        return false;
    }
    cell_node *cells = realloc(self->cells, capacity * sizeof *cells);
    if (!cells) {
        return false;
    }
    self->cells = cells;
    uint32_t *slots = calloc(2 * capacity, sizeof *slots);
    if (!slots) {
        return false;
    }
    free(self->slots);
    self->slots = slots;
    self->capacity = capacity;
    for (uint32_t i = 0; i < self->count; i++) {
        *slot_of(self, &self->cells[i].cell) = i + 1; /* 0 means an empty slot */
    }
    return true;
}

/* The parent is usually the last cell that was drawn one level up. If that lies elsewhere, the most
 * recently added cells are searched for one around this cell. */
static uint32_t find_parent(const cell_tree *self, const bp_cell *cell) {
    if (cell->depth == 0) {
        return BP_NONE;
    }
    const uint32_t latest_plus_one = self->latest[cell->depth - 1]; /* 0 means no cell */
    if (latest_plus_one == 0) {
        return BP_NONE;
    }
    const uint32_t latest = latest_plus_one - 1;
    if (contains_centre(&self->cells[latest].cell.box, &cell->box)) {
        return latest;
    }
    for (size_t age = 1; age <= self->count && age < MAX_PARENT_SEARCH; age++) {
        const size_t index = self->count - age;
        const bp_cell *other = &self->cells[index].cell;
        if (other->depth + 1 == cell->depth && contains_centre(&other->box, &cell->box)) {
            return (uint32_t)index;
        }
    }
    return latest;
}

static void add_cell(cell_tree *self, const bp_cell *cell) {
    const uint32_t index = (uint32_t)self->count;
    const uint32_t parent = find_parent(self, cell);
    assert(index < self->capacity);
    assert(parent == BP_NONE || parent < index);
    self->cells[index] = (cell_node){.cell = *cell,
                                     .parent = parent,
                                     .first_child = BP_NONE,
                                     .last_child = BP_NONE,
                                     .next_sibling = BP_NONE};
    self->count++;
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
    if (cell->depth >= MAX_TREE_DEPTH) {
        return BP_NONE;
    }
    if (self->count == self->capacity && !grow(self)) {
        return BP_NONE;
    }
    uint32_t *slot = slot_of(self, cell);
    if (*slot == 0) {
        add_cell(self, cell);
        *slot = (uint32_t)self->count; /* the new cell's index plus one */
        self->changes++;
    }
    const uint32_t index = *slot - 1;
    bp_cell *stored = &self->cells[index].cell;
    if (stored->load != cell->load) {
        stored->load = cell->load;
        self->changes++;
    }
    self->latest[cell->depth] = index + 1; /* 0 means no cell */
    return index;
}

/* False if on_cell stopped the listing. */
static bool list_from(const cell_tree *self, uint32_t index, bp_cell_fn *on_cell, void *user) {
    if (!on_cell(user, &self->cells[index].cell)) {
        return false;
    }
    for (uint32_t child = self->cells[index].first_child; child != BP_NONE;
         child = self->cells[child].next_sibling) {
        if (!list_from(self, child, on_cell, user)) {
            return false;
        }
    }
    return true;
}

void cell_tree_list(const cell_tree *self, bp_cell_fn *on_cell, void *user) {
    for (uint32_t i = 0; i < self->count; i++) {
        const bool is_root = self->cells[i].parent == BP_NONE;
        if (is_root && !list_from(self, i, on_cell, user)) {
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
