/* A world may hold many separate scenes, such as the frames of a recording. The boxes of one scene
 * are a group. Groups are numbered in the order in which they first appear in the file, and none is
 * empty. */
#ifndef GROUPS_H
#define GROUPS_H

#include "text.h"
#include "world.h"

enum { MAX_GROUP_COLUMNS = 8 };

/* ASCII's unit separator. */
#define GROUP_SEPARATOR "\x1F"

typedef struct grouping {
    size_t column_count;
    /* The titles of the columns that tell the groups apart. A guessed column with only one value
     * has the title "". */
    short_string titles[MAX_GROUP_COLUMNS];
    bool is_guess; /* the columns were guessed from their titles, so the user must be asked */
    size_t count;
    size_t largest; /* the index of the group with the most boxes */
    /* `rows` holds the boxes' indices, group by group, and in rising order within a group. Group g
     * runs from rows[starts[g]] up to, but not including, rows[starts[g + 1]]. */
    uint32_t *rows, *starts;
    /* A group's key is a string of its values in the group columns, each ended by GROUP_SEPARATOR.
     * Group g's key begins at offset key_starts[g] in `keys`. */
    text_buffer keys;
    uint32_t *key_starts;
} grouping;

/* Fills in `rows`, `starts` and `largest` from each row's group. False when memory runs out. */
bool list_group_rows(grouping *self, const uint32_t *group_of, size_t rows);

/* Frees the grouping and its arrays. `self` may be NULL. */
void grouping_free(grouping *self);

static inline size_t group_size(const grouping *self, size_t group) {
    return self->starts[group + 1] - self->starts[group];
}

static inline const uint32_t *group_rows(const grouping *self, size_t group) {
    return self->rows + self->starts[group];
}

static inline const char *group_key(const grouping *self, size_t group) {
    return self->keys.text + self->key_starts[group];
}

/* A group's value in one column. It ends at GROUP_SEPARATOR. */
const char *group_value(const grouping *self, size_t group, size_t column);

/* The titles of the group columns, such as "video and frame". */
short_string describe_group_columns(const grouping *self);

/* A group's values with their titles, such as "video a, frame 17". */
short_string describe_group(const grouping *self, size_t group);

/* Copies one group's boxes, with the bounds of `all`; a world with no groups is copied whole.
 * False, with `scene` empty, when memory runs out. */
bool copy_group(world *scene, const world *all, size_t group);

/* The number of boxes in the largest scene. */
size_t largest_group_size(const world *all);

#endif
