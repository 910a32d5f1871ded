#include "timing.h"

#include "rng.h"

#include <stdlib.h>

void hash_pairs(pair_hash *sum, const bp_pair *pairs, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash += mix_bits((uint64_t)pairs[i].b << 32 | pairs[i].a);
    }
    sum->hash += hash;
    sum->pairs += count;
}

bool hash_batch(void *prints, const bp_pair *pairs, size_t count, uint32_t worker) {
    hash_pairs(&((pair_hashes *)prints)->by_worker[worker], pairs, count);
    return true;
}

pair_hash total_hash(const pair_hashes *prints) {
    pair_hash total = {0};
    for (size_t i = 0; i < BP_MAX_THREADS; i++) {
        total.pairs += prints->by_worker[i].pairs;
        total.hash += prints->by_worker[i].hash;
    }
    return total;
}

timed_run time_method(const host *on, method_instance *method, const method_config *config,
                      const world *boxes, uint64_t budget) {
    pair_hashes found = {0};
    bp_search search = {
        .size = sizeof search, .on_pairs = hash_batch, .user = &found, .budget = budget};
    timed_run result = {.status = instance_prepare(method, on, config, boxes)};
    double start = on->now_ms();
    if (result.status == BP_OK) {
        result.status = instance_update(method, boxes);
    }
    if (result.status == BP_OK) {
        result.status = instance_search(method, &search, &result.counts);
    }
    result.ms = on->now_ms() - start;
    result.found = total_hash(&found);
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
