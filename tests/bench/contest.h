/* Timing several broad phases side by side on the same moving boxes. */
#ifndef CONTEST_H
#define CONTEST_H

#include "timing.h"
#include "world.h"

typedef struct contender contender;
struct contender {
    const char *name;
    void (*open)(contender *self);        /* untimed; `boxes` is set */
    pair_hash (*detect)(contender *self); /* timed: update, and deliver every exact pair */
    void (*close)(contender *self);
    thread_pool pool; /* ours */
    bp_method method; /* ours */
    bp_kernel kernel; /* ours */
    double setting;   /* a peer's */

    world boxes; /* its own copy, stepped like the others' */
    void *state;
    double ms; /* the result: the median frame */
    size_t bytes;
    uint64_t pairs;
};

contender ours(bp_method method);
contender chipmunk_hash(double cell_in_mean_sides);
contender chipmunk_tree(void);
contender chipmunk_sweep(void);
contender cgal(void);

/* Adds one for each setting, or none without AVX2, and returns their number. */
enum { TUNED_SWEEPS = 3 };
size_t add_tuned_sweeps(contender *to);

/* What is timed of ours. */
pair_hash find_all_pairs(bp_detector *detector, const world *boxes);

/* Takes turns of a few frames each, so that all meet the same noise and each runs as warm as it
 * would in a game. Exits if any two find different pairs. */
void run_contest(const world *start, contender *all, size_t count);

/* A peer's pairs are delivered as ours are: a batch at a time, into a hash. */
typedef struct delivery {
    pair_hash sum;
    size_t held;
    bp_pair batch[512];
} delivery;

static inline pair_hash finish_delivery(delivery *to) {
    hash_pairs(&to->sum, to->batch, to->held);
    to->held = 0;
    return to->sum;
}

static inline void deliver(delivery *to, uint32_t a, uint32_t b) {
    to->batch[to->held].a = a < b ? a : b;
    to->batch[to->held].b = a < b ? b : a;
    if (++to->held == sizeof to->batch / sizeof to->batch[0]) {
        finish_delivery(to);
    }
}

/* Exits with the message unless `holds`. */
#define require(holds, what) ((holds) ? (void)0 : give_up(what))
__attribute__((noreturn)) void give_up(const char *what);

world make_scene(const char *name, size_t boxes);
bp_detector *make_detector(bp_method method);
bp_detector *make_bands(bp_kernel kernel);

/* The kernel that most players' machines have, or the best if this one lacks it. */
bp_kernel avx2_or_best(void);

#endif
