/* Creating and destroying a detector, and the table of methods. */
#include "detector.h"

#include "kernel.h"
#include "methods.h"
#include "versioned_struct.h"

enum { DEFAULT_CAPACITY = 4, DEFAULT_MAX_DEPTH = 16, DEFAULT_MAX_PAIRS = 50000000 };

static const bp_method_table *const methods[] = {
    [BP_METHOD_DEFAULT] = &bp_bands,     [BP_METHOD_BRUTE] = &bp_brute, [BP_METHOD_GRID] = &bp_grid,
    [BP_METHOD_QUADTREE] = &bp_quadtree, [BP_METHOD_SWEEP] = &bp_sweep, [BP_METHOD_BVH] = &bp_bvh,
    [BP_METHOD_BANDS] = &bp_bands,
};

const char *bp_method_name(bp_method method) {
    const size_t method_count = sizeof methods / sizeof(bp_method_table *);
    if ((size_t)method >= method_count) {
        return NULL;
    }
    return methods[method]->name;
}

const char *bp_version(void) {
    return BP_VERSION;
}

const char *bp_status_text(bp_status status) {
    switch (status) {
    case BP_OK:
        return "success";
    case BP_STOPPED:
        return "stopped by a callback";
    case BP_OVER_BUDGET:
        return "the budget of checks ran out";
    case BP_ERROR_ARGUMENT:
        return "an argument is NULL, NaN, inverted or out of range";
    case BP_ERROR_BOX:
        return "a box is inverted or not finite";
    case BP_ERROR_MEMORY:
        return "out of memory";
    case BP_ERROR_UNSUPPORTED:
        return "not supported by this processor or library version";
    case BP_ERROR_TOO_MANY:
        return "too many boxes or pairs";
    case BP_ERROR_UPDATED:
        return "a callback updated the detector that was being searched";
    }
    return "unknown status";
}

static bool options_are_valid(const bp_options *options) {
    if (!bp_method_name(options->method) || !bp_kernel_name(options->kernel)) {
        return false;
    }
    if ((unsigned)options->axis > BP_AXIS_Y || !bp_box_is_valid(&options->bounds)) {
        return false;
    }
    if (options->grid_columns > BP_MAX_GRID_SIDE || options->grid_rows > BP_MAX_GRID_SIDE) {
        return false;
    }
    const bool has_columns = options->grid_columns > 0;
    const bool has_rows = options->grid_rows > 0;
    if (has_columns != has_rows) {
        return false;
    }
    if (options->max_depth > BP_MAX_DEPTH || options->threads > BP_MAX_THREADS) {
        return false;
    }
    if (options->threads > 1 && !options->parallel_for) {
        return false;
    }
    return true;
}

static void apply_default(uint32_t *option, uint32_t value) {
    if (*option == 0) {
        *option = value;
    }
}

bp_status bp_create(const bp_options *options, bp_detector **detector) {
    if (!detector) {
        return BP_ERROR_ARGUMENT;
    }
    *detector = NULL;
    bp_options chosen;
    bp_status status = bp_copy_versioned(&chosen, sizeof chosen, options);
    if (status != BP_OK) {
        return status;
    }
    if (!options_are_valid(&chosen)) {
        return BP_ERROR_ARGUMENT;
    }
    const bp_kernel_table *kernel = bp_find_kernel(chosen.kernel);
    if (!kernel || (chosen.threads > 1 && !BP_HAS_ATOMICS)) {
        return BP_ERROR_UNSUPPORTED;
    }
    apply_default(&chosen.capacity, DEFAULT_CAPACITY);
    apply_default(&chosen.max_depth, DEFAULT_MAX_DEPTH);
    apply_default(&chosen.threads, 1);
    apply_default(&chosen.max_pairs, DEFAULT_MAX_PAIRS);
    return bp_create_detector(&chosen, kernel, methods[chosen.method], detector);
}

bp_status bp_create_detector(const bp_options *options, const bp_kernel_table *kernel,
                             const bp_method_table *method, bp_detector **detector) {
    bp_memory *memory;
    const bp_status status =
        bp_create_object(&options->allocator, sizeof(bp_detector) + method->state_size, &memory);
    if (status != BP_OK) {
        return status;
    }
    bp_detector *created = (bp_detector *)memory; /* `memory` is its first field */
    created->options = *options;
    created->method = method;
    created->kernel = kernel;
    created->usage = &created->own_usage;
    created->bad_box = BP_NONE;
    *detector = created;
    return BP_OK;
}

void bp_destroy(bp_detector *detector) {
    if (detector) {
        bp_destroy_object(&detector->memory);
    }
}

size_t bp_memory_used(const bp_detector *detector) {
    return detector ? detector->memory.bytes : 0;
}

bp_status bp_trace_queries(bp_detector *detector, const bp_query_trace *trace) {
    if (!detector) {
        return BP_ERROR_ARGUMENT;
    }
    return bp_copy_versioned(&detector->trace, sizeof detector->trace, trace);
}

bp_status bp_list_cells(const bp_detector *detector, bp_cell_fn *on_cell, void *user) {
    if (!detector || !on_cell) {
        return BP_ERROR_ARGUMENT;
    }
    bp_query_trace listener = {.on_cell = on_cell, .user = user};
    bp_query query;
    bp_start_query(&query, detector, BP_ALL_LAYERS);
    query.trace = &listener;
    for (size_t i = 0; i < detector->group_count; i++) {
        if (!detector->method->cells(detector->groups[i].state, &query)) {
            break;
        }
    }
    return bp_finish_query(&query);
}
