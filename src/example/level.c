/* The map, and the things in it that move by the clock: the lift, the crusher and the drones. */
#include "game.h"

/* clang-format off */
static const char map[ROWS][COLUMNS + 1] = {
    "################################",
    "#                       V      #",
    "#               o    o         #",
    "#                             o#",
    "# F   D                        #",
    "#########  ====  ===  ###>>>   #",
    "######                  ####   #",
    "###                       ##   #",
    "#                              #",
    "#            o o               #",
    "#           =====              #",
    "#                              #",
    "#      o o        ##           #",
    "#     =====     #####          #",
    "#               #####          #",
    "# P__            o o    D  C   #",
    "############################L  #",
    "################################",
};
/* clang-format on */

static const float lift_travel = 11 * TILE;
static const float crusher_travel = 3 * TILE;
static const float drone_reach = 45; /* to each side of its home */

bool is_solid(char kind) {
    return kind == WALL || kind == STEP || kind == LIFT || kind == CONVEYOR || kind == CRUSHER ||
           kind == CRATE;
}

/* A thing's box, in pixels from the top left corner of its tile. */
static bp_box shape_of(char kind) {
    switch (kind) {
    case PLAYER:
        return (bp_box){0, 0, 20, TILE}; /* exactly as tall as the tunnel */
    case STEP:
        return (bp_box){0, TILE - 8, TILE, TILE};
    case CRUSHER:
        return (bp_box){0, -crusher_travel, TILE, TILE};
    case LEDGE:
        return (bp_box){0, 0, TILE, 6};
    case LIFT:
        return (bp_box){0, 0, 3 * TILE, 12};
    case COIN:
        return (bp_box){7, 7, 23, 23};
    case DRONE:
        return (bp_box){0, 2, 28, 22};
    case FLAG:
        return (bp_box){8, -20, 12, TILE};
    default:
        return (bp_box){0, 0, TILE, TILE};
    }
}

/* The share of its travel that the lift has made. The wave goes a little past 0 and 1, so the clamp
 * makes the lift wait at each end. */
static float lift_progress(float seconds) {
    const float wave = 0.5F - 0.6F * SDL_cosf(seconds);
    return SDL_clamp(wave, 0, 1);
}

/* The share of its travel that the crusher has made. The crusher is three times as quick as the
 * lift, and waits at the top for half the time. */
static float crusher_progress(float seconds) {
    const float wave = -1.2F * SDL_cosf(3 * seconds);
    return SDL_clamp(wave, 0, 1);
}

static bp_box box_at_frame(const thing *one, uint32_t frame) {
    const float seconds = (float)frame / FRAMES_PER_SECOND;
    switch (one->kind) {
    case LIFT:
        return shifted(one->home, 0, -lift_travel * lift_progress(seconds));
    case CRUSHER:
        return shifted(one->home, 0, crusher_travel * crusher_progress(seconds));
    case DRONE:
        return shifted(one->home, drone_reach * SDL_cosf(seconds), 0);
    default:
        return one->home;
    }
}

void place_thing(game *self, uint32_t index, bp_box box) {
    /* The game learns of collisions from the hits of moves and casts, so the world need not find
     * contacts between its boxes. */
    const bp_filter no_contacts = {.layers = 1, .mask = 0};
    check_status(bp_set_box(self->world, index, box, &no_contacts));
}

static void add_things(game *self, const char *kinds) {
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const char kind = map[row][column];
            if (!SDL_strchr(kinds, kind)) {
                continue;
            }
            const bp_box home =
                shifted(shape_of(kind), (float)(column * TILE), (float)(row * TILE));
            const thing added = {.kind = kind, .home = home};
            self->things[self->thing_count] = added;
            place_thing(self, self->thing_count, box_at_frame(&added, 0));
            self->thing_count++;
            if (kind == COIN) {
                self->all_coins++;
            }
        }
    }
}

void load_level(game *self) {
    check_status(bp_create_world(NULL, &self->world));
    add_things(self, (char[]){PLAYER, '\0'});
    add_things(self, (char[]){CRATE, '\0'});
    self->mover_count = self->thing_count;
    SDL_assert_release(self->mover_count <= MAX_MOVERS);
    /* Things are drawn in this order, so the crusher slides behind the walls. */
    add_things(self, (char[]){CRUSHER, '\0'});
    add_things(self, (char[]){WALL, STEP, LEDGE, LIFT, CONVEYOR, COIN, DRONE, FLAG, '\0'});
}

void move_machines(game *self) {
    /* The world is stepped only so that bp_get_box measures each box's motion from now. The events
     * are not used. */
    bp_events events;
    check_status(bp_step_world(self->world, &events));
    for (uint32_t i = 0; i < self->thing_count; i++) {
        const thing *one = &self->things[i];
        if (one->kind == LIFT || one->kind == CRUSHER || one->kind == DRONE) {
            place_thing(self, i, box_at_frame(one, self->frame));
        }
    }
}

void remove_thing(game *self, uint32_t index) {
    self->things[index].kind = EMPTY;
    check_status(bp_remove_box(self->world, index));
}
