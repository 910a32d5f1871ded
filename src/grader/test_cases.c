#include "test_cases.h"

#include "rng.h"
#include "scenes.h"

#include <stdlib.h>

/* The cases lie in a world of this size, whose midlines are borders in most grids and trees. */
enum { WIDTH = 1280, HEIGHT = 720, CROWD = 200, MANY = 3000, THIN = 2000 };

typedef struct test_case {
    const char *name;
    size_t count;
    bp_box boxes[12];
    /* If not 0, the boxes are repeated in so many columns and rows, `step` apart. */
    size_t columns, rows;
    float step;
    float origin; /* where the world begins on each axis; the boxes move with it */
} test_case;

#define BOXES(...) .count = COUNT_OF(((bp_box[]){__VA_ARGS__})), .boxes = {__VA_ARGS__}

/* A box in each quarter, clear of the others, so that a tree has enough to split. */
#define FOUR_MORE                                                                                  \
    {200, 230, 280, 310}, {1060, 200, 1150, 290}, {180, 570, 290, 660}, {                          \
        820, 570, 900, 660                                                                         \
    }

/* The tasks' steps turn these green from the top down, as far as they can. */
static const test_case test_cases[] = {
    {"no boxes", .count = 0},
    {"one box", BOXES({100, 40, 200, 120})},
    {"two boxes that overlap", BOXES({130, 70, 250, 160}, {60, 30, 180, 110})},
    {"two boxes that are apart", BOXES({60, 20, 180, 80}, {130, 100, 250, 160})},
    {"a pair in each quarter",
     BOXES({60, 30, 180, 110}, {130, 70, 250, 160}, {1010, 30, 1130, 110}, {1080, 70, 1200, 160},
           {60, 570, 180, 650}, {130, 610, 250, 700}, {1010, 570, 1130, 650},
           {1080, 610, 1200, 700})},
    {"two boxes on the midlines", BOXES({520, 230, 730, 330}, {680, 290, 800, 470}, FOUR_MORE)},
    {"a pair across a border", BOXES({520, 30, 690, 120}, {660, 80, 780, 160}, {40, 380, 130, 470},
                                     {80, 290, 170, 400}, FOUR_MORE)},
    {"a pair that shares two cells", BOXES({560, 30, 700, 120}, {590, 70, 730, 160},
                                           {560, 290, 690, 400}, {590, 320, 720, 430}, FOUR_MORE)},
    {"a small box far below a large one",
     BOXES({420, 220, 700, 330}, {370, 200, 450, 260}, {40, 30, 120, 100}, {170, 60, 260, 140},
           {400, 40, 500, 130}, FOUR_MORE)},
    {"a long thin box", BOXES({40, 120, 1240, 140}, {430, 70, 520, 160}, {770, 70, 860, 160},
                              {40, 20, 120, 90}, {180, 20, 260, 90}, {420, 230, 500, 310},
                              {1000, 20, 1080, 90}, {1130, 20, 1210, 90}, FOUR_MORE)},
    {"a box inside another", BOXES({40, 40, 1240, 680}, {60, 60, 120, 120}, {400, 220, 470, 290},
                                   {0, 0, WIDTH, HEIGHT}, FOUR_MORE)},
    {"boxes that only touch",
     BOXES({60, 30, 140, 90}, {140, 30, 220, 90}, {60, 90, 140, 150}, {560, 280, 640, 360},
           {640, 280, 720, 360}, {560, 360, 640, 440}, {640, 360, 720, 440}, {560, 40, 640, 120},
           {640, 60, 720, 140})},
    {"flat boxes", BOXES({100, 120, 200, 120}, {150, 80, 150, 160}, {150, 120, 150, 120},
                         {640, 0, 640, HEIGHT}, {0, 360, WIDTH, 360}, {640, 360, 640, 360})},
    {"boxes on the world's edge", BOXES({0, 0, 80, 80}, {0, 0, 0, 0}, {1200, 640, WIDTH, HEIGHT},
                                        {WIDTH, HEIGHT, WIDTH, HEIGHT}, FOUR_MORE)},
    {"boxes outside the world",
     BOXES({1300, 60, 1380, 140}, {1240, 100, 1340, 170}, {100, 760, 180, 840},
           {140, 800, 220, 880}, {-130, -130, -50, -50}, {-90, -90, 40, 40},
           {9000, 9000, 9040, 9040}, {9020, 9020, 9060, 9060}, FOUR_MORE)},
    {"negative coordinates",
     BOXES({60, 30, 180, 110}, {130, 70, 250, 160}, {520, 30, 690, 120}, {660, 80, 780, 160},
           {660, 660, 710, 710}, {690, 690, 720, 715}, FOUR_MORE),
     .origin = -700},
    {"coincident points", BOXES({333, 222, 333, 222}), .columns = 40, .rows = 1},
    {"coincident boxes", BOXES({333, 222, 353, 242}), .columns = 40, .rows = 1},
    {"tiles that touch", BOXES({0, 0, 80, 80}), .columns = 16, .rows = 9, .step = 80},
};

static bp_box moved(bp_box box, float x, float y) {
    return (bp_box){box.min_x + x, box.min_y + y, box.max_x + x, box.max_y + y};
}

static void add_case(const test_case *row, world *made) {
    const size_t columns = row->columns ? row->columns : 1;
    for (size_t copy = 0; copy < (row->columns ? columns * row->rows : 1); copy++) {
        const size_t line = copy / columns;
        for (size_t i = 0; i < row->count; i++) {
            made->boxes[made->count++] =
                moved(row->boxes[i], row->step * (float)(copy % columns), row->step * (float)line);
        }
    }
}

static void move_world(world *made, float by) {
    made->bounds = moved(made->bounds, by, by);
    for (size_t i = 0; i < made->count; i++) {
        made->boxes[i] = moved(made->boxes[i], by, by);
    }
}

/* Half of the boxes lie flat, and half stand upright. */
static void scatter(world *made, size_t count, double length, double thickness) {
    rng random = {count};
    for (size_t i = 0; i < count; i++) {
        const double sides[2] = {rng_between(&random, length / 2, length), thickness};
        const float x = (float)rng_between(&random, 0, made->bounds.max_x - sides[i % 2]);
        const float y = (float)rng_between(&random, 0, made->bounds.max_y - sides[1 - i % 2]);
        made->boxes[made->count++] =
            (bp_box){x, y, x + (float)sides[i % 2], y + (float)sides[1 - i % 2]};
    }
}

static void make_crowd(world *made) {
    for (size_t i = 0; i < COUNT_OF(test_cases); i++) {
        if (test_cases[i].count > 1) {
            add_case(&test_cases[i], made);
        }
    }
    scatter(made, CROWD, 16, 10);
}

static void make_negative_crowd(world *made) {
    scatter(made, CROWD, 60, 30);
    move_world(made, -700);
}

static void make_many(world *made) {
    scatter(made, MANY, 12, 8);
}

static void make_thin(world *made) {
    made->bounds = (bp_box){0, 0, 4 * WIDTH, 4 * HEIGHT};
    scatter(made, THIN, 600, 1);
}

static const struct {
    const char *name;
    void (*make)(world *made);
} large_cases[] = {{"those cases together, in a crowd", make_crowd},
                   {"a crowd at negative coordinates", make_negative_crowd},
                   {"3,000 boxes", make_many},
                   {"2,000 long thin boxes", make_thin}};

size_t case_count(void) {
    return COUNT_OF(test_cases) + COUNT_OF(large_cases) + scene_count();
}

short_string case_name(size_t index) {
    const size_t large = index - COUNT_OF(test_cases);
    return index < COUNT_OF(test_cases) ? format("%s", test_cases[index].name)
           : large < COUNT_OF(large_cases)
               ? format("%s", large_cases[large].name)
               : format("the scene %s", scene_name(large - COUNT_OF(large_cases)));
}

bool make_still_scene(size_t scene, size_t boxes, world *made) {
    scene_options options = DEFAULT_SCENE;
    world moving;
    options.scene = scene;
    options.boxes = boxes;
    *made = (world){0};
    const bool ok = scene_make(&options, &moving) && world_copy_still(made, &moving);
    world_free(&moving);
    return ok;
}

bool case_make(size_t index, world *made) {
    const size_t large = index - COUNT_OF(test_cases);
    if (index >= COUNT_OF(test_cases) && large >= COUNT_OF(large_cases)) {
        return make_still_scene(large - COUNT_OF(large_cases), DEFAULT_SCENE.boxes, made);
    }
    *made = (world){.bounds = {0, 0, WIDTH, HEIGHT}, .boxes = calloc(MANY, sizeof(bp_box))};
    if (made->boxes && index < COUNT_OF(test_cases)) {
        add_case(&test_cases[index], made);
        move_world(made, test_cases[index].origin);
    } else if (made->boxes) {
        large_cases[large].make(made);
    }
    return made->boxes;
}
