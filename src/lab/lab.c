#include "lab.h"

#include "box_file.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_REPLAY_SPEED = 20, NOTICE_SECONDS = 3, FAULT_SECONDS = 20 };

lab *lab_create(const lab_setup *setup) {
    lab *self = calloc(1, sizeof *self);
    if (self) {
        self->now = *setup;
        self->eye = (camera){.width = setup->width, .height = setup->height, .zoom = 1};
        self->structure = true;
        self->captioned = setup->recipe.scene != 0;
        self->playback.speed = FIRST_REPLAY_SPEED;
    }
    return self;
}

void lab_method_changed(lab *self) {
    finder_reset(&self->method);
    verifier_reset(&self->audit);
    replay_forget(&self->playback);
    meter_restart(&self->times);
}

void lab_open_panel(lab *self, panel which) {
    race_reset(&self->contest);
    scaling_reset(&self->chart);
    self->open = which;
}

void lab_destroy(lab *self) {
    if (self) {
        lab_method_changed(self);
        lab_open_panel(self, PANEL_NONE);
        detection_free(&self->frame);
        world_free(&self->boxes);
        world_free(&self->file);
        free(self);
    }
}

static void take_boxes(lab *self, const world *boxes, bool is_new_subject) {
    bp_box old = self->boxes.bounds;
    bp_box bounds = boxes->bounds;
    world_free(&self->boxes);
    self->boxes = *boxes;
    lab_method_changed(self);
    race_reset(&self->contest);
    if (is_new_subject) {
        scaling_reset(&self->chart);
    }
    self->watched.on = self->watched.on && !is_new_subject && self->watched.box < boxes->count;
    if (is_new_subject || old.max_x != bounds.max_x || old.max_y != bounds.max_y) {
        self->eye.subject = bounds;
        self->eye.margin = self->from_file ? 0.04 : 0;
        camera_fit(&self->eye);
    }
}

bool lab_show_scene(lab *self, scene_recipe recipe, message *error) {
    world made;
    if (!scene_make(&recipe, &made)) {
        return fail(error, "out of memory for %s boxes", with_commas(recipe.boxes).text);
    }
    bool is_new_subject = self->from_file || recipe.scene != self->now.recipe.scene;
    world_free(&self->file);
    self->from_file = false;
    self->now.recipe = recipe;
    take_boxes(self, &made, is_new_subject);
    return true;
}

bool lab_show_file(lab *self, const char *path, message *note) {
    world loaded;
    world copy;
    if (!load_boxes(path, self->now.file_columns, &loaded, note)) {
        return false;
    }
    if (!world_copy(&copy, &loaded)) {
        world_free(&loaded);
        return fail(note, "%s: out of memory", echo(path).text);
    }
    const char *slash = strrchr(path, '/');
    world_free(&self->file);
    self->file = loaded;
    self->from_file = true;
    self->file_name = echo(strcmp(path, "-") == 0 ? "standard input" : slash ? slash + 1 : path);
    /* They described the file on the command line, and might misread another. */
    self->now.file_columns = NULL;
    take_boxes(self, &copy, true);
    return true;
}

bool lab_restart(lab *self, message *error) {
    if (!self->from_file) {
        return lab_show_scene(self, self->now.recipe, error);
    }
    world copy;
    if (!world_copy(&copy, &self->file)) {
        return fail(error, "out of memory");
    }
    take_boxes(self, &copy, false);
    return true;
}

void lab_notify(lab *self, const char *text, bool is_fault) {
    set_message(&self->notice, "%s", text);
    self->notice_is_fault = is_fault;
    if (is_fault) {
        lab_open_panel(self, PANEL_NONE); /* the message may need its room */
    }
    self->notice_steps = STEPS_PER_SECOND * (is_fault ? FAULT_SECONDS : NOTICE_SECONDS);
}

bool lab_is_verifying(const lab *self) {
    return self->verifying || self->now.chosen.method == METHOD_CENTRE_GRID;
}

static bool is_measuring(const lab *self) {
    return self->open == PANEL_RACE || (self->open == PANEL_CHART && !self->chart.done);
}

bool lab_is_at_rest(const lab *self) {
    const replay *playback = &self->playback;
    bool moving =
        playback->on ? !playback->paused && playback->played < playback->count : !self->now.paused;
    return !moving && !is_measuring(self) && self->notice_steps == 0;
}

static void step_boxes(lab *self, unsigned steps) {
    /* Zoomed in, the camera travels with the inspected box. */
    bool following = self->watched.on && self->eye.zoom > 1;
    bp_box before = following ? self->boxes.boxes[self->watched.box] : (bp_box){0};
    for (; steps > 0; steps--) {
        world_step(&self->boxes, &self->now.on.team);
    }
    if (following) {
        self->eye.centre_x += (double)self->boxes.boxes[self->watched.box].min_x - before.min_x;
        self->eye.centre_y += (double)self->boxes.boxes[self->watched.box].min_y - before.min_y;
    }
}

static bp_status run_panel(lab *self) {
    const lab_setup *now = &self->now;
    if (self->open == PANEL_RACE) {
        return race_advance(&self->contest, &now->on, &now->chosen.options, &self->boxes);
    }
    scaling_task task = {&now->on, &now->chosen.options, now->recipe,
                         self->from_file ? &self->file : NULL, now->timings};
    return self->open == PANEL_CHART ? scaling_advance(&self->chart, &task) : BP_OK;
}

static bp_status look(lab *self, unsigned steps) {
    const lab_setup *now = &self->now;
    bool shared = self->watched.on || self->verifying || is_measuring(self);
    bp_status status = detect(&self->frame, &self->method, &now->on, &now->chosen, &self->boxes,
                              shared ? SHARED_BUDGET : FRAME_BUDGET);
    if (status == BP_OK && lab_is_verifying(self)) {
        status =
            verify(&self->audit, &self->method, &self->frame, &now->on, &now->chosen, &self->boxes);
    }
    if (status == BP_OK && self->watched.on && !self->playback.on) {
        status = inspect(&self->watched, &self->method, self->boxes.count);
    }
    if (status == BP_OK && self->playback.on && !self->playback.checks) {
        status = replay_record(&self->playback, &self->method, self->boxes.count);
    } else if (self->playback.on) {
        replay_tick(&self->playback, steps);
    }
    return status == BP_OK ? run_panel(self) : status;
}

bool lab_advance(lab *self, unsigned steps, message *error) {
    self->notice_steps -= steps < self->notice_steps ? steps : self->notice_steps;
    step_boxes(self, self->now.paused || self->playback.on ? self->single_steps : steps);
    self->single_steps = 0;
    bp_status status = look(self, steps);
    return status == BP_OK || fail(error, "cannot detect among %s boxes: %s",
                                   with_commas(self->boxes.count).text, bp_status_text(status));
}
