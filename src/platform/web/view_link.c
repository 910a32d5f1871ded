#include "view_link.h"

#include "box_file.h"
#include "lesson.h"
#include "tool_list.h"
#include "view.h"

#include <emscripten.h>
#include <inttypes.h>

enum { MAX_LINKED_BOXES = 60 };

static void add(const char *name, const char *value) {
    EM_ASM({ page.link.set(UTF8ToString($0), UTF8ToString($1)); }, name, value);
}

/* An option that has its default value is left out. */
static void add_unless(const char *usual, const char *name, short_string value) {
    if (strcmp(value.text, usual) != 0) {
        add(name, value.text);
    }
}

static void add_methods(const document *doc) {
    static const char *const axes[] = {
        [BP_AXIS_BEST] = "best", [BP_AXIS_X] = "x", [BP_AXIS_Y] = "y"};
    add("method", doc->panes[0].config.method->name);
    if (doc->pane_count > 1) {
        add("versus", doc->panes[1].config.method->name);
    }
    /* A command line has one set of options, so each setting comes from a pane that uses it. */
    for (size_t i = doc->pane_count; i-- > 0;) {
        const bp_options *options = &doc->panes[i].config.options;
        const setting_info *setting = doc->panes[i].config.method->setting;
        if (setting == &grid_setting) {
            add_unless("4x4", "grid",
                       options->grid_columns
                           ? format("%ux%u", options->grid_columns, options->grid_rows)
                           : format("auto"));
        } else if (setting == &capacity_setting) {
            add_unless("0", "capacity", format("%u", options->capacity));
            add_unless("0", "max-depth", format("%u", options->max_depth));
        } else if (setting == &axis_setting) {
            add_unless("x", "axis", format("%s", axes[options->axis]));
        }
    }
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
    char *text = NULL;
    size_t size;
    FILE *stream = boxes->count <= MAX_LINKED_BOXES ? open_memstream(&text, &size) : NULL;
    const bool is_written =
        stream && write_boxes(stream, boxes, describe_view(&doc->panes[0].config).text);
    const bool ok = stream && fclose(stream) == 0 && is_written;
    if (ok) {
        add("file", text);
    }
    free(text);
    return ok;
}

void copy_link(const app *state) {
    const document *doc = state->doc;
    bool has_boxes = true;
    EM_ASM({ page.link = new URLSearchParams(); });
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
    EM_ASM(
        { page.copyLink(UTF8ToString($0)); },
        has_boxes
            ? ""
            : format(
                  " It holds the method, but not these boxes: at most %d fit. Save them as a file.",
                  MAX_LINKED_BOXES)
                  .text);
}
