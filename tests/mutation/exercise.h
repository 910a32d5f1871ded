/* The calls of an exercise, as search.c provides them. It shares nothing with the real header. */
#ifndef EXERCISE_H
#define EXERCISE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct box {
    float min_x, min_y, max_x, max_y;
} box;

typedef struct exercise {
    const box *boxes;
    int count;
    box world;
    int columns, rows, capacity, depth;
} exercise;

enum { NO_BOX = -1 };

void find_pairs(exercise *ex);

bool check(exercise *ex, int a, int b);
void report(exercise *ex, int a, int b);
void *lend(exercise *ex, size_t count, size_t size);

#define grid_columns(ex) ((ex)->columns)
#define grid_rows(ex) ((ex)->rows)
#define node_capacity(ex) ((ex)->capacity)
#define max_depth(ex) ((ex)->depth)

void draw_cell(exercise *ex, box area, int depth, int boxes);
void draw_sweep(exercise *ex, bool along_y, float at);
void narrate(exercise *ex, int about, const char *format, ...);

#endif
