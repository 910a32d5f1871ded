/* The one routine that times a method. The frame, the race, the charts and `compare` all use it. */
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

bool hash_batch(void *hashes, const bp_pair *pairs, size_t count, uint32_t worker);
pair_hash total_hash(const pair_hashes *hashes);

static inline bool same_pairs(pair_hash a, pair_hash b) {
    return a.pairs == b.pairs && a.hash == b.hash;
}

typedef struct timing_options {
    uint64_t budget;       /* of checks; 0 for no limit */
    bp_pairs_fn *on_pairs; /* may be NULL */
    void *user;
    const bp_detector *level; /* if not NULL, the boxes' pairs with these are found too */
    bool may_repeat;          /* for a true time under a browser's clock, at a cost of about 4 ms */
} timing_options;

typedef struct timed_run {
    bp_status status; /* BP_OK, BP_OVER_BUDGET, BP_STOPPED or an error */
    bp_counts counts;
    pair_hash found;
    double ms;         /* of the update, and of the search with every pair delivered */
    double repeats_ms; /* spent on running it again, because the clock is too coarse for one run */
} timed_run;

/* Whether the clock ticks so seldom that no time is worth showing. */
bool is_clock_too_coarse(void);

/* Prepares the instance first, which is not timed. */
timed_run time_method(method_instance *instance, const method_config *config, const world *boxes,
                      timing_options options);

enum { MAX_TIME_SAMPLES = 15 };

/* How one method did: a row of the race or of `compare`, or a point of a chart. */
typedef struct bench_result {
    method_config config;
    timed_run run; /* the latest, but with the typical time */
    size_t runs;
    double samples[MAX_TIME_SAMPLES];
    size_t bytes;
} bench_result;

/* Times the method once, and again for as long as `spend_ms` lasts. The boxes move between runs,
 * or the processor would learn a small scene's branches by heart. Returns BP_OK or an error. */
bp_status sample_method(bench_result *result, method_instance *instance, world *boxes,
                        double spend_ms);

static inline bool finished(const bench_result *result) {
    return result->runs > 0 && result->run.status == BP_OK;
}

/* Its checks and node tests. */
static inline double total_tests(const bench_result *result) {
    return (double)(result->run.counts.checks + result->run.counts.node_tests);
}

void sort_doubles(double *values, size_t count);

/* Sorts the values. */
double median(double *values, size_t count);

/* The mean of the middle half. It ignores outliers as a median does, but is finer than the clock's
 * tick. It sorts the values. */
double typical_time(double *values, size_t count);

#endif
