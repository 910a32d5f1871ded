/* The same answers at any number of threads. CI also runs this under ThreadSanitizer. */
#include "fixtures.h"

enum { BOXES = 50000 };

TEST(any_number_of_threads_finds_the_same_pairs) {
    static const char *const names[] = {"uniform", "clusters", "cross", "parquet",
                                        "outlier at 1e30"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        bp_box *boxes = named_layout(names[i], BOXES);
        bp_detector *alone = build(OPTIONS(.method = BP_METHOD_BVH), boxes, BOXES);
        for (bp_method method = i ? BP_METHOD_BANDS : BP_METHOD_GRID; bp_method_name(method);
             method++) {
            for (uint32_t threads = 2; threads <= BP_MAX_THREADS; threads = threads * 5 - 7) {
                unsigned hook_calls = 0;
                bp_detector *shared =
                    build(OPTIONS(.method = method, .threads = threads, .parallel_for = threads_for,
                                  .parallel_user = &hook_calls),
                          boxes, BOXES);
                assert_in_range(hook_calls, method == BP_METHOD_BANDS ? 4 : 1, 99);
                require(have_same_pairs(shared, alone), "%s, %s, %u threads", names[i],
                        bp_method_name(method), threads);
                bp_destroy(shared);
            }
        }
        bp_destroy(alone);
        free(boxes);
    }
}

static bool stop_at_once(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)pairs;
    (void)count;
    ((unsigned *)user)[worker]++;
    return false;
}

TEST(a_stop_or_a_budget_halts_every_thread) {
    bp_box *boxes = named_layout("pile", BOXES);
    bp_detector *detector =
        build(OPTIONS(.method = BP_METHOD_BRUTE, .threads = 4, .parallel_for = threads_for), boxes,
              BOXES);
    unsigned batches[4] = {0};
    assert_int_equal(
        bp_find_pairs(detector, SEARCH(.on_pairs = stop_at_once, .user = batches), NULL),
        BP_STOPPED);
    assert_in_range(batches[0] + batches[1] + batches[2] + batches[3], 1, 4);
    bp_counts counts;
    assert_int_equal(bp_find_pairs(detector, SEARCH(.budget = 500000), &counts), BP_OVER_BUDGET);
    assert_in_range(counts.checks, 500000, 500000 + 4 * (BOXES + 4096));
    bp_destroy(detector);
    free(boxes);
}

typedef struct shared_queries {
    const bp_detector *detector;
    uint64_t answers[4];
} shared_queries;

static bool add_index(void *user, uint32_t index) {
    *(uint64_t *)user += index;
    return true;
}

static void run_every_query(void *context, uint32_t index) {
    shared_queries *shared = context;
    bp_counts counts;
    bp_find_pairs(shared->detector, NULL, &counts);
    uint64_t sum = counts.pairs;
    for (int i = 0; i < 200; i++) {
        bp_point at = {(float)i * 7, (float)i * 4};
        bp_ray_hit hit;
        bp_neighbour near;
        size_t found;
        bp_query_region(shared->detector, (bp_box){at.x, at.y, at.x + 50, at.y + 50}, BP_ALL_LAYERS,
                        add_index, &sum);
        bp_cast_ray(shared->detector, at, (bp_point){900, 0}, BP_ALL_LAYERS, &hit);
        bp_find_nearest(shared->detector, at, INFINITY, BP_ALL_LAYERS, &near, 1, &found);
        sum += hit.index + (uint64_t)near.index;
    }
    shared->answers[index] = sum;
}

TEST(several_threads_can_query_one_detector) {
    bp_box *boxes = named_layout("uniform", 2000);
    FOR_EACH_METHOD (method) {
        bp_detector *detector = build(OPTIONS(.method = method), boxes, 2000);
        shared_queries shared = {detector, {0}};
        threads_for(NULL, run_every_query, &shared, 3);
        run_every_query(&shared, 3);
        for (size_t i = 0; i < 3; i++) {
            assert_int_equal(shared.answers[i], shared.answers[3]);
        }
        bp_destroy(detector);
    }
    free(boxes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_finds_the_same_pairs),
        cmocka_unit_test(a_stop_or_a_budget_halts_every_thread),
        cmocka_unit_test(several_threads_can_query_one_detector),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
