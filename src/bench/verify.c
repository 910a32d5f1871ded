#include "verify.h"

#include "bits.h"
#include "reference.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LISTED_PAIRS = 500000 };

static void add_wrong_pair(verdict *self, bp_pair pair) {
    if (self->wrong_count < MAX_WRONG_PAIRS) {
        self->wrong[self->wrong_count++] = pair;
    }
}

typedef struct checklist {
    verdict *self;
    bp_pair *expected;
    size_t count;
    uint64_t *seen;
} checklist;

static int compare_pairs(const void *left, const void *right) {
    const bp_pair *p = left;
    const bp_pair *q = right;
    if (p->a != q->a) {
        return p->a < q->a ? -1 : 1;
    }
    if (p->b != q->b) {
        return p->b < q->b ? -1 : 1;
    }
    return 0;
}

/* A search that has an on_check callback stays on one thread, which the checklist needs. */
static bool ignore_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    (void)user;
    (void)a;
    (void)b;
    (void)outcome;
    return true;
}

static void check_off(const checklist *list, bp_pair pair) {
    const bp_pair *match = bsearch(&pair, list->expected, list->count, sizeof pair, compare_pairs);
    if (match && !has_bit(list->seen, (size_t)(match - list->expected))) {
        set_bit(list->seen, (size_t)(match - list->expected));
    } else {
        list->self->extra++;
        add_wrong_pair(list->self, pair);
    }
}

static bool check_off_batch(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    for (size_t i = 0; i < count; i++) {
        check_off(user, pairs[i]);
    }
    return true;
}

static bool list_batch(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    checklist *list = user;
    assert(list->count + count <= list->self->expected);
    memcpy(list->expected + list->count, pairs, count * sizeof *pairs);
    list->count += count;
    return true;
}

static bp_status list_wrong_pairs(verdict *self, method_instance *method, const world *boxes) {
    checklist list = {.self = self,
                      .expected = calloc(self->expected + 1, sizeof(bp_pair)),
                      .seen = calloc(words_for_bits(self->expected), sizeof(uint64_t))};
    if (!list.expected || !list.seen ||
        find_reference_pairs(boxes, method->config.options.strict, list_batch, &list) != BP_OK) {
        free(list.expected);
        free(list.seen);
        return BP_ERROR_MEMORY;
    }
    qsort(list.expected, list.count, sizeof *list.expected, compare_pairs);
    bp_search search = {.size = sizeof search,
                        .on_pairs = check_off_batch,
                        .on_check = ignore_check,
                        .user = &list};
    bp_counts counts;
    instance_search(method, &search, &counts);
    for (size_t i = 0; i < list.count; i++) {
        if (!has_bit(list.seen, i)) {
            self->missed++;
            add_wrong_pair(self, list.expected[i]);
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

bp_status verify(verdict *self, method_instance *method, const timed_run *frame,
                 const world *boxes) {
    self->result = VERDICT_UNKNOWN;
    self->missed = 0;
    self->extra = 0;
    self->wrong_count = 0;
    if (frame->status != BP_OK) {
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
        self->result = VERDICT_SAME;
        return BP_OK;
    }
    if (self->expected > MAX_LISTED_PAIRS) {
        self->result = VERDICT_DIFFERENT_UNLISTED;
        return BP_OK;
    }
    self->result = VERDICT_DIFFERENT;
    return list_wrong_pairs(self, method, boxes);
}

short_string describe_verdict(const verdict *self) {
    if (self->result == VERDICT_UNKNOWN) {
        return format("A search ran out of budget.");
    }
    const short_string expected = format_count(self->expected, "pair", "pairs");
    if (self->result == VERDICT_SAME) {
        return format("An independent search finds the same %s.", expected.text);
    }
    if (self->result == VERDICT_DIFFERENT_UNLISTED) {
        return format("It differs from the exact %s, which are too many to ring.", expected.text);
    }
    short_string added = {""};
    if (self->extra > 0) {
        added = format(", and adds %s", format_number(self->extra).text);
    }
    short_string ringed = {"Each is"};
    if (self->wrong_count < self->missed + self->extra) {
        ringed = format("The first %s are", format_number(MAX_WRONG_PAIRS).text);
    }
    return format("It misses %s of %s%s. %s ringed.", format_number(self->missed).text,
                  expected.text, added.text, ringed.text);
}
