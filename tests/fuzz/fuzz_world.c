/* Edits, steps and copies of two worlds, with arbitrary float bits, against plain arrays.
 *
 * The input is a seed for the options, and then a list of commands. */
#include "fuzz.h"
#include "layouts.h"
#include "oracle.h"

#include <float.h>
#include <math.h>

enum { MAX_BOXES = 160, INDEX_SPACING = 97 }; /* several leaves, and several pages of indices */
enum { SET, REMOVE, STEP, COPY, CLEAR, ACTIONS };

typedef struct command {
    uint8_t action, world;
    uint8_t first, count; /* the boxes to set or remove */
    uint8_t layers, mask; /* 0 and 0 are no filter */
    uint8_t spacing;      /* between the boxes that are set */
    uint8_t failing_call; /* which allocation fails, counting from 1 */
    bp_box box;
} command;

typedef struct body {
    bool exists;
    bool is_new; /* added since the last step */
    bp_box box;
    bp_filter filter;
} body;

typedef struct model {
    bp_world *world;
    bool strict;
    unsigned calls_until_failure;
    body now[MAX_BOXES], last[MAX_BOXES];
} model;

static void *allocate_or_fail(void *user, size_t bytes) {
    model *self = user;
    if (self->calls_until_failure > 0) {
        self->calls_until_failure--;
        if (self->calls_until_failure == 0) {
            return NULL;
        }
    }
    return malloc(bytes);
}

static void release(void *user, void *block, size_t bytes) {
    (void)user;
    (void)bytes;
    free(block);
}

static void set_box(model *self, uint32_t i, const command *given) {
    const float shift = (float)(i * given->spacing);
    const bp_box box = {given->box.min_x + shift, given->box.min_y, given->box.max_x + shift,
                        given->box.max_y};
    bp_filter filter = {given->layers, given->mask};
    if (filter.layers == 0 && filter.mask == 0) {
        filter = (bp_filter){BP_ALL_LAYERS, BP_ALL_LAYERS};
    }
    const bp_status status = bp_set_box(self->world, i * INDEX_SPACING, box, &filter);
    insist(status == BP_OK || status == BP_ERROR_BOX || status == BP_ERROR_MEMORY);
    if (status == BP_OK) {
        const bool is_new = self->now[i].is_new || !self->now[i].exists;
        self->now[i] = (body){.exists = true, .is_new = is_new, .box = box, .filter = filter};
    }
}

static void remove_box(model *self, uint32_t i) {
    const bp_status status = bp_remove_box(self->world, i * INDEX_SPACING);
    insist((status == BP_OK) == self->now[i].exists);
    self->now[i] = (body){0};
}

static bool collide(const model *self, const body *a, const body *b) {
    if (!a->exists || !b->exists) {
        return false;
    }
    const bool filters_match =
        (a->filter.layers & b->filter.mask) != 0 && (b->filter.layers & a->filter.mask) != 0;
    return filters_match && oracle_collide(a->box, b->box, self->strict);
}

/* The list must be the pairs that collide in `these`, but for those that carry on from `others`. */
static void check_events(const model *self, const body *these, const body *others,
                         const bp_contact *list, size_t count) {
    size_t seen = 0;
    for (uint32_t a = 0; a < MAX_BOXES; a++) {
        for (uint32_t b = a + 1; these[a].exists && b < MAX_BOXES; b++) {
            if (!collide(self, &these[a], &these[b])) {
                continue;
            }
            const bool has_new_box = self->now[a].is_new || self->now[b].is_new;
            if (!has_new_box && collide(self, &others[a], &others[b])) {
                continue;
            }
            insist(seen < count);
            insist(list[seen].id_a == a * INDEX_SPACING && list[seen].id_b == b * INDEX_SPACING);
            seen++;
        }
    }
    insist(seen == count);
}

static void step(model *self) {
    bp_events events;
    const bp_status status = bp_step_world(self->world, &events);
    if (status == BP_ERROR_MEMORY) {
        return;
    }
    insist(status == BP_OK);
    check_events(self, self->now, self->last, events.began, events.began_count);
    check_events(self, self->last, self->now, events.ended, events.ended_count);
    for (size_t i = 0; i < MAX_BOXES; i++) {
        self->now[i].is_new = false;
        self->last[i] = self->now[i];
    }
}

static void copy(model *to, const model *from) {
    const bp_status status = bp_copy_world(to->world, from->world);
    if (status == BP_ERROR_MEMORY) {
        return;
    }
    insist(status == BP_OK);
    memcpy(to->now, from->now, sizeof to->now);
    memcpy(to->last, from->last, sizeof to->last);
}

static float distance_gone(float before, float now) {
    return fminf(fmaxf(now - before, -FLT_MAX), FLT_MAX);
}

static void check_boxes(const model *self) {
    for (uint32_t i = 0; i < MAX_BOXES; i++) {
        const body *now = &self->now[i];
        bp_box box;
        bp_filter filter;
        bp_point moved;
        insist(bp_get_box(self->world, i * INDEX_SPACING, &box, &filter, &moved) == now->exists);
        if (!now->exists) {
            continue;
        }
        const bp_box before = now->is_new ? now->box : self->last[i].box;
        insist(memcmp(&box, &now->box, sizeof box) == 0);
        insist(memcmp(&filter, &now->filter, sizeof filter) == 0);
        insist(moved.x == distance_gone(before.min_x, box.min_x));
        insist(moved.y == distance_gone(before.min_y, box.min_y));
    }
}

static void run(model *self, const model *other, const command *given) {
    static const model empty = {0};
    self->calls_until_failure = given->failing_call;
    switch (given->action % ACTIONS) {
    case SET:
        for (uint32_t i = 0; i < given->count; i++) {
            set_box(self, (given->first + i) % MAX_BOXES, given);
        }
        break;
    case REMOVE:
        for (uint32_t i = 0; i < given->count; i++) {
            remove_box(self, (given->first + i) % MAX_BOXES);
        }
        break;
    case STEP:
        step(self);
        break;
    case COPY:
        copy(self, other);
        break;
    default:
        copy(self, &empty);
    }
    self->calls_until_failure = 0;
    check_boxes(self);
}

static void open_model(model *self, rng *random, bool strict) {
    const bp_method method = (bp_method)random_below(random, BP_METHOD_BANDS + 1);
    const bp_options options = {.size = sizeof options,
                                .method = method,
                                .strict = strict,
                                .allocator = {allocate_or_fail, release, self}};
    *self = (model){.strict = strict};
    insist(bp_create_world(&options, &self->world) == BP_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static model models[2];
    if (size == 0) {
        return 0;
    }
    rng random = {data[0]};
    const bool strict = data[0] % 2 == 1;
    open_model(&models[0], &random, strict);
    open_model(&models[1], &random, strict);
    for (size_t start = 1; start + sizeof(command) <= size; start += sizeof(command)) {
        command given;
        memcpy(&given, data + start, sizeof given);
        const size_t chosen = given.world % 2;
        run(&models[chosen], &models[1 - chosen], &given);
    }
    for (size_t i = 0; i < 2; i++) {
        step(&models[i]);
        bp_destroy_world(models[i].world);
    }
    return 0;
}
