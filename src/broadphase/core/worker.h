/* One thread's state in a pair search: it checks boxes, batches pairs and enforces the budget. */
#ifndef BP_WORKER_H
#define BP_WORKER_H

#include "callback.h"
#include "compiler.h"
#include "geometry.h"

enum {
    BP_BATCH_SIZE = 512, /* the pairs that a worker collects before it delivers them */
    BP_LANES = 8,        /* the boxes in a block, which a kernel checks together */
    BP_MAX_WIDTH = 16,   /* the floats in the widest vector of any kernel */
};

/* How to get a box's filter: from `array`, or else by calling find(state, index). Both are NULL if
 * the detector has no filters. */
typedef struct bp_filter_source {
    const bp_filter *array;
    bp_filter (*find)(const void *state, uint32_t index);
    const void *state;
} bp_filter_source;

/* What the workers of one search share. */
typedef struct bp_job {
    bp_search search;
    bp_update_stamp stamp;
    bool strict;
    bp_filter_source filters_a, filters_b; /* for each side of a pair */
    bp_atomic status;                      /* why the search halted, or BP_OK */
    bp_atomic pairs, checks, node_tests;
} bp_job;

static inline bp_status bp_job_status(const bp_job *job) {
    return (bp_status)(int64_t)bp_atomic_load(&job->status);
}

typedef struct bp_worker {
    bp_job *job;
    bp_callback_state callback;
    uint32_t index;
    bool halted;
    uint64_t checks, node_tests; /* counts not yet added to the job's totals */
    /* The number of checks that the worker may make before it must call bp_renew_quota. */
    uint64_t quota;
    size_t batched;
    /* A kernel may store a whole vector past the last pair. */
    bp_pair batch[BP_BATCH_SIZE + BP_MAX_WIDTH];
} bp_worker;

/* Between these two calls, the thread is in the default floating-point mode. */
void bp_start_worker(bp_worker *worker, bp_job *job, uint32_t index);
void bp_finish_worker(bp_worker *worker);

/* The next three functions return false once the search must halt. */

/* Gives the batch of pairs to the user's callback. */
bool bp_flush(bp_worker *worker);

/* Adds the worker's checks to the job's, and takes a new quota from the remaining budget. */
bool bp_renew_quota(bp_worker *worker);

/* Reports one check to the user's on_check, which must be set. */
bool bp_trace(bp_worker *worker, uint32_t id, uint32_t other_id, bool hit);

/* False once the search must halt. Call this before making checks and not after, so that a search
 * that needs exactly its budget completes. */
static inline bool bp_may_continue(bp_worker *worker) {
    if (worker->checks < worker->quota) {
        return true;
    }
    return bp_renew_quota(worker);
}

static inline bool bp_report_pair(bp_worker *worker, uint32_t a, uint32_t b) {
    BP_ASSERT(worker->batched < BP_BATCH_SIZE);
    worker->batch[worker->batched] = (bp_pair){a, b};
    worker->batched++;
    /* This is || for speed. With an `if`, GCC 12 compiles the bp_touch in bp_check_each to several
     * unpredictable branches. */
    return worker->batched < BP_BATCH_SIZE || bp_flush(worker);
}

BP_ALWAYS_INLINE bool bp_check_each(bp_worker *worker, const bp_entry *entry, const bp_entry *run,
                                    size_t count, bool traced) {
    const bp_entry self = *entry;
    const bool strict = worker->job->strict;
    bool running = true;
    size_t i = 0;
    for (; i < count && running; i++) {
        bool hit = bp_touch(&self.box, &run[i].box) &&
                   (!strict || bp_overlap_strictly(&self.box, &run[i].box));
        if (traced) {
            running = bp_trace(worker, self.id, run[i].id, hit);
        }
        if (hit && running && !bp_is_repeat(self.id, run[i].id)) {
            uint32_t a = bp_index_of(self.id);
            uint32_t b = bp_index_of(run[i].id);
            running = bp_report_pair(worker, BP_MIN(a, b), BP_MAX(a, b));
        }
    }
    worker->checks += i;
    return running;
}

/* Checks one box against a run of others and reports the pairs. The loop is compiled with and
 * without tracing, so a trace shows the real search, and an untraced search pays nothing per check
 * for it. */
static inline bool bp_check_run(bp_worker *worker, const bp_entry *entry, const bp_entry *run,
                                size_t count) {
    if (count == 0) {
        return true;
    }
    if (!bp_may_continue(worker)) {
        return false;
    }
    if (BP_UNLIKELY(worker->job->search.on_check)) {
        return bp_check_each(worker, entry, run, count, true);
    }
    return bp_check_each(worker, entry, run, count, false);
}

/* Checks every pair within a run. */
static inline bool bp_check_among(bp_worker *worker, const bp_entry *run, size_t count) {
    for (size_t i = 0; i + 1 < count; i++) {
        if (!bp_check_run(worker, &run[i], &run[i + 1], count - i - 1)) {
            return false;
        }
    }
    return true;
}

#endif
