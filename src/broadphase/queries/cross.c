/* Each box of one group asks the other by a region query, unless their method has a better way. */
#include "cross.h"

enum { LOPSIDED = 24 };

typedef struct cross_search cross_search;

typedef struct question {
    bp_probe probe; /* first, so that report_hit can get at the rest */
    const cross_search *of;
    uint32_t asker;
} question;

struct cross_search {
    bp_probe one_by_one; /* first, for `ask`, which finds the pairs of each box that it visits */
    bp_join join;
    question current;
    const bp_detector *owner;
    const bp_group *asked;
};

static bool report_hit(bp_probe *probe, const bp_entry *hit) {
    const question *current = (question *)probe;
    const bp_join *join = &current->of->join;
    const bp_pair pair = bp_ordered_pair(join->order, current->asker, hit->id);
    return (!probe->trace || bp_trace(join->worker, current->asker, hit->id, true)) &&
           bp_report(join->worker, pair.a, pair.b);
}

static bool ask(bp_probe *one_by_one, const bp_entry *entry) {
    cross_search *cross = (cross_search *)one_by_one;
    bp_worker *worker = cross->join.worker;
    bp_probe *probe = &cross->current.probe;
    if (!bp_touch(&entry->box, &cross->asked->extent)) {
        return true;
    }
    probe->region = entry->box;
    probe->checks = probe->node_tests = 0;
    cross->current.asker = entry->id;
    bool going =
        bp_may_continue(worker) && cross->owner->method->region(cross->asked->state, probe);
    worker->checks += probe->checks;
    worker->node_tests += probe->node_tests;
    return going;
}

static void start_cross(cross_search *cross, bp_worker *worker, const bp_detector *owner,
                        const bp_group *asked) {
    *cross =
        (cross_search){.one_by_one = {.region = asked->extent, .mask = BP_ALL_LAYERS, .visit = ask},
                       .join = {.worker = worker, .order = BP_LOWER_FIRST},
                       .current = {.probe = {.mask = BP_ALL_LAYERS,
                                             .strict = worker->job->strict,
                                             .visit = report_hit,
                                             .guard = {worker->job->watch, BP_PLAIN_MODE}},
                                   .of = cross},
                       .owner = owner,
                       .asked = asked};
}

/* The boxes of a much smaller group lie too far apart to share any work. */
static bool are_alike(const bp_group *a, const bp_group *b) {
    return BP_MAX(a->count, b->count) / LOPSIDED <= BP_MIN(a->count, b->count);
}

/* A hit is traced as it is reported. */
static bool trace_miss(void *user, uint32_t index) {
    const cross_search *cross = user;
    const bp_probe *probe = &cross->current.probe;
    const bp_box *box = &cross->owner->grouped[cross->owner->places[index]];
    return (probe->strict ? bp_overlap_strictly(&probe->region, box)
                          : bp_touch(&probe->region, box)) ||
           bp_trace(cross->join.worker, cross->current.asker, index, false);
}

bool bp_search_link(const bp_detector *detector, const bp_link *link, size_t part,
                    bp_worker *worker) {
    cross_search cross;
    start_cross(&cross, worker, detector, link->asked);
    const bp_query_trace misses = {.on_check = trace_miss, .user = &cross};
    cross.current.probe.trace = worker->job->search.on_check ? &misses : NULL;
    if (detector->method->join && are_alike(link->asking, link->asked)) {
        return detector->method->join(link->asking->state, (uint32_t)part,
                                      (uint32_t)bp_parts_of_link(link), link->asked->state,
                                      &cross.join);
    }
    const size_t first = link->asking->first + part * BP_BOXES_PER_PART;
    const size_t end = BP_MIN(first + BP_BOXES_PER_PART, link->asking->first + link->asking->count);
    for (size_t i = first; i < end; i++) {
        if (!ask(&cross.one_by_one, &(bp_entry){detector->grouped[i], detector->indices[i]})) {
            return false;
        }
    }
    return true;
}

bool bp_search_groups(bp_worker *worker, const bp_detector *first, const bp_group *a,
                      const bp_detector *second, const bp_group *b) {
    if (!bp_filters_meet(a->filter, b->filter)) {
        return true;
    }
    const bool first_asks = a->count <= b->count;
    const bp_method_table *method = (first_asks ? first : second)->method;
    const void *asking = (first_asks ? a : b)->state;
    cross_search cross;
    start_cross(&cross, worker, first_asks ? second : first, first_asks ? b : a);
    cross.join.order = first_asks ? BP_ASKER_FIRST : BP_ASKER_SECOND;
    return method->join && first->method == second->method && are_alike(a, b)
               ? method->join(asking, 0, 1, cross.asked->state, &cross.join)
               : method->region(asking, &cross.one_by_one);
}
