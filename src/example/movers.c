/* The player and the crates. One call of bp_move_boxes moves them all. */
#include "game.h"

enum { MAX_HITS = 8 }; /* for each mover */

static const float run_speed = 4;
static const float jump_speed = 11.5F;
static const float gravity = 0.6F;
static const float max_fall_speed = 14;

static bp_response respond(void *user, uint32_t index, bp_point *moved) {
    const game *self = user;
    const char kind = self->things[index].kind;
    if (kind == CONVEYOR) {
        moved->x = conveyor_speed;
        return BP_CONVEYOR;
    }
    bp_get_box(self->world, index, NULL, NULL, moved); /* reads only how far the box has moved */
    if (kind == CRATE) {
        return BP_PUSH;
    }
    if (kind == LEDGE) {
        return BP_ONE_WAY;
    }
    if (is_solid(kind) || kind == PLAYER) {
        return BP_SLIDE;
    }
    return BP_CROSS;
}

static void send_home(game *self, uint32_t index) {
    const bp_box home = self->things[index].home;
    self->movers[index].position = (bp_point){home.min_x, home.min_y};
    self->movers[index].move = (bp_point){0, 0};
    self->moved[index].ground = BP_NONE;
}

void load_movers(game *self) {
    check_status(bp_create_crowd(NULL, &self->crowd));
    for (uint32_t i = 0; i < self->mover_count; i++) {
        const bp_box home = self->things[i].home;
        self->movers[i] = (bp_mover){.size = sizeof(bp_mover),
                                     .extent = {home.max_x - home.min_x, home.max_y - home.min_y},
                                     .respond = respond,
                                     .user = self};
        send_home(self, i);
    }
    self->movers[PLAYER_INDEX].max_step = 10;
    self->movers[PLAYER_INDEX].max_nudge = 4;
    self->facing = 1;
}

static void steer_player(game *self, keys held) {
    bp_point *move = &self->movers[PLAYER_INDEX].move;
    move->x = 0;
    if (held.left != held.right) {
        self->facing = held.left ? -1 : 1;
        move->x = self->facing * run_speed;
    }
    if (held.jump && self->moved[PLAYER_INDEX].ground != BP_NONE) {
        move->y = -jump_speed;
    }
}

static void reach_flag(game *self) {
    if (self->coins == self->all_coins && !self->has_won) {
        self->has_won = true;
        report(self, "won");
    }
}

/* Takes coins, wins at the flag, and restarts a player who is hurt. */
static void handle_player_hits(game *self, const bp_cast_hit *hits, size_t count) {
    const bool is_crushed = self->moved[PLAYER_INDEX].crushed;
    bool is_hurt = is_crushed;
    for (size_t i = 0; i < count; i++) {
        const char kind = self->things[hits[i].index].kind;
        if (kind == DRONE) {
            is_hurt = true;
        } else if (kind == COIN) {
            remove_thing(self, hits[i].index);
            self->coins++;
            report(self, "took a coin");
        } else if (kind == FLAG) {
            reach_flag(self);
        }
    }
    if (is_hurt) {
        report(self, is_crushed ? "was crushed" : "met a drone");
        send_home(self, PLAYER_INDEX);
    }
}

void move_movers(game *self, keys held) {
    for (uint32_t i = 0; i < self->mover_count; i++) {
        bp_point *move = &self->movers[i].move;
        move->y = SDL_min(move->y + gravity, max_fall_speed);
    }
    steer_player(self, held);

    bp_cast_hit hits[MAX_MOVERS * MAX_HITS];
    size_t found[MAX_MOVERS];
    check_status(bp_move_boxes(self->crowd, bp_world_detector(self->world), self->movers,
                               self->mover_count, /*first_index=*/0, self->moved, hits, MAX_HITS,
                               found));
    for (uint32_t i = 0; i < self->mover_count; i++) {
        bp_mover *mover = &self->movers[i];
        mover->position = self->moved[i].position;
        if (self->moved[i].sides & (BP_SIDE_MIN_Y | BP_SIDE_MAX_Y)) {
            mover->move.y = 0;
        }
        if (i == PLAYER_INDEX) {
            handle_player_hits(self, &hits[(size_t)i * MAX_HITS], found[i]);
        } else if (self->moved[i].crushed) {
            report(self, "lost a crate");
            send_home(self, i);
        }
        /* The world has the movers too, for the bullets and the drawing. */
        const bp_box shape = {0, 0, mover->extent.x, mover->extent.y};
        place_thing(self, i, shifted(shape, mover->position.x, mover->position.y));
    }
}
