/* What a world keeps of the file that it was read from, so that saving loses nothing. */
#ifndef SOURCE_FILE_H
#define SOURCE_FILE_H

#include "array.h"
#include "text.h"

#include <broadphase.h>

typedef enum box_form { CORNER_AND_SIZE, TWO_CORNERS, CENTRE_AND_SIZE } box_form;

/* A source_file does not change once the file is read, so copies of a world share it. */
typedef struct source_file {
    size_t references;
    box_form form;
    double origin[2]; /* the file's x and y at the world's 0,0 */
    bool has_names;
    bool has_world; /* it has a "# world" comment */
    /* Words for something in the file that saving would lose, such as "its groups"; or "" if
     * nothing would be lost. */
    short_string lost_by_saving;
    text_buffer comments; /* the lines above the rows, each ended by '\0' */

    /* For each row, its name and then its numbers as they were written, each ended by '\0'. */
    text_buffer text;
    uint32_t *text_starts;
    /* How many numbers `text` has for each row: 4, or 6 with a velocity, or 0 if they are not
     * kept. */
    size_t numbers_per_row;
    bp_box *boxes; /* as they were read; NULL if the numbers are not kept */
    size_t rows;
} source_file;

/* One of a row's strings: index 0 is its name, and 1 onwards are its numbers. */
static inline const char *row_text(const source_file *self, size_t row, size_t index) {
    const char *text = self->text.text + self->text_starts[row];
    for (size_t i = 0; i < index; i++) {
        text += strlen(text) + 1; /* skips a string and its '\0' */
    }
    return text;
}

#endif
