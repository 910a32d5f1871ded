/* bp_move_boxes: its memory, arguments and results. The frame itself is in crowd_steps.c. */
#include "crowd_state.h"
#include "versioned_struct.h"

bp_status bp_create_crowd(const bp_allocator *allocator, bp_crowd **crowd) {
    if (!crowd) {
        return BP_ERROR_ARGUMENT;
    }
    *crowd = NULL;
    bp_memory *memory = NULL;
    bp_status status = bp_create_object(allocator, sizeof(bp_crowd), &memory);
    if (status != BP_OK) {
        return status;
    }
    bp_crowd *self = (bp_crowd *)memory;
    const bp_options options = {.size = sizeof options, .allocator = memory->allocator};
    status = bp_create_world(&options, &self->places);
    if (status != BP_OK) {
        bp_destroy_object(memory);
        return status;
    }
    *crowd = self;
    return BP_OK;
}

void bp_destroy_crowd(bp_crowd *crowd) {
    if (crowd) {
        bp_destroy_world(crowd->places);
        bp_destroy_object(&crowd->memory);
    }
}

/* The arguments of one call. */
typedef struct crowd_call {
    const bp_detector *detector;
    const bp_mover *movers;
    size_t count;
    uint32_t first_index;
    bp_moved *moved;
    bp_cast_hit *hits;
    size_t wanted;
    size_t *found;
} crowd_call;

/* The caller's bp_mover may be of another version, so its size gives the spacing of the array. */
static bp_status read_mover(const crowd_call *call, size_t i, bp_mover *mover) {
    /* The first mover is read first, to check the size that all of them must have. */
    const bp_status first_status = bp_copy_versioned(mover, sizeof *mover, call->movers);
    if (first_status == BP_ERROR_ARGUMENT || mover->size % _Alignof(bp_mover) != 0) {
        return BP_ERROR_ARGUMENT;
    }
    const size_t size = call->movers->size;
    const void *given = (const char *)call->movers + i * size;
    const size_t *given_size = given; /* a bp_mover starts with its size */
    if (*given_size != size) {
        memset(mover, 0, sizeof *mover);
        return BP_ERROR_ARGUMENT;
    }
    return bp_copy_versioned(mover, sizeof *mover, given);
}

/* Asks the caller how to treat a box of the level. A box that has a mover's index is ignored,
 * because the crowd keeps track of the movers itself. */
static bp_response respond_to_level(void *user, uint32_t index, bp_point *moved) {
    const bp_member *member = user;
    /* An index below first_index wraps round to a large slot. */
    const uint32_t slot = index - member->crowd->first_index;
    if (slot < member->crowd->count) {
        return BP_IGNORE;
    }
    if (!member->respond) {
        return BP_SLIDE;
    }
    const bp_callback_state *callback = &member->crowd->callback;
    bp_before_callback(callback);
    const bp_response response = member->respond(member->user, index, moved);
    bp_note_crowd_status(member->crowd, bp_after_callback(callback, /*running=*/true));
    return response;
}

static bp_status add_member(bp_crowd *crowd, const crowd_call *call, size_t i) {
    bp_mover request;
    const bp_status status = read_mover(call, i, &request);
    if (status != BP_OK) {
        return status;
    }
    if (request.reserved) {
        return BP_ERROR_UNSUPPORTED;
    }
    bp_member *member = &crowd->members[i];
    *member = (bp_member){.query = {.detector = call->detector, .request = request},
                          .crowd = crowd,
                          .index = call->first_index + (uint32_t)i,
                          .respond = request.respond,
                          .user = request.user};
    bp_move_query *query = &member->query;
    query->request.size = sizeof request;
    query->request.respond = respond_to_level;
    query->request.user = member;
    query->hits = crowd->hits + i * crowd->hits_per_member;
    query->wanted = crowd->hits_per_member;
    if (!bp_start_move(query)) {
        return BP_ERROR_ARGUMENT;
    }
    if (query->up != crowd->members[0].query.up) {
        return BP_ERROR_ARGUMENT;
    }
    bp_record_place(member);
    return crowd->status;
}

static bool reserve_members(bp_crowd *crowd, size_t count) {
    bp_memory *memory = &crowd->memory;
    const size_t pointer_size = sizeof(bp_member *);
    crowd->members = bp_reserve(memory, &crowd->member_buffer, count, sizeof(bp_member));
    crowd->neighbours = bp_reserve(memory, &crowd->neighbour_buffer, count, pointer_size);
    crowd->rear_first = bp_reserve(memory, &crowd->rear_first_buffer, count, pointer_size);
    crowd->lowest_first = bp_reserve(memory, &crowd->lowest_first_buffer, count, pointer_size);
    /* Sorting needs a key for each member, and as many again for scratch. */
    const void *keys = bp_reserve(memory, &crowd->key_buffer, 2 * count, sizeof(uint64_t));
    return crowd->members && crowd->neighbours && crowd->rear_first && crowd->lowest_first && keys;
}

/* Removes the places of movers that an earlier call had and this one lacks. */
static bp_status trim_places(bp_crowd *crowd, size_t count) {
    while (crowd->place_count > count) {
        const uint32_t last = (uint32_t)crowd->place_count - 1;
        const bool exists = bp_get_box(crowd->places, last, NULL, NULL, NULL);
        if (exists) {
            const bp_status status = bp_remove_box(crowd->places, last);
            if (status != BP_OK) {
                return status;
            }
        }
        crowd->place_count--;
    }
    crowd->place_count = count;
    return BP_OK;
}

static bp_status run_frame(bp_crowd *crowd, const crowd_call *call, size_t hits_per_member) {
    crowd->hits = bp_reserve(&crowd->memory, &crowd->hit_buffer, hits_per_member,
                             call->count * sizeof(bp_cast_hit));
    if (!crowd->hits) {
        return BP_ERROR_MEMORY;
    }
    crowd->hits_per_member = hits_per_member;
    crowd->needs_more_hits = false;
    crowd->step = BP_STEP_CARRY;
    for (size_t i = 0; i < call->count && crowd->status == BP_OK; i++) {
        crowd->status = add_member(crowd, call, i);
    }
    if (crowd->status != BP_OK) {
        return crowd->status;
    }
    crowd->up = crowd->members[0].query.up;
    bp_run_crowd_steps(crowd);
    return crowd->status;
}

static bp_status run_call(bp_crowd *crowd, const crowd_call *call) {
    if (!reserve_members(crowd, call->count)) {
        return BP_ERROR_MEMORY;
    }
    crowd->status = trim_places(crowd, call->count);
    crowd->count = call->count;
    crowd->first_index = call->first_index;
    bp_status status = run_frame(crowd, call, call->wanted);
    /* A hit that crowd_hits.c removed may have kept a real one out of a full list. */
    while (status == BP_OK && crowd->needs_more_hits) {
        status = run_frame(crowd, call, 2 * crowd->hits_per_member);
    }
    return status;
}

static void write_results(const bp_crowd *crowd, const crowd_call *call) {
    for (size_t i = 0; i < call->count; i++) {
        const bp_member *member = &crowd->members[i];
        const bp_vector position = member->query.position;
        call->moved[i] = (bp_moved){.position = {position.on[BP_X], position.on[BP_Y]},
                                    .ground = member->ground,
                                    .sides = member->sides,
                                    .crushed = member->is_crushed};
        const size_t found = BP_MIN(member->query.found, call->wanted);
        for (size_t k = 0; k < found; k++) {
            call->hits[i * call->wanted + k] = member->query.hits[k];
        }
        if (call->found) {
            call->found[i] = found;
        }
    }
}

static void write_failure(const crowd_call *call) {
    for (size_t i = 0; i < call->count; i++) {
        if (call->moved) {
            /* A mover that cannot be read is left at 0,0. */
            bp_mover mover = {0};
            if (call->movers) {
                (void)read_mover(call, i, &mover);
            }
            call->moved[i] = (bp_moved){.position = mover.position, .ground = BP_NONE};
        }
        if (call->found) {
            call->found[i] = 0;
        }
    }
}

static bool is_valid_call(const bp_crowd *crowd, const crowd_call *call) {
    if (!crowd || crowd->is_in_use || !call->detector) {
        return false;
    }
    if (call->count == 0) {
        return true;
    }
    const bool lacks_room_for_hits = call->wanted > 0 && (!call->hits || !call->found);
    const bool indices_fit = call->count <= BP_NONE - call->first_index;
    return call->movers && call->moved && !lacks_room_for_hits && indices_fit;
}

bp_status bp_move_boxes(bp_crowd *crowd, const bp_detector *detector, const bp_mover *movers,
                        size_t count, uint32_t first_index, bp_moved *moved, bp_cast_hit *hits,
                        size_t wanted, size_t *found) {
    if (count > BP_MAX_BOXES) {
        return BP_ERROR_TOO_MANY;
    }
    crowd_call call = {.detector = detector,
                       .movers = movers,
                       .count = count,
                       .first_index = first_index,
                       .moved = moved,
                       .hits = hits,
                       .wanted = wanted};
    call.found = found; /* in the initialiser, clang-tidy would take `found` to be only read */
    if (!is_valid_call(crowd, &call)) {
        write_failure(&call);
        return BP_ERROR_ARGUMENT;
    }
    if (count == 0) {
        return BP_OK;
    }
    crowd->is_in_use = true;
    crowd->callback.stamp = bp_take_single_stamp(detector->usage);
    crowd->callback.caller_mode = bp_reset_fp_mode();
    const bp_status status = run_call(crowd, &call);
    bp_restore_fp_mode(crowd->callback.caller_mode);
    crowd->is_in_use = false;
    if (status == BP_OK) {
        write_results(crowd, &call);
    } else {
        write_failure(&call);
    }
    return status;
}
