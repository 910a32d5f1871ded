/* A miss is a thin grey line. A hit is a thick green one that ends in a ring, so that the two
 * differ in more than colour. */
#include "projection.h"
#include "views.h"

#include <math.h>

enum { TRAIL = 40 /* checks */, MOST_RINGED_HITS = 200 };

typedef struct marker {
    const canvas *page;
    const bp_box *boxes;
    view seen;
    double hair, unit;
} marker;

static point centre_of(const marker *self, uint32_t box) {
    return project_centre(&self->seen, &self->boxes[box]);
}

/* A ring with a pale halo, to stand out on any background. */
static void draw_ring(const marker *self, point centre, double radius, colour paint) {
    ring(self->page, centre, radius, 4 * self->hair, PANEL);
    ring(self->page, centre, radius, 2 * self->hair, paint);
}

static void frame_box(const marker *self, uint32_t box, colour paint) {
    int hair = (int)self->hair;
    rect area = project_box(&self->seen, &self->boxes[box], self->page);
    area = (rect){area.x - 4 * hair, area.y - 4 * hair, area.w + 8 * hair, area.h + 8 * hair};
    outline(self->page, area, 2 * hair, paint);
}

/* A miss starts a little way out, or a thousand of them would bury the box. */
static void draw_check(const marker *self, uint32_t a, uint32_t b, bool hit, double opacity) {
    point from = centre_of(self, a);
    point to = centre_of(self, b);
    double gap = hit ? 0 : fmin(2 * self->unit / hypot(to.x - from.x, to.y - from.y), 0.4);
    from = (point){from.x + (to.x - from.x) * gap, from.y + (to.y - from.y) * gap};
    stroke(self->page, from, to, self->hair * (hit ? 3 : 1), hit ? GOOD : INK, opacity);
}

static void draw_fan(const marker *self, const inspector *watched) {
    double opacity = fmin(0.55, 6 / sqrt((double)watched->miss_links + 1));
    for (size_t i = 0; i < watched->miss_links; i++) {
        draw_check(self, watched->box, watched->missed[i], false, opacity);
    }
    for (size_t i = 0; i < watched->hit_links; i++) {
        draw_check(self, watched->box, watched->hit[i], true, 1);
        if (i < MOST_RINGED_HITS) {
            draw_ring(self, centre_of(self, watched->hit[i]), 1.4 * self->unit, GOOD);
        }
    }
    frame_box(self, watched->box, INK);
}

static void draw_trail(const marker *self, const replay *playback) {
    size_t shown = playback->played < TRAIL ? playback->played : TRAIL;
    for (size_t age = shown; age > 0; age--) {
        const replayed_check *check = &playback->checks[playback->played - age];
        bool hit = check->outcome != BP_OUTCOME_MISS;
        draw_check(self, check->a, check->b, hit, age == 1 ? 1 : 0.5 - 0.45 * (double)age / TRAIL);
        if (hit) {
            draw_ring(self, centre_of(self, check->b), 1.4 * self->unit, GOOD);
        }
        if (age == 1) {
            frame_box(self, check->a, INK);
            frame_box(self, check->b, MUTED);
        }
    }
}

/* Around the two boxes' overlap. */
static void ring_faults(const marker *self, const verifier *audit) {
    for (size_t i = 0; i < audit->shown; i++) {
        const bp_box *a = &self->boxes[audit->faults[i].a];
        const bp_box *b = &self->boxes[audit->faults[i].b];
        bp_box overlap = {fmaxf(a->min_x, b->min_x), fmaxf(a->min_y, b->min_y),
                          fminf(a->max_x, b->max_x), fminf(a->max_y, b->max_y)};
        double radius = self->unit * (audit->shown > MOST_RINGED_HITS ? 0.7 : 2.2);
        draw_ring(self, project_centre(&self->seen, &overlap), radius, ALERT);
    }
}

void draw_marks(const painter *brush, const lab *state) {
    marker self = {&brush->page, state->boxes.boxes, camera_view(&state->eye), brush->hair,
                   brush->unit};
    if (lab_is_verifying(state)) {
        ring_faults(&self, &state->audit);
    }
    if (state->playback.on) {
        draw_trail(&self, &state->playback);
    } else if (state->watched.on) {
        draw_fan(&self, &state->watched);
    }
}
