/* Which columns of a box file hold the boxes and what goes with them, going by their titles. */
#ifndef COLUMNS_H
#define COLUMNS_H

#include "box_file.h"
#include "tokenizer.h"

#define NO_COLUMN SIZE_MAX

/* The title of a name column in which \xNN and a leading apostrophe are escapes. */
#define ESCAPED_NAME_TITLE "name (escaped)"

/* For each box_form, the titles that a saved file gives to the box's four columns. */
extern const char *const form_titles[3][4];

/* Each size_t that is not a count is a column's index, or NO_COLUMN. */
typedef struct columns {
    box_form form;
    size_t box[8];    /* the columns of the box's numbers, alternating between x and y */
    size_t box_count; /* 4, or 8 for four corners */
    size_t velocity[2];
    size_t filter[2];       /* the layers and the mask */
    layer_meaning layer_is; /* LAYER_UNSTATED if neither the title nor an option says */
    size_t name;
    /* The z column, and the depth or max z column. If a file has both, each must have the same
     * value in every row, or else the boxes are 3D and the file is refused. */
    size_t depth[2];
    size_t label; /* a class, or ImageJ's Label; read only to spot a row such as "Mean" */
    /* True if the header has a class column as well as x,y,w,h. The label files of the YOLO object
     * detector have those columns, and in them x,y is the centre and not a corner. */
    bool may_be_yolo;
    size_t groups[MAX_GROUP_COLUMNS]; /* from --group, or else guessed from the titles */
    size_t group_count;
    size_t box_titles; /* how many titles name a part of a box, whether or not they make one */
} columns;

typedef struct column_list {
    size_t count;
    size_t columns[MAX_COLUMNS];
} column_list;

/* Columns that give nothing to a box, but whose values can make the reader refuse the file. This
 * struct is too large for the stack. */
typedef struct checked_columns {
    column_list angles, headings; /* the values must be 0, since boxes cannot be rotated */
    /* Columns with titles such as "video" that are not among the group columns. Each must have the
     * same value in all the rows of a group. */
    column_list scenes;
} checked_columns;

/* Whether the titles give a box's position and size in exactly one way. On failure
 * `found->box_titles` is still set, and `found->box_count` is 0 if they give no box, or above 0 if
 * they give several. */
bool find_box_columns(const record *titles, const read_options *options, columns *found,
                      message *error);

/* Finds the columns of the box and of all that goes with it, such as its velocity and name. `list`
 * holds the names from --columns, or is NULL. `checked` must be empty on entry. */
bool find_columns(const record *titles, const record *list, const read_options *options,
                  columns *found, checked_columns *checked, message *error);

bool is_used_column(const columns *self, size_t column);

#endif
