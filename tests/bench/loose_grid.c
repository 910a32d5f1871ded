/* The grid that a game programmer writes in an hour. A box is in the cell of its min corner, in a
 * linked list. The code knows the size of the world, and the largest size and speed of a box. It
 * does not sort its events. */
#include "awake_game.h"

#include <math.h>
#include <stdlib.h>

enum { CELL_SIDE = 32 };

typedef struct member {
    bp_box box, last_box; /* they differ only while the box is awake */
    uint32_t cell, next, previous;
    bool is_awake;
} member;

typedef struct loose_grid {
    bp_box bounds;
    int columns, rows;
    float largest_side, speed;
    uint32_t *heads; /* each cell's first member, or BP_NONE */
    member *members;
} loose_grid;

static int cell_along(float offset, int cells) {
    const int cell = (int)(offset / CELL_SIDE);
    if (cell < 0) {
        return 0;
    }
    return cell < cells ? cell : cells - 1;
}

static int column_of(const loose_grid *self, float x) {
    return cell_along(x - self->bounds.min_x, self->columns);
}

static int row_of(const loose_grid *self, float y) {
    return cell_along(y - self->bounds.min_y, self->rows);
}

static void *open_grid(const game *played) {
    loose_grid *self = malloc(sizeof *self);
    require(self, "allocating a grid");
    const bp_box bounds = played->settings.scene->bounds;
    *self = (loose_grid){.bounds = bounds,
                         .columns = (int)((bounds.max_x - bounds.min_x) / CELL_SIDE) + 1,
                         .rows = (int)((bounds.max_y - bounds.min_y) / CELL_SIDE) + 1,
                         .speed = played->settings.speed};
    const size_t cells = (size_t)self->columns * (size_t)self->rows;
    self->heads = malloc(cells * sizeof *self->heads);
    self->members = malloc(played->count * sizeof *self->members);
    require(self->heads && self->members, "allocating a grid");
    for (size_t i = 0; i < cells; i++) {
        self->heads[i] = BP_NONE;
    }
    const bp_box nowhere = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < played->count; i++) {
        const bp_box box = played->boxes[i];
        self->members[i] = (member){.last_box = nowhere, .cell = BP_NONE};
        self->largest_side = fmaxf(self->largest_side, box.max_x - box.min_x);
        self->largest_side = fmaxf(self->largest_side, box.max_y - box.min_y);
    }
    self->largest_side += 0.5F; /* for the rounding of moves */
    return self;
}

static void unlink_member(loose_grid *self, const member *leaving) {
    if (leaving->previous == BP_NONE) {
        self->heads[leaving->cell] = leaving->next;
    } else {
        self->members[leaving->previous].next = leaving->next;
    }
    if (leaving->next != BP_NONE) {
        self->members[leaving->next].previous = leaving->previous;
    }
}

static void move_member(loose_grid *self, uint32_t index, bp_box box) {
    member *moved = &self->members[index];
    moved->box = box;
    moved->is_awake = true;
    const uint32_t cell =
        (uint32_t)(row_of(self, box.min_y) * self->columns + column_of(self, box.min_x));
    if (cell == moved->cell) {
        return;
    }
    if (moved->cell != BP_NONE) {
        unlink_member(self, moved);
    }
    moved->cell = cell;
    moved->previous = BP_NONE;
    moved->next = self->heads[cell];
    if (moved->next != BP_NONE) {
        self->members[moved->next].previous = index;
    }
    self->heads[cell] = index;
}

static bool touch(const bp_box *a, const bp_box *b) {
    return (a->min_x <= b->max_x) & (b->min_x <= a->max_x) & (a->min_y <= b->max_y) &
           (b->min_y <= a->max_y);
}

/* Of two awake boxes, the one with the lower index finds the event. */
static uint64_t events_in_cell(const loose_grid *self, uint32_t index, int cell) {
    const member *own = &self->members[index];
    uint64_t sum = 0;
    for (uint32_t i = self->heads[cell]; i != BP_NONE; i = self->members[i].next) {
        const member *other = &self->members[i];
        if (other->is_awake && i <= index) {
            continue;
        }
        const bool touches = touch(&own->box, &other->box);
        if (touches != touch(&own->last_box, &other->last_box)) {
            sum += hash_event(i < index ? i : index, i < index ? index : i, touches);
        }
    }
    return sum;
}

/* Two boxes that touched in the last frame may each have moved since. */
static uint64_t events_of(const loose_grid *self, uint32_t index) {
    const bp_box box = self->members[index].box;
    const float reach = 2 * self->speed;
    const int left = column_of(self, box.min_x - self->largest_side - reach);
    const int right = column_of(self, box.max_x + reach);
    const int top = row_of(self, box.min_y - self->largest_side - reach);
    const int bottom = row_of(self, box.max_y + reach);
    uint64_t sum = 0;
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            sum += events_in_cell(self, index, row * self->columns + column);
        }
    }
    return sum;
}

static uint64_t step_grid(void *state, const game *played) {
    loose_grid *self = state;
    for (size_t i = 0; i < played->awake_count; i++) {
        move_member(self, played->awake[i], played->boxes[played->awake[i]]);
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < played->awake_count; i++) {
        sum += events_of(self, played->awake[i]);
    }
    for (size_t i = 0; i < played->awake_count; i++) {
        member *moved = &self->members[played->awake[i]];
        moved->last_box = moved->box;
        moved->is_awake = false;
    }
    return sum;
}

static void close_grid(void *state) {
    loose_grid *self = state;
    free(self->heads);
    free(self->members);
    free(self);
}

const way by_loose_grid = {"A loose grid", open_grid, step_grid, close_grid};
