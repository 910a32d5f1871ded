/* Frames in which two things act on a mover at once. */
#include "fixtures.h"
#include "mover_oracle.h"

#include <float.h>

static mover_frame frame;
static frame_result result;

static void clear_frame(void) {
    frame = (mover_frame){.up = {0, -1}};
}

/* `box` is where it has arrived. */
static void add_piece(bp_response response, bp_box box, float x, float y) {
    const bp_box before = {box.min_x - x, box.min_y - y, box.max_x - x, box.max_y - y};
    frame.pieces[frame.piece_count++] = (frame_piece){before, box, {x, y}, response};
}

static bp_mover *add_mover(float x, float y, float width, float height) {
    bp_mover *mover = &frame.movers[frame.mover_count++];
    *mover = (bp_mover){.position = {x, y}, .extent = {width, height}};
    return mover;
}

static void play_unjudged(void) {
    bp_detector *detector = build(OPTIONS(.strict = 0), NULL, 0);
    bp_crowd *crowd = NULL;
    if (frame.mover_count > 1) {
        assert_int_equal(bp_create_crowd(NULL, &crowd), BP_OK);
    }
    assert_int_equal(play_frame(&frame, detector, crowd, &result), BP_OK);
    bp_destroy_crowd(crowd);
    bp_destroy(detector);
}

static void play(void) {
    play_unjudged();
    const char *rule = broken_rule(&frame, &result);
    require(!rule, "%s", rule);
}

static void expect_alive_at(size_t index, float x, float y) {
    const bp_moved *moved = &result.moved[index];
    require(!moved->crushed, "mover %zu is crushed", index);
    require(moved->position.x == x && moved->position.y == y, "mover %zu is at %.9g, %.9g", index,
            (double)moved->position.x, (double)moved->position.y);
}

TEST(a_stop_tile_beside_a_slide_tile_stops_it_whichever_is_first) {
    for (int stop = 0; stop < 2; stop++) {
        clear_frame();
        add_piece(stop == 0 ? BP_STOP : BP_SLIDE, (bp_box){0, 16, 16, 32}, 0, 0);
        add_piece(stop == 1 ? BP_STOP : BP_SLIDE, (bp_box){16, 16, 32, 32}, 0, 0);
        add_mover(10, -1, 12, 16)->move = (bp_point){4, 2};
        play();
        expect_alive_at(0, 12, 0);
    }
}

TEST(a_one_way_lift_drops_its_riders_under_a_ceiling_that_moves) {
    for (size_t height = 1; height <= 3; height++) {
        clear_frame();
        add_piece(BP_ONE_WAY, (bp_box){0, 96, 64, 100}, 0, -4);
        add_piece(BP_SLIDE, (bp_box){0, 0, 64, 99 - 16 * (float)height}, 0, 1);
        for (size_t i = 0; i < height; i++) {
            add_mover(20, 84 - 16 * (float)i, 12, 16);
        }
        play();
        for (size_t i = 0; i < height; i++) {
            expect_alive_at(i, 20, 83 - 16 * (float)i);
        }
    }
}

TEST(a_wall_that_pushes_a_stack_moves_its_top_only_once) {
    clear_frame();
    add_piece(BP_SLIDE, (bp_box){-100, 100, 100, 116}, 0, 0);
    add_piece(BP_SLIDE, (bp_box){-16, 0, 3, 100}, 3, 0);
    add_mover(0, 84, 16, 16);
    add_mover(0, 68, 16, 16);
    play();
    expect_alive_at(0, 3, 84);
    expect_alive_at(1, 3, 68);
}

/* The platform would take the crate 4 to the left, but a wall that rises lets it go only 1. */
TEST(a_crate_that_is_held_back_does_not_throw_its_rider_backwards) {
    clear_frame();
    add_piece(BP_SLIDE, (bp_box){-100, 100, 100, 116}, -4, 0);
    add_piece(BP_SLIDE, (bp_box){-16, 90, -1, 95}, 0, -1);
    add_piece(BP_SLIDE, (bp_box){-16, 60, 0, 80}, 0, 0);
    add_mover(0, 84, 16, 16);
    add_mover(0, 68, 16, 16);
    play();
    expect_alive_at(0, -1, 84);
    expect_alive_at(1, 0, 68);
}

TEST(rounding_does_not_crush_a_row_that_is_pushed) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        rng random = {seed};
        clear_frame();
        float x = (float)rng_between(&random, -2, 1);
        const float push = (float)rng_between(&random, 0.01, 0.1);
        add_piece(BP_SLIDE, (bp_box){-9, 0, x + push, 1}, 0.125F, 0);
        for (int i = 0; i < 4; i++) {
            x += add_mover(x, 0, (float)rng_between(&random, 0.2, 0.4), 1)->extent.x;
        }
        play();
        for (size_t i = 0; i < frame.mover_count; i++) {
            require(!result.moved[i].crushed, "seed %d", (int)seed);
        }
    }
}

/* Its min edge is a last digit over the first tile, and its max edge is at the wall. */
TEST(the_order_of_two_floor_tiles_does_not_change_the_last_digit) {
    const bp_box tiles[] = {{1.66666663F, 1.5F, 2, 2}, {2, 1.5F, 2.33333325F, 2}};
    for (size_t first = 0; first < 2; first++) {
        clear_frame();
        add_piece(BP_SLIDE, tiles[first], 0, 0);
        add_piece(BP_SLIDE, tiles[1 - first], 0, 0);
        add_piece(BP_SLIDE, (bp_box){2.33333325F, -1, 3, 2}, 0, 0);
        add_mover(1.99999988F, 1, 0.333333343F, 0.5F)->move = (bp_point){0.02F, 0.02F};
        play();
        expect_alive_at(0, 2, 1);
    }
}

/* The crate's top is a few last digits above the player's feet, but the roof leaves no room. */
TEST(a_crate_that_it_cannot_slide_over_is_pushed) {
    clear_frame();
    add_piece(BP_SLIDE, (bp_box){-100, 9000, 100, 10000}, 0, 0);
    add_piece(BP_SLIDE, (bp_box){-16, 10000, 3, 10008}, 3, 0);
    add_mover(0, 10000, 12, 16);
    add_mover(12, 10015.998F, 16, 16);
    play();
    expect_alive_at(0, 3, 10000);
    expect_alive_at(1, 15, 10015.998F);
}

/* Its way out is on both axes, and the second mover is there only to make a crowd. */
TEST(a_buried_mover_in_a_crowd_is_moved_no_farther_than_max_push) {
    clear_frame();
    add_piece(BP_SLIDE, (bp_box){48, 96, 64, 112}, 0, 0);
    add_piece(BP_SLIDE, (bp_box){72, 76.25F, 98, 95}, 0, 2);
    add_piece(BP_SLIDE, (bp_box){53, 61, 68.75F, 83.25F}, 0.5F, 0);
    add_piece(BP_SLIDE, (bp_box){32, 64, 48, 80}, 0, 0);
    add_piece(BP_ONE_WAY, (bp_box){34.5F, 98, 48.5F, 112}, 0, 1.5F);
    add_mover(52.5F, 72, 8.25F, 17);
    play();
    const bp_point alone = result.moved[0].position;
    add_mover(71.5F, 50.5F, 16, 19);
    play();
    expect_alive_at(0, alone.x, alone.y);
}

TEST(a_rider_that_is_equally_on_two_movers_goes_with_the_left_one) {
    for (size_t left = 0; left < 2; left++) {
        clear_frame();
        add_mover(0, 0, 0, 0);
        add_mover(0, 0, 0, 0);
        frame.movers[left] = (bp_mover){.position = {0, 84}, .extent = {16, 16}, .move = {-2, 0}};
        frame.movers[1 - left] = (bp_mover){.position = {16, 84}, .extent = {16, 16}};
        add_mover(10, 68, 12, 16);
        play();
        expect_alive_at(2, 8, 68);
    }
}

TEST(a_crate_that_its_rider_keeps_it_from_sliding_over_is_pushed) {
    clear_frame();
    add_piece(BP_SLIDE, (bp_box){-16, 9990, 3, 10008}, 3, 0);
    add_mover(0, 10000, 12, 16);
    add_mover(12, 10015.998F, 16, 16);
    add_mover(0, 9984, 12, 16);
    play();
    expect_alive_at(0, 3, 10000);
    expect_alive_at(1, 15, 10015.998F);
}

TEST(a_mover_in_a_crowd_meets_the_ceiling_of_the_stairs_that_it_climbs) {
    clear_frame();
    for (int stair = 0; stair < 4; stair++) {
        const float offset = 4 * (float)stair;
        add_piece(BP_SLIDE, (bp_box){8 + offset, 100 - offset, 100, 120}, 0, 0);
    }
    add_piece(BP_SLIDE, (bp_box){-100, 100, 8, 120}, 0, 0);
    add_piece(BP_SLIDE, (bp_box){-100, 60, 100, 75}, 0, 0);
    bp_mover *climber = add_mover(0, 84, 12, 16);
    climber->move = (bp_point){12, 0};
    climber->max_step = 4;
    play();
    expect_alive_at(0, 8, 76);
    add_mover(-20, 84, 12, 16);
    play();
    expect_alive_at(0, 8, 76);
}

TEST(a_mover_in_a_crowd_is_crushed_against_a_wall_however_far_it_is_pushed) {
    clear_frame();
    add_piece(BP_SLIDE, (bp_box){-20, 0, 60, 16}, 60, 0);
    add_piece(BP_SLIDE, (bp_box){64, -100, 100, 100}, 0, 0);
    add_mover(0, 0, 12, 16);
    add_mover(0, 24, 12, 16);
    play();
    assert_true(result.moved[0].crushed);
}

TEST(a_mover_that_climbs_stairs_and_then_falls_meets_a_mover_on_top) {
    clear_frame();
    add_piece(BP_SLIDE, (bp_box){-100, 0, 100, 20}, 0, 0);
    for (int stair = 1; stair <= 8; stair++) {
        add_piece(BP_SLIDE, (bp_box){2 * (float)stair, -4 * (float)stair, 24, 0}, 0, 0);
    }
    bp_mover *climber = add_mover(-2, -4, 4, 4);
    climber->move = (bp_point){40, 32};
    climber->max_step = 4;
    add_mover(20, -44, 4, 12);
    play_unjudged(); /* the oracle does not allow for so many stairs */
    expect_alive_at(0, 16, -36);
}

TEST(a_mover_is_pushed_no_farther_than_the_lowest_float) {
    clear_frame();
    const float size = 0x1p126F;
    add_mover(-2 * size, 0, size, 16)->move = (bp_point){-size, 0};
    add_mover(-3 * size, 0, size, 16);
    frame.pushes[0] = true;
    play_unjudged();
    expect_alive_at(0, size - FLT_MAX, 0);
    expect_alive_at(1, -FLT_MAX, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mover_is_pushed_no_farther_than_the_lowest_float),
        cmocka_unit_test(a_mover_that_climbs_stairs_and_then_falls_meets_a_mover_on_top),
        cmocka_unit_test(a_mover_in_a_crowd_meets_the_ceiling_of_the_stairs_that_it_climbs),
        cmocka_unit_test(a_mover_in_a_crowd_is_crushed_against_a_wall_however_far_it_is_pushed),
        cmocka_unit_test(a_crate_that_its_rider_keeps_it_from_sliding_over_is_pushed),
        cmocka_unit_test(a_rider_that_is_equally_on_two_movers_goes_with_the_left_one),
        cmocka_unit_test(a_buried_mover_in_a_crowd_is_moved_no_farther_than_max_push),
        cmocka_unit_test(the_order_of_two_floor_tiles_does_not_change_the_last_digit),
        cmocka_unit_test(a_crate_that_it_cannot_slide_over_is_pushed),
        cmocka_unit_test(a_stop_tile_beside_a_slide_tile_stops_it_whichever_is_first),
        cmocka_unit_test(a_one_way_lift_drops_its_riders_under_a_ceiling_that_moves),
        cmocka_unit_test(a_wall_that_pushes_a_stack_moves_its_top_only_once),
        cmocka_unit_test(a_crate_that_is_held_back_does_not_throw_its_rider_backwards),
        cmocka_unit_test(rounding_does_not_crush_a_row_that_is_pushed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
