#include "observation.h"

static bool note_event(void *user, const exercise_event *event) {
    observation *self = user;
    const call_record call = {event->line, event->a, event->b};
    const bool is_of_pair = (call.a == self->pair.a && call.b == self->pair.b) ||
                            (call.a == self->pair.b && call.b == self->pair.a);
    self->has_swept |= event->kind == EVENT_SWEEP;
    if (event->kind == EVENT_CELL) {
        cell_tree_add(&self->cells, &event->cell);
    } else if (event->kind == EVENT_CHECK) {
        self->checks_by_line[call.line > 0 && call.line < MAX_COUNTED_LINES ? call.line : 0]++;
        self->checks += is_of_pair;
        self->check = is_of_pair ? call : self->check;
        self->has_checked |= self->reports == 0;
        self->latest_check = self->reports == 0 ? call : self->latest_check;
    } else if (event->kind == EVENT_REPORT && is_of_pair &&
               self->reports++ < COUNT_OF(self->first_reports)) {
        self->first_reports[self->reports - 1] = call;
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
