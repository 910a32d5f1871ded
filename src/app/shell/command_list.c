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

static void toggle_tool(app *self, int index) {
    const tool *toggled = tool_at((size_t)index);
    if (is_tool_open(self, index)) {
        close_slot(self, (int)toggled->slot);
    } else {
        open_tool(self, toggled);
    }
    /* A panel must not open unseen, but --no-overlay holds until O is pressed. */
    const bool is_mainly_a_panel = toggled->slot == SLOT_GUIDE || toggled->slot >= SLOT_PANEL;
    if (toggled->is_modal || (is_mainly_a_panel && self->overlay_was_toggled)) {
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

bool is_offered(availability where) {
    return where != (is_web_page ? DESKTOP_ONLY : WEB_ONLY);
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

/* A modal tool lets only Esc past. */
static command command_for_key(const app *self, const char *key) {
    for (int slot = SLOTS - 1; slot >= 0; slot--) {
        const tool *open = tool_in(self, slot).tool;
        const command found = find_in_tool(open, has_key, key);
        if (found.run || (open->is_modal && strcmp(key, "Esc") != 0)) {
            return found;
        }
    }
    return find_in_list(has_key, key);
}

static const char *usual_spelling(const char *name) {
    static const struct {
        const char *alias, *key;
    } aliases[] = {{"left", "←"},     {"right", "→"},      {"up", "↑"}, {"down", "↓"},
                   {"escape", "Esc"}, {"return", "Enter"}, {"f1", "H"}};
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        if (strcasecmp(name, aliases[i].alias) == 0) {
            return aliases[i].key;
        }
    }
    return name;
}

const char *find_key(const char *name) {
    const char *key = usual_spelling(name);
    command found = find_in_list(has_key, key);
    for (size_t i = 0; !found.run && tool_at(i); i++) {
        if (is_offered(tool_at(i)->where)) {
            found = find_in_tool(tool_at(i), has_key, key);
        }
    }
    return found.key;
}

static bool is_allowed_by_guide(const app *self, const command *pressed) {
    const tool_instance guide = tool_in(self, SLOT_GUIDE);
    if (!guide.tool->allows_key || tool_in(self, SLOT_DIALOG).tool->is_modal) {
        return true;
    }
    const bool is_its_own = has_key(pressed, guide.tool->key) ||
                            find_in_tool(guide.tool, has_key, pressed->key).run != NULL;
    return is_its_own || guide.tool->allows_key(guide.state, self, pressed);
}

static bool is_allowed_by_figure(const app *self, const command *pressed) {
    const tool *guide = tool_in(self, SLOT_GUIDE).tool;
    return !self->is_figure || pressed->works_in_figure ||
           find_in_tool(guide, has_key, pressed->key).run != NULL;
}

bool run_key(app *self, const char *name, bool is_repeat) {
    const char *key = find_key(name);
    if (!key) {
        return false;
    }
    const command found = command_for_key(self, key);
    if (!found.run || !is_allowed_by_figure(self, &found)) {
        return false;
    }
    if (is_repeat && !found.repeats) {
        return false;
    }
    if (is_allowed_by_guide(self, &found)) {
        found.run(self, found.argument);
    }
    return true;
}
