#include "views.h"

/* Adds a status line above *bottom, and moves that up. */
static void add_status(const painter *brush, int *bottom, colour paint, const char *label,
                       const char *text) {
    if (!text[0]) {
        return;
    }
    int indent = text_length(label) + (label[0] ? 2 : 0);
    int room = (brush->page.width - 4 * brush->unit) / brush->cell - indent;
    int lines = write_wrapped(NULL, 0, 0, room, INK, text);
    rect area = panel_size(brush, indent + lesser(text_length(text), room), lines * brush->line);
    area.x = brush->unit;
    area.y = *bottom - area.h;
    rect inside = draw_panel(brush, area);
    write_text(brush, inside.x, inside.y, paint, label);
    write_wrapped(brush, inside.x + indent * brush->cell, inside.y, room, label[0] ? INK : paint,
                  text);
    *bottom = area.y - brush->unit / 2;
}

/* The keys of the open mode, or else the few that a newcomer needs. */
static phrase list_hints(const lab *state) {
    size_t last = 0;
    while (method_at(last + 1)) {
        last++;
    }
    phrase methods = say("%s-%s method", method_at(0)->key, method_at(last)->key);
    const tool_row *mode = tool_at(state->open[LAYER_MODE]);
    if (!mode->keys) {
        return say("%s   Space pause   G structure   H help   Q quit", methods.text);
    }
    phrase own = {""};
    for (const key_row *key = mode->keys; key->name || key->help; key++) {
        own = key->help ? say("%s%s %s   ", own.text, key->label, key->help) : own;
    }
    return say("%s%s   %s or Esc leave", own.text, methods.text, mode->label);
}

int draw_statuses(const viewport *port, const lab *state) {
    const painter *brush = &port->brush;
    const stage *source = &state->stage;
    int bottom = brush->page.height - brush->unit;
    add_status(brush, &bottom, MUTED, "", list_hints(state).text);
    if (source->from_file) {
        add_status(brush, &bottom, MUTED, "file", source->file_name.text);
    } else if (state->shows.caption) {
        add_status(brush, &bottom, MUTED, scene_name(source->recipe.scene),
                   scene_caption(source->recipe.scene));
    }
    add_status(brush, &bottom, ALERT, port->shown->chosen.method->name,
               describe_caveat(&port->shown->finder).text);
    if (!port->shown->frame.complete) {
        add_status(
            brush, &bottom, ALERT, "INCOMPLETE",
            "this frame ran out of budget, so pairs are missing and a blue box may be colliding");
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        tool_id tool = lab_running_tool(state, layer);
        if (view_of(tool)->status) {
            status_line line = view_of(tool)->status(state->tools[tool], port);
            add_status(brush, &bottom, line.paint, line.label.text, line.text.text);
        }
    }
    if (state->notice.steps > 0) {
        add_status(brush, &bottom, state->notice.is_fault ? ALERT : INK, "",
                   state->notice.said.text);
    }
    return bottom;
}
