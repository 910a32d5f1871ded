/* The sweep that a game programmer would write and tune in an afternoon: a radix sort on min x, one
 * array for each coordinate, and an AVX2 loop that tests only y. It validates nothing, and builds
 * nothing that a query could use. Its setting is the number of vectors in a step. */
#include "contest.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PADDING = 64, MAX_NOTES = 1024, MAX_BITS = 11 };

typedef struct sweeper {
    uint64_t *keys, *spare;
    float *min_x, *max_x, *min_y, *max_y;
    uint32_t *id;
} sweeper;

/* The boxes from `first` on that overlap box `row` on y. */
typedef struct note {
    uint32_t row, first;
    uint64_t hits;
} note;

#define INLINE static inline __attribute__((always_inline, target("avx2,bmi")))

INLINE void sort_by_min_x(sweeper *self, const bp_box *boxes, size_t count, unsigned bits) {
    uint32_t next[4][1 << MAX_BITS];
    const unsigned passes = (31 + bits) / bits;
    const uint32_t mask = (1U << bits) - 1;
    for (unsigned pass = 0; pass < passes; pass++) {
        memset(next[pass], 0, sizeof(uint32_t) << bits);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t key;
        memcpy(&key, &boxes[i].min_x, sizeof key);
        key ^= (0U - (key >> 31)) | 0x80000000U;
        self->keys[i] = (uint64_t)key << 32 | i;
        for (unsigned pass = 0; pass < passes; pass++) {
            next[pass][key >> pass * bits & mask]++;
        }
    }
    for (unsigned pass = 0; pass < passes; pass++) {
        for (uint32_t digit = 0, total = 0; digit <= mask; digit++) {
            total += next[pass][digit];
            next[pass][digit] = total - next[pass][digit];
        }
        uint64_t *from = self->keys;
        uint64_t *to = self->spare;
        for (size_t i = 0; i < count; i++) {
            to[next[pass][from[i] >> (32 + pass * bits) & mask]++] = from[i];
        }
        self->keys = to;
        self->spare = from;
    }
}

static void deliver_notes(const sweeper *self, const note *notes, size_t count, delivery *pairs) {
    for (const note *one = notes; one < notes + count; one++) {
        for (uint64_t hits = one->hits; hits; hits &= hits - 1) {
            size_t other = one->first + (size_t)__builtin_ctzll(hits);
            if (self->min_x[other] <= self->max_x[one->row]) {
                deliver(pairs, self->id[one->row], self->id[other]);
            }
        }
    }
}

/* Steps with hits are noted without a branch, which would often be mispredicted. */
INLINE pair_hash sweep(const sweeper *self, size_t count, size_t vectors) {
    delivery pairs = {0};
    note notes[MAX_NOTES];
    size_t noted = 0;
    for (size_t row = 0; row < count; row++) {
        const float max_x = self->max_x[row];
        const __m256 min_y = _mm256_set1_ps(self->min_y[row]);
        const __m256 max_y = _mm256_set1_ps(self->max_y[row]);
        size_t first = row + 1;
        do {
            uint64_t hits = 0;
            for (size_t lane = 0; lane < 8 * vectors; lane += 8) {
                __m256 above =
                    _mm256_cmp_ps(max_y, _mm256_loadu_ps(self->min_y + first + lane), _CMP_GE_OQ);
                __m256 below =
                    _mm256_cmp_ps(min_y, _mm256_loadu_ps(self->max_y + first + lane), _CMP_LE_OQ);
                hits |= (uint64_t)_mm256_movemask_ps(_mm256_and_ps(above, below)) << lane;
            }
            notes[noted] = (note){(uint32_t)row, (uint32_t)first, hits};
            noted += hits != 0;
            if (noted == MAX_NOTES) {
                deliver_notes(self, notes, noted, &pairs);
                noted = 0;
            }
            first += 8 * vectors;
        } while (self->min_x[first] <= max_x);
    }
    deliver_notes(self, notes, noted, &pairs);
    return finish_delivery(&pairs);
}

__attribute__((target("avx2,bmi"))) static pair_hash detect(contender *one) {
    sweeper *self = one->state;
    const size_t count = one->boxes.count;
    if (count < 3000) {
        sort_by_min_x(self, one->boxes.boxes, count, 8);
    } else {
        sort_by_min_x(self, one->boxes.boxes, count, MAX_BITS);
    }
    for (size_t i = 0; i < count; i++) {
        const bp_box box = one->boxes.boxes[self->id[i] = (uint32_t)self->keys[i]];
        self->min_x[i] = box.min_x;
        self->max_x[i] = box.max_x;
        self->min_y[i] = box.min_y;
        self->max_y[i] = box.max_y;
    }
    return one->setting == 2   ? sweep(self, count, 2)
           : one->setting == 4 ? sweep(self, count, 4)
                               : sweep(self, count, 8);
}

static void open_sweep(contender *one) {
    const size_t length = one->boxes.count + PADDING + 1;
    sweeper *self = malloc(sizeof *self + length * (2 * sizeof(uint64_t) + 5 * sizeof(float)));
    require(self != NULL, "allocating");
    uint64_t *keys = (uint64_t *)(self + 1);
    float *columns = (float *)(keys + 2 * length);
    *self = (sweeper){keys,
                      keys + length,
                      columns,
                      columns + length,
                      columns + 2 * length,
                      columns + 3 * length,
                      (uint32_t *)(columns + 4 * length)};
    for (size_t i = 0; i < 4 * length; i++) {
        columns[i] = INFINITY;
    }
    one->state = self;
}

static void close_sweep(contender *one) {
    free(one->state);
}

size_t add_tuned_sweeps(contender *to) {
    size_t count = 0;
    for (int vectors = 2; vectors <= 8 && __builtin_cpu_supports("avx2"); vectors *= 2) {
        to[count++] =
            (contender){"the tuned sweep", open_sweep, detect, close_sweep, .setting = vectors};
    }
    return count;
}
#else
size_t add_tuned_sweeps(contender *to) {
    (void)to;
    return 0;
}
#endif
