/* The time of impact of two moving boxes. */
#include "fixtures.h"

TEST(two_fast_movers_meet_half_way) {
    const bp_box a = {0, 0, 1, 1};
    const bp_box b = {3, 0, 4, 1};
    const bp_point right = {2, 0};
    const bp_point left = {-2, 0};
    bp_cast_hit hit;
    assert_true(bp_time_of_impact(a, right, b, left, &hit));
    assert_memory_equal(&hit, (&(bp_cast_hit){0, 0.5F, {-1, 0}, {1, 0, 2, 1}}), sizeof hit);
    assert_true(bp_time_of_impact(a, right, b, left, NULL));
    assert_false(bp_time_of_impact(a, right, b, right, &hit));
    assert_int_equal(hit.index, BP_NONE);
    assert_false(bp_time_of_impact((bp_box){1, 0, 0, 1}, right, b, left, &hit));
    assert_false(bp_time_of_impact(a, right, (bp_box){3, 0, NAN, 1}, left, &hit));
    assert_false(bp_time_of_impact(a, (bp_point){INFINITY, 0}, b, left, &hit));
    assert_false(bp_time_of_impact(a, right, b, (bp_point){-2, NAN}, &hit));
}

/* Edges meet only on even ticks, since no relative move is more than 8. */
enum { TICKS = 2 * 840 };

/* A box at a tick, in units that keep its edges whole. */
static bp_box at_tick(bp_box box, bp_point move, int tick) {
    const bp_point by = {move.x * (float)tick, move.y * (float)tick};
    return (bp_box){box.min_x * TICKS + by.x, box.min_y * TICKS + by.y, box.max_x * TICKS + by.x,
                    box.max_y * TICKS + by.y};
}

TEST(the_time_of_impact_matches_small_steps_and_a_cast) {
    bp_detector *detector = build(OPTIONS(.strict = 0), NULL, 0);
    size_t meetings = 0;
    for (uint64_t seed = 0; seed < 6000; seed++) {
        rng random = {seed};
        float numbers[12];
        for (size_t i = 0; i < 12; i++) {
            numbers[i] =
                i < 8 ? (float)random_below(&random, 9) - 4 : (float)random_below(&random, 5);
        }
        const bp_point moves[] = {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
        const bp_box a = {numbers[4], numbers[5], numbers[4] + numbers[8], numbers[5] + numbers[9]};
        const bp_box b = {numbers[6], numbers[7], numbers[6] + numbers[10],
                          numbers[7] + numbers[11]};
        const bool is_ray = numbers[8] == 0 || numbers[9] == 0;
        int tick = 0;
        while (tick <= TICKS &&
               !oracle_collide(at_tick(a, moves[0], tick), at_tick(b, moves[1], tick), !is_ray)) {
            tick++;
        }
        bp_cast_hit hit;
        require(bp_time_of_impact(a, moves[0], b, moves[1], &hit) == (tick <= TICKS), "seed %d",
                (int)seed);
        if (tick <= TICKS) {
            tick -= tick % 2;
            const bp_box then = at_tick(a, moves[0], tick);
            require(hit.fraction == (float)tick / TICKS &&
                        fabsf(hit.box.min_x * TICKS - then.min_x) < 0.01F &&
                        fabsf(hit.box.max_y * TICKS - then.max_y) < 0.01F,
                    "seed %d", (int)seed);
            meetings++;
        }
        bp_cast_hit cast_hit = {.index = BP_NONE};
        size_t found;
        assert_int_equal(bp_update(detector, &b, 1), BP_OK);
        bp_cast_box(detector, CAST(.box = a, .move = moves[0]), &cast_hit, 1, &found);
        assert_int_equal(bp_time_of_impact(a, moves[0], b, (bp_point){0, 0}, &hit), found);
        assert_memory_equal(&hit, &cast_hit, sizeof hit);
    }
    assert_in_range(meetings, 600, 5000);
    bp_destroy(detector);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_fast_movers_meet_half_way),
        cmocka_unit_test(the_time_of_impact_matches_small_steps_and_a_cast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
