#include "scenes.h"

#include "rng.h"
#include "text.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The base world is 1280 by 720, with 1,000 boxes. A scene with more boxes may grow from it. */
enum {
    BASE_WIDTH = 1280,
    BASE_HEIGHT = 720,
    BASE_BOXES = 1000,
    TOP_SPEED = 2, /* px per step, on each axis */
    MAX_ENCLOSURES = 4096
};

static const double ln_100 = 4.605170185988092;

typedef struct builder {
    world *made;
    rng random;
    double size;       /* of a box */
    size_t unenclosed; /* boxes with an index below this ignore the enclosures */
} builder;

/* A 16:9 world of `times` the base area, and never smaller than the base. */
static void set_area(builder *b, double times) {
    double scale = sqrt(fmax(times, 1));
    b->made->bounds =
        (bp_box){0, 0, (float)ceil(BASE_WIDTH * scale), (float)ceil(BASE_HEIGHT * scale)};
}

/* The area, as a multiple of the base, at which the boxes are as dense as in the base world. */
static double uniform_area(const builder *b) {
    return fmax((double)b->made->count / BASE_BOXES, 1);
}

/* Puts box i at a random place within `walls`, with a random velocity. Each random number is drawn
 * in its own statement, because C does not fix the order within an expression. */
static void scatter(builder *b, size_t i, bp_box walls, double width, double height) {
    motion *moving = &b->made->motions[i];
    moving->width = (float)width;
    moving->height = (float)height;
    float x = (float)rng_between(&b->random, walls.min_x, fmax(walls.max_x - width, walls.min_x));
    float y = (float)rng_between(&b->random, walls.min_y, fmax(walls.max_y - height, walls.min_y));
    moving->vx = (float)rng_between(&b->random, -TOP_SPEED, TOP_SPEED);
    moving->vy = (float)rng_between(&b->random, -TOP_SPEED, TOP_SPEED);
    b->made->boxes[i] = (bp_box){x, y, fminf(x + moving->width, walls.max_x),
                                 fminf(y + moving->height, walls.max_y)};
}

/* Places every box at random, as a square of side `b->size`. If there are enclosures, the boxes are
 * dealt out to them in turn. */
static void scatter_all(builder *b) {
    world *made = b->made;
    for (size_t i = 0; i < made->count; i++) {
        bp_box walls = made->bounds;
        made->enclosure_of[i] = NO_ENCLOSURE;
        if (made->enclosure_count > 0 && i >= b->unenclosed) {
            const size_t enclosure = i % made->enclosure_count;
            made->enclosure_of[i] = (uint16_t)enclosure;
            walls = made->enclosures[enclosure];
        }
        scatter(b, i, walls, b->size, b->size);
    }
}

/* Adds an enclosure whose walls keep a box's centre within `range_x` and `range_y` of the point x,
 * y. The enclosure is shifted or trimmed, if need be, to lie inside the world. */
static void add_enclosure(builder *b, double x, double y, double range_x, double range_y) {
    assert(b->made->enclosure_count < MAX_ENCLOSURES);
    bp_box bounds = b->made->bounds;
    double half_x = range_x + b->size / 2;
    double half_y = range_y + b->size / 2;
    x = fmax(half_x, fmin(x, bounds.max_x - half_x));
    y = fmax(half_y, fmin(y, bounds.max_y - half_y));
    b->made->enclosures[b->made->enclosure_count++] =
        (bp_box){(float)fmax(x - half_x, 0), (float)fmax(y - half_y, 0),
                 (float)fmin(x + half_x, bounds.max_x), (float)fmin(y + half_y, bounds.max_y)};
}

static void uniform(builder *b) {
    set_area(b, uniform_area(b));
    scatter_all(b);
}

/* A side from 2 to 200 whose logarithm is uniform: 2 * e^z, for a z from 0 to ln 100. libm's exp
 * differs between platforms, so e^z is taken as (1 + z / 2^20)^(2^20), by squaring 20 times. */
static double log_uniform_side(builder *b) {
    double power = 1 + rng_between(&b->random, 0, ln_100) * 0x1p-20;
    for (int i = 0; i < 20; i++) {
        power *= power;
    }
    return 2 * power;
}

static void mixed(builder *b) {
    const double mean_side = (200 - 2) / ln_100;
    const double covered_share = 0.1;
    const double area_of_boxes = (double)b->made->count * mean_side * mean_side;
    set_area(b, area_of_boxes / covered_share / (BASE_WIDTH * BASE_HEIGHT));
    for (size_t i = 0; i < b->made->count; i++) {
        double width = log_uniform_side(b);
        double height = log_uniform_side(b);
        scatter(b, i, b->made->bounds, width, height);
    }
}

/* A random half-width for an enclosure: the length of a gaussian vector in three dimensions. If
 * each box is evenly spread within such a range of one centre, the boxes together have a gaussian
 * spread, and keep it as they bounce. */
static double gaussian_range(builder *b) {
    double squares = 0;
    for (int i = 0; i < 3; i++) {
        double part = rng_gaussian(&b->random);
        squares += part * part;
    }
    return sqrt(squares);
}

/* Gaussian clusters in a world of 100 times the usual area. Their centres stay out of the outer 5%
 * of it. */
static void clusters(builder *b) {
    enum { CLUSTERS = 16 };
    set_area(b, 100 * uniform_area(b));
    double sigma = 50 * sqrt(uniform_area(b)); /* a cluster's standard deviation, in px */
    double centres[CLUSTERS][2];
    for (size_t i = 0; i < CLUSTERS; i++) {
        centres[i][0] = rng_between(&b->random, 0.05, 0.95) * b->made->bounds.max_x;
        centres[i][1] = rng_between(&b->random, 0.05, 0.95) * b->made->bounds.max_y;
    }
    for (size_t enclosure = 0; enclosure < MAX_ENCLOSURES; enclosure++) {
        double range_x = sigma * gaussian_range(b);
        double range_y = sigma * gaussian_range(b);
        const double *centre = centres[enclosure % CLUSTERS];
        add_enclosure(b, centre[0], centre[1], range_x, range_y);
    }
    scatter_all(b);
}

/* Sizes the world to be 10 * `boxes` px high, but no smaller than the base world. */
static void set_height_for(builder *b, double boxes) {
    double scale = 10 * boxes / BASE_HEIGHT;
    set_area(b, scale * scale);
    b->made->bounds.max_y = (float)fmax(BASE_HEIGHT, ceil(10 * boxes));
}

static void column(builder *b) {
    set_height_for(b, (double)b->made->count);
    bp_box bounds = b->made->bounds;
    /* The column is two thirds of the way across, so that it misses the midlines of a quadtree. */
    const double x = floor(bounds.max_x * 2.0 / 3);
    const double y = bounds.max_y / 2;
    add_enclosure(b, x, y, /*range_x=*/0, /*range_y=*/y);
    scatter_all(b);
    for (size_t i = 0; i < b->made->count; i++) {
        b->made->motions[i].vx = 0;
    }
}

static void cross(builder *b) {
    set_height_for(b, (double)b->made->count / 2);
    double x = b->made->bounds.max_x / 2;
    double y = b->made->bounds.max_y / 2;
    add_enclosure(b, x, y, /*range_x=*/x, /*range_y=*/0); /* the horizontal arm */
    add_enclosure(b, x, y, /*range_x=*/0, /*range_y=*/y); /* the vertical arm */
    scatter_all(b);
    for (size_t i = 0; i < b->made->count; i++) {
        /* The boxes take the two enclosures in turn, and move only along their own. */
        if (i % 2 == 0) {
            b->made->motions[i].vy = 0;
        } else {
            b->made->motions[i].vx = 0;
        }
    }
}

/* One crowd, off centre in a world of 100 times the usual area, with 20 by 20 px for each box. A
 * tenth of the boxes, but at most 20, roam the whole world. */
static void stadium(builder *b) {
    set_area(b, 100 * uniform_area(b));
    double range = 10 * sqrt((double)b->made->count);
    add_enclosure(b, b->made->bounds.max_x * 0.6, b->made->bounds.max_y * 0.62, range, range);
    b->unenclosed = b->made->count < 200 ? b->made->count / 10 : 20;
    scatter_all(b);
}

/* The uniform scene, with a few boxes whose sides are 15% to 35% of the world's height. */
static void giants(builder *b) {
    enum { MAX_GIANTS = 6, BOXES_PER_GIANT = 20 };
    uniform(b);
    for (size_t i = 0; i < MAX_GIANTS && i * BOXES_PER_GIANT < b->made->count; i++) {
        double width = rng_between(&b->random, 0.15, 0.35) * b->made->bounds.max_y;
        double height = rng_between(&b->random, 0.15, 0.35) * b->made->bounds.max_y;
        scatter(b, i, b->made->bounds, width, height);
    }
}

/* Each box's centre stays less than half a box from one point, so all the boxes overlap. */
static void pile(builder *b) {
    set_area(b, 1);
    add_enclosure(b, BASE_WIDTH * 0.6, BASE_HEIGHT * 0.62, 0.45 * b->size, 0.45 * b->size);
    scatter_all(b);
}

static const struct scene {
    const char *name;
    void (*fill)(builder *b);
    const char *caption;
    initial_zoom zoom;
    bool has_own_sizes;
} scenes[] = {
    {.name = "uniform",
     .fill = uniform,
     .caption = "Defeats only brute force: equal boxes, evenly spread."},
    {.name = "mixed",
     .fill = mixed,
     .caption = "Defeats only brute force: sides from 2 to 200 px, evenly spread.",
     .has_own_sizes = true},
    {.name = "clusters",
     .fill = clusters,
     .caption = "Slows the grid: some cells are crowded, and others are empty."},
    {.name = "column",
     .fill = column,
     .caption = "Defeats a sweep along x: there, every box overlaps every other.",
     .zoom = {.x = 2.0 / 3, .y = 0.5, .box_pixels = 10}},
    {.name = "cross",
     .fill = cross,
     .caption = "Defeats the quadtree: a box on a dividing line fits no smaller cell.",
     .zoom = {.x = 0.5, .y = 0.5, .box_pixels = 10}},
    {.name = "stadium",
     .fill = stadium,
     .caption = "Defeats a coarse grid: the whole crowd lands in one cell."},
    {.name = "giants",
     .fill = giants,
     .caption = "Slows a fine grid: a huge box is copied into every cell under it."},
    {.name = "pile",
     .fill = pile,
     .caption = "Defeats every method: all the boxes collide, so no check can be skipped.",
     .zoom = {.x = 0.6, .y = 0.62, .box_pixels = 150}},
};

size_t scene_count(void) {
    return COUNT_OF(scenes);
}

const char *scene_name(size_t scene) {
    return scene < scene_count() ? scenes[scene].name : NULL;
}

const char *scene_caption(size_t scene) {
    assert(scene < scene_count());
    return scenes[scene].caption;
}

bool scene_uses_box_size(size_t scene) {
    assert(scene < scene_count());
    return !scenes[scene].has_own_sizes;
}

initial_zoom scene_initial_zoom(size_t scene) {
    assert(scene < scene_count());
    return scenes[scene].zoom;
}

size_t scene_named(const char *name) {
    for (size_t scene = 0; scene < scene_count(); scene++) {
        if (strcmp(scenes[scene].name, name) == 0) {
            return scene;
        }
    }
    return scene_count();
}

bool scene_make(const scene_options *options, world *made) {
    assert(options->scene < scene_count());
    const size_t capacity = options->boxes + 1; /* never 0, as malloc(0) may return NULL */
    *made = (world){.count = options->boxes,
                    .boxes = malloc(capacity * sizeof(bp_box)),
                    .motions = malloc(capacity * sizeof(motion)),
                    .enclosures = malloc(MAX_ENCLOSURES * sizeof(bp_box)),
                    .enclosure_of = malloc(capacity * sizeof(uint16_t))};
    if (!made->boxes || !made->motions || !made->enclosures || !made->enclosure_of) {
        world_free(made);
        return false;
    }
    builder b = {.made = made, .random = {options->seed}, .size = options->box_size};
    scenes[options->scene].fill(&b);
    if (made->enclosure_count == 0) {
        free(made->enclosure_of);
        made->enclosure_of = NULL;
    }
    return true;
}
