/* The oracle never works out a mover's path. It bounds where the mover can have been, and judges
 * only what is true of every path within those bounds. */
#include "mover_oracle.h"

#include <math.h>

/* Boxes are turned so that y points down, which is exact. */
enum { X, Y, AXES };

typedef struct area {
    double min[AXES], max[AXES];
} area;

/* A piece or a mover. */
typedef struct body {
    area start, end;
    double move[AXES]; /* a piece's `moved`, or a mover's own move */
    bp_response response;
    /* Only for a mover: */
    area shifted; /* holds it while it is carried and pushed */
    area reach;   /* holds it for the whole frame */
    bool starts_in_solid;
} body;

typedef struct scene {
    const mover_frame *frame;
    const frame_result *result;
    body pieces[FRAME_PIECES], movers[FRAME_MOVERS];
    double rounding; /* several last digits of the largest coordinate */
} scene;

static area turn_box(bp_box box, bp_point up) {
    area turned = {{box.min_x, box.min_y}, {box.max_x, box.max_y}};
    if (up.x != 0) {
        turned = (area){{box.min_y, box.min_x}, {box.max_y, box.max_x}};
    }
    if (up.x + up.y > 0) {
        return (area){{turned.min[X], -turned.max[Y]}, {turned.max[X], -turned.min[Y]}};
    }
    return turned;
}

static area turn_mover(bp_point at, bp_point extent, bp_point up) {
    return turn_box((bp_box){at.x, at.y, at.x + extent.x, at.y + extent.y}, up);
}

static void turn_move(bp_point move, bp_point up, double turned[AXES]) {
    const area point = turn_mover(move, (bp_point){0, 0}, up);
    turned[X] = point.min[X];
    turned[Y] = point.min[Y];
}

static double size_of(area box, int axis) {
    return box.max[axis] - box.min[axis];
}

static double depth_on(area a, area b, int axis) {
    return fmin(a.max[axis] - b.min[axis], b.max[axis] - a.min[axis]);
}

/* Above zero if they overlap, and zero if they touch. */
static double depth(area a, area b) {
    return fmin(depth_on(a, b, X), depth_on(a, b, Y));
}

static area join(area a, area b) {
    for (int axis = X; axis < AXES; axis++) {
        a.min[axis] = fmin(a.min[axis], b.min[axis]);
        a.max[axis] = fmax(a.max[axis], b.max[axis]);
    }
    return a;
}

static area shift(area box, double x, double y) {
    return (area){{box.min[X] + x, box.min[Y] + y}, {box.max[X] + x, box.max[Y] + y}};
}

static area sweep(area box, double x, double y) {
    return join(box, shift(box, x, y));
}

static area widen(area box, double margin) {
    return sweep(sweep(box, margin, margin), -margin, -margin);
}

static area swept(const body *piece) {
    return join(piece->start, piece->end);
}

/* What a body covers wherever it is within `bounds`. It may be inverted. */
static area always_covered(const body *self, area bounds) {
    area covered;
    for (int axis = X; axis < AXES; axis++) {
        covered.min[axis] = bounds.max[axis] - size_of(self->start, axis);
        covered.max[axis] = bounds.min[axis] + size_of(self->start, axis);
    }
    return covered;
}

static bool is_solid(const body *piece) {
    return is_solid_response(piece->response);
}

static bool is_before(const body *a, const body *b, int axis) {
    return a->start.max[axis] <= b->start.min[axis];
}

/* ---- Bounds ---- */

/* Lets a mover go as far as each piece that can touch it. */
static void add_pieces_motion(const scene *all, body *mover) {
    for (size_t i = 0; i < all->frame->piece_count; i++) {
        const body *piece = &all->pieces[i];
        const bool can_move_it = is_solid(piece) || piece->response == BP_ONE_WAY;
        /* A one-way platform also lifts a mover that is about to walk on to it. */
        const area touched =
            sweep(mover->shifted, piece->response == BP_ONE_WAY ? mover->move[X] : 0, 0);
        if (can_move_it && depth(swept(piece), touched) >= -all->rounding) {
            mover->shifted =
                join(mover->shifted, shift(mover->start, piece->move[X], piece->move[Y]));
        }
    }
}

/* Lets a mover go as far as another, which `bounds` holds. */
static area follow(const body *mover, const body *other, area bounds) {
    const area least = shift(mover->start, bounds.min[X] - other->start.min[X],
                             bounds.min[Y] - other->start.min[Y]);
    const area most = shift(mover->start, bounds.max[X] - other->start.max[X],
                            bounds.max[Y] - other->start.max[Y]);
    return join(least, most);
}

static void bound_shifts(scene *all) {
    const size_t count = all->frame->mover_count;
    for (size_t pass = 0; pass < count + 2; pass++) {
        for (body *mover = all->movers; mover < all->movers + count; mover++) {
            add_pieces_motion(all, mover);
            for (const body *other = all->movers; other < all->movers + count; other++) {
                if (other != mover && depth(mover->shifted, other->shifted) >= -all->rounding) {
                    mover->shifted = join(mover->shifted, follow(mover, other, other->shifted));
                }
            }
        }
    }
}

/* How far it may be moved to free it, on one axis. */
static double escape_limit(const scene *all, size_t index, int axis) {
    const bp_mover *given = &all->frame->movers[index];
    const body *mover = &all->movers[index];
    double limit = given->max_nudge;
    if (!mover->starts_in_solid) {
        return limit;
    }
    limit = fmax(limit, size_of(mover->start, axis) / 2);
    const area centre = widen(mover->shifted, -fminf(given->extent.x, given->extent.y) / 2);
    for (size_t i = 0; i < all->frame->piece_count; i++) {
        if (is_solid(&all->pieces[i]) && depth(centre, swept(&all->pieces[i])) >= -all->rounding) {
            limit = fmax(limit, given->max_push > 0 ? given->max_push
                                                    : fmaxf(given->extent.x, given->extent.y));
        }
    }
    return limit;
}

/* Adds what one mover's move and limits allow. A fast mover may climb several ledges, and in a
 * crowd it may be pushed up one. */
static area add_own_motion(const scene *all, size_t index, area bounds) {
    const bp_mover *given = &all->frame->movers[index];
    const body *mover = &all->movers[index];
    const double x = escape_limit(all, index, X) + given->max_nudge;
    const double y = escape_limit(all, index, Y) + given->max_nudge;
    bounds = sweep(sweep(bounds, x, y), -x, -y);
    bounds = sweep(bounds, mover->move[X], mover->move[Y]);
    if (mover->move[X] != 0 || all->frame->mover_count > 1) {
        const double ledges = fabs(mover->move[X]) < size_of(mover->start, X) / 2 ? 2 : 4;
        bounds = sweep(bounds, 0, -ledges * given->max_step);
    }
    /* A ledge that only rounding has made needs no max_step. */
    bounds = sweep(bounds, 0, -size_of(mover->start, Y) / 2048);
    return bounds;
}

/* A mover may be pushed or carried by any other that it can reach, directly or through others. */
static void bound_reaches(scene *all) {
    const size_t count = all->frame->mover_count;
    unsigned counted[FRAME_MOVERS];
    for (size_t i = 0; i < count; i++) {
        all->movers[i].reach = widen(add_own_motion(all, i, all->movers[i].shifted), all->rounding);
        counted[i] = 1U << i;
    }
    for (size_t pass = 0; pass < count; pass++) {
        for (size_t i = 0; i < count; i++) {
            unsigned near = 0;
            for (size_t j = 0; j < count; j++) {
                if (depth(all->movers[i].reach, all->movers[j].reach) >= 0) {
                    near |= counted[j];
                }
            }
            for (size_t j = 0; j < count; j++) {
                if (near & ~counted[i] & 1U << j) {
                    all->movers[i].reach = add_own_motion(all, j, all->movers[i].reach);
                }
            }
            counted[i] |= near;
        }
    }
}

static void read_frame(scene *all) {
    const mover_frame *frame = all->frame;
    double largest = 0;
    for (size_t i = 0; i < frame->piece_count; i++) {
        const frame_piece *given = &frame->pieces[i];
        body *piece = &all->pieces[i];
        *piece = (body){.start = turn_box(given->before, frame->up),
                        .end = turn_box(given->box, frame->up),
                        .response = given->response};
        turn_move(given->moved, frame->up, piece->move);
        for (int axis = X; axis < AXES; axis++) {
            largest = fmax(largest, fmax(-piece->end.min[axis], piece->end.max[axis]));
        }
    }
    for (size_t i = 0; i < frame->mover_count; i++) {
        const bp_mover *given = &frame->movers[i];
        body *mover = &all->movers[i];
        *mover =
            (body){.start = turn_mover(given->position, given->extent, frame->up),
                   .end = turn_mover(all->result->moved[i].position, given->extent, frame->up)};
        turn_move(given->move, frame->up, mover->move);
        mover->shifted = mover->start;
        for (size_t j = 0; j < frame->piece_count; j++) {
            mover->starts_in_solid |=
                is_solid(&all->pieces[j]) && depth(mover->start, all->pieces[j].start) > 0;
        }
        for (int axis = X; axis < AXES; axis++) {
            largest = fmax(largest, fmax(-mover->start.min[axis], mover->start.max[axis]));
        }
    }
    all->rounding = largest * 0x1p-20;
    bound_shifts(all);
    bound_reaches(all);
}

/* ---- Squeezes ---- */

typedef enum certainty { POSSIBLY, SURELY } certainty;

/* Where a mover may be, or is sure to be, while it is carried and pushed. */
static area mover_cover(const scene *all, size_t index, certainty how) {
    const body *mover = &all->movers[index];
    if (how == POSSIBLY) {
        return mover->shifted;
    }
    double margin = all->rounding;
    for (size_t i = 0; i < all->frame->mover_count; i++) {
        margin += all->frame->movers[i].max_nudge;
    }
    return always_covered(mover, widen(mover->shifted, margin));
}

static area piece_cover(const body *piece, certainty how) {
    return how == POSSIBLY ? swept(piece) : always_covered(piece, swept(piece));
}

typedef struct span {
    double low, high;
} span;

/* The room that the pieces on both sides of a mover leave it, on an axis. */
static span room_between_pieces(const scene *all, size_t index, int axis, certainty how) {
    const body *mover = &all->movers[index];
    const area cover = mover_cover(all, index, how);
    span room = {-INFINITY, INFINITY};
    for (const body *piece = all->pieces; piece < all->pieces + all->frame->piece_count; piece++) {
        if (depth_on(cover, piece_cover(piece, how), 1 - axis) <= 0) {
            continue;
        }
        const bool ends_behind = how == POSSIBLY && piece->end.max[axis] <= mover->start.min[axis];
        const bool ends_ahead = how == POSSIBLY && piece->end.min[axis] >= mover->start.max[axis];
        if (is_solid(piece) && (ends_behind || is_before(piece, mover, axis))) {
            room.low = fmax(room.low, piece->end.max[axis]);
        }
        if (is_solid(piece) && (ends_ahead || is_before(mover, piece, axis))) {
            room.high = fmin(room.high, piece->end.min[axis]);
        }
        /* A one-way platform that rises lets it drop through. */
        const bool is_floor =
            piece->response == BP_ONE_WAY && axis == Y && (how == POSSIBLY || piece->move[Y] >= 0);
        if (is_floor && is_before(mover, piece, axis)) {
            room.high = fmin(room.high, fmax(piece->start.min[Y], piece->end.min[Y]));
        }
    }
    return room;
}

/* That room, less the mover and the others in its row or stack. */
static double spare_room(const scene *all, size_t index, int axis, certainty how) {
    const size_t count = all->frame->mover_count;
    area covers[FRAME_MOVERS];
    span rooms[FRAME_MOVERS] = {0};
    for (size_t i = 0; i < count; i++) {
        covers[i] = mover_cover(all, i, how);
        rooms[i] = room_between_pieces(all, i, axis, how);
    }
    for (size_t pass = 1; pass < count; pass++) {
        for (size_t i = 0; i < count; i++) {
            for (size_t j = 0; j < count; j++) {
                const body *a = &all->movers[i];
                const body *b = &all->movers[j];
                const bool ends_before = how == POSSIBLY && a->end.max[axis] <= b->end.min[axis];
                if ((ends_before || is_before(a, b, axis)) &&
                    depth_on(covers[i], covers[j], 1 - axis) > 0) {
                    rooms[j].low = fmax(rooms[j].low, rooms[i].low + size_of(a->start, axis));
                    rooms[i].high = fmin(rooms[i].high, rooms[j].high - size_of(b->start, axis));
                }
            }
        }
    }
    return rooms[index].high - rooms[index].low - size_of(all->movers[index].start, axis);
}

static double least_room(const scene *all, size_t index, certainty how) {
    return fmin(spare_room(all, index, X, how), spare_room(all, index, Y, how));
}

static bool is_in_solid(const scene *all, area box) {
    for (size_t i = 0; i < all->frame->piece_count; i++) {
        if (is_solid(&all->pieces[i]) && depth(box, all->pieces[i].end) > 0) {
            return true;
        }
    }
    return false;
}

/* Whether a lone mover has a place beside it that no piece has been near. */
static bool could_be_nudged(const scene *all) {
    const double nudge = all->frame->movers[0].max_nudge - 2 * all->rounding;
    for (int way = -1; nudge > 0 && way <= 1; way += 2) {
        area place = shift(all->movers[0].end, way * nudge, 0);
        place = sweep(sweep(place, all->rounding, 0), -all->rounding, 0);
        bool is_free = true;
        for (const body *piece = all->pieces; piece < all->pieces + all->frame->piece_count;
             piece++) {
            is_free &= !is_solid(piece) || depth(place, swept(piece)) <= 0;
        }
        if (is_free) {
            return true;
        }
    }
    return false;
}

static bool is_any_crushed(const scene *all) {
    for (size_t i = 0; i < all->frame->mover_count; i++) {
        if (all->result->moved[i].crushed) {
            return true;
        }
    }
    return false;
}

/* A mover that is crushed is stuck, so it can crush those that are pushed against it. `tried` has a
 * bit for each mover that has been asked already. */
static bool has_cause_to_be_crushed(const scene *all, size_t index, unsigned tried) {
    if (all->movers[index].starts_in_solid || least_room(all, index, POSSIBLY) <= all->rounding) {
        return true;
    }
    tried |= 1U << index;
    for (size_t i = 0; i < all->frame->mover_count; i++) {
        const bool touches = depth(all->movers[index].end, all->movers[i].end) >= -all->rounding;
        if (touches && all->result->moved[i].crushed && !(tried & 1U << i) &&
            has_cause_to_be_crushed(all, i, tried)) {
            return true;
        }
    }
    return false;
}

/* A mover in a squeezed row may be spared, if another is crushed against the level first. */
static const char *judge_crush(const scene *all, size_t index) {
    if (all->movers[index].starts_in_solid) {
        return NULL;
    }
    if (!all->result->moved[index].crushed) {
        const bool is_squeezed = least_room(all, index, SURELY) < -all->rounding;
        return is_squeezed && !is_any_crushed(all) ? "it survived a squeeze" : NULL;
    }
    if (!has_cause_to_be_crushed(all, index, 0)) {
        return "it was crushed with room to go";
    }
    if (all->frame->mover_count == 1 && could_be_nudged(all)) {
        return "it was crushed though a nudge would free it";
    }
    return NULL;
}

/* ---- The other rules ---- */

/* A mover's box may be taller than this, by the rounding of its max edge. Feet that reach the
 * ground only by that rounding have not landed yet. */
static double height_given(const scene *all, size_t index) {
    const bp_point extent = all->frame->movers[index].extent;
    return all->frame->up.x != 0 ? extent.x : extent.y;
}

static const char *judge_distance(const scene *all, size_t index) {
    const body *mover = &all->movers[index];
    for (int axis = X; axis < AXES; axis++) {
        if (!(mover->end.min[axis] >= mover->reach.min[axis] &&
              mover->end.max[axis] <= mover->reach.max[axis])) {
            return "it went farther than anything explains";
        }
    }
    return NULL;
}

static bool is_underfoot(const scene *all, size_t index, const body *piece) {
    const area box = all->movers[index].start;
    return piece->start.min[Y] == box.max[Y] && size_of(box, Y) <= height_given(all, index) &&
           depth_on(box, piece->start, X) > all->rounding;
}

/* Whether a piece is ground that the mover did not stand on, and never went below. */
static bool is_other_ground(const scene *all, const body *mover, const body *piece) {
    return piece->move[Y] == 0 && is_before(mover, piece, Y) &&
           mover->end.max[Y] <= piece->end.min[Y] &&
           depth(mover->start, piece->start) < -all->rounding;
}

static bool is_near_a_mover(const scene *all, size_t index) {
    for (size_t i = 0; i < all->frame->mover_count; i++) {
        if (i != index && depth(all->movers[index].reach, all->movers[i].reach) >= 0) {
            return true;
        }
    }
    return false;
}

/* Judges a mover that has nothing near it but ground, if all that it stands on moves alike. */
static const char *judge_walk(const scene *all, size_t index) {
    if (is_near_a_mover(all, index)) {
        return NULL;
    }
    const body *mover = &all->movers[index];
    const body *ground = NULL;
    bool is_in_empty_air = true;
    for (const body *piece = all->pieces; piece < all->pieces + all->frame->piece_count; piece++) {
        const bool can_stop_it = is_solid(piece) || piece->response == BP_ONE_WAY;
        if (!can_stop_it || depth(mover->reach, swept(piece)) < 0) {
            continue;
        }
        is_in_empty_air = false;
        const bool moves_alike =
            !ground || (ground->move[X] == piece->move[X] && ground->move[Y] == piece->move[Y]);
        if (piece->response == BP_STOP) {
            return NULL;
        }
        if (is_underfoot(all, index, piece) && moves_alike) {
            ground = piece;
        } else if (!is_other_ground(all, mover, piece)) {
            return NULL;
        }
    }
    const double walked = mover->end.min[X] - mover->start.min[X];
    const double expected = mover->move[X] + (ground ? ground->move[X] : 0);
    if (fabs(walked - expected) > all->rounding + all->frame->movers[index].max_nudge) {
        return "it did not go with its own move and its ground";
    }
    const double fallen = mover->end.min[Y] - mover->start.min[Y];
    if (is_in_empty_air && fabs(fallen - mover->move[Y]) > all->rounding) {
        return "it was stopped in empty air";
    }
    return NULL;
}

/* Whether it got from one side of a piece to the other on an axis, with no way round. */
static bool went_through(const body *mover, const body *piece, int axis) {
    if (depth_on(always_covered(mover, mover->reach), piece_cover(piece, SURELY), 1 - axis) <= 0) {
        return false;
    }
    return (is_before(mover, piece, axis) && mover->end.min[axis] >= piece->end.max[axis]) ||
           (is_before(piece, mover, axis) && mover->end.max[axis] <= piece->end.min[axis]);
}

static const char *judge_solids(const scene *all, size_t index) {
    const body *mover = &all->movers[index];
    if (all->result->moved[index].crushed) {
        return NULL;
    }
    if (is_in_solid(all, mover->end)) {
        return "it ended in a solid";
    }
    if (mover->starts_in_solid) {
        return NULL;
    }
    for (const body *piece = all->pieces; piece < all->pieces + all->frame->piece_count; piece++) {
        if (is_solid(piece) && (went_through(mover, piece, X) || went_through(mover, piece, Y))) {
            return "it went through a solid";
        }
        const bool is_floor =
            piece->response == BP_ONE_WAY && piece->move[Y] >= 0 && is_before(mover, piece, Y);
        if (is_floor && mover->end.max[Y] > piece->end.min[Y] &&
            depth_on(always_covered(mover, mover->reach), piece_cover(piece, SURELY), X) > 0) {
            return "it fell through a one-way platform";
        }
    }
    for (size_t i = 0; i < all->frame->mover_count; i++) {
        const body *other = &all->movers[i];
        if (!all->result->moved[i].crushed && depth(mover->start, other->start) <= 0 &&
            depth(mover->end, other->end) > 0) {
            return "it ended in another mover";
        }
    }
    return NULL;
}

static size_t times_hit(const scene *all, size_t index, size_t box) {
    size_t times = 0;
    for (size_t i = 0; i < all->result->found[index]; i++) {
        times += all->result->hits[index][i].index == box;
    }
    return times;
}

static const char *judge_hits(const scene *all, size_t index) {
    const body *mover = &all->movers[index];
    for (size_t i = 0; i < all->frame->piece_count; i++) {
        const body *piece = &all->pieces[i];
        const size_t times = times_hit(all, index, i);
        if (times > 1) {
            return "a box is among its hits twice";
        }
        if (times == 1 && (piece->response == BP_IGNORE || depth(mover->reach, swept(piece)) < 0)) {
            return "it hit a box that it cannot have met";
        }
        if (times == 0 && piece->response == BP_CROSS &&
            (depth(mover->start, piece->start) > all->rounding ||
             depth(mover->end, piece->end) > all->rounding || went_through(mover, piece, X) ||
             went_through(mover, piece, Y))) {
            return "a trigger on its path was not reported";
        }
    }
    return NULL;
}

static const char *judge_ground(const scene *all, size_t index) {
    const area box = all->movers[index].end;
    const bp_moved *moved = &all->result->moved[index];
    if (moved->crushed) {
        return NULL;
    }
    if (moved->ground != BP_NONE) {
        const body *ground = moved->ground < FRAME_PIECES
                                 ? &all->pieces[moved->ground]
                                 : &all->movers[moved->ground - FRAME_PIECES];
        const bool is_under = fabs(ground->end.min[Y] - box.max[Y]) <= all->rounding &&
                              depth_on(box, ground->end, X) >= 0;
        return is_under ? NULL : "its ground is not under its feet";
    }
    if (size_of(box, Y) > height_given(all, index)) {
        return NULL;
    }
    for (const body *piece = all->pieces; piece < all->pieces + all->frame->piece_count; piece++) {
        if (is_solid(piece) && piece->end.min[Y] == box.max[Y] &&
            depth_on(box, piece->end, X) > all->rounding) {
            return "it stands on a solid and has no ground";
        }
    }
    return NULL;
}

const char *broken_rule(const mover_frame *frame, const frame_result *result) {
    static const char *(*const judges[])(const scene *, size_t) = {
        judge_distance, judge_walk, judge_solids, judge_crush, judge_hits, judge_ground};
    scene all;
    all.frame = frame;
    all.result = result;
    read_frame(&all);
    for (size_t judge = 0; judge < sizeof judges / sizeof *judges; judge++) {
        for (size_t i = 0; i < frame->mover_count; i++) {
            const char *rule = judges[judge](&all, i);
            if (rule) {
                return rule;
            }
        }
    }
    return NULL;
}
