/* Taking in a frame: validate and measure the boxes, then let the method build. */
#include "detector.h"
#include "kernel.h"
#include "methods.h"
#include "numbers.h"
#include "parallel.h"

#include <stdio.h>

typedef struct measuring {
    const bp_frame *frame;
    uint32_t workers;
    bp_summary shares[BP_MAX_THREADS];
} measuring;

static void measure_share(void *context, uint32_t worker) {
    measuring *job = context;
    const bp_frame *frame = job->frame;
    size_t first = bp_share_start(frame->count, worker, job->workers);
    size_t end = bp_share_start(frame->count, worker + 1, job->workers);
    job->shares[worker] =
        frame->kernel->measure((bp_source){frame->boxes + first, sizeof(bp_box), end - first});
}

static bp_summary measure(const bp_frame *frame) {
    measuring job;
    job.frame = frame;
    job.workers = bp_workers_for(frame->options, frame->count);
    bp_run(frame->options, job.workers, measure_share, &job);
    for (uint32_t i = 1; i < job.workers; i++) {
        bp_add_summary(&job.shares[0], &job.shares[i]);
    }
    return job.shares[0];
}

static bp_status name_bad_box(bp_detector *detector, const bp_box *boxes) {
    uint32_t index = 0;
    while (bp_box_is_valid(&boxes[index])) {
        index++;
    }
    const bp_box *box = &boxes[index];
    const char *fault = box->min_x > box->max_x ? "min_x > max_x" : "min_y > max_y";
    if (!bp_box_is_finite(box)) {
        fault = "a coordinate that is NaN or infinite";
    }
    detector->bad_box = index;
    (void)snprintf(detector->error, sizeof detector->error, "box %lu has %s", (unsigned long)index,
                   fault);
    return BP_ERROR_BOX;
}

static double median_of_three(double a, double b, double c) {
    return BP_MAX(BP_MIN(a, b), BP_MIN(BP_MAX(a, b), c));
}

/* From a few random pairs of boxes, because one far outlier would spoil a guess from the extent.
 * Two random points of a square are 2/3 of its side apart, adding both axes. */
static double guess_spacing(const bp_box *boxes, size_t count) {
    double sum = 0;
    for (size_t group = 0; group < 3; group++) {
        double apart[3];
        for (size_t i = 0; i < 3; i++) {
            const bp_box *a = &boxes[bp_pick(group * 6 + i, count)];
            const bp_box *b = &boxes[bp_pick(group * 6 + i + 3, count)];
            double x = (double)a->min_x - (double)b->min_x;
            double y = (double)a->min_y - (double)b->min_y;
            apart[i] = BP_MAX(x, -x) + BP_MAX(y, -y);
        }
        sum += median_of_three(apart[0], apart[1], apart[2]);
    }
    return sum / 2 / bp_root((double)count);
}

static bp_status build(bp_detector *detector, const bp_box *boxes, const bp_filter *filters,
                       size_t count) {
    if (count == 0) {
        return BP_OK;
    }
    if (!boxes) {
        return BP_ERROR_ARGUMENT;
    }
    if (count > BP_MAX_BOXES) {
        return BP_ERROR_TOO_MANY;
    }
    bp_frame frame = {.boxes = boxes,
                      .count = count,
                      .bounds = detector->options.bounds,
                      .options = &detector->options,
                      .kernel = detector->kernel,
                      .memory = &detector->memory};
    frame.summary = measure(&frame);
    if (!frame.summary.ordered || !bp_box_is_finite(&frame.summary.extent)) {
        return name_bad_box(detector, boxes);
    }
    if (bp_length_on(&frame.bounds, BP_X) == 0 && bp_length_on(&frame.bounds, BP_Y) == 0) {
        frame.bounds = frame.summary.extent;
    }
    if (filters) {
        void *copy = bp_reserve(frame.memory, &detector->filter_buffer, count, sizeof *filters);
        if (!copy) {
            return BP_ERROR_MEMORY;
        }
        detector->filters = memcpy(copy, filters, count * sizeof *filters);
    }
    detector->parts = detector->method->build(detector->state, &frame);
    if (detector->parts == 0) {
        return BP_ERROR_MEMORY;
    }
    detector->count = count;
    detector->extent = frame.summary.extent;
    /* Widening pays only where a small region is cheaper than a large one. */
    bool scans_all = detector->method == &bp_brute || count <= 64;
    detector->spacing = scans_all ? 0 : guess_spacing(boxes, count);
    return BP_OK;
}

bp_status bp_update_layers(bp_detector *detector, const bp_box *boxes, const bp_filter *filters,
                           size_t count) {
    if (!detector) {
        return BP_ERROR_ARGUMENT;
    }
    detector->count = detector->parts = 0;
    detector->filters = NULL;
    detector->bad_box = BP_NONE;
    detector->error[0] = '\0';
    bp_status status = build(detector, boxes, filters, count);
    if (status != BP_OK && status != BP_ERROR_BOX) {
        (void)snprintf(detector->error, sizeof detector->error, "%s", bp_status_text(status));
    }
    return status;
}

bp_status bp_update(bp_detector *detector, const bp_box *boxes, size_t count) {
    return bp_update_layers(detector, boxes, NULL, count);
}

uint32_t bp_bad_box(const bp_detector *detector) {
    return detector ? detector->bad_box : BP_NONE;
}

const char *bp_update_error(const bp_detector *detector) {
    return detector ? detector->error : bp_status_text(BP_ERROR_ARGUMENT);
}
