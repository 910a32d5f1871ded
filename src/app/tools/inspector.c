#include "inspector.h"

#include "bits.h"
#include "pick.h"

#include <stdlib.h>

typedef struct tracing {
    inspection *result;
    uint32_t box;
    const world *boxes;
    uint64_t *seen;
} tracing;

static bool note_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    const tracing *trace = user;
    inspection *result = trace->result;
    if (a != trace->box && b != trace->box) {
        return true;
    }
    result->checks += a == b ? 2 : 1;
    uint32_t other = a == trace->box ? b : a;
    if (a == b || has_bit(trace->seen, other)) {
        return true;
    }
    set_bit(trace->seen, other);
    bool hit = outcome != BP_OUTCOME_MISS && filters_allow(trace->boxes, a, b);
    result->others++;
    result->hits += hit;
    size_t *links = hit ? &result->hit_links : &result->miss_links;
    if (*links < MAX_LINKS) {
        (hit ? result->hit : result->missed)[(*links)++] = other;
    }
    return true;
}

bp_status inspect(inspection *result, uint32_t box, const method_instance *method,
                  const world *boxes) {
    tracing trace = {result, box, boxes, calloc(words_for_bits(boxes->count), sizeof(uint64_t))};
    if (!trace.seen) {
        return BP_ERROR_MEMORY;
    }
    result->checks = result->others = result->hits = result->miss_links = result->hit_links = 0;
    bp_search search = {
        .size = sizeof search, .on_check = note_check, .user = &trace, .budget = SHARED_BUDGET};
    bp_counts counts;
    result->complete = instance_search(method, &search, &counts) == BP_OK;
    free(trace.seen);
    return BP_OK;
}

short_string describe_inspection(const inspection *result, size_t box_count) {
    return format("checked against %s of %s, %s%s", format_number(result->others).text,
                  format_number(box_count - 1).text, format_count(result->hits, "hit", "hits").text,
                  result->complete ? "" : ", before the trace ran out of budget");
}

static void note_place(inspector *self, const world *boxes) {
    self->place = boxes->boxes[self->box];
    self->seen_at = boxes->revision;
}

void open_inspector(lab *state, uint32_t box) {
    inspector *self = state->tools[TOOL_INSPECTOR];
    self->box = box;
    note_place(self, &state->stage.boxes);
    lab_open_tool(state, TOOL_INSPECTOR);
}

/* A click inspects the box there, or stops inspecting if there is none. */
static bool take_pointer(void *tool, lab *state, const gesture *made) {
    inspector *self = tool;
    if (made->kind != GESTURE_CLICK) {
        return false;
    }
    view seen = camera_view(&state->camera);
    /* A moving box is hard to hit, so a near miss counts. */
    double reach = state->camera.height / 40.0 / seen.scale;
    self->box = pick_box(&state->stage.boxes, seen.origin_x + made->x / seen.scale,
                         seen.origin_y + made->y / seen.scale, reach);
    if (self->box == BP_NONE) {
        lab_close_layer(state, LAYER_BOX);
        return true;
    }
    open_inspector(state, self->box);
    if (lab_is_frozen(state)) {
        lab_close_layer(state, LAYER_MODE);
    }
    return true;
}

static bp_status advance(void *tool, lab *state, unsigned steps) {
    (void)steps;
    inspector *self = tool;
    const world *boxes = &state->stage.boxes;
    if (self->seen_at < state->stage.subject_at || self->seen_at < state->stage.renumbered_at ||
        self->box >= boxes->count) {
        lab_close_layer(state, LAYER_BOX);
        return BP_OK;
    }
    /* Zoomed in, the camera travels with the box, unless a hand may be moving it. */
    if (state->camera.zoom > 1 && !state->open[LAYER_MODE] &&
        self->seen_at >= state->stage.replaced_at) {
        state->camera.centre_x += (double)boxes->boxes[self->box].min_x - self->place.min_x;
        state->camera.centre_y += (double)boxes->boxes[self->box].min_y - self->place.min_y;
    }
    note_place(self, boxes);
    bp_status status = BP_OK;
    for (size_t i = 0; status == BP_OK && i < state->pane_count; i++) {
        self->homes[i] = locate_box(&state->panes[i].method_instance, boxes, self->box);
        status = inspect(&self->in[i], self->box, &state->panes[i].method_instance, boxes);
    }
    return status;
}

static unsigned needs(const void *self) {
    (void)self;
    return NEEDS_BUDGET;
}

const tool_row inspector_tool = {.label = "Click",
                                 .help = "inspect a box's checks",
                                 .layer = LAYER_BOX,
                                 .size = sizeof(inspector),
                                 .advance = advance,
                                 .pointer = take_pointer,
                                 .needs = needs};
