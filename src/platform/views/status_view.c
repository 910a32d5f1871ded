/* Messages share one panel. When there are too many, the least urgent wait. */
#include "views.h"

enum { MAX_SHOWN = 3 };

typedef struct shown_line {
    colour paint;
    short_string label;
    message text;
} shown_line;

typedef struct line_list {
    shown_line each[MAX_SHOWN];
    size_t count;
} line_list;

static void add(line_list *list, colour paint, const char *label, const char *text) {
    if (text[0] && list->count < MAX_SHOWN) {
        shown_line *line = &list->each[list->count++];
        *line = (shown_line){.paint = paint, .label = format("%s", label)};
        set_message(&line->text, "%s", text);
    }
}

static void add_caption(line_list *list, const lab *state) {
    const stage *source = &state->stage;
    if (source->from_file) {
        add(list, MUTED, stage_is_edited(source) ? "edited" : "file", describe_file(source).text);
    } else if (state->shows.caption && !stage_is_edited(source)) {
        add(list, MUTED, scene_name(source->recipe.scene), scene_caption(source->recipe.scene));
    } else if (!state->shows.was_touched && state->pane_count == 1) {
        add(list, INK, "", "New here? Press L for a short lesson.");
    }
}

/* The most urgent first. What is not about one pane goes to the first. */
static void list_lines(line_list *list, const viewport *port) {
    const lab *state = port->state;
    const bool is_first = port->index == lab_first_pane(state);
    if (is_first && state->notice.steps > 0) {
        add(list, state->notice.is_fault ? ALERT : INK, "", state->notice.said.text);
    }
    if (is_first && !camera_sees_subject(&state->camera)) {
        add(list, ALERT, "", "the world is off the screen; 0 brings it back");
    }
    if (!port->shown->frame.complete) {
        add(list, ALERT, "gave up",
            format("%s needs too many checks here. The colours are from a complete search",
                   port->shown->config.method->name)
                .text);
    }
    for (int layer = LAYERS - 1; layer >= 0; layer--) {
        tool_id tool = lab_running_tool(state, layer);
        if (view_of(tool)->status) {
            status_line line = view_of(tool)->status(state->tools[tool], port);
            add(list, line.paint, line.label.text, line.text.text);
        }
    }
    if (!lab_is_open(state, TOOL_LESSON)) {
        add(list, MUTED, port->shown->config.method->name,
            describe_caveat(&port->shown->method_instance).text);
    }
    if (is_first && !lab_is_frozen(state) && list->count + 1 < MAX_SHOWN) {
        add_caption(list, state);
    }
}

static int indent_of(const shown_line *line) {
    return text_length(line->label.text) + (line->label.text[0] ? 2 : 0);
}

int draw_statuses(const viewport *port) {
    line_list list = {.count = 0};
    list_lines(&list, port);
    if (list.count == 0) {
        return port->floor;
    }
    const painter fitted = painter_fitting(&port->brush, 48, 0, port->brush.page.width, 0);
    const painter *brush = &fitted;
    const int room = (brush->page.width - 2 * port->brush.unit) / brush->cell - 2;
    int width = 0;
    int lines = 0;
    for (const shown_line *line = list.each; line < list.each + list.count; line++) {
        width = max_int(width, min_int(indent_of(line) + text_length(line->text.text), room));
        lines += write_wrapped(NULL, 0, 0, room - indent_of(line), INK, line->text.text);
    }
    rect area = panel_size(brush, width, lines * brush->line);
    area.x = port->brush.unit;
    area.y = port->floor - area.h;
    rect inside = draw_panel(brush, area);
    for (const shown_line *line = list.each; line < list.each + list.count; line++) {
        write_text(brush, inside.x, inside.y, line->paint, line->label.text);
        inside.y +=
            brush->line * write_wrapped(brush, inside.x + indent_of(line) * brush->cell, inside.y,
                                        room - indent_of(line),
                                        line->label.text[0] ? INK : line->paint, line->text.text);
    }
    return area.y - brush->unit / 2;
}
