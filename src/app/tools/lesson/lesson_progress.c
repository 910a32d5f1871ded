#include "lesson_progress.h"

void free_progress(lesson *own) {
    instance_free(&own->instance);
    world_free(&own->boxes);
}

static bp_status time_first_method(lesson *own, const app *self) {
    if (!own->boxes.boxes && !world_copy(&own->boxes, &self->doc->drawing.boxes)) {
        return BP_ERROR_MEMORY;
    }
    own->first_method.config = (method_config){method_named(own->page->method), own->page->options};
    const bp_status status = sample_method(&own->first_method, &own->instance, &own->boxes, 0);
    own->at_first.of[FACT_TIME] = (uint64_t)(own->first_method.run.ms * 1e6);
    return status;
}

bp_status update_progress(lesson *own, const app *self) {
    if (self->doc->changes & (CHANGED_BY_HAND | CHANGED_OPTIONS | CHANGED_METHOD)) {
        own->has_tried = true;
    }
    /* A hint does not appear in the middle of a drag. */
    if (own->has_tried && self->pointer.button == NO_BUTTON) {
        own->shows_hint = true;
    }
    own->now = measure_facts(self);
    /* The first frames' times are noisy, so `at_first` is the last frame before the student acts.
     */
    if (!own->has_tried) {
        own->at_first = own->now;
    }
    const bool runs_other_method =
        focused_pane(self)->config.method != method_named(own->page->method);
    if (runs_other_method && has_times(self)) {
        return time_first_method(own, self);
    }
    return BP_OK;
}

static uint64_t boxes_wanted(const lesson *own) {
    return own->at_first.of[FACT_BOXES] + own->page->boxes_to_draw;
}

bool is_task_done(const lesson *own) {
    const page *shown = own->page;
    if (!shown->task || own->now.of[FACT_BOXES] != boxes_wanted(own)) {
        return false;
    }
    const uint64_t value = own->now.of[shown->goal];
    if (shown->below > 0 && value >= shown->below) {
        return false;
    }
    return value >= shown->least;
}

const char *task_hint(const lesson *own) {
    const uint64_t boxes = own->now.of[FACT_BOXES];
    if (boxes < own->at_first.of[FACT_BOXES]) {
        return "A box has been deleted. Start over brings it back.";
    }
    if (boxes > boxes_wanted(own)) {
        return "There are {boxes}, which is too many for this page. Start over, or right-click "
               "a box to delete it.";
    }
    return own->page->hint;
}
