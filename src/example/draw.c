/* Drawing the game, with nothing but rounded rectangles. Each call of `fill` gives a rectangle's
 * left, top, right and bottom in pixels, and then the radius of its corners. */
#include "game.h"

enum { BACKGROUND = 0x0e1320, MORTAR = 0x1a2133, BRICK = 0x273149, GREY = 0x66749c };
enum { WHITE = 0xeef2fb, BLUE = 0x4c8dff, RED = 0xff4545, GREEN = 0x4ade9b };
enum { GOLD = 0xffd166, BROWN = 0xa15c00, TAN = 0xd9984a };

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

/* Fills the rounded rectangle `part`, which is relative to the top left of `anchor`. To smooth the
 * corners, each row is drawn twice: first faintly, including the partly covered pixel at each end,
 * and then solidly without those two pixels. */
static void fill(SDL_Renderer *screen, bp_box anchor, bp_box part, float radius, uint32_t colour) {
    const bp_box box = shifted(part, SDL_roundf(anchor.min_x), SDL_roundf(anchor.min_y));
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

/* The marks move at the belt's speed. The arrow shows the belt's direction even in a still
 * picture. */
static void draw_conveyor(const game *self, SDL_Renderer *screen, bp_box anchor) {
    fill(screen, anchor, (bp_box){0, 0, 30, 30}, 0, MORTAR);
    fill(screen, anchor, (bp_box){0, 0, 30, 6}, 0, GREEN);
    const int travel = (int)(conveyor_speed * (float)self->frame);
    const int mark_spacing = 10;
    for (int mark = 0; mark < TILE; mark += mark_spacing) {
        const float x = (float)((mark + travel) % TILE);
        fill(screen, anchor, (bp_box){x, 0, SDL_min(x + 2, TILE), 6}, 0, BACKGROUND);
    }
    const int arrow_width = 7;
    for (int column = 0; column < arrow_width; column++) {
        const float x = (float)column;
        fill(screen, anchor, (bp_box){12 + x, 11 + x, 13 + x, 25 - x}, 0, GREEN);
    }
}

static void draw_crusher(SDL_Renderer *screen, bp_box anchor) {
    fill(screen, anchor, (bp_box){0, 0, 30, 120}, 2, GREY);
    fill(screen, anchor, (bp_box){0, 104, 30, 120}, 2, RED);
    fill(screen, anchor, (bp_box){0, 102, 30, 104}, 0, BACKGROUND);
}

static void draw_crate(SDL_Renderer *screen, bp_box anchor) {
    fill(screen, anchor, (bp_box){0, 0, 30, 30}, 3, BROWN);
    for (int plank = 0; plank < 3; plank++) {
        const float y = (float)(3 + 9 * plank);
        fill(screen, anchor, (bp_box){3, y, 27, y + 6}, 1, TAN);
    }
}

static void draw_thing(const game *self, SDL_Renderer *screen, char kind, bp_box anchor) {
    switch (kind) {
    case WALL:
        fill(screen, anchor, (bp_box){0, 0, 30, 30}, 0, MORTAR);
        fill(screen, anchor, (bp_box){1, 1, 29, 29}, 4, BRICK);
        break;
    case STEP:
        fill(screen, anchor, (bp_box){1, 0, 29, 8}, 2, GREY);
        break;
    case CONVEYOR:
        draw_conveyor(self, screen, anchor);
        break;
    case CRUSHER:
        draw_crusher(screen, anchor);
        break;
    case CRATE:
        draw_crate(screen, anchor);
        break;
    case LEDGE:
        fill(screen, anchor, (bp_box){1, 0, 29, 6}, 3, BLUE);
        break;
    case LIFT:
        fill(screen, anchor, (bp_box){0, 0, 90, 12}, 4, GREEN);
        fill(screen, anchor, (bp_box){30, 5, 60, 7}, 1, BACKGROUND);
        break;
    case COIN:
        fill(screen, anchor, (bp_box){0, 0, 16, 16}, 8, GOLD);
        fill(screen, anchor, (bp_box){7, 4, 9, 12}, 1, BROWN);
        break;
    case DRONE:
        fill(screen, anchor, (bp_box){0, 0, 28, 20}, 8, RED);
        fill(screen, anchor, (bp_box){6, 7, 22, 12}, 2, BACKGROUND);
        break;
    case FLAG:
        fill(screen, anchor, (bp_box){0, 0, 4, 50}, 2, GREY);
        fill(screen, anchor, (bp_box){5, 2, 31, 19}, 3, self->has_won ? GOLD : GREEN);
        break;
    default:
        break;
    }
}

static void draw_player(const game *self, SDL_Renderer *screen) {
    const bp_mover *player = &self->movers[PLAYER_INDEX];
    const bp_box shape = {0, 0, player->extent.x, player->extent.y};
    const bp_box body = shifted(shape, player->position.x, player->position.y);
    fill(screen, body, shape, 6, self->has_won ? GOLD : WHITE);
    const bp_box eyes = shifted(body, 3 * self->facing, 0);
    fill(screen, eyes, (bp_box){5, 7, 8, 13}, 1, BACKGROUND);
    fill(screen, eyes, (bp_box){12, 7, 15, 13}, 1, BACKGROUND);
}

static void draw_score(const game *self, SDL_Renderer *screen) {
    const bp_box origin = {0, 0, 0, 0};
    const float spacing = 20;
    const bp_box backdrop = {34, 3, 42 + spacing * (float)self->all_coins, 27};
    fill(screen, origin, backdrop, 12, BACKGROUND);
    for (uint32_t i = 0; i < self->all_coins; i++) {
        const bp_box anchor = shifted(origin, spacing * (float)i, 0);
        fill(screen, anchor, (bp_box){42, 9, 54, 21}, 6, i < self->coins ? GOLD : GREY);
    }
}

void draw(const game *self, SDL_Renderer *screen) {
    SDL_SetRenderDrawBlendMode(screen, SDL_BLENDMODE_BLEND);
    set_colour(screen, BACKGROUND, 1);
    SDL_RenderClear(screen);
    for (uint32_t i = 0; i < self->thing_count; i++) {
        bp_box box;
        if (bp_get_box(self->world, i, &box, NULL, NULL)) {
            draw_thing(self, screen, self->things[i].kind, box);
        }
    }
    for (int i = 0; i < MAX_BULLETS; i++) {
        const bullet *shot = &self->bullets[i];
        if (shot->is_flying) {
            fill(screen, shot->box, (bp_box){0, 0, 12, 4}, 2, WHITE);
        }
    }
    draw_player(self, screen);
    draw_score(self, screen);
    SDL_RenderPresent(screen);
}
