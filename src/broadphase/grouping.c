/* One structure for all the boxes is quickest, unless many overlap that ignore each other: it
 * checks those too, and drops them afterwards. A sample tells whether they do, and on which layers.
 * Each such kind of box then gets a group. A group that ignores itself is not searched at all, and
 * two groups are searched against each other only if their filters do. The choice affects nothing
 * but speed. */
#include "grouping.h"

#include "numbers.h"

/* Rough costs, in those of checking and dropping one pair. */
enum { GROUPING_COST = 1, QUERY_COST = 8 };

enum { LEAST_SAMPLES = 24, MOST_SAMPLES = 1024, MOST_KINDS = 32, GLANCE = 32 };

/* Boxes are of one kind if they have the same layers, and agree on whether they meet their like. */
static uint64_t kind_of(bp_filter filter) {
    return (uint64_t)filter.layers << 1 | ((filter.layers & filter.mask) != 0);
}

typedef struct sample {
    size_t count;
    float edges[4][MOST_SAMPLES];
    uint32_t layers[MOST_SAMPLES], masks[MOST_SAMPLES];
} sample;

/* About as many pairs of samples as there are boxes, so that the cost is linear. */
static void take_sample(sample *taken, const bp_frame *frame) {
    size_t count = BP_MAX((size_t)bp_root(2 * (double)frame->count), LEAST_SAMPLES);
    taken->count = BP_MIN(count, BP_MIN(frame->count, MOST_SAMPLES));
    const size_t run = frame->count / taken->count;
    for (size_t i = 0; i < taken->count; i++) {
        size_t index = (size_t)((uint64_t)i * frame->count / taken->count) + bp_pick(i, run);
        const bp_box *box = &frame->boxes[index];
        taken->edges[0][i] = box->min_x;
        taken->edges[1][i] = box->min_y;
        taken->edges[2][i] = box->max_x;
        taken->edges[3][i] = box->max_y;
        taken->layers[i] = frame->filters[index].layers;
        taken->masks[i] = frame->filters[index].mask;
    }
}

static inline unsigned overlap_in_vain(const sample *taken, size_t a, size_t b) {
    return (unsigned)((taken->edges[0][a] <= taken->edges[2][b]) &
                      (taken->edges[0][b] <= taken->edges[2][a]) &
                      (taken->edges[1][a] <= taken->edges[3][b]) &
                      (taken->edges[1][b] <= taken->edges[3][a]) &
                      (((taken->layers[a] & taken->masks[b]) == 0) |
                       ((taken->layers[b] & taken->masks[a]) == 0)));
}

typedef struct plan {
    size_t kind_count;
    uint64_t kinds[MOST_KINDS]; /* kind i has group i + 1, and all other boxes group 0 */
    size_t waste[MOST_KINDS];
} plan;

static void blame(plan *made, uint64_t kind, size_t overlaps) {
    size_t i = 0;
    while (i < made->kind_count && made->kinds[i] != kind) {
        i++;
    }
    if (i == made->kind_count && i < MOST_KINDS) {
        made->kinds[made->kind_count] = kind;
        made->waste[made->kind_count++] = 0;
    }
    if (i == MOST_KINDS) {
        return;
    }
    /* The worst stay in front. */
    size_t waste = made->waste[i] + overlaps;
    for (; i > 0 && made->waste[i - 1] < waste; i--) {
        made->kinds[i] = made->kinds[i - 1];
        made->waste[i] = made->waste[i - 1];
    }
    made->kinds[i] = kind;
    made->waste[i] = waste;
}

/* Chooses the kinds that most often overlap in vain, and returns how many sampled pairs do. */
static size_t make_plan(plan *made, const sample *taken) {
    size_t total = 0;
    made->kind_count = 0;
    for (size_t a = 1; a < taken->count; a++) {
        unsigned overlaps = 0;
        for (size_t b = 0; b < a; b++) {
            overlaps += overlap_in_vain(taken, a, b);
        }
        if (overlaps > 0) {
            blame(made, kind_of((bp_filter){taken->layers[a], taken->masks[a]}), overlaps);
        }
        total += overlaps;
    }
    made->kind_count = BP_MIN(made->kind_count, BP_MOST_GROUPS - 1);
    return total;
}

static uint32_t group_of(const plan *made, bp_filter filter) {
    const uint64_t kind = kind_of(filter);
    uint32_t group = 0;
    for (uint32_t i = 0; i < made->kind_count; i++) {
        group = made->kinds[i] == kind ? i + 1 : group;
    }
    return group;
}

/* How many sampled pairs overlap between groups that will never be searched against each other. */
static size_t count_spared(const plan *made, const sample *taken, const bp_group *groups) {
    uint32_t spared_from[BP_MOST_GROUPS] = {0}; /* a bit for each group */
    for (size_t a = 0; a <= made->kind_count; a++) {
        for (size_t b = 0; b <= made->kind_count; b++) {
            spared_from[a] |= bp_filters_meet(groups[a].filter, groups[b].filter) ? 0 : 1U << b;
        }
    }
    uint32_t bits[MOST_SAMPLES];
    unsigned spared = 0;
    for (size_t a = 0; a < taken->count; a++) {
        const uint32_t group = group_of(made, (bp_filter){taken->layers[a], taken->masks[a]});
        bits[a] = 1U << group;
        for (size_t b = 0; b < a; b++) {
            spared += overlap_in_vain(taken, a, b) & ((bits[b] & spared_from[group]) != 0);
        }
    }
    return spared;
}

static double cost_of_groups(const bp_group *groups, size_t count) {
    double cost = 0;
    for (const bp_group *a = groups; a < groups + count; a++) {
        cost += GROUPING_COST * (double)a->count;
        for (const bp_group *b = groups; b < a; b++) {
            cost += bp_filters_meet(a->filter, b->filter)
                        ? QUERY_COST * (double)BP_MIN(a->count, b->count)
                        : 0;
        }
    }
    return cost;
}

/* Notes each box's group in `places`, and each group's size and filter. */
static void sort_into_groups(const plan *made, const bp_frame *frame, uint32_t *places,
                             bp_group *groups) {
    for (size_t i = 0; i < frame->count; i++) {
        places[i] = group_of(made, frame->filters[i]);
    }
    /* A pass for each, as those are vectorised. */
    for (uint32_t group = 0; group <= made->kind_count; group++) {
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
static bool give_states(bp_detector *detector, size_t count) {
    const size_t size =
        (detector->method->state_size / sizeof(bp_aligned) + 1) * sizeof(bp_aligned);
    char *states = detector->state_buffer.data;
    if (!states) {
        states = bp_reserve(&detector->memory, &detector->state_buffer, BP_MOST_GROUPS - 1, size);
        if (!states) {
            return false;
        }
        memset(states, 0, (BP_MOST_GROUPS - 1) * size);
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
    uint32_t next[BP_MOST_GROUPS];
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
    return give_states(detector, kept) ? kept : 0;
}

size_t bp_make_groups(bp_detector *detector, const bp_frame *frame, bp_filter all) {
    detector->groups[0] =
        (bp_group){.state = detector->state, .count = frame->count, .filter = all};
    if (!frame->filters || !bp_filters_meet(all, all) || frame->count < 2) {
        return 1;
    }
    sample taken;
    plan made;
    take_sample(&taken, frame);
    const double boxes = (double)frame->count;
    const double scale = boxes * (boxes - 1) / ((double)taken.count * (double)(taken.count - 1));
    /* A few sampled overlaps may be luck. */
    const size_t wasted = make_plan(&made, &taken);
    if (wasted < 4 || (double)wasted * scale < 2 * GROUPING_COST * boxes) {
        return 1;
    }
    uint32_t *places = bp_reserve(&detector->memory, &detector->group_buffer, frame->count,
                                  sizeof(bp_box) + 2 * sizeof(uint32_t));
    if (!places) {
        return 0;
    }
    bp_group groups[BP_MOST_GROUPS];
    sort_into_groups(&made, frame, places, groups);
    bool pays = (double)count_spared(&made, &taken, groups) * scale >
                cost_of_groups(groups, made.kind_count + 1);
    return pays ? gather(detector, frame, groups, made.kind_count + 1) : 1;
}

/* About how many of a group's boxes lie within another's extent, and so would have to ask it. */
static size_t count_near(const bp_detector *detector, const bp_group *group,
                         const bp_group *other) {
    size_t near = 1;
    for (size_t i = 0; i < GLANCE; i++) {
        near +=
            bp_touch(&detector->grouped[group->first + bp_pick(i, group->count)], &other->extent);
    }
    return near * group->count / GLANCE;
}

void bp_link_groups(bp_detector *detector) {
    const bp_group *groups = detector->groups;
    for (const bp_group *a = groups; a < groups + detector->group_count; a++) {
        for (const bp_group *b = groups; b < a; b++) {
            if (bp_filters_meet(a->filter, b->filter) && bp_touch(&a->extent, &b->extent)) {
                detector->links[detector->link_count++] =
                    count_near(detector, a, b) < count_near(detector, b, a) ? (bp_link){a, b}
                                                                            : (bp_link){b, a};
            }
        }
    }
}
