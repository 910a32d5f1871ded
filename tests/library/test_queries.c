/* Region, ray and nearest against brute-force oracles. */
#include "fixtures.h"

enum { MAX_BOXES = 30000, QUERIES = 40, MAX_NEIGHBOURS = 12 };

static bp_box boxes[MAX_BOXES];
static bp_filter filters[MAX_BOXES];
static unsigned char visits[MAX_BOXES];

static bool visit(void *user, uint32_t index) {
    visits[index]++;
    return !user || --*(int *)user > 0;
}

static bp_detector *build_layered(rng *random, bp_options options, size_t count) {
    for (size_t i = 0; i < count; i++) {
        filters[i] =
            (bp_filter){count % 2 ? 1U << random_below(random, 3) : random_below(random, 5), 0};
    }
    return build_filtered(options, (oracle_set){boxes, filters, count});
}

static void check_region(const bp_detector *detector, size_t count, bp_box region, uint32_t mask,
                         bool strict) {
    memset(visits, 0, count);
    assert_int_equal(bp_query_region(detector, region, mask, visit, NULL), BP_OK);
    for (size_t i = 0; i < count; i++) {
        require(visits[i] == (oracle_collide(boxes[i], region, strict) && filters[i].layers & mask),
                "box %zu", i);
    }
}

static double oracle_distance(bp_box box, bp_point point) {
    double x = (double)fmaxf(box.min_x, fminf(point.x, box.max_x)) - point.x;
    double y = (double)fmaxf(box.min_y, fminf(point.y, box.max_y)) - point.y;
    return x * x + y * y;
}

static void check_nearest(const bp_detector *detector, size_t count, bp_point point, float radius,
                          uint32_t mask, size_t wanted) {
    bp_neighbour near[MAX_NEIGHBOURS];
    size_t found;
    assert_int_equal(bp_find_nearest(detector, point, radius, mask, near, wanted, &found), BP_OK);
    memset(visits, 0, count);
    for (size_t rank = 0; rank < wanted; rank++) {
        uint32_t best = BP_NONE;
        double best_key = INFINITY;
        for (uint32_t i = 0; i < count; i++) {
            double distance = oracle_distance(boxes[i], point);
            if (distance < best_key && distance <= (double)radius * radius && !visits[i] &&
                filters[i].layers & mask) {
                best = i;
                best_key = distance;
            }
        }
        if (best == BP_NONE) {
            assert_int_equal(found, rank);
            return;
        }
        require(rank < found && near[rank].index == best && near[rank].distance_squared == best_key,
                "neighbour %zu", rank);
        visits[best] = 1;
    }
    assert_int_equal(found, wanted);
}

/* Rays have their own oracle below. Here they are compared with the brute method's. */
static void check_queries(rng *random, bp_options options, size_t count, size_t queries) {
    bp_detector *detector = build_layered(random, options, count);
    bp_detector *brute =
        build_filtered(OPTIONS(.method = BP_METHOD_BRUTE), (oracle_set){boxes, filters, count});
    for (size_t query = 0; query < queries; query++) {
        bp_box a = boxes[random_below(random, count)];
        bp_box b = boxes[random_below(random, count)];
        if (query % 5 == 0) {
            random_boxes(random, &b, 1);
        }
        uint32_t mask = query % 2 ? BP_ALL_LAYERS : random_below(random, 8);
        bp_box both = {fminf(a.max_x, b.min_x), fminf(a.max_y, b.min_y), fmaxf(a.max_x, b.min_x),
                       fmaxf(a.max_y, b.min_y)};
        check_region(detector, count, query % 3 ? a : both, mask, options.strict);
        bp_point from = {a.max_x, b.min_y};
        from = query % 4 == 3 ? layout_point(random, boxes, count) : from;
        bp_point to = {b.min_x, query % 7 ? a.min_y : b.min_y};
        float radius = query % 3 ? INFINITY : a.max_x - a.min_x;
        check_nearest(detector, count, from, radius, mask,
                      random_below(random, MAX_NEIGHBOURS + 1));
        bp_ray_hit hits[2];
        assert_int_equal(bp_cast_ray(detector, from, to, mask, &hits[0]), BP_OK);
        assert_int_equal(bp_cast_ray(brute, from, to, mask, &hits[1]), BP_OK);
        assert_memory_equal(&hits[0], &hits[1], sizeof hits[0]);
    }
    bp_destroy(detector);
    bp_destroy(brute);
}

TEST(random_scenes_match_the_oracles) {
    for (uint64_t seed = 0; seed < 40 * method_count(); seed++) {
        rng random = {seed};
        size_t count = 1 + random_below(&random, 900);
        random_boxes(&random, boxes, count);
        bp_options options = random_options(&random, method_in_turn(seed));
        options.kernel = seed / method_count() % 2 == 0 ? BP_KERNEL_SCALAR : BP_KERNEL_BEST;
        check_queries(&random, options, count, QUERIES);
    }
}

TEST(bands_that_were_cut_again_match_the_oracles) {
    for (size_t layout = 0; layout_name(layout); layout++) {
        rng random = {layout};
        bp_box *made = layout_make(layout, MAX_BOXES, 1);
        memcpy(boxes, made, sizeof boxes);
        free(made);
        check_queries(&random, OPTIONS(.method = BP_METHOD_BANDS), MAX_BOXES, 10);
    }
}

/* On whole numbers a fraction of the segment is exact as n / (|dx| * |dy|). Returns n, or -1. */
static int64_t oracle_entry(bp_box box, bp_point from, bp_point to, int64_t *denominator) {
    const int64_t delta[2] = {(int64_t)(to.x - from.x), (int64_t)(to.y - from.y)};
    const int64_t low[2] = {(int64_t)(box.min_x - from.x), (int64_t)(box.min_y - from.y)};
    const int64_t high[2] = {(int64_t)(box.max_x - from.x), (int64_t)(box.max_y - from.y)};
    *denominator = (delta[0] ? llabs(delta[0]) : 1) * (delta[1] ? llabs(delta[1]) : 1);
    int64_t enter = 0;
    int64_t leave = *denominator;
    for (size_t axis = 0; axis < 2; axis++) {
        if (delta[axis] == 0) {
            leave = low[axis] <= 0 && high[axis] >= 0 ? leave : -1;
            continue;
        }
        int64_t near = (delta[axis] > 0 ? low : high)[axis] * (*denominator / delta[axis]);
        int64_t far = (delta[axis] > 0 ? high : low)[axis] * (*denominator / delta[axis]);
        enter = near > enter ? near : enter;
        leave = far < leave ? far : leave;
    }
    return enter <= leave ? enter : -1;
}

static bp_point integer_point(rng *random, uint32_t side) {
    float x = (float)random_below(random, side);
    return (bp_point){x, (float)random_below(random, side)};
}

static void check_ray(const bp_detector *detector, size_t count, bp_point from, bp_point to,
                      uint32_t mask) {
    uint32_t best = BP_NONE;
    int64_t best_key = INT64_MAX;
    int64_t denominator = 1;
    for (uint32_t i = 0; i < count; i++) {
        int64_t entry = oracle_entry(boxes[i], from, to, &denominator);
        if (entry >= 0 && entry < best_key && filters[i].layers & mask) {
            best = i;
            best_key = entry;
        }
    }
    bp_ray_hit hit;
    assert_int_equal(bp_cast_ray(detector, from, to, mask, &hit), BP_OK);
    assert_int_equal(hit.index, best);
    assert_true(hit.fraction ==
                (best == BP_NONE ? 1 : (float)((double)best_key / (double)denominator)));
}

TEST(rays_match_exact_arithmetic) {
    enum { COUNT = 800, SIDES = 6 };
    for (uint64_t seed = 0; seed < SIDES * method_count(); seed++) {
        rng random = {seed};
        uint32_t side = 60U << seed / method_count();
        for (size_t i = 0; i < COUNT; i++) {
            bp_point at = integer_point(&random, side);
            bp_point size = integer_point(&random, 5);
            boxes[i] = (bp_box){at.x, at.y, at.x + size.x, at.y + size.y};
        }
        bp_detector *detector =
            build_layered(&random, random_options(&random, method_in_turn(seed)), COUNT);
        for (size_t query = 0; query < 300; query++) {
            bp_point from = integer_point(&random, side + 20);
            bp_point to = integer_point(&random, side + 20);
            to.x = query % 5 == 0 ? from.x : to.x;
            to.y = query % 7 == 0 ? from.y : to.y;
            to.y = query % 3 == 1 ? from.y + (to.x - from.x) : to.y;
            check_ray(detector, COUNT, from, to, 1 + random_below(&random, 7));
        }
        bp_destroy(detector);
    }
}

TEST(a_hit_has_its_point_and_normal) {
    bp_detector *detector =
        build(OPTIONS(.method = BP_METHOD_DEFAULT), &(bp_box){10, 10, 20, 20}, 1);
    static const struct {
        bp_point from, to;
        bp_ray_hit hit;
    } cases[] = {{{0, 12}, {40, 16}, {0, 0.25F, {10, 13}, {-1, 0}}},
                 {{15, 30}, {15, 10}, {0, 0.5F, {15, 20}, {0, 1}}},
                 {{15, 15}, {90, 90}, {0, 0, {15, 15}, {0, 0}}},
                 {{0, 0}, {9, 9}, {BP_NONE, 1, {9, 9}, {0, 0}}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bp_ray_hit hit;
        assert_int_equal(bp_cast_ray(detector, cases[i].from, cases[i].to, BP_ALL_LAYERS, &hit),
                         BP_OK);
        assert_memory_equal(&hit, &cases[i].hit, sizeof hit);
    }
    bp_destroy(detector);
}

TEST(a_region_query_stops_when_told) {
    bp_box *made = named_layout("uniform", 1000);
    FOR_EACH_METHOD (method) {
        bp_detector *detector = build(OPTIONS(.method = method), made, 1000);
        int left = 300;
        assert_int_equal(
            bp_query_region(detector, (bp_box){0, 0, 2000, 2000}, BP_ALL_LAYERS, visit, &left),
            BP_STOPPED);
        assert_int_equal(left, 0);
        bp_destroy(detector);
    }
    free(made);
}

/* Two tiles side by side, turned to face each way. A ray from either side lands on their seam. */
TEST(a_seam_has_the_normal_of_its_exposed_side) {
    FOR_EACH_METHOD (method) {
        for (unsigned variant = 0; variant < 16; variant++) {
            float sign = variant & 1 ? -1 : 1;
            float lean = variant & 2 ? -10 : 10;
            bool turned = variant & 4;
            bp_box tiles[2];
            for (unsigned i = 0; i < 2; i++) {
                float x = 16 * (float)(i ^ variant >> 3);
                float y = sign > 0 ? 100 : 84;
                tiles[i] = turned ? (bp_box){y, x, y + 16, x + 16} : (bp_box){x, y, x + 16, y + 16};
            }
            bp_point ends[3] = {
                {16 + lean, 100 - 10 * sign}, {16 - lean, 100 + 10 * sign}, {0, -sign}};
            for (size_t i = 0; turned && i < 3; i++) {
                ends[i] = (bp_point){ends[i].y, ends[i].x};
            }
            bp_detector *detector = build(OPTIONS(.method = method), tiles, 2);
            bp_ray_hit hit;
            assert_int_equal(bp_cast_ray(detector, ends[0], ends[1], BP_ALL_LAYERS, &hit), BP_OK);
            require(hit.index == 0 && hit.fraction == 0.5F && hit.normal.x == ends[2].x &&
                        hit.normal.y == ends[2].y,
                    "%s, variant %u", bp_method_name(method), variant);
            bp_destroy(detector);
        }
    }
}

/* Rays between integer points often hit corners. Just outside the side hit must be empty. */
TEST(no_ray_into_a_tile_map_gets_a_buried_normal) {
    enum { SIDE = 12 };
    size_t hits = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        rng random = {seed};
        size_t count = 0;
        float top = SIDE / 2.0F;
        for (int column = 0; column < SIDE; column++) {
            float x = (float)column;
            top = random_below(&random, 3) ? top : (float)(2 + random_below(&random, SIDE - 3));
            for (int y = (int)top; y < SIDE; y++, count++) {
                size_t other = random_below(&random, count + 1);
                boxes[count] = boxes[other];
                boxes[other] = (bp_box){x, (float)y, x + 1, (float)y + 1};
            }
        }
        bp_detector *detector = build(OPTIONS(.method = method_in_turn(seed)), boxes, count);
        for (int i = 0; i < 200; i++) {
            bp_point from = {1 + (float)random_below(&random, SIDE - 1), 0};
            bp_point to = {1 + (float)random_below(&random, SIDE - 1), SIDE - 1};
            bp_ray_hit hit;
            bp_cast_ray(detector, from, to, BP_ALL_LAYERS, &hit);
            bp_point out = {hit.point.x + hit.normal.x / 64, hit.point.y + hit.normal.y / 64};
            size_t around = 0;
            for (size_t box = 0; box < count; box++) {
                around += oracle_collide(boxes[box], (bp_box){out.x, out.y, out.x, out.y}, false);
            }
            /* In an inside corner, the step runs along the other wall. */
            size_t touching = 0;
            for (size_t box = 0; box < count; box++) {
                touching += oracle_collide(
                    boxes[box], (bp_box){hit.point.x, hit.point.y, hit.point.x, hit.point.y},
                    false);
            }
            require(around == 0 || touching == 3, "seed %d, ray %d", (int)seed, i);
            hits += touching == 2;
        }
        bp_destroy(detector);
    }
    assert_in_range(hits, 500, 12000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_match_the_oracles),
        cmocka_unit_test(bands_that_were_cut_again_match_the_oracles),
        cmocka_unit_test(rays_match_exact_arithmetic),
        cmocka_unit_test(a_hit_has_its_point_and_normal),
        cmocka_unit_test(a_region_query_stops_when_told),
        cmocka_unit_test(a_seam_has_the_normal_of_its_exposed_side),
        cmocka_unit_test(no_ray_into_a_tile_map_gets_a_buried_normal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
