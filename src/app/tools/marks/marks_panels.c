/* The marks' panels: the score, the cases and the student's source. With no file yet, the tasks. */
#include "card.h"
#include "command_list.h"
#include "marks_parts.h"
#include "panels.h"
#include "source_listing.h"

/* A case's source is shown under its boxes if the room is higher than ROOM_FOR_LISTING. */
enum { LISTING_HEIGHT = 150, ROOM_FOR_LISTING = 450, LISTING_INSET = 2 };

/* The score's bar has a segment for each case. */
enum { SEGMENT_HEIGHT = 6, SEGMENT_GAP = 2, SEGMENT_RADIUS = 2 };

/* On the page it names no key, since the editor keeps Esc for itself. */
void add_marks_close_button(app *self, rect *row) {
    static const button with_no_key = {.name = "close-marks", .title = "Close"};
    if (!is_web_page) {
        add_close_button(self, row, SLOT_GUIDE);
        return;
    }
    const rect area = cut_right(row, ui_button_width(&self->ui, &with_no_key));
    if (ui_button(&self->ui, area, &with_no_key)) {
        queue_command(self, close_slot, SLOT_GUIDE);
    }
}

void add_marks_heading(app *self, const char *title, const char *status) {
    ui *gui = &self->ui;
    rect row = ui_row(gui, gui->theme->control_height);
    row.w += gui->theme->text_inset;
    add_marks_close_button(self, &row);
    ui_text_right(gui, &row, TEXT_SMALL, gui->theme->accent, status);
    ui_text_left(gui, &row, TEXT_STRONG, gui->theme->text, title);
}

void add_words(ui *gui, const char *headline, const char *detail) {
    ui_row(gui, gui->theme->gap);
    ui_paragraph(gui, TEXT_STRONG, gui->theme->text, headline);
    ui_row(gui, gui->theme->gap / 2);
    ui_paragraph(gui, TEXT_BODY, gui->theme->text, detail);
}

/* ---- The tasks ---- */

static void choose_task(app *self, int index) {
    start_task(self, task_at((size_t)index)->name);
}

static void add_task_button(app *self, size_t index) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const task *offered = task_at(index);
    const short_string name = format("task-%s", offered->name);
    const int text_height = look->line_heights[TEXT_BUTTON] + look->line_heights[TEXT_SMALL];
    const rect area = ui_row(gui, text_height + 2 * look->gap);
    if (ui_control(gui, area, name.text, NULL)) {
        queue_command(self, choose_task, (int)index);
    }
    const colour fill = ui_is_hovered(gui, name.text) ? look->edge : look->raised;
    ui_rect(gui, area, look->control_radius, fill);
    rect inside = centred(area, area.w - 3 * look->gap, text_height);
    const rect title = cut_top(&inside, look->line_heights[TEXT_BUTTON]);
    ui_label(gui, title, ALIGN_LEFT, TEXT_BUTTON, look->text, offered->name);
    ui_label(gui, inside, ALIGN_LEFT, TEXT_SMALL, look->dim, offered->summary);
}

static void add_tasks(app *self, rect area) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    ui_begin_panel(gui, "marks-panel", area, ANCHOR_FILL, look->padding);
    add_marks_heading(self, "Write your own", "");
    ui_paragraph(gui, TEXT_BODY, look->dim,
                 "Choose a task. It writes a C file in the current folder, with the heart of the "
                 "method left for you, and marks it each time you save.");
    for (size_t i = 0; task_at(i); i++) {
        ui_row(gui, look->gap);
        add_task_button(self, i);
    }
    ui_end_panel(gui);
}

/* ---- The score and the cases ---- */

typedef struct mark_style {
    icon symbol;
    colour symbol_colour, name_colour, segment_colour;
} mark_style;

static mark_style style_of_mark(const theme *look, mark_state state) {
    if (state == MARK_PASSED) {
        return (mark_style){.symbol = ICON_TICK,
                            .symbol_colour = look->good,
                            .name_colour = look->dim,
                            .segment_colour = look->good};
    }
    if (state == MARK_FAILED) {
        return (mark_style){.symbol = ICON_CROSS,
                            .symbol_colour = look->bad,
                            .name_colour = look->text,
                            .segment_colour = look->red};
    }
    return (mark_style){.symbol = ICON_ARROW,
                        .symbol_colour = look->dim,
                        .name_colour = look->dim,
                        .segment_colour = look->edge};
}

void add_score(ui *gui, const marks *all) {
    const theme *look = gui->theme;
    add_large_figure(gui, format("%zu of %zu", all->passed, all->count).text, "cases pass");
    rect row = ui_row(gui, SEGMENT_HEIGHT);
    for (size_t i = 0; i < all->count; i++) {
        const int segments_left = (int)(all->count - i);
        const int width = (row.w + SEGMENT_GAP) / segments_left - SEGMENT_GAP;
        const rect segment = cut_left(&row, width);
        ui_rect(gui, segment, SEGMENT_RADIUS, style_of_mark(look, all->of[i]).segment_colour);
        cut_left(&row, SEGMENT_GAP);
    }
    ui_row(gui, look->gap);
}

static mark_state mark_of_step(function_state state) {
    if (state == FUNCTION_DONE) {
        return MARK_PASSED;
    }
    return state == FUNCTION_WRONG ? MARK_FAILED : MARK_WAITING;
}

static void add_step(ui *gui, const outlined_function *step) {
    const theme *look = gui->theme;
    const mark_style style = style_of_mark(look, mark_of_step(step->state));
    rect row = ui_row(gui, look->row_height);
    const rect icon_area = cut_left(&row, ICON_SIZE + 2 * look->gap);
    ui_icon(gui, icon_area, style.symbol, style.symbol_colour);
    cut_right(&row, look->gap);
    ui_text_right(gui, &row, TEXT_SMALL, style.symbol_colour, function_state_name(step->state));
    const short_string number = step->step ? format("Step %d: ", step->step) : (short_string){""};
    ui_text_left(gui, &row, TEXT_BODY, style.name_colour,
                 format("%s%s", number.text, step->name).text);
}

static void add_steps(ui *gui, const outline *all) {
    for (size_t i = 0; i < all->count; i++) {
        if (is_listed(&all->of[i])) {
            add_step(gui, &all->of[i]);
        }
    }
    if (all->count > 0) {
        ui_row(gui, gui->theme->gap);
        ui_rect(gui, ui_row(gui, 1), 0, gui->theme->edge);
        ui_row(gui, gui->theme->gap);
    }
}

static void add_success(ui *gui, const marks *all) {
    const char *running = "It is running here, as the method Mine.";
    if (all->task) {
        const short_string headline =
            format("Well done: your %s is exact, and fast.", all->task->name);
        add_words(gui, is_web_page ? headline.text : "The task is met.",
                  format("%s %s", describe_cost(all).text, running).text);
    } else {
        add_words(gui, "It is exact.",
                  format("No goal was judged, as the file names no task. %s", running).text);
    }
}

/* On the page it names no key, since keys go to the editor. */
static void add_action(app *self, rect *row, const char *name) {
    const command action = command_named(self, name);
    const button shown = {.name = name,
                          .title = action.title,
                          .key = is_web_page ? NULL : action.key,
                          .look = BUTTON_RAISED};
    if (add_button(self, row, &shown)) {
        self->queued = action;
    }
}

rect add_verdict(app *self, const submission *shown) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const outlined_function *next_function = next_step(&shown->marks);
    if (next_function) {
        const short_string next =
            format("Next: step %d, on line %d", next_function->step, next_function->line);
        ui_row(gui, look->gap / 2);
        ui_paragraph(gui, TEXT_BUTTON, look->accent, next.text);
    }
    if (shown->is_explained) {
        add_words(gui, shown->why.headline.text, shown->why.detail.text);
        if (shown->why.setting.text[0]) {
            ui_row(gui, look->gap / 2);
            ui_paragraph(gui, TEXT_BODY, look->dim,
                         format("Setting: %s", shown->why.setting.text).text);
        }
    } else if (passes_every_case(shown)) {
        add_success(gui, &shown->marks);
    } else {
        add_words(gui, "Looking for the cause…", "");
    }
    ui_row(gui, look->gap * 3 / 2);
    rect row = ui_row(gui, look->control_height);
    if (shown->is_explained) {
        add_action(self, &row, "replay");
    }
    if (passes_every_case(shown)) {
        add_action(self, &row, "mine");
        add_action(self, &row, "race");
        add_action(self, &row, "chart");
    }
    return row;
}

static void select_case(app *self, int index) {
    watcher_select(live_marks_of(self)->watcher, (size_t)index);
}

static void add_case(app *self, const submission *shown, size_t index) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const short_string name = format("case-%zu", index + 1);
    rect row = ui_row(gui, look->row_height);
    if (ui_control(gui, row, name.text, NULL)) {
        queue_command(self, select_case, (int)index);
    }
    if (index == shown->selected || ui_is_hovered(gui, name.text)) {
        ui_rect(gui, row, look->control_radius, look->raised);
    }
    const mark_style style = style_of_mark(look, shown->marks.of[index]);
    const rect icon_area = cut_left(&row, ICON_SIZE + 2 * look->gap);
    ui_icon(gui, icon_area, style.symbol, style.symbol_colour);
    ui_text_left(gui, &row, TEXT_BODY, style.name_colour, mark_name(&shown->marks, index).text);
}

static void add_cases_in_state(app *self, const submission *shown, mark_state state) {
    for (size_t i = 0; i < shown->marks.count; i++) {
        if (shown->marks.of[i] == state) {
            add_case(self, shown, i);
        }
    }
}

void add_cases(app *self, const submission *shown, rect area) {
    ui_begin_panel(&self->ui, "cases", area, ANCHOR_FILL, self->ui.theme->gap);
    if (!is_web_page) {
        add_steps(&self->ui, &shown->marks.outline);
    }
    add_cases_in_state(self, shown, MARK_FAILED);
    add_cases_in_state(self, shown, MARK_PASSED);
    add_cases_in_state(self, shown, MARK_WAITING);
    ui_end_panel(&self->ui);
}

/* ---- The source, and its errors ---- */

static void add_listing(ui *gui, rect area, const submission *shown, int line) {
    ui_begin_panel(gui, "source", area, ANCHOR_FILL, gui->theme->gap);
    const rect inside = {area.x + LISTING_INSET, gui->room.y, area.w - 2 * LISTING_INSET,
                         gui->room.h};
    add_source_listing(gui, inside, shown->source, line);
    ui_end_panel(gui);
}

void add_cause_of_no_marks(app *self, const submission *shown) {
    ui *gui = &self->ui;
    ui_row(gui, gui->theme->gap);
    ui_paragraph(gui, TEXT_TITLE, gui->theme->bad, format("It %s", why_unmarked(shown)).text);
    add_words(gui, shown->error_line > 0 ? format("Line %d", shown->error_line).text : "The cause",
              "");
    ui_paragraph(gui, TEXT_LARGE, gui->theme->text, shown->error.text);
    ui_row(gui, gui->theme->padding);
    ui_paragraph(gui, TEXT_SMALL, gui->theme->dim,
                 is_web_page ? "Mend it, and press Run."
                             : "Mend it and save, and it is marked again.");
}

/* ---- How they are arranged ---- */

static void add_file_heading(app *self) {
    const live_marks *live = live_marks_of(self);
    const bool is_marking = !live->latest || watcher_is_marking(live->watcher);
    add_marks_heading(self, live->file_name.text, is_marking ? "marking…" : "");
}

/* `shown` is NULL until the first save has been marked. The source takes the place of the boxes. */
static void add_unmarked_panels(app *self, const submission *shown, rect area, rect room) {
    ui *gui = &self->ui;
    ui_begin_panel(gui, "marks-panel", area, ANCHOR_FILL, gui->theme->padding);
    add_file_heading(self);
    if (shown) {
        add_cause_of_no_marks(self, shown);
    }
    ui_end_panel(gui);
    if (shown && shown->is_read) {
        add_listing(gui, room, shown, shown->error_line);
    }
}

static void add_marked_panels(app *self, const submission *shown, rect area, rect *room) {
    ui *gui = &self->ui;
    const rect most_for_score = {area.x, area.y, area.w, area.h * 3 / 4};
    ui_begin_panel(gui, "marks-panel", most_for_score, ANCHOR_TOP, gui->theme->padding);
    add_file_heading(self);
    add_score(gui, &shown->marks);
    add_verdict(self, shown);
    const rect placed = ui_end_panel(gui);
    cut_top(&area, placed.h + gui->theme->gap);
    add_cases(self, shown, area);
    if (shown->why.line > 0 && room->h > ROOM_FOR_LISTING) {
        const rect listing = cut_bottom(room, LISTING_HEIGHT);
        add_listing(gui, listing, shown, shown->why.line);
        cut_bottom(room, gutter(self));
    }
}

void add_marks_panels(const void *state, app *self, rect *room) {
    (void)state;
    if (is_frozen(self)) {
        return; /* the replay's panels are shown instead */
    }
    if (is_web_page) {
        add_marks_beside_editor(self, room);
        return;
    }
    const live_marks *live = live_marks_of(self);
    const rect area = dock_beside(self, room, self->ui.theme->guide_width, SIDE_LEFT);
    if (!live->watcher) {
        add_tasks(self, area);
    } else if (live->latest && live->latest->is_marked) {
        add_marked_panels(self, live->latest, area, room);
    } else {
        add_unmarked_panels(self, live->latest, area, *room);
    }
}
