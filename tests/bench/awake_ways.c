/* The library's two ways of finding a game's contact events, and Box2D's. */
#include "awake_game.h"

#include <stdlib.h>

uint64_t hash_events(const bp_events *events) {
    uint64_t sum = 0;
    for (size_t i = 0; i < events->began_count; i++) {
        sum += hash_event(events->began[i].id_a, events->began[i].id_b, true);
    }
    for (size_t i = 0; i < events->ended_count; i++) {
        sum += hash_event(events->ended[i].id_a, events->ended[i].id_b, false);
    }
    return sum;
}

/* ---- A world ---- */

static void *open_world(const game *played) {
    (void)played;
    bp_world *made;
    require(bp_create_world(NULL, &made) == BP_OK, "creating a world");
    return made;
}

void set_awake_boxes(bp_world *edited, const game *played) {
    for (size_t i = 0; i < played->awake_count; i++) {
        const uint32_t index = played->awake[i];
        require(bp_set_box(edited, index, played->boxes[index], NULL) == BP_OK, "setting a box");
    }
}

static uint64_t step_world(void *state, const game *played) {
    set_awake_boxes(state, played);
    bp_events events;
    require(bp_step_world(state, &events) == BP_OK, "stepping");
    return hash_events(&events);
}

static void close_world(void *state) {
    bp_destroy_world(state);
}

const way by_world = {"A world", open_world, step_world, close_world};

/* ---- Rebuilding a detector, and tracking its contacts ---- */

typedef struct rebuilder {
    bp_detector *detector;
    bp_contacts *contacts;
} rebuilder;

static void *open_rebuilder(const game *played) {
    (void)played;
    rebuilder *self = malloc(sizeof *self);
    require(self, "allocating");
    self->detector = make_detector(BP_METHOD_BANDS);
    require(bp_create_contacts(NULL, &self->contacts) == BP_OK, "creating a tracker");
    return self;
}

static uint64_t rebuild(void *state, const game *played) {
    const rebuilder *self = state;
    bp_events events;
    require(bp_update(self->detector, played->boxes, played->count) == BP_OK, "updating");
    require(bp_update_contacts(self->contacts, self->detector, NULL, &events) == BP_OK, "tracking");
    return hash_events(&events);
}

static void close_rebuilder(void *state) {
    rebuilder *self = state;
    bp_destroy_contacts(self->contacts);
    bp_destroy(self->detector);
    free(self);
}

const way by_rebuilding = {"Rebuilding all", open_rebuilder, rebuild, close_rebuilder};

/* ---- Box2D ---- */

static void *open_box2d(const game *played) {
    return box2d_open_contacts(played->boxes, played->count);
}

static uint64_t step_box2d(void *state, const game *played) {
    return box2d_find_events(state, played->awake, played->awake_count);
}

const way by_box2d = {"Box2D", open_box2d, step_box2d, box2d_close_contacts};
