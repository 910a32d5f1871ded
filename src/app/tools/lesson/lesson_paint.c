/* What the lesson adds to the picture: the things that its sentences point at. */
#include "find.h"
#include "label_layout.h"
#include "lesson_geometry.h"
#include "lesson_parts.h"
#include "tool_list.h"

/* With more boxes than this, the cells' counts would crowd the boxes' numbers. */
enum { MAX_BOXES_WITH_COUNTS = 8 };

enum { POINT_RING_RADIUS = 3, TARGET_RING_RADIUS = 12, FRAME_WIDTH = 2 };

/* A ring on two boxes is large enough to go around their numbers, which would hide a small ring. */
enum { PAIR_RING_RADIUS = 28 };

/* Labels and their lines stay this far from the centre of a point's ring. */
enum { POINT_CLEARANCE = 9 };

/* On the page that has points, they are its first boxes, and share one tag. */
enum { POINT_COUNT = 3 };

static rect area_around_point(const viewport *port, point centre) {
    const rect middle = {.x = to_pixel(centre.x, port->canvas.width),
                         .y = to_pixel(centre.y, port->canvas.height)};
    return grow(middle, (int)(POINT_CLEARANCE * port->screen.scale));
}

static bool shows_points(const lesson_state *lesson, const viewport *port) {
    return lesson->page->has_points && port->boxes->count >= POINT_COUNT;
}

void adjust_lesson_viewport(const void *state, viewport *port) {
    const lesson_state *lesson = state;
    port->shows_numbers = port->boxes->count <= FEW_BOXES && !lesson->page->hides_numbers;
    port->hides_cell_counts =
        port->boxes->count > MAX_BOXES_WITH_COUNTS || lesson->page->has_points;
    if (lesson->page->mode == &find_tool) {
        port->reserved_area = area_around_point(port, project_centre(port, &lesson->region));
    }
    if (shows_points(lesson, port)) {
        port->first_labelled_box = POINT_COUNT;
    }
}

/* The tag is halfway to the world's top left corner, in a cell that never splits. */
static void paint_points(const viewport *port) {
    const point in_world = middle_of_box(port->boxes->boxes[0]);
    const point place = project(&port->projection, in_world.x, in_world.y);
    const point tag = project(&port->projection, in_world.x / 2, in_world.y / 2);
    paint_leader(port, area_around_point(port, tag), area_around_point(port, place),
                 port->theme->dim);
    paint_tag(port, tag, port->theme->text, "0, 1, 2");
    paint_ring(port, place, POINT_RING_RADIUS, port->theme->red);
}

typedef enum check_result { CHECK_MISSED, CHECK_HIT } check_result;

/* Paints a line from the centre of the query's region to each box whose check had the result
 * `wanted`. */
static void paint_query_checks(const lesson_state *lesson, const viewport *port,
                               check_result wanted) {
    const theme *look = port->theme;
    const bp_point centre = {(lesson->region.min_x + lesson->region.max_x) / 2,
                             (lesson->region.min_y + lesson->region.max_y) / 2};
    for (size_t i = 0; i < port->boxes->count && i < MAX_PAGE_BOXES; i++) {
        const bp_box box = port->boxes->boxes[i];
        const bool is_hit = do_overlap(lesson->region, box);
        const check_result result = is_hit ? CHECK_HIT : CHECK_MISSED;
        if (!lesson->was_checked[i] || result != wanted) {
            continue;
        }
        /* paint_check joins two boxes of a world, so the line's ends are made into a world. */
        bp_box ends[] = {{centre.x, centre.y, centre.x, centre.y}, box};
        viewport of_ends = *port;
        of_ends.boxes = &(world){.count = COUNT_OF(ends), .boxes = ends};
        const check_line line = {.a = 0, .b = 1, .is_hit = is_hit};
        paint_check(&of_ends, line, is_hit ? look->text : look->dim, /*opacity=*/1);
    }
}

void paint_under_lesson_boxes(const void *state, const viewport *port) {
    paint_query_checks(state, port, CHECK_MISSED);
}

void paint_over_lesson_boxes(const void *state, const viewport *port) {
    const lesson_state *lesson = state;
    const theme *look = port->theme;
    const judgement *judged = &lesson->judged;
    paint_query_checks(lesson, port, CHECK_HIT);
    if (lesson->page->mode == &find_tool) {
        paint_ring(port, project_centre(port, &lesson->region), POINT_RING_RADIUS, look->accent);
    }
    if (shows_points(lesson, port)) {
        paint_points(port);
    }
    if (!judged->is_done && !lesson->shows_hint) {
        return;
    }
    if (judged->has_frame) {
        const rect room = grow(canvas_area(&port->canvas), -port->line_width);
        const rect frame = intersect(project_box(port, &judged->frame), room);
        outline_cell_area(port, frame, FRAME_WIDTH, look->good);
    }
    if (judged->has_ring) {
        const point centre = project(&port->projection, judged->ring.x, judged->ring.y);
        const int radius = lesson->page->mode == &find_tool ? PAIR_RING_RADIUS : TARGET_RING_RADIUS;
        paint_ring(port, centre, radius, look->good);
    }
}
