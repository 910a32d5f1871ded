/* Each scene's caption, each method's summary and the first screen's sentence, against the figures
 * on the card. */
#include "bits.h"
#include "driver.h"

enum { BOXES = 1000, SEEDS = 4, MAX_CELLS = 2000 };

static const double brute_checks = BOXES * (BOXES - 1) / 2.0;

/* A paused app that shows a scene under a method, on a grid of `side` by `side` cells. */
static app *open_view(const char *scene, uint64_t seed, const char *method, uint32_t side) {
    app *state = open_app("uniform", 2);
    const bp_options options = {.grid_columns = side, .grid_rows = side, .axis = BP_AXIS_X};
    state->doc->paused = true;
    set_first_pane(state->doc, (method_config){method_named(method), options});
    assert_true(show_scene(state->doc, (scene_options){scene_named(scene), BOXES, seed, 10}));
    advance(state, 1);
    return state;
}

static double checks_on_card(const app *state) {
    return (double)number_after(state, " pairs ");
}

static double checks_of(const char *scene, uint64_t seed, const char *method, uint32_t side) {
    app *state = open_view(scene, seed, method, side);
    const double checks = checks_on_card(state);
    app_destroy(state);
    return checks;
}

/* ---- Scenes ---- */

static bool is_defeated(const char *scene, uint64_t seed, const char *method, uint32_t side) {
    return checks_of(scene, seed, method, side) >= 0.9 * brute_checks;
}

static bool is_grid_slowed(const char *scene, uint64_t seed, uint32_t side) {
    return checks_of(scene, seed, "grid", side) >= 1.5 * checks_of("uniform", seed, "grid", side);
}

static bool defeats_only_brute_force(const char *scene, uint64_t seed) {
    for (size_t i = 0; exact_method_at(i); i++) {
        const method_info *method = exact_method_at(i);
        if (!method->baseline && checks_of(scene, seed, method->name, 4) > brute_checks / 10) {
            return false;
        }
    }
    return true;
}

static bool defeats_every_method(const char *scene, uint64_t seed) {
    for (size_t i = 0; exact_method_at(i); i++) {
        if (checks_of(scene, seed, exact_method_at(i)->name, 4) < brute_checks) {
            return false;
        }
    }
    return true;
}

static bool slows_the_grid(const char *scene, uint64_t seed) {
    const uint32_t automatic = 0;
    return is_grid_slowed(scene, seed, 4) && is_grid_slowed(scene, seed, 32) &&
           is_grid_slowed(scene, seed, automatic);
}

static bool slows_a_fine_grid(const char *scene, uint64_t seed) {
    return is_grid_slowed(scene, seed, 128) && is_grid_slowed(scene, seed, 512);
}

static bool defeats_a_coarse_grid(const char *scene, uint64_t seed) {
    return is_defeated(scene, seed, "grid", 4);
}

static bool defeats_the_sweep(const char *scene, uint64_t seed) {
    return is_defeated(scene, seed, "sweep", 4);
}

static bool defeats_the_quadtree(const char *scene, uint64_t seed) {
    return is_defeated(scene, seed, "quadtree", 4);
}

static const struct claim {
    const char *words; /* with which a caption starts */
    bool (*holds)(const char *scene, uint64_t seed);
} claims[] = {{"Defeats only brute force:", defeats_only_brute_force},
              {"Defeats every method:", defeats_every_method},
              {"Defeats a coarse grid:", defeats_a_coarse_grid},
              {"Defeats a sweep along x:", defeats_the_sweep},
              {"Defeats the quadtree:", defeats_the_quadtree},
              {"Slows the grid:", slows_the_grid},
              {"Slows a fine grid:", slows_a_fine_grid}};

static const struct claim *claim_of(const char *caption) {
    for (size_t i = 0; i < COUNT_OF(claims); i++) {
        if (strncmp(caption, claims[i].words, strlen(claims[i].words)) == 0) {
            return &claims[i];
        }
    }
    return NULL;
}

TEST(each_scene_does_what_its_caption_says) {
    for (size_t scene = 0; scene < scene_count(); scene++) {
        const char *caption = scene_caption(scene);
        const struct claim *made = claim_of(caption);
        require(made, "nothing tests \"%s\"", caption);
        for (uint64_t seed = 1; seed <= SEEDS; seed++) {
            require(made->holds(scene_name(scene), seed), "with seed %d, this is false: %s",
                    (int)seed, caption);
        }
    }
}

/* ---- Methods ---- */

static bool overlap_on_x(bp_box a, bp_box b) {
    return a.min_x <= b.max_x && b.min_x <= a.max_x;
}

static bool touch(bp_box a, bp_box b) {
    return overlap_on_x(a, b) && a.min_y <= b.max_y && b.min_y <= a.max_y;
}

static bool holds_whole(bp_box outer, bp_box inner) {
    return outer.min_x <= inner.min_x && inner.max_x <= outer.max_x && outer.min_y <= inner.min_y &&
           inner.max_y <= outer.max_y;
}

/* The cells that the pane draws, and a rule that each of its checks must follow. */
typedef struct picture picture;
typedef bool check_rule(const picture *self, bp_box a, bp_box b);

struct picture {
    const bp_box *boxes;
    bp_cell cells[MAX_CELLS];
    size_t cell_count;
    check_rule *allows;
    size_t checks, wrong_checks;
};

static bool allows_any(const picture *self, bp_box a, bp_box b) {
    (void)self;
    (void)a;
    (void)b;
    return true;
}

static bool are_in_line(const picture *self, bp_box a, bp_box b) {
    (void)self;
    return overlap_on_x(a, b);
}

static bool share_a_cell(const picture *self, bp_box a, bp_box b) {
    for (size_t i = 0; i < self->cell_count; i++) {
        if (touch(self->cells[i].box, a) && touch(self->cells[i].box, b)) {
            return true;
        }
    }
    return false;
}

/* Whether `box` is in some cell that has boxes of its own and touches `area`. */
static bool is_in_cell_near(const picture *self, bp_box box, bp_box area) {
    for (size_t i = 0; i < self->cell_count; i++) {
        const bp_cell *cell = &self->cells[i];
        if (cell->load > 0 && holds_whole(cell->box, box) && touch(cell->box, area)) {
            return true;
        }
    }
    return false;
}

static bp_box deepest_cell_around(const picture *self, bp_box box) {
    bp_cell deepest = self->cells[0];
    for (size_t i = 0; i < self->cell_count; i++) {
        if (self->cells[i].depth > deepest.depth && holds_whole(self->cells[i].box, box)) {
            deepest = self->cells[i];
        }
    }
    return deepest.box;
}

static bool have_cells_that_touch(const picture *self, bp_box a, bp_box b) {
    return touch(deepest_cell_around(self, a), deepest_cell_around(self, b));
}

/* Groups may overlap, so a box can lie within several. */
static bool have_groups_that_touch(const picture *self, bp_box a, bp_box b) {
    for (size_t i = 0; i < self->cell_count; i++) {
        const bp_cell *cell = &self->cells[i];
        if (cell->load > 0 && holds_whole(cell->box, a) && is_in_cell_near(self, b, cell->box)) {
            return true;
        }
    }
    return false;
}

static bool keep_cell(void *user, const bp_cell *cell) {
    picture *self = user;
    assert_true(self->cell_count < MAX_CELLS);
    self->cells[self->cell_count] = *cell;
    self->cell_count++;
    return true;
}

static bool judge_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    (void)outcome;
    picture *self = user;
    self->checks++;
    if (!self->allows(self, self->boxes[a], self->boxes[b])) {
        self->wrong_checks++;
    }
    return true;
}

/* The words are repeated here so that whoever changes one comes to its rule. */
static const struct {
    const char *method, *in_summary, *on_screen;
    check_rule *allows;
} rules[] = {
    {"brute", "every box against every other", "every box against every other", allows_any},
    {"grid", "only the boxes that share a cell", "only the boxes that share a cell", share_a_cell},
    {"quadtree", "Splits any crowded cell", "skips cells that are apart", have_cells_that_touch},
    {"sweep", "checks what overlaps on it", "only those in line", are_in_line},
    {"bvh", "boxes around boxes", "skips groups that are apart", have_groups_that_touch},
    {"bands", "within each strip", "only within each", share_a_cell},
    {"centre-grid", "pairs are missed", "It misses ", share_a_cell}};

TEST(each_method_makes_only_the_checks_that_its_sentences_allow) {
    assert_null(method_at(COUNT_OF(rules)));
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        app *state = open_view("uniform", 1, rules[i].method, 4);
        pane *shown = focused_pane(state);
        assert_contains(shown->config.method->summary, rules[i].in_summary);
        assert_shown(state, rules[i].on_screen);

        picture *seen = allocate(1, sizeof *seen);
        seen->boxes = state->doc->drawing.boxes.boxes;
        seen->allows = rules[i].allows;
        instance_list_cells(&shown->instance, keep_cell, seen);
        const bp_search search = {.size = sizeof search, .on_check = judge_check, .user = seen};
        bp_counts counts;
        assert_int_equal(instance_search(&shown->instance, &search, &counts), BP_OK);
        require(seen->wrong_checks == 0, "%s makes %zu checks that its sentence rules out",
                rules[i].method, seen->wrong_checks);
        assert_int_equal(seen->checks, (size_t)checks_on_card(state));
        assert_int_equal(checks_on_card(state) == brute_checks, shown->config.method->baseline);
        free(seen);
        app_destroy(state);
    }
}

static bool collides_with_any(const world *all, size_t box) {
    for (size_t other = 0; other < all->count; other++) {
        if (other != box && touch(all->boxes[box], all->boxes[other])) {
            return true;
        }
    }
    return false;
}

TEST(the_first_sentence_is_shown_only_if_just_the_red_ones_collide) {
    for (size_t i = 0; method_at(i); i++) {
        app *state = open_view("uniform", 1, method_at(i)->name, 4);
        size_t missed = 0;
        for (size_t box = 0; box < BOXES; box++) {
            const bool collides = collides_with_any(&state->doc->drawing.boxes, box);
            const bool is_red = has_bit(focused_pane(state)->colliding, box);
            assert_true(collides || !is_red);
            missed += collides && !is_red;
        }
        assert_int_equal(strstr(screen_text(state), "Red ones do.") != NULL, missed == 0);
        app_destroy(state);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_scene_does_what_its_caption_says),
        cmocka_unit_test(each_method_makes_only_the_checks_that_its_sentences_allow),
        cmocka_unit_test(the_first_sentence_is_shown_only_if_just_the_red_ones_collide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
