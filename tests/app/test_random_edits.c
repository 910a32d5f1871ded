/* Seeded random edits, opens, saves, restarts, scenes, undos and redos, beside a plain model. After
 * each, the boxes on show and every file on disk must be the model's. */
#include "driver.h"
#include "editing_model.h"
#include "oracle.h"

enum { SEEDS = 60, ACTIONS = 100 };

static const double tolerance = 0.01; /* of a place that the pointer has chosen */

typedef struct run {
    app *state;
    model *expected;
    rng random;
} run;

static uint32_t roll(run *self, size_t below) {
    return random_below(&self->random, below);
}

/* ---- Comparing ---- */

static void expect_near(double found, double expected) {
    require(fabs(found - expected) < tolerance, "%.9g is not %.9g", found, expected);
}

static void expect_boxes_on_show(const world *shown, const model_boxes *expected) {
    assert_int_equal(shown->count, expected->count);
    const bp_box walls = shown->bounds;
    const double edges[] = {walls.min_x, walls.min_y, walls.max_x, walls.max_y};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        expect_near(edges[i], expected->walls[i]);
    }
    for (size_t i = 0; i < shown->count; i++) {
        const model_box *box = &expected->each[i];
        const bp_filter filter = shown->filters ? shown->filters[i] : NO_FILTER;
        expect_near(shown->boxes[i].min_x, box->min[0]);
        expect_near(shown->boxes[i].min_y, box->min[1]);
        expect_near(shown->boxes[i].max_x, box->min[0] + box->size[0]);
        expect_near(shown->boxes[i].max_y, box->min[1] + box->size[1]);
        assert_string_equal(box_name(shown, i), box->name.text);
        assert_true(filter.layers == box->layers && filter.mask == box->mask);
    }
}

/* A size that the pointer has chosen may have any digits, but must then keep them. */
static void expect_saved_boxes(const model_boxes *saved, model_boxes *expected) {
    assert_int_equal(saved->count, expected->count);
    for (size_t i = 0; i < COUNT_OF(saved->walls); i++) {
        expect_near(saved->walls[i], expected->walls[i]);
    }
    for (size_t i = 0; i < saved->count; i++) {
        const model_box *found = &saved->each[i];
        model_box *box = &expected->each[i];
        assert_string_equal(found->name.text, box->name.text);
        assert_true(found->layers == box->layers && found->mask == box->mask);
        for (size_t axis = 0; axis < 2; axis++) {
            expect_near(found->min[axis], box->min[axis]);
            expect_near(found->size[axis], box->size[axis]);
        }
        for (size_t n = 0; n < 4; n++) {
            if (box->digits[n].text[0]) {
                assert_string_equal(found->digits[n].text, box->digits[n].text);
            }
        }
        box->digits[2] = found->digits[2];
        box->digits[3] = found->digits[3];
    }
}

static void expect_the_model(run *self) {
    model *expected = self->expected;
    expect_boxes_on_show(&self->state->doc->drawing.boxes, &step_now(expected)->boxes);
    assert_string_equal(self->state->doc->panes[0].config.method->name, expected->method.text);
    for (int file = 0; file < MODEL_FILES; file++) {
        assert_string_equal(text_of_file(model_paths[file]).text, expected->files[file].bytes.text);
    }
    assert_int_equal(quitting_asks(self->state), would_lose_a_drawing(expected));
}

/* ---- Edits ---- */

/* Whether the pointer there might take hold of a box other than this one. */
static bool is_near_another(const model_boxes *all, size_t own, double x, double y) {
    const double reach = (all->walls[2] - all->walls[0] + all->walls[3] - all->walls[1]) / 60;
    for (size_t i = 0; i < all->count; i++) {
        const model_box *box = &all->each[i];
        if (i != own && x > box->min[0] - reach && x < box->min[0] + box->size[0] + reach &&
            y > box->min[1] - reach && y < box->min[1] + box->size[1] + reach) {
            return true;
        }
    }
    return false;
}

/* Finds a box whose middle is clear of the others. */
static bool choose_box(run *self, size_t *index, double middle[2]) {
    const model_boxes *all = &step_now(self->expected)->boxes;
    if (all->count == 0) {
        return false;
    }
    *index = roll(self, all->count);
    for (size_t axis = 0; axis < 2; axis++) {
        middle[axis] = all->each[*index].min[axis] + all->each[*index].size[axis] / 2;
    }
    return !is_near_another(all, *index, middle[0], middle[1]);
}

/* A place for a box's min: within the walls or, if they are not fixed, up to a little beyond. */
static double choose_place(run *self, size_t axis, double size) {
    const model_boxes *all = &step_now(self->expected)->boxes;
    const double low = all->walls[axis];
    const double high = all->walls[axis + 2];
    const double beyond = all->has_fixed_walls ? 0 : (high - low) / 40;
    return rng_between(&self->random, low - beyond, high + beyond - size);
}

static bool is_long_enough_to_be_a_drag(const run *self, double distance) {
    return distance * camera_transform(&self->state->doc->camera).scale > 6;
}

static void move_a_box(run *self) {
    size_t index;
    double from[2];
    if (!choose_box(self, &index, from)) {
        return;
    }
    model_box box = step_now(self->expected)->boxes.each[index];
    const size_t axes = 1 + roll(self, 2);
    double by[2] = {0, 0};
    for (size_t axis = 0; axis < axes; axis++) {
        by[axis] = choose_place(self, axis, box.size[axis]) - box.min[axis];
        box.min[axis] += by[axis];
        box.digits[axis].text[0] = '\0';
    }
    if (is_long_enough_to_be_a_drag(self, hypot(by[0], by[1]))) {
        drag_in_world(self->state, from[0], from[1], from[0] + by[0], from[1] + by[1]);
        model_boxes *all = begin_model_edit(self->expected);
        all->each[index] = box;
        widen_walls(all, &box);
    }
}

static void draw_a_box(run *self) {
    model_box box = {.layers = BP_ALL_LAYERS, .mask = BP_ALL_LAYERS};
    for (size_t axis = 0; axis < 2; axis++) {
        box.size[axis] = rng_between(&self->random, 15, 30);
        box.min[axis] = choose_place(self, axis, box.size[axis]);
    }
    const model_boxes *before = &step_now(self->expected)->boxes;
    if (before->count == MODEL_BOXES || is_near_another(before, SIZE_MAX, box.min[0], box.min[1])) {
        return;
    }
    drag_in_world(self->state, box.min[0], box.min[1], box.min[0] + box.size[0],
                  box.min[1] + box.size[1]);
    model_boxes *all = begin_model_edit(self->expected);
    all->each[all->count] = box;
    all->count++;
    widen_walls(all, &box);
}

static void delete_a_box(run *self) {
    size_t index;
    double at[2];
    if (!choose_box(self, &index, at)) {
        return;
    }
    point_at(self->state, at[0], at[1]);
    press_button(self->state, MOUSE_RIGHT);
    release_button(self->state, MOUSE_RIGHT);
    model_boxes *all = begin_model_edit(self->expected);
    all->count--;
    memmove(&all->each[index], &all->each[index + 1], (all->count - index) * sizeof(model_box));
}

static void clear(run *self) {
    play(self->state, "x");
    if (step_now(self->expected)->boxes.count > 0) {
        clear_model(self->expected);
    }
}

static void undo(run *self) {
    for (uint32_t times = 1 + roll(self, 4); times > 0; times--) {
        play(self->state, "ctrl+z");
        undo_or_redo_in_model(self->expected, false);
    }
}

static void redo(run *self) {
    play(self->state, "ctrl+y");
    undo_or_redo_in_model(self->expected, true);
}

/* ---- Other boxes, and another method ---- */

static void choose_a_method(run *self) {
    const method_info *method = method_at(roll(self, 6));
    play(self->state, method->key);
    self->expected->method = word_of(method->name, strlen(method->name));
}

static void choose_the_scene(run *self) {
    play(self->state, "click@scene click@uniform");
    world made;
    assert_true(scene_make(&(scene_options){0, 3, 1, 10}, &made));
    model_source scene = {.file = NO_FILE, .group_count = 1};
    model_boxes *all = &scene.groups[0];
    *all = (model_boxes){.count = made.count, .walls = {0, 0, 1280, 720}, .has_fixed_walls = true};
    for (size_t i = 0; i < made.count; i++) {
        all->each[i] = (model_box){.min = {made.boxes[i].min_x, made.boxes[i].min_y},
                                   .size = {10, 10},
                                   .digits = {[2] = {"10"}, [3] = {"10"}},
                                   .layers = BP_ALL_LAYERS,
                                   .mask = BP_ALL_LAYERS};
    }
    world_free(&made);
    show_in_model(self->expected, &scene, 0);
}

static void restart(run *self) {
    play(self->state, "r");
    show_in_model(self->expected, &drawing_now(self->expected)->source, 0);
}

static void go_to_next_group(run *self) {
    const model_drawing *shown = drawing_now(self->expected);
    if (shown->source.group_count > 1) {
        play(self->state, "n");
        show_in_model(self->expected, &shown->source, 1 - shown->group);
    }
}

/* ---- Files ---- */

static void write_random_file(run *self, int file) {
    static const char *const sizes[] = {"20", "33.3333333333333", "25.50", "41.07"};
    const bool has_groups = file == GROUPED_FILE;
    text_buffer text = {0};
    append_text(&text, roll(self, 2) ? "# world 0 0 500 400\n" : "");
    append_text(&text, has_groups ? "frame," : "");
    append_text(&text, "name,x,y,w,h,layers,mask\n");
    for (unsigned row = 0; row < 4; row++) {
        append_text(&text, has_groups ? format("%u,", row % 2).text : "");
        append_text(&text, format("box%u,%u.%u0,%u,%s,%s,%u,%u\n", roll(self, 1000), 140 * row,
                                  roll(self, 10), 100 * row + roll(self, 50), sizes[roll(self, 4)],
                                  sizes[roll(self, 4)], 1 + roll(self, 7), 1 + roll(self, 7))
                               .text);
    }
    write_file(model_paths[file], text.text);
    free(text.text);
    read_model_file(self->expected, file);
}

static void change_a_file_elsewhere(run *self) {
    write_random_file(self, (int)roll(self, 2));
}

static void open_a_file(run *self) {
    const model_source *opened = &self->expected->files[roll(self, MODEL_FILES)];
    if (!opened->bytes.text[0]) {
        return;
    }
    play(self->state, format("ctrl+o type@%s enter", model_paths[opened->file]).text);
    if (opened->group_count > 1) {
        play(self->state, "y");
    }
    show_in_model(self->expected, opened, 0);
    if (opened->method.text[0]) {
        self->expected->method = opened->method;
    }
}

static void save(run *self) {
    model *expected = self->expected;
    model_drawing *saved = drawing_now(expected);
    const bool takes_offered_name =
        saved->own_file != NO_FILE && saved->own_file != GROUPED_FILE && roll(self, 2);
    const int file = takes_offered_name ? saved->own_file : (int)roll(self, GROUPED_FILE);
    play(self->state, "ctrl+s");
    if (!takes_offered_name) {
        type_text(self->state, model_paths[file]);
    }
    play(self->state, "enter");
    if (!may_replace_unasked(expected, file)) {
        assert_shown(self->state, "Replace");
        assert_string_equal(text_of_file(model_paths[file]).text, expected->files[file].bytes.text);
        const bool agrees = roll(self, 2);
        play(self->state, agrees ? "enter" : "esc");
        if (!agrees) {
            return;
        }
    }
    assert_shown(self->state, "Saved as");
    read_model_file(expected, file);
    expect_saved_boxes(&expected->files[file].groups[0], &step_now(expected)->boxes);
    assert_string_equal(expected->files[file].method.text, expected->method.text);
    saved->own_file = file;
    saved->own_bytes = expected->files[file].bytes;
    saved->saved_edit = step_now(expected)->edit;
}

TEST(random_actions_do_what_a_plain_model_does) {
    static void (*const actions[])(run *) = {move_a_box,
                                             move_a_box,
                                             move_a_box,
                                             draw_a_box,
                                             draw_a_box,
                                             delete_a_box,
                                             clear,
                                             undo,
                                             undo,
                                             redo,
                                             redo,
                                             choose_a_method,
                                             choose_the_scene,
                                             restart,
                                             go_to_next_group,
                                             change_a_file_elsewhere,
                                             open_a_file,
                                             open_a_file,
                                             save,
                                             save,
                                             save};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        run self = {open_app("uniform", 3), allocate(1, sizeof(model)), {seed}};
        self.expected->method = (word){"grid"};
        self.expected->step_count = 1;
        (void)unlink("new.csv");
        write_random_file(&self, 0);
        write_random_file(&self, 1);
        write_random_file(&self, GROUPED_FILE);
        play(self.state, "space e");
        choose_the_scene(&self);
        for (int i = 0; i < ACTIONS; i++) {
            actions[roll(&self, COUNT_OF(actions))](&self);
            self.state->notice.steps = 0;
            advance(self.state, 1);
            expect_the_model(&self);
        }
        app_destroy(self.state);
        free(self.expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_actions_do_what_a_plain_model_does),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
