/* Streaming pairs: within one set, or of one set against another. */
#include "detector.h"
#include "parallel.h"
#include "sized.h"

/* Runs of parts for each worker to take, so that an unlucky one does not keep the rest waiting. */
enum { TURNS_PER_WORKER = 64 };

static bp_status start_job(bp_job *job, const bp_detector *first, const bp_detector *second,
                           const bp_search *search, bp_counts *counts) {
    if (counts) {
        *counts = (bp_counts){0};
    }
    if (!first || !second) {
        return BP_ERROR_ARGUMENT;
    }
    *job = (bp_job){.watch = bp_start_watch(first->usage, second->usage),
                    .strict = first->options.strict || second->options.strict,
                    .filters_a = first->filters,
                    .filters_b = second->filters};
    return bp_read_sized(&job->search, sizeof job->search, search);
}

static bp_status finish_job(bp_job *job, bp_counts *counts) {
    if (counts) {
        *counts = (bp_counts){job->pairs, job->checks, job->node_tests};
    }
    return (bp_status)job->status;
}

typedef struct self_search {
    bp_job job;
    const bp_detector *detector;
    size_t parts_per_turn;
    atomic_size_t next_part;
} self_search;

static void search_parts(void *context, uint32_t index) {
    self_search *shared = context;
    const bp_detector *detector = shared->detector;
    bp_worker worker;
    bp_start_worker(&worker, &shared->job, index);
    size_t end = 0;
    while (end < detector->parts && !worker.halted) {
        size_t part = atomic_fetch_add(&shared->next_part, shared->parts_per_turn);
        end = BP_MIN(part + shared->parts_per_turn, detector->parts);
        while (part < end && detector->method->search(detector->state, part, &worker)) {
            part++;
        }
    }
    bp_finish_worker(&worker);
}

bp_status bp_find_pairs(const bp_detector *detector, const bp_search *search, bp_counts *counts) {
    self_search shared = {.detector = detector};
    bp_status status = start_job(&shared.job, detector, detector, search, counts);
    if (status != BP_OK) {
        return status;
    }
    uint32_t workers =
        shared.job.search.on_check ? 1 : bp_workers_for(&detector->options, detector->count);
    size_t turns = workers <= 1 ? 1 : (size_t)workers * TURNS_PER_WORKER;
    shared.parts_per_turn = detector->parts / turns + 1;
    if (workers > 1) {
        detector->usage->shared_searches++;
    }
    bp_run_as_is(&detector->options, workers, search_parts, &shared);
    if (workers > 1) {
        detector->usage->shared_searches--;
    }
    return finish_job(&shared.job, counts);
}

/* Each box of the smaller set is a region query on the larger. */
typedef struct cross_search {
    bp_probe inner; /* first, so that report_hit can get at the rest */
    bp_worker worker;
    const bp_detector *larger;
    bool smaller_is_first;
    const bp_entry *asking; /* the smaller set's box whose turn it is */
} cross_search;

typedef struct outer_probe {
    bp_probe probe;
    cross_search *cross;
} outer_probe;

static bool report_hit(bp_probe *inner, const bp_entry *hit) {
    cross_search *cross = (cross_search *)inner;
    const bp_entry *asking = cross->asking;
    return cross->smaller_is_first ? bp_report(&cross->worker, asking->id, hit->id)
                                   : bp_report(&cross->worker, hit->id, asking->id);
}

static bool ask_larger_set(bp_probe *outer, const bp_entry *entry) {
    cross_search *cross = ((outer_probe *)outer)->cross;
    bp_probe *inner = &cross->inner;
    inner->region = entry->box;
    inner->checks = inner->node_tests = 0;
    cross->asking = entry;
    bool going = bp_may_continue(&cross->worker) && bp_run_probe(cross->larger, inner);
    cross->worker.checks += inner->checks;
    cross->worker.node_tests += inner->node_tests;
    return going;
}

bp_status bp_find_pairs_between(const bp_detector *first, const bp_detector *second,
                                const bp_search *search, bp_counts *counts) {
    bp_job job;
    bp_status status = start_job(&job, first, second, search, counts);
    if (status != BP_OK) {
        return status;
    }
    if (job.search.on_check) {
        return BP_ERROR_ARGUMENT;
    }
    cross_search cross;
    cross.inner = (bp_probe){.mask = BP_ALL_LAYERS, .strict = job.strict, .visit = report_hit};
    cross.smaller_is_first = first->count <= second->count;
    cross.larger = cross.smaller_is_first ? second : first;
    bp_start_worker(&cross.worker, &job, 0);
    outer_probe all = {
        {.region = cross.larger->extent, .mask = BP_ALL_LAYERS, .visit = ask_larger_set}, &cross};
    bp_run_probe(cross.smaller_is_first ? first : second, &all.probe);
    bp_finish_worker(&cross.worker);
    return finish_job(&job, counts);
}
