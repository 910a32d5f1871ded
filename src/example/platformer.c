/* A small platformer that uses only broadphase.h and SDL2. `platformer SCRIPT [PICTURE.bmp]` plays
 * with no window: the script "r20 rj1 5" holds right for 20 frames, adds jump for 1, and waits 5.
 */
#include <SDL.h>
#include <broadphase.h>
#include <stdio.h>
#include <stdlib.h>

enum { TILE = 30, COLUMNS = 32, ROWS = 18, MAX_THINGS = COLUMNS * ROWS, MAX_BULLETS = 8 };
enum { WALL = '#', LEDGE = '=', LIFT = 'L', COIN = 'o', DRONE = 'D', FLAG = 'F', GONE = ' ' };
enum { GROUND = 0x0e1320, PANEL = 0x1a2133, RAISED = 0x273149, LINE = 0x66749c, TEXT = 0xeef2fb };
enum { BLUE = 0x4c8dff, RED = 0xff4545, GOLD = 0xffd166, GREEN = 0x4ade9b };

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
    bp_box home; /* where the map puts it */
    bp_point moved;
} thing;

typedef struct bullet {
    bp_box box;
    bp_point move; /* 0,0 if it is not in flight */
} bullet;

typedef struct keys {
    bool left, right, jump, fire;
} keys;

static const bp_point start = {2 * TILE, 15 * TILE};
static const bp_point player_size = {20, TILE}; /* exactly as tall as the tunnel */

static bp_detector *level;
static thing things[MAX_THINGS];
static bp_box boxes[MAX_THINGS];
static bullet bullets[MAX_BULLETS];
static uint32_t count, frame, next_shot, shots, coins, all_coins;
static bp_moved player;
static float fall, facing = 1;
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

static bp_box shifted(bp_box box, float x, float y) {
    return (bp_box){box.min_x + x, box.min_y + y, box.max_x + x, box.max_y + y};
}

static void report(const char *event) {
    printf("%s at %g,%g\n", event, (double)player.position.x, (double)player.position.y);
}

static void load_level(void) {
    static const bp_box shapes[] = {
        [WALL] = {0, 0, TILE, TILE}, [LEDGE] = {0, 0, TILE, 6}, [LIFT] = {0, 0, 3 * TILE, 12},
        [COIN] = {7, 7, 23, 23},     [DRONE] = {0, 2, 28, 22},  [FLAG] = {8, -20, 12, TILE}};
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            const char kind = map[y][x];
            if (kind != GONE) {
                boxes[count] = shifted(shapes[(int)kind], (float)(x * TILE), (float)(y * TILE));
                things[count] = (thing){.kind = kind, .home = boxes[count]};
                count++;
                all_coins += kind == COIN;
            }
        }
    }
    player = (bp_moved){.position = start, .ground = BP_NONE};
    check_status(bp_create(NULL, &level));
}

static void move_things(void) {
    const float swing = SDL_cosf((float)frame / 60);
    for (uint32_t i = 0; i < count; i++) {
        /* The lift waits at each end of its run. */
        const float rise = things[i].kind == LIFT ? SDL_clamp(0.5F - 0.6F * swing, 0, 1) : 0;
        const float patrol = things[i].kind == DRONE ? 45 * swing : 0;
        const bp_box box = shifted(things[i].home, patrol, -11 * TILE * rise);
        things[i].moved = (bp_point){box.min_x - boxes[i].min_x, box.min_y - boxes[i].min_y};
        boxes[i] = box;
    }
    check_status(bp_update(level, boxes, count));
}

static bp_response respond(void *user, uint32_t index, bp_point *moved) {
    (void)user;
    const char kind = things[index].kind;
    *moved = things[index].moved;
    if (kind == WALL || kind == LIFT) {
        return BP_SLIDE;
    }
    return kind == LEDGE ? BP_ONE_WAY : BP_CROSS;
}

static void move_player(keys held) {
    const float run = (float)(held.right - held.left);
    facing = run != 0 ? run : facing;
    fall = held.jump && player.ground != BP_NONE ? -11.5F : SDL_min(fall + 0.6F, 14);
    const bp_mover mover = {.size = sizeof mover,
                            .position = player.position,
                            .extent = player_size,
                            .move = {4 * run, fall},
                            .respond = respond};
    bp_cast_hit hits[8];
    size_t found;
    check_status(bp_move_box(level, &mover, &player, hits, SDL_arraysize(hits), &found));
    fall = player.sides & (BP_SIDE_MIN_Y | BP_SIDE_MAX_Y) ? 0 : fall;

    bool is_hurt = player.crushed;
    for (size_t i = 0; i < found; i++) {
        thing *met = &things[hits[i].index];
        is_hurt |= met->kind == DRONE;
        if (met->kind == COIN) {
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
        player = (bp_moved){.position = start, .ground = BP_NONE};
    }
}

static bool is_solid(void *user, const bp_cast_hit *hit) {
    return respond(user, hit->index, &(bp_point){0, 0}) == BP_SLIDE;
}

/* A cast finds the first wall. A drone moves too, so it needs the time of impact. */
static void move_bullet(bullet *shot) {
    const bp_cast cast = {sizeof cast, .box = shot->box, .move = shot->move, .accept = is_solid};
    bp_cast_hit first = {.index = BP_NONE, .fraction = 1};
    check_status(bp_cast_box(level, &cast, &first, 1, &(size_t){0}));
    for (uint32_t i = 0; i < count; i++) {
        const bp_point moved = things[i].moved;
        bp_cast_hit hit;
        if (things[i].kind == DRONE &&
            bp_time_of_impact(shot->box, shot->move, shifted(boxes[i], -moved.x, -moved.y), moved,
                              &hit) &&
            hit.fraction < first.fraction) {
            first = (bp_cast_hit){.index = i, .fraction = hit.fraction};
        }
    }
    shot->box = shifted(shot->box, shot->move.x, shot->move.y);
    shot->move = first.index == BP_NONE ? shot->move : (bp_point){0, 0};
    if (first.index != BP_NONE && things[first.index].kind == DRONE) {
        things[first.index].kind = GONE;
        report("shot a drone");
    }
}

static void step(keys held) {
    frame++;
    move_things();
    move_player(held);
    if (held.fire && frame >= next_shot) {
        const bp_box box = shifted((bp_box){4, 12, 16, 16}, player.position.x, player.position.y);
        bullets[shots++ % MAX_BULLETS] = (bullet){box, {16 * facing, 0}};
        next_shot = frame + 8;
    }
    for (bullet *shot = bullets; shot < bullets + MAX_BULLETS; shot++) {
        if (shot->move.x != 0) {
            move_bullet(shot);
        }
    }
}

/* Fills `part`, given relative to `at`, a row at a time. The ends of each row are blended. */
static void fill(SDL_Renderer *screen, bp_box at, bp_box part, float radius, uint32_t colour) {
    const bp_box box = shifted(part, SDL_roundf(at.min_x), SDL_roundf(at.min_y));
    const float height = box.max_y - box.min_y;
    for (int row = 0; row < (int)height; row++) {
        const float from_end = SDL_min((float)row + 0.5F, height - (float)row - 0.5F);
        const float rise = SDL_max(radius - from_end, 0);
        const float inset = radius - SDL_sqrtf(radius * radius - rise * rise);
        for (int pass = 0; pass < 2; pass++) {
            const float edge = pass ? SDL_ceilf(inset) : SDL_floorf(inset);
            const float alpha = pass ? 1 : SDL_ceilf(inset) - inset;
            SDL_SetRenderDrawColor(screen, (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                                   (Uint8)colour, (Uint8)(255 * alpha));
            SDL_RenderFillRectF(screen, &(SDL_FRect){box.min_x + edge, box.min_y + (float)row,
                                                     box.max_x - box.min_x - 2 * edge, 1});
        }
    }
}

static void draw(SDL_Renderer *screen) {
    static const struct {
        char kind;
        bp_box part;
        float radius;
        uint32_t colour;
    } parts[] = {{WALL, {0, 0, 30, 30}, 0, PANEL},   {WALL, {1, 1, 29, 29}, 4, RAISED},
                 {LEDGE, {1, 0, 29, 6}, 3, BLUE},    {LIFT, {0, 0, 90, 12}, 4, GREEN},
                 {LIFT, {30, 5, 60, 7}, 1, GROUND},  {COIN, {0, 0, 16, 16}, 8, GOLD},
                 {COIN, {7, 4, 9, 12}, 1, 0xa15c00}, {DRONE, {0, 0, 28, 20}, 8, RED},
                 {DRONE, {6, 7, 22, 12}, 2, GROUND}, {FLAG, {0, 0, 4, 50}, 2, LINE}};
    const bp_box origin = {0, 0, 0, 0};
    SDL_SetRenderDrawBlendMode(screen, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(screen, GROUND >> 16, GROUND >> 8 & 255, GROUND & 255, 255);
    SDL_RenderClear(screen);
    for (uint32_t i = 0; i < count; i++) {
        for (size_t j = 0; j < SDL_arraysize(parts); j++) {
            if (parts[j].kind == things[i].kind) {
                fill(screen, boxes[i], parts[j].part, parts[j].radius, parts[j].colour);
            }
        }
        if (things[i].kind == FLAG) {
            fill(screen, boxes[i], (bp_box){5, 2, 31, 19}, 3, has_won ? GOLD : GREEN);
        }
    }
    for (const bullet *shot = bullets; shot < bullets + MAX_BULLETS; shot++) {
        fill(screen, shot->box, shot->move.x != 0 ? (bp_box){0, 0, 12, 4} : origin, 2, TEXT);
    }
    const bp_box body = shifted(origin, player.position.x, player.position.y);
    fill(screen, body, (bp_box){0, 0, player_size.x, player_size.y}, 6, has_won ? GOLD : TEXT);
    fill(screen, shifted(body, 3 * facing, 0), (bp_box){5, 7, 8, 13}, 1, GROUND);
    fill(screen, shifted(body, 3 * facing, 0), (bp_box){12, 7, 15, 13}, 1, GROUND);
    fill(screen, origin, (bp_box){34, 3, 42 + 20 * (float)all_coins, 27}, 12, GROUND);
    for (uint32_t i = 0; i < all_coins; i++) {
        fill(screen, shifted(origin, 20 * (float)i, 0), (bp_box){42, 9, 54, 21}, 6,
             i < coins ? GOLD : LINE);
    }
}

static void play_script(const char *script, const char *picture) {
    for (keys held = {0}; *script; script++) {
        check(SDL_strchr("lrjf 0123456789", *script),
              "a script has l, r, j, f and numbers of frames");
        held = (keys){held.left || *script == 'l', held.right || *script == 'r',
                      held.jump || *script == 'j', held.fire || *script == 'f'};
        if (SDL_isdigit(*script)) {
            char *end;
            for (long frames = SDL_strtol(script, &end, 10); frames > 0; frames--) {
                step(held);
            }
            held = (keys){0};
            script = end - 1;
        }
    }
    report("ended");
    if (picture) {
        SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, COLUMNS * TILE, ROWS * TILE, 32,
                                                            SDL_PIXELFORMAT_RGB888);
        SDL_Renderer *screen = SDL_CreateSoftwareRenderer(image);
        draw(screen);
        SDL_RenderPresent(screen);
        check(screen && SDL_SaveBMP(image, picture) == 0, "cannot save the picture");
        SDL_DestroyRenderer(screen);
        SDL_FreeSurface(image);
    }
}

static void play_in_window(void) {
    SDL_Window *window = NULL;
    SDL_Renderer *screen = NULL;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    const bool is_open =
        SDL_Init(SDL_INIT_VIDEO) == 0 &&
        SDL_CreateWindowAndRenderer(COLUMNS * TILE, ROWS * TILE, 0, &window, &screen) == 0;
    check(is_open, SDL_GetError());
    SDL_SetWindowTitle(window, "Take every coin to the flag. Arrows run and jump, Space fires");
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    /* The game takes 60 steps a second on any display, and skips the time of a long pause. */
    for (double stepped_ms = 0; !SDL_QuitRequested() && !down[SDL_SCANCODE_ESCAPE]; SDL_Delay(1)) {
        const double now_ms = (double)SDL_GetTicks64();
        stepped_ms = SDL_max(stepped_ms, now_ms - 100);
        while (stepped_ms < now_ms) {
            stepped_ms += 1000.0 / 60;
            step((keys){down[SDL_SCANCODE_LEFT], down[SDL_SCANCODE_RIGHT], down[SDL_SCANCODE_UP],
                        down[SDL_SCANCODE_SPACE]});
        }
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
        draw(screen);
        SDL_RenderPresent(screen);
    }
    SDL_Quit();
}

int main(int argc, char **argv) {
    load_level();
    if (argc > 1) {
        play_script(argv[1], argv[2]);
    } else {
        play_in_window();
    }
    bp_destroy(level);
    return 0;
}
