#include "trial.h"

#include "rng.h"

#include <stdlib.h>

void fingerprint_add(fingerprint *sum, const bp_pair *pairs, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash += mix_bits((uint64_t)pairs[i].b << 32 | pairs[i].a);
    }
    sum->hash += hash;
    sum->pairs += count;
}

bp_options options_on(const host *on, bp_options options) {
    options.size = sizeof options;
    options.parallel_for = on->team.parallel_for;
    options.parallel_user = on->team.user;
    options.threads = on->team.threads;
    return options;
}

static bool add_batch(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    fingerprint_add((fingerprint *)user + worker, pairs, count);
    return true;
}

trial run_trial(const host *on, bp_detector *detector, const bp_box *boxes, size_t count,
                uint64_t budget) {
    fingerprint by_worker[BP_MAX_THREADS] = {{0}};
    bp_search search = {
        .size = sizeof search, .on_pairs = add_batch, .user = by_worker, .budget = budget};
    trial result = {0};
    double start = on->now_ms();
    result.status = bp_update(detector, boxes, count);
    if (result.status == BP_OK) {
        result.status = bp_find_pairs(detector, &search, &result.counts);
    }
    result.ms = on->now_ms() - start;
    for (size_t i = 0; i < BP_MAX_THREADS; i++) {
        result.found.pairs += by_worker[i].pairs;
        result.found.hash += by_worker[i].hash;
    }
    return result;
}

static int compare_doubles(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

void sort_doubles(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
}

double median(double *values, size_t count) {
    sort_doubles(values, count);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
