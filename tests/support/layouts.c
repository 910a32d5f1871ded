#include "layouts.h"

#include "rng.h"
#include "scenes.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

/* What a layout knows when it places box i of n. u and v are random in [0, 1), and `side` is the
 * side of a square that holds n 10 px boxes at uniform's density. */
typedef struct spot {
    size_t i;
    double n, side, u, v;
    rng *random;
} spot;

static bp_box at(double x, double y, double width, double height) {
    return (bp_box){(float)x, (float)y, (float)(x + width), (float)(y + height)};
}

static bp_box small(spot s) {
    return at(s.u * s.side, s.v * s.side, 10, 10);
}

static bp_box row(spot s) {
    return at(s.u * s.n * 10, 0, 10, 10);
}

static bp_box diagonal(spot s) {
    return at(s.u * s.n * 10, s.u * s.n * 10, 10, 10);
}

static bp_box outlier(spot s) {
    return s.i == 7 ? at(1e30, 1e30, 1, 1) : small(s);
}

static bp_box column_and_outlier(spot s) {
    return s.i == 7 ? at(1e30, 0, 1, 1) : at(0, s.u * s.n * 10, 10, 10);
}

static bp_box one_huge(spot s) {
    return s.i == 7 ? at(-1e30, -1e30, 2e30, 2e30) : small(s);
}

static bp_box tall(spot s) {
    return at(s.u * s.side, 0, s.side / s.n / 4, s.side);
}

static bp_box wide(spot s) {
    return at(0, s.v * s.side, s.side, s.side / s.n / 4);
}

static bp_box some_tall(spot s) {
    return s.i % 100 == 0 ? tall(s) : small(s);
}

static bp_box some_tall_and_wide(spot s) {
    return s.i % 200 == 1 ? wide(s) : s.i % 200 == 0 ? tall(s) : small(s);
}

static bp_box tall_beside_wide(spot s) {
    return s.i % 2 ? tall(s) : at(s.side + 1, s.v * s.side, s.side, s.side / s.n / 4);
}

static bp_box tall_among_points(spot s) {
    return s.i % 2 ? tall(s) : at(s.u * s.side, s.v * s.side, 0, 0);
}

static bp_box parquet(spot s) {
    double tile = s.side / 8;
    size_t column = s.i % 8;
    size_t line = s.i / 8 % 8;
    double x = (double)column * tile * 1.01;
    double y = (double)line * tile * 1.01;
    return (column + line) % 2 ? at(x + s.u * tile, y, s.side / s.n, tile)
                               : at(x, y + s.v * tile, tile, s.side / s.n);
}

static bp_box sorted_by_x(spot s) {
    return at((double)s.i / s.n * s.side, s.v * s.side, 10, 10);
}

static bp_box sorted_by_y(spot s) {
    return at(s.u * s.side, (double)s.i / s.n * s.side, 10, 10);
}

static bp_box lattice_of(spot s, double size) {
    double across = ceil(sqrt(s.n));
    return at(fmod((double)s.i, across) * 10, floor((double)s.i / across) * 10, size, size);
}

static bp_box tiles(spot s) {
    return lattice_of(s, 10);
}

static bp_box lattice_points(spot s) {
    return lattice_of(s, 0);
}

static bp_box far_islands(spot s) {
    double offset = (double)(s.i % 2) * 3e6;
    return at(offset + s.u * s.side * 0.7, offset + s.v * s.side * 0.7, 10, 10);
}

static bp_box two_scales(spot s) {
    return s.i % 2 ? small(s) : at(s.u * s.side * 1e-4, s.v * s.side * 1e-4, 1e-3, 1e-3);
}

static bp_box exponential(spot s) {
    double x = exp2(s.u * 120 - 60);
    double y = exp2(s.v * 120 - 60);
    return at(x, y, x * 30 / sqrt(s.n), y * 30 / sqrt(s.n));
}

static bp_box zooming(spot s) {
    double scale = exp2(rng_between(s.random, -60, 60));
    double size = scale * 4 / sqrt(s.n);
    return at((1 + s.u) * scale, (1 + s.v) * scale, size, size);
}

static bp_box ring(spot s) {
    double angle = s.u * 6.283185307179586;
    return at(cos(angle) * s.n * 2, sin(angle) * s.n * 2, 10, 10);
}

static bp_box corner(spot s) {
    return s.i % 2 ? at(s.u * s.n * 5, 0, 10, 10) : at(0, s.u * s.n * 5, 10, 10);
}

static bp_box streets(spot s) {
    double length = s.n / 4;
    double street = floor(s.v * 20) / 20 * length;
    return s.i % 2 ? at(s.u * length, street, 10, 10) : at(street, s.u * length, 10, 10);
}

static bp_box needles(spot s) {
    return s.i % 2 ? at(s.u * s.side, s.v * s.side, 0.1, 100)
                   : at(s.u * s.side, s.v * s.side, 100, 0.1);
}

static bp_box power_law(spot s) {
    double size = fmin(2 / sqrt(rng_between(s.random, 1e-9, 1)), s.side);
    return at(s.u * s.side, s.v * s.side, size, size);
}

static bp_box galaxy(spot s) {
    double radius = exp2(s.u * 20);
    double size = radius * 3 / sqrt(s.n);
    return at(radius * cos(s.v * 6.283185307179586), radius * sin(s.v * 6.283185307179586), size,
              size);
}

static bp_box dust(spot s) {
    double x = 0;
    double y = 0;
    for (int level = 0; level < 9; level++) {
        uint64_t bits = rng_bits(s.random);
        x = x * 5 + (double)(bits & 1) * 4;
        y = y * 5 + (double)(bits >> 1 & 1) * 4;
    }
    return at(x, y, 1, 1);
}

static bp_box many_outliers(spot s) {
    return s.i % 20 ? small(s)
                    : at((s.u - 0.5) * exp2(s.v * 100), (s.v - 0.5) * exp2(s.u * 100), 1, 1);
}

static bp_box specks(spot s) {
    rng place = {s.i % 200};
    double x = rng_between(&place, 0, s.side);
    double y = rng_between(&place, 0, s.side);
    return s.i % 2 ? small(s) : at(x + s.u, y + s.v, 0.01, 0.01);
}

static bp_box comb(spot s) {
    double tooth = floor(s.u * 100) * 100;
    return s.i % 2 ? at(tooth + s.v * 40, 0, 0.01, s.side) : at(tooth + 50, s.v * s.side, 10, 10);
}

static bp_box planks(spot s) {
    return at(s.u * s.side, s.v * s.side, rng_between(s.random, 0, s.side), s.side / s.n / 2);
}

static bp_box weave(spot s) {
    enum { STRANDS = 100 };
    double across = ceil(sqrt(s.n / STRANDS));
    double tile = floor((double)s.i / STRANDS);
    double x = fmod(tile, across);
    double y = floor(tile / across);
    double strand = (double)(s.i % STRANDS);
    return fmod(x + y, 2) > 0 ? at(x * 101 + strand, y * 101, 0.5, 100)
                              : at(x * 101, y * 101 + strand, 100, 0.5);
}

static bp_box walled(spot s) {
    double offset = s.side + 20 + (double)s.i * 0.01;
    return s.i % 4 > 1 ? small(s)
           : s.i % 4   ? at(offset, 0, 0.001, s.side)
                       : at(0, offset, s.side, 0.001);
}

static bp_box nested_frames(spot s) {
    double half = floor((double)s.i / 4) * 2 + 2;
    double edge = s.i % 2 ? half : -half;
    return s.i % 4 < 2 ? at(1 - half, edge, 2 * half - 2, 0.5)
                       : at(edge, 1 - half, 0.5, 2 * half - 2);
}

static bp_box staircase(spot s) {
    double step = 2 * (double)s.i;
    return s.i % 2 ? at(step, step, s.n / 4, 1) : at(step, step, 1, s.n / 4);
}

/* A long, low level: floors, with something small on one in four. */
static bp_box platforms(spot s) {
    double height = floor(s.v * 12) * 64;
    return s.i % 4 ? at(s.u * s.n * 20, height, 96, 16) : at(s.u * s.n * 20, height - 24, 16, 24);
}

static const struct {
    const char *name;
    bp_box (*place)(spot s);
} layouts[] = {
    {"row", row},
    {"diagonal", diagonal},
    {"outlier at 1e30", outlier},
    {"column and outlier", column_and_outlier},
    {"one box of 1e30", one_huge},
    {"all tall", tall},
    {"all wide", wide},
    {"1% tall", some_tall},
    {"1% tall or wide", some_tall_and_wide},
    {"tall beside wide", tall_beside_wide},
    {"tall among points", tall_among_points},
    {"parquet", parquet},
    {"sorted by x", sorted_by_x},
    {"sorted by y", sorted_by_y},
    {"touching tiles", tiles},
    {"lattice of points", lattice_points},
    {"far islands", far_islands},
    {"two scales", two_scales},
    {"exponential", exponential},
    {"zooming", zooming},
    {"ring", ring},
    {"corner", corner},
    {"streets", streets},
    {"needles", needles},
    {"power-law sizes", power_law},
    {"galaxy", galaxy},
    {"Cantor dust", dust},
    {"5% outliers", many_outliers},
    {"specks among boxes", specks},
    {"comb", comb},
    {"planks", planks},
    {"weave", weave},
    {"walled", walled},
    {"nested frames", nested_frames},
    {"staircase", staircase},
    {"platforms", platforms},
};

const char *layout_name(size_t layout) {
    if (layout < scene_count()) {
        return scene_name(layout);
    }
    return layout - scene_count() < COUNT_OF(layouts) ? layouts[layout - scene_count()].name : NULL;
}

bp_box *layout_make(size_t layout, size_t count, uint64_t seed) {
    world made;
    if (!scene_make(&(scene_options){layout < scene_count() ? layout : 0, count, seed, 10},
                    &made)) {
        abort();
    }
    bp_box *boxes = made.boxes;
    made.boxes = NULL;
    world_free(&made);
    rng random = {seed};
    for (size_t i = 0; layout >= scene_count() && i < count; i++) {
        spot s = {i, (double)count, sqrt((double)count * 921.6), 0, 0, &random};
        s.u = rng_between(&random, 0, 1);
        s.v = rng_between(&random, 0, 1);
        boxes[i] = layouts[layout - scene_count()].place(s);
    }
    return boxes;
}

bp_point layout_point(rng *random, const bp_box *boxes, size_t count) {
    const bp_box *a = &boxes[rng_bits(random) % count];
    const bp_box *b = &boxes[rng_bits(random) % count];
    uint64_t where = rng_bits(random) % 3;
    b = where == 0 ? a : b;
    double reach = where == 2 ? exp2(rng_between(random, 0, 40)) : 0;
    double x = rng_between(random, a->min_x, b->max_x) +
               reach * rng_between(random, -1, 1) * (fabsf(b->max_x - a->min_x) + 1);
    double y = rng_between(random, a->min_y, b->max_y) +
               reach * rng_between(random, -1, 1) * (fabsf(b->max_y - a->min_y) + 1);
    return (bp_point){(float)fmax(-3e38, fmin(x, 3e38)), (float)fmax(-3e38, fmin(y, 3e38))};
}

static layered_layout make_room(size_t count) {
    layered_layout made = {malloc(count * sizeof(bp_box)), malloc(count * sizeof(bp_filter))};
    if (!made.boxes || !made.filters) {
        abort();
    }
    return made;
}

layered_layout layout_ignoring_pile(size_t count) {
    layered_layout made = make_room(count);
    for (size_t i = 0; i < count; i++) {
        made.boxes[i] = (bp_box){0, 0, 10, 10};
        made.filters[i] = i + 1 < count ? (bp_filter){1, 2} : (bp_filter){2, 1};
    }
    return made;
}

layered_layout layout_horde(size_t count) {
    layered_layout made = make_room(count);
    rng random = {1};
    for (size_t i = 0; i < count; i++) {
        const bool is_enemy = i < count / 2;
        const bool in_clump = !is_enemy && i % 10 != 0;
        const double reach = (in_clump ? 60 : 600) * sqrt(-2 * log(rng_between(&random, 1e-12, 1)));
        const double angle = rng_between(&random, 0, 6.283185307179586);
        const float x = (float)(reach * cos(angle) + (in_clump ? 1200 : 0));
        const float y = (float)(reach * sin(angle));
        const float side = is_enemy ? 24 : 6;
        made.boxes[i] = (bp_box){x, y, x + side, y + side};
        made.filters[i] = is_enemy ? (bp_filter){1, 2} : (bp_filter){2, 1};
    }
    return made;
}

void layered_layout_free(layered_layout layout) {
    free(layout.boxes);
    free(layout.filters);
}
