/* A query, the cells that it entered, the boxes that it checked, and those that it found. */
#include "marks.h"
#include "query.h"

static size_t at_most(size_t count, size_t most) {
    return count < most ? count : most;
}

/* A parent is entered before its children, and only the last of a line of them is filled. */
static void draw_visited(const void *tool, const viewport *port) {
    const query_work *work = &((const query *)tool)->in[port->index];
    const painter *brush = &port->brush;
    const size_t count = at_most(work->cell_count, MAX_VISITED);
    int64_t pixels_left = 8 * (int64_t)brush->page.width * brush->page.height;
    for (size_t i = 0; i < count && pixels_left > 0; i++) {
        rect area = project_box(&port->seen, &work->cells[i].box, &brush->page);
        bool is_last = i + 1 == count || work->cells[i + 1].depth <= work->cells[i].depth;
        if (is_last && (work->cells[i].load > 0 ||
                        port->shown->config.method->structure != STRUCTURE_BOUNDS)) {
            tint(&brush->page, area, VISITED, 0.7);
            pixels_left -= (int64_t)area.w * area.h;
        }
    }
    for (size_t i = 0; i < count; i++) {
        rect area = project_box(&port->seen, &work->cells[i].box, &brush->page);
        outline(&brush->page, (rect){area.x, area.y, area.w + brush->hair, area.h + brush->hair},
                brush->hair, ASKED);
    }
}

static void draw_ray(const query *self, const query_work *work, const viewport *port) {
    const painter *brush = &port->brush;
    point start = project(&port->seen, self->start.x, self->start.y);
    point stop = project(&port->seen, work->hit.point.x, work->hit.point.y);
    dashed_stroke(&brush->page, stop, project(&port->seen, self->at.x, self->at.y), 2 * brush->hair,
                  ASKED);
    stroke(&brush->page, start, stop, 3 * brush->hair, ASKED, 1);
    ring(&brush->page, start, 2.5 * brush->hair, 5 * brush->hair, ASKED);
    point tip = {stop.x + 2.5 * brush->unit * work->hit.normal.x,
                 stop.y + 2.5 * brush->unit * work->hit.normal.y};
    stroke(&brush->page, stop, tip, 3 * brush->hair, GOOD, 1);
}

/* The mover where it starts and where it stops, joined at the two corners that edge its path. */
static void draw_cast(const query *self, const query_work *work, const viewport *port) {
    const painter *brush = &port->brush;
    const bp_box *ends[2] = {&self->mover, &work->stopped};
    const bool runs_down = (self->at.x > self->start.x) == (self->at.y > self->start.y);
    for (size_t i = 0; i < 2; i++) {
        point corners[2];
        for (size_t end = 0; end < 2; end++) {
            corners[end] = project(&port->seen, i ? ends[end]->max_x : ends[end]->min_x,
                                   (i == 1) == runs_down ? ends[end]->min_y : ends[end]->max_y);
        }
        stroke(&brush->page, corners[0], corners[1], brush->hair, ASKED, 1);
        outline(&brush->page, project_box(&port->seen, ends[i], &brush->page),
                (2 + (int)i) * brush->hair, ASKED);
    }
    draw_ray(self, work, port);
}

static void draw_query(const void *tool, const viewport *port) {
    const query *self = tool;
    const query_work *work = &self->in[port->index];
    const painter *brush = &port->brush;
    if (!work->was_asked) {
        return;
    }
    for (size_t i = 0; i < at_most(work->checked_count, MAX_MARKED); i++) {
        rect area = project_box(&port->seen, &port->boxes->boxes[work->checked[i]], &brush->page);
        outline(&brush->page, grown(area, 3 * brush->hair), brush->hair, INK);
    }
    for (size_t i = 0; i < at_most(work->found_count, MAX_MARKED); i++) {
        rect area = project_box(&port->seen, &port->boxes->boxes[work->found[i]], &brush->page);
        outline(&brush->page, grown(area, 4 * brush->hair), 3 * brush->hair, GOOD);
    }
    if (self->kind == QUERY_REGION) {
        outline(&brush->page, project_box(&port->seen, &self->region, &brush->page),
                3 * brush->hair, ASKED);
    } else if (self->kind == QUERY_RAY) {
        draw_ray(self, work, port);
    } else if (self->kind == QUERY_CAST) {
        draw_cast(self, work, port);
    } else {
        point at = project(&port->seen, self->at.x, self->at.y);
        ring(&brush->page, at, 2 * brush->hair, 4 * brush->hair, ASKED);
        ring(&brush->page, at, work->found_count ? work->radius * port->seen.scale : 0,
             2 * brush->hair, ASKED);
    }
}

static status_line describe(const void *tool, const viewport *port) {
    static const char *const names[QUERY_KINDS][2] = {
        [QUERY_REGION] = {"region", "; drag to size it"},
        [QUERY_RAY] = {"ray", "; click to move its start"},
        [QUERY_NEAREST] = {"nearest", ""},
        [QUERY_CAST] = {"box cast", "; click to move its start"}};
    const query *self = tool;
    const query_work *work = &self->in[port->index];
    short_string label = format("%s", names[self->kind][0]);
    if (!work->was_asked) {
        return (status_line){
            ALERT, label,
            format("%s only finds pairs; choose another method", port->shown->config.method->name)};
    }
    return (status_line){ASKED, label,
                         format("visited %s, checked %s of %s, found %s%s",
                                format_count(work->cell_count, "cell", "cells").text,
                                format_number(work->checked_count).text,
                                format_number(port->boxes->count).text,
                                format_number(work->found_count).text,
                                port->state->pane_count > 1 ? "" : names[self->kind][1])};
}

const tool_view query_view = {
    .draw_under_boxes = draw_visited, .draw_marks = draw_query, .status = describe};
