/* The marks' panels: the verdict and the student's source, and where they go. Until a file is being
 * watched, they show a list of tasks to choose from. */
#include "card.h"
#include "command_list.h"
#include "marks_parts.h"
#include "panels.h"
#include "source_listing.h"

/* A case's source is shown under its boxes if the room is higher than ROOM_FOR_LISTING. */
enum { LISTING_HEIGHT = 150, ROOM_FOR_LISTING = 450, LISTING_INSET = 2 };

/* In a web page the button names no key, since the editor keeps Esc for itself. */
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
    row.w += gui->theme->text_inset; /* makes up for the inset of the Close button */
    add_marks_close_button(self, &row);
    ui_text_right(gui, &row, TEXT_SMALL, gui->theme->accent, status);
    ui_text_left(gui, &row, TEXT_STRONG, gui->theme->text, title);
    ui_mark_heading(gui);
}

void add_words(ui *gui, const char *headline, const char *detail) {
    ui_row(gui, gui->theme->gap);
    ui_paragraph(gui, TEXT_STRONG, gui->theme->text, headline);
    ui_mark_heading(gui);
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
    const int text_width = gui->room.w - 3 * look->gap;
    const int text_height = look->line_heights[TEXT_BUTTON] +
                            ui_paragraph_height(gui, TEXT_SMALL, text_width, offered->summary);
    const rect area = ui_row(gui, text_height + 2 * look->gap);
    if (ui_control(gui, area, name.text, /*tooltip=*/NULL)) {
        queue_command(self, choose_task, (int)index);
    }
    ui_describe(gui, ROLE_LIST_ITEM, offered->name, offered->summary);
    const colour fill = ui_is_hovered(gui, name.text) ? look->edge : look->raised;
    ui_rect(gui, area, look->control_radius, fill);
    const rect room = gui->room;
    gui->room = centred(area, text_width, text_height);
    const rect title = ui_row(gui, look->line_heights[TEXT_BUTTON]);
    ui_label(gui, title, ALIGN_LEFT, TEXT_BUTTON, look->text, offered->name);
    ui_paragraph(gui, TEXT_SMALL, look->dim, offered->summary);
    gui->room = room;
}

static void add_tasks(app *self, rect area) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    ui_begin_panel(gui, "marks-panel", area, ANCHOR_FILL, look->padding);
    ui_describe(gui, ROLE_PANEL, "Marks", NULL);
    add_marks_heading(self, "Write your own", /*status=*/"");
    ui_paragraph(gui, TEXT_BODY, look->dim,
                 "Choose a task. It writes a C file in the current folder, with the heart of the "
                 "method left for you, and marks it each time you save.");
    for (size_t i = 0; task_at(i); i++) {
        ui_row(gui, look->gap);
        add_task_button(self, i);
    }
    ui_end_panel(gui);
}

/* ---- The verdict ---- */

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

/* The button names no key in a web page, where keys go to the editor, or on a small screen. */
static void add_action(app *self, rect *row, const char *name) {
    const command action = command_named(self, name);
    const bool hides_key = is_web_page || is_small_screen(self);
    const button shown = {.name = name,
                          .title = action.title,
                          .key = hides_key ? NULL : action.key,
                          .look = BUTTON_RAISED};
    if (add_button(self, row, &shown)) {
        self->queued = action;
    }
}

void add_verdict(app *self, const submission *shown) {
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
        add_words(gui, "Looking for the cause…", /*detail=*/"");
    }
}

/* Once every case passes there are three more buttons, which leave a small screen no room for the
 * replay button. */
void add_marks_actions(app *self, const submission *shown, rect *row) {
    const bool is_passed = passes_every_case(shown);
    const bool has_room_for_replay = !is_passed || !is_small_screen(self);
    if (shown->is_explained && has_room_for_replay) {
        add_action(self, row, "replay");
    }
    if (is_passed) {
        add_action(self, row, "mine");
        add_action(self, row, "race");
        add_action(self, row, "chart");
    }
}

static const button all_cases = {
    .name = "all-cases", .title = "All cases", .after = ICON_DOWN, .is_checkable = true};

COMMAND(toggle_cases) {
    live_marks *live = live_marks_of(self);
    live->shows_cases = !live->shows_cases;
    ui_scroll_to_top(&self->ui, "marks-panel");
}

void add_all_cases_button(app *self, rect *row) {
    const bool is_on = live_marks_of(self)->shows_cases;
    button cases = all_cases;
    cases.is_on = is_on;
    if (is_on) {
        cases.after = ICON_UP;
    }
    if (add_button(self, row, &cases)) {
        queue_command(self, toggle_cases, 0);
    }
}

/* ---- The source, and its errors ---- */

static void add_listing(ui *gui, rect area, const submission *shown, int line) {
    ui_begin_panel(gui, "source", area, ANCHOR_FILL, gui->theme->gap);
    ui_describe(gui, ROLE_PANEL, "Source", NULL);
    const rect inside = {area.x + LISTING_INSET, gui->room.y, area.w - 2 * LISTING_INSET,
                         gui->room.h};
    add_source_listing(gui, inside, shown->source, line);
    ui_end_panel(gui);
}

void add_cause_of_no_marks(app *self, const submission *shown) {
    ui *gui = &self->ui;
    ui_row(gui, gui->theme->gap);
    ui_paragraph(gui, TEXT_TITLE, gui->theme->bad, format("It %s", why_unmarked(shown)).text);
    short_string headline = {"The cause"};
    if (shown->error_line > 0) {
        headline = format("Line %d", shown->error_line);
    }
    add_words(gui, headline.text, /*detail=*/"");
    ui_paragraph(gui, TEXT_LARGE, gui->theme->text, shown->error.text);
    ui_row(gui, gui->theme->padding);
    ui_paragraph(gui, TEXT_SMALL, gui->theme->dim,
                 is_web_page ? "Mend it, and press Run."
                             : "Mend it and save, and it is marked again.");
}

/* ---- How they are arranged ---- */

static bool is_being_marked(const app *self) {
    const live_marks *live = live_marks_of(self);
    return !live->latest || watcher_is_marking(live->watcher);
}

static void add_file_heading(app *self) {
    add_marks_heading(self, live_marks_of(self)->file_name.text,
                      is_being_marked(self) ? "marking…" : "");
}

/* Adds the panels for a file that has no marks: the reason in `area`, and the source in `room`, in
 * place of the boxes. `shown` is NULL until the first result arrives. */
static void add_unmarked_panels(app *self, const submission *shown, rect area, rect room) {
    ui *gui = &self->ui;
    ui_begin_panel(gui, "marks-panel", area, ANCHOR_FILL, gui->theme->padding);
    ui_describe(gui, ROLE_PANEL, "Marks", NULL);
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
    ui_describe(gui, ROLE_PANEL, "Marks", NULL);
    add_file_heading(self);
    add_score(self, shown);
    add_verdict(self, shown);
    ui_row(gui, gui->theme->gap * 3 / 2);
    rect row = ui_row(gui, gui->theme->control_height);
    add_marks_actions(self, shown, &row);
    const rect placed = ui_end_panel(gui);
    cut_top(&area, placed.h + gui->theme->gap);
    add_cases(self, shown, area);
    if (shown->why.line > 0 && room->h > ROOM_FOR_LISTING) {
        const rect listing = cut_bottom(room, LISTING_HEIGHT);
        add_listing(gui, listing, shown, shown->why.line);
        cut_bottom(room, gutter(self));
    }
}

void add_small_marks_panel(app *self, const submission *shown, rect area) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    ui_begin_pinned_panel(gui, "marks-panel", area, look->gap);
    ui_describe(gui, ROLE_PANEL, "Marks", NULL);
    rect actions = cut_bottom(&gui->room, look->control_height);
    cut_bottom(&gui->room, look->gap / 2);
    rect heading = ui_row(gui, look->control_height);
    add_marks_close_button(self, &heading);
    rect cases = cut_right(&heading, ui_button_width(gui, &all_cases) + look->gap / 2);
    add_all_cases_button(self, &cases);
    if (is_web_page) {
        add_editor_button(self, &heading);
    } else {
        cut_left(&heading, look->gap);
        ui_text_left(gui, &heading, TEXT_STRONG, look->text,
                     is_being_marked(self) ? "marking…" : live_marks_of(self)->file_name.text);
    }

    ui_begin_scrolled_part(gui, centred(gui->room, gui->room.w - 2 * look->gap, gui->room.h));
    if (live_marks_of(self)->shows_cases) {
        add_case_rows(self, shown);
    } else {
        add_score(self, shown);
        add_verdict(self, shown);
    }
    ui_end_scrolled_part(gui);
    add_marks_actions(self, shown, &actions);
    ui_end_panel(gui);
}

/* Tells a screen reader the result. The announcement's topic includes the version of the student's
 * code, so that a new version is announced even if its result is the same. */
static void announce_marks(ui *gui, const submission *shown) {
    const short_string topic = format("marks %u", shown->version);
    message said;
    if (!shown->is_marked) {
        short_string place = {""};
        if (shown->error_line > 0) {
            place = format("Line %d: ", shown->error_line);
        }
        set_message(&said, "It %s. %s%.800s", why_unmarked(shown), place.text, shown->error.text);
        ui_announce_error(gui, topic.text, said.text);
        return;
    }
    ui_announce(gui, topic.text,
                format("%zu of %zu cases pass.", shown->marks.passed, shown->marks.count).text);
    if (shown->is_explained) {
        set_message(&said, "%.200s %.800s", shown->why.headline.text, shown->why.detail.text);
        ui_announce(gui, "cause", said.text);
    }
}

void add_marks_panels(const void *state, app *self, rect *room) {
    (void)state;
    if (live_marks_of(self)->latest) {
        announce_marks(&self->ui, live_marks_of(self)->latest);
    }
    if (is_frozen(self)) {
        return; /* the replay's panels are shown instead */
    }
    if (is_web_page) {
        add_marks_beside_editor(self, room);
        return;
    }
    const live_marks *live = live_marks_of(self);
    const rect area = dock_beside(self, room, self->ui.theme->guide_width, SIDE_LEFT);
    const bool is_marked = live->latest && live->latest->is_marked;
    if (!live->watcher) {
        add_tasks(self, area);
    } else if (is_marked && is_small_screen(self)) {
        add_small_marks_panel(self, live->latest, area);
    } else if (is_marked) {
        add_marked_panels(self, live->latest, area, room);
    } else {
        add_unmarked_panels(self, live->latest, area, *room);
    }
}
