/* How much memory the library takes, how often it allocates, and what it does when that fails. */
#include "counting_allocator.h"
#include "fixtures.h"
#include "scenes.h"

/* Runs a frame in which at most one allocation fails; the call that failed must work next time. */
static void survive_failure(alloc_stats *stats, bp_method method, oracle_set set, size_t expected) {
    bp_options options =
        OPTIONS(.method = method, .allocator = {counting_allocate, counting_release, stats});
    bp_detector *detector;
    bp_contacts *contacts;
    bp_status status = bp_create(&options, &detector);
    if (status != BP_OK) {
        assert_true(status == BP_ERROR_MEMORY && !detector);
        return;
    }
    if ((status = bp_update_layers(detector, set.boxes, set.filters, set.count)) != BP_OK) {
        assert_int_equal(status, BP_ERROR_MEMORY);
        assert_string_equal(bp_update_error(detector), "out of memory");
        assert_int_equal(count_pairs(detector).checks, 0);
        assert_int_equal(bp_update_layers(detector, set.boxes, set.filters, set.count), BP_OK);
    }
    if (bp_create_contacts(&options.allocator, &contacts) != BP_OK) {
        assert_null(contacts);
        assert_int_equal(bp_create_contacts(&options.allocator, &contacts), BP_OK);
    }
    bp_events events;
    if ((status = bp_update_contacts(contacts, detector, NULL, &events)) != BP_OK) {
        assert_true(status == BP_ERROR_MEMORY && events.began_count == 0);
        assert_int_equal(bp_update_contacts(contacts, detector, NULL, &events), BP_OK);
    }
    assert_int_equal(events.began_count, expected);
    bp_contacts *copy;
    if (bp_create_contacts(&options.allocator, &copy) == BP_OK) {
        status = bp_copy_contacts(copy, contacts);
        assert_true(status == BP_OK || status == BP_ERROR_MEMORY);
        if (bp_update_contacts(copy, detector, NULL, &events) == BP_OK) {
            assert_int_equal(events.began_count, status == BP_OK ? 0 : expected);
        }
        bp_destroy_contacts(copy);
    }
    bp_destroy_contacts(contacts);
    bp_destroy(detector);
}

static void fail_each_allocation_on(bp_method method, oracle_set set) {
    bp_detector *reference = build_filtered(OPTIONS(.method = BP_METHOD_BVH), set);
    size_t expected = (size_t)count_pairs(reference).pairs;
    alloc_stats stats = {0};
    do {
        stats = (alloc_stats){.failing_call = stats.failing_call + 1};
        survive_failure(&stats, method, set, expected);
        assert_int_equal(stats.bytes, 0);
    } while (stats.calls >= stats.failing_call);
    assert_in_range(stats.calls, 7, 200);
    bp_destroy(reference);
}

static void fail_each_allocation(bp_method method, const char *layout, size_t count) {
    bp_box *boxes = named_layout(layout, count);
    bp_filter *filters = memset(allocate(count, sizeof *filters), 0xFF, count * sizeof *filters);
    fail_each_allocation_on(method, (oracle_set){boxes, filters, count});
    free(filters);
    free(boxes);
}

TEST(every_allocation_can_fail) {
    layered_layout pile = layout_ignoring_pile(500);
    FOR_EACH_METHOD (method) {
        fail_each_allocation(method, "mixed", 1500);
        fail_each_allocation_on(method, (oracle_set){pile.boxes, pile.filters, 500});
    }
    layered_layout_free(pile);
    fail_each_allocation(BP_METHOD_BANDS, "comb", 30000);
    fail_each_allocation(BP_METHOD_BANDS, "parquet", 30000);
    fail_each_allocation(BP_METHOD_BANDS, "outlier at 1e30", 3000);
    fail_each_allocation(BP_METHOD_BANDS, "nested frames", 30000);
}

static void play_frame(bp_detector *detector, bp_contacts *contacts, world *scene) {
    bp_events events;
    bp_ray_hit hit;
    bp_neighbour near[4];
    size_t found;
    world_step(scene, &(thread_pool){0});
    assert_int_equal(bp_update(detector, scene->boxes, scene->count), BP_OK);
    assert_int_equal(bp_update_contacts(contacts, detector, NULL, &events), BP_OK);
    assert_int_equal(bp_query_region(detector, scene->bounds, 1, ignore_box, NULL), BP_OK);
    assert_int_equal(bp_cast_ray(detector, (bp_point){0, 0}, (bp_point){900, 700}, 1, &hit), BP_OK);
    assert_int_equal(bp_find_nearest(detector, hit.point, INFINITY, 1, near, 4, &found), BP_OK);
    bp_cast_hit hits[4];
    assert_int_equal(
        bp_cast_box(detector, CAST(.box = {0, 0, 9, 9}, .move = {900, 700}), hits, 4, &found),
        BP_OK);
}

TEST(a_steady_scene_allocates_nothing) {
    FOR_EACH_METHOD (method) {
        world scene;
        assert_true(scene_make(&DEFAULT_SCENE, &scene));
        alloc_stats stats = {0};
        bp_options options =
            OPTIONS(.method = method, .allocator = {counting_allocate, counting_release, &stats});
        bp_detector *detector = build(options, NULL, 0);
        bp_contacts *contacts;
        assert_int_equal(bp_create_contacts(&options.allocator, &contacts), BP_OK);
        size_t warm_calls = 0;
        for (int frame = 0; frame < 200; frame++) {
            play_frame(detector, contacts, &scene);
            warm_calls = frame < 2 ? stats.calls : warm_calls;
        }
        require(stats.calls == warm_calls, "%s allocates", bp_method_name(method));
        bp_destroy_contacts(contacts);
        assert_int_equal(bp_memory_used(detector), stats.bytes);
        bp_destroy(detector);
        world_free(&scene);
    }
}

TEST(bands_takes_at_most_64_bytes_a_box) {
    static const size_t counts[] = {1000, 10000, 100000, 3500000};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        size_t count = counts[i];
        bp_box *boxes = named_layout("uniform", count);
        bp_detector *detector = build(OPTIONS(.method = BP_METHOD_BANDS), boxes, count);
        assert_in_range(bp_memory_used(detector), 16 * count, 64 * count);
        bp_destroy(detector);
        free(boxes);
    }
}

TEST(memory_is_linear_on_every_layout) {
    enum { COUNT = 20000 };
    for (size_t layout = 0; layout_name(layout); layout++) {
        bp_box *boxes = layout_make(layout, COUNT, 1);
        /* The staircase takes a grid to its limit of 16 copies of each box, and some to spare. */
        const size_t in_grid = strcmp(layout_name(layout), "staircase") == 0 ? 900 : 800;
        FOR_EACH_METHOD (method) {
            uint32_t side = layout % 2 ? 0 : 500;
            bp_detector *detector = build(
                OPTIONS(.method = method, .grid_columns = side, .grid_rows = side), boxes, COUNT);
            require(bp_memory_used(detector) <=
                        (method == BP_METHOD_GRID ? in_grid : 400U) * (size_t)COUNT,
                    "%s: %s", bp_method_name(method), layout_name(layout));
            bp_destroy(detector);
        }
        free(boxes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_allocation_can_fail),
        cmocka_unit_test(a_steady_scene_allocates_nothing),
        cmocka_unit_test(bands_takes_at_most_64_bytes_a_box),
        cmocka_unit_test(memory_is_linear_on_every_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
