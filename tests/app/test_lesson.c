/* The lesson, played through as each page asks. */
#include "driver.h"
#include "lesson_pages.h"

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

static void give_answer(app *state, const answer *given) {
    for (const float(*drag)[4] = given->drags; drag < given->drags + 2 && (*drag)[0] > 0; drag++) {
        drag_in_world(state, (*drag)[0], (*drag)[1], (*drag)[2], (*drag)[3]);
    }
    for (size_t i = 0; i < COUNT_OF(given->keys) && given->keys[i]; i++) {
        play(state, given->keys[i]);
    }
}

TEST(each_page_waits_for_its_task_and_notices_it) {
    app *state = open_app("uniform", 1000);
    assert_int_equal(COUNT_OF(answers), page_count());
    play(state, "l");
    for (size_t i = 0; i < page_count(); i++) {
        advance(state, 5);
        require(state->lesson_page == i && !strstr(screen_text(state), page_at(i)->result),
                "page %zu is done at once", i + 1);
        give_answer(state, &answers[i]);
        for (int frame = 0; frame < 30 && !strstr(screen_text(state), page_at(i)->result);
             frame++) {
            advance(state, 1);
        }
        require(strstr(screen_text(state), page_at(i)->result), "page %zu is not done", i + 1);
        play(state, "return");
    }
    assert_false(tool_state(state, &lesson_tool));
    app_destroy(state);
}

/* The figures that the pages quote. */
TEST(the_pages_start_with_the_checks_that_they_say) {
    static const uint64_t cases[][3] = {
        {2, 15, 15}, {3, 2, 2}, {5, 34000, 36500}, {7, 6, 14}, {11, 600000, 750000}};
    app *state = open_app("uniform", 2);
    play(state, "l");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        while (state->lesson_page + 1 < cases[i][0]) {
            play(state, "return");
        }
        assert_in_range(state->doc->panes[0].run.counts.checks, cases[i][1], cases[i][2]);
    }
    app_destroy(state);
}

TEST(leaving_restores_what_was_there) {
    app *state = open_app("mixed", 200);
    static const char *const before[] = {"space", "3", "right", "d", "v", "tab", "e"};
    for (size_t i = 0; i < COUNT_OF(before); i++) {
        play(state, before[i]);
    }
    drag_in_world(state, 5, 5, 90, 90);
    inspect(state, 7);
    camera_zoom(&state->doc->camera, (point){10, 10}, 2);
    const camera eye = state->doc->camera;
    world boxes;
    assert_true(world_copy(&boxes, &state->doc->boxes));
    static const char *const during[] = {"l", "x", "return", "s", "g", "c", "escape", "escape"};
    for (size_t i = 0; i < COUNT_OF(during); i++) {
        play(state, during[i]);
    }
    assert_int_equal(state->doc->boxes.count, 201);
    assert_memory_equal(state->doc->boxes.boxes, boxes.boxes, 201 * sizeof(bp_box));
    assert_memory_equal(&state->doc->camera, &eye, sizeof eye);
    assert_string_equal(describe_method(&state->doc->panes[0].config).text, "quadtree cap 6");
    assert_true(state->doc->paused && state->doc->pane_count == 2 && state->doc->shows_structure &&
                !state->requests.quit);
    assert_true(tool_state(state, &race_tool) && tool_state(state, &verifier_tool) &&
                tool_state(state, &inspector_tool));
    play(state, "z");
    assert_int_equal(state->doc->boxes.count, 200);
    world_free(&boxes);
    app_destroy(state);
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
