/* The player's bullets. */
#include "game.h"

enum { FRAMES_BETWEEN_SHOTS = 8 };
static const float bullet_speed = 16;

static bool stops_bullets(void *user, const bp_cast_hit *hit) {
    const game *self = user;
    return is_solid(self->things[hit->index].kind);
}

/* The index of the first thing that the bullet hits in this frame, or BP_NONE. A cast finds the
 * first solid. Drones are tested with bp_time_of_impact, which allows for their own motion
 * too. */
static uint32_t first_thing_hit(game *self, const bullet *shot) {
    const bp_cast cast = {.size = sizeof cast,
                          .box = shot->box,
                          .move = shot->move,
                          .accept = stops_bullets,
                          .user = self};
    bp_cast_hit first = {.index = BP_NONE, .fraction = 1};
    size_t found;
    check_status(bp_cast_box(bp_world_detector(self->world), &cast, &first, /*wanted=*/1, &found));
    for (uint32_t i = 0; i < self->thing_count; i++) {
        if (self->things[i].kind != DRONE) {
            continue;
        }
        bp_box drone;
        bp_point moved;
        bp_get_box(self->world, i, &drone, NULL, &moved);
        const bp_box drone_before = shifted(drone, -moved.x, -moved.y);
        bp_cast_hit hit;
        const bool meets = bp_time_of_impact(shot->box, shot->move, drone_before, moved, &hit);
        if (meets && hit.fraction < first.fraction) {
            first.index = i;
            first.fraction = hit.fraction;
        }
    }
    return first.index;
}

static void move_bullet(game *self, bullet *shot) {
    const uint32_t hit = first_thing_hit(self, shot);
    shot->box = shifted(shot->box, shot->move.x, shot->move.y);
    if (hit == BP_NONE) {
        return;
    }
    shot->is_flying = false;
    if (self->things[hit].kind == DRONE) {
        remove_thing(self, hit);
        report(self, "shot a drone");
    }
}

/* A new bullet takes the place of the oldest. */
static void fire(game *self) {
    const bp_point player = self->movers[PLAYER_INDEX].position;
    const bp_box muzzle = {4, 12, 16, 16}; /* from the player's top left corner */
    self->bullets[self->shots_fired % MAX_BULLETS] =
        (bullet){.box = shifted(muzzle, player.x, player.y),
                 .move = {bullet_speed * self->facing, 0},
                 .is_flying = true};
    self->shots_fired++;
    self->next_shot_frame = self->frame + FRAMES_BETWEEN_SHOTS;
}

void move_bullets(game *self, keys held) {
    if (held.fire && self->frame >= self->next_shot_frame) {
        fire(self);
    }
    for (int i = 0; i < MAX_BULLETS; i++) {
        bullet *shot = &self->bullets[i];
        if (shot->is_flying) {
            move_bullet(self, shot);
        }
    }
}
