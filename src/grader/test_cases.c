#include "test_cases.h"

#include "box_geometry.h"
#include "rng.h"
#include "scenes.h"

#include <assert.h>
#include <stdlib.h>

/* The cases lie in a world of this size, whose midlines are borders in most grids and trees. */
enum { WIDTH = 1280, HEIGHT = 720 };

/* The origins of the worlds at negative coordinates, which catch code that mixes up x and y. With
 * x from FAR_ORIGIN_X and y from NEAR_ORIGIN, max_x is just below min_y. A width worked out as
 * max_x - min_y is then negative, which shows on a box that lies across the far wall. */
enum {
    NEAR_ORIGIN = -700,
    FAR_ORIGIN_X = NEAR_ORIGIN - WIDTH - 20,
    FAR_ORIGIN_Y = NEAR_ORIGIN - HEIGHT - 20
};

/* The numbers of boxes in the large cases. No case has more than MANY. */
enum { CROWD = 200, MANY = 3000, THIN = 2000 };

typedef struct test_case {
    const char *name;
    size_t count;
    bp_box boxes[12];
    /* The boxes are repeated in this many columns and rows, `step` apart. 0 counts as 1. */
    size_t columns, rows;
    float step;
    float origin_x, origin_y; /* where the world begins; the boxes move with it */
} test_case;

#define BOXES(...) .count = COUNT_OF(((bp_box[]){__VA_ARGS__})), .boxes = {__VA_ARGS__}

/* A box in each quarter of the world. These give a case enough boxes to make a tree split. */
#define FOUR_MORE                                                                                  \
    {200, 230, 280, 310}, {1060, 200, 1150, 290}, {180, 570, 290, 660}, {                          \
        820, 570, 900, 660                                                                         \
    }

/* These are in the order in which the tasks' steps make them pass, as nearly as one order can be.
 */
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
           {660, 660, 710, 710}, {690, 690, 720, 715}, {-1000, 470, 1340, 510},
           {1180, 490, 1260, 550}, FOUR_MORE),
     .origin_x = FAR_ORIGIN_X, .origin_y = NEAR_ORIGIN},
    {"coincident points", BOXES({333, 222, 333, 222}), .columns = 40, .rows = 1},
    {"coincident boxes", BOXES({333, 222, 353, 242}), .columns = 40, .rows = 1},
    {"tiles that touch", BOXES({0, 0, 80, 80}), .columns = 16, .rows = 9, .step = 80},
};

static void add_box(world *made, bp_box box) {
    assert(made->count < MANY);
    made->boxes[made->count] = box;
    made->count++;
}

static void add_case(const test_case *added, world *made) {
    const size_t columns = added->columns ? added->columns : 1;
    const size_t rows = added->rows ? added->rows : 1;
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            const float x = added->step * (float)column;
            const float y = added->step * (float)row;
            for (size_t i = 0; i < added->count; i++) {
                add_box(made, box_moved(added->boxes[i], x, y));
            }
        }
    }
}

/* Each box is between half of max_length and max_length long. */
typedef struct box_shape {
    double max_length, thickness;
} box_shape;

/* Half of the boxes lie flat, and half stand upright. */
static void scatter(world *made, uint64_t seed, size_t count, box_shape shape) {
    rng random = {count + mix_bits(seed)};
    for (size_t i = 0; i < count; i++) {
        const double length = rng_between(&random, shape.max_length / 2, shape.max_length);
        const bool lies_flat = i % 2 == 0;
        const double width = lies_flat ? length : shape.thickness;
        const double height = lies_flat ? shape.thickness : length;
        const float x = (float)rng_between(&random, 0, made->bounds.max_x - width);
        const float y = (float)rng_between(&random, 0, made->bounds.max_y - height);
        add_box(made, (bp_box){x, y, x + (float)width, y + (float)height});
    }
}

static void make_crowd(world *made, uint64_t seed) {
    for (size_t i = 0; i < COUNT_OF(test_cases); i++) {
        if (test_cases[i].count > 1) {
            add_case(&test_cases[i], made);
        }
    }
    scatter(made, seed, CROWD, (box_shape){.max_length = 16, .thickness = 10});
}

static void make_negative_crowd(world *made, uint64_t seed) {
    scatter(made, seed, CROWD, (box_shape){.max_length = 60, .thickness = 30});
    add_box(made, (bp_box){600, 640, 660, 780});
    add_box(made, (bp_box){630, 620, 700, 690});
    move_world(made, NEAR_ORIGIN, FAR_ORIGIN_Y);
}

static void make_many(world *made, uint64_t seed) {
    scatter(made, seed, MANY, (box_shape){.max_length = 12, .thickness = 8});
}

static void make_thin(world *made, uint64_t seed) {
    made->bounds = (bp_box){0, 0, 4 * WIDTH, 4 * HEIGHT};
    scatter(made, seed, THIN, (box_shape){.max_length = 600, .thickness = 1});
}

static const struct {
    const char *name;
    void (*make)(world *made, uint64_t seed);
} large_cases[] = {{"those cases together, in a crowd", make_crowd},
                   {"a crowd at negative coordinates", make_negative_crowd},
                   {"3,000 boxes", make_many},
                   {"2,000 long thin boxes", make_thin}};

/* The small cases come first, then the large ones, and then the scenes. */
enum { FIRST_LARGE = COUNT_OF(test_cases), FIRST_SCENE = FIRST_LARGE + COUNT_OF(large_cases) };

size_t case_count(void) {
    return FIRST_SCENE + scene_count();
}

short_string case_name(size_t index) {
    assert(index < case_count());
    if (index < FIRST_LARGE) {
        return format("%s", test_cases[index].name);
    }
    if (index < FIRST_SCENE) {
        return format("%s", large_cases[index - FIRST_LARGE].name);
    }
    return format("the scene %s", scene_name(index - FIRST_SCENE));
}

static bool make_seeded_scene(size_t scene, size_t boxes, uint64_t seed, world *made) {
    scene_options options = DEFAULT_SCENE;
    options.seed += seed;
    options.scene = scene;
    options.boxes = boxes;
    *made = (world){0};
    world moving;
    bool is_made = false;
    if (scene_make(&options, &moving)) {
        is_made = world_copy_still(made, &moving);
    }
    world_free(&moving);
    return is_made;
}

bool make_still_scene(size_t scene, size_t boxes, world *made) {
    const uint64_t usual_seed = 0;
    return make_seeded_scene(scene, boxes, usual_seed, made);
}

bool case_make(size_t index, uint64_t seed, world *made) {
    assert(index < case_count());
    if (index >= FIRST_SCENE) {
        return make_seeded_scene(index - FIRST_SCENE, DEFAULT_SCENE.boxes, seed, made);
    }
    *made = (world){.bounds = {0, 0, WIDTH, HEIGHT}, .boxes = calloc(MANY, sizeof(bp_box))};
    if (!made->boxes) {
        return false;
    }
    if (index < FIRST_LARGE) {
        add_case(&test_cases[index], made);
        move_world(made, test_cases[index].origin_x, test_cases[index].origin_y);
    } else {
        large_cases[index - FIRST_LARGE].make(made, seed);
    }
    return true;
}

/* The other settings. The first SETTINGS_FOR_ANY_SIZE are quick even on a large case. A field that
 * is left out has its default. */
static const bp_options settings[] = {
    {.grid_columns = 32, .grid_rows = 18, .capacity = 1, .max_depth = 7, .axis = BP_AXIS_Y},
    {.grid_columns = 13, .grid_rows = 29, .capacity = 9, .max_depth = 5, .axis = BP_AXIS_Y},
    {.capacity = 3, .max_depth = 12, .axis = BP_AXIS_X},
    {.grid_columns = 7, .grid_rows = 3, .capacity = 2, .max_depth = 2, .axis = BP_AXIS_X},
    {.grid_columns = 1, .grid_rows = 5, .capacity = 1, .max_depth = 1, .axis = BP_AXIS_Y},
    {.grid_columns = 1, .grid_rows = 1, .capacity = 1000, .axis = BP_AXIS_X}};

enum { SETTINGS_FOR_ANY_SIZE = 3, LARGE_CASE = 500 };

size_t other_setting_count(void) {
    return COUNT_OF(settings);
}

bp_options other_setting(size_t nth) {
    assert(nth < COUNT_OF(settings));
    return settings[nth];
}

bool is_tried_with(size_t index, const world *boxes, size_t nth) {
    return boxes->count < LARGE_CASE || nth == index % SETTINGS_FOR_ANY_SIZE;
}
