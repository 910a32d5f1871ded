/* Saving boxes to the bit, and opening what was saved before. */
#include "fixtures.h"
#include "oracle.h"
#include "scenes.h"

static void expect_round_trip(const world *saved, const char *header) {
    FILE *stream = stream_of("", 0);
    write_boxes(stream, saved);
    char *text = text_of(stream);
    assert_int_equal(strncmp(text, header, strlen(header)), 0);
    world loaded;
    require(read_text(text, NULL, &loaded), "%s", note.text);
    assert_int_equal(loaded.count, saved->count);
    assert_memory_equal(loaded.boxes, saved->boxes, saved->count * sizeof(bp_box));
    for (size_t i = 0; i < saved->count; i++) {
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

TEST(saving_round_trips_bit_for_bit) {
    for (uint64_t seed = 0; seed < 400; seed++) {
        rng random = {seed};
        world scene;
        assert_true(
            scene_make(&(scene_recipe){seed % scene_count(), 1 + seed % 150, seed, 9.7F}, &scene));
        world_step(&scene, &(crew){0});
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

/* These rows are what 1.0 wrote. Every later version must read them to these bits. */
TEST(files_saved_by_version_1_still_open) {
    world loaded;
    assert_true(read_text("x,y,w,h,vx,vy\n719.533,529.505,10,10.00003,1.8840111,-0.22256313\n",
                          NULL, &loaded));
    assert_memory_equal(loaded.boxes, (&(bp_box){719.533F, 529.505F, 729.533F, 539.50503F}),
                        sizeof(bp_box));
    assert_true(loaded.motions[0].vx == 1.8840111F && loaded.motions[0].vy == -0.22256313F);
    world_free(&loaded);
    assert_true(read_text("minx,miny,maxx,maxy,vx,vy\n-1e+30,-0,1,0.1,0,0\n", NULL, &loaded));
    assert_memory_equal(loaded.boxes, (&(bp_box){-1e30F, -0.0F, 1, 0.1F}), sizeof(bp_box));
    world_free(&loaded);
}

TEST(no_name_is_written_as_a_formula) {
    for (const char *sign = "=+-@"; *sign; sign++) {
        world loaded;
        assert_true(read_text(say("name,x,y,w,h\n%cA1,0,0,1,1\nA%c1,0,0,1,1\n", *sign, *sign).text,
                              NULL, &loaded));
        FILE *stream = stream_of("", 0);
        write_pairs(stream, &loaded, &(bp_pair){0, 1}, 1);
        char *text = text_of(stream);
        phrase row = say("0,1,\"'%cA1\",\"A%c1\"\n", *sign, *sign);
        assert_contains(text, row.text);
        free(text);
        world_free(&loaded);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_round_trips_bit_for_bit),
        cmocka_unit_test(files_saved_by_version_1_still_open),
        cmocka_unit_test(no_name_is_written_as_a_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
