/* The section on the calls that store pairs, track contacts, or pair two sets. */
#include "layouts.h"
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOXES = 100000, ROUNDS = 15, FRAMES = 4 };

typedef struct game {
    world all;
    bp_box halves[2][BOXES]; /* each box is in one, at random */
    size_t half_counts[2];
    uint64_t ids[BOXES];
    bp_detector *whole, *parts[2];
    bp_contacts *contacts;
} game;

static void update_whole(game *self) {
    require(bp_update(self->whole, self->all.boxes, BOXES) == BP_OK, "updating");
}

static void stream(game *self) {
    find_all_pairs(self->whole, &self->all);
}

static void collect(game *self) {
    const bp_pair *pairs;
    size_t count;
    update_whole(self);
    require(bp_collect_pairs(self->whole, &pairs, &count) == BP_OK, "collecting");
}

static void track(game *self) {
    bp_events events;
    update_whole(self);
    require(bp_update_contacts(self->contacts, self->whole, self->ids, &events) == BP_OK,
            "tracking");
}

static void join(game *self) {
    pair_hashes found = {0};
    const bp_search search = {.size = sizeof search, .on_pairs = hash_batch, .user = &found};
    require(bp_find_pairs_between(self->parts[0], self->parts[1], &search, NULL) == BP_OK,
            "joining");
}

static void update_and_join(game *self) {
    for (size_t i = 0; i < 2; i++) {
        require(bp_update(self->parts[i], self->halves[i], self->half_counts[i]) == BP_OK,
                "updating");
    }
    join(self);
}

static void open_game(game *self, const char *layout, bp_kernel kernel) {
    size_t number = 0;
    while (strcmp(layout_name(number), layout) != 0) {
        number++;
    }
    self->all = (world){.count = BOXES, .boxes = layout_make(number, BOXES, 1)};
    self->half_counts[0] = self->half_counts[1] = 0;
    rng random = {1};
    for (size_t i = 0; i < BOXES; i++) {
        const uint64_t half = rng_bits(&random) % 2;
        self->halves[half][self->half_counts[half]++] = self->all.boxes[i];
        self->ids[i] = rng_bits(&random);
    }
    self->whole = make_bands(kernel);
    self->parts[0] = make_bands(kernel);
    self->parts[1] = make_bands(kernel);
    require(bp_create_contacts(NULL, &self->contacts) == BP_OK, "creating a tracker");
}

static void close_game(game *self) {
    bp_destroy_contacts(self->contacts);
    bp_destroy(self->parts[1]);
    bp_destroy(self->parts[0]);
    bp_destroy(self->whole);
    world_free(&self->all);
}

static void print_row(const char *layout, bp_kernel kernel) {
    static void (*const frames[])(game *) = {stream, collect, track, update_and_join, join};
    static game played;
    double times[COUNT_OF(frames)][ROUNDS * FRAMES];
    open_game(&played, layout, kernel);
    for (size_t turn = 0; turn < ROUNDS * COUNT_OF(frames); turn++) {
        const size_t call = turn % COUNT_OF(frames);
        frames[call](&played);
        for (size_t i = 0; i < FRAMES; i++) {
            const double begun = now_ms();
            frames[call](&played);
            times[call][turn / COUNT_OF(frames) * FRAMES + i] = now_ms() - begun;
        }
    }
    const double streamed = median(times[0], COUNT_OF(times[0]));
    printf("| %s, %s | %s | %s |", layout, bp_kernel_name(kernel),
           format_number(find_all_pairs(played.whole, &played.all).pairs).text,
           format_duration(streamed).text);
    for (size_t call = 1; call < COUNT_OF(frames); call++) {
        printf(" %.1fx |", median(times[call], COUNT_OF(times[call])) / streamed);
    }
    putchar('\n');
    close_game(&played);
}

void bench_calls(void) {
    puts("| Layout | Pairs | Streamed | Collected | Contacts | Between halves | without their "
         "updates |\n"
         "|---|--:|--:|--:|--:|--:|--:|");
    print_row("touching tiles", BP_KERNEL_BEST);
    print_row("touching tiles", avx2_or_best());
    print_row("uniform", BP_KERNEL_BEST);
    print_row("clusters", BP_KERNEL_BEST);
}
