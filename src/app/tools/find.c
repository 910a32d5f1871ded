/* Find: a query that follows the pointer, and what each pane's method did to answer it. */
#include "find.h"
#include "bits.h"
#include "box_descriptions.h"
#include "card.h"
#include "decimal.h"
#include "device.h"
#include "document_view.h"
#include "figure.h"
#include "find_paint.h"
#include "find_state.h"
#include "panels.h"
#include "tool_list.h"
#include "view_fields.h"

#include <float.h>
#include <math.h>

/* Where a query starts and ends until the user places it, as shares of the pane's width and
 * height. */
static const point default_start = {0.3, 0.7};
static const point default_end = {0.6, 0.4};

/* Where the region starts in a guide, as shares of the world's size. In the lesson it reaches one
 * box from there, and is far enough from that box's centre for the check's line to show. */
static const point start_in_guide = {0.235, 0.625};

/* By default the region's side is a sixth of the pane's height. The side of the box that is cast is
 * a twentieth of that height. */
enum { REGIONS_IN_HEIGHT = 6, MOVERS_IN_HEIGHT = 20 };

static const struct {
    const char *name, *title;
    device_text hint;
    const char *keys; /* what the keys do while the boxes have the focus */
} kinds[QUERY_KINDS] = {
    [QUERY_REGION] =
        {.name = "region",
         .title = "Region",
         .hint = {.mouse = "Which boxes touch this region? Drag to size it.",
                  .finger = "Which boxes touch this region? Tap to move it, or drag to size it.",
                  .keys = "Which boxes touch this region? Tab to the boxes to move it."},
         .keys = "Arrows move the region, and resize it with Shift."},
    [QUERY_RAY] =
        {.name = "ray",
         .title = "Ray",
         .hint = {.mouse = "Which box does this ray hit first? Click to move its start.",
                  .finger = "Which box does this ray hit first? Tap its start, and then its end.",
                  .keys = "Which box does this ray hit first? Tab to the boxes to aim it."},
         .keys = "Arrows move the ray's end, and its start with Shift."},
    [QUERY_NEAREST] =
        {.name = "nearest",
         .title = "Nearest",
         .hint = {.mouse = "Which five boxes are nearest to the pointer?",
                  .finger = "Which five boxes are nearest to the dot? Tap to move it.",
                  .keys = "Which five boxes are nearest to the dot? Tab to the boxes to move it."},
         .keys = "Arrows move the dot."},
    [QUERY_CAST] = {
        .name = "cast",
        .title = "Box cast",
        .hint = {.mouse = "Where does this sliding box stop? Click to move its start.",
                 .finger = "Where does this sliding box stop? Tap its start, and then its end.",
                 .keys = "Where does this sliding box stop? Tab to the boxes to aim it."},
        .keys = "Arrows move the end of the slide, and its start with Shift."}};

/* ---- Detect ---- */

static bp_box square_around(bp_point centre, float half_side) {
    return (bp_box){centre.x - half_side, centre.y - half_side, centre.x + half_side,
                    centre.y + half_side};
}

static point place_in_pane(const camera *eye, point shares) {
    return (point){eye->width * shares.x, eye->height * shares.y};
}

bp_point to_finite_point(point position) {
    return (bp_point){(float)clamp(position.x, -FLT_MAX, FLT_MAX),
                      (float)clamp(position.y, -FLT_MAX, FLT_MAX)};
}

bp_point size_of_region(const find_state *find, const camera *eye) {
    if (find->region_size.x > 0) {
        return find->region_size;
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

static void follow_pointer(find_state *find, const app *self) {
    const camera *eye = &self->doc->camera;
    /* A finger's last place may be the ray's start, which would leave the ray no length. */
    const bool is_aimed_by_taps = self->ui.uses_touch && has_two_ends(find->query.kind);
    point pointer = place_in_pane(eye, default_end);
    if (self->pointer.is_known && !is_aimed_by_taps) {
        pointer = self->pointer.in_pane;
    }
    const bool has_new_boxes = self->doc->changes & CHANGED_ALL_BOXES;
    if (find->was_placed && has_new_boxes) {
        find->has_start = false;
        find->has_end = false;
        find->awaits_end = false;
    }
    find->was_placed = true;
    if (!find->has_start) {
        find->query.start = unproject(eye, place_in_pane(eye, default_start));
    }
    if (find->is_dragging) {
        /* The region is centred halfway between the press and the pointer. */
        pointer.x = (pointer.x + find->pressed_at.x) / 2;
        pointer.y = (pointer.y + find->pressed_at.y) / 2;
    }
    if (!find->has_end) {
        find->query.end = unproject(eye, pointer);
    }
    find->query.region = region_around(find->query.end, size_of_region(find, eye));
    const double mover_side = (double)eye->height / MOVERS_IN_HEIGHT / camera_transform(eye).scale;
    find->query.mover = square_around(find->query.start, (float)(mover_side / 2));
}

/* In a guide, such as the lesson, the region stays where it is put, so that the pointer can go to
 * the panel. Its size is a share of the world's, so that it finds the same boxes in any window. */
static void stay_at_start(find_state *find, bp_box world_area) {
    if (!find->has_start) {
        find->query.start.x = world_area.max_x * (float)start_in_guide.x;
        find->query.start.y = world_area.max_y * (float)start_in_guide.y;
    }
    const float length = world_area.max_y / REGIONS_IN_HEIGHT;
    find->query.region = square_around(find->query.start, length / 2);
}

void place_query(find_state *find, const app *self) {
    if (is_in_guide(self)) {
        stay_at_start(find, self->doc->drawing.boxes.bounds);
    } else {
        follow_pointer(find, self);
    }
}

static short_string describe_query(const find_state *find, const app *self) {
    const world *boxes = &self->doc->drawing.boxes;
    const query *asked = &find->query;
    const char *title = kinds[asked->kind].title;
    const short_string start = describe_point(boxes, asked->start);
    const short_string end = describe_point(boxes, asked->end);
    if (has_two_ends(asked->kind)) {
        return format("%s from %s to %s.", title, start.text, end.text);
    }
    if (asked->kind == QUERY_NEAREST) {
        return format("%s to %s.", title, end.text);
    }
    return format("%s of %s around %s.", title, describe_size(asked->region).text,
                  is_in_guide(self) ? start.text : end.text);
}

/* The sentence names boxes, so it is made in the update, while the list of them is fresh. */
static message describe_answer(const find_state *find, const app *self) {
    const query_work *work = &find->work[self->doc->focus];
    const short_string asked = describe_query(find, self);
    message text;
    if (!work->was_asked) {
        set_message(&text, "%s This method has no queries.", asked.text);
    } else if (are_boxes_moving(self)) {
        set_message(&text, "%s Pause to learn what it finds.", asked.text);
    } else {
        const message found = name_boxes(&self->doc->drawing.boxes, work->found, work->found_count);
        set_message(&text, "%s It finds %s.", asked.text, found.text);
    }
    return text;
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    find_state *find = state;
    const document *doc = self->doc;
    place_query(find, self);
    for (size_t i = 0; i < doc->pane_count; i++) {
        const bp_status status =
            ask_pane(&find->query, &doc->panes[i], doc->drawing.boxes.count, &find->work[i]);
        if (status != BP_OK) {
            return status;
        }
    }
    find->description = describe_answer(find, self);
    return BP_OK;
}

static void close_finder(void *state, app *self) {
    (void)self;
    find_state *find = state;
    for (size_t i = 0; i < MAX_PANES; i++) {
        free(find->work[i].checked);
    }
}

size_t boxes_checked(const app *self) {
    const find_state *find = tool_state(self, &find_tool);
    return find ? find->work[0].checked_count : 0;
}

size_t boxes_found(const app *self) {
    const find_state *find = tool_state(self, &find_tool);
    return find ? find->work[0].found_count : 0;
}

bp_box queried_region(const app *self) {
    const find_state *find = tool_state(self, &find_tool);
    return find->query.region;
}

bool was_box_checked(const app *self, size_t box) {
    const find_state *find = tool_state(self, &find_tool);
    return find->work[0].was_asked && has_bit(find->work[0].checked, box);
}

/* ---- Input ---- */

/* Switches to a kind of query. If `kind` is QUERY_KINDS, which follows the last, Find closes. */
static void choose_kind(app *self, int kind) {
    if (kind == QUERY_KINDS) {
        close_slot(self, SLOT_MODE);
        return;
    }
    find_state *find = tool_state(self, &find_tool);
    find->query.kind = (query_kind)kind;
    find->awaits_end = false;
    find->is_dragging = false;
}

COMMAND(next_kind) {
    const find_state *find = tool_state(self, &find_tool);
    choose_kind(self, (int)find->query.kind + 1);
}

static const command commands[] = {{.key = "F", .run = next_kind}, {0}};

/* ---- Widgets ---- */

static const char *hint_for(const find_state *find, const app *self) {
    if (find->awaits_end && device_in_use(&self->ui) == DEVICE_FINGER) {
        return "Now tap where it should end.";
    }
    return text_for_device(&self->ui, kinds[find->query.kind].hint);
}

static const char *list_keys(const void *state, const app *self) {
    const find_state *find = state;
    return is_in_guide(self) ? "Arrows move the square." : kinds[find->query.kind].keys;
}

static message describe_picture(const void *state, const app *self) {
    (void)self;
    const find_state *find = state;
    return find->description;
}

static void add_figure_hint(const find_state *find, app *self, rect *room) {
    const query_work *work = &find->work[self->doc->focus];
    short_string answer = format("This method has no queries.");
    if (work->was_asked) {
        answer = format("Found %s.", format_count(work->found_count, "box", "boxes").text);
    }
    const bool is_narrow = room->w < self->ui.theme->notice_width;
    const int lines = is_narrow ? 2 : 1;
    add_figure_text(self, room, lines, format("%s %s", hint_for(find, self), answer.text).text);
}

static uint64_t count_checks(const void *state, size_t index) {
    const find_state *find = state;
    const query_work *work = &find->work[index];
    return work->was_asked ? work->checked_count : 0;
}

static void add_panels(const void *state, app *self, rect *room) {
    if (is_in_guide(self)) {
        return;
    }
    const find_state *find = state;
    if (self->is_figure) {
        add_figure_hint(find, self, room);
        return;
    }
    const query_kind chosen = find->query.kind;
    rect row = begin_toolbar(self, *room, &find_tool);
    for (query_kind kind = 0; kind < QUERY_KINDS; kind++) {
        const button choice = {.name = kinds[kind].name,
                               .title = kinds[kind].title,
                               .look = kind == chosen ? BUTTON_SOLID : BUTTON_PLAIN};
        if (add_button(self, &row, &choice)) {
            queue_command(self, choose_kind, (int)kind);
        }
    }
    if (!self->ui.shows_keys) {
        end_toolbar(self, room, hint_for(find, self));
        return;
    }
    const bool is_last_kind = chosen + 1 == QUERY_KINDS;
    const char *key_action = is_last_kind ? "closes Find" : "goes to the next query";
    end_toolbar(self, room, format("%s F %s.", hint_for(find, self), key_action).text);
}

static void add_card_rows(const void *state, app *self, size_t index) {
    const find_state *find = state;
    const query_work *work = &find->work[index];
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

/* Returns QUERY_KINDS for an unknown name. An empty name means the region. */
static query_kind kind_named(const char *name) {
    if (name[0] == '\0') {
        return QUERY_REGION;
    }
    for (query_kind kind = 0; kind < QUERY_KINDS; kind++) {
        if (strcmp(kinds[kind].name, name) == 0) {
            return kind;
        }
    }
    return QUERY_KINDS;
}

static bool check_view(const view *wanted, message *error) {
    if (kind_named(wanted->query.text) == QUERY_KINDS) {
        return refuse_view_word("query", wanted->query.text,
                                "choose from region, ray, nearest, cast", error);
    }
    return true;
}

static void read_view(void *state, app *self, const view *wanted) {
    find_state *find = state;
    const document *doc = self->doc;
    if (!is_in_guide(self)) {
        find->query.kind = kind_named(wanted->query.text);
    }
    if (wanted->query_start.is_given) {
        find->query.start = to_finite_point(point_in_world(doc, wanted->query_start));
        find->has_start = true;
    }
    if (wanted->query_end.is_given) {
        find->query.end = to_finite_point(point_in_world(doc, wanted->query_end));
        find->has_end = true;
    }
    if (wanted->region_size.is_given) {
        const point size = wanted->region_size.at;
        find->region_size = to_finite_point((point){fabs(size.x), fabs(size.y)});
    }
}

static point with_few_digits(bp_point position) {
    return (point){float_to_decimal(position.x, /*origin=*/0),
                   float_to_decimal(position.y, /*origin=*/0)};
}

/* Writes the query into a view. Default positions and sizes are written too, because they depend on
 * the window's size and would differ in another window. */
static void write_view(const void *state, const document *doc, view *described) {
    const find_state *find = state;
    const query_kind kind = find->query.kind;
    if (kind != QUERY_REGION) {
        described->query = format("%s", kinds[kind].name);
    }
    const bool shows_start = find->was_placed && has_two_ends(kind);
    if (find->has_start || shows_start) {
        described->query_start = point_for_view(doc, with_few_digits(find->query.start));
    }
    if (find->has_end || find->was_placed) {
        described->query_end = point_for_view(doc, with_few_digits(find->query.end));
    }
    const bool has_chosen_size = find->region_size.x > 0;
    const bool shows_region = find->was_placed && kind == QUERY_REGION;
    if (has_chosen_size || shows_region) {
        const point size = with_few_digits(size_of_region(find, &doc->camera));
        described->region_size = (optional_point){.is_given = true, .at = size};
    }
}

/* ---- Paint ---- */

static void dim_unchecked_boxes(const void *state, viewport *port) {
    const find_state *find = state;
    const query_work *work = &find->work[port->index];
    port->lit = work->was_asked ? work->checked : NULL;
}

static void paint_under_boxes(const void *state, const viewport *port) {
    const find_state *find = state;
    paint_visited_cells(&find->work[port->index], port);
}

static void paint_over_boxes(const void *state, const viewport *port) {
    const find_state *find = state;
    paint_query(&find->query, &find->work[port->index], port);
}

const tool find_tool = {.name = "find",
                        .key = "F",
                        .title = "Find",
                        .tooltip = "Ask about one place: a region, a ray, the nearest boxes.",
                        .section = SECTION_BAR,
                        .slot = SLOT_MODE,
                        .state_size = sizeof(find_state),
                        .commands = commands,
                        .check_view = check_view,
                        .read_view = read_view,
                        .write_view = write_view,
                        .on_pointer = aim_by_pointer,
                        .on_boxes_key = aim_by_key,
                        .list_boxes_keys = list_keys,
                        .describe_picture = describe_picture,
                        .add_panels = add_panels,
                        .add_card_rows = add_card_rows,
                        .count_checks = count_checks,
                        .update = update,
                        .close = close_finder,
                        .adjust_viewport = dim_unchecked_boxes,
                        .paint_under_boxes = paint_under_boxes,
                        .paint_over_boxes = paint_over_boxes};
