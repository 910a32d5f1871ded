#include "timing.h"

#include "clock.h"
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

/* Runs are repeated for this many ticks of a browser's clock, or for this long if that is less. */
enum { BATCH_TICKS = 6, MAX_BATCH_MS = 3 };

bool is_clock_too_coarse(void) {
    return clock_tick_ms() > MAX_BATCH_MS / 2.0;
}

/* A search that has been run once, and is run again for a finer time. */
typedef struct batch {
    method_instance *instance;
    const world *boxes;
    timing_options options;
    double first_start;
    double length_ms;
} batch;

/* Readings are whole ticks, give or take a rounding error, so a limit must lie between two. */
static bool has_reached(double elapsed_ms, double limit_ms) {
    return elapsed_ms > limit_ms - clock_tick_ms() / 2;
}

/* Counts the runs from one tick to a later one, which is exact to within one run. */
static void time_short_runs(const batch *self, timed_run *first) {
    double start = now_ms();
    while (start == self->first_start) {
        run_once(self->instance, self->boxes, self->options);
        start = now_ms();
    }
    double now = start;
    int runs = 0;
    while (!has_reached(now - start, self->length_ms)) {
        run_once(self->instance, self->boxes, self->options);
        runs++;
        now = now_ms();
    }
    first->ms = (now - start) / runs;
    /* On average, half of the first tick had passed before the first run. */
    first->repeats_ms = now - self->first_start - clock_tick_ms() / 2 - first->ms;
}

/* The number of runs is chosen beforehand, so that the clock's errors cancel over several frames.
 * The clock ends the batch only if the search is much quicker or slower than was expected. */
static void time_long_runs(const batch *self, timed_run *first, double expected_ms) {
    const double planned_runs = ceil(self->length_ms / expected_ms);
    double elapsed = now_ms() - self->first_start;
    int runs = 1;
    while (!has_reached(elapsed, 2 * self->length_ms)) {
        if (runs >= planned_runs && has_reached(elapsed, 2 * clock_tick_ms())) {
            break;
        }
        run_once(self->instance, self->boxes, self->options);
        runs++;
        elapsed = now_ms() - self->first_start;
    }
    first->ms = elapsed / runs;
    first->repeats_ms = elapsed - first->ms;
}

/* Replaces the time of a first run, which began at `start`, by the mean of several. */
static void repeat_run(timed_run *first, double start, method_instance *instance,
                       const world *boxes, timing_options options) {
    const double tick = clock_tick_ms();
    options.on_pairs = NULL;
    const batch runs = {.instance = instance,
                        .boxes = boxes,
                        .options = options,
                        .first_start = start,
                        .length_ms = fmin(BATCH_TICKS * tick, MAX_BATCH_MS)};
    if (instance->last_run_ms > tick / 2) {
        time_long_runs(&runs, first, instance->last_run_ms);
    } else if (has_reached(first->ms, 2 * tick)) {
        time_long_runs(&runs, first, first->ms);
    } else {
        time_short_runs(&runs, first);
    }
    instance->last_run_ms = first->ms;
}

timed_run time_method(method_instance *instance, const method_config *config, const world *boxes,
                      timing_options options) {
    const bp_status status = instance_prepare(instance, config, boxes);
    if (status != BP_OK) {
        return (timed_run){.status = status};
    }
    const bool repeats = options.may_repeat && clock_tick_ms() > 0 && !is_clock_too_coarse();
    const double start = now_ms();
    timed_run run = run_once(instance, boxes, options);
    if (repeats && run.status == BP_OK) {
        repeat_run(&run, start, instance, boxes, options);
    }
    return run;
}

bp_status sample_method(bench_result *result, method_instance *instance, world *boxes,
                        double spend_ms) {
    const timing_options options = {.budget = SHARED_BUDGET, .may_repeat = true};
    /* To wait for the next tick of a clock that is too coarse could take a whole frame. */
    const double until = is_clock_too_coarse() ? 0 : now_ms() + spend_ms;
    size_t kept;
    do {
        result->run = time_method(instance, &result->config, boxes, options);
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
