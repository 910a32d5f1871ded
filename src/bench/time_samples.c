#include "time_samples.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Slow runs need fewer samples: there are enough once their number, multiplied by the quickest
     * time, reaches this. */
    ENOUGH_MS = 100,
    MAX_UNSETTLED_RUNS = 60 /* after this many runs, a time settles even if it is still falling */
};

/* The times are still falling if the typical time of the older half, divided by that of the newer
 * half, is more than this ratio. */
static const double falling_ratio = 1.25;

static double typical_part(const time_samples *self, size_t first, size_t count) {
    double sorted[MAX_TIME_SAMPLES];
    memcpy(sorted, self->ms + first, count * sizeof *sorted);
    return typical_time(sorted, count);
}

static bool has_enough_samples(const time_samples *self) {
    if (self->count == MAX_TIME_SAMPLES) {
        return true;
    }
    double quickest = INFINITY;
    for (size_t i = 0; i < self->count; i++) {
        quickest = fmin(quickest, self->ms[i]);
    }
    return self->count >= 2 && quickest * (double)self->count >= ENOUGH_MS;
}

static bool are_times_falling(const time_samples *self) {
    const size_t half = self->count / 2;
    const double older = typical_part(self, 0, half);
    const double newer = typical_part(self, self->count - half, half);
    return older > newer * falling_ratio;
}

void add_time_sample(time_samples *self, double ms) {
    const bool holds_first_run = self->runs == 1;
    if (holds_first_run || self->count == MAX_TIME_SAMPLES) {
        self->count--;
        memmove(self->ms, self->ms + 1, self->count * sizeof *self->ms);
    }
    self->ms[self->count] = ms;
    self->count++;
    self->runs++;
    if (self->is_settled || !has_enough_samples(self)) {
        return;
    }
    self->is_settled = !are_times_falling(self) || self->runs >= MAX_UNSETTLED_RUNS;
}

double typical_sample(const time_samples *self) {
    return typical_part(self, 0, self->count);
}

static int compare_doubles(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    if (left < right) {
        return -1;
    }
    return left > right ? 1 : 0;
}

void sort_doubles(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
}

double median(double *values, size_t count) {
    assert(count > 0);
    sort_doubles(values, count);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double typical_time(double *values, size_t count) {
    assert(count > 0);
    /* About a quarter is left out at each end. The + 1 makes three values give their median. */
    const size_t left_out = (count + 1) / 4;
    double sum = 0;
    sort_doubles(values, count);
    for (size_t i = left_out; i < count - left_out; i++) {
        sum += values[i];
    }
    return sum / (double)(count - 2 * left_out);
}
