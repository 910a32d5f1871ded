/* Copying boxes into the bands of a cut: a counting sort. Each worker counts its share of the
 * boxes, and so knows where in each band to write without meeting the others. A single worker skips
 * the counting while the last frame's counts are a good guess. */
#include "bands.h"
#include "numbers.h"
#include "parallel.h"

enum {
    CHUNK = 128,            /* boxes whose bands are worked out together */
    MAX_WORDS_PER_BOX = 48, /* a limit on the pool, over all cuts, which keeps memory linear */
    SPARE_WORDS = 1 << 14,  /* added to that limit, for frames with few boxes */
    PREFETCH_WORDS = 64,    /* how far ahead of a write to prefetch */
    COUNTS_ALIGNMENT = 16,  /* this many counts fill at least a cache line */
    ENTRY_WORDS = sizeof(bp_entry) / sizeof(uint32_t),
};

typedef struct band_range {
    uint8_t first, last;
} band_range;
_Static_assert(BP_MAX_SAMPLED_BANDS <= 256, "a band's number fits a byte");

typedef struct cut_job {
    const bp_bands_state *self;
    bp_cut cut;
    bp_span boxes;
    const uint32_t *indices; /* bp_frame.indices */
    uint32_t workers;
    size_t last_word;   /* where the last entry that fits in the pool begins */
    size_t *counts;     /* two for each worker and band: see count_share and copy_share */
    band_range *ranges; /* for each box; `ranges` and `table` are only for an uneven cut */
    bp_edge_table table;
} cut_job;

uint32_t bp_band_holding(const bp_bands_state *self, const bp_cut *cut, float coordinate) {
    if (cut->even) {
        return bp_bin_of(&cut->binning, coordinate);
    }
    return (uint32_t)bp_count_below(bp_cut_edges(self, cut), cut->count - 1, coordinate,
                                    /*or_equal=*/false);
}

static void fill_edge_table(cut_job *job) {
    BP_ASSERT(job->cut.count >= 2 && job->cut.count <= BP_MAX_SAMPLED_BANDS);
    bp_edge_table *table = &job->table;
    for (size_t i = 0; i <= BP_MAX_EDGES; i++) {
        float edge = i + 1 < job->cut.count ? bp_cut_edges(job->self, &job->cut)[i] : INFINITY;
        table->edges[i] = edge;
        table->chunk_ends[i / BP_EDGE_CHUNK] = edge; /* overwritten until the chunk's last edge */
        table->tree[i] = edge;
    }
    table->tree_size = 2U << bp_highest_bit(job->cut.count - 1);
    for (size_t i = 1; i < table->tree_size; i++) {
        /* Lay the sorted edges out as a binary search tree, in which node n has the children 2n and
         * 2n + 1. The number of trailing zero bits in i is the height of edge i - 1 in that
         * tree. */
        const size_t height = bp_lowest_bit(i);
        const size_t node = (table->tree_size + i) >> (height + 1);
        table->tree[node] = table->edges[i - 1];
    }
}

/* Finds the first and last band of each box in the chunk at `start`, and returns the chunk. Even
 * bins are cheap to recompute; uneven ones are cached between the counting and the copying. */
static bp_span find_bands(const cut_job *job, size_t start, size_t end, bool cached,
                          uint32_t *first, uint32_t *last) {
    bp_span chunk = bp_subspan(job->boxes, start, BP_MIN(end - start, CHUNK));
    if (job->cut.even) {
        job->self->kernel->find_bins(chunk, job->cut.axis, job->cut.binning, first, last);
        return chunk;
    }
    band_range *ranges = job->ranges + start;
    if (cached) {
        for (size_t i = 0; i < chunk.count; i++) {
            first[i] = ranges[i].first;
            last[i] = ranges[i].last;
        }
        return chunk;
    }
    job->self->kernel->find_bands(chunk, job->cut.axis, &job->table, first, last);
    for (size_t i = 0; i < chunk.count; i++) {
        ranges[i] = (band_range){.first = (uint8_t)first[i], .last = (uint8_t)last[i]};
    }
    return chunk;
}

/* The number is rounded up, so that two workers' counts never share a cache line. */
static size_t counts_per_worker(const bp_cut *cut) {
    const size_t needed = (size_t)cut->count * 2;
    return (needed + COUNTS_ALIGNMENT - 1) / COUNTS_ALIGNMENT * COUNTS_ALIGNMENT;
}

static size_t *counts_of(const cut_job *job, uint32_t worker) {
    return job->counts + worker * counts_per_worker(&job->cut);
}

/* Counts the copies that this worker's share of the boxes puts in each band. */
static void count_share(void *context, uint32_t worker) {
    const cut_job *job = context;
    size_t *begun = counts_of(job, worker);
    size_t *ended = begun + job->cut.count;
    size_t start = bp_share_start(job->boxes.count, worker, job->workers);
    size_t end = bp_share_start(job->boxes.count, worker + 1, job->workers);
    if (job->cut.count == 1) {
        begun[0] = end - start;
        return;
    }
    memset(begun, 0, (size_t)job->cut.count * 2 * sizeof *begun);
    for (; start < end; start += CHUNK) {
        uint32_t first[CHUNK];
        uint32_t last[CHUNK];
        /* The bands are not cached yet, so this call works them out. */
        bp_span chunk = find_bands(job, start, end, false, first, last);
        for (size_t i = 0; i < chunk.count; i++) {
            begun[first[i]]++;
            ended[last[i]]++;
        }
    }
    /* A band holds the boxes that begin in it, and those of the band before that did not end. */
    for (size_t band = 1; band < job->cut.count; band++) {
        begun[band] += begun[band - 1] - ended[band - 1];
    }
}

/* Where a box's id comes from. copy_boxes is compiled once for each source. */
typedef enum id_source { FROM_POSITION, FROM_ENTRY, FROM_INDICES } id_source;

BP_ALWAYS_INLINE bp_entry entry_of(const cut_job *job, bp_span chunk, size_t start, size_t i,
                                   id_source ids) {
    if (ids == FROM_ENTRY) {
        return ((const bp_entry *)chunk.first)[i];
    }
    const uint32_t id = ids == FROM_INDICES ? job->indices[start + i] : (uint32_t)(start + i);
    return (bp_entry){.box = ((const bp_box *)chunk.first)[i], .id = id};
}

/* Copies the boxes from `start` to `end` into their bands. next[b] is the word of the pool where
 * the next copy in band b goes. After a wrong guess the bands overwrite each other, but no write
 * goes past the pool's end. */
BP_ALWAYS_INLINE void copy_boxes(const cut_job *job, size_t start, size_t end, size_t *next,
                                 id_source ids) {
    const size_t last_word = job->last_word;
    uint32_t *pool = job->self->pool.data;
    for (; start < end; start += CHUNK) {
        uint32_t first[CHUNK];
        uint32_t last[CHUNK];
        uint32_t straddlers[CHUNK]; /* the boxes that go on into another band */
        size_t straddling = 0;
        /* The counting has cached an uneven cut's bands, so this call may reuse them. */
        bp_span chunk = find_bands(job, start, end, true, first, last);
        BP_UNROLL
        for (size_t i = 0; i < chunk.count; i++) {
            uint32_t band = first[i];
            size_t word = next[band];
            next[band] = word + ENTRY_WORDS;
            /* The hardware prefetcher cannot follow this many streams of writes. */
            BP_PREFETCH_L2(pool + word + PREFETCH_WORDS);
            /* Branch-free for speed: every box is listed, and only a straddler is counted. */
            straddlers[straddling] = (uint32_t)i;
            straddling += last[i] != band;
            *(bp_entry *)(pool + BP_MIN(word, last_word)) = entry_of(job, chunk, start, i, ids);
        }
        for (size_t s = 0; s < straddling; s++) {
            size_t i = straddlers[s];
            bp_entry copy = entry_of(job, chunk, start, i, ids);
            copy.id |= BP_BEGAN_EARLIER(job->cut.axis);
            for (size_t band = first[i] + 1; band <= last[i]; band++) {
                *(bp_entry *)(pool + BP_MIN(next[band], last_word)) = copy;
                next[band] += ENTRY_WORDS;
            }
        }
    }
}

static void copy_share(void *context, uint32_t worker) {
    const cut_job *job = context;
    size_t start = bp_share_start(job->boxes.count, worker, job->workers);
    size_t end = bp_share_start(job->boxes.count, worker + 1, job->workers);
    if (job->boxes.stride == sizeof(bp_entry)) {
        copy_boxes(job, start, end, counts_of(job, worker), FROM_ENTRY);
    } else if (job->indices) {
        copy_boxes(job, start, end, counts_of(job, worker), FROM_INDICES);
    } else {
        copy_boxes(job, start, end, counts_of(job, worker), FROM_POSITION);
    }
}

/* Gives each band its offset in the pool, and replaces each worker's count for a band with the word
 * where that worker starts to write. Returns the pool's new size in words, or stops early once that
 * is over `limit`. */
static size_t lay_out(const cut_job *job, bp_band *bands, size_t limit) {
    size_t words = job->self->pool_words;
    for (size_t band = 0; band < job->cut.count && words <= limit; band++) {
        size_t count = 0;
        for (uint32_t worker = 0; worker < job->workers; worker++) {
            size_t *counter = &counts_of(job, worker)[band];
            size_t copies = *counter;
            *counter = words + count * ENTRY_WORDS;
            count += copies;
        }
        bands[band] = (bp_band){.offset = words, .count = (uint32_t)count};
        words += bp_words_for_columns(count);
    }
    return words;
}

static bp_span boxes_of(const bp_bands_state *self, const bp_frame *frame, size_t parent) {
    if (parent == BP_NONE) {
        return bp_frame_boxes(frame);
    }
    return bp_band_entries(self, bp_band_at(self, parent));
}

/* Copies the boxes into bands of the sizes that the job's counts give. */
static bp_cut_result fill_bands(cut_job *job, bp_bands_state *self, const bp_frame *frame,
                                size_t parent) {
    const size_t boxes = BP_MIN(frame->count, SIZE_MAX / 256); /* so that `limit` cannot overflow */
    const size_t limit = boxes * MAX_WORDS_PER_BOX + SPARE_WORDS;
    const size_t words = lay_out(job, bp_band_at(self, job->cut.first_band), limit);
    if (words > limit) {
        return BP_CUT_DECLINED;
    }
    if (!bp_grow(frame->memory, &self->pool, self->pool_words, words, sizeof(uint32_t))) {
        return BP_CUT_OUT_OF_MEMORY;
    }
    job->last_word = words - ENTRY_WORDS;
    job->boxes = boxes_of(self, frame, parent); /* the pool may have moved */
    bp_run_tasks(frame->options, job->workers, copy_share, job);
    return BP_CUT_MADE;
}

/* Like fill_bands, but it takes the bands' sizes from the last frame if it can, and so skips the
 * counting. It is only for one worker and an even first cut. Copying finds the true counts, so
 * after a wrong guess it just copies again. A guess affects where the bands lie in the pool, but
 * not what they hold. */
static bp_cut_result fill_by_guess(cut_job *job, bp_bands_state *self, const bp_frame *frame) {
    BP_ASSERT(job->workers == 1 && job->cut.first_band == 0);
    bp_guess *guess = &self->guess;
    const bool has_guess = guess->bands == job->cut.count;
    const bool uses_guess = has_guess && guess->is_trusted;
    size_t *guessed = bp_reserve(frame->memory, &guess->counts, job->cut.count, sizeof *guessed);
    if (!guessed) {
        return BP_CUT_OUT_OF_MEMORY;
    }
    guess->bands = 0;
    if (uses_guess) {
        memcpy(job->counts, guessed, job->cut.count * sizeof *guessed);
    } else {
        count_share(job, 0);
    }
    const bp_cut_result result = fill_bands(job, self, frame, BP_NONE);
    if (result != BP_CUT_MADE && uses_guess) {
        /* The true counts may need less memory. The guess has been cleared, so the call below
         * counts the boxes. */
        return fill_by_guess(job, self, frame);
    }
    if (result != BP_CUT_MADE) {
        return result;
    }
    guess->bands = job->cut.count;
    guess->is_trusted = has_guess;
    for (size_t i = 0; i < job->cut.count; i++) {
        bp_band *band = bp_band_at(self, i);
        /* Copying has left each counter at the word where its band's entries end. */
        const size_t count = (job->counts[i] - band->offset) / ENTRY_WORDS;
        job->counts[i] = count;
        band->count = (uint32_t)count;
        if (has_guess && count > guessed[i]) {
            guess->is_trusted = false;
        }
        guessed[i] = count + count / 16 + 16; /* with room to grow by the next frame */
    }
    if (uses_guess && !guess->is_trusted) {
        /* A band overflowed, so copy again with the true counts. */
        return fill_bands(job, self, frame, BP_NONE);
    }
    return BP_CUT_MADE;
}

bp_cut_result bp_make_cut(bp_bands_state *self, const bp_frame *frame, size_t parent, bp_cut cut) {
    BP_ASSERT(cut.count >= 1 && cut.count <= BP_MAX_BANDS_PER_CUT);
    BP_ASSERT(parent == BP_NONE || bp_band_at(self, parent)->status == BP_BAND_UNSORTED);
    bp_memory *memory = frame->memory;
    if (cut.count == 1) {
        /* Nothing to search for: a binning of one bin puts every box in band 0. */
        cut =
            (bp_cut){.count = 1, .even = true, .binning = bp_make_binning(&frame->bounds, BP_X, 1)};
    }
    cut.first_band = self->band_count;
    cut_job job;
    job.self = self;
    job.indices = frame->indices;
    job.cut = cut;
    job.boxes = boxes_of(self, frame, parent);
    if (!cut.even) {
        fill_edge_table(&job);
    }
    job.workers = bp_workers_for(frame->options, job.boxes.count);
    size_t counts = job.workers * counts_per_worker(&cut);
    size_t range_bytes = cut.even ? 0 : job.boxes.count * sizeof(band_range);
    job.counts = bp_reserve(memory, &self->scratch, counts * sizeof *job.counts + range_bytes, 1);
    bp_cut *cuts = bp_grow(memory, &self->cuts, self->cut_count, self->cut_count + 1, sizeof cut);
    bp_band *bands = bp_grow(memory, &self->bands, self->band_count, self->band_count + cut.count,
                             sizeof *bands);
    if (!job.counts || !cuts || !bands) {
        return BP_CUT_OUT_OF_MEMORY;
    }
    job.ranges = (band_range *)(job.counts + counts);
    bp_cut_result result;
    if (parent == BP_NONE && cut.even && cut.count > 1 && job.workers == 1) {
        result = fill_by_guess(&job, self, frame);
    } else {
        bp_run_tasks(frame->options, job.workers, count_share, &job);
        result = fill_bands(&job, self, frame, parent);
    }
    if (result != BP_CUT_MADE) {
        return result;
    }
    for (size_t i = 0; i < cut.count; i++) {
        bp_band *band = &bands[cut.first_band + i];
        band->status = band->count ? BP_BAND_UNSORTED : BP_BAND_SORTED;
        band->depth = parent == BP_NONE ? 0 : bands[parent].depth + 1;
    }
    if (parent != BP_NONE) {
        bands[parent].uses_tree = false;
        bands[parent].status = BP_BAND_CUT;
        bands[parent].cut = (uint32_t)self->cut_count;
    }
    cuts[self->cut_count] = cut;
    self->cut_count++;
    self->band_count += cut.count;
    self->pool_words = job.last_word + ENTRY_WORDS;
    return BP_CUT_MADE;
}
