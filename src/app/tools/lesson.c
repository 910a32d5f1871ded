/* The lesson. Its pages are shown in a document of its own, so the user's stays as it was. */
#include "box_location.h"
#include "lesson_pages.h"
#include "paint.h"
#include "screen.h"
#include "tools.h"
#include "tree_diagram.h"

enum { PANEL_WIDTH = 400 };

typedef struct lesson {
    document doc;
    bool is_done;
} lesson;

static void close_page(void *state, app *self) {
    for (int slot = SLOT_GUIDE + 1; self->doc != &self->user_doc && slot < SLOTS; slot++) {
        close_slot(self, slot);
    }
    document_free(&((lesson *)state)->doc);
    self->doc = &self->user_doc;
}

static void open_page(void *state, app *self) {
    lesson *own = state;
    const page *now = page_at(self->lesson_page);
    const method_config config = {method_named(now->method),
                                  with_threads(now->options, &self->pool)};
    close_page(own, self);
    own->is_done = false;
    self->doc = &own->doc;
    document_init(self->doc, config, self->width, self->height);
    bp_box boxes[MAX_PAGE_BOXES];
    memcpy(boxes, now->boxes, sizeof boxes);
    world copy;
    scene_options scene = DEFAULT_SCENE;
    scene.boxes = now->box_count;
    warn_if_out_of_memory(self, now->scene ? show_scene(self->doc, scene)
                                           : world_copy(&copy, &(world){.bounds = PAGE_WORLD,
                                                                        .count = now->box_count,
                                                                        .boxes = boxes}) &&
                                                 show_file(self->doc, &copy, ""));
    if (now->mode) {
        open_tool(self, now->mode);
    }
    if (now->inspected && open_tool(self, &inspector_tool)) {
        self->doc->selected = now->inspected - 1;
    }
}

static bool note_depth(void *user, const bp_cell *cell) {
    uint64_t *deepest = user;
    *deepest = cell->depth > *deepest ? cell->depth : *deepest;
    return true;
}

static uint64_t read_gauge(gauge watched, const app *self) {
    const document *doc = self->doc;
    const pane *shown = &doc->panes[0];
    const uint64_t boxes = doc->boxes.count;
    uint64_t depth = 0;
    switch (watched) {
    case GAUGE_BOXES:
        return boxes;
    case GAUGE_PAIRS:
        return shown->run.counts.pairs;
    case GAUGE_CHECKS:
        return shown->run.counts.checks;
    case GAUGE_MISSED_PAIRS:
        return pairs_missed(self);
    case GAUGE_CELLS_OF_INSPECTED:
        return doc->selected == BP_NONE
                   ? 0
                   : locate_box(&shown->instance, &doc->boxes, doc->selected).cells;
    case GAUGE_DEPTH:
        instance_list_cells(&shown->instance, note_depth, &depth);
        return depth;
    case GAUGE_SHARE_OF_BRUTE:
        return boxes > 1 ? 200 * shown->run.counts.checks / (boxes * (boxes - 1)) : 0;
    case GAUGE_REPLAYED_PAIRS:
        return pairs_replayed(self);
    case GAUGE_FOUND_BY_QUERY:
        return boxes_found(self);
    default:
        return tool_state(self, &race_tool) && shown->config.method->vectorised;
    }
}

static bp_status update(void *state, app *self, unsigned steps) {
    (void)steps;
    const page *now = page_at(self->lesson_page);
    if (now->watched == GAUGE_RACING_TUNED ||
        self->doc->panes[0].config.method == method_named(now->method)) {
        const uint64_t value = read_gauge(now->watched, self);
        ((lesson *)state)->is_done |= value >= now->least && (now->most == 0 || value <= now->most);
    }
    return BP_OK;
}

/* Past the last page it ends, to begin at the first next time. */
static void turn_page(app *self, int direction) {
    self->lesson_page = direction > 0 ? (self->lesson_page + 1) % page_count()
                                      : self->lesson_page - (self->lesson_page > 0);
    if (direction > 0 && self->lesson_page == 0) {
        close_slot(self, SLOT_GUIDE);
    } else {
        open_page(tool_state(self, &lesson_tool), self);
    }
}

/* Esc closes what the reader has opened, but not the tools that the page needs. */
COMMAND(escape) {
    int slot = SLOTS - 1;
    while (slot >= SLOT_MODE && (!tool_in(self, slot).state ||
                                 tool_in(self, slot).tool == page_at(self->lesson_page)->mode)) {
        slot--;
    }
    close_slot(self, slot >= SLOT_MODE ? slot : SLOT_GUIDE);
}

static const command commands[] = {
    {"back", "Backspace", "Back", turn_page, .argument = -1},
    {"next", "Enter", "Next", turn_page, .argument = 1},
    {NULL, "Esc", .run = escape},
    {0},
};

static void add_panels(const void *state, app *self, rect *room) {
    const lesson *own = state;
    const page *now = page_at(self->lesson_page);
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    ui_begin_panel(gui, "lesson-panel",
                   dock_beside(self, room, min_int(PANEL_WIDTH, room->w * 2 / 5), false),
                   ANCHOR_FILL, look->padding);
    rect row = ui_row(gui, look->control_height);
    add_close_button(self, &row, SLOT_GUIDE);
    ui_text_left(gui, &row, TEXT_SMALL, look->dim,
                 format("Lesson %zu of %zu", self->lesson_page + 1, page_count()).text);
    ui_paragraph(gui, TEXT_TITLE, look->text, now->title);
    ui_paragraph(gui, TEXT_BODY, look->text, now->text);
    ui_separator(gui);
    ui_paragraph(gui, TEXT_BUTTON, own->is_done ? look->good : look->accent,
                 own->is_done ? now->result : now->task);
    add_checks_figure(self, 0);
    row = ui_row(gui, look->control_height);
    add_command_button(self, &row, "back", BUTTON_PLAIN);
    add_command_button(self, &row, "next", own->is_done ? BUTTON_SOLID : BUTTON_RAISED);
    ui_end_panel(gui);
}

static void adjust_viewport(const void *state, viewport *port) {
    (void)state;
    port->shows_numbers = port->boxes->count <= FEW_BOXES;
}

const tool lesson_tool = {.name = "lesson",
                          .key = "L",
                          .title = "Lesson",
                          .tooltip = "Learn how these methods work, by trying them.",
                          .section = SECTION_BAR,
                          .slot = SLOT_GUIDE,
                          .state_size = sizeof(lesson),
                          .hides_bar = true,
                          .commands = commands,
                          .open = open_page,
                          .close = close_page,
                          .add_panels = add_panels,
                          .update = update,
                          .adjust_viewport = adjust_viewport};
