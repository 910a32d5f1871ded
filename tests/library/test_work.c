/* No query does more than a small multiple of one scan's work, as its trace counts it. */
#include "fixtures.h"

#include <float.h>

enum { BOXES = 3000, QUERIES = 24, SCANS = 5 };

typedef struct trace_counts {
    size_t cells, checks;
} trace_counts;

static bool count_cell(void *user, const bp_cell *cell) {
    assert_true(cell->box.min_x <= cell->box.max_x && cell->box.min_y <= cell->box.max_y);
    ((trace_counts *)user)->cells++;
    return true;
}

static bool count_check(void *user, uint32_t index) {
    (void)index;
    ((trace_counts *)user)->checks++;
    return true;
}

enum { REGION, RAY, NEAREST, KINDS };

static size_t work_of(bp_detector *detector, int kind, bp_point a, bp_point b, uint32_t mask) {
    trace_counts done = {0};
    bp_query_trace trace = {sizeof trace, count_cell, count_check, &done};
    assert_int_equal(bp_trace_queries(detector, &trace), BP_OK);
    bp_box region = {fminf(a.x, b.x), fminf(a.y, b.y), fmaxf(a.x, b.x), fmaxf(a.y, b.y)};
    bp_ray_hit hit;
    bp_neighbour near[8];
    size_t found;
    bp_status status = kind == REGION ? bp_query_region(detector, region, mask, ignore_box, NULL)
                                      : bp_cast_ray(detector, a, b, mask, &hit);
    if (kind == NEAREST) {
        done = (trace_counts){0};
        status = bp_find_nearest(detector, a, INFINITY, mask, near, COUNT_OF(near), &found);
    }
    assert_int_equal(status, BP_OK);
    return done.cells + done.checks;
}

/* Layer 2 has one box in a thousand, and layer 4 none. */
static bp_detector *build_layered(bp_options options, const bp_box *boxes, size_t count) {
    bp_filter *filters = allocate(count, sizeof *filters);
    for (size_t i = 0; i < count; i++) {
        filters[i].layers = i % 1000 == 999 ? 2 : 1;
    }
    bp_detector *detector = build_filtered(options, (oracle_set){boxes, filters, count});
    free(filters);
    return detector;
}

static void bound_work(bp_options options, const bp_box *boxes, const char *name) {
    bp_detector *detector = build_layered(options, boxes, BOXES);
    rng random = {options.method};
    size_t max_work = 0;
    for (unsigned query = 0; query < KINDS * QUERIES; query++) {
        bp_point a =
            query < KINDS ? (bp_point){-FLT_MAX, -FLT_MAX} : layout_point(&random, boxes, BOXES);
        bp_point b =
            query < KINDS ? (bp_point){FLT_MAX, FLT_MAX / 2} : layout_point(&random, boxes, BOXES);
        size_t work = work_of(detector, (int)(query % KINDS), a, b, 1U << query / KINDS % 3);
        require(work <= SCANS * BOXES, "%s on %s: query %u took %zu",
                bp_method_name(options.method), name, query, work);
        max_work = work > max_work ? work : max_work;
    }
    assert_true(max_work >= BOXES);
    bp_destroy(detector);
}

TEST(no_query_does_more_than_a_few_scans) {
    for (size_t layout = 0; layout_name(layout); layout++) {
        bp_box *boxes = layout_make(layout, BOXES, 1);
        FOR_EACH_METHOD (method) {
            bound_work(OPTIONS(.method = method), boxes, layout_name(layout));
        }
        bound_work(OPTIONS(.method = BP_METHOD_GRID, .grid_columns = 700, .grid_rows = 700), boxes,
                   layout_name(layout));
        for (size_t i = 1; i < BOXES; i += 2) {
            boxes[i - 1] = boxes[i] =
                (bp_box){boxes[i].min_x, boxes[i].min_y, boxes[i].min_x, boxes[i].min_y};
        }
        bound_work(OPTIONS(.method = BP_METHOD_QUADTREE, .capacity = 1, .max_depth = BP_MAX_DEPTH),
                   boxes, layout_name(layout));
        free(boxes);
    }
}

/* `count` 10x10 boxes in a square of 960, with its corner here. */
static void add_cluster(rng *random, bp_box *boxes, size_t count, float corner) {
    for (size_t i = 0; i < count; i++) {
        float x = corner + (float)rng_between(random, 0, 950);
        float y = corner + (float)rng_between(random, 0, 950);
        boxes[i] = (bp_box){x, y, x + 10, y + 10};
    }
}

TEST(nearest_from_empty_space_checks_only_a_corner_of_a_cluster) {
    static bp_box boxes[2000];
    rng random = {1};
    add_cluster(&random, boxes, 1000, -5000);
    add_cluster(&random, boxes + 1000, 1000, 5000);
    FOR_EACH_METHOD (method) {
        bp_detector *detector = build(OPTIONS(.method = method), boxes, 2000);
        for (int i = 0; i < 200; i++) {
            bp_point at = {(float)rng_between(&random, -4000, 5000),
                           (float)rng_between(&random, -4000, 5000)};
            assert_in_range(work_of(detector, NEAREST, at, at, BP_ALL_LAYERS), 8,
                            method == BP_METHOD_BANDS || method == BP_METHOD_BVH ? 800
                                                                                 : SCANS * 2000);
        }
        bp_destroy(detector);
    }
}

TEST(zones_that_the_mask_ignores_do_not_slow_a_ray) {
    enum { CLUSTER = 1000, ZONES = 13 };
    static bp_box boxes[CLUSTER + ZONES];
    static bp_filter filters[CLUSTER + ZONES];
    rng random = {1};
    add_cluster(&random, boxes, CLUSTER, 5000);
    for (size_t i = 0; i < CLUSTER + ZONES; i++) {
        boxes[i] = i < CLUSTER ? boxes[i] : (bp_box){-1e5F, -1e5F, 1e5F, 1e5F};
        filters[i].layers = i < CLUSTER ? 1 : 2;
    }
    FOR_EACH_METHOD (method) {
        bp_detector *detector = build_filtered(OPTIONS(.method = method),
                                               (oracle_set){boxes, filters, CLUSTER + ZONES});
        assert_in_range(work_of(detector, RAY, (bp_point){-5e4F, 0}, (bp_point){5e4F, 0}, 1), 0,
                        2 * CLUSTER);
        bp_destroy(detector);
    }
}

TEST(the_default_method_skips_what_is_far_or_masked) {
    static const char *const names[] = {"uniform", "clusters", "stadium"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        bp_box *boxes = named_layout(names[i], 100000);
        bp_detector *detector = build_layered(OPTIONS(.method = BP_METHOD_DEFAULT), boxes, 100000);
        rng random = {i};
        size_t work[2] = {0, 0};
        for (size_t query = 0; query < 400; query++) {
            bp_point a = layout_point(&random, boxes, 100000);
            bp_point b = layout_point(&random, boxes, 100000);
            work[query % 2] += work_of(detector, RAY, a, b, query % 2 ? 2 : BP_ALL_LAYERS);
            assert_int_equal(work_of(detector, REGION, a, b, 4), 0);
        }
        require(work[0] < 200 * 400 && work[1] < 200 * 400, "%s: %zu and %zu", names[i], work[0],
                work[1]);
        bp_destroy(detector);
        free(boxes);
    }
}

static bool refuse_check(void *user, uint32_t index) {
    (void)user;
    (void)index;
    return false;
}

TEST(a_trace_can_stop_a_query_and_can_be_taken_off) {
    FOR_EACH_METHOD (method) {
        bp_detector *detector = build(OPTIONS(.method = method), &(bp_box){0, 0, 1, 1}, 1);
        bp_ray_hit hit;
        bp_trace_queries(detector,
                         &(bp_query_trace){sizeof(bp_query_trace), .on_check = refuse_check});
        assert_int_equal(bp_cast_ray(detector, (bp_point){-1, 0}, (bp_point){1, 1}, 1, &hit),
                         BP_STOPPED);
        assert_int_equal(hit.index, BP_NONE);
        bp_trace_queries(detector, NULL);
        assert_int_equal(bp_cast_ray(detector, (bp_point){-1, 0}, (bp_point){1, 1}, 1, &hit),
                         BP_OK);
        assert_int_equal(hit.index, 0);
        bp_destroy(detector);
    }
    assert_int_equal(bp_trace_queries(NULL, NULL), BP_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_query_does_more_than_a_few_scans),
        cmocka_unit_test(nearest_from_empty_space_checks_only_a_corner_of_a_cluster),
        cmocka_unit_test(zones_that_the_mask_ignores_do_not_slow_a_ray),
        cmocka_unit_test(the_default_method_skips_what_is_far_or_masked),
        cmocka_unit_test(a_trace_can_stop_a_query_and_can_be_taken_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
