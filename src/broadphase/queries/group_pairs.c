/* Finding the pairs between two groups of boxes. Each box of the outer group makes a region query
 * in the inner group. A method that has a join may instead search both groups at once. */
#include "group_pairs.h"

#include "bp_assert.h"

enum { MAX_SIZE_RATIO = 24 };

typedef struct group_search group_search;

typedef struct inner_query {
    bp_query query; /* first, so that report_hit can cast it to this struct */
    const group_search *parent;
    uint32_t outer_id;
} inner_query;

struct group_search {
    bp_query outer_query; /* first, so that query_inner can cast it to this struct */
    bp_join join;
    inner_query current;
    const bp_detector *detector;
    const bp_group *inner;
};

static bool report_hit(bp_query *query, const bp_entry *hit) {
    const inner_query *current = (inner_query *)query;
    const bp_join *join = &current->parent->join;
    const bp_pair pair = bp_ordered_pair(join->order, current->outer_id, hit->id);
    if (query->trace) {
        if (!bp_trace(join->worker, current->outer_id, hit->id, /*hit=*/true)) {
            return false;
        }
    }
    return bp_report_pair(join->worker, pair.a, pair.b);
}

/* Looks up one outer box in the inner group. */
static bool query_inner(bp_query *outer_query, const bp_entry *entry) {
    group_search *search = (group_search *)outer_query;
    bp_worker *worker = search->join.worker;
    bp_query *query = &search->current.query;
    if (!bp_touch(&entry->box, &search->inner->extent)) {
        return true;
    }
    if (!bp_may_continue(worker)) {
        return false;
    }
    query->region = entry->box;
    query->checks = 0;
    query->node_tests = 0;
    search->current.outer_id = entry->id;
    const bool running = search->detector->method->region(search->inner->state, query);
    worker->checks += query->checks;
    worker->node_tests += query->node_tests;
    return running;
}

static void start_search(group_search *search, bp_worker *worker, const bp_detector *detector,
                         const bp_group *inner) {
    *search = (group_search){
        .outer_query = {.region = inner->extent, .mask = BP_ALL_LAYERS, .visit = query_inner},
        .join = {.worker = worker, .order = BP_LOWER_FIRST},
        .current = {.query = {.mask = BP_ALL_LAYERS,
                              .strict = worker->job->strict,
                              .visit = report_hit,
                              .callback = {.stamp = worker->job->stamp,
                                           .caller_mode = BP_DEFAULT_FP_MODE}},
                    .parent = search},
        .detector = detector,
        .inner = inner};
}

/* Whether two groups are close enough in size to use the method's join. A much smaller group is too
 * sparse for its boxes to share any work, so separate queries are used instead. */
static bool similar_in_size(const bp_group *a, const bp_group *b) {
    return BP_MAX(a->count, b->count) / MAX_SIZE_RATIO <= BP_MIN(a->count, b->count);
}

/* Traces a check that missed. report_hit traces the hits. */
static bool trace_miss(void *user, uint32_t index) {
    const group_search *search = user;
    const bp_query *query = &search->current.query;
    const uint32_t place = search->detector->places[index];
    const bp_box *box = &search->detector->grouped[place];
    const bool is_hit =
        query->strict ? bp_overlap_strictly(&query->region, box) : bp_touch(&query->region, box);
    if (is_hit) {
        return true;
    }
    return bp_trace(search->join.worker, search->current.outer_id, index, /*hit=*/false);
}

bool bp_search_group_pair(const bp_detector *detector, const bp_group_pair *pair, size_t part,
                          bp_worker *worker) {
    BP_ASSERT(part < bp_group_pair_parts(pair));
    group_search search;
    start_search(&search, worker, detector, pair->inner);
    const bp_query_trace misses = {.on_check = trace_miss, .user = &search};
    if (worker->job->search.on_check) {
        search.current.query.trace = &misses;
    }
    if (detector->method->join && similar_in_size(pair->outer, pair->inner)) {
        return detector->method->join(pair->outer->state, (uint32_t)part,
                                      (uint32_t)bp_group_pair_parts(pair), pair->inner->state,
                                      &search.join);
    }
    const size_t first = pair->outer->first + part * BP_BOXES_PER_PART;
    const size_t end = BP_MIN(first + BP_BOXES_PER_PART, pair->outer->first + pair->outer->count);
    for (size_t i = first; i < end; i++) {
        const bp_entry entry = {.box = detector->grouped[i], .id = detector->indices[i]};
        if (!query_inner(&search.outer_query, &entry)) {
            return false;
        }
    }
    return true;
}

bool bp_search_groups(bp_worker *worker, const bp_detector *first, const bp_group *a,
                      const bp_detector *second, const bp_group *b) {
    if (!bp_filters_match(a->filter, b->filter)) {
        return true;
    }
    /* The smaller group is the outer one. */
    const bool first_is_outer = a->count <= b->count;
    const bp_detector *outer_detector = first_is_outer ? first : second;
    const bp_detector *inner_detector = first_is_outer ? second : first;
    const bp_group *outer = first_is_outer ? a : b;
    const bp_group *inner = first_is_outer ? b : a;
    group_search search;
    start_search(&search, worker, inner_detector, inner);
    search.join.order = first_is_outer ? BP_OUTER_FIRST : BP_INNER_FIRST;
    const bp_method_table *method = outer_detector->method;
    if (method->join && method == inner_detector->method && similar_in_size(a, b)) {
        /* The arguments 0 and 1 ask for the first of just one share of the work, which is all of
         * it. */
        return method->join(outer->state, 0, 1, inner->state, &search.join);
    }
    return method->region(outer->state, &search.outer_query);
}
