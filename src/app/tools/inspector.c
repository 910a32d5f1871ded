/* One box: where it lives in the method's structure, and a line for each of its checks. */
#include "bits.h"
#include "box_location.h"
#include "card.h"
#include "panels.h"
#include "pick.h"
#include "tool_list.h"

#include <math.h>

/* More lines than this would hide the scene; the counts go on. */
enum { MAX_LINES = 5000 };

typedef struct inspection {
    size_t
        counts[2]; /* of the boxes that it was checked against: those it missed, and those it hit */
    uint32_t others[2][MAX_LINES];
    message text;
} inspection;

typedef struct inspector {
    short_string title;
    inspection in[MAX_PANES];
} inspector;

/* Opens the inspector on the box under the pointer, or closes it if there is none. */
static void inspect_box_at_pointer(app *self) {
    document *doc = self->doc;
    const transform view = camera_transform(&doc->camera);
    const point at = {self->pointer.in_pane.x + 0.5, self->pointer.in_pane.y + 0.5};
    /* A moving box is hard to hit, so a near miss counts. */
    const uint32_t box =
        pick_box(&doc->drawing.boxes, view.origin.x + at.x / view.scale,
                 view.origin.y + at.y / view.scale, doc->camera.height / 40.0 / view.scale);
    close_slot(self, SLOT_INSPECTOR);
    inspector *own = box != BP_NONE ? open_tool(self, &inspector_tool) : NULL;
    if (own) {
        doc->selected = box;
    }
    if (own && is_frozen(self)) {
        close_slot(self, SLOT_MODE);
    }
}

static bool has_lost_its_box(const app *self) {
    return self->doc->selected == BP_NONE;
}

static void close_inspector(void *state, app *self) {
    (void)state;
    self->doc->selected = BP_NONE;
}

typedef struct check_trace {
    inspection *result;
    const document *doc;
    uint64_t *seen;
} check_trace;

static bool note_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    const check_trace *trace = user;
    const uint32_t box = trace->doc->selected;
    const uint32_t other = a == box ? b : a;
    if ((a == box) != (b == box) && !has_bit(trace->seen, other)) {
        const bool is_hit =
            outcome != BP_OUTCOME_MISS && filters_allow(&trace->doc->drawing.boxes, a, b);
        const size_t place = trace->result->counts[is_hit]++;
        set_bit(trace->seen, other);
        if (place < MAX_LINES) {
            trace->result->others[is_hit][place] = other;
        }
    }
    return true;
}

static bp_status inspect(inspection *result, const document *doc, method_instance *instance) {
    check_trace trace = {result, doc,
                         calloc(words_for_bits(doc->drawing.boxes.count), sizeof(uint64_t))};
    if (!trace.seen) {
        return BP_ERROR_MEMORY;
    }
    const short_string where = locate_box(instance, &doc->drawing.boxes, doc->selected).text;
    const bp_search search = {
        .size = sizeof search, .on_check = note_check, .user = &trace, .budget = SHARED_BUDGET};
    result->counts[0] = result->counts[1] = 0;
    const bool is_complete = instance_search(instance, &search, &(bp_counts){0}) == BP_OK;
    set_message(&result->text, "%s%sIt is checked against %s of %s, and hits %s%s.", where.text,
                where.text[0] ? ". " : "",
                format_number(result->counts[0] + result->counts[1]).text,
                format_number(doc->drawing.boxes.count - 1).text,
                result->counts[1] ? format_number(result->counts[1]).text : "none",
                is_complete ? "" : ", before the trace gives up");
    free(trace.seen);
    return BP_OK;
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    inspector *own = state;
    document *doc = self->doc;
    own->title = describe_box(&doc->drawing.boxes, doc->selected);
    bp_status status = BP_OK;
    for (size_t i = 0; status == BP_OK && i < doc->pane_count && !is_frozen(self); i++) {
        status = inspect(&own->in[i], doc, &doc->panes[i].instance);
    }
    return status;
}

static void add_card_rows(const void *state, app *self, size_t index) {
    const inspector *own = state;
    const rect title = {self->ui.room.x, self->ui.room.y + self->ui.theme->gap + 2,
                        self->ui.room.w + 10, self->ui.theme->control_height};
    add_note(self, NO_ICON, self->ui.theme->accent, own->title.text, own->in[index].text.text);
    add_close_button(self, &(rect){title.x, title.y, title.w, title.h}, SLOT_INSPECTOR);
}

static void paint_lines(const void *state, const viewport *port) {
    const inspection *found = &((const inspector *)state)->in[port->index];
    const uint32_t box = port->doc->selected;
    const double opacity = fmin(0.8, 5 / sqrt(fmin((double)found->counts[0], MAX_LINES) + 1));
    for (size_t is_hit = 0; is_hit < 2; is_hit++) {
        for (size_t i = 0; i < found->counts[is_hit] && i < MAX_LINES; i++) {
            paint_check(port, (check_line){box, found->others[is_hit][i], .is_hit = is_hit},
                        is_hit ? port->theme->text : port->theme->accent, is_hit ? 1 : opacity);
        }
    }
    outline_box(port, box, port->theme->accent);
}

const tool inspector_tool = {.name = "inspector",
                             .slot = SLOT_INSPECTOR,
                             .state_size = sizeof(inspector),
                             .runs_searches = true,
                             .holds_group = true,
                             .on_unused_click = inspect_box_at_pointer,
                             .close = close_inspector,
                             .auto_closes = has_lost_its_box,
                             .add_card_rows = add_card_rows,
                             .update = update,
                             .paint_over_boxes = paint_lines};
