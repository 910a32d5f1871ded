/* The section on hard layouts, and on random mixtures of them. */
#include "layouts.h"
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOXES = 100000, TURNS = 3, MIXTURES = 200, SHOWN = 4, LIMIT = 4 };

typedef struct cliff {
    short_string name;
    size_t number; /* of the layout, or the seed of the mixture */
    double ratio;  /* its time for each box and pair, against uniform's */
    uint64_t pairs;
    size_t bytes; /* for each box */
} cliff;

static double ms_per_item(const world *boxes, const contender *result) {
    return result->ms / (double)(boxes->count + result->pairs);
}

typedef world maker(size_t number, short_string *name);

static world make_layout(size_t number, short_string *name) {
    *name = format("%s", layout_name(number));
    /* A pile's pairs grow as the square, so it has fewer boxes. */
    const size_t boxes = strcmp(name->text, "pile") == 0 ? 3000 : BOXES;
    return (world){.count = boxes, .boxes = layout_make(number, boxes, 1)};
}

static world make_mixture(size_t seed, short_string *name) {
    const mixture made = layout_mixture(seed, BOXES);
    *name = format("%zu: %s", seed, made.name.text);
    return (world){.count = BOXES, .boxes = made.boxes};
}

static cliff measure(const world *uniform, maker *make, size_t number, bp_kernel kernel) {
    short_string name;
    world hard = make(number, &name);
    contender results[2] = {ours(BP_METHOD_BANDS), ours(BP_METHOD_BANDS)};
    results[0].kernel = results[1].kernel = kernel;
    double ratios[TURNS];
    for (size_t turn = 0; turn < TURNS; turn++) {
        run_contest(uniform, &results[0], 1);
        run_contest(&hard, &results[1], 1);
        ratios[turn] = ms_per_item(&hard, &results[1]) / ms_per_item(uniform, &results[0]);
    }
    const cliff found = {name, number, median(ratios, TURNS), results[1].pairs,
                         results[1].bytes / hard.count};
    world_free(&hard);
    return found;
}

static int worst_first(const void *a, const void *b) {
    const double lead = ((const cliff *)a)->ratio - ((const cliff *)b)->ratio;
    return (lead < 0) - (lead > 0);
}

/* Measures those that are numbered from 1 to `count`. */
static void print_worst(const world *uniform, maker *make, size_t count, const char *kind) {
    static cliff all[MIXTURES];
    require(count <= MIXTURES, "too many layouts");
    for (size_t i = 0; i < count; i++) {
        all[i] = measure(uniform, make, i + 1, BP_KERNEL_BEST);
    }
    qsort(all, count, sizeof *all, worst_first);
    size_t over = 0;
    while (over < count && all[over].ratio > LIMIT) {
        over++;
    }
    printf("| The worst of %zu %s | Pairs | Time a box or pair, against uniform | with `%s` | "
           "Bytes a box |\n"
           "|---|--:|--:|--:|--:|\n",
           count, kind, bp_kernel_name(avx2_or_best()));
    for (size_t i = 0; i < SHOWN; i++) {
        printf("| %s | %s | %.1fx | %.1fx | %zu |\n", all[i].name.text,
               format_number(all[i].pairs).text, all[i].ratio,
               measure(uniform, make, all[i].number, avx2_or_best()).ratio, all[i].bytes);
    }
    printf("\nThe median is %.1fx, and the number over %dx is %zu.\n", all[count / 2].ratio, LIMIT,
           over);
}

void bench_cliffs(void) {
    world uniform = {.count = BOXES, .boxes = layout_make(0, BOXES, 1)};
    size_t layouts = 0;
    while (layout_name(layouts + 1)) {
        layouts++;
    }
    print_worst(&uniform, make_layout, layouts, "layouts");
    putchar('\n');
    print_worst(&uniform, make_mixture, MIXTURES, "mixtures");
    world_free(&uniform);
}
