#include "wrong_pair.h"

#include "array.h"
#include "pair_order.h"
#include "reference.h"

#include <stdlib.h>

typedef struct reported_pair {
    bp_pair pair;
    bool collides;
} reported_pair;

typedef struct report_list {
    reported_pair *reports; /* sorted */
    size_t count;
    wrong_pair missed;
} report_list;

static int compare_reports(const void *left, const void *right) {
    const bp_pair one = ((const reported_pair *)left)->pair;
    const bp_pair other = ((const reported_pair *)right)->pair;
    if (one.a != other.a) {
        return one.a < other.a ? -1 : 1;
    }
    if (one.b != other.b) {
        return one.b < other.b ? -1 : 1;
    }
    return 0;
}

/* Sets `collides` in the report of each true pair. Counts the true pairs that have no report, and
 * keeps the first of them. */
static bool match_true_pairs(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    report_list *list = user;
    for (size_t i = 0; i < count; i++) {
        const reported_pair wanted = {.pair = ordered_pair(pairs[i].a, pairs[i].b)};
        reported_pair *match =
            bsearch(&wanted, list->reports, list->count, sizeof wanted, compare_reports);
        if (match) {
            match->collides = true;
            continue;
        }
        if (list->missed.misses == 0) {
            list->missed = (wrong_pair){.error = PAIR_MISSED, .pair = wanted.pair};
        }
        list->missed.misses++;
        if (list->missed.misses == MAX_COUNTED_MISSES) {
            return false;
        }
    }
    return true;
}

static wrong_pair find_extra_report(const report_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        const bp_pair pair = list->reports[i].pair;
        if (i + 1 < list->count && is_same_pair(pair, list->reports[i + 1].pair)) {
            return (wrong_pair){.error = PAIR_REPEATED, .pair = pair};
        }
        if (!list->reports[i].collides) {
            return (wrong_pair){.error = PAIR_NOT_COLLIDING, .pair = pair};
        }
    }
    return (wrong_pair){.error = PAIR_RIGHT};
}

bp_status find_wrong_pair(const replay_log *log, const world *boxes, wrong_pair *found) {
    report_list list = {.reports = allocate_array(log->steps, sizeof(reported_pair))};
    if (!list.reports) {
        return BP_ERROR_MEMORY;
    }
    for (size_t i = 0; i < log->entry_count; i++) {
        const log_entry *entry = &log->entries[i];
        if (entry->kind == EVENT_REPORT) {
            list.reports[list.count].pair = ordered_pair(entry->a, entry->b);
            list.count++;
        }
    }
    qsort(list.reports, list.count, sizeof(reported_pair), compare_reports);
    const bp_status status = find_reference_pairs(boxes, log->is_strict, match_true_pairs, &list);
    if (list.missed.misses > 0) {
        *found = list.missed;
    } else {
        *found = find_extra_report(&list);
    }
    free(list.reports);
    const bool is_error = status < 0;
    return is_error ? status : BP_OK;
}
