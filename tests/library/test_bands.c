/* Every code path of `bands`, with each kernel. These frames are too large for the oracle, so they
 * are compared with the bvh, which test_pairs.c checks against the oracle. */
#include "fixtures.h"

enum { MIXTURES = 24 };

static void check_kernels(const bp_box *boxes, size_t count, uint32_t strict, const char *name) {
    bp_detector *tree = build(OPTIONS(.method = BP_METHOD_BVH, .strict = strict), boxes, count);
    bp_detector *scalar =
        build(OPTIONS(.kernel = BP_KERNEL_SCALAR, .strict = strict), boxes, count);
    require(have_same_pairs(scalar, tree), "scalar: %s", name);
    for (bp_kernel kernel = BP_KERNEL_SSE2; bp_kernel_name(kernel); kernel++) {
        bp_detector *vector;
        if (bp_create(&OPTIONS(.kernel = kernel, .strict = strict), &vector) == BP_OK) {
            assert_int_equal(bp_update(vector, boxes, count), BP_OK);
            require(have_same_pairs(vector, scalar) &&
                        count_pairs(vector).checks == count_pairs(scalar).checks,
                    "%s: %s", bp_kernel_name(kernel), name);
            bp_destroy(vector);
        }
    }
    bp_destroy(scalar);
    bp_destroy(tree);
}

TEST(every_kernel_matches_scalar) {
    for (size_t layout = 0; layout_name(layout); layout++) {
        size_t count = strcmp(layout_name(layout), "pile") == 0 ? 500 : 30001;
        bp_box *boxes = layout_make(layout, count, 3);
        check_kernels(boxes, count, layout % 2, layout_name(layout));
        free(boxes);
    }
    static bp_box boxes[2500];
    for (uint64_t seed = 0; seed < 60; seed++) {
        rng random = {seed};
        size_t count = random_below(&random, COUNT_OF(boxes));
        random_boxes(&random, boxes, count);
        check_kernels(boxes, count, seed % 2, format("seed %d", (int)seed).text);
    }
}

TEST(the_best_kernel_is_a_vector_one) {
#if defined(__aarch64__)
    assert_string_equal(bp_kernel_name(BP_KERNEL_BEST), "neon");
#elif defined(__wasm_simd128__)
    assert_string_equal(bp_kernel_name(BP_KERNEL_BEST), "wasm");
#elif defined(__x86_64__)
    const char *narrower = __builtin_cpu_supports("avx2") ? "avx2" : "sse2";
    assert_string_equal(bp_kernel_name(BP_KERNEL_BEST),
                        __builtin_cpu_supports("avx512dq") ? "avx512" : narrower);
#else
    skip();
#endif
}

/* `./run bench cliffs` times these layouts. Counting checks gives a repeatable test. */
TEST(bands_makes_few_checks_on_every_layout) {
    for (size_t layout = 0; layout_name(layout); layout++) {
        size_t count = strcmp(layout_name(layout), "pile") == 0 ? 1000 : 100000;
        bp_box *boxes = layout_make(layout, count, 1);
        bp_detector *detector = build(OPTIONS(.method = BP_METHOD_BANDS), boxes, count);
        bp_counts counts = count_pairs(detector);
        /* At each corner of nested frames, 16 sides are checked against 16 nearby ones. */
        const size_t max_work = strcmp(layout_name(layout), "nested frames") == 0 ? 36 : 32;
        require(counts.checks + counts.node_tests <= max_work * (count + counts.pairs),
                "%s: %s checks", layout_name(layout), format_number(counts.checks).text);
        bp_destroy(detector);
        free(boxes);
    }
}

static void shuffle(bp_box *boxes, size_t count, uint64_t seed) {
    rng random = {seed};
    for (size_t i = 1; i < count; i++) {
        bp_box *other = &boxes[random_below(&random, i + 1)];
        const bp_box swapped = *other;
        *other = boxes[i];
        boxes[i] = swapped;
    }
}

static void check_halves(bp_box *boxes, size_t count, size_t turn, const char *name) {
    shuffle(boxes, count, turn);
    const size_t split = count / 5 * (2 + turn % 2);
    bp_detector *trees[2] = {
        build(OPTIONS(.method = BP_METHOD_BVH, .strict = turn % 3 == 0), boxes, split),
        build(OPTIONS(.method = BP_METHOD_BVH), boxes + split, count - split)};
    const bp_pair *expected;
    size_t expected_count;
    assert_int_equal(bp_collect_pairs_between(trees[0], trees[1], &expected, &expected_count),
                     BP_OK);
    for (bp_kernel kernel = BP_KERNEL_SCALAR; bp_kernel_name(kernel); kernel++) {
        bp_detector *first;
        if (bp_create(&OPTIONS(.kernel = kernel, .strict = turn % 3 == 0), &first) != BP_OK) {
            continue;
        }
        assert_int_equal(bp_update(first, boxes, split), BP_OK);
        bp_detector *second = build(OPTIONS(.kernel = kernel), boxes + split, count - split);
        const bp_pair *pairs;
        size_t found;
        assert_int_equal(bp_collect_pairs_between(first, second, &pairs, &found), BP_OK);
        require(found == expected_count && memcmp(pairs, expected, found * sizeof *pairs) == 0,
                "%s: %s", bp_kernel_name(kernel), name);
        bp_destroy(first);
        bp_destroy(second);
    }
    bp_destroy(trees[0]);
    bp_destroy(trees[1]);
}

TEST(two_halves_of_every_layout_pair_as_the_bvh_says) {
    for (size_t layout = 0; layout_name(layout); layout++) {
        const size_t count = strcmp(layout_name(layout), "pile") == 0 ? 600 : 8000;
        bp_box *boxes = layout_make(layout, count, 1);
        check_halves(boxes, count, layout, layout_name(layout));
        free(boxes);
    }
}

TEST(mixtures_of_layouts_are_exact_whole_and_in_halves) {
    for (size_t seed = 1; seed <= MIXTURES; seed++) {
        const size_t count = 5000 + 1001 * seed;
        mixture made = layout_mixture(seed, count);
        check_kernels(made.boxes, count, seed % 2, made.name.text);
        check_halves(made.boxes, count, seed, made.name.text);
        free(made.boxes);
    }
}

TEST(two_even_sets_are_merged_in_few_checks) {
    enum { HALF = 20000 };
    bp_box *boxes = named_layout("uniform", (size_t)2 * HALF);
    bp_detector *first = build(OPTIONS(.method = BP_METHOD_BANDS), boxes, HALF);
    bp_detector *second = build(OPTIONS(.method = BP_METHOD_BANDS), boxes + HALF, HALF);
    bp_counts counts;
    assert_int_equal(bp_find_pairs_between(first, second, NULL, &counts), BP_OK);
    assert_in_range(counts.checks, HALF, 22 * HALF);
    assert_in_range(counts.node_tests, HALF, 4 * HALF);
    bp_destroy(first);
    bp_destroy(second);
    free(boxes);
}

TEST(a_crowd_that_a_cut_separates_needs_no_tree) {
    bp_box *boxes = named_layout("comb", 100000);
    bp_detector *detector = build(OPTIONS(.method = BP_METHOD_BANDS), boxes, 100000);
    assert_int_equal(count_pairs(detector).node_tests, 0);
    bp_destroy(detector);
    free(boxes);
}

/* A staircase, and far from it a platform level: only the staircase should become a tree band. */
TEST(only_the_crowded_band_is_searched_as_a_tree) {
    enum { PART = 20000 };
    static bp_box boxes[2 * PART];
    uint64_t apart = 0;
    for (size_t part = 0; part < 2; part++) {
        bp_box *made = named_layout(part ? "platforms" : "staircase", PART);
        for (size_t i = 0; i < PART; i++) {
            made[i].min_y -= (float)part * 9000;
            made[i].max_y -= (float)part * 9000;
        }
        memcpy(boxes + part * PART, made, PART * sizeof *made);
        bp_detector *alone = build(OPTIONS(.method = BP_METHOD_BANDS), made, PART);
        apart += count_pairs(alone).node_tests;
        bp_destroy(alone);
        free(made);
    }
    bp_detector *both = build(OPTIONS(.method = BP_METHOD_BANDS), boxes, COUNT_OF(boxes));
    const bp_counts counts = count_pairs(both);
    assert_in_range(counts.node_tests, PART, apart * 5 / 4);
    assert_in_range(counts.checks, PART, 32 * COUNT_OF(boxes));
    bp_destroy(both);
}

typedef struct trace_counts {
    uint64_t calls, hits, stop_after;
} trace_counts;

static bool count_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    trace_counts *seen = user;
    assert_int_not_equal(a, b);
    seen->hits += outcome == BP_OUTCOME_HIT;
    return ++seen->calls != seen->stop_after;
}

static void check_trace(const bp_detector *detector) {
    const bp_counts plain = count_pairs(detector);
    trace_counts seen = {0};
    bp_counts traced;
    assert_int_equal(
        bp_find_pairs(detector, SEARCH(.on_check = count_check, .user = &seen), &traced), BP_OK);
    assert_memory_equal(&traced, &plain, sizeof plain);
    assert_true(plain.node_tests > 0 && seen.calls == plain.checks && seen.hits == plain.pairs);
    seen = (trace_counts){.stop_after = plain.checks / 2};
    assert_int_equal(
        bp_find_pairs(detector, SEARCH(.on_check = count_check, .user = &seen), &traced),
        BP_STOPPED);
    assert_int_equal(traced.checks, seen.stop_after);
    assert_int_equal(bp_find_pairs(detector, SEARCH(.budget = plain.checks / 2), &traced),
                     BP_OVER_BUDGET);
    assert_in_range(traced.checks, plain.checks / 2, plain.checks / 2 + 8192);
}

TEST(a_tree_band_and_a_join_can_be_traced_stopped_and_limited) {
    enum { COUNT = 12000 };
    bp_box *boxes = named_layout("nested frames", COUNT);
    for (size_t i = 0; i < COUNT; i += 50) {
        boxes[i].max_y += 3;
    }
    bp_detector *detector = build(OPTIONS(.method = BP_METHOD_BANDS), boxes, COUNT);
    check_trace(detector);
    layered_layout horde = layout_horde(COUNT);
    assert_int_equal(bp_update_layers(detector, horde.boxes, horde.filters, COUNT), BP_OK);
    check_trace(detector);
    layered_layout_free(horde);
    bp_destroy(detector);
    free(boxes);
}

/* A large frame's bands get the room that the frame before needed. Every third frame here moves a
 * hundredth of the boxes into one row and one column, which overfills a band. */
TEST(a_frame_unlike_the_one_before_gives_what_a_new_detector_gives) {
    enum { COUNT = 150000 };
    bp_box *boxes = layout_make(0, COUNT, 1);
    bp_detector *used = build(OPTIONS(.method = BP_METHOD_BANDS), boxes, COUNT);
    rng random = {7};
    for (int frame = 1; frame <= 9; frame++) {
        const bp_box target = boxes[random_below(&random, COUNT)];
        for (size_t i = 0; frame % 3 == 0 && i < COUNT / 100; i++) {
            bp_box *box = &boxes[random_below(&random, COUNT)];
            *box = i % 2 ? (bp_box){box->min_x, target.min_y, box->max_x, target.max_y}
                         : (bp_box){target.min_x, box->min_y, target.max_x, box->max_y};
        }
        assert_int_equal(bp_update(used, boxes, COUNT), BP_OK);
        bp_detector *fresh = build(OPTIONS(.method = BP_METHOD_BANDS), boxes, COUNT);
        require(have_same_pairs(used, fresh) &&
                    count_pairs(used).checks == count_pairs(fresh).checks,
                "frame %d", frame);
        bp_destroy(fresh);
    }
    bp_destroy(used);
    free(boxes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_matches_scalar),
        cmocka_unit_test(the_best_kernel_is_a_vector_one),
        cmocka_unit_test(bands_makes_few_checks_on_every_layout),
        cmocka_unit_test(two_halves_of_every_layout_pair_as_the_bvh_says),
        cmocka_unit_test(mixtures_of_layouts_are_exact_whole_and_in_halves),
        cmocka_unit_test(two_even_sets_are_merged_in_few_checks),
        cmocka_unit_test(a_crowd_that_a_cut_separates_needs_no_tree),
        cmocka_unit_test(only_the_crowded_band_is_searched_as_a_tree),
        cmocka_unit_test(a_tree_band_and_a_join_can_be_traced_stopped_and_limited),
        cmocka_unit_test(a_frame_unlike_the_one_before_gives_what_a_new_detector_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
