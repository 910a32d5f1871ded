/* Bad arguments give status codes. */
#include "fixtures.h"

static bool keep_going(void *user, uint32_t index) {
    (void)index;
    ++*(int *)user;
    return true;
}

static bool any_cell(void *user, const bp_cell *cell) {
    (void)cell;
    return keep_going(user, 0);
}

static bool any_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    (void)outcome;
    return keep_going(user, a + b);
}

static void assert_empty(const bp_detector *detector) {
    int calls = 0;
    bp_ray_hit hit;
    bp_neighbour near;
    size_t found;
    assert_int_equal(count_pairs(detector).pairs, 0);
    assert_int_equal(bp_list_cells(detector, any_cell, &calls), BP_OK);
    assert_int_equal(bp_query_region(detector, (bp_box){0, 0, 99, 99}, 1, keep_going, &calls),
                     BP_OK);
    assert_int_equal(bp_cast_ray(detector, (bp_point){0, 0}, (bp_point){99, 9}, 1, &hit), BP_OK);
    assert_int_equal(bp_find_nearest(detector, hit.point, INFINITY, 1, &near, 1, &found), BP_OK);
    assert_true(calls == 0 && hit.index == BP_NONE && found == 0);
}

/* At every position, so that each lane of a vector and the scalar tail all meet each fault. */
TEST(a_bad_box_is_named_and_leaves_an_empty_detector) {
    static const struct {
        bp_box box;
        const char *cause;
    } faults[] = {{{NAN, 0, 5, 5}, "NaN"},
                  {{0, 0, 5, NAN}, "NaN"},
                  {{-INFINITY, 0, 5, 5}, "infinite"},
                  {{0, 0, 5, INFINITY}, "infinite"},
                  {{INFINITY, 0, INFINITY, 5}, "infinite"},
                  {{50, 10, 30, 20}, "min_x > max_x"},
                  {{0, 1, 5, 0}, "min_y > max_y"}};
    bp_box boxes[19];
    for (uint64_t variant = 0; bp_kernel_name((bp_kernel)(variant / method_count())); variant++) {
        bp_detector *detector;
        if (bp_create(&OPTIONS(.method = method_in_turn(variant),
                               .kernel = (bp_kernel)(variant / method_count())),
                      &detector) != BP_OK) {
            continue;
        }
        for (size_t i = 0; i < COUNT_OF(faults) * COUNT_OF(boxes); i++) {
            for (size_t j = 0; j < COUNT_OF(boxes); j++) {
                boxes[j] = (bp_box){10, 0, 15, 5};
            }
            assert_int_equal(bp_update(detector, boxes, COUNT_OF(boxes)), BP_OK);
            assert_true(bp_bad_box(detector) == BP_NONE && !bp_update_error(detector)[0]);
            assert_int_equal(count_pairs(detector).pairs, 171);
            size_t place = i % COUNT_OF(boxes);
            boxes[place] = faults[i / COUNT_OF(boxes)].box;
            assert_int_equal(bp_update(detector, boxes, COUNT_OF(boxes)), BP_ERROR_BOX);
            assert_int_equal(bp_bad_box(detector), place);
            assert_contains(bp_update_error(detector), format("box %zu has", place).text);
            assert_contains(bp_update_error(detector), faults[i / COUNT_OF(boxes)].cause);
            assert_empty(detector);
        }
        bp_destroy(detector);
    }
}

static void *never(void *user, size_t bytes) {
    (void)bytes;
    return user;
}

TEST(bad_options_are_refused) {
    const bp_options bad[] = {
        {.method = BP_METHOD_GRID},
        {.size = 1 << 20},
        OPTIONS(.method = (bp_method)7),
        OPTIONS(.method = (bp_method)-1),
        OPTIONS(.kernel = (bp_kernel)99),
        OPTIONS(.axis = (bp_axis)3),
        OPTIONS(.bounds = {1, 0, 0, 0}),
        OPTIONS(.bounds = {0, 0, NAN, 1}),
        OPTIONS(.grid_columns = 4),
        OPTIONS(.grid_columns = 4097, .grid_rows = 1),
        OPTIONS(.max_depth = 33),
        OPTIONS(.threads = 2),
        OPTIONS(.threads = 65, .parallel_for = threads_for),
        OPTIONS(.allocator = {.allocate = never}),
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        bp_detector *detector;
        require(bp_create(&bad[i], &detector) == BP_ERROR_ARGUMENT && !detector, "case %zu", i);
    }
}

TEST(options_from_other_versions_are_understood) {
    struct {
        bp_options known;
        uint64_t later;
    } newer = {{.size = sizeof newer}, 0};
    bp_detector *detector;
    assert_int_equal(bp_create(&newer.known, &detector), BP_OK);
    bp_destroy(detector);
    newer.later = 1;
    assert_int_equal(bp_create(&newer.known, &detector), BP_ERROR_UNSUPPORTED);
    bp_options older = {.size = offsetof(bp_options, threads), .threads = 999};
    assert_int_equal(bp_create(&older, &detector), BP_OK);
    bp_destroy(detector);
}

TEST(null_nan_and_inverted_arguments_are_errors) {
    const bp_box box = {0, 0, 1, 1};
    const bp_point origin = {0, 0};
    const bp_point nowhere = {0, NAN};
    bp_detector *d = build(OPTIONS(.method = BP_METHOD_DEFAULT), &box, 1);
    bp_contacts *contacts;
    assert_int_equal(bp_create_contacts(NULL, &contacts), BP_OK);
    const bp_pair *pairs;
    size_t count;
    bp_ray_hit hit;
    bp_neighbour near;
    bp_events events;
    const bp_status statuses[] = {
        bp_create(NULL, NULL),
        bp_create_contacts(NULL, NULL),
        bp_update(NULL, &box, 1),
        bp_find_pairs(NULL, NULL, NULL),
        bp_find_pairs(d, &(bp_search){0}, NULL),
        bp_find_pairs_between(d, NULL, NULL, NULL),
        bp_find_pairs_between(d, d, SEARCH(.on_check = any_check), NULL),
        bp_collect_pairs(NULL, &pairs, &count),
        bp_collect_pairs(d, NULL, &count),
        bp_collect_pairs(d, &pairs, NULL),
        bp_collect_pairs_between(d, NULL, &pairs, &count),
        bp_list_cells(NULL, any_cell, NULL),
        bp_list_cells(d, NULL, NULL),
        bp_query_region(NULL, box, 1, keep_going, NULL),
        bp_query_region(d, box, 1, NULL, NULL),
        bp_query_region(d, (bp_box){1, 0, 0, 1}, 1, keep_going, NULL),
        bp_query_region(d, (bp_box){0, NAN, 1, 1}, 1, keep_going, NULL),
        bp_cast_ray(NULL, origin, origin, 1, &hit),
        bp_cast_ray(d, origin, origin, 1, NULL),
        bp_cast_ray(d, nowhere, origin, 1, &hit),
        bp_cast_ray(d, origin, (bp_point){INFINITY, 0}, 1, &hit),
        bp_find_nearest(NULL, origin, 1, 1, &near, 1, &count),
        bp_find_nearest(d, nowhere, 1, 1, &near, 1, &count),
        bp_find_nearest(d, origin, NAN, 1, &near, 1, &count),
        bp_find_nearest(d, origin, -1, 1, &near, 1, &count),
        bp_find_nearest(d, origin, 1, 1, NULL, 1, &count),
        bp_find_nearest(d, origin, 1, 1, &near, 1, NULL),
        bp_update_contacts(NULL, d, NULL, &events),
        bp_update_contacts(contacts, NULL, NULL, &events),
        bp_update_contacts(contacts, d, NULL, NULL),
        bp_update_contacts_between(NULL, d, NULL, d, NULL, &events),
        bp_update_contacts_between(contacts, d, NULL, NULL, NULL, &events),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        require(statuses[i] == BP_ERROR_ARGUMENT, "call %zu", i);
    }
    assert_int_equal(bp_update(d, NULL, 1), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_update(d, &box, BP_MAX_BOXES + 1), BP_ERROR_TOO_MANY);
    assert_empty(d);
    assert_true(bp_bad_box(NULL) == BP_NONE && bp_memory_used(NULL) == 0 &&
                bp_update_error(NULL)[0]);
    bp_destroy(NULL);
    bp_destroy_contacts(NULL);
    bp_destroy_contacts(contacts);
    bp_destroy(d);
}

TEST(every_status_has_its_own_text) {
    for (int status = BP_ERROR_TOO_MANY; status <= BP_OVER_BUDGET; status++) {
        for (int other = status + 1; other <= BP_OVER_BUDGET + 1; other++) {
            assert_string_not_equal(bp_status_text((bp_status)status),
                                    bp_status_text((bp_status)other));
        }
    }
    assert_int_equal(strncmp(bp_version(), "1.", 2), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_box_is_named_and_leaves_an_empty_detector),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(options_from_other_versions_are_understood),
        cmocka_unit_test(null_nan_and_inverted_arguments_are_errors),
        cmocka_unit_test(every_status_has_its_own_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
