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
    return is_web_page && mine && !mine->inexact;
}

rect begin_chart_panel(app *self, rect *room) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const rect area = dock_beside(self, room, look->panel_width, SIDE_RIGHT);
    ui_begin_panel(gui, "chart-panel", area, ANCHOR_FILL, look->padding);
    rect row = ui_row(gui, look->control_height);
    add_close_button(self, &row, SLOT_PANEL);
    for (size_t i = 0; i < COUNT_OF(tabs); i++) {
        const command toggle = command_named(self, tabs[i].opens->name);
        button shown = button_for(self, &toggle);
        shown.title = tabs[i].title;
        const bool is_clicked = add_button(self, &row, &shown);
        if (is_clicked && !tool_state(self, tabs[i].opens)) {
            self->queued = toggle;
        }
    }
    ui_row(gui, look->gap);
    const short_string clock_note = why_no_times(self);
    if (clock_note.text[0]) {
        ui_paragraph(gui, TEXT_SMALL, look->dim, clock_note.text);
        ui_row(gui, look->gap);
    }
    if (includes_javascript()) {
        ui_paragraph(gui, TEXT_SMALL, look->dim, JAVASCRIPT_TIMES_NOTE);
        ui_row(gui, look->gap);
    }
    return gui->room;
}
