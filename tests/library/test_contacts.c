/* Contact events, while boxes come, go and change places in the array. */
#include "fixtures.h"

enum { BODIES = 60, FRAMES = 40 };

/* Ids use all 64 bits, and rise with the body's number. */
static uint64_t id_of(size_t body) {
    return (uint64_t)body << 58 | 5;
}

typedef struct side {
    bp_box by_body[BODIES];
    bool present[BODIES];
    bp_box boxes[BODIES];
    uint64_t ids[BODIES];
    size_t count;
    bp_detector *detector;
} side;

static void shuffle_frame(rng *random, side *set, bool first_frame) {
    set->count = 0;
    size_t start = random_below(random, BODIES);
    for (size_t i = 0; i < BODIES; i++) {
        size_t body = (start + i * 7) % BODIES;
        if (first_frame || random_below(random, 6) == 0) {
            float x = (float)random_below(random, 40);
            float y = (float)random_below(random, 40);
            set->by_body[body] = (bp_box){x, y, x + 8, y + 8};
            set->present[body] = random_below(random, 4) > 0;
        }
        if (set->present[body]) {
            set->boxes[set->count] = set->by_body[body];
            set->ids[set->count++] = id_of(body);
        }
    }
    assert_int_equal(bp_update(set->detector, set->boxes, set->count), BP_OK);
}

static void check_events(const side *first, const side *second, bool touching[BODIES][BODIES],
                         bp_events events) {
    size_t began = 0;
    size_t ended = 0;
    for (size_t a = 0; a < BODIES; a++) {
        for (size_t b = first == second ? a + 1 : 0; b < BODIES; b++) {
            bool now = first->present[a] && second->present[b] &&
                       oracle_collide(first->by_body[a], second->by_body[b], false);
            if (now == touching[a][b]) {
                continue;
            }
            touching[a][b] = now;
            require(now ? began < events.began_count : ended < events.ended_count,
                    "an event is missing");
            bp_contact event = now ? events.began[began++] : events.ended[ended++];
            assert_true(event.id_a == id_of(a) && event.id_b == id_of(b));
            assert_true(now ? first->ids[event.a] == id_of(a) && second->ids[event.b] == id_of(b)
                            : event.a == BP_NONE && event.b == BP_NONE);
        }
    }
    assert_int_equal(began, events.began_count);
    assert_int_equal(ended, events.ended_count);
}

TEST(events_are_exactly_the_changes_in_order) {
    FOR_EACH_METHOD (method) {
        rng random = {method};
        side sets[2];
        bp_contacts *trackers[2];
        bool touching[2][BODIES][BODIES] = {{{false}}};
        for (size_t i = 0; i < 2; i++) {
            sets[i].detector = build(OPTIONS(.method = method), NULL, 0);
            assert_int_equal(bp_create_contacts(NULL, &trackers[i]), BP_OK);
        }
        for (size_t frame = 0; frame < FRAMES; frame++) {
            shuffle_frame(&random, &sets[0], frame == 0);
            shuffle_frame(&random, &sets[1], frame == 0);
            bp_events events;
            assert_int_equal(
                bp_update_contacts(trackers[0], sets[0].detector, sets[0].ids, &events), BP_OK);
            check_events(&sets[0], &sets[0], touching[0], events);
            assert_int_equal(bp_update_contacts_between(trackers[1], sets[0].detector, sets[0].ids,
                                                        sets[1].detector, sets[1].ids, &events),
                             BP_OK);
            check_events(&sets[0], &sets[1], touching[1], events);
        }
        for (size_t i = 0; i < 2; i++) {
            bp_destroy(sets[i].detector);
            bp_destroy_contacts(trackers[i]);
        }
    }
}

TEST(boxes_that_share_an_id_are_one_body) {
    const bp_box boxes[] = {{0, 0, 2, 2}, {1, 1, 3, 3}, {1, 1, 2, 2}};
    bp_detector *detector = build(OPTIONS(.method = BP_METHOD_DEFAULT), boxes, 3);
    bp_contacts *contacts;
    bp_events events;
    assert_int_equal(bp_create_contacts(NULL, &contacts), BP_OK);
    assert_int_equal(bp_update_contacts(contacts, detector, (uint64_t[]){9, 9, 4}, &events), BP_OK);
    assert_int_equal(events.began_count, 1);
    assert_memory_equal(events.began, (&(bp_contact){4, 9, 2, 0}), sizeof(bp_contact));
    /* Without ids, each box is its own body. */
    assert_int_equal(bp_update_contacts(contacts, detector, NULL, &events), BP_OK);
    assert_true(events.began_count == 3 && events.ended_count == 1 && events.began[2].id_a == 1);
    bp_destroy_contacts(contacts);
    bp_destroy(detector);
}

TEST(a_restored_tracker_replays_the_same_events) {
    rng random = {3};
    side set = {.detector = build(OPTIONS(.method = BP_METHOD_DEFAULT), NULL, 0)};
    bool touching[BODIES][BODIES] = {{false}};
    bp_contacts *live;
    bp_contacts *kept;
    assert_int_equal(bp_create_contacts(NULL, &live), BP_OK);
    assert_int_equal(bp_create_contacts(NULL, &kept), BP_OK);
    side saved = set;
    bool saved_touching[BODIES][BODIES];
    for (size_t frame = 0; frame < FRAMES; frame++) {
        if (frame % 7 == 1) {
            saved = set;
            memcpy(saved_touching, touching, sizeof touching);
            assert_int_equal(bp_copy_contacts(kept, live), BP_OK);
        } else if (frame % 7 == 4) {
            set = saved;
            memcpy(touching, saved_touching, sizeof touching);
            assert_int_equal(bp_copy_contacts(live, kept), BP_OK);
        } else if (frame % 7 == 6) {
            memset(touching, 0, sizeof touching);
            assert_int_equal(bp_copy_contacts(live, NULL), BP_OK);
        } else {
            assert_int_equal(bp_copy_contacts(live, live), BP_OK);
        }
        bp_events events;
        shuffle_frame(&random, &set, frame == 0);
        assert_int_equal(bp_update_contacts(live, set.detector, set.ids, &events), BP_OK);
        check_events(&set, &set, touching, events);
    }
    assert_int_equal(bp_copy_contacts(NULL, kept), BP_ERROR_ARGUMENT);
    bp_destroy_contacts(live);
    bp_destroy_contacts(kept);
    bp_destroy(set.detector);
}

/* Ways in which games number their bodies, and some that tie in all but their lowest bits. */
static uint64_t patterned_id(unsigned pattern, size_t box) {
    switch (pattern) {
    case 0:
        return mix_bits(box);
    case 1:
        return mix_bits(box / 3);
    case 2:
        return UINT64_C(0x7F3A00000000) + 48 * box;
    case 3:
        return (uint64_t)(box % 3) << 62 | mix_bits(box) >> 50;
    case 4:
        return box == 0 ? 0 : (uint64_t)(box % 2) << 63 | (mix_bits(box) >> 40);
    case 5:
        return mix_bits(box) >> mix_bits(~box) % 64;
    default:
        return UINT64_MAX - box % 2;
    }
}

static int by_ids(const void *left, const void *right) {
    const bp_contact *a = left;
    const bp_contact *b = right;
    return a->id_a != b->id_a ? (a->id_a > b->id_a) - (a->id_a < b->id_a)
                              : (a->id_b > b->id_b) - (a->id_b < b->id_b);
}

/* A contact, and the place of its pair among those collected. */
typedef struct ranked {
    bp_contact contact;
    size_t rank;
} ranked;

static int by_ids_then_rank(const void *left, const void *right) {
    const int order = by_ids(left, right);
    return order ? order : ((const ranked *)left)->rank < ((const ranked *)right)->rank ? -1 : 1;
}

typedef struct contact_list {
    bp_contact *items;
    size_t count;
} contact_list;

static contact_list expected_contacts(const bp_pair *pairs, size_t count, const uint64_t *ids,
                                      bool one_set) {
    ranked *all = allocate(count, sizeof *all);
    for (size_t i = 0; i < count; i++) {
        const bool swaps = one_set && ids[pairs[i].b] < ids[pairs[i].a];
        const uint32_t a = swaps ? pairs[i].b : pairs[i].a;
        const uint32_t b = swaps ? pairs[i].a : pairs[i].b;
        all[i] = (ranked){{ids[a], ids[b], a, b}, i};
    }
    qsort(all, count, sizeof *all, by_ids_then_rank);
    contact_list list = {allocate(count, sizeof(bp_contact)), 0};
    for (size_t i = 0; i < count; i++) {
        const bool repeats = i > 0 && by_ids(&all[i - 1], &all[i]) == 0;
        if (!repeats && !(one_set && all[i].contact.id_a == all[i].contact.id_b)) {
            list.items[list.count++] = all[i].contact;
        }
    }
    free(all);
    return list;
}

/* Checks that `events` are the contacts of `list` that `without` lacks. */
static void check_difference(contact_list list, contact_list without, const bp_contact *events,
                             size_t count, bool have_ended) {
    size_t found = 0;
    for (size_t i = 0; i < list.count; i++) {
        bp_contact expected = list.items[i];
        if (!bsearch(&expected, without.items, without.count, sizeof expected, by_ids)) {
            expected.a = have_ended ? BP_NONE : expected.a;
            expected.b = have_ended ? BP_NONE : expected.b;
            require(found < count, "an event is missing");
            assert_memory_equal(&events[found++], &expected, sizeof expected);
        }
    }
    assert_int_equal(found, count);
}

/* Each frame renumbers a third of the boxes, so some contacts last and some do not. */
static void check_renumbered_frames(size_t boxes, bool one_set) {
    uint64_t *ids = allocate(boxes, sizeof *ids);
    bp_box *tiles = named_layout("touching tiles", boxes);
    tiles[0] = (bp_box){-1e6F, -1e6F, 1e6F, 1e6F};
    bp_detector *detector = build(OPTIONS(.method = BP_METHOD_DEFAULT), tiles, boxes);
    bp_contacts *contacts;
    assert_int_equal(bp_create_contacts(NULL, &contacts), BP_OK);
    contact_list last = {allocate(1, sizeof(bp_contact)), 0};
    for (unsigned frame = 0; frame < 13; frame++) {
        for (size_t i = 0; i < boxes; i++) {
            ids[i] = patterned_id((frame + (i % 3 == 0)) / 2, i);
        }
        bp_events events;
        const bp_pair *pairs;
        size_t count;
        assert_int_equal(
            one_set ? bp_update_contacts(contacts, detector, ids, &events)
                    : bp_update_contacts_between(contacts, detector, ids, detector, ids, &events),
            BP_OK);
        assert_int_equal(one_set ? bp_collect_pairs(detector, &pairs, &count)
                                 : bp_collect_pairs_between(detector, detector, &pairs, &count),
                         BP_OK);
        const contact_list now = expected_contacts(pairs, count, ids, one_set);
        assert_true(now.count > 0);
        check_difference(now, last, events.began, events.began_count, false);
        check_difference(last, now, events.ended, events.ended_count, true);
        free(last.items);
        last = now;
    }
    free(last.items);
    bp_destroy_contacts(contacts);
    bp_destroy(detector);
    free(tiles);
    free(ids);
}

TEST(many_contacts_are_in_order_whatever_the_ids) {
    check_renumbered_frames(3000, true);
}

TEST(so_many_contacts_that_they_are_sorted_in_parts_are_the_same) {
    check_renumbered_frames(13000, true);
    check_renumbered_frames(6000, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_are_exactly_the_changes_in_order),
        cmocka_unit_test(boxes_that_share_an_id_are_one_body),
        cmocka_unit_test(a_restored_tracker_replays_the_same_events),
        cmocka_unit_test(many_contacts_are_in_order_whatever_the_ids),
        cmocka_unit_test(so_many_contacts_that_they_are_sorted_in_parts_are_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
