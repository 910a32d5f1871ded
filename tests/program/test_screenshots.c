/* Screenshots against the pictures in tests/golden. A picture of the world alone must match
 * exactly. One with the panels may differ a little, as text does between versions of FreeType. */
#include "answers.h"
#include "method.h"
#include "shell.h"
#include "theme.h"

#include <png.h>

enum { TEXT_TOLERANCE = 6 };

typedef enum subject { WORLD, EVERYTHING } subject;

typedef struct shot {
    const char *name;
    subject about;
    const char *script, *options;
} shot;

#define HOPELESS "--scene pile --boxes 300000 --frames 1"

#define FEW "--boxes 30 --box-size 60"
#define LIGHT " --theme light"

static const shot shots[] = {
    {"first-screen", EVERYTHING, "", ""},
    {"first-screen-light", EVERYTHING, "", LIGHT},
    {"smallest", EVERYTHING, "1:7 1:s 1:tab", "--window 640x360"},
    {"largest", EVERYTHING, "1:5 1:v", "--window 3840x2160 --frames 2 --boxes 100 --box-size 30"},
    {"large-text", EVERYTHING, "1:3 1:f", "--window 1024x768 --text-scale 1.5" LIGHT},
    {"tall", EVERYTHING, "1:3", "--window 390x844"},
    {"phone", EVERYTHING, "", "--window 390x664"},
    {"phone-race", EVERYTHING, "1:u", "--window 844x390" LIGHT},

    {"quadtree", WORLD, "", "--method quadtree"},
    {"sweep", WORLD, "", "--method sweep" LIGHT},
    {"bvh", WORLD, "", "--method bvh"},
    {"bands", WORLD, "", "--method bands" LIGHT},
    {"camera", WORLD, "1:3 2:wheel@900,300,6 3:drag@600,400,900,500", ""},
    {"many", WORLD, "1:6", "--boxes 100000 --scene giants --threads 2 --window 640x360 --frames 2"},
    {"cross", WORLD, "1:3", "--scene cross" LIGHT},
    {"find-ray", WORLD, "1:5 1:f 1:f 2:click@300,600 3:move@1000,200", "--boxes 100"},
    {"find-nearest", WORLD, "1:right 1:right 1:f 1:f 1:f 2:move@700,400", "--boxes 100" LIGHT},
    {"find-cast", WORLD, "1:5 1:f 1:f 1:f 1:f 2:click@420,560 3:move@1100,330", "--boxes 100"},

    {"find", EVERYTHING, "1:3 1:f 2:move@800,300", ""},
    {"inspector", EVERYTHING, "1:s 1:7 1:click@700,400", LIGHT},
    {"editor", EVERYTHING, "1:3 1:e 2:move@690,290", "--paused " FEW},
    {"editor-sweep", EVERYTHING, "1:4 1:e", "good.csv" LIGHT},
    {"replay-grid", EVERYTHING, "1:t 2:click@progress", FEW LIGHT},
    {"replay-quadtree", EVERYTHING,
     "1:3 1:t 2:click@fewer-boxes 3:n 3:n 3:n 3:n 3:n 3:n 3:n 3:n 3:n 3:n 3:n 3:n 3:n 3:n", ""},
    {"replay-sweep", EVERYTHING, "1:4 1:t 2:click@progress 3:n", FEW},
    {"replay-bvh", EVERYTHING, "1:5 1:t 2:n 2:n", "--boxes 100 --window 640x360" LIGHT},
    {"lesson", EVERYTHING, "1:l 2:drag@722,586,806,670", LIGHT},
    {"figure", EVERYTHING, "1:move@300,200",
     "--figure --window 720x400 --theme light --method quadtree --capacity 2 --boxes 8 --box-size "
     "80 --tool edit --paused"},
    {"lesson-hint", EVERYTHING, "1:l 1:enter 1:enter 1:enter 1:enter 2:right 2:right",
     "--window 390x844"},
    {"lesson-smallest", EVERYTHING,
     "1:l 1:enter 1:enter 1:enter 1:enter 1:enter 1:enter 2:left 2:left 2:left 2:left 2:left",
     "--window 640x360"},
    {"panes", EVERYTHING, "2:click@1040,480", "--versus quadtree"},
    {"race", EVERYTHING, "1:tab", LIGHT},
    {"chart", EVERYTHING, "1:c", "--frames 170"},
    {"setting-chart", EVERYTHING, "1:a", "--frames 70" LIGHT},
    {"more", EVERYTHING, "1:click@more", ""},
    {"scenes", EVERYTHING, "1:click@scene", LIGHT},
    {"help", EVERYTHING, "1:h", "--boxes 100"},
    {"tasks", EVERYTHING, "1:m", "--boxes 100" LIGHT},
    {"marks", EVERYTHING, "1:m 2:click@task-quadtree 3:escape 4:m", "--frames 1100"},
    {"gave-up", EVERYTHING, "", HOPELESS},
    {"bad-file", EVERYTHING, "1:drop@good.csv 2:drop@bad.csv", LIGHT},
};

typedef struct image {
    png_image header;
    uint32_t *pixels;
    size_t count;
} image;

static image load(const char *path) {
    image loaded = {.header = {.version = PNG_IMAGE_VERSION}};
    require(png_image_begin_read_from_file(&loaded.header, path), "%s: %s", path,
            loaded.header.message);
    loaded.header.format = PNG_FORMAT_BGRA;
    loaded.count = (size_t)loaded.header.width * loaded.header.height;
    loaded.pixels = allocate(loaded.count, sizeof(uint32_t));
    assert_true(png_image_finish_read(&loaded.header, NULL, loaded.pixels, 0, NULL));
    return loaded;
}

static image shoot(const char *script, const char *options) {
    succeed("broadphase --headless --no-timings --frames 30 --input '%s' %s --screenshot shot.png",
            script, options);
    return load("shot.png");
}

static int distance(uint32_t a, uint32_t b) {
    int most = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int apart = abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF));
        most = apart > most ? apart : most;
    }
    return most;
}

/* Turns `golden` into a picture of the differences. */
static size_t count_differences(const image *actual, image *golden, int tolerance) {
    size_t differences = 0;
    for (size_t i = 0; i < golden->count; i++) {
        const bool differs = actual->count != golden->count ||
                             distance(actual->pixels[i], golden->pixels[i]) > tolerance;
        differences += differs;
        golden->pixels[i] = differs ? 0xFFFF00FF : (golden->pixels[i] >> 2 & 0x3F3F3F) | 0xFFC0C0C0;
    }
    return differences;
}

static const char *setting(const char *name) {
    const char *value = getenv(name);
    require(value, "%s is not set; run this through meson test", name);
    return value;
}

static void save(image *picture, const char *path) {
    picture->header.format = PNG_FORMAT_BGRA;
    assert_true(png_image_write_to_file(&picture->header, path, 0, picture->pixels, 0, NULL));
}

/* Frees the pixels of `actual`. */
static bool matches_golden(const shot *one, image actual) {
    if (getenv("RENEW_GOLDENS")) {
        save(&actual, format("%s/tests/golden/%s.png", setting("SOURCE"), one->name).text);
    }
    image golden = load(format("%s/tests/golden/%s.png", setting("SOURCE"), one->name).text);
    size_t differences =
        count_differences(&actual, &golden, one->about == WORLD ? 0 : TEXT_TOLERANCE);
    if (differences > 0) {
        short_string stem = format("%s/%s", setting("FAILURES"), one->name);
        succeed("mkdir -p \"$FAILURES\"");
        save(&actual, format("%s-actual.png", stem.text).text);
        save(&golden, format("%s-difference.png", stem.text).text);
        print_error("%zu pixels differ: see %s-actual.png and -difference.png\n", differences,
                    stem.text);
    }
    free(actual.pixels);
    free(golden.pixels);
    return differences == 0;
}

TEST(every_view_matches_its_golden_picture) {
    succeed("printf "
            "'x,y,w,h,name\\n5000,-40,30,20,hero\\n5020,-30,50,30,crate\\n5090,-60,10,70,"
            "wall\\n5060,8,0,0,spawn\\n' "
            ">good.csv;"
            "printf 'x,y,w,h\\n1,2,n/a,4\\n' >bad.csv");
    write_answer("quadtree", 3);
    succeed("mv mine.c my-quadtree.c");
    size_t failures = 0;
    for (size_t i = 0; i < COUNT_OF(shots); i++) {
        const shot *one = &shots[i];
        const char *overlay = one->about == WORLD ? " --no-overlay" : "";
        const image actual = shoot(one->script, format("%s%s", one->options, overlay).text);
        failures += !matches_golden(one, actual);
    }
    assert_int_equal(failures, 0);
}

/* The sweep is right on the task's column of boxes, and checks too many pairs among scattered ones.
 */
TEST(a_failure_on_other_boxes_shows_those_boxes_and_tags_the_two_that_it_names) {
    write_answer("best-axis", ALL_STEPS);
    edit_answer("    int count = ex->count;",
                "    int count = ex->count;"
                "if (count == 1000 && !along_y && ex->world.max_x > ex->world.max_y)"
                "for (int i = 1; i < count; i++) { check(ex, 0, i); check(ex, i - 1, i); }");
    const outcome *result =
        shell("broadphase try mine.c --headless --no-timings --frames 30 --screenshot method.png");
    assert_contains(result->err, "On the scene uniform");
    const shot expected = {.name = "marks-method", .about = EVERYTHING};
    assert_true(matches_golden(&expected, load("method.png")));
}

/* The caps 5 and 6 differ by one digit of the overlay; with the structure off, by nothing else. */
TEST(the_tolerance_catches_one_changed_digit) {
    image six = shoot("1:g", "--boxes 4 --method quadtree --capacity 6");
    image five = shoot("1:g", "--boxes 4 --method quadtree --capacity 5");
    assert_in_range(count_differences(&six, &five, TEXT_TOLERANCE), 10, 600);
    free(six.pixels);
    free(five.pixels);
}

static size_t count_colour(const image *picture, colour paint) {
    size_t count = 0;
    for (size_t i = 0; i < picture->count; i++) {
        count += (picture->pixels[i] & 0xFFFFFF) == paint;
    }
    return count;
}

static void expect_areas(const char *rows, const char *script, size_t red, size_t blue) {
    succeed("{ echo x,y,w,h; %s; } >boxes.csv", rows);
    /* With its margins, this window shows a world 920 wide at one pixel a unit. */
    image picture = shoot(script, "--window 1000x1000 --frames 1 --no-overlay boxes.csv");
    assert_int_equal(count_colour(&picture, dark_theme.red), red);
    assert_int_equal(count_colour(&picture, dark_theme.blue), blue);
    free(picture.pixels);
}

/* A clear box has only its border in full blue. Large red boxes have a darker border. */
TEST(colliding_boxes_are_solid_red_and_clear_ones_outlined_at_any_size_or_depth) {
    expect_areas("echo 20,20,40,40; echo 0,0,920,100", "1:g", 918 * 98 - 4 * 39, 0);
    expect_areas("echo 0,0,10,10; echo 5,5,10,10; echo 900,0,20,30", "1:g", 175, 2 * 19 + 2 * 29);
    expect_areas("echo 0,0,0,0; echo 920,920,0,0", "1:g", 0, 8);
    expect_areas("echo 0,0,0,0; echo 0,0,0,0; echo 0.1,0,0,0; echo 900,0,20,30", "1:g", 4,
                 2 * 19 + 2 * 29);
    expect_areas("for i in $(seq 500); do echo 0,0,800,700; done; echo 900,0,20,30", "1:g",
                 798 * 698, 20 * 30);
}

TEST(switching_method_never_changes_the_boxes) {
    image first = shoot("1:g 1:1", "--no-overlay");
    for (size_t i = 1; exact_method_at(i); i++) {
        image other = shoot(format("1:g 9:%s", exact_method_at(i)->key).text, "--no-overlay");
        assert_int_equal(memcmp(first.pixels, other.pixels, first.count * sizeof(uint32_t)), 0);
        free(other.pixels);
    }
    free(first.pixels);
}

TEST(the_plot_has_a_bar_of_checks_for_each_method) {
    succeed("broadphase compare --frames 1 --grid 4x4 --method brute,grid,sweep --plot plot.png");
    image plot = load("plot.png");
    /* A bar's length is where its colour ends, in the left two thirds of a row that is full of it.
     */
    size_t lengths[4] = {0};
    size_t bars = 0;
    for (size_t first = 0, last_count = 0; first < plot.count && bars < 4;
         first += plot.header.width) {
        image row = {.pixels = plot.pixels + first, .count = plot.header.width * 5 / 8};
        const size_t count =
            count_colour(&row, dark_theme.dim) * (count_colour(&row, dark_theme.edge) > 8);
        while (count > 50 && (row.pixels[row.count - 1] & 0xFFFFFF) != dark_theme.dim) {
            row.count--;
        }
        lengths[bars] = count > 50 && row.count > lengths[bars] ? row.count : lengths[bars];
        bars += count <= 50 && last_count > 50;
        last_count = count;
    }
    /* About 499,500, 35,000 and 7,800 checks, on a log scale: the gaps are as 1.15 to 0.65. */
    require(bars == 3 && lengths[0] > lengths[1] && lengths[1] > lengths[2], "%zu bars", bars);
    assert_in_range(100 * (lengths[0] - lengths[1]) / (lengths[1] - lengths[2]), 150, 190);
    free(plot.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_view_matches_its_golden_picture),
        cmocka_unit_test(a_failure_on_other_boxes_shows_those_boxes_and_tags_the_two_that_it_names),
        cmocka_unit_test(the_tolerance_catches_one_changed_digit),
        cmocka_unit_test(
            colliding_boxes_are_solid_red_and_clear_ones_outlined_at_any_size_or_depth),
        cmocka_unit_test(switching_method_never_changes_the_boxes),
        cmocka_unit_test(the_plot_has_a_bar_of_checks_for_each_method),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
