/* Saving boxes exactly, and opening what was saved before. */
#include "fixtures.h"
#include "oracle.h"
#include "scenes.h"

static void expect_round_trip(const world *saved, const char *header) {
    char *text = saved_text(saved);
    assert_contains(text, header);
    world loaded;
    require(read_text(text, NULL, &loaded), "%s", note.text);
    assert_int_equal(loaded.count, saved->count);
    assert_memory_equal(&loaded.bounds, &saved->bounds, sizeof(bp_box));
    for (size_t i = 0; i < saved->count; i++) {
        const bp_box a = loaded.boxes[i];
        const bp_box b = saved->boxes[i];
        assert_true(a.min_x == b.min_x && a.min_y == b.min_y && a.max_x == b.max_x &&
                    a.max_y == b.max_y);
        assert_memory_equal(&loaded.motions[i], &saved->motions[i], 2 * sizeof(float));
    }
    world_free(&loaded);
    free(text);
}

static float any_float(rng *random) {
    uint32_t bits = (uint32_t)rng_bits(random);
    float value;
    memcpy(&value, &bits, sizeof value);
    return isfinite(value) ? value : -0.0F;
}

TEST(a_scene_reopens_with_the_same_floats) {
    for (uint64_t seed = 0; seed < 400; seed++) {
        rng random = {seed};
        world scene;
        assert_true(
            scene_make(&(scene_options){seed % scene_count(), 1 + seed % 150, seed, 9.7F}, &scene));
        world_step(&scene, &(thread_pool){0});
        expect_round_trip(&scene, "x,y,w,h,vx,vy\n");
        random_boxes(&random, scene.boxes, scene.count);
        expect_round_trip(&scene, "");
        for (size_t i = 0; i < scene.count; i++) {
            float a = any_float(&random);
            float b = any_float(&random);
            scene.boxes[i] = (bp_box){fminf(a, b), a, fmaxf(a, b), a};
            scene.motions[i].vx = any_float(&random);
        }
        expect_round_trip(&scene, "");
        world_free(&scene);
    }
}

static world open_fixture(const char *name) {
    world loaded;
    const short_string path = format("%s/tests/csv/saved/%s", getenv("SOURCE"), name);
    require(load_boxes(path.text, &(read_options){0}, &loaded, &note), "%s", note.text);
    assert_string_equal(note.text, "");
    return loaded;
}

static size_t count_pairs(const world *all) {
    size_t pairs = 0;
    for (size_t a = 0; a < all->count; a++) {
        for (size_t b = 0; b < a; b++) {
            pairs += collide(all, a, b, false) && filters_allow(all, a, b);
        }
    }
    return pairs;
}

/* Each file was written by the commit that it is named after, which found these pairs. */
TEST(files_saved_by_released_versions_still_open) {
    static const char *const scenes[] = {"d19d94f.csv", "528910d.csv", "cfff906.csv"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        world loaded = open_fixture(scenes[i]);
        world made;
        assert_true(scene_make(&(scene_options){0, 60, 1, 90}, &made));
        assert_int_equal(loaded.count, 60);
        assert_memory_equal(loaded.boxes, made.boxes, 60 * sizeof(bp_box));
        for (size_t k = 0; k < 60; k++) {
            assert_memory_equal(&loaded.motions[k], &made.motions[k], 2 * sizeof(float));
        }
        assert_int_equal(count_pairs(&loaded), 78);
        world_free(&loaded);
        world_free(&made);
    }
    world loaded = open_fixture("528910d-editor.csv");
    static const char *const names[] = {"=1+1", "'a\\x41", "two\nlines \"q\"", "caf\xE9", ""};
    assert_int_equal(loaded.count, COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(box_name(&loaded, i), names[i]);
    }
    assert_memory_equal(&loaded.bounds, (&(bp_box){0, 0, 100, 50}), sizeof(bp_box));
    assert_true(loaded.filters[1].layers == 2 && loaded.filters[1].mask == 0xFFFFFFFF);
    assert_int_equal(count_pairs(&loaded), 1);
    world_free(&loaded);
    loaded = open_fixture("d19d94f-corners.csv");
    assert_memory_equal(loaded.boxes, (&(bp_box){-1e30F, 0, 1, 0.1F}), sizeof(bp_box));
    world_free(&loaded);
}

TEST(files_saved_by_the_window_of_version_1_2_open_whole) {
    world loaded = open_fixture("cfff906-window.csv");
    static const char *const names[] = {"=1+1", "a, \"b\"", "coin"};
    assert_int_equal(loaded.count, COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(box_name(&loaded, i), names[i]);
    }
    assert_memory_equal(&loaded.bounds, (&(bp_box){0, 0, 100, 50}), sizeof(bp_box));
    assert_memory_equal(&loaded.boxes[1], (&(bp_box){1.5F, 1, 5.5F, 5}), sizeof(bp_box));
    assert_string_equal(saved_view(&loaded), "quadtree cap 6");
    assert_int_equal(count_pairs(&loaded), 1);
    world_free(&loaded);
    loaded = open_fixture("cfff906-drawn.csv");
    assert_int_equal(loaded.count, 2);
    assert_string_equal(saved_view(&loaded), "sweep along y");
    assert_int_equal(count_pairs(&loaded), 1);
    world_free(&loaded);
}

/* The text of one field of a line that has no quotes. */
static short_string field_of(const char *text, size_t line, size_t column) {
    for (size_t i = 0; i < line; i++) {
        text = strchr(text, '\n') + 1;
    }
    for (size_t i = 0; i < column; i++) {
        text = strchr(text, ',') + 1;
    }
    return format("%.*s", (int)strcspn(text, ",\n"), text);
}

static void expect_same_pairs(const world *a, const world *b) {
    for (size_t i = 0; i < a->count; i++) {
        for (size_t k = 0; k < i; k++) {
            assert_int_equal(collide(a, i, k, false), collide(b, i, k, false));
            assert_int_equal(collide(a, i, k, true), collide(b, i, k, true));
        }
    }
}

TEST(a_box_that_has_moved_keeps_its_size_to_the_digit) {
    static const char *const sizes[] = {"100", "0.1", "9.70", "33.3333333333333", "1e1", "57.125"};
    enum { ROWS_A_FILE = 4, FIRST_ROW = 2 };
    for (uint64_t seed = 0; seed < 2000; seed++) {
        rng random = {seed};
        text_buffer text = {0};
        append_text(&text, "# world 0 0 2000 2000\n");
        append_text(&text, seed % 2 ? "x,y,w,h,vx,vy\n" : "cx,cy,w,h,vx,vy\n");
        for (size_t row = 0; row < ROWS_A_FILE; row++) {
            append_text(&text, format("%.2f,%u,%s,%s,%.4f,%.4f\n", rng_between(&random, 60, 200),
                                      60 + random_below(&random, 100),
                                      sizes[random_below(&random, COUNT_OF(sizes))],
                                      sizes[random_below(&random, COUNT_OF(sizes))],
                                      rng_between(&random, 1, 90), rng_between(&random, 1, 90))
                                   .text);
        }
        world moved;
        world again;
        require(read_text(text.text, NULL, &moved), "%s", note.text);
        for (uint64_t step = 0; step <= seed % 30; step++) {
            world_step(&moved, &(thread_pool){0});
        }
        char *saved = saved_text(&moved);
        for (size_t line = FIRST_ROW; line < FIRST_ROW + ROWS_A_FILE; line++) {
            assert_string_equal(field_of(saved, line, 2).text, field_of(text.text, line, 2).text);
            assert_string_equal(field_of(saved, line, 3).text, field_of(text.text, line, 3).text);
        }
        require(read_text(saved, NULL, &again), "%s", note.text);
        expect_same_pairs(&moved, &again);
        free(saved);
        free(text.text);
        world_free(&moved);
        world_free(&again);
    }
}

TEST(a_box_that_is_put_down_against_another_keeps_its_size_and_touches_it) {
    world boxes;
    require(read_text("x,y,w,h,vx,vy\n0.30000001,0,1,1,0,0\n5,0,0.1,1,1,0\n", NULL, &boxes), "%s",
            note.text);
    const float edge = boxes.boxes[0].min_x;
    boxes.boxes[1] = (bp_box){edge - boxes.motions[1].width, 0, edge, 1};
    char *saved = saved_text(&boxes);
    assert_contains(saved, "\n0.20000001,0,0.1,1,");
    free(saved);
    world_free(&boxes);
}

TEST(a_scenes_boxes_are_saved_with_the_size_that_they_were_given) {
    world scene;
    assert_true(scene_make(&(scene_options){0, 300, 1, 10}, &scene));
    for (int step = 0; step < 20; step++) {
        world_step(&scene, &(thread_pool){0});
        char *saved = saved_text(&scene);
        for (size_t line = 2; line < 2 + scene.count; line++) {
            assert_string_equal(field_of(saved, line, 2).text, "10");
            assert_string_equal(field_of(saved, line, 3).text, "10");
        }
        free(saved);
    }
    world_free(&scene);
}

TEST(boxes_that_have_not_moved_keep_their_digits) {
    static const char *const files[][2] = {
        {"# survey\nminx,miny,maxx,maxy\n500000.12,5400000.120,500020.37,5400020.37\n",
         "# survey\nminx,miny,maxx,maxy,vx,vy\n500000.12,5400000.120,500020.37,5400020.37,0,0\n"},
        {"Level 1\ncx;cy;w;h;vx;vy;id;layer;mask\n0,30000000000000004;1 "
         "200;1;2e0;0,123456789012;0;a;1;-1\n",
         "# Level "
         "1\ncx,cy,w,h,vx,vy,layers,mask,name\n0.30000000000000004,1200,1,2e0,0.123456789012,0,1,"
         "4294967295,\"a\"\n"},
        {"# world 0 0 9 9.5\nx,y,w,h\n# first\n1,2,3,4\n",
         "# world 0 0 9 9.5\n# first\nx,y,w,h,vx,vy\n1,2,3,4,0,0\n"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        world loaded;
        require(read_text(files[i][0], NULL, &loaded), "%s", note.text);
        char *text = saved_text(&loaded);
        assert_string_equal(text, files[i][1]);
        assert_int_equal(loaded.source->lost_by_saving.text[0] != 0, i == 1);
        free(text);
        world_free(&loaded);
    }
}

TEST(a_file_with_more_than_saving_keeps_is_not_called_whole) {
    static const char *const files[] = {"x,y,w,h,mass\n0,0,1,1,2\n",
                                        "x (m),y (m),w (m),h (m)\n0,0,1,1\n",
                                        "x,y,w,h\n0,0,1,1\n# note\n",
                                        "id,x,y,w,h\na,0,0,1,1\n",
                                        "x y w h\n0 0 0 1 1\n",
                                        "frame,x,y,w,h\n1,0,0,1,1\n",
                                        "x1,y1,x2,y2,x3,y3,x4,y4\n0,0,1,0,1,1,0,1\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        world loaded;
        require(read_text(files[i], NULL, &loaded) && loaded.source->lost_by_saving.text[0], "%s",
                files[i]);
        world_free(&loaded);
    }
}

TEST(any_name_stays_text_and_reopens_the_same) {
    static const char *const parts[] = {"=",   "+",    "-",        "@",    "'",  "\\",
                                        "x41", "\"\"", "\x1B",     "\n",   "\t", " ",
                                        ",",   "a",    "\xC2\x9B", "\xE9", "#"};
    for (uint64_t seed = 0; seed < 3000; seed++) {
        rng random = {seed};
        short_string text = format("x,y,w,h,name\n");
        for (size_t i = 0; i < 8; i++) {
            text = format("%s%s%s%s", text.text, i % 4 ? "" : "0,0,1,1,\"",
                          parts[random_below(&random, COUNT_OF(parts))], i % 4 == 3 ? "\"\n" : "");
        }
        world loaded;
        world again;
        require(read_text(text.text, NULL, &loaded), "%s", note.text);
        char *saved = saved_text(&loaded);
        require(read_text(saved, NULL, &again) && !again.source->lost_by_saving.text[0], "%s",
                saved);
        for (size_t i = 0; i < 2; i++) {
            assert_string_equal(box_name(&again, i), box_name(&loaded, i));
        }
        assert_null(strpbrk(saved, "\x1B\t\x9B"));
        for (const char *at = saved; (at = strstr(at, "0,0,\"")); at++) {
            assert_null(strchr("=+-@", at[5 + strspn(at + 5, " ")]));
        }
        free(saved);
        world_free(&loaded);
        world_free(&again);
    }
}

TEST(no_name_is_written_as_a_formula) {
    for (const char *sign = "=+-@"; *sign; sign++) {
        world loaded;
        assert_true(
            read_text(format("name,x,y,w,h\n%cA1,0,0,1,1\nA%c1,0,0,1,1\n", *sign, *sign).text, NULL,
                      &loaded));
        FILE *stream = stream_of("", 0);
        write_pairs(stream, &loaded, &(bp_pair){0, 1}, 1);
        char *text = text_of(stream);
        short_string row = format("0,1,\"'%cA1\",\"A%c1\"\n", *sign, *sign);
        assert_contains(text, row.text);
        free(text);
        world_free(&loaded);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_reopens_with_the_same_floats),
        cmocka_unit_test(files_saved_by_released_versions_still_open),
        cmocka_unit_test(files_saved_by_the_window_of_version_1_2_open_whole),
        cmocka_unit_test(a_box_that_has_moved_keeps_its_size_to_the_digit),
        cmocka_unit_test(a_box_that_is_put_down_against_another_keeps_its_size_and_touches_it),
        cmocka_unit_test(a_scenes_boxes_are_saved_with_the_size_that_they_were_given),
        cmocka_unit_test(boxes_that_have_not_moved_keep_their_digits),
        cmocka_unit_test(a_file_with_more_than_saving_keeps_is_not_called_whole),
        cmocka_unit_test(any_name_stays_text_and_reopens_the_same),
        cmocka_unit_test(no_name_is_written_as_a_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
