/* What the keys do while a picture has the focus. */
#include "boxes_focus.h"

#include "commands.h"
#include "pick.h"

#include <math.h>
#include <strings.h>

/* An arrow moves a box by about this share of the world's longer side, at a zoom of 1. */
static const double step_share = 1.0 / 80;

/* As shares of the pane: how far an arrow pans, and how near its edge a followed point may come. */
static const double pan_share = 0.1;
static const double follow_margin = 0.1;

static const struct {
    const char *name;
    boxes_key_kind kind;
    point direction;
} keys[] = {
    {"←", BOXES_KEY_MOVE, {-1, 0}},
    {"→", BOXES_KEY_MOVE, {1, 0}},
    {"↑", BOXES_KEY_MOVE, {0, -1}},
    {"↓", BOXES_KEY_MOVE, {0, 1}},
    {"Shift+←", BOXES_KEY_RESIZE, {-1, 0}},
    {"Shift+→", BOXES_KEY_RESIZE, {1, 0}},
    {"Shift+↑", BOXES_KEY_RESIZE, {0, -1}},
    {"Shift+↓", BOXES_KEY_RESIZE, {0, 1}},
    {"N", BOXES_KEY_CHOOSE, {1, 0}},
    {"B", BOXES_KEY_CHOOSE, {-1, 0}},
    {"A", BOXES_KEY_ADD, {0, 0}},
    {"Delete", BOXES_KEY_DELETE, {0, 0}},
    {"Backspace", BOXES_KEY_DELETE, {0, 0}},
    {"Enter", BOXES_KEY_INSPECT, {0, 0}},
    {"Esc", BOXES_KEY_LET_GO, {0, 0}},
};

/* ---- The camera ---- */

/* How far `position` must move along one axis to lie inside the pane and outside its margins.
 * `length` is the pane's width or height. */
static double distance_into_view(double position, int length) {
    const double nearest_in_view =
        clamp(position, length * follow_margin, length * (1 - follow_margin));
    return nearest_in_view - position;
}

void pan_to_point(camera *eye, bp_point position) {
    const transform projection = camera_transform(eye);
    const point pixel = project(&projection, position.x, position.y);
    /* A pixel is allowed on each side for rounding. */
    const bool is_in_pane =
        pixel.x >= -1 && pixel.y >= -1 && pixel.x <= eye->width + 1 && pixel.y <= eye->height + 1;
    /* While the whole world is on show, a point near its edge is no reason to move it. */
    if (is_in_pane && eye->zoom <= 1) {
        return;
    }
    camera_pan(eye, distance_into_view(pixel.x, eye->width),
               distance_into_view(pixel.y, eye->height));
}

void follow_focused_box(app *self) {
    document *doc = self->doc;
    if (!boxes_have_focus(self) && self->pointer.button == NO_BUTTON) {
        release_held_box(doc);
    }
    if (focused_box(self) == BP_NONE) {
        return;
    }
    const bp_box box = doc->drawing.boxes.boxes[doc->chosen];
    const bp_point centre = {box.min_x / 2 + box.max_x / 2, box.min_y / 2 + box.max_y / 2};
    pan_to_point(&doc->camera, centre);
}

/* Panning clears the chosen box, because the camera would otherwise move back to that box. */
static void pan(document *doc, point direction) {
    camera *eye = &doc->camera;
    const double distance = min_int(eye->width, eye->height) * pan_share;
    doc->chosen = BP_NONE;
    camera_pan(eye, -direction.x * distance, -direction.y * distance);
}

/* ---- Choosing a box ---- */

/* The box to choose when none is chosen yet. With few boxes, it is the first or the last. With
 * many, it is the one nearest the middle of the pane, so that any box can be reached by panning. */
static uint32_t first_choice(const document *doc, bool is_forwards) {
    const world *boxes = &doc->drawing.boxes;
    if (boxes->count > FEW_BOXES) {
        return pick_box(boxes, doc->camera.centre.x, doc->camera.centre.y, /*reach=*/INFINITY);
    }
    return is_forwards ? 0 : (uint32_t)boxes->count - 1;
}

static void choose_box(document *doc, bool is_forwards) {
    const uint32_t count = (uint32_t)doc->drawing.boxes.count;
    if (count == 0) {
        return;
    }
    if (doc->chosen == BP_NONE) {
        doc->chosen = first_choice(doc, is_forwards);
    } else if (is_forwards) {
        doc->chosen = (doc->chosen + 1) % count;
    } else {
        doc->chosen = (doc->chosen + count - 1) % count;
    }
}

/* ---- The keys ---- */

/* How far an arrow moves a box. It is 1, 2 or 5 times a power of ten, so that round coordinates
 * stay round. It does not depend on the window's size. */
static double step_length(const camera *eye) {
    const bp_box all = eye->fit_bounds;
    double side = fmax((double)all.max_x - all.min_x, (double)all.max_y - all.min_y);
    if (side == 0) {
        side = eye->width; /* the camera shows such a world at a pixel to the unit */
    }
    const double length = side * step_share / eye->zoom;
    const double power = pow(10, floor(log10(length)));
    if (length >= 5 * power) {
        return 5 * power;
    }
    if (length >= 2 * power) {
        return 2 * power;
    }
    return power;
}

static bool offer_key_to_tools(app *self, boxes_key pressed) {
    for (int slot = 0; slot < SLOTS; slot++) {
        const tool_instance open = tool_in(self, slot);
        if (open.tool->on_boxes_key && open.tool->on_boxes_key(open.state, self, pressed)) {
            return true;
        }
    }
    return false;
}

/* What a key does if no tool has taken it. False if it does nothing. */
static bool use_key(app *self, boxes_key_kind kind, point direction) {
    document *doc = self->doc;
    const bool has_box = focused_box(self) != BP_NONE;
    if (kind == BOXES_KEY_MOVE || kind == BOXES_KEY_RESIZE) {
        pan(doc, direction);
        return true;
    }
    if (kind == BOXES_KEY_CHOOSE && !is_frozen(self)) {
        choose_box(doc, direction.x > 0);
        return true;
    }
    if (kind == BOXES_KEY_INSPECT && has_box && !is_in_guide(self)) {
        offer_picked_box(self, doc->chosen);
        return true;
    }
    if (kind == BOXES_KEY_LET_GO && has_box) {
        doc->chosen = BP_NONE;
        return true;
    }
    return false;
}

/* COUNT_OF(keys) if the table has no such key. */
static size_t index_of_key(const char *name) {
    size_t index = 0;
    while (index < COUNT_OF(keys) && strcasecmp(keys[index].name, name) != 0) {
        index++;
    }
    return index;
}

static bool is_arrow(size_t index) {
    if (index == COUNT_OF(keys)) {
        return false;
    }
    return keys[index].kind == BOXES_KEY_MOVE || keys[index].kind == BOXES_KEY_RESIZE;
}

bool press_key_on_boxes(app *self, const char *key, bool is_repeat) {
    if (!boxes_have_focus(self) || self->pointer.button != NO_BUTTON) {
        return false;
    }
    if (shown_panes(self) > 1) {
        choose_pane(self, picture_has_focus(self, 1) ? 1 : 0);
    }
    const size_t index = index_of_key(key);
    /* The editor holds a box from one arrow key to the next, so that the moves make one undo step.
     * Any other key releases the box. */
    if (!is_arrow(index)) {
        release_held_box(self->doc);
    }
    if (index == COUNT_OF(keys)) {
        return false;
    }
    const bool repeats = is_arrow(index) || keys[index].kind == BOXES_KEY_CHOOSE;
    if (is_repeat && !repeats) {
        return false;
    }
    const point direction = keys[index].direction;
    const double length = step_length(&self->doc->camera);
    const boxes_key pressed = {.kind = keys[index].kind,
                               .step = {direction.x * length, direction.y * length},
                               .step_length = length};
    if (offer_key_to_tools(self, pressed)) {
        return true;
    }
    return use_key(self, pressed.kind, direction);
}
