/* Choosing where to cut. A plan only affects speed, so estimates and samples are good enough. */
#include "bands.h"
#include "numbers.h"
#include "sort.h"

enum {
    BOXES_HIGH = 16, /* a band's height in mean boxes, so that about 1 box in 16 is copied */
    FEWEST_BOXES_HIGH = 6,
    SMALLEST_BAND = 200, /* mean boxes to a band, below which its fixed costs show */
    SLAB = 2000,         /* boxes to a band, when the only aim is to fit the cache */
    GLANCE = 32,         /* boxes looked at to see whether the mean tells the truth */
    MANY_BANDS = 16,
    MANY_PARTS = 4,
    CLEAN = 32, /* boxes to a copy, in a cut that goes through gaps */
    SAMPLES_PER_STRADDLER = 8,
    MOST_SAMPLES = BP_MOST_SAMPLED_BANDS * SAMPLES_PER_STRADDLER,
};

/* One box from each of `samples` equal runs, so that neither sorted nor periodic input fools it. */
static const bp_box *sample_box(bp_source boxes, size_t index, size_t samples) {
    size_t run = boxes.count / samples;
    return bp_source_box(boxes,
                         (size_t)((uint64_t)index * boxes.count / samples) + bp_pick(index, run));
}

/* False if an outlier has stretched the extent or the mean size, or the boxes huddle in a few
 * spots. */
static bool looks_even(bp_source boxes, const bp_summary *summary, int axis) {
    bp_ruler ruler = bp_make_ruler(&summary->extent, axis, 64);
    uint64_t seen = 0;
    int spots = 0;
    double total_size = 0;
    for (size_t i = 0; i < GLANCE; i++) {
        const bp_box *box = sample_box(boxes, i, GLANCE);
        uint64_t spot = UINT64_C(1) << bp_slot(&ruler, bp_min_on(box, axis));
        spots += !(seen & spot);
        seen |= spot;
        total_size += bp_length_on(box, axis);
    }
    return spots >= GLANCE / 4 &&
           summary->total_size[axis] * GLANCE <= 8 * total_size * (double)boxes.count;
}

bool bp_looks_spread(bp_source boxes, const bp_box *extent, int axis) {
    const bp_ruler ruler = bp_make_ruler(extent, axis, 64);
    uint8_t seen[64] = {0};
    bool is_spread = true;
    for (size_t i = 0; i < GLANCE && boxes.count >= GLANCE * GLANCE * 2; i++) {
        is_spread &=
            ++seen[bp_slot(&ruler, bp_min_on(sample_box(boxes, i, GLANCE), axis))] < GLANCE / 3;
    }
    return is_spread;
}

/* Equal bands across the sweep; or, for a long thin scene, slabs along it. */
static bp_cut plan_from_mean(const bp_summary *summary) {
    double count = (double)summary->count;
    int axis = 1 - bp_sparser_axis(summary);
    double bands = BP_MIN(bp_room_on(summary, axis) / BOXES_HIGH, count / SMALLEST_BAND);
    /* In a huge scene, thinner bands and more copies beat cutting every band again. */
    double to_fit_cache = count * 1.25 / BP_LARGEST_BAND;
    if (bands >= MANY_BANDS && to_fit_cache > bands &&
        to_fit_cache <= bp_room_on(summary, axis) / FEWEST_BOXES_HIGH) {
        bands = to_fit_cache;
    }
    if (bands < 2 && count > BP_LARGEST_BAND) {
        axis = 1 - axis;
        bands = BP_MIN(bp_room_on(summary, axis) / BOXES_HIGH, count / SLAB);
    }
    uint32_t whole = bands < 2 ? 1 : (uint32_t)BP_MIN(bands, BP_MOST_BANDS_PER_CUT);
    return (bp_cut){.axis = axis,
                    .count = whole,
                    .even = true,
                    .ruler = bp_make_ruler(&summary->extent, axis, whole)};
}

/* A sample's mins and maxes on one axis, each in rising order. */
typedef struct sample {
    size_t count;
    float *mins, *maxes;
    uint64_t *keys;
} sample;

static void sort_values(float *values, size_t count, uint64_t *keys) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        keys[i] = bp_float_key(values[i], bits);
    }
    keys = bp_sort(keys, keys + count, count, 32);
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = (uint32_t)keys[i];
        memcpy(&values[i], &bits, sizeof bits);
    }
}

static void take_sample(sample *taken, bp_source boxes, int axis) {
    for (size_t i = 0; i < taken->count; i++) {
        const bp_box *box = sample_box(boxes, i, taken->count);
        taken->mins[i] = bp_min_on(box, axis);
        taken->maxes[i] = bp_max_on(box, axis);
    }
    sort_values(taken->mins, taken->count, taken->keys);
    sort_values(taken->maxes, taken->count, taken->keys);
}

/* What a cut would do to the sample. */
typedef struct outcome {
    uint32_t bands;
    size_t copies;
    size_t squares; /* the sum of those of the bands' sizes: the lower, the better the cut */
} outcome;

/* Walks along the sample and ends a band as soon as it holds many more boxes than would straddle
 * its edge, so bands are thin where boxes are small and fall in the gaps between clusters. */
static outcome place_edges(const sample *taken, size_t least, float *edges) {
    size_t begun = 0;   /* boxes that begin before the band in hand */
    size_t carried = 0; /* of those, the ones that reach into it */
    size_t ended = 0;
    outcome made = {.bands = 1};
    for (size_t i = 1; i < taken->count && made.bands < BP_MOST_SAMPLED_BANDS; i++) {
        float next = taken->mins[i];
        while (ended < i && taken->maxes[ended] < next) {
            ended++;
        }
        size_t straddlers = i - ended;
        size_t held = i - begun;
        size_t fresh_straddlers = straddlers > carried ? straddlers - carried : 0;
        bool full = held >= least + straddlers * SAMPLES_PER_STRADDLER;
        /* A clean edge is worth taking early if a crowd of long boxes begins right after it. */
        size_t ahead = i + least * 2;
        bool last_chance = fresh_straddlers == 0 && straddlers * SAMPLES_PER_STRADDLER <= held &&
                           ahead < taken->count && taken->maxes[i] >= taken->mins[ahead];
        if ((full || last_chance) && taken->mins[i - 1] < next &&
            taken->count - i >= straddlers * 2) {
            float before = ended > 0 ? BP_MAX(taken->mins[i - 1], taken->maxes[ended - 1])
                                     : taken->mins[i - 1];
            float middle = bp_middle(before, next);
            edges[made.bands - 1] = middle < next ? middle : before;
            made.bands++;
            made.copies += straddlers;
            made.squares += (held + carried) * (held + carried);
            begun = i;
            carried = straddlers;
        }
    }
    size_t rest = taken->count - begun + carried;
    made.squares += rest * rest;
    return made;
}

/* A cut must make many bands, or else go through gaps. */
static bool is_worthwhile(outcome made, size_t count) {
    return made.squares * MANY_PARTS <= count * count ||
           (made.copies * CLEAN <= count && 4 * made.squares <= 3 * count * count);
}

bool bp_plan_from_sample(bp_bands_state *self, const bp_frame *frame, bp_source boxes,
                         bp_cut *cut) {
    size_t count = BP_MIN((size_t)(3 * bp_root((double)boxes.count)), MOST_SAMPLES);
    float *edges = bp_extend(frame->memory, &self->edges, self->edge_count,
                             self->edge_count + BP_MOST_SAMPLED_BANDS, sizeof *edges);
    uint64_t *keys = bp_reserve(frame->memory, &self->scratch, 3 * count, sizeof *keys);
    if (!edges || !keys) {
        return false;
    }
    float *values = (float *)(keys + 2 * count);
    sample taken = {.count = count, .mins = values, .maxes = values + count, .keys = keys};
    size_t least = BP_MAX(SAMPLES_PER_STRADDLER, SMALLEST_BAND * count / boxes.count);
    size_t best = SIZE_MAX;
    *cut = (bp_cut){.count = 1};
    for (int axis = BP_Y; axis >= BP_X; axis--) {
        float candidate[BP_MOST_SAMPLED_BANDS];
        take_sample(&taken, boxes, axis);
        const outcome made = place_edges(&taken, least, candidate);
        if (made.squares < best && is_worthwhile(made, count)) {
            best = made.squares;
            *cut = (bp_cut){.axis = axis, .count = made.bands, .first_edge = self->edge_count};
            memcpy(edges + self->edge_count, candidate, (made.bands - 1) * sizeof *edges);
        }
    }
    self->edge_count += cut->count - 1;
    return true;
}

bool bp_plan_cut(bp_bands_state *self, const bp_frame *frame, bp_source boxes,
                 const bp_summary *summary, bp_cut *cut) {
    *cut = plan_from_mean(summary);
    /* A few huge bands would only be cut again; a sample may find gaps that do it at once. */
    bool worthwhile =
        cut->count >= MANY_BANDS || boxes.count <= (size_t)cut->count * BP_LARGEST_BAND;
    if (worthwhile && (cut->count == 1 || looks_even(boxes, summary, cut->axis))) {
        return true;
    }
    return bp_plan_from_sample(self, frame, boxes, cut);
}
