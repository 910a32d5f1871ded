// CGAL's box_self_intersection_d. It reorders its input, so each frame refills the array.
#include <CGAL/box_intersection_d.h>
#include <vector>

extern "C" {
#include "contest.h"
}

namespace {

struct peer_box {
    using NT = float;
    using ID = uint32_t;
    float low[2], high[2];
    uint32_t index;

    static int dimension() {
        return 2;
    }
    float min_coord(int axis) const {
        return low[axis];
    }
    float max_coord(int axis) const {
        return high[axis];
    }
    uint32_t id() const {
        return index;
    }
};

using peer_boxes = std::vector<peer_box>;

pair_hash detect(contender *self) {
    peer_boxes &boxes = *static_cast<peer_boxes *>(self->state);
    for (uint32_t i = 0; i < boxes.size(); i++) {
        const bp_box &box = self->boxes.boxes[i];
        boxes[i] = {{box.min_x, box.min_y}, {box.max_x, box.max_y}, i};
    }
    delivery pairs = {};
    auto on_pair = [&pairs](const peer_box &a, const peer_box &b) {
        deliver(&pairs, a.index, b.index);
    };
    CGAL::box_self_intersection_d(boxes.begin(), boxes.end(), on_pair, std::ptrdiff_t{1000});
    return finish_delivery(&pairs);
}

} // namespace

contender cgal() {
    contender made = {};
    made.name = "CGAL";
    made.open = [](contender *self) { self->state = new peer_boxes(self->boxes.count); };
    made.detect = detect;
    made.close = [](contender *self) { delete static_cast<peer_boxes *>(self->state); };
    return made;
}
