/* Arbitrary float bits and options: every method against the oracle, and its queries against
 * brute's. Box casts also face their own oracle, on the same boxes folded into whole numbers.
 * The first few boxes are also played as a level, by one mover and by a crowd.
 *
 * The input is a seed for the options, the bounds, a query, and boxes. The boxes are then repeated
 * at random offsets, so that a short input can fill several bands. */
#include "cast_oracle.h"
#include "fuzz.h"
#include "mover_frame.h"

#include <math.h>

enum { MAX_BOXES = 600, NEIGHBOURS = 3 };

typedef struct heading {
    uint64_t seed;
    bp_box bounds, query;
} heading;

static bool is_valid(bp_box box) {
    return isfinite(box.min_x) && isfinite(box.min_y) && isfinite(box.max_x) &&
           isfinite(box.max_y) && box.min_x <= box.max_x && box.min_y <= box.max_y;
}

static bp_box mend(bp_box box) {
    box = (bp_box){fminf(box.min_x, box.max_x), fminf(box.min_y, box.max_y),
                   fmaxf(box.min_x, box.max_x), fmaxf(box.min_y, box.max_y)};
    return is_valid(box) ? box : (bp_box){0, 0, 1, 1};
}

static bool add_index(void *user, uint32_t index) {
    *(uint64_t *)user += mix_bits(index + 1);
    return true;
}

static bool check_cell(void *user, const bp_cell *cell) {
    (void)user;
    insist(is_valid(cell->box));
    return true;
}

static uint64_t ask(const bp_detector *detector, bp_box query, bp_box mover) {
    uint64_t answer = 0;
    bp_point from = {query.min_x, query.min_y};
    bp_ray_hit hit;
    bp_neighbour near[NEIGHBOURS];
    size_t found;
    bp_query_region(detector, mend(query), 1, add_index, &answer);
    bp_cast_ray(detector, from, (bp_point){query.max_x, query.max_y}, 1, &hit);
    bp_find_nearest(detector, from, query.max_x < 0 ? INFINITY : query.max_x, 1, near, NEIGHBOURS,
                    &found);
    for (size_t i = 0; i < found; i++) {
        answer = mix_bits(answer + near[i].index);
    }
    bp_cast cast = {.size = sizeof cast, .box = mend(mover), .move = {query.max_x, query.max_y}};
    bp_cast_hit hits[NEIGHBOURS];
    bp_cast_box(detector, &cast, hits, NEIGHBOURS, &found);
    for (size_t i = 0; i < found; i++) {
        insist(is_valid(hits[i].box));
        answer = mix_bits(answer + hits[i].index);
    }
    return answer + hit.index;
}

static float fold(float edge) {
    return isfinite(edge) ? floorf(fmodf(edge, 2048)) : 0;
}

static bp_box fold_box(bp_box box) {
    return mend((bp_box){fold(box.min_x), fold(box.min_y), fold(box.max_x), fold(box.max_y)});
}

static void check_whole_cast(bp_detector *detector, const heading *head, oracle_set set) {
    static bp_box folded[MAX_BOXES];
    for (size_t i = 0; i < set.count; i++) {
        folded[i] = fold_box(set.boxes[i]);
    }
    set.boxes = folded;
    bp_cast cast = {.size = sizeof cast,
                    .box = fold_box(head->bounds),
                    .move = {fold(head->query.max_x), fold(head->query.max_y)}};
    insist(bp_update_layers(detector, folded, set.filters, set.count) == BP_OK);
    insist(cast_agrees(detector, set, &cast, NEIGHBOURS));
}

/* Half of a box's diagonal, which is always finite. */
static bp_point half_size(bp_box box) {
    return (bp_point){box.max_x / 2 - box.min_x / 2, box.max_y / 2 - box.min_y / 2};
}

/* Nothing, or the size of one of the boxes, in any direction. */
static bp_point pick_move(rng *random, oracle_set set) {
    const bp_point size = half_size(set.boxes[random_below(random, set.count)]);
    const float x = (float)random_below(random, 3) - 1;
    const float y = (float)random_below(random, 3) - 1;
    return (bp_point){size.x * x, size.y * y};
}

/* Every third box is a mover, until there are enough. */
static void make_frame(uint64_t seed, oracle_set set, mover_frame *frame) {
    static const bp_point ups[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    rng random = {seed};
    *frame = (mover_frame){.up = ups[random_below(&random, 4)]};
    for (size_t i = 0; i < set.count && frame->piece_count < FRAME_PIECES; i++) {
        const bp_box box = set.boxes[i];
        if (i % 3 == 0 && frame->mover_count < FRAME_MOVERS) {
            frame->pushes[frame->mover_count] = random_below(&random, 2);
            bp_mover *mover = &frame->movers[frame->mover_count++];
            mover->position = (bp_point){box.min_x, box.min_y};
            mover->extent = half_size(box);
            mover->move = pick_move(&random, set);
            mover->max_push = fabsf(pick_move(&random, set).x);
            mover->max_step = fabsf(pick_move(&random, set).x);
            mover->max_nudge = fabsf(pick_move(&random, set).x);
        } else {
            frame_piece *piece = &frame->pieces[frame->piece_count++];
            piece->box = box;
            piece->response = (bp_response)random_below(&random, BP_CONVEYOR + 1);
            piece->moved = pick_move(&random, set);
        }
    }
}

static void check_mover(const mover_frame *frame, size_t index, bp_moved moved) {
    const bp_point at = moved.position;
    const bp_point extent = frame->movers[index].extent;
    const bp_box box = {at.x, at.y, at.x + extent.x, at.y + extent.y};
    insist(isfinite(at.x) && isfinite(at.y));
    for (size_t i = 0; i < frame->piece_count && !moved.crushed; i++) {
        const frame_piece *piece = &frame->pieces[i];
        insist(!is_solid_response(piece->response) || !oracle_collide(box, piece->box, true));
    }
}

/* Returns a hash of the results. If `crowd` is NULL, only the first mover moves. */
static uint64_t move_movers(bp_detector *detector, bp_crowd *crowd, const mover_frame *frame) {
    static frame_result result;
    insist(play_frame(frame, detector, crowd, &result) == BP_OK);
    uint64_t answer = 0;
    for (size_t i = 0; i < frame->mover_count && (crowd || i == 0); i++) {
        check_mover(frame, i, result.moved[i]);
        uint32_t words[sizeof(bp_moved) / sizeof(uint32_t)];
        memcpy(words, &result.moved[i], sizeof words);
        for (size_t word = 0; word < sizeof words / sizeof *words; word++) {
            answer = mix_bits(answer + words[word] + 1);
        }
        for (size_t hit = 0; hit < result.found[i]; hit++) {
            answer = mix_bits(answer + result.hits[i][hit].index);
        }
    }
    return answer;
}

static uint64_t play_level(bp_detector *detector, uint64_t seed, oracle_set set) {
    static mover_frame frame;
    make_frame(seed, set, &frame);
    bp_crowd *crowd;
    insist(bp_create_crowd(NULL, &crowd) == BP_OK);
    const uint64_t alone = move_movers(detector, NULL, &frame);
    const uint64_t together = move_movers(detector, crowd, &frame);
    bp_destroy_crowd(crowd);
    return mix_bits(alone) + together;
}

static size_t make_boxes(rng *random, const uint8_t *data, size_t size, bp_box *boxes) {
    size_t given = size / sizeof(bp_box) < MAX_BOXES ? size / sizeof(bp_box) : MAX_BOXES;
    memcpy(boxes, data, given * sizeof(bp_box));
    if (given == 0 || random_below(random, 8) == 0) {
        return given;
    }
    size_t count =
        given + (random_below(random, 16) ? 0 : random_below(random, MAX_BOXES - given + 1));
    for (size_t i = 0; i < count; i++) {
        bp_box box = boxes[i % given];
        float x =
            i < given ? 0 : (float)random_below(random, 300) * (boxes[0].max_x - boxes[0].min_x);
        float y =
            i < given ? 0 : (float)random_below(random, 300) * (boxes[0].max_y - boxes[0].min_y);
        boxes[i] = mend((bp_box){box.min_x + x, box.min_y + y, box.max_x + x, box.max_y + y});
    }
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bp_box boxes[MAX_BOXES];
    heading head;
    if (size < sizeof head) {
        return 0;
    }
    memcpy(&head, data, sizeof head);
    rng random = {head.seed};
    size_t count = make_boxes(&random, data + sizeof head, size - sizeof head, boxes);
    size_t valid = 0;
    while (valid < count && is_valid(boxes[valid])) {
        valid++;
    }
    static bp_filter filters[MAX_BOXES];
    for (size_t i = 0; i < valid; i++) {
        filters[i] = (bp_filter){1U << random_below(&random, 3), 0};
        filters[i].mask = (uint32_t)(head.seed >> 8 * filters[i].layers);
    }
    const oracle_set set = {boxes, head.seed & 4 ? filters : NULL, valid};
    uint64_t expected = 0;
    for (bp_method method = BP_METHOD_BRUTE; bp_method_name(method); method++) {
        bp_options options = random_options(&random, method);
        options.strict = head.seed & 1;
        options.bounds = head.seed & 2 ? mend(head.bounds) : (bp_box){0};
        options.kernel = (bp_kernel)random_below(&random, BP_KERNEL_AVX512 + 1);
        bp_detector *detector;
        if (bp_create(&options, &detector) == BP_ERROR_UNSUPPORTED) {
            options.kernel = BP_KERNEL_BEST;
            insist(bp_create(&options, &detector) == BP_OK);
        }
        if (valid < count) {
            insist(bp_update(detector, boxes, count) == BP_ERROR_BOX &&
                   bp_bad_box(detector) == valid);
        }
        const bp_pair *pairs;
        size_t found;
        insist(bp_update_layers(detector, boxes, set.filters, valid) == BP_OK &&
               bp_collect_pairs(detector, &pairs, &found) == BP_OK);
        insist(oracle_agrees(set, NULL, options.strict, pairs, found));
        insist(bp_list_cells(detector, check_cell, NULL) == BP_OK);
        uint64_t answer = ask(detector, head.query, head.bounds);
        answer += play_level(detector, head.seed, set);
        expected = method == BP_METHOD_BRUTE ? answer : expected;
        insist(answer == expected);
        check_whole_cast(detector, &head, set);
        bp_destroy(detector);
    }
    return 0;
}
