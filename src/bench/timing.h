/* One timed detection: what the race, the chart and `compare` all measure. */
#ifndef TIMING_H
#define TIMING_H

#include "method_instance.h"

/* Sums up a set of pairs in any order. Two different sets agree with a chance of about 2^-64. */
typedef struct pair_hash {
    uint64_t pairs, hash;
} pair_hash;

void hash_pairs(pair_hash *sum, const bp_pair *pairs, size_t count);

/* Zeroed, it receives a search's pairs on any threads, through hash_batch. */
typedef struct pair_hashes {
    pair_hash by_worker[BP_MAX_THREADS];
} pair_hashes;

bool hash_batch(void *prints, const bp_pair *pairs, size_t count, uint32_t worker);
pair_hash total_hash(const pair_hashes *prints);

static inline bool same_pairs(pair_hash a, pair_hash b) {
    return a.pairs == b.pairs && a.hash == b.hash;
}

typedef struct timed_run {
    bp_status status; /* BP_OK, BP_OVER_BUDGET or an error */
    bp_counts counts;
    pair_hash found;
    double ms; /* the update, and the search with every pair delivered */
} timed_run;

/* Prepares the finder first, which is not timed. */
timed_run time_method(const host *on, method_instance *method, const method_config *config,
                      const world *boxes, uint64_t budget);

void sort_doubles(double *values, size_t count);

/* Sorts the values. */
double median(double *values, size_t count);

#endif
