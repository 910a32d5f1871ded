/* A small platformer that uses only broadphase.h and SDL2. `platformer SCRIPT [PICTURE.bmp]` plays
 * with no window: the script "r20 rj1 5" holds right for 20 frames, adds jump for 1, and waits 5.
 */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_CATCH_UP_MS = 100 };

static void check(bool is_ok, const char *error) {
    if (!is_ok) {
        (void)fprintf(stderr, "platformer: %s\n", error);
        exit(1);
    }
}

void check_status(bp_status status) {
    check(status >= 0, bp_status_text(status));
}

static void check_sdl(int result) {
    check(result == 0, SDL_GetError());
}

void report(const game *self, const char *event) {
    const bp_point player = self->movers[PLAYER_INDEX].position;
    printf("%s at %g,%g\n", event, (double)player.x, (double)player.y);
}

static void step(game *self, keys held) {
    self->frame++;
    move_machines(self);
    move_movers(self, held);
    move_bullets(self, held);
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

static void play_script(game *self, const char *script) {
    keys held = {0};
    while (*script != '\0') {
        if (SDL_isdigit(*script)) {
            char *after_number;
            const long frames = SDL_strtol(script, &after_number, 10);
            for (long i = 0; i < frames; i++) {
                step(self, held);
            }
            held = (keys){0};
            script = after_number;
        } else {
            hold_key(&held, *script);
            script++;
        }
    }
    report(self, "ended");
}

static void save_picture(const game *self, const char *path) {
    SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(/*flags=*/0, COLUMNS * TILE, ROWS * TILE,
                                                        /*depth=*/32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *screen = SDL_CreateSoftwareRenderer(image);
    check(screen != NULL, "cannot save the picture");
    draw(self, screen);
    const int saved = SDL_SaveBMP(image, path);
    check(saved == 0, "cannot save the picture");
    SDL_DestroyRenderer(screen);
    SDL_FreeSurface(image);
}

static void play_in_window(game *self) {
    SDL_Window *window = NULL;
    SDL_Renderer *screen = NULL;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    check_sdl(SDL_Init(SDL_INIT_VIDEO));
    check_sdl(SDL_CreateWindowAndRenderer(COLUMNS * TILE, ROWS * TILE, /*window_flags=*/0, &window,
                                          &screen));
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
            step(self, held);
        }
        /* The keys are read from their state, so every event but SDL_QUIT is discarded. */
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
        draw(self, screen);
        SDL_Delay(1);
    }
    SDL_Quit();
}

int main(int argc, char **argv) {
    static game state;
    load_level(&state);
    load_movers(&state);
    if (argc > 1) {
        play_script(&state, argv[1]);
        if (argc > 2) {
            save_picture(&state, argv[2]);
        }
    } else {
        play_in_window(&state);
    }
    bp_destroy_crowd(state.crowd);
    bp_destroy_world(state.world);
    return 0;
}
