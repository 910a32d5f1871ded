/* Contact events from Box2D's dynamic tree, found as Box2D finds them: the tree holds fat boxes,
 * and a pair is kept for as long as its fat boxes touch. */
extern "C" {
#include "question.h"
}

#include <algorithm>
#include <box2d/b2_dynamic_tree.h>
#include <vector>

namespace {

const float MARGIN = 3;

struct neighbour {
    uint32_t index;
    bool touching;
};

struct body {
    bp_box fat;
    int32 proxy = b2_nullNode;
    std::vector<neighbour> neighbours;

    std::vector<neighbour>::iterator find(uint32_t index) {
        return std::find_if(neighbours.begin(), neighbours.end(),
                            [index](neighbour other) { return other.index == index; });
    }
};

bool touch(const bp_box &a, const bp_box &b) {
    return (a.min_x <= b.max_x) & (b.min_x <= a.max_x) & (a.min_y <= b.max_y) &
           (b.min_y <= a.max_y);
}

b2AABB as_aabb(const bp_box &box) {
    return {{box.min_x, box.min_y}, {box.max_x, box.max_y}};
}

struct peer {
    b2DynamicTree tree;
    const bp_box *boxes;
    std::vector<body> bodies;
    std::vector<uint32_t> moved;
    uint32_t asking;

    void refit(uint32_t index) {
        const bp_box &box = boxes[index];
        body &self = bodies[index];
        if (self.proxy != b2_nullNode && as_aabb(self.fat).Contains(as_aabb(box))) {
            return;
        }
        self.fat = {box.min_x - MARGIN, box.min_y - MARGIN, box.max_x + MARGIN, box.max_y + MARGIN};
        if (self.proxy == b2_nullNode) {
            self.proxy = tree.CreateProxy(as_aabb(self.fat), &self);
        } else {
            tree.MoveProxy(self.proxy, as_aabb(self.fat), {0, 0});
        }
        moved.push_back(index);
    }

    bool QueryCallback(int32 proxy) {
        const auto other =
            static_cast<uint32_t>(static_cast<body *>(tree.GetUserData(proxy)) - bodies.data());
        if (other != asking && bodies[asking].find(other) == bodies[asking].neighbours.end()) {
            bodies[asking].neighbours.push_back({other, false});
            bodies[other].neighbours.push_back({asking, false});
        }
        return true;
    }

    uint64_t test_pairs(uint32_t index) {
        uint64_t sum = 0;
        std::vector<neighbour> &kept = bodies[index].neighbours;
        for (size_t i = kept.size(); i-- > 0;) {
            body &other = bodies[kept[i].index];
            const bool touching = touch(boxes[index], boxes[kept[i].index]);
            if (touching != kept[i].touching) {
                kept[i].touching = other.find(index)->touching = touching;
                sum += hash_event(std::min(index, kept[i].index), std::max(index, kept[i].index),
                                  touching);
            }
            if (!touching && !touch(bodies[index].fat, other.fat)) {
                *other.find(index) = other.neighbours.back();
                other.neighbours.pop_back();
                kept[i] = kept.back();
                kept.pop_back();
            }
        }
        return sum;
    }
};

} // namespace

void *box2d_open_contacts(const bp_box *boxes, size_t count) {
    peer *self = new peer;
    self->boxes = boxes;
    self->bodies.resize(count);
    return self;
}

uint64_t box2d_find_events(void *contacts, const uint32_t *awake, size_t count) {
    peer *self = static_cast<peer *>(contacts);
    self->moved.clear();
    for (size_t i = 0; i < count; i++) {
        self->refit(awake[i]);
    }
    for (const uint32_t index : self->moved) {
        self->asking = index;
        self->tree.Query(self, as_aabb(self->bodies[index].fat));
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += self->test_pairs(awake[i]);
    }
    return sum;
}

void box2d_close_contacts(void *contacts) {
    delete static_cast<peer *>(contacts);
}
