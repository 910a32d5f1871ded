/* What a box file's columns mean, from their titles. */
#ifndef COLUMNS_H
#define COLUMNS_H

#include "box_file.h"
#include "tokenizer.h"

#define NO_COLUMN SIZE_MAX

/* The title of a name column in which \xNN and a leading apostrophe are escapes. */
#define ESCAPED_NAME_TITLE "name (escaped)"

/* The titles that saving writes, by box_form. */
extern const char *const form_titles[3][4];

/* Each number is a column's index, or NO_COLUMN. */
typedef struct columns {
    box_form form;
    size_t box[8];    /* x and y in turn */
    size_t box_count; /* 4, or 8 for four corners */
    size_t velocity[2], filter[2];
    size_t name;
    size_t angle, depth[2];           /* the angle must be zero, and the depths must not vary */
    size_t groups[MAX_GROUP_COLUMNS]; /* from --group, or else guessed from the titles */
    size_t group_count;
    size_t box_titles; /* how many titles name a part of a box, whether or not they make one */
} columns;

/* Whether these titles place a box. If not, `found->box_titles` is still set. */
bool find_box_columns(const record *titles, columns *found, message *error);

/* Finds every column. `list` is that of --columns, or NULL. */
bool find_columns(const record *titles, const record *list, const read_options *options,
                  columns *found, message *error);

bool is_used_column(const columns *self, size_t column);

#endif
