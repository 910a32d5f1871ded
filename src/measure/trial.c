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

bool fingerprint_batch(void *prints, const bp_pair *pairs, size_t count, uint32_t worker) {
    fingerprint_add(&((fingerprints *)prints)->by_worker[worker], pairs, count);
    return true;
}

fingerprint fingerprint_total(const fingerprints *prints) {
    fingerprint total = {0};
    for (size_t i = 0; i < BP_MAX_THREADS; i++) {
        total.pairs += prints->by_worker[i].pairs;
        total.hash += prints->by_worker[i].hash;
    }
    return total;
}

trial run_trial(const host *on, finder *method, const settings *chosen, const world *boxes,
                uint64_t budget) {
    fingerprints found = {0};
    bp_search search = {
        .size = sizeof search, .on_pairs = fingerprint_batch, .user = &found, .budget = budget};
    trial result = {.status = finder_prepare(method, on, chosen, boxes)};
    double start = on->now_ms();
    if (result.status == BP_OK) {
        result.status = finder_update(method, boxes);
    }
    if (result.status == BP_OK) {
        result.status = finder_search(method, &search, &result.counts);
    }
    result.ms = on->now_ms() - start;
    result.found = fingerprint_total(&found);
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
