/* The section on a big world where a changing few boxes are awake. */
#include "question.h"
#include "rng.h"
#include "sections.h"
#include "text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { BOXES = 200000, FRAMES_AWAKE = 50, FRAMES_PER_TURN = 25 };

/* The recipe of docs/library.md. */
typedef struct sleepy_world {
    bp_box boxes[BOXES], moved[BOXES];
    uint32_t moved_index[BOXES];
    bool is_stale[BOXES];
    size_t moved_count, debt;
    bp_detector *snapshot, *recent;
    void *tree; /* the peer's */
    uint64_t answer;
} sleepy_world;

typedef struct few {
    uint32_t indices[BOXES / 10];
    size_t count;
} few;

static bool on_snapshot(void *user, uint32_t index) {
    sleepy_world *self = user;
    self->answer += self->is_stale[index] ? 0 : index + 1;
    return true;
}

static bool on_recent(void *user, uint32_t index) {
    sleepy_world *self = user;
    self->answer += self->moved_index[index] + 1;
    return true;
}

static void ask_about(sleepy_world *self, const few *awake) {
    for (size_t i = 0; i < awake->count; i++) {
        const bp_box box = self->boxes[awake->indices[i]];
        bp_query_region(self->snapshot, box, BP_ALL_LAYERS, on_snapshot, self);
        bp_query_region(self->recent, box, BP_ALL_LAYERS, on_recent, self);
    }
}

static void by_recipe(sleepy_world *self, const few *awake) {
    for (size_t i = 0; i < awake->count; i++) {
        if (!self->is_stale[awake->indices[i]]) {
            self->is_stale[awake->indices[i]] = true;
            self->moved_index[self->moved_count++] = awake->indices[i];
        }
    }
    self->debt += self->moved_count - awake->count;
    if (self->debt >= BOXES) {
        bp_update(self->snapshot, self->boxes, BOXES);
        memset(self->is_stale, 0, sizeof self->is_stale);
        self->moved_count = self->debt = 0;
    }
    for (size_t i = 0; i < self->moved_count; i++) {
        self->moved[i] = self->boxes[self->moved_index[i]];
    }
    bp_update(self->recent, self->moved, self->moved_count);
    ask_about(self, awake);
}

static void by_rebuilding(sleepy_world *self, const few *awake) {
    bp_update(self->snapshot, self->boxes, BOXES);
    ask_about(self, awake);
}

/* In metres of 32 px, for which Box2D's margins are made. */
static bp_point speed_of(uint32_t index) {
    const uint64_t bits = mix_bits(index);
    return (bp_point){((float)(bits & 255) - 128) / 2048, ((float)(bits >> 8 & 255) - 128) / 2048};
}

static void by_box2d(sleepy_world *self, const few *awake) {
    for (size_t i = 0; i < awake->count; i++) {
        box2d_move(self->tree, awake->indices[i], speed_of(awake->indices[i]));
    }
    for (size_t i = 0; i < awake->count; i++) {
        const bp_box box = self->boxes[awake->indices[i]];
        self->answer += ask_box2d(
            self->tree,
            &(question){ASK_REGION, {box.min_x, box.min_y}, {box.max_x, box.max_y}, BP_ALL_LAYERS});
    }
}

/* The awake are a window that slides along a scattered order of the boxes. */
static void move_the_awake(sleepy_world *self, few *awake, size_t frame) {
    for (size_t i = 0; i < awake->count; i++) {
        const uint32_t index = (uint32_t)((frame * awake->count / FRAMES_AWAKE + i) * 7919 % BOXES);
        const bp_point speed = speed_of(index);
        const bp_box box = self->boxes[index];
        self->boxes[index] = (bp_box){box.min_x + speed.x, box.min_y + speed.y, box.max_x + speed.x,
                                      box.max_y + speed.y};
        awake->indices[i] = index;
    }
}

static void open_world(sleepy_world *self, const world *scene) {
    memset(self, 0, sizeof *self);
    for (size_t i = 0; i < BOXES; i++) {
        const bp_box box = scene->boxes[i];
        self->boxes[i] = (bp_box){box.min_x / 32, box.min_y / 32, box.max_x / 32, box.max_y / 32};
    }
    require(bp_create(NULL, &self->snapshot) == BP_OK && bp_create(NULL, &self->recent) == BP_OK &&
                bp_update(self->snapshot, self->boxes, BOXES) == BP_OK,
            "building a world");
}

static void print_row(const world *scene, const char *name, size_t count, size_t frames) {
    static void (*const ways[])(sleepy_world *, const few *) = {by_rebuilding, by_box2d, by_recipe};
    static sleepy_world worlds[COUNT_OF(ways)];
    static bp_filter filters[BOXES];
    static few awake;
    awake.count = count;
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        open_world(&worlds[way], scene);
    }
    worlds[1].tree =
        box2d_open(&(layered_boxes){worlds[1].boxes, memset(filters, 0xFF, sizeof filters), BOXES});
    double mean[COUNT_OF(ways)] = {0};
    double worst[COUNT_OF(ways)] = {0};
    for (size_t step = 0; step < frames * COUNT_OF(ways); step++) {
        const size_t turn = step / FRAMES_PER_TURN;
        const size_t way = turn % COUNT_OF(ways);
        move_the_awake(&worlds[way], &awake,
                       turn / COUNT_OF(ways) * FRAMES_PER_TURN + step % FRAMES_PER_TURN);
        const double begun = now_ms();
        ways[way](&worlds[way], &awake);
        const double ms = now_ms() - begun;
        mean[way] += ms / (double)frames;
        worst[way] = fmax(worst[way], ms);
    }
    printf("| %s | %s | %s | %s | %s | %s | %s | %.1fx |\n", name,
           format_percent((double)count / BOXES).text, format_duration(mean[0]).text,
           format_duration(mean[1]).text, format_duration(worst[1]).text,
           format_duration(mean[2]).text, format_duration(worst[2]).text, mean[1] / mean[2]);
    box2d_close(worlds[1].tree);
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        require(worlds[way].answer == worlds[0].answer, "the same contacts");
        bp_destroy(worlds[way].snapshot);
        bp_destroy(worlds[way].recent);
    }
}

void bench_awake(void) {
    static const char *const scenes[] = {"uniform", "clusters"};
    puts("| Scene | Awake | Rebuilding all | Box2D | worst | The recipe | worst | Lead |\n"
         "|---|--:|--:|--:|--:|--:|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        world scene = make_scene(scenes[i], BOXES);
        /* Each is long enough for the recipe to take new snapshots. */
        print_row(&scene, scenes[i], BOXES / 1000, 650);
        print_row(&scene, scenes[i], BOXES / 100, 225);
        print_row(&scene, scenes[i], BOXES / 10, 75);
        world_free(&scene);
    }
}
