/* One structure for all the boxes is fastest, unless many overlapping boxes have filters that
 * ignore each other. A single structure checks those pairs too, and drops them afterwards. A sample
 * shows whether that happens, and on which layers. Each such kind of box then gets its own group. A
 * group that ignores itself is not searched at all, and two groups are searched against each other
 * only if their filters match. Grouping affects only speed. */
#include "grouping.h"

#include "numbers.h"

/* Rough costs per box, where checking and dropping one pair costs 1. */
enum { GROUPING_COST = 1, QUERY_COST = 8 };

enum {
    MIN_SAMPLES = 24,
    MAX_SAMPLES = 1024,
    MAX_KINDS = 32,      /* further kinds in the sample are not counted */
    EXTENT_SAMPLES = 32, /* the boxes that count_near tests */
};

/* An overlap is wasted if the two boxes' filters ignore each other. A sample with fewer wasted
 * overlaps than this may have them by chance, so the boxes are not grouped. */
enum { MIN_WASTED_OVERLAPS = 4 };

/* A box's kind is its layers, followed by a bit that is set if its mask includes any of those
 * layers. Boxes of one kind go in the same group. */
static uint64_t kind_of(bp_filter filter) {
    const uint64_t collides_with_itself = (filter.layers & filter.mask) != 0 ? 1 : 0;
    return ((uint64_t)filter.layers << 1) | collides_with_itself;
}

typedef struct sample {
    size_t count;
    float min_x[MAX_SAMPLES], min_y[MAX_SAMPLES], max_x[MAX_SAMPLES], max_y[MAX_SAMPLES];
    uint32_t layers[MAX_SAMPLES], masks[MAX_SAMPLES];
} sample;

/* Takes about sqrt(2n) boxes, so that checking every pair of them costs O(n). */
static void take_sample(sample *samples, const bp_frame *frame) {
    size_t count = BP_MAX((size_t)bp_sqrt(2 * (double)frame->count), MIN_SAMPLES);
    samples->count = BP_MIN(count, BP_MIN(frame->count, MAX_SAMPLES));
    const size_t run = frame->count / samples->count;
    for (size_t i = 0; i < samples->count; i++) {
        const size_t run_start = (size_t)((uint64_t)i * frame->count / samples->count);
        const size_t index = run_start + bp_random_below(i, run);
        const bp_box *box = &frame->boxes[index];
        samples->min_x[i] = box->min_x;
        samples->min_y[i] = box->min_y;
        samples->max_x[i] = box->max_x;
        samples->max_y[i] = box->max_y;
        samples->layers[i] = frame->filters[index].layers;
        samples->masks[i] = frame->filters[index].mask;
    }
}

static bp_filter sampled_filter(const sample *samples, size_t index) {
    return (bp_filter){.layers = samples->layers[index], .mask = samples->masks[index]};
}

/* 1 if two sampled boxes overlap but their filters ignore each other, or else 0. It is branch-free,
 * so that the compiler vectorises the loops that add it up. */
static inline unsigned is_wasted_overlap(const sample *samples, size_t a, size_t b) {
    const int on_x =
        (samples->min_x[a] <= samples->max_x[b]) & (samples->min_x[b] <= samples->max_x[a]);
    const int on_y =
        (samples->min_y[a] <= samples->max_y[b]) & (samples->min_y[b] <= samples->max_y[a]);
    const int b_ignores_a = (samples->layers[a] & samples->masks[b]) == 0;
    const int a_ignores_b = (samples->layers[b] & samples->masks[a]) == 0;
    return (unsigned)(on_x & on_y & (b_ignores_a | a_ignores_b));
}

typedef struct plan {
    size_t kind_count;
    uint64_t kinds[MAX_KINDS]; /* kind i has group i + 1, and all other boxes group 0 */
    size_t waste[MAX_KINDS];   /* each kind's wasted overlaps in the sample */
} plan;

static void add_waste(plan *chosen, uint64_t kind, size_t overlaps) {
    size_t i = 0;
    while (i < chosen->kind_count && chosen->kinds[i] != kind) {
        i++;
    }
    if (i == MAX_KINDS) {
        return;
    }
    if (i == chosen->kind_count) {
        chosen->waste[i] = 0;
        chosen->kind_count++;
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

/* Chooses the kinds with the most wasted overlaps. Returns the number of wasted overlaps in the
 * whole sample. */
static size_t make_plan(plan *chosen, const sample *samples) {
    size_t total = 0;
    chosen->kind_count = 0;
    for (size_t a = 1; a < samples->count; a++) {
        unsigned overlaps = 0;
        for (size_t b = 0; b < a; b++) {
            overlaps += is_wasted_overlap(samples, a, b);
        }
        if (overlaps > 0) {
            add_waste(chosen, kind_of(sampled_filter(samples, a)), overlaps);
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
        if (chosen->kinds[i] == kind) {
            group = i + 1;
        }
    }
    return group;
}

/* How many sampled pairs overlap between groups that will never be searched against each other. */
static size_t count_avoided(const plan *chosen, const sample *samples, const bp_group *groups) {
    /* Bit b of ignored[a] is set if groups a and b never collide. */
    uint32_t ignored[BP_MAX_GROUPS] = {0};
    for (size_t a = 0; a <= chosen->kind_count; a++) {
        for (size_t b = 0; b <= chosen->kind_count; b++) {
            if (!bp_filters_match(groups[a].filter, groups[b].filter)) {
                ignored[a] |= 1U << b;
            }
        }
    }
    uint32_t group_bits[MAX_SAMPLES];
    unsigned avoided = 0;
    for (size_t a = 0; a < samples->count; a++) {
        const uint32_t group = group_of(chosen, sampled_filter(samples, a));
        group_bits[a] = 1U << group;
        for (size_t b = 0; b < a; b++) {
            const unsigned is_ignored = (group_bits[b] & ignored[group]) != 0;
            avoided += is_wasted_overlap(samples, a, b) & is_ignored;
        }
    }
    return avoided;
}

static double cost_of_groups(const bp_group *groups, size_t count) {
    double cost = 0;
    for (const bp_group *a = groups; a < groups + count; a++) {
        cost += GROUPING_COST * (double)a->count;
        for (const bp_group *b = groups; b < a; b++) {
            if (bp_filters_match(a->filter, b->filter)) {
                cost += QUERY_COST * (double)BP_MIN(a->count, b->count);
            }
        }
    }
    return cost;
}

/* Stores each box's group in `places`, and sets each group's count and filter. */
static void assign_groups(const plan *chosen, const bp_frame *frame, uint32_t *places,
                          bp_group *groups) {
    for (size_t i = 0; i < frame->count; i++) {
        places[i] = group_of(chosen, frame->filters[i]);
    }
    /* One branch-free pass for each group, because the compiler vectorises this form. */
    for (uint32_t group = 0; group <= chosen->kind_count; group++) {
        uint32_t count = 0;
        bp_filter all = {0, 0};
        for (size_t i = 0; i < frame->count; i++) {
            uint32_t ones_if_member = places[i] == group ? UINT32_MAX : 0;
            count += ones_if_member & 1;
            all.layers |= frame->filters[i].layers & ones_if_member;
            all.mask |= frame->filters[i].mask & ones_if_member;
        }
        groups[group] = (bp_group){.count = count, .filter = all};
    }
}

/* Gives each group a state for the method. Room for BP_MAX_GROUPS is allocated at once, because a
 * state must never move: the detector's list of buffers points into it. */
static bool assign_states(bp_detector *detector, size_t count) {
    /* Each state takes a whole number of bp_max_align units, so that the next is aligned too. */
    const size_t aligned_units = detector->method->state_size / sizeof(bp_max_align) + 1;
    const size_t size = aligned_units * sizeof(bp_max_align);
    char *states = detector->state_buffer.data;
    if (!states) {
        states = bp_reserve(&detector->memory, &detector->state_buffer, BP_MAX_GROUPS - 1, size);
        if (!states) {
            return false;
        }
        memset(states, 0, (BP_MAX_GROUPS - 1) * size);
    }
    detector->groups[0].state = detector->state;
    for (size_t i = 1; i < count; i++) {
        detector->groups[i].state = states + (i - 1) * size;
    }
    return true;
}

/* Copies the boxes group by group, and keeps the groups that have any. Returns their number, or 0
 * when memory runs out. */
static size_t copy_by_group(bp_detector *detector, const bp_frame *frame, const bp_group *groups,
                            size_t count) {
    BP_ASSERT(count <= BP_MAX_GROUPS);
    /* The buffer holds three arrays, one after another. assign_groups has filled the first. */
    uint32_t *places = detector->group_buffer.data;
    uint32_t *indices = places + frame->count;
    bp_box *grouped = (bp_box *)(indices + frame->count);
    uint32_t next[BP_MAX_GROUPS];
    size_t kept = 0;
    size_t first = 0;
    for (size_t i = 0; i < count; i++) {
        next[i] = (uint32_t)first;
        if (groups[i].count > 0) {
            detector->groups[kept] = groups[i];
            detector->groups[kept].first = first;
            kept++;
        }
        first += groups[i].count;
    }
    BP_ASSERT(first == frame->count);
    /* places[i] holds box i's group before this loop, and its place in `grouped` after it. */
    for (uint32_t i = 0; i < frame->count; i++) {
        const uint32_t group = places[i];
        const uint32_t place = next[group]++;
        places[i] = place;
        grouped[place] = frame->boxes[i];
        indices[place] = i;
    }
    detector->grouped = grouped;
    detector->indices = indices;
    detector->places = places;
    if (!assign_states(detector, kept)) {
        return 0;
    }
    return kept;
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
    const double sampled = (double)samples.count;
    const double pairs_per_sampled_pair = boxes * (boxes - 1) / (sampled * (sampled - 1));
    const size_t wasted = make_plan(&chosen, &samples);
    const double estimated_waste = (double)wasted * pairs_per_sampled_pair;
    /* Stop here unless the waste is at least twice what copying the boxes into groups costs. */
    if (wasted < MIN_WASTED_OVERLAPS || estimated_waste < 2 * GROUPING_COST * boxes) {
        return 1;
    }
    /* Each box needs room for its copy, its place and its index: see copy_by_group. */
    uint32_t *places = bp_reserve(&detector->memory, &detector->group_buffer, frame->count,
                                  sizeof(bp_box) + 2 * sizeof(uint32_t));
    if (!places) {
        return 0;
    }
    bp_group groups[BP_MAX_GROUPS];
    assign_groups(&chosen, frame, places, groups);
    const size_t group_count = chosen.kind_count + 1; /* group 0 has all the other kinds */
    const double saving = (double)count_avoided(&chosen, &samples, groups) * pairs_per_sampled_pair;
    if (saving <= cost_of_groups(groups, group_count)) {
        return 1;
    }
    return copy_by_group(detector, frame, groups, group_count);
}

/* Estimates how many boxes of `group` touch the extent of `other`, and so would need a look-up. */
static size_t count_near(const bp_detector *detector, const bp_group *group,
                         const bp_group *other) {
    size_t near = 1; /* one extra, so that the group's size counts even if no sample is near */
    for (size_t i = 0; i < EXTENT_SAMPLES; i++) {
        const size_t place = group->first + bp_random_below(i, group->count);
        if (bp_touch(&detector->grouped[place], &other->extent)) {
            near++;
        }
    }
    return near * group->count / EXTENT_SAMPLES;
}

/* Each box of a pair's outer group is looked up in its inner group. This makes the outer group the
 * one that needs fewer look-ups. */
static bp_group_pair order_pair(const bp_detector *detector, const bp_group *a, const bp_group *b) {
    if (count_near(detector, a, b) < count_near(detector, b, a)) {
        return (bp_group_pair){.outer = a, .inner = b};
    }
    return (bp_group_pair){.outer = b, .inner = a};
}

void bp_pair_groups(bp_detector *detector) {
    BP_ASSERT(detector->group_pair_count == 0);
    const bp_group *groups = detector->groups;
    for (const bp_group *a = groups; a < groups + detector->group_count; a++) {
        for (const bp_group *b = groups; b < a; b++) {
            if (bp_filters_match(a->filter, b->filter) && bp_touch(&a->extent, &b->extent)) {
                detector->group_pairs[detector->group_pair_count] = order_pair(detector, a, b);
                detector->group_pair_count++;
            }
        }
    }
}
