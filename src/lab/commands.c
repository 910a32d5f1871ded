#include "commands.h"

#include <strings.h>

static void choose_method(lab *self, int method) {
    self->now.chosen.method = method;
    lab_method_changed(self);
}

static void change_setting(lab *self, int direction) {
    if (!adjust_setting(&self->now.chosen, direction)) {
        lab_notify(self, say("%s has no setting", method_name(self->now.chosen.method)).text,
                   false);
        return;
    }
    lab_method_changed(self);
    lab_open_panel(self, self->open);
}

static void show_scene(lab *self, scene_recipe recipe) {
    message error;
    if (!lab_show_scene(self, recipe, &error)) {
        lab_notify(self, error.text, true);
    }
}

static void more_or_fewer(lab *self, int direction) {
    scene_recipe recipe = self->now.recipe;
    recipe.boxes = climb_ladder(recipe.boxes, direction);
    if (self->playback.on) {
        self->playback.speed = climb_ladder(self->playback.speed, direction);
    } else if (self->from_file) {
        lab_notify(self, "a file's boxes are fixed; S returns to the scenes", false);
    } else if (recipe.boxes != self->now.recipe.boxes) {
        show_scene(self, recipe);
    }
}

static void next_scene(lab *self, int step) {
    scene_recipe recipe = self->now.recipe;
    recipe.scene = (recipe.scene + (self->from_file ? 0 : (size_t)step)) % SCENE_COUNT;
    self->captioned = true;
    show_scene(self, recipe);
}

/* For what would otherwise open unseen. --no-overlay holds until O is pressed. */
static void reveal_overlay(lab *self) {
    self->now.overlay = self->now.overlay || self->overlay_was_toggled;
}

static void toggle_panel(lab *self, int which) {
    lab_open_panel(self, self->open == (panel)which ? PANEL_NONE : (panel)which);
    reveal_overlay(self);
}

static void toggle_replay(lab *self) {
    replay_forget(&self->playback);
    self->playback.on = !self->playback.on;
    self->playback.paused = false;
}

static void step_once(lab *self) {
    if (self->playback.on) {
        self->playback.paused = true;
        replay_advance(&self->playback, 1);
    } else {
        self->now.paused = true;
        self->single_steps++;
    }
}

static void restart(lab *self) {
    message error;
    if (self->playback.on) {
        replay_forget(&self->playback);
    } else if (!lab_restart(self, &error)) {
        lab_notify(self, error.text, true);
    }
}

/* Closes the topmost thing that is open, and quits if there is none. */
static void escape(lab *self) {
    if (self->notice_steps > 0 && self->notice_is_fault) {
        self->notice_steps = 0;
    } else if (self->open != PANEL_NONE) {
        lab_open_panel(self, PANEL_NONE);
    } else if (self->playback.on) {
        toggle_replay(self);
    } else if (self->watched.on) {
        self->watched.on = false;
    } else if (self->verifying) {
        self->verifying = false;
    } else {
        self->wants_quit = true;
    }
}

enum { PAUSE, STEP, RESTART, STRUCTURE, OVERLAY, REPLAY, VERIFY, FIT, SHOT, FULL, ESCAPE, QUIT };

static void flip(bool *flag) {
    *flag = !*flag;
}

static void act(lab *self, int action) {
    // clang-format off
    switch (action) {
    case PAUSE: flip(self->playback.on ? &self->playback.paused : &self->now.paused); break;
    case STEP: step_once(self); break;
    case RESTART: restart(self); break;
    case STRUCTURE: flip(&self->structure); break;
    case OVERLAY: flip(&self->now.overlay); self->overlay_was_toggled = true; break;
    case REPLAY: toggle_replay(self); break;
    case VERIFY: flip(&self->verifying); break;
    case FIT: camera_fit(&self->eye); break;
    case SHOT: self->wants_screenshot = true; break;
    case FULL: flip(&self->wants_full_screen_toggled); break;
    case ESCAPE: escape(self); break;
    default: self->wants_quit = true; break;
    }
    // clang-format on
}

const key_binding key_bindings[] = {
    {"1", choose_method, BP_METHOD_BRUTE, false, "1", "brute: every pair"},
    {"2", choose_method, BP_METHOD_GRID, false, "2", "grid: equal cells"},
    {"3", choose_method, BP_METHOD_QUADTREE, false, "3", "quadtree: cells that split"},
    {"4", choose_method, BP_METHOD_SWEEP, false, "4", "sweep: sorted on one axis"},
    {"5", choose_method, BP_METHOD_BVH, false, "5", "bvh: nested bounds"},
    {"6", choose_method, BP_METHOD_BANDS, false, "6", "bands: the fastest"},
    {"7", choose_method, METHOD_CENTRE_GRID, false, "7", "centre-grid: misses pairs"},
    {"left", change_setting, -1, true, "← →", "the method's setting"},
    {"right", change_setting, 1, true, NULL, NULL},
    {"up", more_or_fewer, 1, true, "↑ ↓", "more or fewer boxes"},
    {"down", more_or_fewer, -1, true, NULL, NULL},
    {"s", next_scene, 1, false, "S", "next scene"},
    {"space", act, PAUSE, false, "Space", "pause"},
    {"n", act, STEP, true, "N", "one step"},
    {"r", act, RESTART, false, "R", "restart"},
    {"g", act, STRUCTURE, false, "G", "structure; darker is fuller"},
    {NULL, NULL, 0, false, "Click", "inspect a box's checks"},
    {"t", act, REPLAY, false, "T", "replay the checks"},
    {"tab", toggle_panel, PANEL_RACE, false, "Tab", "race all six methods"},
    {"c", toggle_panel, PANEL_CHART, false, "C", "chart how they scale"},
    {"v", act, VERIFY, false, "V", "verify the pairs"},
    {NULL, NULL, 0, false, "Wheel", "zoom; drag to pan"},
    {"0", act, FIT, false, "0", "fit the world"},
    {NULL, NULL, 0, false, "Drop", "open a box file"},
    {"o", act, OVERLAY, false, "O", "overlay"},
    {"p", act, SHOT, false, "P", "screenshot"},
    {"f11", act, FULL, false, "F11", "full screen"},
    {"h", toggle_panel, PANEL_HELP, false, "H F1", "help"},
    {"f1", toggle_panel, PANEL_HELP, false, NULL, NULL},
    {"escape", act, ESCAPE, false, "Esc", "close, or else quit"},
    {"q", act, QUIT, false, "Q", "quit"},
    {NULL, NULL, 0, false, NULL, NULL},
};

const key_binding *find_key(const char *name) {
    for (const key_binding *key = key_bindings; key->name || key->help; key++) {
        if (key->name && strcasecmp(key->name, name) == 0) {
            return key;
        }
    }
    return NULL;
}

void click_at(lab *self, double x, double y) {
    view seen = camera_view(&self->eye);
    /* A moving box is hard to hit, so a near miss counts. */
    double reach = self->eye.height / 40.0 / seen.scale;
    self->watched.box = pick_box(&self->boxes, seen.origin_x + x / seen.scale,
                                 seen.origin_y + y / seen.scale, reach);
    self->watched.on = self->watched.box != BP_NONE;
    if (self->watched.on && self->playback.on) {
        toggle_replay(self);
    }
}

void drop_file(lab *self, const char *path) {
    message note;
    self->notice_steps = 0;
    if (!lab_show_file(self, path, &note) || note.text[0]) {
        lab_notify(self, note.text, true);
        reveal_overlay(self);
    }
}
