/* The marks' panels in a web page. They leave room for the page's code editor, which shows the
 * steps and the source. */
#include "card.h"
#include "marks_parts.h"
#include "panels.h"

/* The panel has room for this much text at the least, so that the boxes under it seldom move. */
enum { USUAL_PANEL_HEIGHT = 236, LEAST_PICTURE_HEIGHT = 110 };

enum { EDITOR_PERCENT = 49, TALL_EDITOR_PERCENT = 54 };

static void reserve_editor(app *self, rect *room) {
    rect area;
    if (is_tall_window(self)) {
        area = cut_panel(self, room, SIDE_TOP, room->h * TALL_EDITOR_PERCENT / 100);
    } else {
        area = cut_panel(self, room, SIDE_LEFT, room->w * EDITOR_PERCENT / 100);
    }
    ui_control(&self->ui, area, EDITOR_CONTROL, NULL);
}

static void add_invitation(app *self, const live_marks *live) {
    ui *gui = &self->ui;
    const task *chosen = task_named(live->task_name.text);
    if (!chosen) {
        add_marks_heading(self, "Write a method of your own", "");
        add_words(gui, "It only has to be exact.",
                  "Report each pair of boxes that collide, once. Then press Run: it is tried on "
                  "many cases, and the first that fails is shown here.");
        return;
    }
    add_marks_heading(self, format("Write your own %s", chosen->name).text, "");
    add_words(gui, chosen->summary,
              "Ours is running here. In yours, some functions are left as numbered steps. Do one, "
              "and press Run: it is tried on many cases, and the first that fails is shown here.");
}

COMMAND(toggle_cases) {
    live_marks *live = live_marks_of(self);
    live->shows_cases = !live->shows_cases;
}

static void add_result(app *self, const live_marks *live) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    rect corner = {gui->room.x, gui->room.y, gui->room.w + look->text_inset, look->control_height};
    add_marks_close_button(self, &corner);
    add_score(gui, &live->latest->marks);
    rect row = add_verdict(self, live->latest);
    const button cases = {.name = "all-cases",
                          .title = "All cases",
                          .after = live->shows_cases ? ICON_UP : ICON_DOWN};
    if (add_button(self, &row, &cases)) {
        queue_command(self, toggle_cases, 0);
    }
}

void add_marks_beside_editor(app *self, rect *room) {
    ui *gui = &self->ui;
    const live_marks *live = live_marks_of(self);
    const submission *shown = live->latest;
    reserve_editor(self, room);
    rect most = *room;
    cut_bottom(&most, LEAST_PICTURE_HEIGHT);
    ui_begin_panel(gui, "marks-panel", most, ANCHOR_TOP, gui->theme->padding);
    if (shown && shown->is_marked) {
        add_result(self, live);
    } else if (shown) {
        add_marks_heading(self, live->file_name.text, "");
        add_cause_of_no_marks(self, shown);
    } else {
        add_invitation(self, live);
    }
    const int usual_end = most.y + min_int(USUAL_PANEL_HEIGHT, most.h) - gui->theme->padding;
    if (!is_tall_window(self) && gui->room.y < usual_end) {
        ui_row(gui, usual_end - gui->room.y);
    }
    cut_panel(self, room, SIDE_TOP, ui_end_panel(gui).h);
    if (live->shows_cases && shown && shown->is_marked) {
        add_cases(self, shown, cut_panel(self, room, SIDE_LEFT, room->w / 2));
    }
}
