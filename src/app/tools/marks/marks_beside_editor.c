/* The marks' panels in a web page. They leave room for the page's code editor, which shows the
 * student's source and the task's numbered steps. */
#include "card.h"
#include "marks_parts.h"
#include "panels.h"
#include "screen_size.h"

/* The panel is at least USUAL_PANEL_HEIGHT high, so that the boxes under it seldom move. */
enum { USUAL_PANEL_HEIGHT = 236, LEAST_PICTURE_HEIGHT = 110 };

enum { EDITOR_PERCENT = 49 };

/* On a small, wide screen, the strip with the result lies beside the editor. */
enum { SIDE_STRIP_WIDTH = 230 };

static void reserve_editor(app *self, rect area) {
    ui_control(&self->ui, area, EDITOR_CONTROL, /*tooltip=*/NULL);
    ui_describe(&self->ui, ROLE_TEXT_FIELD, "Code editor", NULL);
}

/* ---- On a large screen: the editor, and beside it the marks above the boxes ---- */

static void add_invitation(app *self, const live_marks *live) {
    ui *gui = &self->ui;
    const task *chosen = task_named(live->task_name.text);
    if (!chosen) {
        add_marks_heading(self, "Write a method of your own", /*status=*/"");
        add_words(gui, "It only has to be exact.",
                  "Report each pair of boxes that collide, once. Then press Run: it is tried on "
                  "many cases, and the first that fails is shown here.");
        return;
    }
    add_marks_heading(self, format("Write your own %s", chosen->name).text, /*status=*/"");
    add_words(gui, chosen->summary,
              "Ours is running here. In yours, some functions are left as numbered steps. Do one, "
              "and press Run: it is tried on many cases, and the first that fails is shown here.");
}

/* The Close button shares the score's row. When the button is sized for a finger it would cover the
 * score's bar, so then it goes in a heading above the score. */
static void add_heading_of_score(app *self, const live_marks *live) {
    const ui *gui = &self->ui;
    const theme *look = gui->theme;
    if (has_finger_sizes(self)) {
        add_marks_heading(self, live->file_name.text, /*status=*/"");
        return;
    }
    rect corner = {gui->room.x, gui->room.y, gui->room.w + look->text_inset, look->control_height};
    add_marks_close_button(self, &corner);
}

static void add_result(app *self, const live_marks *live) {
    ui *gui = &self->ui;
    add_heading_of_score(self, live);
    add_score(self, live->latest);
    add_verdict(self, live->latest);
    ui_row(gui, gui->theme->gap * 3 / 2);
    rect row = ui_row(gui, gui->theme->control_height);
    add_marks_actions(self, live->latest, &row);
    add_all_cases_button(self, &row);
}

static void add_earlier_result(app *self, const live_marks *live) {
    add_heading_of_score(self, live);
    add_earlier_score(&self->ui, &live->earlier_score);
    add_words(
        &self->ui, "That was your last run.",
        "Opening the page never runs your code. Press Run to mark it again, and to see the cases.");
}

static void add_to_large_screen(app *self, const live_marks *live, rect *room) {
    ui *gui = &self->ui;
    const submission *shown = live->latest;
    const int editor_width = room->w * EDITOR_PERCENT / 100;
    reserve_editor(self, cut_panel(self, room, SIDE_LEFT, editor_width));
    rect largest_area = *room;
    cut_bottom(&largest_area, LEAST_PICTURE_HEIGHT);
    ui_begin_panel(gui, "marks-panel", largest_area, ANCHOR_TOP, gui->theme->padding);
    ui_describe(gui, ROLE_PANEL, "Marks", NULL);
    const bool is_marked = shown && shown->is_marked;
    if (is_marked) {
        add_result(self, live);
    } else if (shown) {
        add_marks_heading(self, live->file_name.text, /*status=*/"");
        add_cause_of_no_marks(self, shown);
    } else if (live->earlier_score.count > 0) {
        add_earlier_result(self, live);
    } else {
        add_invitation(self, live);
    }
    const int usual_end =
        largest_area.y + min_int(USUAL_PANEL_HEIGHT, largest_area.h) - gui->theme->padding;
    if (gui->room.y < usual_end) {
        ui_row(gui, usual_end - gui->room.y);
    }
    const rect placed = ui_end_panel(gui);
    cut_panel(self, room, SIDE_TOP, placed.h);
    if (live->shows_cases && is_marked) {
        add_cases(self, shown, cut_panel(self, room, SIDE_LEFT, room->w / 2));
    }
}

/* ---- On a small screen: either the editor with a strip, or the boxes with the marks ---- */

COMMAND(show_editor) {
    live_marks_of(self)->hides_editor = false;
}

COMMAND(hide_editor) {
    live_marks_of(self)->hides_editor = true;
}

void add_editor_button(app *self, rect *row) {
    static const button shown = {
        .name = "edit-code", .title = "Edit the code", .look = BUTTON_SOLID};
    const rect area = cut_left(row, ui_button_width(&self->ui, &shown));
    if (ui_button(&self->ui, area, &shown)) {
        queue_command(self, show_editor, 0);
    }
}

static void add_marks_button(app *self, rect *row) {
    static const button show = {
        .name = "show-marks", .title = "Show the marks", .look = BUTTON_RAISED};
    const rect area = cut_left(row, ui_button_width(&self->ui, &show));
    if (ui_button(&self->ui, area, &show)) {
        queue_command(self, hide_editor, 0);
    }
}

/* What the strip says: the last result in short, or else what to do. */
static message summary_of(const live_marks *live) {
    const submission *shown = live->latest;
    const score *earlier = &live->earlier_score;
    message said;
    if (shown && shown->is_marked) {
        const char *headline = shown->is_explained ? shown->why.headline.text : "";
        set_message(&said, "%zu of %zu cases pass. %s", shown->marks.passed, shown->marks.count,
                    headline);
    } else if (shown && shown->error_line > 0) {
        set_message(&said, "Line %d: %s", shown->error_line, shown->error.text);
    } else if (shown) {
        said = shown->error;
    } else if (earlier->count > 0) {
        set_message(&said, "In your last run, %zu of %zu cases passed. Press Run to mark it again.",
                    earlier->passed, earlier->count);
    } else if (task_named(live->task_name.text)) {
        set_message(
            &said,
            "Some functions are left as numbered steps. Do one, and press Run to have it marked.");
    } else {
        set_message(
            &said,
            "Report each pair of boxes that collide, once. Then press Run to have it marked.");
    }
    return said;
}

/* Returns the area that the strip has taken from `area`. */
static rect add_strip(app *self, const live_marks *live, rect area, anchor place) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const submission *shown = live->latest;
    ui_begin_panel(gui, "marks-strip", area, place, look->gap);
    ui_describe(gui, ROLE_PANEL, "Marks", NULL);
    rect row = ui_row(gui, look->control_height);
    add_marks_close_button(self, &row);
    if (shown && shown->is_marked) {
        add_marks_button(self, &row);
        ui_row(gui, look->gap / 2);
    } else if (shown) {
        const short_string title = format("It %s", why_unmarked(shown));
        cut_left(&row, look->gap);
        ui_text_left(gui, &row, TEXT_STRONG, look->bad, title.text);
    } else {
        cut_left(&row, look->gap);
        ui_text_left(gui, &row, TEXT_STRONG, look->text, "Write your own");
    }
    gui->room = centred(gui->room, gui->room.w - 2 * look->gap, gui->room.h);
    const message summary = summary_of(live);
    ui_paragraph(gui, TEXT_BODY, look->text, summary.text);
    return ui_end_panel(gui);
}

static void add_editor_with_strip(app *self, const live_marks *live, rect *room) {
    if (is_tall_window(self)) {
        rect whole = *room;
        const rect bottom_third = cut_bottom(&whole, room->h / 3);
        const rect strip = add_strip(self, live, bottom_third, ANCHOR_BOTTOM);
        cut_panel(self, room, SIDE_BOTTOM, strip.h);
    } else {
        add_strip(self, live, cut_panel(self, room, SIDE_RIGHT, SIDE_STRIP_WIDTH), ANCHOR_FILL);
    }
    reserve_editor(self, cut_top(room, room->h));
}

void add_marks_beside_editor(app *self, rect *room) {
    const live_marks *live = live_marks_of(self);
    if (!is_small_screen(self)) {
        add_to_large_screen(self, live, room);
    } else if (live->hides_editor) {
        const rect area = dock_beside(self, room, self->ui.theme->guide_width, SIDE_LEFT);
        add_small_marks_panel(self, live->latest, area);
    } else {
        add_editor_with_strip(self, live, room);
    }
}
