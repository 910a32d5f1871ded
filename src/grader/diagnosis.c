#include "diagnosis.h"

#include "error_description.h"
#include "experiments.h"
#include "language.h"
#include "pair_order.h"
#include "shrink.h"

#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <string.h>

const char *end_of_sentence(const char *text) {
    for (; *text; text++) {
        const bool is_stop = text[0] == '.' || text[0] == '?';
        const bool ends_word = text[1] == ' ' || text[1] == '\0';
        if (is_stop && ends_word) {
            return text + 1;
        }
    }
    return text;
}

static void drop_extra_sentences(char *text) {
    const char *end = text;
    for (int i = 0; i < MAX_SENTENCES; i++) {
        end = end_of_sentence(end);
    }
    text[end - text] = '\0';
}

void add_sentence(diagnosis *self, const char *format, ...) {
    char *text = self->detail.text;
    size_t length = strlen(text);
    const bool has_room_for_space_and_letter = length + 2 < sizeof self->detail.text;
    if (length > 0 && has_room_for_space_and_letter) {
        text[length] = ' ';
        length++;
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + length, sizeof self->detail.text - length, format, arguments);
    va_end(arguments);
    text[length] = (char)toupper((unsigned char)text[length]);
    drop_extra_sentences(text);
}

static short_string on_line(int line) {
    return line > 0 ? format(" on line %d", line) : (short_string){""};
}

static void describe_missed(diagnosis *self, const observation *seen) {
    const bp_pair pair = self->pair;
    self->line = seen->check.line;
    if (seen->checks > 0) {
        self->headline = format("Boxes %u and %u were checked%s, but not reported.", pair.a, pair.b,
                                on_line(self->line).text);
    } else {
        self->headline = format("Boxes %u and %u collide, but were never checked.", pair.a, pair.b);
    }
}

static void describe_twice(diagnosis *self, const observation *seen) {
    const call_record *first = &seen->first_reports[0];
    const call_record *second = &seen->first_reports[1];
    self->line = second->line;
    self->headline = format("Boxes %u and %u were reported twice.", self->pair.a, self->pair.b);
    if (first->line != second->line) {
        add_sentence(self, "One report came from line %d, and the other from line %d.", first->line,
                     second->line);
    } else if (first->a != second->a) {
        add_sentence(self,
                     "The call%s reported them as %u and %u, and then as %u and %u. Does it meet "
                     "each pair from both sides?",
                     on_line(self->line).text, first->a, first->b, second->a, second->b);
    } else {
        add_sentence(self, "The same call%s made both reports.", on_line(self->line).text);
    }
}

static void describe_not_colliding(diagnosis *self, const observation *seen) {
    const call_record *report = &seen->first_reports[0];
    const call_record *check = &seen->latest_check;
    self->line = report->line;
    self->headline = format("Boxes %u and %u are apart, but were reported%s.", self->pair.a,
                            self->pair.b, on_line(self->line).text);
    if (!seen->has_checked) {
        add_sentence(self,
                     "It had not called check. Report a pair only when check returns true for it.");
    } else if (is_same_pair((bp_pair){check->a, check->b}, (bp_pair){report->a, report->b})) {
        add_sentence(self, "The check%s had just returned false for them.",
                     on_line(check->line).text);
    } else {
        add_sentence(self,
                     "The last call of check%s was for boxes %u and %u. Both calls must get the "
                     "same two boxes.",
                     on_line(check->line).text, check->a, check->b);
    }
}

static const char *headline_of_error(const test_run *failed, bool is_recursion) {
    const fault cause = failed->call.error == RUN_FAULT ? failed->call.fault : FAULT_NONE;
    switch (failed->kind) {
    case MISTAKE_BAD_INDEX:
        return "It named a wrong box.";
    case MISTAKE_OVERRUN:
        return "It wrote outside the memory that it was lent.";
    case MISTAKE_CRASH:
        return cause == FAULT_EXIT ? "It ended the program." : "It crashed.";
    case MISTAKE_ENDLESS_LOOP:
        return "It is stuck in a loop.";
    case MISTAKE_ENDLESS_SPLIT:
        if (is_recursion) {
            return "Its recursion never ends.";
        }
        return cause == FAULT_OUT_OF_STACK ? student_language.too_deep : "It runs out of memory.";
    default:
        return "It could not be run.";
    }
}

static void describe(diagnosis *self, const test_run *failed, const observation *seen) {
    if (!is_wrong_pair(failed->kind)) {
        const error_description error = describe_error(&failed->call);
        self->headline = format("%s", headline_of_error(failed, error.is_recursion));
        const char *subject = failed->kind == MISTAKE_BAD_INDEX ? "the call " : "";
        self->line = error.line;
        add_sentence(self, "%s%s.", subject, error.text.text);
    } else if (failed->is_second_call) {
        const char *what =
            failed->kind == MISTAKE_NOT_COLLIDING ? "wrongly reported" : mistake_name(failed->kind);
        self->headline = format("Boxes %u and %u were %s.", self->pair.a, self->pair.b, what);
    } else if (failed->kind == MISTAKE_MISSED) {
        describe_missed(self, seen);
    } else if (failed->kind == MISTAKE_TWICE) {
        describe_twice(self, seen);
    } else {
        describe_not_colliding(self, seen);
    }
}

/* For a run whose first call was right, and whose second was wrong. */
static void blame_lasting_variable(diagnosis *self) {
    /* Only one sentence is kept, so that name_cause has room to name the function. */
    char *text = self->detail.text;
    text[end_of_sentence(text) - text] = '\0';
    add_sentence(self,
                 "The first call was right, and this was the second, so a %s is probably "
                 "left over from the first.",
                 student_language.lasting_variable);
}

static bool has_experiments(mistake kind) {
    return kind != MISTAKE_NOT_COLLIDING && kind != MISTAKE_OVERRUN && kind != MISTAKE_UNTRIED;
}

void diagnose(diagnosis *self, test_run failed, world *boxes) {
    assert(failed.kind != MISTAKE_NONE);
    *self = (diagnosis){.boxes = *boxes, .boxes_at_first = boxes->count};
    *boxes = (world){0};
    failed.boxes = &self->boxes;
    if (failed.kind != MISTAKE_UNTRIED) {
        self->is_minimal = shrink(&failed, &self->boxes);
    }
    self->kind = failed.kind;
    self->pair = failed.pair;
    /* A run that is known not to end need not be waited for again. */
    failed.is_brief = is_endless(self->kind) || self->kind == MISTAKE_UNTRIED;
    /* What the student's code prints is shown for this one run, unless it would never stop. */
    failed.shows_output = !failed.is_brief || student_language.caps_output;
    observation seen;
    observe(&seen, failed, self->pair);
    seen.run.shows_output = false;
    describe(self, &failed, &seen);
    if (failed.is_second_call) {
        blame_lasting_variable(self);
    } else if (has_experiments(self->kind)) {
        run_experiments(self, &seen);
    }
    self->cells = seen.cells;
}

void name_box(diagnosis *self, uint32_t box) {
    assert(self->named_count < COUNT_OF(self->named_boxes));
    self->named_boxes[self->named_count] = box;
    self->named_count++;
}

void describe_watched_mistake(diagnosis *self, const test_run *failed) {
    observation seen = {0};
    if (is_wrong_pair(failed->kind)) {
        observe(&seen, *failed, failed->pair);
        name_box(self, failed->pair.a);
        name_box(self, failed->pair.b);
    }
    self->pair = failed->pair;
    describe(self, failed, &seen);
    cell_tree_free(&seen.cells);
    test_run unwatched = *failed;
    if (run_test(&unwatched) == MISTAKE_NONE) {
        add_sentence(self,
                     "That happens only when its drawing and narration are on, as in the replay.");
    }
}

void diagnosis_free(diagnosis *self) {
    world_free(&self->boxes);
    cell_tree_free(&self->cells);
    *self = (diagnosis){0};
}
