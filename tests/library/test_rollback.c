/* The recipes of docs/library.md for rollback and late joiners, against games that have neither.
 * The build cuts world_recipe.h out of that page. */
#include "fixtures.h"
#include "world_recipe.h"

enum { GAMES = 60, FRAMES = 100, LONGEST_PREDICTION = 6, FIELD = 40 };

static game open_game(uint64_t seed) {
    game self = {0};
    assert_int_equal(bp_create_world(&OPTIONS(.method = method_in_turn(seed)), &self.world), BP_OK);
    assert_int_equal(bp_set_box(self.world, PLAYER, (bp_box){18, 18, 24, 24}, NULL), BP_OK);
    return self;
}

static bp_box random_coin(rng *random) {
    const float x = (float)random_below(random, FIELD);
    const float y = (float)random_below(random, FIELD);
    return (bp_box){x, y, x + 5, y + 5};
}

/* Adds, moves, removes and replaces coins, and changes their filters. */
static void edit_coins(game *self, rng *random) {
    for (size_t edits = random_below(random, 6); edits > 0; edits--) {
        const uint32_t index = 1 + random_below(random, BOXES - 1);
        const uint32_t choice = random_below(random, 6);
        const uint32_t layers = 1 + random_below(random, 3);
        const bp_filter filter = {layers, 1 + random_below(random, 3)};
        if (choice < 2) {
            bp_remove_box(self->world, index);
        }
        if (choice > 0) {
            assert_int_equal(bp_set_box(self->world, index, random_coin(random), &filter), BP_OK);
        }
    }
}

static uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    const unsigned char *bytes = data;
    for (size_t i = 0; i < size; i++) {
        hash = hash * 1099511628211U + bytes[i];
    }
    return mix_bits(hash + size);
}

static uint64_t hash_events(bp_events events) {
    const uint64_t began = hash_bytes(0, events.began, events.began_count * sizeof(bp_contact));
    return hash_bytes(began, events.ended, events.ended_count * sizeof(bp_contact));
}

static uint64_t hash_game(const game *self) {
    uint64_t hash = hash_bytes(0, &self->state, sizeof self->state);
    for (uint32_t i = 0; i < BOXES; i++) {
        struct {
            bp_box box;
            bp_filter filter;
        } read = {0};
        bp_get_box(self->world, i, &read.box, &read.filter, NULL);
        hash = hash_bytes(hash, &read, sizeof read);
    }
    return hash;
}

/* Plays the next frame, and returns a hash of its events and of the game after it. The same
 * `inputs` give the same moves and edits in a given frame. `sent` may be NULL. */
static uint64_t play_frame(game *self, uint64_t inputs, snapshot *sent) {
    rng random = {mix_bits(inputs) + (uint64_t)self->state.frame};
    edit_coins(self, &random);
    bp_box player;
    assert_true(bp_get_box(self->world, PLAYER, &player, NULL, NULL));
    const bp_box target = random_coin(&random);
    const bp_point move = {(target.min_x - player.min_x) / 4, (target.min_y - player.min_y) / 4};
    const bp_events events = move_and_step(self, move);
    if (sent) {
        take_snapshot(sent, self, events);
    }
    handle_events(self, events);
    return hash_events(events) + hash_game(self);
}

/* A way to restore a game that looks right, and is not: it drops the edits that no step has seen.
 */
static void set_boxes_again(game *to, const game *from) {
    to->state = from->state;
    for (uint32_t i = 0; i < BOXES; i++) {
        bp_box box;
        bp_filter filter;
        if (bp_get_box(from->world, i, &box, &filter, NULL)) {
            assert_int_equal(bp_set_box(to->world, i, box, &filter), BP_OK);
        } else {
            bp_remove_box(to->world, i);
        }
    }
    assert_int_equal(bp_step_world(to->world, &(bp_events){0}), BP_OK);
}

typedef void restore_fn(game *to, const game *from);

/* Before each frame the game saves, plays some frames with wrong inputs, and restores. Returns how
 * many frames then differed from those of a game with no rollback. */
static size_t count_wrong_rollbacks(restore_fn *restore) {
    size_t wrong = 0;
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        rng random = {seed};
        game plain = open_game(seed);
        game live = open_game(seed + 1);
        game saved = open_game(seed + 2);
        for (int frame = 0; frame < FRAMES; frame++) {
            copy_game(&saved, &live);
            for (size_t i = 1 + random_below(&random, LONGEST_PREDICTION); i > 0; i--) {
                const uint64_t wrong_inputs = rng_bits(&random);
                play_frame(&live, wrong_inputs, NULL);
                edit_coins(&live, &random);
            }
            restore(&live, &saved);
            if (play_frame(&live, seed, NULL) != play_frame(&plain, seed, NULL)) {
                wrong++;
                copy_game(&live, &plain); /* so that one fault is counted once */
            }
        }
        assert_true(plain.state.coins > 10);
        bp_destroy_world(saved.world);
        bp_destroy_world(live.world);
        bp_destroy_world(plain.world);
    }
    return wrong;
}

TEST(a_game_that_rolls_back_has_the_events_of_one_that_does_not) {
    assert_int_equal(count_wrong_rollbacks(copy_game), 0);
}

/* This shows that the games above are ones in which a wrong recipe would be noticed. */
TEST(setting_every_box_again_is_not_a_rollback) {
    const size_t wrong = count_wrong_rollbacks(set_boxes_again);
    printf("%zu of %d rollbacks differ\n", wrong, GAMES * FRAMES);
    assert_true(wrong > GAMES * FRAMES / 10);
}

TEST(a_box_removed_by_a_handler_has_its_ended_event_after_a_rollback) {
    game live = open_game(0);
    game saved = open_game(0);
    assert_int_equal(bp_set_box(live.world, 1, (bp_box){30, 18, 34, 22}, NULL), BP_OK);
    handle_events(&live, move_and_step(&live, (bp_point){8, 0}));
    assert_int_equal(live.state.coins, 1);
    copy_game(&saved, &live);
    handle_events(&live, move_and_step(&live, (bp_point){8, 0}));
    copy_game(&live, &saved);
    const bp_events events = move_and_step(&live, (bp_point){0, 0});
    assert_int_equal(events.began_count, 0);
    assert_int_equal(events.ended_count, 1);
    assert_memory_equal(events.ended, (&(bp_contact){PLAYER, 1, BP_NONE, BP_NONE}),
                        sizeof(bp_contact));
    bp_destroy_world(saved.world);
    bp_destroy_world(live.world);
}

/* The guest joins in every third frame, from a game of its own, and plays along until the next. */
TEST(a_late_joiner_has_the_events_of_the_host) {
    static snapshot sent;
    for (uint64_t seed = 0; seed < 2 * GAMES; seed++) {
        game host = open_game(seed);
        game guest = open_game(seed + 1);
        for (int join = 0; join < FRAMES / 3; join++) {
            play_frame(&guest, seed + 1, NULL);
            play_frame(&host, seed, &sent);
            join_game(&guest, &sent);
            assert_int_equal(hash_game(&guest), hash_game(&host));
            assert_int_equal(play_frame(&guest, seed, NULL), play_frame(&host, seed, NULL));
            assert_int_equal(play_frame(&guest, seed, NULL), play_frame(&host, seed, NULL));
        }
        bp_destroy_world(guest.world);
        bp_destroy_world(host.world);
    }
}

/* The boxes of a game that uses a tracker. */
typedef struct bodies {
    bp_box boxes[BOXES];
    uint64_t ids[BOXES];
    size_t count;
} bodies;

static bp_events track(bp_contacts *contacts, const bodies *given) {
    bp_detector *detector = build(OPTIONS(.strict = false), given->boxes, given->count);
    bp_events events;
    assert_int_equal(bp_update_contacts(contacts, detector, given->ids, &events), BP_OK);
    bp_destroy(detector);
    return events;
}

static uint64_t hash_joiner_events(const bodies *sent, const bodies *next) {
    bp_contacts *contacts;
    assert_int_equal(bp_create_contacts(NULL, &contacts), BP_OK);
    track(contacts, sent);
    const uint64_t hash = hash_events(track(contacts, next));
    bp_destroy_contacts(contacts);
    return hash;
}

TEST(a_late_joiner_with_a_tracker_needs_the_boxes_that_the_host_last_tracked) {
    enum { JOINS = 2000 };
    rng random = {1};
    bodies now = {0};
    uint64_t next_id = 0;
    size_t wrong_with_present_boxes = 0;
    bp_contacts *host;
    assert_int_equal(bp_create_contacts(NULL, &host), BP_OK);
    bp_events events = track(host, &now);
    for (int join = 0; join < JOINS; join++) {
        const bodies tracked = now;
        if (events.began_count > 0) {
            /* The handler removes a box. */
            now.count--;
            now.boxes[events.began[0].a] = now.boxes[now.count];
            now.ids[events.began[0].a] = now.ids[now.count];
        }
        const bodies present = now;
        for (; now.count < BOXES; now.count++) {
            now.boxes[now.count] = random_coin(&random);
            now.ids[now.count] = next_id;
            next_id++;
        }
        const uint32_t moved = random_below(&random, BOXES);
        now.boxes[moved] = random_coin(&random);
        events = track(host, &now);
        assert_int_equal(hash_joiner_events(&tracked, &now), hash_events(events));
        if (hash_joiner_events(&present, &now) != hash_events(events)) {
            wrong_with_present_boxes++;
        }
    }
    assert_true(wrong_with_present_boxes > JOINS / 10);
    bp_destroy_contacts(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_that_rolls_back_has_the_events_of_one_that_does_not),
        cmocka_unit_test(setting_every_box_again_is_not_a_rollback),
        cmocka_unit_test(a_box_removed_by_a_handler_has_its_ended_event_after_a_rollback),
        cmocka_unit_test(a_late_joiner_has_the_events_of_the_host),
        cmocka_unit_test(a_late_joiner_with_a_tracker_needs_the_boxes_that_the_host_last_tracked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
