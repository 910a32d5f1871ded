#include "oracle.h"

#include <float.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

bool oracle_collide(bp_box a, bp_box b, bool strict) {
    if (strict) {
        return !(a.max_x <= b.min_x || b.max_x <= a.min_x || a.max_y <= b.min_y ||
                 b.max_y <= a.min_y);
    }
    return !(a.max_x < b.min_x || b.max_x < a.min_x || a.max_y < b.min_y || b.max_y < a.min_y);
}

static bp_filter filter_of(oracle_set set, size_t index) {
    return set.filters ? set.filters[index] : (bp_filter){UINT32_MAX, UINT32_MAX};
}

bool oracle_agrees(oracle_set first, const oracle_set *second, bool strict, const bp_pair *pairs,
                   size_t count) {
    oracle_set other = second ? *second : first;
    size_t next = 0;
    for (size_t a = 0; a < first.count; a++) {
        for (size_t b = second ? 0 : a + 1; b < other.count; b++) {
            if (!oracle_collide(first.boxes[a], other.boxes[b], strict) ||
                !(filter_of(first, a).layers & filter_of(other, b).mask) ||
                !(filter_of(first, a).mask & filter_of(other, b).layers)) {
                continue;
            }
            if (next == count || pairs[next].a != a || pairs[next].b != b) {
                return false;
            }
            next++;
        }
    }
    return next == count;
}

static float finite_float(double value) {
    return (float)fmax(-FLT_MAX, fmin(value, FLT_MAX));
}

void random_boxes(rng *random, bp_box *boxes, size_t count) {
    double unit = random_below(random, 2) ? 1 : pow(10, rng_between(random, -44, 37));
    double offset =
        random_below(random, 4) ? -20 * unit : unit * pow(10, rng_between(random, 0, 8));
    double sides[2];
    for (size_t axis = 0; axis < 2; axis++) {
        sides[axis] = sqrt((double)count) * pow(10, rng_between(random, -0.5, 2));
    }
    bool snapped = random_below(random, 2);
    uint32_t oddity = 5 + random_below(random, 400);
    for (size_t i = 0; i < count; i++) {
        float edges[4];
        for (size_t axis = 0; axis < 2; axis++) {
            double min = rng_between(random, 0, sides[axis]);
            double size = rng_between(random, 0, 6);
            switch (random_below(random, oddity)) {
            case 0:
                size = 0;
                break;
            case 1:
                size *= sides[axis] / 4;
                break;
            case 2:
                min = rng_between(random, -1, 1) * pow(10, rng_between(random, 0, 45));
                size = random_below(random, 2) ? size : fabs(min) * 2;
                break;
            default:
                break;
            }
            min = snapped ? floor(min) : min;
            edges[axis] = finite_float(offset + min * unit);
            edges[axis + 2] = finite_float(offset + (min + (snapped ? floor(size) : size)) * unit);
        }
        bool repeat = i > 0 && random_below(random, oddity) == 0;
        boxes[i] = repeat ? boxes[i / 2] : (bp_box){edges[0], edges[1], edges[2], edges[3]};
    }
}

bp_options random_options(rng *random, bp_method method) {
    bp_options options = {.size = sizeof options, .method = method};
    options.strict = random_below(random, 2);
    options.capacity = random_below(random, 9);
    options.max_depth = random_below(random, BP_MAX_DEPTH + 1);
    options.axis = (bp_axis)random_below(random, 3);
    if (random_below(random, 2)) {
        options.grid_columns = 1 + random_below(random, 70);
        options.grid_rows = 1 + random_below(random, 70);
    }
    if (random_below(random, 2)) {
        random_boxes(random, &options.bounds, 1);
    }
    return options;
}

typedef struct child_job {
    bp_task_fn *task;
    void *context;
    uint32_t index;
    pthread_t thread;
} child_job;

static void *run_errand(void *user) {
    const child_job *one = user;
    one->task(one->context, one->index);
    return NULL;
}

void threads_for(void *user, bp_task_fn *task, void *context, uint32_t count) {
    child_job errands[BP_MAX_THREADS];
    if (user) {
        ++*(unsigned *)user;
    }
    for (uint32_t i = 0; i < count; i++) {
        errands[i] = (child_job){.task = task, .context = context, .index = i};
        if (pthread_create(&errands[i].thread, NULL, run_errand, &errands[i]) != 0) {
            abort();
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        pthread_join(errands[i].thread, NULL);
    }
}
