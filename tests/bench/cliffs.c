/* The section on hard layouts, and on random mixtures of them. */
#include "layouts.h"
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOXES = 100000, TURNS = 3, MAX_LAYOUTS = 64, MIXTURES = 200, SHOWN = 4, LIMIT = 4 };

typedef struct cliff {
    short_string name;
    double ratio; /* its time for each box and pair, against uniform's */
    uint64_t pairs;
    size_t bytes; /* for each box */
} cliff;

static double ms_per_item(const world *boxes, const contender *result) {
    return result->ms / (double)(boxes->count + result->pairs);
}

/* Frees `hard`. */
static cliff measure(const world *uniform, world hard, short_string name) {
    contender results[2] = {ours(BP_METHOD_BANDS), ours(BP_METHOD_BANDS)};
    double ratios[TURNS];
    for (size_t turn = 0; turn < TURNS; turn++) {
        run_contest(uniform, &results[0], 1);
        run_contest(&hard, &results[1], 1);
        ratios[turn] = ms_per_item(&hard, &results[1]) / ms_per_item(uniform, &results[0]);
    }
    const cliff found = {name, median(ratios, TURNS), results[1].pairs,
                         results[1].bytes / hard.count};
    world_free(&hard);
    return found;
}

static int worst_first(const void *a, const void *b) {
    const double lead = ((const cliff *)a)->ratio - ((const cliff *)b)->ratio;
    return (lead < 0) - (lead > 0);
}

static void print_worst(cliff *all, size_t count, const char *kind) {
    qsort(all, count, sizeof *all, worst_first);
    size_t over = 0;
    while (over < count && all[over].ratio > LIMIT) {
        over++;
    }
    printf("| The worst of %zu %s | Pairs | Time a box or pair, against uniform | Bytes a box |\n"
           "|---|--:|--:|--:|\n",
           count, kind);
    for (size_t i = 0; i < SHOWN; i++) {
        printf("| %s | %s | %.1fx | %zu |\n", all[i].name.text, format_number(all[i].pairs).text,
               all[i].ratio, all[i].bytes);
    }
    printf("\nThe median is %.1fx, and the number over %dx is %zu.\n", all[count / 2].ratio, LIMIT,
           over);
}

void bench_cliffs(void) {
    static cliff layouts[MAX_LAYOUTS];
    static cliff mixtures[MIXTURES];
    world uniform = {.count = BOXES, .boxes = layout_make(0, BOXES, 1)};
    size_t count = 0;
    for (const char *name; (name = layout_name(count + 1)); count++) {
        require(count < MAX_LAYOUTS, "too many layouts");
        /* A pile's pairs grow as the square, so it has fewer boxes. */
        const size_t boxes = strcmp(name, "pile") == 0 ? 3000 : BOXES;
        layouts[count] =
            measure(&uniform, (world){.count = boxes, .boxes = layout_make(count + 1, boxes, 1)},
                    format("%s", name));
    }
    print_worst(layouts, count, "layouts");
    for (size_t seed = 1; seed <= MIXTURES; seed++) {
        const mixture made = layout_mixture(seed, BOXES);
        mixtures[seed - 1] = measure(&uniform, (world){.count = BOXES, .boxes = made.boxes},
                                     format("%zu: %s", seed, made.name.text));
    }
    putchar('\n');
    print_worst(mixtures, MIXTURES, "mixtures");
    world_free(&uniform);
}
