/* The mover from the player's side, over seeded levels. A frame that fails is shrunk to a few boxes
 * and printed. MOVER_LEVELS sets how many levels each test plays. */
#include "fixtures.h"
#include "mover_oracle.h"
#include "random_level.h"

enum { FRAMES = 120, QUICK_LEVELS = 80, MAX_REPORTS = 4 };

static bp_detector *detector;
static bp_crowd *crowd;

/* Plays a frame, and returns what is wrong with the result, or NULL. */
typedef const char *check_fn(const mover_frame *frame, frame_result *result);

static void play(const mover_frame *frame, bp_detector *with, frame_result *result) {
    assert_int_equal(play_frame(frame, with, frame->mover_count > 1 ? crowd : NULL, result), BP_OK);
}

static void keep_if_it_fails(mover_frame *frame, const mover_frame *simpler, check_fn *check,
                             const char *fault) {
    frame_result result;
    if (check(simpler, &result) == fault) {
        *frame = *simpler;
    }
}

static void shrink(mover_frame *frame, check_fn *check, const char *fault) {
    for (size_t i = frame->mover_count; i-- > 0 && frame->mover_count > 1;) {
        mover_frame simpler = *frame;
        simpler.mover_count--;
        simpler.movers[i] = simpler.movers[simpler.mover_count];
        simpler.pushes[i] = simpler.pushes[simpler.mover_count];
        keep_if_it_fails(frame, &simpler, check, fault);
    }
    for (size_t i = frame->piece_count; i-- > 0;) {
        mover_frame simpler = *frame;
        simpler.piece_count--;
        simpler.pieces[i] = simpler.pieces[simpler.piece_count];
        keep_if_it_fails(frame, &simpler, check, fault);
    }
    for (size_t i = 0; i < frame->mover_count; i++) {
        mover_frame simpler = *frame;
        simpler.movers[i].max_step = 0;
        simpler.movers[i].max_nudge = 0;
        keep_if_it_fails(frame, &simpler, check, fault);
        simpler = *frame;
        simpler.movers[i].move = (bp_point){0, 0};
        keep_if_it_fails(frame, &simpler, check, fault);
    }
}

static void report(mover_frame frame, check_fn *check, const char *fault) {
    frame_result result;
    shrink(&frame, check, fault);
    shrink(&frame, check, fault);
    check(&frame, &result);
    print_frame(&frame, &result);
}

static size_t level_count(void) {
    const char *wanted = getenv("MOVER_LEVELS");
    return wanted ? strtoul(wanted, NULL, 10) : QUICK_LEVELS;
}

/* Also makes sure that the levels still bring about crushes and stacks. */
static void play_levels(size_t levels, size_t most_movers, check_fn *check) {
    static random_level level;
    static frame_result result;
    size_t faults = 0;
    size_t crushes = 0;
    size_t stacks = 0;
    for (size_t seed = 0; seed < levels; seed++) {
        make_level(&level, seed, most_movers - mix_bits(seed) % most_movers);
        for (size_t frame = 0; frame < FRAMES; frame++) {
            begin_frame(&level);
            const char *fault = check(&level.frame, &result);
            if (fault) {
                printf("level %zu, frame %zu: %s\n", seed, frame, fault);
                if (faults++ < MAX_REPORTS) {
                    report(level.frame, check, fault);
                }
                break;
            }
            for (const bp_moved *moved = result.moved;
                 moved < result.moved + level.frame.mover_count; moved++) {
                crushes += moved->crushed != 0;
                stacks += moved->ground >= FRAME_PIECES && moved->ground != BP_NONE;
            }
            end_frame(&level, &result);
        }
    }
    require(faults == 0, "%zu of %zu levels failed", faults, levels);
    assert_true(crushes > levels / 8);
    assert_true(most_movers == 1 || stacks > levels);
}

static const char *check_rules(const mover_frame *frame, frame_result *result) {
    play(frame, detector, result);
    return broken_rule(frame, result);
}

TEST(a_lone_mover_keeps_the_rules) {
    play_levels(2 * level_count(), 1, check_rules);
}

TEST(movers_among_movers_keep_the_rules) {
    play_levels(level_count(), FRAME_MOVERS, check_rules);
}

static bool have_same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static bool are_same_results(const frame_result *a, const frame_result *b) {
    for (size_t i = 0; i < FRAME_MOVERS; i++) {
        if (!have_same_bits(&a->moved[i], &b->moved[i], sizeof(bp_moved)) ||
            a->found[i] != b->found[i] ||
            !have_same_bits(a->hits[i], b->hits[i], a->found[i] * sizeof(bp_cast_hit))) {
            return false;
        }
    }
    return true;
}

static bp_detector *rival;

static const char *check_rival(const mover_frame *frame, frame_result *result) {
    frame_result other;
    play(frame, detector, result);
    play(frame, rival, &other);
    return are_same_results(result, &other) ? NULL : "another method or kernel gave other bits";
}

TEST(every_method_and_kernel_gives_the_same_bits) {
    FOR_EACH_METHOD (method) {
        for (bp_kernel kernel = BP_KERNEL_SCALAR; bp_kernel_name(kernel); kernel++) {
            if (bp_create(&OPTIONS(.method = method, .kernel = kernel), &rival) == BP_OK) {
                play_levels(level_count() / 25, FRAME_MOVERS, check_rival);
                bp_destroy(rival);
            }
        }
    }
}

/* Indices break ties for the ground and among the hits, so only the rest is compared. */
static bool are_alike(const bp_moved *a, const bp_moved *b) {
    return have_same_bits(&a->position, &b->position, sizeof(bp_point)) && a->sides == b->sides &&
           a->crushed == b->crushed && (a->ground == BP_NONE) == (b->ground == BP_NONE);
}

static const char *check_reversed(const mover_frame *frame, frame_result *result) {
    mover_frame reversed = *frame;
    for (size_t i = 0; i < frame->piece_count; i++) {
        reversed.pieces[i] = frame->pieces[frame->piece_count - 1 - i];
    }
    const size_t last = frame->mover_count - 1;
    for (size_t i = 0; i <= last; i++) {
        reversed.movers[i] = frame->movers[last - i];
        reversed.pushes[i] = frame->pushes[last - i];
    }
    frame_result other;
    play(frame, detector, result);
    play(&reversed, detector, &other);
    for (size_t i = 0; i <= last; i++) {
        if (!are_alike(&result->moved[i], &other.moved[last - i])) {
            return "the order of the boxes or the movers changed the result";
        }
    }
    return NULL;
}

TEST(the_order_of_boxes_and_movers_changes_nothing) {
    play_levels(level_count(), 1, check_reversed);
    play_levels(level_count() / 2, FRAME_MOVERS, check_reversed);
}

static const char *check_crowd_of_one(const mover_frame *frame, frame_result *result) {
    frame_result other;
    play(frame, detector, result);
    assert_int_equal(play_frame(frame, detector, crowd, &other), BP_OK);
    return are_same_results(result, &other) ? NULL : "bp_move_boxes differs from bp_move_box";
}

TEST(a_crowd_of_one_moves_as_a_lone_mover) {
    play_levels(level_count() / 4, 1, check_crowd_of_one);
}

static const char *check_fewer_hits(const mover_frame *frame, frame_result *result) {
    play(frame, detector, result);
    mover_frame limited = *frame;
    for (limited.hit_limit = 1; limited.hit_limit <= 2; limited.hit_limit++) {
        frame_result expected = *result;
        for (size_t i = 0; i < FRAME_MOVERS; i++) {
            if (expected.found[i] > limited.hit_limit) {
                expected.found[i] = limited.hit_limit;
            }
        }
        frame_result other;
        play(&limited, detector, &other);
        if (!are_same_results(&expected, &other)) {
            return "a short list of hits is not the start of the whole list";
        }
    }
    return NULL;
}

TEST(a_short_list_of_hits_is_the_start_of_the_whole_list) {
    play_levels(level_count() / 2, 1, check_fewer_hits);
    play_levels(level_count() / 2, FRAME_MOVERS, check_fewer_hits);
}

static float whole_between(rng *random, int least, int most) {
    const int choices = most - least + 1;
    return (float)least + (float)random_below(random, (size_t)choices);
}

static bp_point random_move(rng *random, int most) {
    const float x = random_below(random, 2) ? whole_between(random, -most, most) : 0;
    const float y = random_below(random, 2) ? whole_between(random, -most, most) : 0;
    return (bp_point){x, y};
}

/* Steep stairs with movers at their foot, and solids that may have moved farther than max_push. */
static void make_far_reaching_frame(uint64_t seed, mover_frame *frame) {
    enum { STAIRS = 12, SOLIDS = 5, MOVERS = 3 };
    rng random = {seed};
    *frame = (mover_frame){.up = {0, -1}, .piece_count = STAIRS + SOLIDS, .mover_count = MOVERS};
    frame->pieces[0].box = (bp_box){-100, 0, 100, 20};
    for (size_t i = 1; i < STAIRS; i++) {
        frame->pieces[i].box = (bp_box){3 * (float)i, -3 * (float)i, 100, 0};
    }
    for (size_t i = STAIRS; i < frame->piece_count; i++) {
        const float x = whole_between(&random, -100, 40);
        const float y = whole_between(&random, -80, -10);
        const float width = whole_between(&random, 4, 60);
        const float height = whole_between(&random, 4, 30);
        frame->pieces[i].box = (bp_box){x, y, x + width, y + height};
        frame->pieces[i].moved = random_move(&random, 60);
    }
    for (size_t i = 0; i < MOVERS; i++) {
        bp_mover *mover = &frame->movers[i];
        *mover = (bp_mover){.position = {-8 - 10 * (float)i, -8}, .extent = {8, 8}};
        mover->move = random_move(&random, 40);
        mover->max_step = whole_between(&random, 0, 6);
        mover->max_nudge = whole_between(&random, 0, 2);
        frame->pushes[i] = random_below(&random, 2);
    }
}

static const char *check_outside_solids(const mover_frame *frame, frame_result *result) {
    play(frame, detector, result);
    for (size_t i = 0; i < frame->mover_count; i++) {
        const bp_point at = result->moved[i].position;
        const bp_point extent = frame->movers[i].extent;
        const bp_box box = {at.x, at.y, at.x + extent.x, at.y + extent.y};
        for (size_t k = 0; k < frame->piece_count && !result->moved[i].crushed; k++) {
            if (oracle_collide(box, frame->pieces[k].box, /*strict=*/true)) {
                return "a mover is in a solid, and is not crushed";
            }
        }
    }
    return NULL;
}

TEST(stairs_and_long_pushes_leave_no_mover_alive_in_a_solid) {
    static mover_frame frame;
    static frame_result result;
    for (size_t seed = 0; seed < level_count() * FRAMES; seed++) {
        make_far_reaching_frame(seed, &frame);
        const char *fault = check_outside_solids(&frame, &result);
        if (fault) {
            report(frame, check_outside_solids, fault);
        }
        require(!fault, "seed %zu: %s", seed, fault);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stairs_and_long_pushes_leave_no_mover_alive_in_a_solid),
        cmocka_unit_test(a_lone_mover_keeps_the_rules),
        cmocka_unit_test(movers_among_movers_keep_the_rules),
        cmocka_unit_test(every_method_and_kernel_gives_the_same_bits),
        cmocka_unit_test(the_order_of_boxes_and_movers_changes_nothing),
        cmocka_unit_test(a_crowd_of_one_moves_as_a_lone_mover),
        cmocka_unit_test(a_short_list_of_hits_is_the_start_of_the_whole_list),
    };
    if (bp_create(&OPTIONS(.method = BP_METHOD_BRUTE), &detector) != BP_OK ||
        bp_create_crowd(NULL, &crowd) != BP_OK) {
        return 1;
    }
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    bp_destroy_crowd(crowd);
    bp_destroy(detector);
    return failures;
}
