#include "random_level.h"

#include "oracle.h"

#include <math.h>

enum { COLUMNS = 10, ROWS = 7 };

static bool one_in(random_level *level, size_t chances) {
    return random_below(&level->random, chances) == 0;
}

static double pick(random_level *level, double low, double high) {
    const double length = rng_between(&level->random, low, high);
    return level->is_on_grid ? round(length * 16) / 16 : length;
}

/* From tiles with y pointing down, to the level's units and its `up`. */
static bp_point to_point(const random_level *level, double origin, double x, double y) {
    const bp_point up = level->frame.up;
    const double across = origin + x * level->tile;
    const double down = origin - (double)(up.x + up.y) * y * level->tile;
    if (up.x != 0) {
        return (bp_point){(float)down, (float)across};
    }
    return (bp_point){(float)across, (float)down};
}

static bp_box to_box(const random_level *level, const piece_plan *plan) {
    const bp_point a = to_point(level, level->origin, plan->x, plan->y);
    const bp_point b =
        to_point(level, level->origin, plan->x + plan->width, plan->y + plan->height);
    return (bp_box){fminf(a.x, b.x), fminf(a.y, b.y), fmaxf(a.x, b.x), fmaxf(a.y, b.y)};
}

static void add_piece(random_level *level, bp_response response, piece_plan plan) {
    const size_t index = level->frame.piece_count++;
    assert(index < FRAME_PIECES);
    const bp_box box = to_box(level, &plan);
    level->piece_plans[index] = plan;
    level->frame.pieces[index] = (frame_piece){.before = box, .box = box, .response = response};
}

static piece_plan still_plan(double x, double y, double width, double height) {
    return (piece_plan){.x = x, .y = y, .width = width, .height = height};
}

/* A room whose floor has pits, steps and conveyors, with a few tiles in the air. */
static void add_room(random_level *level) {
    add_piece(level, BP_SLIDE, still_plan(-1, -1, COLUMNS + 2, 1));
    add_piece(level, BP_SLIDE, still_plan(-1, ROWS + 1, COLUMNS + 2, 1));
    add_piece(level, BP_SLIDE, still_plan(-1, 0, 1, ROWS + 1));
    add_piece(level, BP_SLIDE, still_plan(COLUMNS, 0, 1, ROWS + 1));
    for (int column = 0; column < COLUMNS; column++) {
        piece_plan tile = still_plan(column, ROWS, 1, 1);
        if (one_in(level, 6)) {
            tile.speed_x = pick(level, -0.3, 0.3);
            add_piece(level, BP_CONVEYOR, tile);
        } else if (!one_in(level, 6)) {
            add_piece(level, BP_SLIDE, tile);
        }
        if (one_in(level, 6)) {
            const double height = pick(level, 0.1, 0.5);
            add_piece(level, BP_SLIDE, still_plan(column, ROWS - height, 1, height));
        }
        if (one_in(level, 2)) {
            static const bp_response kinds[] = {BP_SLIDE, BP_SLIDE, BP_SLIDE, BP_ONE_WAY, BP_STOP};
            tile = still_plan(column, 2 + random_below(&level->random, ROWS - 2), 1, 1);
            add_piece(level, kinds[random_below(&level->random, 5)], tile);
        }
    }
}

/* A lift, a crusher, a moving wall or a trigger. It passes through the other pieces. */
static void add_loose_piece(random_level *level, bp_response response, bool moves) {
    piece_plan plan = {0};
    plan.x = pick(level, 0, COLUMNS - 1);
    plan.y = pick(level, 3, ROWS);
    plan.width = one_in(level, 4) ? 1.0 / 16 : pick(level, 0.5, 4);
    plan.height = one_in(level, 4) ? 1.0 / 16 : pick(level, 0.25, 2);
    if (moves) {
        const double fastest = one_in(level, 3) ? 0.45 : 0.15;
        const uint32_t way = random_below(&level->random, 5);
        plan.speed_x = way <= 2 ? pick(level, -fastest, fastest) : 0;
        plan.speed_y = way >= 2 ? pick(level, -fastest, fastest) : 0;
        plan.frames_each_way = 8 + random_below(&level->random, 24);
    }
    add_piece(level, response, plan);
}

static bp_box box_of_mover(const bp_mover *mover) {
    const bp_point at = mover->position;
    return (bp_box){at.x, at.y, at.x + mover->extent.x, at.y + mover->extent.y};
}

static bool is_free(const mover_frame *frame, size_t index) {
    const bp_box box = box_of_mover(&frame->movers[index]);
    for (size_t i = 0; i < frame->piece_count; i++) {
        if (is_solid_response(frame->pieces[i].response) &&
            oracle_collide(box, frame->pieces[i].box, true)) {
            return false;
        }
    }
    for (size_t i = 0; i < frame->mover_count; i++) {
        if (i != index && oracle_collide(box, box_of_mover(&frame->movers[i]), true)) {
            return false;
        }
    }
    return true;
}

/* Movers start near each other, so that they stack. A lone one sometimes starts in a solid. */
static void place_mover(random_level *level, size_t index) {
    mover_plan *plan = &level->mover_plans[index];
    const bool may_overlap = level->frame.mover_count == 1 && one_in(level, 2);
    plan->speed_y = 0;
    for (int tries = 0; tries < 1000; tries++) {
        const double margin = tries < 20 ? 3 : 0;
        const double x = pick(level, margin, COLUMNS - 1 - margin);
        const double y = pick(level, 0, ROWS - 1);
        const piece_plan place = still_plan(x, y, plan->width, plan->height);
        const bp_box box = to_box(level, &place);
        level->frame.movers[index].position = (bp_point){box.min_x, box.min_y};
        if (may_overlap || is_free(&level->frame, index)) {
            return;
        }
    }
}

static void add_mover(random_level *level) {
    const size_t index = level->frame.mover_count++;
    mover_plan *plan = &level->mover_plans[index];
    bp_mover *mover = &level->frame.movers[index];
    plan->is_crate = index > 0 && !one_in(level, 3);
    plan->width = one_in(level, 2) ? 1 : pick(level, 0.5, 1.25);
    plan->height = one_in(level, 2) ? 1 : pick(level, 0.5, 1.25);
    const bp_point extent = to_point(level, 0, plan->width, plan->height);
    mover->extent = (bp_point){fabsf(extent.x), fabsf(extent.y)};
    mover->max_push = one_in(level, 3) ? (float)(3 * level->tile) : 0;
    if (!plan->is_crate) {
        mover->max_step = one_in(level, 2) ? (float)(pick(level, 0.1, 0.5) * level->tile) : 0;
        mover->max_nudge = one_in(level, 3) ? (float)(pick(level, 0.05, 0.2) * level->tile) : 0;
    }
    level->frame.pushes[index] = !one_in(level, 4);
    place_mover(level, index);
}

void make_level(random_level *level, uint64_t seed, size_t mover_count) {
    static const struct {
        double origin, tile;
    } places[] = {{0, 16}, {0, 0.32}, {-1, 1.0 / 3}, {100000, 16}, {-700.1, 0.32}};
    static const bp_point ups[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    *level = (random_level){
        .random = {seed}, .origin = places[seed % 5].origin, .tile = places[seed % 5].tile};
    level->frame.up = ups[seed / 5 % 4];
    level->is_on_grid = !one_in(level, 3);
    add_room(level);
    for (int i = 0; i < 4; i++) {
        add_loose_piece(level, BP_SLIDE, true);
        add_loose_piece(level, BP_CROSS, i == 0);
    }
    add_loose_piece(level, BP_ONE_WAY, true);
    add_loose_piece(level, BP_ONE_WAY, true);
    add_loose_piece(level, BP_IGNORE, true);
    for (size_t i = 0; i < mover_count; i++) {
        add_mover(level);
    }
}

static void move_piece(random_level *level, piece_plan *plan, frame_piece *piece) {
    if (piece->response == BP_CONVEYOR) {
        piece->moved = to_point(level, 0, plan->speed_x, 0);
        return;
    }
    if (plan->frames_each_way > 0 && level->age % plan->frames_each_way == 0) {
        plan->speed_x = -plan->speed_x;
        plan->speed_y = -plan->speed_y;
    }
    plan->x += plan->speed_x;
    plan->y += plan->speed_y;
    piece->before = piece->box;
    piece->box = to_box(level, plan);
    piece->moved =
        (bp_point){piece->box.min_x - piece->before.min_x, piece->box.min_y - piece->before.min_y};
}

void begin_frame(random_level *level) {
    level->age++;
    for (size_t i = 0; i < level->frame.piece_count; i++) {
        move_piece(level, &level->piece_plans[i], &level->frame.pieces[i]);
    }
    for (size_t i = 0; i < level->frame.mover_count; i++) {
        mover_plan *plan = &level->mover_plans[i];
        if (!plan->is_crate && one_in(level, 10)) {
            const double fastest = one_in(level, 8) ? 1.5 : 0.3;
            plan->speed_x = one_in(level, 4) ? 0 : pick(level, -fastest, fastest);
        }
        plan->speed_y = fmin(plan->speed_y + 1.0 / 16, 0.75);
        level->frame.movers[i].move = to_point(level, 0, plan->speed_x, plan->speed_y);
    }
}

void end_frame(random_level *level, const frame_result *result) {
    const piece_plan room = still_plan(0, 0, COLUMNS, ROWS + 1);
    for (size_t i = 0; i < level->frame.mover_count; i++) {
        mover_plan *plan = &level->mover_plans[i];
        level->frame.movers[i].position = result->moved[i].position;
        if (result->moved[i].ground != BP_NONE) {
            plan->speed_y = !plan->is_crate && one_in(level, 10) ? pick(level, -0.7, -0.2) : 0;
        }
    }
    for (size_t i = 0; i < level->frame.mover_count; i++) {
        const bp_box box = box_of_mover(&level->frame.movers[i]);
        if (result->moved[i].crushed || !oracle_collide(box, to_box(level, &room), true)) {
            place_mover(level, i);
        }
    }
}
