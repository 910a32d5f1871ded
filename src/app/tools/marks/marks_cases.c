/* The marks one by one: the score's bar, the task's steps and the list of test cases. */
#include "card.h"
#include "marks_parts.h"
#include "panels.h"

#include <math.h>

/* The score's bar has a segment for each case. The case on show has a taller one. */
enum { SEGMENT_HEIGHT = 6, CHOSEN_SEGMENT_HEIGHT = 14, SEGMENT_GAP = 2, SEGMENT_RADIUS = 2 };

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

static const char *describe_mark_state(mark_state state) {
    if (state == MARK_PASSED) {
        return "passed";
    }
    return state == MARK_FAILED ? "failed" : "not judged yet";
}

static void select_case(app *self, int index) {
    live_marks *live = live_marks_of(self);
    live->chosen_case = (size_t)index;
    watcher_select(live->watcher, (size_t)index);
    if (is_small_screen(self)) {
        live->shows_cases = false;
        ui_scroll_to_top(&self->ui, "marks-panel");
    }
}

/* ---- The score ---- */

/* Returns the bar's area. If `chosen` is past the last mark, no segment is made taller. */
static rect draw_score(ui *gui, const score *all, size_t chosen) {
    const theme *look = gui->theme;
    add_large_figure(gui, format("%zu of %zu", all->passed, all->count).text, "cases pass");
    const rect bar = ui_row(gui, SEGMENT_HEIGHT);
    rect row = bar;
    for (size_t i = 0; i < all->count; i++) {
        const int segments_left = (int)(all->count - i);
        const int width = (row.w + SEGMENT_GAP) / segments_left - SEGMENT_GAP;
        const int height = i == chosen ? CHOSEN_SEGMENT_HEIGHT : SEGMENT_HEIGHT;
        const rect segment = centred(cut_left(&row, width), width, height);
        ui_rect(gui, segment, SEGMENT_RADIUS, style_of_mark(look, all->of[i]).segment_colour);
        cut_left(&row, SEGMENT_GAP);
    }
    ui_row(gui, look->gap);
    return bar;
}

void add_earlier_score(ui *gui, const score *earlier) {
    const size_t none_chosen = earlier->count;
    draw_score(gui, earlier, none_chosen);
}

/* A segment is too narrow to be a button, so the whole bar is one slider. It runs from the middle
 * of the first segment to the middle of the last. */
void add_score(app *self, const submission *shown) {
    ui *gui = &self->ui;
    const score all = score_of(&shown->marks);
    const rect bar = draw_score(gui, &all, shown->selected);
    const int last = (int)all.count - 1;
    const int segment_width = bar.w / (int)all.count;
    const rect track = centred(bar, bar.w - segment_width, gui->theme->row_height);
    const size_t chosen = live_marks_of(self)->chosen_case;
    double fraction = fmin((double)chosen / last, 1);
    const bool has_moved = ui_drag(gui, track, "score", &fraction);

    short_string value = {"none"};
    if (chosen < all.count) {
        value = format("%s: %s", mark_name(&shown->marks, chosen).text,
                       describe_mark_state(all.of[chosen]));
    }
    control *slider = ui_describe(gui, ROLE_SLIDER, "Case on show", value.text);
    slider->steps = last;
    const size_t wanted = (size_t)lround(fraction * last);
    if (has_moved && wanted != chosen) {
        queue_command(self, select_case, (int)wanted);
    }
}

/* ---- The steps and the cases ---- */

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
    short_string number = {""};
    if (step->step != 0) {
        number = format("Step %d: ", step->step);
    }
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
        const rect dividing_line = ui_row(gui, 1);
        ui_rect(gui, dividing_line, /*radius=*/0, gui->theme->edge);
        ui_row(gui, gui->theme->gap);
    }
}

static void add_case(app *self, const submission *shown, size_t index) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const short_string name = format("case-%zu", index + 1);
    rect row = ui_row(gui, look->row_height);
    if (ui_control(gui, row, name.text, /*tooltip=*/NULL)) {
        queue_command(self, select_case, (int)index);
    }
    const char *result = describe_mark_state(shown->marks.of[index]);
    control *added = ui_describe(gui, ROLE_LIST_ITEM, mark_name(&shown->marks, index).text, result);
    added->is_on = index == shown->selected;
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

void add_case_rows(app *self, const submission *shown) {
    if (!is_web_page) {
        add_steps(&self->ui, &shown->marks.outline);
    }
    add_cases_in_state(self, shown, MARK_FAILED);
    add_cases_in_state(self, shown, MARK_PASSED);
    add_cases_in_state(self, shown, MARK_WAITING);
}

void add_cases(app *self, const submission *shown, rect area) {
    ui_begin_panel(&self->ui, "cases", area, ANCHOR_FILL, self->ui.theme->gap);
    ui_describe(&self->ui, ROLE_PANEL, "Test cases", NULL);
    add_case_rows(self, shown);
    ui_end_panel(&self->ui);
}
