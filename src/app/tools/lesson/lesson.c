/* The lesson. Each page is shown in a document of its own, so the user's document is untouched. */
#include "lesson_parts.h"
#include "tool_list.h"
#include "view_fields.h"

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
    const bool is_timed = true;
    return pane_detect(&doc->panes[0], &doc->drawing.boxes, FRAME_BUDGET, is_timed) == BP_OK;
}

static void open_fresh_page(lesson_state *lesson, app *self) {
    const page *shown = current_page(self);
    const method_config config = {method_named(shown->method), shown->options};
    document *doc = show_guide_document(self, config);
    free_progress(lesson);
    *lesson = (lesson_state){.page = shown};
    if (!load_page(doc, shown)) {
        notify_out_of_memory(self);
    }
    doc->paused = shown->judge != NULL || self->prefers_reduced_motion;
    doc->camera.margin = 0;
    if (shown->mode) {
        open_tool(self, shown->mode);
    }
    lesson->now = measure_facts(self);
    lesson->at_first = lesson->now;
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
    lesson_state *lesson = state;
    const bp_status status = update_progress(lesson, self);
    /* A drag that only passes through the answer does not finish the page. */
    if (lesson->judged.is_done && self->pointer.button == NO_BUTTON) {
        memory_of_lesson(self)->finished |= UINT32_C(1) << lesson_page(self);
    }
    return status;
}

static bool is_busy(const void *state) {
    const lesson_state *lesson = state;
    return lesson->times.is_measuring;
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

/* If the view names no page, the lesson opens at the page where it was last closed. */
static void open_at_view(app *self, const view *wanted, world *boxes) {
    if (!is_opened_by(wanted)) {
        open_tool(self, &lesson_tool);
        return;
    }
    const size_t page_number = strtoul(wanted->lesson_page.text, NULL, 10);
    open_lesson(self, page_number - 1);
    lesson_state *lesson = tool_state(self, &lesson_tool);
    if (lesson) {
        open_fresh_page(lesson, self);
        restore_page(lesson, self, wanted, boxes);
    }
}

/* ---- Input ---- */

static bool is_method_of_page(const page *shown, const command *pressed) {
    const bool chooses_method = pressed->name && pressed->section == SECTION_METHODS;
    if (!chooses_method || !shown->other_method) {
        return false;
    }
    return strcmp(pressed->name, shown->method) == 0 ||
           strcmp(pressed->name, shown->other_method) == 0;
}

/* Keys may not change the page's method or tools, or hide its text. */
static bool allows_key(void *state, const app *self, const command *pressed) {
    lesson_state *lesson = state;
    const bool toggles_overlay = pressed->name && strcmp(pressed->name, "overlay") == 0;
    const bool hides_text = self->shows_overlay && toggles_overlay;
    const bool changes_page =
        pressed->scope == SCOPE_DOCUMENT && !is_method_of_page(lesson->page, pressed);
    if (hides_text || changes_page) {
        lesson->has_tried = true;
        lesson->has_touched_picture = false;
        return false;
    }
    return true;
}

/* The lesson takes every gesture that the page's tool leaves, so that a click does not open the
 * inspector. */
static bool on_pointer(void *state, app *self, gesture made) {
    (void)self;
    lesson_state *lesson = state;
    if (made != GESTURE_HOVER) {
        lesson->has_tried = true;
        lesson->has_touched_picture = true;
    }
    return true;
}

/* An arrow key, pressed while the boxes have the focus, counts as an attempt at the task even if it
 * moves no box. */
static bool on_boxes_key(void *state, app *self, boxes_key pressed) {
    (void)self;
    lesson_state *lesson = state;
    if (pressed.kind == BOXES_KEY_MOVE) {
        lesson->has_tried = true;
        lesson->has_touched_picture = true;
    }
    return false;
}

void turn_page(app *self, int direction) {
    lesson_memory *memory = memory_of_lesson(self);
    lesson_state *lesson = tool_state(self, &lesson_tool);
    if (direction == NEXT_PAGE && is_on_last_page(self)) {
        close_slot(self, SLOT_GUIDE);
        memory->page = 0;
        return;
    }
    if (direction == SAME_PAGE) {
        forget_work(self);
    } else {
        keep_work(lesson, self);
    }
    memory->page = (size_t)max_int((int)memory->page + direction, 0);
    open_page(lesson, self);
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
    const bool shows_error = self->notice.steps > 0 && self->notice.is_error;
    if (shows_error) {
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

const tool lesson_tool = {.name = "lesson",
                          .key = "L",
                          .title = "Lesson",
                          .tooltip = "Learn how these methods work, by trying them.",
                          .invitation = "New here? Take the lesson",
                          .section = SECTION_BAR,
                          .scope = SCOPE_WINDOW,
                          .slot = SLOT_GUIDE,
                          .state_size = sizeof(lesson_state),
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
                          .on_boxes_key = on_boxes_key,
                          .add_panels = add_lesson_panel,
                          .update = update,
                          .is_busy = is_busy,
                          .adjust_viewport = adjust_lesson_viewport,
                          .paint_under_boxes = paint_under_lesson_boxes,
                          .paint_over_boxes = paint_over_lesson_boxes};
