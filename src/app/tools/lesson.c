#include "lesson.h"

#include "inspector.h"
#include "query.h"
#include "replay.h"

#include <string.h>

static void close_other_tools(lab *state) {
    for (int layer = LAYERS - 1; layer > LAYER_LESSON; layer--) {
        lab_close_layer(state, layer);
    }
}

static bool show_boxes(lab *state, const page *now) {
    message error;
    if (now->scene) {
        scene_options recipe = DEFAULT_SCENE;
        recipe.scene = scene_named(now->scene);
        recipe.boxes = now->box_count;
        return stage_show_scene(&state->stage, recipe, &error);
    }
    bp_box boxes[MAX_PAGE_BOXES];
    memcpy(boxes, now->boxes, sizeof boxes);
    return stage_show_boxes(
        &state->stage, &(world){.bounds = PAGE_WORLD, .count = now->box_count, .boxes = boxes});
}

static void show_page(lesson *self, lab *state, size_t index) {
    const page *now = page_at(index);
    close_other_tools(state);
    self->page = index;
    self->frames = 0;
    self->is_done = false;
    if (!show_boxes(state, now)) {
        lab_close_layer(state, LAYER_LESSON);
        lab_notify(state, "out of memory for the lesson", true);
        return;
    }
    history_free(&state->stage.undo);
    lab_set_versus(state, NULL);
    pane_choose(&state->panes[0], (method_config){method_named(now->method), now->options});
    lab_aim_camera(state);
    /* The figures get the room to the left of the world. */
    state->camera.subject.min_x = -state->camera.subject.max_x / 4;
    camera_fit(&state->camera);
    state->paused = state->shows.caption = false;
    state->shows.structure = true;
    if (now->mode) {
        lab_open_tool(state, now->mode);
    }
    if (now->inspected) {
        open_inspector(state, now->inspected - 1);
    }
}

static void open_lesson(void *tool, lab *state) {
    lesson *self = tool;
    memcpy(self->before.open, state->open, sizeof state->open);
    self->before.inspected = ((const inspector *)state->tools[TOOL_INSPECTOR])->box;
    close_other_tools(state);
    for (size_t i = 0; i < MAX_PANES; i++) {
        self->before.config[i] = state->panes[i].config;
    }
    self->before.pane_count = state->pane_count;
    self->before.focus = state->focus;
    self->before.camera = state->camera;
    self->before.paused = state->paused;
    self->before.structure = state->shows.structure;
    self->before.caption = state->shows.caption;
    self->before.stage.recipe = DEFAULT_SCENE;
    stage_exchange(&state->stage, &self->before.stage);
    state->shows.overlay = state->shows.overlay || state->shows.overlay_was_toggled;
    show_page(self, state, self->page);
}

static void close_lesson(void *tool, lab *state) {
    lesson *self = tool;
    close_other_tools(state);
    stage_exchange(&state->stage, &self->before.stage);
    stage_free(&self->before.stage);
    lab_set_versus(state, self->before.pane_count > 1 ? self->before.config[1].method : NULL);
    for (size_t i = 0; i < state->pane_count; i++) {
        pane_choose(&state->panes[i], self->before.config[i]);
    }
    state->focus = self->before.focus;
    state->camera = self->before.camera;
    state->paused = self->before.paused;
    state->shows.structure = self->before.structure;
    state->shows.caption = self->before.caption;
    for (int layer = LAYER_LESSON + 1; layer < LAYERS; layer++) {
        tool_id was_open = self->before.open[layer];
        if (was_open == TOOL_INSPECTOR && self->before.inspected < state->stage.boxes.count) {
            open_inspector(state, self->before.inspected);
        } else if (was_open && was_open != TOOL_INSPECTOR) {
            lab_open_tool(state, was_open);
        }
    }
    memset(&self->before, 0, sizeof self->before);
}

static bool note_depth(void *user, const bp_cell *cell) {
    uint64_t *deepest = user;
    *deepest = cell->depth > *deepest ? cell->depth : *deepest;
    return true;
}

static uint64_t read_gauge(gauge watched, const lab *state) {
    const pane *shown = &state->panes[0];
    const uint64_t boxes = state->stage.boxes.count;
    uint64_t depth = 0;
    switch (watched) {
    case GAUGE_BOXES:
        return boxes;
    case GAUGE_PAIRS:
        return shown->frame.counts.pairs;
    case GAUGE_CHECKS:
        return shown->frame.counts.checks;
    case GAUGE_MISSED_PAIRS:
        return shown->verdict.missed;
    case GAUGE_CELLS_OF_INSPECTED:
        return lab_is_open(state, TOOL_INSPECTOR)
                   ? ((const inspector *)state->tools[TOOL_INSPECTOR])->homes[0].cells
                   : 0;
    case GAUGE_DEPTH:
        instance_list_cells(&shown->method_instance, note_depth, &depth);
        return depth;
    case GAUGE_SHARE_OF_BRUTE:
        return boxes > 1 ? 200 * shown->frame.counts.checks / (boxes * (boxes - 1)) : 0;
    case GAUGE_REPLAYED_PAIRS:
        return ((const replay *)state->tools[TOOL_REPLAY])->played.now.pairs;
    case GAUGE_FOUND_BY_QUERY:
        return lab_is_open(state, TOOL_QUERY)
                   ? ((const query *)state->tools[TOOL_QUERY])->in[0].found_count
                   : 0;
    default:
        return lab_is_open(state, TOOL_RACE) && shown->config.method->tuned;
    }
}

static bp_status advance(void *tool, lab *state, unsigned steps) {
    (void)steps;
    lesson *self = tool;
    const page *now = page_at(self->page);
    /* What the other tools know is from the frame before, which at first was of another page. */
    if (self->frames++ > 0 && (now->watched == GAUGE_RACING_TUNED ||
                               state->panes[0].config.method == method_named(now->method))) {
        uint64_t value = read_gauge(now->watched, state);
        self->is_done |= value >= now->least && (now->most == 0 || value <= now->most);
    }
    return BP_OK;
}

/* Past the last page it ends, to begin at the first next time. */
static void turn_page(lab *state, int direction) {
    lesson *self = state->tools[TOOL_LESSON];
    if (direction > 0 && !page_at(self->page + 1)) {
        self->page = 0;
        lab_close_layer(state, LAYER_LESSON);
    } else {
        show_page(self, state, direction > 0 ? self->page + 1 : self->page - (self->page > 0));
    }
}

/* Esc closes what the reader has opened, but not the tools that the page needs. */
static void escape(lab *state, int unused) {
    (void)unused;
    const lesson *self = state->tools[TOOL_LESSON];
    if (state->open[LAYER_PANEL]) {
        lab_close_layer(state, LAYER_PANEL);
    } else if (state->open[LAYER_MODE] && state->open[LAYER_MODE] != page_at(self->page)->mode) {
        lab_close_layer(state, LAYER_MODE);
    } else {
        lab_close_layer(state, LAYER_LESSON);
    }
}

static const key_row keys[] = {
    {"backspace", turn_page, -1, false, "Backspace", "back"},
    {"return", turn_page, 1, false, "Enter", "next page"},
    {"enter", turn_page, 1, false, NULL, NULL}, /* the keypad's */
    {"escape", escape, 0, false, NULL, NULL},
    {0},
};

static unsigned needs(const void *tool) {
    return ((const lesson *)tool)->is_done ? 0 : NEEDS_FRAMES;
}

const tool_row lesson_tool = {.key = "l",
                              .label = "L",
                              .help = "the lesson: start here",
                              .button = "lesson",
                              .layer = LAYER_LESSON,
                              .size = sizeof(lesson),
                              .open = open_lesson,
                              .advance = advance,
                              .keys = keys,
                              .close = close_lesson,
                              .needs = needs};
