#include "awake_game.h"

#include "rng.h"

#include <math.h>
#include <stdlib.h>

enum { FRAMES_AWAKE = 50, FRAMES_PER_TURN = 10, QUERY_TURNS = 20, QUERIES_PER_TURN = 2000 };

player new_player(const way *chosen) {
    player made = {.way = chosen};
    for (size_t frame = 0; frame < GAME_FRAMES; frame++) {
        made.ms[frame] = INFINITY;
    }
    return made;
}

void start_game(player *self, game_settings settings) {
    const size_t count = settings.scene->count;
    game *played = &self->game;
    *played = (game){.settings = settings,
                     .count = count,
                     .boxes = calloc(count, sizeof(bp_box)),
                     .velocities = calloc(count, sizeof(bp_point)),
                     .awake = calloc(count, sizeof(uint32_t)),
                     .awake_count = count};
    require(played->boxes && played->velocities && played->awake, "allocating a game");
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t bits = mix_bits(i);
        played->boxes[i] = settings.scene->boxes[i];
        played->velocities[i].x = ((float)(bits & 255) / 128 - 1) * settings.speed;
        played->velocities[i].y = ((float)(bits >> 8 & 255) / 128 - 1) * settings.speed;
        played->awake[i] = i;
    }
    self->state = self->way->open(played);
    self->way->find_events(self->state, played);
    played->awake_count = settings.awake_count;
}

void end_game(player *self) {
    self->way->close(self->state);
    free(self->game.boxes);
    free(self->game.velocities);
    free(self->game.awake);
}

static bp_box walls_of(const world *scene, uint32_t index) {
    if (!scene->enclosure_of || scene->enclosure_of[index] == NO_ENCLOSURE) {
        return scene->bounds;
    }
    return scene->enclosures[scene->enclosure_of[index]];
}

/* The awake are a window that slides along the boxes, whose order has nothing to do with where
 * they are. Each keeps its own speed, and bounces off the scene's walls. */
void move_the_awake(game *self, size_t frame) {
    const size_t first = frame * self->awake_count / FRAMES_AWAKE;
    for (size_t i = 0; i < self->awake_count; i++) {
        const uint32_t index = (uint32_t)((first + i) % self->count);
        const bp_box walls = walls_of(self->settings.scene, index);
        const bp_box box = self->boxes[index];
        bp_point *velocity = &self->velocities[index];
        if (box.min_x + velocity->x < walls.min_x || box.max_x + velocity->x > walls.max_x) {
            velocity->x = -velocity->x;
        }
        if (box.min_y + velocity->y < walls.min_y || box.max_y + velocity->y > walls.max_y) {
            velocity->y = -velocity->y;
        }
        self->boxes[index] = (bp_box){box.min_x + velocity->x, box.min_y + velocity->y,
                                      box.max_x + velocity->x, box.max_y + velocity->y};
        self->awake[i] = index;
    }
}

/* Returns a hash of the events. */
static uint64_t take_turn(player *self, size_t first_frame) {
    uint64_t hash = 0;
    for (size_t frame = first_frame; frame < first_frame + FRAMES_PER_TURN; frame++) {
        move_the_awake(&self->game, frame);
        const double begun = now_ms();
        const uint64_t events = self->way->find_events(self->state, &self->game);
        self->ms[frame] = fmin(self->ms[frame], now_ms() - begun);
        hash = mix_bits(hash + events);
    }
    return hash;
}

void play_game(player *players, size_t count) {
    for (size_t frame = 0; frame < GAME_FRAMES; frame += FRAMES_PER_TURN) {
        const uint64_t expected = take_turn(&players[0], frame);
        for (size_t i = 1; i < count; i++) {
            require(take_turn(&players[i], frame) == expected, "the same events");
        }
    }
}

double mean_frame(const player *self) {
    double sum = 0;
    for (size_t frame = 0; frame < GAME_FRAMES; frame++) {
        sum += self->ms[frame];
    }
    return sum / GAME_FRAMES;
}

double worst_frame(const player *self) {
    double worst = 0;
    for (size_t frame = 0; frame < GAME_FRAMES; frame++) {
        worst = fmax(worst, self->ms[frame]);
    }
    return worst;
}

/* Adds the time that a turn of queries takes to *ms, and returns the sum of its answers. */
static uint64_t ask_for_a_turn(const game *played, const bp_detector *detector, question_kind kind,
                               size_t turn, double *ms) {
    uint64_t answers = 0;
    const double begun = now_ms();
    for (size_t i = 0; i < QUERIES_PER_TURN; i++) {
        const bp_box box = played->boxes[mix_bits(turn * QUERIES_PER_TURN + i) % played->count];
        const bp_point from = {box.min_x - 20, box.min_y - 20};
        const bp_point to = {from.x + (kind == ASK_RAY ? 1000.0F : 50.0F), from.y + 50};
        answers += ask_detector(detector, &(question){kind, from, to, BP_ALL_LAYERS});
    }
    *ms += now_ms() - begun;
    return answers;
}

double query_ratio(const game *played, const bp_detector *first, const bp_detector *second) {
    double highest = 0;
    for (question_kind kind = ASK_REGION; kind <= ASK_NEAREST; kind++) {
        double first_ms = 0;
        double second_ms = 0;
        for (size_t turn = 0; turn < QUERY_TURNS; turn++) {
            const uint64_t answers = ask_for_a_turn(played, first, kind, turn, &first_ms);
            require(ask_for_a_turn(played, second, kind, turn, &second_ms) == answers,
                    "the same answers");
        }
        highest = fmax(highest, first_ms / second_ms);
    }
    return highest;
}
