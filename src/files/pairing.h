/* The columns that say which rows may pair: filters and groups. They are read on request, and
 * otherwise earn a warning. */
#ifndef PAIRING_H
#define PAIRING_H

#include "doubts.h"
#include "value_set.h"
#include "world.h"

/* Set the first three fields, and zero the rest. */
typedef struct pairing {
    const reading *asked;
    const columns *meaning;
    doubts *unsure;

    value_set values;
    uint32_t *group_of; /* each row's; the reader makes room in it, as in the world's filters */
    bool has_repeats;
} pairing;

/* Whether the columns that were asked for are there, each once. */
bool check_pairing_columns(const pairing *self, message *error);

/* Reads the cells of the row that is about to become box number `made->count`. */
bool read_pairing(pairing *self, const field *cells, size_t line, world *made, message *error);

/* After the last row, gives the world its groups. */
bool finish_pairing(pairing *self, world *made, message *error);

/* Adds to `note` a warning for each kind of column that is there, and was not asked for. */
void warn_of_pairing(const pairing *self, const char *label, message *note);

void pairing_free(pairing *self);

#endif
