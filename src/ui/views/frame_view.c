#include "frame_view.h"

const tool_view *view_of(tool_id tool) {
#define VIEW_ADDRESS(ID, name) &name##_view,
    static const tool_view none = {0};
    static const tool_view *const views[TOOL_IDS] = {&none, EACH_TOOL(VIEW_ADDRESS)};
    return views[tool];
}

static bool draw_world(const viewport *port, box_layer *boxes, const lab *state) {
    const uint64_t *colliding = port->shown->frame.colliding;
    for (int layer = 0; layer < LAYERS; layer++) {
        tool_id tool = lab_running_tool(state, layer);
        if (view_of(tool)->colliding) {
            colliding = view_of(tool)->colliding(state->tools[tool], port);
        }
    }
    draw_structure(port, state->shows.structure);
    if (!draw_boxes(boxes, port, colliding, &state->on.team)) {
        return false;
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        tool_id tool = lab_running_tool(state, layer);
        if (view_of(tool)->draw_marks) {
            view_of(tool)->draw_marks(state->tools[tool], port);
        }
    }
    return true;
}

static void draw_open_panel(const painter *brush, int bottom, const lab *state) {
    tool_id tool = state->open[LAYER_PANEL];
    rect room = panel_size(brush, PANEL_COLUMNS, 0);
    room.x = greater(brush->page.width - brush->unit - room.w, 0);
    room.y = brush->unit;
    room.h = bottom - room.y;
    if (view_of(tool)->draw_panel) {
        view_of(tool)->draw_panel(state->tools[tool], brush, room, state);
    }
}

bool draw_frame(const painter *brush, box_layer *layer, const lab *state) {
    const int width = brush->page.width / (int)state->pane_count;
    int bottom = brush->page.height;
    for (size_t i = 0; i < state->pane_count; i++) {
        viewport port = {
            .brush = painter_part(brush, (rect){(int)i * width, 0, width, brush->page.height}),
            .seen = camera_view(&state->camera),
            .boxes = &state->stage.boxes,
            .shown = &state->panes[i],
            .index = i};
        if (!draw_world(&port, layer, state)) {
            return false;
        }
        if (state->shows.overlay) {
            draw_figures(&port, state);
            bottom = lesser(bottom, draw_statuses(&port, state));
        }
    }
    if (state->shows.overlay) {
        draw_open_panel(brush, bottom, state);
    }
    return true;
}
