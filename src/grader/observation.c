#include "observation.h"

#include "pair_order.h"

static bool is_of_pair(const observation *self, call_record call) {
    return is_same_pair(self->pair, (bp_pair){call.a, call.b});
}

static void note_check(observation *self, call_record call) {
    if (call.line > 0 && call.line < MAX_COUNTED_LINES) {
        self->checks_by_line[call.line]++;
    }
    if (is_of_pair(self, call)) {
        self->checks++;
        self->check = call;
    }
    if (self->reports == 0) {
        self->has_checked = true;
        self->latest_check = call;
    }
}

static void note_report(observation *self, call_record call) {
    if (!is_of_pair(self, call)) {
        return;
    }
    if (self->reports < COUNT_OF(self->first_reports)) {
        self->first_reports[self->reports] = call;
    }
    self->reports++;
}

static bool note_event(void *user, const exercise_event *event) {
    observation *self = user;
    const call_record call = {.line = event->line, .a = event->a, .b = event->b};
    switch (event->kind) {
    case EVENT_CELL:
        cell_tree_add(&self->cells, &event->cell);
        break;
    case EVENT_SWEEP:
        self->has_swept = true;
        break;
    case EVENT_CHECK:
        note_check(self, call);
        break;
    case EVENT_REPORT:
        note_report(self, call);
        break;
    case EVENT_NARRATION:
        break;
    }
    return true;
}

void observe(observation *self, test_run run, bp_pair pair) {
    *self = (observation){.pair = pair, .run = run};
    self->run.on_event = note_event;
    self->run.user = self;
    run_test(&self->run);
}

uint64_t boxes_in_cells(const cell_tree *cells) {
    uint64_t total = 0;
    for (size_t i = 0; i < cells->count; i++) {
        total += cells->cells[i].cell.load;
    }
    return total;
}
