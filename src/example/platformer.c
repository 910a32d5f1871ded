/* A small platformer that uses only broadphase.h and SDL2. `platformer SCRIPT [PICTURE.bmp]` plays
 * with no window: the script "r20 rj1 5" holds right for 20 frames, adds jump for 1, and waits 5.
 */
#include <SDL.h>
#include <broadphase.h>
#include <stdio.h>
#include <stdlib.h>

enum { TILE = 30, COLUMNS = 32, ROWS = 18, MAX_THINGS = COLUMNS * ROWS, MAX_BULLETS = 8 };
enum { WALL = '#', LEDGE = '=', LIFT = 'L', COIN = 'o', DRONE = 'D', FLAG = 'F', GONE = ' ' };
enum { BACKGROUND = 0x0e1320, MORTAR = 0x1a2133, BRICK = 0x273149, GREY = 0x66749c };
enum { WHITE = 0xeef2fb, BLUE = 0x4c8dff, RED = 0xff4545, GREEN = 0x4ade9b };
enum { GOLD = 0xffd166, BROWN = 0xa15c00 };
enum { FRAMES_PER_SECOND = 60, FRAMES_BETWEEN_SHOTS = 8, LONGEST_CATCH_UP_MS = 100 };

/* clang-format off */
static const char map[ROWS][COLUMNS + 1] = {
    "################################",
    "#                              #",
    "#               o    o         #",
    "#                              #",
    "# F   D                        #",
    "#########  ====  ===  ######   #",
    "######                  ####   #",
    "###                       ##   #",
    "#                              #",
    "#            o o               #",
    "#           =====              #",
    "#                              #",
    "#      o o        ##           #",
    "#     =====     #####          #",
    "#               #####          #",
    "#                o o     D     #",
    "############################L  #",
    "################################",
};
/* clang-format on */

typedef struct thing {
    char kind;
    bp_box home;    /* where the map puts it */
    bp_point moved; /* in this frame */
} thing;

typedef struct bullet {
    bp_box box;
    bp_point move;
    bool is_flying;
} bullet;

typedef struct keys {
    bool left, right, jump, fire;
} keys;

static const bp_point start = {2 * TILE, 15 * TILE};
static const bp_point player_size = {20, TILE}; /* exactly as tall as the tunnel */

/* Distances are in pixels, and times are in frames. */
static const float run_speed = 4;
static const float jump_speed = 11.5F;
static const float gravity = 0.6F;
static const float max_fall_speed = 14;
static const float bullet_speed = 16;
static const float lift_travel = 11 * TILE;
static const float drone_reach = 45; /* to each side of its home */

static bp_detector *level;
static thing things[MAX_THINGS];
static bp_box boxes[MAX_THINGS]; /* where each thing is now */
static uint32_t thing_count;
static bullet bullets[MAX_BULLETS];
static uint32_t frame, next_shot_frame, shots_fired;
static uint32_t coins, all_coins;
static bp_moved player;
static float fall_speed;
static float facing = 1; /* -1 is left, and 1 is right */
static bool has_won;

static void check(bool works, const char *why_not) {
    if (!works) {
        (void)fprintf(stderr, "platformer: %s\n", why_not);
        exit(1);
    }
}

static void check_status(bp_status status) {
    check(status >= 0, bp_status_text(status));
}

static void check_sdl(int result) {
    check(result == 0, SDL_GetError());
}

static bp_box shifted(bp_box box, float x, float y) {
    return (bp_box){box.min_x + x, box.min_y + y, box.max_x + x, box.max_y + y};
}

static void report(const char *event) {
    printf("%s at %g,%g\n", event, (double)player.position.x, (double)player.position.y);
}

static bp_box shape_of(char kind) {
    switch (kind) {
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

static void add_thing(char kind, int column, int row) {
    const bp_box home = shifted(shape_of(kind), (float)(column * TILE), (float)(row * TILE));
    things[thing_count] = (thing){.kind = kind, .home = home};
    boxes[thing_count] = home;
    thing_count++;
    if (kind == COIN) {
        all_coins++;
    }
}

static void send_player_to_start(void) {
    player = (bp_moved){.position = start, .ground = BP_NONE};
}

static void load_level(void) {
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            if (map[row][column] != GONE) {
                add_thing(map[row][column], column, row);
            }
        }
    }
    send_player_to_start();
    check_status(bp_create(NULL, &level));
}

static void move_things(void) {
    const float swing = SDL_cosf((float)frame / FRAMES_PER_SECOND);
    for (uint32_t i = 0; i < thing_count; i++) {
        bp_box box = things[i].home;
        if (things[i].kind == LIFT) {
            /* The clamp makes the lift wait at each end of its run. */
            const float rise = SDL_clamp(0.5F - 0.6F * swing, 0, 1);
            box = shifted(box, 0, -lift_travel * rise);
        } else if (things[i].kind == DRONE) {
            box = shifted(box, drone_reach * swing, 0);
        }
        things[i].moved = (bp_point){box.min_x - boxes[i].min_x, box.min_y - boxes[i].min_y};
        boxes[i] = box;
    }
    check_status(bp_update(level, boxes, thing_count));
}

static bool is_solid(char kind) {
    return kind == WALL || kind == LIFT;
}

static bp_response respond(void *user, uint32_t index, bp_point *moved) {
    (void)user;
    *moved = things[index].moved;
    if (is_solid(things[index].kind)) {
        return BP_SLIDE;
    }
    if (things[index].kind == LEDGE) {
        return BP_ONE_WAY;
    }
    return BP_CROSS;
}

static void move_player(keys held) {
    float run = 0;
    if (held.left != held.right) {
        facing = held.left ? -1 : 1;
        run = facing * run_speed;
    }
    if (held.jump && player.ground != BP_NONE) {
        fall_speed = -jump_speed;
    } else {
        fall_speed = SDL_min(fall_speed + gravity, max_fall_speed);
    }
    const bp_mover mover = {.size = sizeof mover,
                            .position = player.position,
                            .extent = player_size,
                            .move = {run, fall_speed},
                            .respond = respond};
    bp_cast_hit hits[8];
    size_t found;
    check_status(bp_move_box(level, &mover, &player, hits, SDL_arraysize(hits), &found));
    if (player.sides & (BP_SIDE_MIN_Y | BP_SIDE_MAX_Y)) {
        fall_speed = 0;
    }

    bool is_hurt = player.crushed;
    for (size_t i = 0; i < found; i++) {
        thing *met = &things[hits[i].index];
        if (met->kind == DRONE) {
            is_hurt = true;
        } else if (met->kind == COIN) {
            met->kind = GONE;
            coins++;
            report("took a coin");
        } else if (met->kind == FLAG && coins == all_coins && !has_won) {
            has_won = true;
            report("won");
        }
    }
    if (is_hurt) {
        report(player.crushed ? "was crushed" : "met a drone");
        send_player_to_start();
    }
}

static bool stops_bullets(void *user, const bp_cast_hit *hit) {
    (void)user;
    return is_solid(things[hit->index].kind);
}

/* A cast finds the first wall. A drone moves too, so it needs the time of impact. */
static uint32_t first_thing_hit(const bullet *shot) {
    const bp_cast cast = {
        .size = sizeof cast, .box = shot->box, .move = shot->move, .accept = stops_bullets};
    bp_cast_hit first = {.index = BP_NONE, .fraction = 1};
    size_t found;
    check_status(bp_cast_box(level, &cast, &first, 1, &found));
    for (uint32_t i = 0; i < thing_count; i++) {
        if (things[i].kind != DRONE) {
            continue;
        }
        const bp_point moved = things[i].moved;
        const bp_box drone_before = shifted(boxes[i], -moved.x, -moved.y);
        bp_cast_hit hit;
        const bool meets = bp_time_of_impact(shot->box, shot->move, drone_before, moved, &hit);
        if (meets && hit.fraction < first.fraction) {
            first.index = i;
            first.fraction = hit.fraction;
        }
    }
    return first.index;
}

static void move_bullet(bullet *shot) {
    const uint32_t hit = first_thing_hit(shot);
    shot->box = shifted(shot->box, shot->move.x, shot->move.y);
    if (hit == BP_NONE) {
        return;
    }
    shot->is_flying = false;
    if (things[hit].kind == DRONE) {
        things[hit].kind = GONE;
        report("shot a drone");
    }
}

/* A new bullet takes the place of the oldest. */
static void fire(void) {
    const bp_box muzzle = {4, 12, 16, 16};
    bullets[shots_fired % MAX_BULLETS] =
        (bullet){.box = shifted(muzzle, player.position.x, player.position.y),
                 .move = {bullet_speed * facing, 0},
                 .is_flying = true};
    shots_fired++;
    next_shot_frame = frame + FRAMES_BETWEEN_SHOTS;
}

static void step(keys held) {
    frame++;
    move_things();
    move_player(held);
    if (held.fire && frame >= next_shot_frame) {
        fire();
    }
    for (bullet *shot = bullets; shot < bullets + MAX_BULLETS; shot++) {
        if (shot->is_flying) {
            move_bullet(shot);
        }
    }
}

static void set_colour(SDL_Renderer *screen, uint32_t rgb, float opacity) {
    SDL_SetRenderDrawColor(screen, (Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb,
                           (Uint8)(255 * opacity));
}

static void fill_row(SDL_Renderer *screen, bp_box box, int row, float inset) {
    const SDL_FRect line = {.x = box.min_x + inset,
                            .y = box.min_y + (float)row,
                            .w = box.max_x - box.min_x - 2 * inset,
                            .h = 1};
    SDL_RenderFillRectF(screen, &line);
}

/* Fills a rounded rectangle, given relative to `at`. Each row is drawn twice: faintly with the
 * pixels at its ends that it covers in part, and then solidly without them. */
static void fill(SDL_Renderer *screen, bp_box at, bp_box part, float radius, uint32_t colour) {
    const bp_box box = shifted(part, SDL_roundf(at.min_x), SDL_roundf(at.min_y));
    const float height = box.max_y - box.min_y;
    for (int row = 0; row < (int)height; row++) {
        const float from_end = SDL_min((float)row + 0.5F, height - (float)row - 0.5F);
        const float rise = SDL_max(radius - from_end, 0);
        const float inset = radius - SDL_sqrtf(radius * radius - rise * rise);
        set_colour(screen, colour, SDL_ceilf(inset) - inset);
        fill_row(screen, box, row, SDL_floorf(inset));
        set_colour(screen, colour, 1);
        fill_row(screen, box, row, SDL_ceilf(inset));
    }
}

static void draw_thing(SDL_Renderer *screen, char kind, bp_box at) {
    switch (kind) {
    case WALL:
        fill(screen, at, (bp_box){0, 0, 30, 30}, 0, MORTAR);
        fill(screen, at, (bp_box){1, 1, 29, 29}, 4, BRICK);
        break;
    case LEDGE:
        fill(screen, at, (bp_box){1, 0, 29, 6}, 3, BLUE);
        break;
    case LIFT:
        fill(screen, at, (bp_box){0, 0, 90, 12}, 4, GREEN);
        fill(screen, at, (bp_box){30, 5, 60, 7}, 1, BACKGROUND);
        break;
    case COIN:
        fill(screen, at, (bp_box){0, 0, 16, 16}, 8, GOLD);
        fill(screen, at, (bp_box){7, 4, 9, 12}, 1, BROWN);
        break;
    case DRONE:
        fill(screen, at, (bp_box){0, 0, 28, 20}, 8, RED);
        fill(screen, at, (bp_box){6, 7, 22, 12}, 2, BACKGROUND);
        break;
    case FLAG:
        fill(screen, at, (bp_box){0, 0, 4, 50}, 2, GREY);
        fill(screen, at, (bp_box){5, 2, 31, 19}, 3, has_won ? GOLD : GREEN);
        break;
    default:
        break;
    }
}

static void draw_player(SDL_Renderer *screen) {
    const bp_box shape = {0, 0, player_size.x, player_size.y};
    const bp_box body = shifted(shape, player.position.x, player.position.y);
    fill(screen, body, shape, 6, has_won ? GOLD : WHITE);
    const bp_box eyes = shifted(body, 3 * facing, 0);
    fill(screen, eyes, (bp_box){5, 7, 8, 13}, 1, BACKGROUND);
    fill(screen, eyes, (bp_box){12, 7, 15, 13}, 1, BACKGROUND);
}

static void draw_score(SDL_Renderer *screen) {
    const bp_box origin = {0, 0, 0, 0};
    const float spacing = 20;
    fill(screen, origin, (bp_box){34, 3, 42 + spacing * (float)all_coins, 27}, 12, BACKGROUND);
    for (uint32_t i = 0; i < all_coins; i++) {
        const bp_box at = shifted(origin, spacing * (float)i, 0);
        fill(screen, at, (bp_box){42, 9, 54, 21}, 6, i < coins ? GOLD : GREY);
    }
}

static void draw(SDL_Renderer *screen) {
    SDL_SetRenderDrawBlendMode(screen, SDL_BLENDMODE_BLEND);
    set_colour(screen, BACKGROUND, 1);
    SDL_RenderClear(screen);
    for (uint32_t i = 0; i < thing_count; i++) {
        draw_thing(screen, things[i].kind, boxes[i]);
    }
    for (const bullet *shot = bullets; shot < bullets + MAX_BULLETS; shot++) {
        if (shot->is_flying) {
            fill(screen, shot->box, (bp_box){0, 0, 12, 4}, 2, WHITE);
        }
    }
    draw_player(screen);
    draw_score(screen);
    SDL_RenderPresent(screen);
}

static void hold_key(keys *held, char letter) {
    if (letter == 'l') {
        held->left = true;
    } else if (letter == 'r') {
        held->right = true;
    } else if (letter == 'j') {
        held->jump = true;
    } else if (letter == 'f') {
        held->fire = true;
    } else {
        check(letter == ' ', "a script has l, r, j, f and numbers of frames");
    }
}

static void play_script(const char *script) {
    keys held = {0};
    while (*script != '\0') {
        if (SDL_isdigit(*script)) {
            char *after_number;
            const long frames = SDL_strtol(script, &after_number, 10);
            for (long i = 0; i < frames; i++) {
                step(held);
            }
            held = (keys){0};
            script = after_number;
        } else {
            hold_key(&held, *script);
            script++;
        }
    }
    report("ended");
}

static void save_picture(const char *path) {
    SDL_Surface *image =
        SDL_CreateRGBSurfaceWithFormat(0, COLUMNS * TILE, ROWS * TILE, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *screen = SDL_CreateSoftwareRenderer(image);
    check(screen != NULL, "cannot save the picture");
    draw(screen);
    const int saved = SDL_SaveBMP(image, path);
    check(saved == 0, "cannot save the picture");
    SDL_DestroyRenderer(screen);
    SDL_FreeSurface(image);
}

static void play_in_window(void) {
    SDL_Window *window = NULL;
    SDL_Renderer *screen = NULL;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    check_sdl(SDL_Init(SDL_INIT_VIDEO));
    check_sdl(SDL_CreateWindowAndRenderer(COLUMNS * TILE, ROWS * TILE, 0, &window, &screen));
    SDL_SetWindowTitle(window, "Take every coin to the flag. Arrows run and jump, Space fires");
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    /* The game takes 60 steps a second on any display, and skips the time of a long pause. */
    double stepped_ms = 0;
    while (!SDL_QuitRequested() && !down[SDL_SCANCODE_ESCAPE]) {
        const keys held = {.left = down[SDL_SCANCODE_LEFT],
                           .right = down[SDL_SCANCODE_RIGHT],
                           .jump = down[SDL_SCANCODE_UP],
                           .fire = down[SDL_SCANCODE_SPACE]};
        const double now_ms = (double)SDL_GetTicks64();
        stepped_ms = SDL_max(stepped_ms, now_ms - LONGEST_CATCH_UP_MS);
        while (stepped_ms < now_ms) {
            stepped_ms += 1000.0 / FRAMES_PER_SECOND;
            step(held);
        }
        /* The keys are read from their state, so every event but SDL_QUIT is discarded. */
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
        draw(screen);
        SDL_Delay(1);
    }
    SDL_Quit();
}

int main(int argc, char **argv) {
    load_level();
    if (argc > 1) {
        play_script(argv[1]);
        if (argc > 2) {
            save_picture(argv[2]);
        }
    } else {
        play_in_window();
    }
    bp_destroy(level);
    return 0;
}
