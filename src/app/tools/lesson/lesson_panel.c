/* The lesson's panel: a page's words, its task and its controls. */
#include "card.h"
#include "command_list.h"
#include "editor/method_trace.h"
#include "lesson_parts.h"
#include "live_marks.h"
#include "output.h"
#include "panels.h"
#include "tool_list.h"
#include "tree_diagram.h"

/* A panel of at least this height has larger text, and more space. */
enum { TALL_PANEL = 660 };

/* A panel that is shorter than this, or lies under the boxes, is compact: the page's title is in
 * the row of Close, and its figure is in the row of Next. */
enum { COMPACT_PANEL = 480 };

/* In a tall window the tree grows, up to MAX_TREE_HEIGHT, by taking whatever height the panel has
 * beyond PANEL_UNDER_TREE. */
enum { PANEL_UNDER_TREE = 400, MAX_TREE_HEIGHT = 190 };

/* Under the boxes the panel has at least this height besides two rows of controls, even if the
 * boxes then lose some width. */
enum { MIN_TEXT_HEIGHT = 172 };

/* On a small screen with height to spare, such as a projector, a narrow panel leaves the boxes more
 * room. */
enum { HEIGHT_FOR_NARROW_PANEL = 560, NARROW_PANEL = 296 };

/* The progress bar has a segment for each page. */
enum { SEGMENT_HEIGHT = 4, SEGMENT_GAP = 4, SEGMENT_RADIUS = 2 };

enum { START_BUTTON_HEIGHT = 40 };

/* In a compact panel, the Start over button shrinks to an icon if the row has less than this width
 * left after the Back button. */
enum { ROOM_FOR_START_OVER = 250 };

enum { TASK_INDENT = ICON_SIZE + 12, MIN_PATCH_PADDING = 4, NEXT_BUTTON_EXTRA_WIDTH = 16 };

typedef struct page_style {
    text_style title, body, task;
    int space; /* between paragraphs */
    bool is_compact;
} page_style;

static page_style style_for(const app *self, rect area) {
    const theme *look = self->ui.theme;
    if (area.h >= TALL_PANEL && !is_tall_window(self)) {
        return (page_style){
            .title = TEXT_TITLE, .body = TEXT_LARGE, .task = TEXT_STRONG, .space = look->padding};
    }
    return (page_style){.title = TEXT_STRONG,
                        .body = TEXT_BODY,
                        .task = TEXT_BUTTON,
                        .space = look->gap,
                        .is_compact = area.h < COMPACT_PANEL || is_tall_window(self)};
}

/* ---- The heading ---- */

static void add_copy_link_button(app *self, rect *row) {
    const command link = command_named(self, "copy-link");
    const button copy = {.name = link.name, .title = link.title};
    if (!link.run) {
        return;
    }
    const rect area = cut_right(row, ui_button_width(&self->ui, &copy));
    if (ui_button(&self->ui, area, &copy)) {
        self->queued = link;
    }
}

/* The row reaches into the panel's right padding, to make up for the inset of the Close button. */
static rect add_heading_row(ui *gui) {
    rect row = ui_row(gui, gui->theme->control_height);
    row.w += gui->theme->text_inset;
    return row;
}

static void add_heading(app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    rect row = add_heading_row(gui);
    add_close_button(self, &row, SLOT_GUIDE);
    add_copy_link_button(self, &row);
    const short_string place = format("Lesson %zu of %zu", lesson_page(self) + 1, page_count());
    ui_text_left(gui, &row, TEXT_SMALL, look->dim, place.text);
}

static void add_compact_heading(const lesson_state *lesson, app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    rect row = add_heading_row(gui);
    add_close_button(self, &row, SLOT_GUIDE);
    if (gui->room.w >= look->dialog_width) {
        add_copy_link_button(self, &row);
    }
    const short_string title = format("%zu. %s", lesson_page(self) + 1, lesson->page->title);
    const bool fits = ui_text_width(gui, TEXT_STRONG, title.text) <= row.w;
    ui_text_left(gui, &row, fits ? TEXT_STRONG : TEXT_BUTTON, look->text, title.text);
    ui_mark_heading(gui);
}

static colour colour_of_page(const app *self, size_t index) {
    const theme *look = self->ui.theme;
    if (index == lesson_page(self)) {
        return look->accent;
    }
    const bool is_finished = finished_pages(self) & (UINT32_C(1) << index);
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

/* ---- What scrolls ---- */

static int patch_padding(int space) {
    return MIN_PATCH_PADDING + space / 2;
}

static int patch_height(const ui *gui, text_style style, int space, int width, const char *text) {
    const int padding = patch_padding(space);
    return ui_paragraph_height(gui, style, width - 2 * padding, text) + 2 * padding;
}

/* Adds a paragraph on a patch, which is a rounded background. The text is indented by `indent`.
 * Returns a square in the indent, beside the first line, where the caller can put an icon. */
static rect add_raised_text(ui *gui, text_style style, int space, int indent, const char *text) {
    const theme *look = gui->theme;
    const rect room = gui->room;
    const rect patch = {room.x, room.y, room.w,
                        patch_height(gui, style, space, room.w - indent, text)};
    ui_rect(gui, patch, look->control_radius, look->raised);
    gui->room = grow(patch, -patch_padding(space));
    const rect before = cut_left(&gui->room, indent);
    ui_paragraph(gui, style, look->text, text);
    gui->room = room;
    ui_row(gui, patch.h);
    return (rect){before.x, before.y, look->line_heights[style], look->line_heights[style]};
}

static message with_facts(const lesson_state *lesson, const char *text) {
    return fill_in_facts(text, &lesson->now, &lesson->at_first, lesson->judged.detail.text);
}

/* The result or the hint. It is empty if neither is on show. */
static message feedback(const lesson_state *lesson) {
    if (lesson->judged.is_done) {
        return with_facts(lesson, lesson->page->result);
    }
    return with_facts(lesson, lesson->shows_hint ? lesson->judged.hint.text : "");
}

static void add_task(const lesson_state *lesson, ui *gui, page_style style) {
    const theme *look = gui->theme;
    const bool is_done = lesson->judged.is_done;
    const rect icon_area =
        add_raised_text(gui, style.task, style.space, TASK_INDENT, task_text(lesson, gui));
    ui_icon(gui, icon_area, is_done ? ICON_TICK : ICON_ARROW, is_done ? look->good : look->accent);
    const message words = feedback(lesson);
    if (words.text[0]) {
        ui_row(gui, style.space);
        ui_paragraph(gui, style.body, is_done ? look->text : look->accent, words.text);
    }
}

static int task_height(const lesson_state *lesson, const ui *gui, page_style style) {
    const int width = gui->room.w;
    const int patch =
        patch_height(gui, style.task, style.space, width - TASK_INDENT, task_text(lesson, gui));
    const int words = ui_paragraph_height(gui, style.body, width, feedback(lesson).text);
    if (words == 0) {
        return patch;
    }
    return patch + style.space + words;
}

COMMAND(start_quadtree) {
    start_task(self, "quadtree");
}

static void add_terminal_commands(ui *gui, int space, const char *program) {
    const short_string lines =
        format("%.100s new quadtree mine.c\n%.100s try mine.c", program, program);
    ui_row(gui, gui->theme->gap);
    const int indent = 0;
    add_raised_text(gui, TEXT_CODE, space, indent, lines.text);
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
    const rect row = ui_row(gui, max_int(look->control_height, START_BUTTON_HEIGHT));
    if (ui_button(gui, row, &start)) {
        queue_command(self, start_quadtree, 0);
    }
    if (!is_web_page) {
        ui_row(gui, space);
        ui_paragraph(gui, TEXT_BODY, look->dim, "Or, in a terminal:");
        add_terminal_commands(gui, space, command_name());
    }
}

static message explanation(const lesson_state *lesson) {
    return with_facts(lesson, lesson->page->text);
}

/* Empty unless the page shows a time, and the clock is too coarse to give one. */
static short_string clock_note(const lesson_state *lesson, const app *self) {
    if (lesson->page->figure != FACT_TIME) {
        return (short_string){""};
    }
    return why_no_times(self);
}

static void add_explanation(const lesson_state *lesson, app *self, page_style style, colour paint) {
    ui *gui = &self->ui;
    ui_paragraph(gui, style.body, paint, explanation(lesson).text);
    const short_string note = clock_note(lesson, self);
    if (note.text[0]) {
        ui_paragraph(gui, style.body, gui->theme->accent, note.text);
    }
}

static bool does_page_fit(const lesson_state *lesson, const app *self, page_style style) {
    const ui *gui = &self->ui;
    const int text = ui_paragraph_height(gui, style.body, gui->room.w, explanation(lesson).text);
    const int note =
        ui_paragraph_height(gui, style.body, gui->room.w, clock_note(lesson, self).text);
    return text + note + style.space + task_height(lesson, gui, style) <= gui->room.h;
}

/* If the page must scroll, the task and its hint or result come first, so that they are in view. */
static void add_page_text(const lesson_state *lesson, app *self, page_style style) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    if (lesson->page->judge && !does_page_fit(lesson, self, style)) {
        const bool has_feedback = feedback(lesson).text[0] != '\0';
        add_task(lesson, gui, style);
        ui_row(gui, style.space);
        add_explanation(lesson, self, style, has_feedback ? look->dim : look->text);
        return;
    }
    add_explanation(lesson, self, style, look->text);
    ui_row(gui, style.space);
    if (lesson->page->judge) {
        add_task(lesson, gui, style);
    } else {
        add_how_to_write_a_method(self, style.space);
    }
}

/* ---- What stays at the bottom, so that it holds still when a result appears ---- */

static int controls_height(const page *shown, const theme *look, page_style style) {
    int height = 0;
    if (shown->judge && !style.is_compact) {
        height += look->line_heights[TEXT_FIGURE] + style.space;
    }
    if (shown->slider || shown->other_method) {
        height += look->control_height;
        if (!style.is_compact) {
            height += look->gap;
        }
    }
    return height;
}

/* The large figure, and the page's slider or buttons under it. */
static void add_controls(const lesson_state *lesson, app *self, page_style style) {
    ui *gui = &self->ui;
    const page *shown = lesson->page;
    if (!style.is_compact) {
        add_large_figure(gui, fact_number(&lesson->now, shown->figure).text,
                         fact_unit(&lesson->now, shown->figure));
        ui_row(gui, gui->theme->gap / 2);
    }
    if (shown->slider) {
        add_setting_slider(self, "setting", shown->slider, &focused_pane(self)->config.options,
                           shown->slider_values, choose_slider_value);
    } else if (shown->other_method) {
        rect row = ui_row(gui, gui->theme->control_height);
        add_command_button(self, &row, shown->method, BUTTON_RAISED);
        add_command_button(self, &row, shown->other_method, BUTTON_RAISED);
    }
}

static void add_small_figure(const lesson_state *lesson, ui *gui, rect row) {
    const theme *look = gui->theme;
    const short_string number = fact_number(&lesson->now, lesson->page->figure);
    const char *unit = fact_unit(&lesson->now, lesson->page->figure);
    const int unit_width = ui_text_width(gui, TEXT_SMALL, unit) + look->gap / 2;
    const int width = ui_text_width(gui, TEXT_STRONG, number.text) + unit_width;
    row = centred(row, min_int(width, row.w), row.h);
    ui_text_left(gui, &row, TEXT_STRONG, look->text, number.text);
    cut_left(&row, look->gap / 2);
    row.y++; /* lowers the unit to the number's baseline */
    ui_text_left(gui, &row, TEXT_SMALL, look->dim, unit);
}

static void add_turning_button(app *self, rect area, const button *shown, int direction) {
    if (ui_button(&self->ui, area, shown)) {
        queue_command(self, turn_page, direction);
    }
}

/* A compact panel has no room for the names of keys.
 *
 * The second click of a double click lands on the page that the first has turned to. So Finish is
 * never where Next was, and Start over is never where Back was. */
static void add_page_buttons(const lesson_state *lesson, app *self, page_style style, rect row) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    cut_left(&row, -look->text_inset); /* widens the row, to line Back's title up with the text */
    const button back = {.name = "back", .title = "Back", .tooltip = "Backspace"};
    const rect back_area = cut_left(&row, ui_button_width(gui, &back));
    if (lesson_page(self) > 0) {
        add_turning_button(self, back_area, &back, PREVIOUS_PAGE);
    }
    if (!style.is_compact) {
        cut_left(&row, look->gap / 2);
    }
    button next = {.name = "next",
                   .title = "Next",
                   .key = style.is_compact ? NULL : "Enter",
                   .look = lesson->judged.is_done ? BUTTON_SOLID : BUTTON_RAISED};
    if (is_on_last_page(self)) {
        next.title = "Finish";
        const rect finish_area = cut_left(&row, ui_button_width(gui, &next));
        add_turning_button(self, finish_area, &next, NEXT_PAGE);
        return;
    }
    button again = {
        .name = "start-over", .title = "Start over", .key = style.is_compact ? NULL : "R"};
    if (style.is_compact && row.w < ROOM_FOR_START_OVER) {
        again = (button){.name = again.name, .tooltip = again.title, .before = ICON_RESTART};
    }
    const rect again_area = cut_left(&row, ui_button_width(gui, &again));
    add_turning_button(self, again_area, &again, SAME_PAGE);
    const rect next_area = cut_right(&row, ui_button_width(gui, &next) + NEXT_BUTTON_EXTRA_WIDTH);
    if (style.is_compact) {
        add_small_figure(lesson, gui, row);
    }
    add_turning_button(self, next_area, &next, NEXT_PAGE);
}

/* ---- The panel ---- */

/* The tool that a page opens draws its tree in what is left of `room`. So in a tall window the
 * panel leaves more than the boxes need. */
static rect cut_lesson_area(const page *shown, const app *self, rect *room) {
    const bool is_narrow = is_small_screen(self) && room->h >= HEIGHT_FOR_NARROW_PANEL;
    const int width = is_narrow ? NARROW_PANEL : self->ui.theme->guide_width;
    rect area = cut_beside(self, room, width, SIDE_LEFT);
    if (!is_tall_window(self)) {
        return area;
    }
    int height = area.h;
    const bool tool_draws_trees = shown->mode && shown->mode != &find_tool;
    if (tool_draws_trees && shows_tree(self)) {
        const int tree_height =
            (int)clamp(area.h - PANEL_UNDER_TREE, USUAL_SMALL_TREE_HEIGHT, MAX_TREE_HEIGHT);
        height -= tree_height + gutter(self);
    }
    const int height_for_text = MIN_TEXT_HEIGHT + 2 * self->ui.theme->control_height;
    const int least_height = min_int(height_for_text, self->ui.screen.h * 2 / 3);
    height = max_int(height, least_height);
    room->h += area.h - height;
    return cut_bottom(&area, height);
}

static void announce_page(const lesson_state *lesson, app *self) {
    ui *gui = &self->ui;
    const page *shown = lesson->page;
    const size_t number = lesson_page(self) + 1;
    ui_announce(gui, "page",
                format("Lesson %zu of %zu: %s.", number, page_count(), shown->title).text);
    ui_announce(gui, "explanation", explanation(lesson).text);
    if (!shown->judge) {
        return;
    }
    ui_announce(gui, "task", task_text(lesson, gui));
    if (lesson->judged.is_done) {
        ui_announce(gui, "tick", "Done.");
        ui_announce(gui, "result", feedback(lesson).text);
    } else if (lesson->shows_hint) {
        ui_announce(gui, "hint", feedback(lesson).text);
    }
}

void add_lesson_panel(const void *state, app *self, rect *room) {
    const lesson_state *lesson = state;
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const rect area = share_with_notice(self, cut_lesson_area(lesson->page, self, room));
    const page_style style = style_for(self, area);
    const int side_margin = style.is_compact ? look->padding : style.space + look->gap;

    announce_page(lesson, self);
    ui_begin_pinned_panel(gui, "lesson-panel", area, style.space);
    ui_describe(gui, ROLE_PANEL, "Lesson", NULL);
    gui->room = centred(gui->room, area.w - 2 * side_margin, gui->room.h);
    const rect buttons = cut_bottom(&gui->room, look->control_height);
    const rect controls = cut_bottom(&gui->room, controls_height(lesson->page, look, style));
    if (style.is_compact) {
        cut_top(&gui->room, -look->gap / 2); /* a negative cut extends the room upwards */
        cut_bottom(&gui->room, look->gap / 2);
        add_compact_heading(lesson, self);
    } else {
        add_heading(self);
        ui_row(gui, look->gap / 2);
    }
    add_progress_bar(self);
    ui_row(gui, style.space);
    if (!style.is_compact) {
        ui_paragraph(gui, style.title, look->text, lesson->page->title);
        ui_mark_heading(gui);
        ui_row(gui, style.space / 2);
    }

    ui_begin_scrolled_part(gui, gui->room);
    add_page_text(lesson, self, style);
    ui_end_scrolled_part(gui);

    gui->room = controls;
    if (lesson->page->judge) {
        add_controls(lesson, self, style);
    }
    add_page_buttons(lesson, self, style, buttons);
    ui_end_panel(gui);
}
