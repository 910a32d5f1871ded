/* One hash of every kind of answer, which no method, kernel, thread count or machine may change. */
#include "fixtures.h"

enum { COUNT = 17000, FRAMES = 3, WANTED = 4 };

static void add_word(uint64_t *hash, uint64_t word) {
    *hash = mix_bits(*hash + word + 1);
}

/* For structs of 32-bit members only, which have no padding. */
static void add_words(uint64_t *hash, const void *data, size_t bytes) {
    for (size_t at = 0; at < bytes; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)data + at, sizeof word);
        add_word(hash, word);
    }
}

/* From whole numbers and one division, so the scene itself is the same everywhere. */
static float sevenths(rng *random, size_t limit) {
    return (float)random_below(random, limit * 7) / 7;
}

static bp_box any_box(rng *random) {
    const float x = sevenths(random, 2500);
    const float y = sevenths(random, 2500);
    const float width = sevenths(random, 20);
    return (bp_box){x, y, x + width, y + sevenths(random, 20)};
}

static void add_queries(uint64_t *hash, rng *random, const bp_detector *detector) {
    const bp_box box = any_box(random);
    const bp_box other = any_box(random);
    const bp_point from = {box.min_x, box.min_y};
    const bp_point to = {other.min_x, other.min_y};
    bp_ray_hit ray;
    assert_int_equal(bp_cast_ray(detector, from, to, 3, &ray), BP_OK);
    add_words(hash, &ray, sizeof ray);
    bp_cast_hit hits[WANTED];
    size_t found;
    assert_int_equal(bp_cast_box(detector, CAST(.box = box, .move = {to.x - from.x, to.y - from.y}),
                                 hits, WANTED, &found),
                     BP_OK);
    add_words(hash, hits, found * sizeof *hits);
    bp_neighbour near[WANTED];
    assert_int_equal(bp_find_nearest(detector, from, 99, 6, near, WANTED, &found), BP_OK);
    for (size_t i = 0; i < found; i++) {
        uint64_t bits;
        memcpy(&bits, &near[i].distance_squared, sizeof bits);
        add_word(hash, bits ^ near[i].index);
    }
}

static void add_contacts(uint64_t *hash, const bp_contact *list, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_word(hash, list[i].id_a << 32 | list[i].id_b);
        add_word(hash, (uint64_t)list[i].a << 32 | list[i].b);
    }
}

static uint64_t hash_of_a_game(bp_detector *detector) {
    static bp_box boxes[COUNT];
    static bp_filter filters[COUNT];
    rng random = {14};
    uint64_t hash = 0;
    bp_contacts *contacts;
    assert_int_equal(bp_create_contacts(NULL, &contacts), BP_OK);
    for (size_t frame = 0; frame < FRAMES; frame++) {
        for (size_t i = 0; i < COUNT; i += frame + 1) {
            boxes[i] = any_box(&random);
            filters[i] = (bp_filter){1U << i % 3, i % 5 ? 7 : 1};
        }
        const bp_pair *pairs;
        size_t count;
        bp_events events;
        assert_int_equal(bp_update_layers(detector, boxes, filters, COUNT), BP_OK);
        assert_int_equal(bp_collect_pairs(detector, &pairs, &count), BP_OK);
        add_words(&hash, pairs, count * sizeof *pairs);
        assert_int_equal(bp_update_contacts(contacts, detector, NULL, &events), BP_OK);
        add_contacts(&hash, events.began, events.began_count);
        add_contacts(&hash, events.ended, events.ended_count);
        for (size_t i = 0; i < 100; i++) {
            add_queries(&hash, &random, detector);
        }
    }
    bp_destroy_contacts(contacts);
    return hash;
}

/* The other tests show that these answers are right. A new hash breaks players' saved replays. */
TEST(every_answer_is_the_same_everywhere) {
    FOR_EACH_METHOD (method) {
        for (bp_kernel kernel = BP_KERNEL_BEST;
             method == BP_METHOD_BRUTE ? kernel == BP_KERNEL_BEST : bp_kernel_name(kernel) != NULL;
             kernel++) {
            bp_options options = OPTIONS(.method = method, .kernel = kernel,
                                         .threads = 1 + kernel % 2, .parallel_for = threads_for);
            bp_detector *detector;
            if (bp_create(&options, &detector) != BP_ERROR_UNSUPPORTED) {
                assert_int_equal(hash_of_a_game(detector), 0xF066A422E7BB7238);
                bp_destroy(detector);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_answer_is_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
