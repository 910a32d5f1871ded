#include "worker.h"

/* How many checks a worker makes before it reads the shared job again: few enough to halt promptly,
 * and enough that threads do not contend for it. */
enum { QUOTA_WITH_BUDGET = 4096, QUOTA_WITHOUT_BUDGET = 1 << 20 };

/* Workers discard their pending pairs after a stop or an update, but not when over budget. */
static bool drops_batches(bp_status status) {
    return status == BP_STOPPED || status == BP_ERROR_UPDATED;
}

static bool must_drop_batch(const bp_worker *worker) {
    return drops_batches(bp_job_status(worker->job));
}

/* Records why the search halts. An update overrides a stop, and a stop overrides the budget. */
static bool halt(bp_worker *worker, bp_status reason) {
    bp_status old = BP_OK;
    while (
        !bp_compare_swap(&worker->job->status, (uint64_t)(int64_t)old, (uint64_t)(int64_t)reason)) {
        old = bp_job_status(worker->job);
        if (reason != BP_ERROR_UPDATED && (!drops_batches(reason) || drops_batches(old))) {
            break;
        }
    }
    worker->halted = true;
    worker->quota = 0;
    return false;
}

static bool after_callback(bp_worker *worker, bool running) {
    bp_status status = bp_after_callback(&worker->callback, running);
    return status == BP_OK || halt(worker, status);
}

void bp_start_worker(bp_worker *worker, bp_job *job, uint32_t index) {
    worker->job = job;
    worker->callback = (bp_callback_state){job->stamp, bp_reset_fp_mode()};
    worker->index = index;
    worker->halted = false;
    worker->checks = worker->node_tests = worker->quota = 0;
    worker->batched = 0;
}

void bp_finish_worker(bp_worker *worker) {
    bp_flush(worker);
    bp_atomic_add(&worker->job->checks, worker->checks);
    bp_atomic_add(&worker->job->node_tests, worker->node_tests);
    bp_restore_fp_mode(worker->callback.caller_mode);
}

static inline bp_filter filter_of(bp_filter_source source, uint32_t index) {
    return source.array  ? source.array[index]
           : source.find ? source.find(source.state, index)
                         : BP_OPEN_FILTER;
}

static size_t drop_filtered(const bp_job *job, bp_pair *pairs, size_t count) {
    const bp_filter_source filters_a = job->filters_a;
    const bp_filter_source filters_b = job->filters_b;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bp_filter a = filter_of(filters_a, pairs[i].a);
        bp_filter b = filter_of(filters_b, pairs[i].b);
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
        return halt(worker, BP_STOPPED);
    }
    if (job->filters_a.array || job->filters_a.find || job->filters_b.array ||
        job->filters_b.find) {
        count = drop_filtered(job, worker->batch, count);
    }
    bp_atomic_add(&job->pairs, count);
    if (count > 0 && job->search.on_pairs) {
        bp_before_callback(&worker->callback);
        after_callback(worker,
                       job->search.on_pairs(job->search.user, worker->batch, count, worker->index));
    }
    return !worker->halted;
}

bool bp_renew_quota(bp_worker *worker) {
    bp_job *job = worker->job;
    uint64_t spent = bp_atomic_add(&job->checks, worker->checks) + worker->checks;
    uint64_t budget = job->search.budget;
    worker->checks = 0;
    if (must_drop_batch(worker)) {
        return halt(worker, BP_STOPPED);
    }
    if (budget && spent >= budget) {
        return halt(worker, BP_OVER_BUDGET);
    }
    worker->quota = budget ? BP_MIN(budget - spent, QUOTA_WITH_BUDGET) : QUOTA_WITHOUT_BUDGET;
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
    return after_callback(
        worker, search->on_check(search->user, bp_index_of(id), bp_index_of(other_id), outcome));
}
