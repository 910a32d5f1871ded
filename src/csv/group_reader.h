/* Sorting a file's rows into groups, by the values of some columns. */
#ifndef GROUP_READER_H
#define GROUP_READER_H

#include "header.h"

/* Starts zeroed. A group's key is its values, each followed by GROUP_SEPARATOR. */
typedef struct group_reader {
    text_buffer keys; /* group g's is at key_starts[g] */
    uint32_t *key_starts;
    size_t count;
    uint32_t *slots; /* a hash table of group numbers plus one, at most half full */
    size_t slot_count;
    uint32_t *group_of; /* each row's; the caller makes room in it */
    text_buffer key;    /* of the row in hand */
} group_reader;

/* Sets group_of[row]. */
bool read_group(group_reader *self, const table *file, const field *fields, size_t row,
                bool is_guess, message *error);

/* Gives the world its groups. Of guessed columns, those with a single value are dropped first.
 * False when memory runs out. */
bool finish_groups(group_reader *self, table *file, bool is_guess, world *loaded);

void group_reader_free(group_reader *self);

#endif
