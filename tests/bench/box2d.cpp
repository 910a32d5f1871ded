/* Box2D's dynamic tree. Its candidates get the exact test and the mask that a user would add. */
extern "C" {
#include "question.h"
}

#include <box2d/b2_dynamic_tree.h>

namespace {

struct peer {
    b2DynamicTree tree;
    layered_boxes all;
};

struct listener {
    const peer *asked_of;
    const question *asked;
    uint64_t answer;
    double least;

    uint32_t index_of(int32 proxy) const {
        return static_cast<uint32_t>(
            reinterpret_cast<uintptr_t>(asked_of->tree.GetUserData(proxy)));
    }

    bool QueryCallback(int32 proxy) {
        uint32_t index = index_of(proxy);
        if (asked_of->all.filters[index].layers & asked->mask &&
            is_in_region(&asked_of->all.boxes[index], asked)) {
            answer += index + 1;
        }
        return true;
    }

    float RayCastCallback(const b2RayCastInput &, int32 proxy) {
        uint32_t index = index_of(proxy);
        if (!(asked_of->all.filters[index].layers & asked->mask)) {
            return -1;
        }
        double fraction = entry_fraction(&asked_of->all.boxes[index], asked);
        if (fraction > least || (fraction == least && index > answer)) {
            return -1;
        }
        least = fraction;
        answer = index;
        /* Not 0, which would end the search before the boxes that tie. */
        return static_cast<float>(fraction) + 1e-9F;
    }
};

} // namespace

void *box2d_open(const layered_boxes *all) {
    peer *self = new peer;
    self->all = *all;
    for (size_t i = 0; i < all->count; i++) {
        const bp_box &box = all->boxes[i];
        self->tree.CreateProxy({{box.min_x, box.min_y}, {box.max_x, box.max_y}},
                               reinterpret_cast<void *>(i));
    }
    return self;
}

void box2d_close(void *tree) {
    delete static_cast<peer *>(tree);
}

uint64_t ask_box2d(const void *who, const question *asked) {
    const peer *self = static_cast<const peer *>(who);
    b2Vec2 from(asked->from.x, asked->from.y);
    b2Vec2 to(asked->to.x, asked->to.y);
    listener found = {self, asked, asked->kind == ASK_RAY ? BP_NONE : 0, 1};
    if (asked->kind == ASK_RAY) {
        self->tree.RayCast(&found, {from, to, 1});
    } else {
        self->tree.Query(&found, {from, to});
    }
    return found.answer;
}
