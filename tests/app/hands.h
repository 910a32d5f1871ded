/* Driving a lab as a user would, with a clock that only ticks. */
#ifndef HANDS_H
#define HANDS_H

#include "commands.h"
#include "testing.h"

static inline void advance(lab *state, unsigned frames) {
    message error;
    for (; frames > 0; frames--) {
        require(lab_advance(state, 1, &error), "%s", error.text);
    }
}

static inline lab *open_lab(const char *scene, size_t boxes) {
    lab_setup setup = {
        .on = {.now_ms = ticking_clock},
        .config = {method_named("grid"), {.grid_columns = 4, .grid_rows = 4, .axis = BP_AXIS_X}},
        .recipe = {scene_named(scene), boxes, 1, 10},
        .width = 1280,
        .height = 720};
    lab *state = lab_create(&setup);
    message error;
    require(state && lab_show_scene(state, setup.recipe, &error), "no lab");
    advance(state, 1);
    return state;
}

static inline void press(lab *state, const char *name) {
    assert_true(press_key(state, name, false));
    advance(state, 1);
}

static inline void click_on(lab *state, size_t box) {
    bp_box at = state->stage.boxes.boxes[box];
    make_gesture(state, &(gesture){GESTURE_CLICK, .x = at.min_x + 5, .y = at.min_y + 5});
}

static inline void drag_by_hand(lab *state, double x, double y, double to_x, double to_y) {
    make_gesture(state, &(gesture){GESTURE_PRESS, .x = x, .y = y});
    make_gesture(state, &(gesture){GESTURE_DRAG, .x = to_x, .y = to_y});
    make_gesture(state, &(gesture){GESTURE_RELEASE, .x = to_x, .y = to_y});
}

#endif
