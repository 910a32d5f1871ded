#include "verdict.h"

#include "bits.h"
#include "reference.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LISTED_PAIRS = 500000 };

static void show_fault(verdict *self, bp_pair pair) {
    if (self->shown < MAX_SHOWN_FAULTS) {
        self->faults[self->shown++] = pair;
    }
}

typedef struct ticking {
    verdict *self;
    bp_pair *expected;
    size_t count;
    uint64_t *seen;
} ticking;

static int compare_pairs(const void *left, const void *right) {
    const bp_pair *p = left;
    const bp_pair *q = right;
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

/* A trace keeps the search on one thread. */
static bool ignore_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    (void)user;
    (void)a;
    (void)b;
    (void)outcome;
    return true;
}

static void tick_off(const ticking *list, bp_pair pair) {
    const bp_pair *match = bsearch(&pair, list->expected, list->count, sizeof pair, compare_pairs);
    if (match && !has_bit(list->seen, (size_t)(match - list->expected))) {
        set_bit(list->seen, (size_t)(match - list->expected));
    } else {
        list->self->extra++;
        show_fault(list->self, pair);
    }
}

static bool tick_off_batch(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    for (size_t i = 0; i < count; i++) {
        tick_off(user, pairs[i]);
    }
    return true;
}

static bool list_batch(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    ticking *list = user;
    memcpy(list->expected + list->count, pairs, count * sizeof *pairs);
    list->count += count;
    return true;
}

static bp_status list_faults(verdict *self, const method_instance *method, const world *boxes) {
    ticking list = {.self = self,
                    .expected = calloc(self->expected + 1, sizeof(bp_pair)),
                    .seen = calloc(words_for_bits(self->expected), sizeof(uint64_t))};
    if (!list.expected || !list.seen ||
        find_reference_pairs(boxes, method->config.options.strict, list_batch, &list) != BP_OK) {
        free(list.expected);
        free(list.seen);
        return BP_ERROR_MEMORY;
    }
    qsort(list.expected, list.count, sizeof *list.expected, compare_pairs);
    bp_search search = {
        .size = sizeof search, .on_pairs = tick_off_batch, .on_check = ignore_check, .user = &list};
    bp_counts counts;
    instance_search(method, &search, &counts);
    for (size_t i = 0; i < list.count; i++) {
        if (!has_bit(list.seen, i)) {
            self->missed++;
            show_fault(self, list.expected[i]);
        }
    }
    free(list.expected);
    free(list.seen);
    return BP_OK;
}

static bool add_batch(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    pair_hash *sum = user;
    hash_pairs(sum, pairs, count);
    return sum->pairs <= SHARED_BUDGET;
}

bp_status verify(verdict *self, const method_instance *method, const detection *frame,
                 const world *boxes) {
    self->result = FINDING_UNKNOWN;
    self->missed = self->extra = self->shown = 0;
    if (!frame->complete) {
        return BP_OK;
    }
    pair_hash exact = {0};
    bp_status status =
        find_reference_pairs(boxes, method->config.options.strict, add_batch, &exact);
    if (status != BP_OK) {
        return status == BP_STOPPED ? BP_OK : status;
    }
    self->expected = exact.pairs;
    if (same_pairs(exact, frame->found)) {
        self->result = FINDING_SAME;
        return BP_OK;
    }
    self->result =
        self->expected <= MAX_LISTED_PAIRS ? FINDING_DIFFERENT : FINDING_DIFFERENT_UNLISTED;
    return self->result == FINDING_DIFFERENT ? list_faults(self, method, boxes) : BP_OK;
}

short_string describe_verdict(const verdict *self, const method_info *method) {
    const char *name = method->name;
    short_string expected = format_count(self->expected, "pair", "pairs");
    switch (self->result) {
    case FINDING_SAME:
        return format("%s finds the same %s as an independent search", name, expected.text);
    case FINDING_DIFFERENT:
        return format(
            "%s misses %s of %s (%s)%s; %s ringed", name, format_number(self->missed).text,
            expected.text,
            format_percent(self->expected ? (double)self->missed / (double)self->expected : 0).text,
            self->extra ? format(" and adds %s", format_number(self->extra).text).text : "",
            self->shown < self->missed + self->extra ? "the first 2,000 are" : "each is");
    case FINDING_DIFFERENT_UNLISTED:
        return format("%s differs from the exact %s, which are too many to ring", name,
                      expected.text);
    default:
        return format("cannot tell: a search ran out of budget");
    }
}
