/* Many scenes in one world, such as the frames of a recording. Groups are numbered in order of
 * first appearance, and none is empty. */
#ifndef GROUPS_H
#define GROUPS_H

#include "text.h"
#include "world.h"

enum { MAX_GROUP_COLUMNS = 8 };

/* It follows each of a group's values. */
#define GROUP_SEPARATOR "\x1F"

typedef struct grouping {
    size_t column_count;
    short_string
        titles[MAX_GROUP_COLUMNS]; /* of the columns that they go by; "" if one plays no part */
    bool is_guess;                 /* from those titles, so the user must be asked */
    size_t count;
    size_t largest;
    /* Group g is the boxes rows[starts[g]] up to rows[starts[g + 1]], in rising order. */
    uint32_t *rows, *starts;
    char *values; /* group g's are at values + value_starts[g] */
    uint32_t *value_starts;
} grouping;

/* Given `count`, and each row's group, fills in the rows. False when memory runs out. */
bool gather_rows(grouping *self, const uint32_t *group_of, size_t rows);

/* NULL is allowed. */
void grouping_free(grouping *self);

static inline size_t group_size(const grouping *self, size_t group) {
    return self->starts[group + 1] - self->starts[group];
}

static inline const uint32_t *group_rows(const grouping *self, size_t group) {
    return self->rows + self->starts[group];
}

/* One column's value among a group's values. */
const char *group_value(const char *values, size_t column);

/* "video and frame" */
short_string describe_group_columns(const grouping *self);

/* "video a, frame 17" */
short_string describe_group(const grouping *self, size_t group);

/* Copies one group's boxes, within the bounds of all; a world with no groups is copied whole.
 * False, with `scene` empty, when memory runs out. */
bool copy_group(world *scene, const world *all, size_t group);

/* The number of boxes in the largest scene. */
size_t largest_group_size(const world *all);

#endif
