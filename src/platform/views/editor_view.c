/* The box that the hand has, or would have, with a handle on each corner. */
#include "editor.h"
#include "marks.h"

static void draw_handles(const void *tool, const viewport *port) {
    const editor *self = tool;
    const painter *brush = &port->brush;
    if (self->box == BP_NONE) {
        return;
    }
    rect area = project_box(&port->seen, &port->boxes->boxes[self->box], &brush->page);
    outline(&brush->page, grown(area, 2 * brush->hair), 2 * brush->hair, INK);
    for (int corner = 0; corner < 4; corner++) {
        int out = min_int(area.w, area.h) < 24 * brush->hair ? 2 * brush->hair : 0;
        rect handle = {corner % 2 ? area.x + area.w + out : area.x - out,
                       corner / 2 ? area.y + area.h + out : area.y - out, 0, 0};
        fill(&brush->page, grown(handle, (out ? 3 : 4) * brush->hair), INK);
        fill(&brush->page, grown(handle, (out ? 2 : 3) * brush->hair),
             self->grip == GRIP_CORNER ? INK : PANEL);
    }
}

static status_line describe(const void *tool, const viewport *port) {
    const editor *self = tool;
    if (port->index > 0 || lab_is_open(port->state, TOOL_LESSON)) {
        return (status_line){0};
    }
    if (self->box == BP_NONE) {
        return (status_line){
            MUTED, format("edit"),
            format("drag a box or its corner; drag on the ground to draw; right-click deletes")};
    }
    const bp_box *box = &port->boxes->boxes[self->box];
    return (status_line){MUTED, describe_box(port, self->box),
                         format("%.4g by %.4g at %s, %s", (double)box->max_x - box->min_x,
                                (double)box->max_y - box->min_y,
                                file_coordinate(port->boxes, 0, box->min_x).text,
                                file_coordinate(port->boxes, 1, box->min_y).text)};
}

const tool_view editor_view = {.draw_marks = draw_handles, .status = describe};
