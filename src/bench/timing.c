#include "timing.h"

#include "os.h"
#include "rng.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

void hash_pairs(pair_hash *sum, const bp_pair *pairs, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash += mix_bits((uint64_t)pairs[i].b << 32 | pairs[i].a);
    }
    sum->hash += hash;
    sum->pairs += count;
}

bool hash_batch(void *hashes, const bp_pair *pairs, size_t count, uint32_t worker) {
    assert(worker < BP_MAX_THREADS);
    pair_hashes *self = hashes;
    hash_pairs(&self->by_worker[worker], pairs, count);
    return true;
}

pair_hash total_hash(const pair_hashes *hashes) {
    pair_hash total = {0};
    for (size_t i = 0; i < BP_MAX_THREADS; i++) {
        total.pairs += hashes->by_worker[i].pairs;
        total.hash += hashes->by_worker[i].hash;
    }
    return total;
}

typedef struct pair_receiver {
    timing_options options;
    pair_hashes found;
} pair_receiver;

static bool receive_pairs(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    pair_receiver *self = user;
    hash_batch(&self->found, pairs, count, worker);
    if (!self->options.on_pairs) {
        return true;
    }
    return self->options.on_pairs(self->options.user, pairs, count, worker);
}

static timed_run run_once(method_instance *instance, const world *boxes, timing_options options) {
    pair_receiver receiver = {.options = options};
    const bp_search search = {.size = sizeof search,
                              .on_pairs = receive_pairs,
                              .user = &receiver,
                              .budget = options.budget};
    const double start = now_ms();
    timed_run run = {.status = instance_update(instance, boxes)};
    if (run.status == BP_OK) {
        run.status = instance_search(instance, &search, &run.counts);
    }
    if (run.status == BP_OK && options.level) {
        run.status = bp_find_pairs_between(instance->detector, options.level, &search, NULL);
    }
    run.ms = instance->config.method->is_plugin ? instance->plugin_ms : now_ms() - start;
    run.found = total_hash(&receiver.found);
    return run;
}

/* A browser's clock is too coarse for most searches. There the search is repeated until several
 * ticks have passed, and the time is the mean. */
timed_run time_method(method_instance *instance, const method_config *config, const world *boxes,
                      timing_options options) {
    const bp_status status = instance_prepare(instance, config, boxes);
    if (status != BP_OK) {
        return (timed_run){.status = status};
    }
    enum { BATCH_TICKS = 6, MAX_BATCH_MS = 3 };
    const double batch_ms = fmin(BATCH_TICKS * clock_tick_ms(), MAX_BATCH_MS);
    const double start = now_ms();
    timed_run run = run_once(instance, boxes, options);
    if (run.status != BP_OK) {
        return run;
    }
    options.on_pairs = NULL;
    for (int runs = 2; run.ms + run.repeats_ms < batch_ms; runs++) {
        run_once(instance, boxes, options);
        const double elapsed = now_ms() - start;
        run.ms = elapsed / runs;
        run.repeats_ms = elapsed - run.ms;
    }
    return run;
}

bp_status sample_method(bench_result *result, method_instance *instance, world *boxes,
                        double spend_ms) {
    const double until = now_ms() + spend_ms;
    size_t kept;
    do {
        result->run = time_method(instance, &result->config, boxes,
                                  (timing_options){.budget = SHARED_BUDGET});
        /* The first run pays for the method's memory, so the second takes its place. */
        kept = result->runs > 1 ? result->runs : 1;
        result->samples[(kept - 1) % MAX_TIME_SAMPLES] = result->run.ms;
        result->runs++;
        world_step(boxes, &(thread_pool){0});
    } while (finished(result) && now_ms() < until);
    double sorted[MAX_TIME_SAMPLES];
    memcpy(sorted, result->samples, sizeof sorted);
    result->run.ms = typical_time(sorted, kept < MAX_TIME_SAMPLES ? kept : MAX_TIME_SAMPLES);
    return result->run.status < 0 ? result->run.status : BP_OK;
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
    const size_t left_out = (count + 1) / 4;
    double sum = 0;
    sort_doubles(values, count);
    for (size_t i = left_out; i < count - left_out; i++) {
        sum += values[i];
    }
    return sum / (double)(count - 2 * left_out);
}
