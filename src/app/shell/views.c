#include "views.h"

#include "document_view.h"
#include "figure.h"
#include "os.h"

/* ---- Names ---- */

const theme *theme_named(const char *name) {
    static const theme *const themes[] = {&dark_theme, &light_theme};
    for (size_t i = 0; i < COUNT_OF(themes); i++) {
        if (strcmp(name, themes[i]->name) == 0) {
            return themes[i];
        }
    }
    return NULL;
}

/* Whether a view's `tool` field may name the tool. A modal dialog is no part of a view. */
static bool has_name_in_views(const tool *one) {
    return one->title && !one->is_modal && is_offered(one->where);
}

static const tool *tool_named(const char *name) {
    for (size_t i = 0; tool_at(i); i++) {
        if (has_name_in_views(tool_at(i)) && strcmp(tool_at(i)->name, name) == 0) {
            return tool_at(i);
        }
    }
    return NULL;
}

/* Returns the first name of a comma-separated list, and advances `*list` to the next name. */
static short_string take_name(const char **list) {
    const size_t length = strcspn(*list, ",");
    const short_string name = format("%.*s", (int)length, *list);
    *list += length;
    if (**list == ',') {
        (*list)++;
    }
    return name;
}

static bool is_wanted(const view *wanted, const tool *one) {
    const char *list = wanted->tools.text;
    while (*list) {
        const short_string name = take_name(&list);
        if (tool_named(name.text) == one) {
            return true;
        }
    }
    return one->is_opened_by && one->is_opened_by(wanted);
}

static bool refuse_tools(const view *wanted, message *error) {
    short_string names = {""};
    for (size_t i = 0; tool_at(i); i++) {
        if (has_name_in_views(tool_at(i))) {
            add_to_list(&names, tool_at(i)->name);
        }
    }
    return refuse_view_word("tool", wanted->tools.text, format("choose from %s", names.text).text,
                            error);
}

bool check_view(const view *wanted, message *error) {
    if (wanted->theme.text[0] && !theme_named(wanted->theme.text)) {
        return refuse_view_word("theme", wanted->theme.text, "choose from dark, light", error);
    }
    const char *list = wanted->tools.text;
    while (*list) {
        const short_string name = take_name(&list);
        if (!tool_named(name.text)) {
            return refuse_tools(wanted, error);
        }
    }
    for (size_t i = 0; tool_at(i); i++) {
        if (tool_at(i)->check_view && !tool_at(i)->check_view(wanted, error)) {
            return false;
        }
    }
    return true;
}

const tool *guide_of_view(const view *wanted) {
    for (size_t i = 0; tool_at(i); i++) {
        if (tool_at(i)->slot == SLOT_GUIDE && is_wanted(wanted, tool_at(i))) {
            return tool_at(i);
        }
    }
    return NULL;
}

/* ---- Showing ---- */

void show_document_view(app *self, const view *wanted) {
    document *doc = self->doc;
    set_panes(doc, wanted, &self->pool);
    doc->paused = wanted->paused || self->prefers_reduced_motion;
    doc->shows_structure = !wanted->hides_cells;
    for (size_t i = 0; tool_at(i); i++) {
        if (tool_at(i)->slot != SLOT_GUIDE && is_wanted(wanted, tool_at(i))) {
            open_tool(self, tool_at(i));
        }
    }
}

static void show_window_view(app *self, const view *wanted) {
    if (wanted->theme.text[0]) {
        self->chosen_theme = theme_named(wanted->theme.text);
        self->theme_chosen_by = CHOSEN_BY_VIEW;
    }
    if (wanted->text_scale > 0) {
        self->text_scale = wanted->text_scale;
        self->text_scale_chosen_by = CHOSEN_BY_VIEW;
    }
    self->is_figure = wanted->is_figure;
    self->shows_overlay = !wanted->hides_overlay;
    self->shows_timings = !wanted->hides_timings;
}

void show_place(app *self, const view *wanted) {
    set_camera(self->doc, wanted);
    refresh_screen(self); /* so that the tools see the camera's final size */
    for (int slot = SLOT_GUIDE + 1; slot < SLOTS; slot++) {
        const tool_instance open = tool_in(self, slot);
        if (open.tool->read_view) {
            open.tool->read_view(open.state, self, wanted);
        }
    }
}

void show_window_and_place(app *self, const view *wanted, world *guide_boxes) {
    self->holds_picture = false;
    show_window_view(self, wanted);
    const tool *guide = guide_of_view(wanted);
    if (!guide) {
        show_place(self, wanted);
    } else if (guide->open_at_view) {
        guide->open_at_view(self, wanted, guide_boxes);
    } else {
        open_tool(self, guide);
    }
    if (guide_boxes) {
        world_free(guide_boxes);
    }
    if (self->is_figure) {
        remember_figure_start(self);
    }
    refresh_screen(self);
}

/* ---- Describing ---- */

static void describe_window(const app *self, view *described) {
    /* The theme and text size are described only if a view set them. If the user chose them, the
     * browser remembers them, and a link does not pass them on. */
    if (self->theme_chosen_by == CHOSEN_BY_VIEW) {
        described->theme = format("%s", self->ui.theme->name);
    }
    if (self->text_scale_chosen_by == CHOSEN_BY_VIEW) {
        described->text_scale = self->text_scale;
    }
    described->is_figure = self->is_figure;
    described->hides_overlay = !self->shows_overlay;
    described->hides_timings = !self->shows_timings;
}

static void describe_place(const document *doc, const tool_instance tools[SLOTS], view *described) {
    describe_camera(doc, described);
    for (int slot = SLOT_GUIDE + 1; slot < SLOTS; slot++) {
        if (tools[slot].tool && tools[slot].tool->write_view) {
            tools[slot].tool->write_view(tools[slot].state, doc, described);
        }
    }
}

void describe_guide_place(const app *self, view *described) {
    describe_place(&self->guide_doc, self->guide_tools, described);
}

static void add_tool_name(const tool *opened, view *described) {
    const char *comma = described->tools.text[0] ? "," : "";
    described->tools = format("%s%s%s", described->tools.text, comma, opened->name);
}

const world *describe_user_document(const app *self, view *described) {
    const document *doc = &self->user_doc;
    *described = default_view();
    describe_window(self, described);
    describe_panes(doc, described);
    describe_place(doc, self->user_tools, described);
    described->paused = doc->paused;
    described->hides_cells = !doc->shows_structure;
    bool is_still = doc->paused;
    for (int slot = SLOT_GUIDE + 1; slot < SLOTS; slot++) {
        const tool_instance *open = &self->user_tools[slot];
        if (!open->tool || open->was_auto_opened) {
            continue;
        }
        if (has_name_in_views(open->tool)) {
            add_tool_name(open->tool, described);
        }
        if (open->tool->freezes) {
            is_still = true;
        }
    }
    return describe_drawing(doc, is_still, described);
}

const world *describe_screen(const app *self, view *described) {
    const tool_instance guide = tool_in(self, SLOT_GUIDE);
    if (!guide.state) {
        return describe_user_document(self, described);
    }
    *described = default_view();
    describe_window(self, described);
    if (!guide.tool->describe_view) {
        add_tool_name(guide.tool, described);
        return NULL;
    }
    return guide.tool->describe_view(guide.state, self, described);
}
