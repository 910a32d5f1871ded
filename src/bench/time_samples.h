/* The times of repeated runs, and whether they have settled. The first run allocates memory, and a
 * browser optimises the code during the next few, so early times can be many times too long.
 * The window shows, ranks or quotes a time only once it has settled. */
#ifndef TIME_SAMPLES_H
#define TIME_SAMPLES_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_TIME_SAMPLES = 15 };

/* What is shown in place of a time that has not settled. */
#define MEASURING_TEXT "measuring…"

/* Starts zeroed. Zero it again when what is being timed changes. */
typedef struct time_samples {
    double ms[MAX_TIME_SAMPLES]; /* the latest times, oldest first */
    size_t count;                /* how many times `ms` holds */
    size_t runs;                 /* how many times were ever added */
    /* There are enough times, and they have stopped falling. Once true, it stays true. */
    bool is_settled;
} time_samples;

/* Adds the time of a run. The second run's time replaces the first's. */
void add_time_sample(time_samples *self, double ms);

/* The typical_time of the samples, of which there must be at least one. */
double typical_sample(const time_samples *self);

void sort_doubles(double *values, size_t count);

/* Returns the median, and leaves the values sorted. */
double median(double *values, size_t count);

/* The mean of the middle half. It ignores outliers as a median does, but is finer than the clock's
 * tick. It sorts the values. */
double typical_time(double *values, size_t count);

#endif
