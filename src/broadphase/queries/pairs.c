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

/* Region queries by the boxes of one set on a group of another, each of whose hits is a pair. */
typedef struct cross_search {
    bp_probe probe; /* first, so that report_hit can get at the rest */
    bp_worker *worker;
    const bp_detector *owner;
    const bp_group *asked;
    enum { ASKER_FIRST, ASKER_SECOND, LOWER_FIRST } order;
    uint32_t asker;
} cross_search;

static bool report_hit(bp_probe *probe, const bp_entry *hit) {
    const cross_search *cross = (cross_search *)probe;
    if (probe->trace && !bp_trace(cross->worker, cross->asker, hit->id, true)) {
        return false;
    }
    bool asker_first =
        cross->order == LOWER_FIRST ? cross->asker < hit->id : cross->order == ASKER_FIRST;
    return asker_first ? bp_report(cross->worker, cross->asker, hit->id)
                       : bp_report(cross->worker, hit->id, cross->asker);
}

static cross_search start_cross(bp_worker *worker, const bp_detector *owner,
                                const bp_group *asked) {
    return (cross_search){.probe = {.mask = BP_ALL_LAYERS,
                                    .strict = worker->job->strict,
                                    .visit = report_hit,
                                    .guard = {worker->job->watch, BP_PLAIN_MODE}},
                          .worker = worker,
                          .owner = owner,
                          .asked = asked,
                          .order = LOWER_FIRST};
}

static bool ask(cross_search *cross, const bp_entry *entry) {
    bp_probe *probe = &cross->probe;
    probe->region = entry->box;
    probe->checks = probe->node_tests = 0;
    cross->asker = entry->id;
    bool going =
        bp_may_continue(cross->worker) && cross->owner->method->region(cross->asked->state, probe);
    cross->worker->checks += probe->checks;
    cross->worker->node_tests += probe->node_tests;
    return going;
}

/* A hit is traced as it is reported. */
static bool trace_miss(void *user, uint32_t index) {
    const cross_search *cross = user;
    const bp_box *box = &cross->owner->grouped[cross->owner->places[index]];
    const bp_box *asking = &cross->probe.region;
    return (cross->probe.strict ? bp_overlap_strictly(asking, box) : bp_touch(asking, box)) ||
           bp_trace(cross->worker, cross->asker, index, false);
}

static size_t parts_of(const bp_link *link) {
    return (link->asking->count + BP_BOXES_PER_PART - 1) / BP_BOXES_PER_PART;
}

static bool search_link(const bp_detector *detector, const bp_link *link, size_t part,
                        bp_worker *worker) {
    cross_search cross = start_cross(worker, detector, link->asked);
    const bp_query_trace misses = {.on_check = trace_miss, .user = &cross};
    cross.probe.trace = worker->job->search.on_check ? &misses : NULL;
    const size_t first = link->asking->first + part * BP_BOXES_PER_PART;
    const size_t end = BP_MIN(first + BP_BOXES_PER_PART, link->asking->first + link->asking->count);
    for (size_t i = first; i < end; i++) {
        const bp_entry entry = {detector->grouped[i], detector->indices[i]};
        if (bp_touch(&entry.box, &link->asked->extent) && !ask(&cross, &entry)) {
            return false;
        }
    }
    return true;
}

/* The parts of a search are those of each group, and then those of each link. */
typedef struct self_search {
    bp_job job;
    const bp_detector *detector;
    size_t parts, parts_per_turn;
    atomic_size_t next_part;
} self_search;

static bool search_some(const bp_detector *detector, size_t part, size_t end, bp_worker *worker) {
    size_t first = 0;
    for (size_t i = 0; i < detector->group_count; i++) {
        const bp_group *group = &detector->groups[i];
        for (; part < end && part < first + group->parts; part++) {
            if (!detector->method->search(group->state, part - first, worker)) {
                return false;
            }
        }
        first += group->parts;
    }
    for (size_t i = 0; i < detector->link_count; i++) {
        const bp_link *link = &detector->links[i];
        for (; part < end && part < first + parts_of(link); part++) {
            if (!search_link(detector, link, part - first, worker)) {
                return false;
            }
        }
        first += parts_of(link);
    }
    return true;
}

static void search_parts(void *context, uint32_t index) {
    self_search *shared = context;
    bp_worker worker;
    bp_start_worker(&worker, &shared->job, index);
    for (size_t end = 0; end < shared->parts;) {
        size_t part = atomic_fetch_add(&shared->next_part, shared->parts_per_turn);
        end = BP_MIN(part + shared->parts_per_turn, shared->parts);
        if (!search_some(shared->detector, part, end, &worker)) {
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
    uint32_t workers =
        shared.job.search.on_check ? 1 : bp_workers_for(&detector->options, detector->count);
    size_t turns = workers <= 1 ? 1 : (size_t)workers * TURNS_PER_WORKER;
    for (size_t i = 0; i < detector->group_count; i++) {
        shared.parts += detector->groups[i].parts;
    }
    for (size_t i = 0; i < detector->link_count; i++) {
        shared.parts += parts_of(&detector->links[i]);
    }
    shared.parts_per_turn = shared.parts / turns + 1;
    if (workers > 1) {
        detector->usage->shared_searches++;
    }
    bp_run_as_is(&detector->options, workers, search_parts, &shared);
    if (workers > 1) {
        detector->usage->shared_searches--;
    }
    return finish_job(&shared.job, counts);
}

/* Lists the boxes of one group that are near another, and has each ask that one. */
typedef struct listing {
    bp_probe probe;
    cross_search cross;
} listing;

static bool ask_for_listed(bp_probe *probe, const bp_entry *entry) {
    return ask(&((listing *)probe)->cross, entry);
}

static bool search_groups(bp_worker *worker, const bp_detector *first, const bp_group *a,
                          const bp_detector *second, const bp_group *b) {
    const bool first_asks = a->count <= b->count;
    listing near = {
        {.region = (first_asks ? b : a)->extent, .mask = BP_ALL_LAYERS, .visit = ask_for_listed},
        start_cross(worker, first_asks ? second : first, first_asks ? b : a)};
    near.cross.order = first_asks ? ASKER_FIRST : ASKER_SECOND;
    return !bp_filters_meet(a->filter, b->filter) ||
           (first_asks ? first : second)->method->region((first_asks ? a : b)->state, &near.probe);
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
    bp_start_worker(&worker, &job, 0);
    bool going = true;
    for (size_t a = 0; going && a < first->group_count; a++) {
        for (size_t b = 0; going && b < second->group_count; b++) {
            going = search_groups(&worker, first, &first->groups[a], second, &second->groups[b]);
        }
    }
    bp_finish_worker(&worker);
    return finish_job(&job, counts);
}
