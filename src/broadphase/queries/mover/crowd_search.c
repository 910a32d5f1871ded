/* Finding the movers and boxes that are near a member of a crowd. */
#include "crowd_state.h"
#include "sort.h"

void bp_record_place(bp_member *member) {
    bp_crowd *crowd = member->crowd;
    const uint32_t slot = member->index - crowd->first_index;
    bp_note_crowd_status(crowd, bp_set_box(crowd->places, slot, bp_member_box(member), NULL));
}

typedef struct neighbour_search {
    bp_crowd *crowd;
    uint32_t own_slot;
} neighbour_search;

static bool add_neighbour(void *user, uint32_t slot) {
    const neighbour_search *search = user;
    bp_crowd *crowd = search->crowd;
    if (slot != search->own_slot) {
        BP_ASSERT(slot < crowd->count && crowd->neighbour_count < crowd->count);
        crowd->neighbours[crowd->neighbour_count] = &crowd->members[slot];
        crowd->neighbour_count++;
    }
    return true;
}

void bp_find_neighbours(const bp_member *member, bp_box region) {
    bp_crowd *crowd = member->crowd;
    crowd->neighbour_count = 0;
    if (crowd->status != BP_OK) {
        return;
    }
    neighbour_search search = {.crowd = crowd, .own_slot = member->index - crowd->first_index};
    const bp_detector *places = bp_world_detector(crowd->places);
    const bp_status status = bp_query_region(places, region, BP_ALL_LAYERS, add_neighbour, &search);
    bp_note_crowd_status(crowd, status);
}

/* The caller's answer, or BP_IGNORE after an error. */
static bp_response ask_about(bp_member *member, const bp_member *other) {
    bp_crowd *crowd = member->crowd;
    if (crowd->status != BP_OK) {
        return BP_IGNORE;
    }
    if (!member->respond) {
        return BP_SLIDE;
    }
    const bp_callback_state *callback = &crowd->callback;
    bp_point unused = {0, 0};
    bp_before_callback(callback);
    const bp_response response = member->respond(member->user, other->index, &unused);
    bp_note_crowd_status(crowd, bp_after_callback(callback, /*running=*/true));
    if (!bp_is_known_response(response)) {
        bp_note_crowd_status(crowd, BP_ERROR_ARGUMENT);
    }
    return crowd->status == BP_OK ? response : BP_IGNORE;
}

static bool passes_through(bp_response response) {
    return response == BP_CROSS || response == BP_IGNORE;
}

bp_response bp_response_between(bp_member *member, bp_member *other) {
    const bp_response response = ask_about(member, other);
    if (passes_through(response)) {
        return response;
    }
    const bp_box box = bp_member_box(member);
    const bp_box other_box = bp_member_box(other);
    /* Two movers block each other only if they are apart, and each is solid to the other. */
    if (bp_overlap_strictly(&box, &other_box)) {
        return BP_CROSS;
    }
    if (passes_through(ask_about(other, member))) {
        return BP_CROSS;
    }
    if (response == BP_PUSH || response == BP_STOP) {
        return response;
    }
    return BP_SLIDE;
}

static void add_obstacle(bp_crowd *crowd, const bp_obstacle *obstacle) {
    const size_t count = crowd->obstacle_count;
    bp_obstacle *all =
        bp_grow(&crowd->memory, &crowd->obstacle_buffer, count, count + 1, sizeof *all);
    if (!all) {
        bp_note_crowd_status(crowd, BP_ERROR_MEMORY);
        return;
    }
    all[count] = *obstacle;
    crowd->obstacle_count++;
}

/* Before BP_STEP_OWN, this skips a trigger that has moved: bp_start_own_move lists those. */
static void add_any_box(bp_move_query *query, const bp_obstacle *box) {
    bp_crowd *crowd = ((bp_member *)query)->crowd;
    /* A stack that is pushed down drops through a one-way platform that rises. */
    const bool is_pushed_along = crowd->step == BP_STEP_PUSH && query->is_own_move;
    if (is_pushed_along && bp_is_rising_one_way(query, box)) {
        return;
    }
    const bool has_moved = box->moved.on[BP_X] != 0 || box->moved.on[BP_Y] != 0;
    const bool is_moving_trigger = box->response == BP_CROSS && has_moved;
    if (!is_moving_trigger || crowd->step == BP_STEP_OWN) {
        add_obstacle(crowd, box);
    }
}

static void add_trigger(bp_move_query *query, const bp_obstacle *box) {
    if (box->response == BP_CROSS) {
        add_any_box(query, box);
    }
}

static void add_movers(bp_member *member, bp_box region) {
    bp_crowd *crowd = member->crowd;
    bp_find_neighbours(member, region);
    for (size_t i = 0; i < crowd->neighbour_count; i++) {
        bp_member *other = crowd->neighbours[i];
        bp_obstacle obstacle = {.box = bp_member_box(other),
                                .index = other->index,
                                .response = bp_response_between(member, other)};
        if (obstacle.response == BP_PUSH) {
            obstacle.response = BP_SLIDE;
        }
        if (obstacle.response != BP_IGNORE) {
            add_obstacle(crowd, &obstacle);
        }
    }
}

/* A mover that has been pushed has already left the pusher's path, so the pusher would not meet it.
 * This adds a trigger in the pushed mover's old place, so that the pusher still lists it as a
 * hit. */
static void add_pushed_movers(const bp_member *member) {
    bp_crowd *crowd = member->crowd;
    const bp_link *links = crowd->link_buffer.data;
    for (size_t i = 0; i < member->link_count; i++) {
        const bp_link *link = &links[member->first_link + i];
        if (link->is_pushable && link->ahead->is_pushed) {
            const bp_box old_box = bp_mover_box(&link->ahead->query, link->ahead->from);
            const bp_obstacle trigger = {
                .box = old_box, .index = link->ahead->index, .response = BP_CROSS};
            add_obstacle(crowd, &trigger);
        }
    }
}

void bp_gather_obstacles(bp_member *member, bp_box region, unsigned kinds) {
    bp_crowd *crowd = member->crowd;
    bp_move_query *query = &member->query;
    crowd->obstacle_count = 0;
    if (crowd->status == BP_OK && (kinds & (BP_WITH_SOLIDS | BP_WITH_TRIGGERS))) {
        query->nearby_region = BP_EMPTY_BOX;
        if (kinds & BP_WITH_SOLIDS) {
            bp_search_obstacles(query, region, add_any_box);
        } else {
            bp_search_obstacles(query, region, add_trigger);
        }
        bp_note_crowd_status(crowd, query->walk.query.status);
    }
    if (kinds & BP_WITH_MOVERS) {
        add_movers(member, region);
        if (!crowd->is_stepping) {
            add_pushed_movers(member);
        }
    }
    query->nearby = crowd->obstacle_buffer.data;
    query->nearby_count = crowd->obstacle_count;
    query->nearby_region = (bp_box){-INFINITY, -INFINITY, INFINITY, INFINITY};
    query->searched_region = region;
}

/* Members that are level with each other are sorted on the other axis, so that the order of the
 * caller's array matters only for members in the same place. */
void bp_sort_members(bp_crowd *crowd, int side, bp_member **sorted) {
    const size_t count = crowd->count;
    const int axis = bp_side_axis(side);
    uint64_t *first_half = crowd->key_buffer.data;
    uint64_t *second_half = first_half + count;
    for (size_t i = 0; i < count; i++) {
        const float across = crowd->members[i].query.position.on[bp_perpendicular(axis)];
        first_half[i] = bp_float_key(across, i);
    }
    uint64_t *keys = bp_sort(first_half, second_half, count, BP_FLOAT_KEY_LOW_BIT);
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = (uint32_t)keys[i];
        const float coordinate = crowd->members[slot].query.position.on[axis];
        keys[i] = bp_float_key((float)bp_side_sign(side) * coordinate, slot);
    }
    uint64_t *spare = keys == first_half ? second_half : first_half;
    keys = bp_sort(keys, spare, count, BP_FLOAT_KEY_LOW_BIT);
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = (uint32_t)keys[i];
        sorted[i] = &crowd->members[slot];
    }
}
