#include "commands.h"

#include "files.h"
#include "output.h"
#include "round_numbers.h"

#include <math.h>
#include <strings.h>

/* ---- The method ---- */

void choose_pane(app *self, int index) {
    self->doc->changes |= self->doc->focus != (size_t)index ? CHANGED_METHOD | CHANGED_OPTIONS : 0U;
    self->doc->focus = (size_t)index;
}

void choose_method(app *self, int index) {
    focused_pane(self)->config.method = method_at((size_t)index);
    self->doc->changes |= CHANGED_METHOD;
}

static bool is_method(const app *self, int index) {
    return focused_pane(self)->config.method == method_at((size_t)index);
}

void choose_setting(app *self, int index) {
    method_config *config = &focused_pane(self)->config;
    config->method->setting->set(&config->options, (size_t)index);
    self->doc->changes |= CHANGED_OPTIONS;
}

static void change_setting(app *self, int direction) {
    method_config *config = &focused_pane(self)->config;
    if (config->method->setting) {
        config->method->setting->adjust(&config->options, direction);
        self->doc->changes |= CHANGED_OPTIONS;
    } else {
        notify(self, format("%s has no setting.", config->method->title).text, false);
    }
}

/* The new pane has the next exact method, so that there is something to compare at once. */
COMMAND(toggle_panes) {
    const method_info *next = method_at(method_index(self->doc->panes[0].config.method) + 1);
    set_second_pane(self->doc, self->doc->pane_count > 1 ? NULL
                               : next && !next->inexact  ? next
                                                         : method_named("grid"));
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

COMMAND(next_scene) {
    choose_scene(
        self, (int)((self->doc->drawing.scene.scene + !self->doc->drawing.file) % scene_count()));
}

static void change_scene(app *self, size_t boxes, float box_size) {
    const scene_options now = self->doc->drawing.scene;
    if (self->doc->drawing.file) {
        notify(self, "A file's boxes are fixed. E edits them, and S returns to the scenes.", false);
    } else if ((boxes != now.boxes || box_size != now.box_size) && box_size <= MAX_BOX_SIZE) {
        go_to_scene(self, (scene_options){now.scene, boxes, now.seed, box_size});
    }
}

void choose_box_count(app *self, int index) {
    change_scene(self, round_number((size_t)index), self->doc->drawing.scene.box_size);
}

void choose_box_size(app *self, int index) {
    change_scene(self, self->doc->drawing.scene.boxes, (float)round_number((size_t)index));
}

static void change_box_count(app *self, int direction) {
    change_scene(self, next_round_number(self->doc->drawing.scene.boxes, direction),
                 self->doc->drawing.scene.box_size);
}

static void change_box_size(app *self, int direction) {
    const float now = self->doc->drawing.scene.box_size;
    const size_t whole = (size_t)(direction > 0 ? floorf(now) : ceilf(now));
    const size_t next = next_round_number(whole, direction);
    change_scene(self, self->doc->drawing.scene.boxes, next != whole ? (float)next : now);
}

COMMAND(toggle_pause) {
    self->doc->paused = !self->doc->paused;
}

IS_ON(is_paused) {
    return self->doc->paused;
}

COMMAND(step_once) {
    self->doc->paused = true;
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

static void undo(app *self, int direction) {
    self->notice.steps = self->notice.offers_undo ? 0 : self->notice.steps;
    if (!undo_or_redo(self->doc, direction)) {
        notify(self, direction < 0 ? "There is nothing to undo." : "There is nothing to redo.",
               false);
    }
}

static void write_copy(app *self, const char *path) {
    message error;
    if (!save_copy(self, path, &error)) {
        log_message(error.text);
        notify(self, error.text, true);
    }
}

COMMAND(save_numbered_copy) {
    write_copy(self, NULL);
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

/* ---- The window ---- */

COMMAND(toggle_theme) {
    self->ui.theme = self->ui.theme == &dark_theme ? &light_theme : &dark_theme;
}

IS_ON(is_light) {
    return self->ui.theme == &light_theme;
}

COMMAND(toggle_recording) {
    self->is_recording = !self->is_recording;
}

IS_ON(is_recording) {
    return self->is_recording;
}

static void zoom(app *self, int direction) {
    camera *eye = &self->doc->camera;
    camera_zoom(eye, (point){eye->width / 2.0, eye->height / 2.0}, pow(ZOOM_FACTOR, 2 * direction));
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

COMMAND(fit_world) {
    camera_fit(&self->doc->camera);
}

static void change_text_size(app *self, int direction) {
    static const double scales[] = {0.5, 0.65, 0.8, 1, 1.25, 1.5, 2, 2.5, 3, 4};
    const double now = self->text_scale;
    for (size_t i = 0; i < COUNT_OF(scales) && self->text_scale == now; i++) {
        const double scale = scales[direction > 0 ? i : COUNT_OF(scales) - 1 - i];
        self->text_scale = (scale - now) * direction > 0 ? scale : now;
    }
}

COMMAND(take_screenshot) {
    self->requests.screenshot = true;
    /* Or the picture would show the notice that the last one was saved. */
    self->notice.steps = self->notice.is_error ? self->notice.steps : 0;
}

COMMAND(toggle_full_screen) {
    self->is_full_screen = !self->is_full_screen;
}

void quit(app *self, int unused) {
    (void)unused;
    if (self->asks_before_quitting && has_unsaved_edits(self)) {
        close_slot(self, SLOT_GUIDE);
        self->shows_overlay = true;
        self->requests.quit = !open_tool(self, &quit_prompt_tool);
    } else {
        self->requests.quit = true;
    }
}

/* Closes the topmost thing that is open, or else leaves full screen, or else quits. */
COMMAND(escape) {
    int slot = SLOTS - 1;
    while (slot >= 0 && (!tool_in(self, slot).state || tool_in(self, slot).was_auto_opened)) {
        slot--;
    }
    if (self->notice.steps > 0 && self->notice.is_error) {
        self->notice.steps = 0;
    } else if (slot >= 0) {
        close_slot(self, slot);
    } else if (self->doc->pane_count > 1) {
        set_second_pane(self->doc, NULL);
    } else if (self->is_full_screen) {
        self->is_full_screen = false;
    } else if (self->fills_screen) {
        notify(self, "Press Q to quit.", false);
    } else if (!is_web_page) {
        quit(self, 0);
    }
}

static const command commands[] = {
    {"pause", "Space", "Pause", toggle_pause, .section = SECTION_BOXES, .is_on = is_paused},
    {"step", "N", "One step", step_once, .repeats = true, .section = SECTION_BOXES},
    {"restart", "R", "Restart", restart, .section = SECTION_BOXES},
    {"lower-setting", "←", "Lower the setting", change_setting, -1, true, .section = SECTION_BOXES},
    {"raise-setting", "→", "Raise the setting", change_setting, 1, true, .section = SECTION_BOXES},
    {"fewer-boxes", "↓", "Fewer boxes", change_box_count, -1, true, .section = SECTION_BOXES},
    {"more-boxes", "↑", "More boxes", change_box_count, 1, true, .section = SECTION_BOXES},
    {"smaller-boxes", "[", "Smaller boxes", change_box_size, -1, true, .section = SECTION_BOXES},
    {"larger-boxes", "]", "Larger boxes", change_box_size, 1, true, .section = SECTION_BOXES},
    {"next-scene", "S", "Next scene", next_scene, .section = SECTION_BOXES},

    {"panes", "D", "Two methods at once", toggle_panes, .section = SECTION_TOOLS,
     .is_on = has_two_panes},

    {"open", "Ctrl+O", "Open…", choose_file, .section = SECTION_FILE, .where = WEB_ONLY},
    {"save", "Ctrl+S", "Save", download, .section = SECTION_FILE, .where = WEB_ONLY},
    {"copy-link", "K", "Copy link", copy_link, .section = SECTION_FILE, .where = WEB_ONLY,
     .tooltip = "A link that opens this view."},
    {"save-copy", "W", "Save a copy", save_numbered_copy, .section = SECTION_FILE,
     .tooltip = "Under a new name, in the current folder.", .where = DESKTOP_ONLY},
    {"undo", "Ctrl+Z", "Undo", undo, -1, true, .section = SECTION_FILE},
    {"redo", "Ctrl+Y", "Redo", undo, 1, true, .section = SECTION_FILE},
    {"record", NULL, "Record a GIF", toggle_recording, .section = SECTION_FILE,
     .is_on = is_recording},
    {"screenshot", "P", "Screenshot", take_screenshot, .section = SECTION_FILE},
    {"quit", "Q", "Quit", quit, .section = SECTION_FILE, .where = DESKTOP_ONLY},
    {NULL, "Esc", .run = escape},

    {"structure", "G", "Show the cells", toggle_structure, .section = SECTION_VIEW,
     .is_on = shows_structure},
    {"zoom-in", "PageUp", "Zoom in", zoom, 1, true, .section = SECTION_VIEW},
    {"zoom-out", "PageDown", "Zoom out", zoom, -1, true, .section = SECTION_VIEW},
    {"fit", "0", "Fit the world", fit_world, .section = SECTION_VIEW},
    {"larger-text", "+", "Larger text", change_text_size, 1, true, .section = SECTION_VIEW},
    {NULL, "=", NULL, change_text_size, 1, .repeats = true},
    {"smaller-text", "-", "Smaller text", change_text_size, -1, true, .section = SECTION_VIEW},
    {"theme", NULL, "Light theme", toggle_theme, .section = SECTION_VIEW, .is_on = is_light},
    {"overlay", "O", "Hide the panels", toggle_overlay, .section = SECTION_VIEW},
    {"full-screen", "F11", "Full screen", toggle_full_screen, .section = SECTION_VIEW,
     .where = DESKTOP_ONLY},
};

/* ---- Finding a command ---- */

static bool is_tool_open(const app *self, int index) {
    const tool *wanted = tool_at((size_t)index);
    return tool_state(self, wanted) && !tool_in(self, (int)wanted->slot).was_auto_opened;
}

static void toggle_tool(app *self, int index) {
    const tool *toggled = tool_at((size_t)index);
    if (is_tool_open(self, index)) {
        close_slot(self, (int)toggled->slot);
    } else {
        open_tool(self, toggled);
    }
    /* A panel must not open unseen, but --no-overlay holds until O is pressed. */
    self->shows_overlay |=
        toggled->is_modal ||
        (self->overlay_was_toggled && (toggled->slot == SLOT_GUIDE || toggled->slot >= SLOT_PANEL));
}

static bool is_offered(availability where) {
    return where != (is_web_page ? DESKTOP_ONLY : WEB_ONLY);
}

bool command_at(size_t index, command *found) {
    for (int i = 0; method_at((size_t)i); i++) {
        const method_info *method = method_at((size_t)i);
        if (index-- == 0) {
            *found = (command){.name = method->name,
                               .key = method->key,
                               .title = method->title,
                               .run = choose_method,
                               .argument = i,
                               .section = SECTION_METHODS,
                               .tooltip = method->summary,
                               .is_on = is_method};
            return true;
        }
    }
    for (int i = 0; tool_at((size_t)i); i++) {
        const tool *each = tool_at((size_t)i);
        if (each->title && is_offered(each->where) && index-- == 0) {
            *found = (command){.name = each->name,
                               .key = each->key,
                               .title = each->title,
                               .run = toggle_tool,
                               .argument = i,
                               .section = each->section ? each->section : SECTION_TOOLS,
                               .tooltip = each->tooltip,
                               .is_on = is_tool_open};
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (is_offered(commands[i].where) && index-- == 0) {
            *found = commands[i];
            return true;
        }
    }
    *found = (command){0};
    return false;
}

static bool matches(const command *one, const char *key, const char *name) {
    return key ? one->key && strcasecmp(one->key, key) == 0
               : name && one->name && strcmp(one->name, name) == 0;
}

static command find_in_tool(const tool *owner, const char *key, const char *name) {
    for (const command *each = owner->commands; each && each->run; each++) {
        if (matches(each, key, name)) {
            return *each;
        }
    }
    return (command){0};
}

/* By its key or, if that is NULL, by its name. It is zeroed if there is none. */
static command find_command(const app *self, const char *key, const char *name) {
    command found = {0};
    for (int slot = SLOTS - 1; self && slot >= 0; slot--) {
        found = find_in_tool(tool_in(self, slot).tool, key, name);
        if (found.run || (key && tool_in(self, slot).tool->is_modal && strcmp(key, "Esc") != 0)) {
            return found;
        }
    }
    for (size_t i = 0; command_at(i, &found) && !matches(&found, key, name); i++) {
    }
    return found;
}

command command_named(const app *self, const char *name) {
    return find_command(self, NULL, name);
}

const char *find_key(const char *name) {
    static const char *const aliases[][2] = {{"left", "←"}, {"right", "→"},    {"up", "↑"},
                                             {"down", "↓"}, {"escape", "Esc"}, {"return", "Enter"},
                                             {"f1", "H"}};
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        name = strcasecmp(name, aliases[i][0]) == 0 ? aliases[i][1] : name;
    }
    command found = find_command(NULL, name, NULL);
    for (size_t i = 0; !found.run && tool_at(i); i++) {
        found = is_offered(tool_at(i)->where) ? find_in_tool(tool_at(i), name, NULL) : found;
    }
    return found.key;
}

bool run_key(app *self, const char *name, bool is_repeat) {
    const char *key = find_key(name);
    const command found = key ? find_command(self, key, NULL) : (command){0};
    if (!found.run || (is_repeat && !found.repeats)) {
        return false;
    }
    const tool_instance guide = tool_in(self, SLOT_GUIDE);
    if (tool_in(self, SLOT_DIALOG).tool->is_modal || !guide.tool->refuses_key ||
        !guide.tool->refuses_key(guide.state, self, key)) {
        found.run(self, found.argument);
    }
    return true;
}
