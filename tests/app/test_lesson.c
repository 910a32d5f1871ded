/* The lesson, played through as each page asks. */
#include "hands.h"
#include "inspector.h"
#include "lesson.h"

#include <stdio.h>

/* A drag between two points of the page's world, or keys. */
typedef struct answer {
    float drags[2][4];
    const char *keys[8];
} answer;

static const answer answers[] = {
    {.drags = {{100, 90, 250, 110}}},
    {.drags = {{400, 100, 470, 180}}},
    {.drags = {{295, 355, 400, 355}}},
    {.drags = {{420, 170, 460, 170}}},
    {.keys = {"right", "right", "right", "right", "right", "right"}},
    {.drags = {{280, 360, 80, 180}}},
    {.drags = {{170, 385, 400, 385}, {600, 85, 520, 240}}},
    {.keys = {"t", "up", "up", "up", "up", "up", "up", "up"}},
    {.keys = {"f"}},
    {.keys = {"tab", "6"}},
    {.keys = {"up", "up", "up"}},
};

static void give_answer(lab *state, const answer *given) {
    const view seen = camera_view(&state->camera);
    for (const float(*drag)[4] = given->drags; drag < given->drags + 2 && (*drag)[0] > 0; drag++) {
        drag_by_hand(state, ((*drag)[0] - seen.origin_x) * seen.scale,
                     ((*drag)[1] - seen.origin_y) * seen.scale,
                     ((*drag)[2] - seen.origin_x) * seen.scale,
                     ((*drag)[3] - seen.origin_y) * seen.scale);
    }
    for (size_t i = 0; i < COUNT_OF(given->keys) && given->keys[i]; i++) {
        press(state, given->keys[i]);
    }
}

TEST(each_page_waits_for_its_task_and_notices_it) {
    lab *state = open_lab("uniform", 1000);
    const lesson *taken = state->tools[TOOL_LESSON];
    assert_int_equal(COUNT_OF(answers), page_count());
    press(state, "l");
    for (size_t i = 0; i < page_count(); i++) {
        advance(state, 5);
        require(taken->page == i && !taken->is_done, "page %zu is done at once", i + 1);
        give_answer(state, &answers[i]);
        for (int frame = 0; frame < 30 && !taken->is_done; frame++) {
            advance(state, 1);
        }
        require(taken->is_done, "page %zu is not done", i + 1);
        press(state, "return");
    }
    assert_false(lab_is_open(state, TOOL_LESSON));
    lab_destroy(state);
}

/* The figures that the pages quote. */
TEST(the_pages_start_with_the_checks_that_they_say) {
    static const uint64_t cases[][3] = {
        {2, 15, 15}, {3, 2, 2}, {5, 34000, 36500}, {7, 6, 14}, {11, 600000, 750000}};
    lab *state = open_lab("uniform", 2);
    const lesson *taken = state->tools[TOOL_LESSON];
    press(state, "l");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        while (taken->page + 1 < cases[i][0]) {
            press(state, "return");
        }
        assert_in_range(state->panes[0].frame.counts.checks, cases[i][1], cases[i][2]);
    }
    lab_destroy(state);
}

TEST(leaving_restores_what_was_there) {
    lab *state = open_lab("mixed", 200);
    static const char *const before[] = {"space", "3", "right", "d", "v", "tab", "e"};
    for (size_t i = 0; i < COUNT_OF(before); i++) {
        press(state, before[i]);
    }
    drag_by_hand(state, 5, 5, 50, 50);
    open_inspector(state, 7);
    camera_zoom(&state->camera, 10, 10, 3);
    const camera eye = state->camera;
    world boxes;
    assert_true(world_copy(&boxes, &state->stage.boxes));
    static const char *const during[] = {"l", "x", "return", "s", "g", "c", "escape", "escape"};
    for (size_t i = 0; i < COUNT_OF(during); i++) {
        press(state, during[i]);
    }
    assert_int_equal(state->stage.boxes.count, 201);
    assert_memory_equal(state->stage.boxes.boxes, boxes.boxes, 201 * sizeof(bp_box));
    assert_memory_equal(&state->camera, &eye, sizeof eye);
    assert_string_equal(describe_method(&state->panes[0].config).text, "quadtree cap 6");
    assert_true(state->paused && state->pane_count == 2 && state->shows.structure &&
                !state->wants.quit);
    assert_true(lab_is_open(state, TOOL_RACE) && lab_is_open(state, TOOL_VERIFIER) &&
                lab_is_open(state, TOOL_INSPECTOR));
    press(state, "z");
    assert_int_equal(state->stage.boxes.count, 200);
    world_free(&boxes);
    lab_destroy(state);
}

TEST(the_tour_has_every_pages_words_and_picture) {
    static char tour[1 << 15];
    const char *source = getenv("SOURCE");
    FILE *stream = source ? fopen(format("%s/docs/tour.md", source).text, "r") : NULL;
    require(stream && fread(tour, 1, sizeof tour - 1, stream) > 0, "no tour");
    (void)fclose(stream);
    for (char *end = tour; (end = strchr(end, '\n'));) {
        *end = ' ';
    }
    const char *rest = tour;
    for (size_t i = 0; i < page_count(); i++) {
        short_string picture = format("images/lesson-%zu.png", i + 1);
        const char *parts[] = {page_at(i)->title, page_at(i)->text, page_at(i)->task, picture.text,
                               page_at(i)->result};
        for (size_t part = 0; part < COUNT_OF(parts); part++) {
            rest = strstr(rest, parts[part]);
            require(rest, "docs/tour.md lacks \"%s\"", parts[part]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_page_waits_for_its_task_and_notices_it),
        cmocka_unit_test(the_pages_start_with_the_checks_that_they_say),
        cmocka_unit_test(leaving_restores_what_was_there),
        cmocka_unit_test(the_tour_has_every_pages_words_and_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
