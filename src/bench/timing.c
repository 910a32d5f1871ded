#include "timing.h"

#include "clock.h"
#include "rng.h"

#include <assert.h>
#include <math.h>

void hash_pairs(pair_hash *sum, const bp_pair *pairs, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t both_indices = ((uint64_t)pairs[i].b << 32) | pairs[i].a;
        hash += mix_bits(both_indices);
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
    if (instance->config.method->is_plugin) {
        run.ms = instance->plugin_ms;
    } else {
        run.ms = now_ms() - start;
    }
    run.found = total_hash(&receiver.found);
    return run;
}

/* Runs are repeated for BATCH_TICKS ticks of a browser's clock, but for at most MAX_BATCH_MS. */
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

/* Whether `elapsed_ms` has reached the limit. The clock reads whole ticks, give or take a rounding
 * error, so the limit is lowered by half a tick to keep that error from deciding the result. */
static bool has_reached(double elapsed_ms, double limit_ms) {
    return elapsed_ms > limit_ms - clock_tick_ms() / 2;
}

/* Times a search that is shorter than a tick of the clock. It runs the search until the clock
 * ticks, and then counts the runs until a later tick. The time between two ticks is known exactly,
 * so the count is out by at most one run. */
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

/* Times a search that takes about half a tick or more, as the mean of several runs. Their number is
 * chosen beforehand from `expected_ms`. Stopping at a tick would bias the time, whereas with a
 * fixed number the clock's errors cancel over several frames. The clock decides when to stop only
 * if the search is much quicker or slower than was expected. */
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
    const bool would_repeats_help = clock_tick_ms() > 0 && !is_clock_too_coarse();
    const bool repeats = options.may_repeat && would_repeats_help;
    const double start = now_ms();
    timed_run run = run_once(instance, boxes, options);
    if (repeats && run.status == BP_OK) {
        repeat_run(&run, start, instance, boxes, options);
    }
    return run;
}

bp_status sample_method(bench_result *result, method_instance *instance, world *boxes,
                        double spend_ms) {
    const timing_options options = {
        .budget = budget_for(result->config.method, boxes->count, SHARED_BUDGET),
        .may_repeat = true};
    /* A clock that is too coarse gets one run: waiting for its tick could take a whole frame. */
    const double until = is_clock_too_coarse() ? 0 : now_ms() + spend_ms;
    thread_pool no_threads = {0};
    do {
        result->run = time_method(instance, &result->config, boxes, options);
        /* A run that gave up cannot be compared with runs that finished, so the earlier times are
         * dropped. */
        if (result->run.status != BP_OK) {
            result->times = (time_samples){0};
        }
        add_time_sample(&result->times, result->run.ms);
        result->runs++;
        world_step(boxes, &no_threads);
    } while (finished(result) && now_ms() < until);
    result->run.ms = typical_sample(&result->times);
    const bool is_error = result->run.status < 0;
    return is_error ? result->run.status : BP_OK;
}
