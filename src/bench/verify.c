#include "verify.h"

#include "bits.h"
#include "reference.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LISTED_PAIRS = 500000 };

static void add_wrong_pair(verdict *self, bp_pair pair) {
    if (self->wrong_count < MAX_WRONG_PAIRS) {
        self->wrong[self->wrong_count] = pair;
        self->wrong_count++;
    }
}

/* The reference pairs, sorted. A pair's bit in `seen` is set when the method reports it. */
typedef struct checklist {
    verdict *result;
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

/* This callback does nothing. It is passed because a search with an on_check callback stays on one
 * thread, and the checklist is not safe to use from several. */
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
        list->result->extra++;
        add_wrong_pair(list->result, pair);
    }
}

static bool check_off_batch(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    for (size_t i = 0; i < count; i++) {
        check_off(user, pairs[i]);
    }
    return true;
}

/* `expected` holds the reference search's pairs, in any order. */
static bp_status list_wrong_pairs(verdict *self, method_instance *method, bp_pair *expected) {
    checklist list = {.result = self,
                      .expected = expected,
                      .count = (size_t)self->expected,
                      .seen = calloc(words_for_bits(self->expected), sizeof(uint64_t))};
    if (!list.seen) {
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
    free(list.seen);
    return BP_OK;
}

/* What the reference search has found. */
typedef struct reference {
    pair_hash sum;
    uint64_t max_pairs; /* the search is stopped once it has more */
    bp_pair *listed;    /* all the pairs, unless there are more than MAX_LISTED_PAIRS */
} reference;

static bool add_batch(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    reference *self = user;
    if (self->sum.pairs + count <= MAX_LISTED_PAIRS) {
        memcpy(self->listed + self->sum.pairs, pairs, count * sizeof *pairs);
    }
    hash_pairs(&self->sum, pairs, count);
    return self->sum.pairs <= self->max_pairs;
}

static bp_status judge(verdict *self, method_instance *method, pair_hash found, const world *boxes,
                       reference *exact) {
    const bp_status status =
        find_reference_pairs(boxes, method->config.options.strict, add_batch, exact);
    if (exact->sum.pairs > exact->max_pairs) {
        self->result = VERDICT_TOO_FEW;
        return BP_OK;
    }
    if (status == BP_STOPPED) {
        return BP_OK; /* the reference search ran out of budget, so the verdict is unknown */
    }
    if (status != BP_OK) {
        return status;
    }
    self->expected = exact->sum.pairs;
    if (same_pairs(exact->sum, found)) {
        self->result = VERDICT_SAME;
        return BP_OK;
    }
    if (self->expected > MAX_LISTED_PAIRS) {
        self->result = VERDICT_DIFFERENT_UNLISTED;
        return BP_OK;
    }
    self->result = VERDICT_DIFFERENT;
    return list_wrong_pairs(self, method, exact->listed);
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
    /* Once there are more pairs than the method found, and too many to list, the rest can add
     * nothing to the verdict. */
    const uint64_t found = frame->found.pairs;
    reference exact = {.max_pairs = found > MAX_LISTED_PAIRS ? found : MAX_LISTED_PAIRS,
                       .listed = malloc(MAX_LISTED_PAIRS * sizeof(bp_pair))};
    if (!exact.listed) {
        return BP_ERROR_MEMORY;
    }
    const bp_status status = judge(self, method, frame->found, boxes, &exact);
    free(exact.listed);
    return status;
}

short_string describe_verdict(const verdict *self) {
    if (self->result == VERDICT_UNKNOWN) {
        return format("A search ran out of budget.");
    }
    if (self->result == VERDICT_TOO_FEW) {
        return format("It misses some pairs. There are too many to count or ring.");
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
