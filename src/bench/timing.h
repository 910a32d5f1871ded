/* The one routine that times a method. The frame, the race, the charts and `compare` all use it. */
#ifndef TIMING_H
#define TIMING_H

#include "method_instance.h"
#include "time_samples.h"

/* A fingerprint of a set of pairs: their number, and a hash that does not depend on their order.
 * Two different sets get the same fingerprint with a chance of about 2^-64. */
typedef struct pair_hash {
    uint64_t pairs, hash;
} pair_hash;

/* Adds the pairs to the fingerprint `sum`. */
void hash_pairs(pair_hash *sum, const bp_pair *pairs, size_t count);

/* One pair_hash for each thread of a search. Start it zeroed, pass it to the search with hash_batch
 * as the callback, and then add up the parts with total_hash. */
typedef struct pair_hashes {
    pair_hash by_worker[BP_MAX_THREADS];
} pair_hashes;

bool hash_batch(void *hashes, const bp_pair *pairs, size_t count, uint32_t worker);
pair_hash total_hash(const pair_hashes *hashes);

static inline bool same_pairs(pair_hash a, pair_hash b) {
    return a.pairs == b.pairs && a.hash == b.hash;
}

typedef struct timing_options {
    uint64_t budget;       /* the most checks to make; 0 for no limit */
    bp_pairs_fn *on_pairs; /* may be NULL */
    void *user;
    /* If not NULL, a detector that holds a second set of boxes, such as the walls of a game's
     * level. The pairs between the two sets are then found and timed too. */
    const bp_detector *level;
    /* Repeat the search for a few ms and average, to get a true time from a browser's clock. This
     * is ignored if the clock is precise, or is so coarse that no times are shown. */
    bool may_repeat;
} timing_options;

typedef struct timed_run {
    bp_status status; /* BP_OK, BP_OVER_BUDGET, BP_STOPPED or an error */
    bp_counts counts;
    pair_hash found;
    /* The time to update the method's structure, search it, and deliver every pair. */
    double ms;
    /* The extra time that was spent repeating the search; see `may_repeat`. */
    double repeats_ms;
} timed_run;

/* Whether the clock ticks so seldom that no time is worth showing. */
bool is_clock_too_coarse(void);

/* Runs the method on the boxes and times it. The instance is first set up for `config`, and that is
 * not timed. */
timed_run time_method(method_instance *instance, const method_config *config, const world *boxes,
                      timing_options options);

/* How one method did: a row of the race or of `compare`, or a point of a chart. */
typedef struct bench_result {
    method_config config;
    timed_run run; /* its `ms` is the typical time of many runs, not the time of one */
    size_t runs;
    time_samples times;
    size_t bytes;
} bench_result;

/* Times the method once, and again for as long as `spend_ms` lasts. The boxes move between runs,
 * because otherwise the processor would learn to predict every branch of a small scene, and the
 * times would be too low. Returns BP_OK or an error. */
bp_status sample_method(bench_result *result, method_instance *instance, world *boxes,
                        double spend_ms);

static inline bool finished(const bench_result *result) {
    return result->runs > 0 && result->run.status == BP_OK;
}

/* Whether run.ms is fit to be shown or compared; see time_samples.h. */
static inline bool has_settled_time(const bench_result *result) {
    return finished(result) && result->times.is_settled;
}

/* Whether the method has yet to run, or needs more runs for its time to settle. */
static inline bool needs_more_runs(const bench_result *result) {
    return result->runs == 0 || (finished(result) && !result->times.is_settled);
}

/* The sum of the checks and the node tests. */
static inline double total_tests(const bench_result *result) {
    return (double)(result->run.counts.checks + result->run.counts.node_tests);
}

#endif
