/* Awkward callers: updates from inside callbacks, and unusual floating-point modes. */
#include "fixtures.h"

#include <fenv.h>
#include <stdatomic.h>

enum { FEW = 400, MANY = 20000 };

typedef struct updater {
    bp_detector *detector;
    const bp_box *boxes;
    const bp_filter *filters;
    size_t count;
    unsigned calls_before; /* callbacks before the one that updates */
    atomic_uint calls;
    bp_status status;
} updater;

static bool update_when_due(void *user) {
    updater *self = user;
    if (self->calls++ == self->calls_before) {
        self->status = bp_update_layers(self->detector, self->boxes, self->filters, self->count);
    }
    return true;
}

static bool on_box(void *user, uint32_t index) {
    (void)index;
    return update_when_due(user);
}

static bool on_cell(void *user, const bp_cell *cell) {
    (void)cell;
    return update_when_due(user);
}

static bool on_pairs(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)pairs;
    (void)count;
    (void)worker;
    return update_when_due(user);
}

static bool on_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    (void)a;
    (void)b;
    (void)outcome;
    return update_when_due(user);
}

enum {
    REGION,
    CELLS,
    PAIRS,
    CHECKS,
    AS_FIRST,
    AS_SECOND,
    TRACED_REGION,
    TRACED_RAY,
    TRACED_NEAREST,
    CALLS
};

static bp_status make_call(int call, updater *user, const bp_detector *other) {
    const bp_box all = {0, 0, 2000, 2000};
    const bp_search *batches = SEARCH(.on_pairs = on_pairs, .user = user);
    bp_neighbour near[50];
    size_t found;
    if (call >= TRACED_REGION) {
        bp_trace_queries(user->detector,
                         &(bp_query_trace){sizeof(bp_query_trace), on_cell, on_box, user});
    }
    switch (call) {
    case CELLS:
        return bp_list_cells(user->detector, on_cell, user);
    case PAIRS:
        return bp_find_pairs(user->detector, batches, NULL);
    case CHECKS:
        return bp_find_pairs(
            user->detector, SEARCH(.on_pairs = on_pairs, .on_check = on_check, .user = user), NULL);
    case AS_FIRST:
        return bp_find_pairs_between(user->detector, other, batches, NULL);
    case AS_SECOND:
        return bp_find_pairs_between(other, user->detector, batches, NULL);
    case TRACED_RAY:
        return bp_cast_ray(user->detector, (bp_point){0, 0}, (bp_point){768, 446}, 1,
                           &(bp_ray_hit){0});
    case TRACED_NEAREST:
        return bp_find_nearest(user->detector, (bp_point){0, 0}, INFINITY, 1, near, 50, &found);
    default:
        return bp_query_region(user->detector, all, 1, on_box, user);
    }
}

TEST(an_update_from_a_callback_ends_the_search) {
    static const size_t counts[] = {MANY, FEW - 1, 0};
    bp_box *pile = named_layout("pile", FEW);
    bp_box *spread = named_layout("uniform", MANY);
    bp_filter *filters = memset(allocate(MANY, sizeof *filters), 0xFF, MANY * sizeof *filters);
    FOR_EACH_METHOD (method) {
        bp_detector *other = build(OPTIONS(.method = method), pile, FEW);
        for (unsigned variant = 0; variant < CALLS * COUNT_OF(counts); variant++) {
            int call = (int)(variant % CALLS);
            updater user = {.detector = build(OPTIONS(.method = method), NULL, 0),
                            .boxes = spread,
                            .filters = filters,
                            .count = counts[variant / CALLS],
                            .calls_before = call == CELLS ? 0 : variant / CALLS};
            assert_int_equal(bp_update_layers(user.detector, pile, filters, FEW), BP_OK);
            require(make_call(call, &user, other) == BP_ERROR_UPDATED, "%s, variant %u",
                    bp_method_name(method), variant);
            assert_true(user.status == BP_OK && user.calls == user.calls_before + 1);
            assert_true(
                user.count == MANY ||
                matches_oracle(user.detector, (oracle_set){spread, NULL, user.count}, false));
            bp_destroy(user.detector);
        }
        bp_destroy(other);
    }
    free(filters);
    free(spread);
    free(pile);
}

TEST(an_update_is_refused_while_other_threads_search) {
    bp_box *boxes = named_layout("touching tiles", 2 * MANY);
    updater user = {.detector =
                        build(OPTIONS(.threads = 3, .parallel_for = threads_for), boxes, 2 * MANY),
                    .boxes = boxes,
                    .count = FEW};
    uint64_t pairs = count_pairs(user.detector).pairs;
    assert_int_equal(make_call(PAIRS, &user, NULL), BP_ERROR_UPDATED);
    assert_int_equal(user.status, BP_ERROR_UPDATED);
    assert_int_equal(count_pairs(user.detector).pairs, pairs);
    assert_int_equal(bp_update(user.detector, boxes, FEW), BP_OK);
    bp_destroy(user.detector);
    free(boxes);
}

/* A mode is a number, 0 for the default: two bits that choose the rounding, and these two. */
enum { FLUSHES = 4, TRAPS = 8 };

/* MinGW's fegetenv and fesetenv leave out the SSE unit. */
#if defined(__x86_64__)
#include <xmmintrin.h>
#define get_sse_mode() _mm_getcsr()
#define set_sse_mode(control) _mm_setcsr(control)
#else
#define get_sse_mode() 0U
#define set_sse_mode(control) ((void)(control))
#endif

static void set_mode(unsigned mode) {
    static const int roundings[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
    fesetenv(FE_DFL_ENV);
    set_sse_mode((0x1F80U | (mode & FLUSHES ? 0x8040U : 0)) & ~(mode & TRAPS ? 0x0680U : 0));
    fesetround(roundings[mode % 4]);
#if defined(__aarch64__)
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(control | (mode & FLUSHES ? 1U << 24 : 0)));
#endif
}

/* A value that changes with the rounding mode and with flushing of denormals. */
static uint64_t mode_fingerprint(void) {
    volatile float third = 1;
    volatile float tiny = 1e-38F;
    float results[] = {third / 3, -third / 3, tiny / 64};
    uint32_t bits[3];
    memcpy(bits, results, sizeof bits);
    return mix_bits(mix_bits(mix_bits(bits[0]) + bits[1]) + bits[2]);
}

/* A parallel-for hook that runs each task in a different floating-point mode. */
static void in_odd_modes(void *user, bp_task_fn *task, void *context, uint32_t count) {
    fenv_t own;
    fegetenv(&own);
    const unsigned own_sse = get_sse_mode();
    for (uint32_t i = 0; i < count; i++) {
        set_mode(++*(unsigned *)user % 16);
        uint64_t before = mode_fingerprint();
        task(context, i);
        assert_int_equal(mode_fingerprint(), before);
    }
    fesetenv(&own);
    set_sse_mode(own_sse);
}

TEST(threads_in_different_modes_find_the_same_pairs) {
    enum { BOXES = 200000 };
    unsigned mode = 0;
    bp_detector *mixed =
        build(OPTIONS(.threads = 3, .parallel_for = in_odd_modes, .parallel_user = &mode), NULL, 0);
    for (uint64_t seed = 0; seed < 24; seed++) {
        bp_box *boxes = layout_make(0, BOXES, seed);
        for (size_t i = 0; seed % 8 == 7 && i < BOXES; i++) {
            boxes[i] = (bp_box){boxes[i].min_x * 1e-42F, boxes[i].min_y * 1e-42F,
                                boxes[i].max_x * 1e-42F, boxes[i].max_y * 1e-42F};
        }
        bp_detector *plain = build(OPTIONS(.method = BP_METHOD_DEFAULT), boxes, BOXES);
        set_mode((unsigned)seed % 8);
        assert_int_equal(bp_update(mixed, boxes, BOXES), BP_OK);
        set_mode(0);
        require(have_same_pairs(mixed, plain), "seed %d", (int)seed);
        bp_destroy(plain);
        free(boxes);
    }
    bp_destroy(mixed);
}

typedef struct answers {
    uint64_t mode, region, pairs;
    bp_ray_hit hit;
    bp_neighbour near;
} answers;

static bool note_box(void *user, uint32_t index) {
    answers *given = user;
    given->region += index + 1;
    return mode_fingerprint() == given->mode;
}

static bool note_pairs(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)pairs;
    (void)worker;
    answers *given = user;
    given->pairs += count;
    return mode_fingerprint() == given->mode;
}

/* Sets every box at its neighbour's place first, so that its own place is a move. */
static bp_world *build_world(const bp_box *boxes, uint32_t count) {
    bp_world *world;
    bool ok = bp_create_world(NULL, &world) == BP_OK;
    for (uint32_t i = 0; i < 2 * count; i++) {
        ok &= bp_set_box(world, i % count, boxes[(i + (i < count)) % count], NULL) == BP_OK;
        ok &= i % 64 > 0 || bp_step_world(world, &(bp_events){0}) == BP_OK;
    }
    /* Setting boxes where they are gives them fat boxes, in one mode or the other. */
    const uint32_t awake = boxes[0].min_x < boxes[1].min_x ? count : count / 10;
    for (size_t frame = 0; frame < 5; frame++) {
        ok &= bp_step_world(world, &(bp_events){0}) == BP_OK;
        for (uint32_t i = 0; i < awake; i++) {
            ok &= bp_set_box(world, i, boxes[i], NULL) == BP_OK;
        }
    }
    assert_true(ok);
    return world;
}

/* The default method stands for a world. */
static answers query_in_mode(unsigned mode, bp_method method, const bp_box *boxes) {
    answers given = {0};
    size_t found;
    bp_point from = {boxes[0].min_x, boxes[1].min_y};
    set_mode(mode);
    given.mode = mode_fingerprint();
    bp_detector *built = build(OPTIONS(.method = method), boxes + 3, FEW - 3);
    bp_world *world = method == BP_METHOD_DEFAULT ? build_world(boxes + 3, FEW - 3) : NULL;
    const bp_detector *detector = world ? bp_world_detector(world) : built;
    bool ok =
        bp_query_region(detector, boxes[2], 1, note_box, &given) == BP_OK &&
        bp_find_pairs(detector, SEARCH(.on_pairs = note_pairs, .user = &given), NULL) == BP_OK &&
        bp_cast_ray(detector, from, (bp_point){boxes[1].max_x, boxes[2].max_y}, 1, &given.hit) ==
            BP_OK &&
        bp_find_nearest(detector, from, INFINITY, 1, &given.near, 1, &found) == BP_OK &&
        mode_fingerprint() == given.mode;
    set_mode(0);
    assert_true(ok);
    bp_destroy_world(world);
    bp_destroy(built);
    return given;
}

TEST(answers_are_the_same_in_any_mode_and_callbacks_keep_theirs) {
    static bp_box boxes[FEW];
    for (uint64_t seed = 0; seed < 360; seed++) {
        rng random = {seed};
        random_boxes(&random, boxes, FEW);
        for (size_t i = 0; seed % 5 == 0 && i < FEW; i++) {
            float x = (float)random_below(&random, 300) * 1e-43F;
            float y = (float)random_below(&random, 300) * 1e-43F;
            boxes[i] = (bp_box){x, y, x + 1e-42F, y + 1e-42F};
        }
        answers plain = query_in_mode(0, BP_METHOD_BRUTE, boxes);
        answers odd = query_in_mode(1 + random_below(&random, 15),
                                    (bp_method)(seed % (method_count() + 1)), boxes);
        require(odd.region == plain.region && odd.pairs == plain.pairs &&
                    odd.near.index == plain.near.index &&
                    odd.near.distance_squared == plain.near.distance_squared,
                "seed %d", (int)seed);
        assert_memory_equal(&odd.hit, &plain.hit, sizeof odd.hit);
    }
}

/* The first difference needs rounding, and the second is a denormal. */
TEST(a_copied_box_has_moved_as_far_in_any_mode) {
    bp_world *from;
    bp_world *to;
    assert_int_equal(bp_create_world(NULL, &from), BP_OK);
    assert_int_equal(bp_create_world(NULL, &to), BP_OK);
    assert_int_equal(bp_set_box(from, 0, (bp_box){1e-10F, 1e-43F, 1, 1}, NULL), BP_OK);
    assert_int_equal(bp_step_world(from, &(bp_events){0}), BP_OK);
    assert_int_equal(bp_set_box(from, 0, (bp_box){1, 4e-43F, 2, 1}, NULL), BP_OK);
    const bp_point expected = {1, 4e-43F - 1e-43F};
    for (unsigned mode = 0; mode < 16; mode++) {
        bp_point moved = {0, 0};
        set_mode(mode);
        const uint64_t fingerprint = mode_fingerprint();
        const bp_status status = bp_copy_world(to, from);
        bp_get_box(to, 0, NULL, NULL, &moved);
        const bool kept_mode = mode_fingerprint() == fingerprint;
        set_mode(0);
        assert_true(status == BP_OK && kept_mode);
        assert_memory_equal(&moved, &expected, sizeof moved);
    }
    bp_destroy_world(to);
    bp_destroy_world(from);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_update_from_a_callback_ends_the_search),
        cmocka_unit_test(an_update_is_refused_while_other_threads_search),
        cmocka_unit_test(threads_in_different_modes_find_the_same_pairs),
        cmocka_unit_test(answers_are_the_same_in_any_mode_and_callbacks_keep_theirs),
        cmocka_unit_test(a_copied_box_has_moved_as_far_in_any_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
