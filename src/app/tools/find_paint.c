#include "find_paint.h"

/* As multiples of port->line_width. */
enum { QUERY_LINE_WIDTH = 2, DOT_RADIUS = 4 };
static const double ray_width = 2.5;

enum { NORMAL_LENGTH = 24 }; /* of the line that shows a hit's normal, in layout units */

/* To keep a frame quick, cells are filled until they add up to this many times the pane's area. */
enum { MAX_OVERDRAW = 8 };

/* A cell is filled only if the query entered none of its children. In the list of visited cells, a
 * child comes straight after its parent. */
void paint_visited_cells(const query_work *work, const viewport *port) {
    const theme *look = port->theme;
    const size_t count = work->cell_count < MAX_VISITED ? work->cell_count : MAX_VISITED;
    const bool fills_empty_cells = port->pane->config.method->structure != STRUCTURE_BOUNDS;
    const colour border = mix(port->ground, look->accent, look->tints.visited_cell_border);
    int64_t pixels_left = MAX_OVERDRAW * (int64_t)port->canvas.width * port->canvas.height;
    for (size_t i = 0; i < count; i++) {
        if (pixels_left <= 0) {
            break;
        }
        const bp_cell *cell = &work->cells[i];
        const bool has_entered_child = i + 1 < count && work->cells[i + 1].depth > cell->depth;
        const bool is_worth_filling = cell->load > 0 || fills_empty_cells;
        if (is_worth_filling && !has_entered_child) {
            const rect area = project_box(port, &cell->box);
            blend_rect(&port->canvas, area, look->accent, look->tool_opacities.visited_cell);
            outline_cell_area(port, area, /*width=*/1, border);
            pixels_left -= (int64_t)area.w * area.h;
        }
    }
}

/* A rounded triangle whose corners are all at one point is a disc. */
static void paint_dot(const viewport *port, point position) {
    const point corners[] = {position, position, position};
    draw_triangle(&port->canvas, corners, DOT_RADIUS * port->line_width, port->theme->accent);
}

/* The ray is solid as far as its hit, where a short line shows the normal. */
static void paint_ray(const query *asked, const query_work *work, const viewport *port) {
    const theme *look = port->theme;
    const point start = project(&port->projection, asked->start.x, asked->start.y);
    const point stop = project(&port->projection, work->hit.point.x, work->hit.point.y);
    const point end = project(&port->projection, asked->end.x, asked->end.y);
    const double length = NORMAL_LENGTH * port->screen.scale;
    const point normal_end = {stop.x + length * work->hit.normal.x,
                              stop.y + length * work->hit.normal.y};
    const double width = ray_width * port->line_width;
    draw_dashed_line(&port->canvas, stop, end, port->line_width, look->accent);
    draw_line(&port->canvas, start, stop, width, look->accent, /*opacity=*/1);
    draw_line(&port->canvas, stop, normal_end, width, look->good, /*opacity=*/1);
    paint_dot(port, start);
}

static void paint_nearest(const query *asked, const query_work *work, const viewport *port) {
    const point position = project(&port->projection, asked->end.x, asked->end.y);
    const double radius = work->found_count > 0 ? work->radius * port->projection.scale : 0;
    paint_dot(port, position);
    draw_ring(&port->canvas, position, radius, QUERY_LINE_WIDTH * port->line_width,
              port->theme->accent);
}

void paint_query(const query *asked, const query_work *work, const viewport *port) {
    const colour accent = port->theme->accent;
    if (!work->was_asked) {
        return;
    }
    const size_t marked = work->found_count < MAX_MARKED ? work->found_count : MAX_MARKED;
    for (size_t i = 0; i < marked; i++) {
        outline_box(port, work->found[i], port->theme->good);
    }
    if (asked->kind == QUERY_REGION) {
        outline_cell_area(port, project_box(port, &asked->region), QUERY_LINE_WIDTH, accent);
    } else if (asked->kind == QUERY_NEAREST) {
        paint_nearest(asked, work, port);
    } else if (asked->kind == QUERY_RAY) {
        paint_ray(asked, work, port);
    } else {
        paint_ray(asked, work, port);
        outline_cell_area(port, project_box(port, &asked->mover), /*width=*/1, accent);
        outline_cell_area(port, project_box(port, &work->stopped), QUERY_LINE_WIDTH, accent);
    }
}
