#include "view_link.h"

#include "box_file.h"
#include "lesson.h"
#include "tool_list.h"
#include "view.h"

#include <emscripten.h>
#include <inttypes.h>

enum { MAX_LINKED_BOXES = 60 };

static void add(const char *name, const char *value) {
    EM_ASM({ page.addToLink(UTF8ToString($0), UTF8ToString($1)); }, name, value);
}

/* An option that has its default value is left out. */
static void add_unless(const char *usual, const char *name, short_string value) {
    if (strcmp(value.text, usual) != 0) {
        add(name, value.text);
    }
}

static short_string grid_size(const bp_options *options) {
    if (options->grid_columns == 0) {
        return format("auto");
    }
    return format("%ux%u", options->grid_columns, options->grid_rows);
}

static void add_setting(const method_config *config) {
    static const char *const axes[] = {
        [BP_AXIS_BEST] = "best", [BP_AXIS_X] = "x", [BP_AXIS_Y] = "y"};
    const bp_options *options = &config->options;
    const setting_info *setting = config->method->setting;
    if (setting == &grid_setting) {
        add_unless("4x4", "grid", grid_size(options));
    } else if (setting == &capacity_setting) {
        add_unless("0", "capacity", format("%u", options->capacity));
        add_unless("0", "max-depth", format("%u", options->max_depth));
    } else if (setting == &axis_setting) {
        add_unless("x", "axis", format("%s", axes[options->axis]));
    }
}

static void add_methods(const document *doc) {
    add("method", doc->panes[0].config.method->name);
    if (doc->pane_count > 1) {
        add("versus", doc->panes[1].config.method->name);
        add_setting(&doc->panes[1].config);
    }
    /* A link has one value for each option. This comes last, so the first pane's value is kept. */
    add_setting(&doc->panes[0].config);
    if (doc->panes[0].config.options.strict) {
        add("strict", "");
    }
}

static void add_scene(const scene_options *scene) {
    add("scene", scene_name(scene->scene));
    add_unless("1000", "boxes", format("%zu", scene->boxes));
    add_unless("10", "box-size", format("%g", scene->box_size));
    add_unless("1", "seed", format("%" PRIu64, scene->seed));
}

static bool add_file(const document *doc) {
    const world *boxes = &doc->drawing.boxes;
    if (boxes->count > MAX_LINKED_BOXES) {
        return false;
    }
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) {
        return false;
    }
    const bool is_written = write_boxes(stream, boxes, describe_view(&doc->panes[0].config).text);
    const bool is_closed = fclose(stream) == 0;
    const bool ok = is_written && is_closed;
    if (ok) {
        add("file", text);
    }
    free(text);
    return ok;
}

void copy_link(const app *state) {
    const document *doc = state->doc;
    bool has_boxes = true;
    EM_ASM({ page.beginLink(); });
    if (tool_state(state, &lesson_tool)) {
        add("lesson", format("%zu", lesson_page(state) + 1).text);
    } else {
        add_methods(doc);
        if (doc->paused) {
            add("paused", "");
        }
        if (is_edited(&doc->drawing) || doc->drawing.file) {
            has_boxes = add_file(doc);
        } else {
            add_scene(&doc->drawing.scene);
        }
    }
    short_string note = {""};
    if (!has_boxes) {
        note = format(
            " It holds the method, but not these boxes: at most %d fit. Save them as a file.",
            MAX_LINKED_BOXES);
    }
    EM_ASM({ page.copyLink(UTF8ToString($0)); }, note.text);
}
