/* What a box file's columns mean, from their names. */
#ifndef COLUMNS_H
#define COLUMNS_H

#include "record.h"

/* The numbers of a row, in this order. The extent is a size or, for corners, the max. */
enum { COLUMN_X, COLUMN_Y, COLUMN_X_EXTENT, COLUMN_Y_EXTENT, COLUMN_VX, COLUMN_VY, NUMBER_COLUMNS };

typedef enum box_form { CORNER_AND_SIZE, TWO_CORNERS, CENTRE_AND_SIZE } box_form;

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
} columns;

/* Reads a header. Names that mean nothing are extra columns. */
bool columns_from_header(const record *header, columns *meaning, message *error);

/* Reads a list such as "_,x,y,w,h", in which every name must mean something. */
bool columns_from_list(const char *list, columns *meaning, message *error);

#endif
