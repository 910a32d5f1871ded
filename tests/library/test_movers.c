/* Movers among movers: bp_move_boxes. Each scene is played with the movers in several orders, and
 * must give the same result in all. */
#include "crowd_scene.h"

/* ---- Riding ---- */

TEST(a_stack_rises_with_its_lift) {
    for (int fall = 0; fall <= 1; fall++) {
        clear_scene();
        add_piece((bp_box){0, 100, 64, 108}, 0, -1);
        body *crate = add_crate(24, 84);
        body *player = add_player(26, 68);
        crate->move.y = (float)fall;
        player->move.y = (float)fall;
        play(1);
        assert_at(crate, 24, 83);
        assert_at(player, 26, 67);
        assert_int_equal(crate->moved.ground, 0);
        assert_int_equal(player->moved.ground, index_of(crate));
        assert_int_equal(player->moved.sides, fall ? FEET : 0);
    }
}

TEST(riders_side_by_side_keep_their_places) {
    clear_scene();
    add_piece((bp_box){0, 100, 64, 108}, 3, 0);
    const body *rear = add_player(20, 84);
    const body *front = add_player(32, 84);
    play(1);
    assert_at(rear, 23, 84);
    assert_at(front, 35, 84);
}

TEST(a_tall_stack_rides_any_platform_in_any_direction) {
    const bp_response kinds[] = {BP_SLIDE, BP_ONE_WAY, BP_CONVEYOR};
    for (int i = 0; i < 27; i++) {
        const bp_response kind = kinds[i / 9];
        const float x = (float)(i % 3 - 1) * 3;
        const float y = kind == BP_CONVEYOR ? 0 : (float)(i / 3 % 3 - 1) * 5;
        clear_scene();
        add_piece((bp_box){-64, 100, 128, 108}, x, y)->response = kind;
        body *giant = add_player(12, 20);
        giant->extent.y = 80;
        for (int level = 0; level < 40; level++) {
            add_crate(24, 84 - 16 * (float)level)->response = level % 2 ? BP_SLIDE : BP_PUSH;
        }
        play(4);
        assert_at(giant, 12 + 4 * x, 20 + 4 * y);
        for (int level = 0; level < 40; level++) {
            const body *crate = &world.bodies[level + 1];
            assert_at(crate, 24 + 4 * x, 84 - 16 * (float)level + 4 * y);
            assert_int_equal(crate->moved.ground, level ? index_of(crate - 1) : 0);
        }
    }
}

TEST(a_conveyor_queues_stacks_at_a_wall_and_crushes_nobody) {
    clear_scene();
    add_piece((bp_box){0, 100, 200, 108}, 3, 0)->response = BP_CONVEYOR;
    add_piece((bp_box){100, 84, 116, 100}, 0, 0);
    const body *front = add_crate(80, 84);
    const body *rear = add_crate(60, 84);
    const body *rider = add_player(62, 68);
    play(10);
    assert_at(front, 84, 84);
    assert_at(rear, 68, 84);
    assert_at(rider, 70, 68);
}

TEST(a_beam_sweeps_a_rider_off_its_crate) {
    clear_scene();
    add_piece((bp_box){0, 100, 200, 108}, 4, 0)->response = BP_CONVEYOR;
    add_piece((bp_box){40, 60, 48, 80}, 0, 0);
    const body *crate = add_crate(20, 84);
    body *rider = add_player(22, 68);
    play(5);
    assert_at(crate, 40, 84);
    assert_at(rider, 28, 69);
}

TEST(nothing_drags_a_top_down_mover) {
    const bp_point moves[] = {{2, 0}, {-2, 0}, {0, 2}, {2, 2}};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        clear_scene();
        const body *walker = add_top_down_crate(0, 16, moves[i]);
        const body *beside_walker = add_top_down_crate(0, 0, (bp_point){0, 0});
        add_piece((bp_box){200, 16, 264, 32}, moves[i].x, moves[i].y);
        const body *beside_wall = add_top_down_crate(210, 0, (bp_point){0, 0});
        play(3);
        assert_at(walker, 3 * moves[i].x, 16 + 3 * moves[i].y);
        assert_at(beside_walker, 0, 0);
        assert_at(beside_wall, 210, 0);
        assert_int_equal(beside_walker->moved.ground, BP_NONE);
        assert_int_equal(beside_wall->moved.ground, BP_NONE);
    }
}

TEST(a_top_down_mover_is_pushed_and_nudged_alike_up_and_down) {
    for (int way = -1; way <= 1; way += 2) {
        const float sign = (float)way;
        clear_scene();
        add_top_down_crate(0, 0, (bp_point){0, 2 * sign});
        const body *crate = add_top_down_crate(0, 16 * sign, (bp_point){0, 0});
        add_piece((bp_box){200, -16 * sign, 216, 16 - 16 * sign}, 0, 2 * sign);
        const body *before_wall = add_top_down_crate(200, 0, (bp_point){0, 0});
        add_piece((bp_box){414, 16 * sign, 430, 16 + 16 * sign}, 0, 0);
        body *clipping = add_top_down_crate(400, 0, (bp_point){0.5F, 2 * sign});
        clipping->max_nudge = 4;
        play(1);
        assert_at(crate, 0, 18 * sign);
        assert_at(before_wall, 200, 2 * sign);
        assert_at(clipping, 398, 2 * sign);
    }
}

TEST(a_rider_that_a_solid_pushes_back_meets_nothing_beyond_it) {
    for (int wall_speed = 1; wall_speed <= 4; wall_speed++) {
        clear_scene();
        add_piece((bp_box){0, 100, 200, 108}, 8, 0)->response = BP_CONVEYOR;
        add_piece((bp_box){39, 0, 41, 99}, (float)-wall_speed, 0);
        add_piece((bp_box){42, 60, 46, 99}, 0, 0)->response = BP_CROSS;
        add_piece((bp_box){20, 60, 21, 99}, 0, 0)->response = BP_CROSS;
        add_piece((bp_box){36.5F, 60, 37, 99}, 0, 0)->response = BP_CROSS;
        const body *stack[] = {add_crate(20, 84), add_crate(20, 68)};
        play(1);
        for (int i = 0; i < 2; i++) {
            assert_at(stack[i], (float)(23 - wall_speed), (float)(84 - 16 * i));
            assert_int_equal(hits_on(stack[i], 1), 1);
            assert_int_equal(hits_on(stack[i], 2), 0);
            assert_int_equal(hits_on(stack[i], 3), 1);
            assert_int_equal(hits_on(stack[i], 4), wall_speed <= 2);
        }
    }
}

TEST(a_trigger_that_is_not_reached_takes_no_room_from_the_hits) {
    clear_scene();
    world.wanted = 1;
    add_piece((bp_box){0, 100, 200, 108}, 8, 0)->response = BP_CONVEYOR;
    add_piece((bp_box){39, 0, 41, 99}, -2, 0);
    add_piece((bp_box){42, 60, 46, 99}, 0, 0)->response = BP_CROSS;
    const body *stack[] = {add_crate(20, 84), add_crate(20, 68)};
    play(1);
    assert_int_equal(hits_on(stack[0], 1), 1);
    assert_int_equal(hits_on(stack[1], 1), 1);
}

TEST(a_mover_takes_its_rider_up_a_step_only_if_both_have_room) {
    for (int has_room = 0; has_room <= 1; has_room++) {
        for (int nudge = 0; nudge <= 2; nudge += 2) {
            clear_scene();
            add_floor();
            add_piece((bp_box){15, 96, 200, 100}, 0, 0);
            add_piece((bp_box){-100, 0, 200, has_room ? 64 : 66}, 0, 0);
            body *player = add_player(0, 84);
            const body *rider = add_player(0, 68);
            player->move.x = 2;
            player->max_step = 4;
            player->max_nudge = (float)nudge;
            play(5);
            assert_at(player, has_room ? 10 : 3, has_room ? 80 : 84);
            assert_at(rider, has_room ? 10 : 3, has_room ? 64 : 68);
            assert_int_equal(player->moved.sides, has_room ? FEET : FEET | RIGHT);
            assert_int_equal(rider->moved.sides, FEET);
        }
    }
}

TEST(a_step_and_a_lifted_rider_are_not_among_the_hits) {
    clear_scene();
    add_floor();
    add_piece((bp_box){15, 96, 200, 100}, 0, 0);
    add_piece((bp_box){-100, 65, 200, 66}, 0, 0)->response = BP_CROSS;
    body *player = add_player(2, 84);
    body *rider = add_player(2, 68);
    player->move = (bp_point){2, 0};
    player->max_step = 4;
    rider->move.y = 0;
    play(1);
    assert_at(player, 4, 80);
    assert_at(rider, 4, 64);
    assert_int_equal(player->found, 0);
    assert_int_equal(rider->found, 1);
    assert_int_equal(hits_on(rider, 2), 1);
}

/* Each pillar is shorter than the one behind it, whose way its rider blocks. */
TEST(a_long_chain_of_blocked_riders_stays_on_its_supports) {
    enum { PILLARS = 40 };
    const float wall = 20 * PILLARS - 3;
    clear_scene();
    add_piece((bp_box){-200, 100, 2000, 116}, 3, 0)->response = BP_CONVEYOR;
    add_piece((bp_box){wall, 0, wall + 16, 100}, 0, 0);
    for (int i = 0; i < PILLARS; i++) {
        const float height = (float)(20 * (PILLARS - i));
        add_crate((float)(20 * i), 100 - height)->extent.y = height;
        add_crate((float)(20 * i - 4), 84 - height);
    }
    play(1);
    for (size_t i = 0; i < PILLARS; i++) {
        const float x = (float)(20 * i + 1);
        assert_true(world.bodies[2 * i].at.x == x);
        assert_true(world.bodies[2 * i + 1].at.x == x - 4);
    }
}

TEST(a_stack_is_pushed_over_a_ledge_that_rounding_has_made) {
    clear_scene();
    add_floor();
    add_piece((bp_box){40, 99.99999F, 200, 116}, 0, 0);
    add_player(0, 84)->move.x = 2;
    const body *bottom = add_crate(12, 84);
    const body *top = add_crate(12, 68);
    play(30);
    assert_at(bottom, 72, 99.99999F - 16);
    assert_at(top, 72, 99.99999F - 32);
}

TEST(a_stack_is_conveyed_over_a_ledge_that_rounding_has_made) {
    clear_scene();
    add_piece((bp_box){0, 100, 40, 116}, 1, 0)->response = BP_CONVEYOR;
    add_piece((bp_box){40, 99.99999F, 200, 116}, 1, 0)->response = BP_CONVEYOR;
    const body *bottom = add_crate(10, 84);
    const body *top = add_crate(10, 68);
    play(40);
    assert_at(bottom, 50, 99.99999F - 16);
    assert_at(top, 50, 99.99999F - 32);
}

TEST(a_rider_is_carried_through_a_trigger) {
    clear_scene();
    add_piece((bp_box){0, 100, 200, 108}, 15, 0);
    add_piece((bp_box){23, 0, 24, 80}, 0, 0)->response = BP_CROSS;
    const body *crate = add_crate(10, 84);
    const body *rider = add_player(10, 68);
    play(1);
    assert_at(rider, 25, 68);
    assert_int_equal(hits_on(rider, 1), 1);
    assert_int_equal(hits_on(crate, 1), 0);
}

TEST(a_one_way_lift_lets_a_stack_drop_through_at_a_ceiling) {
    clear_scene();
    add_piece((bp_box){0, 100, 64, 104}, 0, -2)->response = BP_ONE_WAY;
    add_piece((bp_box){0, 50, 64, 67}, 0, 0);
    const body *crate = add_crate(24, 84);
    const body *player = add_player(26, 68);
    play(1);
    assert_at(crate, 24, 84);
    assert_at(player, 26, 68);
    assert_int_equal(crate->moved.ground, BP_NONE);
}

/* ---- Own moves ---- */

TEST(a_player_pushes_a_row_until_it_meets_a_wall) {
    for (int sign = -1; sign <= 1; sign += 2) {
        const float way = (float)sign;
        clear_scene();
        add_floor();
        add_piece((bp_box){way * 78 - 8, 0, way * 78 + 8, 100}, 0, 0);
        body *player = add_player(-6, 84);
        player->move.x = way * 4;
        const body *first = add_crate(way * 15 - 8, 84);
        add_crate(way * 31 - 8, 84);
        const body *last = add_crate(way * 48 - 8, 84);
        const body *on_top = add_crate(way * 31 - 7, 68);
        play(1);
        assert_at(player, way * 4 - 6, 84);
        assert_at(last, way * 50 - 8, 84);
        assert_at(on_top, way * 34 - 7, 68);
        assert_int_equal(player->moved.sides, FEET);
        assert_int_equal(hits_on(player, index_of(first)), 1);
        assert_true(player->hits[0].normal.x == -way && player->hits[0].fraction == 0.25F);
        play(5);
        assert_at(player, way * 16 - 6, 84);
        assert_at(last, way * 62 - 8, 84);
        assert_at(on_top, way * 46 - 7, 68);
        assert_int_equal(player->moved.sides, FEET | (way < 0 ? LEFT : RIGHT));
        assert_int_equal(hits_on(player, index_of(first)), 1);
        assert_int_equal(last->moved.sides, FEET);
    }
}

TEST(a_pushed_stack_goes_no_farther_than_its_pusher) {
    clear_scene();
    add_floor();
    body *giant = add_player(0, 68);
    giant->extent.y = 32;
    giant->move.x = 3;
    const body *low = add_crate(12, 84);
    const body *high = add_crate(12, 68);
    play(2);
    assert_at(low, 18, 84);
    assert_at(high, 18, 68);
    /* A beam stops the upper crate, and so the pusher, and so the lower crate. */
    add_piece((bp_box){35, 60, 40, 80}, 0, 0);
    play(1);
    assert_at(giant, 7, 68);
    assert_at(low, 19, 84);
}

TEST(a_mover_that_is_not_pushable_blocks_and_one_that_walks_ahead_does_not) {
    clear_scene();
    add_floor();
    body *rear = add_player(0, 84);
    body *front = add_player(12, 84);
    rear->move.x = 3;
    play(1);
    assert_at(rear, 0, 84);
    assert_int_equal(rear->moved.sides, FEET | RIGHT);
    front->move.x = 3;
    play(1);
    assert_at(rear, 3, 84);
    assert_int_equal(rear->moved.sides, FEET);
}

TEST(a_crate_lands_on_a_player_who_can_then_walk_and_jump_with_it) {
    clear_scene();
    add_floor();
    body *player = add_player(0, 84);
    body *crate = add_crate(-2, 20);
    crate->move.y = 30;
    play(2);
    assert_at(player, 0, 84);
    assert_at(crate, -2, 68);
    assert_int_equal(crate->moved.ground, index_of(player));
    player->move = (bp_point){4, -10};
    play(1);
    assert_at(player, 4, 74);
    assert_at(crate, 2, 58);
    crate->response = BP_SLIDE;
    play(1);
    assert_at(player, 8, 74);
    assert_int_equal(player->moved.sides, HEAD);
}

TEST(movers_that_cross_or_overlap_pass_through_each_other) {
    clear_scene();
    add_floor();
    body *player = add_player(0, 84);
    body *ghost = add_player(14, 84);
    ghost->response = BP_CROSS;
    ghost->move.x = -4;
    play(1);
    assert_at(ghost, 10, 84);
    assert_int_equal(hits_on(player, index_of(ghost)), 1);
    assert_int_equal(hits_on(ghost, index_of(player)), 1);
    ghost->response = BP_SLIDE;
    play(6);
    assert_at(ghost, -14, 84);
    assert_at(player, 0, 84);
}

TEST(a_player_steps_onto_a_low_mover_and_pushes_a_crate_into_a_hole) {
    clear_scene();
    add_piece((bp_box){-100, 100, 50, 116}, 0, 0);
    add_piece((bp_box){66, 100, 200, 116}, 0, 0);
    add_piece((bp_box){50, 116, 66, 132}, 0, 0);
    body *player = add_player(-30, 84);
    player->move = (bp_point){5, 4};
    player->max_step = 4;
    body *plank = add_player(-17, 96);
    plank->extent.y = 4;
    body *crate = add_crate(21, 84);
    crate->max_nudge = 1;
    crate->move.y = 16;
    play(1);
    assert_at(player, -25, 80);
    play(13);
    assert_at(crate, 50, 100);
}

TEST(a_crate_is_pushed_over_one_in_a_pit_whatever_the_rounding) {
    const float tile = 0.32F;
    for (int row = 1; row <= 200; row++) {
        const float top = (float)row * tile;
        const float bottom = (float)(row + 1) * tile;
        clear_scene();
        add_piece((bp_box){-2, top, 0, bottom}, 0, 0);
        add_piece((bp_box){0, bottom, tile, bottom + tile}, 0, 0);
        add_piece((bp_box){tile, top, 4, bottom}, 0, 0);
        add_crate(0, top - tile / 2);
        const body *pushed = add_crate(-0.5F, top - 2 * tile);
        body *player = add_player(-1, top - 2 * tile);
        for (size_t i = 0; i < world.body_count; i++) {
            world.bodies[i].extent = (bp_point){tile, tile};
        }
        play_frame(&world, 0);
        player->move.x = 0.25F;
        for (int frame = 0; frame < 8; frame++) {
            play_frame(&world, 0);
        }
        require(player->at.x > 0.99F && pushed->at.x > 1.3F, "it is stuck in row %d", row);
    }
}

/* ---- Solids that push ---- */

TEST(a_wall_pushes_a_row_and_crushes_it_only_against_another) {
    clear_scene();
    add_floor();
    add_piece((bp_box){-20, 84, 0, 100}, 3, 0);
    add_piece((bp_box){50, 84, 70, 100}, 0, 0);
    const body *rear = add_player(0, 84);
    const body *middle = add_crate(13, 84);
    const body *front = add_crate(30, 84);
    const body *on_top = add_player(32, 68);
    play(2);
    assert_at(rear, 6, 84);
    assert_at(middle, 18, 84);
    assert_at(front, 34, 84);
    assert_at(on_top, 36, 68);
    assert_int_equal(hits_on(rear, 1), 1);
    play(1);
    assert_true(rear->moved.crushed && middle->moved.crushed && front->moved.crushed);
    assert_at(on_top, 36, 68);
}

/* Lengths are in tenths, which floats cannot hold. False if rounding makes two boxes overlap. */
static bool add_row_before_wall(int count, int width, int wall) {
    clear_scene();
    const float start = (float)(wall - count * width) / 10;
    add_piece((bp_box){start - 5, 0, start, 1}, 0.1F, 0);
    add_piece((bp_box){(float)wall / 10, 0, 20, 1}, 0, 0);
    float end = start;
    for (int i = 0; i < count; i++) {
        body *crate = add_crate((float)(wall - (count - i) * width) / 10, 0);
        crate->extent = (bp_point){(float)width / 10, 1};
        crate->move.y = 0;
        if (crate->at.x < end) {
            return false;
        }
        end = crate->at.x + crate->extent.x;
    }
    return end <= (float)wall / 10;
}

TEST(a_whole_row_is_crushed_whatever_the_rounding) {
    size_t rows = 0;
    for (int i = 0; i < 3 * 14 * 80; i++) {
        if (!add_row_before_wall(2 + i % 3, 3 + i / 3 % 14, i / 42 - 20)) {
            continue;
        }
        play(1);
        for (size_t k = 0; k < world.body_count; k++) {
            require(world.bodies[k].moved.crushed, "in row %d, crate %zu survived", i, k);
        }
        rows++;
    }
    assert_true(rows > 500);
}

TEST(a_stack_is_crushed_between_a_floor_and_a_ceiling_whichever_moves) {
    for (int moving = 1; moving <= 3; moving++) {
        clear_scene();
        add_piece((bp_box){0, 100, 64, 108}, 0, moving & 1 ? -1.0F : 0);
        add_piece((bp_box){0, 40, 64, 66}, 0, moving & 2 ? 1.0F : 0);
        const body *player = add_player(26, 84);
        const body *crate = add_crate(24, 68);
        body *beside = add_player(38, 92);
        beside->extent.y = 8;
        play(moving == 3 ? 1 : 2);
        assert_false(player->moved.crushed || crate->moved.crushed);
        play(1);
        assert_true(player->moved.crushed && crate->moved.crushed);
        assert_true(player->at.x == 26 && crate->at.x == 24 && player->at.y == crate->at.y + 16);
        assert_false(beside->moved.crushed);
    }
}

TEST(a_nudge_saves_a_stack_that_a_crusher_only_clips) {
    clear_scene();
    add_floor();
    add_piece((bp_box){0, 40, 27, 68}, 0, 1);
    const body *crate = add_crate(24, 84);
    body *player = add_player(26, 68);
    player->max_nudge = 2;
    play(1);
    assert_at(crate, 24, 84);
    assert_at(player, 27, 68);
}

/* ---- Seeded scenes ---- */

static float whole_below(rng *random, size_t limit) {
    return (float)random_below(random, limit);
}

static bp_box box_of(const body *one) {
    return (bp_box){one->at.x, one->at.y, one->at.x + one->extent.x, one->at.y + one->extent.y};
}

static void add_room(float unit) {
    add_piece((bp_box){-10 * unit, 100 * unit, 130 * unit, 110 * unit}, 0, 0);
    add_piece((bp_box){-10 * unit, -200 * unit, 0, 100 * unit}, 0, 0);
    add_piece((bp_box){120 * unit, -200 * unit, 130 * unit, 100 * unit}, 0, 0);
    add_piece((bp_box){50 * unit, 97 * unit, 70 * unit, 100 * unit}, 0, 0);
}

static void assert_all_apart(void) {
    for (size_t i = 0; i < world.body_count; i++) {
        const bp_box box = box_of(&world.bodies[i]);
        assert_false(world.bodies[i].moved.crushed);
        for (size_t k = 0; k < i; k++) {
            assert_false(oracle_collide(box, box_of(&world.bodies[k]), true));
        }
        for (size_t k = 0; k < world.piece_count; k++) {
            assert_false(oracle_collide(box, world.pieces[k].box, true));
        }
    }
}

TEST(a_jostling_crowd_never_overlaps_and_is_never_crushed) {
    const float units[] = {1, 0.02F, 1.0F / 3};
    for (uint32_t run = 0; run < 12; run++) {
        rng random = {run + 1};
        const float unit = units[run % 3];
        clear_scene();
        add_room(unit);
        for (int i = 0; i < 16; i++) {
            const int row = i / 4;
            body *one = add_crate((float)(5 + i % 4 * 28) * unit, (float)(70 - row * 30) * unit);
            one->extent.x = (8 + whole_below(&random, 16)) * unit;
            one->extent.y = (8 + whole_below(&random, 16)) * unit;
            one->response = i % 3 ? BP_PUSH : BP_SLIDE;
            one->max_step = whole_below(&random, 2) * 4 * unit;
            one->max_nudge = whole_below(&random, 2) * 2 * unit;
        }
        for (int frame = 0; frame < 50; frame++) {
            for (size_t i = 0; i < world.body_count; i++) {
                world.bodies[i].move.x = (whole_below(&random, 13) - 6) * unit;
                world.bodies[i].move.y = (whole_below(&random, 13) - 3) * unit;
            }
            play_frame(&world, 0);
            assert_all_apart();
        }
    }
}

TEST(a_mover_far_from_the_others_gets_the_result_of_bp_move_box) {
    rng random = {1};
    clear_scene();
    add_room(1);
    add_piece((bp_box){20, 90, 40, 94}, 0, -0.25F)->response = BP_ONE_WAY;
    add_piece((bp_box){80, 60, 90, 100}, 0, 0)->response = BP_CROSS;
    body *player = add_player(10, 50);
    add_crate(1000, 0);
    add_crate(1000, 16);
    for (int frame = 0; frame < 200; frame++) {
        player->move = (bp_point){whole_below(&random, 41) - 20, whole_below(&random, 31) - 10};
        play_frame(&world, 0);
        bp_moved moved;
        bp_cast_hit hits[MAX_HITS];
        size_t found;
        assert_int_equal(bp_move_box(detector, world.movers, &moved, hits, MAX_HITS, &found),
                         BP_OK);
        assert_memory_equal(&moved, &player->moved, sizeof moved);
        assert_int_equal(found, player->found);
        assert_memory_equal(hits, player->hits, found * sizeof *hits);
    }
}

/* A player pushes a row, on whose end stands a stack, all on a lift. */
static size_t questions_for(int length) {
    const int crates = 2 * length;
    clear_scene();
    add_piece((bp_box){-100, 100, 20000, 116}, 1, -1);
    add_player(-12, 84)->move.x = 2;
    for (int i = 0; i < length; i++) {
        add_crate(16 * (float)i, 84);
        add_crate(0, 68 - 16 * (float)i);
    }
    play(1);
    assert_at(&world.bodies[crates - 1], 16 * (float)(length - 1) + 3, 83);
    assert_at(&world.bodies[crates], 3, 67 - 16 * (float)(length - 1));
    return world.questions;
}

TEST(the_work_grows_in_proportion_to_the_movers) {
    assert_in_range(questions_for(250), 500, 11 * questions_for(25));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stack_rises_with_its_lift),
        cmocka_unit_test(riders_side_by_side_keep_their_places),
        cmocka_unit_test(a_tall_stack_rides_any_platform_in_any_direction),
        cmocka_unit_test(a_conveyor_queues_stacks_at_a_wall_and_crushes_nobody),
        cmocka_unit_test(a_beam_sweeps_a_rider_off_its_crate),
        cmocka_unit_test(nothing_drags_a_top_down_mover),
        cmocka_unit_test(a_top_down_mover_is_pushed_and_nudged_alike_up_and_down),
        cmocka_unit_test(a_rider_that_a_solid_pushes_back_meets_nothing_beyond_it),
        cmocka_unit_test(a_trigger_that_is_not_reached_takes_no_room_from_the_hits),
        cmocka_unit_test(a_mover_takes_its_rider_up_a_step_only_if_both_have_room),
        cmocka_unit_test(a_step_and_a_lifted_rider_are_not_among_the_hits),
        cmocka_unit_test(a_long_chain_of_blocked_riders_stays_on_its_supports),
        cmocka_unit_test(a_stack_is_pushed_over_a_ledge_that_rounding_has_made),
        cmocka_unit_test(a_stack_is_conveyed_over_a_ledge_that_rounding_has_made),
        cmocka_unit_test(a_rider_is_carried_through_a_trigger),
        cmocka_unit_test(a_one_way_lift_lets_a_stack_drop_through_at_a_ceiling),
        cmocka_unit_test(a_player_pushes_a_row_until_it_meets_a_wall),
        cmocka_unit_test(a_pushed_stack_goes_no_farther_than_its_pusher),
        cmocka_unit_test(a_mover_that_is_not_pushable_blocks_and_one_that_walks_ahead_does_not),
        cmocka_unit_test(a_crate_lands_on_a_player_who_can_then_walk_and_jump_with_it),
        cmocka_unit_test(movers_that_cross_or_overlap_pass_through_each_other),
        cmocka_unit_test(a_player_steps_onto_a_low_mover_and_pushes_a_crate_into_a_hole),
        cmocka_unit_test(a_crate_is_pushed_over_one_in_a_pit_whatever_the_rounding),
        cmocka_unit_test(a_wall_pushes_a_row_and_crushes_it_only_against_another),
        cmocka_unit_test(a_whole_row_is_crushed_whatever_the_rounding),
        cmocka_unit_test(a_stack_is_crushed_between_a_floor_and_a_ceiling_whichever_moves),
        cmocka_unit_test(a_nudge_saves_a_stack_that_a_crusher_only_clips),
        cmocka_unit_test(a_jostling_crowd_never_overlaps_and_is_never_crushed),
        cmocka_unit_test(a_mover_far_from_the_others_gets_the_result_of_bp_move_box),
        cmocka_unit_test(the_work_grows_in_proportion_to_the_movers),
    };
    return cmocka_run_group_tests(tests, set_up_scene, tear_down_scene);
}
