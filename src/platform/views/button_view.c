#include "commands.h"
#include "views.h"

enum { MAX_BUTTONS = MAX_METHODS + TOOL_IDS + 4 };

static int draw_row(const painter *brush, int bottom, const button *all, size_t count, bool drawn) {
    painter quiet = painter_quiet(brush);
    /* However large the text is, the row may not bury the world. */
    quiet = painter_fitting(&quiet, 64, 0, brush->page.width, 0);
    if (count == 0) {
        return bottom;
    }
    rect row = place_buttons(&quiet, brush->unit, bottom, all, count);
    if (drawn) {
        draw_buttons(&quiet, row, all, count);
    }
    return row.y - brush->unit / 2;
}

int draw_main_buttons(const painter *brush, const lab *state, bool drawn) {
    button all[MAX_BUTTONS];
    size_t count = 0;
    for (const method_info *method; (method = method_at(count)); count++) {
        all[count] = (button){method->key, method->key, method->name, method->summary,
                              .is_on = method == state->panes[state->focus].config.method};
    }
    all[count++] =
        (button){"d", "D", "dual", "two methods side by side", state->pane_count > 1, true};
    for (tool_id tool = NO_TOOL; tool < TOOL_IDS; tool++) {
        const tool_row *row = tool_at(tool);
        if (row->button) {
            all[count++] = (button){row->key, row->label, row->button, row->help,
                                    .is_on = lab_is_open(state, tool)};
        }
    }
    return draw_row(brush, brush->page.height - brush->unit, all, count, drawn);
}

int draw_mode_buttons(const painter *brush, const lab *state, int bottom) {
    button all[MAX_BUTTONS];
    size_t count = 0;
    const tool_id mode = state->open[LAYER_MODE];
    for (size_t i = 0; tool_key_at(mode, i) && count + 2 < MAX_BUTTONS; i++) {
        const key_row *key = tool_key_at(mode, i);
        if (key->help) {
            all[count++] = (button){key->name, key->label, .name = key->help};
        }
    }
    if (mode) {
        all[count++] = (button){"escape", "Esc", .name = "leave"};
    }
    if (!camera_is_fitted(&state->camera)) {
        all[count++] = (button){"0", "0", mode ? "fit" : "fit the world", .starts_group = true};
    }
    return draw_row(brush, bottom, all, count, true);
}
