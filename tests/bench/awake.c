/* The section on a big world where a changing few boxes are awake. */
#include "question.h"
#include "rng.h"
#include "sections.h"
#include "text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { BOXES = 200000, FRAMES_AWAKE = 50, FRAMES_PER_TURN = 10, FRAMES = 200, ROUNDS = 3 };
enum { BY_WORLD, BY_REBUILDING, BY_BOX2D, WAYS };

typedef struct game {
    bp_box boxes[BOXES];
    uint32_t awake[BOXES];
    size_t awake_count;
    bp_world *world;
    bp_detector *detector;
    bp_contacts *contacts;
    void *peer;
} game;

static uint64_t hash_events(const bp_events *events) {
    uint64_t sum = 0;
    for (size_t i = 0; i < events->began_count; i++) {
        sum += hash_event(events->began[i].id_a, events->began[i].id_b, true);
    }
    for (size_t i = 0; i < events->ended_count; i++) {
        sum += hash_event(events->ended[i].id_a, events->ended[i].id_b, false);
    }
    return sum;
}

/* Tells one way about the boxes that are awake, and returns a hash of its events. */
static uint64_t find_events(game *self, size_t way) {
    bp_events events;
    if (way == BY_BOX2D) {
        return box2d_find_events(self->peer, self->awake, self->awake_count);
    }
    if (way == BY_REBUILDING) {
        require(bp_update(self->detector, self->boxes, BOXES) == BP_OK &&
                    bp_update_contacts(self->contacts, self->detector, NULL, &events) == BP_OK,
                "tracking");
        return hash_events(&events);
    }
    for (size_t i = 0; i < self->awake_count; i++) {
        require(bp_set_box(self->world, self->awake[i], self->boxes[self->awake[i]], NULL) == BP_OK,
                "setting a box");
    }
    require(bp_step_world(self->world, &events) == BP_OK, "stepping");
    return hash_events(&events);
}

/* The awake are a window that slides along the boxes, whose order has nothing to do with where
 * they are. Each keeps its own speed. */
static void move_the_awake(game *self, size_t frame) {
    for (size_t i = 0; i < self->awake_count; i++) {
        const uint32_t index = (uint32_t)((frame * self->awake_count / FRAMES_AWAKE + i) % BOXES);
        const uint64_t bits = mix_bits(index);
        const float x = (float)(bits & 255) / 128 - 1;
        const float y = (float)(bits >> 8 & 255) / 128 - 1;
        const bp_box box = self->boxes[index];
        self->boxes[index] = (bp_box){box.min_x + x, box.min_y + y, box.max_x + x, box.max_y + y};
        self->awake[i] = index;
    }
}

static void open_game(game *self, const world *scene, size_t way, size_t awake_count) {
    memset(self, 0, sizeof *self);
    memcpy(self->boxes, scene->boxes, sizeof self->boxes);
    self->detector = make_detector(BP_METHOD_BANDS);
    require(bp_create_world(NULL, &self->world) == BP_OK &&
                bp_create_contacts(NULL, &self->contacts) == BP_OK,
            "creating a world");
    self->peer = box2d_open_contacts(self->boxes, BOXES);
    for (; self->awake_count < BOXES; self->awake_count++) {
        self->awake[self->awake_count] = (uint32_t)self->awake_count;
    }
    find_events(self, way);
    self->awake_count = awake_count;
}

static void close_game(game *self) {
    box2d_close_contacts(self->peer);
    bp_destroy_contacts(self->contacts);
    bp_destroy(self->detector);
    bp_destroy_world(self->world);
}

/* Plays the same frames in each way, and keeps each frame's least time so far. */
static void play_round(game *games, size_t ways, double times[WAYS][FRAMES]) {
    uint64_t hashes[WAYS] = {0};
    for (size_t step = 0; step < FRAMES * ways; step++) {
        const size_t way = step / FRAMES_PER_TURN % ways;
        const size_t frame =
            step / FRAMES_PER_TURN / ways * FRAMES_PER_TURN + step % FRAMES_PER_TURN;
        move_the_awake(&games[way], frame);
        const double begun = now_ms();
        hashes[way] = mix_bits(hashes[way] + find_events(&games[way], way));
        times[way][frame] = fmin(times[way][frame], now_ms() - begun);
    }
    for (size_t way = 0; way < ways; way++) {
        require(hashes[way] == hashes[0], "the same events");
    }
}

/* The time of queries in the world over that in a detector that has just been built. */
static double query_ratio(const game *played, const game *rebuilt, question_kind kind) {
    const bp_detector *detectors[2] = {bp_world_detector(played->world), rebuilt->detector};
    double ms[2] = {0, 0};
    uint64_t answers[2] = {0, 0};
    for (size_t turn = 0; turn < 20; turn++) {
        const double begun = now_ms();
        for (size_t i = 0; i < 2000; i++) {
            const bp_box box = played->boxes[mix_bits(turn / 2 * 2000 + i) % BOXES];
            const bp_point from = {box.min_x - 20, box.min_y - 20};
            const bp_point to = {from.x + (kind == ASK_RAY ? 1000.0F : 50.0F), from.y + 50};
            answers[turn % 2] +=
                ask_detector(detectors[turn % 2], &(question){kind, from, to, BP_ALL_LAYERS});
        }
        ms[turn % 2] += now_ms() - begun;
    }
    require(answers[0] == answers[1], "the same answers");
    return ms[0] / ms[1];
}

/* Sends each box in turn to another's place, asks what is there, and keeps each least time. */
static void time_edits(game *self, double *times) {
    for (uint32_t i = 0; i < BOXES; i++) {
        const bp_box box = self->boxes[mix_bits(i) % BOXES];
        const question asked = {
            ASK_REGION, {box.min_x, box.min_y}, {box.max_x, box.max_y}, BP_ALL_LAYERS};
        const double begun = now_ms();
        require(bp_set_box(self->world, i, box, NULL) == BP_OK &&
                    ask_detector(bp_world_detector(self->world), &asked) > 0,
                "finding a box that was set");
        times[i] = fmin(times[i], now_ms() - begun);
    }
}

static double largest(const double *values, size_t count) {
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        most = values[i] > most ? values[i] : most;
    }
    return most;
}

static double mean_of(const double *times) {
    double sum = 0;
    for (size_t i = 0; i < FRAMES; i++) {
        sum += times[i];
    }
    return sum / FRAMES;
}

static void print_row(const world *scene, const char *name, size_t awake_count) {
    static game games[WAYS];
    static double edit_times[BOXES];
    /* With more awake, Box2D would take minutes. */
    const size_t ways = awake_count <= BOXES / 10 ? WAYS : BY_BOX2D;
    double times[WAYS][FRAMES];
    double queries = 0;
    for (size_t i = 0; i < BOXES; i++) {
        edit_times[i] = times[i % WAYS][i % FRAMES] = INFINITY;
    }
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t way = 0; way < ways; way++) {
            open_game(&games[way], scene, way, awake_count);
        }
        play_round(games, ways, times);
        for (int kind = ASK_REGION; round == 0 && kind <= ASK_NEAREST; kind++) {
            queries = fmax(
                queries, query_ratio(&games[BY_WORLD], &games[BY_REBUILDING], (question_kind)kind));
        }
        time_edits(&games[BY_WORLD], edit_times);
        for (size_t way = 0; way < ways; way++) {
            close_game(&games[way]);
        }
    }
    printf("| %s | %s |", name, format_percent((double)awake_count / BOXES).text);
    for (size_t way = 0; way < WAYS; way++) {
        printf(way < ways ? " %s / %s |" : " |", format_duration(mean_of(times[way])).text,
               format_duration(largest(times[way], FRAMES)).text);
    }
    printf(" %.1fx | %s |\n", queries, format_duration(largest(edit_times, BOXES)).text);
}

void bench_awake(void) {
    static const char *const scenes[] = {"uniform", "clusters"};
    static const size_t one_in[] = {1000, 100, 10, 1};
    puts("| Scene | Awake | A world, mean / worst | Rebuilding all | Box2D | Queries | "
         "Slowest edit and query |\n|---|--:|--:|--:|--:|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        world scene = make_scene(scenes[i], BOXES);
        for (size_t share = 0; share < COUNT_OF(one_in); share++) {
            print_row(&scene, scenes[i], BOXES / one_in[share]);
        }
        world_free(&scene);
    }
}
