#include "small_layout.h"

#include "card.h"
#include "introduction.h"
#include "panels.h"

void add_one_panel(app *self, rect *room) {
    const tool *mode = tool_in(self, SLOT_MODE).tool;
    if (tool_in(self, SLOT_PANEL).state && !mode->hides_bar) {
        add_tool_panels(self, SLOT_PANEL, room);
        return;
    }
    if (mode->add_panels) {
        add_tool_panels(self, SLOT_MODE, room);
        return;
    }
    /* The introduction says that red boxes collide. That may be false while the verifier is open,
     * because the method may then be wrong. */
    if (shown_panes(self) == 1 && !tool_in(self, SLOT_VERIFIER).state) {
        add_docked_introduction(self, room);
    }
    add_small_card(self, dock_card(self, room));
}

void add_pane_caption(app *self, size_t index, rect *area) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const pane *shown = &self->doc->panes[index];
    const int line_height = look->line_heights[TEXT_STRONG];
    const int needed = line_height + height_of_boxes(self, area->w);
    *area = centred(*area, area->w, min_int(needed, area->h));
    rect row = cut_top(area, line_height);
    row = centred(row, row.w - look->gap, row.h);
    const bool is_chosen = index == self->doc->focus;
    ui_text_left(gui, &row, TEXT_BUTTON, is_chosen ? look->accent : look->text,
                 shown->config.method->title);
    if (shown->run.status == BP_OK) {
        const short_string checks = format_count(shown->run.counts.checks, "check", "checks");
        ui_text_right(gui, &row, TEXT_BUTTON, look->text, checks.text);
    } else {
        ui_text_right(gui, &row, TEXT_BUTTON, look->bad, "Gave up");
    }
}
