#include "worker.h"

/* How many checks a worker makes before it reads the shared job again: few enough to halt promptly,
 * and enough that threads do not contend for it. */
enum { QUOTA_WITH_BUDGET = 4096, QUOTA_WITHOUT_BUDGET = 1 << 20 };

/* Whether workers that halt with this status discard the pairs that they have not yet delivered.
 * They do after a stop or an update, but not when the budget runs out. */
static bool drops_batches(bp_status status) {
    return status == BP_STOPPED || status == BP_ERROR_UPDATED;
}

static bool must_drop_batch(const bp_worker *worker) {
    return drops_batches(bp_job_status(worker->job));
}

/* Whether `reason` to halt replaces the `old` one. BP_ERROR_UPDATED replaces BP_STOPPED, and both
 * replace BP_OVER_BUDGET. */
static bool overrides(bp_status reason, bp_status old) {
    if (old == BP_OK || reason == BP_ERROR_UPDATED) {
        return true;
    }
    return drops_batches(reason) && !drops_batches(old);
}

/* Halts this worker, and records the reason for the others to see. */
static void halt(bp_worker *worker, bp_status reason) {
    BP_ASSERT(reason != BP_OK);
    bp_job *job = worker->job;
    bp_status old = bp_job_status(job);
    while (overrides(reason, old)) {
        /* A status may be negative, so it is stored sign-extended in the 64-bit atomic. */
        if (bp_compare_swap(&job->status, (uint64_t)(int64_t)old, (uint64_t)(int64_t)reason)) {
            break;
        }
        old = bp_job_status(job);
    }
    worker->halted = true;
    worker->quota = 0;
}

/* `running` is what the callback returned. False if the search must halt. */
static bool after_callback(bp_worker *worker, bool running) {
    bp_status status = bp_after_callback(&worker->callback, running);
    if (status != BP_OK) {
        halt(worker, status);
        return false;
    }
    return true;
}

void bp_start_worker(bp_worker *worker, bp_job *job, uint32_t index) {
    worker->job = job;
    worker->callback.stamp = job->stamp;
    worker->callback.caller_mode = bp_reset_fp_mode();
    worker->index = index;
    worker->halted = false;
    worker->checks = 0;
    worker->node_tests = 0;
    worker->quota = 0;
    worker->batched = 0;
}

void bp_finish_worker(bp_worker *worker) {
    bp_flush(worker);
    bp_atomic_add(&worker->job->checks, worker->checks);
    bp_atomic_add(&worker->job->node_tests, worker->node_tests);
    bp_restore_fp_mode(worker->callback.caller_mode);
}

static inline bp_filter filter_of(bp_filter_source source, uint32_t index) {
    if (source.array) {
        return source.array[index];
    }
    if (source.find) {
        return source.find(source.state, index);
    }
    return BP_OPEN_FILTER;
}

static bool has_filters(const bp_filter_source *source) {
    return source->array || source->find;
}

static size_t drop_filtered(const bp_job *job, bp_pair *pairs, size_t count) {
    const bp_filter_source filters_a = job->filters_a;
    const bp_filter_source filters_b = job->filters_b;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bp_filter a = filter_of(filters_a, pairs[i].a);
        bp_filter b = filter_of(filters_b, pairs[i].b);
        /* Branch-free for speed: every pair is stored, and only one that matches is counted. */
        pairs[kept] = pairs[i];
        kept += (size_t)bp_filters_match(a, b);
    }
    return kept;
}

bool bp_flush(bp_worker *worker) {
    bp_job *job = worker->job;
    size_t count = worker->batched;
    worker->batched = 0;
    if (must_drop_batch(worker)) {
        halt(worker, BP_STOPPED);
        return false;
    }
    if (has_filters(&job->filters_a) || has_filters(&job->filters_b)) {
        count = drop_filtered(job, worker->batch, count);
    }
    bp_atomic_add(&job->pairs, count);
    if (count > 0 && job->search.on_pairs) {
        bp_before_callback(&worker->callback);
        const bool running =
            job->search.on_pairs(job->search.user, worker->batch, count, worker->index);
        after_callback(worker, running);
    }
    return !worker->halted;
}

bool bp_renew_quota(bp_worker *worker) {
    bp_job *job = worker->job;
    const uint64_t spent_before = bp_atomic_add(&job->checks, worker->checks);
    const uint64_t spent = spent_before + worker->checks;
    uint64_t budget = job->search.budget;
    worker->checks = 0;
    if (must_drop_batch(worker)) {
        halt(worker, BP_STOPPED);
        return false;
    }
    if (budget == 0) {
        worker->quota = QUOTA_WITHOUT_BUDGET;
        return true;
    }
    if (spent >= budget) {
        halt(worker, BP_OVER_BUDGET);
        return false;
    }
    worker->quota = BP_MIN(budget - spent, QUOTA_WITH_BUDGET);
    return true;
}

bool bp_trace(bp_worker *worker, uint32_t id, uint32_t other_id, bool hit) {
    const bp_search *search = &worker->job->search;
    bp_outcome outcome = BP_OUTCOME_MISS;
    if (hit) {
        outcome = bp_is_repeat(id, other_id) ? BP_OUTCOME_REPEAT : BP_OUTCOME_HIT;
    }
    if (worker->halted) {
        return false;
    }
    bp_before_callback(&worker->callback);
    const bool running =
        search->on_check(search->user, bp_index_of(id), bp_index_of(other_id), outcome);
    return after_callback(worker, running);
}
