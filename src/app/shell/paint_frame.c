#include "paint_frame.h"

#include "boxes_focus.h"
#include "layout.h"

/* The tools that may paint, from the bottom up. */
typedef struct painting_tools {
    tool_instance each[SLOTS];
    size_t count;
} painting_tools;

/* Lists the tools that may paint. A tool that freezes the boxes shows a half-finished search, so
 * while one is open the other tools are left out. */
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
    port->labels = &self->labels;
    begin_labels(port);
    if (port->shows_labels) {
        place_names(port);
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
        paint_centres(port);
    }
    paint_intervals(port);
    for (const tool_instance *open = tools->each; open < end; open++) {
        if (open->tool->paint_over_boxes) {
            open->tool->paint_over_boxes(open->state, port);
        }
    }
    if (port->doc->shows_structure) {
        paint_cell_counts(port);
    }
    paint_names(port);
    return true;
}

/* How a frame is painted: as the window shows it, or for a recording. */
typedef struct rendering {
    double shrink; /* pixels of the picture for each pixel of the window */
    bool is_for_recording;
} rendering;

static screen_metrics shrunk_screen(const app *shown, double shrink) {
    const screen_metrics whole = measure_screen(shown);
    const rect window = to_pixels((rect){0, 0, whole.width, whole.height}, shrink);
    return (screen_metrics){.width = window.w,
                            .height = window.h,
                            .scale = whole.scale * shrink,
                            .density = whole.density * shrink,
                            .floating_bar_height = (int)(whole.floating_bar_height * shrink)};
}

/* `place` is 0 for the first pane that is on show, which need not be the document's first. */
static viewport viewport_of(const app *shown, const canvas *picture, size_t place, rendering how) {
    const document *doc = shown->doc;
    const theme *look = shown->ui.theme;
    const size_t index = first_shown_pane(shown) + place;
    const bool is_between_steps = shown->in_between.count > 0;
    const screen_metrics screen = shrunk_screen(shown, how.shrink);
    const rect area =
        intersect(to_pixels(shown->pane_areas[place], how.shrink), canvas_area(picture));
    transform projection = camera_transform(&doc->camera);
    projection.scale *= how.shrink;
    const point strip_room = {(shown->pane_areas[place].w - shown->world_area.w) * how.shrink,
                              (shown->pane_areas[place].h - shown->world_area.h) * how.shrink};
    return (viewport){.canvas = canvas_part(picture, area),
                      .area = area,
                      .strip_room = strip_room,
                      .projection = projection,
                      .is_for_recording = how.is_for_recording,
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

static bool render(painter *self, const app *shown, rendering how, message *error) {
    const screen_metrics screen = shrunk_screen(shown, how.shrink);
    const canvas *picture = &self->picture;
    if (!canvas_resize(&self->picture, screen.width, screen.height, error)) {
        return false;
    }
    fill_rect(picture, canvas_area(picture), shown->ui.theme->ground);
    const painting_tools tools = list_painting_tools(shown);
    for (size_t i = 0; i < shown_panes(shown); i++) {
        viewport port = viewport_of(shown, picture, i, how);
        if (port.canvas.width == 0) {
            continue;
        }
        if (!paint_pane(self, &tools, &port)) {
            return fail(error, "out of memory for drawing");
        }
        if (focused_box(shown) != BP_NONE) {
            paint_focus_ring(&port, focused_box(shown));
        }
    }
    paint_draw_list(&shown->ui.list, picture, shown->ui.glyphs, screen.scale, how.is_for_recording);
    return true;
}

bool paint_frame(painter *self, const app *shown, message *error) {
    return render(self, shown, (rendering){.shrink = 1}, error);
}

bool paint_recorded_frame(painter *self, const app *shown, double shrink, message *error) {
    return render(self, shown, (rendering){.shrink = shrink, .is_for_recording = true}, error);
}

void painter_free(painter *self) {
    canvas_free(&self->picture);
    free(self->of_boxes.maps);
    free(self->of_boxes.listed);
}
