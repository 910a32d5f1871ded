/* The arguments, errors and memory of bp_move_boxes. */
#include "counting_allocator.h"
#include "crowd_scene.h"

#include <fenv.h>

static void prepare_stack(void) {
    clear_scene();
    add_piece((bp_box){0, 100, 64, 108}, 0, -1);
    add_crate(24, 84);
    add_player(26, 68);
    prepare_frame(&world, 0);
}

static void assert_nobody_moved(void) {
    for (size_t i = 0; i < world.body_count; i++) {
        assert_memory_equal(&world.moved[i].position, &world.bodies[i].at, sizeof(bp_point));
        assert_int_equal(world.moved[i].ground, BP_NONE);
        assert_int_equal(world.found[i], 0);
    }
}

TEST(the_detectors_boxes_at_the_movers_indices_are_ignored) {
    const bp_box boxes[] = {{0, 100, 64, 108}, {24, 84, 40, 100}, {26, 68, 38, 84}};
    prepare_stack();
    assert_int_equal(bp_update(detector, boxes, 3), BP_OK);
    world.movers[0].respond = NULL;
    world.movers[1].respond = NULL;
    assert_int_equal(bp_move_boxes(crowd, detector, world.movers, 2, 1, world.moved, NULL, 0, NULL),
                     BP_OK);
    assert_true(world.moved[0].position.y == 84 && world.moved[1].position.y == 68);
    assert_int_equal(world.moved[1].ground, 1);
}

TEST(an_array_of_an_older_bp_mover_is_read_by_its_size) {
    const size_t size = offsetof(bp_mover, max_step);
    prepare_stack();
    char *array = allocate(2, size);
    for (size_t i = 0; i < 2; i++) {
        world.movers[i].size = size;
        memcpy(array + i * size, &world.movers[i], size);
    }
    assert_int_equal(
        bp_move_boxes(crowd, detector, (void *)array, 2, FIRST, world.moved, NULL, 0, NULL), BP_OK);
    assert_true(world.moved[1].position.y == 67);
    free(array);
}

static bp_response update_the_detector(void *user, uint32_t index, bp_point *moved) {
    if (index >= FIRST) {
        assert_int_equal(bp_update(detector, NULL, 0), BP_OK);
    }
    return respond(user, index, moved);
}

static bp_response use_the_crowd(void *user, uint32_t index, bp_point *moved) {
    assert_int_equal(bp_move_boxes(crowd, detector, NULL, 0, 0, NULL, NULL, 0, NULL),
                     BP_ERROR_ARGUMENT);
    return respond(user, index, moved);
}

TEST(a_mover_with_its_reserved_field_set_is_unsupported) {
    clear_scene();
    add_player(0, 0);
    prepare_frame(&world, 0);
    world.movers[0].reserved = 1;
    assert_int_equal(call_with(crowd, &world), BP_ERROR_UNSUPPORTED);
    assert_int_equal(bp_move_box(detector, world.movers, world.moved, NULL, 0, NULL),
                     BP_ERROR_UNSUPPORTED);
}

TEST(a_bad_call_is_refused_and_moves_nobody) {
    for (int fault = 0; fault < 6; fault++) {
        bp_status expected = BP_ERROR_ARGUMENT;
        prepare_stack();
        if (fault == 0) {
            world.movers[1].move.x = NAN;
        } else if (fault == 1) {
            world.movers[1].up.y = 1;
        } else if (fault == 2) {
            world.bodies[0].response = (bp_response)77;
        } else if (fault == 3) {
            world.pieces[0].speed.x = INFINITY;
        } else if (fault == 4) {
            world.movers[1].respond = update_the_detector;
            expected = BP_ERROR_UPDATED;
        }
        assert_int_equal(call_with(fault == 5 ? NULL : crowd, &world), expected);
        assert_nobody_moved();
    }
    prepare_stack();
    assert_int_equal(
        bp_move_boxes(crowd, detector, world.movers, 2, BP_NONE - 1, world.moved, NULL, 0, NULL),
        BP_ERROR_ARGUMENT);
    assert_int_equal(
        bp_move_boxes(crowd, detector, world.movers, 2, FIRST, world.moved, NULL, 1, NULL),
        BP_ERROR_ARGUMENT);
    world.movers[1].size -= sizeof(size_t);
    assert_int_equal(call_with(crowd, &world), BP_ERROR_ARGUMENT);
    prepare_stack();
    world.movers[0].respond = use_the_crowd;
    assert_int_equal(call_with(crowd, &world), BP_OK);
    assert_int_equal(bp_move_boxes(crowd, detector, NULL, 0, 0, NULL, NULL, 0, NULL), BP_OK);
}

TEST(any_allocation_may_fail_and_a_steady_scene_makes_none) {
    bool has_failed = true;
    for (size_t failing_call = 1; has_failed; failing_call++) {
        alloc_stats stats = {.failing_call = failing_call};
        const bp_allocator allocator = {counting_allocate, counting_release, &stats};
        bp_crowd *own;
        prepare_stack();
        if (bp_create_crowd(&allocator, &own) == BP_OK) {
            const bp_status status = call_with(own, &world);
            has_failed = stats.calls >= failing_call;
            assert_int_equal(status, has_failed ? BP_ERROR_MEMORY : BP_OK);
            if (has_failed) {
                assert_nobody_moved();
            }
            stats.failing_call = 0;
            assert_int_equal(call_with(own, &world), BP_OK);
            assert_true(world.moved[1].position.y == 67);
            const size_t calls = stats.calls;
            assert_int_equal(call_with(own, &world), BP_OK);
            assert_int_equal(stats.calls, calls);
        }
        bp_destroy_crowd(own);
        assert_int_equal(stats.bytes, 0);
    }
}

#ifdef FE_UPWARD
static bp_response expect_rounding_upward(void *user, uint32_t index, bp_point *moved) {
    volatile float one = 1;
    assert_true(one + 1e-20F > 1);
    return respond(user, index, moved);
}

TEST(the_callers_rounding_changes_nothing_and_is_kept) {
    prepare_stack();
    world.movers[0].move.x = 1e-20F;
    world.movers[0].respond = expect_rounding_upward;
    fesetround(FE_UPWARD);
    const bp_status status = call_with(crowd, &world);
    const int rounding = fegetround();
    fesetround(FE_TONEAREST);
    assert_int_equal(status, BP_OK);
    assert_int_equal(rounding, FE_UPWARD);
    assert_true(world.moved[0].position.x == 24);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_detectors_boxes_at_the_movers_indices_are_ignored),
        cmocka_unit_test(an_array_of_an_older_bp_mover_is_read_by_its_size),
        cmocka_unit_test(a_mover_with_its_reserved_field_set_is_unsupported),
        cmocka_unit_test(a_bad_call_is_refused_and_moves_nobody),
        cmocka_unit_test(any_allocation_may_fail_and_a_steady_scene_makes_none),
#ifdef FE_UPWARD
        cmocka_unit_test(the_callers_rounding_changes_nothing_and_is_kept),
#endif
    };
    return cmocka_run_group_tests(tests, set_up_scene, tear_down_scene);
}
