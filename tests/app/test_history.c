/* The limits of undo. */
#include "driver.h"
#include "links.h"

/* A drawing that is said to have this many boxes, and takes no memory. */
static undo_step swap_of(size_t boxes, bool is_saved) {
    stored_drawing *stored = allocate(1, sizeof *stored);
    stored->drawing.boxes.count = boxes;
    stored->config.method = method_at(0);
    stored->drawing.version = 1;
    stored->drawing.last_version = 1;
    stored->drawing.saved_version = is_saved ? 1 : UNEDITED;
    return (undo_step){.swap = stored};
}

static void add(history *past, undo_step step) {
    assert_true(history_prepare(past));
    history_add(past, step);
}

static const size_t boxes_in_a_third = MAX_UNDO_BYTES / sizeof(bp_box) / 3 - 10;

TEST(undo_forgets_the_oldest_saved_drawings_past_its_cap) {
    history past = {0};
    for (size_t i = 0; i < 5; i++) {
        add(&past, swap_of(boxes_in_a_third + i, true));
    }
    assert_int_equal(past.count, 3);
    assert_int_equal(past.steps[0].swap->drawing.boxes.count, boxes_in_a_third + 2);
    add(&past, swap_of(4 * boxes_in_a_third, true));
    assert_int_equal(past.count, 1);
    history_free(&past);
}

TEST(a_drawing_is_not_replaced_if_undo_has_no_room_to_keep_it) {
    app *state = open_app("uniform", 2);
    add(&state->doc->history, swap_of(4 * boxes_in_a_third, false));
    play(state, "space e");
    drag_in_world(state, 10, 10, 50, 50);
    static const char *const replacements[] = {"s", "r", "x", "up"};
    for (size_t i = 0; i < COUNT_OF(replacements); i++) {
        state->notice.steps = 0;
        play(state, replacements[i]);
        assert_shown(state, "Save these boxes first.");
        assert_int_equal(state->doc->drawing.boxes.count, 3);
    }
    assert_false(open_link(state, "boxes=9"));
    assert_shown(state, "Save these boxes first.");
    assert_non_null(tool_in(state, SLOT_MODE).state);
    app_destroy(state);
}

TEST(an_unsaved_drawing_outlasts_any_number_of_later_edits) {
    app *state = open_app("uniform", 2);
    play(state, "space e");
    drag_in_world(state, 10, 10, 50, 50);
    play(state, "r x");
    for (int i = 0; i < MAX_UNDO_STEPS + 10; i++) {
        assert_true(edit_document(state->doc, EDIT_INSERT, 0, still_box((bp_box){0, 0, 1, 1})));
    }
    for (int i = 0; i < MAX_UNDO_STEPS; i++) {
        assert_true(undo_or_redo(state->doc, -1));
    }
    assert_int_equal(state->doc->drawing.boxes.count, 10);
    play(state, "z");
    assert_int_equal(state->doc->drawing.boxes.count, 3);
    play(state, "z");
    assert_shown(state, "nothing to undo");
    app_destroy(state);
}

TEST(the_validator_notices_an_edit_of_a_box_that_is_not_there) {
    app *state = open_app("uniform", 2);
    document *doc = state->doc;
    assert_true(edit_document(doc, EDIT_INSERT, 2, still_box((bp_box){0, 0, 1, 1})));
    assert_null(validate_history(&doc->history, &doc->drawing));
    doc->drawing.boxes.count--;
    assert_non_null(validate_history(&doc->history, &doc->drawing));
    app_destroy(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_validator_notices_an_edit_of_a_box_that_is_not_there),
        cmocka_unit_test(undo_forgets_the_oldest_saved_drawings_past_its_cap),
        cmocka_unit_test(a_drawing_is_not_replaced_if_undo_has_no_room_to_keep_it),
        cmocka_unit_test(an_unsaved_drawing_outlasts_any_number_of_later_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
