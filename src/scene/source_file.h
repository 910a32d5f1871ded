/* What a world keeps of the file that it was read from, so that saving loses nothing. */
#ifndef SOURCE_FILE_H
#define SOURCE_FILE_H

#include "array.h"

#include <broadphase.h>

typedef enum box_form { CORNER_AND_SIZE, TWO_CORNERS, CENTRE_AND_SIZE } box_form;

/* It does not change once the file is read. Copies of a world share it. */
typedef struct source_file {
    size_t references;
    box_form form;
    double origin[2]; /* the file's x and y at the world's 0,0 */
    bool has_names;
    bool has_world;       /* among its comments */
    bool saves_whole;     /* saving keeps all that the file holds */
    text_buffer comments; /* the lines above the header */

    /* Two strings for each row: its name, and its numbers as they were written, each followed by a
     * comma. The numbers, and `boxes`, are kept only for a world that may be saved. */
    text_buffer text;
    uint32_t *text_starts;
    bp_box *boxes;
    size_t rows;
} source_file;

static inline const char *row_name(const source_file *self, size_t row) {
    return self->text.text + self->text_starts[row];
}

static inline const char *row_numbers(const source_file *self, size_t row) {
    return row_name(self, row) + strlen(row_name(self, row)) + 1;
}

#endif
