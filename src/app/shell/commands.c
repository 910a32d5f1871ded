#include "commands.h"

#include "files.h"
#include "output.h"
#include "round_numbers.h"

#include <math.h>

/* ---- The method ---- */

void choose_pane(app *self, int index) {
    document *doc = self->doc;
    if (doc->focus != (size_t)index) {
        doc->focus = (size_t)index;
        doc->changes |= CHANGED_METHOD | CHANGED_OPTIONS;
    }
}

void choose_method(app *self, int index) {
    focused_pane(self)->config.method = method_at((size_t)index);
    self->doc->changes |= CHANGED_METHOD;
}

void choose_setting(app *self, int index) {
    method_config *config = &focused_pane(self)->config;
    config->method->setting->set(&config->options, (size_t)index);
    self->doc->changes |= CHANGED_OPTIONS;
}

static void change_setting(app *self, int direction) {
    method_config *config = &focused_pane(self)->config;
    if (!config->method->setting) {
        notify(self, format("%s has no setting.", config->method->title).text);
        return;
    }
    config->method->setting->adjust(&config->options, direction);
    self->doc->changes |= CHANGED_OPTIONS;
}

/* The new pane has the next exact method, so that there is something to compare at once. */
COMMAND(toggle_panes) {
    document *doc = self->doc;
    if (doc->pane_count > 1) {
        set_second_pane(doc, /*method=*/NULL);
        return;
    }
    const method_info *next = method_at(method_index(doc->panes[0].config.method) + 1);
    if (!next || next->inexact) {
        next = method_named("grid");
    }
    set_second_pane(doc, next);
}

IS_ON(has_two_panes) {
    return self->doc->pane_count > 1;
}

/* ---- The boxes ---- */

void go_to_scene(app *self, scene_options scene) {
    if (!show_scene(self->doc, scene)) {
        notify_not_replaced(self);
    }
}

void choose_scene(app *self, int index) {
    scene_options scene = self->doc->drawing.scene;
    scene.scene = (size_t)index;
    go_to_scene(self, scene);
}

size_t next_scene_index(const drawing *shown) {
    if (shown->file) {
        return shown->scene.scene;
    }
    return (shown->scene.scene + 1) % scene_count();
}

COMMAND(next_scene) {
    choose_scene(self, (int)next_scene_index(&self->doc->drawing));
}

static void change_scene(app *self, size_t boxes, float box_size) {
    scene_options scene = self->doc->drawing.scene;
    if (self->doc->drawing.file) {
        notify(self, "A file's boxes are fixed. E edits them, and S returns to the scenes.");
        return;
    }
    const bool is_same = boxes == scene.boxes && box_size == scene.box_size;
    if (is_same || box_size > MAX_BOX_SIZE) {
        return;
    }
    scene.boxes = boxes;
    scene.box_size = box_size;
    go_to_scene(self, scene);
}

void choose_box_count(app *self, int index) {
    change_scene(self, round_number((size_t)index), self->doc->drawing.scene.box_size);
}

void choose_box_size(app *self, int index) {
    change_scene(self, self->doc->drawing.scene.boxes, (float)round_number((size_t)index));
}

static void change_box_count(app *self, int direction) {
    const scene_options now = self->doc->drawing.scene;
    change_scene(self, next_round_number(now.boxes, direction), now.box_size);
}

static void change_box_size(app *self, int direction) {
    const scene_options now = self->doc->drawing.scene;
    if (!self->doc->drawing.file && !scene_uses_box_size(now.scene)) {
        notify(self, "This scene has its own sizes. S goes to the next scene.");
        return;
    }
    /* A size such as 4.5 is first rounded down when growing, and up when shrinking, so that no
     * round number is skipped. */
    const float rounded = direction > 0 ? floorf(now.box_size) : ceilf(now.box_size);
    const size_t whole = (size_t)rounded;
    const size_t next = next_round_number(whole, direction);
    const bool is_at_limit = next == whole;
    change_scene(self, now.boxes, is_at_limit ? now.box_size : (float)next);
}

COMMAND(toggle_pause) {
    self->doc->paused = !self->doc->paused;
}

IS_ON(is_paused) {
    return self->doc->paused;
}

COMMAND(step_once) {
    self->doc->paused = true;
    /* In a file of several groups, a step replaces the drawing, which may need room in the undo
     * history. */
    if (groups_of(&self->doc->drawing) && is_undo_full(self->doc)) {
        notify_not_replaced(self);
        return;
    }
    self->doc->single_steps++;
}

COMMAND(restart) {
    if (!restart_document(self->doc)) {
        notify_not_replaced(self);
    }
}

void undo_or_redo_step(app *self, int direction) {
    if (self->notice.offers_undo) {
        close_notice(self);
    }
    if (!undo_or_redo(self->doc, direction)) {
        notify(self, direction < 0 ? "There is nothing to undo." : "There is nothing to redo.");
    }
}

/* ---- Files ---- */

static void write_copy(app *self, const char *path) {
    message error;
    if (!save_copy(self, path, &error)) {
        log_message(error.text);
        notify_of_error(self, error.text);
    }
}

COMMAND(save_numbered_copy) {
    write_copy(self, /*path=*/NULL);
}

COMMAND(download) {
    write_copy(self, "boxes.csv");
}

COMMAND(choose_file) {
    self->requests.choose_file = true;
}

COMMAND(copy_link) {
    self->requests.copy_link = true;
}

COMMAND(copy_figure) {
    self->requests.copy_figure = true;
}

COMMAND(open_repository) {
    self->requests.open_repository = true;
}

COMMAND(toggle_recording) {
    self->is_recording = !self->is_recording;
}

IS_ON(is_recording) {
    return self->is_recording;
}

COMMAND(take_screenshot) {
    self->requests.screenshot = true;
    /* The picture must not show the "Saved as" notice of the previous screenshot. */
    if (!has_error_notice(self)) {
        close_notice(self);
    }
}

/* ---- The window ---- */

COMMAND(toggle_theme) {
    const bool was_dark = self->chosen_theme == &dark_theme;
    self->chosen_theme = was_dark ? &light_theme : &dark_theme;
    self->theme_chosen_by = CHOSEN_BY_USER;
}

IS_ON(is_light) {
    return self->chosen_theme == &light_theme;
}

static void zoom(app *self, int direction) {
    enum { WHEEL_NOTCHES_PER_KEY = 2 };
    camera *eye = &self->doc->camera;
    const point middle = {eye->width / 2.0, eye->height / 2.0};
    camera_zoom(eye, middle, pow(ZOOM_FACTOR, WHEEL_NOTCHES_PER_KEY * direction));
}

COMMAND(fit_world) {
    camera_fit(&self->doc->camera);
}

COMMAND(toggle_structure) {
    self->doc->shows_structure = !self->doc->shows_structure;
}

IS_ON(shows_structure) {
    return self->doc->shows_structure;
}

COMMAND(toggle_overlay) {
    self->shows_overlay = !self->shows_overlay;
    self->overlay_was_toggled = true;
}

static const double text_scales[] = {0.5, 0.65, 0.8, 1, 1.25, 1.5, 2, 2.5, 3, 4};

/* Goes to the next size that looks different. The window's size limits the text's, so several
 * entries of text_scales may look the same. */
static void change_text_size(app *self, int direction) {
    const double text_scale_before = self->text_scale;
    const double scale_before = self->scale;
    const size_t count = COUNT_OF(text_scales);
    for (size_t i = 0; i < count; i++) {
        const size_t index = direction > 0 ? i : count - 1 - i;
        const double tried = text_scales[index];
        const bool is_in_direction =
            direction > 0 ? tried > text_scale_before : tried < text_scale_before;
        if (!is_in_direction) {
            continue;
        }
        self->text_scale = tried;
        refresh_screen(self);
        if (self->scale != scale_before) {
            self->text_scale_chosen_by = CHOSEN_BY_USER;
            return;
        }
    }
    self->text_scale = text_scale_before;
}

COMMAND(toggle_full_screen) {
    self->is_full_screen = !self->is_full_screen;
}

/* Lets a tool open a question about quitting. Returns whether one did. */
static bool ask_before_quitting(app *self) {
    if (!self->asks_before_quitting) {
        return false;
    }
    for (size_t i = 0; tool_at(i); i++) {
        if (tool_at(i)->asks_before_quitting && tool_at(i)->asks_before_quitting(self)) {
            return true;
        }
    }
    return false;
}

void quit(app *self, int unused) {
    (void)unused;
    if (ask_before_quitting(self)) {
        return;
    }
    self->requests.quit = true;
}

/* The highest slot whose tool the user has opened, or SLOTS if there is none. */
static int topmost_opened_slot(const app *self) {
    for (int slot = SLOTS - 1; slot >= 0; slot--) {
        const tool_instance open = tool_in(self, slot);
        if (open.state && !open.was_auto_opened) {
            return slot;
        }
    }
    return SLOTS;
}

/* Closes the topmost thing that is open, or else leaves full screen, or else quits. */
COMMAND(escape) {
    const int slot = topmost_opened_slot(self);
    if (has_error_notice(self)) {
        close_notice(self);
    } else if (slot < SLOTS) {
        close_slot(self, slot);
    } else if (self->doc->pane_count > 1) {
        set_second_pane(self->doc, /*method=*/NULL);
    } else if (self->is_full_screen) {
        self->is_full_screen = false;
    } else if (self->fills_screen) {
        notify(self, "Press Q to quit.");
    } else if (!is_web_page) {
        quit(self, /*unused=*/0);
    }
}

/* Each row starts with the control's name, the key, the title and the function. */
const command shell_commands[] = {
    {"pause", "Space", "Pause", toggle_pause, .section = SECTION_BOXES, .is_on = is_paused,
     .works_in_figure = true},
    {"step", "N", "One step", step_once, .repeats = true, .section = SECTION_BOXES,
     .works_in_figure = true},
    {"restart", "R", "Restart", restart, .section = SECTION_BOXES},
    {"lower-setting", "←", "Lower the setting", change_setting, .argument = -1, .repeats = true,
     .section = SECTION_BOXES, .works_in_figure = true},
    {"raise-setting", "→", "Raise the setting", change_setting, .argument = 1, .repeats = true,
     .section = SECTION_BOXES, .works_in_figure = true},
    {"fewer-boxes", "↓", "Fewer boxes", change_box_count, .argument = -1, .repeats = true,
     .section = SECTION_BOXES},
    {"more-boxes", "↑", "More boxes", change_box_count, .argument = 1, .repeats = true,
     .section = SECTION_BOXES},
    {"smaller-boxes", "[", "Smaller boxes", change_box_size, .argument = -1, .repeats = true,
     .section = SECTION_BOXES},
    {"larger-boxes", "]", "Larger boxes", change_box_size, .argument = 1, .repeats = true,
     .section = SECTION_BOXES},
    {"next-scene", "S", "Next scene", next_scene, .section = SECTION_BOXES},

    {"panes", "D", "Two methods at once", toggle_panes, .section = SECTION_TOOLS,
     .is_on = has_two_panes},

    {"open", "Ctrl+O", "Open…", choose_file, .section = SECTION_FILE, .where = WEB_ONLY,
     .scope = SCOPE_DRAWING},
    {"save", "Ctrl+S", "Save", download, .section = SECTION_FILE, .where = WEB_ONLY,
     .scope = SCOPE_DRAWING},
    {"copy-link", "K", "Copy link", copy_link, .section = SECTION_FILE, .where = WEB_ONLY,
     .scope = SCOPE_DRAWING, .tooltip = "A link that opens this view.", .works_in_figure = true},
    {"copy-figure", NULL, "Copy as a figure", copy_figure, .section = SECTION_FILE,
     .where = WEB_ONLY, .scope = SCOPE_DRAWING,
     .tooltip = "HTML that puts this view, live, in a page of your own."},
    {"repository", NULL, "Source code", open_repository, .section = SECTION_FILE,
     .where = WITH_REPOSITORY, .scope = SCOPE_WINDOW,
     .tooltip = "The library, the desktop program and the docs, in a new tab."},
    {"save-copy", "W", "Save a copy", save_numbered_copy, .section = SECTION_FILE,
     .where = DESKTOP_ONLY, .scope = SCOPE_DRAWING,
     .tooltip = "Under a new name, in the current folder."},
    {"undo", "Ctrl+Z", "Undo", undo_or_redo_step, .argument = -1, .repeats = true,
     .section = SECTION_FILE, .scope = SCOPE_DRAWING, .works_in_figure = true},
    {"redo", "Ctrl+Y", "Redo", undo_or_redo_step, .argument = 1, .repeats = true,
     .section = SECTION_FILE, .scope = SCOPE_DRAWING, .works_in_figure = true},
    {"record", NULL, "Record a GIF", toggle_recording, .section = SECTION_FILE,
     .scope = SCOPE_WINDOW, .is_on = is_recording},
    {"screenshot", "P", "Screenshot", take_screenshot, .keeps_dialog = true,
     .section = SECTION_FILE, .scope = SCOPE_WINDOW},
    {"quit", "Q", "Quit", quit, .keeps_dialog = true, .section = SECTION_FILE,
     .where = DESKTOP_ONLY, .scope = SCOPE_WINDOW},
    {NULL, "Esc", NULL, escape, .keeps_dialog = true, .scope = SCOPE_WINDOW},

    {"structure", "G", "Show the cells", toggle_structure, .section = SECTION_VIEW,
     .is_on = shows_structure},
    {"zoom-in", "PageUp", "Zoom in", zoom, .argument = 1, .repeats = true, .section = SECTION_VIEW,
     .scope = SCOPE_WINDOW, .works_in_figure = true},
    {"zoom-out", "PageDown", "Zoom out", zoom, .argument = -1, .repeats = true,
     .section = SECTION_VIEW, .scope = SCOPE_WINDOW, .works_in_figure = true},
    {"fit", "0", "Fit the world", fit_world, .section = SECTION_VIEW, .scope = SCOPE_WINDOW,
     .works_in_figure = true},
    {"larger-text", "+", "Larger text", change_text_size, .argument = 1, .keeps_dialog = true,
     .repeats = true, .section = SECTION_VIEW, .scope = SCOPE_WINDOW},
    {NULL, "=", NULL, change_text_size, .argument = 1, .keeps_dialog = true, .repeats = true,
     .scope = SCOPE_WINDOW},
    {"smaller-text", "-", "Smaller text", change_text_size, .argument = -1, .keeps_dialog = true,
     .repeats = true, .section = SECTION_VIEW, .scope = SCOPE_WINDOW},
    {"theme", NULL, "Light theme", toggle_theme, .section = SECTION_VIEW, .scope = SCOPE_WINDOW,
     .is_on = is_light},
    {"overlay", "O", "Hide the panels", toggle_overlay, .section = SECTION_VIEW,
     .scope = SCOPE_WINDOW},
    {"full-screen", "F11", "Full screen", toggle_full_screen, .keeps_dialog = true,
     .section = SECTION_VIEW, .where = DESKTOP_ONLY, .scope = SCOPE_WINDOW},
    {0},
};
