/* The lesson. Each page is shown in a document of its own, so the user's stays as it was. */
#include "lesson.h"

#include "card.h"
#include "command_list.h"
#include "lesson_pages.h"
#include "live_marks.h"
#include "output.h"
#include "panels.h"
#include "tool_list.h"

enum { TALL_PANEL = 660, MAX_NUMBERED = 8 };

typedef struct lesson {
    const page *page;
    facts now, at_first;
    bool has_tried; /* the student has done something on this page */
    bool shows_hint;
} lesson;

typedef struct lesson_memory {
    size_t page;
} lesson_memory;

size_t lesson_page(const app *self) {
    const lesson_memory *memory = tool_memory(self, &lesson_tool);
    return memory->page;
}

static void set_lesson_page(app *self, size_t page_index) {
    lesson_memory *memory = tool_memory(self, &lesson_tool);
    memory->page = page_index;
}

static const page *current_page(const app *self) {
    return page_at(lesson_page(self));
}

/* ---- Opening a page ---- */

void open_lesson(app *self, size_t page_index) {
    set_lesson_page(self, page_index);
    open_tool(self, &lesson_tool);
}

static bool show_layout(document *doc, page_layout layout) {
    const world boxes = {.bounds = {0, 0, layout.width, layout.height},
                         .count = layout.count,
                         .boxes = layout.boxes};
    return show_copy(doc, &boxes);
}

static void open_page(void *state, app *self) {
    lesson *own = state;
    const page *shown = current_page(self);
    const method_config config = {method_named(shown->method), shown->options};
    document *doc = show_guide_document(self, config);
    *own = (lesson){.page = shown};
    const bool has_boxes =
        shown->layout ? show_layout(doc, *shown->layout) : show_scene(doc, shown->scene);
    if (!has_boxes || pane_detect(&doc->panes[0], &doc->drawing.boxes, FRAME_BUDGET) != BP_OK) {
        notify_out_of_memory(self);
    }
    doc->paused = shown->task != NULL;
    doc->camera.margin = 0;
    if (shown->mode) {
        open_tool(self, shown->mode);
    }
    own->now = own->at_first = measure_facts(self);
    ui_scroll_to_top(&self->ui, "lesson-panel");
}

/* ---- Judging the task ---- */

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    lesson *own = state;
    own->has_tried |=
        (self->doc->changes & (CHANGED_BY_HAND | CHANGED_OPTIONS | CHANGED_METHOD)) != 0;
    own->shows_hint |= own->has_tried && !self->pointer.button; /* not in the middle of a drag */
    own->now = measure_facts(self);
    if (!own->has_tried) {
        own->at_first = own->now; /* as the time settles */
    }
    return BP_OK;
}

static bool is_done(const lesson *own, const page *shown) {
    const uint64_t value = own->now.of[shown->goal];
    return shown->task && value >= shown->least && (!shown->below || value < shown->below) &&
           own->now.of[FACT_BOXES] == own->at_first.of[FACT_BOXES] + shown->boxes_to_draw;
}

static const char *hint_for(const lesson *own, const page *shown) {
    const uint64_t now = own->now.of[FACT_BOXES];
    const uint64_t at_first = own->at_first.of[FACT_BOXES];
    return now < at_first ? "A box has been deleted. Start over brings it back."
           : now > at_first + shown->boxes_to_draw
               ? "There are {boxes}, which is too many for this page. Start over, or right-click "
                 "a box to delete it."
               : shown->hint;
}

/* ---- Input ---- */

static bool is_method_of_page(const page *shown, const command *pressed) {
    if (!shown->other_method || pressed->section != SECTION_METHODS) {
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

/* It takes what the page's tool has left, so that a click does not open the inspector. */
static bool on_pointer(void *state, app *self, gesture made) {
    (void)self;
    ((lesson *)state)->has_tried |= made != GESTURE_HOVER;
    return true;
}

/* Past the last page it ends, to begin at the first next time. */
static void turn_page(app *self, int direction) {
    if (direction > 0 && lesson_page(self) + 1 == page_count()) {
        set_lesson_page(self, 0);
        close_slot(self, SLOT_GUIDE);
    } else {
        set_lesson_page(self, (size_t)max_int((int)lesson_page(self) + direction, 0));
        open_page(tool_state(self, &lesson_tool), self);
    }
}

static void choose_value(app *self, int index) {
    const page *shown = current_page(self);
    if (index >= 0 && (size_t)index < shown->slider_values) {
        shown->slider->set(&focused_pane(self)->config.options, (size_t)index);
    }
    self->doc->changes |= CHANGED_OPTIONS;
}

static void move_slider(app *self, int direction) {
    const setting_info *slider = current_page(self)->slider;
    choose_value(self,
                 slider ? (int)slider->index(&focused_pane(self)->config.options) + direction : 0);
}

/* The page's own tools stay open. */
COMMAND(escape) {
    if (self->notice.steps > 0 && self->notice.is_error) {
        self->notice.steps = 0;
    } else {
        close_slot(self, tool_in(self, SLOT_DIALOG).state ? SLOT_DIALOG : SLOT_GUIDE);
    }
}

COMMAND(start_quadtree) {
    start_task(self, "quadtree");
}

static const command commands[] = {
    {"back", "Backspace", "Back", turn_page, .argument = -1},
    {"start-over", "R", "Start over", turn_page, .argument = 0},
    {"next", "Enter", "Next", turn_page, .argument = 1},
    {NULL, "←", NULL, move_slider, -1, .repeats = true},
    {NULL, "→", NULL, move_slider, 1, .repeats = true},
    {NULL, "Esc", .run = escape},
    {0},
};

/* ---- The panel ---- */

static void add_progress(app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    rect row = ui_row(gui, look->control_height);
    row.w += 10; /* so that the button's text, and not its padding, lines up with the edge */
    add_close_button(self, &row, SLOT_GUIDE);
    const command link = command_named(self, "copy-link");
    const button offered = {link.name, link.title, .look = BUTTON_PLAIN};
    if (link.run && ui_button(gui, cut_right(&row, ui_button_width(gui, &offered)), &offered)) {
        self->queued = link;
    }
    ui_text_left(gui, &row, TEXT_SMALL, look->dim,
                 format("Lesson %zu of %zu", lesson_page(self) + 1, page_count()).text);
    ui_row(gui, look->gap / 2);
    row = ui_row(gui, 4);
    for (size_t i = 0; i < page_count(); i++) {
        const int width = (row.w + 4) / (int)(page_count() - i) - 4;
        ui_rect(gui, cut_left(&row, width), 2, i <= lesson_page(self) ? look->accent : look->edge);
        cut_left(&row, 4);
    }
}

/* A paragraph on a raised patch. Returns the square that `indent` leaves before its first line. */
static rect add_raised_text(ui *gui, text_style style, int padding, int indent, const char *text) {
    const rect room = gui->room;
    const int height = ui_paragraph_height(gui, style, room.w - 2 * padding - indent, text);
    const rect patch = {room.x, room.y, room.w, height + 2 * padding};
    ui_rect(gui, patch, gui->theme->control_radius, gui->theme->raised);
    gui->room = grow(patch, -padding);
    const rect before = cut_left(&gui->room, indent);
    ui_paragraph(gui, style, gui->theme->text, text);
    gui->room = room;
    ui_row(gui, patch.h);
    return (rect){before.x, before.y, gui->theme->line_heights[style],
                  gui->theme->line_heights[style]};
}

static void add_task(const lesson *own, app *self, text_style style, int space) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const page *shown = current_page(self);
    const bool done = is_done(own, shown);
    const rect mark = add_raised_text(gui, style == TEXT_LARGE ? TEXT_STRONG : TEXT_BUTTON,
                                      space / 2 + 4, ICON_SIZE + 12, shown->task);
    ui_icon(gui, mark, done ? ICON_TICK : ICON_ARROW, done ? look->good : look->accent);
    if (done || own->shows_hint) {
        const char *words = done ? shown->result : hint_for(own, shown);
        ui_row(gui, space);
        ui_paragraph(gui, style, done ? look->text : look->accent,
                     fill_in_facts(words, &own->now, &own->at_first).text);
    }
}

static void add_start(app *self, int space) {
    ui *gui = &self->ui;
    const char *program = is_web_page ? "./run" : command_name();
    ui_paragraph(gui, TEXT_BODY, gui->theme->text,
                 is_web_page ? "That needs a C compiler, so go on at a desktop. In a copy of "
                               "broadphase's source, these commands write a file with those parts "
                               "left for you, and mark it each time you save:"
                             : "The button writes my-quadtree.c in the current folder, with those "
                               "parts left for you. Each time you save it, this window marks it, "
                               "and shows the boxes that it gets wrong.");
    if (!is_web_page) {
        ui_row(gui, space);
        if (ui_button(gui, ui_row(gui, gui->theme->control_height + gui->theme->gap),
                      &(button){"start-quadtree", "Start my quadtree", .look = BUTTON_SOLID})) {
            queue_command(self, start_quadtree, 0);
        }
        ui_row(gui, space);
        ui_paragraph(gui, TEXT_BODY, gui->theme->dim, "Or, in a terminal:");
    }
    ui_row(gui, gui->theme->gap);
    add_raised_text(gui, TEXT_CODE, space / 2 + 4, 0,
                    format("%.100s new quadtree mine.c\n%.100s try mine.c", program, program).text);
}

/* The large figure, and the page's slider or buttons under it. */
static void add_controls(const lesson *own, app *self, const page *shown) {
    ui *gui = &self->ui;
    add_large_figure(gui, fact_number(&own->now, shown->figure).text,
                     fact_unit(&own->now, shown->figure));
    ui_row(gui, gui->theme->gap / 2);
    if (shown->slider) {
        add_setting_slider(self, "setting", shown->slider, &focused_pane(self)->config.options,
                           shown->slider_values, choose_value);
    } else if (shown->other_method) {
        rect row = ui_row(gui, gui->theme->control_height);
        add_command_button(self, &row, shown->method, BUTTON_RAISED);
        add_command_button(self, &row, shown->other_method, BUTTON_RAISED);
    }
}

static void add_page_buttons(app *self, rect row, bool done) {
    const bool is_last = lesson_page(self) + 1 == page_count();
    const button next = {"next", is_last ? "Finish" : "Next", "Enter",
                         .look = done ? BUTTON_SOLID : BUTTON_RAISED};
    if (ui_button(&self->ui, cut_right(&row, ui_button_width(&self->ui, &next) + 16), &next)) {
        queue_command(self, turn_page, 1);
    }
    cut_left(&row, -10); /* so that the first button's text lines up with the edge */
    if (lesson_page(self) > 0 &&
        add_button(self, &row, &(button){"back", "Back", .tooltip = "Backspace"})) {
        queue_command(self, turn_page, -1);
    }
    if (!is_last && add_button(self, &row, &(button){"start-over", "Start over", .key = "R"})) {
        queue_command(self, turn_page, 0);
    }
}

/* The controls are pinned at the bottom, so that they hold still when a result appears. */
static void add_panels(const void *state, app *self, rect *room) {
    const lesson *own = state;
    const page *shown = current_page(self);
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const rect area = dock_beside(self, room, look->guide_width, SIDE_LEFT);
    const bool is_tall = area.h >= TALL_PANEL;
    const text_style style = is_tall ? TEXT_LARGE : TEXT_BODY;
    const int space = is_tall ? look->padding : look->gap;
    rect inside = centred(area, area.w - 2 * (space + look->gap), area.h - 2 * space);
    const rect buttons = cut_bottom(&inside, look->control_height);
    const int figure_height = shown->task ? look->line_heights[TEXT_FIGURE] + space : 0;
    const rect controls = cut_bottom(
        &inside, figure_height +
                     (shown->slider || shown->other_method ? look->control_height + look->gap : 0));

    ui_begin_panel(gui, "lesson-panel", area, ANCHOR_FILL, space);
    gui->room = (rect){inside.x, gui->room.y, inside.w, inside.h};
    gui->list.clip.h = controls.y - gui->list.clip.y;
    add_progress(self);
    ui_row(gui, space);
    ui_paragraph(gui, is_tall ? TEXT_TITLE : TEXT_STRONG, look->text, shown->title);
    ui_row(gui, space / 2);
    ui_paragraph(gui, style, look->text,
                 fill_in_facts(shown->text, &own->now, &own->at_first).text);
    ui_row(gui, space);
    if (shown->task) {
        add_task(own, self, style, space);
    } else {
        add_start(self, space);
    }
    ui_row(gui, controls.h + buttons.h); /* so that the last line can scroll clear of them */
    ui_end_panel(gui);

    gui->room = controls;
    if (shown->task) {
        add_controls(own, self, shown);
    }
    add_page_buttons(self, buttons, is_done(own, shown));
}

/* ---- Paint ---- */

static void adjust_viewport(const void *state, viewport *port) {
    const lesson *own = state;
    port->shows_numbers = port->boxes->count <= MAX_NUMBERED && !own->page->label;
    port->hides_cell_counts = !port->shows_numbers; /* they would look like numbers of boxes */
}

static void paint_label(const void *state, const viewport *port) {
    const lesson *own = state;
    const char *label = own->page->label;
    if (label && port->boxes->count > 0) {
        const point at = project_centre(port, &port->boxes->boxes[0]);
        paint_ring(port, at, 3, port->theme->red);
        paint_tag(port, (point){at.x, at.y - 28 * port->screen.scale}, port->theme->text, label);
    }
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
                          .open = open_page,
                          .allows_key = allows_key,
                          .on_pointer = on_pointer,
                          .add_panels = add_panels,
                          .update = update,
                          .adjust_viewport = adjust_viewport,
                          .paint_over_boxes = paint_label};
