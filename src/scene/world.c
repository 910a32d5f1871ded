#include "world.h"

#include "groups.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Gives up one reference, and frees the file if that was the last. */
static void release_source(source_file *source) {
    assert(source->references > 0);
    source->references--;
    if (source->references == 0) {
        free(source->comments.text);
        free(source->text.text);
        free(source->text_starts);
        free(source->boxes);
        free(source);
    }
}

void world_free(world *self) {
    free(self->boxes);
    free(self->motions);
    free(self->filters);
    grouping_free(self->groups);
    free(self->enclosures);
    free(self->enclosure_of);
    free(self->source_rows);
    if (self->source) {
        release_source(self->source);
    }
    *self = (world){0};
}

/* A malloc'd copy of `count` items: those at `rows`, or the first ones if that is NULL. Returns
 * NULL if there are none, and also clears *ok when memory runs out. */
static void *copy_items(const void *items, size_t size, const uint32_t *rows, size_t count,
                        bool *ok) {
    if (!items || count == 0) {
        return NULL;
    }
    char *copy = malloc(count * size);
    if (!copy) {
        *ok = false;
        return NULL;
    }
    if (!rows) {
        memcpy(copy, items, count * size);
        return copy;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(copy + i * size, (const char *)items + rows[i] * size, size);
    }
    return copy;
}

bool world_copy_rows(world *copy, const world *original, const uint32_t *rows, size_t count) {
    bool ok = true;
    *copy = (world){
        .bounds = original->bounds, .count = count, .enclosure_count = original->enclosure_count};
    copy->boxes = copy_items(original->boxes, sizeof(bp_box), rows, count, &ok);
    copy->motions = copy_items(original->motions, sizeof(motion), rows, count, &ok);
    copy->filters = copy_items(original->filters, sizeof(bp_filter), rows, count, &ok);
    copy->enclosures =
        copy_items(original->enclosures, sizeof(bp_box), NULL, original->enclosure_count, &ok);
    copy->enclosure_of = copy_items(original->enclosure_of, sizeof(uint16_t), rows, count, &ok);
    /* `rows` is given only for an unedited world, in which box i is row i of the file. */
    const uint32_t *source_rows = rows ? rows : original->source_rows;
    copy->source_rows = copy_items(source_rows, sizeof(uint32_t), NULL, count, &ok);
    share_source(copy, original);
    if (!ok) {
        world_free(copy);
    }
    return ok;
}

bool world_copy(world *copy, const world *original) {
    return world_copy_rows(copy, original, NULL, original->count);
}

bool world_copy_still(world *copy, const world *original) {
    return world_copy(copy, &(world){.bounds = original->bounds,
                                     .count = original->count,
                                     .boxes = original->boxes,
                                     .filters = original->filters});
}

void share_source(world *copy, const world *original) {
    copy->source = original->source;
    if (copy->source) {
        copy->source->references++;
    }
}

const char *box_name(const world *self, size_t index) {
    const uint32_t row = source_row(self, index);
    if (!has_names(self) || row == BP_NONE) {
        return "";
    }
    return row_text(self->source, row, /*index=*/0);
}

/* A float is good for six decimal digits. Any more would show 0.1 as 0.100000001. */
static double round_to_six_digits(float value) {
    return strtod(format("%.6g", value).text, NULL);
}

short_string file_coordinate(const world *self, size_t axis, float value) {
    assert(axis < 2);
    const double origin = self->source ? self->source->origin[axis] : 0;
    return format("%.15g", origin + round_to_six_digits(value));
}

size_t world_bytes(const world *self) {
    size_t per_box = sizeof(bp_box);
    if (self->motions) {
        per_box += sizeof(motion);
    }
    if (self->filters) {
        per_box += sizeof(bp_filter);
    }
    if (self->enclosure_of) {
        per_box += sizeof(uint16_t);
    }
    if (self->source_rows) {
        per_box += sizeof(uint32_t);
    }
    size_t bytes = self->count * per_box + self->enclosure_count * sizeof(bp_box);
    if (self->source) {
        const size_t per_row = sizeof(bp_box) + sizeof(uint32_t);
        bytes += self->source->text.size + self->source->rows * per_row;
    }
    return bytes;
}

bp_box box_around(bp_box a, bp_box b) {
    return (bp_box){fminf(a.min_x, b.min_x), fminf(a.min_y, b.min_y), fmaxf(a.max_x, b.max_x),
                    fmaxf(a.max_y, b.max_y)};
}

bp_box box_overlap(bp_box a, bp_box b) {
    return (bp_box){fmaxf(a.min_x, b.min_x), fmaxf(a.min_y, b.min_y), fminf(a.max_x, b.max_x),
                    fminf(a.max_y, b.max_y)};
}

/* Unlike fminf and fmaxf, these two are single instructions. */
static float lesser(float a, float b) {
    return a < b ? a : b;
}

static float greater(float a, float b) {
    return a > b ? a : b;
}

bp_box world_extent(const world *self) {
    if (self->count == 0) {
        return (bp_box){0};
    }
    bp_box all = self->boxes[0];
    for (size_t i = 1; i < self->count; i++) {
        const bp_box box = self->boxes[i];
        all.min_x = lesser(box.min_x, all.min_x);
        all.min_y = lesser(box.min_y, all.min_y);
        all.max_x = greater(box.max_x, all.max_x);
        all.max_y = greater(box.max_y, all.max_y);
    }
    return all;
}

/* Moves a box along one axis. Its path is reflected off the walls as often as it meets them, so
 * even a box that is faster than the world is wide keeps its speed and stays inside. */
static void move_on_axis(float *min, float *max, float *velocity, float size, float low,
                         float high) {
    if (*velocity == 0) {
        return;
    }
    float moved = *min + *velocity;
    if (moved >= low && moved + size <= high) {
        *min = moved;
        *max = moved + size;
        return;
    }
    /* `size` is infinite if the box is longer than FLT_MAX. A double can hold that length. */
    double length = isfinite(size) ? (double)size : (double)*max - (double)*min;
    double free_length = (double)high - (double)low - length;
    if (free_length <= 0) {
        return;
    }
    double travel = (double)*min - (double)low + (double)*velocity;
    /* The path repeats after one trip to the high wall and back, so only the remainder after whole
     * trips matters. Taking the absolute value reflects the path off the low wall. */
    double along_trip = fmod(fabs(travel), 2 * free_length);
    const bool is_on_way_back = along_trip > free_length;
    const bool passed_low_wall = travel < 0;
    /* Passing the low wall reverses the box, and so does being on the way back. If both are true,
     * they cancel. */
    if (passed_low_wall != is_on_way_back) {
        *velocity = -*velocity;
    }
    double position = (double)low + (is_on_way_back ? 2 * free_length - along_trip : along_trip);
    *min = (float)fmin(position, high);
    *max = (float)fmin((double)*min + length, high);
}

static inline void move_box(bp_box *box, motion *moving, const bp_box *walls) {
    float x = box->min_x + moving->vx;
    float y = box->min_y + moving->vy;
    bp_box moved = {x, y, x + moving->width, y + moving->height};
    /* The usual case: the box meets no wall, and moves on both axes, so vx * vy is not 0. */
    if (x >= walls->min_x && y >= walls->min_y && moved.max_x <= walls->max_x &&
        moved.max_y <= walls->max_y && moving->vx * moving->vy != 0) {
        *box = moved;
        return;
    }
    move_on_axis(&box->min_x, &box->max_x, &moving->vx, moving->width, walls->min_x, walls->max_x);
    move_on_axis(&box->min_y, &box->max_y, &moving->vy, moving->height, walls->min_y, walls->max_y);
}

typedef struct step_job {
    const world *all;
    uint32_t tasks;
} step_job;

static void step_task(void *context, uint32_t task) {
    const step_job *job = context;
    /* A copy, so that the compiler knows that moving a box cannot change the bounds. */
    const world self = *job->all;
    const size_t start = task_start(self.count, task, job->tasks);
    const size_t end = task_start(self.count, task + 1, job->tasks);
    if (!self.enclosure_of) {
        for (size_t i = start; i < end; i++) {
            move_box(&self.boxes[i], &self.motions[i], &self.bounds);
        }
        return;
    }
    for (size_t i = start; i < end; i++) {
        const uint16_t enclosure = self.enclosure_of[i];
        const bp_box *walls =
            enclosure == NO_ENCLOSURE ? &self.bounds : &self.enclosures[enclosure];
        move_box(&self.boxes[i], &self.motions[i], walls);
    }
}

void world_step(world *self, const thread_pool *pool) {
    if (self->motions) {
        step_job job = {.all = self, .tasks = count_tasks(pool, self->count)};
        run_tasks(pool, job.tasks, step_task, &job);
    }
}
