/* The table of methods, and what `compare` makes of it. */
#include "advice.h"
#include "box_location.h"
#include "layouts.h"
#include "oracle.h"
#include "reference.h"
#include "scenes.h"
#include "testing.h"

TEST(every_method_has_a_name_of_its_own) {
    for (size_t i = 0; method_at(i); i++) {
        assert_int_equal(method_index(method_named(method_at(i)->name)), i);
    }
}

TEST(one_instance_serves_any_method_on_any_world) {
    method_instance method = {0};
    for (size_t scene = 0; scene < scene_count(); scene++) {
        world boxes;
        assert_true(scene_make(&(scene_options){scene, 300, 1, 10}, &boxes));
        pair_hash expected = {0};
        for (size_t i = 0; exact_method_at(i); i++) {
            timed_run result = time_method(&method, &(method_config){.method = exact_method_at(i)},
                                           &boxes, (timing_options){0});
            expected = expected.pairs ? expected : result.found;
            assert_true(result.status == BP_OK && result.found.pairs > 0);
            assert_true(same_pairs(result.found, expected));
            assert_memory_equal(&method.config.options.bounds, &boxes.bounds, sizeof(bp_box));
        }
        world_free(&boxes);
    }
    instance_free(&method);
}

static bench_result timed(const char *name, double ms, bp_status status) {
    return (bench_result){
        .config.method = method_named(name), .runs = 1, .run = {.status = status, .ms = ms}};
}

TEST(the_advice_is_the_quickest_that_finished) {
    const bench_result rows[] = {timed("brute", 1, BP_OVER_BUDGET), timed("grid", 9, BP_OK),
                                 timed("sweep", 5, BP_OK), timed("bands", 3, BP_OK),
                                 timed("bvh", 7, BP_OK)};
    assert_ptr_equal(fastest(rows, COUNT_OF(rows), false), &rows[3]);
    assert_ptr_equal(fastest(rows, COUNT_OF(rows), true), &rows[2]);
    assert_null(fastest(rows, 1, false));
}

/* This takes the place of the real clock. On it a frame takes the less time, the nearer the
 * capacity being tried is to 16. */
static double frame_ms = 1;

double now_ms(void) {
    static double now;
    return now += frame_ms;
}

double clock_tick_ms(void) {
    return 0;
}

static void rig_clock(const bench_result *running, size_t frame, size_t frames) {
    (void)frame;
    (void)frames;
    frame_ms = 1 + fabs((double)running->config.options.capacity - 16);
}

TEST(tuning_keeps_the_quickest_setting) {
    world boxes;
    assert_true(scene_make(&(scene_options){0, 200, 1, 10}, &boxes));
    comparison runs = {.start = &boxes, .frames = 2, .budget = 1000000, .on_progress = rig_clock};
    bench_result row = {.config.method = method_named("quadtree")};
    bench_result best = {0};
    size_t tried = 0;
    message error;
    assert_true(comparison_open(&runs, &error) && tune(&runs, &row, &best, &tried, &error));
    assert_int_equal(best.config.options.capacity, 16);
    assert_int_equal(tried, 8);
    comparison_close(&runs);
    world_free(&boxes);
}

TEST(the_printed_options_are_those_that_apply) {
    bp_options options = {
        .strict = 1, .grid_columns = 3, .grid_rows = 2, .capacity = 9, .axis = BP_AXIS_Y};
    static const char *const cases[][2] = {
        {"grid", "GRID, .grid_columns = 3, .grid_rows = 2, .strict = 1, .bounds = {0, 0, 4, 5}}"},
        {"quadtree", "QUADTREE, .capacity = 9, .strict = 1, .bounds = {0, 0, 4, 5}}"},
        {"sweep", "SWEEP, .axis = BP_AXIS_Y, .strict = 1}"},
        {"bands", "BANDS, .strict = 1}"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        method_config config = {method_named(cases[i][0]), options};
        assert_string_equal(
            describe_options(&config, &(bp_box){0, 0, 4, 5}).text,
            format("{.size = sizeof(bp_options), .method = BP_METHOD_%s", cases[i][1]).text);
    }
}

TEST(a_comparison_fails_if_the_pairs_differ) {
    world touching = {
        .bounds = {0, 0, 2, 1}, .count = 2, .boxes = (bp_box[]){{0, 0, 1, 1}, {1, 0, 2, 1}}};
    comparison runs = {.start = &touching, .frames = 2};
    message error;
    assert_true(comparison_open(&runs, &error));
    assert_true(
        comparison_run(&runs, &(bench_result){.config.method = method_named("brute")}, &error));
    assert_true(
        comparison_run(&runs, &(bench_result){.config.method = method_named("bvh")}, &error));
    assert_false(comparison_run(
        &runs, &(bench_result){.config = {method_named("grid"), {.strict = 1}}}, &error));
    assert_contains(error.text, "disagree on frame 1: grid finds 0 pairs");
    comparison_close(&runs);
}

TEST(a_median_ignores_the_extremes) {
    assert_true(median((double[]){9, 1, 100, 2, 3}, 5) == 3);
    assert_true(median((double[]){9, 1, 100, 2}, 4) == 5.5);
}

TEST(a_hash_tells_sets_of_pairs_apart_but_not_orders) {
    static const bp_pair sets[][2] = {{{0, 1}, {2, 3}}, {{2, 3}, {0, 1}}, {{0, 3}, {1, 2}}};
    pair_hash hashes[COUNT_OF(sets)] = {0};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        hash_pairs(&hashes[i], sets[i], 2);
    }
    assert_true(same_pairs(hashes[0], hashes[1]));
    assert_false(same_pairs(hashes[0], hashes[2]));
}

TEST(a_settings_slider_and_its_keys_go_through_the_same_values) {
    const setting_info *const settings[] = {&grid_setting, &capacity_setting, &axis_setting};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        bp_options by_key = {0};
        bp_options by_slider = {0};
        settings[i]->set(&by_key, 0);
        for (size_t index = 0; index < settings[i]->count; index++) {
            settings[i]->set(&by_slider, index);
            assert_true(same_options(&by_key, &by_slider) && settings[i]->index(&by_key) == index);
            settings[i]->adjust(&by_key, 1);
        }
    }
}

TEST(a_setting_stops_at_its_least) {
    bp_options options = {.grid_columns = 3, .grid_rows = 1, .capacity = 3};
    for (int i = 0; i < 5; i++) {
        grid_setting.adjust(&options, -1);
        capacity_setting.adjust(&options, -1);
    }
    assert_string_equal(grid_setting.describe(&options).text, "1x1");
    assert_string_equal(capacity_setting.describe(&options).text, "cap 1");
}

TEST(box_stats_give_the_percentiles_of_the_longer_side) {
    bp_box boxes[100];
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        boxes[i] = (bp_box){0, 0, 0.5F, (float)(100 - i)};
    }
    box_stats seen;
    assert_true(measure_boxes(&(world){.count = 100, .boxes = boxes}, &seen));
    assert_true(seen.small == 6 && seen.typical == 51 && seen.large == 95 && seen.largest == 100);
}

TEST(a_comparison_moves_the_boxes_between_frames) {
    world meeting = {.bounds = {0, 0, 9, 1},
                     .count = 2,
                     .boxes = (bp_box[]){{0, 0, 1, 1}, {2, 0, 3, 1}},
                     .motions = (motion[]){{1.5F, 0, 1, 1}, {0, 0, 1, 1}}};
    comparison runs = {.start = &meeting, .frames = 2};
    bench_result row = {.config.method = exact_method_at(0)};
    message error;
    require(comparison_open(&runs, &error) && comparison_run(&runs, &row, &error), "%s",
            error.text);
    assert_true(row.run.counts.pairs == 0 && runs.expected[1].pairs == 1);
    comparison_close(&runs);
}

static pair_hash reference_hash(const world *boxes, bool strict) {
    pair_hashes found = {0};
    assert_int_equal(find_reference_pairs(boxes, strict, hash_batch, &found), BP_OK);
    return total_hash(&found);
}

TEST(the_reference_finds_the_oracles_pairs) {
    static bp_box boxes[700];
    for (uint64_t seed = 0; seed < 300; seed++) {
        rng random = {seed};
        world scene = {.count = seed < 70 ? seed : random_below(&random, COUNT_OF(boxes)),
                       .boxes = boxes};
        random_boxes(&random, boxes, scene.count);
        pair_hash expected = {0};
        for (uint32_t b = 0; b < scene.count; b++) {
            for (uint32_t a = 0; a < b; a++) {
                hash_pairs(&expected, &(bp_pair){a, b},
                           oracle_collide(boxes[a], boxes[b], seed % 2));
            }
        }
        require(same_pairs(reference_hash(&scene, seed % 2), expected), "seed %d", (int)seed);
    }
}

TEST(the_reference_agrees_with_the_default_method_on_every_hard_layout) {
    method_instance method = {0};
    for (size_t layout = 0; layout_name(layout); layout++) {
        size_t count = strcmp(layout_name(layout), "pile") == 0 ? 1000 : 40000;
        world scene = {.count = count, .boxes = layout_make(layout, count, 1)};
        timed_run result = time_method(&method, &(method_config){.method = method_named("bands")},
                                       &scene, (timing_options){0});
        require(same_pairs(reference_hash(&scene, false), result.found), "%s", layout_name(layout));
        world_free(&scene);
    }
    instance_free(&method);
}

/* Tiny boxes in one place make a tree with more nodes than boxes. */
TEST(each_node_of_a_tree_is_given_as_many_boxes_as_it_holds) {
    method_instance method = {0};
    cell_tree tree = {0};
    for (uint64_t seed = 0; seed < 400; seed++) {
        rng random = {seed};
        bp_box each[12];
        uint32_t node_of[COUNT_OF(each)];
        const world boxes = {.bounds = {0, 0, 1024, 1024}, .count = 2 + seed % 11, .boxes = each};
        const float x = (float)random_below(&random, 1100) - 40;
        const float y = (float)random_below(&random, 1100) - 40;
        for (size_t i = 0; i < boxes.count; i++) {
            const float left = x + (float)random_below(&random, 8);
            const float top = y + (float)random_below(&random, 8);
            const float size = (float)random_below(&random, 3);
            each[i] = (bp_box){left, top, left + size, top + size};
        }
        const method_config config = {method_named(seed % 4 ? "quadtree" : "bvh"),
                                      {.capacity = 1 + random_below(&random, 4)}};
        assert_int_equal(time_method(&method, &config, &boxes, (timing_options){0}).status, BP_OK);
        locate_boxes(&method, &boxes, &tree, node_of);
        for (uint32_t box = 0; box < boxes.count; box++) {
            const bp_cell *node = &tree.cells[node_of[box]].cell;
            size_t given = 0;
            for (size_t other = 0; other < boxes.count; other++) {
                given += node_of[other] == node_of[box];
            }
            assert_int_equal(given, node->load);
            if (node->depth > 0) {
                assert_contains(locate_box(&method, &boxes, box).text.text,
                                format(" %u split", node->depth).text);
            }
        }
    }
    cell_tree_free(&tree);
    instance_free(&method);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_has_a_name_of_its_own),
        cmocka_unit_test(one_instance_serves_any_method_on_any_world),
        cmocka_unit_test(the_advice_is_the_quickest_that_finished),
        cmocka_unit_test(tuning_keeps_the_quickest_setting),
        cmocka_unit_test(the_printed_options_are_those_that_apply),
        cmocka_unit_test(a_comparison_fails_if_the_pairs_differ),
        cmocka_unit_test(a_median_ignores_the_extremes),
        cmocka_unit_test(a_hash_tells_sets_of_pairs_apart_but_not_orders),
        cmocka_unit_test(a_settings_slider_and_its_keys_go_through_the_same_values),
        cmocka_unit_test(a_setting_stops_at_its_least),
        cmocka_unit_test(box_stats_give_the_percentiles_of_the_longer_side),
        cmocka_unit_test(a_comparison_moves_the_boxes_between_frames),
        cmocka_unit_test(the_reference_finds_the_oracles_pairs),
        cmocka_unit_test(the_reference_agrees_with_the_default_method_on_every_hard_layout),
        cmocka_unit_test(each_node_of_a_tree_is_given_as_many_boxes_as_it_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
