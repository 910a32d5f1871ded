/* The marks of the student's own method, beside the boxes of one case. With no file yet, the tasks.
 */
#include "bits.h"
#include "card.h"
#include "commands.h"
#include "live_marks.h"
#include "panels.h"
#include "plugin.h"
#include "source_listing.h"
#include "tool_list.h"

#include <math.h>

enum { LISTING_HEIGHT = 150, MAX_ZOOM = 24, SMALL_BOX = 40 };

typedef struct marks_view {
    const diagnosis *why; /* of the case on show, or NULL */
    uint64_t *no_boxes;   /* a clear bit for each */
} marks_view;

static const submission *latest(const app *self) {
    return live_marks_of(self)->latest;
}

static bool is_all_green(const submission *shown) {
    return shown && shown->is_marked && shown->marks.passed == shown->marks.count;
}

/* NULL unless the boxes on show are a case's. */
static const diagnosis *case_on_show(const app *self) {
    return latest(self) && latest(self)->is_explained ? &latest(self)->why : NULL;
}

/* ---- The document ---- */

static void close_view(void *state, app *self) {
    (void)self;
    marks_view *own = state;
    free(own->no_boxes);
}

/* The whole world and any boxes outside it; or closer, if the boxes that matter are small. */
static void aim_camera(camera *view, const diagnosis *why) {
    const world *all = &why->boxes;
    const bp_box walls = view->fit_bounds =
        all->count > 0 ? box_around(all->bounds, world_extent(all)) : all->bounds;
    camera_fit(view);
    if (why->kind != MISTAKE_NONE && all->count > 0) {
        const bp_box part = is_wrong_pair(why->kind)
                                ? box_around(all->boxes[why->pair.a], all->boxes[why->pair.b])
                                : world_extent(all);
        const float length = fmaxf(part.max_x - part.min_x, part.max_y - part.min_y);
        if (length < SMALL_BOX) {
            view->zoom = fmin((walls.max_y - walls.min_y) / (4 * fmax(length, 1)), MAX_ZOOM);
            view->centre = (point){(part.min_x + part.max_x) / 2, (part.min_y + part.max_y) / 2};
        }
    }
}

/* A case is shown with the cells that were drawn while it was marked, and the student's code, which
 * may never return, is not run again. Once all is green, it runs on a copy of the user's boxes. */
static void open_view(void *state, app *self) {
    marks_view *own = state;
    const diagnosis *why = case_on_show(self);
    const bool runs = !why && is_all_green(latest(self));
    const world *boxes = why ? &why->boxes
                         : runs || !live_marks_of(self)->watcher
                             ? &self->user_doc.drawing.boxes
                             : &(world){.bounds = {0, 0, 1280, 720}};
    method_config config = {method_named(runs ? PLUGIN_NAME : "quadtree"), marking_options(self)};
    document *doc = show_guide_document(self, config);
    free(own->no_boxes);
    own->no_boxes = calloc(words_for_bits(boxes->count), sizeof(uint64_t));
    own->why = why;
    if (!own->no_boxes || !show_copy(doc, boxes) ||
        pane_detect(&doc->panes[0], &doc->drawing.boxes, FRAME_BUDGET) != BP_OK) {
        notify_out_of_memory(self);
    }
    doc->camera.margin = 0.02;
    doc->paused = why || self->user_doc.paused;
    doc->shows_structure = why || runs || !live_marks_of(self)->watcher;
    if (why) {
        aim_camera(&doc->camera, why);
    }
}

static void show_new_marks(app *self) {
    const marks_news news = take_new_marks(self);
    marks_view *own = tool_state(self, &marks_tool);
    if (!own || news == NO_NEWS) {
        return;
    }
    open_view(own, self);
    if (news == NEWS_OF_NEW_VERSION) {
        ui_scroll_to_top(&self->ui, "cases");
    }
}

static void free_memory(void *memory) {
    stop_watching(memory);
}

/* The replay of a case runs the student's method, which must not go on running afterwards. */
static void leave_replay(void *state, app *self) {
    const marks_view *own = state;
    if (own->why && !is_frozen(self)) {
        choose_method(self, (int)method_index(method_named("quadtree")));
    }
}

/* ---- Commands ---- */

static void select_case(app *self, int index) {
    watcher_select(live_marks_of(self)->watcher, (size_t)index);
}

COMMAND(replay_case) {
    if (is_frozen(self)) {
        close_slot(self, SLOT_MODE);
    } else if (latest(self) && latest(self)->is_marked) {
        choose_method(self, (int)method_index(method_named(PLUGIN_NAME)));
        open_tool(self, &replay_tool);
    }
}

/* Leaves the marks for the user's own boxes, with `mine` chosen and perhaps a tool open. */
static void run_mine(app *self, int index) {
    static const tool *const tools[] = {NULL, &race_tool, &scaling_chart_tool};
    close_slot(self, SLOT_GUIDE);
    choose_method(self, (int)method_index(method_named(PLUGIN_NAME)));
    notify(self, "M, or Write your own under More, brings the marks back.", false);
    if (tools[index]) {
        open_tool(self, tools[index]);
    }
}

static void choose_task(app *self, int index) {
    start_task(self, task_at((size_t)index)->name);
}

static void leave_for_tool(app *self, int index) {
    if (latest(self) && latest(self)->marks.is_exact) {
        run_mine(self, index);
    }
}

static const command commands[] = {
    {"replay", "T", "Replay this case", .run = replay_case},
    {"mine", PLUGIN_KEY, "Run it", leave_for_tool, .argument = 0},
    {"race", "Tab", "Race it", leave_for_tool, .argument = 1},
    {"chart", "C", "Chart it", leave_for_tool, .argument = 2},
    {0},
};

/* Any other key would change the boxes that the words are about. */
static bool allows_key(void *state, const app *self, const command *pressed) {
    (void)state;
    return is_frozen(self) || pressed->scope == SCOPE_WINDOW;
}

static bool on_pointer(void *state, app *self, gesture made) {
    (void)state;
    (void)self;
    return made == GESTURE_CLICK || made == GESTURE_RIGHT_CLICK;
}

/* ---- Widgets ---- */

static void add_heading(app *self, const char *title, const char *status) {
    ui *gui = &self->ui;
    rect row = ui_row(gui, gui->theme->control_height);
    row.w += 10; /* so that the button's text, and not its padding, lines up with the edge */
    add_close_button(self, &row, SLOT_GUIDE);
    ui_text_right(gui, &row, TEXT_SMALL, gui->theme->accent, status);
    ui_text_left(gui, &row, TEXT_STRONG, gui->theme->text, title);
}

static void add_words(ui *gui, const char *headline, const char *detail) {
    ui_row(gui, gui->theme->gap);
    ui_paragraph(gui, TEXT_STRONG, gui->theme->text, headline);
    ui_row(gui, gui->theme->gap / 2);
    ui_paragraph(gui, TEXT_BODY, gui->theme->text, detail);
}

static void add_tasks(app *self, rect area) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    ui_begin_panel(gui, "marks-panel", area, ANCHOR_FILL, look->padding);
    add_heading(self, "Write your own", "");
    ui_paragraph(gui, TEXT_BODY, look->dim,
                 "Choose a task. It writes a C file in the current folder, with the heart of the "
                 "method left for you, and marks it each time you save.");
    for (size_t i = 0; task_at(i); i++) {
        const task *each = task_at(i);
        ui_row(gui, look->gap);
        const short_string name = format("task-%s", each->name);
        const rect patch = ui_row(gui, look->line_heights[TEXT_BUTTON] +
                                           look->line_heights[TEXT_SMALL] + 2 * look->gap);
        rect inside = centred(patch, patch.w - 3 * look->gap, patch.h - 2 * look->gap);
        if (ui_control(gui, patch, name.text, NULL)) {
            queue_command(self, choose_task, (int)i);
        }
        ui_rect(gui, patch, look->control_radius,
                ui_is_hovered(gui, name.text) ? look->edge : look->raised);
        ui_label(gui, cut_top(&inside, look->line_heights[TEXT_BUTTON]), ALIGN_LEFT, TEXT_BUTTON,
                 look->text, each->name);
        ui_label(gui, inside, ALIGN_LEFT, TEXT_SMALL, look->dim, each->summary);
    }
    ui_end_panel(gui);
}

static void add_score(app *self, const marks *all) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    add_large_figure(gui, format("%zu of %zu", all->passed, all->count).text, "cases pass");
    rect row = ui_row(gui, 6);
    for (size_t i = 0; i < all->count; i++) {
        const int width = (row.w + 2) / (int)(all->count - i) - 2;
        ui_rect(gui, cut_left(&row, width), 2,
                all->of[i] == MARK_PASSED   ? look->good
                : all->of[i] == MARK_FAILED ? look->red
                                            : look->edge);
        cut_left(&row, 2);
    }
    ui_row(gui, look->gap);
}

static void add_verdict(app *self, const submission *shown) {
    ui *gui = &self->ui;
    const marks *all = &shown->marks;
    if (shown->next.number) {
        ui_row(gui, gui->theme->gap / 2);
        ui_paragraph(
            gui, TEXT_BUTTON, gui->theme->accent,
            format("Next: step %d, on line %d", shown->next.number, shown->next.line).text);
    }
    if (shown->is_explained) {
        add_words(gui, shown->why.headline.text, shown->why.detail.text);
    } else if (is_all_green(shown)) {
        add_words(gui, all->task ? "The task is met." : "It is exact.",
                  format("%sIt is running here, as the method Mine.",
                         all->task ? format("%s ", describe_cost(all).text).text : "")
                      .text);
    } else {
        add_words(gui, "Looking for the cause…", "");
    }
    ui_row(gui, gui->theme->gap * 3 / 2);
    rect row = ui_row(gui, gui->theme->control_height);
    if (shown->is_explained) {
        add_command_button(self, &row, "replay", BUTTON_RAISED);
    }
    for (size_t i = 1; is_all_green(shown) && commands[i].name; i++) {
        add_command_button(self, &row, commands[i].name, BUTTON_RAISED);
    }
}

/* The failures come first. */
static void add_cases(app *self, const submission *shown, rect area) {
    static const mark_state order[] = {MARK_FAILED, MARK_PASSED, MARK_WAITING};
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const marks *all = &shown->marks;
    ui_begin_panel(gui, "cases", area, ANCHOR_FILL, look->gap);
    for (const mark_state *kind = order; kind < order + COUNT_OF(order); kind++) {
        for (size_t i = 0; i < all->count; i++) {
            if (all->of[i] != *kind) {
                continue;
            }
            const short_string name = format("case-%zu", i + 1);
            rect row = ui_row(gui, look->row_height);
            if (ui_control(gui, row, name.text, NULL)) {
                queue_command(self, select_case, (int)i);
            }
            if (i == shown->selected || ui_is_hovered(gui, name.text)) {
                ui_rect(gui, row, look->control_radius, look->raised);
            }
            ui_icon(gui, cut_left(&row, ICON_SIZE + 2 * look->gap),
                    *kind == MARK_PASSED   ? ICON_TICK
                    : *kind == MARK_FAILED ? ICON_CROSS
                                           : ICON_ARROW,
                    *kind == MARK_PASSED   ? look->good
                    : *kind == MARK_FAILED ? look->bad
                                           : look->dim);
            ui_text_left(gui, &row, TEXT_BODY, *kind == MARK_FAILED ? look->text : look->dim,
                         mark_name(all, i).text);
        }
    }
    ui_end_panel(gui);
}

static void add_listing(app *self, rect area, int line) {
    ui_begin_panel(&self->ui, "source", area, ANCHOR_FILL, self->ui.theme->gap);
    add_source_listing(&self->ui, (rect){area.x + 2, self->ui.room.y, area.w - 4, self->ui.room.h},
                       latest(self)->source, line);
    ui_end_panel(&self->ui);
}

static void add_error(app *self, const submission *shown) {
    ui *gui = &self->ui;
    ui_row(gui, gui->theme->gap);
    ui_paragraph(gui, TEXT_TITLE, gui->theme->bad,
                 shown->is_compiled ? "It cannot be run" : "It does not compile");
    add_words(gui, shown->error_line > 0 ? format("Line %d", shown->error_line).text : "The cause",
              "");
    ui_paragraph(gui, TEXT_LARGE, gui->theme->text, shown->error.text);
    ui_row(gui, gui->theme->padding);
    ui_paragraph(gui, TEXT_SMALL, gui->theme->dim, "Mend it and save, and it is marked again.");
}

static void add_panels(const void *state, app *self, rect *room) {
    (void)state;
    if (is_frozen(self)) {
        return; /* the replay has the window */
    }
    ui *gui = &self->ui;
    const submission *shown = latest(self);
    rect area = dock_beside(self, room, gui->theme->guide_width, SIDE_LEFT);
    if (!live_marks_of(self)->watcher) {
        add_tasks(self, area);
        return;
    }
    const bool is_marked = shown && shown->is_marked;
    ui_begin_panel(gui, "marks-panel",
                   (rect){area.x, area.y, area.w, is_marked ? area.h * 3 / 4 : area.h},
                   is_marked ? ANCHOR_TOP : ANCHOR_FILL, gui->theme->padding);
    add_heading(self, live_marks_of(self)->file_name.text,
                !shown || watcher_is_marking(live_marks_of(self)->watcher) ? "marking…" : "");
    if (is_marked) {
        add_score(self, &shown->marks);
        add_verdict(self, shown);
    } else if (shown) {
        add_error(self, shown);
    }
    cut_top(&area, ui_end_panel(gui).h + gui->theme->gap);
    if (is_marked) {
        add_cases(self, shown, area);
    }
    if (shown && !is_marked) {
        add_listing(self, *room, shown->error_line);
    } else if (shown && shown->why.line > 0 && room->h > 3 * LISTING_HEIGHT) {
        add_listing(self, cut_bottom(room, LISTING_HEIGHT), shown->why.line);
        cut_bottom(room, gutter(self));
    }
}

/* ---- Paint ---- */

static void adjust_viewport(const void *state, viewport *port) {
    const marks_view *own = state;
    const diagnosis *why = own->why;
    if (why) {
        port->cells = &why->cells;
        port->shows_numbers = port->boxes->count <= FEW_BOXES;
        port->colliding = is_wrong_pair(why->kind) ? own->no_boxes : port->colliding;
    }
}

static void label_pile(const diagnosis *why, const viewport *port) {
    const bp_box *boxes = port->boxes->boxes;
    const bp_box all = world_extent(port->boxes);
    if (why && port->boxes->count > 1 && all.max_x == boxes[0].max_x &&
        all.min_x == boxes[0].min_x && all.max_y == boxes[0].max_y && all.min_y == boxes[0].min_y) {
        const rect area = project_box(port, &all);
        paint_tag(port, (point){centre_of(area).x, area.y - 28 * port->screen.scale},
                  port->theme->accent,
                  format("%s boxes, all here", format_number(port->boxes->count).text).text);
    }
}

static void paint_pair(const void *state, const viewport *port) {
    const marks_view *own = state;
    const diagnosis *why = own->why;
    if (!why || !is_wrong_pair(why->kind)) {
        label_pile(why, port);
        return;
    }
    const bp_box a = why->boxes.boxes[why->pair.a];
    const bp_box b = why->boxes.boxes[why->pair.b];
    const bp_box overlap = {fmaxf(a.min_x, b.min_x), fmaxf(a.min_y, b.min_y),
                            fminf(a.max_x, b.max_x), fminf(a.max_y, b.max_y)};
    const bp_box both = box_around(a, b);
    const rect area = project_box(port, &both);
    const double gap = 24 * port->screen.scale;
    if (why->kind != MISTAKE_NOT_COLLIDING) {
        light_area(port, &overlap);
    }
    outline_box(port, why->pair.a, port->theme->accent);
    outline_box(port, why->pair.b, port->theme->accent);
    paint_tag(port,
              (point){clamp(centre_of(area).x, 4 * gap, port->canvas.width - 4 * gap),
                      area.y > 2 * gap ? area.y - gap
                                       : fmin(area.y + area.h + gap, port->canvas.height - gap)},
              port->theme->accent,
              format("%u and %u: %s", why->pair.a, why->pair.b, mistake_name(why->kind)).text);
}

const tool marks_tool = {.name = "marks",
                         .key = "M",
                         .title = "Write your own",
                         .tooltip = "Write a method in C, and see it marked on every save.",
                         .slot = SLOT_GUIDE,
                         .where = DESKTOP_ONLY,
                         .state_size = sizeof(marks_view),
                         .memory_size = sizeof(live_marks),
                         .hides_bar = true,
                         .commands = commands,
                         .poll = show_new_marks,
                         .awaits_results = has_marks_to_come,
                         .free_memory = free_memory,
                         .open = open_view,
                         .close = close_view,
                         .allows_key = allows_key,
                         .on_tool_closed = leave_replay,
                         .on_pointer = on_pointer,
                         .add_panels = add_panels,
                         .adjust_viewport = adjust_viewport,
                         .paint_over_boxes = paint_pair};
