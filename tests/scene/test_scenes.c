/* The scenes, and how boxes move in them. */
#include "rng.h"
#include "scenes.h"
#include "testing.h"

static world make(const char *name, size_t boxes, float box_size) {
    world made;
    assert_true(scene_make(&(scene_options){scene_named(name), boxes, 1, box_size}, &made));
    return made;
}

static void run(world *moving, int steps) {
    for (; steps > 0; steps--) {
        world_step(moving, &(thread_pool){0});
    }
}

static bool is_inside(bp_box box, bp_box bounds) {
    return bounds.min_x <= box.min_x && box.min_x <= box.max_x && box.max_x <= bounds.max_x &&
           bounds.min_y <= box.min_y && box.min_y <= box.max_y && box.max_y <= bounds.max_y;
}

TEST(boxes_keep_their_speed_and_stay_inside) {
    static const float sizes[] = {10, 0, 0.3F, MAX_BOX_SIZE};
    for (size_t variant = 0; variant < scene_count() * COUNT_OF(sizes); variant++) {
        world moving = make(scene_name(variant % scene_count()), variant % 3 ? 300 : 2,
                            sizes[variant / scene_count()]);
        world start;
        assert_true(world_copy(&start, &moving));
        for (int step = 0; step < 1500; step++, run(&moving, 1)) {
            for (size_t i = 0; i < moving.count; i++) {
                motion now = moving.motions[i];
                bp_box box = moving.boxes[i];
                require(is_inside(box, moving.bounds) &&
                            fabsf(now.vx) == fabsf(start.motions[i].vx) &&
                            fabsf(now.vy) == fabsf(start.motions[i].vy) && fabsf(now.vx) <= 2 &&
                            fabsf(box.max_x - box.min_x - now.width) < 0.01F,
                        "variant %zu, step %d, box %zu", variant, step, i);
            }
        }
        world_free(&moving);
        world_free(&start);
    }
}

TEST(a_wall_mirrors_position_and_velocity) {
    bp_box boxes[] = {{0.5F, 89, 10.5F, 99}, {40, 40, 50, 50}, {-0.0F, 1, 1e-30F, 2}};
    motion motions[] = {{-2, 1.5F, 10, 10}, {250, -400, 10, 10}, {0, 0, 1e-30F, 1}};
    world moving = {.bounds = {0, 0, 100, 100}, .count = 3, .boxes = boxes, .motions = motions};
    run(&moving, 1);
    const bp_box expected[] = {{1.5F, 89.5F, 11.5F, 99.5F}, {70, 0, 80, 10}, {-0.0F, 1, 1e-30F, 2}};
    assert_memory_equal(boxes, expected, sizeof boxes);
    assert_true(motions[0].vx == 2 && motions[0].vy == -1.5F && motions[1].vx == -250);
}

/* The constant was recorded with gcc on x86-64; .ci/release checks it with clang and on AArch64. */
TEST(the_same_seed_gives_the_same_frames_everywhere) {
    static const char *const released[] = {"uniform", "mixed",   "clusters", "column",
                                           "cross",   "stadium", "giants",   "pile"};
    uint64_t hash = 0;
    for (size_t scene = 0; scene < COUNT_OF(released); scene++) {
        world moving = make(released[scene], 1000, 10);
        run(&moving, 1000);
        for (size_t i = 0; i < moving.count; i++) {
            uint64_t words[3];
            memcpy(words, &moving.boxes[i], sizeof(bp_box));
            memcpy(words + 2, &moving.motions[i], sizeof words[2]);
            hash = mix_bits(mix_bits(mix_bits(hash ^ words[0]) ^ words[1]) ^ words[2]);
        }
        world_free(&moving);
    }
    assert_int_equal(hash, UINT64_C(0xC8AF6F11C39D0150));
}

static void in_reverse(void *user, bp_task_fn *task, void *context, uint32_t count) {
    *(uint32_t *)user = count;
    while (count > 0) {
        task(context, --count);
    }
}

TEST(threads_do_not_change_a_step) {
    world alone = make("stadium", 100001, 10);
    world shared = make("stadium", 100001, 10);
    uint32_t shares = 0;
    run(&alone, 1);
    world_step(&shared, &(thread_pool){in_reverse, &shares, 3});
    assert_int_equal(shares, 3);
    assert_memory_equal(alone.boxes, shared.boxes, alone.count * sizeof(bp_box));
    world_free(&alone);
    world_free(&shared);
}

static double coverage(const world *scene) {
    double area = 0;
    for (size_t i = 0; i < scene->count; i++) {
        area += (double)scene->motions[i].width * scene->motions[i].height;
    }
    return area / scene->bounds.max_x / scene->bounds.max_y;
}

TEST(uniform_and_mixed_keep_their_density) {
    world scenes[] = {make("uniform", 1000, 10), make("uniform", 100000, 10),
                      make("mixed", 100000, 10)};
    assert_true(scenes[0].bounds.max_x == 1280 && scenes[0].bounds.max_y == 720);
    assert_float_equal(coverage(&scenes[1]), coverage(&scenes[0]), 1e-6);
    assert_float_equal(coverage(&scenes[2]), 0.1, 0.003);
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        world_free(&scenes[i]);
    }
}

TEST(clusters_stay_gaussian_with_sigma_500) {
    world scene = make("clusters", 100000, 10);
    run(&scene, 300);
    double squares = 0;
    for (size_t i = 16; i < scene.count; i++) {
        double apart = scene.boxes[i].min_x - scene.boxes[i - 16].min_x;
        squares += apart * apart;
    }
    assert_float_equal(sqrt(squares / 2 / (double)scene.count), 500, 15);
    assert_true(scene.bounds.max_x == 128000);
    world_free(&scene);
}

TEST(column_cross_and_pile_keep_their_shapes) {
    world scenes[] = {make("column", 1000, 10), make("cross", 1000, 10), make("pile", 1000, 10)};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        run(&scenes[i], 500);
    }
    assert_true(scenes[0].bounds.max_y == 10000);
    for (size_t i = 0; i < 1000; i++) {
        bp_box arm = scenes[1].boxes[i];
        assert_true(scenes[0].boxes[i].min_x == scenes[0].boxes[0].min_x);
        assert_true(arm.min_x + 5 == scenes[1].bounds.max_x / 2 ||
                    arm.min_y + 5 == scenes[1].bounds.max_y / 2);
        assert_true(fabsf(scenes[2].boxes[i].min_x - scenes[2].boxes[0].min_x) < 10);
    }
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        world_free(&scenes[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_keep_their_speed_and_stay_inside),
        cmocka_unit_test(a_wall_mirrors_position_and_velocity),
        cmocka_unit_test(the_same_seed_gives_the_same_frames_everywhere),
        cmocka_unit_test(threads_do_not_change_a_step),
        cmocka_unit_test(uniform_and_mixed_keep_their_density),
        cmocka_unit_test(clusters_stay_gaussian_with_sigma_500),
        cmocka_unit_test(column_cross_and_pile_keep_their_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
