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

enum { CLOSE_BUTTON_DROP = 2 }; /* so that it is level with the note's title */

/* A moving box is hard to hit, so a click may miss it by this share of the pane's height. */
static const double pointer_reach = 1.0 / 40;

typedef struct box_list {
    size_t count; /* may be more than MAX_LINES */
    uint32_t boxes[MAX_LINES];
} box_list;

typedef struct inspection {
    box_list misses, hits; /* the boxes that the selected one was checked against */
    message text;
} inspection;

typedef struct inspector {
    short_string title;
    inspection in[MAX_PANES];
} inspector;

/* Opens the inspector on the box under the pointer, or closes it if there is none. */
static void inspect_box_at_pointer(app *self) {
    document *doc = self->doc;
    const transform projection = camera_transform(&doc->camera);
    const point pixel_centre = {self->pointer.in_pane.x + 0.5, self->pointer.in_pane.y + 0.5};
    const double x = projection.origin.x + pixel_centre.x / projection.scale;
    const double y = projection.origin.y + pixel_centre.y / projection.scale;
    const double reach = doc->camera.height * pointer_reach / projection.scale;
    const uint32_t box = pick_box(&doc->drawing.boxes, x, y, reach);
    close_slot(self, SLOT_INSPECTOR);
    if (box == BP_NONE) {
        return;
    }
    if (!open_tool(self, &inspector_tool)) {
        return;
    }
    doc->selected = box;
    if (is_frozen(self)) {
        close_slot(self, SLOT_MODE);
    }
}

static bool is_opened_by(const view *wanted) {
    return wanted->inspected != BP_NONE;
}

static void read_view(void *state, app *self, const view *wanted) {
    (void)state;
    if (wanted->inspected < self->doc->drawing.boxes.count) {
        self->doc->selected = (uint32_t)wanted->inspected;
    }
}

static void write_view(const void *state, const document *doc, view *described) {
    (void)state;
    described->inspected = doc->selected;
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
    const uint32_t selected = trace->doc->selected;
    if (a != selected && b != selected) {
        return true;
    }
    const uint32_t other = a == selected ? b : a;
    if (other == selected || has_bit(trace->seen, other)) {
        return true;
    }
    set_bit(trace->seen, other);
    const bool is_hit =
        outcome != BP_OUTCOME_MISS && filters_allow(&trace->doc->drawing.boxes, a, b);
    box_list *list = is_hit ? &trace->result->hits : &trace->result->misses;
    if (list->count < MAX_LINES) {
        list->boxes[list->count] = other;
    }
    list->count++;
    return true;
}

static bp_status inspect(inspection *result, const document *doc, method_instance *instance) {
    const world *boxes = &doc->drawing.boxes;
    uint64_t *seen = calloc(words_for_bits(boxes->count), sizeof(uint64_t));
    if (!seen) {
        return BP_ERROR_MEMORY;
    }
    const short_string where = locate_box(instance, boxes, doc->selected).text;
    check_trace trace = {.result = result, .doc = doc, .seen = seen};
    const bp_search search = {
        .size = sizeof search, .on_check = note_check, .user = &trace, .budget = SHARED_BUDGET};
    result->misses.count = 0;
    result->hits.count = 0;
    bp_counts unused = {0};
    const bp_status status = instance_search(instance, &search, &unused);
    free(seen);

    const short_string checked = format_number(result->misses.count + result->hits.count);
    const short_string others = format_number(boxes->count - 1);
    const short_string hits =
        result->hits.count > 0 ? format_number(result->hits.count) : format("none");
    const char *after_where = where.text[0] ? ". " : "";
    const char *caveat = status == BP_OK ? "" : ", before the trace gives up";
    set_message(&result->text, "%s%sIt is checked against %s of %s, and hits %s%s.", where.text,
                after_where, checked.text, others.text, hits.text, caveat);
    return BP_OK;
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    inspector *own = state;
    document *doc = self->doc;
    own->title = describe_box(&doc->drawing.boxes, doc->selected);
    if (is_frozen(self)) {
        return BP_OK;
    }
    for (size_t i = 0; i < doc->pane_count; i++) {
        const bp_status status = inspect(&own->in[i], doc, &doc->panes[i].instance);
        if (status != BP_OK) {
            return status;
        }
    }
    return BP_OK;
}

static void add_card_rows(const void *state, app *self, size_t index) {
    const inspector *own = state;
    const theme *look = self->ui.theme;
    const rect room = self->ui.room;
    rect title_row = {room.x, room.y + look->gap + CLOSE_BUTTON_DROP, room.w + look->text_inset,
                      look->control_height};
    add_note(self, NO_ICON, look->accent, own->title.text, own->in[index].text.text);
    add_close_button(self, &title_row, SLOT_INSPECTOR);
}

static size_t lines_in(const box_list *list) {
    return list->count < MAX_LINES ? list->count : MAX_LINES;
}

static void paint_lines(const void *state, const viewport *port) {
    const inspector *own = state;
    const inspection *found = &own->in[port->index];
    const theme *look = port->theme;
    const uint32_t selected = port->doc->selected;
    const line_fade fade = look->tool_opacities.inspector_misses;
    const double opacity = fmin(fade.most, fade.scale / sqrt((double)lines_in(&found->misses) + 1));
    for (size_t i = 0; i < lines_in(&found->misses); i++) {
        const check_line miss = {.a = selected, .b = found->misses.boxes[i]};
        paint_check(port, miss, look->accent, opacity);
    }
    for (size_t i = 0; i < lines_in(&found->hits); i++) {
        const check_line hit = {.a = selected, .b = found->hits.boxes[i], .is_hit = true};
        paint_check(port, hit, look->text, 1);
    }
    outline_box(port, selected, look->accent);
}

const tool inspector_tool = {.name = "inspector",
                             .slot = SLOT_INSPECTOR,
                             .state_size = sizeof(inspector),
                             .runs_searches = true,
                             .holds_group = true,
                             .on_unused_click = inspect_box_at_pointer,
                             .is_opened_by = is_opened_by,
                             .read_view = read_view,
                             .write_view = write_view,
                             .close = close_inspector,
                             .auto_closes = has_lost_its_box,
                             .add_card_rows = add_card_rows,
                             .update = update,
                             .paint_over_boxes = paint_lines};
