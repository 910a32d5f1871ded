/* The lesson. Each page is shown in a document of its own, so the user's stays as it was. */
#include "lesson_parts.h"
#include "tool_list.h"
#include "view_fields.h"

enum { MAX_NUMBERED_BOXES = 8, LABEL_DOT_RADIUS = 3, LABEL_RISE = 28 };

static const page *current_page(const app *self) {
    return page_at(lesson_page(self));
}

bool is_on_last_page(const app *self) {
    return lesson_page(self) + 1 == page_count();
}

/* ---- Opening a page ---- */

void open_lesson(app *self, size_t page_index) {
    close_slot(self, SLOT_GUIDE);
    memory_of_lesson(self)->page = page_index;
    open_tool(self, &lesson_tool);
}

static bool show_page_boxes(document *doc, const page *shown) {
    if (!shown->layout) {
        return show_scene(doc, shown->scene);
    }
    page_layout layout = *shown->layout;
    const world boxes = {.bounds = {0, 0, layout.width, layout.height},
                         .count = layout.count,
                         .boxes = layout.boxes};
    return show_copy(doc, &boxes);
}

static bool load_page(document *doc, const page *shown) {
    if (!show_page_boxes(doc, shown)) {
        return false;
    }
    return pane_detect(&doc->panes[0], &doc->drawing.boxes, FRAME_BUDGET, true) == BP_OK;
}

static void open_fresh_page(lesson *own, app *self) {
    const page *shown = current_page(self);
    const method_config config = {method_named(shown->method), shown->options};
    document *doc = show_guide_document(self, config);
    free_progress(own);
    *own = (lesson){.page = shown};
    if (!load_page(doc, shown)) {
        notify_out_of_memory(self);
    }
    doc->paused = shown->task != NULL;
    doc->camera.margin = 0;
    if (shown->mode) {
        open_tool(self, shown->mode);
    }
    own->now = measure_facts(self);
    own->at_first = own->now;
    ui_scroll_to_top(&self->ui, "lesson-panel");
}

static void open_page(void *state, app *self) {
    open_fresh_page(state, self);
    restore_work(state, self);
}

static void close_lesson(void *state, app *self) {
    keep_work(state, self);
    free_progress(state);
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    const bp_status status = update_progress(state, self);
    if (is_task_done(state)) {
        memory_of_lesson(self)->finished |= UINT32_C(1) << lesson_page(self);
    }
    return status;
}

/* ---- In a view ---- */

static bool is_opened_by(const view *wanted) {
    return wanted->lesson_page.text[0] != '\0';
}

static bool check_view(const view *wanted, message *error) {
    uint64_t number;
    message expected;
    const char *text = wanted->lesson_page.text;
    if (text[0] && !parse_whole_number(text, 1, page_count(), &number, &expected)) {
        return refuse_view_word("lesson", text, expected.text, error);
    }
    return true;
}

/* A view that names no page goes on from where the lesson was. */
static void open_at_view(app *self, const view *wanted, world *boxes) {
    if (!is_opened_by(wanted)) {
        open_tool(self, &lesson_tool);
        return;
    }
    open_lesson(self, strtoul(wanted->lesson_page.text, NULL, 10) - 1);
    lesson *own = tool_state(self, &lesson_tool);
    if (own) {
        open_fresh_page(own, self);
        restore_page(own, self, wanted, boxes);
    }
}

/* ---- Input ---- */

static bool is_method_of_page(const page *shown, const command *pressed) {
    if (!shown->other_method || !pressed->name || pressed->section != SECTION_METHODS) {
        return false;
    }
    return strcmp(pressed->name, shown->method) == 0 ||
           strcmp(pressed->name, shown->other_method) == 0;
}

/* Keys may not change the page's method or tools, or hide its text. */
static bool allows_key(void *state, const app *self, const command *pressed) {
    lesson *own = state;
    const bool hides_text =
        self->shows_overlay && pressed->name && strcmp(pressed->name, "overlay") == 0;
    const bool changes_page =
        pressed->scope == SCOPE_DOCUMENT && !is_method_of_page(own->page, pressed);
    if (hides_text || changes_page) {
        own->has_tried = true;
        return false;
    }
    return true;
}

/* The lesson takes every gesture that the page's tool leaves, so that a click does not open the
 * inspector. */
static bool on_pointer(void *state, app *self, gesture made) {
    (void)self;
    lesson *own = state;
    if (made != GESTURE_HOVER) {
        own->has_tried = true;
    }
    return true;
}

void turn_page(app *self, int direction) {
    lesson_memory *memory = memory_of_lesson(self);
    lesson *own = tool_state(self, &lesson_tool);
    if (direction == NEXT_PAGE && is_on_last_page(self)) {
        close_slot(self, SLOT_GUIDE);
        memory->page = 0;
        return;
    }
    if (direction == SAME_PAGE) {
        forget_work(self);
    } else {
        keep_work(own, self);
    }
    memory->page = (size_t)max_int((int)memory->page + direction, 0);
    open_page(own, self);
}

void choose_slider_value(app *self, int index) {
    const page *shown = current_page(self);
    if (index >= 0 && (size_t)index < shown->slider_values) {
        shown->slider->set(&focused_pane(self)->config.options, (size_t)index);
    }
    self->doc->changes |= CHANGED_OPTIONS;
}

static void move_slider(app *self, int direction) {
    const setting_info *slider = current_page(self)->slider;
    int index = 0;
    if (slider) {
        index = (int)slider->index(&focused_pane(self)->config.options) + direction;
    }
    choose_slider_value(self, index);
}

/* Unlike the usual Esc, this one never closes the page's own tools. */
COMMAND(escape) {
    if (self->notice.steps > 0 && self->notice.is_error) {
        self->notice.steps = 0;
    } else if (tool_in(self, SLOT_DIALOG).state) {
        close_slot(self, SLOT_DIALOG);
    } else {
        close_slot(self, SLOT_GUIDE);
    }
}

static const command commands[] = {
    {.name = "back",
     .key = "Backspace",
     .title = "Back",
     .run = turn_page,
     .argument = PREVIOUS_PAGE},
    {.name = "start-over",
     .key = "R",
     .title = "Start over",
     .run = turn_page,
     .argument = SAME_PAGE},
    {.name = "next", .key = "Enter", .title = "Next", .run = turn_page, .argument = NEXT_PAGE},
    {.key = "←", .run = move_slider, .argument = -1, .repeats = true},
    {.key = "→", .run = move_slider, .argument = 1, .repeats = true},
    {.key = "Esc", .run = escape},
    {0},
};

/* ---- Paint ---- */

static void adjust_viewport(const void *state, viewport *port) {
    const lesson *own = state;
    port->shows_numbers = port->boxes->count <= MAX_NUMBERED_BOXES && !own->page->label;
    /* Beside boxes with no numbers, a cell's count would be taken for a box's number. */
    port->hides_cell_counts = !port->shows_numbers;
}

static void paint_label(const void *state, const viewport *port) {
    const lesson *own = state;
    if (!own->page->label || port->boxes->count == 0) {
        return;
    }
    const point dot = project_centre(port, &port->boxes->boxes[0]);
    const point above = {dot.x, dot.y - LABEL_RISE * port->screen.scale};
    paint_ring(port, dot, LABEL_DOT_RADIUS, port->theme->red);
    paint_tag(port, above, port->theme->text, own->page->label);
}

const tool lesson_tool = {.name = "lesson",
                          .key = "L",
                          .title = "Lesson",
                          .tooltip = "Learn how these methods work, by trying them.",
                          .invitation = "New here? Take the lesson",
                          .section = SECTION_BAR,
                          .scope = SCOPE_WINDOW,
                          .slot = SLOT_GUIDE,
                          .state_size = sizeof(lesson),
                          .memory_size = sizeof(lesson_memory),
                          .hides_bar = true,
                          .commands = commands,
                          .free_memory = free_lesson_memory,
                          .check_view = check_view,
                          .is_opened_by = is_opened_by,
                          .open_at_view = open_at_view,
                          .describe_view = describe_page,
                          .open = open_page,
                          .close = close_lesson,
                          .allows_key = allows_key,
                          .on_pointer = on_pointer,
                          .add_panels = add_lesson_panel,
                          .update = update,
                          .adjust_viewport = adjust_viewport,
                          .paint_over_boxes = paint_label};
