#include "lab.h"

#include "group_prompt.h"

#include <math.h>
#include <stdlib.h>

enum { NOTICE_SECONDS = 3, FAULT_SECONDS = 20 };

const tool_row *tool_at(tool_id tool) {
#define TOOL_ADDRESS(ID, name) &name##_tool,
    static const tool_row none = {0};
    static const tool_row *const rows[TOOL_IDS] = {&none, EACH_TOOL(TOOL_ADDRESS)};
    return rows[tool];
}

lab *lab_create(const lab_setup *setup) {
    lab *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->on = setup->on;
    self->stage.recipe = setup->recipe;
    self->paused = setup->paused;
    self->panes[self->pane_count++].config = setup->config;
    self->camera.zoom = 1;
    lab_resize(self, setup->width, setup->height);
    lab_set_versus(self, setup->versus);
    self->shows.text_scale = setup->text_scale > 0 ? setup->text_scale : 1;
    self->shows.structure = true;
    self->shows.overlay = setup->overlay;
    self->shows.timings = setup->timings;
    self->shows.caption = setup->recipe.scene != 0;
    for (tool_id tool = NO_TOOL; tool < TOOL_IDS; tool++) {
        if (tool_at(tool)->size > 0 && !(self->tools[tool] = calloc(1, tool_at(tool)->size))) {
            lab_destroy(self);
            return NULL;
        }
    }
    return self;
}

void lab_destroy(lab *self) {
    if (!self) {
        return;
    }
    for (int layer = LAYERS - 1; layer >= 0; layer--) {
        lab_close_layer(self, layer);
    }
    for (tool_id tool = NO_TOOL; tool < TOOL_IDS; tool++) {
        free(self->tools[tool]);
    }
    for (size_t i = 0; i < MAX_PANES; i++) {
        pane_free(&self->panes[i]);
    }
    stage_free(&self->stage);
    free(self);
}

void lab_resize(lab *self, int width, int height) {
    self->width = width;
    self->height = height;
    self->camera.width = (int)fmax(width - self->reserved.right, 2) / (int)lab_panes_shown(self);
    self->camera.height = (int)fmax(height - self->reserved.top - self->reserved.bottom, 1);
}

size_t lab_panes_shown(const lab *self) {
    return lab_is_frozen(self) ? 1 : self->pane_count;
}

size_t lab_first_pane(const lab *self) {
    return lab_is_frozen(self) ? self->focus : 0;
}

void lab_set_versus(lab *self, const method_info *method) {
    self->pane_count = method ? 2 : 1;
    self->focus = self->pointer.pane = 0;
    pane_free(&self->panes[1]);
    pane_choose(&self->panes[1], (method_config){method, self->panes[0].config.options});
    lab_resize(self, self->width, self->height);
}

static void zoom_to_opening(lab *self) {
    const scene_options *recipe = &self->stage.recipe;
    const bp_box *all = &self->camera.subject;
    initial_zoom opening = scene_initial_zoom(recipe->scene);
    view seen = camera_view(&self->camera);
    double zoom = opening.box_pixels * self->height / 720 / fmax(recipe->box_size, 1) / seen.scale;
    if (zoom > 1) {
        camera_zoom(&self->camera, (all->max_x * opening.x - seen.origin_x) * seen.scale,
                    (all->max_y * opening.y - seen.origin_y) * seen.scale,
                    log(zoom) / log(ZOOM_STEP));
    }
}

void lab_aim_camera(lab *self) {
    const stage *shown = &self->stage;
    const bp_box *old = &self->camera.subject;
    if (shown->subject_at == shown->boxes.revision || old->max_x != shown->boxes.bounds.max_x ||
        old->max_y != shown->boxes.bounds.max_y) {
        self->camera.subject = shown->boxes.bounds;
        self->camera.margin = shown->from_file ? 0.04 : 0;
        camera_fit(&self->camera);
        if (!shown->from_file && !stage_is_edited(shown)) {
            zoom_to_opening(self);
        }
    }
}

bool lab_show_scene(lab *self, scene_options recipe, message *error) {
    bool shown = stage_show_scene(&self->stage, recipe, error);
    if (shown) {
        lab_aim_camera(self);
    }
    return shown;
}

bool lab_show_file(lab *self, world *loaded, const char *path, message *error) {
    bool shown = stage_show_file(&self->stage, loaded, path, error);
    if (shown) {
        lab_aim_camera(self);
    }
    return shown;
}

bool lab_open_file(lab *self, const char *path, read_options options, message *note) {
    world loaded;
    options.keeps_digits = true;
    if (!load_boxes(path, &options, &loaded, note)) {
        return false;
    }
    if (loaded.groups && loaded.groups->is_guess) {
        ask_about_groups(self, &loaded, path);
        return true;
    }
    return lab_show_file(self, &loaded, path, note);
}

void lab_notify(lab *self, const char *text, bool is_fault) {
    set_message(&self->notice.said, "%s", text);
    self->notice.is_fault = is_fault;
    self->notice.steps = STEPS_PER_SECOND * (is_fault ? FAULT_SECONDS : NOTICE_SECONDS);
    if (is_fault) {
        lab_close_layer(self, LAYER_PANEL); /* the message may need its room */
    }
}

void lab_close_layer(lab *self, int layer) {
    tool_id tool = self->open[layer];
    self->open[layer] = NO_TOOL;
    if (tool_at(tool)->close) {
        tool_at(tool)->close(self->tools[tool], self);
    }
}

void lab_open_tool(lab *self, tool_id tool) {
    const tool_row *row = tool_at(tool);
    lab_close_layer(self, row->layer);
    self->open[row->layer] = tool;
    if (row->open) {
        row->open(self->tools[tool], self);
    }
}

bool lab_is_open(const lab *self, tool_id tool) {
    return self->open[tool_at(tool)->layer] == tool;
}

bool lab_is_frozen(const lab *self) {
    return tool_at(self->open[LAYER_MODE])->freezes;
}

tool_id lab_running_tool(const lab *self, int layer) {
    if (layer == LAYER_BOX && lab_is_frozen(self)) {
        return NO_TOOL;
    }
    for (tool_id tool = NO_TOOL; tool < TOOL_IDS && !self->open[layer]; tool++) {
        const tool_row *row = tool_at(tool);
        if (row->layer == layer && row->runs_unasked && row->runs_unasked(self)) {
            return tool;
        }
    }
    return self->open[layer];
}

static unsigned needs_of_tools(const lab *self) {
    unsigned needs = 0;
    for (int layer = 0; layer < LAYERS; layer++) {
        tool_id tool = self->open[layer];
        needs |= tool_at(tool)->needs ? tool_at(tool)->needs(self->tools[tool]) : 0;
    }
    return needs;
}

/* The next group has other boxes, so a recording waits for whoever is busy with these. */
static bool holds_recording(const lab *self) {
    return self->stage.file.groups &&
           (stage_is_edited(&self->stage) || lab_is_open(self, TOOL_EDITOR) ||
            lab_is_open(self, TOOL_INSPECTOR));
}

static bool is_running(const lab *self) {
    return !self->paused && !lab_is_frozen(self) && !holds_recording(self);
}

bool lab_is_at_rest(const lab *self) {
    /* One frame's time says little, so a paused world is timed until the figures have settled. */
    bool is_timing = false;
    for (size_t i = 0; i < self->pane_count; i++) {
        is_timing |= self->shows.timings && !self->panes[i].times.settled;
    }
    return !is_timing && !is_running(self) && !(needs_of_tools(self) & NEEDS_FRAMES) &&
           self->notice.steps == 0;
}

static bp_status look(lab *self, unsigned steps) {
    uint64_t budget =
        needs_of_tools(self) & NEEDS_BUDGET || self->pane_count > 1 ? SHARED_BUDGET : FRAME_BUDGET;
    bp_status status = BP_OK;
    for (size_t i = 0; status == BP_OK && i < self->pane_count; i++) {
        status = pane_search(&self->panes[i], &self->on, &self->stage, budget);
    }
    for (int layer = 0; status == BP_OK && layer < LAYERS; layer++) {
        tool_id tool = lab_running_tool(self, layer);
        if (tool_at(tool)->advance) {
            status = tool_at(tool)->advance(self->tools[tool], self, steps);
        }
    }
    return status;
}

bool lab_advance(lab *self, unsigned steps, message *error) {
    world *boxes = &self->stage.boxes;
    self->notice.steps -= steps < self->notice.steps ? steps : self->notice.steps;
    const unsigned due = is_running(self) ? steps : self->single_steps;
    self->single_steps = 0;
    for (unsigned left = due; left > 0 && !self->stage.file.groups; left--) {
        world_step(boxes, &self->on.team);
    }
    if (due > 0 && self->stage.file.groups &&
        !stage_play(&self->stage, due, holds_recording(self))) {
        return fail(error, "out of memory");
    }
    bp_status status = look(self, steps);
    return status == BP_OK || fail(error, "cannot detect among %s boxes: %s",
                                   format_number(boxes->count).text, bp_status_text(status));
}
