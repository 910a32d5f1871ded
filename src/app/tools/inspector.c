/* The inspector shows where the selected box lies in the method's structure, and draws a line to
 * each box that it is checked against. */
#include "bits.h"
#include "box_location.h"
#include "card.h"
#include "panels.h"
#include "tool_list.h"

#include <math.h>

/* More lines than this would hide the scene. Further checks are counted, but not drawn. */
enum { MAX_LINES = 5000 };

enum { TITLE_MIDDLE = 26 }; /* from the top of a note to the middle of its title */

typedef struct box_list {
    size_t count; /* may be more than MAX_LINES */
    uint32_t boxes[MAX_LINES];
} box_list;

typedef struct inspection {
    box_list misses, hits; /* the boxes that the selected one was checked against */
    message text;
} inspection;

typedef struct inspector_state {
    short_string title;
    inspection panes[MAX_PANES];
} inspector_state;

/* Opens the inspector on `box`, or closes the inspector if `box` is BP_NONE. */
static void inspect_box(app *self, uint32_t box) {
    close_slot(self, SLOT_INSPECTOR);
    if (box == BP_NONE) {
        return;
    }
    if (!open_tool(self, &inspector_tool)) {
        return;
    }
    self->doc->selected = box;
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
    uint64_t *seen; /* a bit for each box that is already in `result` */
} check_trace;

static void add_to_box_list(box_list *list, uint32_t box) {
    if (list->count < MAX_LINES) {
        list->boxes[list->count] = box;
    }
    list->count++;
}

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
    if (is_hit) {
        add_to_box_list(&trace->result->hits, other);
    } else {
        add_to_box_list(&trace->result->misses, other);
    }
    return true;
}

static bool collide(const bp_box *a, const bp_box *b, bool strict) {
    if (strict) {
        return a->min_x < b->max_x && b->min_x < a->max_x && a->min_y < b->max_y &&
               b->min_y < a->max_y;
    }
    return a->min_x <= b->max_x && b->min_x <= a->max_x && a->min_y <= b->max_y &&
           b->min_y <= a->max_y;
}

/* A search that gave up may never have reached the selected box. This replaces what it found by the
 * boxes that the selected one collides with. */
static void list_collisions(inspection *result, const document *doc, bool strict) {
    const world *all = &doc->drawing.boxes;
    result->misses.count = 0;
    result->hits.count = 0;
    for (uint32_t other = 0; other < all->count; other++) {
        if (other == doc->selected || !filters_allow(all, doc->selected, other)) {
            continue;
        }
        if (collide(&all->boxes[doc->selected], &all->boxes[other], strict)) {
            add_to_box_list(&result->hits, other);
        }
    }
}

static short_string describe_checks(const inspection *found, size_t boxes, bool is_traced) {
    const short_string others = format_number(boxes - 1);
    short_string hits = {"none"};
    if (found->hits.count > 0) {
        hits = format_number(found->hits.count);
    }
    if (!is_traced) {
        return format("It collides with %s of %s. The trace gave up, so its checks are unknown.",
                      hits.text, others.text);
    }
    const short_string checked = format_number(found->misses.count + found->hits.count);
    return format("It is checked against %s of %s, and hits %s.", checked.text, others.text,
                  hits.text);
}

static bp_status inspect(inspection *result, const document *doc, method_instance *instance) {
    const world *boxes = &doc->drawing.boxes;
    uint64_t *seen = calloc(words_for_bits(boxes->count), sizeof(uint64_t));
    if (!seen) {
        return BP_ERROR_MEMORY;
    }
    const short_string where = locate_box(instance, boxes, doc->selected).text;
    check_trace trace = {.result = result, .doc = doc, .seen = seen};
    const uint64_t budget = budget_for(instance->config.method, boxes->count, SHARED_BUDGET);
    const bp_search search = {
        .size = sizeof search, .on_check = note_check, .user = &trace, .budget = budget};
    result->misses.count = 0;
    result->hits.count = 0;
    bp_counts unused = {0};
    const bp_status status = instance_search(instance, &search, &unused);
    free(seen);
    const bool is_traced = status == BP_OK;
    if (!is_traced) {
        list_collisions(result, doc, instance->config.options.strict);
    }
    const char *after_where = where.text[0] ? ". " : "";
    set_message(&result->text, "%s%s%s", where.text, after_where,
                describe_checks(result, boxes->count, is_traced).text);
    return BP_OK;
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    inspector_state *inspector = state;
    document *doc = self->doc;
    inspector->title = describe_box(&doc->drawing.boxes, doc->selected);
    if (is_frozen(self)) {
        return BP_OK;
    }
    for (size_t i = 0; i < doc->pane_count; i++) {
        const bp_status status = inspect(&inspector->panes[i], doc, &doc->panes[i].instance);
        if (status != BP_OK) {
            return status;
        }
    }
    return BP_OK;
}

static void add_card_rows(const void *state, app *self, size_t index) {
    const inspector_state *inspector = state;
    const theme *look = self->ui.theme;
    const rect room = self->ui.room;
    rect title_row = {room.x, room.y + TITLE_MIDDLE - look->control_height / 2,
                      room.w + look->text_inset, look->control_height};
    add_note(self, NO_ICON, look->accent, inspector->title.text, inspector->panes[index].text.text);
    add_close_button(self, &title_row, SLOT_INSPECTOR);
}

static size_t lines_in(const box_list *list) {
    return list->count < MAX_LINES ? list->count : MAX_LINES;
}

/* A box can move under the floating bar. A tag beside the bar then points at it. */
static void label_if_hidden(const inspector_state *inspector, const viewport *port) {
    const uint32_t selected = port->doc->selected;
    const rect area = project_box(port, &port->boxes->boxes[selected]);
    const rect in_view = intersect(area, canvas_area(&port->canvas));
    if (is_under_panel(port, centred(in_view, 1, 1))) {
        const short_string text = format("%.100s is under the panel", inspector->title.text);
        paint_tag_for_box(port, selected, port->theme->accent, text.text);
    }
}

static void paint_lines(const void *state, const viewport *port) {
    const inspector_state *inspector = state;
    const inspection *found = &inspector->panes[port->index];
    const theme *look = port->theme;
    const uint32_t selected = port->doc->selected;
    const line_fade fade = look->tool_opacities.inspector_misses;
    const size_t miss_count = lines_in(&found->misses);
    /* The more lines there are, the fainter each is. Adding 1 avoids a division by zero. */
    const double opacity = fmin(fade.most, fade.scale / sqrt((double)miss_count + 1));
    for (size_t i = 0; i < miss_count; i++) {
        const check_line miss = {.a = selected, .b = found->misses.boxes[i]};
        paint_check(port, miss, look->accent, opacity);
    }
    for (size_t i = 0; i < lines_in(&found->hits); i++) {
        const check_line hit = {.a = selected, .b = found->hits.boxes[i], .is_hit = true};
        paint_check(port, hit, look->text, /*opacity=*/1);
    }
    outline_box(port, selected, look->accent);
    keep_tags_off(port, selected);
    label_if_hidden(inspector, port);
}

const tool inspector_tool = {.name = "inspector",
                             .slot = SLOT_INSPECTOR,
                             .state_size = sizeof(inspector_state),
                             .runs_searches = true,
                             .holds_group = true,
                             .on_box_picked = inspect_box,
                             .is_opened_by = is_opened_by,
                             .read_view = read_view,
                             .write_view = write_view,
                             .close = close_inspector,
                             .auto_closes = has_lost_its_box,
                             .add_card_rows = add_card_rows,
                             .update = update,
                             .paint_over_boxes = paint_lines};
