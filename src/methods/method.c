#include "method.h"

#include "textbooks.h"

#include <assert.h>
#include <string.h>

static const method_info methods[] = {
    {.name = "brute",
     .title = "Brute force",
     .key = "1",
     .summary = "Checks every box against every other.",
     .introduction = "Brute force finds them by checking every box against every other.",
     .structure = STRUCTURE_NONE,
     .library = BP_METHOD_BRUTE,
     .textbook = &textbook_brute,
     .baseline = true},
    {.name = "grid",
     .title = "Grid",
     .key = "2",
     .summary = "Checks only the boxes that share a cell.",
     .introduction = "A grid finds them by checking only the boxes that share a cell.",
     .setting = &grid_setting,
     .library = BP_METHOD_GRID,
     .textbook = &textbook_grid},
    {.name = "quadtree",
     .title = "Quadtree",
     .key = "3",
     .summary = "Splits any crowded cell into four.",
     .introduction = "A quadtree splits crowded cells, and skips cells that are apart.",
     .setting = &capacity_setting,
     .library = BP_METHOD_QUADTREE,
     .textbook = &textbook_quadtree,
     .is_tree = true},
    {.name = "sweep",
     .title = "Sweep",
     .key = "4",
     .summary = "Sorts along one axis, and checks what overlaps on it.",
     .introduction = "A sweep sorts them on one axis, and checks only those in line.",
     .structure = STRUCTURE_INTERVALS,
     .setting = &axis_setting,
     .library = BP_METHOD_SWEEP,
     .textbook = &textbook_sweep},
    {.name = "bvh",
     .title = "BVH",
     .key = "5",
     .summary = "A bounding-volume hierarchy: a tree of boxes around boxes.",
     .introduction = "A BVH groups nearby boxes, and skips groups that are apart.",
     .structure = STRUCTURE_BOUNDS,
     .library = BP_METHOD_BVH,
     .textbook = &textbook_bvh,
     .is_tree = true},
    {.name = "bands",
     .title = "Bands",
     .key = "6",
     .summary = "Built for speed: a sweep within each strip, many checks at once.",
     .introduction = "Bands cuts the world into strips, and checks only within each.",
     .library = BP_METHOD_BANDS,
     .textbook = &textbook_bands,
     .vectorised = true},
    {.name = "centre-grid",
     .title = "Centre grid",
     .key = "7",
     .summary = "A common mistake: a box is only in the cell of its centre, so pairs are missed.",
     .structure = STRUCTURE_CENTRES,
     .setting = &grid_setting,
     .textbook = &textbook_centre_grid,
     .inexact = true},
};
_Static_assert(COUNT_OF(methods) < MAX_METHODS, "raise MAX_METHODS");

static const method_info *appended;

void method_append(const method_info *row) {
    appended = row;
}

const method_info *method_at(size_t index) {
    if (index < COUNT_OF(methods)) {
        return &methods[index];
    }
    return index == COUNT_OF(methods) ? appended : NULL;
}

const method_info *exact_method_at(size_t index) {
    size_t exact_count = 0;
    for (size_t i = 0; method_at(i); i++) {
        if (method_at(i)->inexact) {
            continue;
        }
        if (exact_count == index) {
            return method_at(i);
        }
        exact_count++;
    }
    return NULL;
}

size_t method_index(const method_info *method) {
    if (method == appended) {
        return COUNT_OF(methods);
    }
    assert(method >= methods && method < methods + COUNT_OF(methods));
    return (size_t)(method - methods);
}

const method_info *method_named(const char *name) {
    for (size_t i = 0; method_at(i); i++) {
        if (strcmp(method_at(i)->name, name) == 0) {
            return method_at(i);
        }
    }
    return NULL;
}

short_string describe_method(const method_config *config) {
    const method_info *method = config->method;
    if (!method->setting) {
        return format("%s", method->name);
    }
    return format("%s %s", method->name, method->setting->describe(&config->options).text);
}

bp_options with_threads(bp_options options, const thread_pool *pool) {
    options.parallel_for = pool->parallel_for;
    options.parallel_user = pool->user;
    options.threads = pool->threads;
    return options;
}

/* The library keeps the boxes that it compares side by side in memory. An exercise follows its own
 * lists, so once the boxes outgrow the processor's cache, a check can take fifty times as long. */
uint64_t budget_for(const method_info *method, size_t boxes, uint64_t budget) {
    enum {
        BOXES_IN_CACHE = 50000,
        MIN_BUDGET_PER_BOX = 6 /* enough for a grid whose cells suit the boxes */
    };
    if (method->library || boxes <= BOXES_IN_CACHE) {
        return budget;
    }
    const uint64_t reduced = budget * BOXES_IN_CACHE / boxes;
    const uint64_t least = (uint64_t)boxes * MIN_BUDGET_PER_BOX;
    if (reduced > least) {
        return reduced;
    }
    return least < budget ? least : budget;
}
