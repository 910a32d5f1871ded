#include "frame_view.h"

const tool_view *view_of(tool_id tool) {
#define VIEW_ADDRESS(ID, name) &name##_view,
    static const tool_view none = {0};
    static const tool_view *const views[TOOL_IDS] = {&none, EACH_TOOL(VIEW_ADDRESS)};
    return views[tool];
}

static bool draw_world(viewport *port, box_layer *boxes) {
    const lab *state = port->state;
    const uint64_t *colliding = port->shown->frame.colliding;
    draw_ground(port);
    if (state->shows.structure) {
        draw_cells(port);
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        tool_id tool = lab_running_tool(state, layer);
        if (view_of(tool)->colliding) {
            colliding = view_of(tool)->colliding(state->tools[tool], port);
        }
        if (view_of(tool)->draw_under_boxes) {
            view_of(tool)->draw_under_boxes(state->tools[tool], port);
        }
    }
    if (!draw_boxes(boxes, port, colliding, &state->on.team)) {
        return false;
    }
    if (state->shows.structure) {
        draw_cell_marks(port);
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        tool_id tool = lab_running_tool(state, layer);
        if (view_of(tool)->draw_marks) {
            view_of(tool)->draw_marks(state->tools[tool], port);
        }
    }
    if (state->shows.overlay) {
        draw_names(port);
    }
    if (state->shows.structure && port->shown->chosen.method->structure == STRUCTURE_INTERVALS) {
        draw_intervals(port);
    }
    return true;
}

/* It may cover a message, but never the buttons. */
static void draw_open_panel(const painter *whole, int floor, int messages, const lab *state) {
    tool_id tool = state->open[LAYER_PANEL];
    const int margin = whole->unit;
    const painter brush =
        painter_fitting(whole, OVERLAY_COLUMNS, PANEL_LINES, whole->page.width, floor - margin);
    rect room = panel_size(&brush, PANEL_COLUMNS, 0);
    room.x = greater(brush.page.width - margin - room.w, 0);
    room.y = margin;
    room.h = messages - room.y;
    if (view_of(tool)->draw_panel) {
        view_of(tool)->draw_panel(state->tools[tool], &brush, room, state);
    }
}

static void draw_overlay(const painter *brush, viewport *ports, int floor, const lab *state) {
    int messages = floor;
    for (size_t i = 0; i < state->pane_count; i++) {
        if (i == 0) {
            ports[i].floor = draw_mode_buttons(&ports[i].brush, state, ports[i].floor);
        }
        ports[i].floor = draw_statuses(&ports[i]);
        messages = lesser(messages, ports[i].floor);
        draw_figures(&ports[i]);
    }
    draw_main_buttons(brush, state, true);
    draw_open_panel(brush, floor, messages, state);
    draw_hint(brush);
}

bool draw_frame(const painter *brush, box_layer *layer, const lab *state) {
    const canvas *page = &brush->page;
    const int width = state->camera.width;
    const int floor = state->shows.overlay ? draw_main_buttons(brush, state, false) : page->height;
    viewport ports[MOST_PANES];
    brush->spots->count = 0;
    for (size_t i = 0; i < state->pane_count; i++) {
        ports[i] =
            (viewport){.brush = painter_part(brush, (rect){(int)i * width, 0, width, page->height}),
                       .seen = camera_view(&state->camera),
                       .boxes = &state->stage.boxes,
                       .shown = &state->panes[i],
                       .index = i,
                       .state = state,
                       .floor = floor};
        if (!draw_world(&ports[i], layer)) {
            return false;
        }
    }
    if (state->pane_count > 1) {
        fill(page, (rect){width - brush->hair, 0, 2 * brush->hair, page->height}, INK);
        fill(page, (rect){2 * width, 0, page->width - 2 * width, page->height}, OUTSIDE);
    }
    if (state->shows.overlay) {
        draw_overlay(brush, ports, floor, state);
    }
    return true;
}
