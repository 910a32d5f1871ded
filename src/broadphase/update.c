/* bp_update: validates and measures the boxes, then has the method build its structure. */
#include "detector.h"
#include "grouping.h"
#include "kernel.h"
#include "parallel.h"

#include <stdio.h>

typedef struct measure_job {
    const bp_frame *frame;
    uint32_t workers;
    bp_summary shares[BP_MAX_THREADS];
} measure_job;

static void measure_share(void *context, uint32_t worker) {
    measure_job *job = context;
    const bp_frame *frame = job->frame;
    size_t first = bp_share_start(frame->count, worker, job->workers);
    size_t end = bp_share_start(frame->count, worker + 1, job->workers);
    const bp_span share = bp_subspan(bp_frame_boxes(frame), first, end - first);
    job->shares[worker] = frame->kernel->measure(share);
}

static bp_summary measure(const bp_frame *frame) {
    measure_job job;
    job.frame = frame;
    job.workers = bp_workers_for(frame->options, frame->count);
    BP_ASSERT(job.workers >= 1 && job.workers <= BP_MAX_THREADS);
    bp_run_tasks(frame->options, job.workers, measure_share, &job);
    for (uint32_t i = 1; i < job.workers; i++) {
        bp_add_summary(&job.shares[0], &job.shares[i]);
    }
    return job.shares[0];
}

bp_status bp_report_bad_box(bp_detector *detector, uint32_t index, const bp_box *box) {
    BP_ASSERT(!bp_box_is_valid(box));
    const char *fault = box->min_x > box->max_x ? "min_x > max_x" : "min_y > max_y";
    if (!bp_box_is_finite(box)) {
        fault = "a coordinate that is NaN or infinite";
    }
    detector->bad_box = index;
    (void)snprintf(detector->error, sizeof detector->error, "box %lu has %s", (unsigned long)index,
                   fault);
    return BP_ERROR_BOX;
}

/* Copies the filters into the detector, and sets *all to their union. False when out of memory. */
static bool copy_filters(bp_detector *detector, const bp_filter *filters, size_t count,
                         bp_filter *all) {
    bp_filter *copy = bp_reserve(&detector->memory, &detector->filter_buffer, count, sizeof *copy);
    if (!copy) {
        return false;
    }
    bp_filter so_far = {0, 0};
    unsigned layerless = 0;
    /* Branch-free, so that the compiler vectorises it. */
    for (size_t i = 0; i < count; i++) {
        copy[i] = filters[i];
        so_far.layers |= filters[i].layers;
        so_far.mask |= filters[i].mask;
        layerless |= filters[i].layers == 0;
    }
    *all = so_far;
    detector->filters = copy;
    detector->has_layerless = layerless != 0;
    return true;
}

/* Returns the bounds in the options, or `extent` if none were given. Bounds that are a single point
 * count as not given. */
static bp_box choose_bounds(const bp_options *options, const bp_box *extent) {
    const bp_box *given = &options->bounds;
    if (bp_length_on(given, BP_X) == 0 && bp_length_on(given, BP_Y) == 0) {
        return *extent;
    }
    return *given;
}

/* Divides the boxes into groups, and builds the method's structure for each. False when memory runs
 * out. */
static bool build_groups(bp_detector *detector, bp_frame frame, bp_filter all) {
    const size_t count = bp_make_groups(detector, &frame, all);
    if (count == 0) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        bp_group *group = &detector->groups[i];
        if (count > 1) {
            frame.boxes = detector->grouped + group->first;
            frame.indices = detector->indices + group->first;
            frame.count = group->count;
            frame.summary = measure(&frame);
        }
        BP_ASSERT(frame.count > 0);
        frame.bounds = choose_bounds(&detector->options, &frame.summary.extent);
        size_t parts = detector->method->build(group->state, &frame);
        if (parts == 0) {
            return false;
        }
        const bool collides_with_itself = bp_filters_match(group->filter, group->filter);
        group->parts = collides_with_itself ? parts : 0;
        group->extent = frame.summary.extent;
    }
    detector->group_count = count;
    bp_pair_groups(detector);
    return true;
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
                      .options = &detector->options,
                      .kernel = detector->kernel,
                      .memory = &detector->memory};
    frame.summary = measure(&frame);
    if (!frame.summary.ordered || !bp_box_is_finite(&frame.summary.extent)) {
        uint32_t index = 0;
        while (bp_box_is_valid(&boxes[index])) {
            index++;
            BP_ASSERT(index < count);
        }
        return bp_report_bad_box(detector, index, &boxes[index]);
    }
    bp_filter all = BP_OPEN_FILTER;
    if (filters && !copy_filters(detector, filters, count, &all)) {
        return BP_ERROR_MEMORY;
    }
    frame.filters = detector->filters;
    if (!build_groups(detector, frame, all)) {
        return BP_ERROR_MEMORY;
    }
    detector->count = count;
    return BP_OK;
}

bp_status bp_update_layers(bp_detector *detector, const bp_box *boxes, const bp_filter *filters,
                           size_t count) {
    if (!detector) {
        return BP_ERROR_ARGUMENT;
    }
    bp_atomic_add(&detector->usage->updates, 1);
    if (bp_atomic_load(&detector->usage->parallel_searches) > 0) {
        return BP_ERROR_UPDATED;
    }
    detector->count = 0;
    detector->group_count = 0;
    detector->group_pair_count = 0;
    detector->filters = NULL;
    detector->bad_box = BP_NONE;
    detector->error[0] = '\0';
    bp_fp_mode caller_mode = bp_reset_fp_mode();
    bp_status status = build(detector, boxes, filters, count);
    bp_restore_fp_mode(caller_mode);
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
