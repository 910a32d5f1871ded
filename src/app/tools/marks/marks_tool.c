/* The marks of the student's own method: the tool's commands, and the document that it shows. */
#include "bits.h"
#include "commands.h"
#include "marks_parts.h"
#include "plugin.h"
#include "tool_list.h"
#include "view_fields.h"

#include <math.h>

/* The camera zooms in on boxes that span less than SMALL_SPAN of the world's units, until the
 * view's height is SPANS_IN_VIEW times their span. The zoom is at most MAX_CASE_ZOOM. */
enum { SMALL_SPAN = 40, SPANS_IN_VIEW = 4, MAX_CASE_ZOOM = 24 };

static const double camera_margin = 0.02;
static const world empty_world = {.bounds = {0, 0, 1280, 720}};

static const submission *latest(const app *self) {
    return live_marks_of(self)->latest;
}

/* Returns the diagnosis of the test case on show, or NULL if no case is on show. */
static const diagnosis *case_on_show(const app *self) {
    const submission *shown = latest(self);
    if (!shown || !shown->is_explained) {
        return NULL;
    }
    return &shown->why;
}

static void choose_method_named(app *self, const char *name) {
    choose_method(self, (int)method_index(method_named(name)));
}

/* ---- The document ---- */

static void close_view(void *state, app *self) {
    (void)self;
    marks_view *marking = state;
    free(marking->no_boxes);
}

/* Fits the camera to the whole world and any boxes outside it. If the boxes that show the mistake
 * are small, the camera zooms in on them. */
static void aim_camera(camera *eye, const diagnosis *why) {
    const world *all = &why->boxes;
    eye->fit_bounds = all->bounds;
    if (all->count > 0) {
        eye->fit_bounds = box_around(all->bounds, world_extent(all));
    }
    camera_fit(eye);
    if (why->kind == MISTAKE_NONE || all->count == 0) {
        return;
    }
    bp_box part = world_extent(all);
    if (is_wrong_pair(why->kind)) {
        part = box_around(all->boxes[why->pair.a], all->boxes[why->pair.b]);
    }
    const float span = fmaxf(part.max_x - part.min_x, part.max_y - part.min_y);
    if (span < SMALL_SPAN) {
        const float whole_height = eye->fit_bounds.max_y - eye->fit_bounds.min_y;
        const double height_in_view = SPANS_IN_VIEW * fmax(span, 1);
        eye->zoom = fmin(whole_height / height_in_view, MAX_CASE_ZOOM);
        eye->centre = (point){(part.min_x + part.max_x) / 2, (part.min_y + part.max_y) / 2};
    }
}

static bool load_boxes(marks_view *marking, document *doc, const world *boxes) {
    free(marking->no_boxes);
    marking->no_boxes = calloc(words_for_bits(boxes->count), sizeof(uint64_t));
    if (!marking->no_boxes) {
        return false;
    }
    if (!show_copy(doc, boxes)) {
        return false;
    }
    const bool is_timed = true;
    return pane_detect(&doc->panes[0], &doc->drawing.boxes, FRAME_BUDGET, is_timed) == BP_OK;
}

/* Until the student has begun, a built-in method runs as an example. */
static bool shows_example(const app *self) {
    const live_marks *live = live_marks_of(self);
    if (is_web_page) {
        return live->latest == NULL; /* no code has been run */
    }
    return live->watcher == NULL; /* no file has been chosen */
}

static bool runs_students_code(const app *self) {
    return !case_on_show(self) && passes_every_case(latest(self));
}

static const world *boxes_to_show(const app *self) {
    const diagnosis *why = case_on_show(self);
    if (why) {
        return &why->boxes;
    }
    if (runs_students_code(self) || shows_example(self)) {
        return &self->user_doc.drawing.boxes;
    }
    return &empty_world;
}

static const method_info *method_to_show(const app *self) {
    const method_info *example = method_named(live_marks_of(self)->task_name.text);
    if (example && shows_example(self)) {
        return example;
    }
    return method_named(runs_students_code(self) ? PLUGIN_NAME : "quadtree");
}

/* Sets up the document that the marks show. A test case is shown with the cells recorded while it
 * was marked. The student's code is not run on it again, because it might never return. Once every
 * case passes, that code runs on a copy of the user's boxes. */
static void open_view(void *state, app *self) {
    marks_view *marking = state;
    const live_marks *live = live_marks_of(self);
    if (is_web_page && !live->watcher) {
        choose_editor_task(self, "quadtree");
    }
    const diagnosis *why = case_on_show(self);
    const world *boxes = boxes_to_show(self);
    const method_info *method = method_to_show(self);
    const bp_options options = why ? why->options : self->user_doc.first_options;
    document *doc = show_guide_document(self, (method_config){method, options});
    marking->why = why;
    if (!load_boxes(marking, doc, boxes)) {
        notify_out_of_memory(self);
    }
    doc->camera.margin = camera_margin;
    doc->paused = why || self->user_doc.paused;
    doc->shows_structure = boxes != &empty_world;
    if (why) {
        aim_camera(&doc->camera, why);
    }
}

static void show_new_marks(app *self) {
    const marks_news news = take_new_marks(self);
    marks_view *marking = tool_state(self, &marks_tool);
    if (!marking || news == NO_NEWS) {
        return;
    }
    open_view(marking, self);
    if (news == NEWS_OF_NEW_VERSION) {
        ui_scroll_to_top(&self->ui, "cases");
    }
}

static void free_memory(void *memory) {
    stop_watching(memory);
}

/* The replay of a case runs the student's method, which must not go on running afterwards. Nor
 * may a box stay inspected, since the marks have no card on which to close the inspector. */
static void leave_replay(void *state, app *self) {
    const marks_view *marking = state;
    if (is_frozen(self)) {
        return;
    }
    close_slot(self, SLOT_INSPECTOR);
    if (marking->why) {
        choose_method_named(self, "quadtree");
    }
}

/* ---- In a view ---- */

static bool check_view(const view *wanted, message *error) {
    const char *name = wanted->written_task.text;
    if (name[0] && !is_task_of_editor(name)) {
        return refuse_view_word("write", name, "choose from grid, quadtree, sweep, empty", error);
    }
    return true;
}

static bool is_opened_by(const view *wanted) {
    return is_web_page && wanted->written_task.text[0] != '\0';
}

static void open_at_view(app *self, const view *wanted, world *boxes) {
    (void)boxes;
    if (is_opened_by(wanted)) {
        start_task(self, wanted->written_task.text);
    } else {
        open_tool(self, &marks_tool);
    }
}

static const world *describe_view(const void *state, const app *self, view *described) {
    (void)state;
    if (is_web_page) {
        described->written_task = live_marks_of(self)->task_name;
    } else {
        described->tools = format("%s", marks_tool.name);
    }
    return NULL;
}

/* ---- Commands ---- */

COMMAND(replay_case) {
    if (is_frozen(self)) {
        close_slot(self, SLOT_MODE);
    } else if (latest(self) && latest(self)->is_marked) {
        choose_method_named(self, PLUGIN_NAME);
        open_tool(self, &replay_tool);
    }
}

/* If the student's method is exact, closes the marks and runs that method on the user's own boxes.
 * It then opens the tool `opened`, unless that is NULL. */
static void leave_for_tool(app *self, const tool *opened) {
    if (!latest(self) || !latest(self)->marks.is_exact) {
        return;
    }
    close_slot(self, SLOT_GUIDE);
    choose_method_named(self, PLUGIN_NAME);
    if (opened) {
        open_tool(self, opened);
    } else {
        notify(self, "M, or Write your own under More, brings the marks back.");
    }
}

COMMAND(run_mine) {
    leave_for_tool(self, /*opened=*/NULL);
}

COMMAND(race_mine) {
    leave_for_tool(self, &race_tool);
}

COMMAND(chart_mine) {
    leave_for_tool(self, &scaling_chart_tool);
}

static const command commands[] = {
    {.name = "replay", .key = "T", .title = "Replay this case", .run = replay_case},
    {.name = "mine", .key = PLUGIN_KEY, .title = "Use it", .run = run_mine},
    {.name = "race", .key = RACE_KEY, .title = "Race it", .run = race_mine},
    {.name = "chart", .key = "C", .title = "Chart it", .run = chart_mine},
    {0},
};

/* Outside a replay only the window's keys work. Others would change the boxes that the diagnosis
 * describes. */
static bool allows_key(void *state, const app *self, const command *pressed) {
    (void)state;
    return is_frozen(self) || pressed->scope == SCOPE_WINDOW;
}

/* The marks take every click, so that none opens the inspector. In a replay they take none, since a
 * click there inspects a box. */
static bool on_pointer(void *state, app *self, gesture made) {
    (void)state;
    if (is_frozen(self)) {
        return false;
    }
    return made == GESTURE_CLICK || made == GESTURE_RIGHT_CLICK;
}

const tool marks_tool = {.name = "marks",
                         .key = "M",
                         .title = "Write your own",
                         .tooltip = "Write a method yourself, and have it marked.",
                         .slot = SLOT_GUIDE,
                         .state_size = sizeof(marks_view),
                         .memory_size = sizeof(live_marks),
                         .hides_bar = true,
                         .commands = commands,
                         .poll = show_new_marks,
                         .awaits_results = has_marks_to_come,
                         .free_memory = free_memory,
                         .check_view = check_view,
                         .is_opened_by = is_opened_by,
                         .open_at_view = open_at_view,
                         .describe_view = describe_view,
                         .open = open_view,
                         .close = close_view,
                         .allows_key = allows_key,
                         .on_tool_closed = leave_replay,
                         .on_pointer = on_pointer,
                         .add_panels = add_marks_panels,
                         .adjust_viewport = adjust_marks_viewport,
                         .paint_over_boxes = paint_case};
