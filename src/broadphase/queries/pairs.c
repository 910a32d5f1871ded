/* Streaming pairs: within one set, or of one set against another. */
#include "group_pairs.h"
#include "parallel.h"
#include "versioned_struct.h"

/* Workers take parts in small chunks, so that one slow chunk does not keep the rest waiting. */
enum { CHUNKS_PER_WORKER = 64 };

static bp_status start_job(bp_job *job, const bp_detector *first, const bp_detector *second,
                           const bp_search *search, bp_counts *counts) {
    if (counts) {
        *counts = (bp_counts){0};
    }
    if (!first || !second) {
        return BP_ERROR_ARGUMENT;
    }
    *job = (bp_job){.stamp = bp_take_stamp(first->usage, second->usage),
                    .strict = first->options.strict || second->options.strict,
                    .filters_a = {first->filters, first->find_filter, first->state},
                    .filters_b = {second->filters, second->find_filter, second->state}};
    return bp_copy_versioned(&job->search, sizeof job->search, search);
}

static bp_status finish_job(bp_job *job, bp_counts *counts) {
    if (counts) {
        *counts = (bp_counts){.pairs = bp_atomic_load(&job->pairs),
                              .checks = bp_atomic_load(&job->checks),
                              .node_tests = bp_atomic_load(&job->node_tests)};
    }
    return bp_job_status(job);
}

/* A search within one detector. Its parts are those of each group, then of each pair of groups. */
typedef struct self_search {
    bp_job job;
    const bp_detector *detector;
    size_t parts, parts_per_chunk;
    bp_atomic next_part;
} self_search;

/* Searches the parts from `part` up to `end`. False once the search must stop. */
static bool search_parts(const bp_detector *detector, size_t part, size_t end, bp_worker *worker) {
    size_t first = 0; /* the first part of the current group, or pair of groups */
    for (size_t i = 0; i < detector->group_count; i++) {
        const bp_group *group = &detector->groups[i];
        for (; part < end && part < first + group->parts; part++) {
            if (!detector->method->search(group->state, part - first, worker)) {
                return false;
            }
        }
        first += group->parts;
    }
    for (size_t i = 0; i < detector->group_pair_count; i++) {
        const bp_group_pair *pair = &detector->group_pairs[i];
        for (; part < end && part < first + bp_group_pair_parts(pair); part++) {
            if (!bp_search_group_pair(detector, pair, part - first, worker)) {
                return false;
            }
        }
        first += bp_group_pair_parts(pair);
    }
    return true;
}

static void run_worker(void *context, uint32_t index) {
    self_search *shared = context;
    bp_worker worker;
    bp_start_worker(&worker, &shared->job, index);
    size_t end = 0;
    while (end < shared->parts) {
        size_t part = (size_t)bp_atomic_add(&shared->next_part, shared->parts_per_chunk);
        end = BP_MIN(part + shared->parts_per_chunk, shared->parts);
        if (!search_parts(shared->detector, part, end, &worker)) {
            break;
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
    /* A traced search runs on the calling thread alone. */
    const bool is_traced = shared.job.search.on_check != NULL;
    const uint32_t workers = is_traced ? 1 : bp_workers_for(&detector->options, detector->count);
    size_t chunks = workers <= 1 ? 1 : (size_t)workers * CHUNKS_PER_WORKER;
    for (size_t i = 0; i < detector->group_count; i++) {
        shared.parts += detector->groups[i].parts;
    }
    for (size_t i = 0; i < detector->group_pair_count; i++) {
        shared.parts += bp_group_pair_parts(&detector->group_pairs[i]);
    }
    /* Adding 1 makes up for rounding down, so a chunk always has at least one part. */
    shared.parts_per_chunk = shared.parts / chunks + 1;
    if (workers > 1) {
        bp_atomic_add(&detector->usage->parallel_searches, 1);
    }
    bp_parallel_for(&detector->options, workers, run_worker, &shared);
    if (workers > 1) {
        bp_atomic_add(&detector->usage->parallel_searches, (uint64_t)-1); /* subtracts one */
    }
    return finish_job(&shared.job, counts);
}

static void search_all_groups(bp_worker *worker, const bp_detector *first,
                              const bp_detector *second) {
    for (size_t a = 0; a < first->group_count; a++) {
        for (size_t b = 0; b < second->group_count; b++) {
            if (!bp_search_groups(worker, first, &first->groups[a], second, &second->groups[b])) {
                return;
            }
        }
    }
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
    bp_worker worker;
    bp_start_worker(&worker, &job, /*index=*/0);
    search_all_groups(&worker, first, second);
    bp_finish_worker(&worker);
    return finish_job(&job, counts);
}
