/* The textbook methods against the library's, so that the lesson cannot drift from what ships. */
#include "band_list.h"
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
        /* A vectorised method makes spare checks, which its textbook version leaves out. */
        if (in_checks_too && !method->vectorised) {
            require(job.counts.checks == shipped.counts.checks, "%s's checks on %s", method->name,
                    name);
        }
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

/* ---- What the replays of `bvh` and `bands` say, against the boxes ---- */

typedef void step_test(const replay_log *log, const world *boxes, const char *sentence);

static replay_log record(const char *name, const world *boxes) {
    method_instance method = {0};
    replay_log log = {0};
    time_method(&method, &(method_config){.method = method_named(name)}, boxes,
                (timing_options){0});
    assert_int_equal(record_replay(&log, &method, boxes), BP_OK);
    instance_free(&method);
    return log;
}

static void test_every_step(const char *name, step_test *test) {
    static const size_t counts[] = {1, 5, 12, 40, 150};
    for (size_t variant = 0; variant < COUNT_OF(counts) * scene_count(); variant++) {
        const size_t count = counts[variant % COUNT_OF(counts)];
        const scene_options scene = {variant / COUNT_OF(counts), count, variant,
                                     count < 50 ? 80 : 30};
        world boxes;
        assert_true(scene_make(&scene, &boxes));
        replay_log log = record(name, &boxes);
        for (size_t step = 1; step <= log.steps; step++) {
            play_to(&log, step);
            test(&log, &boxes, describe_step(&log).text);
        }
        replay_log_free(&log);
        world_free(&boxes);
    }
}

static bool meet(bp_box a, bp_box b) {
    return !(a.max_x < b.min_x || b.max_x < a.min_x || a.max_y < b.min_y || b.max_y < a.min_y);
}

static bool holds(bp_box outer, bp_box inner) {
    return outer.min_x <= inner.min_x && inner.max_x <= outer.max_x && outer.min_y <= inner.min_y &&
           inner.max_y <= outer.max_y;
}

static bp_cell cell_numbered(const replay_log *log, uint32_t index) {
    assert_true(index < log->cells.count);
    return log->cells.cells[index].cell;
}

static size_t total_load(const replay_log *log) {
    size_t total = 0;
    for (uint32_t i = 0; i < log->cells.count; i++) {
        const uint32_t load = cell_numbered(log, i).load;
        total += load == BP_NONE ? 0 : load;
    }
    return total;
}

static size_t node_tests_seen[2]; /* of nodes that are apart, and that touch */

static void test_bvh_step(const replay_log *log, const world *boxes, const char *sentence) {
    const log_entry *step = log->playhead.step;
    const uint32_t current = log->playhead.cell;
    const uint32_t other = log->playhead.other_cell;
    const bp_cell lit = cell_numbered(log, current);
    assert_int_equal(total_load(log), boxes->count);
    if (strstr(sentence, "these two")) {
        const bool touch = meet(lit.box, cell_numbered(log, other).box);
        require(strstr(sentence, touch ? " touch," : " are apart,"), "%s", sentence);
        node_tests_seen[touch]++;
    } else if (strstr(sentence, "the groups of")) {
        assert_contains(sentence, format("of %u box", cell_numbered(log, other).load).text);
        assert_contains(sentence, format("and %u box", lit.load).text);
    } else if (step->kind == EVENT_NARRATION) {
        assert_int_equal(other, BP_NONE);
    } else {
        assert_int_equal(log->cell_of[step->b], current);
        assert_int_equal(log->cell_of[step->a], other == BP_NONE ? current : other);
    }
    if (strstr(sentence, "It keeps")) {
        assert_true(holds(lit.box, boxes->boxes[step->a]));
        assert_contains(sentence, format("only %u box", lit.load).text);
    }
    assert_true((log->playhead.line != NULL) ==
                (strstr(sentence, "the line") || strstr(sentence, "halve")));
}

TEST(the_bvhs_replay_lights_the_nodes_that_it_speaks_of) {
    test_every_step("bvh", test_bvh_step);
    assert_true(node_tests_seen[0] > 0 && node_tests_seen[1] > 0);
}

TEST(the_bvhs_first_cut_has_the_centres_that_it_says_on_each_side) {
    for (size_t scene = 0; scene < scene_count(); scene++) {
        world boxes;
        assert_true(scene_make(&(scene_options){scene, 30, scene, 40}, &boxes));
        replay_log log = record("bvh", &boxes);
        play_to(&log, 2);
        const bool is_above = strstr(describe_step(&log).text, "above the line");
        assert_int_equal(log.playhead.line->a, is_above);
        int before = 0;
        for (size_t i = 0; i < boxes.count; i++) {
            const bp_box b = boxes.boxes[i];
            before +=
                (is_above ? b.min_y + b.max_y : b.min_x + b.max_x) / 2 < log.playhead.line->at;
        }
        assert_contains(describe_step(&log).text, format("cut them: %d box", before).text);
        replay_log_free(&log);
        world_free(&boxes);
    }
}

static void test_band_list(const replay_log *log, const world *boxes, const band_list *list) {
    const bp_cell band = cell_numbered(log, log->playhead.cell);
    assert_int_equal(list->count, band.load);
    for (size_t i = 0; i < list->count; i++) {
        const bp_box b = boxes->boxes[list->boxes[i]];
        assert_true(meet(b, band.box));
        const bool starts_above = log->playhead.cell > 0 && b.min_y < band.box.min_y;
        assert_int_equal(began_earlier(log, list->boxes[i]), starts_above);
        if (list->is_sorted && i > 0) {
            assert_true(boxes->boxes[list->boxes[i - 1]].min_x <= b.min_x);
        }
    }
}

static void test_bands_step(const replay_log *log, const world *boxes, const char *sentence) {
    const log_entry *step = log->playhead.step;
    if (log->playhead.steps == 1) {
        assert_contains(sentence, format("into %zu bands", log->cells.count).text);
        assert_true(log->cells.count >= (boxes->count >= 12 ? 3 : 2));
        assert_int_equal(log->playhead.cell, BP_NONE);
        return;
    }
    const band_list list = list_band(log);
    test_band_list(log, boxes, &list);
    if (strstr(sentence, "sort")) {
        assert_true(list.is_sorted && list.reached == 0 && !log->playhead.line);
    } else if (list.is_sorted) {
        assert_int_equal(list.boxes[list.reached - 1], step->a);
        assert_true(log->playhead.line->at == boxes->boxes[step->a].min_x);
    } else if (step->a != BP_NONE) {
        assert_int_equal(list.boxes[list.count - 1], step->a);
        assert_int_equal(began_earlier(log, step->a), strstr(sentence, "flagged") != NULL);
    }
    if (step->kind == EVENT_CHECK && step->is_hit) {
        const bool are_both_flagged = began_earlier(log, step->a) && began_earlier(log, step->b);
        assert_int_equal(step[1].kind, are_both_flagged ? EVENT_NARRATION : EVENT_REPORT);
    }
    free(list.boxes);
}

TEST(the_replay_of_bands_agrees_with_its_list_and_its_picture) {
    test_every_step("bands", test_bands_step);
}

TEST(twelve_large_boxes_show_every_idea_of_bands) {
    static const char *const ideas[] = {"cut band 3",       "crosses a cut", "sort this band",
                                        "the line reaches", "as a pair",     "both are flagged"};
    scene_options scene = DEFAULT_SCENE;
    scene.boxes = 12;
    scene.box_size = 80;
    world boxes;
    assert_true(scene_make(&scene, &boxes));
    replay_log log = record("bands", &boxes);
    size_t seen = 0;
    for (size_t step = 1; step <= log.steps && seen < COUNT_OF(ideas); step++) {
        play_to(&log, step);
        seen += strstr(describe_step(&log).text, ideas[seen]) != NULL;
    }
    assert_int_equal(seen, COUNT_OF(ideas));
    replay_log_free(&log);
    world_free(&boxes);
}

TEST(every_method_has_a_source_to_replay) {
    for (size_t i = 0; method_at(i); i++) {
        require(method_at(i)->textbook, "%s", method_at(i)->name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_every_scene_they_make_the_librarys_checks),
        cmocka_unit_test(on_any_boxes_they_find_the_librarys_pairs),
        cmocka_unit_test(centre_grid_checks_each_pair_of_a_cell_once),
        cmocka_unit_test(the_bvhs_replay_lights_the_nodes_that_it_speaks_of),
        cmocka_unit_test(the_bvhs_first_cut_has_the_centres_that_it_says_on_each_side),
        cmocka_unit_test(the_replay_of_bands_agrees_with_its_list_and_its_picture),
        cmocka_unit_test(twelve_large_boxes_show_every_idea_of_bands),
        cmocka_unit_test(every_method_has_a_source_to_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
