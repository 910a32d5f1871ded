#include "commands.h"

#include "output.h"
#include "round_numbers.h"

#include <math.h>
#include <strings.h>

#define COMMAND(name) static void name(lab *self, __attribute__((unused)) int argument)

static void choose_method(lab *self, int index) {
    pane *focused = &self->panes[self->focus];
    pane_choose(focused, (method_config){method_at((size_t)index), focused->config.options});
}

static void change_setting(lab *self, int direction) {
    pane *focused = &self->panes[self->focus];
    method_config config = focused->config;
    if (!config.method->setting) {
        lab_notify(self, format("%s has no setting", config.method->name).text, false);
        return;
    }
    config.method->setting->adjust(&config.options, direction);
    pane_choose(focused, config);
}

static void show_scene(lab *self, scene_options recipe) {
    message error;
    if (!lab_show_scene(self, recipe, &error)) {
        lab_notify(self, error.text, true);
    }
}

static void more_or_fewer(lab *self, int direction) {
    scene_options recipe = self->stage.recipe;
    recipe.boxes = next_round_number(recipe.boxes, direction);
    if (self->stage.from_file) {
        lab_notify(self, "a file's boxes are fixed; S returns to the scenes", false);
    } else if (recipe.boxes != self->stage.recipe.boxes) {
        show_scene(self, recipe);
    }
}

static void change_box_size(lab *self, int direction) {
    scene_options recipe = self->stage.recipe;
    size_t size = (size_t)(direction > 0 ? floorf(recipe.box_size) : ceilf(recipe.box_size));
    size_t next = next_round_number(size, direction);
    if (self->stage.from_file) {
        lab_notify(self, "a file's boxes are fixed; E edits them", false);
    } else if (next != size && next <= MAX_BOX_SIZE) {
        recipe.box_size = (float)next;
        lab_notify(self, format("box size %zu", next).text, false);
        show_scene(self, recipe);
    }
}

static void change_text_size(lab *self, int direction) {
    static const double scales[] = {0.5, 0.65, 0.8, 1, 1.25, 1.5, 2, 2.5, 3, 4};
    const double now = self->shows.text_scale;
    for (size_t i = 0; i < COUNT_OF(scales) && self->shows.text_scale == now; i++) {
        double scale = scales[direction > 0 ? i : COUNT_OF(scales) - 1 - i];
        self->shows.text_scale = (scale - now) * direction > 0 ? scale : now;
    }
}

/* The new pane has the next method, so that there is something to compare at once. */
COMMAND(toggle_panes) {
    size_t index = 0;
    while (exact_method_at(index) && exact_method_at(index++) != self->panes[0].config.method) {
    }
    const method_info *next = exact_method_at(exact_method_at(index) ? index : 1);
    lab_set_versus(self, self->pane_count == 1 ? next : NULL);
}

COMMAND(next_scene) {
    scene_options recipe = self->stage.recipe;
    recipe.scene = (recipe.scene + !self->stage.from_file) % scene_count();
    self->shows.caption = true;
    show_scene(self, recipe);
}

/* For what would otherwise open unseen. --no-overlay holds until O is pressed. */
static void reveal_overlay(lab *self) {
    self->shows.overlay = self->shows.overlay || self->shows.overlay_was_toggled;
}

static void toggle_tool(lab *self, int tool) {
    int layer = tool_at((tool_id)tool)->layer;
    if (lab_is_open(self, (tool_id)tool)) {
        lab_close_layer(self, layer);
    } else {
        lab_open_tool(self, (tool_id)tool);
    }
    if (layer == LAYER_PANEL) {
        reveal_overlay(self);
    }
}

COMMAND(toggle_pause) {
    self->paused = !self->paused;
}

COMMAND(step_once) {
    self->paused = true;
    self->single_steps++;
}

COMMAND(restart) {
    message error;
    if (!stage_restart(&self->stage, &error)) {
        lab_notify(self, error.text, true);
    }
}

COMMAND(toggle_structure) {
    self->shows.structure = !self->shows.structure;
}

COMMAND(toggle_overlay) {
    self->shows.overlay = !self->shows.overlay;
    self->shows.overlay_was_toggled = true;
}

COMMAND(fit_world) {
    camera_fit(&self->camera);
}

COMMAND(take_screenshot) {
    self->wants.screenshot = true;
    /* Or the picture would show that the last one was saved. */
    self->notice.steps = self->notice.is_fault ? self->notice.steps : 0;
}

COMMAND(toggle_full_screen) {
    self->shows.full_screen = !self->shows.full_screen;
}

COMMAND(quit) {
    self->wants.quit = true;
}

/* Closes the topmost thing that is open, or else leaves full screen, or else quits. */
COMMAND(escape) {
    if (self->notice.steps > 0 && self->notice.is_fault) {
        self->notice.steps = 0;
        return;
    }
    for (int layer = LAYERS - 1; layer >= 0; layer--) {
        if (self->open[layer]) {
            lab_close_layer(self, layer);
            return;
        }
    }
    self->wants.quit = self->wants.quit || !self->shows.full_screen;
    self->shows.full_screen = false;
}

static const key_row world_keys[] = {
    {"left", change_setting, -1, true, "← →", "the method's setting"},
    {"right", change_setting, 1, true, NULL, NULL},
    {"up", more_or_fewer, 1, true, "↑ ↓", "more or fewer boxes"},
    {"down", more_or_fewer, -1, true, NULL, NULL},
    {"[", change_box_size, -1, true, "[ ]", "box size"},
    {"]", change_box_size, 1, true, NULL, NULL},
    {"s", next_scene, 0, false, "S", "next scene"},
    {"space", toggle_pause, 0, false, "Space", "pause"},
    {"n", step_once, 0, true, "N", "one step"},
    {"r", restart, 0, false, "R", "restart"},
    {"g", toggle_structure, 0, false, "G", "structure; darker is fuller"},
    {"d", toggle_panes, 0, false, "D", "two methods side by side"},
};

static const key_row window_keys[] = {
    {NULL, NULL, 0, false, "Wheel", "zoom; drag to pan"},
    {"0", fit_world, 0, false, "0", "fit the world"},
    {NULL, NULL, 0, false, "Drop", "open a box file"},
    {"+", change_text_size, 1, true, "+ -", "text size"},
    {"=", change_text_size, 1, true, NULL, NULL},
    {"-", change_text_size, -1, true, NULL, NULL},
    {"o", toggle_overlay, 0, false, "O", "overlay"},
    {"p", take_screenshot, 0, false, "P", "screenshot"},
    {"f11", toggle_full_screen, 0, false, "F11", "full screen"},
    {"f1", toggle_tool, TOOL_HELP, false, NULL, NULL},
    {"escape", escape, 0, false, "Esc", "close, or else quit"},
    {"q", quit, 0, false, "Q", "quit"},
};

bool key_at(size_t index, key_row *row) {
    for (int i = 0; method_at((size_t)i); i++) {
        const method_info *method = method_at((size_t)i);
        if (index-- == 0) {
            *row = (key_row){method->key, choose_method, i, false, method->key, method->summary};
            return true;
        }
    }
    if (index < COUNT_OF(world_keys)) {
        *row = world_keys[index];
        return true;
    }
    index -= COUNT_OF(world_keys);
    if (index < TOOL_IDS) {
        const tool_row *tool = tool_at((tool_id)index);
        *row = (key_row){tool->key, toggle_tool, (int)index, false, tool->label, tool->help};
        return true;
    }
    index -= TOOL_IDS;
    if (index < COUNT_OF(window_keys)) {
        *row = window_keys[index];
    }
    return index < COUNT_OF(window_keys);
}

static bool is_named(const key_row *row, const char *name) {
    return row->name && strcasecmp(row->name, name) == 0;
}

const key_row *tool_key_at(tool_id tool, size_t index) {
    const key_row *row = tool_at(tool)->keys;
    return row && (row[index].name || row[index].help) ? &row[index] : NULL;
}

static bool find_tool_key(tool_id tool, const char *name, key_row *found) {
    for (size_t i = 0; tool_key_at(tool, i); i++) {
        const key_row *row = tool_key_at(tool, i);
        if (is_named(row, name)) {
            *found = *row;
            return true;
        }
    }
    return false;
}

static bool find_common_key(const char *name, key_row *found) {
    for (size_t i = 0; key_at(i, found); i++) {
        if (is_named(found, name)) {
            return true;
        }
    }
    return false;
}

const char *find_key(const char *name) {
    key_row row;
    bool found = find_common_key(name, &row);
    for (tool_id tool = NO_TOOL; tool < TOOL_IDS && !found; tool++) {
        found = find_tool_key(tool, name, &row);
    }
    return found ? row.name : NULL;
}

bool press_key(lab *self, const char *name, bool is_repeat) {
    key_row row;
    bool found = false;
    for (int layer = LAYERS - 1; layer >= 0 && !found; layer--) {
        found = find_tool_key(self->open[layer], name, &row);
    }
    if (!(found || find_common_key(name, &row)) || (is_repeat && !row.repeats)) {
        return false;
    }
    self->shows.was_touched = true;
    row.run(self, row.argument);
    return true;
}

static bool offer(lab *self, tool_id tool, const gesture *made) {
    return tool_at(tool)->pointer && tool_at(tool)->pointer(self->tools[tool], self, made);
}

/* Notes which pane the pointer is in, and where. A drag stays with the pane where it began. */
static void place_pointer(lab *self, const gesture *made) {
    gesture_kind kind = made->kind;
    if (kind != GESTURE_DRAG && kind != GESTURE_RELEASE && kind != GESTURE_PAN) {
        self->pointer.pane = lab_panes_shown(self) > 1 && made->x >= self->camera.width;
    }
    if (kind == GESTURE_PRESS || kind == GESTURE_CLICK) {
        self->shows.was_touched = true;
        self->focus = lab_first_pane(self) + self->pointer.pane;
    }
    self->pointer.is_known = true;
    self->pointer.x = made->x - (double)self->pointer.pane * self->camera.width;
    self->pointer.y = made->y - self->reserved.top;
}

void make_gesture(lab *self, const gesture *in_window) {
    gesture in_pane = *in_window;
    const gesture *made = &in_pane;
    if (made->kind != GESTURE_SLIDE) {
        place_pointer(self, in_window);
        in_pane.x = self->pointer.x;
        in_pane.y = self->pointer.y;
    }
    for (int layer = LAYERS - 1; layer > LAYER_BOX; layer--) {
        if (offer(self, self->open[layer], made)) {
            return;
        }
    }
    /* A click is how the inspector opens, so it is asked even while it is closed. */
    if (offer(self, TOOL_INSPECTOR, made)) {
        return;
    }
    if (made->kind == GESTURE_DRAG || made->kind == GESTURE_PAN) {
        camera_pan(&self->camera, made->dx, made->dy);
    } else if (made->kind == GESTURE_WHEEL) {
        camera_zoom(&self->camera, made->x, made->y, made->notches);
    }
}

void drop_file(lab *self, const char *path) {
    message note;
    self->notice.steps = 0;
    const bool opened = lab_open_file(self, path, (read_options){.may_ask = true}, &note);
    log_message(note.text);
    if (note.text[0] && !lab_is_open(self, TOOL_GROUP_PROMPT)) {
        lab_notify(self, note.text, !opened);
    }
    if (!opened || lab_is_open(self, TOOL_GROUP_PROMPT)) {
        reveal_overlay(self);
    }
}
