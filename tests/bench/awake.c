/* The section on worlds in which a changing few boxes are awake. */
#include "awake_game.h"
#include "rng.h"
#include "sections.h"
#include "text.h"

#include <math.h>
#include <stdio.h>

enum { ROUNDS = 3, TIMED_EDITS = 20000 };

/* With more awake than this, the grid and Box2D would take minutes. */
enum { MOST_AWAKE_FOR_ALL = 20000 };

static const way *const ways[] = {&by_world, &by_rebuilding, &by_loose_grid, &by_box2d};
enum { WAYS = COUNT_OF(ways), OUR_WAYS = 2 };

/* What is measured of a world besides its frames. */
typedef struct world_figures {
    double queries_after_step, queries_before_step; /* over the time in a fresh detector */
    size_t bytes;
    double edit_ms[TIMED_EDITS]; /* the least time so far of each edit and its query */
} world_figures;

static double query_ratio_to_fresh(const player *self) {
    bp_detector *fresh = make_detector(BP_METHOD_BANDS);
    require(bp_update(fresh, self->game.boxes, self->game.count) == BP_OK, "updating");
    const double ratio = query_ratio(&self->game, bp_world_detector(self->state), fresh);
    bp_destroy(fresh);
    return ratio;
}

static void measure_world(player *self, world_figures *figures) {
    figures->bytes = bp_memory_used(bp_world_detector(self->state));
    figures->queries_after_step = query_ratio_to_fresh(self);
    move_the_awake(&self->game, GAME_FRAMES);
    set_awake_boxes(self->state, &self->game);
    figures->queries_before_step = query_ratio_to_fresh(self);
}

/* Sends each box in turn to another's place, and asks what is there. */
static void time_edits(const player *self, world_figures *figures) {
    const size_t count = self->game.count;
    for (uint32_t i = 0; i < TIMED_EDITS; i++) {
        const bp_box box = self->game.boxes[mix_bits(i) % count];
        const question asked = {
            ASK_REGION, {box.min_x, box.min_y}, {box.max_x, box.max_y}, BP_ALL_LAYERS};
        const double begun = now_ms();
        require(bp_set_box(self->state, (uint32_t)(i % count), box, NULL) == BP_OK,
                "setting a box");
        require(ask_detector(bp_world_detector(self->state), &asked) > 0, "finding that box");
        figures->edit_ms[i] = fmin(figures->edit_ms[i], now_ms() - begun);
    }
}

static void play_rounds(game_settings settings, player *players, size_t count,
                        world_figures *figures) {
    for (size_t i = 0; i < TIMED_EDITS; i++) {
        figures->edit_ms[i] = INFINITY;
    }
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            start_game(&players[i], settings);
        }
        play_game(players, count);
        if (round == 0) {
            measure_world(&players[0], figures);
        }
        time_edits(&players[0], figures);
        for (size_t i = 0; i < count; i++) {
            end_game(&players[i]);
        }
    }
}

static void print_row(const char *scene_name, game_settings settings) {
    static world_figures figures;
    player players[WAYS];
    for (size_t i = 0; i < WAYS; i++) {
        players[i] = new_player(ways[i]);
    }
    const size_t count = settings.awake_count <= MOST_AWAKE_FOR_ALL ? WAYS : OUR_WAYS;
    play_rounds(settings, players, count, &figures);

    const size_t boxes = settings.scene->count;
    printf("| %s %s | %g px | %s |", scene_name, format_number(boxes).text, (double)settings.speed,
           format_percent((double)settings.awake_count / (double)boxes).text);
    for (size_t i = 0; i < WAYS; i++) {
        if (i < count) {
            printf(" %s / %s", format_duration(mean_frame(&players[i])).text,
                   format_duration(worst_frame(&players[i])).text);
        }
        printf(" |");
    }
    double slowest_edit = 0;
    for (size_t i = 0; i < TIMED_EDITS; i++) {
        slowest_edit = fmax(slowest_edit, figures.edit_ms[i]);
    }
    printf(" %.1fx / %.1fx | %s | %zu |\n", figures.queries_after_step, figures.queries_before_step,
           format_duration(slowest_edit).text, figures.bytes / boxes);
}

static void print_rows(const char *scene_name, size_t boxes) {
    static const float speeds[] = {1, 4, 40};
    static const size_t awake_in_a_thousand[] = {1, 10, 100, 300, 1000};
    world scene = make_scene(scene_name, boxes);
    for (size_t speed = 0; speed < COUNT_OF(speeds); speed++) {
        for (size_t share = 0; share < COUNT_OF(awake_in_a_thousand); share++) {
            const size_t awake_count = boxes * awake_in_a_thousand[share] / 1000;
            print_row(scene_name, (game_settings){&scene, awake_count, speeds[speed]});
        }
    }
    world_free(&scene);
}

void bench_awake(void) {
    static const char *const scenes[] = {"uniform", "clusters"};
    static const size_t counts[] = {2000, 10000, 200000};
    printf("| Scene | Speed | Awake |");
    for (size_t i = 0; i < WAYS; i++) {
        printf(" %s, mean / worst |", ways[i]->name);
    }
    puts(" Queries after / before a step | Slowest edit and query | Bytes a box |");
    puts("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (size_t scene = 0; scene < COUNT_OF(scenes); scene++) {
        for (size_t count = 0; count < COUNT_OF(counts); count++) {
            print_rows(scenes[scene], counts[count]);
        }
    }
}
