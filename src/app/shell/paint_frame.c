#include "paint_frame.h"

#include "layout.h"

/* The tools that may paint, from the bottom up. */
typedef struct painting_tools {
    tool_instance each[SLOTS];
    size_t count;
} painting_tools;

/* A tool that freezes the boxes shows a search half done, so the other tools' marks are hidden. */
static painting_tools list_painting_tools(const app *shown) {
    painting_tools tools = {.count = 0};
    for (int slot = 0; slot < SLOTS; slot++) {
        const tool_instance open = tool_in(shown, slot);
        if (!is_frozen(shown) || open.tool->freezes) {
            tools.each[tools.count] = open;
            tools.count++;
        }
    }
    return tools;
}

static bool paint_pane(painter *self, const painting_tools *tools, viewport *port) {
    const tool_instance *end = tools->each + tools->count;
    for (const tool_instance *open = tools->each; open < end; open++) {
        if (open->tool->adjust_viewport) {
            open->tool->adjust_viewport(open->state, port);
        }
    }
    paint_ground(port);
    if (port->doc->shows_structure) {
        paint_cells(port);
    }
    paint_walls(port);
    for (const tool_instance *open = tools->each; open < end; open++) {
        if (open->tool->paint_under_boxes) {
            open->tool->paint_under_boxes(open->state, port);
        }
    }
    if (!paint_boxes(port, &self->of_boxes)) {
        return false;
    }
    if (port->doc->shows_structure) {
        paint_cell_labels(port);
    }
    for (const tool_instance *open = tools->each; open < end; open++) {
        if (open->tool->paint_over_boxes) {
            open->tool->paint_over_boxes(open->state, port);
        }
    }
    if (port->shows_labels) {
        paint_names(port);
    }
    paint_intervals(port);
    return true;
}

/* `place` is 0 for the first pane that is on show, which need not be the document's first. */
static viewport viewport_of(const app *shown, const canvas *picture, size_t place) {
    const document *doc = shown->doc;
    const theme *look = shown->ui.theme;
    const size_t index = first_shown_pane(shown) + place;
    const bool is_between_steps = shown->in_between.count > 0;
    const screen_metrics screen = measure_screen(shown);
    return (viewport){.canvas = canvas_part(picture, shown->pane_areas[place]),
                      .area = shown->pane_areas[place],
                      .projection = camera_transform(&doc->camera),
                      .screen = screen,
                      .ui = &shown->ui,
                      .theme = look,
                      .pool = &shown->pool,
                      .doc = doc,
                      .boxes = is_between_steps ? &shown->in_between : &doc->drawing.boxes,
                      .pane = &doc->panes[index],
                      .index = index,
                      .line_width = thin_line_width(&screen),
                      .ground = shown->is_docked ? look->floor : look->ground,
                      .shows_labels = shown->shows_overlay,
                      .colliding = doc->panes[index].colliding};
}

bool paint_frame(painter *self, const app *shown, message *error) {
    const canvas *picture = &self->picture;
    if (!canvas_resize(&self->picture, shown->width, shown->height, error)) {
        return false;
    }
    fill_rect(picture, canvas_area(picture), shown->ui.theme->ground);
    const painting_tools tools = list_painting_tools(shown);
    for (size_t i = 0; i < shown_panes(shown); i++) {
        viewport port = viewport_of(shown, picture, i);
        if (port.canvas.width == 0) {
            continue;
        }
        if (!paint_pane(self, &tools, &port)) {
            return fail(error, "out of memory for drawing");
        }
    }
    paint_draw_list(&shown->ui.list, picture, shown->ui.glyphs, shown->scale);
    return true;
}

void painter_free(painter *self) {
    canvas_free(&self->picture);
    free(self->of_boxes.maps);
    free(self->of_boxes.listed);
}
