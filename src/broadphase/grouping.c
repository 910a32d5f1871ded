/* One structure for all the boxes is fastest, unless many boxes overlap whose filters ignore each
 * other: it checks those pairs too, and drops them afterwards. A sample shows whether that happens,
 * and on which layers. Each such kind of box then gets its own group. A group that ignores itself
 * is not searched at all, and two groups are searched against each other only if their filters
 * match. Grouping affects only speed. */
#include "grouping.h"

#include "numbers.h"

/* Rough costs per box, where checking and dropping one pair costs 1. */
enum { GROUPING_COST = 1, QUERY_COST = 8 };

enum { MIN_SAMPLES = 24, MAX_SAMPLES = 1024, MAX_KINDS = 32, EXTENT_SAMPLES = 32 };

/* Boxes are of one kind if they have the same layers and agree on colliding with those layers. */
static uint64_t kind_of(bp_filter filter) {
    return (uint64_t)filter.layers << 1 | ((filter.layers & filter.mask) != 0);
}

typedef struct sample {
    size_t count;
    float edges[4][MAX_SAMPLES];
    uint32_t layers[MAX_SAMPLES], masks[MAX_SAMPLES];
} sample;

/* Takes about sqrt(2n) boxes, so that checking every pair of them costs O(n). */
static void take_sample(sample *samples, const bp_frame *frame) {
    size_t count = BP_MAX((size_t)bp_sqrt(2 * (double)frame->count), MIN_SAMPLES);
    samples->count = BP_MIN(count, BP_MIN(frame->count, MAX_SAMPLES));
    const size_t run = frame->count / samples->count;
    for (size_t i = 0; i < samples->count; i++) {
        size_t index =
            (size_t)((uint64_t)i * frame->count / samples->count) + bp_random_below(i, run);
        const bp_box *box = &frame->boxes[index];
        samples->edges[0][i] = box->min_x;
        samples->edges[1][i] = box->min_y;
        samples->edges[2][i] = box->max_x;
        samples->edges[3][i] = box->max_y;
        samples->layers[i] = frame->filters[index].layers;
        samples->masks[i] = frame->filters[index].mask;
    }
}

static inline unsigned is_wasted_overlap(const sample *samples, size_t a, size_t b) {
    return (unsigned)((samples->edges[0][a] <= samples->edges[2][b]) &
                      (samples->edges[0][b] <= samples->edges[2][a]) &
                      (samples->edges[1][a] <= samples->edges[3][b]) &
                      (samples->edges[1][b] <= samples->edges[3][a]) &
                      (((samples->layers[a] & samples->masks[b]) == 0) |
                       ((samples->layers[b] & samples->masks[a]) == 0)));
}

typedef struct plan {
    size_t kind_count;
    uint64_t kinds[MAX_KINDS]; /* kind i has group i + 1, and all other boxes group 0 */
    size_t waste[MAX_KINDS];
} plan;

static void add_waste(plan *chosen, uint64_t kind, size_t overlaps) {
    size_t i = 0;
    while (i < chosen->kind_count && chosen->kinds[i] != kind) {
        i++;
    }
    if (i == chosen->kind_count && i < MAX_KINDS) {
        chosen->kinds[chosen->kind_count] = kind;
        chosen->waste[chosen->kind_count++] = 0;
    }
    if (i == MAX_KINDS) {
        return;
    }
    /* Keep the kinds sorted, most waste first. */
    size_t waste = chosen->waste[i] + overlaps;
    for (; i > 0 && chosen->waste[i - 1] < waste; i--) {
        chosen->kinds[i] = chosen->kinds[i - 1];
        chosen->waste[i] = chosen->waste[i - 1];
    }
    chosen->kinds[i] = kind;
    chosen->waste[i] = waste;
}

/* Chooses the kinds with the most wasted overlaps, and returns the sample's total of those. */
static size_t make_plan(plan *chosen, const sample *samples) {
    size_t total = 0;
    chosen->kind_count = 0;
    for (size_t a = 1; a < samples->count; a++) {
        unsigned overlaps = 0;
        for (size_t b = 0; b < a; b++) {
            overlaps += is_wasted_overlap(samples, a, b);
        }
        if (overlaps > 0) {
            add_waste(chosen, kind_of((bp_filter){samples->layers[a], samples->masks[a]}),
                      overlaps);
        }
        total += overlaps;
    }
    chosen->kind_count = BP_MIN(chosen->kind_count, BP_MAX_GROUPS - 1);
    return total;
}

static uint32_t group_of(const plan *chosen, bp_filter filter) {
    const uint64_t kind = kind_of(filter);
    uint32_t group = 0;
    for (uint32_t i = 0; i < chosen->kind_count; i++) {
        group = chosen->kinds[i] == kind ? i + 1 : group;
    }
    return group;
}

/* How many sampled pairs overlap between groups that will never be searched against each other. */
static size_t count_avoided(const plan *chosen, const sample *samples, const bp_group *groups) {
    uint32_t ignored[BP_MAX_GROUPS] = {0}; /* a bit for each group */
    for (size_t a = 0; a <= chosen->kind_count; a++) {
        for (size_t b = 0; b <= chosen->kind_count; b++) {
            ignored[a] |= bp_filters_match(groups[a].filter, groups[b].filter) ? 0 : 1U << b;
        }
    }
    uint32_t bits[MAX_SAMPLES];
    unsigned avoided = 0;
    for (size_t a = 0; a < samples->count; a++) {
        const uint32_t group = group_of(chosen, (bp_filter){samples->layers[a], samples->masks[a]});
        bits[a] = 1U << group;
        for (size_t b = 0; b < a; b++) {
            avoided += is_wasted_overlap(samples, a, b) & ((bits[b] & ignored[group]) != 0);
        }
    }
    return avoided;
}

static double cost_of_groups(const bp_group *groups, size_t count) {
    double cost = 0;
    for (const bp_group *a = groups; a < groups + count; a++) {
        cost += GROUPING_COST * (double)a->count;
        for (const bp_group *b = groups; b < a; b++) {
            cost += bp_filters_match(a->filter, b->filter)
                        ? QUERY_COST * (double)BP_MIN(a->count, b->count)
                        : 0;
        }
    }
    return cost;
}

/* Stores each box's group in `places`, and sets each group's count and filter. */
static void sort_into_groups(const plan *chosen, const bp_frame *frame, uint32_t *places,
                             bp_group *groups) {
    for (size_t i = 0; i < frame->count; i++) {
        places[i] = group_of(chosen, frame->filters[i]);
    }
    /* One pass for each group, because the compiler vectorises this form. */
    for (uint32_t group = 0; group <= chosen->kind_count; group++) {
        uint32_t count = 0;
        bp_filter all = {0, 0};
        for (size_t i = 0; i < frame->count; i++) {
            uint32_t is_in = places[i] == group ? UINT32_MAX : 0;
            count += is_in & 1;
            all.layers |= frame->filters[i].layers & is_in;
            all.mask |= frame->filters[i].mask & is_in;
        }
        groups[group] = (bp_group){.count = count, .filter = all};
    }
}

/* The states never move, as a method's buffers are linked to the detector's memory. */
static bool assign_states(bp_detector *detector, size_t count) {
    const size_t size =
        (detector->method->state_size / sizeof(bp_max_align) + 1) * sizeof(bp_max_align);
    char *states = detector->state_buffer.data;
    if (!states) {
        states = bp_reserve(&detector->memory, &detector->state_buffer, BP_MAX_GROUPS - 1, size);
        if (!states) {
            return false;
        }
        memset(states, 0, (BP_MAX_GROUPS - 1) * size);
    }
    for (size_t i = 0; i < count; i++) {
        detector->groups[i].state = i == 0 ? (void *)detector->state : states + (i - 1) * size;
    }
    return true;
}

/* Copies the boxes group by group, and keeps the groups that have any. */
static size_t gather(bp_detector *detector, const bp_frame *frame, const bp_group *groups,
                     size_t count) {
    uint32_t *places = detector->group_buffer.data;
    uint32_t *indices = places + frame->count;
    bp_box *grouped = (bp_box *)(indices + frame->count);
    uint32_t next[BP_MAX_GROUPS];
    size_t kept = 0;
    for (size_t i = 0, first = 0; i < count; first += groups[i++].count) {
        next[i] = (uint32_t)first;
        detector->groups[kept] = groups[i];
        detector->groups[kept].first = first;
        kept += groups[i].count > 0;
    }
    for (uint32_t i = 0; i < frame->count; i++) {
        uint32_t place = places[i] = next[places[i]]++;
        grouped[place] = frame->boxes[i];
        indices[place] = i;
    }
    detector->grouped = grouped;
    detector->indices = indices;
    detector->places = places;
    return assign_states(detector, kept) ? kept : 0;
}

size_t bp_make_groups(bp_detector *detector, const bp_frame *frame, bp_filter all) {
    detector->groups[0] =
        (bp_group){.state = detector->state, .count = frame->count, .filter = all};
    if (!frame->filters || !bp_filters_match(all, all) || frame->count < 2) {
        return 1;
    }
    sample samples;
    plan chosen;
    take_sample(&samples, frame);
    const double boxes = (double)frame->count;
    const double scale =
        boxes * (boxes - 1) / ((double)samples.count * (double)(samples.count - 1));
    /* A few sampled overlaps may be luck. */
    const size_t wasted = make_plan(&chosen, &samples);
    if (wasted < 4 || (double)wasted * scale < 2 * GROUPING_COST * boxes) {
        return 1;
    }
    uint32_t *places = bp_reserve(&detector->memory, &detector->group_buffer, frame->count,
                                  sizeof(bp_box) + 2 * sizeof(uint32_t));
    if (!places) {
        return 0;
    }
    bp_group groups[BP_MAX_GROUPS];
    sort_into_groups(&chosen, frame, places, groups);
    bool is_cheaper = (double)count_avoided(&chosen, &samples, groups) * scale >
                      cost_of_groups(groups, chosen.kind_count + 1);
    return is_cheaper ? gather(detector, frame, groups, chosen.kind_count + 1) : 1;
}

/* Estimates how many boxes of `group` touch the extent of `other`, and so would need a look-up. */
static size_t count_near(const bp_detector *detector, const bp_group *group,
                         const bp_group *other) {
    size_t near = 1;
    for (size_t i = 0; i < EXTENT_SAMPLES; i++) {
        near += bp_touch(&detector->grouped[group->first + bp_random_below(i, group->count)],
                         &other->extent);
    }
    return near * group->count / EXTENT_SAMPLES;
}

void bp_pair_groups(bp_detector *detector) {
    const bp_group *groups = detector->groups;
    for (const bp_group *a = groups; a < groups + detector->group_count; a++) {
        for (const bp_group *b = groups; b < a; b++) {
            if (bp_filters_match(a->filter, b->filter) && bp_touch(&a->extent, &b->extent)) {
                detector->group_pairs[detector->group_pair_count++] =
                    count_near(detector, a, b) < count_near(detector, b, a) ? (bp_group_pair){a, b}
                                                                            : (bp_group_pair){b, a};
            }
        }
    }
}
