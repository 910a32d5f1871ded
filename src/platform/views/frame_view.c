#include "frame_view.h"

const tool_view *view_of(tool_id tool) {
#define VIEW_ADDRESS(ID, name) &name##_view,
    static const tool_view none = {0};
    static const tool_view *const views[TOOL_IDS] = {&none, EACH_TOOL(VIEW_ADDRESS)};
    return views[tool];
}

static bool shows_intervals(const lab *state, const pane *shown) {
    return state->shows.structure && shown->config.method->structure == STRUCTURE_INTERVALS;
}

static bool draw_world(viewport *port, box_layer *boxes) {
    const lab *state = port->state;
    port->colliding = port->shown->frame.colliding;
    draw_ground(port);
    if (state->shows.structure) {
        draw_cells(port);
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        tool_id tool = lab_running_tool(state, layer);
        if (view_of(tool)->colliding) {
            port->colliding = view_of(tool)->colliding(state->tools[tool], port);
        }
        if (view_of(tool)->draw_under_boxes) {
            view_of(tool)->draw_under_boxes(state->tools[tool], port);
        }
    }
    if (!draw_boxes(boxes, port)) {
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
    if (shows_intervals(state, port->shown)) {
        draw_intervals(port);
    }
    return true;
}

/* Where things go, in the window's pixels. */
typedef struct layout {
    int floor;          /* the top of the main buttons */
    rect rooms[LAYERS]; /* what each layer's tool is offered */
    rect panes;
    bool is_docked; /* some tool has kept an edge, and the panes then stay clear of the buttons too
                     */
} layout;

static layout lay_out(const painter *brush, const lab *state) {
    const rect whole = {0, 0, brush->page.width, brush->page.height};
    layout made = {.floor = whole.h, .panes = whole};
    if (!state->shows.overlay) {
        return made;
    }
    made.floor = draw_main_buttons(brush, state, false);
    rect room = {0, 0, whole.w, made.floor};
    for (int layer = 0; layer < LAYERS; layer++) {
        tool_id tool = state->open[layer];
        made.rooms[layer] = room;
        if (view_of(tool)->reserve) {
            margins kept = view_of(tool)->reserve(state->tools[tool], brush, room);
            room =
                (rect){0, room.y + kept.top, room.w - kept.right, room.h - kept.top - kept.bottom};
            made.panes = room;
            made.is_docked = true;
        }
    }
    return made;
}

margins reserved_margins(const painter *brush, const lab *state) {
    const layout places = lay_out(brush, state);
    const rect *panes = &places.panes;
    const pane *shown = &state->panes[lab_first_pane(state)];
    /* Where a tool has made sure that nothing covers the world, a sweep's strip may not either. */
    margins strip = places.is_docked && lab_panes_shown(state) == 1 && shows_intervals(state, shown)
                        ? room_for_intervals(brush, state, shown)
                        : (margins){0};
    return (margins){panes->y, brush->page.width - panes->w + strip.right,
                     brush->page.height - panes->y - panes->h + strip.bottom};
}

/* It may cover a message, but never the buttons. */
static void draw_open_panel(const painter *whole, rect offered, int messages, const lab *state) {
    tool_id tool = state->open[LAYER_PANEL];
    const int margin = whole->unit;
    const painter brush =
        painter_fitting(whole, OVERLAY_COLUMNS, PANEL_LINES, whole->page.width, offered.h - margin);
    rect room = panel_size(&brush, PANEL_COLUMNS, 0);
    room.x = max_int(brush.page.width - margin - room.w, 0);
    room.y = offered.y + margin;
    room.h = messages - room.y;
    if (view_of(tool)->draw_panel) {
        view_of(tool)->draw_panel(state->tools[tool], &brush, room, state);
    }
}

/* Returns the top of the messages. */
static int draw_over_panes(viewport *ports, const lab *state) {
    int messages = ports->floor;
    for (viewport *port = ports; port < ports + state->pane_count; port++) {
        if (port == ports && !lab_is_open(state, TOOL_LESSON)) {
            port->floor = draw_mode_buttons(&port->brush, state, port->floor);
        }
        port->floor = draw_statuses(port);
        messages = min_int(messages, port->floor);
        draw_figures(port);
    }
    return messages;
}

static void draw_overlay(const painter *brush, viewport *ports, const layout *places,
                         const lab *state) {
    const rect *panes = &places->panes;
    for (int layer = 0; layer < LAYERS; layer++) {
        tool_id tool = state->open[layer];
        if (view_of(tool)->draw_reserved) {
            view_of(tool)->draw_reserved(state->tools[tool], brush, places->rooms[layer], state);
        }
    }
    int messages = places->floor;
    if (lab_is_frozen(state)) {
        /* Nothing may cover what is being replayed, so messages go beside it. */
        ports->brush =
            painter_part(brush, (rect){panes->w, 0, brush->page.width - panes->w, places->floor});
        ports->floor = places->floor - brush->unit;
        draw_statuses(ports);
    } else {
        messages = panes->y + draw_over_panes(ports, state);
    }
    draw_main_buttons(brush, state, true);
    draw_open_panel(brush, places->rooms[LAYER_MODE], messages, state);
    draw_hint(brush);
}

bool draw_frame(const painter *brush, box_layer *layer, const lab *state) {
    const canvas *page = &brush->page;
    const layout places = lay_out(brush, state);
    const rect *panes = &places.panes;
    const int width = panes->w / (int)lab_panes_shown(state);
    viewport ports[MAX_PANES] = {0};
    brush->spots->count = 0;
    if (places.is_docked) {
        fill(page, (rect){0, places.floor, page->width, page->height}, OUTSIDE);
    }
    for (size_t i = 0; i < lab_panes_shown(state); i++) {
        const size_t index = lab_first_pane(state) + i;
        ports[i] = (viewport){
            .brush = painter_part(brush, (rect){(int)i * width, panes->y, width, panes->h}),
            .seen = camera_view(&state->camera),
            .boxes = &state->stage.boxes,
            .shown = &state->panes[index],
            .index = index,
            .state = state,
            .floor = places.is_docked ? panes->h : places.floor};
        if (!draw_world(&ports[i], layer)) {
            return false;
        }
    }
    if (lab_panes_shown(state) > 1) {
        fill(page, (rect){width - brush->hair, panes->y, 2 * brush->hair, panes->h}, INK);
        fill(page, (rect){2 * width, panes->y, panes->w - 2 * width, panes->h}, OUTSIDE);
    }
    if (state->shows.overlay) {
        draw_overlay(brush, ports, &places, state);
    }
    return true;
}
