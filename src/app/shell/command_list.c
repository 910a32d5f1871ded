#include "command_list.h"

#include "commands.h"
#include "os.h"

#include <strings.h>

/* ---- The commands of methods and tools ---- */

static bool is_method_chosen(const app *self, int index) {
    return focused_pane(self)->config.method == method_at((size_t)index);
}

static command command_for_method(size_t index) {
    const method_info *method = method_at(index);
    return (command){.name = method->name,
                     .key = method->key,
                     .title = method->title,
                     .run = choose_method,
                     .argument = (int)index,
                     .section = SECTION_METHODS,
                     .tooltip = method->summary,
                     .is_on = is_method_chosen};
}

static bool is_tool_open(const app *self, int index) {
    const tool *wanted = tool_at((size_t)index);
    return tool_state(self, wanted) && !tool_in(self, (int)wanted->slot).was_auto_opened;
}

/* A small screen has room for one panel: a chart's, or that of a tool such as Find. */
static void close_other_panel(app *self, const tool *opened) {
    if (opened->slot == SLOT_PANEL && !tool_in(self, SLOT_MODE).tool->hides_bar) {
        close_slot(self, SLOT_MODE);
    } else if (opened->slot > SLOT_GUIDE && opened->slot < SLOT_PANEL) {
        close_slot(self, SLOT_PANEL);
    }
}

static void toggle_tool(app *self, int index) {
    const tool *toggled = tool_at((size_t)index);
    if (is_tool_open(self, index)) {
        close_slot(self, (int)toggled->slot);
    } else {
        open_tool(self, toggled);
        if (is_small_screen(self)) {
            close_other_panel(self, toggled);
        }
    }
    /* If the user has hidden the panels, show them again, so that this tool does not open unseen.
     * If --no-overlay hid them, show them only for a modal tool. */
    const bool is_mainly_a_panel = toggled->slot == SLOT_GUIDE || toggled->slot >= SLOT_PANEL;
    const bool reveals_panels = is_mainly_a_panel && self->overlay_was_toggled;
    if (toggled->is_modal || reveals_panels) {
        self->shows_overlay = true;
    }
}

static command command_for_tool(size_t index) {
    const tool *toggled = tool_at(index);
    return (command){.name = toggled->name,
                     .key = toggled->key,
                     .title = toggled->title,
                     .run = toggle_tool,
                     .argument = (int)index,
                     .section = toggled->section ? toggled->section : SECTION_TOOLS,
                     .scope = toggled->scope,
                     .tooltip = toggled->tooltip,
                     .invitation = toggled->invitation,
                     .is_on = is_tool_open};
}

static bool has_repository;

void offer_repository(void) {
    has_repository = true;
}

bool is_offered(availability where) {
    if (where == WITH_REPOSITORY) {
        return has_repository;
    }
    const availability this_platform = is_web_page ? WEB_ONLY : DESKTOP_ONLY;
    return where == EVERYWHERE || where == this_platform;
}

bool command_at(size_t index, command *found) {
    size_t position = 0;
    for (; method_at(position); position++) {
        if (position == index) {
            *found = command_for_method(index);
            return true;
        }
    }
    for (size_t i = 0; tool_at(i); i++) {
        if (!tool_at(i)->title || !is_offered(tool_at(i)->where)) {
            continue;
        }
        if (position == index) {
            *found = command_for_tool(i);
            return true;
        }
        position++;
    }
    for (const command *each = shell_commands; each->run; each++) {
        if (!is_offered(each->where)) {
            continue;
        }
        if (position == index) {
            *found = *each;
            return true;
        }
        position++;
    }
    return false;
}

/* ---- Finding a command. These return a zeroed one if there is none ---- */

typedef bool match_fn(const command *one, const char *wanted);

static bool has_key(const command *one, const char *key) {
    return one->key && strcasecmp(one->key, key) == 0;
}

static bool has_name(const command *one, const char *name) {
    return one->name && strcmp(one->name, name) == 0;
}

static command find_in_tool(const tool *owner, match_fn *matches, const char *wanted) {
    for (const command *each = owner->commands; each && each->run; each++) {
        if (matches(each, wanted)) {
            return *each;
        }
    }
    return (command){0};
}

static command find_in_list(match_fn *matches, const char *wanted) {
    command each;
    for (size_t i = 0; command_at(i, &each); i++) {
        if (matches(&each, wanted)) {
            return each;
        }
    }
    return (command){0};
}

command command_named(const app *self, const char *name) {
    for (int slot = SLOTS - 1; slot >= 0; slot--) {
        const command found = find_in_tool(tool_in(self, slot).tool, has_name, name);
        if (found.run) {
            return found;
        }
    }
    return find_in_list(has_name, name);
}

/* The open tools are asked from the top down. Only Esc reaches what lies under a modal tool. */
static command command_for_key(const app *self, const char *key) {
    for (int slot = SLOTS - 1; slot >= 0; slot--) {
        const tool *open = tool_in(self, slot).tool;
        const command found = find_in_tool(open, has_key, key);
        const bool blocks_key = open->is_modal && strcmp(key, "Esc") != 0;
        if (found.run || blocks_key) {
            return found;
        }
    }
    return find_in_list(has_key, key);
}

static const char *usual_spelling(const char *name) {
    static const struct {
        const char *alias, *key;
    } aliases[] = {{"left", "←"},
                   {"right", "→"},
                   {"up", "↑"},
                   {"down", "↓"},
                   {"escape", "Esc"},
                   {"return", "Enter"},
                   {"f1", "H"},
                   {"shift+left", "Shift+←"},
                   {"shift+right", "Shift+→"},
                   {"shift+up", "Shift+↑"},
                   {"shift+down", "Shift+↓"},
                   {"ctrl+left", "Ctrl+←"},
                   {"ctrl+right", "Ctrl+→"},
                   {"ctrl+up", "Ctrl+↑"},
                   {"ctrl+down", "Ctrl+↓"}};
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        if (strcasecmp(name, aliases[i].alias) == 0) {
            return aliases[i].key;
        }
    }
    return name;
}

/* The keys that the controls and the boxes use, whether or not a command has them too. */
static const char *const control_keys[] = {"Tab",     "Shift+Tab", "F10",     "Home",    "End",
                                           "Delete",  "Insert",    "Shift+←", "Shift+→", "Shift+↑",
                                           "Shift+↓", "Ctrl+←",    "Ctrl+→",  "Ctrl+↑",  "Ctrl+↓"};

const char *without_shift(const char *key) {
    static const char prefix[] = "Shift+";
    if (strncasecmp(key, prefix, strlen(prefix)) == 0) {
        return key + strlen(prefix);
    }
    return key;
}

const char *find_key(const char *name) {
    const char *key = usual_spelling(name);
    for (size_t i = 0; i < COUNT_OF(control_keys); i++) {
        if (strcasecmp(key, control_keys[i]) == 0) {
            return control_keys[i];
        }
    }
    command found = find_in_list(has_key, key);
    for (size_t i = 0; !found.run && tool_at(i); i++) {
        if (is_offered(tool_at(i)->where)) {
            found = find_in_tool(tool_at(i), has_key, key);
        }
    }
    return found.key;
}

bool has_command_for_key(const tool *owner, const char *key) {
    return find_in_tool(owner, has_key, key).run != NULL;
}

static bool is_allowed_by_guide(const app *self, const command *pressed) {
    const tool_instance guide = tool_in(self, SLOT_GUIDE);
    if (!guide.tool->allows_key || tool_in(self, SLOT_DIALOG).tool->is_modal) {
        return true;
    }
    const bool toggles_guide = has_key(pressed, guide.tool->key);
    if (toggles_guide || has_command_for_key(guide.tool, pressed->key)) {
        return true;
    }
    return guide.tool->allows_key(guide.state, self, pressed);
}

static bool is_allowed_by_figure(const app *self, const command *pressed) {
    if (!self->is_figure || pressed->works_in_figure) {
        return true;
    }
    return has_command_for_key(tool_in(self, SLOT_GUIDE).tool, pressed->key);
}

/* On the desktop, Tab is a second key for the race. In a web page, Tab is left to the browser. */
static const char *key_of_command(const char *key) {
    if (!is_web_page && strcmp(key, "Tab") == 0) {
        return RACE_KEY;
    }
    return without_shift(key);
}

/* Runs a key's command. If the command acts behind a dialog such as the help, the dialog is then
 * closed, so that the user sees the result. */
static void run_past_dialog(app *self, const command *pressed) {
    const tool *dialog = tool_in(self, SLOT_DIALOG).tool;
    const bool is_for_dialog = dialog->is_modal || pressed->keeps_dialog;
    pressed->run(self, pressed->argument);
    if (!is_for_dialog && tool_in(self, SLOT_DIALOG).tool == dialog) {
        close_slot(self, SLOT_DIALOG);
    }
}

bool run_key(app *self, const char *key, bool is_repeat) {
    const command found = command_for_key(self, key_of_command(key));
    if (!found.run || !is_allowed_by_figure(self, &found)) {
        return false;
    }
    if (is_repeat && !found.repeats) {
        return false;
    }
    if (is_allowed_by_guide(self, &found)) {
        run_past_dialog(self, &found);
    }
    return true;
}
