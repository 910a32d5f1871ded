/* Uses every call and every field of release 1.0. Neither it nor the header beside it may change.
 */
#include <broadphase.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failures;

static void expect(bool holds, int line) {
    if (!holds) {
        printf("line %d failed\n", line);
        failures++;
    }
}
#define EXPECT(condition) expect(condition, __LINE__)

static void *allocate(void *user, size_t bytes) {
    *(size_t *)user += bytes;
    return malloc(bytes);
}

static void release(void *user, void *block, size_t bytes) {
    *(size_t *)user -= bytes;
    free(block);
}

static void in_turn(void *user, bp_task_fn *task, void *context, uint32_t count) {
    (void)user;
    for (uint32_t i = 0; i < count; i++) {
        task(context, i);
    }
}

static bool on_pairs(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    *(uint32_t *)user += 100U * (count == 1 && worker == 0 && pairs[0].a == 0 && pairs[0].b == 1);
    return true;
}

static bool on_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    *(uint32_t *)user += outcome == BP_OUTCOME_HIT && a + b == 1;
    return true;
}

static bool on_box(void *user, uint32_t index) {
    *(uint32_t *)user = index;
    return false;
}

static bool on_cell(void *user, const bp_cell *cell) {
    *(uint32_t *)user += cell->depth == 0 && cell->box.max_x == 64 && cell->load == 0;
    return true;
}

static const bp_box boxes[] = {{0, 0, 4, 4}, {2, 2, 6, 6}, {6, 0, 8, 4}, {1, 1, 3, 3}};
static const bp_filter filters[] = {{1, 1}, {1, 1}, {1, 1}, {2, 2}};

static void use_pairs(bp_detector *detector) {
    const bp_pair *pairs;
    size_t count;
    bp_counts counts;
    uint32_t seen = 0;
    bp_search search = {sizeof search, on_pairs, on_check, &seen, 1000};
    EXPECT(bp_collect_pairs(detector, &pairs, &count) == BP_OK && count == 1 && pairs[0].b == 1);
    EXPECT(bp_find_pairs(detector, &search, &counts) == BP_OK && seen == 101 && counts.pairs == 1);
    EXPECT(counts.checks > 0 && counts.node_tests <= counts.checks);
    EXPECT(bp_find_pairs_between(detector, detector, NULL, &counts) == BP_OK && counts.pairs == 6);
    EXPECT(bp_collect_pairs_between(detector, detector, &pairs, &count) == BP_ERROR_TOO_MANY);
}

static void use_queries(const bp_detector *detector) {
    uint32_t seen = 0;
    bp_ray_hit hit;
    bp_neighbour near[2];
    size_t count;
    EXPECT(bp_query_region(detector, boxes[0], 2, on_box, &seen) == BP_STOPPED && seen == 3);
    EXPECT(bp_cast_ray(detector, (bp_point){12, 1}, (bp_point){4, 1}, 1, &hit) == BP_OK);
    EXPECT(hit.index == 2 && hit.fraction == 0.5F && hit.point.x == 8 && hit.normal.x == 1);
    EXPECT(bp_find_nearest(detector, (bp_point){9, 0}, 99, BP_ALL_LAYERS, near, 2, &count) ==
           BP_OK);
    EXPECT(count == 2 && near[1].index == 1 && near[1].distance_squared == 13);
}

static void use_contacts(bp_detector *detector, const bp_allocator *allocator) {
    static const uint64_t ids[] = {40, 30, 20, 10};
    bp_contacts *contacts;
    bp_events events;
    EXPECT(bp_create_contacts(allocator, &contacts) == BP_OK);
    EXPECT(bp_update_contacts(contacts, detector, ids, &events) == BP_OK &&
           events.began_count == 1);
    EXPECT(events.began[0].id_a == 30 && events.began[0].id_b == 40 && events.began[0].a == 1);
    EXPECT(bp_update(detector, &(bp_box){1, 0, 0, 0}, 1) == BP_ERROR_BOX &&
           bp_bad_box(detector) == 0);
    EXPECT(strstr(bp_update_error(detector), "box 0") != NULL);
    EXPECT(bp_update_contacts_between(contacts, detector, ids, detector, ids, &events) == BP_OK);
    EXPECT(events.ended_count == 1 && events.ended[0].b == BP_NONE);
    bp_destroy_contacts(contacts);
}

int main(void) {
    for (bp_method method = BP_METHOD_BRUTE; method <= BP_METHOD_BANDS; method++) {
        size_t bytes = 0;
        bp_options options = {.size = sizeof options,
                              .method = method,
                              .strict = 1,
                              .bounds = {0, 0, 64, 64},
                              .grid_columns = 2,
                              .grid_rows = 3,
                              .capacity = 2,
                              .max_depth = 3,
                              .axis = BP_AXIS_Y,
                              .kernel = BP_KERNEL_SCALAR,
                              .allocator = {allocate, release, &bytes},
                              .parallel_for = in_turn,
                              .parallel_user = NULL,
                              .threads = 2,
                              .max_pairs = 5};
        bp_detector *detector;
        uint32_t empty_cells = 0;
        EXPECT(bp_create(&options, &detector) == BP_OK);
        EXPECT(bp_update_layers(detector, boxes, filters, 4) == BP_OK &&
               bp_memory_used(detector) == bytes);
        EXPECT(bp_list_cells(detector, on_cell, &empty_cells) == BP_OK);
        EXPECT(method != BP_METHOD_GRID || empty_cells == 3);
        use_pairs(detector);
        use_queries(detector);
        use_contacts(detector, &options.allocator);
        bp_destroy(detector);
        EXPECT(bytes == 0);
    }
    EXPECT(strcmp(bp_method_name(BP_METHOD_BVH), "bvh") == 0);
    EXPECT(strcmp(bp_kernel_name(BP_KERNEL_NEON), "neon") == 0);
    EXPECT(bp_status_text(BP_OVER_BUDGET)[0] && bp_version()[0]);
    return failures > 0;
}
