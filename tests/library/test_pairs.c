/* Every method finds exactly the oracle's pairs. */
#include "fixtures.h"

#include <float.h>

typedef struct known_case {
    const char *fault;
    size_t copies; /* of the rows */
    size_t rows;
    double xywh[3][4];
    size_t pairs, strict_pairs;
} known_case;

static const known_case known_cases[] = {
    {"binned by one point", 1, 2, {{18, 5, 10, 10}, {26, 5, 10, 10}}, 1, 1},
    {"reported once per shared cell", 1, 2, {{45, 45, 10, 10}, {46, 46, 10, 10}}, 1, 1},
    {"coincident points split for ever", 20, 1, {{10, 10, 0, 0}}, 190, 0},
    {"big boxes copied into every leaf", 12, 1, {{1, 1, 98, 98}}, 66, 66},
    {"lost outside the bounds", 1, 2, {{10, 150, 5, 5}, {12, 152, 5, 5}}, 1, 1},
    {"a flat box on a border", 1, 2, {{30, 50, 10, 0}, {28, 45, 5, 10}}, 1, 1},
    {"negative coordinates", 1, 2, {{-30, -30, 9, 9}, {-25, -25, 9, 9}}, 1, 1},
    {"a far box", 1, 3, {{1e23, 0, 1, 1}, {0, 0, 2, 2}, {1, 1, 2, 2}}, 1, 1},
    {"a huge box", 1, 2, {{-1e9, -1e9, 2e9, 2e9}, {5, 5, 1, 1}}, 1, 1},
    {"touching", 1, 2, {{40, 10, 10, 10}, {50, 10, 10, 10}}, 1, 0},
    {"wider than a float",
     5,
     2,
     {{-FLT_MAX, -FLT_MAX, 2.0 * FLT_MAX, 2.0 * FLT_MAX}, {1, 1, 1, 1}},
     45,
     45},
    {"the two zeros", 1, 2, {{-1, 0, 1, 1}, {-0.0, 0, 1, 1}}, 1, 0},
};

TEST(known_faults_are_absent) {
    for (const known_case *known = known_cases; known < known_cases + COUNT_OF(known_cases);
         known++) {
        bp_box boxes[20];
        size_t count = known->copies * known->rows;
        for (size_t i = 0; i < count; i++) {
            const double *row = known->xywh[i % known->rows];
            boxes[i] = (bp_box){(float)row[0], (float)row[1], (float)(row[0] + row[2]),
                                (float)(row[1] + row[3])};
        }
        FOR_EACH_METHOD (method) {
            for (uint32_t variant = 0; variant < 4; variant++) {
                uint32_t side = variant & 2 ? 4 : 0;
                bp_detector *detector = build(
                    OPTIONS(.method = method, .strict = variant & 1, .bounds = {0, 0, 100, 100},
                            .grid_columns = side, .grid_rows = side, .capacity = side / 4),
                    boxes, count);
                require(count_pairs(detector).pairs ==
                            (variant & 1 ? known->strict_pairs : known->pairs),
                        "%s: %s", bp_method_name(method), known->fault);
                bp_destroy(detector);
            }
        }
    }
}

TEST(random_scenes_match_the_oracle) {
    static bp_box boxes[1200];
    for (uint64_t seed = 0; seed < 400; seed++) {
        rng random = {seed};
        size_t count = random_below(&random, seed % 4 ? 90 : COUNT_OF(boxes));
        random_boxes(&random, boxes, count);
        FOR_EACH_METHOD (method) {
            bp_options options = random_options(&random, method);
            bp_detector *detector = build(options, boxes, count);
            require(matches_oracle(detector, (oracle_set){boxes, NULL, count}, options.strict),
                    "%s, seed %d", bp_method_name(method), (int)seed);
            bp_destroy(detector);
        }
    }
}

/* One detector goes through them all, so nothing may linger from the frame before. */
TEST(hard_layouts_match_the_oracle) {
    FOR_EACH_METHOD (method) {
        bp_detector *detector = build(OPTIONS(.method = method), NULL, 0);
        for (size_t layout = 0; layout_name(layout); layout++) {
            size_t count = 700 + 300 * (layout % 3);
            bp_box *boxes = layout_make(layout, count, 2);
            assert_int_equal(bp_update(detector, boxes, count), BP_OK);
            require(matches_oracle(detector, (oracle_set){boxes, NULL, count}, false), "%s: %s",
                    bp_method_name(method), layout_name(layout));
            free(boxes);
        }
        bp_destroy(detector);
    }
}

TEST(sweep_chooses_the_better_axis_despite_an_outlier) {
    bp_box *boxes = named_layout("column and outlier", 2000);
    bp_detector *best = build(OPTIONS(.method = BP_METHOD_SWEEP), boxes, 2000);
    bp_detector *along_x =
        build(OPTIONS(.method = BP_METHOD_SWEEP, .axis = BP_AXIS_X), boxes, 2000);
    assert_in_range(count_pairs(best).checks, 1, 4000);
    assert_int_equal(count_pairs(along_x).checks, 1999 * 1998 / 2);
    bp_destroy(best);
    bp_destroy(along_x);
    free(boxes);
}

static void random_filters(rng *random, bp_filter *filters, size_t count) {
    for (size_t i = 0; i < count; i++) {
        filters[i].layers = random_below(random, 8) << 29;
        filters[i].mask = random_below(random, 8) << 29;
    }
}

TEST(layers_and_two_sets_match_the_oracle) {
    static bp_box boxes[900];
    static bp_filter filters[COUNT_OF(boxes)];
    uint64_t methods = method_count();
    for (uint64_t seed = 0; seed < 4 * methods * methods; seed++) {
        rng random = {seed};
        random_boxes(&random, boxes, COUNT_OF(boxes));
        random_filters(&random, filters, COUNT_OF(boxes));
        size_t split = seed % 7 ? random_below(&random, COUNT_OF(boxes)) : 0;
        oracle_set sets[2] = {
            {boxes, seed % 5 ? filters : NULL, split},
            {boxes + split, seed % 11 ? filters + split : NULL, COUNT_OF(boxes) - split}};
        bp_detector *detectors[2];
        bool strict = false;
        for (size_t i = 0; i < 2; i++) {
            bp_options options = random_options(&random, method_in_turn(i ? seed : seed / methods));
            detectors[i] = build_filtered(options, sets[i]);
            require(matches_oracle(detectors[i], sets[i], options.strict), "seed %d", (int)seed);
            strict = strict || options.strict;
        }
        const bp_pair *pairs;
        size_t count;
        assert_int_equal(bp_collect_pairs_between(detectors[0], detectors[1], &pairs, &count),
                         BP_OK);
        require(oracle_agrees(sets[0], &sets[1], strict, pairs, count), "seed %d", (int)seed);
        bp_destroy(detectors[0]);
        bp_destroy(detectors[1]);
    }
}

TEST(a_few_movers_take_few_checks_against_a_large_level) {
    bp_box *boxes = named_layout("uniform", 50100);
    bp_detector *level = build(OPTIONS(.method = BP_METHOD_DEFAULT), boxes, 50000);
    bp_detector *movers = build(OPTIONS(.method = BP_METHOD_DEFAULT), boxes + 50000, 100);
    bp_counts counts;
    assert_int_equal(bp_find_pairs_between(level, movers, NULL, &counts), BP_OK);
    assert_in_range(counts.checks, 100, 100 * 30);
    assert_int_equal(bp_find_pairs_between(movers, level, SEARCH(.budget = 50), &counts),
                     BP_OVER_BUDGET);
    bp_destroy(level);
    bp_destroy(movers);
    free(boxes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_faults_are_absent),
        cmocka_unit_test(random_scenes_match_the_oracle),
        cmocka_unit_test(hard_layouts_match_the_oracle),
        cmocka_unit_test(sweep_chooses_the_better_axis_despite_an_outlier),
        cmocka_unit_test(layers_and_two_sets_match_the_oracle),
        cmocka_unit_test(a_few_movers_take_few_checks_against_a_large_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
