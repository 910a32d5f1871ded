/* What a screen reader is given: the text and the controls in order, and the announcements. */
#include "box_descriptions.h"
#include "driver.h"
#include "focus.h"
#include "reading.h"
#include "rng.h"

#include <ctype.h>

typedef struct transcript {
    text_buffer
        lines; /* "# A heading", "A paragraph" or "[A control: its value] its other words" */
    control_list focusable;
    const ui *gui;
} transcript;

static void write_line(void *context, const reading_item *item) {
    transcript *self = context;
    const control *one = item->control;
    if (item->is_heading) {
        append_text(&self->lines, "# ");
    }
    if (one && one->role != ROLE_TEXT) {
        append_text(&self->lines, "[");
        append_text(&self->lines, one->label ? one->label : "");
        append_text(&self->lines, one->value ? ": " : "");
        append_text(&self->lines, one->value ? one->value : "");
        append_text(&self->lines, "]");
    }
    append_text(&self->lines, item->text);
    append_text(&self->lines, "\n");
    if (one && ui_is_focusable(self->gui, one)) {
        self->focusable.at[self->focusable.count] = one;
        self->focusable.count++;
    }
}

/* It lasts until the next call. */
static const transcript *read_screen(const app *state) {
    static transcript all;
    all.gui = &state->ui;
    all.lines.size = 0;
    all.focusable.count = 0;
    append_text(&all.lines, "\n");
    ui_read(&state->ui, write_line, &all);
    return &all;
}

static void assert_read_in_order(const app *state, const char *const parts[]) {
    const char *whole = read_screen(state)->lines.text;
    const char *rest = whole;
    for (; *parts; parts++) {
        rest = strstr(rest, *parts);
        require(rest, "\"%s\" is not in its place in %s", *parts, whole);
    }
}

/* Empty if nothing is offered on that topic. */
static const char *announced(const app *state, const char *topic) {
    const passage_list *list = &state->ui.passages;
    for (size_t i = 0; i < list->announcement_count; i++) {
        if (strcmp(list->announcements[i].topic, topic) == 0) {
            return list->announcements[i].text;
        }
    }
    return "";
}

TEST(the_card_is_read_in_whole_rows_and_a_slider_only_once) {
    app *state = open_app("uniform", 1000);
    assert_read_in_order(state, (const char *[]){"\n# Grid\n", " pairs\n", " checks\n",
                                                 "× fewer than brute force\n",
                                                 "\n[Boxes: 1,000]\n[Size: 10 px]\n", NULL});
    app_destroy(state);
}

TEST(a_wrapped_paragraph_is_read_whole_and_in_its_place) {
    const char *wrapped = "\nA game wraps each thing in a box, and must find the boxes that "
                          "collide, shown in red. The plain way";
    static const int sizes[][2] = {{1280, 720}, {390, 664}, {844, 390}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        app *state = open_app("uniform", 2);
        resize_screen(state, sizes[i][0], sizes[i][1], 1);
        play(state, "l");
        assert_read_in_order(state,
                             (const char *[]){"Brute force\n", wrapped, "seventh", "[Next]", NULL});
        app_destroy(state);
    }
}

TEST(nothing_behind_a_dialog_is_read) {
    app *state = open_app("uniform", 2);
    play(state, "l h");
    const char *read = read_screen(state)->lines.text;
    assert_contains(read, "\n# Help\n");
    assert_null(strstr(read, "A game wraps"));
    assert_null(strstr(read, "15 checks"));
    app_destroy(state);
}

TEST(a_replay_offers_its_step_only_while_it_stands_still) {
    app *state = open_app("uniform", 5);
    open_tool(state, &replay_tool);
    advance(state, 2);
    assert_string_equal(announced(state, "step"), "");
    play(state, "n");
    assert_true(announced(state, "step")[0]);
    assert_contains(read_screen(state)->lines.text, announced(state, "step"));
    app_destroy(state);
}

TEST(a_phones_card_has_the_detection_time_once_it_is_settled) {
    app *state = open_app("uniform", 1000);
    resize_screen(state, 390, 664, 1);
    state->shows_timings = true;
    advance(state, 1);
    assert_contains(read_screen(state)->lines.text, "force · detection: " MEASURING_TEXT "\n");
    frame_timer *times = &state->doc->panes[0].times;
    frame_timer_restart(times);
    for (int frame = 0; frame < 1000; frame++) {
        frame_timer_add(times, (frame_times){.detect_ms = 0.098, .work_ms = 1, .period_ms = 16});
    }
    refresh_screen(state);
    assert_contains(screen_text(state), "98.0 µs");
    assert_contains(read_screen(state)->lines.text, "force · detection: 98.0 µs\n");
    app_destroy(state);
}

static void assert_read_but_not_announced(const app *state, const char *words) {
    assert_contains(read_screen(state)->lines.text, words);
    const passage_list *list = &state->ui.passages;
    for (size_t i = 0; i < list->announcement_count; i++) {
        assert_null(strstr(list->announcements[i].text, words));
    }
}

TEST(a_tree_diagram_is_read_node_by_node) {
    app *state = open_app("uniform", 7);
    play(state, "3");
    open_tool(state, &replay_tool);
    advance(state, 1);
    assert_read_but_not_announced(
        state, "\nThe diagram has 1 node on 1 level. Root, highlighted: box 0.\n");
    for (int step = 0; step < 100; step++) {
        play(state, "n");
    }
    assert_read_but_not_announced(
        state, "\nThe diagram has 5 nodes on 2 levels. Root: a branch. Depth 1: boxes 5, 6. Depth "
               "1: empty. Depth 1: boxes 1, 2, 3. Depth 1: boxes 0, 4.\n");
    app_destroy(state);
}

TEST(the_charts_are_read_as_their_figures) {
    static const int sizes[][2] = {{1280, 720}, {390, 664}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        app *state = open_app("uniform", 12);
        resize_screen(state, sizes[i][0], sizes[i][1], 1);
        play(state, "u");
        advance(state, 20);
        assert_read_but_not_announced(state, "[Brute force]66 checks\n");
        play(state, "a");
        advance(state, 40);
        assert_read_but_not_announced(state, "\nChecks and node tests: 66 at 1 × 1; ");
        assert_read_but_not_announced(state, ", the lowest");
        play(state, "c");
        advance(state, 50);
        assert_read_but_not_announced(state, "\nBrute force: 45 at 10 boxes; 4,950 at 100 boxes");
        app_destroy(state);
    }
}

static bool has_word(const char *text) {
    while (*text && !isalnum((unsigned char)*text)) {
        text++;
    }
    return *text != '\0';
}

static void assert_nothing_is_lost(const app *state) {
    const ui *gui = &state->ui;
    const transcript *read = read_screen(state);
    const control_list order = ui_focus_order(gui);
    assert_int_equal(read->focusable.count, order.count);
    assert_memory_equal(read->focusable.at, order.at, order.count * sizeof(const control *));
    const control *popup = ui_popup(gui);
    for (size_t i = 0; i < gui->passages.count; i++) {
        const passage *each = &gui->passages.of[i];
        const bool is_behind = popup && each->panel != popup->panel;
        const bool is_tooltip = strcmp(gui->panels[each->panel].name.text, "tooltip") == 0;
        if (has_word(each->text) && !is_behind && !is_tooltip) {
            assert_contains(read->lines.text, each->text + strspn(each->text, " "));
        }
    }
}

TEST(on_any_screen_all_the_text_is_read_and_the_controls_are_in_the_order_of_the_focus) {
    static const char *const keys[] = {"l", "h", "e",   "f",         "d",     "u",   "c",  "a",
                                       "v", "s", "m",   "p",         "x",     "i",   "n",  "2",
                                       "3", "4", "f10", "shift+tab", "enter", "esc", "esc"};
    static const int sizes[][2] = {{1280, 720}, {390, 664}, {844, 390}, {820, 1180}};
    rng source = {1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        app *state = open_app("uniform", 12);
        resize_screen(state, sizes[i][0], sizes[i][1], 1);
        for (int press = 0; press < 150; press++) {
            press_key(state, keys[rng_bits(&source) % COUNT_OF(keys)], false);
            advance(state, 1);
            assert_nothing_is_lost(state);
        }
        app_destroy(state);
    }
}

static void a_place_is_read_without_needless_decimals(void **unused) {
    (void)unused;
    app *state = open_app("uniform", 2);
    play(state, "Space");
    bp_box *boxes = state->doc->drawing.boxes.boxes;
    boxes[0] = (bp_box){637.405F, 20.6F, 647.405F, 30.6F};
    boxes[1] = (bp_box){1.2345F, 2.5F, 1.3345F, 2.6F};
    assert_contains(describe_one_box(state, 0).text, "at 637, 21,");
    assert_contains(describe_one_box(state, 1).text, "at 1.23, 2.5,");
    app_destroy(state);
}

static void hiding_the_cells_is_announced(void **unused) {
    (void)unused;
    app *state = open_app("uniform", 12);
    assert_string_equal(announced(state, "structure"), "");
    play(state, "G");
    assert_string_equal(announced(state, "structure"), "The cells are hidden.");
    app_destroy(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_card_is_read_in_whole_rows_and_a_slider_only_once),
        cmocka_unit_test(a_wrapped_paragraph_is_read_whole_and_in_its_place),
        cmocka_unit_test(nothing_behind_a_dialog_is_read),
        cmocka_unit_test(a_place_is_read_without_needless_decimals),
        cmocka_unit_test(a_phones_card_has_the_detection_time_once_it_is_settled),
        cmocka_unit_test(a_tree_diagram_is_read_node_by_node),
        cmocka_unit_test(the_charts_are_read_as_their_figures),
        cmocka_unit_test(hiding_the_cells_is_announced),
        cmocka_unit_test(a_replay_offers_its_step_only_while_it_stands_still),
        cmocka_unit_test(
            on_any_screen_all_the_text_is_read_and_the_controls_are_in_the_order_of_the_focus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
