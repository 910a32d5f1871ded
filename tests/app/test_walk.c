/* Walks every screen at the sizes of small devices, and checks that each control can be seen,
 * named, reached by keys and hit by a finger. With WALK_PICTURES set to a folder, it saves each
 * screen there. */
#include "live_marks.h" /* first, since cmocka has a macro that is named run_test */

#include "driver.h"
#include "focus.h"
#include "lesson_pages.h"
#include "paint_frame.h"
#include "png_file.h"
#include "scratch_files.h"

typedef struct test_device {
    int width, height;
    double text_scale;
    bool has_touch, is_large;
} test_device;

static const test_device devices[] = {{390, 664, 1, .has_touch = true},
                                      {390, 844, 1, .has_touch = true},
                                      {844, 390, 1, .has_touch = true},
                                      {820, 1180, 1, .has_touch = true},
                                      {1180, 820, 1, .has_touch = true, .is_large = true},
                                      {1024, 768, 4, .has_touch = false}};

typedef struct screen {
    const char *name, *actions;
    size_t boxes;
} screen;

static const screen screens[] = {
    {"first", "", 1000},
    {"paused", "space", 1000},
    {"brute", "1", 1000},
    {"sweep", "4 s", 1000},
    {"bvh", "5", 1000},
    {"wrong-method", "7", 1000},
    {"inspector", "3 inspect", 1000},
    {"more", "click@more", 1000},
    {"methods", "click@method", 1000},
    {"scenes", "space click@scene", 1000},
    {"race", "tab", 1000},
    {"chart", "c", 1000},
    {"setting-chart", "a", 1000},
    {"find", "f", 1000},
    {"find-then-race", "f tab", 1000},
    {"race-then-find", "tab f f", 1000},
    {"edit", "e", 30},
    {"edit-tree", "3 e", 30},
    {"panes", "d", 1000},
    {"panes-edit", "d e", 30},
    {"panes-find", "d f", 1000},
    {"panes-race", "d tab", 1000},
    {"zoomed", "pageup", 1000},
    {"replay", "3 t click@progress", 1000},
    {"replay-brute", "1 t click@progress", 1000},
    {"replay-sweep", "4 t click@progress", 12},
    {"replay-bvh", "5 t", 12},
    {"replay-bvh-search", "5 t click@progress", 1000},
    {"replay-bands", "6 t click@progress", 12},
    {"replay-methods", "t click@method", 12},
    {"help", "h", 30},
    {"tasks", "m", 30},
    {"save", "ctrl+s", 30},
    {"notice", "ctrl+z", 30},
    {"undo-notice", "e x r", 30},
    {"error", "drop@missing.csv", 30},
};

/* In pixels. A finger's size is asked of the bar and the card, which always have room for it. */
enum { SMALLEST_TARGET = 24, FINGER = 44 };

typedef struct walk {
    app *state;
    const screen *shown;
    const test_device *on;
    size_t faults;
} walk;

static void complain(walk *self, const char *about, const char *problem) {
    print_error("%s at %dx%d: \"%s\" %s\n", self->shown->name, self->on->width, self->on->height,
                about, problem);
    self->faults++;
}

static bool is_same_rect(rect a, rect b) {
    return a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h;
}

static bool is_operable(const control *one) {
    return one->role <= ROLE_TEXT_FIELD;
}

static const char *panel_name(const ui *gui, const control *one) {
    return gui->panels[one->panel].name.text;
}

/* ---- The controls ---- */

static void check_size(walk *self, const control *one) {
    const char *owner = panel_name(&self->state->ui, one);
    const bool has_room = strcmp(owner, "bar") == 0 || strcmp(owner, "card") == 0;
    const double pixels = min_int(one->whole_area.w, one->whole_area.h) * self->state->scale;
    if (pixels < (has_room ? FINGER : SMALLEST_TARGET) - 0.5) {
        complain(self, one->name.text, format("is too small: %.0f px", pixels).text);
    }
}

static void check_not_covered(walk *self, const control *one) {
    const ui *gui = &self->state->ui;
    const rect middle = grow(one->area, -min_int(one->area.w, one->area.h) / 4);
    for (const control *later = one + 1; later < gui->controls + gui->control_count; later++) {
        const rect both = intersect(later->area, middle);
        if (later->role != ROLE_PICTURE && both.w > 0 && both.h > 0) {
            complain(self, one->name.text, format("is covered by \"%s\"", later->name.text).text);
        }
    }
}

/* The focused control has been scrolled into view, so all of it must show. */
static void check_focused_control(walk *self, const control *one) {
    if (!one->label || !one->label[0]) {
        complain(self, one->name.text, "has no label");
    }
    if (!is_operable(one)) {
        return;
    }
    const rect in_view = intersect(one->area, self->state->ui.screen);
    if (!is_same_rect(in_view, one->whole_area)) {
        complain(self, one->name.text, "is clipped");
    }
    check_size(self, one);
    check_not_covered(self, one);
}

/* Moves the focus once round, and then expects to have met every control that is not behind a menu
 * or a dialog. */
static void check_controls(walk *self) {
    ui *gui = &self->state->ui;
    const size_t stops = ui_focus_order(gui).count;
    control_name met[MAX_CONTROLS];
    for (size_t i = 0; i < stops; i++) {
        ui_move_focus(gui, 1);
        refresh_screen(self->state);
        const control *focused = ui_focused_control(gui);
        require(focused, "%s: the focus is lost", self->shown->name);
        met[i] = focused->name;
        check_focused_control(self, focused);
    }
    for (size_t i = gui->control_count; i > 0 && gui->controls[i - 1].role != ROLE_BACKDROP; i--) {
        const control *each = &gui->controls[i - 1];
        size_t times = 0;
        for (size_t k = 0; k < stops; k++) {
            times += strcmp(met[k].text, each->name.text) == 0;
        }
        if (is_operable(each) && times != 1) {
            complain(self, each->name.text, format("had the focus %zu times", times).text);
        }
    }
}

static void check_menu_fits(walk *self) {
    const ui *gui = &self->state->ui;
    const control *popup = ui_popup(gui);
    if (!popup || popup->role != ROLE_MENU) {
        return;
    }
    if (gui->panels[popup->panel].max_scroll > 0) {
        complain(self, popup->name.text, "does not fit");
    }
    const rect room = grow(gui->screen, -gui->theme->gap);
    const int uncovered = room.h - popup->area.h;
    if (popup->area.w == room.w && uncovered > 0 && uncovered < gui->theme->row_height) {
        complain(self, popup->name.text, "leaves a thin strip of the screen in view");
    }
}

/* ---- The text and the boxes ---- */

static bool is_cut_short(const shape *text) {
    const bool may_have_ellipsis = text->type.face == FACE_CODE || text->text[0] == '/' ||
                                   strstr("Open… Save… Measuring… " MEASURING_TEXT, text->text);
    return strstr(text->text, "…") && !may_have_ellipsis;
}

static void check_text(walk *self) {
    const draw_list *list = &self->state->ui.list;
    for (const shape *each = list->shapes; each < list->shapes + list->count; each++) {
        if (!each->text || !each->text[0]) {
            continue;
        }
        const bool is_within = each->area.x >= each->clip.x &&
                               each->area.x + each->area.w <= each->clip.x + each->clip.w;
        if (!is_within || is_cut_short(each)) {
            complain(self, each->text, "is cut short");
        }
    }
}

/* Upright, the world has the full width. Otherwise it has about half of it, shared by the panes.
 */
static void check_boxes(walk *self) {
    const app *state = self->state;
    const double aspect = height_per_width(&state->doc->drawing);
    const double width = fmin(state->world_area.w, state->world_area.h / aspect);
    double share = width / state->width;
    double least = 0.9;
    if (!is_tall_window(state)) {
        share *= (double)shown_panes(state);
        least = self->on->is_large ? 0.4 : 0.45;
    }
    if (share < least) {
        complain(self, "the world", format("has %.0f%% of the width", 100 * share).text);
    }
}

/* ---- The walk ---- */

/* A large screen has room for the methods and the cases, so it has no buttons that list them. */
static bool has_screen(const test_device *on, const screen *shown) {
    const bool opens_list =
        strstr(shown->actions, "@method") || strstr(shown->actions, "@all-cases");
    return !on->is_large || !opens_list;
}

static app *open_screen(const screen *shown, const test_device *on) {
    app *state = open_app("uniform", shown->boxes);
    state->shows_timings = true;
    state->text_scale = on->text_scale;
    state->ui.prefers_touch = on->has_touch;
    resize_screen(state, on->width, on->height, 1);
    const char *inspects = strstr(shown->actions, " inspect");
    const size_t length = inspects ? (size_t)(inspects - shown->actions) : strlen(shown->actions);
    play(state, format("%.*s", (int)length, shown->actions).text);
    if (inspects) {
        inspect(state, 0);
    }
    state->ui.uses_touch = on->has_touch;
    state->ui.shows_keys = !on->has_touch;
    advance(state, 3);
    return state;
}

static void save_picture(const walk *self, const char *folder) {
    painter frame = {0};
    message error;
    const short_string path =
        format("%s/%dx%d-%s.png", folder, self->on->width, self->on->height, self->shown->name);
    require(paint_frame(&frame, self->state, &error) && save_png(&frame.picture, path.text, &error),
            "%s", error.text);
    painter_free(&frame);
}

/* Checks the screen, and destroys the app. */
static void check_screen(walk *self) {
    const char *folder = getenv("WALK_PICTURES");
    if (folder) {
        save_picture(self, folder);
    }
    check_text(self);
    check_boxes(self);
    check_menu_fits(self);
    /* A large screen's invitation only points at the Lesson button, and goes at the first key. */
    if (!is_small_screen(self->state)) {
        self->state->had_input = true;
        refresh_screen(self->state);
    }
    check_controls(self);
    app_destroy(self->state);
}

TEST(every_screen_can_be_read_and_worked_on_every_device) {
    walk self = {.faults = 0};
    for (size_t i = 0; i < COUNT_OF(screens) * COUNT_OF(devices); i++) {
        self.shown = &screens[i / COUNT_OF(devices)];
        self.on = &devices[i % COUNT_OF(devices)];
        if (!has_screen(self.on, self.shown)) {
            continue;
        }
        self.state = open_screen(self.shown, self.on);
        check_screen(&self);
    }
    assert_int_equal(self.faults, 0);
}

TEST(so_can_every_page_of_the_lesson) {
    walk self = {.faults = 0};
    for (size_t i = 0; i < page_count() * COUNT_OF(devices); i++) {
        const size_t index = i / COUNT_OF(devices);
        const short_string name = format("lesson-%zu", index + 1);
        self.shown = &(screen){name.text, "", 30};
        self.on = &devices[i % COUNT_OF(devices)];
        self.state = open_screen(self.shown, self.on);
        open_lesson(self.state, index);
        advance(self.state, 1);
        check_screen(&self);
    }
    assert_int_equal(self.faults, 0);
}

/* Marking a file needs the real program, so this makes up marks in which every other case fails. */
static void open_made_up_marks(app *state) {
    live_marks *live = live_marks_of(state);
    write_file("mine.c", "#error\n");
    live->watcher = watcher_start("mine.c", NULL, &(message){""});
    assert_non_null(live->watcher);
    const bool waits = true;
    submission_free(watcher_take(live->watcher, waits));
    live->file_name = format("my-quadtree.c");
    bp_box *boxes = allocate(2, sizeof *boxes);
    boxes[0] = (bp_box){400, 200, 660, 400};
    boxes[1] = (bp_box){600, 320, 860, 520};
    live->latest = allocate(1, sizeof *live->latest);
    *live->latest = (submission){
        .is_marked = true,
        .is_explained = true,
        .marks.count = mark_count(NULL),
        .why = {
            .headline = {"Boxes 0 and 1 collide, but were never checked."},
            .detail = {"This case needs check_own_boxes (step 1, line 33), which is still to do."},
            .kind = MISTAKE_MISSED,
            .pair = {0, 1},
            .boxes = {.bounds = {0, 0, 1280, 720}, .count = 2, .boxes = boxes}}};
    marks *all = &live->latest->marks;
    for (size_t i = 0; i < all->count; i++) {
        all->of[i] = i % 2 ? MARK_PASSED : MARK_FAILED;
    }
    all->passed = all->count / 2;
    assert_non_null(open_tool(state, &marks_tool));
    advance(state, 1);
}

TEST(so_can_the_marks) {
    static const screen parts[] = {{"marks", "", 30}, {"marks-cases", "click@all-cases", 30}};
    walk self = {.faults = 0};
    for (size_t i = 0; i < COUNT_OF(parts) * COUNT_OF(devices); i++) {
        self.shown = &parts[i / COUNT_OF(devices)];
        self.on = &devices[i % COUNT_OF(devices)];
        if (!has_screen(self.on, self.shown)) {
            continue;
        }
        self.state = open_screen(&parts[0], self.on);
        open_made_up_marks(self.state);
        play(self.state, self.shown->actions);
        assert_shown(self.state, "Replay this case");
        check_screen(&self);
    }
    assert_int_equal(self.faults, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_screen_can_be_read_and_worked_on_every_device),
        cmocka_unit_test(so_can_every_page_of_the_lesson),
        cmocka_unit_test_setup_teardown(so_can_the_marks, enter_scratch_folder,
                                        remove_scratch_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
