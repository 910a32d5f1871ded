/* Streaming, stopping, budgets, traces and cells. */
#include "fixtures.h"

enum { BOXES = 1000 };

typedef struct trace_counts {
    const bp_box *boxes;
    uint64_t calls, hits, stop_after;
} trace_counts;

static bool count_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    trace_counts *seen = user;
    assert_true(a != b && a < BOXES && b < BOXES);
    assert_int_equal(outcome != BP_OUTCOME_MISS,
                     oracle_collide(seen->boxes[a], seen->boxes[b], false));
    seen->hits += outcome == BP_OUTCOME_HIT;
    return ++seen->calls != seen->stop_after;
}

static bool count_batch(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    trace_counts *seen = user;
    assert_true(count > 0 && worker == 0 && pairs[0].a < pairs[0].b);
    seen->hits += count;
    return ++seen->calls != seen->stop_after;
}

static bool count_cell(void *user, const bp_cell *cell) {
    trace_counts *seen = user;
    assert_true(cell->box.min_x <= cell->box.max_x && cell->box.min_y <= cell->box.max_y);
    seen->hits += cell->load;
    return ++seen->calls != seen->stop_after;
}

TEST(a_trace_is_every_counted_check) {
    for (size_t layout = 0; layout_name(layout); layout += 3) {
        bp_box *boxes = layout_make(layout, BOXES, 1);
        FOR_EACH_METHOD (method) {
            bp_detector *detector = build(OPTIONS(.method = method), boxes, BOXES);
            bp_counts plain = count_pairs(detector);
            bp_counts traced;
            trace_counts seen = {.boxes = boxes};
            assert_int_equal(
                bp_find_pairs(detector, SEARCH(.on_check = count_check, .user = &seen), &traced),
                BP_OK);
            assert_memory_equal(&traced, &plain, sizeof plain);
            assert_int_equal(seen.calls, plain.checks);
            assert_int_equal(seen.hits, plain.pairs);
            bp_destroy(detector);
        }
        free(boxes);
    }
}

TEST(callbacks_can_stop_at_once) {
    bp_box *boxes = named_layout("pile", BOXES);
    FOR_EACH_METHOD (method) {
        bp_detector *detector = build(OPTIONS(.method = method), boxes, BOXES);
        for (uint64_t limit = 1; limit < 900; limit *= 7) {
            trace_counts seen = {boxes, 0, 0, limit};
            bp_counts counts;
            assert_int_equal(
                bp_find_pairs(detector, SEARCH(.on_pairs = count_batch, .user = &seen), &counts),
                BP_STOPPED);
            assert_int_equal(seen.calls, limit);
            assert_int_equal(counts.pairs, seen.hits);
            seen = (trace_counts){boxes, 0, 0, limit * limit};
            assert_int_equal(
                bp_find_pairs(detector, SEARCH(.on_check = count_check, .user = &seen), &counts),
                BP_STOPPED);
            assert_int_equal(seen.calls, limit * limit);
            assert_int_equal(counts.checks, seen.calls);
        }
        trace_counts seen = {boxes, 0, 0, 1};
        assert_int_equal(bp_list_cells(detector, count_cell, &seen), BP_STOPPED);
        assert_int_equal(seen.calls, 1);
        bp_destroy(detector);
    }
    free(boxes);
}

TEST(a_budget_ends_the_search_and_says_so) {
    bp_box *boxes = named_layout("pile", BOXES);
    FOR_EACH_METHOD (method) {
        bp_detector *detector = build(OPTIONS(.method = method), boxes, BOXES);
        bp_counts counts;
        trace_counts seen = {0};
        assert_int_equal(
            bp_find_pairs(detector, SEARCH(.on_pairs = count_batch, .user = &seen, .budget = 20000),
                          &counts),
            BP_OVER_BUDGET);
        assert_in_range(counts.checks, 20000, 20000 + 2 * BOXES);
        assert_int_equal(counts.pairs, seen.hits);
        assert_int_equal(
            bp_find_pairs(detector, SEARCH(.budget = count_pairs(detector).checks), NULL), BP_OK);
        bp_destroy(detector);
    }
    free(boxes);
}

TEST(brute_checks_each_pair_once) {
    bp_box *boxes = named_layout("uniform", BOXES);
    bp_detector *detector = build(OPTIONS(.method = BP_METHOD_BRUTE), boxes, BOXES);
    assert_int_equal(count_pairs(detector).checks, 499500);
    assert_int_equal(count_pairs(detector).node_tests, 0);
    bp_destroy(detector);
    free(boxes);
}

TEST(cells_hold_every_box) {
    for (size_t layout = 0; layout_name(layout); layout++) {
        bp_box *boxes = layout_make(layout, 14000, 1);
        FOR_EACH_METHOD (method) {
            bp_detector *detector = build(OPTIONS(.method = method), boxes, 14000);
            trace_counts seen = {0};
            assert_int_equal(bp_list_cells(detector, count_cell, &seen), BP_OK);
            bool copies =
                method == BP_METHOD_GRID || method == BP_METHOD_SWEEP || method == BP_METHOD_BANDS;
            assert_in_range(seen.hits, 14000, copies ? 64 * 14000 : 14000);
            bp_destroy(detector);
        }
        free(boxes);
    }
}

typedef struct cell_list {
    bp_cell cells[8];
    size_t count;
} cell_list;

static bool keep_cell(void *user, const bp_cell *cell) {
    cell_list *list = user;
    require(list->count < COUNT_OF(list->cells), "too many cells");
    list->cells[list->count++] = *cell;
    return true;
}

/* One box in each quarter of 0 to 8, and one across the top two. */
static const bp_box five_boxes[] = {
    {0, 0, 1, 1}, {7, 0, 8, 1}, {0, 7, 1, 8}, {7, 7, 8, 8}, {2, 2, 5, 3}};

static void expect_cells(bp_options options, const bp_cell *expected, size_t count) {
    bp_detector *detector = build(options, five_boxes, COUNT_OF(five_boxes));
    cell_list list = {0};
    assert_int_equal(bp_list_cells(detector, keep_cell, &list), BP_OK);
    assert_int_equal(list.count, count);
    assert_memory_equal(list.cells, expected, count * sizeof *expected);
    bp_destroy(detector);
}

TEST(a_grid_lists_its_cells_row_by_row) {
    static const bp_cell cells[] = {
        {{0, 0, 4, 4}, 2, 0}, {{4, 0, 8, 4}, 2, 0}, {{0, 4, 4, 8}, 1, 0}, {{4, 4, 8, 8}, 1, 0}};
    expect_cells(OPTIONS(.method = BP_METHOD_GRID, .grid_columns = 2, .grid_rows = 2), cells,
                 COUNT_OF(cells));
}

TEST(a_quadtree_splits_only_past_its_capacity) {
    static const bp_cell whole = {{0, 0, 8, 8}, 5, 0};
    static const bp_cell split[] = {{{0, 0, 8, 8}, 1, 0},
                                    {{0, 0, 4, 4}, 1, 1},
                                    {{4, 0, 8, 4}, 1, 1},
                                    {{0, 4, 4, 8}, 1, 1},
                                    {{4, 4, 8, 8}, 1, 1}};
    expect_cells(OPTIONS(.method = BP_METHOD_QUADTREE, .capacity = 5), &whole, 1);
    expect_cells(OPTIONS(.method = BP_METHOD_QUADTREE, .capacity = 4), split, COUNT_OF(split));
}

TEST(a_box_on_a_midline_meets_only_the_children_under_it) {
    bp_detector *detector = build(OPTIONS(.method = BP_METHOD_QUADTREE, .capacity = 4), five_boxes,
                                  COUNT_OF(five_boxes));
    assert_int_equal(count_pairs(detector).node_tests, 1);
    assert_int_equal(count_pairs(detector).checks, 2);
    bp_destroy(detector);
}

TEST(a_bvh_lists_a_parent_and_then_its_two_children) {
    static const bp_cell cells[] = {
        {{0, 0, 8, 8}, 0, 0}, {{0, 0, 8, 3}, 3, 1}, {{0, 7, 8, 8}, 2, 1}};
    expect_cells(OPTIONS(.method = BP_METHOD_BVH), cells, COUNT_OF(cells));
}

TEST(cells_are_never_inverted_among_the_tiniest_floats) {
    const bp_box tiny = {0x1p-149F, 0x3p-149F, 0x1p-149F, 0x3p-149F};
    FOR_EACH_METHOD (method) {
        bp_detector *detector =
            build(OPTIONS(.method = method, .capacity = 1), (bp_box[]){tiny, tiny}, 2);
        assert_int_equal(bp_list_cells(detector, count_cell, &(trace_counts){0}), BP_OK);
        bp_destroy(detector);
    }
}

TEST(exactly_max_pairs_are_collected) {
    bp_box *boxes = named_layout("pile", 10);
    bp_detector *detector = build(OPTIONS(.max_pairs = 45), boxes, 10);
    const bp_pair *pairs;
    size_t count;
    assert_int_equal(bp_collect_pairs(detector, &pairs, &count), BP_OK);
    assert_int_equal(count, 45);
    bp_destroy(detector);
    free(boxes);
}

TEST(too_many_pairs_are_refused_without_storing_them) {
    bp_box *boxes = named_layout("pile", BOXES);
    bp_detector *detector = build(OPTIONS(.max_pairs = 499499), boxes, BOXES);
    const bp_pair *pairs;
    size_t count;
    assert_int_equal(bp_collect_pairs(detector, &pairs, &count), BP_ERROR_TOO_MANY);
    assert_int_equal(count, 0);
    assert_in_range(bp_memory_used(detector), 1, 200 * BOXES);
    assert_int_equal(count_pairs(detector).pairs, 499500);
    bp_destroy(detector);
    free(boxes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_is_every_counted_check),
        cmocka_unit_test(callbacks_can_stop_at_once),
        cmocka_unit_test(a_budget_ends_the_search_and_says_so),
        cmocka_unit_test(brute_checks_each_pair_once),
        cmocka_unit_test(cells_hold_every_box),
        cmocka_unit_test(a_grid_lists_its_cells_row_by_row),
        cmocka_unit_test(a_quadtree_splits_only_past_its_capacity),
        cmocka_unit_test(a_box_on_a_midline_meets_only_the_children_under_it),
        cmocka_unit_test(a_bvh_lists_a_parent_and_then_its_two_children),
        cmocka_unit_test(cells_are_never_inverted_among_the_tiniest_floats),
        cmocka_unit_test(exactly_max_pairs_are_collected),
        cmocka_unit_test(too_many_pairs_are_refused_without_storing_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
