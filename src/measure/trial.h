/* One timed detection: what the race, the chart and `compare` all measure. */
#ifndef TRIAL_H
#define TRIAL_H

#include "finder.h"

/* Sums up a set of pairs in any order. Two different sets agree with a chance of about 2^-64. */
typedef struct fingerprint {
    uint64_t pairs, hash;
} fingerprint;

void fingerprint_add(fingerprint *sum, const bp_pair *pairs, size_t count);

/* Zeroed, it receives a search's pairs on any threads, through fingerprint_batch. */
typedef struct fingerprints {
    fingerprint by_worker[BP_MAX_THREADS];
} fingerprints;

bool fingerprint_batch(void *prints, const bp_pair *pairs, size_t count, uint32_t worker);
fingerprint fingerprint_total(const fingerprints *prints);

static inline bool same_pairs(fingerprint a, fingerprint b) {
    return a.pairs == b.pairs && a.hash == b.hash;
}

/* The checks that a search may make in one frame of the demo, so that the keys always answer: about
 * a tenth of a second's worth when it runs alone, and less when the frame holds several searches.
 * They are counts and not times, so that a frame is the same on every machine. Brute force fits
 * up to 10,000 and 5,000 boxes. */
enum { FRAME_BUDGET = 50000000, SHARED_BUDGET = 13000000 };

typedef struct trial {
    bp_status status; /* BP_OK, BP_OVER_BUDGET or an error */
    bp_counts counts;
    fingerprint found;
    double ms; /* the update, and the search with every pair delivered */
} trial;

/* Prepares the finder first, which is not timed. */
trial run_trial(const host *on, finder *method, const settings *chosen, const world *boxes,
                uint64_t budget);

void sort_doubles(double *values, size_t count);

/* Sorts the values. */
double median(double *values, size_t count);

#endif
