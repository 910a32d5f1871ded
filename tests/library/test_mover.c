/* The mover's rules one by one, its hits and its errors. */
#include "mover_level.h"

#include <fenv.h>

/* A mover of 1 by 1 that makes up to three moves. */
typedef struct rule {
    const char *name;
    piece pieces[3];
    bp_point from, moves[3];
    bp_moved expected;
    float max_push;
} rule;

/* clang-format off */
static const rule rules[] = {
    {"sliding down a lintel", {SOLID(0, 1, 3, 2), SOLID(2, -1, 3, 0)},
     {0, -1}, {{3, 2}}, {{1, 0}, 0, RIGHT | FEET, 0}, 0},
    {"and then going under it", {SOLID(0, 1, 3, 2), SOLID(2, -1, 3, 0)},
     {0, -1}, {{3, 2}, {1, 0}}, {{2, 0}, 0, 0, 0}, 0},
    {"the same size after a hop", {SOLID(0, 1, 2, 2), SOLID(1, -1, 2, 0)},
     {0, 0}, {{0, -0.2F}, {0, 2}, {1, 0}}, {{1, 0}, 0, 0, 0}, 0},
    {"pressed on a seam", {SOLID(1, 1, 2, 2), SOLID(0, 1, 1, 2)},
     {0, 0}, {{0.75F, 1}}, {{0.75F, 0}, 0, FEET, 0}, 0},
    {"pressed on a seam in a wall", {SOLID(1, 1, 2, 2), SOLID(1, 0, 2, 1)},
     {0, 0}, {{1, 0.75F}}, {{0, 0.75F}, NONE, RIGHT, 0}, 0},
    {"just reaching the floor", {SOLID(0, 3, 1, 4)}, {0, 0}, {{0, 2}}, {{0, 2}, 0, 0, 0}, 0},
    {"grazing a corner", {SOLID(2, 0, 3, 1)}, {0, 0}, {{2, 2}}, {{2, 2}, NONE, 0, 0}, 0},
    {"a wall of no width", {SOLID(-9, -5, -9, 5)},
     {0, 0}, {{-1e30F, 0}}, {{-9, 0}, NONE, LEFT, 0}, 0},
    {"from very far", {SOLID(0, 3, 1, 4), SOLID(0, 2, 1, 3)},
     {0, -1e30F}, {{0, 2e30F}}, {{0, 1}, 1, FEET, 0}, 0},
    {"stopping", {{{0, 2, 9, 3}, BP_STOP, {0, 0}}}, {0, 0}, {{4, 2}}, {{2, 1}, 0, FEET, 0}, 0},
    {"ignoring and crossing", {{{0, 1, 1, 2}, BP_IGNORE, {0, 0}}, {{0, 4, 1, 5}, BP_CROSS, {0, 0}}},
     {0, 0}, {{0, 3}, {0, 1}}, {{0, 4}, NONE, 0, 0}, 0},

    {"a one-way corner", {ONE_WAY(2, 2, 4, 3)}, {0, 0}, {{2, 2}}, {{2, 1}, 0, FEET, 0}, 0},
    {"up through a one-way platform and down", {ONE_WAY(0, -2, 1, -1)},
     {0, 0}, {{0, -4}, {0, 9}}, {{0, -3}, 0, FEET, 0}, 0},
    {"not far enough up", {ONE_WAY(0, -2, 1, -1)},
     {0, 0}, {{0, -2.5F}, {0, 2}}, {{0, -0.5F}, NONE, 0, 0}, 0},
    {"through its side", {ONE_WAY(2, 0, 3, 1)}, {0, 0}, {{4, 0.5F}}, {{4, 0.5F}, NONE, 0, 0}, 0},

    {"a one-way lift", {{{0, 0.5F, 1, 1.5F}, BP_ONE_WAY, {0, -0.5F}}},
     {0, 0}, {{0, 1}}, {{0, -0.5F}, 0, FEET, 0}, 0},
    {"a solid lift", {{{0, 0.5F, 1, 1.5F}, BP_SLIDE, {0, -0.5F}}},
     {0, 0}, {{0, 1}}, {{0, -0.5F}, 0, FEET, 0}, 0},
    {"a lift that sinks", {{{0, 2, 1, 3}, BP_SLIDE, {0, 1}}}, {0, 0}, {{0, 0}}, {{0, 1}, 0, 0, 0}, 0},
    {"a lift that sinks past a floor", {{{0, 2, 1, 3}, BP_SLIDE, {0, 1}}, SOLID(1, 1.5F, 2, 3)},
     {0.25F, 0}, {{0, 0}}, {{0.25F, 0.5F}, 1, 0, 0}, 0},
    {"a platform that goes sideways", {{{1, 1, 2, 2}, BP_ONE_WAY, {1, 0}}},
     {0, 0}, {{0, 1}}, {{1, 0}, 0, FEET, 0}, 0},
    {"carried into a wall", {{{1, 1, 3, 2}, BP_SLIDE, {1, 0}}, SOLID(1.5F, -1, 1.5F, 1)},
     {0, 0}, {{0, 0}}, {{0.5F, 0}, 0, 0, 0}, 0},
    {"a lift that rises past the feet", {{{0, 0.5F, 1, 0.5F}, BP_ONE_WAY, {0, -1}}},
     {0, 0}, {{0, 1}}, {{0, -0.5F}, 0, FEET, 0}, 0},
    {"stepping onto it as it does", {{{1.5F, 0.5F, 3, 1}, BP_ONE_WAY, {0, -1}}},
     {0, 0}, {{1, 0.25F}}, {{1, -0.5F}, 0, 0, 0}, 0},
    {"a lift that was already above the feet", {{{0, 0.25F, 1, 1}, BP_ONE_WAY, {0, -0.5F}}},
     {0, 0}, {{0, 1}}, {{0, 1}, NONE, 0, 0}, 0},
    {"a wall that pushes", {{{-0.5F, -2, 0.5F, 2}, BP_SLIDE, {0.5F, 0}}},
     {0, 0}, {{0, 0}}, {{0.5F, 0}, NONE, 0, 0}, 0},
    {"a push that is not the shortest way", {{{0, 0.75F, 0.5F, 2}, BP_SLIDE, {0.5F, 0}}},
     {0, 0}, {{0, 0}}, {{0.5F, 0}, NONE, 0, 0}, 0},
    {"a thin wall that goes right through", {{{2, -2, 2, 2}, BP_SLIDE, {3, 0}}},
     {0, 0}, {{0, 0}}, {{2, 0}, NONE, 0, 0}, 3},

    {"crushed by a lift", {{{-9, 0.5F, 9, 0.5F}, BP_SLIDE, {0, -0.5F}}, SOLID(-9, -0.25F, 9, -0.25F)},
     {0, 0}, {{1, 1}}, {{0, -0.25F}, NONE, 0, 1}, 3},
    {"crushed on a one-way platform", {{{-9, -1, 9, 0.25F}, BP_SLIDE, {0, 0.5F}}, ONE_WAY(-9, 1, 9, 2)},
     {0, 0}, {{0, 0}}, {{0, 0}, 1, 0, 1}, 0},
    {"lifted into the end of a ceiling", {{{-9, 0.5F, 9, 1}, BP_SLIDE, {0, -0.5F}}, SOLID(0.75F, -1, 9, 0)},
     {0, 0}, {{0, 0}}, {{0, 0}, NONE, 0, 1}, 0},
    {"a one-way lift lets go", {{{-9, 0.5F, 9, 1}, BP_ONE_WAY, {0, -0.5F}}, SOLID(-9, -1, 9, 0)},
     {0, 0}, {{0, 1}}, {{0, 1}, NONE, 0, 0}, 0},

    {"spawned in a wall", {SOLID(0.75F, -9, 9, 9)}, {0, 0}, {{0, 1}}, {{-0.25F, 1}, NONE, 0, 0}, 0},
    {"spawned in a corner", {SOLID(0.75F, -9, 9, 9), SOLID(-9, 0.5F, 9, 9)},
     {0, 0}, {{0, 0}}, {{-0.25F, -0.5F}, 1, 0, 0}, 0},
    {"ties go up", {SOLID(0, 0, 1, 1)}, {0, 0}, {{0, 0}}, {{0, -1}, 0, 0, 0}, 0},
    {"then left", {SOLID(0, -1, 1, 1)}, {0, 0}, {{0, 0}}, {{-1, 0}, NONE, 0, 0}, 0},
    {"then right", {SOLID(-1, -1, 1, 1)}, {0, 0}, {{0, 0}}, {{1, 0}, NONE, 0, 0}, 0},
    {"then down", {SOLID(-1, -1, 2, 1)}, {0, 0}, {{0, 0}}, {{0, 1}, NONE, 0, 0}, 0},
    {"the shortest way is not free", {SOLID(0.75F, 0.5F, 9, 9), SOLID(-1, -9, 0, 9)},
     {0, 0}, {{0, 0}}, {{0, -0.5F}, 0, 0, 0}, 0},
    {"too deep", {SOLID(-2, -2, 9, 9)}, {0, 0}, {{1, 1}}, {{0, 0}, NONE, 0, 1}, 0},
    {"deep among tiles", {SOLID(-9, -1, 9, 9), SOLID(-9, -2, 9, -1), SOLID(-9, -3, 9, -2)},
     {0, 0}, {{0, 0}}, {{0, -4}, 2, 0, 0}, 4},
};
/* clang-format on */

static void check_rule(const rule *row, size_t turn, bp_options options) {
    static level map;
    const bp_point unit = {1, 1};
    for (map.count = 0; map.count < 3; map.count++) {
        const piece *given = &row->pieces[map.count];
        if (memcmp(&given->box, &(bp_box){0}, sizeof(bp_box)) == 0) {
            break;
        }
        map.pieces[map.count] =
            (piece){turned_box(given->box, turn), given->response, turned(given->moved, turn)};
    }
    open_level(&map, options);
    const bp_box from = turned_box(box_of(row->from, unit), turn);
    bp_moved got = {.position = {from.min_x, from.min_y}};
    for (size_t i = 0; i < 3 && (i == 0 || row->moves[i].x != 0 || row->moves[i].y != 0); i++) {
        got = move_in(&map, MOVER(.position = got.position, .extent = unit,
                                  .move = turned(row->moves[i], turn), .max_push = row->max_push,
                                  .up = turned((bp_point){0, turn ? -1 : 0}, turn)))
                  .moved;
    }
    const bp_box expected = turned_box(box_of(row->expected.position, unit), turn);
    require(got.position.x == expected.min_x && got.position.y == expected.min_y &&
                got.ground == row->expected.ground && got.crushed == row->expected.crushed &&
                (turn > 0 || got.sides == row->expected.sides),
            "%s, turn %zu: at %.9g,%.9g on %d, sides %u, crushed %u", row->name, turn,
            (double)got.position.x, (double)got.position.y, (int)got.ground, got.sides,
            got.crushed);
    bp_destroy(map.detector);
}

TEST(each_rule_holds_with_every_method_and_any_way_up) {
    for (size_t row = 0; row < COUNT_OF(rules); row++) {
        for (size_t i = 0; i < 4 * method_count(); i++) {
            check_rule(&rules[row], i % 4,
                       OPTIONS(.method = method_in_turn(i / 4), .strict = i % 3 == 0));
        }
    }
}

TEST(hits_come_in_order_and_once_each) {
    static level map = {.count = 7,
                        .pieces = {{{6, 0, 7, 9}, BP_CROSS, {0, 0}},
                                   SOLID(-9, 3, 99, 4),
                                   {{2, 0, 5, 9}, BP_CROSS, {0, 0}}, /* in both legs */
                                   SOLID(8, 0, 9, 3),
                                   {{0, 0, 1, 1}, BP_CROSS, {0, 0}},
                                   {{8, 0, 9, 9}, BP_CROSS, {0, 0}}, /* only reached */
                                   ONE_WAY(3, 0, 4, 1.75F)}};
    static const bp_cast_hit expected[] = {{4, 0, {0, 0}, {0, 0, 1, 1}},
                                           {2, 0.125F, {-1, 0}, {1, 0.5F, 2, 1.5F}},
                                           {1, 0.5F, {0, -1}, {4, 2, 5, 3}},
                                           {0, 0.625F, {-1, 0}, {5, 2, 6, 3}},
                                           {3, 0.875F, {-1, 0}, {7, 2, 8, 3}}};
    const bp_mover mover =
        MOVER(.extent = {1, 1}, .move = {8, 4}, .respond = respond, .user = &map);
    FOR_EACH_METHOD (method) {
        open_level(&map, OPTIONS(.method = method));
        for (size_t wanted = 0; wanted < MAX_HITS; wanted++) {
            bp_cast_hit hits[MAX_HITS] = {0};
            bp_moved moved;
            size_t found;
            assert_int_equal(bp_move_box(map.detector, &mover, &moved, hits, wanted, &found),
                             BP_OK);
            assert_int_equal(found, wanted < COUNT_OF(expected) ? wanted : COUNT_OF(expected));
            assert_memory_equal(hits, expected, found * sizeof *hits);
            assert_memory_equal(&hits[found], &(bp_cast_hit){0}, sizeof *hits);
            assert_true(moved.position.x == 7 && moved.position.y == 2);
        }
        bp_destroy(map.detector);
    }
}

TEST(the_mask_chooses_layers_and_a_point_finds_no_seam) {
    const bp_box boxes[] = {{-4, 2, 0, 3}, {0, 2, 4, 3}, {-4, 6, 4, 7}};
    const bp_filter filters[] = {{1, 0}, {1, 0}, {2, 0}};
    bp_detector *detector = build_filtered(OPTIONS(.strict = 0), (oracle_set){boxes, filters, 3});
    for (uint32_t mask = 0; mask < 4; mask++) {
        bp_moved moved;
        assert_int_equal(
            bp_move_box(detector, &MOVER(.move = {0, 9}, .mask = mask), &moved, NULL, 0, NULL),
            BP_OK);
        assert_true(moved.position.y == nextafterf(mask == 2 ? 6 : 2, 0));
        assert_int_equal(moved.ground, mask == 2 ? 2 : 1);
    }
    bp_destroy(detector);
}

static bp_response empty_the_detector(void *user, uint32_t index, bp_point *moved) {
    (void)index;
    (void)moved;
    return bp_update(user, NULL, 0) == BP_OK ? BP_SLIDE : BP_IGNORE;
}

static bool stop_at_once(void *user, uint32_t index) {
    return !ignore_box(user, index);
}

TEST(a_bad_move_is_refused_and_goes_nowhere) {
    static level unknown = {.pieces = {{.response = (bp_response)7}}};
    static level lost = {.pieces = {{.moved = {NAN, 0}}}};
    bp_detector *detector = build(OPTIONS(.strict = 0), &(bp_box){0, 5, 9, 9}, 1);
    const bp_mover good = MOVER(.extent = {1, 1}, .move = {0, 9});
    const struct {
        bp_mover mover;
        bp_status expected;
    } rows[] = {
        {{.extent = {1, 1}}, BP_ERROR_ARGUMENT},
        {MOVER(.position = {NAN, 0}), BP_ERROR_ARGUMENT},
        {MOVER(.extent = {1, -1}), BP_ERROR_ARGUMENT},
        {MOVER(.extent = {INFINITY, 1}), BP_ERROR_ARGUMENT},
        {MOVER(.move = {0, INFINITY}), BP_ERROR_ARGUMENT},
        {MOVER(.up = {1, 1}), BP_ERROR_ARGUMENT},
        {MOVER(.up = {0, NAN}), BP_ERROR_ARGUMENT},
        {MOVER(.max_push = -1), BP_ERROR_ARGUMENT},
        {MOVER(.max_push = NAN), BP_ERROR_ARGUMENT},
        {MOVER(.max_step = -1), BP_ERROR_ARGUMENT},
        {MOVER(.max_step = NAN), BP_ERROR_ARGUMENT},
        {MOVER(.max_step = INFINITY), BP_ERROR_ARGUMENT},
        {MOVER(.max_nudge = -1), BP_ERROR_ARGUMENT},
        {MOVER(.max_nudge = NAN), BP_ERROR_ARGUMENT},
        {MOVER(.max_nudge = INFINITY), BP_ERROR_ARGUMENT},
        {MOVER(.move = {0, 9}, .respond = respond, .user = &unknown), BP_ERROR_ARGUMENT},
        {MOVER(.move = {0, 9}, .respond = respond, .user = &lost), BP_ERROR_ARGUMENT},
        {MOVER(.move = {0, 9}, .respond = empty_the_detector, .user = detector), BP_ERROR_UPDATED},
    };
    bp_moved moved;
    bp_cast_hit hit;
    size_t found;
    assert_int_equal(bp_move_box(NULL, &good, &moved, NULL, 0, NULL), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_move_box(detector, NULL, &moved, NULL, 0, NULL), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_move_box(detector, &good, NULL, NULL, 0, NULL), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_move_box(detector, &good, &moved, NULL, 1, &found), BP_ERROR_ARGUMENT);
    assert_int_equal(bp_move_box(detector, &good, &moved, &hit, 1, NULL), BP_ERROR_ARGUMENT);

    bp_trace_queries(detector, &(bp_query_trace){sizeof(bp_query_trace), .on_check = stop_at_once});
    assert_int_equal(bp_move_box(detector, &good, &moved, &hit, 1, &found), BP_STOPPED);
    bp_trace_queries(detector, NULL);

    struct {
        bp_mover mover;
        uint64_t later_field;
    } newer = {good, 0};
    newer.mover.size = sizeof newer;
    assert_int_equal(bp_move_box(detector, &newer.mover, &moved, NULL, 0, NULL), BP_OK);
    newer.later_field = 1;
    assert_int_equal(bp_move_box(detector, &newer.mover, &moved, NULL, 0, NULL),
                     BP_ERROR_UNSUPPORTED);

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        found = 1;
        moved = (bp_moved){{1, 1}, 1, 1, 1};
        assert_int_equal(bp_move_box(detector, &rows[i].mover, &moved, &hit, 1, &found),
                         rows[i].expected);
        assert_true(found == 0 && moved.position.y == 0 && moved.ground == BP_NONE &&
                    moved.sides == 0 && moved.crushed == 0);
    }
    bp_destroy(detector);
}

#ifdef FE_UPWARD
static bp_response note_rounding(void *mode, uint32_t index, bp_point *moved) {
    (void)index;
    (void)moved;
    *(int *)mode = fegetround();
    return BP_SLIDE;
}

TEST(the_callers_rounding_changes_nothing_and_is_kept) {
    static const bp_box floor = {-9, 3.3F, 9, 4};
    static int mode_in_callback;
    static const bp_mover mover = {
        sizeof mover,      .position = {0.1F, 0.1F}, .extent = {0.7F, 0.7F},
        .move = {1.1F, 7}, .respond = note_rounding, .user = &mode_in_callback};
    static const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD};
    bp_detector *detector = build(OPTIONS(.strict = 0), &floor, 1);
    outcome results[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        size_t found;
        fesetround(modes[i]);
        bp_move_box(detector, &mover, &results[i].moved, results[i].hits, 1, &found);
        bp_time_of_impact((bp_box){0, 0, 1, 1}, mover.move, floor, mover.extent,
                          &results[i].hits[1]);
        const int mode_after = fegetround();
        fesetround(FE_TONEAREST);
        assert_true(mode_after == modes[i] && mode_in_callback == modes[i]);
        assert_memory_equal(&results[i], &results[0], sizeof(outcome));
    }
    bp_destroy(detector);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_holds_with_every_method_and_any_way_up),
        cmocka_unit_test(hits_come_in_order_and_once_each),
        cmocka_unit_test(the_mask_chooses_layers_and_a_point_finds_no_seam),
        cmocka_unit_test(a_bad_move_is_refused_and_goes_nowhere),
#ifdef FE_UPWARD
        cmocka_unit_test(the_callers_rounding_changes_nothing_and_is_kept),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
