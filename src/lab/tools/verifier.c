#include "verifier.h"

#include "bits.h"

#include <stdlib.h>

enum { BRUTE_UP_TO = 2000, MOST_LISTED_PAIRS = 500000 };

static int choose_reference(int method, size_t boxes) {
    if (boxes <= BRUTE_UP_TO && method != BP_METHOD_BRUTE) {
        return BP_METHOD_BRUTE;
    }
    return method == BP_METHOD_BANDS ? BP_METHOD_BVH : BP_METHOD_BANDS;
}

static void show_fault(verifier *self, bp_pair pair) {
    if (self->shown < MOST_SHOWN_FAULTS) {
        self->faults[self->shown++] = pair;
    }
}

typedef struct ticking {
    verifier *self;
    const bp_pair *expected;
    size_t count;
    uint64_t *seen;
} ticking;

static int compare_pairs(const void *left, const void *right) {
    const bp_pair *p = left;
    const bp_pair *q = right;
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

/* A trace, because that keeps the search on one thread. */
static bool tick_off(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    if (outcome != BP_OUTCOME_HIT) {
        return true;
    }
    const ticking *list = user;
    bp_pair pair = {a < b ? a : b, a < b ? b : a};
    const bp_pair *match = bsearch(&pair, list->expected, list->count, sizeof pair, compare_pairs);
    if (match && !has_bit(list->seen, (size_t)(match - list->expected))) {
        set_bit(list->seen, (size_t)(match - list->expected));
    } else {
        list->self->extra++;
        show_fault(list->self, pair);
    }
    return true;
}

static bp_status list_faults(verifier *self, const finder *method) {
    ticking list = {.self = self};
    bp_status status = bp_collect_pairs(self->reference, &list.expected, &list.count);
    if (status != BP_OK) {
        return status;
    }
    list.seen = calloc(words_for_bits(list.count), sizeof(uint64_t));
    if (!list.seen) {
        return BP_ERROR_MEMORY;
    }
    bp_search search = {.size = sizeof search, .on_check = tick_off, .user = &list};
    bp_counts counts;
    finder_search(method, &search, &counts);
    for (size_t i = 0; i < list.count; i++) {
        if (!has_bit(list.seen, i)) {
            self->missed++;
            show_fault(self, list.expected[i]);
        }
    }
    free(list.seen);
    return BP_OK;
}

bp_status verify(verifier *self, const finder *method, const detection *frame, const host *on,
                 const settings *chosen, const world *boxes) {
    self->result = VERDICT_UNKNOWN;
    self->missed = self->extra = self->shown = 0;
    if (!frame->complete) {
        return BP_OK;
    }
    bp_status status = BP_OK;
    if (!self->reference) {
        self->reference_method = choose_reference(chosen->method, boxes->count);
        status =
            create_detector(on, self->reference_method, chosen->options, boxes, &self->reference);
    }
    if (status != BP_OK) {
        return status;
    }
    trial exact = run_trial(on, self->reference, boxes->boxes, boxes->count, SHARED_BUDGET);
    if (exact.status != BP_OK) {
        return exact.status == BP_OVER_BUDGET ? BP_OK : exact.status;
    }
    self->expected = exact.found.pairs;
    if (same_pairs(exact.found, frame->found)) {
        self->result = VERDICT_SAME;
        return BP_OK;
    }
    self->result =
        self->expected <= MOST_LISTED_PAIRS ? VERDICT_DIFFERENT : VERDICT_DIFFERENT_UNLISTED;
    return self->result == VERDICT_DIFFERENT ? list_faults(self, method) : BP_OK;
}

phrase describe_verdict(const verifier *self, int method) {
    const char *name = method_name(method);
    phrase expected = counted(self->expected, "pair", "pairs");
    switch (self->result) {
    case VERDICT_SAME:
        return say("%s finds the same %s as %s", name, expected.text,
                   method_name(self->reference_method));
    case VERDICT_DIFFERENT:
        return say(
            "%s misses %s of %s (%s)%s; %s ringed", name, with_commas(self->missed).text,
            expected.text,
            as_percent(self->expected ? (double)self->missed / (double)self->expected : 0).text,
            self->extra ? say(" and adds %s", with_commas(self->extra).text).text : "",
            self->shown < self->missed + self->extra ? "the first 2,000 are" : "each is");
    case VERDICT_DIFFERENT_UNLISTED:
        return say("%s differs from the exact %s, which are too many to ring", name, expected.text);
    default:
        return say("cannot tell: a search ran out of budget");
    }
}

void verifier_reset(verifier *self) {
    bp_destroy(self->reference);
    self->reference = NULL;
}
