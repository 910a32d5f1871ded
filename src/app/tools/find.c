/* Find: a query that follows the pointer, and what each pane's method did to answer it. */
#include "find.h"
#include "card.h"
#include "decimal.h"
#include "document_view.h"
#include "figure.h"
#include "find_query.h"
#include "panels.h"
#include "tool_list.h"
#include "view_fields.h"

#include <float.h>
#include <math.h>

/* Where a query starts and ends until the user says, as shares of the width and the height. */
static const point first_start = {0.3, 0.7};
static const point first_end = {0.6, 0.4};

/* This many of each would fill the height. */
enum { REGIONS_IN_HEIGHT = 6, MOVERS_IN_HEIGHT = 20 };

/* In thin lines. */
enum { QUERY_LINE_WIDTH = 2, DOT_RADIUS = 4 };
static const double ray_width = 2.5;

enum { NORMAL_LENGTH = 24 };

/* To keep a frame quick, cells are filled until they add up to this many times the pane's area. */
enum { MAX_OVERDRAW = 8 };

typedef struct finder {
    query query;
    bp_point region_size; /* in the world's units; 0 until it is dragged out */
    point pressed_at;
    bool is_dragging;
    bool has_start; /* the user has chosen query.start */
    bool has_end;   /* a view has given query.at, and the pointer has not moved since */
    bool has_asked; /* on these boxes, or on earlier ones */
    query_work in[MAX_PANES];
} finder;

/* ---- Detect ---- */

static bp_box square_around(bp_point centre, float half_side) {
    return (bp_box){centre.x - half_side, centre.y - half_side, centre.x + half_side,
                    centre.y + half_side};
}

static point place_in_pane(const camera *eye, point shares) {
    return (point){eye->width * shares.x, eye->height * shares.y};
}

static bp_point to_finite_point(point at) {
    return (bp_point){(float)clamp(at.x, -FLT_MAX, FLT_MAX), (float)clamp(at.y, -FLT_MAX, FLT_MAX)};
}

static bp_point size_of_region(const finder *own, const camera *eye) {
    if (own->region_size.x > 0) {
        return own->region_size;
    }
    const double length = (double)eye->height / REGIONS_IN_HEIGHT / camera_transform(eye).scale;
    return to_finite_point((point){length, length});
}

static bp_box region_around(bp_point centre, bp_point size) {
    const point half = {size.x / 2.0, size.y / 2.0};
    const bp_point min = to_finite_point((point){centre.x - half.x, centre.y - half.y});
    const bp_point max = to_finite_point((point){centre.x + half.x, centre.y + half.y});
    return (bp_box){min.x, min.y, max.x, max.y};
}

static void follow_pointer(finder *own, const app *self) {
    const camera *eye = &self->doc->camera;
    point pointer = self->pointer.is_known ? self->pointer.in_pane : place_in_pane(eye, first_end);
    if (own->has_asked && self->doc->changes & CHANGED_ALL_BOXES) {
        own->has_start = false;
        own->has_end = false;
    }
    own->has_asked = true;
    if (!own->has_start) {
        own->query.start = unproject(eye, place_in_pane(eye, first_start));
    }
    if (own->is_dragging) {
        pointer = (point){(pointer.x + own->pressed_at.x) / 2, (pointer.y + own->pressed_at.y) / 2};
    }
    if (!own->has_end) {
        own->query.at = unproject(eye, pointer);
    }
    own->query.region = region_around(own->query.at, size_of_region(own, eye));
    const double mover_side = (double)eye->height / MOVERS_IN_HEIGHT / camera_transform(eye).scale;
    own->query.mover = square_around(own->query.start, (float)(mover_side / 2));
}

/* In a guide the region stays where it is put, so that the pointer can go to the panel. Its size is
 * a share of the world's, so that it finds the same boxes in any window. */
static void stay_at_start(finder *own, bp_box world_area) {
    bp_point centre = own->query.start;
    if (!own->has_start) {
        centre.x = world_area.max_x * (float)first_start.x;
        centre.y = world_area.max_y * (float)first_start.y;
    }
    const float length = world_area.max_y / REGIONS_IN_HEIGHT;
    own->query.region = square_around(centre, length / 2);
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    finder *own = state;
    const document *doc = self->doc;
    if (is_in_guide(self)) {
        stay_at_start(own, doc->drawing.boxes.bounds);
    } else {
        follow_pointer(own, self);
    }
    for (size_t i = 0; i < doc->pane_count; i++) {
        const bp_status status =
            ask_pane(&own->query, &doc->panes[i], doc->drawing.boxes.count, &own->in[i]);
        if (status != BP_OK) {
            return status;
        }
    }
    return BP_OK;
}

static void close_finder(void *state, app *self) {
    (void)self;
    finder *own = state;
    for (size_t i = 0; i < MAX_PANES; i++) {
        free(own->in[i].checked);
    }
}

size_t boxes_checked(const app *self) {
    const finder *own = tool_state(self, &find_tool);
    return own ? own->in[0].checked_count : 0;
}

size_t boxes_found(const app *self) {
    const finder *own = tool_state(self, &find_tool);
    return own ? own->in[0].found_count : 0;
}

/* ---- Input ---- */

/* A press puts the start of a ray or a cast there, and a drag sizes the region. */
static bool on_pointer(void *state, app *self, gesture made) {
    finder *own = state;
    const point at = self->pointer.in_pane;
    if (is_in_guide(self)) {
        if (made == GESTURE_PRESS || made == GESTURE_DRAG) {
            own->query.start = unproject(&self->doc->camera, at);
            own->has_start = true;
        }
        return false; /* the guide is told too */
    }
    own->has_end = false;
    if (made == GESTURE_PRESS) {
        own->pressed_at = at;
        own->query.start = unproject(&self->doc->camera, at);
        own->has_start = own->query.kind != QUERY_REGION;
    }
    /* After a release, the region stays as it was dragged out until the pointer moves on. */
    if (made == GESTURE_DRAG && own->query.kind == QUERY_REGION) {
        const double scale = camera_transform(&self->doc->camera).scale;
        own->region_size =
            to_finite_point((point){fmax(fabs(at.x - own->pressed_at.x), 1) / scale,
                                    fmax(fabs(at.y - own->pressed_at.y), 1) / scale});
        own->is_dragging = true;
    } else if (made != GESTURE_RELEASE) {
        own->is_dragging = false;
    }
    return true;
}

/* Past the last kind, the tool closes. */
static void choose_kind(app *self, int kind) {
    if (kind == QUERY_KINDS) {
        close_slot(self, SLOT_MODE);
        return;
    }
    finder *own = tool_state(self, &find_tool);
    own->query.kind = (query_kind)kind;
    own->is_dragging = false;
}

COMMAND(next_kind) {
    const finder *own = tool_state(self, &find_tool);
    choose_kind(self, (int)own->query.kind + 1);
}

static const command commands[] = {{.key = "F", .run = next_kind}, {0}};

/* ---- Widgets ---- */

static const struct {
    const char *name, *title, *hint;
} kinds[QUERY_KINDS] = {
    [QUERY_REGION] = {"region", "Region", "Which boxes touch this region? Drag to size it."},
    [QUERY_RAY] = {"ray", "Ray", "Which box does this ray hit first? Click to move its start."},
    [QUERY_NEAREST] = {"nearest", "Nearest", "Which five boxes are nearest to the pointer?"},
    [QUERY_CAST] = {"cast", "Box cast",
                    "Where does this sliding box stop? Click to move its start."}};

static void add_figure_hint(const finder *own, app *self, rect *room) {
    const query_work *work = &own->in[self->doc->focus];
    short_string answer = format("This method has no queries.");
    if (work->was_asked) {
        answer = format("Found %s.", format_count(work->found_count, "box", "boxes").text);
    }
    const int lines = room->w < self->ui.theme->notice_width ? 2 : 1;
    add_figure_text(self, room, lines,
                    format("%s %s", kinds[own->query.kind].hint, answer.text).text);
}

static uint64_t count_checks(const void *state, size_t index) {
    const finder *own = state;
    return own->in[index].was_asked ? own->in[index].checked_count : 0;
}

static void add_panels(const void *state, app *self, rect *room) {
    if (is_in_guide(self)) {
        return;
    }
    const finder *own = state;
    if (self->is_figure) {
        add_figure_hint(own, self, room);
        return;
    }
    const query_kind chosen = own->query.kind;
    rect row = begin_toolbar(self, *room, &find_tool);
    for (query_kind kind = 0; kind < QUERY_KINDS; kind++) {
        const button choice = {.name = kinds[kind].name,
                               .title = kinds[kind].title,
                               .look = kind == chosen ? BUTTON_SOLID : BUTTON_PLAIN};
        if (add_button(self, &row, &choice)) {
            queue_command(self, choose_kind, (int)kind);
        }
    }
    const char *key_action = chosen + 1 < QUERY_KINDS ? "goes to the next query" : "closes Find";
    end_toolbar(self, room, format("%s F %s.", kinds[chosen].hint, key_action).text);
}

static void add_card_rows(const void *state, app *self, size_t index) {
    const finder *own = state;
    const query_work *work = &own->in[index];
    const theme *look = self->ui.theme;
    if (!work->was_asked) {
        add_note(self, NO_ICON, look->bad, "No queries",
                 "This method only finds pairs. Choose another.");
        return;
    }
    const short_string title =
        format("Found %s", format_count(work->found_count, "box", "boxes").text);
    const short_string text =
        format("It visited %s, and checked %s of %s boxes. The rest are dimmed.",
               format_count(work->cell_count, "cell", "cells").text,
               format_number(work->checked_count).text,
               format_number(self->doc->drawing.boxes.count).text);
    add_note(self, NO_ICON, look->good, title.text, text.text);
}

/* ---- In a view ---- */

/* QUERY_KINDS if there is none. No name means the first. */
static query_kind kind_named(const char *name) {
    query_kind kind = QUERY_REGION;
    while (name[0] && kind < QUERY_KINDS && strcmp(kinds[kind].name, name) != 0) {
        kind++;
    }
    return kind;
}

static bool check_view(const view *wanted, message *error) {
    if (kind_named(wanted->query.text) == QUERY_KINDS) {
        return refuse_view_word("query", wanted->query.text,
                                "choose from region, ray, nearest, cast", error);
    }
    return true;
}

static void read_view(void *state, app *self, const view *wanted) {
    finder *own = state;
    const document *doc = self->doc;
    if (!is_in_guide(self)) {
        own->query.kind = kind_named(wanted->query.text);
    }
    if (wanted->query_start.is_given) {
        own->query.start = to_finite_point(point_in_world(doc, wanted->query_start));
        own->has_start = true;
    }
    if (wanted->query_end.is_given) {
        own->query.at = to_finite_point(point_in_world(doc, wanted->query_end));
        own->has_end = true;
    }
    if (wanted->region_size.is_given) {
        const point size = wanted->region_size.at;
        own->region_size = to_finite_point((point){fabs(size.x), fabs(size.y)});
    }
}

static point with_few_digits(bp_point at) {
    return (point){float_to_decimal(at.x, 0), float_to_decimal(at.y, 0)};
}

/* Places that the user has not chosen are written too, as they depend on the window's size. */
static void write_view(const void *state, const document *doc, view *described) {
    const finder *own = state;
    const query_kind kind = own->query.kind;
    const bool uses_start = kind == QUERY_RAY || kind == QUERY_CAST;
    if (kind != QUERY_REGION) {
        described->query = format("%s", kinds[kind].name);
    }
    if (own->has_start || (own->has_asked && uses_start)) {
        described->query_start = point_for_view(doc, with_few_digits(own->query.start));
    }
    if (own->has_end || own->has_asked) {
        described->query_end = point_for_view(doc, with_few_digits(own->query.at));
    }
    if (own->region_size.x > 0 || (own->has_asked && kind == QUERY_REGION)) {
        const point size = with_few_digits(size_of_region(own, &doc->camera));
        described->region_size = (optional_point){.is_given = true, .at = size};
    }
}

/* ---- Paint ---- */

static void dim_the_rest(const void *state, viewport *port) {
    const finder *own = state;
    const query_work *work = &own->in[port->index];
    port->lit = work->was_asked ? work->checked : NULL;
}

/* A cell is filled only if the query entered none of its children, which would come next. */
static void paint_visited(const void *state, const viewport *port) {
    const finder *own = state;
    const query_work *work = &own->in[port->index];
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
        if (!has_entered_child && (cell->load > 0 || fills_empty_cells)) {
            const rect area = project_box(port, &cell->box);
            blend_rect(&port->canvas, area, look->accent, look->tool_opacities.visited_cell);
            outline_cell_area(port, area, 1, border);
            pixels_left -= (int64_t)area.w * area.h;
        }
    }
}

/* A rounded triangle whose corners are all at one point is a disc. */
static void paint_dot(const viewport *port, point at) {
    const point corners[] = {at, at, at};
    draw_triangle(&port->canvas, corners, DOT_RADIUS * port->line_width, port->theme->accent);
}

/* The ray is solid as far as its hit, where a short line shows the normal. */
static void paint_ray(const query *asked, const query_work *work, const viewport *port) {
    const theme *look = port->theme;
    const point start = project(&port->projection, asked->start.x, asked->start.y);
    const point stop = project(&port->projection, work->hit.point.x, work->hit.point.y);
    const point end = project(&port->projection, asked->at.x, asked->at.y);
    const double length = NORMAL_LENGTH * port->screen.scale;
    const point normal_end = {stop.x + length * work->hit.normal.x,
                              stop.y + length * work->hit.normal.y};
    const double width = ray_width * port->line_width;
    draw_dashed_line(&port->canvas, stop, end, port->line_width, look->accent);
    draw_line(&port->canvas, start, stop, width, look->accent, 1);
    draw_line(&port->canvas, stop, normal_end, width, look->good, 1);
    paint_dot(port, start);
}

static void paint_nearest(const query *asked, const query_work *work, const viewport *port) {
    const point at = project(&port->projection, asked->at.x, asked->at.y);
    const double radius = work->found_count > 0 ? work->radius * port->projection.scale : 0;
    paint_dot(port, at);
    draw_ring(&port->canvas, at, radius, QUERY_LINE_WIDTH * port->line_width, port->theme->accent);
}

static void paint_query(const void *state, const viewport *port) {
    const finder *own = state;
    const query *asked = &own->query;
    const query_work *work = &own->in[port->index];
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
        outline_cell_area(port, project_box(port, &asked->mover), 1, accent);
        outline_cell_area(port, project_box(port, &work->stopped), QUERY_LINE_WIDTH, accent);
    }
}

const tool find_tool = {.name = "find",
                        .key = "F",
                        .title = "Find",
                        .tooltip = "Ask about one place: a region, a ray, the nearest boxes.",
                        .section = SECTION_BAR,
                        .slot = SLOT_MODE,
                        .state_size = sizeof(finder),
                        .commands = commands,
                        .check_view = check_view,
                        .read_view = read_view,
                        .write_view = write_view,
                        .on_pointer = on_pointer,
                        .add_panels = add_panels,
                        .add_card_rows = add_card_rows,
                        .count_checks = count_checks,
                        .update = update,
                        .close = close_finder,
                        .adjust_viewport = dim_the_rest,
                        .paint_under_boxes = paint_visited,
                        .paint_over_boxes = paint_query};
