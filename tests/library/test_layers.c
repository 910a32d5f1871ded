/* Layers spare the checks between boxes that ignore each other, and never change an answer. */
#include "fixtures.h"

static uint64_t checks_of(bp_method method, oracle_set set, uint64_t *pairs) {
    bp_detector *detector = build_filtered(OPTIONS(.method = method), set);
    bp_counts counts = count_pairs(detector);
    bp_destroy(detector);
    *pairs = counts.pairs;
    return counts.checks;
}

TEST(a_pile_that_ignores_itself_takes_a_few_checks_a_box) {
    enum { COUNT = 100001 };
    layered_layout pile = layout_ignoring_pile(COUNT);
    FOR_EACH_METHOD (method) {
        uint64_t pairs;
        assert_in_range(checks_of(method, (oracle_set){pile.boxes, pile.filters, COUNT}, &pairs), 0,
                        2 * COUNT);
        assert_int_equal(pairs, COUNT - 1);
    }
    layered_layout_free(pile);
}

TEST(a_horde_takes_about_the_checks_of_two_detectors) {
    enum { HALF = 20000, COUNT = 2 * HALF };
    layered_layout horde = layout_horde(COUNT);
    for (bp_method method = BP_METHOD_GRID; bp_method_name(method); method++) {
        bp_detector *enemies = build(OPTIONS(.method = method), horde.boxes, HALF);
        bp_detector *bullets = build(OPTIONS(.method = method), horde.boxes + HALF, HALF);
        bp_counts apart;
        assert_int_equal(bp_find_pairs_between(enemies, bullets, NULL, &apart), BP_OK);
        uint64_t pairs;
        uint64_t checks =
            checks_of(method, (oracle_set){horde.boxes, horde.filters, COUNT}, &pairs);
        assert_int_equal(pairs, apart.pairs);
        require(checks <= (method == BP_METHOD_BANDS ? 283000 : 3 * apart.checks), "%s: %g",
                bp_method_name(method), (double)checks);
        bp_destroy(enemies);
        bp_destroy(bullets);
    }
    layered_layout_free(horde);
}

/* Up to 40 kinds, most of which ignore themselves, in a crowd. */
static oracle_set mix_filters(rng *random, size_t count) {
    static bp_box boxes[900];
    static bp_filter filters[COUNT_OF(boxes)];
    bp_filter kinds[40];
    const size_t kind_count =
        1 + random_below(random, random_below(random, 2) ? 5 : COUNT_OF(kinds));
    for (size_t i = 0; i < kind_count; i++) {
        uint32_t layers = random_below(random, 4) ? 1U << i % 32 : random_below(random, 16);
        uint32_t mask = (uint32_t)rng_bits(random);
        kinds[i] = (bp_filter){layers, random_below(random, 4) ? mask & ~layers : mask};
    }
    const size_t side = 10 + random_below(random, 100);
    for (size_t i = 0; i < count; i++) {
        const size_t kind = random_below(random, 1 + random_below(random, kind_count));
        const float x = (float)random_below(random, side) + (float)(kind % 3 * side) / 2;
        const float y = (float)random_below(random, side);
        boxes[i] = (bp_box){x, y, x + (float)random_below(random, 25),
                            y + (float)random_below(random, 25)};
        filters[i] = kinds[kind];
    }
    return (oracle_set){boxes, filters, count};
}

static bool count_root(void *user, const bp_cell *cell) {
    *(size_t *)user += cell->depth == 0;
    return true;
}

static bool count_visit(void *user, uint32_t index) {
    ((unsigned char *)user)[index]++;
    return true;
}

static void check_queries(rng *random, const bp_detector *detector, oracle_set set, bool strict) {
    const bp_box region = set.boxes[random_below(random, set.count)];
    const uint32_t mask = (uint32_t)rng_bits(random);
    unsigned char *visits = allocate(set.count, 1);
    assert_int_equal(bp_query_region(detector, region, mask, count_visit, visits), BP_OK);
    const bp_point far = {-50, region.min_y};
    bp_neighbour nearest = {INFINITY, BP_NONE};
    uint32_t first = BP_NONE;
    for (uint32_t i = 0; i < set.count; i++) {
        const bp_box box = set.boxes[i];
        const bool is_wanted = set.filters[i].layers & mask;
        assert_int_equal(visits[i], is_wanted && oracle_collide(box, region, strict));
        const double x = box.min_x - far.x;
        const double y = fmaxf(box.min_y, fminf(far.y, box.max_y)) - far.y;
        if (is_wanted && x * x + y * y < nearest.distance_squared) {
            nearest = (bp_neighbour){x * x + y * y, i};
        }
        if (is_wanted && y == 0 && (first == BP_NONE || box.min_x < set.boxes[first].min_x)) {
            first = i;
        }
    }
    free(visits);
    bp_neighbour near = {.index = BP_NONE};
    bp_ray_hit hit;
    size_t found;
    assert_int_equal(bp_find_nearest(detector, far, INFINITY, mask, &near, 1, &found), BP_OK);
    assert_int_equal(near.index, nearest.index);
    assert_int_equal(bp_cast_ray(detector, far, (bp_point){2000, far.y}, mask, &hit), BP_OK);
    assert_int_equal(hit.index, first);
}

TEST(any_mixture_of_filters_is_exact) {
    size_t divided = 0;
    for (uint64_t seed = 0; seed < 10 * method_count(); seed++) {
        rng random = {seed};
        const bp_options options = random_options(&random, method_in_turn(seed));
        bp_detector *detector = build(options, NULL, 0);
        /* One detector, so that its groups come and go. */
        for (size_t frame = 0; frame < 4; frame++) {
            const oracle_set set = mix_filters(&random, 1 + random_below(&random, 900));
            assert_int_equal(bp_update_layers(detector, set.boxes, set.filters, set.count), BP_OK);
            require(matches_oracle(detector, set, options.strict), "seed %d", (int)seed);
            check_queries(&random, detector, set, options.strict);
            const oracle_set few = {set.boxes, set.filters, set.count / 3};
            bp_detector *other = build_filtered(options, few);
            const bp_pair *pairs;
            size_t count;
            assert_int_equal(bp_collect_pairs_between(detector, other, &pairs, &count), BP_OK);
            assert_true(oracle_agrees(set, &few, options.strict, pairs, count));
            bp_destroy(other);
            size_t roots = 0;
            assert_int_equal(bp_list_cells(detector, count_root, &roots), BP_OK);
            divided += options.method == BP_METHOD_BVH && roots > 1;
        }
        bp_destroy(detector);
    }
    assert_in_range(divided, 10, 39);
}

TEST(threads_share_the_search_between_layers) {
    layered_layout horde = layout_horde(40000);
    const oracle_set set = {horde.boxes, horde.filters, 40000};
    for (bp_method method = BP_METHOD_GRID; bp_method_name(method); method++) {
        unsigned calls = 0;
        bp_detector *alone = build_filtered(OPTIONS(.method = BP_METHOD_BVH), set);
        bp_detector *shared =
            build_filtered(OPTIONS(.method = method, .threads = 3, .parallel_for = threads_for,
                                   .parallel_user = &calls),
                           set);
        calls = 0;
        assert_true(have_same_pairs(alone, shared));
        assert_true(calls > 0);
        bp_destroy(alone);
        bp_destroy(shared);
    }
    layered_layout_free(horde);
}

static bool count_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    *(uint64_t *)user += outcome == BP_OUTCOME_HIT && a != b;
    return true;
}

TEST(checks_between_layers_are_traced_and_limited) {
    enum { COUNT = 30000 };
    layered_layout pile = layout_ignoring_pile(COUNT);
    layered_layout horde = layout_horde(COUNT);
    FOR_EACH_METHOD (method) {
        bp_detector *detector = build_filtered(OPTIONS(.method = method),
                                               (oracle_set){pile.boxes, pile.filters, COUNT});
        uint64_t hits = 0;
        bp_counts counts;
        assert_int_equal(
            bp_find_pairs(detector, SEARCH(.on_check = count_check, .user = &hits), &counts),
            BP_OK);
        assert_true(hits == COUNT - 1 && counts.pairs == hits);
        assert_int_equal(bp_update_layers(detector, horde.boxes, horde.filters, COUNT), BP_OK);
        assert_int_equal(bp_find_pairs(detector, SEARCH(.budget = 100), &counts), BP_OVER_BUDGET);
        bp_destroy(detector);
    }
    layered_layout_free(pile);
    layered_layout_free(horde);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pile_that_ignores_itself_takes_a_few_checks_a_box),
        cmocka_unit_test(a_horde_takes_about_the_checks_of_two_detectors),
        cmocka_unit_test(any_mixture_of_filters_is_exact),
        cmocka_unit_test(threads_share_the_search_between_layers),
        cmocka_unit_test(checks_between_layers_are_traced_and_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
