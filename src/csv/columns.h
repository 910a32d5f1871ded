/* What a box file's columns mean, from their titles. */
#ifndef COLUMNS_H
#define COLUMNS_H

#include "box_file.h"
#include "record.h"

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
    size_t angle, depth[2]; /* the first must be zero, and the other two must not vary */
    size_t groups[MAX_GROUP_COLUMNS],
        group_count; /* as asked for, or else as their titles suggest */
    size_t known;    /* how many titles meant something */
} columns;

/* Whether these titles place a box. If not, `found->known` is still set. */
bool find_box_columns(const record *titles, columns *found, message *error);

/* Finds every column. With --columns, the list's names first replace those in `titles`. */
bool find_columns(record *titles, const record *list, const read_options *options, columns *found,
                  message *error);

bool is_used_column(const columns *self, size_t column);

#endif
