/* A query that can be put to us, to Box2D or to a plain loop, and that all must answer alike. */
#ifndef QUESTION_H
#define QUESTION_H

#include <broadphase.h>

enum { NEIGHBOURS = 8 };

typedef enum question_kind { ASK_REGION, ASK_RAY, ASK_NEAREST } question_kind;

typedef struct question {
    question_kind kind;
    bp_point from, to; /* a region's corners, or a ray's ends */
    uint32_t mask;
} question;

typedef struct layered_boxes {
    const bp_box *boxes;
    const bp_filter *filters;
    size_t count;
} layered_boxes;

/* Each returns a number that depends on the whole answer. */
typedef uint64_t answer_fn(const void *who, const question *asked);
answer_fn ask_detector, ask_plain_loop /* of layered_boxes */, ask_box2d /* but not for nearest */;

void *box2d_open(const layered_boxes *all);
void box2d_close(void *tree);

/* Box2D's tree with its pairs kept. A box joins when it is first among the awake. */
void *box2d_open_contacts(const bp_box *boxes, size_t count);
uint64_t box2d_find_events(void *contacts, const uint32_t *awake, size_t count); /* their sum */
void box2d_close_contacts(void *contacts);

static inline uint64_t hash_event(uint64_t lower, uint64_t higher, bool began) {
    return (2 * lower + began + 1) * (higher + 0x9E3779B9U);
}

/* The exact test that a user would write: the fraction at which a ray enters a box, or 2. */
static inline double entry_fraction(const bp_box *box, const question *ray) {
    const double from[2] = {ray->from.x, ray->from.y};
    const double delta[2] = {ray->to.x - from[0], ray->to.y - from[1]};
    const double min[2] = {box->min_x - from[0], box->min_y - from[1]};
    const double max[2] = {box->max_x - from[0], box->max_y - from[1]};
    double enter = 0;
    double leave = 1;
    for (int axis = 0; axis < 2; axis++) {
        if (delta[axis] == 0) {
            leave = min[axis] > 0 || max[axis] < 0 ? -1 : leave;
            continue;
        }
        double near = (delta[axis] > 0 ? min : max)[axis] / delta[axis];
        double far = (delta[axis] > 0 ? max : min)[axis] / delta[axis];
        enter = near > enter ? near : enter;
        leave = far < leave ? far : leave;
    }
    return enter <= leave ? enter : 2;
}

static inline bool is_in_region(const bp_box *box, const question *region) {
    return (box->min_x <= region->to.x) & (region->from.x <= box->max_x) &
           (box->min_y <= region->to.y) & (region->from.y <= box->max_y);
}

#endif
