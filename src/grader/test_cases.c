#include "test_cases.h"

#include "scenes.h"

#include <stdlib.h>

/* The cases lie in a world of this size, whose midlines are borders in most grids and trees. */
enum { WIDTH = 1280, HEIGHT = 720, CROWD = 200 };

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

static const test_case test_cases[] = {
    {"no boxes", .count = 0},
    {"one box", BOXES({100, 100, 140, 140})},
    {"two boxes that overlap", BOXES({100, 100, 140, 140}, {120, 120, 160, 160})},
    {"two boxes that are apart", BOXES({100, 100, 140, 140}, {120, 145, 160, 175})},
    {"a pair across a border",
     BOXES({590, 80, 650, 120}, {635, 100, 695, 140}, {100, 310, 140, 370}, {120, 355, 160, 415})},
    {"a pair that shares two cells",
     BOXES({600, 80, 680, 120}, {610, 100, 690, 140}, {600, 320, 680, 400}, {610, 330, 690, 410})},
    {"a box inside another",
     BOXES({40, 40, 1240, 680}, {60, 60, 80, 80}, {1200, 640, 1220, 660}, {0, 0, WIDTH, HEIGHT})},
    {"boxes that only touch",
     BOXES({100, 60, 140, 100}, {140, 60, 180, 100}, {100, 100, 140, 140}, {600, 320, 640, 360},
           {640, 320, 680, 360}, {600, 360, 640, 400}, {640, 360, 680, 400})},
    {"flat boxes", BOXES({100, 120, 200, 120}, {150, 80, 150, 160}, {150, 120, 150, 120},
                         {640, 0, 640, HEIGHT}, {0, 360, WIDTH, 360}, {640, 360, 640, 360})},
    {"boxes on the world's edge", BOXES({0, 0, 40, 40}, {0, 0, 0, 0}, {1240, 680, WIDTH, HEIGHT},
                                        {WIDTH, HEIGHT, WIDTH, HEIGHT})},
    {"coincident points", BOXES({333, 222, 333, 222}), .columns = 40, .rows = 1},
    {"coincident boxes", BOXES({333, 222, 353, 242}), .columns = 40, .rows = 1},
    {"boxes outside the world",
     BOXES({1300, 100, 1340, 140}, {1260, 120, 1320, 160}, {100, 800, 140, 840},
           {120, 820, 160, 860}, {-90, -90, -50, -50}, {-70, -70, 20, 20}, {9000, 9000, 9040, 9040},
           {9020, 9020, 9060, 9060})},
    {"negative coordinates",
     BOXES({100, 100, 140, 140}, {120, 120, 160, 160}, {590, 80, 650, 120}, {635, 100, 695, 140},
           {660, 660, 710, 710}, {690, 690, 720, 715}),
     .origin = -700},
    {"tiles that touch", BOXES({0, 0, 80, 80}), .columns = 16, .rows = 9, .step = 80},
};

/* Each case comes alone, and later among enough boxes to make a tree split. */
size_t case_count(void) {
    return 2 * COUNT_OF(test_cases) + scene_count();
}

static bp_box moved(bp_box box, float x, float y) {
    return (bp_box){box.min_x + x, box.min_y + y, box.max_x + x, box.max_y + y};
}

static bool place_case(const test_case *row, const world *crowd, world *made) {
    const size_t columns = row->columns ? row->columns : 1;
    const size_t copies = row->columns ? columns * row->rows : 1;
    *made = (world){.bounds = moved((bp_box){0, 0, WIDTH, HEIGHT}, row->origin, row->origin),
                    .boxes = calloc(copies * row->count + crowd->count + 1, sizeof(bp_box))};
    if (!made->boxes) {
        return false;
    }
    for (size_t copy = 0; copy < copies; copy++) {
        const size_t line = copy / columns;
        for (size_t i = 0; i < row->count; i++) {
            made->boxes[made->count++] =
                moved(row->boxes[i], row->origin + row->step * (float)(copy % columns),
                      row->origin + row->step * (float)line);
        }
    }
    for (size_t i = 0; i < crowd->count; i++) {
        made->boxes[made->count++] = moved(crowd->boxes[i], row->origin, row->origin);
    }
    return true;
}

bool case_make(size_t index, world *made, short_string *name) {
    scene_options recipe = DEFAULT_SCENE;
    world scene = {0};
    bool ok;
    *made = (world){0};
    if (index < 2 * COUNT_OF(test_cases)) {
        const test_case *row = &test_cases[index % COUNT_OF(test_cases)];
        const bool in_crowd = index >= COUNT_OF(test_cases);
        recipe.boxes = CROWD;
        recipe.seed = index;
        *name = in_crowd && row->count == 0
                    ? format("scattered boxes")
                    : format("%s%s", row->name, in_crowd ? ", in a crowd" : "");
        ok = (!in_crowd || scene_make(&recipe, &scene)) && place_case(row, &scene, made);
    } else {
        recipe.scene = index - 2 * COUNT_OF(test_cases);
        *name = format("the scene %s", scene_name(recipe.scene));
        ok = scene_make(&recipe, &scene) && world_copy_still(made, &scene);
    }
    world_free(&scene);
    return ok;
}
