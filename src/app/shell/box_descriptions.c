#include "box_descriptions.h"

#include "box_location.h"

#include <math.h>

/* Such as "84", "0.25" or "3e+09". */
static short_string format_length(double length) {
    if (length >= 10 && length < 1e9) {
        return format("%.0f", length);
    }
    return format("%.2g", length);
}

short_string describe_size(bp_box box) {
    const short_string width = format_length((double)box.max_x - box.min_x);
    const short_string height = format_length((double)box.max_y - box.min_y);
    return format("%s by %s", width.text, height.text);
}

short_string describe_point(const world *boxes, bp_point position) {
    return format("%s, %s", file_coordinate(boxes, /*axis=*/0, position.x).text,
                  file_coordinate(boxes, /*axis=*/1, position.y).text);
}

message name_boxes(const world *boxes, const uint32_t *listed, size_t count) {
    message names = {"no box"};
    for (size_t i = 0; i < count && i < MAX_NAMED_BOXES; i++) {
        short_string name = describe_box(boxes, listed[i]);
        name.text[0] = 'b'; /* "Box 4" becomes "box 4" in the middle of a sentence */
        const message before = names;
        if (i == 0) {
            set_message(&names, "%s", name.text);
        } else {
            const bool is_last = i + 1 == count;
            const char *separator = is_last ? " and " : ", ";
            set_message(&names, "%s%s%s", before.text, separator, name.text);
        }
    }
    if (count > MAX_NAMED_BOXES) {
        const message before = names;
        set_message(&names, "%s and %s more", before.text,
                    format_number(count - MAX_NAMED_BOXES).text);
    }
    return names;
}

static bool boxes_collide(bp_box a, bp_box b, bool is_strict) {
    if (is_strict) {
        return a.min_x < b.max_x && b.min_x < a.max_x && a.min_y < b.max_y && b.min_y < a.max_y;
    }
    return a.min_x <= b.max_x && b.min_x <= a.max_x && a.min_y <= b.max_y && b.min_y <= a.max_y;
}

/* Returns how many boxes this one hits, and lists the first few. It does not use the pane's
 * results, which are stale between an edit and the next frame. */
static size_t find_hits(const document *doc, uint32_t index, uint32_t hits[MAX_NAMED_BOXES]) {
    const world *boxes = &doc->drawing.boxes;
    const bool is_strict = doc->panes[0].config.options.strict;
    size_t count = 0;
    for (uint32_t other = 0; other < boxes->count; other++) {
        if (other == index || !boxes_collide(boxes->boxes[index], boxes->boxes[other], is_strict)) {
            continue;
        }
        if (!filters_allow(boxes, index, other)) {
            continue;
        }
        if (count < MAX_NAMED_BOXES) {
            hits[count] = other;
        }
        count++;
    }
    return count;
}

/* A box's min corner, without the decimals that are too small to matter at the box's size. A box
 * that is 10 wide at 637.405 is said to be at 637. */
static bp_point rounded_corner(bp_box box) {
    const double size = fmin((double)box.max_x - box.min_x, (double)box.max_y - box.min_y);
    if (size <= 0) {
        return (bp_point){box.min_x, box.min_y};
    }
    /* The unit is the largest of 1, 0.1, 0.01 and so on that is at most a fifth of the size. */
    const double power_of_ten = pow(10, floor(log10(size / 5)));
    const double unit = fmin(power_of_ten, 1);
    return (bp_point){(float)(round(box.min_x / unit) * unit),
                      (float)(round(box.min_y / unit) * unit)};
}

message describe_one_box(const app *self, uint32_t index) {
    const world *boxes = &self->doc->drawing.boxes;
    const bp_box box = boxes->boxes[index];
    const short_string name = describe_box(boxes, index);
    message text;
    if (are_boxes_moving(self)) {
        set_message(&text, "%s. Pause to learn where it is and what it hits.", name.text);
        return text;
    }
    uint32_t hits[MAX_NAMED_BOXES] = {0};
    const size_t hit_count = find_hits(self->doc, index, hits);
    set_message(&text, "%s, at %s, is %s. It hits %s.", name.text,
                describe_point(boxes, rounded_corner(box)).text, describe_size(box).text,
                name_boxes(boxes, hits, hit_count).text);
    return text;
}

size_t count_listed_boxes(const app *self) {
    const size_t count = self->doc->drawing.boxes.count;
    if (count > FEW_BOXES || are_boxes_moving(self)) {
        return 0;
    }
    return count;
}

short_string describe_boxes(const app *self) {
    const world *boxes = &self->doc->drawing.boxes;
    if (groups_of(&self->doc->drawing) && are_boxes_moving(self)) {
        return format("A file's scenes, shown one after another.");
    }
    const short_string count = format_count(boxes->count, "box", "boxes");
    const short_string size = describe_size(boxes->bounds);
    if (are_boxes_moving(self)) {
        return format("%s, moving in a world of %s.", count.text, size.text);
    }
    return format("%s in a world of %s. The method finds that %s of them collide.", count.text,
                  size.text, format_number(focused_pane(self)->colliding_count).text);
}
