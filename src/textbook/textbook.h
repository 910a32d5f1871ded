/* The methods of this folder, each with its own source. The build
 * renames each file's find_pairs. */
#ifndef TEXTBOOK_H
#define TEXTBOOK_H

struct exercise;
typedef void exercise_fn(struct exercise *ex);

typedef struct textbook {
    exercise_fn *find_pairs;
    const char
        *file; /* its name; NULL for a student's, which tells its own */
    const unsigned char
        *source; /* NULL if it is to be read from that file */
} textbook;

extern const textbook textbook_brute, textbook_grid,
    textbook_centre_grid, textbook_quadtree, textbook_sweep;

#endif
