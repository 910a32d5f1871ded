/* Choosing where to cut. A plan only affects speed, so estimates and samples are good enough. */
#include "bands.h"
#include "numbers.h"
#include "sort.h"

enum {
    BAND_HEIGHT = 16,     /* in mean box sizes, so that about 1 box in 16 is copied */
    MIN_BAND_HEIGHT = 6,  /* the thinnest that bands are made in order to fit the cache */
    MIN_BAND_BOXES = 200, /* on average; with fewer, a band's fixed costs dominate */
    SLAB_BOXES = 2000,    /* boxes in a band, when the only aim is to fit the cache */
    QUICK_SAMPLES = 32,   /* boxes sampled to see whether the mean is representative */
    QUICK_BINS = 64,      /* bins for those samples; at most 64, as looks_even has a bit for each */
    MIN_BOXES_TO_TEST_SPREAD = 2048,
    MANY_BANDS = 16,           /* an even cut with fewer is used only if its bands fit the cache */
    MIN_GAIN = 4,              /* see is_worthwhile */
    BOXES_PER_COPY = 32,       /* a cut with at most 1 copy for this many boxes has few copies */
    SAMPLES_PER_STRADDLER = 8, /* boxes that a band needs for each box that crosses its edge */
    MAX_SAMPLES = BP_MAX_SAMPLED_BANDS * SAMPLES_PER_STRADDLER,
};

/* Divides the boxes into `samples` equal runs, and returns a random box from run number `index`.
 * Sampling this way is not biased by sorted or periodic input. */
static const bp_box *sample_box(bp_span boxes, size_t index, size_t samples) {
    BP_ASSERT(index < samples);
    size_t run = boxes.count / samples;
    size_t run_start = (size_t)((uint64_t)index * boxes.count / samples);
    return bp_span_box(boxes, run_start + bp_random_below(index, run));
}

/* False if an outlier has stretched the extent or the mean size, or the boxes are clustered. */
static bool looks_even(bp_span boxes, const bp_summary *summary, int axis) {
    bp_binning binning = bp_make_binning(&summary->extent, axis, QUICK_BINS);
    uint64_t seen = 0;
    double total_size = 0;
    for (size_t i = 0; i < QUICK_SAMPLES; i++) {
        const bp_box *box = sample_box(boxes, i, QUICK_SAMPLES);
        uint64_t bit = UINT64_C(1) << bp_bin_of(&binning, bp_min_on(box, axis));
        seen |= bit;
        total_size += bp_length_on(box, axis);
    }
    if (bp_count_bits(seen) < QUICK_SAMPLES / 4) {
        return false;
    }
    /* The mean size of all the boxes must be at most 8 times the mean size in the sample. The
     * comparison is cross-multiplied to avoid dividing. */
    return summary->total_size[axis] * QUICK_SAMPLES <= 8 * total_size * (double)boxes.count;
}

bool bp_looks_spread(bp_span boxes, const bp_box *extent, int axis) {
    if (boxes.count < MIN_BOXES_TO_TEST_SPREAD) {
        return true;
    }
    const bp_binning binning = bp_make_binning(extent, axis, QUICK_BINS);
    uint8_t seen[QUICK_BINS] = {0};
    for (size_t i = 0; i < QUICK_SAMPLES; i++) {
        const bp_box *box = sample_box(boxes, i, QUICK_SAMPLES);
        const uint32_t bin = bp_bin_of(&binning, bp_min_on(box, axis));
        seen[bin]++;
        if (seen[bin] >= QUICK_SAMPLES / 3) {
            return false;
        }
    }
    return true;
}

/* Equal bands that run along the sweep axis. A long thin scene is instead cut into slabs that
 * follow each other along that axis. */
static bp_cut plan_from_mean(const bp_summary *summary) {
    double count = (double)summary->count;
    int axis = bp_other_axis(bp_sparser_axis(summary));
    double bands = BP_MIN(bp_length_in_boxes(summary, axis) / BAND_HEIGHT, count / MIN_BAND_BOXES);
    /* In a huge scene, thinner bands and more copies are faster than cutting every band again. The
     * 1.25 leaves room for the copies, and for bands that are fuller than the mean. */
    double bands_to_fit_cache = count * 1.25 / BP_MAX_BAND_BOXES;
    if (bands >= MANY_BANDS && bands_to_fit_cache > bands &&
        bands_to_fit_cache <= bp_length_in_boxes(summary, axis) / MIN_BAND_HEIGHT) {
        bands = bands_to_fit_cache;
    }
    if (bands < 2 && count > BP_MAX_BAND_BOXES) {
        axis = bp_other_axis(axis);
        bands = BP_MIN(bp_length_in_boxes(summary, axis) / BAND_HEIGHT, count / SLAB_BOXES);
    }
    uint32_t band_count = bands < 2 ? 1 : (uint32_t)BP_MIN(bands, BP_MAX_BANDS_PER_CUT);
    return (bp_cut){.axis = axis,
                    .count = band_count,
                    .even = true,
                    .binning = bp_make_binning(&summary->extent, axis, band_count)};
}

/* A sample's mins and maxes on one axis, each in rising order. */
typedef struct sample {
    size_t count;
    float *mins, *maxes;
    uint64_t *keys;
} sample;

/* Sorts floats in place. The low half of each key holds the float's own bits, so the sorted values
 * can be read back from the keys. */
static void sort_values(float *values, size_t count, uint64_t *keys) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        keys[i] = bp_float_key(values[i], bits);
    }
    keys = bp_sort(keys, keys + count, count, BP_FLOAT_KEY_LOW_BIT);
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = (uint32_t)keys[i];
        memcpy(&values[i], &bits, sizeof bits);
    }
}

static void take_sample(sample *samples, bp_span boxes, int axis) {
    for (size_t i = 0; i < samples->count; i++) {
        const bp_box *box = sample_box(boxes, i, samples->count);
        samples->mins[i] = bp_min_on(box, axis);
        samples->maxes[i] = bp_max_on(box, axis);
    }
    sort_values(samples->mins, samples->count, samples->keys);
    sort_values(samples->maxes, samples->count, samples->keys);
}

/* What a cut would do to the sample. */
typedef struct cut_estimate {
    uint32_t bands;
    size_t copies;
    size_t squares; /* the sum of the squared band sizes: the lower, the better the cut */
} cut_estimate;

/* Places an edge just before sample `i` begins: below its min, and at or above every smaller min
 * and max. `ended` is the number of maxes below that min. */
static float edge_below(const sample *samples, size_t i, size_t ended) {
    const float next = samples->mins[i];
    float before = samples->mins[i - 1];
    if (ended > 0) {
        before = BP_MAX(before, samples->maxes[ended - 1]);
    }
    /* Between two adjacent floats, the middle may round up to `next`. */
    const float middle = bp_middle(before, next);
    return middle < next ? middle : before;
}

/* Walks along the sample and ends a band as soon as it holds many more boxes than would straddle
 * its edge, so bands are thin where boxes are small and fall in the gaps between clusters. */
static cut_estimate place_edges(const sample *samples, size_t min_inside, float *edges) {
    size_t begun = 0;   /* boxes that begin before the current band */
    size_t carried = 0; /* of those, the ones that reach into it */
    size_t ended = 0;   /* boxes that end before box i begins */
    cut_estimate estimate = {.bands = 1};
    for (size_t i = 1; i < samples->count && estimate.bands < BP_MAX_SAMPLED_BANDS; i++) {
        float next = samples->mins[i];
        while (ended < i && samples->maxes[ended] < next) {
            ended++;
        }
        size_t straddlers = i - ended;
        size_t inside = i - begun;
        size_t new_straddlers = straddlers > carried ? straddlers - carried : 0;
        bool full = inside >= min_inside + straddlers * SAMPLES_PER_STRADDLER;
        /* End the band early if that copies few boxes and many long boxes begin right after it. */
        size_t ahead = i + min_inside * 2;
        bool copies_few = new_straddlers == 0 && straddlers * SAMPLES_PER_STRADDLER <= inside;
        bool long_boxes_follow =
            ahead < samples->count && samples->maxes[i] >= samples->mins[ahead];
        bool should_end = full || (copies_few && long_boxes_follow);
        bool has_room_for_edge = samples->mins[i - 1] < next;
        /* The boxes still to come must be at least twice those that the edge would copy. */
        bool enough_remain = samples->count - i >= straddlers * 2;
        if (should_end && has_room_for_edge && enough_remain) {
            edges[estimate.bands - 1] = edge_below(samples, i, ended);
            BP_ASSERT(estimate.bands == 1 ||
                      edges[estimate.bands - 2] <= edges[estimate.bands - 1]);
            estimate.bands++;
            estimate.copies += straddlers;
            estimate.squares += (inside + carried) * (inside + carried);
            begun = i;
            carried = straddlers;
        }
    }
    size_t rest = samples->count - begun + carried;
    estimate.squares += rest * rest;
    return estimate;
}

/* Whether a cut saves enough work, which is measured as the sum of the squared band sizes. The cut
 * must either divide the work by MIN_GAIN, or save a quarter of it while making few copies. */
static bool is_worthwhile(cut_estimate estimate, size_t count) {
    const size_t uncut_squares = count * count;
    if (estimate.squares * MIN_GAIN <= uncut_squares) {
        return true;
    }
    const bool has_few_copies = estimate.copies * BOXES_PER_COPY <= count;
    return has_few_copies && 4 * estimate.squares <= 3 * uncut_squares;
}

bool bp_plan_from_sample(bp_bands_state *self, const bp_frame *frame, bp_span boxes, bp_cut *cut) {
    size_t count = BP_MIN((size_t)(3 * bp_sqrt((double)boxes.count)), MAX_SAMPLES);
    float *edges = bp_grow(frame->memory, &self->edges, self->edge_count,
                           self->edge_count + BP_MAX_SAMPLED_BANDS, sizeof *edges);
    /* Room for 2 * count keys to sort with, and then for `count` mins and `count` maxes. */
    uint64_t *keys = bp_reserve(frame->memory, &self->scratch, 3 * count, sizeof *keys);
    if (!edges || !keys) {
        return false;
    }
    float *values = (float *)(keys + 2 * count);
    sample samples = {.count = count, .mins = values, .maxes = values + count, .keys = keys};
    size_t min_inside = BP_MAX(SAMPLES_PER_STRADDLER, MIN_BAND_BOXES * count / boxes.count);
    size_t fewest_squares = SIZE_MAX;
    *cut = (bp_cut){.count = 1};
    for (int axis = BP_Y; axis >= BP_X; axis--) {
        float candidate[BP_MAX_SAMPLED_BANDS];
        take_sample(&samples, boxes, axis);
        const cut_estimate estimate = place_edges(&samples, min_inside, candidate);
        if (estimate.squares < fewest_squares && is_worthwhile(estimate, count)) {
            fewest_squares = estimate.squares;
            *cut = (bp_cut){.axis = axis, .count = estimate.bands, .first_edge = self->edge_count};
            memcpy(edges + self->edge_count, candidate, (estimate.bands - 1) * sizeof *edges);
        }
    }
    self->edge_count += cut->count - 1;
    return true;
}

bool bp_plan_cut(bp_bands_state *self, const bp_frame *frame, bp_span boxes,
                 const bp_summary *summary, bp_cut *cut) {
    *cut = plan_from_mean(summary);
    /* An even cut into a few huge bands would only be cut again. A sample may find gaps that divide
     * the boxes well in one cut. */
    bool is_fine_enough =
        cut->count >= MANY_BANDS || boxes.count <= (size_t)cut->count * BP_MAX_BAND_BOXES;
    if (is_fine_enough && (cut->count == 1 || looks_even(boxes, summary, cut->axis))) {
        return true;
    }
    return bp_plan_from_sample(self, frame, boxes, cut);
}
