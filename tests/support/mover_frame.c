#include "mover_frame.h"

#include <stdio.h>
#include <string.h>

typedef struct asker {
    const mover_frame *frame;
    bool pushes;
} asker;

static bp_response respond(void *user, uint32_t index, bp_point *moved) {
    const asker *self = user;
    if (index >= FRAME_PIECES) {
        return self->pushes ? BP_PUSH : BP_SLIDE;
    }
    *moved = self->frame->pieces[index].moved;
    return self->frame->pieces[index].response;
}

bp_status play_frame(const mover_frame *frame, bp_detector *detector, bp_crowd *crowd,
                     frame_result *result) {
    memset(result, 0, sizeof *result);
    bp_box boxes[FRAME_PIECES] = {0};
    for (size_t i = 0; i < frame->piece_count; i++) {
        boxes[i] = frame->pieces[i].box;
    }
    bp_status status = bp_update(detector, boxes, frame->piece_count);
    if (status != BP_OK) {
        return status;
    }
    asker askers[FRAME_MOVERS];
    bp_mover movers[FRAME_MOVERS];
    for (size_t i = 0; i < FRAME_MOVERS; i++) {
        askers[i] = (asker){frame, frame->pushes[i]};
        movers[i] = frame->movers[i];
        movers[i].size = sizeof(bp_mover);
        movers[i].up = frame->up;
        movers[i].respond = respond;
        movers[i].user = &askers[i];
    }
    const size_t wanted = frame->hit_limit ? frame->hit_limit : FRAME_HITS;
    if (!crowd) {
        return bp_move_box(detector, movers, result->moved, result->hits[0], wanted, result->found);
    }
    bp_cast_hit hits[FRAME_MOVERS * FRAME_HITS];
    status = bp_move_boxes(crowd, detector, movers, frame->mover_count, FRAME_PIECES, result->moved,
                           hits, wanted, result->found);
    for (size_t i = 0; i < frame->mover_count; i++) {
        memcpy(result->hits[i], &hits[i * wanted], result->found[i] * sizeof *hits);
    }
    return status;
}

bool is_solid_response(bp_response response) {
    return response == BP_SLIDE || response == BP_STOP || response == BP_CONVEYOR;
}

static void print_point(const char *name, bp_point point) {
    printf(" %s %.9g,%.9g", name, (double)point.x, (double)point.y);
}

void print_frame(const mover_frame *frame, const frame_result *result) {
    static const char *const responses[] = {"slide",   "stop",   "cross",
                                            "one-way", "ignore", "conveyor"};
    print_point("up", frame->up);
    for (size_t i = 0; i < frame->piece_count; i++) {
        const frame_piece *piece = &frame->pieces[i];
        printf("\n box %zu: %s", i, responses[piece->response]);
        print_point("from", (bp_point){piece->box.min_x, piece->box.min_y});
        print_point("to", (bp_point){piece->box.max_x, piece->box.max_y});
        print_point("moved", piece->moved);
    }
    for (size_t i = 0; i < frame->mover_count; i++) {
        const bp_mover *mover = &frame->movers[i];
        const bp_moved *moved = &result->moved[i];
        printf("\n mover %zu:", FRAME_PIECES + i);
        print_point("at", mover->position);
        print_point("extent", mover->extent);
        print_point("move", mover->move);
        printf(" max_push %.9g max_step %.9g max_nudge %.9g%s\n  ", (double)mover->max_push,
               (double)mover->max_step, (double)mover->max_nudge,
               frame->pushes[i] ? " pushes" : "");
        print_point("ends at", moved->position);
        printf(" ground %d sides %u crushed %u hits", (int)moved->ground, moved->sides,
               moved->crushed);
        for (size_t hit = 0; hit < result->found[i]; hit++) {
            printf(" %u", result->hits[i][hit].index);
        }
    }
    printf("\n");
}
