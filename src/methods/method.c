#include "method.h"

#include "engines.h"

#include <string.h>

static const method_info methods[] = {
    {.name = "brute",
     .key = "1",
     .summary = "brute: every pair",
     .colour = 0x4A4F57,
     .marker = MARKER_CROSS,
     .structure = STRUCTURE_NONE,
     .engine = &library_engine,
     .textbook = &textbook_brute,
     .library = BP_METHOD_BRUTE,
     .baseline = true},
    {.name = "grid",
     .key = "2",
     .summary = "grid: equal cells",
     .colour = 0xE69F00,
     .marker = MARKER_SQUARE,
     .setting = &grid_setting,
     .engine = &library_engine,
     .textbook = &textbook_grid,
     .library = BP_METHOD_GRID},
    {.name = "quadtree",
     .key = "3",
     .summary = "quadtree: cells that split",
     .colour = 0x009E73,
     .marker = MARKER_TRIANGLE,
     .setting = &capacity_setting,
     .engine = &library_engine,
     .textbook = &textbook_quadtree,
     .library = BP_METHOD_QUADTREE},
    {.name = "sweep",
     .key = "4",
     .summary = "sweep: sorted on one axis",
     .colour = 0xCC79A7,
     .marker = MARKER_PLUS,
     .structure = STRUCTURE_INTERVALS,
     .setting = &axis_setting,
     .engine = &library_engine,
     .textbook = &textbook_sweep,
     .library = BP_METHOD_SWEEP},
    {.name = "bvh",
     .key = "5",
     .summary = "bvh: nested bounds",
     .colour = 0x56B4E9,
     .marker = MARKER_DIAMOND,
     .structure = STRUCTURE_BOUNDS,
     .engine = &library_engine,
     .story = "A bounding-volume hierarchy divides the boxes, not the space. Each node splits its "
              "boxes into two groups, and keeps a box around each group. The search tests the two "
              "halves of every node against each other: halves whose bounds are apart need no more "
              "work, and only leaves that touch have their boxes checked.",
     .library = BP_METHOD_BVH},
    {.name = "bands",
     .key = "6",
     .summary = "bands: the fastest",
     .colour = 0x0A5C9E,
     .marker = MARKER_DOT,
     .engine = &library_engine,
     .story = "Bands cuts the world into strips, copies each box into those that it touches, and "
              "sorts and sweeps within each. Every box is checked against the next six in its "
              "strip, needed or not. That is more checks than a tree makes, but the processor does "
              "many in one instruction.",
     .library = BP_METHOD_BANDS,
     .tuned = true},
    {.name = "centre-grid",
     .key = "7",
     .summary = "centre-grid: misses pairs",
     .caveat = "checks each pair in both orders, and each box against itself",
     .colour = 0xB04A00,
     .structure = STRUCTURE_CENTRES,
     .marker = MARKER_SQUARE,
     .setting = &grid_setting,
     .engine = &exercise_engine,
     .textbook = &textbook_centre_grid,
     .inexact = true},
};
_Static_assert(COUNT_OF(methods) < MAX_METHODS, "raise MOST_METHODS");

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
    for (size_t i = 0; method_at(i); i++) {
        if (!method_at(i)->inexact && index-- == 0) {
            return method_at(i);
        }
    }
    return NULL;
}

size_t exact_method_count(void) {
    size_t count = 0;
    while (exact_method_at(count)) {
        count++;
    }
    return count;
}

const method_info *method_named(const char *name) {
    size_t index = 0;
    while (method_at(index) && strcmp(method_at(index)->name, name) != 0) {
        index++;
    }
    return method_at(index);
}

short_string describe_method(const method_config *config) {
    const method_info *method = config->method;
    return method->setting
               ? format("%s %s", method->name, method->setting->describe(&config->options).text)
               : format("%s", method->name);
}
