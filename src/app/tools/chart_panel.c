#include "chart_panel.h"

#include "card.h"
#include "command_list.h"
#include "panels.h"
#include "plugin.h"
#include "tool_list.h"

static const struct {
    const tool *opens;
    const char *title;
} tabs[] = {
    {&race_tool, "Race"}, {&scaling_chart_tool, "By boxes"}, {&setting_chart_tool, "By setting"}};

bool includes_javascript(void) {
    const method_info *mine = method_named(PLUGIN_NAME);
    const bool is_charted = mine && !mine->inexact;
    return is_web_page && is_charted;
}

/* On a small screen the charts take the card's place, so they show the inspector's note. */
static void add_inspector_note(app *self) {
    const tool_instance inspector = tool_in(self, SLOT_INSPECTOR);
    if (is_small_screen(self) && inspector.state) {
        inspector.tool->add_card_rows(inspector.state, self, self->doc->focus);
        ui_separator(&self->ui);
    }
}

rect begin_chart_panel(app *self, rect *room) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const rect area = dock_beside(self, room, look->panel_width, SIDE_RIGHT);
    ui_begin_panel(gui, "chart-panel", area, ANCHOR_FILL, look->padding);
    ui_describe(gui, ROLE_PANEL, "Charts", NULL);
    rect row = ui_row(gui, look->control_height);
    add_close_button(self, &row, SLOT_PANEL);
    for (size_t i = 0; i < COUNT_OF(tabs); i++) {
        const command toggle = command_named(self, tabs[i].opens->name);
        button shown = button_for(self, &toggle);
        shown.title = tabs[i].title;
        if (is_small_screen(self)) {
            shown.key = NULL;
        }
        const bool is_clicked = add_button(self, &row, &shown);
        if (is_clicked && !tool_state(self, tabs[i].opens)) {
            self->queued = toggle;
        }
    }
    if (!is_small_screen(self)) {
        ui_row(gui, look->gap);
    }
    const short_string clock_note = why_no_times(self);
    if (clock_note.text[0]) {
        ui_paragraph(gui, TEXT_SMALL, look->dim, clock_note.text);
        ui_row(gui, look->gap);
    }
    if (includes_javascript()) {
        ui_paragraph(gui, TEXT_SMALL, look->dim, JAVASCRIPT_TIMES_NOTE);
        ui_row(gui, look->gap);
    }
    /* The height is taken before the inspector's note is added, so that the note makes the panel
     * scroll and does not shrink the chart. */
    const int chart_height = gui->room.h;
    add_inspector_note(self);
    return (rect){gui->room.x, gui->room.y, gui->room.w, chart_height};
}
