/* What a box file's columns mean, from their names. */
#ifndef COLUMNS_H
#define COLUMNS_H

#include "record.h"

/* The numbers of a row, in this order. The extent is a size or, for corners, the max. */
enum { COLUMN_X, COLUMN_Y, COLUMN_X_EXTENT, COLUMN_Y_EXTENT, COLUMN_VX, COLUMN_VY, NUMBER_COLUMNS };

typedef enum box_form { CORNER_AND_SIZE, TWO_CORNERS, CENTRE_AND_SIZE } box_form;

/* A column that is read only on request. */
typedef struct extra_column {
    size_t times; /* that the header has it */
    size_t at;    /* its first cell */
} extra_column;

typedef struct columns {
    box_form form;
    size_t numbers;                 /* 4, or 6 with a velocity */
    size_t at[NUMBER_COLUMNS];      /* their cells */
    char title[NUMBER_COLUMNS][32]; /* their names as written, for messages */
    bool named;
    size_t name_at;
    size_t count; /* cells, up to the last that has a name */
    size_t width; /* cells, including any after those */
    size_t known; /* names that meant something, even if the whole did not */

    extra_column layers, mask;
    extra_column group; /* the one that was asked for, or else one named like a frame or image */
    phrase group_title;
    phrase titles; /* all that fit, for messages */
} columns;

/* What the command line says about a file. Zeroed, it goes by the header alone. */
typedef struct reading {
    const columns *given; /* NULL to go by the header */
    bool layers;          /* its layers and mask columns are filters */
    const char *group;    /* the column that tells its scenes apart, or NULL */
} reading;

/* Reads a header. Names that mean nothing are extra columns. `group` may be NULL. */
bool columns_from_header(const record *header, const char *group, columns *meaning, message *error);

/* Reads a list such as "_,x,y,w,h", in which every name must mean something or be asked for. */
bool columns_from_list(const char *list, const reading *asked, columns *meaning, message *error);

#endif
