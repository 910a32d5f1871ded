#include "inspector.h"

#include "bits.h"

#include <math.h>
#include <stdlib.h>

uint32_t pick_box(const world *boxes, double x, double y, double reach) {
    uint32_t best = BP_NONE;
    double best_gap = reach * reach;
    double best_size = INFINITY;
    for (size_t i = 0; i < boxes->count; i++) {
        const bp_box *box = &boxes->boxes[i];
        if (x < box->min_x - reach || x > box->max_x + reach) {
            continue;
        }
        double dx = fmax(fmax(box->min_x - x, x - box->max_x), 0);
        double dy = fmax(fmax(box->min_y - y, y - box->max_y), 0);
        double gap = dx * dx + dy * dy;
        double size = ((double)box->max_x - box->min_x) + ((double)box->max_y - box->min_y);
        if (gap < best_gap || (gap == best_gap && size < best_size)) {
            best = (uint32_t)i;
            best_gap = gap;
            best_size = size;
        }
    }
    return best;
}

typedef struct tracing {
    inspector *self;
    uint64_t *seen;
} tracing;

static bool note_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    const tracing *trace = user;
    inspector *self = trace->self;
    if (a != self->box && b != self->box) {
        return true;
    }
    self->checks += a == b ? 2 : 1;
    uint32_t other = a == self->box ? b : a;
    if (a == b || has_bit(trace->seen, other)) {
        return true;
    }
    set_bit(trace->seen, other);
    bool hit = outcome != BP_OUTCOME_MISS;
    self->others++;
    self->hits += hit;
    size_t *links = hit ? &self->hit_links : &self->miss_links;
    if (*links < MOST_LINKS) {
        (hit ? self->hit : self->missed)[(*links)++] = other;
    }
    return true;
}

bp_status inspect(inspector *self, const finder *method, size_t box_count) {
    tracing trace = {self, calloc(words_for_bits(box_count), sizeof(uint64_t))};
    if (!trace.seen) {
        return BP_ERROR_MEMORY;
    }
    self->checks = self->others = self->hits = self->miss_links = self->hit_links = 0;
    bp_search search = {
        .size = sizeof search, .on_check = note_check, .user = &trace, .budget = SHARED_BUDGET};
    bp_counts counts;
    self->complete = finder_search(method, &search, &counts) == BP_OK;
    free(trace.seen);
    return BP_OK;
}

phrase describe_inspection(const inspector *self, size_t box_count) {
    return say("checked against %s of %s, %s%s", with_commas(self->others).text,
               with_commas(box_count - 1).text, counted(self->hits, "hit", "hits").text,
               self->complete ? "" : ", before the trace ran out of budget");
}
