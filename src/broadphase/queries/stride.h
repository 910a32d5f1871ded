/* Ray and nearest search outwards in steps, each a region probe, until the answer is certain. The
 * stride adapts: it doubles after a step, and a step that meets too many boxes is abandoned and
 * tried again shorter. They compute in double, where no difference or square of floats overflows.
 */
#ifndef BP_STRIDE_H
#define BP_STRIDE_H

#include "detector.h"

typedef struct bp_stride {
    double length;
    size_t patience; /* boxes that one step may meet; it only grows, so a pile is passed at last */
    size_t met;
} bp_stride;

static inline bp_stride bp_first_stride(double length, size_t patience) {
    return (bp_stride){length > 0 ? length : (double)INFINITY, patience, 0};
}

/* For a probe's visit function: false abandons the step. */
static inline bool bp_meet_box(bp_stride *stride) {
    return ++stride->met <= stride->patience;
}

/* Probes one step of `length`; false if it was abandoned. */
static inline bool bp_take_step(const bp_detector *detector, bp_probe *probe, bp_stride *stride,
                                double length) {
    stride->met = 0;
    if (!bp_run_probe(detector, probe)) {
        stride->length = length / 4;
        stride->patience += stride->patience / 2;
        return false;
    }
    stride->length = stride->met * 4 <= stride->patience ? length * 2 : length;
    return true;
}

/* A region that surely holds a computed one. `error` bounds the rounding in double; rounding on to
 * float is harmless, as it never takes a value past a float such as a box's edge. */
static inline bp_box bp_safe_region(const double min[2], const double max[2],
                                    const double error[2]) {
    return (bp_box){bp_to_float(min[0] - error[0]), bp_to_float(min[1] - error[1]),
                    bp_to_float(max[0] + error[0]), bp_to_float(max[1] + error[1])};
}

#define BP_RELATIVE_ERROR 1e-14

#endif
