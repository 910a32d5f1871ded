/* The textbook methods against the library's, so that the lesson cannot drift from what ships. */
#include "exercise_runner.h"
#include "oracle.h"
#include "scenes.h"
#include "testing.h"
#include "timing.h"

static void hold_to_library(const world *boxes, bp_options options, bool in_checks_too,
                            const char *name) {
    arena memory = {0};
    method_instance library = {0};
    for (size_t i = 0; exact_method_at(i); i++) {
        const method_info *method = exact_method_at(i);
        if (!method->textbook || !method->library) {
            continue;
        }
        timed_run shipped =
            time_method(&library, &(method_config){method, options}, boxes, (timing_options){0});
        pair_hashes found = {0};
        bp_search search = {.size = sizeof search, .on_pairs = hash_batch, .user = &found};
        exercise_run job = {method->textbook->find_pairs, boxes, &options, &search,
                            .memory = &memory};
        assert_int_equal(run_exercise(&job), BP_OK);
        require(same_pairs(total_hash(&found), shipped.found), "%s's pairs on %s", method->name,
                name);
        require(!in_checks_too || job.counts.checks == shipped.counts.checks, "%s's checks on %s",
                method->name, name);
        assert_true(job.setting_read == method->setting || boxes->count == 0);
    }
    instance_free(&library);
    arena_free(&memory);
}

TEST(on_every_scene_they_make_the_librarys_checks) {
    static const bp_options settings_to_try[] = {
        {.grid_columns = 4, .grid_rows = 4, .axis = BP_AXIS_X},
        {.grid_columns = 24,
         .grid_rows = 7,
         .capacity = 1,
         .max_depth = 5,
         .axis = BP_AXIS_Y,
         .strict = 1}};
    for (size_t variant = 0; variant < 4 * scene_count(); variant++) {
        world boxes;
        assert_true(scene_make(&(scene_options){variant / 4, 1000, variant % 4, 10}, &boxes));
        hold_to_library(&boxes, settings_to_try[variant % 2], true, scene_name(variant / 4));
        world_free(&boxes);
    }
}

TEST(on_any_boxes_they_find_the_librarys_pairs) {
    static bp_box boxes[300];
    for (uint64_t seed = 0; seed < 300; seed++) {
        rng random = {seed};
        world scene = {.count = random_below(&random, COUNT_OF(boxes)), .boxes = boxes};
        random_boxes(&random, boxes, scene.count);
        bp_options options = random_options(&random, BP_METHOD_DEFAULT);
        scene.bounds = options.bounds;
        hold_to_library(&scene, options, false, format("seed %d", (int)seed).text);
    }
}

TEST(centre_grid_checks_each_pair_of_a_cell_once) {
    world boxes;
    method_instance method = {0};
    assert_true(scene_make(&DEFAULT_SCENE, &boxes));
    method_config config = {method_named("centre-grid"), {.grid_columns = 4, .grid_rows = 4}};
    timed_run result = time_method(&method, &config, &boxes, (timing_options){0});
    assert_true(result.counts.checks == 31364 && result.counts.pairs == 211);
    result = time_method(&method, &config, &boxes, (timing_options){.budget = 1000});
    assert_true(result.status == BP_OVER_BUDGET && result.counts.checks == 500);
    instance_free(&method);
    world_free(&boxes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_every_scene_they_make_the_librarys_checks),
        cmocka_unit_test(on_any_boxes_they_find_the_librarys_pairs),
        cmocka_unit_test(centre_grid_checks_each_pair_of_a_cell_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
