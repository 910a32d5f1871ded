/* The lesson's panel: a page's words, its task and its controls. */
#include "card.h"
#include "command_list.h"
#include "lesson_parts.h"
#include "live_marks.h"
#include "output.h"
#include "panels.h"

/* A panel of at least this height has larger text, and more space. */
enum { TALL_PANEL = 660 };

/* The progress bar has a segment for each page. */
enum { SEGMENT_HEIGHT = 4, SEGMENT_GAP = 4, SEGMENT_RADIUS = 2 };

enum { TASK_INDENT = ICON_SIZE + 12, MIN_PATCH_PADDING = 4, NEXT_BUTTON_EXTRA_WIDTH = 16 };

typedef struct page_style {
    text_style title, body, task;
    int space; /* between paragraphs */
} page_style;

static page_style style_for(const theme *look, rect area) {
    if (area.h >= TALL_PANEL) {
        return (page_style){
            .title = TEXT_TITLE, .body = TEXT_LARGE, .task = TEXT_STRONG, .space = look->padding};
    }
    return (page_style){
        .title = TEXT_STRONG, .body = TEXT_BODY, .task = TEXT_BUTTON, .space = look->gap};
}

/* ---- What scrolls ---- */

static void add_heading(app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    rect row = ui_row(gui, look->control_height);
    row.w += look->text_inset;
    add_close_button(self, &row, SLOT_GUIDE);
    const command link = command_named(self, "copy-link");
    if (link.run) {
        const button copy = {.name = link.name, .title = link.title, .look = BUTTON_PLAIN};
        const rect area = cut_right(&row, ui_button_width(gui, &copy));
        if (ui_button(gui, area, &copy)) {
            self->queued = link;
        }
    }
    const short_string place = format("Lesson %zu of %zu", lesson_page(self) + 1, page_count());
    ui_text_left(gui, &row, TEXT_SMALL, look->dim, place.text);
}

static colour colour_of_page(const app *self, size_t index) {
    const theme *look = self->ui.theme;
    if (index == lesson_page(self)) {
        return look->accent;
    }
    const bool is_finished = finished_pages(self) & UINT32_C(1) << index;
    return is_finished ? look->good : look->edge;
}

static void add_progress_bar(app *self) {
    ui *gui = &self->ui;
    rect row = ui_row(gui, SEGMENT_HEIGHT);
    for (size_t i = 0; i < page_count(); i++) {
        const int segments_left = (int)(page_count() - i);
        const int width = (row.w + SEGMENT_GAP) / segments_left - SEGMENT_GAP;
        const rect segment = cut_left(&row, width);
        ui_rect(gui, segment, SEGMENT_RADIUS, colour_of_page(self, i));
        cut_left(&row, SEGMENT_GAP);
    }
}

/* A paragraph on a raised patch. Returns the square that `indent` leaves before its first line. */
static rect add_raised_text(ui *gui, text_style style, int space, int indent, const char *text) {
    const theme *look = gui->theme;
    const rect room = gui->room;
    const int padding = MIN_PATCH_PADDING + space / 2;
    const int height = ui_paragraph_height(gui, style, room.w - 2 * padding - indent, text);
    const rect patch = {room.x, room.y, room.w, height + 2 * padding};
    ui_rect(gui, patch, look->control_radius, look->raised);
    gui->room = grow(patch, -padding);
    const rect before = cut_left(&gui->room, indent);
    ui_paragraph(gui, style, look->text, text);
    gui->room = room;
    ui_row(gui, patch.h);
    return (rect){before.x, before.y, look->line_heights[style], look->line_heights[style]};
}

static void add_text_with_facts(const lesson *own, ui *gui, text_style style, colour paint,
                                const char *text) {
    const message filled = fill_in_facts(text, &own->now, &own->at_first);
    ui_paragraph(gui, style, paint, filled.text);
}

static void add_task(const lesson *own, ui *gui, page_style style) {
    const theme *look = gui->theme;
    const rect icon_area =
        add_raised_text(gui, style.task, style.space, TASK_INDENT, own->page->task);
    if (is_task_done(own)) {
        ui_icon(gui, icon_area, ICON_TICK, look->good);
        ui_row(gui, style.space);
        add_text_with_facts(own, gui, style.body, look->text, own->page->result);
        return;
    }
    ui_icon(gui, icon_area, ICON_ARROW, look->accent);
    if (own->shows_hint) {
        ui_row(gui, style.space);
        add_text_with_facts(own, gui, style.body, look->accent, task_hint(own));
    }
}

COMMAND(start_quadtree) {
    start_task(self, "quadtree");
}

static void add_terminal_commands(ui *gui, int space, const char *program) {
    const short_string lines =
        format("%.100s new quadtree mine.c\n%.100s try mine.c", program, program);
    ui_row(gui, gui->theme->gap);
    add_raised_text(gui, TEXT_CODE, space, 0, lines.text);
}

/* The last page has this in place of a task. */
static void add_how_to_write_a_method(app *self, int space) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const char *in_page =
        "The button opens an editor, with those parts left for you to write in JavaScript. Each "
        "time you press Run, this page marks it, and shows the boxes that it gets wrong.";
    const char *at_desktop =
        "The button writes my-quadtree.c in the current folder, with those parts left for you. "
        "Each time you save it, this window marks it, and shows the boxes that it gets wrong.";
    ui_paragraph(gui, TEXT_BODY, look->text, is_web_page ? in_page : at_desktop);
    ui_row(gui, space);
    const button start = {
        .name = "start-quadtree", .title = "Start my quadtree", .look = BUTTON_SOLID};
    const rect row = ui_row(gui, look->control_height + look->gap);
    if (ui_button(gui, row, &start)) {
        queue_command(self, start_quadtree, 0);
    }
    if (!is_web_page) {
        ui_row(gui, space);
        ui_paragraph(gui, TEXT_BODY, look->dim, "Or, in a terminal:");
        add_terminal_commands(gui, space, command_name());
    }
}

static void add_page_text(const lesson *own, app *self, page_style style) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    add_heading(self);
    ui_row(gui, look->gap / 2);
    add_progress_bar(self);
    ui_row(gui, style.space);
    ui_paragraph(gui, style.title, look->text, own->page->title);
    ui_row(gui, style.space / 2);
    add_text_with_facts(own, gui, style.body, look->text, own->page->text);
    const short_string clock_note = why_no_times(self);
    if (own->page->figure == FACT_TIME && clock_note.text[0]) {
        ui_paragraph(gui, style.body, look->accent, clock_note.text);
    }
    ui_row(gui, style.space);
    if (own->page->task) {
        add_task(own, gui, style);
    } else {
        add_how_to_write_a_method(self, style.space);
    }
}

/* ---- What stays at the bottom, so that it holds still when a result appears ---- */

static int controls_height(const page *shown, const theme *look, int space) {
    int height = 0;
    if (shown->task) {
        height += look->line_heights[TEXT_FIGURE] + space;
    }
    if (shown->slider || shown->other_method) {
        height += look->control_height + look->gap;
    }
    return height;
}

/* The large figure, and the page's slider or buttons under it. */
static void add_controls(const lesson *own, app *self) {
    ui *gui = &self->ui;
    const page *shown = own->page;
    add_large_figure(gui, fact_number(&own->now, shown->figure).text,
                     fact_unit(&own->now, shown->figure));
    ui_row(gui, gui->theme->gap / 2);
    if (shown->slider) {
        add_setting_slider(self, "setting", shown->slider, &focused_pane(self)->config.options,
                           shown->slider_values, choose_slider_value);
    } else if (shown->other_method) {
        rect row = ui_row(gui, gui->theme->control_height);
        add_command_button(self, &row, shown->method, BUTTON_RAISED);
        add_command_button(self, &row, shown->other_method, BUTTON_RAISED);
    }
}

static void add_page_buttons(const lesson *own, app *self, rect row) {
    ui *gui = &self->ui;
    const button next = {.name = "next",
                         .title = is_on_last_page(self) ? "Finish" : "Next",
                         .key = "Enter",
                         .look = is_task_done(own) ? BUTTON_SOLID : BUTTON_RAISED};
    const rect next_area = cut_right(&row, ui_button_width(gui, &next) + NEXT_BUTTON_EXTRA_WIDTH);
    if (ui_button(gui, next_area, &next)) {
        queue_command(self, turn_page, NEXT_PAGE);
    }
    cut_left(&row, -gui->theme->text_inset);
    if (lesson_page(self) > 0) {
        const button back = {.name = "back", .title = "Back", .tooltip = "Backspace"};
        if (add_button(self, &row, &back)) {
            queue_command(self, turn_page, PREVIOUS_PAGE);
        }
    }
    if (!is_on_last_page(self)) {
        const button start_over = {.name = "start-over", .title = "Start over", .key = "R"};
        if (add_button(self, &row, &start_over)) {
            queue_command(self, turn_page, SAME_PAGE);
        }
    }
}

void add_lesson_panel(const void *state, app *self, rect *room) {
    const lesson *own = state;
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const rect area = dock_beside(self, room, look->guide_width, SIDE_LEFT);
    const page_style style = style_for(look, area);
    const int side_margin = style.space + look->gap;
    rect inside = centred(area, area.w - 2 * side_margin, area.h - 2 * style.space);
    const rect buttons = cut_bottom(&inside, look->control_height);
    const rect controls = cut_bottom(&inside, controls_height(own->page, look, style.space));

    ui_begin_panel(gui, "lesson-panel", area, ANCHOR_FILL, style.space);
    gui->room = (rect){inside.x, gui->room.y, inside.w, inside.h};
    gui->list.clip.h = controls.y - gui->list.clip.y; /* the text is cut off above the controls */
    add_page_text(own, self, style);
    ui_row(gui, controls.h + buttons.h); /* so that the last line can scroll clear of them */
    ui_end_panel(gui);

    gui->room = controls;
    if (own->page->task) {
        add_controls(own, self);
    }
    add_page_buttons(own, self, buttons);
}
